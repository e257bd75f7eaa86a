"""Bytes to text, from a file or a pipe."""

import io
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from assistant.limits import LARGEST_FILE, LONGEST_INPUT, MEGABYTE, MOST_LINES
from assistant.text.cleaning import normalised
from assistant.text.files import UnfitFile

_CODE_PAGES = ("cp1252", "cp850")  # Windows' editors, and its command prompt's `echo`
_WIDE = ("utf-16", "utf-16-le", "utf-16-be", "utf-32")
_BYTE_FOR_BYTE = "latin-1"
_AS_LIKELY = 0.95  # of the likeliest encoding's confidence
_DOCUMENTS = {
    b"%PDF-": "um PDF",
    b"{\\rtf": "um documento RTF",
    b"PK\x03\x04": "um documento do Word ou outro arquivo compactado",
}


def _guesses(data: bytes, beside_utf8: Sequence[str] = (*_CODE_PAGES, *_WIDE)) -> list[Any]:
    """The likeliest first."""
    import chardet

    among = ("utf-8", "utf-8-sig", *beside_utf8)
    return chardet.detect_all(
        data, True, max_bytes=len(data) + 1, include_encodings=among, compat_names=False
    )


def decode(data: bytes) -> str:
    return data.decode(_guesses(data)[0]["encoding"] or "utf-8", errors="replace")


def _readings(line: bytes, pages: Sequence[str]) -> list[str]:
    """The likeliest, then any that comes close to it or that gives Portuguese where it does not."""
    best, *_ = guesses = _guesses(line + b"\n", pages)
    least = _AS_LIKELY * best["confidence"]
    likely = (
        one for one in guesses if one["confidence"] >= least or one["language"] == "pt" != best["language"]
    )
    return list(dict.fromkeys(line.decode(one["encoding"] or "utf-8", "replace") for one in likely))


def check_size(size: int, largest: int) -> None:
    if size > largest:
        raise UnfitFile(f"ele passa do limite de {largest // MEGABYTE} MB")


def read_text(path: Path, largest: int = LARGEST_FILE) -> str:
    """The one reader of files."""
    if path.exists() and not path.is_file():
        raise UnfitFile("isso é uma pasta" if path.is_dir() else "isso não é um arquivo comum")
    with path.open("rb") as file:
        return text_of(file.read(largest + 1), largest)


def text_of(data: bytes, largest: int) -> str:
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


def stream_lines(stream: io.BufferedReader) -> Iterator[str | list[str]]:
    """Each line as soon as it arrives, so that a program can hold a conversation over a pipe.

    One whose encoding cannot be told comes as a list of what it may be. Of one longer than `LONGEST_INPUT`,
    only enough is kept to show that it is.
    """
    usual = _guesses(start := stream.peek())[0]["encoding"]
    is_wide, accented = usual in _WIDE, sum(not line.isascii() for line in start.splitlines())
    pages = [usual] if usual in _CODE_PAGES and accented > 1 else _CODE_PAGES
    reader = io.TextIOWrapper(stream, usual if is_wide else _BYTE_FOR_BYTE, "replace")
    while line := reader.readline(LONGEST_INPUT + 1):
        if len(text := line.removesuffix("\n")) > LONGEST_INPUT:
            while line and not line.endswith("\n"):
                line = reader.readline(MEGABYTE)
        elif not (is_wide or text.isascii()):
            texts = _readings(text.encode(_BYTE_FOR_BYTE), pages)
            yield texts if len(texts) > 1 else texts[0]
            continue
        yield text
