"""The words that a reading left out. An exact answer must not seem to have counted them."""

from assistant.turn import NotUnderstood, Turn
from assistant.wording.common import listed, shortened
from grammar.lexing.tagging import Tagger

_MEANINGFUL = frozenset((
    "NUMBER", "PERSON", "GROUP", "TRAIT", "THING", "OPTION", "CONDITION", "GOAL", "DAMAGE", "NEGATION",
    "BENE",
))  # fmt: skip


def _meanings(tagger: Tagger) -> list[set[str]]:
    return [
        {tag.terminal for tag in tagger.tags(at) if not tag.correction} for at in range(len(tagger.words))
    ]


def has_left_out(turn: Turn, *terminals: str) -> bool:
    taggers = (turn.library.parser.tagger(stretch, turn.names) for stretch in turn.speaker.passed_over)
    return any(not word.isdisjoint(terminals) for tagger in taggers for word in _meanings(tagger))


def heed(turn: Turn, lacks_somebody: bool) -> list[str]:
    """A note on those that could have mattered. A stranger's name is an error where somebody is unsaid."""
    ignored = []
    for stretch in turn.speaker.passed_over:
        words = _meanings(tagger := turn.library.parser.tagger(stretch, turn.names))
        for at, terminals in enumerate(words):
            if lacks_somebody and terminals <= {"ENTRY"} and tagger.looks_like_a_name(at):
                raise NotUnderstood(f"Não há ninguém na mesa com o nome “{tagger.typed(at, at + 1)}”.")
        if any(terminals & _MEANINGFUL for terminals in words):
            ignored.append(f"“{shortened(stretch)}”")
    return [f"Não levei em conta: {listed(ignored)}."] if ignored else []
