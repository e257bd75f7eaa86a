"""From a line to a reply: picks the reading, runs its commands, and says how it went."""

from collections.abc import Sequence
from dataclasses import dataclass

from assistant.handlers import dispatch, lines
from assistant.handlers.lookup import names_an_entry
from assistant.questions import NeedsAnswer, Question
from assistant.reply import Reply, Status
from assistant.turn import NotUnderstood, Turn
from assistant.wording import misunderstood
from assistant.wording.common import refusal_text
from assistant.wording.help import nearest_examples
from grammar import guidance
from grammar.commands import Command, LookUp
from grammar.parser import OverLimit, Reading
from rules.refusal import Refusal

Interruption = NeedsAnswer | Refusal | NotUnderstood


@dataclass(frozen=True)
class Outcome:
    reply: Reply
    question: Question | None = None
    only_looked: bool = False  # a look-up or the like, after which a pending question still stands


def interpret(turn: Turn, line: str) -> Outcome:
    try:
        readings = _readings(turn, line)
    except OverLimit as limit:
        return Outcome(Reply("refused", str(limit)))
    except NotUnderstood as fault:
        return Outcome(Reply("unknown", str(fault)))
    try:
        reading = _settled(turn, readings)
    except NeedsAnswer as doubt:
        if len(readings) == 1:
            _run(turn, readings[0].commands)  # only to learn its slots
        return interrupted(turn, doubt, [])
    echo = [] if reading.doubtful else misunderstood.corrections(reading.corrections)
    if interruption := _run(turn, reading.commands):
        return interrupted(turn, interruption, echo)
    actions = [action.slots | action.results for action in turn.actions]
    reply = Reply("ok", "\n".join([*echo, *turn.lines]), actions=actions)
    return Outcome(reply, only_looked=not any(command.acts for command in reading.commands))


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
    actions = [] if status == "unknown" else [action.slots for action in turn.actions]
    options = list(question.options) if question else []
    is_offer = bool(question and question.kind == "offer" and len(options) == 1)
    return Outcome(Reply(status, "\n".join([*echo, text]), options, actions, is_offer), question)


def _readings(turn: Turn, line: str) -> Sequence[Reading]:
    parser = turn.library.parser
    understanding = parser.read(line, turn.names, dispatch.context(turn))
    if understanding.readings and not understanding.readings[0].strained:
        return understanding.readings
    if understanding.misfit:
        raise NotUnderstood(misunderstood.misfit(understanding.misfit, _examples(turn, line)))
    if parser.read_answer(line, turn.names) and not names_an_entry(turn, line, loosely=False):
        raise NotUnderstood(misunderstood.stray_answer(turn.conversation.pending))
    stumble = guidance.stumble(parser, line, turn.names)
    is_an_order = stumble.unfinished or stumble.guard == "UNPLAYED"
    if not is_an_order and names_an_entry(turn, line, loosely=not (stumble.guard or stumble.opens_with_verb)):
        return [Reading((LookUp(line.strip("?!. ")),), line)]
    if understanding.readings:
        return understanding.readings
    people = [sheet.name for _, sheet in turn.table]
    raise NotUnderstood(
        misunderstood.stumbled(stumble, line, people, _entries_named(turn, line), _examples(turn, line))
    )


def _examples(turn: Turn, line: str) -> list[str]:
    def is_playable(example: str) -> bool:
        return any(not reading.strained for reading in turn.library.parser.read(example, turn.names).readings)

    return nearest_examples(line, is_playable)


def _entries_named(turn: Turn, line: str) -> list[str]:
    """Rules that the line mentions, for when it asks for something that can only be looked up."""
    tagger = turn.library.parser.tagger(line, turn.names)
    tags = [tag for at in range(len(tagger.words)) for tag in tagger.tags(at)]
    spoken_for = {(tag.start, tag.end) for tag in tags if tag.terminal[0] == "_"}
    titles = [
        str(tag.value) for tag in tags if tag.terminal == "ENTRY" and (tag.start, tag.end) not in spoken_for
    ]
    return sorted((title for title in titles if len(title) > 3), key=len, reverse=True)


def _settled(turn: Turn, readings: Sequence[Reading]) -> Reading:
    if len(readings) == 1 and not readings[0].doubtful:
        return readings[0]
    return readings[turn.pick(misunderstood.offer(readings))]


def _run(turn: Turn, commands: Sequence[Command]) -> Interruption | None:
    """Runs on past an interruption, so that every action reports its slots, and returns the first."""
    first: Interruption | None = None
    for command in lines.spelt_out(turn, commands):
        try:
            dispatch.handle(turn, command)
        except (NeedsAnswer, Refusal, NotUnderstood) as interruption:
            first = first or interruption
    return first
