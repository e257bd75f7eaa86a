"""The door of the `curinga` process."""

import os
import signal
import sys
from contextlib import suppress
from typing import NoReturn

KILLED = 128  # plus the signal's number, as a shell reports it


def _leave(number: int, frame: object) -> NoReturn:
    """Unwinds, so that the line in play is rolled back and the table is closed."""
    sys.exit(KILLED + number)


def run() -> NoReturn:
    for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):  # each system has two of them
        if (number := getattr(signal, name, None)) and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, _leave)
    try:
        from assistant.frontends.cli import main  # here, so that an early Ctrl-C shows no traceback

        code = main()
    except KeyboardInterrupt:
        code = KILLED + signal.SIGINT
    except SystemExit as request:
        code = int(request.code or 0)
    for stream in filter(None, (sys.stdout, sys.stderr)):
        with suppress(OSError):
            stream.flush()
    os._exit(code)  # all is saved and closed, and freeing each object would add a quarter to a one-shot call


if __name__ == "__main__":
    run()
