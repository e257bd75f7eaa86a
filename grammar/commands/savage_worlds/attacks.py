"""Attacks, damage rolls and reloading."""

from itertools import pairwise, takewhile
from typing import Literal

from grammar.commands.base import (
    PLAINLY,
    Actor,
    ByActor,
    Candidates,
    Command,
    Manner,
    Repeatable,
    StatedModifier,
)
from grammar.commands.parts import SPOTS, manner_of, target_of
from grammar.commands.rolls import added_dice
from grammar.commands.slots import Misfit, Slot, Slots, passed_on
from grammar.lexing.scanner import name_key
from rules.dice.expression import Dice
from rules.records import replace

Verb = Literal["any", "melee", "shot", "thrown", "unarmed", "spray", "breath"]
VERBS: dict[str, Verb] = {
    "STRIKE": "melee",
    "SHOOT": "shot",
    "THROW": "thrown",
    "PUNCH": "unarmed",
    "TOSS": "thrown",
    "SPRAY": "spray",
    "BREATHE": "breath",
}
_MISSILES = ("flecha", "flechas", "virote", "bala", "balas")  # whoever "puts one in" a foe shoots it
HAND, WEAPON = "a mão", "a arma"


class Attack(Repeatable):
    target: Actor | None
    verb: Verb = "any"
    weapons: tuple[Candidates, ...] = ()
    manner: Manner = PLAINLY
    times: int = 1
    more_damage: int = 0
    again: bool = False
    spot: str = ""  # aimed at, and not among the catalog's
    disarms: bool = False
    called: tuple[str, ...] = ()  # the weapons as typed, since the d100 has no catalog of them
    is_implied: bool = False  # by who goes at whom, with no word of a blow
    damage_said: Dice | None = None  # it only spells out the weapon's
    with_fists: bool = False
    incidental = ("called", "is_implied", "with_fists")


class RollDamage(Repeatable):
    target: Actor | None
    weapon: Candidates
    manner: Manner
    ap: int | None = None


class Reload(ByActor):
    weapon: Candidates
    manner: Manner


def aimed(attack: Attack, spot: str) -> Attack:
    if (spot,) not in SPOTS:
        return replace(attack, spot=spot)
    return replace(attack, manner=replace(attack.manner, options=(*attack.manner.options, (spot,))))


def spot_of(slots: Slots) -> str:
    """In "com a espada na mão" the hand only holds the weapon, unless it is said to be somebody's."""
    kinds = ["", *(slot.type for slot in slots.children), ""]
    for before, slot, after in zip(kinds, slots.children, kinds[2:], strict=False):
        if slot.type == "SPOT" and slot.value == WEAPON and after != "owner" and "target" not in kinds:
            raise Misfit
        if slot.type == "SPOT" and not (slot.value == HAND and before == "THING" and after != "owner"):
            return str(slot.value)
    return ""


def after_closing_in(slots: Slots) -> Slots:
    """The last one named is the target: in "vai até a Ana e ataca ela" the pronoun only takes up the name."""
    targets = [slot for slot in slots.children if slot.type == "target"]
    if not targets:
        return slots
    target = ([slot for slot in targets if slot.value.pronoun is None] or targets)[-1]
    if target.value.first_person and slots.actor().first_person:
        raise Misfit  # the "me" of "me aproximo"
    kinds = [slot.type for slot in slots.children]
    if "SHOOT" in kinds and "target" not in kinds[kinds.index("SHOOT") :]:
        raise Misfit  # "vou até o Bruno e atiro" does not say at whom
    return Slots((*slots.without("target").children, target))


def _hands_over(slots: Slots) -> bool:
    """ "Me passa a lança" is no blow, and nor is the "me … lança" of "me dá a lança"."""
    verb = slots.kind("WIELD") or (not slots.kind("THING") and slots.kind("THROW"))
    if not verb or slots.kind("BLOW"):
        return False
    before = takewhile(lambda slot: slot.type != verb, slots.children)
    return any(slot.type == "target" and slot.value.first_person for slot in before)


