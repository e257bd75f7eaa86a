"""Making, changing and showing sheets."""

from typing import ClassVar

from grammar.commands.parts import ByActor, Candidates, Command, Inquiry, Rating, StatedDie, StatedPick


class Create(Command):
    name: str
    count: int = 1
    role: str | None = None
    ratings: tuple[Rating, ...] = ()
    picks: tuple[StatedPick, ...] = ()
    rank: str | None = None
    character_class: str = ""
    race: str = ""


class SetValue(ByActor):
    stat: Candidates
    value: StatedDie | int
    maximum: bool = False


class NewSkill(ByActor):
    rating: Rating


class ChangePick(ByActor):
    pick: StatedPick
    gained: bool


class Rename(ByActor):
    name: str


class SetKind(ByActor):
    role: str | None
    rank: str | None
    character_class: str = ""


class Forget(ByActor):
    skill: Candidates  # empty for an injury


class Copy(ByActor):
    name: str = ""
    count: int = 1


class Delete(ByActor):
    pass


class ShowSheet(ByActor):
    acts: ClassVar[bool] = False
    stat: Candidates = ()


class Overview(Inquiry):
    pass
