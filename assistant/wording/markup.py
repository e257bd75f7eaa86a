"""Emphasis inside reply text, and what else a front end may make of a stretch of it.

The marks are control characters, which `cleaning.clean` strips from all input, so a player's own
text can never pass for markup. Any other that slips through is dropped here, on its way out.
"""

import re
from collections.abc import Iterator
from enum import Enum
from typing import NamedTuple

from assistant.text.cleaning import harmless

_BACKSTAGE, _DIE, _BAR, _END = "\x06", "\x07", "\x0e", "\x0f"
_MARK = re.compile(r"([\x01-\x06\x0f]|[\x07\x0e]-?[0-9]+\x08)")


class Style(Enum):
    TITLE = "\x01"
    GOOD = "\x02"
    BAD = "\x03"
    FAINT = "\x04"
    PHRASE = "\x05"  # something that the player can type

    def __call__(self, text: object) -> str:
        return f"{self.value}{text}{_END}"


title, good, bad, faint, phrase = Style
_STYLES = {style.value: style for style in Style}


class Span(NamedTuple):
    text: str
    style: Style | None = None  # the innermost
    is_backstage: bool = False
    sides: int = 0  # of the die whose faces the text is; below zero for one that did not count
    share: float | None = None  # of a whole bar, where the text is a row of a chart


def quoted(text: str) -> str:
    return f"“{phrase(text)}”"


def backstage(text: str, only_if: bool = True) -> str:
    """For the game master's eyes alone, inside a reply that the whole table gets."""
    return f"{_BACKSTAGE}{text}{_END}" if only_if and text else text


def thrown(faces: str, sides: int, counts: bool = True) -> str:
    """So that a page can draw the die."""
    return f"{_DIE}{sides if counts else -sides}\x08{faces}{_END}"


def charted(row: str, share: float) -> str:
    """So that a page can draw the bar."""
    return f"{_BAR}{round(1000 * share)}\x08{row}{_END}"


def plain(marked: str) -> str:
    return harmless(_MARK.sub("", marked))


def _pieces(marked: str) -> Iterator[tuple[str, Span]]:
    """Each mark and each stretch of text, with what holds for it. Only a stretch gives its span a text."""
    open_spans = [Span("")]
    for at, piece in enumerate(_MARK.split(marked)):
        inner = open_spans[-1]
        if at % 2 == 0:
            inner = inner._replace(text=piece)
        elif piece == _END:
            open_spans = open_spans[:-1] or [Span("")]
        elif piece in _STYLES:
            open_spans.append(inner := inner._replace(style=_STYLES[piece]))
        elif piece == _BACKSTAGE:
            open_spans.append(inner := inner._replace(is_backstage=True))
        elif piece.startswith(_BAR):
            open_spans.append(inner := inner._replace(share=int(piece[1:-1]) / 1000))
        else:
            open_spans.append(inner := inner._replace(sides=int(piece[1:-1])))
        yield piece, inner


def spans(marked: str) -> Iterator[Span]:
    return (span._replace(text=harmless(span.text)) for _, span in _pieces(marked) if span.text)


def for_players(marked: str) -> str:
    """Without what is backstage, nor the lines that held nothing else."""
    if _BACKSTAGE not in marked:
        return marked
    kept = "".join(_BACKSTAGE if span.is_backstage else piece for piece, span in _pieces(marked))
    lines = ((line.replace(_BACKSTAGE, ""), _BACKSTAGE in line) for line in kept.split("\n"))
    return "\n".join(
        line.rstrip() if is_cut else line for line, is_cut in lines if not is_cut or line.strip()
    )
