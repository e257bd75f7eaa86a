"""What every command is made of: who acts, and in what manner."""

from typing import Any, ClassVar, Literal, TypeVar, cast

from rules.records import Record, replace

Candidates = tuple[str, ...]  # the canonical names that the typed one may mean


MANY_ACTIONS = "Ações Múltiplas"  # as the reason for a typed number


class Meaning(Record):
    """Two readings that differ only in how a thing was said are one, and no tie to ask about."""

    incidental: ClassVar[tuple[str, ...]] = ()  # the fields that tell only that

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self._essence() == other._essence()

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(self._essence())

    def _essence(self) -> tuple[object, ...]:
        return tuple(getattr(self, name) for name in self.__struct_fields__ if name not in self.incidental)


class Actor(Meaning):
    candidates: Candidates = ()  # empty when the phrase names nobody
    first_person: bool = False
    or_me: bool = False  # the phrase may just as well mean the speaker
    each: tuple["Actor", ...] = ()  # where the phrase names several
    as_a_group: bool = False  # by a plural, which leaves out those whom the action does not suit
    everyone: bool = False  # the players' characters
    pronoun: str | None = None  # its gender, "m", "f" or "", where only earlier lines can tell who it is
    reflexive: bool = False  # "ele mesmo": whoever acts
    as_one: bool = False  # "o grupo", which finds one rope and not one each
    but: Candidates = ()  # whom "everyone" leaves out
    incidental = ("first_person", "as_one")

    @property
    def is_named(self) -> bool:
        return bool(self.candidates or self.each or self.everyone or self.pronoun is not None)


UNSAID = Actor()
PARTY = Actor(everyone=True, as_a_group=True, as_one=True)


class StatedDie(Record):
    sides: int
    bonus: int = 0


class StatedModifier(Record):
    value: int
    reason: str = ""
    cause: Candidates = ()  # a circumstance that the number may only be spelling out
    is_bare: bool = False  # no word adds it to what came before
    follows: Candidates = ()  # the circumstance right before such a one: "tá escuro, -4"


class Manner(Record):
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
    extra_dice: int = 0  # bonus dice, or below zero penalty dice
    faces: tuple[int, ...] = ()  # of dice that were rolled on the table
    keeps_faces: bool = False  # they are those of the roll being corrected
    bonus_dice: tuple[StatedDie, ...] = ()  # added to the roll
    damage_dice: tuple[StatedDie, ...] = ()  # and to an attack's damage

    @property
    def typed_modifier(self) -> int:
        return sum(modifier.value for modifier in self.modifiers)


PLAINLY = Manner()


class Rating(Record):
    label: str
    value: StatedDie | int | float
    maximum: int | None = None
    listed_as_skill: bool = False
    is_free_text: bool = False  # the label is in no word list
    armor: int | None = None  # the 3 of "Resistência 9 (3)"
    is_signed: bool = False


class StatedPick(Record):
    kind: Literal["edge", "hindrance", "gear", "unique"]
    text: str
    severity: Literal["Menor", "Maior"] | None = None
    note: str = ""
    count: int = 1


class Command(Meaning):
    option: ClassVar[str] = ""  # the one that it picks, if it is said in answer to a question
    acts: ClassVar[bool] = True  # whether it may roll dice or change anything


C = TypeVar("C")


def altered(command: C, **changes: object) -> C:
    """`replace`, for a command of whichever kind has those fields."""
    return cast(C, replace(cast(Any, command), **changes))


class Inquiry(Command):
    acts = False


class ByActor(Command):
    actor: Actor


class Repeatable(ByActor):
    """One that "de novo" repeats and that a correction plays again."""
