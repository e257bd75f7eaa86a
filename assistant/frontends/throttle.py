"""Slows down whoever sends too much."""

import asyncio
import time
from collections.abc import Hashable

MOST_REMEMBERED = 10_000


class Throttle:
    """Each sender has a burst, and then so many a second. One who would wait too long is turned away."""

    def __init__(self, burst: int, per_second: float, patience: float) -> None:
        self._burst, self._interval, self._patience = burst, 1 / per_second, patience
        self._rested_at: dict[Hashable, float] = {}  # when each has their whole burst again

    def wait_of(self, sender: Hashable) -> float:
        """In seconds, for the next one."""
        return max(self._rested_at.get(sender, 0) - (self._burst - 1) * self._interval - time.monotonic(), 0)

    def count(self, sender: Hashable) -> None:
        now = time.monotonic()
        if len(self._rested_at) >= MOST_REMEMBERED:
            self._rested_at = {one: when for one, when in self._rested_at.items() if when > now}
        self._rested_at[sender] = max(self._rested_at.get(sender, 0), now) + self._interval

    def forgive(self, sender: Hashable) -> None:
        """The latest does not count."""
        if sender in self._rested_at:
            self._rested_at[sender] -= self._interval

    async def admits(self, sender: Hashable) -> bool:
        if (wait := self.wait_of(sender)) > self._patience:
            return False
        self.count(sender)
        if wait:
            await asyncio.sleep(wait)
        return True
