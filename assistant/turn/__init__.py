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
    """The table as the line has left it so far, and its dice. Its four parts do the other jobs."""

    def __init__(self, library: Library, journal: Journal, seat: Seat, chance: Chance, disk: Disk) -> None:
        self.table: Table = journal.table()
        self.library, self.chance, self.is_rehearsal = library, chance, False
        self.names: Lexicon = library.names(self.table)
        self._first_order = self.table.latest_order
        self.report, self.ask = Report(), Asker(library.parser, self.names)
        self.speaker, self.outside = Speaker(seat), Outside(journal, disk)

    @property
    def catalog(self) -> Catalog:
        return self.library.catalog

    @property
    def me(self) -> int | None:
        return self.table.who_is_me(self.speaker.me)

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
