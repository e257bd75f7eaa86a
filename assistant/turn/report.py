"""What a line has to say: its actions for a program, and its words and reasons for a person."""

from typing import Any

from msgspec import Struct, field

from assistant.wording.common import Row


class Action(Struct):
    slots: dict[str, Any]
    results: dict[str, Any] = field(default_factory=dict)


class Report:
    def __init__(self) -> None:
        self.actions: list[Action] = []
        self.lines: list[str] = []
        self.reasons: list[str] = []
        self.rows: list[Row] = []  # what several characters did at once, for a table
        self.is_public: list[bool] = []  # for each command
        self.is_secret = False

    def begin(self, intent: str, **slots: object) -> None:
        self.actions.append(Action({"intent": intent}))
        self.understood(**slots)

    def another(self, **slots: object) -> None:
        """One more action of the same intent."""
        self.begin(self.actions[-1].slots["intent"], **slots)

    def understood(self, **slots: object) -> None:
        """Slots are reported whatever becomes of the line."""
        self.actions[-1].slots.update({name: value for name, value in slots.items() if value is not None})

    def result(self, **results: object) -> None:
        self.actions[-1].results.update(results)

    def tell(self, *lines: str) -> None:
        self.lines += lines

    def explain(self, *lines: str) -> None:
        self.reasons += lines
