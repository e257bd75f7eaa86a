"""Where a line's text enters. It is cleaned here, once, and told to be a phrase, a directive or a paste."""

from collections.abc import Mapping
from typing import Literal

from assistant.exchange.phrases import creates
from assistant.limits import GLANCE, LONGEST_PASTE
from assistant.text.cleaning import clean, unfenced
from assistant.wording.common import number
from grammar.lexing.scanner import fold
from grammar.parser import OverLimit, Parser, excess_of
from grammar.stat_blocks.layout import has_a_block
from grammar.stat_blocks.lines import tidied
from rules.records import Record

_SIGNS = ("atributos", "attributes", "pericias", "skills")
_BLANKS = "\ufeff \t\r\n"


class Line(Record):
    kind: Literal["silence", "directive", "phrase", "paste"]
    text: str


class Remote(Record):
    """How a line comes from a person, where the host's comes from the terminal."""

    key: str  # theirs in the table's roster
    name: str = ""  # to enter somebody new under, once a line of theirs gets a reply
    event: str = ""  # their front end's name for this line: the same one again is answered, and not played
    attachments: Mapping[str, bytes] = {}
    overheard: bool = False  # said to the room, so there is no reply unless it is plainly for the assistant
    secretly: bool = False  # if it is a roll, "em segredo" is added to it


def entered(raw: str, parser: Parser) -> Line:
    """Raises `OverLimit` for one that is too big to read. Blank lines and comments are silence."""
    is_json = _is_json(raw)
    if is_json or _has_a_stat_block(raw.lstrip(_BLANKS)[:GLANCE], parser):
        if len(raw) > LONGEST_PASTE:
            size, limit = number(len(raw)), number(LONGEST_PASTE)
            raise OverLimit(f"O texto colado tem {size} caracteres, e o limite é {limit}.")
        # A stat block keeps its blank lines and bullets, which part one creature from the next.
        return Line("paste", clean(raw) if is_json else tidied(raw))
    text = "\n".join(part for part in clean(raw).splitlines() if not part.startswith("#"))
    if text.startswith("@"):
        return Line("directive", text)
    if excess := excess_of(text):
        raise OverLimit(excess)
    return Line("phrase" if text else "silence", text)


def _is_json(text: str) -> bool:
    start = unfenced(text).lstrip(_BLANKS)
    return start.startswith(("{", "[")) and start.lstrip("[{ \t\r\n").startswith(('"', "“"))


def _has_a_stat_block(start: str, parser: Parser) -> bool:
    """Cheap for a phrase, which never gets as far as the stat-block grammar."""
    lines = start.splitlines()
    if start.startswith("@") or all(line.lstrip().startswith("#") for line in lines):
        return False
    signs = _SIGNS if len(lines) > 1 else _SIGNS[:2] if start.count(":") > 2 else ()
    folded = fold.__wrapped__(start) if signs else ""  # too long to be worth remembering
    return (
        any(sign in folded for sign in signs)
        and not creates(lines[0], parser)  # a sheet in one line may be typed over several
        and has_a_block(tidied(start))
    )
