"""What the grammar can say about an unfinished or broken line: completions, colours, what was expected."""

from collections.abc import Callable, Container, Iterable, Iterator, Set
from dataclasses import field
from functools import cached_property, lru_cache, partial
from operator import itemgetter
from typing import NamedTuple

from grammar import spelling
from grammar.automaton import END
from grammar.beam import Path, Walk
from grammar.lexicon import SKIPPED, Lexicon, Listing, Term
from grammar.parser import Parser
from grammar.spans import FREE_SPANS
from grammar.tagging import Tagger
from rules.records import dataclass

LONGEST_NAME = 6  # words
SHORT_LINE = 6  # words
MOST_EXPECTED = 3
MOST_REPAIRS = 3
MOST_COMPLETIONS = 200  # nobody pages further, and the menu is measured whole at every key
REPAIR_SCORE = 66
OPENERS = (
    "ROLL",
    "ATTACK",
    "SPEND",
    "_INITIATIVE",
    "_NEXT",
    "_WHAT",
    "_SHEET",
    "_HELP",
    "GAIN",
    "LOSE",
    "CREATE",
    "_UNDO",
    "_WHY",
    "PERSON",
)
_POOLS = ("BENE", "LUCK", "RESOURCE", "BURDEN")
# What most often follows these, of all that the grammar would take there.
_LIKELIEST = {
    "_HELP": ("TOPIC", "PERSON"),
    "_DOES": ("ENTRY",),
    "_IS": ("CONDITION",),
    "ATTACK": ("PERSON", "THING", "OPTION"),
    "ROLL": ("TRAIT", "_RAISE"),
    **dict.fromkeys(("SPEND", "GAIN", "LOSE", "SUFFER"), _POOLS),
}
_AFTER_A_SUBJECT = ("ROLL", "ATTACK", "SHOOT", "SPEND", "GAIN", "LOSE", "SUFFER", "_IS")


@dataclass(frozen=True)
class Stumble:
    """Where a line stopped making sense."""

    understood: str
    word: str  # empty when the line ended too soon
    expected: tuple[str, ...]
    unfinished: bool  # every word is right, and more must follow
    opens_with_verb: bool
    stranger: bool  # the word is a name that would fit, if anybody at the table had it
    guard: str  # the terminal of a word that makes it a negation, a supposition or a story
    find_repairs: Callable[[], list[str]] = field(compare=False)

    @cached_property
    def repairs(self) -> tuple[str, ...]:
        """The line with a similar name in place of the word, where that is understood. Each is a reading."""
        return tuple(self.find_repairs())


class Completion(NamedTuple):
    text: str
    start: int  # where the text that it replaces begins
    terminal: str


def _listings(lexicons: Iterable[Lexicon], terminals: Set[str]) -> Iterator[tuple[str, Listing]]:
    for lexicon in lexicons:
        for terminal in filter(terminals.__contains__, lexicon.by_terminal):
            yield terminal, lexicon.by_terminal[terminal]


def _is_guessing(path: Path) -> bool:
    """Free text at the tip of a path swallows anything, so it proves no progress."""
    tokens = [tag for tag in path.tags if tag.terminal not in SKIPPED]
    return bool(tokens) and tokens[-1].terminal in FREE_SPANS and tokens[-1].terminal != "NEW_NAME"


def _is_a_start(path: Path) -> bool:
    """An attack may open with its weapon or its manner, but those alone are names to look up."""
    only_names = {tag.terminal for tag in path.tags} <= {"THING", "PERK", "OPTION", *SKIPPED}
    return not only_names and not any(tag.correction for tag in path.tags)


def _furthest(walk: Walk) -> tuple[int, list[Path]]:
    for at in reversed(range(len(walk.paths))):
        if paths := [path for path in walk.paths[at] if not _is_guessing(path)]:
            return at, paths
    return 0, walk.paths[0]


