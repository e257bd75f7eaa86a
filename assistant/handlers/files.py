"""Files that a phrase names."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath

from assistant.limits import LARGEST_ATTACHMENT, LARGEST_IMPORT, MEGABYTE
from assistant.storage.backups import belongs_to_a_table
from assistant.text.cleaning import clean, normalised
from assistant.text.decoding import check_size, read_text, text_of
from assistant.text.files import UnfitFile, file_fault, replace_file, spellings, unescaped
from assistant.turn import Turn
from rules.refusal import Refusal


def _path(turn: Turn, typed: str) -> Path:
    def located(name: str) -> Path:
        return turn.outside.disk.folder / os.path.expanduser(name)  # noqa: PTH111 (it leaves an unknown ~name as it is)

    return next(filter(os.path.lexists, map(located, spellings(typed))), located(unescaped(typed)))


def _read(turn: Turn, typed: str) -> str:
    disk = turn.outside.disk
    supplied = disk.supplied
    try:
        if name := next((one for one in spellings(typed) if one in supplied), ""):
            check_size(len(supplied[name]), LARGEST_IMPORT)
            return normalised(supplied[name])
        if disk.is_remote:
            if typed not in disk.received:
                raise UnfitFile("daqui, um arquivo só chega como anexo")
            return text_of(disk.received[typed], LARGEST_IMPORT)
        if belongs_to_a_table(path := _path(turn, typed)):
            raise UnfitFile("ele é uma mesa salva, que se abre com --mesa")
        return read_text(path, LARGEST_IMPORT)
    except OSError as error:
        raise Refusal(f"Não consegui ler {unescaped(typed)}: {file_fault(error)}.") from error


@contextmanager
def reading(turn: Turn, typed: str) -> Iterator[str]:
    """The log keeps the text, so that a transcript stands alone, but nothing of a file that is refused."""
    try:
        turn.outside.files_read[typed] = text = _read(turn, typed)
        yield text
    except Refusal:
        turn.outside.off_record = True
        raise


def write(turn: Turn, typed: str, content: str | bytes, replaces: bool = True) -> None:
    """Once the line has ended well, and never over a file unasked."""
    turn.outside.off_record = True
    disk, data = turn.outside.disk, content.encode() if isinstance(content, str) else content
    if disk.is_remote:
        _attach(turn, typed, data)
    if disk.is_remote or not disk.writable:
        return
    _check_target(turn, path := _path(turn, typed), typed, replaces)

    def save() -> None:
        try:
            replace_file(Path(os.path.realpath(path)), data)
        except OSError as error:
            raise Refusal(f"Não consegui salvar {typed}: {file_fault(error)}.") from error

    turn.outside.on_success.append(save)


def _attach(turn: Turn, typed: str, data: bytes) -> None:
    if PureWindowsPath(typed).name != typed or typed.startswith((".", "~")):
        raise Refusal("Daqui, o arquivo sai como anexo: diga só o nome dele, sem pasta.")
    if len(data) > LARGEST_ATTACHMENT:
        limit = LARGEST_ATTACHMENT // MEGABYTE
        raise Refusal(f"{typed} passaria do limite de {limit} MB de um anexo. Peça no terminal da mesa.")
    turn.outside.on_success.append(lambda: turn.outside.disk.sent.update({typed: data}))


def _check_target(turn: Turn, path: Path, typed: str, replaces: bool) -> None:
    if belongs_to_a_table(path):
        raise Refusal(f"{typed} é o arquivo desta mesa ou de outra mesa salva. Escolha outro nome.")
    if not os.path.lexists(path):
        return
    if not path.is_file():
        what = "é uma pasta" if path.is_dir() else "não é um arquivo comum"
        raise Refusal(f"{typed} {what}. Escolha outro nome.")
    if not replaces:
        raise Refusal(f"{typed} já existe. Escolha outro nome.")
    turn.ask.confirm(f"O arquivo {clean(str(path.absolute()))} já existe. Gravo por cima?")
