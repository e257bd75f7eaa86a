"""The uses of a Bene, free rerolls, and what was forgotten in the open roll."""

from typing import Any, Literal

from grammar.commands.base import (
    PLAINLY,
    Actor,
    ByActor,
    Candidates,
    Command,
    Inquiry,
    Manner,
    StatedModifier,
)
from grammar.commands.parts import RESOURCES, manner_of, stat_of, target_of
from grammar.commands.slots import Misfit, Slot, Slots, by_its_actor, flag, just
from rules.dice.expression import Expression
from rules.names import Condition, Resource

BeneUse = Literal["soak", "unshake", "card", "power_points", "story"]
Rerolled = Literal["", "attack", "damage", "soak"]
_BENE_USES: dict[str, BeneUse] = {
    "SOAKING": "soak",
    "UNSHAKE": "unshake",
    "CONDITION": "unshake",
    "CARD": "card",
    "POWER": "power_points",
    "BENE_USE": "story",
}


class Reroll(ByActor):
    benes: int | None = 1  # None when the phrase does not say how the reroll is paid for
    trait: Candidates = ()
    what: Rerolled = ""
    says_again: bool = False
    faces: tuple[int, ...] = ()
    concerns: Actor | None = None  # who took that damage, or else who dealt it
    incidental = ("says_again",)


class FreeReroll(ByActor):
    edge: str = ""
    trait: Candidates = ()
    what: Rerolled = ""
    concerns: Actor | None = None
    overruled: bool = False


class SpendBene(ByActor):
    use: BeneUse
    manner: Manner = PLAINLY
    is_the_masters: bool = False  # from the pool, though the character has its own


class Amend(ByActor):
    manner: Manner
    target: Actor | None = None
    weapon: Candidates = ()
    trait: Candidates = ()  # or the resource, where what is corrected is a gain or a loss
    amount: int | None = None


class Transfer(ByActor):
    receiver: Actor
    resource: Resource
    amount: Expression
    overruled: bool = False


class AdjustPool(Command):
    delta: int


class ShowPool(Inquiry):
    pass


def _payer_and_other(slots: Slots) -> tuple[Actor, Actor | None]:
    """In "o dano do Ogro", he may have taken it or dealt it."""
    if (
        "damage" in slots.all("REROLLED")
        and (other := slots.one("target", "owner"))
        and not other.first_person
    ):
        return slots.without("owner").actor(), other
    if slots.kind("target"):
        raise Misfit
    return slots.actor(), None


class Benes:
    show_pool = just(ShowPool)
    mistake = flag("mistake")
    bene_now = by_its_actor(Reroll)

    def transfer(self, slots: Slots) -> Command:
        amount, receiver = slots.one("amount"), target_of(slots)
        resource, actor = amount.one(*RESOURCES), slots.actor()
        # "dá um Bene pra Ana" is the game master's award, which comes out of nobody's pocket.
        has_giver = (
            actor.candidates or slots.kind("HAND") or (actor.first_person and resource == Resource.MONEY)
        )
        if not (has_giver and receiver and resource in (Resource.BENES, Resource.MONEY)):
            raise Misfit
        return Transfer(
            actor,
            receiver,
            resource,
            amount.one("expression", "NUMBER", default=1),
            bool(slots.kind("ANYWAY")),
        )

    def adjust_pool(self, slots: Slots) -> Command:
        if slots.kind("signed"):
            return AdjustPool(slots.one("signed"))
        return AdjustPool(slots.one("NUMBER", default=1) * (1 if slots.kind("GAIN", "GIVE") else -1))

    def bene(self, slots: Slots) -> Command:
        (actor, concerns), again, trait = (
            _payer_and_other(slots),
            bool(slots.kind("REROLL", "AGAIN")),
            slots.one("TRAIT", default=()),
        )
        if slots.said("PATH").endswith("?"):
            raise Misfit  # "gasto um Bene pra mudar a história: vale a pena?" only asks
        if slots.one("CONDITION", default=Condition.SHAKEN) != Condition.SHAKEN:
            raise Misfit("Das condições, um Bene só tira o Abalado.")
        uses: list[BeneUse] = [use for terminal, use in _BENE_USES.items() if slots.kind(terminal)]
        if slots.kind("HARM") and not again and not slots.kind("REROLLED"):
            uses.append("soak")
        if uses == ["soak"] and slots.kind("REROLL") and slots.kind("SOAKING"):
            return Reroll(actor, slots.one("NUMBER", default=1), what="soak", says_again=True)
        if uses and concerns:  # "absorver o dano do Ogro"
            actor = slots.actor()
        order = [slot.type for slot in slots.children if slot.type in ("SPEND", "CASH_IN", "BENE", "subject")]
        if uses == ["story"] and order == ["BENE", "subject"]:
            raise Misfit  # "um Bene pra ele pela história" is an award
        if uses and (len(set(uses)) == 1 or uses[0] == "soak") and slots.one("NUMBER", default=1) in (1, 5):
            return SpendBene(actor, uses[0])
        what: Any = "damage" if "damage" in slots.all("REROLLED") else slots.one("REROLLED", default="")
        is_the_open_roll = again or slots.kind("ON_THIS")
        is_spent = (
            again or what or slots.kind("SPEND") or (slots.kind("CASH_IN") and slots.kind("ON_THIS", "ON_IT"))
        )
        if uses or slots.kind("PATH") or not is_spent or (trait and not is_the_open_roll):
            raise Misfit
        return Reroll(actor, slots.one("NUMBER", default=1), trait, what, again, concerns=concerns)

    def again(self, slots: Slots) -> Slot:
        return Slot("again", slots)

    def bare_reroll(self, slots: Slots) -> Command:
        trait, (actor, concerns) = slots.one("TRAIT", default=()), _payer_and_other(slots)
        what: Any = "soak" if slots.kind("SOAK_ROLL") else slots.one("REROLLED", default="")
        if slots.kind("FREE", "PERK"):
            edge = slots.one("PERK", default=("",))[0]
            return FreeReroll(actor, edge, trait, what, concerns, bool(slots.kind("ANYWAY")))
        return Reroll(actor, None, trait, what, says_again=True, concerns=concerns)

    def soak(self, slots: Slots) -> Command:
        if slots.one("SOAK") is True or slots.kind("subject"):
            slots = slots.without("owner")  # "absorvo o golpe do Ogro" only says who struck
        return SpendBene(slots.actor(), "soak", manner_of(slots))

    def masters_soak(self, slots: Slots) -> Command:
        if slots.one("NUMBER", default=1) != 1:
            raise Misfit
        return SpendBene(slots.one("subject"), "soak", manner_of(slots), is_the_masters=True)

    def added(self, slots: Slots) -> Slot:
        return Slot("modifier", StatedModifier(slots.one("NUMBER")))

    def amend(self, slots: Slots) -> Command:
        meant = (slots.one("THING", default=()), stat_of(slots), slots.one("NUMBER"))
        named = slots.one("target", "for_whom")
        if not (named or any(meant) or manner_of(slots) != PLAINLY or slots.kind("modifier")):
            raise Misfit
        return Amend(slots.one("subject", default=Actor()), manner_of(slots), named, *meant)
