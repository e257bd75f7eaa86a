"""The `curinga` command."""

import io
import os
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, cast

from assistant.frontends.cli import arguments
from assistant.frontends.cli.arguments import Arguments, BadCall
from assistant.frontends.cli.output import Output, show_error, show_text
from assistant.frontends.showing import safely
from assistant.storage import campaigns
from assistant.storage.errors import UnusableTable
from assistant.text.decoding import stream_lines
from assistant.text.files import file_fault
from rules.refusal import Refusal

if TYPE_CHECKING:
    from assistant.conversation.session import Session

OK, NOT_DONE, BAD_CALL, INTERRUPTED, CLOSED_PIPE = 0, 1, 2, 130, 141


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
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        _discard_output()
        return CLOSED_PIPE
    except OSError as error:
        show_error(f"Não consegui ler a entrada ou escrever a resposta: {file_fault(error)}.")
        _discard_output()
        return BAD_CALL


def _discard_output() -> None:
    """Python flushes stdout once more as it exits, and would report the same fault in English."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _run(call: Arguments) -> int:
    if call.notice:
        show_text(call.notice)
        return OK
    if call.replay:
        from assistant.frontends.cli.replay import replay_all

        return replay_all(call.replay, call.update)
    from assistant.conversation.session import is_silent

    with _open(call) as session:
        output = Output(call.json)
        if call.phrase is not None:
            if is_silent(call.phrase):
                return OK
            reply = safely(session, call.phrase)
            output.show(reply)
            return OK if reply.status in ("ok", "question") else NOT_DONE
        if sys.stdin is None:
            return OK
        if sys.stdin.isatty() and output.is_terminal:
            from assistant.conversation.warm_up import warm_up
            from assistant.frontends.terminal.repl import converse

            warm_up()
            converse(session, campaigns.data_folder() / "historico.txt")
            return OK
        for line in stream_lines(cast(io.BufferedReader, sys.stdin.buffer)):
            if not is_silent(line):
                output.show(safely(session, line))
    return OK


def _open(call: Arguments) -> "Session":
    from assistant.conversation.session import Session

    if call.unsaved:
        return Session.example(call.seed) if call.example else Session.temporary(call.seed)
    path = call.table or campaigns.data_folder() / "mesa.sqlite"
    if call.campaign is not None:
        path = campaigns.named(call.campaign)[1]
    if call.table is None:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise UnusableTable(path, file_fault(error)) from error
    return Session.open(path, call.seed, one_shot=call.phrase is not None)
