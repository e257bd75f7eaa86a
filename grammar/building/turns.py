"""The order of a fight, what fills a turn, and the clock."""

from typing import Any

from lark import Token, Transformer, v_args

from grammar.building.parts import manner_of, target_of
from grammar.building.slots import Slots, by_name
from grammar.commands.parts import Command
from grammar.commands.savage_worlds.movement import DeclareActions, Manoeuvre, Move, Run, Withdraw
from grammar.commands.savage_worlds.turns import (
    Deal,
    EndCombat,
    GiveCard,
    Interrupt,
    Join,
    KeepCard,
    NewSession,
    NextTurn,
    PassTime,
    ShowTracker,
)

_MANOEUVRES: dict[str, Any] = {
    "DEFEND": "defend",
    "AIM": "aim",
    "HOLD": "hold",
    "ACT": "act",
    "STAND": "stand",
    "LIE": "drop",
    "JUMP": "jump",
}


@v_args(wrapper=by_name)
class Turns(Transformer[Token, Any]):
    def deal(self, slots: Slots) -> Command:
        return Deal(slots.one("people"), bool(slots.kind("WITHOUT")), bool(slots.kind("START")))

    def next_turn(self, slots: Slots) -> Command:
        return NextTurn()

    def end_combat(self, slots: Slots) -> Command:
        return EndCombat()

    def join(self, slots: Slots) -> Command:
        return Join(slots.one("target") or slots.actor(), bool(slots.kind("ENTER", "PUT")))

    def interrupt(self, slots: Slots) -> Command:
        return Interrupt(slots.actor(), target_of(slots), manner_of(slots))

    def give_card(self, slots: Slots) -> Command:
        return GiveCard(slots.actor(), slots.one("target"))

    def keep_card(self, slots: Slots) -> Command:
        return KeepCard(slots.actor())

    def tracker(self, slots: Slots) -> Command:
        return ShowTracker()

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

    def new_session(self, slots: Slots) -> Command:
        return NewSession()

    def pass_time(self, slots: Slots) -> Command:
        return PassTime(sum(slots.all("span")))

    def span(self, slots: Slots) -> Token:
        return Token("span", slots.one("NUMBER", default=1) * int(slots.one("MINUTES")))
