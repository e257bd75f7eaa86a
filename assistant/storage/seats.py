"""Each terminal and each person at a table has a numbered seat, which holds its side of the conversation."""

import os
import sqlite3
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from assistant.dialogue.questions import Conversation
from assistant.storage import codec, schema
from assistant.storage.errors import UnusableTable, error_code
from assistant.storage.journal import Journal
from assistant.storage.roster import Person

ONE_SHOT_SEAT = 0


class ScriptedSeat:
    """At an unsaved table. A transcript moves it with @terminal to play several terminals in turn."""

    is_one_shot, person = False, None

    def __init__(self) -> None:
        self.clear()

    def clear(self) -> None:
        self.number, self.conversation = 1, Conversation()
        self._others: dict[int, Conversation] = {}
        self._also_open: frozenset[int] = frozenset()
        self.lent_to = ""  # the key of the person for whom @pessoa has it speak

    def switch(self, number: int, also_open: frozenset[int]) -> None:
        self._others[self.number] = self.conversation
        self.number, self._also_open, self.lent_to = number, also_open, ""
        self.conversation = self._others.get(number, Conversation())

    def keep(self, conversation: Conversation) -> None:
        self.conversation = conversation

    def is_open(self, other: int) -> bool:
        return other in self._also_open

    def leave(self) -> None:
        self.clear()


class SavedSeat:
    """Takes the first seat that no running terminal holds, so whoever reopens a table is still "eu".

    Holding one is a lock on an empty file beside the table, which the system releases however the process
    ends. Seats are taken, looked at and left only inside the table's transaction.
    """

    person, lent_to = None, ""

    def __init__(self, journal: Journal, one_shot: bool) -> None:
        self._journal, self.is_one_shot = journal, one_shot
        self._table = os.path.realpath(str(journal.path))
        self.number = ONE_SHOT_SEAT if one_shot else next(one for one in count(1) if not self.is_open(one))
        self.conversation = _saved(journal, self.number) or Conversation()
        self._held = None if one_shot else _locked(self._file(self.number))

    def keep(self, conversation: Conversation) -> None:
        if conversation != self.conversation:
            self.conversation = conversation
            schema.put(self._journal.connection, "seats", self.number, codec.dump(conversation))

    def is_open(self, other: int) -> bool:
        if not (file := self._file(other)).exists():
            return False
        if free := _locked(file):
            free.close()
        return not free

    def leave(self) -> None:
        if held := self._held:
            self._held = None
            with closing(held), suppress(UnusableTable, OSError), self._journal.transaction():
                held.close()
                self._file(self.number).unlink()

    def _file(self, number: int) -> Path:
        return Path(f"{self._table}-seat{number}")


class PersonSeat:
    """It lasts for one line, and holds no lock: a person is at the table whether or not a device is on."""

    is_one_shot = False

    def __init__(self, journal: Journal, person: Person) -> None:
        self._journal, self.person, self.number = journal, person, person.seat
        self.conversation = _saved(journal, self.number) or Conversation(as_master=person.is_master)

    def keep(self, conversation: Conversation) -> None:
        if conversation != self.conversation:
            self.conversation = conversation
            schema.put(self._journal.connection, "seats", self.number, codec.dump(conversation))

    def is_open(self, other: int) -> bool:
        return False


HostSeat = ScriptedSeat | SavedSeat
Seat = HostSeat | PersonSeat


def _saved(journal: Journal, number: int) -> Conversation | None:
    rows = schema.rows(journal.connection, "seats", "WHERE id = ?", number)
    return next((codec.load(Conversation, text) for _, _, text in rows), None)


def _locked(file: Path) -> sqlite3.Connection | None:
    """None if somebody holds it. SQLite's lock works alike on every system, and between threads too."""
    connection = sqlite3.connect(file, timeout=0, isolation_level=None, check_same_thread=False)
    try:
        connection.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        connection.close()
        if error_code(error) != sqlite3.SQLITE_BUSY:
            raise
        return None
    return connection
