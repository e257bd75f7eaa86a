"""The Savage Worlds side of a table while one line changes it."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from msgspec import Struct, field

from rules.catalog.effects import Period, Stat
from rules.catalog.entries import Edge, Source
from rules.catalog.index import Catalog
from rules.dice.chance import Chance
from rules.dice.rolling import Thrown
from rules.names import Resource
from rules.records import replace
from rules.savage_worlds.character import modifiers, resources
from rules.savage_worlds.character.modifiers import Held
from rules.savage_worlds.character.sheet import SavageSheet
from rules.savage_worlds.state.deeds import Deed, Event, Purpose, Remark, Save, Soak
from rules.savage_worlds.state.footprint import Footprint, Hit
from rules.savage_worlds.state.scene import Fight, Scene
from rules.savage_worlds.state.trait_roll import Attempt, TraitRoll

P = TypeVar("P", bound=Purpose)
R = TypeVar("R", bound=TraitRoll | None)


class Play(Struct):
    """The records in it are immutable. Only the dictionaries are its own."""

    catalog: Catalog
    chance: Chance
    sheets: dict[int, SavageSheet]
    scene: Scene = field(default_factory=Scene)
    deeds: dict[int, Deed] = field(default_factory=dict)
    hits: dict[int, Hit] = field(default_factory=dict)
    first_order: int = 0  # anything later was opened by this very line
    pool_pays: bool = False  # the game master's, ahead of a character's own Benes
    events: list[Event] = field(default_factory=list)
    _tables_to_reuse: list[Thrown] = field(default_factory=list)
    _tables_rolled: list[Thrown] = field(default_factory=list)
    _saves_to_reuse: list[tuple[int, Attempt]] = field(default_factory=list)
    _saves_rolled: list[tuple[int, Attempt]] = field(default_factory=list)
    _depth: int = 0  # of rolls being settled, one inside another

    def __getitem__(self, who: int) -> SavageSheet:
        return self.sheets[who]

    def __setitem__(self, who: int, sheet: SavageSheet) -> None:
        self.sheets[who] = sheet

    def update(self, who: int, **changes: Any) -> None:
        self[who] = replace(self[who], **changes)

    def update_health(self, who: int, **changes: Any) -> None:
        self.update(who, health=replace(self[who].health, **changes))

    def update_stance(self, who: int, **changes: Any) -> None:
        self.update(who, stance=replace(self[who].stance, **changes))

    def change(self, who: int, resource: Resource, delta: int) -> None:
        self[who] = resources.change(self[who], resource, delta, self.catalog, self.scene.minutes)

    def applying(self, who: int, stat: Stat, tags: Iterable[str] = ()) -> list[Held]:
        return modifiers.applying(self[who], self.catalog, stat, tags)

    def amount(self, who: int, stat: Stat, tags: Iterable[str] = ()) -> int:
        return modifiers.amount(self[who], self.catalog, stat, tags)

    def remark(self, text: str, source: Source | None = None) -> None:
        self.events.append(Remark(text, source))

    def offer(self, text: str, phrase: str) -> None:
        self.events.append(Remark(text, None, phrase))

    @property
    def fight(self) -> Fight | None:
        return self.scene.fight

    @fight.setter
    def fight(self, fight: Fight | None) -> None:
        self.scene = replace(self.scene, fight=fight)

    def is_up(self, who: int) -> bool:
        return bool(self.fight and self.fight.up and who in self.fight.up.members)

    def has_begun_turn(self, who: int) -> bool:
        """A table may play a turn without calling it, and that turn is no longer the next one."""
        slot = self.fight.slot_of(who) if self.fight else None
        return self.is_up(who) or bool(slot and slot.state == "waiting" and self[who].stance.taken)

    def card_of(self, who: int) -> str:
        slot = self.fight.slot_of(who) if self.fight else None
        return slot.card if slot else ""

    @property
    def players(self) -> list[int]:
        return [who for who, sheet in self.sheets.items() if sheet.role == "player" and not sheet.is_dead]

    def sides_with_players(self, who: int) -> bool:
        """An Extra is the game master's unless it is an ally, or a player's character commands it."""
        leader = self[who].leader
        return (
            self[who].role == "player"
            or self[who].is_ally
            or (leader is not None and self[leader].role == "player")
        )

    def count_use(self, who: int, name: str) -> None:
        """With no cards on the table there are no rounds to count."""
        edge = self.catalog.get(Edge, name)
        if edge and edge.limit and (self.fight or edge.limit.per != "round"):
            self.update(who, used={**self[who].used, name: self[who].used.get(name, 0) + 1})

    def renew_uses(self, *periods: Period) -> None:
        def lasts(name: str) -> bool:
            edge = self.catalog.get(Edge, name)
            return bool(edge and edge.limit and edge.limit.per not in periods)

        for who, sheet in self.sheets.items():
            if not all(map(lasts, sheet.used)):
                self.update(who, used={name: count for name, count in sheet.used.items() if lasts(name)})

    def table_die(self, sides: int) -> int:
        """A die on a table of results, which does not ace."""
        if self._tables_to_reuse and self._tables_to_reuse[0].sides == sides:
            die = self._tables_to_reuse.pop(0)
        else:
            die = Thrown(sides, (self.chance.face(sides),))
        self._tables_rolled.append(die)
        return die.total

    def save_dice(self, who: int, sides: int, count: int, wild: bool) -> Attempt:
        """Those of a resisting roll. They stand while the roll that called for it is replaced."""
        alike = (one for one in self._saves_to_reuse if one[0] == who and one[1].sides == sides)
        if kept := next(alike, None):
            self._saves_to_reuse.remove(kept)
        self._saves_rolled.append(kept or (who, Attempt.thrown(sides, count, wild, self.chance)))
        return self._saves_rolled[-1][1]

    @property
    def next_order(self) -> int:
        orders = (record.order for section in (self.deeds, self.hits) for record in section.values())
        return max(self.first_order, max(orders, default=0)) + 1

    def open(self, who: int, roll: R, purpose: P, settle: Callable[["Play", int, R, P], P | None]) -> P:
        """Applies a roll's consequences, and keeps what it takes to replace them."""
        if not isinstance(purpose, Soak | Save):
            self.hits.pop(who, None)
        if self[who].last_damage is not None:
            self.update(who, last_damage=None)
        sheets, hits, deeds = dict(self.sheets), dict(self.hits), dict(self.deeds)
        first_table, first_save = len(self._tables_rolled), len(self._saves_rolled)
        self._depth += 1
        purpose = settle(self, who, roll, purpose) or purpose
        self._depth -= 1
        footprints = {
            one: Footprint.between(sheets[one], sheet, (hits.get(one), self.hits.get(one)))
            for one, sheet in self.sheets.items()
            if sheet is not sheets[one] or self.hits.get(one) is not hits.get(one)
        }
        footprints = {one: footprint for one, footprint in footprints.items() if footprint.parts}
        self._close({one: footprint.parts for one, footprint in footprints.items()}, deeds)
        tables, saves = self._tables_rolled[first_table:], self._saves_rolled[first_save:]
        self.deeds[who] = Deed(self.next_order, roll, purpose, footprints, tuple(tables), tuple(saves))
        for one, deed in self._saves_in(self.deeds[who]):
            if deed.roll and not deed.roll.success:  # the likeliest to spend an unnamed Bene
                self.deeds[one] = replace(deed, order=self.next_order)
        if not self._depth:
            self._tables_to_reuse, self._saves_to_reuse = [], []
        return purpose

    def _saves_in(self, deed: Deed) -> list[tuple[int, Deed]]:
        """The resisting rolls that it called for, and that are still open."""
        found = ((one, dice, self.deeds.get(one)) for one, dice in deed.saves)
        return [
            (one, own)
            for one, dice, own in found
            if own and own.roll and isinstance(own.purpose, Save) and dice in own.roll.attempts
        ]

    def take_back(self, who: int, same_tables: bool) -> None:
        """Undoes the consequences of an open roll, but not what was paid to make it."""
        deed = self.deeds.pop(who)
        self._tables_to_reuse = list(deed.table_dice) if same_tables else []
        self._saves_to_reuse = list(deed.saves)
        for one, _ in self._saves_in(deed):
            del self.deeds[one]
        for one, footprint in deed.footprints.items():
            self[one] = footprint.taken_back(self[one])
            if footprint.hit:
                self.hits[one] = footprint.hit
            elif footprint.harm:
                self.hits.pop(one, None)

    def close_rolls(self, who: int) -> None:
        """For a roll that cannot itself be replaced."""
        self.deeds.pop(who, None)
        self.hits.pop(who, None)

    def close_all(self) -> None:
        self.deeds, self.hits = {}, {}

    def close_outdated(
        self, sheets: Mapping[int, object], deeds: Mapping[int, Deed], hits: Mapping[int, Hit]
    ) -> None:
        """Given how things stood before a command, closes what it has overtaken."""
        touched = {
            who: Footprint.between(before, sheet).parts
            for who, sheet in self.sheets.items()
            if (before := sheets.get(who)) is not sheet and isinstance(before, SavageSheet)
        }
        self._close(touched, deeds)
        for who, parts in touched.items():
            if "harm" in parts and self.hits.get(who) is hits.get(who):
                self.hits.pop(who, None)

    def _close(self, touched: Mapping[int, set[str]], deeds: Mapping[int, Deed]) -> None:
        for who, deed in deeds.items():
            overlaps = any(touched.get(one, set()) & mark.parts for one, mark in deed.footprints.items())
            if overlaps and self.deeds.get(who) is deed:
                del self.deeds[who]
