"""Prints replies in colour, wrapped to the terminal."""

import os

from rich.console import Console
from rich.text import Text

from assistant.frontends.showing import fitted
from assistant.wording.markup import Style, spans

STYLES = {
    Style.TITLE: "bold",
    Style.GOOD: "green",
    Style.BAD: "red",
    Style.FAINT: "dim",
    Style.PHRASE: "cyan",
}
HANGING_INDENT = 2
NARROWEST = 20


def colourless() -> bool:
    return bool(os.environ.get("NO_COLOR"))


class Printer:
    def __init__(self, console: Console | None = None) -> None:
        self._console = console or Console(color_system=None if colourless() else "auto")

    def show(self, marked: str) -> None:
        shown = fitted(marked, self._console.encoding)
        lines = Text.assemble(*((one.text, STYLES[one.style] if one.style else "") for one in spans(shown)))
        for line in lines.split(allow_blank=True) if marked else ():
            for piece in self._wrapped(line):
                self._console.print(piece, soft_wrap=True)

    def _wrapped(self, line: Text) -> list[Text]:
        """Continuations stay under their line, a little further in when it is a detail."""
        width = max(self._console.width, NARROWEST)
        if line.cell_len <= width:
            return [line]
        text = line[len(line.plain) - len(line.plain.lstrip()) :]
        indent = min(len(line) - len(text), width // 4)
        hanging = indent + HANGING_INDENT if indent else 0
        pieces = text.wrap(self._console, width - hanging)
        for piece in pieces:
            piece.rstrip()
        return [Text(" " * (hanging if at else indent)) + piece for at, piece in enumerate(pieces)]
