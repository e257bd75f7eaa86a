"""Where a letter or a sign is dice notation."""

from collections.abc import Sequence

from grammar.lexing.scanner import Word
from rules.dice.expression import TRAIT_SIDES

_AFTER_A_DIE = frozenset({"ACE", "KEEP", "_ACES_FROM", "TALLY", "_FAILING", "_WILD_SIDES"})
_BEFORE_A_NUMBER = frozenset(
    {
        "NO_WILD",
        "_ACES_FROM",
        "TALLY",
        "_FAILING",
        "_WILD_SIDES",
        "_AIMED_AT",
        "_RAISE_STEP",
        "_TARGET_AND_STEP",
    }
)
MARKS = _AFTER_A_DIE | _BEFORE_A_NUMBER | {"_FATE"}


def is_glued(words: Sequence[Word], at: int) -> bool:
    """To the word before it."""
    return 0 < at < len(words) and words[at - 1].end == words[at].start


def follows_a_die(words: Sequence[Word], at: int) -> bool:
    """As the "!" of "2d6!" does, and not the one of "tirei 6!"."""
    return at > 1 and is_glued(words, at) and is_glued(words, at - 1) and words[at - 2].text == "d"


def is_mark(terminal: str, words: Sequence[Word], start: int, end: int) -> bool:
    """Whether one of `MARKS` is written as notation. Words in full always are."""
    text = words[start].text
    if end > start + 1 or len(text) > 2:
        return True
    if terminal == "_FATE":
        return start > 0 and words[start - 1].is_number
    if terminal in _AFTER_A_DIE and not is_glued(words, start):
        return False
    if text == "!" and words[start - 1].text.isalpha() and not is_glued(words, start - 1):
        return False  # "1d8 logo!"
    if terminal not in _BEFORE_A_NUMBER and text != "d":
        return True
    if not (is_glued(words, end) and words[end].is_number):
        return False
    if text == "d":  # the second one of "4d6d1"
        return follows_a_die(words, start) or words[start - 1].text in ("!", "}")
    return terminal != "NO_WILD" or words[end].text in map(str, TRAIT_SIDES)
