"""The tables of every channel. Each does one thing at a time, in a thread, and the idle ones are closed."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from assistant.frontends.discord.table import ChannelTable
from assistant.storage import campaigns
from assistant.storage.errors import UnusableTable

T = TypeVar("T")
MOST_OPEN = 150
IDLE = 15 * 60  # seconds
THREADS = 64  # a table that is stuck takes one


class _Slot:
    def __init__(self) -> None:
        self.table: ChannelTable | None = None
        self.lock, self.sending = asyncio.Lock(), asyncio.Lock()
        self.users, self.used_at = 0, time.monotonic()


class Tables:
    def __init__(self, folder: Path, seed: int | None = None) -> None:
        self._folder, self._seed = folder, seed
        self._slots: dict[int, _Slot] = {}  # the longest idle first
        self._listening: dict[int, bool] = {}  # so that talk in a channel does not keep its table open
        self._threads = ThreadPoolExecutor(THREADS)

    def __len__(self) -> int:
        return len(self._slots)

    def _path(self, channel: int) -> Path:
        return self._folder / f"{channel:d}{campaigns.SUFFIX}"

    def exists(self, channel: int) -> bool:
        return channel in self._listening or self._path(channel).exists()

    async def is_listening(self, channel: int) -> bool:
        if channel not in self._listening and self.exists(channel):
            self._listening[channel] = False
            with suppress(UnusableTable):
                await self.at(channel, lambda table: None)
        return self._listening.get(channel, False)

    def sending(self, channel: int) -> asyncio.Lock:
        """Held while the channel's tracker is brought up to date, which may wait on Discord."""
        return self._slots.setdefault(channel, _Slot()).sending

    async def at(self, channel: int, work: Callable[[ChannelTable], T]) -> T:
        """Opens or creates the table if need be. Raises `UnusableTable`."""
        slot = self._slots[channel] = self._slots.pop(channel) if channel in self._slots else _Slot()

        def run() -> T:
            slot.table = slot.table or ChannelTable(
                channel, campaigns.with_its_folder(self._path(channel)), self._seed
            )
            try:
                return work(slot.table)
            finally:
                self._listening[channel] = slot.table.is_listening

        slot.users += 1
        try:
            async with slot.lock:
                return await asyncio.get_running_loop().run_in_executor(self._threads, run)
        finally:
            slot.users, slot.used_at = slot.users - 1, time.monotonic()
            if len(self._slots) > MOST_OPEN:
                self.close_idle()

    def close_idle(self, idle: float = IDLE) -> None:
        """And the longest idle of the others, while too many are open."""
        for channel, slot in list(self._slots.items()):
            is_spare = len(self._slots) > MOST_OPEN or time.monotonic() - slot.used_at >= idle
            if is_spare and not slot.users and not slot.sending.locked():
                del self._slots[channel]
                if slot.table:
                    slot.table.session.close()

    def close(self) -> None:
        self._threads.shutdown()
        self.close_idle(0)
