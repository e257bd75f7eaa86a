"""One table, with its host's terminal and whoever else speaks at it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import RLock

from assistant.conversation import directives, playing
from assistant.conversation.entry import Line, Remote, entered
from assistant.conversation.example import EXAMPLE_SHEETS
from assistant.conversation.interpreter import UNHEARD
from assistant.conversation.reply import Reply
from assistant.conversation.warm_up import warm_up
from assistant.dialogue.questions import Question
from assistant.library.prepared import Prepared
from assistant.library.shelf import Library
from assistant.storage import campaigns, codec, database
from assistant.storage.errors import UnusableTable
from assistant.storage.journal import Journal
from assistant.storage.roster import Person
from assistant.storage.seats import HostSeat, PersonSeat, SavedSeat, ScriptedSeat, Seat
from assistant.text.files import Disk
from assistant.turn import Turn
from assistant.turn.speaker import Speaker
from grammar.parser import LONGEST_LINE, OverLimit
from rules.dice.chance import Chance
from rules.records import replace
from rules.refusal import Refusal
from rules.table import Sheet, Table

NO_DIRECTIVES = Reply("refused", "As linhas que começam com @ são só do terminal de quem hospeda a mesa.")
GONE = Reply("refused", "Você não está mais nesta mesa.")


class Session:
    """Make one with `temporary`, `example` or `open`, then `say` things to it.

    Threads may share one: its lines are played one at a time.
    """

    def __init__(self, journal: Journal, seat: HostSeat, seed: int | None, disk: Disk | None = None) -> None:
        self._library, self._disk = Library(), disk or Disk()
        self._journal, self._seat, self._chance = journal, seat, Chance(seed)
        self._chance.queue_faces(seat.conversation.queued_faces)
        self._chance.queued_cards = seat.conversation.queued_cards
        self._next_table: Path | None = None
        self._lock = RLock()
        self.is_served = False  # then the terminal may not move to another table

    @classmethod
    def temporary(cls, seed: int | None = None, *, disk: Disk | None = None) -> "Session":
        return cls(Journal(database.in_memory(), None), ScriptedSeat(), seed, disk)

    @classmethod
    def example(cls, seed: int | None = None) -> "Session":
        session = cls.temporary(seed)
        # The ready-made characters are where the table starts, not steps to undo.
        with session._journal.transaction():
            session._journal.start_over(example_table())
        return session

    @classmethod
    def open(
        cls, path: str | os.PathLike[str], seed: int | None = None, *, one_shot: bool = False
    ) -> "Session":
        """Opens or creates a saved table, or raises `UnusableTable` and leaves the file as it was.

        All `one_shot` sessions of a table are one terminal, with one "eu", question and `@dados` queue.
        """
        journal = Journal.open(Path(path))
        try:
            with journal.transaction():
                seat = SavedSeat(journal, one_shot)
        except BaseException:
            journal.connection.close()
            raise
        session = cls(journal, seat, seed)
        if not one_shot:
            warm_up()
            session.library.entries.find("")  # with the house's own names
            session.library.names(session.table)
        return session

    @property
    def path(self) -> Path | None:
        """None for a table that is not saved."""
        return self._journal.path

    @property
    def table(self) -> Table:
        """As it stands now, with what other terminals have done."""
        with self._lock:
            return self._journal.table()

    @property
    def library(self) -> Library:
        """With this table's house rules."""
        with self._lock:
            self._library = self._library.under(self.table.house)
            return self._library

    @property
    def me(self) -> Sheet | None:
        with self._lock:
            table = self.table
            who = Speaker(self._seat_of(None)).me_in(table)
        return None if who is None else table.characters[who]

    @property
    def question(self) -> Question | None:
        """The one that this terminal has yet to answer."""
        with self._lock:
            pending = self._seat_of(None).conversation.pending
        return pending.question if pending else None

    @contextmanager
    def journal(self) -> Iterator[Journal]:
        """For a front end's own business with the roster and the log, all or nothing."""
        with self._lock, self._journal.transaction():
            yield self._journal

    def turn(self, person: Person | None = None) -> Turn:
        """A working copy of the table, as the host or that person may know it. Only `say` keeps one."""
        with self._lock:
            return Turn(self.library, self._journal, self._seat_of(person), self._chance, self._disk)

    def _seat_of(self, person: Person | None) -> Seat:
        if not person and self._seat.lent_to:
            person = self._journal.roster.known_as(self._seat.lent_to)
        return PersonSeat(self._journal, person) if person else self._seat

    def say(self, text: str, by: Remote | None = None) -> Reply:
        """Plays one line, all or nothing. It is on disk before this returns."""
        try:
            line = entered(text, self._library.parser)
        except OverLimit as limit:
            # Never logged, lest a stray paste bloat the file.
            return UNHEARD.reply if by and by.overheard else Reply("refused", str(limit))
        if line.kind == "silence" or (by and by.overheard and line.kind != "phrase"):
            return Reply("ok", is_silence=True)
        if by and line.kind == "directive":
            return NO_DIRECTIVES
        with self._lock:
            reply = self._transacted(line, by)
            path, self._next_table = self._next_table, None
            is_moving = path != self.path and reply.status == "ok"
            return self._moved_to(path, reply) if path and is_moving else reply

    def _transacted(self, line: Line, by: Remote | None) -> Reply:
        put_dice_back, before = self._chance.begin(), self._seat.conversation
        try:
            with self._journal.transaction():
                reply = self._from_afar(line, by) if by else self._at_the_terminal(line)
                if reply.status != "ok" and line.kind != "directive":
                    put_dice_back()
                if self._seat.is_one_shot and not by:
                    faces, cards = self._chance.queued_faces, self._chance.queued_cards
                    self._seat.keep(replace(self._seat.conversation, queued_faces=faces, queued_cards=cards))
        except BaseException as error:
            self._seat.conversation = before
            put_dice_back()
            if not isinstance(error, UnusableTable):
                raise
            reply = Reply("refused", f"{error.without_the_path if by else error} Esta linha não valeu.")
        return reply

    def _at_the_terminal(self, line: Line) -> Reply:
        if line.kind != "directive":
            seat = self._seat_of(None)
            scripted = Disk(is_remote=True, supplied=self._disk.supplied)
            return self._played(line, seat, scripted if seat.person else self._disk)
        standing = self._standing(self._seat)
        reply = directives.obey(line.text, self._journal, self._seat, self._chance, self._disk)
        return replace(reply, acted=standing != self._standing(self._seat))

    def _from_afar(self, line: Line, by: Remote) -> Reply:
        log, roster = self._journal.log, self._journal.roster
        known = roster.known_as(by.key)
        if not (known or by.name):
            return GONE
        try:
            person = known or roster.welcome(by.key, by.name)
        except Refusal as full:
            return UNHEARD.reply if by.overheard else Reply("refused", str(full))
        if by.event and (answer := log.answer_to(person.seat, by.event)):
            return replace(codec.load(Reply, answer), is_repeat=True)
        disk = Disk(is_remote=True, received=by.attachments)
        reply = self._played(line, self._seat_of(person), disk, by.overheard, by.secretly)
        if by.event and not (reply.is_silence or reply.attachments):  # an export may safely be made twice
            log.note_answer(person.seat, by.event, codec.dump(reply))
        if reply.is_silence and not known:
            roster.forget(by.key)
        return reply

    def _played(
        self, line: Line, seat: Seat, disk: Disk, overheard: bool = False, secretly: bool = False
    ) -> Reply:
        standing, pending = self._standing(seat), seat.conversation.pending
        said = f"{line.text[:LONGEST_LINE]} {pending.line[:LONGEST_LINE] if pending else ''}"
        turn = Turn(self.library, self._journal, seat, self._chance, disk, said)
        reply = playing.converse(turn, line, overheard, secretly)
        self._next_table = turn.outside.next_table
        has_drawn = reply.status == "ok" and bool(self._chance.drawn or self._chance.drawn_cards)
        return replace(reply, acted=has_drawn or standing != self._standing(seat), attachments=disk.sent)

    def _standing(self, seat: Seat) -> tuple[Table, int | None, bool]:
        table, speaker = self._journal.table(), Speaker(seat)
        return table, speaker.me_in(table), speaker.as_master

    def _moved_to(self, path: Path, reply: Reply) -> Reply:
        if self.is_served:
            return Reply(
                "refused", "O grupo está nesta mesa. Para trocar, saia e sirva a outra com --campanha NOME."
            )
        try:
            other = Session.open(campaigns.with_its_folder(path))
        except UnusableTable as error:
            return Reply("refused", str(error))
        self.close()
        self._journal, self._seat = other._journal, other._seat
        return replace(reply, acted=True)

    def close(self) -> None:
        with self._lock:
            self._seat.leave()
            self._journal.connection.close()

    def __enter__(self) -> "Session":
        return self

    def __exit__(self, *error: object) -> None:
        self.close()


@Prepared
def example_table() -> Table:
    with Session.temporary(0) as scratch:
        for line in EXAMPLE_SHEETS:
            scratch.say(line)
        return replace(scratch.table, unseen={})  # so that a player has somebody to attack
