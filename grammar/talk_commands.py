"""What is said around the game: repeats, real dice, notes, campaigns, odds and searches."""

from typing import ClassVar, Literal

from grammar.commands import PLAINLY, Actor, ByActor, Candidates, Command, Inquiry, Manner, StatedDie
from rules.dice.expression import Expression
from rules.records import dataclass


@dataclass(frozen=True)
class Repeat(ByActor):
    target: Actor | None = None
    weapon: Candidates = ()
    manner: Manner = PLAINLY


@dataclass(frozen=True)
class Reported(ByActor):
    """Real dice, with no word of what they were for."""

    faces: tuple[int, ...]


@dataclass(frozen=True)
class DrawCard(ByActor):
    card: str


@dataclass(frozen=True)
class MoreOfTheSame(ByActor):
    """ "E um pro Zé", which only the clause before it explains."""

    amount: Expression
    resource: str = ""
    sign: Literal[1, -1] | None = None


@dataclass(frozen=True)
class Lasting(Command):
    name: str
    value: int
    stat: Candidates  # empty for every Trait roll
    people: Actor | None  # None for everybody, the game master's too
    rounds: int | None = None


@dataclass(frozen=True)
class EndLasting(Command):
    name: str
    people: Actor | None


@dataclass(frozen=True)
class Note(Command):
    text: str


@dataclass(frozen=True)
class DropNote(Command):
    number: int


@dataclass(frozen=True)
class Recap(Inquiry):
    only_notes: bool = False


@dataclass(frozen=True)
class RecentRolls(Inquiry):
    count: int


@dataclass(frozen=True)
class ListCampaigns(Inquiry):
    pass


@dataclass(frozen=True)
class OpenCampaign(Command):
    name: str
    is_new: bool = False


@dataclass(frozen=True)
class SetAlias(Command):
    name: str
    meaning: str  # empty to forget it


@dataclass(frozen=True)
class Odds(ByActor):
    acts: ClassVar[bool] = False
    trait: Candidates = ()
    target: Actor | None = None
    target_trait: Candidates = ()
    weapons: tuple[Candidates, ...] = ()  # several are compared
    goal: str = ""
    manner: Manner = PLAINLY
    die: StatedDie | None = None
    coins: int | None = None
    lends: bool = False  # a weapon that the character lacks, to see how it would do


@dataclass(frozen=True)
class DamageOdds(Inquiry):
    amount: Expression
    target: Actor
    ap: int = 0


@dataclass(frozen=True)
class DiceOdds(Inquiry):
    expression: Expression
    number: int | None = None
    comparison: str = ">="


@dataclass(frozen=True)
class Worth(ByActor):
    acts: ClassVar[bool] = False
    what: str = ""


@dataclass(frozen=True)
class WhatIf(Inquiry):
    manner: Manner
    weapon: Candidates = ()
    target: Actor | None = None


@dataclass(frozen=True)
class Search(Inquiry):
    kind: str = ""
    stats: Candidates = ()
    die: StatedDie | None = None
    direction: str = ""  # "+", "-" or "requires"
    ap: int | None = None
    price: int | None = None
    group: str = ""
    rank: str = ""
    buyer: Actor | None = None  # only what this character can take or afford


@dataclass(frozen=True)
class WhatIsMissing(ByActor):
    acts: ClassVar[bool] = False
    edge: str = ""


@dataclass(frozen=True)
class Compare(Inquiry):
    names: tuple[str, ...]
