"""Runs a reading's commands, for real or to see what they would come to."""

from collections.abc import Sequence
from contextlib import nullcontext
from typing import Any, NamedTuple

from assistant.conversation import dispatch, lines
from assistant.dialogue.questions import NeedsAnswer
from assistant.handlers.registry import DECLARED
from assistant.handlers.savage_worlds import scenes
from assistant.limits import MOST_ACTIONS, MOST_DICE
from assistant.turn import NotUnderstood, Turn
from assistant.wording.markup import faint
from grammar.commands.base import Command
from grammar.ranking.reading import Reading
from rules.refusal import Moot, Refusal

Interruption = NeedsAnswer | Refusal | NotUnderstood


class Rehearsal(NamedTuple):
    stop: Interruption | None
    actions: list[dict[str, Any]]  # their slots
    effect: str  # equal for two readings that do the same


def rehearsed(turn: Turn, reading: Reading) -> Rehearsal:
    """Nothing is kept."""
    with turn.rehearsal():
        turn.speaker.asides = reading.asides
        stop = run(turn, reading.commands)
        actions = [action.slots for action in turn.report.actions]
        return Rehearsal(stop, actions, repr((str(stop), actions, turn.report.lines)))


def run(turn: Turn, commands: Sequence[Command]) -> Interruption | None:
    """Runs on past an interruption, so that every action reports its slots, and returns the first."""
    interruptions: list[Interruption] = []
    for declared in filter(None, (DECLARED.get(type(command)) for command in commands)):
        if declared.access.reach != "known":
            turn.widen(declared.access.reach)
    count, before, turn.speaker.orders = 0, turn.table, commands
    for command in lines.with_actions_counted(turn, lines.said_once(commands)):
        try:
            group = list(lines.spelt_out(turn, command))
        except Moot as moot:
            turn.report.tell(faint(moot.reason))
            continue
        except (NeedsAnswer, Refusal) as interruption:
            interruptions.append(interruption)
            continue
        count += len(group)
        with lines.as_one_table(turn, group):
            for one in group:
                if refusal := _excess_work(turn, count):
                    return refusal
                actions = list(turn.report.actions)
                try:
                    with nullcontext() if one.acts else turn.without_dice():
                        dispatch.handle(turn, one)
                except Moot as moot:
                    if len(commands) == 1 or (command is commands[-1] and not actions):
                        interruptions.append(moot)
                    else:
                        turn.report.actions = actions
                        turn.report.tell(faint(moot.reason))
                except (NeedsAnswer, Refusal, NotUnderstood) as interruption:
                    interruptions.append(interruption)
    if not interruptions:
        scenes.sum_up(turn, before)
    return next(iter(interruptions), None)


def _excess_work(turn: Turn, actions: int) -> Refusal | None:
    """Why the line must stop here, given how many actions it is known to have."""
    if actions > MOST_ACTIONS:
        return Refusal(f"São ações demais: o limite é de {MOST_ACTIONS} por linha. Divida a frase.")
    if sum(map(len, turn.chance.drawn.values())) >= MOST_DICE:
        return Refusal(f"São dados demais: o limite é de {MOST_DICE} por linha. Divida a frase.")
    return None
