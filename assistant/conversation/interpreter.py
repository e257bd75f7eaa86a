"""From a line to a reply: settles on a reading, runs its commands, and says how it went."""

from collections.abc import Sequence
from contextlib import nullcontext

from assistant.conversation import dispatch, lines
from assistant.conversation.choosing import readings_of
from assistant.conversation.entry import Line
from assistant.conversation.reply import Reply, Status
from assistant.dialogue.questions import NeedsAnswer, Question
from assistant.handlers.talk import recall, wondering
from assistant.limits import MOST_ACTIONS, MOST_DICE
from assistant.turn import NotUnderstood, Turn
from assistant.wording import misunderstood
from assistant.wording.common import refusal_text
from grammar.commands.base import Command
from grammar.commands.exchange import Paste
from grammar.parser import OverLimit
from grammar.ranking.reading import Reading
from rules.records import Record
from rules.refusal import Refusal

Interruption = NeedsAnswer | Refusal | NotUnderstood


class Outcome(Record):
    reply: Reply
    question: Question | None = None
    only_looked: bool = False  # a look-up or the like, after which a pending question still stands


def interpret(turn: Turn, line: Line) -> Outcome:
    try:
        is_a_paste = line.kind == "paste"
        readings = [Reading((Paste(line.text),), line.text)] if is_a_paste else readings_of(turn, line.text)
    except OverLimit as limit:
        return Outcome(Reply("refused", str(limit)))
    except NotUnderstood as fault:
        return Outcome(Reply("unknown", str(fault)))
    first = readings[0]
    if first.asks_leave or (
        first.wonders and not first.strained and wondering.is_about_conditions(first.commands)
    ):
        return _answered(turn, first)
    try:
        reading = _settled(turn, readings)
    except NeedsAnswer as doubt:
        if len(readings) == 1:
            _run(turn, first.commands)  # only to learn its slots
        return interrupted(turn, doubt, [])
    echo = [] if reading.doubtful else misunderstood.echo(reading)
    turn.speaker.passed_over = reading.passed_over
    if interruption := _run(turn, reading.commands):
        return interrupted(turn, interruption, echo)
    return _done(turn, echo, only_looked=not any(command.acts for command in reading.commands))


def _done(turn: Turn, echo: list[str], only_looked: bool) -> Outcome:
    actions = [action.slots | action.results for action in turn.report.actions]
    reply = Reply("ok", "\n".join([*echo, *turn.report.lines]), actions=actions)
    return Outcome(reply, only_looked=only_looked)


def _answered(turn: Turn, reading: Reading) -> Outcome:
    def attempt() -> None:
        if interruption := _run(turn, reading.commands):
            raise Refusal(str(interruption)) if isinstance(interruption, NotUnderstood) else interruption

    try:
        if reading.asks_leave:
            wondering.tell_leave(turn, attempt)
        else:
            wondering.tell_conditions(turn, [recall.with_names(turn, one) for one in reading.commands])
    except (NeedsAnswer, Refusal) as interruption:
        return interrupted(turn, interruption, [])
    return _done(turn, [], only_looked=True)


def interrupted(turn: Turn, cause: Interruption, echo: list[str]) -> Outcome:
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


def _settled(turn: Turn, readings: Sequence[Reading]) -> Reading:
    if len(readings) == 1 and not readings[0].doubtful:
        return readings[0]
    return readings[turn.ask.index(misunderstood.offer(readings))]


def _run(turn: Turn, commands: Sequence[Command]) -> Interruption | None:
    """Runs on past an interruption, so that every action reports its slots, and returns the first."""
    interruptions: list[Interruption] = []
    count = 0
    for command in lines.with_actions_counted(commands):
        try:
            group = list(lines.spelt_out(turn, command))
        except (NeedsAnswer, Refusal) as interruption:
            interruptions.append(interruption)
            continue
        count += len(group)
        with lines.as_one_table(turn, group):
            for one in group:
                if refusal := _excess_work(turn, count):
                    return refusal
                try:
                    with nullcontext() if one.acts else turn.without_dice():
                        dispatch.handle(turn, one)
                except (NeedsAnswer, Refusal, NotUnderstood) as interruption:
                    interruptions.append(interruption)
    return next(iter(interruptions), None)


def _excess_work(turn: Turn, actions: int) -> Refusal | None:
    """Why the line must stop here, given how many actions it is known to have."""
    if actions > MOST_ACTIONS:
        return Refusal(f"São ações demais: o limite é de {MOST_ACTIONS} por linha. Divida a frase.")
    if sum(map(len, turn.chance.drawn.values())) >= MOST_DICE:
        return Refusal(f"São dados demais: o limite é de {MOST_DICE} por linha. Divida a frase.")
    return None
