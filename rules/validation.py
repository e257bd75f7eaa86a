"""The readers of each type: msgspec's for what this program wrote, and pydantic's for what anyone did."""

from functools import cache
from threading import RLock
from typing import Any, TypeVar, cast

import msgspec
import pydantic

T = TypeVar("T")
_BUILDING = RLock()  # each library leaves a half-made reader in sight while it builds one


def decoded(kind: type[T], text: str | bytes) -> T:
    return cast(T, _decoder(cast(Any, kind)).decode(text))


def validator(kind: type[T]) -> "pydantic.TypeAdapter[T]":
    return _adapter(cast(Any, kind))


@cache
def _decoder(kind: Any) -> Any:
    with _BUILDING:
        return msgspec.json.Decoder(kind, strict=False)


@cache
def _adapter(kind: Any) -> "pydantic.TypeAdapter[Any]":
    with _BUILDING:
        return pydantic.TypeAdapter(kind)  # most of pydantic loads only now
