"""Opens a table's file, after making sure that it is one."""

import os
import sqlite3
import stat
import time
from pathlib import Path

from assistant.storage import errors
from assistant.storage.errors import UnusableTable, explained
from assistant.text.files import file_fault

FORMAT_VERSION = 2
APPLICATION_ID = int.from_bytes(b"CURI", "big")
PATIENCE = 8.0  # seconds to wait for another terminal's line
SMALLEST_FILE = 512  # bytes; SQLite would take a shorter file for an empty database and overwrite it
CHECKED_WHOLE = 4_000_000  # bytes; in a larger file only the present state is checked, to open as fast

_ROLLS_INDEX = "CREATE INDEX rolls ON log (id) WHERE is_roll"
SCHEMA = (
    "CREATE TABLE records (key TEXT PRIMARY KEY, value TEXT NOT NULL)",
    "CREATE TABLE steps (id INTEGER PRIMARY KEY AUTOINCREMENT, seat INTEGER NOT NULL, line TEXT NOT NULL,"
    " changes BLOB NOT NULL, undone INTEGER NOT NULL DEFAULT 0)",
    "CREATE INDEX steps_by_undone ON steps (undone, id)",
    "CREATE TABLE log (id INTEGER PRIMARY KEY, time INTEGER NOT NULL, seat INTEGER NOT NULL,"
    " typed TEXT NOT NULL, reply TEXT NOT NULL, dice TEXT NOT NULL, seen_open INTEGER,"
    " cards TEXT NOT NULL DEFAULT '', is_roll INTEGER NOT NULL DEFAULT 0)",
    _ROLLS_INDEX,
    "CREATE TABLE seats (id INTEGER PRIMARY KEY, holder TEXT, conversation TEXT NOT NULL)",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT_VERSION}",
)
# What takes a table from each format to the next. Its records need nothing: their new fields have defaults.
UPGRADES = {
    1: (
        "ALTER TABLE log ADD COLUMN cards TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE log ADD COLUMN is_roll INTEGER NOT NULL DEFAULT 0",
        "UPDATE log SET is_roll = dice != '{}'",
        _ROLLS_INDEX,
    ),
}


def in_memory() -> sqlite3.Connection:
    connection = _connection(":memory:")
    for statement in SCHEMA:
        connection.execute(statement)
    return connection


def connect(path: Path) -> sqlite3.Connection:
    size = _usable_size(path)
    with explained(path):
        connection = _connection(str(path.absolute()))  # so that no name has a special meaning to SQLite
        try:
            if not size:
                _create(connection)
            _verify(connection, path, size)
            _use_write_ahead_log(connection)
            connection.execute("PRAGMA synchronous = FULL")
            connection.execute("PRAGMA cache_size = -256")  # kB; old pages of the log are seldom read again
        except BaseException:
            connection.close()
            raise
    return connection


def _connection(target: str) -> sqlite3.Connection:
    # A session is used by one thread at a time, though not always by the one that opened it.
    return sqlite3.connect(target, timeout=PATIENCE, isolation_level=None, check_same_thread=False)


def _usable_size(path: Path) -> int:
    try:
        status = path.stat()
    except FileNotFoundError:
        if not path.parent.is_dir():
            raise UnusableTable(path, f"a pasta {path.parent} não existe") from None
        return 0
    except OSError as error:
        raise UnusableTable(path, file_fault(error)) from error
    if stat.S_ISDIR(status.st_mode):
        raise UnusableTable(path, "isso é uma pasta, e não um arquivo")
    if not stat.S_ISREG(status.st_mode) or 0 < status.st_size < SMALLEST_FILE:
        raise UnusableTable(path, errors.NOT_A_TABLE)
    # The mode is read too, because an administrator may write to a file that was marked read-only.
    if not (status.st_mode & (stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH) and os.access(path, os.W_OK)):
        raise UnusableTable(path, errors.READ_ONLY)
    return status.st_size


def _create(connection: sqlite3.Connection) -> None:
    connection.execute("BEGIN IMMEDIATE")
    if not connection.execute("SELECT 1 FROM sqlite_master").fetchall():  # else another terminal came first
        for statement in SCHEMA:
            connection.execute(statement)
    connection.execute("COMMIT")


def _verify(connection: sqlite3.Connection, path: Path, size: int) -> None:
    def pragma(text: str) -> object:
        return connection.execute(f"PRAGMA {text}").fetchall()[0][0]

    if pragma("application_id") != APPLICATION_ID:
        raise UnusableTable(path, errors.NOT_A_TABLE)
    if (version := pragma("user_version")) not in (*UPGRADES, FORMAT_VERSION):
        raise UnusableTable(
            path, errors.NEWER if isinstance(version, int) and version > 0 else errors.DAMAGED
        )
    parts = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
    if not {"records", "steps", "log", "seats"} <= {name for (name,) in parts}:
        raise UnusableTable(path, errors.DAMAGED)
    if pragma("quick_check" if size <= CHECKED_WHOLE else "quick_check(records)") != "ok":
        raise UnusableTable(path, errors.DAMAGED)


def upgrade(connection: sqlite3.Connection) -> None:
    """To be called inside a transaction, so that a table is upgraded whole or not at all."""
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    for older in range(version, FORMAT_VERSION):
        for statement in (*UPGRADES[older], f"PRAGMA user_version = {older + 1}"):
            connection.execute(statement)


def _use_write_ahead_log(connection: sqlite3.Connection) -> None:
    # SQLite does not wait for the lock that this needs, and two terminals may be creating the table at once.
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL").fetchall()
            return
        except sqlite3.OperationalError as error:
            if errors.error_code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
