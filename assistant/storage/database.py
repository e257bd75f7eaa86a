"""Opens a table's file, after making sure that it is one."""

import os
import sqlite3
import stat
from contextlib import suppress
from pathlib import Path

from assistant.storage import errors, schema
from assistant.storage.errors import UnusableTable, explained
from assistant.text.files import file_fault

PATIENCE = 8.0  # seconds to wait for another terminal's line
SMALLEST_FILE = 512  # bytes; SQLite would take a shorter file for an empty database and overwrite it
CHECKED_WHOLE = 4_000_000  # bytes; in a larger file only the present state is checked, to open as fast


def in_memory() -> sqlite3.Connection:
    connection = _connection(":memory:")
    schema.create(connection)
    return connection


def connect(path: Path) -> sqlite3.Connection:
    size = _usable_size(path)
    with explained(path):
        connection = _connection(str(path.absolute()))  # so that no name has a special meaning to SQLite
        try:
            if not size:
                _create(connection)
            connection.execute("BEGIN")  # so that no other terminal upgrades it between two checks
            _verify(connection, path, size)
            connection.execute("COMMIT")
            connection.execute("PRAGMA synchronous = FULL")
            connection.execute("PRAGMA cache_size = -256")  # kB; old pages of the log are seldom read again
        except BaseException:
            connection.close()
            raise
    return connection


def _connection(target: str) -> sqlite3.Connection:
    # A session's lock lets one thread at a time use it, though not always the one that opened it.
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
        schema.create(connection)
    connection.execute("COMMIT")


def _verify(connection: sqlite3.Connection, path: Path, size: int) -> None:
    def pragma(text: str) -> object:
        return connection.execute(f"PRAGMA {text}").fetchall()[0][0]

    if pragma("application_id") != schema.APPLICATION_ID:
        raise UnusableTable(path, errors.NOT_A_TABLE)
    if (version := version_of(connection)) > schema.FORMAT_VERSION:
        raise UnusableTable(path, errors.NEWER)
    is_intact = version > 0 and (version < schema.FORMAT_VERSION or schema.is_intact(connection))
    check = "integrity_check" if size <= CHECKED_WHOLE else "integrity_check(records)"
    if not is_intact or pragma(check) != "ok":
        raise UnusableTable(path, errors.DAMAGED)


def version_of(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchall()[0][0])


def keep_in_one_file(connection: sqlite3.Connection) -> None:
    """Older formats had a write-ahead log, without which a copy of the file lacked the latest lines."""
    with suppress(sqlite3.OperationalError):  # another terminal is opening it too, and a later one will do it
        connection.execute("PRAGMA journal_mode = DELETE").fetchall()
