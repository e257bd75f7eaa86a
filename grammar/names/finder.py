"""Finds things by a name that is whole, partial or misspelt."""

import sys
from bisect import bisect_left
from collections.abc import Callable, Hashable, Iterable
from enum import IntEnum
from functools import cached_property, lru_cache
from typing import Generic, TypeVar

from grammar.lexing import spelling
from grammar.lexing.scanner import name_key
from grammar.names.recall import SURE, Recall, Recalled
from rules.records import Record

T = TypeVar("T", bound=Hashable)

SIMILAR_SCORE = 72
SURELY_SIMILAR_SCORE = 86
WELL_EXPLAINED = 0.6
SHORTEST_PREFIX = 3
_LINKS = frozenset(("a", "o", "as", "os", "de", "do", "da", "dos", "das", "e", "com", "em", "of", "the"))
_LINK_LIST = sorted(_LINKS)


class Match(IntEnum):
    """How a name was found, from surest to loosest."""

    EXACT = 0
    TYPO = 1  # every word, each with at most one slip
    SOUND = 2
    PARTIAL = 3  # some of its words, or their beginnings
    CLOSE = 4
    SIMILAR = 5  # only good for a suggestion


class Found(Record, Generic[T]):
    match: Match
    names: dict[str, tuple[T, ...]]  # what each matching spelling stands for, likeliest first

    @property
    def items(self) -> list[T]:
        return list(dict.fromkeys(item for items in self.names.values() for item in items))


def _content(key: str) -> list[str]:
    words = list(map(sys.intern, key.split()))  # one copy of each, in thousands of names
    return [word for word in words if word not in _LINKS] or words


def _grouped(pairs: Iterable[tuple[str, str]]) -> dict[str, tuple[str, ...]]:
    groups: dict[str, list[str]] = {}
    for feature, key in pairs:
        groups.setdefault(feature, []).append(key)
    return {feature: tuple(keys) for feature, keys in groups.items()}


@lru_cache(maxsize=8)
def _recalled(recall: Recall, text: str) -> list[Recalled]:
    """Once a line, though it is asked both whether the line is a look-up and of what."""
    return recall.find(text, _LINKS)


