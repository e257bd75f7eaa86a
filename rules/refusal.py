"""How a rule says no."""

from rules.catalog.entries import Source


class Refusal(Exception):
    """The rules or the table's state forbid the request. `reason` is a sentence for the player."""

    def __init__(self, reason: str, source: Source | None = None) -> None:
        super().__init__(reason)
        self.reason = reason
        self.source = source


class Moot(Refusal):
    """There is nothing to do, which need not stop the other orders of the line."""
