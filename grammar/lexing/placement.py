"""The terminals that depend on the words around them, each with the test of where it may stand.

A test may ask for the tags only of later words.
"""

from collections.abc import Callable, Sequence
from itertools import pairwise, takewhile
from typing import cast

from grammar.lexing import notation, spelling
from grammar.lexing.scanner import Word, name_key
from grammar.lexing.spans.base import is_die_letter
from grammar.lexing.tags import Tag, Tagged

# In "-2 cobertura" the word only explains the number, and must not count a second time.
BOUND_TO_A_NUMBER = {"MOTIVE": -1, "CAUSE": -1, "MOTIVE_FIRST": 1}  # the side that the number is on
OF_DICE = frozenset({"_D", *notation.MARKS})

_BEFORE_A_QUESTION = ("o", "quero", "eu", "poderia", "posso", "queria", "de")
_BEFORE_A_MEMBER = ("o", "no", "do", "pro", "na", "da")
_AFTER_A_FIGURE = ("d", "de", "o", "a", "x", "/", "%", "mil")
_AFTER_AN_EDGE = ("e", "pro", "pra", "para", "no", "na")
_OF_A_ROLL = ("rola", "rolo", "role", "test", "jogada")
_ONE = ("um", "uma", "num", "numa", "algum", "alguma", "outro", "outra", "nenhum", "nenhuma")
_DIE_SIZES = (4, 6, 8, 10, 12, 20, 30, 100)
_TAKE_A_CLITIC = frozenset(("ATTACK", "STRIKE", "CHALLENGE", "SUPPORT", "TAUNT", "SCARE"))


def _text(line: Tagged, at: int) -> str:
    return line.words[at].text if 0 <= at < len(line.words) else ""


def _typed(line: Tagged, tag: Tag) -> str:
    return line.typed(tag.start, tag.end).lower()


def _following(line: Tagged, tag: Tag) -> list[Tag]:
    return line.tags(tag.end) if tag.end < len(line.words) else []


def is_short_for_de(words: Sequence[Word], at: int) -> bool:
    sides = words[at + 1].text if at + 1 < len(words) else ""
    return not (is_die_letter(words, at) or sides in map(str, _DIE_SIZES[:5]))


def _mark(line: Tagged, tag: Tag) -> bool:
    is_bent = bool(tag.correction) and len(_typed(line, tag)) <= spelling.SHORT
    return not is_bent and notation.is_mark(tag.terminal, line.words, tag.start, tag.end)


def _die(line: Tagged, tag: Tag) -> bool:
    """Glued to its number, or as dictation writes it: "dois dê seis"."""
    is_written = len(_text(line, tag.start)) == 1 and is_die_letter(line.words, tag.start)
    is_the_letter = tag.terminal == "_D" and _typed(line, tag) in ("d", "dê")
    sizes = (one.terminal == "NUMBER" and one.value in _DIE_SIZES for one in _following(line, tag))
    return not tag.correction and (is_written or (is_the_letter and any(sizes)))


def _filler(line: Tagged, tag: Tag) -> bool:
    """Dropping the comma of "2d6+1, d8" would read 1d8, and "como mestre" calls nobody."""
    if _text(line, tag.start) == "mestre" and _text(line, tag.start - 1) in ("como", "de"):
        return False
    if _text(line, tag.start) == "e" and tag.end == tag.start + 1:  # only where it takes up the line before
        is_first = all(word.is_sign or word.text == "ah" for word in line.words[: tag.start])
        return is_first and _typed(line, tag) == "e"
    is_between_dice = _text(line, tag.start + 1) == "d" and _text(line, tag.start - 1).isdigit()
    return not (is_between_dice and _text(line, tag.start) in ",.")


def _and(line: Tagged, tag: Tag) -> bool:
    if _text(line, tag.start) == "!":  # "2d6! dano" keeps its Aces
        return not notation.follows_a_die(line.words, tag.start)
    return _typed(line, tag) != "é"


def _and_number(line: Tagged, tag: Tag) -> bool:
    """The 2 of "no Afogado 1, 2d4 de dano" counts dice."""
    after = tag.end + 1
    return _text(line, after) != "d" or line.words[after].start > line.words[tag.end].end


