"""All that stands before a sheet's first figure, sorted into a name, a count, a kind and a concept."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import groupby, takewhile
from typing import NamedTuple

from grammar.lexing.spans import glossary
from grammar.lexing.spans.base import LINKS, Readings, reach, terminals_at
from grammar.lexing.spans.naming import Name, Naming
from grammar.lexing.spans.pieces import HEADINGS, KINDS, Piece, head_of
from grammar.lexing.spelling import is_common
from grammar.lexing.tags import Tagged

_SOMEBODY = ("PERSON", "GROUP", "EVERYONE", "PRONOUN")
_PRONOUNS = ("eu", "ele", "ela", "eles", "elas", "voces", "vcs", "todos", "cada")
_LEADERS = {"chefe", "chefa", "lider"}
_ORDERS = frozenset((
    "ROLL", "_TEST", "ATTACK", "STRIKE", "GAIN", "LOSE", "SUFFER", "SPEND", "REGAIN", "SET", "TAKE", "GIVE",
    "ODDS", "WORTH", "_WHICH", "KIND", "_TEMPLATE", "NEGATION", "SUPPOSITION", "ELSEWHEN",
))  # fmt: skip
_HOLDINGS = ("GEAR", "EDGE", "HINDRANCE", "ABILITY_OF")
_IN_A_CONCEPT = ("word", "number", "RANK", "CLASS")
_MARKS = ("foe", "STANDING", "ALLEGIANCE")


class Opening(NamedTuple):
    name: str
    how_many: int
    kinds: tuple[tuple[str, Hashable], ...]  # each terminal of KINDS that it has, with its value
    concept: tuple[str, ...]
    whose: str  # "player" or "master", where the words tell; a "leader" is most often the master's
    least_figures: int  # one if it says to make a sheet, and three if its name is only a common word
    is_of_a_character: bool  # or else it only suits a vehicle


_OPEN_AN_ORDER = ("ROLL", "SPEND", "ATTACK", "SHOOT", "LOSE", "ODDS", "WORTH", "_WHICH", "_TEST")


def _opens_with_an_order(said: Tagged) -> bool:
    """Most lines with a number do, and sorting their words would be work for nothing."""
    first = reach(said, 0, "FILLER")
    verb = reach(said, first, "PERSON", "I", "AUXILIARY") if first < len(said.words) else 0
    return any(reach(said, at, *_OPEN_AN_ORDER) for at in {0, verb}) or bool(
        verb and reach(said, verb, "SUFFER")
    )


def opening(said: Tagged, start: int) -> Readings:
    if start or _opens_with_an_order(said):
        return
    if not (head := head_of(said)) or _is_formal(said, head.pieces):
        return
    pieces, naming = head.pieces, Naming(said, head.pieces)
    if not (name := naming.best() or _by_its_mark(pieces)):
        return
    pieces = pieces[: _where_it_stops(said, pieces, name)]
    if _is_barred(said, pieces, naming, name):
        return
    is_in_the_label = head.ends_in_a_label and not glossary.noun(said.words[head.pieces[-1].end].text)
    if is_in_the_label and _is_a_plain_word(naming, pieces, name):
        return  # "artes marciais 50, vida 10"
    yield pieces[-1].end, 0, _sorted(said, pieces, naming, name)


def _is_a_plain_word(naming: Naming, pieces: Sequence[Piece], name: Name) -> bool:
    """Nothing shows it to be a name: "a porta range"."""
    is_titled = any(one.is_titled for one in pieces[max(name.first, name.last > 1) : name.last])
    is_a_person = any(
        glossary.noun(naming.text(at)) == "title" or naming.is_a_trade(at)
        for at in range(name.first, len(pieces))
    )
    is_marked = name.how_many is not None or naming.lead(name.run) or any(one.kind in KINDS for one in pieces)
    return not (is_titled or is_a_person or is_marked) and is_common(naming.text(name.first))


def _is_formal(said: Tagged, pieces: Sequence[Piece]) -> bool:
    """In "crie Sete Dedos: extra", any words at all are the name."""
    at = next((at for at, one in enumerate(pieces[:-1]) if one.kind == "ROLE" or _text(said, one) == ":"), 0)
    before = [one.start for one in pieces[:at]]
    commas = [one.start for one in pieces[:at] if _text(said, one) == ","]
    ends = [reach(said, start, "CREATE") for start in before if start > max(commas, default=-1)]
    is_typed = bool(at) and _text(said, pieces[at]) == ":" and pieces[at + 1].kind == "ROLE"
    return is_typed and 0 < max(ends, default=0) < pieces[at].start


def _text(said: Tagged, piece: Piece) -> str:
    return said.words[piece.start].text


def _by_its_mark(pieces: Sequence[Piece]) -> Name | None:
    """ "Cria um monstro" has no other name."""
    marks = [at for at, one in enumerate(pieces) if one.kind in _MARKS]
    if not marks or any(one.kind in ("word", "holds") for one in pieces[: marks[0] + 2]):
        return None
    at = marks[0]
    count = pieces[at - 1].value if at and pieces[at - 1].kind == "number" else None
    return Name(at, at + 1, range(at, at + 1), count if isinstance(count, int) else None, 0)


def _is_barred(said: Tagged, pieces: Sequence[Piece], naming: Naming, name: Name) -> bool:
    """It is of somebody at the table, or holds an order that would be lost."""
    start, end = pieces[name.first].start, pieces[name.last - 1].end
    known = (tag for tag in said.tags(start) if tag.terminal in _SOMEBODY and tag.end >= end)
    if name.how_many is None and any(known):
        return True
    is_a_subject = reach(said, start, "PERSON") and not (
        naming.lead(name.run) or pieces[name.last - 1].is_titled
    )
    if is_a_subject and name.how_many is None and not glossary.noun(_text(said, pieces[name.first])):
        return True
    if reach(said, start, "VEHICLE") and any(one.kind == "word" for one in pieces[name.first + 1 :]):
        return True  # "veículo Viatura" has its own rule
    following = [one.kind for one in pieces[name.last : name.last + 3] if one.kind != "the"]
    if following[:2] == ["idle", "word"] and _text(said, pieces[name.last]) == "e":
        return True  # two names
    is_a_people = reach(said, start, "RACE") == end or (
        _text(said, pieces[name.first]).endswith("s")
        and name.how_many is None
        and not pieces[name.first].is_titled
    )
    if (
        is_a_people
        and reach(said, end, "LEADS_TO")
        and all(one.kind in ("the", "idle") for one in pieces[: name.first])
    ):
        return True  # "o anão começa com Vigor d6" is a house rule
    if (name.how_many or 0) > 1 and sum(one.is_titled for one in pieces[name.last :]) > 1:
        return True  # "três ladrões: Carla, Neto e Gil"
    for at, piece in enumerate(pieces):
        before = pieces[at - 1].kind if at else ""
        is_a_noun = before in ("the", "a", "of", "at", "number", "called") or (piece.is_titled and at > 0)
        terminals = terminals_at(said, piece.start) if piece.kind == "word" else set()
        is_an_order = not terminals.isdisjoint(_ORDERS) and not glossary.noun(_text(said, piece))
        if is_an_order and not is_a_noun:
            return True
        if at < name.first and piece.kind == "holds" and piece.value != "held":
            return True
        if piece.kind == "bars":
            return True
        is_a_name = piece.kind == "word" and not glossary.noun(_text(said, piece)) and at not in name.run
        if is_a_name and before not in ("of", "lurks") and reach(said, piece.start, "PERSON"):
            return True
    return False


def _where_it_stops(said: Tagged, pieces: Sequence[Piece], name: Name) -> int:
    """What the character has is left to the grammar."""
    for at in range(name.last, len(pieces)):
        piece, opens = pieces[at], pieces[at - 1].kind == "sign"
        end = reach(said, piece.start, *_HOLDINGS)
        is_whole = end and (end == len(said.words) or said.words[end].text in (",", ";", "(", "e", "de"))
        is_counted = piece.kind == "number" and said.words[piece.end].text not in ("anos", ")")
        is_chosen = end and reach(said, end, "EDGE_CHOICE")
        is_held = (is_whole or is_chosen) and glossary.noun(_text(said, piece)) != "trade"
        is_armed = piece.kind == "of" and glossary.noun(said.words[piece.end].text) == "firearm"
        if (
            piece.kind == "holds"
            or (piece.kind == "bars" and reach(said, piece.start, *HEADINGS))
            or is_armed
            or (opens and (is_held or is_counted))
        ):
            return at
    return len(pieces)


def _parts(pieces: Sequence[Piece]) -> Iterator[list[Piece]]:
    """Each stretch between signs and marks, without the little words at its ends."""
    breaks = ("sign", "player", "called", "plays", "makes", "brings", "lurks", "ROLE", *_MARKS)
    for is_a_break, run in groupby(pieces, key=lambda one: one.kind in breaks):
        part = list(run)
        worded = [at for at, one in enumerate(part) if one.kind in _IN_A_CONCEPT]
        is_whose = (
            worded
            and worded[0]
            and part[worded[0] - 1].kind in ("of", "at", "for")
            and part[worded[0]].kind != "number"
        )
        if worded and not (is_a_break or is_whose):
            yield part[worded[0] : worded[-1] + 1]


def _described(naming: Naming, pieces: Sequence[Piece], name: Name) -> list[list[Piece]]:
    """The words before the name that tell what it is, and all that follow it but for a crowd's doings."""
    start = name.run.start
    if naming.kind(start - 1) == "called" or naming.text(start - 1) == ",":  # "uma maga chamada Pérola"
        while naming.kind(start - 2) == "word":
            start -= 1
        start -= 1
    is_told = start < name.first and (
        naming.kind(start - 1) not in ("", "idle", "word", "of", "at") or naming.is_a_trade(start)
    )
    after = name.last
    while name.how_many is not None and naming.kind(after) not in ("", "sign"):
        after += 1
    parts = [*_parts(pieces[start : name.first] if is_told else ()), *_parts(pieces[after:])]
    return [part for part in parts if len(part) > 1 or part[0].kind != "number"]


