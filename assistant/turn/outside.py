"""All that a line touches beyond the table: its history, files and other tables."""

from collections.abc import Callable
from pathlib import Path

from assistant.storage.journal import Journal
from assistant.text.files import Disk


class Outside:
    def __init__(self, journal: Journal, disk: Disk) -> None:
        self.journal, self.disk = journal, disk
        self.on_success: list[Callable[[], None]] = []  # a doubtful line is run too, just for its slots
        self.is_step = True  # false for undo and redo, which move through the steps instead
        self.cancels: int | None = None  # the step that the line takes back, out of turn
        self.step_name = ""  # what the history calls the line, where that is not its own words
        self.off_record = False  # true for a line that depends on files, which no replay could repeat
        self.files_read: dict[str, str] = {}
        self.next_table: Path | None = None
        self.seen_open: int | None = None  # another terminal whose being open changed the reply

    @property
    def masters(self) -> list[str]:
        return [one.name for one in self.journal.roster.everybody().values() if one.is_master]
