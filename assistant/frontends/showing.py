"""What every front end needs to get a reply and show it."""

import codecs

from anyascii import anyascii

from assistant.conversation.entry import Remote
from assistant.conversation.reply import Reply
from assistant.conversation.session import Session
from assistant.limits import LONGEST_INPUT, MEGABYTE

# Suits become the letters that `@cartas` takes.
_OWN_STAND_INS = str.maketrans(
    {"→": "->", "←": "<-", "×": "x", "·": "|", "♠": "E", "♥": "C", "♦": "O", "♣": "P"}
)


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return anyascii(error.object[error.start : error.end].translate(_OWN_STAND_INS)) or "?", error.end


codecs.register_error("stand_in", _stand_in)


def fitted(text: str, encoding: str | None) -> str:
    """The text in characters that an older terminal has."""
    return text.encode(encoding, "stand_in").decode(encoding) if encoding else text


def safely(session: Session, line: str, by: Remote | None = None) -> Reply:
    """A defect in one line must not end the evening. The session has already rolled the line back."""
    if len(line) > LONGEST_INPUT:
        return Reply("refused", f"A linha passa do limite de {LONGEST_INPUT // MEGABYTE} MB, e não foi lida.")
    try:
        return session.say(line, by)
    except Exception as error:  # noqa: BLE001
        return Reply(
            "refused",
            f"Encontrei um defeito meu ({type(error).__name__}) e nada mudou na mesa. "
            "Para relatá-lo, envie esta frase e o arquivo de “salva a transcrição em erro.txt”.",
            is_silence=bool(by and by.overheard),
        )
