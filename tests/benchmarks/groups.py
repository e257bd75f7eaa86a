"""The rows about whole groups: the Discord bot under load, and a room full of phones. They need Linux."""

import asyncio
import json
import random
import re
import selectors
import shutil
import socket
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack
from http.client import HTTPConnection
from itertools import count
from pathlib import Path
from statistics import median
from urllib.parse import urlsplit

from bench import HERE, Bench, Figure, compared, measure, percentile, program
from growth import MOST_REFUSED, OPENINGS, long_tables

from assistant import Session

sys.path.append(str(HERE.parent))
from fake_discord import FakeDiscord

CAST = ("Ana", "Bruno", "Lia", "Tito")
SHEET = "carta selvagem; Força d8, Vigor d6; Lutar d8, Perceber d6; Equipamento: Espada Longa"
FOE = "crie Ogro: carta selvagem do mestre; Força d8, Vigor d10; Lutar d8"
# A player's. The numbers change, so that no cache of whole lines can serve them.
LINES = (
    "{who} rola Perceber com +{few}", "por quê?", "rola {few}d6+{many}", "{who} ataca o Ogro", "desfaz",
    "{who} rola Vigor contra {many}", "ficha de {who}", "o que faz Nervos de Aço?",
    "qual a chance de {who} passar em Lutar com -{few}?", "{who} rola Lutar com ampliação",
)  # fmt: skip
TABLES, ACTIVE, ALL_LINES, WARMING = 1000, 100, 100_000, 10_000
TIMED, PAUSE = 1000, 5  # lines on each side; and the mean of the seconds between an active table's lines
PHONES, PHONE_LINES, PHONE_PAUSE = 50, 200, 0.2


def _line(number: int, who: str, chance: random.Random) -> str:
    return LINES[number % len(LINES)].format(who=who, few=chance.randint(1, 4), many=chance.randint(2, 999))


