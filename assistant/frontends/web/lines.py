"""A line of the log, as the page and `/api/log` get it."""

from typing import Any

from assistant.limits import MEGABYTE
from assistant.storage.log import Played
from assistant.wording.markup import Span, Style, for_players, plain, spans
from grammar.parser import LONGEST_LINE

TERMINAL = "Terminal"
LONGEST_DRAWN = MEGABYTE // 50  # characters; a longer reply goes as plain text
Rich = list[list[dict[str, Any]]]


def _piece(span: Span, text: str) -> dict[str, Any]:
    marks = {
        "style": span.style and span.style.name.lower(),
        "backstage": span.is_backstage,
        "sides": span.sides,
    }
    return {"text": text, **{name: mark for name, mark in marks.items() if mark}}


def _bare(found: list[Span], at: int) -> str:
    """Without the brackets of dice and the quotes of a phrase, which the page sets apart itself."""
    text, (before, after) = (
        found[at].text,
        (found[one] if 0 <= one < len(found) else Span("") for one in (at - 1, at + 1)),
    )
    if before.sides and text.startswith(("]", ", ")):
        text = text[1:]
    text = text.removesuffix("[") if after.sides else text
    text = text.removeprefix("”") if before.style == Style.PHRASE else text
    return text.removesuffix("“") if after.style == Style.PHRASE else text


def rich(marked: str) -> Rich:
    """Line by line. A row of a chart is one piece, with its label, its figure and its share of the bar."""
    found = [*spans(marked if len(marked) <= LONGEST_DRAWN else plain(marked))]
    lines: Rich = [[]]
    for at, span in enumerate(found):
        if span.share is None:
            for place, part in enumerate(_bare(found, at).split("\n")):
                lines += [[]] if place else []
                lines[-1] += [_piece(span, part)] if part else []
        elif not (lines[-1] and "share" in lines[-1][0]):
            label, _, figure = span.text.strip().rpartition(" ")
            lines[-1] = [{"text": label.strip(), "figure": figure, "share": span.share}]
    return [line for line in lines if line]


def shown(line: Played, is_master: bool) -> dict[str, Any]:
    reply, reasons = (one if is_master else for_players(one) for one in (line.reply, line.details.reasons))
    return {
        "number": line.number,
        "speaker": line.details.speaker or TERMINAL,
        "said": (line.details.said or line.typed)[:LONGEST_LINE],
        "text": plain(reply),
        "status": line.details.status,
        "audience": line.audience,
        "rich": rich(reply),
        "reasons": rich(reasons),
    }
