"""Gaining, losing and spending."""

from typing import Literal

from grammar.commands.base import Actor, ByActor, Command, Repeatable
from grammar.commands.parts import RESOURCES
from grammar.commands.slots import Misfit, Slot, Slots, flag
from rules.dice.expression import Expression
from rules.names import Resource
from rules.records import replace

_HARMED = (Resource.WOUNDS, Resource.LIFE, Resource.SANITY)
_HANDED = (Resource.BENES, Resource.MONEY)
_AWARDED = (Resource.BENES, Resource.INSPIRATION, Resource.MONEY)
# Savage Worlds has no order to rest, so there it only tells why these come back.
_SLEPT_OFF = (Resource.FATIGUE, Resource.POWER_POINTS)
_ENERGIES = (Resource.PE, Resource.PM, Resource.PC)
_ROLLED = (Resource.LUCK, Resource.NEX)
# Each verb, and the plain one that it stands for.
_VERBS = {
    **{verb: verb for verb in ("GAIN", "LOSE", "SUFFER", "REGAIN", "SPEND", "GIVE", "TAKE", "DELETE")},
    **dict.fromkeys(("DEDUCT", "DRAIN", "COST", "FALL"), "TAKE"),
    **dict.fromkeys(("FORFEIT", "SHED"), "LOSE"),
    "ACCRUE": "GAIN",
    "REFILL": "REGAIN",
}


class Adjust(Repeatable):
    resource: Resource
    amount: Expression
    sign: Literal[1, -1]
    voluntary: bool = False  # spent, so it cannot exceed what there is
    paid_with: str = ""  # where a d100 pool falls short


class Restore(ByActor):
    """A pool to its maximum, or a burden to nothing."""

    resource: Resource
    is_general: bool = False  # with nobody named, it is for all the players: "vida cheia"


class Mend(ByActor):
    """A gain of whatever the character's game heals."""

    amount: Expression


class MoreOfTheSame(ByActor):
    """ "E um pro Zé", which only the clause before it explains."""

    amount: Expression
    resource: Resource | None = None
    sign: Literal[1, -1] | None = None


def adjustment(actor: Actor, verb: str, amount: Slots) -> Adjust:
    resource = amount.one(*RESOURCES)
    kind = "BURDEN" if resource == Resource.WOUNDS else amount.kind(*RESOURCES)
    if verb == "SPEND" and (
        kind == "BURDEN" or resource in (Resource.LUCK, Resource.BENES, Resource.INSPIRATION)
    ):
        raise Misfit  # these buy something, and have rules of their own
    if verb == "SUFFER" and resource in (Resource.LIFE, Resource.SANITY):
        verb = "LOSE"
    is_an_award = (
        resource in (Resource.BENES, Resource.INSPIRATION) and amount.kind("expression") and actor.is_named
    ) or (resource == Resource.MONEY and actor.everyone)
    if verb == "SUFFER" and kind != "BURDEN" and not is_an_award:
        raise Misfit(f"Não sei se isso é ganhar ou perder {resource}.")
    lowers = verb in ("LOSE", "SPEND", "TAKE", "DELETE") or (verb == "REGAIN" and kind == "BURDEN")
    if amount.kind("MINUS") and not lowers:
        raise Misfit(f"O verbo soma {resource}, mas o sinal subtrai.")
    sign: Literal[1, -1] = -1 if lowers else 1
    return Adjust(actor, resource, amount.one("expression", "NUMBER", default=1), sign, verb == "SPEND")


def spoken_together(slots: Slots) -> str:
    """The plain verb behind a "we", which one name alone does not explain."""
    verb: str = slots.one("TOGETHER", default="")
    if verb and not (slots.actor().each or slots.actor().everyone):
        raise Misfit
    return verb


def _check_the_verb(slots: Slots, amounts: list[Slots]) -> None:
    burdens = [one.kind("BURDEN") or one.one("ONE_OF") == Resource.WOUNDS for one in amounts]
    if (slots.kind("SHED") and not all(burdens)) or (slots.kind("REFILL", "COST") and any(burdens)):
        raise Misfit
    if slots.kind("MARK", "MARKED") and not (slots.kind("owner", "for_whom") or all(burdens)):
        raise Misfit  # "marca 3 de Vida" may be a loss, a gain or the total
    has_a_victim = slots.kind("owner", "for_whom", "ME", "MY") or amounts[0].kind("MY")
    if slots.kind("DRAIN") and (slots.one("DRAIN") or not has_a_victim):
        raise Misfit  # "roubei 20 reais" is somebody's gain


def _is_restored(slots: Slots, pool: Slot, said: str) -> bool:
    """Whether the words take it all the way: "zera a Vida" and "recupera Vida" do not."""
    is_whole = bool(slots.kind("in_full"))
    if pool.type == "RESOURCE":
        is_filled = slots.kind("FULL", "GIVE_BACK", "COME_BACK", "EVERY_ONE_OF", "owner") or is_whole
        is_emptied = slots.kind("RESET", "TAKE", "LOSE", "SHED", "CLEARED", "rid_of")
        return bool(is_filled) and not is_emptied and pool.value != Resource.MONEY
    if slots.kind("FULL", "GIVE_BACK", "COME_BACK", "REFILL"):
        return False
    if slots.kind("TAKE") and pool.value == Resource.WOUNDS and not said.endswith("s"):
        return False  # "tira o ferimento" is one
    is_shed = pool.value == Resource.FATIGUE and slots.kind("LOSE", "SHED") and slots.kind("subject")
    return is_whole or bool(is_shed or slots.kind("RESET", "TAKE", "CLEARED", "rid_of"))


