"""Stat blocks and JSON that arrive in place of a phrase."""

from assistant.conversation import dispatch
from assistant.conversation.interpreter import Outcome, interrupted
from assistant.conversation.reply import Reply
from assistant.dialogue.questions import NeedsAnswer
from assistant.limits import GLANCE, LONGEST_PASTE
from assistant.text.cleaning import clean, unfenced
from assistant.turn import Turn
from assistant.wording.common import number
from grammar.commands.exchange import Paste
from grammar.lexing.lexicon import Lexicon
from grammar.lexing.scanner import fold
from grammar.parser import Parser, excess_of
from rules.refusal import Refusal

_SIGNS = ("atributos", "attributes", "pericias", "skills")


def _is_json(text: str) -> bool:
    start = unfenced(text).lstrip("\ufeff \t\r\n")
    return start.startswith(("{", "[")) and start.lstrip("[{ \t\r\n").startswith(('"', "“"))


def is_a_paste(text: str, parser: Parser) -> bool:
    """Cheap for a phrase, which never gets as far as the stat-block grammar."""
    start = text.lstrip("\ufeff \t\r\n")[:GLANCE]
    if _is_json(text):
        return True
    first, *more = start.splitlines() or [""]
    if start.startswith("@") or not (more or start.count(":") > 2):
        return False
    folded = fold.__wrapped__(start)  # too long to be worth remembering
    if not any(sign in folded for sign in (_SIGNS if more else _SIGNS[:2])) or _creates(first, parser):
        return False
    from assistant.exchange import from_block

    return from_block.is_one(start)


def _creates(line: str, parser: Parser) -> bool:
    """A sheet in one line may be typed over several."""
    if not (opening := " ".join(line.split()[:3])) or excess_of(opening):
        return False
    tagger = parser.tagger(opening, Lexicon(()))
    tags = tagger.tags(0) if tagger.words else ()
    return any(tag.terminal == "CREATE" and not tag.correction for tag in tags)


def excess_in(text: str) -> str:
    """Why the paste is too big to read, or an empty string."""
    if len(text) <= LONGEST_PASTE:
        return ""
    return f"O texto colado tem {number(len(text))} caracteres, e o limite é {number(LONGEST_PASTE)}."


def kept(text: str) -> str:
    """As the log keeps it: with its blank lines and bullets, which part one creature from the next."""
    from grammar.stat_blocks.lines import tidied

    return clean(text) if _is_json(text) else tidied(text)


def play(turn: Turn, text: str) -> Outcome:
    try:
        dispatch.handle(turn, Paste(text))
    except (NeedsAnswer, Refusal) as interruption:
        return interrupted(turn, interruption, [])
    actions = [action.slots | action.results for action in turn.report.actions]
    return Outcome(Reply("ok", "\n".join(turn.report.lines), actions=actions))
