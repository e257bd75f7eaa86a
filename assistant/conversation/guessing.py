"""The look-up that a line most likely is, when the grammar has no sure reading of it."""

from assistant.library.summaries import by_summary
from assistant.turn import Turn
from grammar.commands.lookup import LookUp
from grammar.lexing.scanner import name_key
from grammar.names.finder import Found, Match
from rules.catalog.entries import Rule

LONGEST_QUESTION = 200  # characters
LONGEST_BARE_NAME = 4  # words
_SIGNS = "?!. /"


def asked_about(turn: Turn, line: str, may_be_an_order: bool) -> LookUp | None:
    finder, text = turn.library.entries, line.strip(_SIGNS)
    if len(line) > LONGEST_QUESTION:
        return None
    if finder.find(text, loosest=Match.SOUND if may_be_an_order else Match.CLOSE):
        return LookUp(text)
    asks, is_short = finder.recall.asks(line), 1 < len(text.split()) <= LONGEST_BARE_NAME
    least = 0.45 if asks else 0.8 if may_be_an_order else 0.4 if is_short else 0.6
    found = finder.recalled(text, least_explained=least)
    is_described = (
        asks
        and not may_be_an_order
        and " que " in f" {name_key(text)} "
        and by_summary(text, turn.catalog.entries)
    )
    words = set(name_key(text).split())
    shares_a_word = found and any(words.intersection(name_key(name).split()) for name in found.names)
    is_a_lone_verb = may_be_an_order and len(words) == 1
    if found and is_a_lone_verb and not shares_a_word and all(" " in name for name in found.names):
        return None  # "rolo" only sounds like a word of "Rock and Roll!"
    may_offer = not may_be_an_order and (asks or (is_short and shares_a_word))
    return LookUp(text) if (found and (found.match < Match.SIMILAR or may_offer)) or is_described else None


def misspelt_title(turn: Turn, line: str) -> LookUp | None:
    """ "Tiro mortau" could be bent into an order, but only by guessing too."""
    text = line.strip(_SIGNS).replace(" 2 ", " duas ")
    found = (
        turn.library.entries.find(text, loosest=Match.SOUND)
        if 1 < len(text.split()) <= LONGEST_BARE_NAME
        else None
    )
    return _unless_a_rule(turn, text, found, Match.SOUND)


def surely_asked_about(turn: Turn, line: str) -> LookUp | None:
    """The item, edge or skill whose name explains most of the line."""
    text = line.strip(_SIGNS)
    found = (
        turn.library.entries.recalled(text, least_explained=0.5) if len(line) <= LONGEST_QUESTION else None
    )
    return _unless_a_rule(turn, text, found, Match.CLOSE)


def _unless_a_rule(turn: Turn, text: str, found: Found[int] | None, loosest: Match) -> LookUp | None:
    if not found or found.match > loosest or isinstance(turn.library.entry(found.items[0]), Rule):
        return None
    return LookUp(text)
