"""Text from outside: one cleaner for typed lines, and one reader for files and pipes."""

import codecs
import errno
import io
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from grammar.lexing.scanner import TYPOGRAPHY

MEGABYTE = 1_000_000
LARGEST_FILE = 20 * MEGABYTE
MOST_LINES = 1_000_000
LONGEST_INPUT = 20 * MEGABYTE  # characters of one line of a pipe, be it a directive that holds a whole table
MOST_ACCENTS = 30  # on one letter; composing a longer pile takes quadratic time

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
_ESCAPE_SEQUENCE = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")  # comes along with text copied from a log
_LINE_END = re.compile(r"\r\n?")
_STAND_INS = {"Cc": " ", "Zs": " ", "Zl": " ", "Zp": " ", "Cf": "", "Cs": "\ufffd"}
_FILE_FAULTS = {
    errno.ENOENT: "o arquivo ou a pasta não existe",
    errno.EACCES: "falta permissão",
    errno.EPERM: "falta permissão",
    errno.EISDIR: "isso é uma pasta",
    errno.ENOTDIR: "parte do caminho não é uma pasta",
    errno.EEXIST: "parte do caminho não é uma pasta",
    errno.ENOSPC: "o disco está cheio",
    errno.EDQUOT: "a sua cota de disco acabou",
    errno.EFBIG: "o disco não aceita um arquivo desse tamanho",
    errno.EROFS: "o disco é somente leitura",
    errno.ENAMETOOLONG: "o nome é longo demais",
    errno.ELOOP: "o caminho é um atalho que aponta para si mesmo",
    errno.EINVAL: "o sistema não aceita esse nome",
}


class UnfitFile(OSError):
    """A file that the system would read, but that is no text for us. The message is for the player."""


def clean(text: str) -> str:
    """Composed accents, plain spaces, no blank line, and no character that a terminal would obey."""
    if text.isascii() and text.isprintable():
        return text.strip()
    lines = harmless("\n".join(_ESCAPE_SEQUENCE.sub("", text).splitlines())).split("\n")
    return _composed("\n".join(filter(None, map(str.strip, lines))))


def harmless(text: str, keeping: str = "\n") -> str:
    """The same layout, without the characters that a terminal would obey or hide."""
    if text.isprintable():
        return text
    kinds = {char: unicodedata.category(char) for char in set(text).difference(keeping, " ")}
    stand_ins = {ord(char): _STAND_INS[kind] for char, kind in kinds.items() if kind in _STAND_INS}
    return text.translate(stand_ins) if stand_ins else text


def straightened(text: str) -> str:
    """With the quotes and dashes of a keyboard, in place of a word processor's."""
    return text.translate(TYPOGRAPHY)


def straightened_json(text: str) -> str:
    """For JSON that failed to load. Where straight quotes are left, the curly ones are part of a text."""
    if '"' not in text:
        return straightened(text)
    return text.translate({char: plain for char, plain in TYPOGRAPHY.items() if plain != '"'})


def _composed(text: str) -> str:
    if accents := "".join(filter(unicodedata.combining, set(text))):
        text = re.sub(f"([{accents}]{{{MOST_ACCENTS}}})[{accents}]+", r"\1", text)
    return unicodedata.normalize("NFC", text)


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


def normalised(text: str) -> str:
    """Whatever the editor did: composed accents, plain spaces, LF, and nothing invisible."""
    text = _LINE_END.sub("\n", _ESCAPE_SEQUENCE.sub("", text))
    text = text.replace("\xad\n", "-\n")  # a soft hyphen shows only at the end of a line
    text = text.rstrip("\x1a")  # DOS tools end a file with Ctrl-Z
    # Control characters stay for each format to judge: in a stat block, one is a bullet.
    controls = "".join(char for char in set(text) if unicodedata.category(char) in ("Cc", "Zl", "Zp"))
    return _composed(harmless(text, keeping=controls))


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


def file_fault(error: OSError) -> str:
    """The cause in Portuguese, since the system's own message follows the machine's language."""
    if isinstance(error, UnfitFile):
        return str(error)
    return _FILE_FAULTS.get(error.errno or 0, f"erro {error.errno} do sistema")


def unfenced(text: str) -> str:
    """Without the Markdown fence that a chat puts around JSON."""
    first, _, rest = text.strip().partition("\n")
    is_fenced = first.strip().lower() in ("```", "```json") and rest.endswith("```")
    return rest.removesuffix("```") if is_fenced else text
