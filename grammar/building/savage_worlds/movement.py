"""Moving, and the other things that fill a turn."""

from typing import Any

from grammar.building.parts import manner_of
from grammar.building.slots import Slots
from grammar.commands.parts import Command
from grammar.commands.savage_worlds.movement import DeclareActions, Manoeuvre, Move, Run, Withdraw

_MANOEUVRES: dict[str, Any] = {
    "DEFEND": "defend",
    "AIM": "aim",
    "HOLD": "hold",
    "ACT": "act",
    "STAND": "stand",
    "LIE": "drop",
    "JUMP": "jump",
}


class Movement:
    def run(self, slots: Slots) -> Command:
        return Run(slots.actor(), manner_of(slots))

    def move(self, slots: Slots) -> Command:
        return Move(slots.actor(), manner_of(slots))

    def withdraw(self, slots: Slots) -> Command:
        return Withdraw(slots.actor(), slots.one("people"), manner_of(slots))

    def manoeuvre(self, slots: Slots) -> Command:
        return Manoeuvre(slots.actor(), _MANOEUVRES[slots.kind(*_MANOEUVRES)], manner_of(slots))

    def declare_actions(self, slots: Slots) -> Command:
        return DeclareActions(slots.actor(), slots.one("actions"))
