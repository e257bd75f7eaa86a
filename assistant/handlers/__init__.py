"""One function for each command: it applies the rules to a `Turn` and words the outcome.

All else that the program knows of a command is said once, by `handles`, above that function.
"""

from collections.abc import Callable
from typing import Generic, TypeVar

from assistant.turn import Turn
from grammar.commands.base import Command
from rules.records import Record

C = TypeVar("C", bound=Command)


class Declaration(Record, Generic[C]):
    kind: type[C]
    intents: tuple[str, ...]  # as JSON names its action; the first, unless the handler says otherwise
    example: str  # empty for one that has no phrase of its own
    handler: Callable[[Turn, C], None]

    def __call__(self, turn: Turn, command: C) -> None:
        turn.report.begin(self.intents[0])
        self.handler(turn, command)

    def instead(self, turn: Turn, command: C) -> None:
        """For a handler that finds its phrase to mean this command after all."""
        turn.report.actions.pop()
        self(turn, command)


def handles(
    kind: type[C], *intents: str, example: str
) -> Callable[[Callable[[Turn, C], None]], Declaration[C]]:
    return lambda handler: Declaration(kind, intents, example, handler)
