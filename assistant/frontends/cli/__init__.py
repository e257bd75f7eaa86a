"""The `curinga` command."""

import io
import sys
from collections.abc import Sequence
from contextlib import nullcontext
from typing import cast

from assistant.conversation.reply import Reply
from assistant.conversation.session import Session
from assistant.dialogue.questions import Question
from assistant.frontends.cli import arguments, group
from assistant.frontends.cli.arguments import Arguments, BadCall
from assistant.frontends.cli.output import Output, show_error, show_text
from assistant.frontends.cli.replay import replay_all
from assistant.frontends.showing import safely
from assistant.storage import campaigns
from assistant.storage.errors import UnusableTable
from assistant.text.cleaning import clean
from assistant.text.decoding import stream_lines
from assistant.text.files import file_fault
from assistant.wording.misunderstood import question_text
from rules.refusal import Refusal

OK, NOT_DONE, BAD_CALL, CLOSED_PIPE = 0, 1, 2, 141
UNTOLD_ENCODING = "Essa linha não veio em UTF-8, e não sei ler os acentos dela. Qual destas você escreveu?"


def main(argv: Sequence[str] | None = None) -> int:
    if sys.stdout is None:
        show_error("A saída está fechada, e não há onde escrever a resposta.")
        return BAD_CALL
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A pipe or a file always gets UTF-8, whatever the machine's code page.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    try:
        return _run(arguments.parse(sys.argv[1:] if argv is None else argv))
    except (BadCall, Refusal, UnusableTable) as fault:
        show_error(str(fault))
        return BAD_CALL
    except BrokenPipeError:
        return CLOSED_PIPE
    except OSError as error:
        show_error(f"Não consegui ler a entrada ou escrever a resposta: {file_fault(error)}.")
        return BAD_CALL


def _run(call: Arguments) -> int:
    if call.notice:
        show_text(call.notice)
        return OK
    if call.replay:
        return replay_all(call.replay, call.update)
    if call.bot:
        group.run_the_bot(call.bot, call.seed)
        return OK
    serving = group.server(call.serving) if call.serving else None
    with _open(call) as session:
        output = Output(call.json)
        if call.phrase is not None:
            reply = safely(session, call.phrase)
            output.show(reply)
            return OK if reply.status in ("ok", "question") else NOT_DONE
        is_a_terminal = sys.stdin is not None and sys.stdin.isatty() and output.is_terminal
        with serving(session, call.json) if serving else nullcontext() as server:
            if is_a_terminal:
                from assistant.frontends.terminal.repl import converse  # the terminal's door

                converse(
                    session,
                    campaigns.data_folder() / "historico.txt",
                    server.tell_the_host if server else None,
                )
                return OK
            if sys.stdin is not None:
                _answer_a_pipe(session, output)
            if server:
                server.wait()
    return OK


def _answer_a_pipe(session: Session, output: Output) -> None:
    doubted: dict[str, str] = {}
    for line in stream_lines(cast(io.BufferedReader, sys.stdin.buffer)):
        if isinstance(line, str):
            line, doubted = doubted.get(line.strip(), line), {}
            output.show(safely(session, line))
        elif not line[0].lstrip().startswith("#"):
            doubted = {str(number): clean(one) for number, one in enumerate(line, 1)}
            question = Question("choice", UNTOLD_ENCODING, tuple(doubted.values()))
            output.show(Reply("question", question_text(question), list(question.options)))


def _open(call: Arguments) -> Session:
    if call.unsaved:
        return Session.example(call.seed) if call.example else Session.temporary(call.seed)
    own = (
        campaigns.data_folder() / "mesa.sqlite"
        if call.campaign is None
        else campaigns.named(call.campaign)[1]
    )
    path = call.table or campaigns.with_its_folder(own)
    return Session.open(path, call.seed, one_shot=call.phrase is not None)
