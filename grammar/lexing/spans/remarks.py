"""What is said beside an order and changes nothing in it: where they flee to, why a line is undone."""

from collections.abc import Sequence

from grammar.lexing.lexicon import GUARDS
from grammar.lexing.notation import is_glued
from grammar.lexing.scanner import Word
from grammar.lexing.spans.base import LINKS, LONGEST, Ends, Reader, Readings, Span, reach
from grammar.lexing.spelling import is_common
from grammar.lexing.tags import Tagged

SHORTEST_NOTE = 3  # words
LONGEST_PLAYER = 3
_NOBODY = (
    "_MASTER",
    "THING",
    "CONDITION",
    "RESOURCE",
    "BURDEN",
    "BENE",
    "RACE",
    "ROLE",
    "_QUESTION",
    "ENTRY",
)
_PAUSES = (",", ";", ":", ".", "...", "!", "-", "(")
_ARTICLES = ("o", "a", "os", "as", "um", "uma")
_WAYS = (
    "pelo", "pela", "pelos", "pelas", "por", "pro", "pra", "pros", "pras", "para", "no", "na", "nos", "nas",
    "num", "numa", "em", "de", "do", "da", "a", "rumo", "entre", "com",
)  # fmt: skip
_NEARBY = ("tras", "atras", "perto", "cima", "lado")  # whoever goes there is still in the fight
_BECAUSE = ("que", "q", "porque", "pq", "pois")
_GOES_ON = ("e", "se", "caso", "mas", "depois", "quando", "ou")
# A reason tells how things were or stand, where a further order would say what is done.
_TELLING = frozenset((
    "era", "eram", "foi", "foram", "tinha", "tinham", "ta", "esta", "tao", "estao", "nao", "nem", "tem",
    "devia", "disse", "errado", "errada", "engano", "quis", "fiz", "fez", "esqueci", "confundi", "ia", "quer",
    "queria", "prefere",
))  # fmt: skip
_PAST = ("ou", "ei", "iu", "eu", "ava", "avam", "aram", "eram", "iram")
_SOMEBODY = frozenset(("PERSON", "GROUP", "MEMBERS", "EVERYONE"))
_AN_ORDER = frozenset(("CORE", "NUMBER", "_AGAIN", "_NEXT", "_INITIATIVE", "_REDO", "RETRACTION"))


def _plain_end(words: Sequence[Word], start: int, stops: Sequence[str] = ()) -> int:
    """Where the plain words end, or their start if there are too many."""
    ends = (at for at in range(start, len(words)) if not words[at].text.isalpha() or words[at].text in stops)
    end = next(ends, len(words))
    return end if end - start <= LONGEST else start


def _whither(line: str, words: Sequence[Word], start: int) -> Ends:
    """ "Pelo duto da lavanderia", "ganindo"."""
    first, end = words[start].text, _plain_end(words, start, (*_GOES_ON, *_NEARBY))
    if (
        not words[start - 1].is_sign
        and not (
            first == "de" and end > start + 1 and words[start + 1].text.endswith("r")
        )  # "foge de lavar louça"
        and end > start + (first in _WAYS)
        and (first in _WAYS or first[-3:] == "ndo")
    ):
        yield end, 4 + end - start


def _befallen(line: str, words: Sequence[Word], start: int) -> Ends:
    """With no object, which the "ele" after it might stand for: "vira água", but not "segura o anel"."""
    end = _plain_end(words, start, _ARTICLES)
    if start < end < len(words) and words[end].text in _PAUSES and words[start].text not in (*LINKS, "e"):
        yield end, 6 + end - start


def _tells(words: Sequence[Word]) -> bool:
    is_told = any(one.text in _TELLING or (len(one.text) > 3 and one.text.endswith(_PAST)) for one in words)
    is_one_thought = not any(one.text == "e" or one.text == "?" for one in words)
    return len(words) > 1 and is_told and is_one_thought and words[0].text not in (*_GOES_ON, *_PAUSES)


