"""Emphasis inside reply text.

The marks are control characters, which `cleaning.clean` strips from all input, so a player's own
text can never pass for markup. Any other that slips through is dropped here, on its way out.
"""

from collections.abc import Iterator
from enum import Enum

from assistant.text.cleaning import harmless

_END = "\x0f"


class Style(Enum):
    TITLE = "\x01"
    GOOD = "\x02"
    BAD = "\x03"
    FAINT = "\x04"
    PHRASE = "\x05"  # something that the player can type

    def __call__(self, text: object) -> str:
        return f"{self.value}{text}{_END}"


title, good, bad, faint, phrase = Style
_MARKS = {style.value: style for style in Style}
_UNMARK = dict.fromkeys(map(ord, (*_MARKS, _END)))


def quoted(text: str) -> str:
    return f"“{phrase(text)}”"


def plain(marked: str) -> str:
    return harmless(marked.translate(_UNMARK))


def spans(marked: str) -> Iterator[tuple[str, Style | None]]:
    """Each stretch of text with its innermost style."""
    styles: list[Style | None] = [None]
    start = 0
    for at, char in enumerate(f"{marked}{_END}"):
        if char in _MARKS or char == _END:
            if at > start:
                yield harmless(marked[start:at]), styles[-1]
            styles = [*styles, _MARKS[char]] if char in _MARKS else styles[:-1] or [None]
            start = at + 1
