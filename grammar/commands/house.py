"""What a group decides for itself: its rules, its own entries and its templates."""

from typing import Any, NamedTuple

from grammar.commands.parts import Actor, ByActor, Candidates, Command, Inquiry
from grammar.commands.sheets import Create
from rules.dice.expression import Expression
from rules.records import Record


class ShowHouse(Inquiry):
    pass


class SetRule(Command):
    setting: str
    value: str = ""


class Formula(Inquiry):
    expression: Expression


class SetFormula(Command):
    name: str
    character_class: str
    expression: Expression


class SetOrigin(Command):
    name: str
    points: Expression
    skills: tuple[str, ...]


class SetBase(Command):
    skill: str
    value: int


class SetRow(Command):
    sides: int | None  # None for a level
    number: int
    text: str


class SaveHouse(Command):
    path: str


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