def _whose(naming: Naming, pieces: Sequence[Piece], name: Name) -> str:
    kinds = [one.kind for one in pieces]
    marks = {naming.text(at) for at, kind in enumerate(kinds) if kind == "foe"}
    if marks and marks <= _LEADERS and "player" not in kinds and not name.how_many:
        return "leader"
    if "foe" in kinds[: name.last] or (name.how_many or 0) > 1:
        return "master"
    if "player" in kinds or "plays" in kinds[: name.first]:
        return "player"
    is_a_villain = any(glossary.noun(naming.text(at)) == "villain" for at in range(name.run.start, name.last))
    is_anybody = name.how_many or (naming.kind(name.first - 1) == "a" and name.first == name.run.start)
    return "master" if is_anybody or is_a_villain or "foe" in kinds or "lurks" in kinds[: name.first] else ""


def _is_of_somebody_known(naming: Naming, pieces: Sequence[Piece], name: Name) -> bool:
    """As in "ele é ladrão" and "o jeito dela", unless a new name is plainly given."""
    idle = takewhile(lambda at: naming.kind(at) in ("idle", "sign"), range(name.first))
    is_spoken_of = any(naming.text(at) in _PRONOUNS for at in idle) or naming.text(name.last) in (
        "dele",
        "dela",
    )
    is_apposed = pieces[name.first].is_titled and (
        naming.text(name.first - 2),
        naming.kind(name.first - 1),
    ) == (",", "the")
    is_led_in = naming.lead(name.run) in ("called", "makes", "lurks") or (name.how_many or 0) > 1
    return is_spoken_of and not (is_led_in or is_apposed)


