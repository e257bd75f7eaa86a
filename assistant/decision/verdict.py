"""Collects every reading of a line, scores each against "no order", and acts, asks or stays quiet."""

from collections.abc import Callable, Hashable, Sequence
from typing import Literal

from assistant.decision import second_thoughts
from assistant.decision.rephrasing import rephrasings
from assistant.decision.scoring import OTHER, TALK, Gist, Topics, is_plainly_for_us, likelihoods
from assistant.decision.titles import LONGEST_NAME, as_a_title
from assistant.turn import Turn
from grammar.commands.campaign import Note
from grammar.commands.new_sheets import Create, Describe
from grammar.parser import Understanding
from grammar.ranking.reading import Reading
from grammar.ranking.utterance import Utterance
from rules.records import Record, field, replace

# How likely a reading must be to be played, by what a mistake would cost; and to be offered, by its mood.
SURE, LIKELY, PLAUSIBLE = 0.9, 0.5, 0.2
WORTH_ASKING = {"acts": 0.05, "looks": 0.2, "wonders": 0.5}
NEGLIGIBLE, CERTAIN = 0.02, 0.98
IDLE = 0.95
MOST_OFFERED = 3

Verdict = Literal["act", "ask", "nothing"]
Effect = Callable[[Reading], Hashable]  # all that playing it would come to


class Decision(Record):
    verdict: Verdict
    readings: Sequence[Reading]  # the one to play, those to offer, or else the nearest if there is any
    said: Utterance
    topics: Topics = field(default_factory=dict)
    misfit: str = ""  # why a line that follows the grammar made no sense


def decide(turn: Turn, line: str, context: Sequence[str], effect_of: Effect) -> Decision:
    said = turn.library.parser.utterance(line, turn.names)
    found = turn.library.parser.whole(said, context)
    if len(found.readings) == 1 and is_plainly_for_us(only := found.readings[0]) and not only.doubts:
        return Decision(*judged([only], [1], effect_of), said)  # there is nothing to weigh it against
    gist = Gist(said)
    topics, shares = gist.topics, likelihoods(gist, found.readings)
    # Other readings are dear to find, and could hardly overturn this.
    is_settled = any(
        share >= CERTAIN and not one.doubts for one, share in zip(found.readings, shares, strict=True)
    )
    is_settled |= not found.readings and _is_idle(gist)
    if not is_settled and (more := candidates(turn, said, found, topics, context)) != found:
        found, shares = more, likelihoods(gist, more.readings)
    verdict, readings = judged(found.readings, shares, effect_of)
    if verdict != "act" and (meant := second_thoughts.corrected(turn, said, context)):
        verdict, readings = "ask", meant
    elif verdict == "ask" and _is_a_misspelt_title(said, readings) and not found.misfit:
        verdict = "act"
    elif verdict == "ask" and found.misfit and readings[0].source == "title":
        verdict = "nothing"  # the reason helps more than a far-fetched look-up
    return Decision(verdict, readings, said, topics, found.misfit)


def _is_a_misspelt_title(said: Utterance, readings: Sequence[Reading]) -> bool:
    """Showing the one rule that a lone misspelt word may name is no dearer than asking about it."""
    only, *others = readings
    return said.kinds == ["slip"] and only.source == "title" and not (others or only.doubts)


def _is_idle(gist: Gist) -> bool:
    """Most of what a group types is talk, and no order need be sought in it."""
    said, topics = gist.said, gist.topics
    if topics[TALK] < IDLE and not (topics[TALK] + topics[OTHER] >= IDLE and said.tagger.guard()):
        return False
    parts = gist.of_each_part(range(len(said.words))) if len(said.sentence.parts) > 1 else ()
    return all(one[TALK] + one[OTHER] >= 1 - IDLE for one in parts)


