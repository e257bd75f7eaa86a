"""The terminal or the person that said the line, and what they will remember of it."""

from collections.abc import Sequence

from assistant.dialogue.memory import Played
from assistant.storage.log import HOST
from assistant.storage.seats import Seat
from grammar.commands.base import Command
from grammar.ranking.asides import Aside
from rules.table import Table


class Speaker:
    def __init__(self, seat: Seat) -> None:
        self.seat, self.before = seat, seat.conversation
        self.person = seat.person or HOST
        self.is_player = not self.person.is_master
        self.me, self.memory = self.before.me, self.before.memory
        self.as_master = self.before.as_master and not self.is_player
        self.orders: Sequence[Command] = ()  # all that the line gives
        self.played: list[Command] = []
        self.replayed: tuple[Played, ...] = ()  # the lines that a correction played again
        self.named: list[str] = []  # the characters in the line, whatever becomes of it
        self.asides: tuple[Aside, ...] = ()  # the words that the reading left out

    def characters(self, table: Table) -> list[int]:
        """Those that are this person's own, in order of creation."""
        if not table.owners or self.person is HOST:
            return []
        return [who for who, _ in table if self.person.is_called(table.owner_of(who))]

    def me_in(self, table: Table) -> int | None:
        if not self.is_player:
            return table.who_is_me(self.me)
        own = self.characters(table)
        return self.me if self.me in own else next(iter(own), None)
