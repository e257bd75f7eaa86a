"""Replies in Discord's markup, cut to its sizes."""

import re

from assistant.wording.markup import Span, Style, spans

LONGEST_MESSAGE = 2000
MOST_MESSAGES = 3  # of one reply; a longer one goes as a file
_PIECE = 300  # characters, which fit in a message however many need an escape
_BREAK = "\u200b"  # invisible, and enough to spoil a mention or a link
_SPECIAL = re.compile(r"[\\*_~|`>#\[\]<-]")
_LIVE = re.compile(r"@|:(?=//)|\.(?=\w+/)")
_WRAPPERS = {Style.TITLE: "**", Style.GOOD: "**", Style.BAD: "**"}
_SIGNS = {Style.GOOD: "🟢 ", Style.BAD: "🔴 "}


def escaped(text: str) -> str:
    """It can no longer format, mention or link."""
    return _defused(_SPECIAL.sub(r"\\\g<0>", text))


def _defused(text: str) -> str:
    return _LIVE.sub(rf"\g<0>{_BREAK}", text)


def _span(span: Span) -> str:
    core = span.text.strip()
    if span.style == Style.PHRASE and core:
        return span.text.replace(core, f"`{_defused(core.replace('`', 'ˋ'))}`")
    wrapper = "~~" if span.sides < 0 else _WRAPPERS.get(span.style or Style.FAINT, "")
    # The break keeps the marks of two neighbours from running together.
    return (
        span.text.replace(core, f"{wrapper}{escaped(core)}{wrapper}{_BREAK * bool(wrapper)}")
        if core
        else span.text
    )


def _lines(marked: str) -> list[list[Span]]:
    lines: list[list[Span]] = [[]]
    for span in spans(marked):
        for at, text in enumerate(span.text.split("\n")):
            lines += [[]] if at else []
            lines[-1] += [
                span._replace(text=text[start : start + _PIECE]) for start in range(0, len(text), _PIECE)
            ]
    return lines


def _line(line: list[Span], is_first: bool) -> list[str]:
    """Its pieces, between which it may be cut. Discord drops indentation, so a detail becomes a quotation."""
    worded = [one for one in line if one.text.strip()]
    if not worded:
        return []
    is_faint = (
        all(one.style in (Style.FAINT, Style.PHRASE) for one in worded) and worded[0].style == Style.FAINT
    )
    is_an_outcome = is_first and any("→" in one.text for one in line)
    sign = next((_SIGNS[one.style] for one in line if one.style in _SIGNS), "") if is_an_outcome else ""
    first, *rest = (re.sub(" {2,}", "\u2003", _span(one)) for one in line[line.index(worded[0]) :])
    return ["> " * line[0].text.startswith(" ") + "-# " * is_faint + sign + first.lstrip(), *rest]


def _size(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def messages(marked: str, heading: str = "") -> list[str]:
    """`heading` is plain text, shown small above the reply."""
    found, lines = [f"-# {escaped(heading)}" if heading else ""], _lines(marked)
    outcome = next((at for at, line in enumerate(lines) if any(one.style != Style.FAINT for one in line)), 0)
    for at, line in enumerate(lines):
        pieces = _line(line, at == outcome)
        whole = "".join(pieces)
        for place, piece in enumerate([whole] if _size(whole) < LONGEST_MESSAGE else pieces):
            joined = found[-1] + "\n" * (not place and bool(found[-1])) + piece
            found[-1:] = [joined] if _size(joined) <= LONGEST_MESSAGE else [found[-1], piece]
    return [one for one in found if one.strip()]
