"""Buying, selling and handling gear."""

from typing import Any, Literal

from grammar.commands.base import Actor, ByActor, Candidates, Command
from grammar.commands.slots import Misfit, Slot, Slots, passed_on
from rules.records import Record


class Item(Record):
    names: Candidates = ()
    text: str = ""  # as typed, where no list has it
    count: int = 1
    features: tuple[Candidates, ...] = ()


class Trade(ByActor):
    item: Item
    buys: bool
    price: int | None = None  # for all of them
    overruled: bool = False


class HandleItem(ByActor):
    item: Item
    how: Literal["get", "drop", "ready", "stow", "note", "unnote"]
    overruled: bool = False


class PassItem(ByActor):
    other: Actor
    item: Item | None  # None for all that the other has
    takes: bool
    overruled: bool = False


def _each(slots: Slots, how: Any) -> list[Command]:
    return [HandleItem(slots.actor(), item, how, bool(slots.kind("ANYWAY"))) for item in slots.all("item")]


class Gear:
    price = passed_on("price", "NUMBER")

    def item(self, slots: Slots) -> Slot:
        names, text = slots.one("THING", default=()), slots.one("WARE", default="")
        return Slot("item", Item(names, text, slots.one("NUMBER", default=1), tuple(slots.all("OPTION"))))

    any_item = item

    def buy(self, slots: Slots) -> list[Command]:
        items, price = slots.all("item"), slots.one("price")
        if price is not None and len(items) > 1:
            raise Misfit("Com um preço combinado, vai um item de cada vez.")
        buys, overruled = bool(slots.kind("BUY")), bool(slots.kind("ANYWAY"))
        return [Trade(slots.actor(), item, buys, price, overruled) for item in items]

    sell = buy

    def get_item(self, slots: Slots) -> list[Command]:
        return _each(slots, "get")

    def drop_item(self, slots: Slots) -> list[Command]:
        return _each(slots, "drop")

    def ready_item(self, slots: Slots) -> list[Command]:
        return _each(slots, "ready" if slots.kind("READY", "PUT") else "stow")

    def item_feature(self, slots: Slots) -> Command:
        item = Item(slots.one("THING"), features=(slots.one("OPTION"),))
        return HandleItem(slots.actor(), item, "unnote" if slots.kind("LOSE") else "note")

    def give_item(self, slots: Slots) -> list[Command]:
        takes, overruled = bool(slots.kind("LOOT", "GAIN", "TAKE")), bool(slots.kind("ANYWAY"))
        other = slots.one("target", "people")
        return [
            PassItem(slots.actor(), other, item, takes, overruled) for item in slots.all("item") or [None]
        ]

    loot = give_item
