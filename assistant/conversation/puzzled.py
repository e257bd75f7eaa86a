"""Why a line was not played, said as a person would, with only such suggestions as work at this table."""

from collections.abc import Iterable
from itertools import islice

from assistant.conversation import dispatch, running
from assistant.decision import missing
from assistant.decision.scoring import TALK
from assistant.decision.verdict import Decision
from assistant.dialogue.questions import NeedsAnswer
from assistant.turn import NotUnderstood, Turn
from assistant.wording import misunderstood
from grammar.assist.stumbling import Stumble
from grammar.commands.base import Command
from grammar.ranking.reading import Reading

MOST_SUGGESTIONS = 2
SURELY_TALK = 0.7


def mended(turn: Turn, decision: Decision) -> tuple[Command, ...]:
    """What a line with no likely reading comes to once the player says what it lacks, or `NotUnderstood`."""
    stumble = Stumble(turn.library.parser, decision.said, turn.names)
    if reason := _plain_reason(turn, decision, stumble):
        raise NotUnderstood(reason)
    obstacle = stumble.word if stumble.is_at_a_noun else ""
    if not stumble.repairs and (commands := missing.completed(turn, decision, obstacle)):
        return commands
    raise NotUnderstood(_where_it_stopped(turn, decision, stumble))


def _plain_reason(turn: Turn, decision: Decision, stumble: Stumble) -> str:
    """One that no further answer would get round, or an empty string."""
    said = decision.said
    if decision.misfit:
        return decision.misfit
    is_talk = decision.topics[TALK] >= SURELY_TALK
    if not is_talk and (name := stumble.stranger or _stranger_beside(decision)):
        reason = misunderstood.stranger(name, [sheet.name for _, sheet in turn.cast])
        is_d100 = {sheet.system for _, sheet in turn.cast} == {"d100"}
        creation = [f"crie {name[0].upper()}{name[1:]}: {'d100' if is_d100 else 'carta selvagem'}"]
        return _suggesting(turn, reason, [*stumble.repairs, *creation])
    if not is_talk and (tag := said.first("UNPLAYED")):
        return misunderstood.unplayed(str(tag.value))
    if guard := said.tagger.guard():
        return misunderstood.guarded(guard)
    if is_talk:
        return misunderstood.mere_talk() if len(said.words) > 1 else ""
    stops = (running.rehearsed(turn, one).stop for one in decision.readings if one.source == "whole")
    return next((str(stop) for stop in stops if isinstance(stop, NotUnderstood)), "")


def _where_it_stopped(turn: Turn, decision: Decision, stumble: Stumble) -> str:
    if nearest := next((one for one in decision.readings if _is_one_stretch(one)), None):
        reason = misunderstood.stopped(nearest.phrase, [one.text for one in nearest.asides])
    elif stumble.understood:
        reason = misunderstood.stopped(stumble.understood, [stumble.word] if stumble.word else [])
    else:
        reason = misunderstood.stopped("", [decision.said.tagger.line])
    return _suggesting(turn, reason, stumble.repairs)


def _is_one_stretch(reading: Reading) -> bool:
    """Words picked here and there are no phrase to quote back."""
    places = {place for one in reading.asides for place in one.places}
    return (
        reading.acts and bool(places) and places.isdisjoint(("inside", "between")) and " " in reading.phrase
    )


def _stranger_beside(decision: Decision) -> str:
    return next((one.stranger for reading in decision.readings for one in reading.asides if one.stranger), "")


def _suggesting(turn: Turn, reason: str, phrases: Iterable[str]) -> str:
    working = (one for one in dict.fromkeys(phrases) if _works(turn, one))
    return misunderstood.suggesting(reason, list(islice(working, MOST_SUGGESTIONS)))


def _works(turn: Turn, phrase: str) -> bool:
    readings = turn.library.parser.read(phrase, turn.names, dispatch.context(turn)).readings
    return bool(readings) and isinstance(running.rehearsed(turn, readings[0]).stop, NeedsAnswer | None)
