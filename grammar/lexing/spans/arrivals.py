"""The words around creatures: the scenery as they come in, and their numbers."""

from collections.abc import Sequence

from grammar.lexing.lexicon import GUARDS
from grammar.lexing.scanner import Word
from grammar.lexing.spans.base import Ends, Reader, Readings, Span
from grammar.lexing.tags import Tagged

LONGEST_PLACE = 6  # words
_FROM_A_PLACE = frozenset((
    "do", "da", "dos", "das", "no", "na", "nos", "nas", "pelo", "pela", "pelos", "pelas", "atras", "detras",
    "dentro", "entre", "ao", "de", "escondidos", "escondidas", "escondido", "escondida", "vindo", "vindos",
    "esperando", "rondando", "guardando", "patrulhando", "correndo", "rosnando",
))  # fmt: skip


def _whence(line: str, words: Sequence[Word], start: int) -> Ends:
    """ "Dos juncos", "escondidos atrás da porta"."""
    if words[start].text not in _FROM_A_PLACE:
        return
    for end in range(start + 1, min(start + LONGEST_PLACE, len(words)) + 1):
        if not words[end - 1].text.isalpha() or words[end - 1].text in ("e", "com", "que", "como"):
            return
        if len(words[end - 1].text) > 3 or (end > start + 1 and words[end - 1].text not in _FROM_A_PLACE):
            yield end, 6 + 2 * (end - start)


def _next_number(said: Tagged, start: int) -> Readings:
    """The 2 of "esqueletos 1 2 e 3"."""
    around = [word.text for word in said.words[start - 1 : start + 3]]
    is_listed = len(around) == 4 and (around[2].isdigit() or (around[2] == "e" and around[3].isdigit()))
    if is_listed and around[0].isdigit() and around[1].isdigit() and len(around[1]) <= 2:
        yield start + 1, 1, int(around[1])


SPANS: dict[str, Span | Reader] = {
    "NEXT_NUMBER": _next_number,
    "WHENCE": Span(_whence, {
        *GUARDS, "PERSON", "BEAST", "CREATURE", "NUMBER", "ROLE", "ALLEGIANCE", "FIELD", "ATTACK", "ROLL",
        "INTO_THE_FIGHT", "_FROM_BESTIARY", "_ON_STAGE",
    }),
}  # fmt: skip
