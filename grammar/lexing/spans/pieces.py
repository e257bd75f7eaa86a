"""Cuts all that stands before a sheet's first figure into pieces, and says what each may be."""

from collections.abc import Hashable
from typing import NamedTuple

from grammar.lexing.lexicon import AUXILIARY, SKIPPED
from grammar.lexing.spans import glossary
from grammar.lexing.spans.base import is_a_figure, reach, terminals_at
from grammar.lexing.tags import Tagged

LONGEST_OPENING = 40  # words
LONGEST_CUE = 4
LEAST_SKILL = 10  # a smaller number after a word is more likely part of a name
FIRST_YEAR = 1000
KINDS = ("ROLE", "ALLEGIANCE", "STANDING", "CLASS", "RANK")
_LABELS = ("FIELD", "VEHICLE_FIGURE", "EVERYTHING_AT")
HEADINGS = ("LEADS_TO", "HEADING", "SKILLS", "_ATTRIBUTES", "_A_RACE")
_AFTER_A_LABEL = frozenset((":", "=", "(", "+", "-", ".", "de", "em", "e"))
_BEFORE_A_LABEL = frozenset(("de", "em", "%"))


class Piece(NamedTuple):
    kind: str  # a cue of the glossary, one of KINDS, "sign", "holds", "number" or "word"
    start: int
    end: int
    value: Hashable = None
    is_titled: bool = False


class Head(NamedTuple):
    pieces: list[Piece]
    ends_in_a_label: bool  # one that no list has, so only its figure shows where the name stops


def _is_labelled(said: Tagged, at: int) -> bool:
    """As in "Força: d8" and "vida de 12"."""
    if (end := reach(said, at, *_LABELS)) in (0, len(said.words)):
        return False
    return is_a_figure(said, end + (said.words[end].text in _AFTER_A_LABEL))


def _is_before_a_label(said: Tagged, at: int) -> bool:
    """As in "d8 em tudo" and "12 de vida", but not the 2 of "Guarda 2 lutar d6"."""
    end = reach(said, at, "NUMBER") or at + 2
    if end >= len(said.words) or reach(said, end, "IN_EVERYTHING"):
        return end < len(said.words)
    if said.words[end].text in _BEFORE_A_LABEL:
        return bool(reach(said, end + 1, "FIELD"))
    return bool(reach(said, end, "RESOURCE")) and not _is_labelled(said, end)


def _first_figure(said: Tagged) -> tuple[int, bool] | None:
    """Where it starts, and whether its label is the word before that."""
    words = said.words
    for at in range(min(len(words), LONGEST_OPENING)):
        if _is_labelled(said, at) or reach(said, at, "BY_THE_DICE", "CURRENCY"):
            return at, False
        if not is_a_figure(said, at) or (at and words[at - 1].text == "d" and words[at].text == "100"):
            continue
        if _is_before_a_label(said, at):
            return at, False
        if _is_a_skill_or_dice(said, at):
            return at, True
    return None


def _is_a_skill_or_dice(said: Tagged, at: int) -> bool:
    word, end = said.words[at], reach(said, at, "NUMBER")
    following = said.words[end].text if 0 < end < len(said.words) else ""
    if not end or (following == "d" and said.words[end].start == word.end):
        return True
    if not (at and word.is_number and LEAST_SKILL <= int(word.text[:5]) < FIRST_YEAR):
        return False
    counts_something = following.endswith("s") and not reach(said, end, "FIELD")
    before = said.words[at - 1]
    return not (counts_something or before.is_sign or glossary.cue(before.text) in ("of", "the"))


def _cue(said: Tagged, at: int, limit: int) -> Piece | None:
    for end in range(min(at + LONGEST_CUE, limit), at, -1):
        text = " ".join(word.text for word in said.words[at:end])
        if text == "e" and said.typed(at, end) in "éÉ":
            return Piece("is", at, end)
        if kind := glossary.cue(text):
            return Piece(kind, at, end)
    return None


def _listed(said: Tagged, at: int, limit: int) -> Piece | None:
    """The longest meaning that the words have. Among equals, the earliest here."""
    tags = [tag for tag in said.tags(at) if tag.end <= limit]
    exact = [tag for tag in tags if not tag.correction or (tag.terminal == "ROLE" and tag.end > at + 1)]
    is_alone = at + 1 == limit or said.words[at + 1].is_sign  # "Curió," is no slip for "crio"
    found = [
        *filter(None, [_cue(said, at, limit)]),
        *(Piece(tag.terminal, at, tag.end, tag.value) for tag in exact if tag.terminal in KINDS),
        *(Piece("holds", at, tag.end, tag.value) for tag in exact if tag.terminal in HEADINGS),
        *(Piece("number", at, tag.end, tag.value) for tag in exact if tag.terminal == "NUMBER"),
        *(
            Piece("makes", at, tag.end)
            for tag in tags
            if tag.terminal == "CREATE" and tag.correction and not is_alone
        ),
        *(Piece("idle", at, tag.end) for tag in exact if tag.terminal in SKIPPED - {AUXILIARY}),
    ]
    return max(found, key=lambda piece: piece.end, default=None)


def _piece(said: Tagged, at: int, limit: int) -> Piece:
    words, word = said.words, said.words[at]
    before = words[at - 1].text if at else "."
    is_glued = 0 < at < limit - 1 and words[at - 1].end == word.start and word.end == words[at + 1].start
    if word.is_sign:
        is_in_a_word = (is_glued and word.text in "-'") or (word.text == "." and _is_a_title(before))
        return Piece("word" if is_in_a_word else "sign", at, at + 1)
    is_titled = said.line[word.start].isupper() and not said.line.isupper()
    listed = _listed(said, at, limit)
    is_last = at + 1 == limit or words[at + 1].is_sign
    opens = before in (".", "!", "...") or (not before.isalnum() and word.text not in ("o", "a"))
    is_a_name = (
        not listed
        or (_is_a_title(word.text) and not is_last and listed.end == at + 1)
        or (listed.kind == "number" and is_titled and is_last)  # "Oito: Agilidade d4"
        or (before == "-" and words[at - 1].end == word.start)
        or (is_titled and not opens and _may_be_in_a_name(said, listed))
    )
    return listed if listed and not is_a_name else Piece("word", at, at + 1, is_titled=is_titled)


def _is_a_title(text: str) -> bool:
    return glossary.noun(text) == "title"


def _may_be_in_a_name(said: Tagged, piece: Piece) -> bool:
    """A capital in mid-sentence makes a name of most words: "cria o Chefe Goblin"."""
    is_shouted = said.typed(piece.start, piece.end).isupper() and len(said.words[piece.start].text) > 1
    is_a_label = piece.kind in (*KINDS, "holds", "player", "makes") or is_shouted
    return not is_a_label and "CREATE" not in terminals_at(said, piece.start)


def head_of(said: Tagged) -> Head | None:
    if not (figure := _first_figure(said)) or not (limit := figure[0]):
        return None
    pieces = [_piece(said, 0, limit)]
    while pieces[-1].end < limit:
        pieces.append(_piece(said, pieces[-1].end, limit))
    if not figure[1]:
        return Head(pieces, False)
    # The label is all of its own part of the line, or else the last word of the name's.
    cut = max((at + 1 for at, one in enumerate(pieces) if one.kind in ("sign", "holds")), default=0)
    has_a_name = any(one.kind == "word" for one in pieces[:cut])
    return Head(pieces[: cut if has_a_name else -1], not has_a_name)
