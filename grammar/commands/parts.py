"""Rules that many clauses share."""

from collections.abc import Iterator
from itertools import chain, pairwise
from typing import Any

from grammar.commands.base import Actor, Candidates, Manner, StatedDie, StatedModifier
from grammar.commands.slots import Misfit, Slot, Slots, passed_on
from rules.records import replace

PRONOUNS = ("PRONOUN", "OF_PRONOUN", "AT_PRONOUN", "CLITIC")
SPOTS = (("Na Cabeça",), ("No Braço",), ("Na Perna",), ("No Tronco",), ("Em Ponto Vital",))
RESOURCES = ("RESOURCE", "BURDEN", "LUCK", "BENE", "ONE_OF", "CURRENCY")
_COLLECTIVES = frozenset(
    ("grupo", "party", "gente", "nós", "vocês", "heróis", "investigadores", "aventureiros")
)


def stat_of(slots: Slots) -> Candidates:
    stat = slots.one("TRAIT", "FIGURE", *RESOURCES, default=())
    return (stat,) if isinstance(stat, str) else tuple(stat)


def _people(slots: Slots) -> Actor:
    """A rule that names nobody has "me" or "meu" instead."""
    if slots.kind(*PRONOUNS):
        value, named = slots.one(*PRONOUNS)
        gender, _, reflexive = value.partition(" ")
        if reflexive:
            return Actor(pronoun=gender, reflexive=True)
        return Actor(named) if named else Actor(pronoun=gender)
    actor: Actor = slots.one(
        "people", default=Actor(slots.one("PERSON", default=()), not slots.kind("PERSON"))
    )
    return actor


def target_of(slots: Slots) -> Actor | None:
    target: Actor | None = slots.one("target", too_many="A frase traz alvos soltos: junte-os com “e”.")
    return target


def _modifiers(slots: Slots) -> Iterator[StatedModifier]:
    for before, slot in pairwise([Slot("", None), *slots.children]):
        if getattr(slot, "type", "") == "modifier":
            follows = before.value if getattr(before, "type", "") == "option" and slot.value.is_bare else ()
            yield replace(slot.value, is_bare=False, follows=follows)


def manner_of(slots: Slots) -> Manner:
    def only(name: str, what: str) -> Any:
        return slots.one(name, too_many=f"A frase traz mais de {what}.")

    return Manner(
        tuple(_modifiers(slots)),
        only("difficulty", "uma dificuldade"),
        bool(slots.kind("goal")),
        tuple(slots.all("option")),
        only("dice_count", "uma quantidade de dados"),
        only("actions", "um número de ações"),
        only("distance", "uma distância"),
        only("gang_up", "um bônus de Agrupar"),
        only("points", "um custo em Pontos de Poder") or 0,
        bool(slots.kind("ANYWAY")),
        only("interval", "um intervalo"),
        bool(slots.kind("on_d30")),
        sum(slots.all("extra_dice")),
        bonus_dice=tuple(chain(*slots.all("bonus_dice"))),
        damage_dice=tuple(chain(*slots.all("added_damage"))),
    )


def path_of(slots: Slots) -> str:
    path: str = slots.one("PATH", default="")
    return path.strip("\"'“”‘’")


class Parts:
    count = times = passed_on("count", "NUMBER")

    def someone(self, slots: Slots) -> Slot:
        if slots.kind("PRONOUN"):
            return Slot("people", _people(slots))
        if slots.kind("EVERYONE"):
            words = slots.said("EVERYONE").lower().split()
            is_one = "cada" not in words and not _COLLECTIVES.isdisjoint(words)
            return Slot("people", Actor(everyone=True, as_a_group=True, as_one=is_one))
        if group := slots.one("GROUP", "BARE_GROUP"):
            return Slot("people", Actor(each=tuple(Actor((name,)) for name in group), as_a_group=True))
        return Slot("people", Actor(slots.one("PERSON", default=()), first_person=bool(slots.kind("I"))))

    def all_but(self, slots: Slots) -> Slot:
        return Slot("people", Actor(everyone=True, as_a_group=True, but=slots.one("PERSON")))

    def group_but(self, slots: Slots) -> Slot:
        group = slots.one("GROUP")
        rest = [name for name in group if name not in slots.one("PERSON")]
        if not 0 < len(rest) == len(group) - 1:
            raise Misfit
        return Slot("people", Actor(each=tuple(Actor((name,)) for name in rest), as_a_group=True))

    def members(self, slots: Slots) -> Slot:
        numbers, by_number = slots.all("NUMBER", "NEXT_NUMBER", "ORDINAL"), dict(slots.one("MEMBERS"))
        if len(numbers) > 1 and Slots(slots.children[-1:]).said("NUMBER", "NEXT_NUMBER").lower() in (
            "um",
            "uma",
        ):
            raise Misfit  # "na larva 2, um dado de penalidade"
        wanted = (
            [n for n in by_number if numbers[0] <= n <= numbers[-1]] if slots.kind("THROUGH") else numbers
        )
        if missing := [number for number in numbers if number not in by_number]:
            raise Misfit(f"Esse grupo não tem ninguém com o número {missing[0]}.")
        if not wanted:
            raise Misfit
        each = tuple(Actor((by_number[number],)) for number in wanted)
        return Slot("people", each[0] if len(each) == 1 else Actor(each=each))

    def named_owner(self, slots: Slots) -> Slot:
        return Slot("owner", Actor(slots.one("PERSON")))

    def same_one(self, slots: Slots) -> Slot:
        return Slot("people", Actor(tuple(name for _, name in slots.one("MEMBERS")), pronoun=""))

    def people(self, slots: Slots) -> Slot:
        first, *more = everybody = slots.all("people")
        if first.candidates and any(one.pronoun is not None for one in more):
            raise Misfit  # "cai em cima da Ana e ela leva 2 de dano" begins another clause
        each = tuple(one for actor in everybody for one in actor.each or (actor,))
        return Slot(
            "people", Actor(each=each, as_a_group=any(one.as_a_group for one in everybody)) if more else first
        )

    roll_call = people

    def subject(self, slots: Slots) -> Slot:
        return Slot("subject", replace(_people(slots), reflexive=False))

    def owner(self, slots: Slots) -> Slot:
        return Slot("owner", _people(slots))

    def for_whom(self, slots: Slots) -> Slot:
        return Slot("for_whom", _people(slots))

    def target(self, slots: Slots) -> Slot:
        return Slot("target", _people(slots))

    def source(self, slots: Slots) -> Slot:
        return Slot("source", _people(slots))

    def signed(self, slots: Slots) -> Slot:
        return Slot("signed", slots.one("NUMBER") * (-1 if slots.kind("MINUS") else 1))

    def trait_die(self, slots: Slots) -> Slot:
        return Slot("die", StatedDie(slots.one("NUMBER"), slots.one("signed", default=0)))

    stated_die = trait_die

    def decimal(self, slots: Slots) -> Slot:
        whole, tenths = slots.all("NUMBER")
        if tenths > 9:
            raise Misfit("SV anda de décimo em décimo, como 0,1.")
        return Slot("decimal", whole + tenths / 10)
