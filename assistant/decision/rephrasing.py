"""A line put into the plain wording of its likeliest topics, for the grammar to read instead."""

from collections.abc import Iterator, Sequence
from heapq import nlargest
from itertools import pairwise

from assistant.decision.frames import Filling, explained, fillings, frames, worded
from assistant.decision.mentions import NOWHERE, Mention, mentions_in
from assistant.decision.scoring import Topics
from assistant.turn import Turn
from grammar.ranking.bystanders import is_a_noun
from grammar.ranking.doubts import second_thoughts_in
from grammar.ranking.features import size
from grammar.ranking.reading import Reading
from grammar.ranking.utterance import PLAIN_WORDS, Utterance

LONGEST_LINE = 40  # words
LEAST_LIKELY = 0.05
_WARNINGS = ("name", "guard", "limit", "unplayed", "asking", "option", "thing", "condition")
FILLINGS = (4, 2)  # tried for each topic, from the likeliest down


def rephrasings(turn: Turn, said: Utterance, topics: Topics, context: Sequence[str]) -> Iterator[Reading]:
    known = frames().of_topic
    likely = nlargest(len(FILLINGS), known, key=lambda one: topics.get(one, 0))
    likely = [one for one in likely if topics.get(one, 0) >= LEAST_LIKELY]
    if not likely or len(said.words) > LONGEST_LINE:
        return
    mentions = mentions_in(turn, said)
    for topic, most in zip(likely, FILLINGS, strict=False):
        ways = [(at, one) for at, frame in enumerate(known[topic]) for one in fillings(frame, mentions)]
        ways.sort(key=lambda way: -explained(way[1]))
        for place, filling in ways[:most]:
            frame, texts = known[topic][place], {slot: one.text for slot, one in filling.items()}
            # Said in the first person, it is the very command that the grammar may have found.
            mine = {slot: "eu" for slot, one in filling.items() if one.start == NOWHERE}
            found = turn.library.parser.read(worded(frame, texts | mine), turn.names, context)
            for read in found.readings[:1] if not _drops_a_measure(said, filling) else ():
                clues = sorted({*_clues(said, topic, f"{topic} {place}", filling, mentions)})
                yield Reading(
                    read.commands,
                    worded(frame, texts),
                    "rephrased",
                    doubts=tuple(dict.fromkeys(_doubts(said, filling, mentions, read.acts))),
                    topic=topic,
                    clues=tuple(clues),
                )


def _unused(filling: Filling, mentions: Sequence[Mention]) -> list[Mention]:
    used = {at for one in filling.values() for at in one.words}
    texts = {one.text for one in filling.values()}
    return [one for one in mentions if used.isdisjoint(one.words) and one.text not in texts]


def _doubts(said: Utterance, filling: Filling, mentions: Sequence[Mention], acts: bool) -> Iterator[str]:
    """The grammar has not vouched for the line, so hardly a word of the game's may go unexplained."""
    if not acts:
        yield from ["a stranger"] if "name" in said.kinds and "entry" not in filling else ()
        return
    unused = (one for one in _unused(filling, mentions) if one.start != NOWHERE)
    if any(said.kinds[one.start] in ("person", "number", "trait") for one in unused):
        yield "a name left out"
    if any(second_thoughts_in(said)):
        yield "second thoughts"
    used = {at for one in filling.values() for at in one.words}
    for at in (at for at in range(len(said.words)) if at not in used):
        if said.kinds[at] in _WARNINGS or said.words[at].text == "?":
            yield f"{said.kinds[at]} left out"
        elif "actor" not in filling and is_a_noun(said, at):
            yield "another subject"


def _drops_a_measure(said: Utterance, filling: Filling) -> bool:
    """As "gasto 10 de morte" would, in a wording that brings its own resource."""
    used = {at for one in filling.values() for at in one.words}
    measures = (at + 2 for at in used if said.kind(at) == "number" and said.owns(at + 2))
    return "resource" not in said.kinds and any(
        at not in used and said.kind(at) not in (*PLAIN_WORDS, "edge") for at in measures
    )


def _clues(
    said: Utterance, topic: str, frame: str, filling: Filling, mentions: Sequence[Mention]
) -> Iterator[str]:
    yield from (f"as {frame}", f"as {frame} with {' '.join(filling)}")
    for slot, one in filling.items():
        if one.start == NOWHERE:
            yield from (f"as {slot} I", f"as {topic} {slot} I")
            continue
        before = one.start - 1 - (said.token(one.start - 1) in ("o", "a"))
        for place in (
            f"after {said.token(one.start - 1)}",
            f"after {said.token(before)}",
            f"after a {said.kind(before)}",
            f"before {said.token(one.end)}",
            f"before a {said.kind(one.end)}",
            f"is a {said.kinds[one.start]}",
        ):
            yield from (f"as {slot} {place}", f"as {topic} {slot} {place}")
    in_order = sorted(filling, key=lambda slot: filling[slot].start)
    yield from (f"as {topic} {one} then {other}" for one, other in pairwise(in_order))
    used = {at for one in filling.values() for at in one.words}
    for one in _unused(filling, mentions):
        what = "I" if one.start == NOWHERE else f"{one.kind} {said.kinds[one.start]}"
        twins = [other.start < one.start for other in filling.values() if other.kind == one.kind]
        yield from (f"as without {what}", f"as {topic} without {what}")
        yield f"as without {one.kind} after {said.token(one.start - 1)}"
        yield f"as without {what}, {'alone' if not twins else 'later' if any(twins) else 'earlier'}"
    others = [at for at, kind in enumerate(said.kinds) if at not in used and kind not in PLAIN_WORDS]
    yield f"as beside {size(len(others))} words"
    for at in others:
        yield from (f"as beside a {said.kinds[at]}", f"as {topic} beside a {said.kinds[at]}")
        yield from (f"as beside {said.token(at)}", f"as {frame} beside {said.token(at)}")
        yield f"as beside a {said.kinds[at]} after {said.token(at - 1)}"
