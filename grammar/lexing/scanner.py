"""Cuts a line into words, numbers and signs, folded for matching but tied to where they were typed."""

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache

from rules.records import Record

_JOINER, _BLACK_FLAG = "\u200d", "\U0001f3f4"
_PICTURE = "[\u2190-\u2bff\U0001f000-\U0001faff]"
_STYLE = "[\ufe0f\U0001f3fb-\U0001f3ff]"  # in colour, or a skin tone
_REGION = "[\U000e0061-\U000e007a]{5}\U000e007f"  # spelt after a black flag, for Scotland's and the like
_JOINED_EMOJI = f"({_PICTURE}{_STYLE}?(?:{_JOINER}{_PICTURE}{_STYLE}?)+|{_BLACK_FLAG}{_REGION})"
# Letters and digits part ways, so "2d6" and "goblin1" need no spaces. "1.500" and "c/" stay whole.
_PIECE = re.compile(
    r"[0-9]{1,3}(?:\.[0-9]{3})+(?![0-9])|[0-9]+|\b[cpCP]/(?=[ a-z]|$)|[^\W0-9_]+|!+|\.+|\n"
    rf"|\S(?:{_STYLE}|{_JOINER}\S|[\U000e0061-\U000e007f])*"
)
# What a word processor or a PDF makes of a minus sign and of quotation marks.
TYPOGRAPHY = {
    ord(char): plain
    for plain, chars in {"-": "−–—‐‑‒―﹘﹣－", '"': "“”„‟«»″", "'": "‘’‚‛′"}.items()
    for char in chars
}
_LOOKALIKES = TYPOGRAPHY | {ord("`"): "'", ord("´"): "'", ord("\n"): ";", ord("…"): "..."}


class Word(Record):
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


def translated(text: str, table: Mapping[int, str]) -> str:
    """`str.translate`, but for the invisible characters that hold an emoji together."""
    parts = re.split(_JOINED_EMOJI, text) if _JOINER in text or _BLACK_FLAG in text else [text]
    return "".join(part if at % 2 else part.translate(table) for at, part in enumerate(parts))


def scan(line: str) -> list[Word]:
    return [Word(_canonical(piece[0]), piece.start(), piece.end()) for piece in _PIECE.finditer(line)]


@lru_cache(maxsize=2048)
def _canonical(piece: str) -> str:
    if piece[0] in "0123456789":
        return piece.replace(".", "")
    if piece[0] == "!" and len(piece) > 2:  # shouting, where one or two may be dice notation
        return "..."
    if piece[0] == "." and len(piece) > 1:
        return "..."
    if piece[1:] == "/":
        return piece[0].lower()
    return fold(piece if piece[0].isalnum() or piece.isascii() else piece[0])  # an emoji is one sign


@lru_cache(maxsize=2048)
def name_key(name: str) -> str:
    """What two spellings of a name must share: "Contra-Ataque" and "contra ataque" have one key."""
    return " ".join(word.text for word in scan(name) if not word.is_sign)
