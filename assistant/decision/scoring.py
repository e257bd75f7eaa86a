"""The two linear models: what a line is about, and how likely each of its readings is.

`python -m tests.understanding.learn` writes their weights.
"""

import struct
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import chain, dropwhile, groupby
from math import exp, log
from pathlib import Path
from typing import NamedTuple

from assistant.decision.frames import frames
from assistant.handlers.registry import DECLARED
from assistant.library.prepared import Prepared
from grammar.lexing.sentence import PEOPLE
from grammar.ranking import features
from grammar.ranking.reading import Reading, clauses_of
from grammar.ranking.utterance import OWN, PLAIN_WORDS, Utterance

WEIGHTS = Path(__file__).with_name("weights")
UNIT = 20  # weights are whole numbers of twentieths
BROAD = 4  # the value of a feature that many lines share, so that learning leans on it before any one word
_LANE, _HALFWAY = 32, (2**31).to_bytes(4, "little")  # bits for each topic, and the middle of their range
FEW_TERMS, MANY_TERMS = 3, 6
_OF_THIS_TABLE = PEOPLE | OWN
LEAST_SHARE = 1e-4
TALK, OTHER = "talk", "other"  # not meant for the assistant; of the game, but no order that it can play

Topics = Mapping[str, float]  # each one's probability. "benny.soak" is a topic of the intent "benny"
TopicModel = Callable[[set[str]], Topics]  # from the features of some words


class Weights(NamedTuple):
    topics: list[str]
    of_lines: dict[str, bytes]  # a topic's place and its weight, in pairs of signed bytes
    of_readings: dict[str, int]


def _rows(name: str) -> list[list[str]]:
    lines = (WEIGHTS / name).read_text("utf-8").split("\n")
    return [line.split("\t") for line in lines if "\t" in line]


@Prepared
def weights() -> Weights:
    places: dict[str, int] = {}
    of_lines = {}
    for feature, cells in _rows("lines.txt"):
        pairs = (cell.split("=") for cell in cells.split())
        numbers = (one for topic, w in pairs for one in (places.setdefault(topic, len(places)), int(w)))
        of_lines[feature] = bytes(one % 256 for one in numbers)
    return Weights(list(places), of_lines, {feature: int(w) for feature, w in _rows("readings.txt")})


def _shares(scores: Sequence[float]) -> list[float]:
    best = max(scores)
    odds = [exp((score - best) / UNIT) for score in scores]
    total = sum(odds)
    return [one / total for one in odds]


@lru_cache(maxsize=8192)
def _row(feature: str) -> int:
    """Its weight for each topic, side by side in one number, so that rows add up all at once."""
    cells = memoryview(weights().of_lines[feature]).cast("b")
    return sum(weight << (_LANE * place) for place, weight in zip(cells[::2], cells[1::2], strict=True))


def _topics_by_weights(found: set[str]) -> Topics:
    topics, of_lines, _ = weights()
    level = int.from_bytes(_HALFWAY * len(topics), "little")  # so that no sum goes below zero
    total = sum(map(_row, filter(of_lines.__contains__, found)), level)
    scores = struct.unpack(f"<{len(topics)}I", total.to_bytes(len(_HALFWAY) * len(topics), "little"))
    return dict(zip(topics, _shares(scores), strict=True))


class Gist:
    """What a line is about, and what its parts are: a long story drowns the order beside it."""

    def __init__(self, said: Utterance, model: TopicModel = _topics_by_weights) -> None:
        self.said, self._model = said, model
        self._known: dict[Sequence[int], Topics] = {}
        self.topics = self.of(range(len(said.words)))

    def of(self, places: Sequence[int]) -> Topics:
        if places not in self._known:
            self._known[places] = self._model(features.of_the_words(self.said, places))
        return self._known[places]

    def of_each_part(self, places: Sequence[int]) -> Iterator[Topics]:
        for _, run in groupby(places, self.said.sentence.part_at.__getitem__):
            if (words := self.unpunctuated(run)) and any(
                self.said.kinds[at] not in PLAIN_WORDS for at in words
            ):
                yield self.of(words)

    def unpunctuated(self, places: Iterable[int]) -> tuple[int, ...]:
        return tuple(dropwhile(lambda at: self.said.sentence.is_(at, "THEN"), places))


