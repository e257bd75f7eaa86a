"""What a phrase asks for, with no Portuguese left in it but names."""

from dataclasses import field, replace
from typing import Any, ClassVar, Literal, TypeVar, cast

from rules.dice.expression import Expression
from rules.records import dataclass

Candidates = tuple[str, ...]  # the canonical names that the typed one may mean


@dataclass(frozen=True)
class Actor:
    candidates: Candidates = ()  # empty when the phrase names nobody
    first_person: bool = field(default=False, compare=False)
    or_me: bool = False  # the phrase may just as well mean the speaker
    each: tuple["Actor", ...] = ()  # where the phrase names several
    as_a_group: bool = False  # by a plural, which leaves out those whom the action does not suit
    everyone: bool = False  # the players' characters
    pronoun: str | None = None  # its gender, "m", "f" or "", where only earlier lines can tell who it is

    @property
    def is_named(self) -> bool:
        return bool(self.candidates or self.each or self.everyone or self.pronoun is not None)


@dataclass(frozen=True)
class StatedDie:
    sides: int
    bonus: int = 0


@dataclass(frozen=True)
class StatedModifier:
    value: int
    reason: str = ""
    cause: Candidates = ()  # a circumstance that the number may only be spelling out


@dataclass(frozen=True)
class Manner:
    """The details of a roll, which may come in any order."""

    modifiers: tuple[StatedModifier, ...] = ()
    difficulty: int | str | None = None
    needs_raise: bool = False
    options: tuple[Candidates, ...] = ()  # circumstances and edges
    dice: int | None = None
    actions: int | None = None
    distance: int | None = None  # squares
    gang_up: int | Literal["unsaid"] | None = None
    points: int = 0
    overruled: bool = False
    interval: tuple[int, int] | None = None
    on_d30: bool = False
    faces: tuple[int, ...] = ()  # of dice that were rolled on the table
    keeps_faces: bool = False  # they are those of the roll being corrected

    @property
    def typed_modifier(self) -> int:
        return sum(modifier.value for modifier in self.modifiers)


PLAINLY = Manner()


@dataclass(frozen=True)
class Rating:
    label: str
    value: StatedDie | int | float
    maximum: int | None = None
    listed_as_skill: bool = False


@dataclass(frozen=True)
class StatedPick:
    kind: Literal["edge", "hindrance", "gear", "unique"]
    text: str
    severity: Literal["Menor", "Maior"] | None = None
    note: str = ""


class Command:
    acts: ClassVar[bool] = True  # whether it may roll dice or change anything


C = TypeVar("C")


def altered(command: C, **changes: object) -> C:
    """`replace`, for a command of whichever kind has those fields."""
    return cast(C, replace(cast(Any, command), **changes))


class Inquiry(Command):
    acts = False


@dataclass(frozen=True)
class ByActor(Command):
    actor: Actor


@dataclass(frozen=True)
class RollDice(ByActor):
    expression: Expression
    times: int | None = None


@dataclass(frozen=True)
class RollTrait(ByActor):
    trait: Candidates
    manner: Manner = PLAINLY
    die: StatedDie | None = None
    target: Actor | None = None
    is_implied: bool = field(default=False, compare=False)  # by what is attempted, with no word of dice


@dataclass(frozen=True)
class Reroll(ByActor):
    benes: int | None = 1  # None when the phrase does not say how the reroll is paid for
    trait: Candidates = ()
    what: Literal["", "attack", "damage"] = ""
    says_again: bool = field(default=False, compare=False)
    faces: tuple[int, ...] = ()


@dataclass(frozen=True)
class SpendLuck(ByActor):
    amount: int | None
    enough_to_pass: bool = False
    trait: Candidates = ()
    level: str = ""


@dataclass(frozen=True)
class Adjust(ByActor):
    resource: str
    amount: Expression
    sign: Literal[1, -1]
    voluntary: bool = False  # spent, so it cannot exceed what there is
    paid_with: str = ""  # where a d100 pool falls short


@dataclass(frozen=True)
class Create(Command):
    name: str
    count: int = 1
    role: str | None = None
    ratings: tuple[Rating, ...] = ()
    picks: tuple[StatedPick, ...] = ()
    rank: str | None = None
    character_class: str = ""
    race: str = ""


@dataclass(frozen=True)
class SetValue(ByActor):
    stat: Candidates
    value: StatedDie | int
    maximum: bool = False


@dataclass(frozen=True)
class NewSkill(ByActor):
    rating: Rating


@dataclass(frozen=True)
class ChangePick(ByActor):
    pick: StatedPick
    gained: bool


@dataclass(frozen=True)
class Rename(ByActor):
    name: str


@dataclass(frozen=True)
class Copy(ByActor):
    name: str = ""
    count: int = 1


@dataclass(frozen=True)
class Delete(ByActor):
    pass


@dataclass(frozen=True)
class SwitchActor(Command):
    person: Actor  # nobody, for the game master


@dataclass(frozen=True)
class ShowSheet(ByActor):
    acts: ClassVar[bool] = False
    stat: Candidates = ()


@dataclass(frozen=True)
class LookUp(Inquiry):
    text: str
    kind: str = ""
    bare: bool = field(default=False, compare=False)  # just the name, with no question around it


@dataclass(frozen=True)
class Help(Inquiry):
    topic: str = ""


@dataclass(frozen=True)
class Overview(Inquiry):
    pass


@dataclass(frozen=True)
class Explain(Inquiry):
    pass


@dataclass(frozen=True)
class Undo(Command):
    steps: int = 1


@dataclass(frozen=True)
class Redo(Command):
    steps: int = 1


@dataclass(frozen=True)
class SaveTranscript(Command):
    path: str


@dataclass(frozen=True)
class Quit(Command):
    pass


@dataclass(frozen=True)
class Answer(Inquiry):
    """A reply to a question: "yes", "no", "untrained", a number or a die."""

    value: Literal["yes", "no", "untrained"] | int | StatedDie
    about: Candidates = ()  # as in "tenho 45 de Sorte"


@dataclass(frozen=True)
class Addressee(ByActor):
    """What closes an order: "atira no Ogro, Bruno", "curo o Zé, rola aí". It never leaves the grammar."""
