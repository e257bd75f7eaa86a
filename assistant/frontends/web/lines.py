"""A line of the log, as the page and `/api/log` get it."""

from typing import Any

from assistant.limits import MEGABYTE
from assistant.storage.log import Played
from assistant.wording.markup import Span, for_players, plain, spans
from grammar.parser import LONGEST_LINE

TERMINAL = "Terminal"
LONGEST_DRAWN = MEGABYTE // 50  # characters; a longer reply goes as plain text
_CHANCES = {
    "success": "Sucesso",
    "raise": "Ampliação",
    "shaken": "Abalar",
    "wound": "Ferir",
    "critical_failure": "Falha Crítica",
}
Rich = list[list[dict[str, Any]]]


def _piece(span: Span, text: str) -> dict[str, Any]:
    marks = {
        "style": span.style and span.style.name.lower(),
        "backstage": span.is_backstage,
        "sides": span.sides,
    }
    return {"text": text, **{name: mark for name, mark in marks.items() if mark}}


def rich(marked: str) -> Rich:
    """Line by line. The brackets around dice go, since the page draws the dice."""
    found = [*spans(marked if len(marked) <= LONGEST_DRAWN else plain(marked))]
    lines: Rich = [[]]
    for at, span in enumerate(found):
        text = span.text
        if at and found[at - 1].sides:
            text = text.removeprefix("]").removeprefix(",") if text.startswith(("]", ", ")) else text
        if at + 1 < len(found) and found[at + 1].sides:
            text = text.removesuffix("[")
        for place, part in enumerate(text.split("\n")):
            lines += [[]] if place else []
            lines[-1] += [_piece(span, part)] if part else []
    return [line for line in lines if line]


def shown(line: Played, is_master: bool) -> dict[str, Any]:
    reply, reasons = (one if is_master else for_players(one) for one in (line.reply, line.details.reasons))
    chances = line.details.chances
    return {
        "number": line.number,
        "speaker": line.details.speaker or TERMINAL,
        "said": (line.details.said or line.typed)[:LONGEST_LINE],
        "text": plain(reply),
        "status": line.details.status,
        "audience": line.audience,
        "rich": rich(reply),
        "reasons": rich(reasons),
        "chances": [[label, chances[name]] for name, label in _CHANCES.items() if name in chances],
    }
