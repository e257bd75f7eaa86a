"""What a terminal remembers of its last lines, for pronouns, "de novo" and corrections."""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from grammar import commands
from grammar.commands.base import Command
from rules.dice import expression
from rules.records import Record, stated_fields


class Played(Record):
    """The commands of one line, with everybody named, and the dice that they got."""

    commands: str
    dice: Mapping[int, Sequence[int]] = {}


class Memory(Record):
    actors: tuple[int, ...] = ()  # latest first
    targets: tuple[int, ...] = ()
    latest: tuple[int, ...] = ()  # in either role
    lines: tuple[Played, ...] = ()  # the last order, then its rerolls
    steps: tuple[int, ...] = ()  # of the table's history, which those lines made
    is_stale: bool = False  # something else has been done since
    was_refused: bool = False  # the line before was an order to roll, and the rules would not have it
    is_secret: bool = False  # the last order was
    names_me: bool = False  # "eu" last acted under its name, and so may be "ele"
    is_after_a_sheet: bool = False  # the latest was only made, and has done nothing yet
    odds: str = ""  # the last question about them, as a command
    thing: str = ""  # the item that the last order handled


@cache
def _kinds(base: type[Record] = Record) -> dict[str, Any]:
    """All that a command may hold, by name."""
    found = {name: kind for child in base.__subclasses__() for name, kind in _kinds(child).items()}
    is_held = base.__module__.startswith((commands.__name__, expression.__name__))
    return found | {base.__name__: base} if is_held else found


def packed(orders: Sequence[Command]) -> str:
    def tagged(value: Any) -> dict[str, Any]:
        return {"": type(value).__name__, **stated_fields(value)}

    return json.dumps(orders, default=tagged, ensure_ascii=False, separators=(",", ":"))


def unpacked(text: str) -> list[Command]:
    """Empty for commands that another version wrote and this one does not have."""

    def built(value: Any) -> Any:
        if isinstance(value, dict):
            return _kinds()[value[""]](**{name: built(one) for name, one in value.items() if name})
        return tuple(map(built, value)) if isinstance(value, list) else value

    try:
        return list(built(json.loads(text)))
    except (KeyError, TypeError, ValueError):
        return []
