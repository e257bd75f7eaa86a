"""One reading of a run of words, and the line that has them."""

from collections.abc import Hashable
from typing import NamedTuple, Protocol

from grammar.lexing.scanner import Word


class Tag(NamedTuple):
    """One reading of the words from `start` up to `end`."""

    terminal: str  # empty for a word that is passed over
    start: int
    end: int
    value: Hashable
    cost: int
    correction: str = ""  # what the words were taken for, if they had a typo
    doubtful: bool = False
    intended: bool = False
    only_intended: bool = False
    is_infinitive: bool = False


class Tagged(Protocol):
    """A line with its tags, as the tagger has it."""

    line: str
    words: list[Word]
    given_names: frozenset[str]

    def typed(self, start: int, end: int) -> str: ...
    def tags(self, at: int) -> list[Tag]: ...
    def ends(self, at: int) -> dict[str, int]: ...
    def free_tags(self, at: int, terminal: str) -> list[Tag]: ...
    def meanings(self, at: int) -> set[str]: ...
    def is_of_the_table(self, at: int) -> bool: ...
    def may_be(self, at: int, terminal: str) -> bool: ...
