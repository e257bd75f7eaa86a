"""The working copy of one line. Nothing here is kept unless the whole line ends well."""

from collections.abc import Iterator
from contextlib import contextmanager

from assistant.library.shelf import Library
from assistant.storage.journal import Journal
from assistant.storage.seats import Seat
from assistant.text.files import Disk
from assistant.turn.asking import Asker
from assistant.turn.outside import Outside
from assistant.turn.report import Report
from assistant.turn.sight import Reach, Sight
from assistant.turn.speaker import Speaker
from grammar.lexing.lexicon import Lexicon
from rules.catalog.index import Catalog
from rules.d100.sheet import D100Sheet
from rules.dice.chance import Chance, Rehearsed
from rules.savage_worlds.character.sheet import SavageSheet
from rules.savage_worlds.state.play import Play
from rules.table import Sheet, Table


class NotUnderstood(Exception):
    """A name that means nothing here. The message is for the player."""


class Turn:
    """The table as the line has left it so far, and its dice. Its five parts do the other jobs."""

    def __init__(
        self, library: Library, journal: Journal, seat: Seat, chance: Chance, disk: Disk, said: str = ""
    ) -> None:
        """A player gets only what they may know of, with any foe that they have `said` the name of."""
        self.speaker, self.outside = Speaker(seat), Outside(journal, disk)
        self.sight = Sight(journal.table(), self.speaker.person, said)
        self.table: Table = self.sight.table
        self.library, self.chance, self.is_rehearsal = library, chance, False
        self.names: Lexicon = library.names(self.table, self.sight.sealed)
        self._first_order = self.sight.whole.latest_order
        self.report, self.ask = Report(), Asker(library.parser, self.names)

    @property
    def catalog(self) -> Catalog:
        return self.library.catalog

    @property
    def me(self) -> int | None:
        chosen = self.speaker.me
        is_new = chosen in self.table.characters and chosen not in self.sight.whole.characters
        return chosen if is_new else self.speaker.me_in(self.table)

    def may_command(self, who: int) -> bool:
        is_new = who not in self.sight.whole.characters
        return not self.speaker.is_player or is_new or self.speaker.person.is_called(self.table.owner_of(who))

    def may_read(self, who: int) -> bool:
        """The character's sheet."""
        return self.may_command(who) or self.table.side_of(who) != "foes"

    @property
    def cast(self) -> list[tuple[int, Sheet]]:
        """Those whom a reply may list."""
        return [pair for pair in self.table if not (self.speaker.is_player and pair[0] in self.table.unseen)]

    def widen(self, reach: Reach) -> None:
        """Before anything is played, for a command that must see more than its speaker does."""
        if self.speaker.is_player:
            self.sight = self.sight.widened(reach)
            self.table = self.sight.table

    def sheet(self, who: int) -> Sheet:
        return self.table.characters[who]

    def savage_sheet(self, who: int) -> SavageSheet:
        sheet = self.sheet(who)
        assert isinstance(sheet, SavageSheet)
        return sheet

    def d100_sheet(self, who: int) -> D100Sheet:
        sheet = self.sheet(who)
        assert isinstance(sheet, D100Sheet)
        return sheet

    def put(self, who: int, sheet: Sheet) -> None:
        self.table = self.table.with_sheet(who, sheet)

    def play(self) -> Play:
        """The Savage Worlds side as it stands. Changes to it count once it is given to `keep`."""
        return self.table.play(self.catalog, self.chance, self._first_order)

    def keep(self, play: Play) -> None:
        self.table = self.table.after(play)

    @contextmanager
    def rehearsal(self) -> Iterator[None]:
        """Whatever is done inside is forgotten, and rolls none of the table's dice."""
        parts = (self, self.report, self.ask, self.speaker, self.outside)
        kept = [(part, dict(vars(part))) for part in parts]
        for part, state in kept:
            vars(part).update({name: list(value) for name, value in state.items() if isinstance(value, list)})
        self.chance, self.is_rehearsal, self.ask.takes_leave_for_granted = Rehearsed(0), True, True
        try:
            yield
        finally:
            for part, state in kept:
                vars(part).update(state)

    @contextmanager
    def without_dice(self) -> Iterator[None]:
        """A question may try a roll out, and must leave the table's next dice as they were."""
        own, self.chance = self.chance, Rehearsed(0)
        try:
            yield
        finally:
            self.chance = own
