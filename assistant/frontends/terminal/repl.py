"""The conversation in a terminal."""

from collections.abc import Callable
from contextlib import nullcontext, suppress
from pathlib import Path

from prompt_toolkit import PromptSession
from prompt_toolkit.application import get_app
from prompt_toolkit.auto_suggest import AutoSuggestFromHistory
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.history import FileHistory, History, InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.patch_stdout import patch_stdout

from assistant.conversation.session import Session
from assistant.conversation.warm_up import warm_up
from assistant.frontends.showing import fitted, safely
from assistant.frontends.terminal.assistance import PhraseCompleter, PhraseLexer, toolbar
from assistant.frontends.terminal.printer import Printer, colourless
from assistant.text.cleaning import clean, normalised
from assistant.wording.common import indented, listed
from assistant.wording.help import FIRST_PHRASES
from assistant.wording.markup import faint, phrase, quoted, title
from assistant.wording.misunderstood import question_text

News = Callable[[Callable[[str], None]], None]  # takes the function that is to show each piece

MOST_NAMES_SHOWN = 8
MENU_LINES = 5
REFRESH_SECONDS = 1  # so that the toolbar shows what another terminal does


class _ForgivingHistory(FileHistory):
    """A history that cannot be written is no reason to lose the line."""

    def store_string(self, string: str) -> None:
        with suppress(OSError):
            super().store_string(clean(string))


def _history(session: Session, file: Path) -> History:
    if session.path is None:
        return InMemoryHistory()
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.open("a+b").close()
    except OSError:
        return InMemoryHistory()
    return _ForgivingHistory(file)


def welcome(session: Session) -> str:
    names = [sheet.name for _, sheet in session.table]
    shown = [
        *names[:MOST_NAMES_SHOWN],
        *([f"mais {len(names) - MOST_NAMES_SHOWN}"] if names[MOST_NAMES_SHOWN:] else []),
    ]
    where = f"Mesa salva em {clean(str(session.path))}" if session.path else "Esta mesa não é salva."
    return "\n".join(
        [
            f"{title('Curinga')} · assistente de mesa para Savage Worlds e d100",
            faint(where),
            *([faint(f"Personagens: {listed(shown)}.")] if names else []),
            "",
            "Escreva o que você diria em voz alta. Experimente:",
            *indented(map(phrase, FIRST_PHRASES)),
            f"{quoted('ajuda')} ensina mais, Tab completa e {quoted('sair')} encerra.",
            "",
        ]
    )


def _enter_hint() -> StyleAndTextTuples:
    return [("", "sim")] if get_app().is_done else [("italic", "Enter para sim")]


def _paste(event: KeyPressEvent) -> None:
    """The prompt spells control characters out by itself, but would echo a change of writing direction."""
    event.current_buffer.insert_text(normalised(event.data))


def _toolbar(session: Session) -> str:
    output = get_app().output
    return fitted(toolbar(session, output.get_size().columns), output.encoding())


def converse(session: Session, history_file: Path, news: News | None = None) -> None:
    """With `news` the table is being served: the invitation stays in sight, and others' lines are printed."""
    warm_up()
    printer = Printer()
    if news:
        news(printer.show)
    else:
        printer.show(welcome(session))
    if session.question:
        printer.show(f"Ficou uma pergunta sem resposta:\n{question_text(session.question)}")
    keys = KeyBindings()
    keys.add(Keys.BracketedPaste)(_paste)
    prompt: PromptSession[str] = PromptSession(
        "> ",
        history=_history(session, history_file),
        auto_suggest=AutoSuggestFromHistory(),
        completer=PhraseCompleter(session),
        lexer=None if colourless() else PhraseLexer(session),
        bottom_toolbar=lambda: _toolbar(session),
        key_bindings=keys,
        color_depth=ColorDepth.MONOCHROME if colourless() else None,
        reserve_space_for_menu=MENU_LINES,
        refresh_interval=REFRESH_SECONDS,
    )
    offered = False
    while True:
        try:
            with patch_stdout(raw=True) if news else nullcontext():
                line = prompt.prompt(placeholder=_enter_hint if offered else "")
            if offered and not line.strip():
                line = "sim"
            if (reply := safely(session, line)).is_silence:
                continue
            printer.show(reply.marked_text)
        except KeyboardInterrupt:
            offered = False
            continue
        except EOFError:
            return
        offered = reply.is_offer
        if reply.status == "ok" and any(action["intent"] == "quit" for action in reply.actions):
            return
