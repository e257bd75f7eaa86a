"""One function for each command: it applies the rules to a `Turn` and words the outcome.

All else that the program knows of a command is said once, by `handles`, above that function.
"""

from collections.abc import Callable
from typing import Generic, TypeVar

from assistant.turn import Turn
from assistant.turn.access import BACKSTAGE, Access, is_public
from assistant.wording import people as people_wording
from grammar.commands.base import Command
from rules.records import Record
from rules.refusal import Refusal

C = TypeVar("C", bound=Command)


class Declaration(Record, Generic[C]):
    kind: type[C]
    intents: tuple[str, ...]  # as JSON names its action; the first, unless the handler says otherwise
    example: str  # empty for one that has no phrase of its own
    access: Access
    handler: Callable[[Turn, C], None]

    def admit(self, turn: Turn) -> None:
        """Refuses a speaker who may never give it."""
        if self.access.given_by == "host" and turn.speaker.seat.person:
            raise Refusal(people_wording.ONLY_THE_HOST)
        if self.access.given_by == "master" and turn.speaker.is_player:
            raise Refusal(people_wording.only_the_master(turn.outside.masters))

    def __call__(self, turn: Turn, command: C) -> None:
        report, before, first = turn.report, turn.table, len(turn.report.actions)
        report.begin(self.intents[0])
        self.admit(turn)
        self.handler(turn, command)
        report.is_public.append(is_public(self.access, before, turn.table, turn.speaker.is_player))
        if self.access.heard_by == "roll" and before.secrets:
            hidden = {before.characters[who].name for who in before.secrets}
            report.is_secret |= any(one.slots.get("actor") in hidden for one in report.actions[first:])

    def instead(self, turn: Turn, command: C) -> None:
        """For a handler that finds its phrase to mean this command after all."""
        turn.report.actions.pop()
        self(turn, command)


def handles(
    kind: type[C], *intents: str, example: str, access: Access = BACKSTAGE
) -> Callable[[Callable[[Turn, C], None]], Declaration[C]]:
    return lambda handler: Declaration(kind, intents, example, access, handler)
