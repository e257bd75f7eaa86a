"""Trait rolls, their details, and second chances."""

from typing import Any

from lark import Token, Transformer, v_args

from grammar.building.parts import manner_of, target_of
from grammar.building.slots import Misfit, Slot, Slots, by_name
from grammar.commands.parts import PLAINLY, Actor, Command, Manner, StatedModifier
from grammar.commands.rolls import RollTrait
from grammar.commands.savage_worlds.benes import Amend, BeneUse, FreeReroll, Reroll, SpendBene
from grammar.commands.savage_worlds.rolls import Oppose
from rules.records import replace

METRES_IN_A_SQUARE = 2
_BENE_USES: dict[str, BeneUse] = {
    "SOAKING": "soak",
    "UNSHAKE": "unshake",
    "CONDITION": "unshake",
    "CARD": "card",
    "POWER": "power_points",
    "BENE_USE": "story",
}


@v_args(wrapper=by_name)
class Rolls(Transformer[Token, Any]):
    def trait_roll(self, slots: Slots) -> Command:
        actor = slots.actor()
        return RollTrait(
            # "rolo Curar pro Bruno" may roll on his behalf, or for his good.
            replace(actor, or_me=actor.first_person and bool(actor.candidates and slots.kind("for_whom"))),
            slots.one("TRAIT"),
            manner_of(slots),
            slots.one("die", too_many="A frase traz mais de um dado."),
            target_of(slots),
            bool(slots.kind("TRY")),
        )

    try_roll = quick_roll = more_trait = trait_roll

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

    def difficulty(self, slots: Slots) -> Slot:
        return Slot("difficulty", slots.one("NUMBER", "LEVEL"))

    def goal(self, slots: Slots) -> Slot:
        return Slot("goal", True)

    def option(self, slots: Slots) -> Slot:
        return Slot("option", slots.one("OPTION", "PERK"))

    bare_perk = option

    def counter(self, slots: Slots) -> Slot:
        return Slot("option", ("Contra-Ataque",))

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
        if mine == Manner():  # details that end the line are the roller's, unless the roller had some
            mine, defending = defending, mine
        return Oppose(slots.actor(), slots.one("TRAIT"), theirs.actor(), theirs.one("TRAIT"), mine, defending)

    def resisting(self, slots: Slots) -> Slot:
        return Slot("resisting", slots)

    def bene(self, slots: Slots) -> Command:
        actor, again, trait = (
            slots.actor(),
            bool(slots.kind("REROLL", "AGAIN")),
            slots.one("TRAIT", default=()),
        )
        if slots.one("CONDITION", default="Abalado") != "Abalado":
            raise Misfit("Das condições, um Bene só tira o Abalado.")
        uses: list[BeneUse] = [use for terminal, use in _BENE_USES.items() if slots.kind(terminal)]
        if slots.kind("HARM") and not again and not slots.kind("REROLLED"):
            uses.append("soak")
        if uses and (len(set(uses)) == 1 or uses[0] == "soak") and slots.one("NUMBER", default=1) in (1, 5):
            return SpendBene(actor, uses[0])
        what: Any = "damage" if "damage" in slots.all("REROLLED") else slots.one("REROLLED", default="")
        if uses or slots.kind("PATH") or not (again or what or slots.kind("SPEND")) or (trait and not again):
            raise Misfit
        return Reroll(actor, slots.one("NUMBER", default=1), trait, what, again)

    def bene_now(self, slots: Slots) -> Command:
        return Reroll(slots.actor())

    def again(self, slots: Slots) -> Slot:
        return Slot("again", slots)

    def bare_reroll(self, slots: Slots) -> Command:
        trait, what = slots.one("TRAIT", default=()), slots.one("REROLLED", default="")
        command = Reroll(slots.actor(), None, trait, what, says_again=True)
        if slots.kind("FREE", "PERK"):
            return FreeReroll(command.actor, slots.one("PERK", default=("",))[0], command.trait)
        return command

    def soak(self, slots: Slots) -> Command:
        if slots.one("SOAK") is True or slots.kind("subject"):
            slots = slots.without("owner")  # "absorvo o golpe do Ogro" only says who struck
        return SpendBene(slots.actor(), "soak", manner_of(slots))

    def amend(self, slots: Slots) -> Command:
        meant = (slots.one("THING", default=()), slots.one("TRAIT", default=()), slots.one("NUMBER"))
        named = slots.one("target", "for_whom")
        if not (named or any(meant) or manner_of(slots) != PLAINLY or slots.kind("modifier")):
            raise Misfit
        return Amend(slots.one("subject", default=Actor()), manner_of(slots), named, *meant)