def _beside_its_number(line: Tagged, tag: Tag) -> bool:
    return _text(line, tag.start - 1 if BOUND_TO_A_NUMBER[tag.terminal] < 0 else tag.end) != ","


def _everyone(line: Tagged, tag: Tag) -> bool:
    if _typed(line, tag) in ("grupo", "galera", "bando", "pessoal"):  # whose article is in the word before
        before, earlier = _text(line, tag.start - 1), _text(line, tag.start - 2)
        return before in ("pro", "pra", "do", "da") and earlier not in ("rolagem", "teste")
    if _typed(line, tag) == "cada":
        return not _text(line, tag.end).isalnum() and _text(line, tag.start - 1) in ("pra", "para", "p", "de")
    return not tag.start or _typed(line, tag) != "nos"


def _question(line: Tagged, tag: Tag) -> bool:
    """ "Pra ver o que tem" and "que eu quero" ask nothing."""
    lead = [word.text for word in line.words[: tag.start]]
    is_a_purpose = any(pair in (("pra", "ver"), ("para", "ver")) for pair in pairwise(lead))
    is_weak = lead and _text(line, tag.start) in ("que", "q", "ver") and lead[-1] not in _BEFORE_A_QUESTION
    return not (is_a_purpose or is_weak)


def _plus(line: Tagged, tag: Tag) -> bool:
    """ "Mais um tiro" adds nothing to the roll."""
    is_one_more = _text(line, tag.start) == "mais" and _text(line, tag.end) in ("um", "uma")
    return not (
        is_one_more
        and _text(line, tag.end + 1)
        and {"BLOW", "_TEST", "_REPEATS"} & line.meanings(tag.end + 1)
    )


def _minus(line: Tagged, tag: Tag) -> bool:
    """ "Menos o 2" leaves somebody out."""
    return _text(line, tag.start) != "menos" or _text(line, tag.end) not in ("o", "a", "os", "as")


def _group(line: Tagged, tag: Tag) -> bool:
    """ "Um dos goblins" is not all of them."""
    return _text(line, tag.start - 1) not in ("dos", "das") or _text(line, tag.start - 2) not in _ONE


def _give(line: Tagged, tag: Tag) -> bool:
    """A "de" is a "dê" only where an order may begin."""
    before = _text(line, tag.start - 1)
    return _typed(line, tag) != "de" or not before.isalnum() or before in ("me", "e", "favor")


def _clitic(line: Tagged, tag: Tag) -> bool:
    """ "Ana o ataca"."""
    if len(_text(line, tag.start)) > 1:
        return True
    is_inside = tag.start > 0 and tag.end < len(line.words) and line.is_of_the_table(tag.start - 1)
    return is_inside and not _TAKE_A_CLITIC.isdisjoint(line.meanings(tag.end))


def _trait(line: Tagged, tag: Tag) -> bool:
    """ "Tiro Ogro -4" is a shot at him, "For+d4" a damage and "lança cura" a spell."""
    word = _text(line, tag.start)
    is_a_shot = word == "tiro" and tag.start == 0 < len(line.words) - 1
    is_a_damage = word == "for" and (_text(line, tag.end), _text(line, tag.end + 1)) == ("+", "d")
    return not (
        is_a_shot or is_a_damage or (word == "cura" and _text(line, tag.start - 1).startswith("lanc"))
    )


def _person(line: Tagged, tag: Tag) -> bool:
    """A bare number is somebody in "ataca o 2", and not in "no 2d6" or "o 2 de paus"."""
    if tag.end > tag.start + 1 or not line.words[tag.start].is_number:
        return True
    return _text(line, tag.start - 1) in _BEFORE_A_MEMBER and _text(line, tag.end) not in _AFTER_A_FIGURE


def _seeking(line: Tagged, tag: Tag) -> bool:
    """ "Atira no 2" names a target, where somebody has that number."""
    return _text(line, tag.start) != "no" or all(one.terminal != "PERSON" for one in _following(line, tag))


def _note_follows(line: Tagged, tag: Tag) -> bool:
    """ "Lembra que a gente ia pedir pizza?" is said to the others."""
    is_a_memory = _text(line, tag.start - 1) in ("lembra", "lembram") and _text(line, tag.start) == "que"
    return not (is_a_memory and line.line.endswith(("?", "...")))