def _afterthought(line: str, words: Sequence[Word], start: int) -> Ends:
    before = words[start - 1].text
    if (before in _PAUSES or (words[start].text in _BECAUSE and before not in LINKS)) and _tells(
        words[start:]
    ):
        yield len(words), 8


def _excuse(line: str, words: Sequence[Word], start: int) -> Ends:
    for end in range(start, len(words)):
        if words[end].text in _PAUSES and _tells(words[start:end]):
            yield end, 8


def _noted(line: str, words: Sequence[Word], start: int) -> Ends:
    """All that comes before a closing "anota aí"."""
    for end in () if start else range(SHORTEST_NOTE, len(words)):
        if words[end].text in _PAUSES and line[words[end].start + 1 :][:1] == " ":
            yield end, 16


def _backdrop(line: str, words: Sequence[Word], start: int) -> Ends:
    """Where and when tonight's game is set. "Pra ver o clima" would make a roll of the d100."""
    if words[start].text not in ("pra", "para", "contra", "x", "vezes") and words[start].text.isalpha():
        yield len(words), 10 + len(words) - start


def _scene_aim(line: str, words: Sequence[Word], start: int) -> Ends:
    """What a scene is about: "descer o sino", or after a link, "fuga da torre"."""
    before = next((one.text for one in reversed(words[:start]) if one.text not in _ARTICLES), "")
    first, end = words[start].text, _plain_end(words, start)
    is_a_deed = first.endswith(("ar", "er", "ir"))
    if first not in LINKS and (
        is_a_deed or before in (":", "-", "de", "do", "da", "no", "na", "pra", "para")
    ):
        yield from ((at, 12 + 2 * (at - start)) for at in range(start + 1, end + 1))


def _player(said: Tagged, start: int) -> Readings:
    """Somebody's name or handle, which no table lists: it may be of a person who has yet to arrive."""
    names = 0
    for at, word in enumerate(said.words[start:], start):
        is_in_a_handle = at > start and is_glued(said.words, at)  # "kiko_99"
        if not is_in_a_handle:
            names += 1
            is_a_name = (
                word.text in said.given_names or said.line[word.start].isupper() or not is_common(word.text)
            )
            if names > LONGEST_PLAYER or word.text in (*LINKS, "hoje", "agora") or not is_a_name:
                return
            if reach(said, at, *_NOBODY):
                return
        if not word.is_sign:
            yield at + 1, 10 + names, (said.typed(start, at + 1), said.words[start].text in said.given_names)


SPANS: dict[str, Span | Reader] = {
    "PLAYER": _player,
    "WHITHER": Span(_whither, {
        *GUARDS, *_SOMEBODY, "NUMBER", "CORE", "TRAIT", "AT_PRONOUN", "OF_PRONOUN", "_RUNNING", "_MELEE",
        "BLOW", "_DAMAGE", "BENE", "_RUNNING_DIE", "AILMENT", "_IN_THE_CHASE", "A_COVER",
    }),
    "BEFALLEN": Span(_befallen, {*_SOMEBODY, "NUMBER", "CORE", "NEGATION", "ELSEWHEN"}),
    "AFTERTHOUGHT": Span(_afterthought, _AN_ORDER),
    "EXCUSE": Span(_excuse, _AN_ORDER),
    "NOTED": Span(_noted, {*_SOMEBODY, "NUMBER", "CORE", "RESOURCE", "BURDEN", "BENE", "I"}),
    "BACKDROP": Span(_backdrop, {
        "PERSON", "CORE", "CREATE", "_CHARACTER", "FIELD", "_D", "_INITIATIVE", "NEGATION",
        "_QUESTION", "NOTE_DOWN", "A_COUNTER", "_A_TABLE", "GAME",
    }),
    "SCENE_AIM": Span(_scene_aim, {
        *_SOMEBODY, "NEGATION", "NUMBER", "CORE", "TASK_LEVEL", "DANGEROUS", "_ROUNDS", "_TOKENS", "_VERSUS",
    }),
}  # fmt: skip
