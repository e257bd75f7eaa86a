"""Stand-ins for the signs that an older terminal cannot show."""

import unicodedata

from assistant.conversation.reply import Reply
from assistant.conversation.session import Session
from assistant.limits import LONGEST_INPUT, MEGABYTE
from assistant.text.cleaning import straightened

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


def safely(session: Session, line: str) -> Reply:
    """A defect in one line must not end the evening. The session has already rolled the line back."""
    if len(line) > LONGEST_INPUT:
        return Reply("refused", f"A linha passa do limite de {LONGEST_INPUT // MEGABYTE} MB, e não foi lida.")
    try:
        return session.say(line)
    except Exception as error:  # noqa: BLE001
        return Reply(
            "refused",
            f"Encontrei um defeito meu ({type(error).__name__}) e nada mudou na mesa. "
            "Para relatá-lo, envie esta frase e o arquivo de “salva a transcrição em erro.txt”.",
        )
