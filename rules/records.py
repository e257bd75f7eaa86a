"""`dataclass`, put off until a class is first used.

Making a frozen dataclass compiles six methods. There are hundreds of classes and a line uses a few dozen,
so making them all would be the largest part of starting up.
"""

import dataclasses
import sys
from collections.abc import Callable
from threading import RLock
from typing import Any, TypeVar, dataclass_transform

T = TypeVar("T")

_GENERATED = (
    "__init__", "__repr__", "__eq__", "__hash__", "__setattr__", "__delattr__", "__match_args__",
    "__dataclass_fields__", "__dataclass_params__", *["__replace__"] * (sys.version_info >= (3, 13)),
)  # fmt: skip
_MAKING = RLock()


class _StandIn:
    """Holds the place of one generated attribute. Reading it makes the real dataclass."""

    def __init__(self, name: str, make: Callable[[], type]) -> None:
        self._name, self._make = name, make

    def __get__(self, instance: object, owner: type) -> Any:
        found = vars(self._make())[self._name]
        return found.__get__(instance, owner) if callable(found) else found


@dataclass_transform(field_specifiers=(dataclasses.field,))
def dataclass(*, frozen: bool, kw_only: bool = False) -> Callable[[type[T]], type[T]]:
    def defer(cls: type[T]) -> type[T]:
        waiting = [name for name in _GENERATED if name not in vars(cls)]

        def make() -> type[T]:
            with _MAKING:
                if waiting:
                    while waiting:
                        delattr(cls, waiting.pop())
                    cls.__doc__ = cls.__doc__ or cls.__name__  # else one is written, slowly
                    dataclasses.dataclass(cls, frozen=frozen, kw_only=kw_only)
            return cls

        for name in waiting:
            setattr(cls, name, _StandIn(name, make))
        return cls

    return defer
