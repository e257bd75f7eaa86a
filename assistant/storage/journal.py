"""A table's present state, the steps that led to it, and the log of all that was said."""

import sqlite3
import time
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from assistant.storage import codec
from assistant.storage.errors import Unreadable, explained
from rules.records import Record, field
from rules.table import Table

Changes = dict[str, tuple[str | None, str | None]]  # each record before and after


class Step(Record):
    """What a line did, rather than what it said, so that no later rule fix rewrites it."""

    id: int
    seat: int
    line: str
    changes: Changes


class Played(Record):
    """A line with all that a replay needs to repeat it."""

    seat: int
    typed: str
    reply: str
    dice: Mapping[int, Sequence[int]] = field(default_factory=dict)
    seen_open: int | None = None
    cards: Sequence[str] = ()
    is_roll: bool = False


class Journal:
    def __init__(self, connection: sqlite3.Connection, path: Path | None) -> None:
        self.connection, self.path = connection, path
        self._table = Table()
        self._records: dict[str, str] = {}
        self._seen_version: int | None = None

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Holds the write lock from the start, so that each terminal plays on the other's latest state."""
        with explained(self.path):
            self.connection.execute("BEGIN IMMEDIATE")
            try:
                yield
                self.connection.execute("COMMIT")
            except BaseException:
                self._seen_version = None
                self.connection.rollback()
                raise

    def table(self) -> Table:
        with explained(self.path):
            (version,) = self.connection.execute("PRAGMA data_version").fetchone()
            if version != self._seen_version:
                stored = dict(self.connection.execute("SELECT key, value FROM records"))
                keys = stored.keys() | self._records.keys()
                news = {key: stored.get(key) for key in keys if stored.get(key) != self._records.get(key)}
                self._table = codec.patched(self._table, news)
                self._records, self._seen_version = stored, version
        return self._table

    def write(self, table: Table) -> Changes:
        changes = codec.differences(self.table(), table)
        # Memory first and whole: after a failed write, `table` finds what to reload by comparing with it.
        self._table = table
        for key, (_, now) in changes.items():
            self._records.pop(key, None)
            if now is not None:
                self._records[key] = now
        for key, (_, now) in changes.items():
            if now is None:
                self.connection.execute("DELETE FROM records WHERE key = ?", (key,))
            else:
                self.connection.execute("INSERT OR REPLACE INTO records VALUES (?, ?)", (key, now))
        return changes

    def start_over(self, snapshot: Table | None = None) -> None:
        """Forgets all history. A snapshot opens the new log, so that its transcript stands alone."""
        self.write(Table() if snapshot is None else snapshot)
        self.connection.execute("DELETE FROM steps")
        self.connection.execute("DELETE FROM log")
        if snapshot is not None:
            self.log(Played(1, f"@estado {codec.dump_snapshot(snapshot)}", ""))

    def add_step(self, seat: int, line: str, changes: Changes) -> int | None:
        self.connection.execute("DELETE FROM steps WHERE undone = 1")
        packed = zlib.compress(codec.dump(changes).encode())
        insert = "INSERT INTO steps (seat, line, changes) VALUES (?, ?, ?)"
        return self.connection.execute(insert, (seat, line, packed)).lastrowid

    def standing(self, ids: Sequence[int]) -> list[Step]:
        """Those of the steps that are not undone, latest first."""
        query = "SELECT id, seat, line, changes FROM steps WHERE id = ? AND undone = 0"
        rows = (row for one in reversed(ids) for row in self.connection.execute(query, (one,)))
        return [Step(number, seat, line, _unpacked(changes)) for number, seat, line, changes in rows]

    def rolls(self, count: int) -> list[str]:
        """The gist of the latest replies that had a roll, oldest first."""
        rows = self.connection.execute(
            "SELECT reply FROM log WHERE is_roll ORDER BY id DESC LIMIT ?", (count,)
        )
        return [_gist(reply) for (reply,) in rows][::-1]

    def steps(self, undone: bool, count: int) -> list[Step]:
        """The next steps to redo, or to undo, nearest first."""
        order = "ASC" if undone else "DESC"
        rows = self.connection.execute(
            f"SELECT id, seat, line, changes FROM steps WHERE undone = ? ORDER BY id {order} LIMIT ?",
            (undone, count),
        )
        return [Step(number, seat, line, _unpacked(changes)) for number, seat, line, changes in rows]

    def mark(self, steps: Sequence[Step], undone: bool) -> None:
        self.connection.executemany(
            "UPDATE steps SET undone = ? WHERE id = ?", [(undone, s.id) for s in steps]
        )

    def log(self, played: Played) -> None:
        self.connection.execute(
            "INSERT INTO log (time, seat, typed, reply, dice, seen_open, cards, "
            "is_roll) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            (
                int(time.time()),
                played.seat,
                played.typed,
                played.reply,
                codec.dump(played.dice),
                played.seen_open,
                " ".join(played.cards),
                played.is_roll,
            ),
        )

    def played(self) -> list[Played]:
        rows = self.connection.execute(
            "SELECT seat, typed, reply, dice, seen_open, cards FROM log ORDER BY id"
        )
        return [
            Played(seat, typed, reply, codec.load(dict[int, list[int]], dice), seen_open, str(cards).split())
            for seat, typed, reply, dice, seen_open, cards in rows
        ]


def _unpacked(changes: bytes) -> Changes:
    try:
        return codec.load(Changes, zlib.decompress(changes))
    except (zlib.error, TypeError) as error:
        raise Unreadable("um passo do histórico está ilegível") from error


def _gist(reply: str) -> str:
    lines = reply.splitlines()
    headlines = [line for line in lines if not line.startswith(" ") and ("→" in line or " = " in line)]
    return "; ".join(headlines) or reply  # a group's table has no headline
