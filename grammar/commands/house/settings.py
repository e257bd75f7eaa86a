"""What a group decides for itself."""

from grammar.commands.base import Command, Inquiry
from grammar.commands.parts import path_of
from grammar.commands.slots import Slot, Slots, just
from rules.dice.expression import Expression, Variable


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


class Settings:
    show_house = just(ShowHouse)

    def set_rule(self, slots: Slots) -> Command:
        switch = {"TURN_ON": "sim", "TURN_OFF": "não"}.get(slots.kind("TURN_ON", "TURN_OFF"))
        return SetRule(slots.one("SETTING"), switch or path_of(slots))

    def variable(self, slots: Slots) -> Slot:
        return Slot("expression", Variable(slots.one("VARIABLE")))

    def formula_alone(self, slots: Slots) -> Command:
        return Formula(slots.one("expression"))

    def set_formula(self, slots: Slots) -> Command:
        return SetFormula(slots.one("VARIABLE"), slots.one("CLASS", default=""), slots.one("expression"))

    def set_origin(self, slots: Slots) -> Command:
        return SetOrigin(
            slots.one("NEW_NAME", default=""), slots.one("expression", default=0), tuple(slots.all("ITEM"))
        )

    origin_skills = set_origin

    def set_base(self, slots: Slots) -> Command:
        return SetBase(slots.one("LABEL"), slots.one("NUMBER"))

    def set_row(self, slots: Slots) -> Command:
        *sides, number = slots.all("NUMBER")
        return SetRow(sides[0] if sides else None, number, slots.one("PATH"))

    def save_house(self, slots: Slots) -> Command:
        return SaveHouse(path_of(slots))
