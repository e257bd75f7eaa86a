"""The order of a fight, what fills a turn, and the clock."""

from typing import Any

from lark import Token, Transformer, v_args

from grammar import savage_commands as s
from grammar.building.parts import manner_of, target_of
from grammar.commands import Command
from grammar.slots import Slots, by_name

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
        return s.Deal(slots.one("people"), bool(slots.kind("WITHOUT")), bool(slots.kind("START")))

    def next_turn(self, slots: Slots) -> Command:
        return s.NextTurn()

    def end_combat(self, slots: Slots) -> Command:
        return s.EndCombat()

    def join(self, slots: Slots) -> Command:
        return s.Join(slots.one("target") or slots.actor(), bool(slots.kind("ENTER", "PUT")))

    def interrupt(self, slots: Slots) -> Command:
        return s.Interrupt(slots.actor(), target_of(slots), manner_of(slots))

    def give_card(self, slots: Slots) -> Command:
        return s.GiveCard(slots.actor(), slots.one("target"))

    def keep_card(self, slots: Slots) -> Command:
        return s.KeepCard(slots.actor())

    def tracker(self, slots: Slots) -> Command:
        return s.ShowTracker()

    def run(self, slots: Slots) -> Command:
        return s.Run(slots.actor(), manner_of(slots))

    def move(self, slots: Slots) -> Command:
        return s.Move(slots.actor(), manner_of(slots))

    def withdraw(self, slots: Slots) -> Command:
        return s.Withdraw(slots.actor(), slots.one("people"), manner_of(slots))

    def manoeuvre(self, slots: Slots) -> Command:
        return s.Manoeuvre(slots.actor(), _MANOEUVRES[slots.kind(*_MANOEUVRES)], manner_of(slots))

    def declare_actions(self, slots: Slots) -> Command:
        return s.DeclareActions(slots.actor(), slots.one("actions"))

    def new_session(self, slots: Slots) -> Command:
        return s.NewSession()

    def pass_time(self, slots: Slots) -> Command:
        return s.PassTime(sum(slots.all("span")))

    def span(self, slots: Slots) -> Token:
        return Token("span", slots.one("NUMBER", default=1) * int(slots.one("MINUTES")))
