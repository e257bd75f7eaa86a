"""A table's present state, the steps that led to it, and the log of all that was said."""

import sqlite3
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from assistant.storage import backups, codec, database, schema
from assistant.storage.errors import Unreadable, UnusableTable, explained
from assistant.storage.log import Audience, Log, Played, open_to
from assistant.storage.roster import Person, Roster
from assistant.text.files import file_fault, replace_file
from rules.records import Record
from rules.table import Table

Changes = dict[str, tuple[str | None, str | None]]  # each record before and after
RECENT_STEPS = 200  # how far back a player's own line may be


class Step(Record):
    """What a line did, rather than what it said, so that no later rule fix rewrites it."""

    id: int
    seat: int
    line: str
    changes: Changes
    audience: Audience
    cancels: int | None  # an earlier step that it took back, out of turn


class Journal:
    def __init__(self, connection: sqlite3.Connection, path: Path | None) -> None:
        self.connection, self.path = connection, path
        self.log, self.roster = Log(connection), Roster(connection)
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
        """Forgets all history and people. A snapshot opens the new log, so its transcript stands alone."""
        self.write(Table() if snapshot is None else snapshot)
        for table in ("steps", "log", "people", "seats", "events"):
            self.connection.execute(f"DELETE FROM {table}")
        if snapshot is not None:
            self.log.add(Played(1, f"@estado {codec.dump_snapshot(snapshot)}", ""))

    def add_step(
        self, seat: int, line: str, changes: Changes, audience: Audience, cancels: int | None = None
    ) -> int | None:
        self.connection.execute("DELETE FROM steps WHERE undone = 1")
        packed = zlib.compress(codec.dump(changes).encode())
        return schema.put(self.connection, "steps", seat, line, packed, audience, cancels)

    def standing(self, ids: Sequence[int]) -> list[Step]:
        """Those of the steps that are not undone, latest first."""
        return [step for one in reversed(ids) for step in self._steps("WHERE id = ? AND undone = 0", one)]

    def steps(self, undone: bool, count: int) -> list[Step]:
        """The next steps to redo, or to undo, nearest first."""
        return self._steps(
            f"WHERE undone = ? ORDER BY id {'ASC' if undone else 'DESC'} LIMIT ?", undone, count
        )

    def told_to(self, reader: Person, count: int) -> list[Step]:
        """The latest steps that the reader may know of."""
        return self._steps(f"WHERE undone = 0 AND {open_to(reader)} ORDER BY id DESC LIMIT ?", count)

    def made_at(self, seat: int) -> list[Step]:
        """One seat's share of the recent steps, latest first."""
        recent = f"id > (SELECT max(id) FROM steps) - {RECENT_STEPS}"
        return self._steps(f"WHERE undone = 0 AND {recent} AND seat = ? ORDER BY id DESC", seat)

    def latest_made_at(self, seat: int) -> Step | None:
        """Of those that still stand, and that are no undoing."""
        steps = self.made_at(seat)
        cancelled = {step.cancels for step in steps}
        return next((step for step in steps if not step.cancels and step.id not in cancelled), None)

    def _steps(self, condition: str, *parameters: object) -> list[Step]:
        rows = schema.rows(self.connection, "steps", condition, *parameters)
        return [
            Step(number, seat, line, _unpacked(packed), *rest) for number, seat, line, packed, *rest in rows
        ]

    def mark(self, steps: Sequence[Step], undone: bool) -> None:
        self.connection.executemany(
            "UPDATE steps SET undone = ? WHERE id = ?", [(undone, s.id) for s in steps]
        )


def _unpacked(changes: bytes) -> Changes:
    try:
        return codec.load(Changes, zlib.decompress(changes))
    except (zlib.error, TypeError) as error:
        raise Unreadable("um passo do histórico está ilegível") from error
