"""Where files are, and writing them safely."""

import os
from contextlib import suppress
from pathlib import Path

from msgspec import Struct, field


class Disk(Struct):
    """Where the files that phrases name are."""

    folder: Path = field(default_factory=Path)
    writable: bool = True
    supplied: dict[str, str] = field(default_factory=dict)  # by @arquivo, in place of real ones


def replace_file(path: Path, data: bytes) -> None:
    """Replaces the file at once, so that a failure leaves the old one whole."""
    draft = path.with_name(f".curinga-{os.getpid()}.tmp")
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())  # some disks only say here that they are full
        with suppress(OSError):
            draft.chmod(path.stat().st_mode)
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()
