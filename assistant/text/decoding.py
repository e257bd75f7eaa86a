"""Bytes to text, from a file or a pipe."""

import codecs
import io
from collections.abc import Iterator
from pathlib import Path

from assistant.limits import LARGEST_FILE, LONGEST_INPUT, MEGABYTE, MOST_LINES
from assistant.text.cleaning import normalised
from assistant.text.files import UnfitFile

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_WIDE_MARKS = {
    "utf-32": (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE),
    "utf-16": (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE),
}
_CODE_PAGES = ("cp1252", "cp850")  # Windows' editors, and its command prompt's `echo`
_USUAL_SIGNS = "áàâãçéêíóôõúüÁÀÂÃÇÉÊÍÓÔÕÚºª°“”‘’–—…•·×½\xa0"
_DOCUMENTS = {
    b"%PDF-": "um PDF",
    b"{\\rtf": "um documento RTF",
    b"PK\x03\x04": "um documento do Word ou outro arquivo compactado",
}


def _wide_encoding(start: bytes) -> str | None:
    for encoding, marks in _WIDE_MARKS.items():
        if start.startswith(marks):
            return encoding
    # With no mark, UTF-16 shows by the zero beside each Latin letter.
    zeros = [byte == 0 for byte in start[:4]]
    if zeros == [False, True, False, True]:
        return "utf-16-le"
    return "utf-16-be" if zeros == [True, False, True, False] else None


def _decode_line(data: bytes) -> str:
    try:
        return data.decode()
    except UnicodeDecodeError:
        readings = (data.decode(page, errors="replace") for page in _CODE_PAGES)
        return max(readings, key=lambda text: sum(map(text.count, _USUAL_SIGNS)))


def decode(data: bytes) -> str:
    if encoding := _wide_encoding(data):
        return data.decode(encoding, errors="replace")
    data = data.removeprefix(codecs.BOM_UTF8)
    try:
        return data.decode()
    except UnicodeDecodeError:
        # Line by line, since a file that two programs wrote to may hold two encodings.
        return "".join(map(_decode_line, data.splitlines(keepends=True)))


def check_size(size: int, largest: int) -> None:
    if size > largest:
        raise UnfitFile(f"ele passa do limite de {largest // MEGABYTE} MB")


def read_text(path: Path, largest: int = LARGEST_FILE) -> str:
    """The one reader of files."""
    if path.exists() and not path.is_file():
        raise UnfitFile("isso é uma pasta" if path.is_dir() else "isso não é um arquivo comum")
    with path.open("rb") as file:
        data = file.read(largest + 1)
    for signature, kind in _DOCUMENTS.items():
        if data.startswith(signature):
            raise UnfitFile(f"ele é {kind}; copie o texto dele para um arquivo .txt")
    check_size(len(data), largest)
    if max(data.count(b"\n"), data.count(b"\r")) > MOST_LINES:
        raise UnfitFile("ele passa do limite de um milhão de linhas")
    if "\0" in (text := decode(data)):
        raise UnfitFile("ele não é um arquivo de texto")
    return normalised(text)


def read_lines(path: Path) -> list[str]:
    """As an editor numbers them, to which a form feed ends no line."""
    return read_text(path).removesuffix("\n").split("\n")


def stream_lines(stream: io.BufferedReader) -> Iterator[str]:
    """Each line as soon as it arrives, so that a program can hold a conversation over a pipe.

    Of a line longer than `LONGEST_INPUT`, only enough is kept to show that it is.
    """
    wide = _wide_encoding(stream.peek(4))
    reader = io.TextIOWrapper(stream, wide or "latin-1", errors="replace")  # Latin-1 keeps every byte
    while line := reader.readline(LONGEST_INPUT + 1):
        if len(text := line.removesuffix("\n")) > LONGEST_INPUT:
            while line and not line.endswith("\n"):
                line = reader.readline(MEGABYTE)
        elif not wide:
            text = _decode_line(text.encode("latin-1").removeprefix(codecs.BOM_UTF8))
        yield text
