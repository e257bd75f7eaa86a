"""What a game master prepares, and the phrases that bring it into play."""

from typing import Any, NamedTuple

from grammar.commands import PLAINLY, Actor, ByActor, Candidates, Command, Create, Inquiry, Manner
from rules.dice.expression import Expression
from rules.records import dataclass


@dataclass(frozen=True)
class KeepTemplate(Command):
    whom: Actor  # nobody stands for those last created or imported
    name: str = ""


@dataclass(frozen=True)
class NewTemplate(Command):
    name: str
    sheet: Create


@dataclass(frozen=True)
class ShowTemplates(Inquiry):
    name: str = ""


@dataclass(frozen=True)
class DropTemplates(Command):
    names: tuple[str, ...]  # none stands for all


@dataclass(frozen=True)
class Arrival:
    names: Candidates
    count_said: Expression | None = None
    further: bool = False  # "mais", "outro"
    is_plural: bool = False


@dataclass(frozen=True)
class BringIn(Command):
    arrivals: tuple[Arrival, ...]


@dataclass(frozen=True)
class DefineEntry(Command):
    kind: str
    name: str
    text: str


@dataclass(frozen=True)
class DropEntry(Command):
    kind: str  # empty for any
    name: str


@dataclass(frozen=True)
class ShowEntries(Inquiry):
    kind: str


@dataclass(frozen=True)
class SetRace(ByActor):
    race: str  # empty for a human


@dataclass(frozen=True)
class LearnPower(ByActor):
    power: str
    learns: bool = True


@dataclass(frozen=True)
class CastPower(ByActor):
    power: str
    target: Actor | None = None
    manner: Manner = PLAINLY


class StatedEffect(NamedTuple):
    stat: str  # empty for a bare number, which the kind of entry gives a meaning
    value: int = 1
    traits: tuple[Candidates, ...] = ()
    when: tuple[Candidates, ...] = ()
    scene: str = ""  # a condition in free words, which only the table can judge


@dataclass(frozen=True)
class Detail(Inquiry):
    """One thing said of an entry: "PA 1", "+2 em Perceber"."""

    field: str
    value: Any
