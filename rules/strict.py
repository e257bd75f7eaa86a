"""The base of every record that is read from a file."""

from typing import ClassVar


class Strict:
    """Makes pydantic refuse unknown keys, without importing it."""

    __pydantic_config__: ClassVar[dict[str, str]] = {"extra": "forbid"}
