"""The SQL of a table's file, its checksums, and the way to it from every older format."""

import sqlite3
import zlib
from collections.abc import Iterable, Iterator
from typing import Any

from msgspec import msgpack

from assistant.storage.errors import Unreadable

FORMAT_VERSION = 5
APPLICATION_ID = int.from_bytes(b"CURI", "big")

_STATEMENTS = (
    "CREATE TABLE records (key TEXT PRIMARY KEY, value TEXT NOT NULL, checksum INTEGER NOT NULL)",
    "CREATE TABLE steps (id INTEGER PRIMARY KEY AUTOINCREMENT, seat INTEGER NOT NULL, line TEXT NOT NULL,"
    " changes BLOB NOT NULL, audience TEXT NOT NULL, cancels INTEGER, undone INTEGER NOT NULL DEFAULT 0,"
    " checksum INTEGER NOT NULL)",
    "CREATE INDEX steps_by_undone ON steps (undone, id)",
    "CREATE TABLE log (id INTEGER PRIMARY KEY AUTOINCREMENT, time INTEGER NOT NULL, seat INTEGER NOT NULL,"
    " typed TEXT NOT NULL, reply TEXT NOT NULL, dice TEXT NOT NULL, seen_open INTEGER, cards TEXT NOT NULL,"
    " is_roll INTEGER NOT NULL, audience TEXT NOT NULL, details TEXT NOT NULL, checksum INTEGER NOT NULL)",
    "CREATE INDEX rolls ON log (id) WHERE is_roll",
    "CREATE TABLE seats (id INTEGER PRIMARY KEY, conversation TEXT NOT NULL, checksum INTEGER NOT NULL)",
    "CREATE TABLE people (key TEXT PRIMARY KEY, person TEXT NOT NULL, checksum INTEGER NOT NULL)",
    "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL, checksum INTEGER NOT NULL)",
    "CREATE TABLE events (seat INTEGER NOT NULL, event TEXT NOT NULL, answer TEXT NOT NULL,"
    " checksum INTEGER NOT NULL, UNIQUE (seat, event))",
)
# What each row's checksum covers. SQLite checks the other columns itself, against their indexes.
SEALED = {
    "records": ("key", "value"),
    "steps": ("seat", "line", "changes", "audience", "cancels"),
    "log": ("time", "seat", "typed", "reply", "dice", "seen_open", "cards", "is_roll", "audience", "details"),
    "seats": ("id", "conversation"),
    "people": ("key", "person"),
    "settings": ("name", "value"),
    "events": ("seat", "event", "answer"),
}
_SINCE_5 = ("people", "settings", "events")
_UNSEALED = {"steps": ("id", "undone"), "log": ("id",)}
# The columns that came after format 1. An old line stays the host's, since it may show a foe's sheet.
_WHERE_LACKING = {
    "cards": "''", "is_roll": "dice != '{}'", "audience": "'speaker'", "details": "'{}'", "cancels": "NULL",
}  # fmt: skip


def checksum(*values: object) -> int:
    return zlib.crc32(msgpack.encode(values))


def put(connection: sqlite3.Connection, table: str, *values: object) -> int | None:
    """Takes the sealed columns, in order, and returns the row's id."""
    columns, blanks = ", ".join(SEALED[table]), "?, " * len(values)
    insert = f"INSERT OR REPLACE INTO {table} ({columns}, checksum) VALUES ({blanks}?)"
    return connection.execute(insert, (*values, checksum(*values))).lastrowid


def rows(
    connection: sqlite3.Connection, table: str, condition: str = "", *parameters: object
) -> Iterator[tuple[Any, ...]]:
    """Each row's id and sealed columns, if they are as they were written."""
    query = f"SELECT rowid, {', '.join(SEALED[table])}, checksum FROM {table} {condition}"
    for row in connection.execute(query, parameters).fetchall():
        if checksum(*row[1:-1]) != row[-1]:
            raise Unreadable("um registro mudou depois de salvo")
        yield row[:-1]


def create(connection: sqlite3.Connection) -> None:
    marks = (f"PRAGMA application_id = {APPLICATION_ID}", f"PRAGMA user_version = {FORMAT_VERSION}")
    for statement in (*_STATEMENTS, *marks):
        connection.execute(statement)


def is_intact(connection: sqlite3.Connection) -> bool:
    return set(_STATEMENTS) <= set(_firsts(connection.execute("SELECT sql FROM sqlite_master")))


def upgrade(connection: sqlite3.Connection) -> None:
    """Copies an older table's rows into the present schema. Call it inside a transaction.

    It goes by the columns that are there, because format 2 was written both with `is_roll` and without.
    The records' JSON needs nothing: its newer fields have defaults.
    """
    connection.create_function("checksum", -1, checksum)
    for index in ("steps_by_undone", "rolls"):
        connection.execute(f"DROP INDEX IF EXISTS {index}")
    tables = _firsts(connection.execute("SELECT name FROM sqlite_master"))
    older = {table: sealed for table, sealed in SEALED.items() if table in tables or table not in _SINCE_5}
    for table in older:
        connection.execute(f"ALTER TABLE {table} RENAME TO old_{table}")
    create(connection)
    for table, sealed in older.items():
        present = _firsts(connection.execute(f"SELECT name FROM pragma_table_info('old_{table}')"))
        sources = [name if name in present else _WHERE_LACKING.get(name, name) for name in sealed]
        others = _UNSEALED.get(table, ())
        seal = f"checksum({', '.join(sources)})"
        if "checksum" in present:  # a damaged row must stay known as such
            seal += f" + (checksum != checksum({', '.join(name for name in sealed if name in present)}))"
        connection.execute(
            f"INSERT INTO {table} ({', '.join((*others, *sealed))}, checksum)"
            f" SELECT {', '.join((*others, *sources))}, {seal} FROM old_{table}"
        )
        connection.execute(f"DROP TABLE old_{table}")


def _firsts(found: Iterable[tuple[Any, ...]]) -> list[Any]:
    return [row[0] for row in found]
