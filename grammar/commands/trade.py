"""Buying and selling."""

from collections.abc import Iterator
from typing import Literal

from grammar.commands.base import Actor, ByActor, Candidates, Command
from grammar.commands.money import says_money
from grammar.commands.resources import Adjust
from grammar.commands.slots import Misfit, Slot, Slots
from grammar.commands.things import Item, vouched, with_models_joined
from grammar.lexing import nouns
from rules.names import Resource
from rules.records import Record, replace

LEAST_BARE_PRICE = 10  # a smaller number after a thing more likely counts it


class Price(Record):
    value: int
    per: Literal["lot", "unit", "percent"] = "lot"


class Trade(ByActor):
    items: tuple[Item, ...]  # several where one price is for them all
    buys: bool
    price: Price | None = None
    overruled: bool = False
    other: Actor | None = None  # a buyer who has a sheet
    payer: Actor | None = None  # where it is not the one who buys


class BuyUpgrade(ByActor):
    feature: str
    names: Candidates  # of the piece that it is for
    price: Price | None = None
    overruled: bool = False


def _without_its_seller(item: Item) -> Item:
    """ "Uma katana do velho" is the book's own."""
    link, _, whose = item.own_name.removeprefix(item.text).strip().partition(" ")
    return replace(item, own_name="") if link in ("do", "da") and nouns.is_a_person(whose) else item


def _lots(slots: Slots) -> Iterator[tuple[list[Item], Price | None]]:
    """Each price, with what was named since the one before it."""
    items, lot = iter(vouched(slots, is_sure=True)), list[Item]()
    for slot in (
        one for one in with_models_joined(slots).children if one.type in ("item", "price", "bare_price")
    ):
        if slot.type == "item":
            lot.append(_without_its_seller(next(items)))
        elif not lot:
            raise Misfit
        else:
            yield lot, slot.value
            lot = []
    # A word with no price may be a part of a name in the catalog: "um kevlar".
    yield [replace(item, is_listed=False) if item.is_unlisted else item for item in lot], None


def _income(slots: Slots) -> Command:
    """What is sold is on no sheet, so only the money changes."""
    (item, *more), price = slots.all("item"), slots.one("price", "bare_price")
    is_plain = price and price.per != "percent" and not (more or item.is_bare or slots.kind("target"))
    if not (is_plain and slots.actor().is_named):
        raise Misfit
    return Adjust(slots.actor(), Resource.MONEY, price.value * (item.count if price.per == "unit" else 1), 1)


class Trading:
    def bought_for(self, slots: Slots) -> Slot:
        return Slot("for_whom", slots.one("people", default=Actor(first_person=True)))

    def price(self, slots: Slots) -> Slot:
        says_money(slots)
        if share := slots.one("AT_LIST_PRICE"):
            return Slot("price", Price(int(share), "percent"))
        return Slot("price", Price(slots.one("NUMBER"), "unit" if slots.kind("APIECE") else "lot"))

    def bare_price(self, slots: Slots) -> Slot:
        return Slot("bare_price", Price(slots.one("NUMBER"))) if says_money(slots) else Slot("figure", slots)

    def buy(self, slots: Slots) -> list[Command]:
        actor, buys = slots.actor(), not slots.kind("SELL", "SOLD")
        if slots.kind("figure"):  # "compra flechas 20" may say how many
            is_set_off = all(
                one.kind("A_COMMA") and one.one("NUMBER") >= LEAST_BARE_PRICE for one in slots.all("figure")
            )
            if (buys and not is_set_off) or any(
                item.is_plural or item.count > 1 for item in slots.all("item")
            ):
                raise Misfit
            slots = Slots(self.price(one.value) if one.type == "figure" else one for one in slots.children)
        if [one.type for one in slots.children if one.type in ("item", "for_whom")][-2:] == [
            "for_whom",
            "item",
        ]:
            raise Misfit  # it would seem to be for the same person
        if slots.kind("CARRY_OFF") and not slots.kind("price"):
            raise Misfit
        if (slots.kind("BOUGHT", "SOLD") and not actor.candidates) or (
            slots.kind("CARRY_OFF") and not actor.is_named
        ):
            raise Misfit
        if not buys and slots.all("item")[0].is_unlisted:
            return [_income(slots)]
        trades: list[Command] = []
        for items, price in _lots(slots):
            groups = [tuple(items)] if price and price.per == "lot" else [(item,) for item in items]
            overruled, other = bool(slots.kind("ANYWAY")), slots.one("target")
            trades += [
                Trade(actor, group, buys, price, overruled, other, slots.one("pocket")) for group in groups
            ]
        return trades

    sell = buy

    def buy_upgrade(self, slots: Slots) -> Command:
        names, overruled = slots.one("THING", default=()), bool(slots.kind("ANYWAY"))
        return BuyUpgrade(slots.actor(), slots.one("UPGRADE"), names, slots.one("price"), overruled)

    def pay_for(self, slots: Slots) -> list[Command]:
        is_vague = any(item.is_a_guess or item.is_bare for item in slots.all("item"))
        if is_vague or not (says_money(slots) or slots.kind("PAY") or slots.all("item")[0].count > 1):
            raise Misfit  # "paga 5 por pernoite" buys nothing, and "gasta 2 na corda" may be of Sorte
        return self.buy(Slots((*slots.children, self.price(slots))))