class Attacks:
    repeats = passed_on("repeats", "NUMBER")
    more_damage = passed_on("more_damage", "signed")
    with_blow = passed_on("with_blow", "BLOW")
    piercing = passed_on("piercing", "NUMBER")

    def how_many(self, slots: Slots) -> Slot:
        return Slot("repeats", int(slots.one("A_FEW")))

    def damage_dice_added(self, slots: Slots) -> Slot:
        return Slot("added_damage", added_dice(slots))

    def element(self, slots: Slots) -> Slot:
        return Slot("option", (slots.one("ELEMENT"),))

    def attack(self, slots: Slots) -> Command:
        verb = slots.one("BLOW") or VERBS.get(slots.kind(*VERBS), "any")
        spot = spot_of(slots)
        if slots.kind("CLOSE_IN"):
            slots = after_closing_in(slots)
        weapons, target = tuple(dict.fromkeys(slots.all("THING"))), target_of(slots)
        if (blow := slots.one("with_blow", default="any")) != "any" and not weapons and verb != "thrown":
            verb = blow
        has_verb = slots.kind(*VERBS, "ATTACK", "WIELD", "SWING", "GIVE", "DO", "ROLL", "DECLARE")
        if not target and has_verb and slots.kind("owner"):  # "enfio a lança no bucho do Ogro"
            target, slots = slots.one("owner"), slots.without("owner")
        if len(weapons) > 2 or not (has_verb or target):
            raise Misfit
        if slots.kind("WIELD", "SWING", "TOSS") and not (target and (weapons or slots.kind("BLOW"))):
            raise Misfit
        if _hands_over(slots) or (slots.kind("GIVE") and not (slots.kind("BLOW") or target)):
            raise Misfit
        if slots.kind("AIM_AT") and not (spot or set(manner_of(slots).options) & set(SPOTS)):
            raise Misfit
        if slots.kind("WIELD", "SWING") and name_key(slots.said("THING")) in _MISSILES:
            verb, weapons = "shot", ()
        kinds = [slot.type for slot in slots.children]
        if {("bonus_dice", "more_damage"), ("bonus_dice", "added_damage")} & set(pairwise(kinds)):
            raise Misfit("Não sei se o primeiro dado é do dano. Diga o dano antes: “+1d6 de dano, +1d4”.")
        times, more = slots.one("repeats", default=1), sum(slots.all("more_damage"))
        attack = Attack(
            slots.actor(),
            target,
            "any" if weapons and verb not in ("thrown", "spray") and slots.kind("BLOW") else verb,
            weapons,
            manner_of(slots),
            times,
            more,
            bool(slots.kind("AGAIN")),
            disarms=bool(slots.kind("TO_DISARM")),
            called=tuple(dict.fromkeys(slots.typed("THING"))) if weapons else (),
            with_fists=name_key(slots.said("PUNCH", "BLOW")).startswith(("soc", "esmurr", "murro")),
        )
        return aimed(attack, spot)

    def quick_attack(self, slots: Slots) -> Command:
        if (target := target_of(slots)) and target == slots.actor():
            raise Misfit
        weapons = tuple(slots.all("THING")[:2])
        again = bool(slots.kind("AGAIN"))
        attack = Attack(
            slots.actor(), target, "any", weapons, manner_of(slots), again=again, is_implied=not weapons
        )
        return aimed(replace(attack, called=tuple(slots.typed("THING")[:2])), spot_of(slots))

    passive_attack = quick_attack

    def roll_damage(self, slots: Slots) -> Command:
        manner, target = manner_of(slots), target_of(slots)
        if not (slots.kind("ROLL", "DO", "owner", "subject") or target or manner.needs_raise):
            raise Misfit  # "dano da katana" asks what it is
        manner = replace(
            manner, modifiers=(*manner.modifiers, *map(StatedModifier, slots.all("more_damage")))
        )
        return RollDamage(
            slots.actor(), target, slots.one("THING", default=()), manner, slots.one("piercing")
        )

    def its_damage(self, slots: Slots) -> Command:
        return RollDamage(slots.actor(), None, slots.one("THING", default=()), manner_of(slots), None)

    def reload(self, slots: Slots) -> Command:
        return Reload(slots.actor(), slots.one("THING", default=()), manner_of(slots))
