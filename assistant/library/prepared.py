"""Slow preparations, made when the package is built and kept beside the code, like its bytecode.

One whose sources have been edited since, or that is missing or damaged, is made again.
"""

import os
import pickle
import pickletools
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from threading import Lock
from typing import Generic, TypeVar, cast

from assistant.text.files import replace_file

T = TypeVar("T")

FOLDER = Path(__file__).with_name("compiled")
_SOURCES = (".py", ".lark", ".toml", ".txt")
_SEAL = 4  # bytes


def checksum(files: Iterable[Path | str]) -> int:
    total = 0
    for name in files:
        with open(name, "rb", buffering=0) as file:  # noqa: PTH123 (hundreds are read at every start)
            total = zlib.crc32(file.read(), total)
    return total


def _program_files() -> Iterator[str]:
    for package in ("assistant", "grammar", "rules"):
        for folder, inner, names in os.walk(Path(__file__).parents[2] / package):
            inner[:] = sorted(name for name in inner if name != "__pycache__")
            sources = (name for name in sorted(names) if name.endswith(_SOURCES) and name[0] != ".")
            yield from (f"{folder}{os.sep}{name}" for name in sources)


@cache
def _whole_program() -> int:
    return checksum(_program_files())


class Prepared(Generic[T]):
    """Stands for a function of no arguments. Every thread gets the same value."""

    def __init__(self, build: Callable[[], T], fingerprint: Callable[[], int] = _whole_program) -> None:
        self.file = FOLDER / f"{build.__name__.strip('_')}.pickle"
        self._build, self._fingerprint, self._lock = build, fingerprint, Lock()
        self._value: T | None = None

    def __call__(self) -> T:
        with self._lock:
            if self._value is None:
                self._value = cast(T, pickle.loads(memoryview(self.sealed())[_SEAL:]))
            return self._value

    def sealed(self) -> bytes:
        """What its file should hold, whether or not the folder can take it."""
        with suppress(OSError):
            stored = self.file.read_bytes()
            if stored[:_SEAL] == self._seal(memoryview(stored)[_SEAL:]):
                return stored
        payload = pickletools.optimize(pickle.dumps(self._build(), protocol=5))
        fresh = self._seal(payload) + payload
        with suppress(OSError):
            self.file.parent.mkdir(exist_ok=True)
            replace_file(self.file, fresh)
        return fresh

    def _seal(self, payload: bytes | memoryview) -> bytes:
        """Matches only when both the sources and the stored bytes are unchanged."""
        return zlib.crc32(payload, self._fingerprint()).to_bytes(_SEAL, "big")
