"""`dataclass`, put off until a class is first used.

Making a frozen dataclass compiles six methods. There are hundreds of classes and a line uses a few dozen,
so making them all would be the largest part of starting up. Three of the six are shared instead.
"""

import dataclasses
import sys
from collections.abc import Callable
from functools import cache
from operator import attrgetter
from threading import RLock
from typing import Any, Literal, TypeVar, cast, dataclass_transform

T = TypeVar("T")

_GENERATED = (
    "__init__", "__setattr__", "__delattr__", "__match_args__", "__dataclass_fields__",
    "__dataclass_params__", *["__replace__"] * (sys.version_info >= (3, 13)),
)  # fmt: skip
_UNMADE: list[Callable[[], type]] = []
_MAKING = RLock()


class _StandIn:
    """Holds the place of one generated attribute. Reading it makes the real dataclass."""

    def __init__(self, name: str, make: Callable[[], type]) -> None:
        self._name, self._make = name, make

    def __get__(self, instance: object, owner: type) -> Any:
        found = vars(self._make())[self._name]
        return found.__get__(instance, owner) if callable(found) else found


@cache
def _compared(cls: Any) -> Callable[[object], object]:
    names = [one.name for one in dataclasses.fields(cls) if one.compare]
    return attrgetter(*names) if names else lambda _: ()


def _equal(self: object, other: object) -> Any:
    if type(other) is not type(self):
        return NotImplemented
    values = _compared(cast(Any, type(self)))
    return self is other or values(self) == values(other)


def _hash(self: object) -> int:
    return hash(_compared(cast(Any, type(self)))(self))


def _shown(self: Any) -> str:
    values = ", ".join(f"{one.name}={getattr(self, one.name)!r}" for one in dataclasses.fields(self))
    return f"{type(self).__qualname__}({values})"


def make_all() -> None:
    """For a process that would rather wait now than at some later line."""
    while _UNMADE:
        _UNMADE.pop()()


@dataclass_transform(field_specifiers=(dataclasses.field,))
def dataclass(*, frozen: Literal[True], kw_only: bool = False) -> Callable[[type[T]], type[T]]:
    def defer(cls: type[T]) -> type[T]:
        waiting = [name for name in _GENERATED if name not in vars(cls)]

        def make() -> type[T]:
            with _MAKING:
                if waiting:
                    while waiting:
                        delattr(cls, waiting.pop())
                    cls.__doc__ = cls.__doc__ or cls.__name__  # else one is written, slowly
                    dataclasses.dataclass(cls, frozen=frozen, kw_only=kw_only, eq=False, repr=False)
            return cls

        for name in waiting:
            setattr(cls, name, _StandIn(name, make))
        for name, method in (("__eq__", _equal), ("__hash__", _hash), ("__repr__", _shown)):
            if name not in vars(cls):
                setattr(cls, name, method)
        _UNMADE.append(make)
        return cls

    return defer
