"""The conversation at the table. `Session` is the one door to it."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from assistant.conversation.reply import Reply
    from assistant.conversation.session import Session
    from assistant.storage.errors import UnusableTable

__all__ = ["Reply", "Session", "UnusableTable"]
_HOMES = {"Reply": "conversation.reply", "Session": "conversation.session", "UnusableTable": "storage.errors"}


def __getattr__(name: str) -> object:
    """Imports on first use, so that the command decides when to pay for the rest of the program."""
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
