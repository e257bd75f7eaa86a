"""Cuts a definition into its details, and has the grammar read each."""

from collections.abc import Iterator

from grammar.commands.house.entries import Detail
from grammar.engine.starts import DETAIL
from grammar.lexing.lexicon import Lexicon
from grammar.lexing.scanner import scan
from grammar.parser import Parser
from rules.records import Record, replace

LONGEST_RUN = 16  # words of details with no comma between them
_SORTS = ("category", "use", "bullets", "two_hands")


class Piece(Record):
    text: str
    details: tuple[Detail, ...] = ()  # none where the grammar has no reading
    corrections: tuple[tuple[str, str], ...] = ()
    misfit: str = ""
    is_quoted: bool = False


def _cut(text: str) -> Iterator[str]:
    """At each comma, semicolon and full stop, but not inside quotes or a number."""
    words, start, in_quotes = scan(text), 0, False
    for before, word, after in zip([None, *words], words, [*words[1:], None], strict=False):
        in_quotes ^= word.text == '"'
        between_digits = before and after and before.is_number and after.is_number
        is_decimal = between_digits and word.text != ";" and " " not in text[word.start - 1 : word.end + 1]
        is_abbreviation = word.text == "." and before and before.text in ("min", "for")
        if word.text in (",", ";", ".") and not (in_quotes or is_decimal or is_abbreviation):
            yield text[start : word.start].strip()
            start = word.end
    yield text[start:].strip()


def _with_typed_fraction(detail: Detail, text: str) -> Detail:
    """The grammar gets the 05 of "0,05" as a five."""
    if not isinstance(detail.value, float):
        return detail
    whole, fraction = (word.text for word in scan(text) if word.is_number)
    return replace(detail, value=float(f"{whole}.{fraction}"))


def _read(text: str, parser: Parser, names: Lexicon) -> Piece:
    found = parser.read_part(DETAIL, text, names)
    if not found.readings:
        return Piece(text, misfit=found.misfit)
    (detail,), corrections = found.readings[0].commands, found.readings[0].corrections
    assert isinstance(detail, Detail)
    if isinstance(detail.value, float) and sum(word.is_number for word in scan(text)) != 2:
        return Piece(text)
    return Piece(text, (_with_typed_fraction(detail, text),), corrections)


def _read_run(text: str, parser: Parser, names: Lexicon) -> Piece:
    """ "For+d4 PA 1" and "+2 em Lutar e +1 em Aparar" are two details each. The longest comes first."""
    if (whole := _read(text, parser, names)).details or len(words := text.split()) > LONGEST_RUN:
        return whole
    parts: list[Piece] = []
    while words:
        starts = (_read(" ".join(words[:end]), parser, names) for end in range(len(words), 0, -1))
        if not (part := next((one for one in starts if one.details), None)):
            return whole
        parts.append(part)
        words = words[len(part.text.split()) :]
        words = words[words[:1] == ["e"] :]
    details = tuple(detail for part in parts for detail in part.details)
    return Piece(text, details, tuple(slip for part in parts for slip in part.corrections))


def pieces(text: str, parser: Parser, names: Lexicon) -> Iterator[Piece]:
    for part in filter(None, _cut(text)):
        if scan(part)[0].text == '"':
            yield Piece(part.strip('"“”„«» '), is_quoted=True)
        else:
            yield _read_run(part, parser, names)


def parted(name: str, parser: Parser, names: Lexicon) -> tuple[str, list[str]]:
    """A name, and the details said along with it: "de fogo Trabuco", "Manco (Menor)", "Corda 2 kg"."""

    def fields(words: list[str]) -> set[str]:
        piece = _read_run(" ".join(words), parser, names)
        return set() if piece.corrections else {detail.field for detail in piece.details}

    found, (head, _, bracket) = [], name.partition("(")
    if fields([inside := bracket.removesuffix(")")]):
        name, found = head, [inside]
    words = name.split()
    for length in range(min(3, len(words) - 1), 0, -1):
        # "Combate Sujo" is a name; "de combate" says what kind of edge follows.
        kinds = {"severities", *(_SORTS if words[0].islower() else ())}
        if (said := fields(words[:length])) and said <= kinds:
            words, found = words[length:], [" ".join(words[:length]), *found]
            break
    for start in range(1, len(words)):
        tail = words[start + (words[start] == "que") :]
        if any(map(str.isdigit, "".join(tail))) and fields(tail):
            return " ".join(words[:start]), [*found, " ".join(tail)]
    return " ".join(words), found
