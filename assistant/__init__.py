"""The conversation at the table. `Session` is the one door to it."""

from assistant.reply import Reply
from assistant.session import Session
from assistant.storage.errors import UnusableTable

__all__ = ["Reply", "Session", "UnusableTable"]
