"""Guided creation, audits and Progressos."""

from typing import ClassVar

from grammar.commands.parts import ByActor, Candidates, Command, Rating, StatedDie, StatedPick
from rules.records import Record


class StartDraft(Command):
    name: str = ""
    role: str = ""


class FillDraft(Command):
    ratings: tuple[Rating, ...]
    picks: tuple[StatedPick, ...]


class DropFromDraft(Command):
    text: str


class TradeForFunds(Command):
    points: int


class FinishDraft(Command):
    overruled: bool = False


class Audit(ByActor):
    acts: ClassVar[bool] = False


class Raised(Record):
    trait: Candidates
    speciality: str = ""
    die: StatedDie | None = None


class Advance(ByActor):
    traits: tuple[Raised, ...] = ()
    pick: StatedPick | None = None
    whole: bool = False  # a Maior is to go altogether
    overruled: bool = False
