"""Why a table's file cannot be used, in words for the player."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

NOT_A_TABLE = "o arquivo não é uma mesa do Curinga"
DAMAGED = "o arquivo está danificado; se houver uma cópia de segurança, use a cópia"
READ_ONLY = "o arquivo ou a pasta dele é somente leitura"
NEWER = "ela foi salva por uma versão mais nova do Curinga; atualize o programa"

_CAUSES = {
    sqlite3.SQLITE_NOTADB: NOT_A_TABLE,
    sqlite3.SQLITE_READONLY: READ_ONLY,
    sqlite3.SQLITE_PERM: READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: "não foi possível abrir o arquivo; confira o caminho e as permissões",
    sqlite3.SQLITE_FULL: "o disco está cheio",
    sqlite3.SQLITE_IOERR: "houve um erro ao ler ou gravar no disco, que pode estar cheio",
    sqlite3.SQLITE_BUSY: "outro programa está segurando o arquivo; tente de novo",
    sqlite3.SQLITE_LOCKED: "outro programa está segurando o arquivo; tente de novo",
}
_PRIMARY_CODE = 0xFF


class UnusableTable(Exception):
    def __init__(self, path: Path | None, cause: str) -> None:
        super().__init__(f"Não dá para usar a mesa{f' {path}' if path else ''}: {cause}.")
        self.without_the_path = f"Não dá para usar a mesa: {cause}."  # for whoever is not the host


class Unreadable(Exception):
    """Stored or typed state that is not what this version writes. The message names the fault."""


def error_code(error: sqlite3.Error) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & _PRIMARY_CODE


@contextmanager
def explained(path: Path | None) -> Iterator[None]:
    """The one border where storage faults become `UnusableTable`."""
    try:
        yield
    except sqlite3.ProgrammingError:
        raise
    except sqlite3.DatabaseError as error:
        raise UnusableTable(path, _CAUSES.get(error_code(error), DAMAGED)) from error
    except (Unreadable, UnicodeDecodeError) as error:
        raise UnusableTable(path, DAMAGED) from error
