"""Turns a table's log into a transcript that replays identically."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from assistant.storage.log import Played
from assistant.text.files import replace_file
from assistant.transcripts.format import Exchange, Transcript, literal, render
from assistant.wording.markup import for_players, plain

PREAMBLE = ["# Transcrição do Curinga. Para conferir: curinga replay ARQUIVO", ""]


def transcript_of(log: Sequence[Played]) -> Transcript:
    return Transcript(list(PREAMBLE), list(_exchanges(log)))


def _exchanges(log: Sequence[Played]) -> Iterator[Exchange]:
    numbers: dict[int, int] = {}  # a replay starts at terminal 1, whichever seat spoke first
    terminal = "@terminal 1"
    for played in log:
        if (wanted := _seat_of(played, numbers)) != terminal:
            terminal = wanted
            yield Exchange(0, [terminal])
        if played.dice:
            queues = (f"d{sides}={','.join(map(str, faces))}" for sides, faces in played.dice.items())
            yield Exchange(0, [f"@dados {' '.join(queues)}"])
        if played.cards:
            yield Exchange(0, [f"@cartas {' '.join(played.cards)}"])
        is_a_players = played.seat < 0 and not played.details.is_master
        reply = plain(for_players(played.reply) if is_a_players else played.reply)
        yield Exchange(0, played.typed.splitlines(), literal(reply), [""])


def _seat_of(played: Played, numbers: dict[int, int]) -> str:
    """The directive that makes the next line that terminal's, or that person's."""
    if name := played.details.speaker:
        name = name if name.isalpha() else f'"{name}"'
        return f"@pessoa {name}{' mestre' * played.details.is_master}"
    wanted = f"@terminal {numbers.setdefault(played.seat, len(numbers) + 1)}"
    if played.seen_open is not None:
        wanted += f" com {numbers.setdefault(played.seen_open, len(numbers) + 1)}"
    return wanted


def write(transcript: Transcript, path: Path) -> None:
    replace_file(Path(os.path.realpath(path)), render(transcript).encode())
