"""Each terminal at a table has a numbered seat, which holds its side of the conversation."""

import os
import sqlite3
from contextlib import suppress
from itertools import count
from typing import ClassVar, Protocol
from weakref import WeakValueDictionary

from assistant.dialogue.questions import Conversation
from assistant.storage import codec

ONE_SHOT_SEAT = 0
START_TOLERANCE = 5.0  # seconds; a process's start time shifts a little when the clock is set


class Seat(Protocol):
    number: int
    is_one_shot: bool
    conversation: Conversation

    def keep(self, conversation: Conversation) -> None: ...
    def is_open(self, other: int) -> bool: ...
    def leave(self) -> None: ...


class ScriptedSeat:
    """At an unsaved table. A transcript moves it with @terminal to play several terminals in turn."""

    is_one_shot = False

    def __init__(self) -> None:
        self.clear()

    def clear(self) -> None:
        self.number, self.conversation = 1, Conversation()
        self._others: dict[int, Conversation] = {}
        self._also_open: frozenset[int] = frozenset()

    def switch(self, number: int, also_open: frozenset[int]) -> None:
        self._others[self.number] = self.conversation
        self.number, self._also_open = number, also_open
        self.conversation = self._others.get(number, Conversation())

    def keep(self, conversation: Conversation) -> None:
        self.conversation = conversation

    def is_open(self, other: int) -> bool:
        return other in self._also_open

    def leave(self) -> None:
        self.clear()


class SavedSeat:
    """Takes the first seat that no running terminal holds, so whoever reopens a table is still "eu"."""

    _in_this_process: ClassVar[WeakValueDictionary[str, "SavedSeat"]] = WeakValueDictionary()
    _serials = count()

    def __init__(self, connection: sqlite3.Connection, one_shot: bool) -> None:
        self._connection, self.is_one_shot = connection, one_shot
        self._holder: str | None = None
        self.number = ONE_SHOT_SEAT
        if not one_shot:
            self.number = next(number for number in count(1) if not self.is_open(number))
            self._holder = f"{os.getpid()} {_start_time(os.getpid())} {next(self._serials)}"
            self._in_this_process[self._holder] = self
        rows = connection.execute("SELECT conversation FROM seats WHERE id = ?", (self.number,)).fetchall()
        self.conversation = codec.load(Conversation, rows[0][0]) if rows else Conversation()
        if self._holder:
            self._write()

    def keep(self, conversation: Conversation) -> None:
        if conversation != self.conversation:
            self.conversation = conversation
            self._write()

    def is_open(self, other: int) -> bool:
        rows = self._connection.execute("SELECT holder FROM seats WHERE id = ?", (other,)).fetchall()
        try:
            pid, started, _ = map(float, str(rows[0][0]).split())
        except (IndexError, ValueError):
            return False
        if pid == os.getpid():
            return rows[0][0] in self._in_this_process
        # The start time tells a terminal from a later process that was given its number.
        return abs(_start_time(int(pid)) - started) < START_TOLERANCE

    def leave(self) -> None:
        if self._holder and self._in_this_process.pop(self._holder, None):
            with suppress(sqlite3.Error):  # the seat is also free once this process ends
                self._connection.execute("UPDATE seats SET holder = NULL WHERE holder = ?", (self._holder,))

    def _write(self) -> None:
        row = (self.number, self._holder, codec.dump(self.conversation))
        self._connection.execute("INSERT OR REPLACE INTO seats VALUES (?, ?, ?)", row)


def _start_time(pid: int) -> float:
    """Zero for a process that is not running."""
    import psutil  # only saved tables need it

    try:
        process = psutil.Process(pid)
        return 0.0 if process.status() == psutil.STATUS_ZOMBIE else process.create_time()
    except psutil.Error:
        return 0.0
