"""Trait rolls of either game, and their details."""

from grammar.commands.base import (
    MANY_ACTIONS,
    PLAINLY,
    Actor,
    Candidates,
    Command,
    Manner,
    Repeatable,
    StatedDie,
    StatedModifier,
)
from grammar.commands.parts import SPOTS, manner_of, target_of
from grammar.commands.slots import Misfit, Slot, Slots, flag, passed_on
from rules.names import Resource
from rules.records import replace
from rules.stakes import Stakes

METRES_IN_A_SQUARE = 2
MOST_BONUS_DICE, LARGEST_BONUS_DIE = 10, 20
_ARMED = frozenset(("Lutar", "Atirar", "Atletismo"))
_AIMED = frozenset(("Lutar", "Atirar", "Mira", "Ataque corpo a corpo"))
_ENDURED = frozenset(("Vigor", "Espírito", Resource.SANITY, "CON", "VON"))
# Traits that, in lower case, are first of all how a thing is done.
MANNERS = frozenset((
    "força", "forca", "agilidade", "vigor", "astúcia", "astucia", "espírito", "vontade", "sorte", "fé",
    "foco", "jeito", "esforço", "furtividade", "inteligência", "destreza", "presença",
))  # fmt: skip
_PARTS = frozenset((*SPOTS, ("Numa Parte do Veículo",)))


class RollTrait(Repeatable):
    trait: Candidates
    manner: Manner = PLAINLY
    die: StatedDie | None = None
    target: Actor | None = None
    is_implied: bool = False  # by what is attempted, with no word of dice
    area: str = ""  # the "Física" of Ciências
    stakes: Stakes | None = None
    weapon: Candidates = ()
    against: str = ""  # the trait, hazard or circumstance that it resists
    incidental = ("is_implied",)


def stakes_of(slots: Slots) -> Stakes | None:
    if not (failure := slots.one("if_failed")):
        return None
    if (success := slots.one("if_passed", default=())) is None:
        success = tuple(replace(one, is_halved=True) for one in failure if not one.condition)
    return Stakes(failure, success)


def added_dice(slots: Slots) -> tuple[StatedDie, ...]:
    """The first one carries any number that is added along with them."""
    count, (sides, *flat) = slots.one("count", default=1), slots.all("NUMBER")
    if not (1 <= count <= MOST_BONUS_DICE and 2 <= sides <= LARGEST_BONUS_DIE):
        raise Misfit(f"Um bônus leva de 1 a {MOST_BONUS_DICE} dados, de 2 a {LARGEST_BONUS_DIE} faces.")
    return (StatedDie(sides, sum(flat)), *[StatedDie(sides)] * (count - 1))


