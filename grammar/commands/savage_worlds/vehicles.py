"""Vehicles: their sheets, their crews and their repair."""

from typing import Literal

from grammar.commands.base import Actor, ByActor, Command, Manner, Repeatable
from grammar.commands.parts import manner_of
from grammar.commands.slots import Misfit, Slot, Slots
from grammar.lexing.scanner import name_key
from rules.records import replace

_STEERED_BY = {
    **dict.fromkeys(
        (
            "navio",
            "barco",
            "lancha",
            "galeao",
            "caravela",
            "fragata",
            "veleiro",
            "canoa",
            "balsa",
            "submarino",
        ),
        "Navegar",
    ),
    **dict.fromkeys(("aviao", "helicoptero", "jato", "nave", "dirigivel", "zepelim"), "Pilotar"),
}


class CreateVehicle(Command):
    name: str
    toughness: int | None = None
    armor: int = 0
    size: int = 0
    handling: int = 0
    speed: int = 0
    skill: str = ""
    driver: Actor | None = None
    has_heavy_armor: bool = False


class Board(ByActor):
    vehicle: Actor
    how: Literal["drives", "rides", "leaves"]


class TakeVehicle(ByActor):
    model: str


class Repair(Repeatable):
    target: Actor
    manner: Manner


class SoakForVehicle(Command):
    """It has no phrase of its own: a soak comes to it."""

    vehicle: Actor
    manner: Manner


class RollVehicleChart(Command):
    vehicle: Actor
    chart: Literal["control", "critical"]


def _vehicle(slots: Slots) -> Actor:
    return Actor(slots.one("PERSON"))


def _doer(slots: Slots) -> Actor:
    return slots.without("PERSON").actor()


class Vehicles:
    def new_vehicle(self, slots: Slots) -> CreateVehicle:
        if len(figures := dict(slots.all("figure"))) < len(slots.all("figure")):
            raise Misfit("A frase traz dois valores para a mesma coisa.")
        return CreateVehicle(
            slots.one("NEW_NAME"),
            **figures,
            skill=slots.one("VEHICLE_SKILL", default=""),
            driver=slots.one("subject"),
            has_heavy_armor=bool(slots.kind("HEAVY_ARMOR")),
        )

    def plain_vehicle(self, slots: Slots) -> Command:
        """Only a vehicle has Manobrabilidade."""
        name, count = (
            (opening.name, opening.how_many)
            if (opening := slots.one("OPENING"))
            else (slots.one("NEW_NAME"), 1)
        )
        if name.isdigit() or "handling" not in dict(slots.all("figure")) or count != 1:
            raise Misfit
        kinds = (_STEERED_BY.get(word) for word in name_key(slots.said("OPENING", "NEW_NAME")).split())
        made = self.new_vehicle(Slots((Slot("NEW_NAME", name), *slots.children)))
        return replace(made, skill=made.skill or next(filter(None, kinds), ""))

    def vehicle_figure(self, slots: Slots) -> Slot:
        return Slot("figure", (slots.one("VEHICLE_FIGURE"), slots.one("NUMBER", "signed")))

    def vehicle_armor(self, slots: Slots) -> Slot:
        return Slot("figure", ("armor", slots.one("NUMBER")))

    def board(self, slots: Slots) -> Command:
        return Board(_doer(slots), _vehicle(slots), "rides" if slots.kind("BOARD") else "drives")

    def take_vehicle(self, slots: Slots) -> Command:
        if not (actor := slots.actor()).is_named or actor.each or actor.everyone:
            raise Misfit
        return TakeVehicle(actor, slots.one("READY_VEHICLE"))

    def leave_vehicle(self, slots: Slots) -> Command:
        return Board(_doer(slots), _vehicle(slots), "leaves")

    def repair(self, slots: Slots) -> Command:
        return Repair(_doer(slots), _vehicle(slots), manner_of(slots))

    def vehicle_chart(self, slots: Slots) -> Command:
        return RollVehicleChart(_vehicle(slots), slots.one("VEHICLE_CHART"))
