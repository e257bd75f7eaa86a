"""Going back and forth through what was played, and writing it down."""

from assistant.handlers import files, handles
from assistant.storage import codec
from assistant.storage.journal import Step
from assistant.transcripts import recording
from assistant.transcripts.format import render
from assistant.turn import Turn
from assistant.turn.access import REWINDING
from assistant.wording.common import counted, indented, shortened
from assistant.wording.markup import faint, quoted
from grammar.commands.campaign import Redo, SaveTranscript, Undo
from rules.refusal import Refusal

MOST_LINES_NAMED = 5
BEFORE, AFTER = 0, 1
_CAN_COME_BACK = "“refaz” traz tudo de volta, com os mesmos dados."
_SAME_DICE = "Nada foi rolado de novo: valem os mesmos dados de antes."


@handles(Undo, "undo", example="desfaz", access=REWINDING)
def undo(turn: Turn, command: Undo) -> None:
    if turn.speaker.is_player:
        _undo_own(turn, command.steps)
        return
    steps = _steps(turn, command.steps, "desfazer", undone=False)
    pending = turn.speaker.before.pending
    if turn.ask.answers and pending and pending.question.step not in (None, steps[0].id):
        raise Refusal(
            "A mesa mudou depois da pergunta, então não desfiz nada. Se ainda quiser, peça de novo."
        )
    others = (
        step
        for step in steps
        if step.seat != turn.speaker.seat.number and turn.speaker.seat.is_open(step.seat)
    )
    if theirs := next(others, None):
        turn.outside.seen_open = theirs.seat
        line = shortened(theirs.line)
        turn.ask.confirm(
            f"“{line}” veio de outro terminal, que continua aberto. Desfaço mesmo assim?", steps[0].id
        )
    if command.has_a_remark and turn.speaker.memory.was_refused:
        line = shortened(steps[0].line)
        turn.ask.confirm(f"O último pedido foi recusado, e nada mudou. Desfaço “{line}”?", steps[0].id)
    _travel(turn, steps, BEFORE, "Desfiz", _CAN_COME_BACK)
    if command.has_a_remark:
        turn.report.tell(faint("  Só desfiz: se algo entra no lugar, é só dizer."))


@handles(Redo, "redo", example="refaz", access=REWINDING)
def redo(turn: Turn, command: Redo) -> None:
    if turn.speaker.is_player:
        _redo_own(turn, command.steps)
    else:
        _travel(turn, _steps(turn, command.steps, "refazer", undone=True), AFTER, "Refiz", _SAME_DICE)


def _undo_own(turn: Turn, count: int) -> None:
    journal = turn.outside.journal
    _check_one_at_a_time(count)
    if not (step := journal.latest_made_at(turn.speaker.seat.number)):
        raise Refusal("Não há nenhuma linha sua para desfazer. A dos outros, quem desfaz é o Mestre.")
    if step == journal.steps(undone=False, count=1)[0]:
        _travel(turn, [step], BEFORE, "Desfiz", _CAN_COME_BACK)
        return
    _take_back(turn, step, f"Desfiz “{shortened(step.line)}”.")
    turn.outside.cancels, turn.outside.step_name = step.id, f"desfaz: {step.line}"


def _redo_own(turn: Turn, count: int) -> None:
    journal, seat = turn.outside.journal, turn.speaker.seat.number
    _check_one_at_a_time(count)
    if (steps := journal.steps(undone=True, count=1)) and steps[0].seat == seat:
        _travel(turn, steps, AFTER, "Refiz", _SAME_DICE)
        return
    undoing = next(iter(journal.made_at(seat)), None)
    if not (undoing and undoing.cancels):
        raise Refusal("Não há nenhuma linha sua para refazer.")
    turn.outside.step_name = line = undoing.line.removeprefix("desfaz: ")
    _take_back(turn, undoing, f"Refiz “{shortened(line)}”.")


def _check_one_at_a_time(count: int) -> None:
    if count != 1:
        raise Refusal("Você desfaz e refaz uma linha sua de cada vez. Mais que isso é com o Mestre.")


def _take_back(turn: Turn, step: Step, line: str) -> None:
    """As a step of its own, since other people's lines have come after it and must stand."""
    table = codec.reverted(turn.table, step.changes)
    if table is None or codec.loose_end(table):
        raise Refusal(f"Outra linha já mexeu no que “{shortened(step.line)}” mudou. Agora é com o Mestre.")
    turn.table = table
    _tell_the_same_people(turn, [step])
    turn.report.tell(line)
    turn.report.explain(line, "As linhas dos outros ficaram como estavam.")


def _tell_the_same_people(turn: Turn, steps: list[Step]) -> None:
    """The reply quotes those lines."""
    turn.report.is_public += [step.audience != "speaker" for step in steps]
    turn.report.is_secret |= any(step.audience == "secret" for step in steps)


def _steps(turn: Turn, count: int, verb: str, undone: bool) -> list[Step]:
    if count < 1:
        raise Refusal(f"Diga quantas linhas {verb}, de 1 para cima.")
    steps = turn.outside.journal.steps(undone, count)
    if len(steps) < count:
        raise Refusal(
            f"Só há {counted(len(steps), 'linha')} para {verb}." if steps else f"Não há nada para {verb}."
        )
    return steps


def _travel(turn: Turn, steps: list[Step], side: int, verb: str, reason: str) -> None:
    records = {key: versions[side] for step in steps for key, versions in step.changes.items()}
    turn.table, turn.outside.is_step = codec.patched(turn.table, records), False
    turn.outside.on_success.append(lambda: turn.outside.journal.mark(steps, undone=side == BEFORE))
    _tell_the_same_people(turn, steps)
    if len(steps) == 1:
        lines = [f"{verb} “{shortened(steps[0].line)}”."]
    else:
        more = ["…"] if len(steps) > MOST_LINES_NAMED else []
        lines = [
            f"{verb} {len(steps)} linhas:",
            *indented([*(shortened(s.line) for s in steps[:MOST_LINES_NAMED]), *more]),
        ]
    turn.report.tell(*lines)
    turn.report.explain(*lines, reason)


@handles(SaveTranscript, "save_transcript", example="salva a transcrição em noite.txt")
def save_transcript(turn: Turn, command: SaveTranscript) -> None:
    turn.report.understood(path=command.path or None)
    turn.outside.off_record = True
    if not command.path:
        raise Refusal(f"Falta o nome do arquivo: {quoted('salva a transcrição em noite.txt')}.")
    if not (log := turn.outside.journal.log.after(0)):
        raise Refusal("Ainda não foi dito nada nesta mesa.")
    files.write(turn, command.path, render(recording.transcript_of(log)))
    turn.report.tell(f"Salvei a transcrição em {command.path}, com {counted(len(log), 'frase')}.")
