"""Files that a phrase names."""

import os
from pathlib import Path

from assistant.limits import LARGEST_IMPORT
from assistant.text.cleaning import clean, normalised
from assistant.text.decoding import check_size, read_text
from assistant.text.files import file_fault, replace_file
from assistant.turn import Turn
from rules.refusal import Refusal


def _path(turn: Turn, typed: str) -> Path:
    return turn.outside.disk.folder / os.path.expanduser(typed)  # noqa: PTH111 (it leaves an unknown ~name as it is)


def read(turn: Turn, typed: str) -> str:
    """The log keeps the text, so that a transcript of the table stands alone."""
    try:
        if typed in turn.outside.disk.supplied:
            check_size(len(turn.outside.disk.supplied[typed]), LARGEST_IMPORT)
            text = normalised(turn.outside.disk.supplied[typed])
        else:
            text = read_text(_path(turn, typed), LARGEST_IMPORT)
    except OSError as error:
        turn.outside.off_record = True
        raise Refusal(f"Não consegui ler {typed}: {file_fault(error)}.") from error
    turn.outside.files_read[typed] = text
    return text


def write(turn: Turn, typed: str, text: str) -> None:
    """Once the line has ended well, and never over a file unasked."""
    turn.outside.off_record = True
    if not turn.outside.disk.writable:
        return
    _check_target(turn, path := _path(turn, typed), typed)

    def save() -> None:
        try:
            replace_file(Path(os.path.realpath(path)), text.encode())
        except OSError as error:
            raise Refusal(f"Não consegui salvar {typed}: {file_fault(error)}.") from error

    turn.outside.on_success.append(save)


def _check_target(turn: Turn, path: Path, typed: str) -> None:
    if not os.path.lexists(path):
        return
    table = turn.outside.journal.path
    if table and os.path.realpath(path) in (
        f"{os.path.realpath(table)}{end}" for end in ("", "-wal", "-shm")
    ):
        raise Refusal(f"{typed} é o arquivo desta mesa. Escolha outro nome.")
    if not path.is_file():
        raise Refusal(
            f"{typed} {'é uma pasta' if path.is_dir() else 'não é um arquivo comum'}. Escolha outro nome."
        )
    turn.ask.confirm(f"O arquivo {clean(str(path.absolute()))} já existe. Gravo por cima?")
