"""Where replies go: a terminal, plain text or JSON."""

import errno
import json
import sys
from contextlib import suppress

from assistant.conversation.reply import Reply
from assistant.frontends.showing import fitted
from assistant.text.cleaning import clean, harmless


class Output:
    def __init__(self, as_json: bool) -> None:
        self._as_json = as_json
        self.is_terminal = not as_json and sys.stdout.isatty()

    def show(self, reply: Reply) -> None:
        if reply.is_silence:
            return
        if self.is_terminal:
            from assistant.frontends.terminal.printer import Printer  # the terminal's door

            Printer().show(reply.marked_text)
        elif self._as_json:
            show_text(_escaped(reply.to_json()))
        elif reply.text:
            show_text(reply.text)


def _escaped(line: str) -> str:
    """The same JSON value, with an escape for each character that could not be shown as it is."""
    if _shown(line) == line:
        return line
    return line.translate({ord(char): json.dumps(char)[1:-1] for char in set(line) if _shown(char) != char})


def _shown(text: str) -> str:
    return fitted(harmless(text), sys.stdout.encoding)


def show_text(text: str) -> None:
    try:
        print(_shown(text), flush=True)
    except OSError as error:
        if error.errno == errno.EINVAL:  # how Windows reports a closed pipe
            raise BrokenPipeError from error
        raise


def show_error(message: str) -> None:
    if sys.stderr:
        with suppress(OSError):  # the exit code still tells
            print(fitted(clean(message), sys.stderr.encoding), file=sys.stderr, flush=True)
