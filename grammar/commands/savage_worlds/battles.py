"""Mass battles."""

from grammar.commands.base import (
    PLAINLY,
    Actor,
    Command,
    Manner,
    StatedDie,
)
from grammar.commands.parts import manner_of
from grammar.commands.slots import Slot, Slots
from rules.records import Record, replace

MOST_TOKENS = 10


class Force(Record):
    name: str = ""
    count: int = 0
    in_tokens: bool = False
    commander: Actor | None = None
    die: StatedDie | None = None
    modifier: int = 0


class StartBattle(Command):
    forces: tuple[Force, ...] = ()


class BattleRound(Command):
    forces: tuple[Force, ...] = ()
    is_fought: bool = True  # or the phrase only says who commands


class RollMorale(Command):
    army: str = ""
    commander: Actor | None = None
    manner: Manner = PLAINLY


class Battles:
    def start_battle(self, slots: Slots) -> Command:
        forces = slots.all("force")
        if any(one.in_tokens for one in forces):  # "7 marcadores contra os franceses com 10"
            forces = [replace(one, in_tokens=one.in_tokens or one.count <= MOST_TOKENS) for one in forces]
        return StartBattle(tuple(forces))

    def army(self, slots: Slots) -> Slot:
        is_tokens = bool(slots.kind("MARKERS"))
        return Slot(
            "force",
            Force(slots.one("LABEL", default=""), slots.one("NUMBER"), is_tokens, slots.one("subject")),
        )

    def general(self, slots: Slots) -> Slot:
        force = Force(slots.one("LABEL"), commander=slots.one("subject"), die=slots.one("die"))
        return Slot("force", replace(force, modifier=slots.one("signed", default=0)))

    def battle_round(self, slots: Slots) -> Command:
        return BattleRound(tuple(slots.all("force")))

    def command_now(self, slots: Slots) -> Command:
        return BattleRound((Force(slots.said("LABEL", "A_SIDE"), commander=slots.actor()),), is_fought=False)

    def morale_now(self, slots: Slots) -> Command:
        return RollMorale(slots.one("LABEL", default=""), slots.one("subject", "people"), manner_of(slots))
