"""From a line to a reply: picks the reading, runs its commands, and says how it went."""

from collections.abc import Sequence
from contextlib import nullcontext

from assistant import guessing
from assistant.handlers import dispatch, lines, recall, wondering
from assistant.questions import NeedsAnswer, Question
from assistant.reply import Reply, Status
from assistant.turn import NotUnderstood, Turn
from assistant.wording import misunderstood
from assistant.wording.common import refusal_text
from assistant.wording.help import nearest_examples
from assistant.workload import excess_work
from grammar import commands as c
from grammar import guidance
from grammar import talk_commands as t
from grammar.commands import Command
from grammar.finder import Match
from grammar.parser import OverLimit
from grammar.reading import Reading
from grammar.shortcuts import expanded
from rules.records import dataclass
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
    turn.passed_over = reading.passed_over
    if interruption := _run(turn, reading.commands):
        return interrupted(turn, interruption, echo)
    return _done(turn, echo, only_looked=not any(command.acts for command in reading.commands))


def _done(turn: Turn, echo: list[str], only_looked: bool) -> Outcome:
    actions = [action.slots | action.results for action in turn.actions]
    return Outcome(Reply("ok", "\n".join([*echo, *turn.lines]), actions=actions), only_looked=only_looked)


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
    actions = [] if status == "unknown" else [action.slots for action in turn.actions]
    options = list(question.options) if question else []
    is_offer = bool(question and question.kind == "offer" and len(options) == 1)
    return Outcome(Reply(status, "\n".join([*echo, text]), options, actions, is_offer), question)


def _readings(turn: Turn, line: str) -> Sequence[Reading]:
    parser, context = turn.library.parser, dispatch.context(turn)
    line = expanded(
        line, turn.table.house.aliases, lambda: parser.read(line, turn.names, context, strictly=True).readings
    )
    understanding = parser.read(line, turn.names, context)
    readings = understanding.readings
    if readings and (better := _instead(turn, line, readings[0])):
        return better
    if readings and _stands(readings[0]):
        return readings
    if understanding.misfit:
        raise NotUnderstood(misunderstood.misfit(understanding.misfit, _examples(turn, line)))
    stumble = guidance.stumble(parser, line, turn.names)
    is_an_answer = bool(parser.read_answer(line, turn.names))
    is_an_order = stumble.unfinished or stumble.opens_with_verb or bool(stumble.guard) or bool(readings)
    is_cut_short = stumble.unfinished and stumble.opens_with_verb and not line.endswith("?")
    is_for_somebody = any(
        isinstance(one, c.ByActor) and one.acts and one.actor.is_named
        for one in (readings[0].commands if readings else ())
    )
    is_no_question = (
        is_an_answer or is_cut_short or (is_for_somebody and "?" not in line) or _denies_an_order(turn, line)
    )
    if not is_no_question and (lookup := guessing.asked_about(turn, line, is_an_order)):
        return [Reading((lookup,), line)]
    if is_an_answer:
        raise NotUnderstood(misunderstood.stray_answer(turn.conversation.pending))
    if readings and not (readings[0].passed_over and readings[0].wonders):
        return readings
    people = [sheet.name for _, sheet in turn.table]
    raise NotUnderstood(
        misunderstood.stumbled(stumble, line, people, _entries_named(turn, line), _examples(turn, line))
    )


def _stands(reading: Reading) -> bool:
    """Whether the line can hardly be a question about a rule instead."""
    if reading.strained:
        return False
    if not reading.passed_over or reading.asks_leave:
        return True
    return not reading.wonders and not lines.is_vague_inquiry(reading.commands[0])


def _instead(turn: Turn, line: str, reading: Reading) -> Sequence[Reading]:
    """What the line more likely is than the reading that the grammar found."""
    command, lookup = reading.commands[0], None
    if isinstance(command, t.Note) and ":" not in line:  # "anota que o Bruno levou 5 de dano"
        told = turn.library.parser.read(command.text, turn.names, strictly=True).readings
        return told if told and told[0].commands[0].acts else ()
    is_bent = bool(reading.corrections or reading.passed_over)
    if is_bent or isinstance(command, t.Search) or (isinstance(command, c.LookUp) and command.kind):
        lookup = guessing.misspelt_title(turn, line)
    is_about_nobody = (
        isinstance(command, c.ShowSheet) and not command.actor.is_named and not turn.table.characters
    )
    if not lookup and (is_about_nobody or (is_bent and isinstance(command, t.Search | c.Overview))):
        lookup = guessing.surely_asked_about(turn, line)
    if not lookup and isinstance(command, c.LookUp) and command.kind == "Weapon":
        found = None if is_bent else turn.library.entries.find(command.text)
        if not found or found.match > Match.PARTIAL:  # in "arma preferida" the kind is part of the name
            lookup = guessing.surely_asked_about(turn, line)
    return [Reading((lookup,), line)] if lookup else ()


def _denies_an_order(turn: Turn, line: str) -> bool:
    """As in "não rola Furtividade ainda"."""
    tagger = turn.library.parser.tagger(line, turn.names)
    terminals = [{tag.terminal for tag in tagger.tags(at)} for at in range(min(len(tagger.words), 4))]
    return bool(terminals and terminals[0] & {"NEGATION", "SUPPOSITION"}) and any(
        "CORE" in one for one in terminals
    )


def _examples(turn: Turn, line: str) -> list[str]:
    return nearest_examples(line, lambda example: turn.library.is_playable(example, turn.names))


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
                if refusal := excess_work(turn, count):
                    return refusal
                try:
                    with nullcontext() if one.acts else turn.without_dice():
                        dispatch.handle(turn, one)
                except (NeedsAnswer, Refusal, NotUnderstood) as interruption:
                    interruptions.append(interruption)
    return next(iter(interruptions), None)
