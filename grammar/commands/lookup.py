"""Look-ups and searches of the catalog."""

from typing import ClassVar

from grammar.commands.parts import Actor, ByActor, Candidates, Inquiry, StatedDie
from rules.records import Record


class LookUp(Inquiry):
    text: str
    kind: str = ""
    bare: bool = False  # just the name, with no question around it
    incidental = ("bare",)


class Limit(Record):
    measure: str
    comparison: str
    value: int


class Search(Inquiry):
    kind: str = ""
    stats: Candidates = ()
    direction: str = ""  # "+", "-" or "requires"
    die: StatedDie | None = None
    dice: int = 0  # how many of that die, in a weapon's damage
    limits: tuple[Limit, ...] = ()
    groups: tuple[str, ...] = ()
    among: Candidates = ()
    rank: str = ""
    rank_or_lower: bool = False
    needed_edge: str = ""
    order: str = ""
    buyer: Actor | None = None  # only what this character can take or afford
    user: Actor | None = None  # only what this character has the Força for; of powers and races, its own
    description: str = ""
    may_be_a_name: bool = False  # as in "aquela de lutar com duas armas"
    excluded: "Search | None" = None  # what came after a "sem" or a "não"


class WhatIsMissing(ByActor):
    acts: ClassVar[bool] = False
    edge: str = ""
    item: Candidates = ()


class Compare(Inquiry):
    names: tuple[Candidates, ...]
