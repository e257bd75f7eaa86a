"""Stand-ins for the signs that an older terminal cannot show."""

import unicodedata

from assistant.text import straightened

_STAND_INS = {
    "→": "->", "←": "<-", "×": "x", "÷": "/", "·": "|", "•": "*", "█": "#", "≥": ">=", "≤": "<=", "±": "+/-",
    "♠": "E", "♥": "C", "♦": "O", "♣": "P", "⁄": "/",
}  # fmt: skip


def fitted(text: str, encoding: str | None) -> str:
    """The text in characters that the encoding has. Suits become the letters that `@cartas` takes."""
    if not encoding or _fits(text, encoding):
        return text
    return text.translate({ord(char): _stand_in(char) for char in set(text) if not _fits(char, encoding)})


def _fits(text: str, encoding: str) -> bool:
    try:
        text.encode(encoding)
    except UnicodeEncodeError:
        return False
    return True


def _stand_in(char: str) -> str:
    parts = (_STAND_INS.get(part, part) for part in unicodedata.normalize("NFKD", straightened(char)))
    return "".join(filter(str.isascii, parts)) or "?"
