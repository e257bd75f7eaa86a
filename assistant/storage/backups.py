"""Whole copies of a table, and telling a table's file from any other."""

import os
import sqlite3
import time
from contextlib import closing
from itertools import count
from pathlib import Path

from assistant.storage.database import SMALLEST_FILE
from assistant.storage.errors import error_code

MARK = ".backup-"
_SIDE_FILES = ("journal", "wal", "shm")  # which SQLite keeps beside a database while it writes
_NO_SIGN_OF_ONE = (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CANTOPEN)


def place_for(table: Path, label: str = "") -> Path:
    """A free name beside the table, with the present time unless there is a label."""
    stem = f"{table.stem}{MARK}{label or time.strftime('%Y-%m-%d-%Hh%M')}"
    paths = (table.with_name(f"{stem}{f'-{copy}' * (copy > 1)}.sqlite") for copy in count(1))
    return next(path for path in paths if not os.path.lexists(path))


def belongs_to_a_table(path: Path) -> bool:
    """A damaged one counts too, since it may yet be mended."""
    path = Path(os.path.realpath(path))
    owner, _, ending = path.name.rpartition("-")
    if owner and ending in _SIDE_FILES:
        path = path.with_name(owner)
    if not os.path.isfile(path) or os.path.getsize(path) < SMALLEST_FILE:  # noqa: PTH113, PTH202 (no raising)
        return False
    # Through SQLite, because closing the file any other way would drop this process's locks on it.
    try:
        with closing(sqlite3.connect(f"{path.as_uri()}?mode=rw", timeout=0, uri=True)) as connection:
            connection.execute("PRAGMA application_id")
    except sqlite3.Error as error:
        return path.suffix == ".sqlite" or error_code(error) not in _NO_SIGN_OF_ONE
    return True
