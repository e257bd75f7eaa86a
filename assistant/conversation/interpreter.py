"""From a line to a reply: settles on a reading, runs its commands, and says how it went."""

from collections.abc import Sequence
from contextlib import suppress

from assistant.conversation import dispatch, puzzled, running
from assistant.conversation.entry import Line
from assistant.conversation.reply import Reply, Status
from assistant.decision.scoring import is_plainly_for_us
from assistant.decision.verdict import Decision, decide
from assistant.dialogue.questions import NeedsAnswer, Question
from assistant.handlers.talk import pronouns, wondering
from assistant.turn import NotUnderstood, Turn
from assistant.wording import misunderstood
from assistant.wording.common import refusal_text
from grammar.assist.shortcuts import expanded
from grammar.commands.base import Repeatable
from grammar.commands.exchange import Paste
from grammar.commands.props.states import LiftState, SetState
from grammar.commands.resources import Adjust
from grammar.commands.savage_worlds.harm import SetCondition, TakeDamage
from grammar.commands.talk import Repeat
from grammar.parser import OverLimit
from grammar.ranking.reading import Reading
from rules.records import Record
from rules.refusal import Refusal

_NO_DICE = (SetCondition, SetState, LiftState, Adjust, TakeDamage)


class Outcome(Record):
    reply: Reply
    question: Question | None = None
    only_looked: bool = False  # a look-up or the like, after which a pending question still stands


UNHEARD = Outcome(Reply("unknown", is_silence=True))


def interpret(turn: Turn, line: Line, overheard: bool = False) -> Outcome:
    if line.kind == "paste":
        return _played(turn, Reading((Paste(line.text),), line.text), [])
    try:
        decision = decision_on(turn, line.text)
        turn.report.is_secret = bool(decision.said.first("SECRETLY"))
        turn.speaker.named = decision.said.characters
        return _overheard(turn, decision) if overheard else _addressed(turn, line, decision)
    except OverLimit as limit:
        return UNHEARD if overheard else Outcome(Reply("refused", str(limit)))
    except (NeedsAnswer, NotUnderstood) as interruption:
        return interrupted(turn, interruption, [])


def _addressed(turn: Turn, line: Line, decision: Decision) -> Outcome:
    if decision.verdict != "act" and turn.library.parser.read_answer(line.text, turn.names):
        raise NotUnderstood(misunderstood.stray_answer(turn.speaker.before.pending))
    if decision.verdict == "nothing":
        return _played(turn, Reading(puzzled.mended(turn, decision), line.text), [])
    first = decision.readings[0]
    if decision.verdict == "act":
        return _played(turn, first, misunderstood.echo(first))
    is_about_conditions = first.wonders and wondering.is_about_conditions(first.commands)
    if (first.asks_leave or is_about_conditions) and not first.doubts:
        return _answered(turn, first)
    return _offered(turn, decision.readings)


def _overheard(turn: Turn, decision: Decision) -> Outcome:
    """People talking among themselves get no offer, no look-up of a stray word and no "não entendi"."""
    if decision.verdict != "act":
        return UNHEARD
    first = decision.readings[0]
    outcome = _played(turn, first, misunderstood.echo(first))
    status, is_plain = outcome.reply.status, is_plainly_for_us(first) and len(decision.said.words) > 2
    if not first.acts:
        return outcome if status == "ok" and is_plain else UNHEARD
    if status == "ok":
        return outcome if turn.table != turn.sight.table or turn.chance.drawn or is_plain else UNHEARD
    return outcome if status != "unknown" and first.source == "whole" and not first.corrections else UNHEARD


def is_a_roll(turn: Turn, line: Line) -> bool:
    """One that is not yet secret, and that would throw dice."""
    with suppress(OverLimit):
        if line.kind == "phrase" and (decision := decision_on(turn, line.text)).readings:
            rolls = (one for one in decision.readings[0].commands if isinstance(one, Repeatable | Repeat))
            return not decision.said.first("SECRETLY") and any(not isinstance(one, _NO_DICE) for one in rolls)
    return False


def _offered(turn: Turn, readings: Sequence[Reading]) -> Outcome:
    try:
        chosen = readings[turn.ask.index(misunderstood.offer(readings))]
    except NeedsAnswer as doubt:
        first = readings[0]
        turn.speaker.asides = first.asides
        stop = running.run(turn, first.commands)  # only to learn its slots
        is_plain = len(readings) == 1 and first.source == "whole" and not first.doubts and not first.wonders
        # What could only be refused is not worth a question.
        return interrupted(
            turn, stop if is_plain and isinstance(stop, Refusal | NotUnderstood) else doubt, []
        )
    return _played(turn, chosen, misunderstood.corrections(chosen.corrections) if len(readings) > 1 else [])


def decision_on(turn: Turn, line: str) -> Decision:
    parser, context = turn.library.parser, dispatch.context(turn)
    line = expanded(line, turn.table.house.aliases, lambda: parser.read(line, turn.names, context).readings)
    return decide(turn, line, context, lambda reading: running.rehearsed(turn, reading).effect)


def _played(turn: Turn, reading: Reading, echo: list[str]) -> Outcome:
    turn.speaker.asides = reading.asides
    if interruption := running.run(turn, reading.commands):
        return interrupted(turn, interruption, echo)
    return _done(turn, echo, only_looked=not reading.acts)


def _done(turn: Turn, echo: list[str], only_looked: bool) -> Outcome:
    actions = [action.slots | action.results for action in turn.report.actions]
    reply = Reply("ok", "\n".join([*echo, *turn.report.lines]), actions=actions)
    return Outcome(reply, only_looked=only_looked)


def _answered(turn: Turn, reading: Reading) -> Outcome:
    def attempt() -> None:
        if interruption := running.run(turn, reading.commands):
            raise Refusal(str(interruption)) if isinstance(interruption, NotUnderstood) else interruption

    try:
        if reading.asks_leave:
            wondering.tell_leave(turn, attempt)
        else:
            wondering.tell_conditions(turn, [pronouns.with_names(turn, one) for one in reading.commands])
    except (NeedsAnswer, Refusal) as interruption:
        return interrupted(turn, interruption, [])
    return _done(turn, [], only_looked=True)


def interrupted(turn: Turn, cause: running.Interruption, echo: list[str]) -> Outcome:
    status: Status
    question = cause.question if isinstance(cause, NeedsAnswer) else None
    match cause:
        case NeedsAnswer():
            status, text = "question", misunderstood.question_text(cause.question)
        case Refusal():
            status, text = "refused", refusal_text(cause)
        case NotUnderstood():
            status, text = "unknown", str(cause)
    actions = [] if status == "unknown" else [action.slots for action in turn.report.actions]
    options = list(question.options) if question else []
    is_offer = bool(question and question.kind == "offer" and len(options) == 1)
    return Outcome(Reply(status, "\n".join([*echo, text]), options, actions, is_offer), question)
