"""Completion, highlighting and the toolbar, each from the grammar and the live table."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.lexers import Lexer
from prompt_toolkit.utils import get_cwidth

from assistant.conversation.session import Session
from assistant.storage.errors import UnusableTable
from assistant.text.cleaning import harmless
from assistant.views.completion import KINDS, LONGEST_ASSISTED, suggestions
from assistant.wording import sheets
from assistant.wording.savage_worlds.tracker import together
from grammar.assist import guidance
from grammar.lexing.lexicon import Lexicon
from grammar.lexing.notation import MARKS
from grammar.parser import OverLimit

_COLOURS = {
    "TYPO": "underline",
    **dict.fromkeys(("PERSON", "GROUP", "MEMBERS", "EVERYONE", "NEW_NAME", "ME", "I"), "ansimagenta"),
    **dict.fromkeys(("NUMBER", "PLUS", "MINUS", "_D", "_WILD", "PERCENT", *MARKS), "ansiyellow"),
    **dict.fromkeys((KINDS.keys() - {"PERSON"}) | {"FIELD", "FIGURE", "UNIQUE", "_RAISE"}, "ansicyan"),
}


def _names(session: Session) -> Lexicon:
    return session.turn().names


class PhraseCompleter(Completer):
    def __init__(self, session: Session) -> None:
        self._session = session

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        line = document.text_before_cursor
        # After a space the list is long and unasked for, so it waits for Tab.
        if not complete_event.completion_requested and not line[-1:].isalpha():
            return
        if len(line) > LONGEST_ASSISTED and not complete_event.completion_requested:
            return
        with suppress(UnusableTable):
            for found in suggestions(self._session.turn(), line):
                yield Completion(found.text, found.start - len(line), display_meta=found.kind)


class PhraseLexer(Lexer):
    def __init__(self, session: Session) -> None:
        self._session = session

    def lex_document(self, document: Document) -> Callable[[int], StyleAndTextTuples]:
        styles = [""] * len(document.text)
        with suppress(OverLimit, UnusableTable):
            parser, names = self._session.library.parser, _names(self._session)
            for start, end, terminal in guidance.highlights(parser, document.text[:LONGEST_ASSISTED], names):
                styles[start:end] = [_COLOURS.get(terminal, "")] * (end - start)

        def line(number: int) -> StyleAndTextTuples:
            start = document.translate_row_col_to_index(number, 0)
            text = document.lines[number]
            return list(zip(styles[start : start + len(text)], text, strict=True))

        return line


def toolbar(session: Session, width: int) -> str:
    """Who "eu" is and how they stand, dropping the least urgent parts until it fits."""
    try:
        sheet, table = session.me, session.table
    except UnusableTable:
        return " A mesa não pôde ser lida."
    parts = (
        [sheet.name, *sheets.status(sheet, session.library.catalog)]
        if sheet
        else ["Sem ficha", "Tab completa", "“ajuda” ensina"]
    )
    if (fight := table.scene.fight) and fight.up:
        up = together([table.characters[one].name for one in fight.up.members])
        parts[0] = f"Vez de {up} | {parts[0]}"
    while len(parts) > 1 and get_cwidth(" · ".join(parts)) >= width:
        parts.pop()
    return harmless(f" {' · '.join(parts)}", keeping="")
