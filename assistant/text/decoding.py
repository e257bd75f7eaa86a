"""Bytes to text, from a file or a pipe."""

import io
from collections.abc import Iterator, Sequence
from pathlib import Path

import chardet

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


def _encodings(data: bytes, beside_utf8: Sequence[str] = (*_CODE_PAGES, *_WIDE)) -> list[str]:
    """The likeliest, and any that cannot be told from it."""
    among = ("utf-8", "utf-8-sig", *beside_utf8)
    found = chardet.detect_all(
        data,
        True,
        max_bytes=len(data) + 1,
        include_encodings=among,
        no_match_encoding="utf-8",
        compat_names=False,
    )
    least = _AS_LIKELY * found[0]["confidence"]
    return [one["encoding"] or "utf-8" for one in found if one["confidence"] >= least]


def decode(data: bytes) -> str:
    return data.decode(_encodings(data)[0], errors="replace")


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


def stream_lines(stream: io.BufferedReader) -> Iterator[str | list[str]]:
    """Each line as soon as it arrives, so that a program can hold a conversation over a pipe.

    One whose encoding cannot be told comes as a list of what it may be. Of one longer than `LONGEST_INPUT`,
    only enough is kept to show that it is.
    """
    usual = _encodings(stream.peek())
    is_wide, pages = usual[0] in _WIDE, [one for one in usual if one in _CODE_PAGES] or _CODE_PAGES
    reader = io.TextIOWrapper(stream, usual[0] if is_wide else _BYTE_FOR_BYTE, "replace")
    while line := reader.readline(LONGEST_INPUT + 1):
        if len(text := line.removesuffix("\n")) > LONGEST_INPUT:
            while line and not line.endswith("\n"):
                line = reader.readline(MEGABYTE)
        elif not (is_wide or text.isascii()):
            data = text.encode(_BYTE_FOR_BYTE)
            texts = list(dict.fromkeys(data.decode(one, "replace") for one in _encodings(data, pages)))
            yield texts if len(texts) > 1 else texts[0]
            continue
        yield text