def _own_counter(line: Tagged, tag: Tag) -> bool:
    """ "Bota 4 kobolds" is not for the clock Alarme dos kobolds."""
    word, names = _text(line, tag.start), cast(Sequence[str], tag.value)
    is_a_part = tag.end == tag.start + 1 and all(name_key(name).endswith(f" {word}") for name in names)
    is_counted = _text(line, tag.start - 1).isdigit()
    return not (
        is_a_part and is_counted and any(line.may_be(tag.start, one) for one in ("BEAST", "CREATURE"))
    )


def _spaced_dash(line: Tagged, tag: Tag) -> bool:
    dash = line.words[tag.start]
    return line.line[dash.start - 1 : dash.end + 1] == " - "


def _decimal(line: Tagged, tag: Tag) -> bool:
    around = line.words[max(tag.start - 1, 0) : tag.end + 1]
    return around[-1].start - around[0].end == 1


def _clipped(line: Tagged, tag: Tag) -> bool:
    """ "Tomo" may be "tomou", but "Bruno, tomo 8 de dano" only tells him so."""
    return not line.words[tag.start - 1].is_sign


def _edge(line: Tagged, tag: Tag) -> bool:
    """An "as" is Ás only where no article could stand."""
    after = _text(line, tag.end)
    return _typed(line, tag) != "as" or not after.isalnum() or after in _AFTER_AN_EDGE


def _race(line: Tagged, tag: Tag) -> bool:
    """ "Ana" is no "anã"."""
    return _typed(line, tag) not in line.given_names


def _secretly(line: Tagged, tag: Tag) -> bool:
    """ "Rola Perceber escondido" is a secret roll. "Ataca escondido" and "na porta secreta" are story."""
    texts = [word.text for word in line.words]
    clause = [*takewhile(str.isalnum, reversed(texts[: tag.start]))]  # backwards
    if tag.value == "plain":
        return not {"nao", "sem"}.intersection(clause[:3]) or "ser" not in clause[:2]
    rolls = [
        at
        for at, text in enumerate(texts)
        if text.startswith(_OF_A_ROLL) or (text == "d" and is_die_letter(line.words, at))
    ]
    is_a_purpose = any(
        one in ("pra", "para", "se", "que") and verb.endswith("r") for verb, one in pairwise(clause)
    )
    if tag.correction or is_a_purpose:
        return False
    if not any(text.isalnum() for text in texts[: tag.start]) and _text(line, tag.end) in (",", ":", ")"):
        return True
    if not (rolls or (not {"faz", "faca", "faco", "joga"}.isdisjoint(texts) and _has_a_trait(line))):
        return False
    before = tag.start - 1
    return (
        tag.value == "manner"
        or not clause
        or (
            before in rolls
            or clause[0].isdigit()
            or line.is_of_the_table(before)
            or line.may_be(before, "TRAIT")
        )
    )


def _has_a_trait(line: Tagged) -> bool:
    return any(line.may_be(at, "TRAIT") for at in range(len(line.words)))


FITS: dict[str, Callable[[Tagged, Tag], bool]] = {
    **dict.fromkeys(notation.MARKS, _mark),
    **dict.fromkeys(("_D", "_WILD"), _die),
    **dict.fromkeys(("THEN", "_AND", "_ALSO", "_IN_A_LIST"), _and),
    **dict.fromkeys(BOUND_TO_A_NUMBER, _beside_its_number),
    **dict.fromkeys(("_TOOK", "_STAYED", "CLIPPED"), _clipped),
    "_AND_NUMBER": _and_number,
    "_NOTE_FOLLOWS": _note_follows,
    "OWN_COUNTER": _own_counter,
    "EDGE": _edge,
    "FILLER": _filler,
    "EVERYONE": _everyone,
    "ASKS": _question,
    "PLUS": _plus,
    "MINUS": _minus,
    "GROUP": _group,
    "GIVE": _give,
    "CLITIC": _clitic,
    "TRAIT": _trait,
    "PERSON": _person,
    "_SEEKING": _seeking,
    "RACE": _race,
    "_SPACED_DASH": _spaced_dash,
    "_DECIMAL": _decimal,
    "SECRETLY": _secretly,
}
