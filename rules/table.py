"""Everything that is true of a table at one moment. A line maps one table to the next."""

from collections.abc import Iterator, Mapping

from rules.catalog.entries import System
from rules.catalog.index import Catalog
from rules.d100.blows import Blow
from rules.d100.check import Check
from rules.d100.sheet import D100Sheet
from rules.dice.chance import Chance
from rules.house import House
from rules.names import GIVEN_UP, Condition, Resource, Side
from rules.people import Owner, Secret, Unseen
from rules.props.counters import Counter
from rules.records import Record, replace
from rules.refusal import Refusal
from rules.savage_worlds.character.sheet import SavageSheet
from rules.savage_worlds.state.deeds import Deed, Plain, involved
from rules.savage_worlds.state.footprint import Hit
from rules.savage_worlds.state.play import Play
from rules.savage_worlds.state.scene import Scene
from rules.savage_worlds.state.trait_roll import TraitRoll
from rules.turn_order import TurnOrder

Sheet = SavageSheet | D100Sheet
WHOLE_TABLE = 0  # the key of a record that is nobody's
NO_HOUSE_RULES, NO_SCENE = House(), Scene()


class OpenRoll(Record):
    """A character's latest d100 test. Only tables of format 1 keep a Savage Worlds roll here."""

    order: int  # larger for later rolls
    roll: TraitRoll | Check


class Note(Record):
    text: str
    author: str = ""  # the player who wrote it; the game master's have none, and no player reads them


