"""Why a roll is made, and with what. It is dropped or only shown, so it must not change the roll."""

from collections.abc import Iterator, Sequence, Set

from grammar.lexing import nouns
from grammar.lexing.lexicon import GUARDS
from grammar.lexing.scanner import Word
from grammar.lexing.spans.base import (
    LINKS,
    LONGEST,
    SEPARATORS,
    Ends,
    Reader,
    Readings,
    Span,
    is_die_letter,
    runs,
)
from grammar.lexing.tags import Tagged

_JOINTS = frozenset(
    (*LINKS, "e", "com", "c", "pra", "para", "pro", "por", "ao", "que", "sobre", "se", "nos", "nas")
)
_ARTICLES = ("o", "a", "os", "as", "um", "uma")
_SINCE = (
    "pq",
    "porque",
    "pois",
    "pela",
    "pelo",
    "pelas",
    "pelos",
    "devido",
    "por causa",
    "por conta",
    "por estar",
    "por ser",
    "por ter",
    "por terem",
    "de tanto",
    "so de",
)
_DETAILS = frozenset(("dado", "dados", "bonus", "penalidade", "vantagem", "desvantagem", "+", "-"))
_OF_VERBS = ("a", "e", "m", "i", "z", "ar", "er", "ir", "ndo")
# These tell how somebody is, or what they think, and no deed.
_STATIVE = frozenset((
    "e", "eh", "ta", "esta", "tao", "estao", "fica", "ficam", "tem", "acha", "gosta", "odeia", "adora",
    "parece", "sabe", "conhece", "precisa", "prefere", "quer", "pode", "comeca", "termina", "continua",
    "aprende", "treina", "melhora", "aumenta", "escolhe", "recebe", "consegue", "passa", "falha", "erra",
    "acerta", "pergunta", "explica",
))  # fmt: skip


def _reason(line: str, words: Sequence[Word], start: int) -> Ends:
    if words[start].text.isalpha() and not is_die_letter(words, start):
        yield start + 1, 12


def _implement(line: str, words: Sequence[Word], start: int) -> Ends:
    """A few plain words, which neither begin nor end with a link: "pé de cabra"."""
    for end in runs(words, start, ("e", "no", "na", "em", "com", "pra", "para", "que", "contra")):
        last = words[end - 1].text
        if (
            not last.isalpha()
            or is_die_letter(words, end - 1)
            or end - start > 3
            or words[start].text in LINKS
        ):
            return
        if last not in LINKS:
            yield end, 3 + 3 * (end - start)


def _purpose(line: str, words: Sequence[Word], start: int) -> Ends:
    """An infinitive and plain words, to a pause or a detail of the roll: "pular o muro", "não cair"."""
    verb = next((word.text for word in words[start:] if word.text not in ("nao", "n", "me", "se")), "")
    if verb.endswith(("ar", "er", "ir")):
        last = next((at for at in range(start, len(words)) if not words[at].text.isalpha()), len(words))
        ends = (end for end in range(start + 1, last + 1) if _is_a_break(words, end))
        yield from ((end, 12 + 4 * (end - start)) for end in ends)


def _is_a_break(words: Sequence[Word], at: int) -> bool:
    texts = [word.text for word in words[at : at + 3]]
    is_a_detail = texts[:1] == ["com"] and not _DETAILS.isdisjoint(texts)
    is_a_stake = texts[:1] == ["senao"] or texts[:2] in (["se", "falhar"], ["quem", "falhar"])
    return not texts or texts[0] in (*SEPARATORS, ".", "!", "...") or is_a_detail or is_a_stake


def _plain_ends(words: Sequence[Word], start: int) -> Iterator[int]:
    """After each plain word that a phrase may end in. The 19 of "quarto 19" is one."""
    for at in range(start, min(start + LONGEST, len(words))):
        text = words[at].text
        is_a_label = at > start and text.isdigit() and nouns.is_a(words[at - 1].text, "numbered")
        if not (is_a_label or text.isalpha()) or is_die_letter(words, at):
            return
        if text not in _JOINTS:
            yield at + 1


def _is_a_verb(text: str) -> bool:
    return len(text) > 1 and text.endswith(_OF_VERBS) and text not in _STATIVE and text not in _JOINTS