def _megabytes(pid: int, field: str) -> float:
    return int(re.search(rf"{field}:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) * 1024 / 1e6


class Channel:
    """A game master and players, who take turns to say a few lines each."""

    def __init__(self, discord: FakeDiscord, number: int, players: int) -> None:
        self._discord, self._id, self._players = discord, 1000 + number, players
        self._said, self._chance = count(), random.Random(number)
        self.audiences: Counter[str] = Counter()

    def _user(self, seat: int) -> int:
        return self._id * 100 + seat

    def _name(self, seat: int) -> str:
        return f"{CAST[seat % len(CAST)]} {1 + seat // len(CAST)}"

    async def open(self) -> float:
        start = time.perf_counter()
        await self._discord.c(self._user(99), FOE, self._id)
        opening = (time.perf_counter() - start) * 1e3
        for seat in range(self._players):
            await self._discord.c(self._user(seat), f"crie {self._name(seat)}: {SHEET}", self._id)
        return opening

    async def say(self) -> float:
        """From the gateway's event to the arrival of the answer, in ms."""
        number = next(self._said)
        seat = number // len(LINES) % self._players
        text, start = _line(number, self._name(seat), self._chance), time.perf_counter()
        answer = await self._discord.c(self._user(seat), text, self._id)
        self.audiences["private" if answer.to else "public"] += 1
        return (time.perf_counter() - start) * 1e3


async def _at_random(channels: list[Channel], lines: int, pause: float) -> list[float]:
    """Each table's lines come when they will, whatever the others are doing."""

    async def play(channel: Channel, chance: random.Random) -> None:
        while len(times) < lines:
            await asyncio.sleep(min(chance.expovariate(1 / pause), 4 * pause))
            if len(times) < lines:
                times.append(await channel.say())

    times: list[float] = []
    await asyncio.gather(*(play(one, random.Random(seed)) for seed, one in enumerate(channels)))
    return times


async def _flat_out(channels: list[Channel], lines: int) -> None:
    async def play(some: list[Channel]) -> None:
        for _ in range(lines // len(channels)):
            for channel in some:
                await channel.say()

    await asyncio.gather(*(play(channels[start::4]) for start in range(4)))


async def _discord(bench: Bench) -> list[Figure]:
    async with FakeDiscord() as discord:
        discord.remembers = False
        bot = await discord.launch("--pasta", bench.scratch)
        try:
            while not (printed := await bot.stdout.readline()).startswith(b"Conectado"):
                assert printed, await bot.stderr.read()
            # It takes the lines of a hundred tables, so it needs more people to stay under the flood limit.
            single = Channel(discord, TABLES, 3 * len(CAST))
            await single.open()
            await _flat_out([single], 100)
            alone = await _at_random([single], TIMED, PAUSE / ACTIVE)
            channels = [Channel(discord, n, len(CAST) if n >= TABLES - ACTIVE else 1) for n in range(TABLES)]
            opening = median([await channel.open() for channel in channels])
            active = channels[-ACTIVE:]
            await _flat_out(active, WARMING)
            early = _megabytes(bot.pid, "VmRSS")
            crowded = await _at_random(active, TIMED, PAUSE)
            await _flat_out(active, ALL_LINES - WARMING)
            late, peak = _megabytes(bot.pid, "VmRSS"), _megabytes(bot.pid, "VmHWM")
            files = len([one for one in Path(f"/proc/{bot.pid}/fd").iterdir() if _is_a_table(one)])
        finally:
            bot.kill()
            await bot.wait()
    audiences = sum((one.audiences for one in active), Counter())
    assert audiences["public"] > audiences.total() / 2, audiences  # refusals are private
    assert not discord.faults, discord.faults[:3]
    work = f"the bot at {TABLES:,} tables, {ACTIVE} active"
    return [
        Figure(f"{work}: peak memory", f"{peak:.0f} MB", "500 MB", peak / 500, 1),
        Figure(f"{work}: tables left open", f"{files}", f"{TABLES:,}", files / TABLES, None),
        compared(f"{work}: a line, p99", percentile(crowded, 99), "one table", percentile(alone, 99), 3),
        compared(f"{work}: a new table's first line", opening, "a line, median", median(alone), None),
        Figure(
            f"the bot's memory after {ALL_LINES:,} lines",
            f"{late:.0f} MB", f"after {WARMING:,}, {early:.0f} MB", late / early, 1.1,
        ),
    ]  # fmt: skip


def _is_a_table(descriptor: Path) -> bool:
    return descriptor.resolve().suffix == ".sqlite"


def discord(bench: Bench) -> list[Figure]:
    return asyncio.run(_discord(bench))


class Served:
    """The real `curinga servir`, and plain sockets for phones, which share its CPU."""

    def __init__(self, bench: Bench, table: Path, stack: ExitStack) -> None:
        command = [program(bench.venvs, "curinga", "curinga"), "servir", "--json", "--mesa", table]
        process = stack.enter_context(
            subprocess.Popen(
                [*command, "--endereco", "127.0.0.1", "--porta", "0"],
                stdin=subprocess.PIPE, stdout=subprocess.PIPE,
            )
        )  # fmt: skip
        stack.callback(process.kill)
        self._facts, self._stack = json.loads(process.stdout.readline()), stack
        self._port = urlsplit(self._facts["url"]).port
        self.connection = HTTPConnection("127.0.0.1", self._port)

    def send(self, path: str, body: dict | None = None, token: str = "") -> None:
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        data = json.dumps(body).encode() if body else None
        self.connection.request("POST" if body else "GET", path, data, headers)

    def ask(self, path: str, body: dict | None = None, token: str = "") -> bytes:
        self.send(path, body, token)
        response = self.connection.getresponse()
        assert response.status == 200, path
        return response.read()

    def join(self, name: str, invite: str = "invite") -> str:
        return json.loads(self.ask("/api/join", {"invite": self._facts[invite], "name": name}))["token"]

    def listen(self, token: str, after: int) -> socket.socket:
        phone = self._stack.enter_context(socket.create_connection(("127.0.0.1", self._port)))
        headers = f"Host: 127.0.0.1:{self._port}\r\nAuthorization: Bearer {token}"
        phone.sendall(f"GET /api/stream?after={after} HTTP/1.1\r\n{headers}\r\n\r\n".encode())
        return phone

    def open_the_page(self, token: str) -> int:
        """What a page asks for before it shows the table. Gives the number of bytes."""
        log = self.ask("/api/log?before=0", token=token)
        with self.listen(token, json.loads(log)["last"]) as phone:
            received = b""
            while not (b"event: state" in received and received.endswith(b"\n\n\r\n")):
                received += phone.recv(2**20)
        return len(log) + len(received)


def _until_all_have(selector: selectors.BaseSelector, wanted: bytes) -> None:
    waiting = {key.fileobj for key in selector.get_map().values()}
    while waiting:
        ready = selector.select(10)
        assert ready, "a phone was never told"
        waiting -= {key.fileobj for key, _ in ready if wanted in key.fileobj.recv(2**20)}


def _idle(selector: selectors.BaseSelector) -> None:
    end = time.monotonic() + PHONE_PAUSE
    while (left := end - time.monotonic()) > 0:
        for key, _ in selector.select(left):
            key.fileobj.recv(2**20)


def phones(bench: Bench) -> Iterator[Figure]:
    names = [f"{CAST[seat % len(CAST)]} {1 + seat // len(CAST)}" for seat in range(PHONES)]
    with Session.open(bench.scratch / "alone.sqlite") as session:
        for line in (FOE, *(f"crie {name}: {SHEET}" for name in names)):
            assert session.say(line).status == "ok", line
    shutil.copy(bench.scratch / "alone.sqlite", bench.scratch / "served.sqlite")
    with ExitStack() as stack:
        session = stack.enter_context(Session.open(bench.scratch / "alone.sqlite"))
        served = Served(bench, bench.scratch / "served.sqlite", stack)
        selector, chance = stack.enter_context(selectors.DefaultSelector()), random.Random(0)
        tokens = [served.join(f"Pessoa {seat}") for seat in range(PHONES)]
        for token, name in zip(tokens, names, strict=True):
            last = json.loads(served.ask("/api/say", {"id": 0, "text": f"sou {name}"}, token))["number"]
        for token in tokens:
            selector.register(served.listen(token, last), selectors.EVENT_READ)
        public = [n for n, line in enumerate(LINES) if line.startswith(("{who}", "rola", "desfaz"))]
        times, statuses = [], Counter()
        for number in range(2 * len(public) + PHONE_LINES):
            seat = number // len(public) % PHONES
            text = _line(public[number % len(public)], names[seat], chance)
            _idle(selector)
            start = time.perf_counter()
            statuses[session.say(text).status] += 1
            alone = time.perf_counter() - start
            _idle(selector)
            start = time.perf_counter()
            served.send("/api/say", {"id": 1 + number, "text": text}, tokens[seat])
            _until_all_have(selector, b"event: line")
            times.append((alone * 1e3, (time.perf_counter() - start) * 1e3))
            statuses[json.load(served.connection.getresponse())["status"]] += 1
        assert statuses["ok"] >= statuses.total() * (1 - MOST_REFUSED), statuses
        alone, together = (percentile(side, 95) for side in zip(*times[-PHONE_LINES:], strict=True))
        yield compared(f"a line to the last of {PHONES} phones, p95", together, "Session.say", alone, 5)


def page(bench: Bench) -> Iterator[Figure]:
    def opening(served: Served, token: str) -> float:
        start = time.perf_counter()
        served.open_the_page(token)
        return (time.perf_counter() - start) * 1e3

    files = long_tables(bench)
    with ExitStack() as stack:
        tables = [Served(bench, files[lines], stack) for lines in (100, 100_000)]
        seats = [(one, one.join("Rita", "master_invite")) for one in tables]
        rounds = [[opening(*seat) for seat in seats] for _ in range(OPENINGS)]
        short, long = map(median, zip(*rounds, strict=True))
        yield compared("opening the page after 100,000 lines", long, "after 100", short, 1.2)
        assets = (HERE.parent.parent / "assistant" / "frontends" / "web" / "page").iterdir()
        size = sum(len(tables[1].ask(f"/{file.name}")) for file in assets) + tables[1].open_the_page(
            seats[1][1]
        )
        yield Figure(
            "the page's first load, with the table", f"{size / 1000:.0f} kB", "200 kB", size / 2e5, 1
        )


if __name__ == "__main__":
    measure({"discord": discord, "phones": phones, "page": page})
