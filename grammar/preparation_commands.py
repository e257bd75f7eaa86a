"""What a game master prepares, and the phrases that bring it into play."""

from typing import Any, NamedTuple

from grammar.commands import PLAINLY, Actor, ByActor, Candidates, Command, Create, Inquiry, Manner
from rules.dice.expression import Expression
from rules.records import Record


class KeepTemplate(Command):
    whom: Actor  # nobody stands for those last created or imported
    name: str = ""


class NewTemplate(Command):
    name: str
    sheet: Create


class ShowTemplates(Inquiry):
    name: str = ""


class DropTemplates(Command):
    names: tuple[str, ...]  # none stands for all


class Arrival(Record):
    names: Candidates
    count_said: Expression | None = None
    further: bool = False  # "mais", "outro"
    is_plural: bool = False


class BringIn(Command):
    arrivals: tuple[Arrival, ...]


class DefineEntry(Command):
    kind: str
    name: str
    text: str


class DropEntry(Command):
    kind: str  # empty for any
    name: str


class ShowEntries(Inquiry):
    kind: str


class SetRace(ByActor):
    race: str  # empty for a human


class LearnPower(ByActor):
    power: str
    learns: bool = True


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


class Detail(Inquiry):
    """One thing said of an entry: "PA 1", "+2 em Perceber"."""

    field: str
    value: Any
