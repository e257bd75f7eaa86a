"""Creatures that wait off the table, and their coming in."""

from grammar.building.sheets import Sheets
from grammar.building.slots import Misfit, Slot, Slots
from grammar.commands.house import (
    Arrival,
    BringIn,
    DropTemplates,
    KeepTemplate,
    NewTemplate,
    ShowTemplates,
)
from grammar.commands.parts import Actor, Command


class Templates:
    def keep_template(self, slots: Slots) -> Command:
        whom = slots.one("people", default=Actor(everyone=bool(slots.kind("ALL_CREATURES"))))
        return KeepTemplate(whom, slots.one("NEW_NAME", default=""))

    def new_template(self, slots: Slots) -> Command:
        sheet = Sheets().create(slots)
        return NewTemplate(sheet.name, sheet)

    def show_templates(self, slots: Slots) -> Command:
        return ShowTemplates(slots.one("TEMPLATE", "QUERY", default=""))

    def drop_template(self, slots: Slots) -> Command:
        return DropTemplates(tuple(slots.all("TEMPLATE", "QUERY")))

    def arrival(self, slots: Slots) -> Slot:
        names, is_plural = slots.one("CREATURE")
        return Slot(
            "arrival", Arrival(names, slots.one("expression"), bool(slots.kind("FURTHER")), is_plural)
        )

    def bring_in(self, slots: Slots) -> Command:
        if slots.one("ARRIVE"):  # "entro", "chego"
            raise Misfit
        return BringIn(tuple(slots.all("arrival")))

    def bring_unknown(self, slots: Slots) -> Command:
        return ShowTemplates(slots.one("QUERY"))