class Table(Record):
    """Each field maps a character's id to an immutable record. Ids follow the order of creation."""

    characters: Mapping[int, Sheet] = {}
    open_rolls: Mapping[int, OpenRoll] = {}
    deeds: Mapping[int, Deed] = {}
    hits: Mapping[int, Hit] = {}
    blows: Mapping[int, Blow] = {}  # of the d100, by their own numbers
    scenes: Mapping[int, Scene] = {}
    houses: Mapping[int, House] = {}
    notes: Mapping[int, Note] = {}  # by their own numbers
    templates: Mapping[int, Sheet] = {}  # off the table, by their own numbers
    counters: Mapping[int, Counter] = {}  # by their own numbers
    owners: Mapping[int, Owner] = {}
    secrets: Mapping[int, Secret] = {}
    unseen: Mapping[int, Unseen] = {}

    def __iter__(self) -> Iterator[tuple[int, Sheet]]:
        return iter(sorted(self.characters.items()))

    @property
    def next_id(self) -> int:
        return max((0, *self.characters, *self.unseen)) + 1  # a player's view of it may lack the unseen

    @property
    def scene(self) -> Scene:
        return self.scenes.get(WHOLE_TABLE, NO_SCENE)

    @property
    def house(self) -> House:
        return self.houses.get(WHOLE_TABLE, NO_HOUSE_RULES)

    @property
    def in_battle(self) -> bool:
        return self.scene.battle or bool(self.scene.fight)

    @property
    def whose_turn(self) -> tuple[int, tuple[int, ...]]:
        """The round, which is 0 outside a fight, and who is up."""
        fight, order = self.scene.fight, self.scene.order
        if order and not fight:
            return order.round, (order.up,)
        return (fight.round, fight.up.members if fight.up else ()) if fight else (0, ())

    def with_house(self, house: House) -> "Table":
        return replace(self, houses={} if house == NO_HOUSE_RULES else {WHOLE_TABLE: house})

    def has_had_a_turn(self, who: int) -> bool:
        """In this round, counting one that is under way."""
        if (order := self.scene.order) and who in order.members[: order.members.index(order.up)]:
            return True
        slot = self.scene.fight.slot_of(who) if self.scene.fight else None
        return who in self.whose_turn[1] or bool(slot and slot.state != "waiting")

    def with_scene(self, scene: Scene) -> "Table":
        return replace(self, scenes={} if scene == NO_SCENE else {WHOLE_TABLE: scene})

    def with_order(self, order: TurnOrder | None) -> "Table":
        return self.with_scene(replace(self.scene, order=order, battle=bool(order)))

    def with_blow(self, number: int, blow: Blow) -> "Table":
        return replace(self, blows={**self.blows, number: blow})

    def open_hit(self, target: int) -> int | None:
        """The number of the blow that the character may still dodge."""
        blows = self.blows.items()
        return next(
            (at for at, one in blows if one.target == target and one.hits and one.may_be_dodged), None
        )

    def without_dodging(self, *targets: int) -> "Table":
        """The blows on them stand. One is kept only while it may be dodged, or an open test is about it."""
        tested = {check.blow for check in map(self.open_check, self.open_rolls) if check}
        blows = {
            at: replace(one, may_be_dodged=False) if one.target in targets else one
            for at, one in self.blows.items()
        }
        return replace(
            self, blows={at: one for at, one in blows.items() if one.may_be_dodged or at in tested}
        )

    @property
    def latest_order(self) -> int:
        sections = (self.open_rolls, self.deeds, self.hits)
        return max((record.order for section in sections for record in section.values()), default=0)

    def side_of(self, who: int) -> Side:
        """An Extra is also an ally while a player's character commands it."""
        sheet = self.characters[who]
        if isinstance(sheet, D100Sheet):
            return sheet.side
        if sheet.role == "player":
            return "players"
        is_led = sheet.leader is not None and self.side_of(sheet.leader) == "players"
        return "allies" if sheet.is_ally or is_led else "foes"

    def owner_of(self, who: int) -> str:
        """The name of whoever plays the character, or of whoever plays the leader of an ally."""
        if who in self.owners:
            return self.owners[who].name
        sheet = self.characters[who]
        return self.owner_of(sheet.leader) if isinstance(sheet, SavageSheet) and sheet.leader else ""

    def roll_of(self, who: int) -> Deed | OpenRoll | None:
        return self.deeds.get(who) or self.open_rolls.get(who)

    def stands(self, who: int) -> bool:
        sheet = self.characters[who]
        is_lifeless = sheet.resources.get(Resource.LIFE) == 0
        return not is_lifeless and {Condition.INCAPACITATED, Condition.DEAD, *GIVEN_UP}.isdisjoint(
            sheet.conditions
        )

    def id_of(self, name: str) -> int:
        if (found := next((who for who, one in self.characters.items() if one.name == name), None)) is None:
            raise Refusal(f"{name} não está mais na mesa.")  # an earlier order of the line removed them
        return found

    def first(self, system: System | None = None) -> int | None:
        return next((who for who, sheet in self if system in (None, sheet.system)), None)

    def who_is_me(self, chosen: int | None) -> int | None:
        """The chosen character while it exists, else the first one created."""
        return chosen if chosen in self.characters else self.first()

    def testers(self) -> list[int]:
        """The owners of open d100 tests, latest first."""
        owners = [who for who, entry in self.open_rolls.items() if isinstance(entry.roll, Check)]
        return sorted(owners, key=lambda who: -self.open_rolls[who].order)

    def open_check(self, who: int) -> Check | None:
        roll = self.open_rolls[who].roll if who in self.open_rolls else None
        return roll if isinstance(roll, Check) else None

    def savage_references(self) -> Iterator[int]:
        """Every id that some record takes for a Savage Worlds character."""
        yield from (*self.deeds, *self.hits)
        for deed in self.deeds.values():
            yield from (*deed.footprints, *involved(deed.purpose), *(who for who, _ in deed.saves))
        if fight := self.scene.fight:
            yield from (who for slot in (*fight.slots, *fight.spares) for who in slot.members)
        yield from self.scene.episode.people if self.scene.episode else ()
        for sheet in self.characters.values():
            if isinstance(sheet, SavageSheet):
                yield from sheet.vehicle.aboard if sheet.vehicle else ()
                others = (sheet.leader, sheet.provoked_by, sheet.held_by, sheet.mount)
                yield from (
                    who for who in (*others, *(one.caster for one in sheet.active)) if who is not None
                )

    def d100_references(self) -> Iterator[int]:
        """Every id that a battle, a blow or a test is about."""
        yield from self.scene.order.members if self.scene.order else ()
        yield from (who for blow in self.blows.values() for who in (blow.attacker, blow.target) if who)
        for who in self.testers():
            yield from (who, *(check.rivals if (check := self.open_check(who)) else ()))

    def without(self, who: int) -> "Table":
        """For a d100 character. Its id may be given again, so nothing is left pointing at it."""
        blows = {at: one for at, one in self.blows.items() if who not in (one.attacker, one.target)}
        tests = {one: check for one in self.open_rolls if (check := self.open_check(one))}
        involved = (
            one for one, check in tests.items() if who in check.rivals or check.blow not in (None, *blows)
        )
        table = self.without_checks(who, *involved)
        table = table.with_order(self.scene.order.without([who])) if self.scene.order else table
        characters = {one: sheet for one, sheet in self.characters.items() if one != who}
        return replace(table, characters=characters, blows=blows)

    def without_checks(self, *owners: int) -> "Table":
        """Everybody's, if no owner is given."""
        kept = {who: entry for who, entry in self.open_rolls.items() if owners and who not in owners}
        return replace(self, open_rolls=kept).without_dodging(*(owners or self.characters))

    def with_sheet(self, who: int, sheet: Sheet) -> "Table":
        return replace(self, characters={**self.characters, who: sheet})

    def with_template(self, number: int, sheet: Sheet) -> "Table":
        return replace(self, templates={**self.templates, number: sheet})

    def with_check(self, who: int, check: Check, is_new: bool = True) -> "Table":
        """A test that was changed without new dice keeps its place among the others."""
        order = self.latest_order + 1 if is_new else self.open_rolls[who].order
        return replace(self, open_rolls={**self.open_rolls, who: OpenRoll(order, check)})

    def play(self, catalog: Catalog, chance: Chance, first_order: int = 0) -> Play:
        sheets = {who: sheet for who, sheet in self if isinstance(sheet, SavageSheet)}
        old = {
            who: Deed(entry.order, entry.roll, Plain())
            for who, entry in self.open_rolls.items()
            if isinstance(entry.roll, TraitRoll)
        }
        return Play(catalog, chance, sheets, self.scene, {**old, **self.deeds}, dict(self.hits), first_order)

    def after(self, play: Play) -> "Table":
        others = {who: sheet for who, sheet in self.characters.items() if isinstance(sheet, D100Sheet)}
        return replace(
            self,
            characters={**others, **play.sheets},
            open_rolls={
                who: entry for who, entry in self.open_rolls.items() if isinstance(entry.roll, Check)
            },
            deeds=dict(play.deeds),
            hits=dict(play.hits),
        ).with_scene(play.scene)
