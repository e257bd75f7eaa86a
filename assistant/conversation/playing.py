"""One line, from the seat that said it to the reply, the history and the log."""

import json
import time

from assistant.conversation import interpreter, secrecy
from assistant.conversation.entry import Line, entered
from assistant.conversation.interpreter import UNHEARD, Outcome
from assistant.conversation.reply import Reply
from assistant.dialogue.questions import Conversation, Pending, understand
from assistant.handlers.talk import recall
from assistant.storage.log import Details, Played
from assistant.turn import Turn
from assistant.wording import people
from assistant.wording.markup import faint, for_players
from grammar.commands.talk import Answer
from grammar.parser import OverLimit
from rules.records import replace
from rules.refusal import Refusal

CANCEL = "cancela"
CANCELLED = Reply("ok", "Tudo bem, nada foi feito.")
ATTENTION = 120  # seconds after a question in which an overheard "sim" answers it


def converse(turn: Turn, line: Line, overheard: bool = False, secretly: bool = False) -> Reply:
    """Call it inside the table's transaction."""
    typed, pending = line.text, turn.speaker.before.pending
    answer = _answer_in(turn, typed, pending, overheard)
    outcome = Outcome(CANCELLED)
    if pending and answer:
        line, turn.outside.off_record = entered(pending.line, turn.library.parser), pending.off_record
        turn.ask.answers = {**pending.answers, pending.question.key: typed}
    elif secretly and interpreter.is_a_roll(turn, line):
        typed = (line := replace(line, text=f"{line.text} em segredo")).text
    if not answer or answer.value != "no":
        outcome = interpreter.interpret(turn, line, overheard and not answer)
    if outcome is UNHEARD:
        return outcome.reply
    outcome = (
        _kept(turn, line, outcome)
        if outcome.reply.status == "ok" and outcome.reply is not CANCELLED
        else outcome
    )

    reply, waiting = outcome.reply, None
    if outcome.question:
        waiting = Pending(line.text, outcome.question, turn.ask.answers, turn.outside.off_record)
    elif reply.status == "unknown" or (reply.status == "refused" and _may_retry(pending, turn)):
        waiting = pending
    elif outcome.only_looked and pending and not answer and not pending.question.options:
        # Someone who is asked for a die may well check the rules or the sheet first.
        waiting = pending
        reminder = faint(f"Falta responder: {pending.question.text}")
        reply = replace(reply, marked_text=f"{reply.marked_text}\n{reminder}")
    reply = replace(reply, number=_record(turn, _logged(turn, typed, line, reply), pending, waiting))
    turn.speaker.seat.keep(replace(_after(turn, reply), pending=waiting))
    return replace(reply, marked_text=for_players(reply.marked_text)) if turn.speaker.is_player else reply


def _answer_in(turn: Turn, typed: str, pending: Pending | None, overheard: bool) -> Answer | None:
    if overheard and pending:
        last = turn.outside.journal.log.last_at(turn.speaker.seat.number)
        pending = pending if time.time() - last <= ATTENTION else None
    try:
        return understand(pending.question, typed, turn.library.parser, turn.names) if pending else None
    except OverLimit:
        return None


def _kept(turn: Turn, line: Line, outcome: Outcome) -> Outcome:
    journal, outside, reply = turn.outside.journal, turn.outside, outcome.reply
    try:
        for effect in outside.on_success:
            effect()
    except Refusal as refusal:
        return interpreter.interrupted(turn, refusal, [])
    audience, text = secrecy.audience_of(turn), reply.marked_text
    if audience == "secret" and outside.is_step:
        text += f"\n{people.in_secret(secrecy.shows_on_the_table(turn))}"
    changes = journal.write(secrecy.whole_table(turn, audience))
    step = None
    if outside.is_step and (changes or turn.chance.drawn):
        name = outside.step_name or line.text
        step = journal.add_step(turn.speaker.seat.number, name, changes, audience, outside.cancels)
    turn.speaker.memory = recall.after_the_line(turn, step)
    return replace(outcome, reply=replace(reply, marked_text=text, audience=audience, step=step))


def _logged(turn: Turn, typed: str, line: Line, reply: Reply) -> Played:
    person, is_ok = turn.speaker.seat.person, reply.status == "ok"
    details = Details(
        person.name if person else "",
        bool(person and person.is_master),
        line.text if is_ok and reply is not CANCELLED and line.text != typed else "",
        reply.status,
        "\n".join(turn.report.reasons) if is_ok and turn.chance.drawn else "",
    )
    is_roll = is_ok and any({"total", "damage"} & action.keys() for action in reply.actions)
    dice, cards = turn.chance.drawn, turn.chance.drawn_cards
    said = (turn.speaker.seat.number, typed, reply.marked_text)
    return Played(*said, dice, turn.outside.seen_open, cards, is_roll, reply.audience, details)


def _record(turn: Turn, played: Played, asked: Pending | None, waiting: Pending | None) -> int | None:
    log, who = turn.outside.journal.log, Details(played.details.speaker, played.details.is_master)
    if turn.outside.off_record:
        # A replay never sees this line, so it must be told that the question before it is gone.
        if asked and not asked.off_record and waiting is not asked:
            log.add(Played(played.seat, CANCEL, CANCELLED.text, details=who))
    elif not (asked and asked.off_record and waiting is asked):
        for name, text in turn.outside.files_read.items():
            log.add(Played(played.seat, f"@arquivo {json.dumps({name: text})}", "", details=who))
        return log.add(played)
    return None


def _may_retry(pending: Pending | None, turn: Turn) -> bool:
    """A value that the rules refuse leaves its question standing."""
    return bool(pending and turn.ask.answers and not pending.question.options)


def _after(turn: Turn, reply: Reply) -> Conversation:
    before = turn.speaker.before
    if turn.outside.off_record:
        return before
    if reply.status == "refused":
        before = replace(
            before, explanation=f"A última linha foi recusada, e nada mudou.\n{reply.marked_text}"
        )
    if reply.status != "ok":
        return replace(before, memory=recall.after_a_miss(turn, reply.status == "refused"))
    speaker, explanation = turn.speaker, "\n".join(turn.report.reasons) or before.explanation
    return Conversation(speaker.me, None, explanation, as_master=speaker.as_master, memory=speaker.memory)
