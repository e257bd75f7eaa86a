"""Every line that was said at a table, and who may read it."""

import sqlite3
import time
from collections.abc import Mapping, Sequence
from typing import Literal

from assistant.storage import codec, schema
from assistant.storage.roster import Person
from rules.records import Record, field

Audience = Literal["table", "speaker", "secret"]
HOST = Person(0, "", is_master=True)  # every terminal reads alike
ONLOOKER = Person(-(2**62), "")  # with no seat, and so no line of its own
EVENTS_KEPT = 10_000
_LATEST = 100  # lines


class Details(Record, omit_defaults=True):
    """What a feed shows beside the reply."""

    speaker: str = ""  # empty for a terminal
    is_master: bool = False
    said: str = ""  # the line that was played, where the typed one only answered a question
    status: str = "ok"
    reasons: str = ""


class Played(Record):
    """A line with all that a replay needs to repeat it. Its texts keep their marks."""

    seat: int
    typed: str
    reply: str
    dice: Mapping[int, Sequence[int]] = {}
    seen_open: int | None = None
    cards: Sequence[str] = ()
    is_roll: bool = False
    audience: Audience = "speaker"
    details: Details = field(default_factory=Details)
    number: int = 0
    time: int = 0


def open_to(reader: Person) -> str:
    """The SQL condition on a line, or on a step, that lets this reader see it."""
    own = "seat >= 0" if reader is HOST else f"seat = {reader.seat:d}"
    shared = "'table', 'secret'" if reader.is_master else "'table'"
    return f"({own} OR audience IN ({shared}))"


def _in_the_feed_of(reader: Person) -> str:
    return f"{open_to(reader)} AND typed NOT LIKE '@%'"


def may_read(reader: Person, line: Played) -> bool:
    """`open_to`, for a line that is already in memory."""
    is_own = line.seat >= 0 if reader is HOST else line.seat == reader.seat
    return is_own or line.audience == "table" or (reader.is_master and line.audience == "secret")


class Log:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def add(self, line: Played) -> int | None:
        said = (line.seat, line.typed, line.reply, codec.dump(line.dice), line.seen_open)
        shown = (int(line.is_roll), line.audience, codec.dump(line.details))
        return schema.put(self._connection, "log", int(time.time()), *said, " ".join(line.cards), *shown)

    def _lines(self, condition: str, *parameters: object) -> list[Played]:
        rows = schema.rows(self._connection, "log", condition, *parameters)
        return [
            Played(
                seat, typed, reply, codec.load(dict[int, list[int]], dice), seen_open, cards.split(),
                bool(is_roll), audience, codec.load(Details, details), number, when,
            )
            for number, when, seat, typed, reply, dice, seen_open, cards, is_roll, audience, details in rows
        ]  # fmt: skip

    @property
    def last_number(self) -> int:
        return int(self._connection.execute("SELECT coalesce(max(id), 0) FROM log").fetchone()[0])

    def last_at(self, seat: int) -> int:
        """When that seat last had a reply, if it is among the latest; else 0."""
        query = "SELECT coalesce(max(time), 0) FROM log WHERE id > ? AND seat = ?"
        return int(self._connection.execute(query, (self.last_number - _LATEST, seat)).fetchone()[0])

    def last_asked(self, seat: int) -> int:
        """The number of its latest question, which tells that from an earlier one in the same words."""
        is_a_question = "json_extract(details, '$.status') = 'question'"
        query = f"SELECT id FROM log WHERE seat = ? AND {is_a_question} ORDER BY id DESC LIMIT 1"
        return next((number for (number,) in self._connection.execute(query, (seat,))), 0)

    def after(self, number: int, most: int = -1, reader: Person | None = None) -> list[Played]:
        """Oldest first. With no reader, everybody's lines and the directives too."""
        allowed = f"AND {_in_the_feed_of(reader)}" if reader else ""
        return self._lines(f"WHERE id > ? {allowed} ORDER BY id LIMIT ?", number, most)

    def latest(self, reader: Person, among: range, most: int) -> list[Played]:
        """The last of those numbers that the reader may see, oldest first."""
        condition = f"WHERE id >= ? AND id < ? AND {_in_the_feed_of(reader)} ORDER BY id DESC LIMIT ?"
        return self._lines(condition, among.start, among.stop, most)[::-1]

    def rolls(self, reader: Person, count: int) -> list[Played]:
        """The latest replies that had a roll, oldest first."""
        return self._lines(f"WHERE is_roll AND {open_to(reader)} ORDER BY id DESC LIMIT ?", count)[::-1]

    def answer_to(self, seat: int, event: str) -> str:
        """What `note_answer` kept, or an empty string for an event that is new."""
        rows = schema.rows(self._connection, "events", "WHERE seat = ? AND event = ?", seat, event)
        return next((answer for *_, answer in rows), "")

    def note_answer(self, seat: int, event: str, answer: str) -> None:
        place = schema.put(self._connection, "events", seat, event, answer)
        self._connection.execute("DELETE FROM events WHERE rowid <= ?", ((place or 0) - EVENTS_KEPT,))
