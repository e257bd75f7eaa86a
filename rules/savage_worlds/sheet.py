"""A Savage Worlds character."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from rules.catalog.entries import Rank, Severity, Sides, Strict

Role = Literal["player", "villain", "extra"]  # a villain is any Wild Card of the game master's

DIE_TYPES: tuple[Sides, ...] = (4, 6, 8, 10, 12)
STARTING_MONEY = 500
RESOURCES = ("Benes", "Ferimentos", "Fadiga", "Pontos de Poder", "Dinheiro")
FATIGUE_LEVELS = 2  # one more incapacitates


@dataclass(frozen=True, order=True)
class Die(Strict):
    sides: Sides
    bonus: int = 0

    def __str__(self) -> str:
        return f"d{self.sides}{f'{self.bonus:+}' if self.bonus else ''}"

    @property
    def steps(self) -> int:
        """Its place on the scale where d4 is 0, d12 is 4 and d12+1 is 5."""
        return DIE_TYPES.index(self.sides) + self._beyond_d12

    @property
    def half(self) -> int:
        """What it gives to Aparar or Resistência."""
        return (self.sides + self._beyond_d12) // 2

    @property
    def _beyond_d12(self) -> int:
        return max(self.bonus, 0) if self.sides == 12 else 0


@dataclass(frozen=True)
class Pick(Strict):
    """An edge, a hindrance or a piece of gear on a sheet."""

    name: str
    severity: Severity | None = None
    note: str = ""

    def __str__(self) -> str:
        details = ", ".join(filter(None, (self.severity, self.note)))
        return f"{self.name} ({details})" if details else self.name


@dataclass(frozen=True, kw_only=True)
class SavageSheet(Strict):
    system: Literal["savage_worlds"] = "savage_worlds"
    name: str
    role: Role = "player"
    group: str = ""  # shared by the Extras that one line created
    traits: Mapping[str, Die] = field(default_factory=dict)
    edges: tuple[Pick, ...] = ()
    hindrances: tuple[Pick, ...] = ()
    gear: tuple[Pick, ...] = ()
    size: int = 0
    natural_armor: int = 0
    adjustments: Mapping[str, int] = field(default_factory=dict)  # from a stated figure to the computed one
    rank: Rank = "Novato"
    resources: Mapping[str, int] = field(default_factory=dict)
    marked_conditions: tuple[str, ...] = ()
    # A sheet made by talking knows only what it was told, so a trait that it lacks is asked for.
    growing: bool = False
    untrained: tuple[str, ...] = ()

    @property
    def wild_card(self) -> bool:
        return self.role != "extra"

    @property
    def conditions(self) -> tuple[str, ...]:
        worn_out = ("Incapacitado",) if self.amount("Fadiga") > FATIGUE_LEVELS else ()
        return tuple(dict.fromkeys((*self.marked_conditions, *worn_out)))

    def amount(self, resource: str) -> int:
        return self.resources.get(resource, 0)

    def knows(self, trait: str) -> bool:
        """Whether the sheet says what the trait is, even if only that the character lacks it."""
        return not self.growing or trait in self.traits or trait in self.untrained

    def attribute(self, name: str) -> Die:
        return self.traits.get(name, Die(4))
