"""What a group may decide for itself."""

from grammar.commands import Command, Inquiry
from rules.dice.expression import Expression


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