class Finder(Generic[T]):
    def __init__(self, named: Iterable[tuple[str, T]]) -> None:
        self._items: dict[str, tuple[T, ...]] = {}
        self._spelling: dict[str, str] = {}
        for name, item in named:
            key = name_key(name)
            if item not in (known := self._items.get(key, ())):
                self._items[key] = (*known, item)
            self._spelling.setdefault(key, name)
        self._keys = list(self._items)
        self._content = {key: _content(key) for key in self._keys}
        self._places = {key: place for place, key in enumerate(self._keys)}
        self._having = _grouped((word, key) for key, words in self._content.items() for word in words)
        self._squeezed = _grouped((key.replace(" ", ""), key) for key in self._keys)
        self._sounds = _grouped((spelling.sound("".join(words)), key) for key, words in self._content.items())
        self._words = sorted(self._having)
        self._speller = spelling.Speller(self._words)

    def find(
        self, text: str, wanted: Callable[[T], bool] = lambda _: True, loosest: Match = Match.SIMILAR
    ) -> Found[T] | None:
        """The surest kind of match that finds any wanted item."""
        if not (key := name_key(text)):
            return None
        searches: dict[Match, Callable[[str], Iterable[str]]] = {
            Match.EXACT: self._exact,
            Match.TYPO: self._with_typos,
            Match.SOUND: self._by_sound,
            Match.PARTIAL: self._partial,
            Match.CLOSE: lambda key: self._alike(key, SURELY_SIMILAR_SCORE),
            Match.SIMILAR: lambda key: [*self._within(key), *self._alike(key, SIMILAR_SCORE)],
        }
        # A word that is spelt right is more likely part of a name than a slip from another.
        if all(word in self._having for word in _content(key)):
            searches = {Match.EXACT: self._exact, Match.PARTIAL: self._partial, **searches}
        for match, search in searches.items():
            if match > loosest:
                break
            names = {self._spelling[hit]: tuple(filter(wanted, self._items[hit])) for hit in search(key)}
            if names := {name: items for name, items in names.items() if items}:
                return Found(match, names)
        return None

    @cached_property
    def recall(self) -> Recall:
        return Recall(self._content)

    def recalled(
        self, text: str, wanted: Callable[[T], bool] = lambda _: True, least_explained: float = 0
    ) -> Found[T] | None:
        """The name that a text is most likely about, whatever else it says."""
        hits = [one for one in _recalled(self.recall, text) if any(map(wanted, self._items[one.key]))]
        if not hits or hits[0].explained < least_explained:
            return None
        best = hits[0]
        # "Levantar o moral" is not surely Moral while a longer name has that word too.
        has_rival = best.explained < WELL_EXPLAINED and any(
            set(self._content[best.key]) < set(self._content[one.key]) for one in hits[1:5]
        )
        match = (
            Match.SIMILAR
            if best.score < SURE or has_rival
            else Match.EXACT
            if hits[0].is_exact
            else Match.CLOSE
        )
        shown = hits[:5] if match == Match.SIMILAR else hits[:1]
        return Found(
            match, {self._spelling[one.key]: tuple(filter(wanted, self._items[one.key])) for one in shown}
        )

    def _exact(self, key: str) -> list[str]:
        if key in self._items:
            return [key]
        words = _content(key)
        same = {other for other in self._having_each([words[:1]]) if self._content[other] == words}
        return self._in_order(same.union(self._squeezed.get(key.replace(" ", ""), ())))

    def _in_order(self, keys: Iterable[str]) -> list[str]:
        return sorted(keys, key=self._places.__getitem__)

    def _having_each(self, choices: Iterable[Iterable[str]]) -> list[str]:
        """The names that have some word of each choice."""
        found = ({key for word in words for key in self._having.get(word, ())} for words in choices)
        common = next(found)
        while common and (more := next(found, None)) is not None:
            common &= more
        return self._in_order(common)

    def _near(self, word: str) -> set[str]:
        return {word, *self._speller.neighbours(word)} if word.isalpha() and len(word) > 1 else {word}

    def _with_typos(self, key: str) -> list[str]:
        typed, near = key.split(), []
        for word in typed:
            near.append(self._near(word) | set(spelling.neighbours(word, _LINK_LIST)))
            if near[-1].isdisjoint(_LINKS) and self._having.keys().isdisjoint(near[-1]):
                return []
        slips = {
            other: sum(word != mine for word, mine in zip(words, typed, strict=True))
            for other in self._having_each([set().union(*near)])
            if len(words := other.split()) == len(typed)
            and len(other) > spelling.SHORT
            and all(word in options for word, options in zip(words, near, strict=True))
        }
        return [other for other, count in slips.items() if count == min(slips.values())]

    def _by_sound(self, key: str) -> list[str]:
        alike = self._sounds.get(spelling.sound("".join(_content(key))), ())
        return [other for other in alike if len(other) > spelling.SHORT]

    def _beginning(self, word: str) -> Iterable[str]:
        first, last = (bisect_left(self._words, text) for text in (word, word + chr(sys.maxunicode)))
        return self._words[first:last] if len(word) >= SHORTEST_PREFIX else ()

    def _partial(self, key: str) -> list[str]:
        typed = _content(key)
        if all(word in _LINKS for word in typed):
            return []
        whole = [{word} for word in typed]
        begun = [{word, *self._beginning(word)} for word in typed]
        slipped = (
            options | (self._near(word) if len(word) > spelling.SHORT else set())
            for word, options in zip(typed, begun, strict=True)
        )
        for attempt in (whole, begun, slipped):
            if hits := self._having_each(attempt):
                return sorted(hits, key=lambda hit: len(self._content[hit]))
        return []

    def _within(self, key: str) -> list[str]:
        """Names that stand whole inside a longer text."""
        sharing = self._having_each([key.split()])
        inside = [other for other in sharing if len(other) > spelling.SHORT and f" {other} " in f" {key} "]
        return sorted(inside, key=len, reverse=True)

    def _alike(self, key: str, least: int) -> list[str]:
        return [self._keys[index] for index in spelling.most_alike(key, self._keys, least, limit=5)]
