"""Money that changes hands or is shared out."""

from grammar.commands.base import PARTY, Actor, Command
from grammar.commands.resources import Adjust
from grammar.commands.savage_worlds.benes import Transfer
from grammar.commands.slots import Misfit, Slot, Slots, flag, passed_on
from grammar.lexing import nouns
from grammar.lexing.inflection import is_past
from grammar.lexing.scanner import fold
from rules.dice.expression import Expression
from rules.names import Resource

LEAST_BARE_SUM = 100  # nothing but money changes hands by the hundred
_GIVING = ("dá", "da", "dou", "dão", "devolve")


class Share(Command):
    among: Actor
    amount: Expression
    is_a_cost: bool = False
    heads: int | None = None  # as in "entre os quatro"
    payer: Actor | None = None  # whose pocket it comes from


def says_money(slots: Slots) -> bool:
    """Whether the sum names its coin. One of anything else is no sum of money."""
    if slots.one("RESOURCE", default=Resource.MONEY) != Resource.MONEY:
        raise Misfit
    return bool(slots.kind("RESOURCE", "CURRENCY"))


def doers(slots: Slots, is_joint: bool) -> tuple[Actor, Actor | None]:
    """Who acts; or else, for what several do as one, who they are."""
    actor = slots.actor()
    is_joint = actor.as_one or (is_joint and (actor.everyone or bool(actor.each)))
    if is_joint and not slots.kind("APIECE"):
        return Actor(), actor
    return actor, None


def _sum(slots: Slots) -> Expression:
    amount: Expression = slots.one("expression", "NUMBER")
    if not (says_money(slots) or isinstance(amount, int)):
        raise Misfit  # bare dice may be damage
    return amount


def _require_a_stranger(slots: Slots, actor: Actor) -> None:
    """To a single character, one who pays may be a misspelt friend."""
    is_only_meant = slots.said("PAY", "HAND", "HANDED", "GIVE", "DONATE", "CHARGE").endswith("r")
    if is_only_meant or not (actor.everyone or nouns.is_a_person(slots.one("OUTSIDER"))):
        raise Misfit


class Money:
    head_count = passed_on("heads", "NUMBER")
    out_of_pocket = passed_on("pocket", "people")
    expense = flag("expense")
    bill = flag("bill")
    paid_in = flag("paid_in")

    def for_the_party(self, slots: Slots) -> Slot:
        return Slot("for_whom", PARTY)

    def per_head(self, slots: Slots) -> Slot:
        return Slot("for_whom", Actor(everyone=True, as_a_group=True))

    def pass_money(self, slots: Slots) -> Command:
        actor, amount = slots.actor(), _sum(slots)
        if not (actor.is_named or actor.first_person):
            raise Misfit  # "passa 3 pro Bruno" may be anything
        if slots.kind("GIVE") and slots.said("GIVE").lower() not in _GIVING:
            raise Misfit  # "Ana soma 2 pro Bruno"
        if amount in (1, 2) and not (says_money(slots) or slots.kind("PAY")):
            raise Misfit  # "passa uma pro Bruno" is of what she has just bought
        return Transfer(actor, slots.one("target"), Resource.MONEY, amount)

    def pay_out(self, slots: Slots) -> Command:
        is_large = slots.kind("GIVE", "HANDED") and slots.one("NUMBER") >= LEAST_BARE_SUM
        if not (says_money(slots) or is_large or slots.kind("PAY", "DONATE", "BRIBE", "expense")):
            raise Misfit
        is_told = slots.kind("WHEREABOUTS") or (slots.kind("ERRAND") and not slots.actor().candidates)
        if is_told and is_past(slots.said("SPEND", "LOSE")):
            raise Misfit  # "eu gastei 60 reais de uber"
        if slots.kind("GIVE", "HANDED") and not slots.kind("ERRAND"):
            raise Misfit
        if slots.kind("GIVE") and slots.said("GIVE").lower() not in _GIVING:
            raise Misfit
        return Adjust(
            slots.actor(), Resource.MONEY, slots.one("NUMBER"), -1, voluntary=not slots.kind("LOSE")
        )

    def earn(self, slots: Slots) -> Command:
        verb, amount = fold(slots.said("GAIN", "FIND", "PICK_UP")), _sum(slots)
        is_large = isinstance(amount, int) and amount >= LEAST_BARE_SUM and not slots.kind("PICK_UP")
        if verb.startswith("fi") or not (says_money(slots) or is_large):
            raise Misfit  # "fica com 20 moedas" may be all that is left
        if says_money(slots) and slots.kind("GAIN") and not slots.kind("ERRAND", "WHEREABOUTS", "holder"):
            raise Misfit  # a plain gain
        actor, among = doers(slots, is_joint=verb.startswith(("ach", "encontr")))
        return Share(among, amount) if among else Adjust(actor, Resource.MONEY, amount, 1)

    def reward(self, slots: Slots) -> Command:
        _require_a_stranger(slots, slots.actor())
        if not (says_money(slots) or slots.kind("PAY", "DONATE")):
            raise Misfit
        actor, among = doers(slots, is_joint=False)
        return Share(among, _sum(slots)) if among else Adjust(actor, Resource.MONEY, _sum(slots), 1)

    def charge(self, slots: Slots) -> Command:
        actor = slots.one("pocket") or slots.actor()
        if slots.kind("CHARGE"):
            _require_a_stranger(slots, actor)
        if not (says_money(slots) or slots.kind("pocket", "bill") or slots.said("CHARGE").startswith("cobr")):
            raise Misfit  # "o ritual custa 3 pra Luna"
        if actor.as_one:
            return Share(actor, slots.one("NUMBER"), is_a_cost=True)
        return Adjust(actor, Resource.MONEY, slots.one("NUMBER"), -1, voluntary=True)

    def sharers(self, slots: Slots) -> Slot:
        return Slot("sharers", (slots.one("people"), slots.one("heads")))

    def share_money(self, slots: Slots) -> Command:
        named, heads = slots.one("sharers", default=(None, None))
        subject = slots.one("subject", default=Actor(first_person=slots.one("SPLIT") is True))
        is_several = subject.everyone or bool(subject.each)
        is_money = says_money(slots) or slots.kind(
            "GAIN", "FIND", "PAY", "SPEND", "THE_BILL", "TAKINGS", "bill", "paid_in"
        )
        if not (is_money or named or is_several or slots.said("AMONG").lower() == "entre"):
            raise Misfit  # "divide 10 por 2"
        is_a_cost = bool(slots.kind("PAY", "SPEND", "THE_BILL", "bill"))
        is_one = not is_several and (subject.is_named or subject.first_person)
        payer = subject if is_one and not (is_a_cost or slots.kind("GAIN", "FIND")) else None
        among = named or (subject if is_several else PARTY)
        with_others = slots.said("AMONG").lower() == "com"
        if is_one and with_others and not among.everyone:
            among = Actor(each=(subject, among))
        return Share(among, slots.one("expression"), is_a_cost, heads, payer)