def candidates(
    turn: Turn, said: Utterance, whole: Understanding, topics: Topics, context: Sequence[str]
) -> Understanding:
    is_short = len(said.words) <= LONGEST_NAME
    is_a_name = is_short and not whole.readings and not whole.misfit and topics["lookup"] >= SURE
    if is_a_name and (title := as_a_title(turn, said, recalled=False)):
        return Understanding((title,))
    proposed = turn.library.parser.widened(said, whole, context)
    literal = [one for one in proposed.readings if one.is_literal]
    # A short line that was bent into an order, or taken for a search, may be a name after all.
    may_be_a_title = not literal or (is_short and all(one.corrections or one.searches for one in literal))
    title = as_a_title(turn, said) if may_be_a_title or (is_short and topics["lookup"] >= LIKELY) else None
    rephrased = () if literal or proposed.misfit else rephrasings(turn, said, topics, context)
    found: dict[object, Reading] = {}
    for reading in (*proposed.readings, *([title] if title else ()), *rephrased):
        first = found.setdefault(key := (reading.commands, reading.wonders), reading)
        if first.doubts and not reading.doubts and first.source == reading.source:
            found[key] = reading
        elif first.source != reading.source == "rephrased":  # two ways to the same order vouch for each other
            found[key] = replace(first, clues=(*first.clues, f"{first.way}, as rephrased", *reading.clues))
    return Understanding(tuple(found.values()), proposed.misfit)


def _as_a_whole(reading: Reading) -> Hashable:
    """A sheet or a note can be cut up in many ways, among which no player could choose."""
    first, *more = reading.commands
    is_free = isinstance(first, Create | Describe | Note) and reading.source == "whole" and not more
    return is_free and (type(first), getattr(first, "name", ""), getattr(first, "count", 1))


def _pooled(
    readings: Sequence[Reading], shares: Sequence[float], effect_of: Effect
) -> list[tuple[Reading, float]]:
    """Likeliest first. Orders that come to the same count as one, and so do all readings that only look."""
    ranked = sorted(zip(readings, shares, strict=True), key=lambda pair: -pair[1])
    worth_a_thought = [pair for pair in ranked if pair[1] >= NEGLIGIBLE] or ranked[:1]
    pooled: dict[Hashable, tuple[Reading, float]] = {}
    for reading, share in worth_a_thought:
        is_told_apart = reading.acts and len(worth_a_thought) > 1
        key = (reading.mood, is_told_apart and (_as_a_whole(reading) or effect_of(reading)))
        first, total = pooled.get(key, (reading, 0))
        pooled[key] = first, total + share
    return sorted(pooled.values(), key=lambda pair: -pair[1])


def _enough_for(reading: Reading) -> float:
    if reading.acts:
        return SURE
    return PLAUSIBLE if reading.source == "whole" and not reading.corrections else LIKELY


def _worth_asking(reading: Reading) -> float:
    """What is left of an unplayed rule is seldom wanted, and a poor guess in other words is absurd."""
    if "unplayed left out" in reading.doubts:
        return LIKELY
    return max(WORTH_ASKING[reading.mood], PLAUSIBLE if reading.source == "rephrased" else 0)


def _is_as_near(one: Reading, best: Reading) -> bool:
    """Two ways to mend the same slip: "gasho" is "gasto" or "ganho", whichever is commoner."""
    slips = [[typed for typed, _ in reading.corrections] for reading in (one, best)]
    return one.source == best.source == "whole" and one.mood == best.mood and slips[0] == slips[1] != []


def judged(
    readings: Sequence[Reading], shares: Sequence[float], effect_of: Effect
) -> tuple[Verdict, list[Reading]]:
    ranked = _pooled(readings, shares, effect_of)
    if not ranked:
        return "nothing", []
    best, share = ranked[0]
    if share >= _enough_for(best) and not best.doubts and not best.wonders:
        return "act", [best]
    if share < _worth_asking(best) or (best.doubts and not best.acts):
        return "nothing", [best]
    offered: dict[Hashable, Reading] = {}
    for one, own in ranked[:MOST_OFFERED]:
        if own >= _worth_asking(one) and one.mood == best.mood:
            offered.setdefault((one.phrase, one.people), one)  # the same words are no choice for a player
    for one in filter(lambda one: _is_as_near(one, best), readings):
        offered.setdefault((one.phrase, one.people), one)
    is_a_tie = all(one.source == "whole" for one in offered.values())  # listed alike, whatever the weights
    return "ask", sorted(offered.values(), key=readings.index) if is_a_tie else list(offered.values())
