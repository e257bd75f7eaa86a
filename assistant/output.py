"""Where replies go: a terminal, plain text or JSON."""

import sys
from typing import TYPE_CHECKING

from assistant.reply import Reply
from assistant.text import clean

if TYPE_CHECKING:
    from assistant.session import Session


class Output:
    def __init__(self, as_json: bool) -> None:
        self._as_json = as_json
        self.is_terminal = not as_json and sys.stdout.isatty()

    def show(self, reply: Reply) -> None:
        if self.is_terminal:
            from assistant.terminal.printer import Printer

            Printer().show(reply.marked_text)
        elif self._as_json or reply.text:
            print(reply.to_json() if self._as_json else reply.text, flush=True)


def show_error(message: str) -> None:
    print(clean(message), file=sys.stderr)


def safely(session: "Session", line: str) -> Reply:
    """A defect in one line must not end the evening. The session has already rolled the line back."""
    try:
        return session.say(line)
    except Exception as error:  # noqa: BLE001
        return Reply(
            "refused",
            f"Encontrei um defeito meu ({type(error).__name__}) e nada mudou na mesa. "
            "Para relatá-lo, envie esta frase e o arquivo de “salva a transcrição em erro.txt”.",
        )