def evidence(gist: Gist, reading: Reading, rivals: Sequence[Reading]) -> Iterator[tuple[str, float]]:
    """Each feature of a reading, with its value."""
    yield from ((name, BROAD) for name in features.of_its_standing(reading, rivals))
    yield from ((name, 1) for name in features.of_a_reading(gist.said, reading, rivals))
    kind = type(reading.commands[0]).__name__
    for name, share in _measures(gist, reading).items():
        value = log(max(share, LEAST_SHARE))
        yield f"{reading.way}, {name}", value
        yield f"{kind} {reading.source}, {name}", value / 3
        yield f"{reading.way}, {name} in doubt by {features.size(-log(max(1 - share, LEAST_SHARE)))}", 1


def _measures(gist: Gist, reading: Reading) -> dict[str, float]:
    """How well the topics agree with it."""
    topics = gist.topics
    # "De novo" and "tirei 9" are of whichever intent came before them, and a new intent has no topic yet.
    intents = [
        _with_variants(DECLARED[kind].intents)
        for kind in dict.fromkeys(map(type, reading.commands))
        if kind in DECLARED and DECLARED[kind].intents[0] in _learnt()
    ]
    fits = (_total(topics, one) for one in intents)
    found = {
        "its intent": min(fits, default=_of_an_order(topics)),
        "an order": _of_an_order(topics),
        "no talk": 1 - topics[TALK],
    }
    if reading.topic:
        found["its topic"] = topics[reading.topic]
    if reading.path and (reading.asides or len(reading.path.rules) > 1):
        own = [*dict.fromkeys(chain(*intents))]
        left = [at for one in reading.asides for at in range(one.start, one.end)]
        spans = (range(tags[0].start, tags[-1].end) for tags in clauses_of(reading.path.tags))
        alone = [gist.of(gist.unpunctuated(at for at in span if at not in left)) for span in spans]
        found["its clauses alone"] = min(_total(one, own) if own else _of_an_order(one) for one in alone)
        if rest := [*gist.of_each_part(left)]:
            found["no other order"] = min(1 - _of_an_order(one) + _total(one, own) for one in rest)
            found["no talk left"] = min(1 - one[TALK] for one in rest)
    return found


def _total(topics: Topics, some: Sequence[str]) -> float:
    return sum(topics.get(one, 0) for one in some)


def _of_an_order(topics: Topics) -> float:
    return 1 - topics[TALK] - topics[OTHER]


@cache
def _learnt() -> frozenset[str]:
    return frozenset(topic.partition(".")[0] for topic in weights().topics)


@cache
def _with_variants(intents: tuple[str, ...]) -> list[str]:
    return [
        *intents,
        *(topic for topic in frames().of_topic if topic.partition(".")[0] in intents and "." in topic),
    ]


def likelihoods(gist: Gist, readings: Sequence[Reading]) -> list[float]:
    """Of each reading. What they leave of 1 is that of "no order", whose score is 0."""
    is_for_us = any(is_plainly_for_us(one) for one in readings)
    known = weights().of_readings
    scores = [
        sum(known.get(name, 0) * value for name, value in evidence(gist, one, readings)) for one in readings
    ]
    return _shares(scores) if is_for_us else _shares([*scores, 0])[:-1]


def is_plainly_for_us(reading: Reading) -> bool:
    """Idle talk is no rule's name, nor follows the grammar for long, least of all about this table."""
    if not reading.path or reading.source != "whole":
        return False
    taken = reading.path.taken
    is_of_this_table = any(tag.terminal in _OF_THIS_TABLE for tag in taken)
    if not reading.is_literal or reading.corrections:
        is_only_mistyped = reading.is_literal and is_of_this_table and len(taken) > FEW_TERMS
        return is_only_mistyped or (
            len(taken) >= 2 * MANY_TERMS and (is_of_this_table or len(reading.path.rules) == 1)
        )
    is_a_title = reading.path.rules == ("entry_alone",) and len(reading.path.tags) == 1
    needs_little = is_of_this_table or not reading.acts
    return is_a_title or len(taken) >= (FEW_TERMS if needs_little else MANY_TERMS)
