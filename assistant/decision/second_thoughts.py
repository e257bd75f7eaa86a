"""A line that corrects itself, as it would be with the later word in the earlier one's place."""

from collections.abc import Sequence

from assistant.turn import Turn
from grammar.ranking.doubts import second_thoughts_in
from grammar.ranking.reading import Reading
from grammar.ranking.utterance import PLAIN_WORDS, Utterance

_REPLACEABLE = frozenset(("PERSON", "TRAIT", "NUMBER", "THING", "CONDITION"))


def corrected(turn: Turn, said: Utterance, context: Sequence[str]) -> list[Reading]:
    """To be offered, never played unasked."""
    if not (line := _spliced(said)):
        return []
    readings = turn.library.parser.read(line, turn.names, context).readings
    return [one for one in readings[:1] if one.acts and not one.wonders and not one.doubts]


def _spliced(said: Utterance) -> str:
    """ "Ataco o Goblin 1, ou melhor, o Goblin 2" comes to "Ataco o Goblin 2"."""
    if not (first := next(second_thoughts_in(said), None)):
        return ""
    new = max(tag.end for tag in said.exact[first.start] if tag.terminal == first.terminal)
    if said.token(new) != ",":
        return ""  # "o Goblin 1, não o Goblin 2" rules the second out
    after_the_comma = new + 1
    while said.kind(new) in PLAIN_WORDS:
        new += 1
    alike = _REPLACEABLE.intersection(said.tagger.ends(new))
    for old in range(first.start):
        if any(said.tagger.ends(old).get(terminal) == first.start - 1 for terminal in alike):
            while new > after_the_comma and said.kind(old - 1) in PLAIN_WORDS:  # each takes its article along
                old, new = old - 1, new - 1
            return said.tagger.line[: said.words[old].start] + said.tagger.line[said.words[new].start :]
    return ""