def _typed(said: Tagged, pieces: Sequence[Piece]) -> str:
    """A person's name takes its capitals: "Frei Bento", "Maria Clara"."""
    text, first = said.typed(pieces[0].start, pieces[-1].end), _text(said, pieces[0])
    if not (
        text.islower() and len(pieces) > 1 and (first in said.given_names or glossary.noun(first) == "title")
    ):
        return text
    return " ".join(word if word in LINKS else word.title() for word in text.split())


def _opens_a_part(naming: Naming, at: int) -> bool:
    while naming.kind(at - 1) not in ("", "sign", "word"):
        at -= 1
    return naming.kind(at - 1) != "word"


def _sorted(said: Tagged, pieces: Sequence[Piece], naming: Naming, name: Name) -> Opening:
    parts = _described(naming, pieces, name)
    # "Veterano" alone is a rank, and in "ladrão veterano" only a word.
    worded = [part for part in parts if len(part) > 1 or part[0].kind not in KINDS]
    worded = [part for part in worded if len(part) > 1 or _typed(said, part).lower() not in said.given_names]
    spent = {one for part in worded for one in part if one.kind == "RANK"}
    kinds = [one.kind for one in pieces]
    is_a_vehicle = any(reach(said, one.start, "VEHICLE") for one in pieces[: name.first + 1])
    is_a_vehicle |= any(word.text == "manobrabilidade" for word in said.words)
    is_new = "new" in kinds and not {"player", *_MARKS}.isdisjoint(kinds)
    is_ordered = (
        is_new
        or "ROLE" in kinds
        or any(_opens_a_part(naming, at) for at, kind in enumerate(kinds) if kind == "makes")
    )
    return Opening(
        _typed(said, pieces[name.first : name.last]),
        1 if name.how_many is None else name.how_many,
        tuple((one.kind, one.value) for one in pieces if one.kind in KINDS and one not in spent),
        tuple(said.typed(part[0].start, part[-1].end) for part in worded),
        _whose(naming, pieces, name),
        1 if is_ordered else 2 + _is_a_plain_word(naming, pieces, name),
        not (is_a_vehicle or _is_of_somebody_known(naming, pieces, name)),
    )
