"""What only a d100 phrase can ask for."""

from grammar.commands import Actor, ByActor, Candidates, Command, Manner, Rating, StatedPick
from rules.records import dataclass


@dataclass(frozen=True)
class Push(ByActor):
    trait: Candidates = ()
    faces: tuple[int, ...] = ()


@dataclass(frozen=True)
class Inspire(ByActor):
    amount: int = 1
    trait: Candidates = ()
    face: str = ""
    faces: tuple[int, ...] = ()


@dataclass(frozen=True)
class Rejudge(ByActor):
    manner: Manner


@dataclass(frozen=True)
class ChooseNumbers(ByActor):
    numbers: tuple[int, ...]


@dataclass(frozen=True)
class Calm(ByActor):
    target: Actor


@dataclass(frozen=True)
class Rest(ByActor):
    kind: str = ""
    eats: bool = False
    pastime: bool = False


@dataclass(frozen=True)
class Regain(ByActor):
    method: Candidates
    times: int | None = None
    victim: Actor | None = None


@dataclass(frozen=True)
class Improve(ByActor):
    trait: Candidates = ()


@dataclass(frozen=True)
class LevelUp(ByActor):
    pass


@dataclass(frozen=True)
class ChangeSv(ByActor):
    tenths: int
    is_total: bool = False


@dataclass(frozen=True)
class Fill(Command):
    ratings: tuple[Rating, ...]
    picks: tuple[StatedPick, ...]


@dataclass(frozen=True)
class Swap(Command):
    one: Candidates
    other: Candidates


@dataclass(frozen=True)
class ChooseOrigin(Command):
    name: str


@dataclass(frozen=True)
class GrantExtra(Command):
    points: int


@dataclass(frozen=True)
class Finish(Command):
    overruled: bool = False
