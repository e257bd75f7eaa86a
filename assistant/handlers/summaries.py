"""Finding an entry by words of its summary, when its name is forgotten."""

import re
from collections.abc import Collection, Sequence
from functools import cache, lru_cache
from math import log

from assistant.library import Library
from assistant.wording.entries import gist
from grammar.lexicon import word_lists
from grammar.scanner import name_key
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


@lru_cache(maxsize=2048)
def _stems(text: str) -> frozenset[str]:
    return frozenset(map(_stem, name_key(text).split()))


@cache
def _vocabulary() -> tuple[frozenset[str], list[frozenset[str]]]:
    lists, recall = word_lists()["summaries"], word_lists()["recall"]
    kindred = [_stems(group) for group in (*lists["kindred"], *recall["kindred"])]
    return frozenset(lists["idle"].split()), kindred


def _text(entry: Entry) -> str:
    """A group's own entry may have no summary, and is known by its figures and effects."""
    figures = gist(entry) if entry.source == "house" and not isinstance(entry, Rule) else ""
    return f"{entry.name} {entry.summary} {figures}"


def _has(entry: Entry, beginnings: str, stems: Collection[str]) -> bool:
    """The library's `beginnings` of its words spare most entries from being stemmed."""
    may_have = any(f" {stem[: SHORTEST_STEM + 1]}" in beginnings for stem in stems)
    return may_have and not _stems(_text(entry)).isdisjoint(stems)


def by_summary(library: Library, text: str, pool: Sequence[Entry]) -> list[Entry]:
    """The entries that have most of the text's words, the best first. A rare word counts for more."""
    idle, kindred = _vocabulary()
    words = (word for word in name_key(text).split() if len(word) >= SHORTEST_STEM and word not in idle)
    own = set(map(id, library.catalog.own))
    texts = [f" {name_key(_text(one))}" if id(one) in own else library.stems(one) for one in pool]
    scores, whole = [0.0] * len(pool), 0.0
    for stem in dict.fromkeys(map(_stem, words)):
        kin = {one for group in kindred if stem in group for one in group}
        is_near = re.compile(
            "|".join(f" {re.escape(one[: SHORTEST_STEM + 1])}" for one in (stem, *kin))
        ).search
        matches = [
            (1 if _has(one, begun, {stem}) else SYNONYM * _has(one, begun, kin)) if is_near(begun) else 0
            for one, begun in zip(pool, texts, strict=True)
        ]
        # A word that no entry has counts against them all, but no more than a common one.
        weight = log(2 + (len(pool) / sum(matches) if any(matches) else COMMON))
        for place, one in enumerate(pool):
            if matches[place] and not _stems(one.name).isdisjoint({stem, *kin}):
                matches[place] += IN_THE_NAME
        scores = [score + weight * match for score, match in zip(scores, matches, strict=True)]
        whole += weight
    ranked = [
        (score * (1 if isinstance(one, Edge | Hindrance) else NOT_A_PICK), one)
        for score, one in zip(scores, pool, strict=True)
        if score and score >= LEAST_SHARE * whole
    ]
    best = max((score for score, _ in ranked), default=0)
    near = [(score, one) for score, one in ranked if score >= NEAR_THE_BEST * best]
    # A short summary that has the words is about little else.
    near.sort(key=lambda pair: -pair[0] / (1 + len(pair[1].summary) / LONG_SUMMARY))
    return [one for _, one in near]