def stumble(parser: Parser, line: str, names: Lexicon) -> Stumble:
    tagger = parser.tagger(line, names)
    walk = parser.walk_so_far(tagger)
    at, paths = _furthest(walk)
    begun, ended = any(path.rules for path in paths), at == len(tagger.words)
    accepted = walk.accepted(paths)
    wanted = accepted - {END} if ended else accepted
    expected = [label for terminal, label in parser.language.expected.items() if terminal in wanted]
    first, last = _unbroken(tagger, at)
    return Stumble(
        understood=tagger.typed(0, first) if begun and first else "",
        word="" if ended else tagger.typed(first, last),
        expected=tuple(expected[:MOST_EXPECTED]) if begun else (),
        unfinished=begun and ended and any(map(_is_a_start, paths)),
        opens_with_verb=begun
        and any(isinstance(tag.value, bool) and not tag.correction for tag in tagger.tags(0)),
        stranger=not ended and _is_stranger(parser, tagger, at, accepted),
        guard=tagger.guard(),
        find_repairs=partial(_repairs, parser, tagger, names, at, accepted),
    )


def _unbroken(tagger: Tagger, at: int) -> tuple[int, int]:
    """The letters and digits around a word with no space between, so that "1d8" is quoted whole."""
    words = tagger.words

    def joined(after: int) -> bool:
        pair = words[after - 1 : after + 1]
        return len(pair) == 2 and pair[0].end == pair[1].start and not any(word.is_sign for word in pair)

    first, last = at, at + 1
    while first and joined(first):
        first -= 1
    while joined(last):
        last += 1
    return first, last


def _is_stranger(parser: Parser, tagger: Tagger, at: int, accepted: Set[str]) -> bool:
    if "PERSON" not in accepted or len(tagger.words) == 1 or tagger.corrector.is_known(tagger.words[at].text):
        return False
    if accepted != {"PERSON"} and not tagger.looks_like_a_name(at):
        return False
    name = tagger.typed(at, at + 1)
    readings = parser.read(tagger.line, Lexicon([Term("PERSON", name, (name,))]), strictly=True).readings
    return any(name in reading.people for reading in readings)


def _repairs(parser: Parser, tagger: Tagger, names: Lexicon, at: int, accepted: Set[str]) -> list[str]:
    if at == len(tagger.words) or not (word := tagger.words[at]).text.isalpha():
        return []
    is_known, later = tagger.corrector.is_known, range(at + 1, len(tagger.words))
    if any(not tagger.tags(one) and not is_known(tagger.words[one].text) for one in later):
        return []  # one word would not mend it
    if len(tagger.words) > SHORT_LINE and (is_known(word.text) or spelling.is_common(word.text)):
        return []  # a long sentence of real words is talk, and each repair is a reading of it all
    spellings: dict[str, str] = {}
    for _, listing in _listings((names, parser.language.lexicon), accepted - {"ENTRY"}):
        spellings.update(zip(listing.keys, listing.spellings, strict=True))
    keys = list(spellings)
    begun = [key for key in keys if key.startswith(word.text)] if len(word.text) > spelling.SHORT else []
    alike = [
        keys[index] for index in spelling.most_alike(word.text, keys, REPAIR_SCORE, limit=2 * MOST_REPAIRS)
    ]
    repairs: dict[object, str] = {}
    for key in dict.fromkeys((*begun[:MOST_REPAIRS], *alike)):
        line = tagger.line[: word.start] + spellings[key] + tagger.line[word.end :]
        for reading in parser.read(line, names, strictly=True).readings:
            if not reading.doubtful:
                repairs.setdefault(reading.commands, reading.phrase)
        if len(repairs) >= MOST_REPAIRS:
            break
    return list(repairs.values())[:MOST_REPAIRS]


