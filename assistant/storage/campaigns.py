"""Saved tables that go by a name, in the user's data folder."""

from pathlib import Path

from platformdirs import user_data_path

from assistant.storage import backups
from assistant.storage.errors import UnusableTable
from assistant.text.files import file_fault
from grammar.lexing.scanner import name_key
from rules.refusal import Refusal

SUFFIX = ".sqlite"
LONGEST_NAME = 60
_PORTS = (f"{port}{number}" for port in ("com", "lpt") for number in range(10))
_RESERVED = {"con", "prn", "aux", "nul", *_PORTS}  # on Windows


def data_folder() -> Path:
    return user_data_path("curinga", appauthor=False)


def saved() -> dict[str, Path]:
    files = sorted((data_folder() / "campanhas").glob(f"*{SUFFIX}"))
    return {path.stem: path for path in files if backups.MARK not in path.name}


def named(typed: str) -> tuple[str, Path]:
    """The campaign of that name, whatever its case and accents, or where a new one would be."""
    name = " ".join(typed.split()).strip(". ")
    if found := next((one for one in saved().items() if name_key(one[0]) == name_key(name)), None):
        return found
    is_plain = all(char.isalnum() or char in " -_'" for char in name) and name.lower() not in _RESERVED
    if not (is_plain and name_key(name) and len(name) <= LONGEST_NAME):
        raise Refusal(f"O nome de uma campanha leva até {LONGEST_NAME} letras, números, espaços e hifens.")
    return name, data_folder() / "campanhas" / f"{name}{SUFFIX}"


def with_its_folder(path: Path) -> Path:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UnusableTable(path, file_fault(error)) from error
    return path
