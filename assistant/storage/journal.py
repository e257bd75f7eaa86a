"""A table's present state, the steps that led to it, and the log of all that was said."""

import sqlite3
import time
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from assistant.storage import backups, codec, database, schema
from assistant.storage.errors import Unreadable, UnusableTable, explained
from assistant.text.files import file_fault, replace_file
from rules.records import Record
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
    dice: Mapping[int, Sequence[int]] = {}
    seen_open: int | None = None
    cards: Sequence[str] = ()
    is_roll: bool = False


class Journal:
    def __init__(self, connection: sqlite3.Connection, path: Path | None) -> None:
        self.connection, self.path = connection, path
        self._table = Table()
        self._records: dict[str, str] = {}
        self._seen_version: int | None = None

    @classmethod
    def open(cls, path: Path) -> "Journal":
        """Creates or upgrades the file if need be. One that cannot be used is left as it was."""
        journal = cls(database.connect(path), path)
        try:
            with journal.transaction():
                if (version := database.version_of(journal.connection)) < schema.FORMAT_VERSION:
                    journal._upgrade(path, version)
                journal.table()
            database.keep_in_one_file(journal.connection)
        except BaseException:
            journal.connection.close()
            raise
        return journal

    def _upgrade(self, path: Path, version: int) -> None:
        original = self.connection.serialize()
        schema.upgrade(self.connection)
        self.table()  # a damaged one gets no copy
        try:
            replace_file(backups.place_for(path, f"formato-{version}"), original)
        except OSError as error:
            cause = f"antes de atualizá-la eu faço um backup, mas {file_fault(error)}"
            raise UnusableTable(path, cause) from error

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
                stored = {key: value for _, key, value in schema.rows(self.connection, "records")}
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
                schema.put(self.connection, "records", key, now)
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
        return schema.put(self.connection, "steps", seat, line, zlib.compress(codec.dump(changes).encode()))

    def standing(self, ids: Sequence[int]) -> list[Step]:
        """Those of the steps that are not undone, latest first."""
        return [step for one in reversed(ids) for step in self._steps("WHERE id = ? AND undone = 0", one)]

    def steps(self, undone: bool, count: int) -> list[Step]:
        """The next steps to redo, or to undo, nearest first."""
        return self._steps(
            f"WHERE undone = ? ORDER BY id {'ASC' if undone else 'DESC'} LIMIT ?", undone, count
        )

    def _steps(self, condition: str, *parameters: object) -> list[Step]:
        rows = schema.rows(self.connection, "steps", condition, *parameters)
        return [Step(number, seat, line, _unpacked(changes)) for number, seat, line, changes in rows]

    def mark(self, steps: Sequence[Step], undone: bool) -> None:
        self.connection.executemany(
            "UPDATE steps SET undone = ? WHERE id = ?", [(undone, s.id) for s in steps]
        )

    def log(self, played: Played) -> None:
        said = (played.seat, played.typed, played.reply, codec.dump(played.dice), played.seen_open)
        schema.put(
            self.connection, "log", int(time.time()), *said, " ".join(played.cards), int(played.is_roll)
        )

    def played(self, condition: str = "ORDER BY id", *parameters: object) -> list[Played]:
        rows = schema.rows(self.connection, "log", condition, *parameters)
        return [
            Played(seat, typed, reply, codec.load(dict[int, list[int]], dice), seen_open, cards.split())
            for _, _, seat, typed, reply, dice, seen_open, cards, _ in rows
        ]

    def rolls(self, count: int) -> list[str]:
        """The gist of the latest replies that had a roll, oldest first."""
        latest = self.played("WHERE is_roll ORDER BY id DESC LIMIT ?", count)
        return [_gist(one.reply) for one in reversed(latest)]


def _unpacked(changes: bytes) -> Changes:
    try:
        return codec.load(Changes, zlib.decompress(changes))
    except (zlib.error, TypeError) as error:
        raise Unreadable("um passo do histórico está ilegível") from error


def _gist(reply: str) -> str:
    lines = reply.splitlines()
    headlines = [line for line in lines if not line.startswith(" ") and ("→" in line or " = " in line)]
    return "; ".join(headlines) or reply  # a group's table has no headline