def _likeliest(paths: list[Path]) -> tuple[str, ...]:
    """The terminals to offer first, going by the cheapest readings of what came before."""
    cheapest = min((path.cost for path in paths), default=0)
    likeliest: list[str] = []
    for path in paths:
        if path.cost == cheapest:
            taken = [tag.terminal for tag in path.tags if tag.terminal not in SKIPPED]
            led = next((_LIKELIEST[one] for one in reversed(taken) if one in _LIKELIEST), ())
            # What the line already has is not what it lacks.
            is_subject = taken == ["PERSON"] and not path.auxiliary
            likeliest += _AFTER_A_SUBJECT if is_subject else (one for one in led if one not in taken)
    return tuple(likeliest)


@lru_cache(maxsize=1)
def _so_far(parser: Parser, line: str, names: Lexicon) -> tuple[Tagger, Walk]:
    """One walk for a keystroke's completions and its colours."""
    tagger = parser.tagger(line, names)
    return tagger, parser.walk_so_far(tagger)


class _Opening(NamedTuple):
    """A place where the term being typed may begin."""

    start: int
    typed: str
    listings: list[tuple[str, Listing]]
    order: tuple[str, ...]  # the likeliest terminals there


def _openings(parser: Parser, line: str, names: Lexicon) -> Iterator[_Opening]:
    tagger, walk = _so_far(parser, line, names)
    words = tagger.words
    word_is_finished = not line or line[-1].isspace()
    for at in range(max(len(words) - LONGEST_NAME, 0), len(words) + word_is_finished):
        typed = " ".join(word.text for word in words[at:]) + (" " if word_is_finished and words[at:] else "")
        settled = typed.rpartition(" ")[0]
        if lexicons := [
            one for one in (names, parser.language.lexicon) if not settled or settled in one.trie
        ]:
            paths = [path for path in walk.paths[at] if not _is_guessing(path)]
            yield _Opening(
                words[at].start if at < len(words) else len(line),
                typed,
                list(_listings(lexicons, walk.accepted(paths) if words else set(OPENERS))),
                (*_likeliest(paths), *parser.language.expected) if at else OPENERS,
            )


def completions(
    parser: Parser, line: str, names: Lexicon, favourites: Container[str] = ()
) -> list[Completion]:
    """The terms that the grammar accepts at the end of the line and that begin as typed, likeliest first."""
    openings = list(_openings(parser, line, names))

    def ranked(synonyms: bool) -> Iterator[tuple[object, str, int, str]]:
        for start, typed, listings, order in openings:
            for terminal, (keys, spellings, first_person, suggested, others) in listings:
                if not (
                    rows := [
                        row for row in (others if synonyms else suggested) if keys[row].startswith(typed)
                    ]
                ):
                    continue
                place = order.index(terminal) if terminal in order else len(order)
                # A longer name explains more of what was typed. The catalog's many titles come last, and so
                # does a verb in the first person, once the line has begun with somebody else.
                shared = (terminal == "ENTRY" and place > 0, start, place)
                for row in rows:
                    if (text := spellings[row]) != line[start:]:
                        rank = (shared, text not in favourites, first_person[row] and start > 0)
                        yield rank, text, start, terminal

    distinct: dict[tuple[str, int], Completion] = {}
    for _, text, start, terminal in sorted([*ranked(False)] or ranked(True), key=itemgetter(0)):
        distinct.setdefault((text, start), Completion(text, start, terminal))
        if len(distinct) == MOST_COMPLETIONS:
            break
    return list(distinct.values())


def highlights(parser: Parser, line: str, names: Lexicon) -> list[tuple[int, int, str]]:
    """The start, end and terminal of each part of the likeliest reading, as far as one goes."""
    tagger, walk = _so_far(parser, line, names)
    path = min(walk.complete() or _furthest(walk)[1], key=lambda path: path.cost)
    return [
        (
            tagger.words[tag.start].start,
            tagger.words[tag.end - 1].end,
            "TYPO" if tag.correction else tag.terminal,
        )
        for tag in path.tags
    ]
