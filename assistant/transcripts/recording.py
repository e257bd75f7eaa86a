"""Turns a table's log into a transcript that replays identically."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from assistant.storage.journal import Played
from assistant.text.files import replace_file
from assistant.transcripts.format import Exchange, Transcript, literal, render

PREAMBLE = ["# Transcrição do Curinga. Para conferir: curinga replay ARQUIVO", ""]


def transcript_of(log: Sequence[Played]) -> Transcript:
    return Transcript(list(PREAMBLE), list(_exchanges(log)))


def _exchanges(log: Sequence[Played]) -> Iterator[Exchange]:
    numbers: dict[int, int] = {}  # a replay starts at terminal 1, whichever seat spoke first
    terminal = "@terminal 1"
    for played in log:
        wanted = f"@terminal {numbers.setdefault(played.seat, len(numbers) + 1)}"
        if played.seen_open is not None:
            wanted += f" com {numbers.setdefault(played.seen_open, len(numbers) + 1)}"
        if wanted != terminal:
            terminal = wanted
            yield Exchange(0, [terminal])
        if played.dice:
            queues = (f"d{sides}={','.join(map(str, faces))}" for sides, faces in played.dice.items())
            yield Exchange(0, [f"@dados {' '.join(queues)}"])
        if played.cards:
            yield Exchange(0, [f"@cartas {' '.join(played.cards)}"])
        yield Exchange(0, played.typed.splitlines(), literal(played.reply), [""])


def write(transcript: Transcript, path: Path) -> None:
    replace_file(Path(os.path.realpath(path)), render(transcript).encode())
