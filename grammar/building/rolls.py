"""Trait rolls, their details, and second chances."""

from dataclasses import replace
from typing import Any

from lark import Token, Transformer, v_args

from grammar import commands as c
from grammar import savage_commands as s
from grammar.building.parts import manner_of, target_of
from grammar.commands import Command, StatedModifier
from grammar.slots import Misfit, Slot, Slots, by_name

METRES_IN_A_SQUARE = 2


@v_args(wrapper=by_name)
class Rolls(Transformer[Token, Any]):
    def trait_roll(self, slots: Slots) -> Command:
        actor = slots.actor()
        return c.RollTrait(
            # "rolo Curar pro Bruno" may roll on his behalf, or for his good.
            replace(actor, or_me=actor.first_person and bool(actor.candidates and slots.kind("for_whom"))),
            slots.one("TRAIT"),
            manner_of(slots),
            slots.one("die", too_many="A frase traz mais de um dado."),
            target_of(slots),
        )

    try_roll = quick_roll = trait_roll

    def modifier(self, slots: Slots) -> Slot:
        value = slots.one("signed", "NUMBER")
        if slots.one("BONUS") == "-":
            value = -abs(value)
        reason = slots.one("REASON", "MOTIVE", "MOTIVE_FIRST", default="")
        return Slot("modifier", StatedModifier(value, reason, slots.one("CAUSE", default=())))

    def difficulty(self, slots: Slots) -> Slot:
        return Slot("difficulty", slots.one("NUMBER", "LEVEL"))

    def goal(self, slots: Slots) -> Slot:
        return Slot("goal", True)

    def option(self, slots: Slots) -> Slot:
        return Slot("option", slots.one("OPTION", "PERK"))

    bare_perk = option

    def dice_count(self, slots: Slots) -> Slot:
        return Slot("dice_count", slots.one("NUMBER"))

    def actions(self, slots: Slots) -> Slot:
        return Slot("actions", slots.one("NUMBER", default=2))

    def distance(self, slots: Slots) -> Slot:
        number = slots.one("NUMBER")
        return Slot("distance", -(-number // METRES_IN_A_SQUARE) if slots.one("UNIT") == "metres" else number)

    def gang_up(self, slots: Slots) -> Slot:
        first, *defenders = slots.all("NUMBER", "signed") or ["unsaid"]
        return Slot("gang_up", max(first - defenders[0], 0) if defenders else first)

    def points(self, slots: Slots) -> Slot:
        return Slot("points", slots.one("NUMBER"))

    def opposed_roll(self, slots: Slots) -> Command:
        theirs = slots.one("resisting")
        mine, defending = manner_of(slots), manner_of(theirs)
        if mine == c.Manner():  # details that end the line are the roller's, unless the roller had some
            mine, defending = defending, mine
        return s.Oppose(
            slots.actor(), slots.one("TRAIT"), theirs.actor(), theirs.one("TRAIT"), mine, defending
        )

    def resisting(self, slots: Slots) -> Slot:
        return Slot("resisting", slots)

    def reroll(self, slots: Slots) -> Command:
        return _reroll(slots, slots.one("NUMBER", default=1))

    def again(self, slots: Slots) -> Slot:
        return Slot("again", slots)

    def bare_reroll(self, slots: Slots) -> Command:
        command = _reroll(slots, None)
        if slots.kind("FREE", "PERK"):
            return s.FreeReroll(command.actor, slots.one("PERK", default=("",))[0], command.trait)
        return command

    def bene_use(self, slots: Slots) -> Command:
        return s.SpendBene(slots.actor(), slots.one("BENE_USE", "use"))

    def unshaking(self, slots: Slots) -> Slot:
        if slots.one("CONDITION", default="Abalado") != "Abalado":
            raise Misfit("Das condições, um Bene só tira o Abalado.")
        return Slot("use", "unshake")

    def new_card(self, slots: Slots) -> Slot:
        return Slot("use", "card")

    def more_power(self, slots: Slots) -> Slot:
        return Slot("use", "power_points")

    def soak(self, slots: Slots) -> Command:
        return s.SpendBene(slots.actor(), "soak", manner_of(slots))

    def amend(self, slots: Slots) -> Command:
        return s.Amend(slots.actor(), manner_of(slots))


def _reroll(slots: Slots, benes: int | None) -> c.Reroll:
    again = slots.one("again", default=slots)
    actor = slots.actor()
    return c.Reroll(
        actor,
        benes,
        again.one("TRAIT", default=()),
        again.one("REROLLED", default=""),
        benes is None or again is not slots,
    )
