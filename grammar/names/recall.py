"""Finds a half-remembered name inside any question about it."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from math import log
from operator import mul
from typing import NamedTuple

from grammar.lexing import spelling
from grammar.lexing.lexicon import word_lists
from grammar.lexing.scanner import name_key

SURE, POSSIBLE = 0.6, 0.42
SHORTEST_STEM = 4
STRICT_LIKENESS = 0.9  # asked of a real word or a short sound
_CEDILLAS = ("aco", "ica", "nca", "rca", "eca", "oco", "aca")
FRAME_WEIGHT, COMMON_WEIGHT = 0.12, 0.6  # of a word that the name does not explain, beside 1 for a rare one


class Recalled(NamedTuple):
    key: str
    score: float
    explained: float  # the share of the question's words that the name accounts for
    is_exact: bool


class Recall:
    """Each name is scored word by word, in any order, by spelling, sound, stem and meaning."""

    def __init__(self, names: Mapping[str, Sequence[str]]) -> None:
        lists = word_lists()["recall"]
        self.frame, self._cues = (frozenset(lists[name].split()) for name in ("frame", "cues"))
        self._kin: dict[str, list[str]] = {}
        for group in map(str.split, lists["kindred"]):
            for word in group:
                self._kin.setdefault(word, []).extend(group)
        self._names = names
        self._having: dict[str, list[str]] = {}
        for key, words in names.items():
            for word in words:
                self._having.setdefault(word, []).append(key)
        self._words = list(self._having)
        self._words += [word for word in self._words if word.endswith(_CEDILLAS)]
        soft = len(self._having)  # from here on the words are repeats, heard with a "ç"
        self._sounds = [
            spelling.sound(word if at < soft else f"{word[:-2]}s{word[-1]}")
            for at, word in enumerate(self._words)
        ]
        self._by_stem: dict[str, list[str]] = {}
        for word in self._having:
            self._by_stem.setdefault(word[:SHORTEST_STEM], []).append(word)
        self._keys = list(names)
        self._whole_sounds = [spelling.sound(key) for key in self._keys]

    def asks(self, text: str) -> bool:
        return "?" in text or not self._cues.isdisjoint(name_key(text).split())

    def like(self, word: str) -> dict[str, float]:
        found = {word: 1.0} if word in self._having else {}
        kin = [one for one in self._kin.get(word, ()) if one in self._having]
        if word in self.frame or not word.isalpha():
            return dict.fromkeys((one for one in kin if one[0] == word[0]), 0.85) | found
        if len(word) <= spelling.SHORT:
            return dict.fromkeys([*kin, *[f"{word}s"] * (f"{word}s" in self._having)], 0.85) | found
        stem = word[: max(SHORTEST_STEM, len(word) - 3)]
        begun = (one for one in self._by_stem.get(word[:SHORTEST_STEM], ()) if one.startswith(stem))
        others = dict.fromkeys((one for one in begun if len(one) <= len(word) + 5), 0.72)
        others |= dict.fromkeys(kin, 0.85)
        # A real word is seldom a slip: "veneno" is not "Vengeful".
        least = STRICT_LIKENESS if spelling.is_common(word) else 0.76
        others |= {
            self._words[at]: max(score - 0.06, others.get(self._words[at], 0))
            for at, score in spelling.scored(spelling.sound(word), self._sounds, least)
            if abs(len(self._words[at]) - len(word)) <= max(2, len(word) // 4)
            and (score > 0.9 or self._words[at][0] == word[0])
        }
        # A word that is right for another name is a poorer guess.
        return {
            one: score * (0.9 if found and one not in kin else 1) for one, score in others.items()
        } | found

    def find(self, text: str, links: Iterable[str]) -> list[Recalled]:
        """Best first."""
        everything = name_key(text).split()
        words = [word for word in everything if word not in links][:30]
        weights = [
            FRAME_WEIGHT if word in self.frame else COMMON_WEIGHT if spelling.is_common(word) else 1
            for word in words
        ]
        likes = [_likes(self, word) for word in words]
        found = {
            key: self._score(key, likes, weights)
            for key in {key for like in likes for word in like for key in self._having[word]}
        }
        spoken = [word for word in words if word not in self.frame]
        if not all(word in self._having for word in spoken):
            sound = spelling.sound("".join(spoken))
            is_one_real_word = len(spoken) == 1 and spelling.is_common(spoken[0])
            least = STRICT_LIKENESS if is_one_real_word or len(sound) <= 6 else 0.78
            for at, score in spelling.scored(sound, self._whole_sounds, least):
                if (key := self._keys[at]) not in found or found[key].score < score - 0.1:
                    found[key] = Recalled(key, score - 0.1, 1, False)
        return sorted(
            (one for one in found.values() if one.score >= POSSIBLE), key=lambda one: (-one.score, one.key)
        )

    def _score(self, key: str, likes: Sequence[Mapping[str, float]], weights: Sequence[float]) -> Recalled:
        name = self._names[key]
        rarity = [log(2 + len(self._names) / len(self._having[word])) for word in name]
        rows = [[like.get(word, 0) for like in likes] for word in name]
        covered = sum(map(mul, map(max, rows), rarity)) / sum(rarity)
        matches = list(map(max, zip(*rows, strict=True)))
        is_all_frame = self.frame.issuperset(name)
        weights = [
            1 if match and not is_all_frame else weight
            for match, weight in zip(matches, weights, strict=True)
        ]
        explained = sum(map(mul, matches, weights)) / sum(weights)
        score = 2.5 * covered * explained / (1.5 * covered + explained)
        return Recalled(key, score * (0.7 if is_all_frame else 1), explained, covered > 0.999)


@lru_cache(maxsize=512)
def _likes(recall: Recall, word: str) -> Mapping[str, float]:
    return recall.like(word)
