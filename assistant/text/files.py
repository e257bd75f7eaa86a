"""Where files are, and writing them safely."""

import errno
import os
import re
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

from msgspec import Struct, field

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


class Disk(Struct):
    """Where the files that phrases name are."""

    folder: Path = field(default_factory=Path)
    writable: bool = True
    supplied: dict[str, str] = field(default_factory=dict)  # by @arquivo, in place of real ones
    # For a person, who never reaches the host's files: what came attached, and what is to be.
    is_remote: bool = False
    received: Mapping[str, bytes] = {}
    sent: dict[str, bytes] = field(default_factory=dict)


def unescaped(path: str) -> str:
    """Without what a terminal adds to a file that is dragged into it, the outer quotes being off already."""
    if path.startswith("& '"):  # PowerShell
        return path.removeprefix("& '").replace("''", "'")
    if path.startswith("file:///"):
        return unquote(path.removeprefix("file:///" if os.name == "nt" else "file://"))
    if os.name == "nt":  # where a backslash parts folders
        return path
    return re.sub(r"\\(\W)", r"\1", path.replace("'\\''", "'"))


def spellings(path: str) -> list[str]:
    """What a typed path may stand for. A name that came from macOS may have its accents apart."""
    return [*dict.fromkeys((path, plain := unescaped(path), unicodedata.normalize("NFD", plain)))]


def replace_file(path: Path, data: bytes) -> None:
    """Replaces the file at once, so that a failure leaves the old one whole."""
    draft = path.with_name(f".curinga-{os.urandom(8).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())  # some disks only say here that they are full
        with suppress(OSError):
            draft.chmod(path.stat().st_mode)
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()


class UnfitFile(OSError):
    """A file that the system would read, but that is no text for us. The message is for the player."""


def file_fault(error: OSError) -> str:
    """The cause in Portuguese, since the system's own message follows the machine's language."""
    if isinstance(error, UnfitFile):
        return str(error)
    return _FILE_FAULTS.get(error.errno or 0, f"erro {error.errno} do sistema")
