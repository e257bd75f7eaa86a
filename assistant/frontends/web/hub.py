"""Carries the table's news to every open page. Nobody waits on a page that has stopped reading."""

import asyncio
import json
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar

from assistant.conversation.entry import Remote
from assistant.conversation.reply import Reply
from assistant.conversation.session import Session
from assistant.frontends.showing import safely
from assistant.frontends.web import lines
from assistant.frontends.web.state import States
from assistant.limits import MEGABYTE
from assistant.storage import codec
from assistant.storage.errors import UnusableTable
from assistant.storage.journal import Journal
from assistant.storage.log import ONLOOKER, Played, may_read
from assistant.storage.roster import Person

T = TypeVar("T")
LOOK_AGAIN = 0.2  # seconds between looks for what a terminal has played
SETTLING, LONGEST_SETTLING = 0.04, 0.5  # how long the sheets wait for a further line, so that lines go first
HEARTBEAT = 10
LARGEST_BACKLOG = 2 * MEGABYTE  # of a page that is not reading; it catches up when it comes back


def event(kind: str, data: str) -> bytes:
    return f"event: {kind}\ndata: {data}\n\n".encode()


def line_event(line: Played, is_master: bool) -> bytes:
    return b"id: %d\n%s" % (line.number, event("line", codec.dump(lines.shown(line, is_master))))


class Stream:
    """One open page."""

    def __init__(self, key: str, person: Person, hang_up: Callable[[], None]) -> None:
        self.key, self.person, self.hang_up = key, person, hang_up
        self.shown: dict[str, str] = {}
        self._waiting, self._has_news = bytearray(), asyncio.Event()

    def put(self, data: bytes) -> None:
        if len(self._waiting) > LARGEST_BACKLOG:
            self.hang_up()
        else:
            self._waiting += data
            self._has_news.set()

    async def take(self) -> bytes:
        await self._has_news.wait()
        self._has_news.clear()
        data, self._waiting = bytes(self._waiting), bytearray()
        return data


class Hub:
    def __init__(self, session: Session) -> None:
        self.session, self._states = session, States(session)
        self._worker = ThreadPoolExecutor(1)  # one, so that news is read in the order in which it is told
        self.streams: list[Stream] = []
        self.tell_the_host: Callable[[Played], None] = lambda line: None
        self._is_stale, self._changed_at = asyncio.Event(), 0.0
        with session.journal() as journal:
            self._table, self.people = journal.table(), journal.roster.everybody()
            self._read = self.last_number = journal.log.last_number

    async def run(self, work: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._worker, work)

    async def with_the_journal(self, work: Callable[[Journal], T]) -> T:
        def run() -> T:
            with self.session.journal() as journal:
                return work(journal)

        return await self.run(run)

    async def say(self, text: str, by: Remote) -> Reply:
        loop = asyncio.get_running_loop()

        def play() -> Reply:
            reply = safely(self.session, text, by)
            self._read_news(loop)
            return reply

        return await self.run(play)

    def _read_news(self, loop: asyncio.AbstractEventLoop) -> None:
        with suppress(UnusableTable), self.session.journal() as journal:
            news, table = journal.log.after(self._read), journal.table()
            if news or table is not self._table:
                self._read, self._table = news[-1].number if news else self._read, table
                loop.call_soon_threadsafe(self._publish, news)

    def _publish(self, news: Iterable[Played]) -> None:
        for line in news:
            self.last_number, made = line.number, dict[bool, bytes]()
            if line.typed.startswith("@"):
                continue
            for stream in self.streams:
                if may_read(stream.person, line):
                    if (role := stream.person.is_master) not in made:
                        made[role] = line_event(line, role)
                    stream.put(made[role])
            self.tell_the_host(line)
        self.touch()

    def touch(self) -> None:
        """Something that a page shows may have changed."""
        self._changed_at = time.monotonic()
        self._is_stale.set()

    async def read_the_roster(self) -> None:
        """Whoever has gone, or changed role, is hung up on, and their page finds out how they stand."""
        self.people = await self.with_the_journal(lambda journal: journal.roster.everybody())
        for stream in self.streams:
            if stream.person is not ONLOOKER and self.people.get(stream.key) != stream.person:
                stream.hang_up()

    async def keep_up(self) -> None:
        await asyncio.gather(self._watch(), self._show_changes())

    async def _watch(self) -> None:
        loop, beat = asyncio.get_running_loop(), time.monotonic()
        while True:
            await asyncio.sleep(LOOK_AGAIN)
            await self.run(lambda: self._read_news(loop))
            if time.monotonic() - beat > HEARTBEAT:
                beat = time.monotonic()
                for stream in self.streams:
                    stream.put(b":\n\n")

    async def _show_changes(self) -> None:
        while await self._is_stale.wait():
            due = time.monotonic() + LONGEST_SETTLING
            while (wait := min(self._changed_at + SETTLING, due) - time.monotonic()) > 0:
                await asyncio.sleep(wait)
            self._is_stale.clear()
            with suppress(UnusableTable):
                await self.read_the_roster()
                for stream in list(self.streams):
                    await self._show(stream)

    async def _show(self, stream: Stream) -> None:
        parts = await self.run(lambda: self._states.of(stream.person))
        if stream.person.is_master:
            present = {one.key for one in self.streams}
            people = [
                {"seat": one.seat, "name": one.name, "is_master": one.is_master, "is_online": key in present}
                for key, one in self.people.items()
            ]
            parts["people"] = json.dumps(people, ensure_ascii=False)
        if news := [f'"{name}":{part}' for name, part in parts.items() if stream.shown.get(name) != part]:
            stream.shown = parts
            stream.put(event("state", f"{{{','.join(news)}}}"))

    def close(self) -> None:
        self._worker.shutdown(cancel_futures=True)
