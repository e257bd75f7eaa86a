"""Everything that is true of a table at one moment. A line maps one table to the next."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from rules.catalog.entries import Strict, System
from rules.d100.check import Check
from rules.d100.sheet import D100Sheet
from rules.savage_worlds.sheet import SavageSheet
from rules.savage_worlds.trait_roll import TraitRoll

Sheet = SavageSheet | D100Sheet


@dataclass(frozen=True)
class OpenRoll(Strict):
    """A character's latest roll, which a Bene or Sorte may still replace."""

    order: int  # larger for later rolls
    roll: TraitRoll | Check


@dataclass(frozen=True)
class Table(Strict):
    """Each field maps a character's id to an immutable record. Ids follow the order of creation."""

    characters: Mapping[int, Sheet] = field(default_factory=dict)
    open_rolls: Mapping[int, OpenRoll] = field(default_factory=dict)

    def __iter__(self) -> Iterator[tuple[int, Sheet]]:
        return iter(sorted(self.characters.items()))

    @property
    def next_id(self) -> int:
        return max(self.characters, default=0) + 1

    def id_of(self, name: str) -> int:
        return next(who for who, sheet in self.characters.items() if sheet.name == name)

    def first(self, system: System | None = None) -> int | None:
        return next((who for who, sheet in self if system in (None, sheet.system)), None)

    def who_is_me(self, chosen: int | None) -> int | None:
        """The chosen character while it exists, else the first one created."""
        return chosen if chosen in self.characters else self.first()

    def rollers(self, system: System) -> list[int]:
        """The owners of that system's open rolls, latest first."""
        owners = [who for who, entry in self.open_rolls.items() if entry.roll.system == system]
        return sorted(owners, key=lambda who: -self.open_rolls[who].order)

    def open_roll(self, who: int) -> TraitRoll | Check | None:
        return self.open_rolls[who].roll if who in self.open_rolls else None

    def with_sheet(self, who: int, sheet: Sheet) -> "Table":
        return replace(self, characters={**self.characters, who: sheet})

    def with_roll(self, who: int, roll: TraitRoll | Check, is_new: bool = True) -> "Table":
        """A roll that was changed without new dice keeps its place among the others."""
        latest = max((entry.order for entry in self.open_rolls.values()), default=0)
        order = latest + 1 if is_new else self.open_rolls[who].order
        return replace(self, open_rolls={**self.open_rolls, who: OpenRoll(order, roll)})
