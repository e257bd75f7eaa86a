"""Orders that hang on a roll, and what a second chance at that roll does to them."""

from collections.abc import Callable, Iterator

from assistant.handlers.talk import recall
from assistant.turn import Turn
from assistant.wording.markup import faint
from grammar.commands.base import Actor, Command
from grammar.commands.props.counters import MoveCounter
from grammar.commands.resources import Adjust, Mend
from grammar.commands.savage_worlds.harm import SetCondition
from grammar.commands.stakes import Provided
from rules.names import Resource
from rules.records import replace
from rules.refusal import Refusal
from rules.table import Table

Play = Callable[[Turn, Command], None]


def _latest_roll(turn: Turn) -> tuple[str, str, bool] | None:
    """Its intent, who made it and whether it passed."""
    rolls = (
        one for one in reversed(turn.report.actions) if "success" in one.results and "actor" in one.slots
    )
    return next(
        ((one.slots["intent"], one.slots["actor"], bool(one.results["success"])) for one in rolls), None
    )


def _undoing(before: Table, after: Table) -> Iterator[Command]:
    for number, counter in after.counters.items():
        if moved := counter.value - before.counters[number].value:
            yield MoveCounter((counter.name,), abs(moved), -1 if moved > 0 else 1)
    for one, now in after:
        if (was := before.characters.get(one, now)) is now:
            continue
        actor = Actor((now.name,))
        for resource in Resource:
            if moved := now.amount(resource) - was.amount(resource):
                yield Adjust(actor, resource, abs(moved), -1 if moved > 0 else 1)
        for name in dict.fromkeys((*was.conditions, *now.conditions)):
            if (name in was.conditions) != (name in now.conditions):
                yield SetCondition(actor, name, on=name in was.conditions)


def settle(turn: Turn, command: Provided, play: Play) -> None:
    """It is tried out first, so that a question or a refusal never depends on the dice."""
    if not (roll := _latest_roll(turn)):
        raise Refusal("Essa rolagem não tem sucesso nem falha. Diga a consequência em outra linha.")
    intent, roller, passed = roll
    if intent == "heal" and (
        isinstance(command.order, Mend) or getattr(command.order, "resource", "") == Resource.WOUNDS
    ):
        raise Refusal("A rolagem de Curar já tira os Ferimentos. Repita só a primeira parte.")
    with turn.rehearsal():
        play(turn, command.order)
    command, earlier = replace(command, actor=Actor((roller,)), undoing=None), list(turn.speaker.played)
    if passed == command.passes:
        before = turn.table
        play(turn, command.order)
        command = replace(command, undoing=tuple(_undoing(before, turn.table)))
    turn.speaker.played = [*earlier, command]


def follow(turn: Turn, play: Play) -> None:
    """After a Bene, Sorte or a correction that may have turned the roll."""
    if turn.speaker.memory.is_stale or not (roll := _latest_roll(turn)):
        return
    _, roller, passed = roll
    hanging = [
        one for one in recall.last_order(turn) if isinstance(one, Provided) and roller in one.actor.candidates
    ]
    for undoing in (one.undoing for one in hanging if one.undoing and passed != one.passes):
        turn.report.tell(faint("O resultado mudou, e a consequência volta atrás:"))
        for order in undoing:
            play(turn, order)
    for one in (one for one in hanging if one.undoing is None and passed == one.passes):
        play(turn, one.order)
