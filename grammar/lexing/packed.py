"""A mapping that is quick to unpickle, because each value stays as bytes until it is asked for."""

import marshal
from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeVar

V = TypeVar("V")


class Packed(Mapping[str, V]):
    def __init__(self, plain: Mapping[str, Any], build: Callable[[Any], V], most_kept: int = 1024) -> None:
        """`plain` holds only built-in types, and `build` makes a value of each."""
        self._packed = {key: marshal.dumps(value) for key, value in plain.items()}
        self._build, self._most_kept = build, most_kept
        self._built: dict[str, V] = {}

    def __getitem__(self, key: str) -> V:
        if key not in self._built:
            if len(self._built) >= self._most_kept:
                self._built.clear()  # else memory would grow all evening
            self._built[key] = self._build(marshal.loads(self._packed[key]))
        return self._built[key]

    def get(self, key: str, default: Any = None) -> Any:
        return self[key] if key in self._packed else default

    def __iter__(self) -> Iterator[str]:
        return iter(self._packed)

    def __len__(self) -> int:
        return len(self._packed)
