"""What a group may decide for itself."""

from grammar.commands import Command, Inquiry
from rules.dice.expression import Expression
from rules.records import dataclass


@dataclass(frozen=True)
class ShowHouse(Inquiry):
    pass


@dataclass(frozen=True)
class SetRule(Command):
    setting: str
    value: str = ""


@dataclass(frozen=True)
class Formula(Inquiry):
    expression: Expression


@dataclass(frozen=True)
class SetFormula(Command):
    name: str
    character_class: str
    expression: Expression


@dataclass(frozen=True)
class SetOrigin(Command):
    name: str
    points: Expression
    skills: tuple[str, ...]


@dataclass(frozen=True)
class SetBase(Command):
    skill: str
    value: int


@dataclass(frozen=True)
class SetRow(Command):
    sides: int | None  # None for a level
    number: int
    text: str


@dataclass(frozen=True)
class SaveHouse(Command):
    path: str
