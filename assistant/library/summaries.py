"""Finding an entry by words of its summary, when its name is forgotten."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from math import fsum, log
from typing import NamedTuple

from assistant.library import book
from assistant.library.prepared import Prepared
from assistant.wording.entries import gist
from grammar.lexing.lexicon import word_lists
from grammar.lexing.scanner import name_key
from rules.catalog.entries import Edge, Entry, Hindrance, Rule

LEAST_SHARE = 0.5  # of a description's weight that an entry must have
NEAR_THE_BEST = 0.85
SYNONYM = 0.8  # beside 1 for the very word
IN_THE_NAME = 0.25  # more, for a word that the name itself has
NOT_A_PICK = 0.7  # what people forget the name of is mostly an edge or a hindrance
LONG_SUMMARY = 1000  # characters, at which an entry's place counts half
COMMON = 10  # one entry in so many has a common word
SHORTEST_STEM, LONGEST_STEM = 3, 6
_ENDINGS = (
    "ando", "endo", "indo", "ados", "adas", "ado", "ada", "oes", "ao", "am", "em", "ar", "er", "ir", "as",
    "es", "os", "a", "e", "o", "s",
)  # fmt: skip


def _stem(word: str) -> str:
    bare = (word.removesuffix(ending) for ending in _ENDINGS if word.endswith(ending))
    return next((one for one in bare if len(one) >= SHORTEST_STEM), word)[:LONGEST_STEM]


@lru_cache(maxsize=256)
def _stems(text: str) -> frozenset[str]:
    return frozenset(map(_stem, name_key(text).split()))


def _text(entry: Entry) -> str:
    """A group's own entry may have no summary, and is known by its figures and effects."""
    figures = gist(entry) if entry.source == "house" and not isinstance(entry, Rule) else ""
    return f"{entry.name} {entry.summary} {figures}"


class Index(NamedTuple):
    idle: frozenset[str]
    kindred: dict[str, tuple[str, ...]]
    places: Mapping[str, Sequence[int]]  # for each stem, the book's entries that have it
    in_names: Mapping[str, Sequence[int]]


def _places(texts: Iterable[str]) -> Mapping[str, Sequence[int]]:
    places: dict[str, list[int]] = {}
    for place, text in enumerate(texts):
        for stem in _stems(text):
            places.setdefault(stem, []).append(place)
    return places


@Prepared
def index() -> Index:
    lists, entries = word_lists(), book.catalog().entries
    kindred: dict[str, tuple[str, ...]] = {}
    for group in map(_stems, (*lists["summaries"]["kindred"], *lists["recall"]["kindred"])):
        kindred |= {stem: (*kindred.get(stem, ()), *group) for stem in group}
    idle = frozenset(lists["summaries"]["idle"].split())
    return Index(idle, kindred, _places(map(_text, entries)), _places(one.name for one in entries))


def is_named_for(entry: Entry, subjects: Iterable[str]) -> bool:
    return any(_stems(subject) <= _stems(entry.name) for subject in subjects)


def by_summary(text: str, pool: Sequence[Entry]) -> list[Entry]:
    """The entries that have most of the text's words, the best first. A rare word counts for more."""
    idle, kindred, places, in_names = index()
    printed, in_pool = book.catalog().entries, {id(one): at for at, one in enumerate(pool)}
    unindexed = [in_pool[one] for one in in_pool.keys() - map(id, printed)]

    def having(stems: Sequence[str], by_name: bool = False) -> set[int]:
        listed = (
            printed[place] for stem in stems for place in (in_names if by_name else places).get(stem, ())
        )
        texts = ((at, pool[at].name if by_name else _text(pool[at])) for at in unindexed)
        own = {at for at, words in texts if not _stems(words).isdisjoint(stems)}
        return own.union(in_pool[one] for one in map(id, listed) if one in in_pool)

    words = (word for word in name_key(text).split() if len(word) >= SHORTEST_STEM and word not in idle)
    scores, whole = defaultdict[int, float](float), 0.0
    for stem in dict.fromkeys(map(_stem, words)):
        kin = kindred.get(stem, ())
        matches = dict.fromkeys(having(kin), SYNONYM) | dict.fromkeys(having([stem]), 1)
        # A word that no entry has counts against them all, but no more than a common one.
        weight = log(2 + (len(pool) / fsum(matches.values()) if matches else COMMON))
        named = having([stem, *kin], by_name=True)
        for at, match in matches.items():
            scores[at] += weight * (match + IN_THE_NAME * (at in named))
        whole += weight
    ranked = [
        (score * (1 if isinstance(pool[at], Edge | Hindrance) else NOT_A_PICK), pool[at])
        for at, score in sorted(scores.items())
        if score >= LEAST_SHARE * whole
    ]
    best = max((score for score, _ in ranked), default=0)
    near = [(score, one) for score, one in ranked if score >= NEAR_THE_BEST * best]
    # A short summary that has the words is about little else.
    near.sort(key=lambda pair: -pair[0] / (1 + len(pair[1].summary) / LONG_SUMMARY))
    return [one for _, one in near]
