"""From the parts of a question about odds, in the order said, to the attempt that it describes."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Any

from grammar.commands.base import PLAINLY, UNSAID, Actor, Candidates, Inquiry, Manner, StatedDie
from grammar.commands.parts import SPOTS, manner_of
from grammar.commands.slots import Misfit, Slot, Slots
from rules.names import Condition, Resource
from rules.records import Record, replace

HARMS = ("shake", "wound", "drop", "die")
AIM_SKILL = ("Mira",)  # the d100's, which "mirar" also names
# Of several that are named, the first here is the one asked about.
_OUTCOMES = (
    "ace", "fumble", "critical", "fail", "miss", "die", "survive", "drop", "wound", "shake", "hit", "pass",
)  # fmt: skip
_DEEDS = ("shot", "thrown", "unarmed", "test", "support", "heal", "recover", "natural_healing")
_STATES = ("hurt", "tired", "CONDITION", "DEFEND")
_HARMING = ("Lutar", "Atirar", "Atletismo")
_INTRANSITIVE = (
    "pass", "raise", "fail", "fumble", "critical", "ace", "recover", "survive", "natural_healing",
)  # fmt: skip
_LEFT = {
    Condition.SHAKEN: "shake",
    Condition.INCAPACITATED: "drop",
    Condition.DEAD: "drop",
    Condition.DISTRACTED: "test",
    Condition.VULNERABLE: "test",
}
_CHOOSABLE = (
    "THING", "option", "TRAIT", "die", "PLAINLY", "NOT_TO", "retry", "actor", "target", "modifier",
    "difficulty", "coins", "dice_count", "SPELL", "tries", "pair",
)  # fmt: skip


MORE_DAMAGE = "dano"


class Supposed(Record):
    """A condition, a trait's die or a number that a question takes for granted.

    A number is of Ferimentos, unless `trait` is "Fadiga" or `MORE_DAMAGE`.
    """

    who: Actor
    state: str | int | StatedDie
    trait: str = ""


class Odds(Inquiry):
    """An attempt to be weighed. With only a few of its fields, it is a change to another."""

    actor: Actor = UNSAID
    deed: str = ""  # an attack's verb, "test", "support", "heal", "recover", "damage", "best_weapon"…
    trait: Candidates = ()
    target: Actor | None = None
    target_trait: Candidates = ()
    weapon: Candidates = ()
    off_hand: Candidates = ()
    power: str = ""
    times: int = 0  # in one turn, or in a row
    over_turns: bool = False  # the question is how many it takes
    goal: str = ""  # the outcome that is asked about
    is_denied: bool = False  # the question is about that not happening
    count: int = 0  # of Wounds, if that is the goal, or of raises
    manner: Manner = PLAINLY
    defending: Manner = PLAINLY
    without: tuple[Candidates, ...] = ()
    die: StatedDie | None = None
    die_kind: str = ""  # "wild" or "extra", for a die that is nobody's
    value: int = 0  # of a d100 test that is nobody's
    coins: int | None = None
    face: str = ""  # of coins that are no test of Sorte
    comparison: str = ""  # of the count of that face
    condition: str = ""  # to recover from
    retry: str = ""  # what is spent on a failure: "bene", "reroll", "push", "inspiration" or "luck"
    spent: int | None = None
    supposed: tuple[Supposed, ...] = ()
    choices: tuple["Odds", ...] = ()


def _is_passive(slots: Slots) -> bool:
    return bool(slots.kind("FATE")) or "resist" in slots.all("GOAL")


def _takes_an_object(trait: tuple[str, ...]) -> bool:
    """As "intimidar o Ogro", and unlike "em Furtividade, a Ana"."""
    return trait[0].endswith(("ar", "er", "ir"))


def with_roles(children: Sequence[Any]) -> Iterator[Slot]:
    """Whoever comes after the verb, or after "contra", is on the receiving end."""
    slots = Slots(children)
    is_passive, has_target = _is_passive(slots), bool(slots.kind("target"))
    is_aimed = is_opposed = is_target_said = False
    helps = not {"support", "heal"}.isdisjoint(slots.all("GOAL"))
    role = before = ""
    person = UNSAID
    for one, after in zip_longest(children, children[1:]):
        kind, value = one.type, one.value
        if (kind, value) == ("option", ("Mirar",)) and after is not None and after.value in SPOTS:
            continue  # "mirar na cabeça" only says where
        if (before, kind) == ("IF", "subject") and after is not None and after.type in _STATES:
            person = value  # "se o Ogro tiver 2 Ferimentos" gives him no part
            continue
        if kind == "subject" and value.pronoun is not None and is_target_said:
            person = value  # "ele" is that same target
            continue
        if (before, kind) == ("SKILL_TRIED", "owner"):
            continue  # "me esconder do Ogro" is not his roll
        if kind == "for_whom":
            is_struck = (
                role == "actor" and person.is_named and value.first_person
            )  # "o Ogro leva pra me matar"
            kind = "target" if is_struck or (helps and is_aimed) else "actor"
        elif kind in ("subject", "owner"):
            # In "na cabeça do Ogro", the owner is the one who is hit.
            is_a_part = kind == "owner" and before in ("option", "shake") and not slots.kind("TRAIT")
            suffers = is_opposed or is_a_part or (is_aimed and (kind == "subject" or is_passive))
            if slots.kind("WHOEVER") and after is not None and after.type == "EITHER":
                role = "actor"  # "quem acerta mais o Ogro, a Ana ou o Zé?"
            elif before != "EITHER" or not role:
                role = "target" if not has_target and suffers != is_passive else "actor"
            kind, has_target = role, has_target or role == "target"
        elif (
            kind == "NOT_TO" and before != "EITHER" and (after is None or after.type not in ("GOAL", "FATE"))
        ):
            raise Misfit
        elif kind == "reaching":
            if after is not None and after.type in ("BLOW", "goal", "FACE"):
                raise Misfit  # "dar 2 tiros" reaches no number
            kind = "difficulty"
        elif kind == "falling_short":  # "3 ou menos" is to fail against 4
            yield Slot("GOAL", "fail")
            kind = "difficulty"
        elif kind == "DEFEND":
            kind, value = "supposed", Supposed(person, Condition.DEFENDING)
        elif kind == "MY":
            kind, value = "actor", Actor(first_person=True)
        elif kind == "supposed" and value.trait and before == "actor":  # "se minha Força fosse d12"
            value = replace(value, who=value.who if value.who.is_named else person)
        elif kind == "tired":
            kind, value = "supposed", Supposed(person, value, Resource.FATIGUE)
        elif kind == "more_damage":
            kind, value = "supposed", Supposed(UNSAID, value, MORE_DAMAGE)
        elif kind == "hurt" or (kind == "CONDITION" and not {"leave", "recover"} & set(slots.all("GOAL"))):
            kind, value = "supposed", Supposed(person, value)
        if kind in ("actor", "target"):
            person, role = value, kind
        is_target_said |= kind == "target" and value.is_named
        is_opposed |= kind == "VERSUS" or (kind, value) == ("GOAL", "win")
        is_aimed |= kind in ("FATE", "BLOW", "SPELL") or (kind == "GOAL" and value not in _INTRANSITIVE)
        is_aimed |= kind == "SKILL_TRIED" or (kind == "TRAIT" and _takes_an_object(value))
        if kind == "tries":
            yield from _tries(*value)
        else:
            yield Slot(kind, value)
        before = "shake" if (kind, value) == ("GOAL", "shake") else kind


def _tries(counts: tuple[int, ...], blow: str) -> Iterator[Slot]:
    """ "Uma ou duas vezes" is a choice like any other."""
    for place, count in enumerate(counts):
        yield from [Slot("EITHER", None)] * bool(place)
        yield Slot("tries", count)
    yield from [Slot("BLOW", blow)] * (blow != "any")


def goals_of(slots: Slots) -> list[str]:
    said = [*slots.all("GOAL", "FATE"), *["wound"] * bool(slots.kind("wounds"))]
    said += ["drop"] * ("endure" in said)
    return said + [_LEFT.get(name, "") for name in slots.all("CONDITION") if "recover" not in said]


def outcome_of(slots: Slots) -> str:
    return next((goal for goal in _OUTCOMES if goal in goals_of(slots)), "")


def _actor(slots: Slots) -> Actor:
    people = slots.all("actor")
    people = [one for one in people if one.is_named] or people
    if len(set(people)) > 1:
        raise Misfit("A frase fala de mais de um personagem, e eu não sei de quem é a chance.")
    return people[0] if people else UNSAID


def _retry(slots: Slots) -> tuple[str, int | None]:
    """In "um Bene pra absorver" the Bene only pays."""
    uses = slots.all("retry")
    return next((one for one in uses if one[0] != "bene"), uses[0] if uses else ("", None))


def attempt(parts: Sequence[Slot]) -> Odds:
    slots = Slots(parts)
    places = [at for at, one in enumerate(parts) if one.type == "TRAIT"]
    if len(places) > 2 or (len(places) == 2 and not slots.kind("target")):
        raise Misfit
    turn = places[1] if len(places) == 2 else len(parts)
    mine, theirs = Slots(parts[:turn]), Slots(parts[turn:])
    goals, (retry, spent), target = goals_of(slots), _retry(slots), slots.one("target")
    tried = tuple(slots.one("SKILL_TRIED")[0].split("/")) if slots.kind("SKILL_TRIED") else ()
    trait, target_trait = mine.one("TRAIT", default=tried), theirs.one("TRAIT", default=())
    deed = next((one for one in _DEEDS if one in goals), slots.one("BLOW", default=""))
    goal, actor = outcome_of(slots), _actor(slots)
    if goal == "survive":
        deed = "recover"
    if slots.kind("DAMAGE") and not retry and "hit" not in goals:
        is_the_roll = goal or slots.kind("MEAN")  # else "dar dano", which takes a hit first
        deed, goal = ("damage", goal) if is_the_roll else (deed, "wound")
    if _is_passive(slots) and actor.is_named and not target:
        target = Actor(first_person=True)
    if slots.kind("SPELL"):
        trait, deed = (), deed * (deed == "damage")
    if (goal in ("wound", "drop", "die") and trait and trait[0] not in _HARMING) or (
        deed == "recover" and slots.kind("BLOW")
    ):
        raise Misfit
    if "win" in goals and target:
        target_trait = target_trait or trait
    if trait == AIM_SKILL and slots.kind("option", "target"):
        raise Misfit
    if slots.one("STRESS") == "gain" and trait and not retry:
        goal = "fumble"  # the one result of a first roll that brings Estresse
    face, heads, sign = slots.one("tosses", default=(slots.one("FACE", default=""), 0, ""))
    coins = slots.one("coins", default=(slots.one("tries", default=heads) or 1) if face else None)
    if face and (
        target or deed or trait not in ((), (Resource.LUCK,)) or slots.kind("THING", "die", "SPELL")
    ):
        raise Misfit  # "cara, qual a chance…", "um soco na cara"
    heads = heads or (coins if face and slots.kind("tries") else 0)
    weapon, *others = slots.all("THING", "pair") + slots.all("pair") or [()]
    if len(others) > 1 or (others and not slots.kind("target", "pair")):
        raise Misfit
    if retry == "inspiration" and (trait == (Resource.LUCK,) or (not trait and (spent or 0) > 1)):
        coins, retry, spent = spent or 1, "", None
    manner = manner_of(mine)
    if (raises := slots.one("raises", default=0)) or "raise" in goals:
        manner = replace(manner, needs_raise=True)
    return Odds(
        actor=actor,
        deed="best_weapon" if slots.kind("BEST_ARM") else deed,
        trait=trait,
        target=target,
        target_trait=target_trait,
        weapon=weapon,
        off_hand=next(iter(others), ()),
        power=slots.one("SPELL", default=""),
        times=slots.one("tries", default=0),
        over_turns=bool(slots.kind("HOW_MANY_TURNS")),
        goal=goal,
        is_denied=bool(slots.kind("NOT_TO") and goals) != ("resist" in goals or "endure" in goals),
        count=slots.one("wounds", default=raises or heads),
        manner=manner,
        defending=manner_of(theirs),
        without=tuple(slots.all("without")),
        die=mine.one("die"),
        die_kind=slots.one("DIE_KIND", default=""),
        coins=coins,
        face=face,
        comparison=sign,
        condition=slots.one("CONDITION", default="") if deed == "recover" else "",
        retry=retry,
        spent=spent,
        supposed=tuple(slots.all("supposed")),
    )


def with_choices(children: Sequence[Any]) -> Odds:
    """What stands on either side of an "ou" is a choice, and the rest holds for them all."""
    parts = list(with_roles(children))
    forks = [at for at, one in enumerate(parts) if one.type == "EITHER"]
    sides = sorted({side for at in forks for side in (at - 1, at + 1)})
    if any(not 0 <= at < len(parts) or parts[at].type not in _CHOOSABLE for at in sides):
        raise Misfit
    shared = attempt([one for at, one in enumerate(parts) if at not in sides])
    choices = (attempt([parts[at]]) for at in sides)
    asked = replace(shared, choices=tuple(choices))
    is_open = not any(one.actor.is_named or one.actor.first_person for one in (asked, *asked.choices))
    if is_open and not asked.choices and Slots(parts).kind("WHOEVER"):
        return replace(asked, actor=Actor(everyone=True, as_a_group=True))
    return asked
