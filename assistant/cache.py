"""Keeps slow preparations in the user's own cache folder. A missing, stale or damaged entry is rebuilt."""

import gc
import io
import pickle
import sys
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar, cast

import lark
from platformdirs import user_cache_path

from assistant.files import replace_file

T = TypeVar("T")


def cached(name: str, sources: Iterable[Path | str], build: Callable[[], T]) -> T:
    fingerprint = zlib.crc32(f"{sys.version}{lark.__version__}".encode())
    for source in sources:
        fingerprint = zlib.crc32(_checksum(source), fingerprint)
    file = user_cache_path("curinga", appauthor=False) / f"{name}.pickle"
    with suppress(OSError):
        stored = memoryview(file.read_bytes())
        if stored[:4] == _seal(stored[4:], fingerprint):
            return cast(T, pickle.loads(stored[4:]))
    payload = pickle.dumps(build())
    gc.collect()  # what was built is larger than what is read back, and leaves much behind
    with suppress(OSError):
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        replace_file(file, _seal(payload, fingerprint) + payload)
    return cast(T, pickle.loads(payload))


def _checksum(source: Path | str) -> bytes:
    with io.FileIO(source) as file:  # unbuffered, since hundreds are read
        return zlib.crc32(file.readall()).to_bytes(4, "big")


def _seal(payload: bytes | memoryview, fingerprint: int) -> bytes:
    """Matches only when both the sources and the stored bytes are unchanged."""
    return zlib.crc32(payload, fingerprint).to_bytes(4, "big")
