"""Cuts a line into words, numbers and signs, folded for matching but tied to where they were typed."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

# Letters and digits part ways, so "2d6" and "goblin1" need no spaces. "1.500" is one number.
_PIECE = re.compile(r"[0-9]{1,3}(?:\.[0-9]{3})+(?![0-9])|[0-9]+|[^\W0-9_]+|!+|\.+|\n|\S")
# What a word processor or a PDF makes of a minus sign and of quotation marks.
TYPOGRAPHY = {
    ord(char): plain
    for plain, chars in {"-": "−–—‐‑‒―﹘﹣－", '"': "“”„‟«»″", "'": "‘’‚‛′"}.items()
    for char in chars
}
_LOOKALIKES = TYPOGRAPHY | {ord("`"): "'", ord("´"): "'", ord("\n"): ";", ord("…"): "..."}


class Word(NamedTuple):
    text: str  # folded
    start: int
    end: int

    @property
    def is_number(self) -> bool:
        return self.text.isascii() and self.text.isdigit()

    @property
    def is_sign(self) -> bool:
        return not self.text.isalnum()


@lru_cache(maxsize=2048)
def fold(text: str) -> str:
    """Lower case, no accents, one kind of dash and of quote."""
    plain = unicodedata.normalize("NFD", text.casefold().translate(_LOOKALIKES))
    return "".join(char for char in plain if not unicodedata.combining(char))


def scan(line: str) -> list[Word]:
    return [Word(_canonical(piece[0]), piece.start(), piece.end()) for piece in _PIECE.finditer(line)]


def _canonical(piece: str) -> str:
    if piece[0] in "0123456789":
        return piece.replace(".", "")
    if piece[0] == "!" and len(piece) > 2:  # shouting, where one or two may be dice notation
        return "..."
    return "..." if piece[0] == "." and len(piece) > 1 else fold(piece)


@lru_cache(maxsize=2048)
def name_key(name: str) -> str:
    """What two spellings of a name must share: "Contra-Ataque" and "contra ataque" have one key."""
    return " ".join(word.text for word in scan(name) if not word.is_sign)
