"""`curinga replay`."""

import os
from collections.abc import Sequence
from pathlib import Path

from assistant.frontends.cli.output import show_error, show_text
from assistant.frontends.replaying import replay
from assistant.text.files import file_fault
from assistant.transcripts.format import Malformed
from assistant.wording.common import counted

SAME, DIFFERENT, UNUSABLE = 0, 1, 2


def replay_all(paths: Sequence[Path], update: bool) -> int:
    """Goes on past a bad file, and returns the worst exit code."""
    codes = []
    for path in paths:
        files = _transcripts_in(path) if os.path.isdir(path) else [path]  # noqa: PTH112 (it never raises)
        if not files:
            show_error(f"{path}: a pasta não tem nenhuma transcrição (*.txt).")
        codes += [_replay_one(file, update) for file in files] or [UNUSABLE]
    summary = f"{codes.count(SAME)} de {counted(len(codes), 'transcrição', 'transcrições')} em ordem."
    show_text(summary + (" Para aceitar as respostas novas: --atualizar" if DIFFERENT in codes else ""))
    return max(codes)


def _transcripts_in(folder: Path) -> list[Path]:
    """Windows may write ".TXT", and macOS leaves a "._" file of its own beside each one that it copies."""
    files = folder.rglob("*.[tT][xX][tT]")
    return sorted(file for file in files if file.is_file() and not file.name.startswith("._"))


def _replay_one(file: Path, update: bool) -> int:
    try:
        replayed = replay(file)
        if replayed.mismatches and update:
            replayed.update()
    except OSError as error:
        show_error(f"{file}: {file_fault(error)}.")
        return UNUSABLE
    except Malformed as fault:
        show_error(f"{file}:{fault.line_number}: {fault}.")
        return UNUSABLE
    if not replayed.mismatches:
        return SAME
    if update:
        rewritten = counted(len(replayed.mismatches), "resposta regravada", "respostas regravadas")
        show_text(f"{file}: {rewritten}.")
        return SAME
    show_text(replayed.diff())
    return DIFFERENT
