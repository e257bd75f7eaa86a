"""What only a d100 phrase can ask for."""

from grammar.commands.parts import Actor, ByActor, Candidates, Command, Manner, Rating, StatedPick


class D100Command(ByActor):
    """In a group, it is only for those who have a d100 sheet."""


class SpendLuck(D100Command):
    amount: int | None
    enough_to_pass: bool = False
    trait: Candidates = ()
    level: str = ""


class Push(D100Command):
    trait: Candidates = ()
    faces: tuple[int, ...] = ()


class Inspire(D100Command):
    amount: int = 1
    trait: Candidates = ()
    face: str = ""
    faces: tuple[int, ...] = ()


class Rejudge(D100Command):
    manner: Manner


class ChooseNumbers(D100Command):
    numbers: tuple[int, ...]


class Calm(D100Command):
    target: Actor


class Rest(D100Command):
    kind: str = ""
    eats: bool = False
    pastime: bool = False


class Regain(D100Command):
    method: Candidates
    times: int | None = None
    victim: Actor | None = None


class Improve(D100Command):
    trait: Candidates = ()


class LevelUp(D100Command):
    pass


class ChangeSv(D100Command):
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