class Rolls:
    dice_count = passed_on("dice_count", "NUMBER")
    points = passed_on("points", "NUMBER")
    on_d30 = flag("on_d30")
    goal = flag("goal")

    def interval(self, slots: Slots) -> Slot:
        return Slot("interval", tuple(slots.all("NUMBER")))

    def trait_roll(self, slots: Slots) -> Command:
        actor = slots.actor()
        if int(slots.one("HEADCOUNT", default=len(actor.each))) != len(actor.each):
            raise Misfit  # "os dois" does not say which two
        trait, weapon = slots.one("TRAIT", "BROAD_SKILL"), slots.one("THING", default=())
        if weapon and (_ARMED.isdisjoint(trait) or slots.kind("if_failed", "threat")):
            raise Misfit
        if _AIMED.isdisjoint(trait) and not target_of(slots) and not _PARTS.isdisjoint(slots.all("option")):
            raise Misfit  # "abre a porta no braço, Força" aims at nothing
        against, source = slots.one("threat", default=("", None))
        is_a_call = not (actor.is_named or actor.first_person or slots.kind("ROLL", "ATTEMPT", "TRY"))
        if is_a_call and not _ENDURED.isdisjoint(trait) and (asked := slots.one("target")):
            actor, slots = asked, slots.without("target")  # "teste de Vigor no Bruno"
        return RollTrait(
            # "rolo Curar pro Bruno" may roll on his behalf, or for his good.
            replace(actor, or_me=actor.first_person and bool(actor.candidates and slots.kind("for_whom"))),
            trait,
            manner_of(slots),
            slots.one("die", too_many="A frase traz mais de um dado."),
            target_of(slots) or (source if against == "Medo" else None),
            bool(slots.kind("TRY")),
            slots.one("AREA", "QUERY", default=""),
            stakes_of(slots),
            weapon,
            against,
        )

    def told_roll(self, slots: Slots) -> Command:
        is_bare = not (slots.kind("TRY", "if_failed") or manner_of(slots) != PLAINLY)
        if is_bare and slots.kind("ROLLED_WITH") and slots.said("TRAIT") in MANNERS:
            raise Misfit  # "bate a porta com força"
        return self.trait_roll(slots.without("TRY"))

    def threat(self, slots: Slots) -> Slot:
        name = slots.one("THREAT", "AGAINST_THREAT", "ELEMENT") or slots.one("TRAIT")[0]
        return Slot("threat", (name, slots.one("source")))

    def resist_roll(self, slots: Slots) -> Command:
        attribute, skill = slots.one("GOAD").split("/")
        return RollTrait(slots.actor(), (attribute,), manner_of(slots), against=skill)

    def bonus_dice(self, slots: Slots) -> Slot:
        return Slot("bonus_dice", added_dice(slots))

    def unlisted_area(self, slots: Slots) -> Slot:
        if (word := slots.one("REASON")).lower().endswith(("mente", "ndo")):  # these tell how
            raise Misfit
        return Slot("AREA", word)

    try_roll = quick_roll = more_trait = trait_roll

    def nickname(self, slots: Slots) -> Slot:
        return Slot("TRAIT", (slots.one("TRAIT_NICKNAME"),))

    def rollers(self, slots: Slots) -> Slot:
        named = (Slots([child]).actor() for child in slots.children)
        everybody = [one for actor in named for one in actor.each or (actor,)]
        if len(set(everybody)) < len(everybody) or any(one.everyone for one in everybody):
            raise Misfit
        return Slot("subject", Actor(each=tuple(everybody)))

    def called_out(self, slots: Slots) -> Slot:
        if any(one.first_person for one in slots.all("subject")):
            raise Misfit  # "Bruno, eu Vigor" only speaks to him
        return self.rollers(slots)

    def roll_list(self, slots: Slots) -> list[Command]:
        return slots.children

    def deed(self, slots: Slots) -> Slot:
        trait, is_mine = slots.one("SKILL_TRIED", "SKILL_DONE", default=("", False))
        return Slot("deed", (slots.one("TRAIT") or tuple(trait.split("/")), is_mine))

    def deed_roll(self, slots: Slots) -> Command:
        (takes, is_mine), actor = slots.one("deed"), slots.actor()
        if set(takes).isdisjoint(named := slots.one("TRAIT")) or (is_mine and actor.is_named):
            raise Misfit
        actor = replace(actor, first_person=is_mine or actor.first_person)
        # Climbing is Atletismo, and brings a circumstance of its own.
        return RollTrait(actor, takes if set(named) <= set(takes) else named, manner_of(slots))

    def implied_roll(self, slots: Slots) -> Command:
        trait, is_mine = slots.one("SKILL_TRIED", "SKILL_DONE")
        actor = slots.actor()
        if slots.kind("SKILL_DONE") and is_mine == actor.is_named:
            raise Misfit
        actor = replace(actor, first_person=is_mine or actor.first_person)
        return RollTrait(actor, tuple(trait.split("/")), manner_of(slots), is_implied=True)

    def modifier(self, slots: Slots) -> Slot:
        value = slots.one("signed", "NUMBER")
        if slots.one("BONUS") == "-":
            value = -abs(value)
        reason = slots.one("REASON", "MOTIVE", "MOTIVE_FIRST", default="")
        return Slot("modifier", StatedModifier(value, reason, slots.one("CAUSE", default=())))

    def bare_modifier(self, slots: Slots) -> Slot:
        return Slot("modifier", StatedModifier(slots.one("signed"), is_bare=True))

    def difficulty(self, slots: Slots) -> Slot:
        return Slot("difficulty", slots.one("NUMBER", "LEVEL"))

    def option(self, slots: Slots) -> Slot:
        return Slot("option", slots.one("OPTION", "PERK"))

    bare_perk = option

    def in_a_group(self, slots: Slots) -> Slot:
        return Slot("option", ("Em Grupo",))

    def counter(self, slots: Slots) -> Slot:
        return Slot("option", ("Contra-Ataque",))

    def actions(self, slots: Slots) -> Slot:
        return Slot("actions", slots.one("NUMBER", default=2))

    def price_of_actions(self, slots: Slots) -> Slot:
        return Slot("modifier", StatedModifier(slots.one("signed"), MANY_ACTIONS))

    def distance(self, slots: Slots) -> Slot:
        number = slots.one("NUMBER")
        return Slot("distance", -(-number // METRES_IN_A_SQUARE) if slots.one("UNIT") == "metres" else number)

    def gang_up(self, slots: Slots) -> Slot:
        first, *defenders = slots.all("NUMBER", "signed") or ["unsaid"]
        return Slot("gang_up", max(first - defenders[0], 0) if defenders else first)
