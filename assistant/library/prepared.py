"""Keeps slow preparations in the user's own cache folder. A missing, stale or damaged entry is rebuilt."""

import gc
import io
import os
import pickle
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Generic, TypeVar, cast

import lark
from platformdirs import user_cache_path

from assistant.text.files import replace_file

T = TypeVar("T")

_SOURCES = (".py", ".lark", ".toml", ".txt")


class Slot(Generic[T]):
    """One file of the cache, which holds only while its sources stay as they are."""

    def __init__(self, name: str, sources: Iterable[Path | str]) -> None:
        self._file = user_cache_path("curinga", appauthor=False) / f"{name}.pickle"
        self._fingerprint = zlib.crc32(f"{sys.version}{lark.__version__}".encode())
        for source in sources:
            with io.FileIO(source) as file:  # unbuffered, since hundreds are read
                self._fingerprint = zlib.crc32(file.readall(), self._fingerprint)

    def read(self) -> T | None:
        with suppress(OSError):
            stored = memoryview(self._file.read_bytes())
            if stored[:4] == self._seal(stored[4:]):
                return cast(T, pickle.loads(stored[4:]))
        return None

    def write(self, value: T) -> bytes:
        """Returns the pickle, whether or not the folder took it."""
        payload = pickle.dumps(value)
        with suppress(OSError):
            self._file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            replace_file(self._file, self._seal(payload) + payload)
        return payload

    def _seal(self, payload: bytes | memoryview) -> bytes:
        """Matches only when both the sources and the stored bytes are unchanged."""
        return zlib.crc32(payload, self._fingerprint).to_bytes(4, "big")


def cached(name: str, sources: Iterable[Path | str], build: Callable[[], T]) -> T:
    slot = Slot[T](name, sources)
    if (value := slot.read()) is not None:
        return value
    payload = slot.write(build())
    gc.collect()  # what was built is larger than what is read back, and leaves much behind
    return cast(T, pickle.loads(payload))


def program_files() -> Iterator[str]:
    """The sources of whatever any part of the program may have shaped."""
    for package in ("assistant", "grammar", "rules"):
        for folder, inner, names in os.walk(Path(__file__).parents[2] / package):
            inner[:] = sorted(name for name in inner if name != "__pycache__")
            sources = (name for name in sorted(names) if not name.startswith("."))
            yield from (f"{folder}{os.sep}{name}" for name in sources if name.endswith(_SOURCES))
