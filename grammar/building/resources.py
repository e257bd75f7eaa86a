"""Gaining, losing and spending."""

from typing import Any, Literal

from lark import Token, Transformer, v_args

from grammar.building.parts import RESOURCES, target_of
from grammar.building.slots import Misfit, Slot, Slots, by_name
from grammar.commands.d100 import SpendLuck
from grammar.commands.parts import Actor, Command
from grammar.commands.resources import Adjust, MoreOfTheSame
from grammar.commands.savage_worlds.benes import AdjustPool, ShowPool, Transfer
from rules.records import replace

_HARMED = ("Ferimentos", "Vida", "Sanidade")


@v_args(wrapper=by_name)
class Resources(Transformer[Token, Any]):
    def spend_luck(self, slots: Slots) -> Command:
        enough, trait = slots.all("enough"), slots.one("TRAIT", default=())
        lowers = slots.kind("LOWER") and (
            enough or slots.kind("TESTED", "BY_MEANS") or not slots.kind("NUMBER")
        )
        if not (slots.kind("SPEND") or lowers or (enough and slots.kind("NUMBER"))):
            raise Misfit
        wants_enough = bool(enough) or (bool(lowers) and not slots.kind("NUMBER"))
        return SpendLuck(slots.actor(), slots.one("NUMBER"), wants_enough, trait, max(enough, default=""))

    def luck_now(self, slots: Slots) -> Command:
        return SpendLuck(slots.actor(), slots.one("NUMBER"))

    def more_amount(self, slots: Slots) -> Command:
        amount, sign = slots.one("amount", default=slots), slots.kind("GIVE", "TAKE")
        resource, number = amount.one(*RESOURCES, default=""), amount.one("expression", "NUMBER", default=1)
        return MoreOfTheSame(slots.actor(), number, resource, 1 if sign == "GIVE" else -1 if sign else None)

    def more_change(self, slots: Slots) -> Command:
        delta = slots.one("signed")
        return MoreOfTheSame(Actor(), abs(delta), slots.one(*RESOURCES), -1 if delta < 0 else 1)

    def enough(self, slots: Slots) -> Slot:
        return Slot("enough", slots.one("LEVEL", default=""))

    def amount(self, slots: Slots) -> Slot:
        return Slot("amount", slots)

    def adjust(self, slots: Slots) -> list[Command]:
        verb = slots.kind("GAIN", "LOSE", "SUFFER", "REGAIN", "SPEND", "GIVE", "TAKE", "DELETE")
        amounts = slots.all("amount") or [slots]
        if verb in ("GAIN", "SUFFER") and slots.kind("owner"):
            is_harm = all(one.kind("BURDEN") or one.one(*RESOURCES) in _HARMED for one in amounts)
            if is_harm and (verb == "SUFFER" or amounts[0].kind("BURDEN")):
                slots = slots.without("owner")  # "levei 2 Ferimentos do Ogro" only says who dealt them
            elif slots.one(verb) or slots.kind("subject"):
                raise Misfit("Diga quem dá, como em “Bruno dá um Bene pra Ana”.")
        changes = (_adjustment(slots.actor(), verb, amount) for amount in amounts)
        return [replace(change, paid_with=slots.one("paying", default="")) for change in changes]

    def transfer(self, slots: Slots) -> Command:
        amount, receiver = slots.one("amount"), target_of(slots)
        resource, actor = amount.one(*RESOURCES), slots.actor()
        # "dá um Bene pra Ana" is the game master's award, which comes out of nobody's pocket.
        has_giver = actor.candidates or slots.kind("HAND") or (actor.first_person and resource == "Dinheiro")
        if not (has_giver and receiver and resource in ("Benes", "Dinheiro")):
            raise Misfit
        return Transfer(
            actor,
            receiver,
            resource,
            amount.one("expression", "NUMBER", default=1),
            bool(slots.kind("ANYWAY")),
        )

    def adjust_pool(self, slots: Slots) -> Command:
        return AdjustPool(slots.one("NUMBER", default=1) * (1 if slots.kind("GAIN", "GIVE") else -1))

    def show_pool(self, slots: Slots) -> Command:
        return ShowPool()

    def quick_adjust(self, slots: Slots) -> Command:
        delta = slots.one("signed", "NUMBER") * (-1 if slots.kind("MINUS") else 1)
        return Adjust(slots.actor(), slots.one(*RESOURCES), abs(delta), -1 if delta < 0 else 1)


def _adjustment(actor: Actor, verb: str, amount: Slots) -> Adjust:
    resource = amount.one(*RESOURCES)
    kind = "BURDEN" if resource == "Ferimentos" else amount.kind(*RESOURCES)
    if verb == "SPEND" and (kind == "BURDEN" or resource in ("Sorte", "Benes", "Inspiração")):
        raise Misfit  # these buy something, and have rules of their own
    if verb == "SUFFER" and resource in ("Vida", "Sanidade"):
        verb = "LOSE"
    is_an_award = resource in ("Benes", "Inspiração") and amount.kind("expression") and actor.is_named
    if verb == "SUFFER" and kind != "BURDEN" and not is_an_award:
        raise Misfit(f"Não sei se isso é ganhar ou perder {resource}.")
    lowers = verb in ("LOSE", "SPEND", "TAKE", "DELETE") or (verb == "REGAIN" and kind == "BURDEN")
    if amount.kind("MINUS") and not lowers:
        raise Misfit(f"O verbo soma {resource}, mas o sinal subtrai.")
    sign: Literal[1, -1] = -1 if lowers else 1
    return Adjust(actor, resource, amount.one("expression", "NUMBER", default=1), sign, verb == "SPEND")
