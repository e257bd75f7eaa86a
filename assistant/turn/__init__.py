"""The working copy of one line. Nothing here is kept unless the whole line ends well."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import copy
from pathlib import Path
from typing import Any

from msgspec import Struct, field

from assistant.dialogue.memory import Played
from assistant.dialogue.questions import Conversation, NeedsAnswer, Question, completed, understand
from assistant.library.shelf import Library
from assistant.storage.journal import Journal
from assistant.storage.seats import Seat
from assistant.text.files import Disk
from assistant.wording.common import Row
from grammar.commands.parts import Command
from grammar.commands.talk import Answer
from grammar.lexing.lexicon import Lexicon
from rules.d100.sheet import D100Sheet
from rules.dice.chance import Chance, Rehearsed
from rules.savage_worlds.character.sheet import SavageSheet
from rules.savage_worlds.state.play import Play
from rules.table import Sheet, Table

MOST_OPTIONS = 12


class NotUnderstood(Exception):
    """A name that means nothing here. The message is for the player."""


class Action(Struct):
    slots: dict[str, Any]
    results: dict[str, Any] = field(default_factory=dict)


class Turn:
    def __init__(self, library: Library, journal: Journal, seat: Seat, chance: Chance, disk: Disk) -> None:
        self.journal, self.seat, self.chance, self.disk = journal, seat, chance, disk
        self.conversation: Conversation = seat.conversation
        self.table: Table = journal.table()
        self.library = library
        self.catalog = self.library.catalog
        self.names: Lexicon = self.library.names(self.table)
        self.chosen_me, self.as_master = seat.conversation.me, seat.conversation.as_master
        self._first_order = self.table.latest_order
        self.answers: Mapping[str, str] = {}  # as typed, by question key
        self.actions: list[Action] = []
        self.lines: list[str] = []
        self.reasons: list[str] = []
        self.on_success: list[Callable[[], None]] = []  # whatever reaches beyond the table
        self.is_step = True  # false for undo and redo, which move through the steps instead
        self.off_record = False  # true for a line that depends on files, which no replay could repeat
        self.files_read: dict[str, str] = {}
        self.memory, self.played = seat.conversation.memory, list[Command]()
        self.replayed: tuple[Played, ...] = ()  # the lines that a correction played again
        self.rows: list[Row] = []
        self.passed_over: tuple[str, ...] = ()
        self.next_table: Path | None = None
        self.is_rehearsal = self.lends = False
        self.seen_open: int | None = None  # another terminal whose being open changed the reply

    @property
    def me(self) -> int | None:
        return self.table.who_is_me(self.chosen_me)

    def sheet(self, who: int) -> Sheet:
        return self.table.characters[who]

    def savage_sheet(self, who: int) -> SavageSheet:
        sheet = self.sheet(who)
        assert isinstance(sheet, SavageSheet)
        return sheet

    def d100_sheet(self, who: int) -> D100Sheet:
        sheet = self.sheet(who)
        assert isinstance(sheet, D100Sheet)
        return sheet

    def put(self, who: int, sheet: Sheet) -> None:
        self.table = self.table.with_sheet(who, sheet)

    def play(self) -> Play:
        """The Savage Worlds side as it stands. Changes to it count once it is given to `keep`."""
        return self.table.play(self.catalog, self.chance, self._first_order)

    def keep(self, play: Play) -> None:
        self.table = self.table.after(play)

    @contextmanager
    def rehearsal(self) -> Iterator[None]:
        """Whatever is done inside is forgotten, and rolls none of the table's dice."""
        state = {
            name: copy(value) if isinstance(value, list) else value for name, value in vars(self).items()
        }
        self.chance, self.is_rehearsal = Rehearsed(0), True
        try:
            yield
        finally:
            vars(self).update(state)

    @contextmanager
    def without_dice(self) -> Iterator[None]:
        """A question may try a roll out, and must leave the table's next dice as they were."""
        own, self.chance = self.chance, Rehearsed(0)
        try:
            yield
        finally:
            self.chance = own

    def begin(self, intent: str, **slots: object) -> None:
        self.actions.append(Action({"intent": intent}))
        self.understood(**slots)

    def understood(self, **slots: object) -> None:
        """Slots are reported whatever becomes of the line."""
        self.actions[-1].slots.update({name: value for name, value in slots.items() if value is not None})

    def result(self, **results: object) -> None:
        self.actions[-1].results.update(results)

    def tell(self, *lines: str) -> None:
        self.lines += lines

    def explain(self, *lines: str) -> None:
        self.reasons += lines

    def ask(self, question: Question) -> Answer:
        typed = self.answers.get(question.key)
        if answer := typed and understand(question, typed, self.library.parser, self.names):
            return answer
        raise NeedsAnswer(question)

    def ask_number(self, text: str, about: str = "") -> int:
        value = self.ask(Question("number", text, about=about)).value
        assert isinstance(value, int)
        return value

    def ask_ending(self, text: str, beginning: str) -> Command:
        """The command that the beginning makes, with the answer after it."""
        self.ask(question := Question("ending", text, about=beginning))
        command = completed(question, self.answers[question.key], self.library.parser, self.names)
        assert command
        return command

    def pick(self, question: Question) -> int:
        index = self.ask(question).value
        assert isinstance(index, int)
        return index

    def choose(self, text: str, options: Sequence[str], even_if_alone: bool = False) -> str:
        """The only option, or the one that the player picks."""
        if len(options) == 1 and not even_if_alone:
            return options[0]
        if len(options) > MOST_OPTIONS:
            text += f" Mostro {MOST_OPTIONS} de {len(options)}; para outro, repita com o nome inteiro."
        return options[self.pick(Question("choice", text, tuple(options[:MOST_OPTIONS])))]

    def confirm(self, text: str, step: int | None = None) -> None:
        """Returns only after a yes: a no drops the line."""
        if not self.is_rehearsal:
            self.ask(Question("confirmation", text, ("sim", "não"), step=step))


Handlers = dict[type[Command], Callable[[Turn, Any], None]]
