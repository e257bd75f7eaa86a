"""Buying, selling and handling gear."""

from typing import Literal

from grammar.commands.parts import Actor, ByActor, Candidates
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