def _story(said: Tagged, start: int, barred: Set[str]) -> Readings:
    held, words = set[str](), said.words
    ends = [*_plain_ends(words, start)]
    for at in range(start, max(ends, default=start)):
        is_reflexive = (
            words[at].text == "se" and _is_a_verb(words[at + 1].text) and len(words[at + 1].text) > 3
        )
        held |= set() if is_reflexive else said.meanings(at)
        if not held.isdisjoint(barred) or (held & _THINGS and held & _HANDLING):
            return
        if at + 1 in ends:
            yield at + 1, 10 + 2 * (at - start), said.typed(start, at + 1)


def _endeavour(said: Tagged, start: int) -> Readings:
    """What somebody does, from its verb on: "conduz o vapor entre os bancos de areia"."""
    if _is_a_verb(next((one.text for one in said.words[start : start + 2] if one.text != "se"), "")):
        yield from _story(said, start, _NO_DEED)


def _mishap(said: Tagged, start: int) -> Readings:
    """What befalls somebody, with its own subject: "o teto desaba"."""
    if start and said.words[start - 1].text in _ARTICLES and nouns.may_name(said.words[start].text):
        yield from _story(said, start, _NO_MISHAP)


def _grounds(line: str, words: Sequence[Word], start: int) -> Ends:
    """To a pause: "por causa da marcha na chuva"."""
    opening = [one.text for one in words[start : start + 2]]
    ends = [*_plain_ends(words, start)] if opening[0] in _SINCE or " ".join(opening) in _SINCE else []
    for end in ends:
        if end > start + 1 and (_is_a_break(words, end) or words[end].is_sign):
            yield end, 10 + 2 * (end - start)


# What a story beside an order may not hold, since it could change the order or be one.
_OF_THE_GAME = frozenset((
    *GUARDS, "PERSON", "GROUP", "MEMBERS", "CORE", "BENE", "LUCK", "RESOURCE", "BURDEN", "CONDITION", "LEVEL",
    "BONUS", "EXTRA_DICE", "SURE_SPELL", "POISON", "LACED", "UNPLAYED", "PERK", "AGAIN", "A_FEW", "_DAMAGE",
    "_RAISE", "_TEST", "_INITIATIVE", "_OPPOSED", "_VERSUS", "_AN_ADVANCE", "_FEAR", "_THE_TASK", "SCENE",
    "POTION", "_ON_FAILURE", "_IF_PASSED", "_SHEET", "ODDS", "WORTH", "SECRETLY", "_NO_LONGER", "AILMENT",
))  # fmt: skip
_NO_DEED = _OF_THE_GAME | {
    "SUPPORT",
    "_BACKING",
    "TRY",
    "RELOAD",
    "CONJURE",
    "PUSH",
    "CALM",
    "OPTION",
    "BEAST",
}
_NO_MISHAP = _OF_THE_GAME | {"EVERYONE", "ELEMENT", "HARMFUL", "BEAST", "CREATURE", "OPTION"}
# Together, these would change a sheet.
_THINGS = frozenset(("THING", "GOODS", "SUPPLY"))
_HANDLING = frozenset((
    "GAIN", "FIND", "PICK_UP", "DROP", "READY", "USE_UP", "MAKE_USE", "THROW", "TOSS", "WIELD", "GIVE",
    "HAND", "RUIN",
))  # fmt: skip

SPANS: dict[str, Span | Reader] = {
    "ENDEAVOUR": _endeavour,
    "MISHAP": _mishap,
    "GROUNDS": Span(_grounds, {
        *_OF_THE_GAME - {"STORY"}, "EVERYONE", "TRAIT", "OPTION", "WEATHER", "DISEASE", "BEAST", "PLEASE",
        "MINUTES", "_ROUNDS",
    }),
    "REASON": Span(_reason, {
        *GUARDS, "PERSON", "TRAIT", "FIGURE", "RESOURCE", "BURDEN", "BENE", "EDGE", "HINDRANCE", "_TARGET",
        "_RAISE", "DEED",
    }),
    "IMPLEMENT": Span(_implement, {
        *GUARDS, "PERSON", "GROUP", "EVERYONE", "NUMBER", "TRAIT", "COMBAT_SKILL", "LUCK", "BENE", "LEVEL",
        "BONUS", "EXTRA_DIE", "_DAMAGE", "_DEALING_DICE", "_INSPIRATION", "_DIE_WORD", "_AGAIN", "_ANOTHER",
    }),
    "PURPOSE": Span(_purpose, {
        "PERSON", "NUMBER", "LEVEL", "BONUS", "BENE", "LUCK", "CONDITION", "STORY", "ELSEWHEN", "_RAISE",
        "_AND", "_AGAIN", "GROUP", "EVERYONE", "DEED", "ODDS", "WORTH", "_WHEN_FAILED",
    }),
}  # fmt: skip
