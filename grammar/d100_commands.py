"""What only a d100 phrase can ask for."""

from grammar.commands import Actor, ByActor, Candidates, Command, Manner, Rating, StatedPick


class Push(ByActor):
    trait: Candidates = ()
    faces: tuple[int, ...] = ()


class Inspire(ByActor):
    amount: int = 1
    trait: Candidates = ()
    face: str = ""
    faces: tuple[int, ...] = ()


class Rejudge(ByActor):
    manner: Manner


class ChooseNumbers(ByActor):
    numbers: tuple[int, ...]


class Calm(ByActor):
    target: Actor


class Rest(ByActor):
    kind: str = ""
    eats: bool = False
    pastime: bool = False


class Regain(ByActor):
    method: Candidates
    times: int | None = None
    victim: Actor | None = None


class Improve(ByActor):
    trait: Candidates = ()


class LevelUp(ByActor):
    pass


class ChangeSv(ByActor):
    tenths: int
    is_total: bool = False


class Fill(Command):
    ratings: tuple[Rating, ...]
    picks: tuple[StatedPick, ...]


class Swap(Command):
    one: Candidates
    other: Candidates


class ChooseOrigin(Command):
    name: str


class GrantExtra(Command):
    points: int


class Finish(Command):
    overruled: bool = False