class Resources:
    in_full = flag("in_full")
    rid_of = flag("rid_of")

    def restore(self, slots: Slots) -> list[Command]:
        pools = [slot for slot in slots.children if slot.type in ("RESOURCE", "BURDEN")]
        words = slots.typed("RESOURCE", "BURDEN")
        if not all(_is_restored(slots, pool, said) for pool, said in zip(pools, words, strict=True)):
            raise Misfit
        if slots.kind("REST") and any(pool.value not in _SLEPT_OFF for pool in pools):
            raise Misfit
        if len({one for one in slots.all("subject", "owner", "for_whom") if one.pronoun is None}) > 1:
            raise Misfit  # "Ana cura os Ferimentos do Bruno" is a roll
        is_general = bool(slots.kind("FULL", "CLEARED", "COME_BACK", "GIVE_BACK"))
        return [Restore(slots.actor(), pool.value, is_general) for pool in pools]

    def mend(self, slots: Slots) -> Command:
        return Mend(slots.actor(), slots.one("expression"))

    def award(self, slots: Slots) -> Command:
        change = adjustment(slots.actor(), "GAIN", slots.one("amount"))
        is_for_a_deed = slots.one("ERRAND").lower().startswith(("pel", "por"))
        if change.resource not in _AWARDED or not is_for_a_deed or change.actor.as_one:
            raise Misfit
        return change

    def more_amount(self, slots: Slots) -> Command:
        amount, sign = slots.one("amount", default=slots), slots.kind("GIVE", "TAKE", "GAIN", "LOSE")
        resource, number = amount.one(*RESOURCES), amount.one("expression", "NUMBER", default=1)
        lowers = sign in ("TAKE", "LOSE") or amount.kind("MINUS")
        return MoreOfTheSame(slots.actor(), number, resource, -1 if lowers else 1 if sign else None)

    def more_change(self, slots: Slots) -> Command:
        delta = slots.one("signed")
        return MoreOfTheSame(slots.actor(), abs(delta), slots.one(*RESOURCES), -1 if delta < 0 else 1)

    def amount(self, slots: Slots) -> Slot:
        return Slot("amount", slots)

    def pay(self, slots: Slots) -> Slot:
        return Slot("RESOURCE", Resource.MONEY)

    def adjust(self, slots: Slots) -> list[Command]:
        verb = slots.one("CLIPPED") or spoken_together(slots) or _VERBS.get(slots.kind(*_VERBS), "")
        amounts = slots.all("amount") or [slots]
        _check_the_verb(slots, amounts)
        has_a_taker = slots.one(verb) or slots.kind("subject")
        if verb == "SUFFER" and not has_a_taker and all(one.one("RESOURCE") in _HARMED for one in amounts):
            verb = "LOSE"  # "a queda leva 3 de Vida da Luna"
        if verb in ("GAIN", "SUFFER") and slots.kind("owner"):
            is_harm = all(one.kind("BURDEN") or one.one(*RESOURCES) in _HARMED for one in amounts)
            if is_harm and (verb == "SUFFER" or amounts[0].kind("BURDEN")):
                slots = slots.without("owner")  # "levei 2 Ferimentos do Ogro" only says who dealt them
            elif has_a_taker or slots.kind("ACCRUE") or amounts[0].one(*RESOURCES) in _HANDED:
                raise Misfit("Diga quem dá, como em “Bruno dá um Bene pra Ana”.")
        changes = [adjustment(slots.actor(), verb, amount) for amount in amounts]
        if slots.kind("PURPOSE") and any(one.resource not in _ENERGIES for one in changes):
            raise Misfit  # anything else is spent on something that has a rule
        if (way := slots.one("BOOK_IT")) and any((one.sign < 0) != (way == "-") for one in changes):
            raise Misfit
        return [replace(change, paid_with=slots.one("paying", default="")) for change in changes]

    drift = refill = adjust

    def slept(self, slots: Slots) -> list[Command]:
        if any(one.one(*RESOURCES) not in _SLEPT_OFF for one in slots.all("amount")):
            raise Misfit
        return self.adjust(slots)

    def burdened(self, slots: Slots) -> list[Command]:
        if not all(one.kind("BURDEN") or one.one("ONE_OF") == Resource.WOUNDS for one in slots.all("amount")):
            raise Misfit  # "3 de Vida no Bruno" may hurt or heal
        return self.adjust(slots)

    def own_deltas(self, slots: Slots) -> Slot:
        return Slot("changes", self.quick_adjust(slots))

    def adjust_list(self, slots: Slots) -> list[Command]:
        return [change for changes in slots.all("changes") for change in changes]

    def new_total(self, slots: Slots) -> Command:
        """Read only so that "caiu pra 4" is never taken for a loss of 4."""
        raise Misfit("Diga quanto mudou, como em “perco 3 de Vida”.")

    def delta(self, slots: Slots) -> Slot:
        lowers = slots.one("MINUS", "OFFSET") == "-"
        return Slot("delta", (slots.one(*RESOURCES), slots.one("signed", "NUMBER") * (-1 if lowers else 1)))

    def quick_adjust(self, slots: Slots) -> list[Command]:
        deltas = slots.all("delta") or [self.delta(slots).value]
        says_who = slots.kind("subject", "for_whom", "BECOME") or (
            slots.kind("owner") and slots.kind("delta")
        )
        if not says_who and len(deltas) == 1 and deltas[0][0] in _ROLLED:
            raise Misfit  # "Sorte +10" is a roll
        return [Adjust(slots.actor(), resource, abs(by), -1 if by < 0 else 1) for resource, by in deltas]
