"""Text from outside: one cleaner for typed lines, and one reader for files and pipes."""

import codecs
import errno
import io
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

_UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")  # comes along with text copied from a log
_LINE_END = re.compile(r"\r\n?")
_SPACES = str.maketrans("\xa0\u2007\u202f", "   ", "\ufeff\u200b\xad")
LARGEST_FILE = 20_000_000  # bytes
_FILE_FAULTS = {
    errno.EFBIG: f"ele passa do limite de {LARGEST_FILE // 1_000_000} MB",
    errno.EILSEQ: "ele não é um arquivo de texto",
    errno.ENODEV: "isso não é um arquivo comum",
    errno.ENOENT: "o arquivo ou a pasta não existe",
    errno.EACCES: "falta permissão",
    errno.EPERM: "falta permissão",
    errno.EISDIR: "isso é uma pasta",
    errno.ENOTDIR: "parte do caminho não é uma pasta",
    errno.EEXIST: "parte do caminho não é uma pasta",
    errno.ENOSPC: "o disco está cheio",
    errno.EROFS: "o disco é somente leitura",
    errno.ENAMETOOLONG: "o nome é longo demais",
}


def clean(text: str) -> str:
    """Composed accents, plain spaces, and no character that a terminal would obey."""
    if text.isascii() and text.isprintable():
        return text.strip()
    lines = ("".join(map(_harmless, line)).strip() for line in _COLOUR_CODE.sub("", text).splitlines())
    return unicodedata.normalize("NFC", "\n".join(filter(None, lines)))


def _harmless(char: str) -> str:
    return {"Cc": " ", "Zs": " ", "Cf": "", "Cs": "\ufffd"}.get(unicodedata.category(char), char)


def decode(data: bytes) -> str:
    if data.startswith(_UTF16_MARKS):
        return data.decode("utf-16", errors="replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")


def read_text(path: Path) -> str:
    """The one reader of files: whatever the editor did, it gives composed accents, plain spaces and LF."""
    if path.exists() and not path.is_file():
        raise OSError(errno.EISDIR if path.is_dir() else errno.ENODEV, "")
    with path.open("rb") as file:
        if len(data := file.read(LARGEST_FILE + 1)) > LARGEST_FILE:
            raise OSError(errno.EFBIG, "")
    if "\0" in (text := decode(data)):
        raise OSError(errno.EILSEQ, "")
    return unicodedata.normalize("NFC", _LINE_END.sub("\n", text).translate(_SPACES))


def read_lines(path: Path) -> list[str]:
    return read_text(path).splitlines()


def stream_lines(stream: io.BufferedReader) -> Iterator[str]:
    """Each line as soon as it arrives, so that a program can hold a conversation over a pipe."""
    if stream.peek(2).startswith(_UTF16_MARKS):
        yield from io.TextIOWrapper(stream, "utf-16", errors="replace")
    else:
        yield from (line.decode() for data in stream for line in decode(data).encode().splitlines())


def file_fault(error: OSError) -> str:
    """The cause in Portuguese, since the system's own message follows the machine's language."""
    return _FILE_FAULTS.get(error.errno or 0, f"erro {error.errno} do sistema")
