"""The rows about a whole process: its start and its memory. They need a POSIX system."""

import fcntl
import os
import pty
import select
import struct
import subprocess
import sys
import termios
import time
from collections.abc import Iterator
from statistics import median

from bench import ROOT, Bench, Figure, compared, measure, program

STARTS = 31
INSTALLS = 5
FIRST_ROLL = "import d20; print(d20.roll('1d20+5'))"
PHRASES_TYPED = 2000  # several evenings, so that any cache has filled
PATIENCE = 120  # seconds
PROMPT_IS_UP = b"\x1b[?2004h"  # each new prompt turns bracketed paste on


def _run(command: list, environment: dict[str, str] | None = None) -> tuple[float, float]:
    """CPU time and elapsed time, in ms."""
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, env=environment)
    _, process.returncode, usage = os.wait4(process.pid, 0)
    assert process.returncode == 0, command
    return (usage.ru_utime + usage.ru_stime) * 1e3, (time.perf_counter() - start) * 1e3


def one_shot(bench: Bench) -> Iterator[Figure]:
    curinga = program(bench.venvs, "curinga", "curinga")
    saved = [curinga, "--mesa", bench.scratch / "mesa.sqlite"]
    _run([*saved, "crie Ana: carta selvagem; Lutar d8"])
    example = [curinga, "--exemplo", "rolo Lutar"]
    commands = (example, [*saved, "rolo Lutar"], [program(bench.venvs, "d20"), "-c", FIRST_ROLL])
    rounds = [[_run(command) for command in commands] for _ in range(STARTS + 1)][1:]
    (ours, on_file, theirs), (our_wait, _, their_wait) = (
        [median(run[clock] for run in runs) for runs in zip(*rounds, strict=True)] for clock in (0, 1)
    )
    yield compared("one-shot roll, CPU time", ours, "d20", theirs, 2)
    yield compared("one-shot roll, elapsed", our_wait, "d20", their_wait, 2)
    yield compared("one-shot roll on a saved table, CPU time", on_file, "d20", theirs, 2)


def first_run(bench: Bench) -> Iterator[Figure]:
    pip = [program(bench.venvs, "curinga"), "-m", "pip", "install", "-qq", "--disable-pip-version-check"]
    example = [program(bench.venvs, "curinga", "curinga"), "--exemplo", "rolo Lutar"]
    (barred := bench.scratch / "a file").touch()  # not even an administrator makes a folder under it
    no_cache = os.environ | {"XDG_CACHE_HOME": str(barred), "HOME": str(barred)}
    rounds = []
    for _ in range(INSTALLS):
        subprocess.run([*pip, "--force-reinstall", "--no-deps", ROOT], check=True)
        rounds.append([_run(example, environment)[0] for environment in (None, None, no_cache)])
    first, later, uncached = map(median, zip(*rounds, strict=True))
    yield compared("the first run after installing", first, "a later one", later, 2)
    yield compared("a run that can write no cache", uncached, "a later one", later, 2)


def _await_prompt(terminal: int) -> None:
    shown = b""
    while PROMPT_IS_UP not in shown:
        assert select.select([terminal], [], [], PATIENCE)[0], shown[-300:]
        shown += os.read(terminal, 65536)


def _peak_megabytes(bench: Bench) -> float:
    sheets = dict.fromkeys(line for phrase in bench.phrases for line in phrase.sheets)
    sample = bench.phrases[:: max(len(bench.phrases) // PHRASES_TYPED, 1)]
    terminal, its_end = pty.openpty()
    fcntl.ioctl(its_end, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
    process = subprocess.Popen(
        [program(bench.venvs, "curinga", "curinga"), "--mesa", bench.scratch / "mesa.sqlite"],
        stdin=its_end,
        stdout=its_end,
        stderr=its_end,
        env=os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"},
    )
    os.close(its_end)
    typed = (phrase.text for phrase in sample if "\n" not in phrase.text and not phrase.is_a_farewell)
    try:
        for line in (*sheets, *typed, "desfaz", "ajuda"):
            _await_prompt(terminal)
            os.write(terminal, f"{line}\r".encode())
        _await_prompt(terminal)
    finally:
        process.kill()
        _, process.returncode, usage = os.wait4(process.pid, 0)
        os.close(terminal)
    return usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6


def memory(bench: Bench) -> Iterator[Figure]:
    peak = _peak_megabytes(bench)
    yield Figure("peak memory of the REPL", f"{peak:.1f} MB", "100 MB", peak / 100, 1)


if __name__ == "__main__":
    measure({"one-shot": one_shot, "first-run": first_run, "memory": memory})
