"""Orders that take their sense from the line before."""

from assistant.handlers.talk import recall
from assistant.storage import codec
from assistant.turn import Turn
from assistant.wording.markup import faint
from grammar.commands.base import PLAINLY, Actor, Command, StatedModifier
from grammar.commands.d100_fights import Strike
from grammar.commands.props.counters import MoveCounter
from grammar.commands.savage_worlds.attacks import Attack, RollDamage
from grammar.commands.savage_worlds.benes import Amend
from rules.records import replace

_ATTACKS = (Attack.__name__, Strike.__name__)


def attacker(turn: Turn) -> Actor | None:
    """Whose attack was the last thing done at this terminal."""
    known = turn.speaker.memory
    # Every line asks, and few follow an attack, so the rest are spared the unpacking.
    if known.is_stale or not known.steps or not any(one in known.lines[0].commands for one in _ATTACKS):
        return None
    return attack.actor if (attack := recall.last_attack(turn)) else None


def as_it_follows(turn: Turn, command: Command) -> Command:
    match command:
        case RollDamage() if not (command.actor.is_named or command.actor.first_person):
            return replace(command, actor=attacker(turn) or command.actor)  # whoever is up
        case Amend(target=None, weapon=(), trait=()) if not command.actor.is_named:
            return _recounted(turn, command) or command
    return command


def _last_count(turn: Turn) -> tuple[str, int] | None:
    """The counter that this terminal's last line moved, and by how much, if it did nothing else."""
    if turn.speaker.is_player:
        return None
    step = turn.outside.journal.latest_made_at(turn.speaker.seat.number)
    if not step or not (before := codec.reverted(turn.table, step.changes)):
        return None
    now = turn.table.counters
    moves = [
        (one.name, now[number].value - one.value)
        for number, one in before.counters.items()
        if number in now and now[number].value != one.value
    ]
    return moves[0] if len(moves) == 1 and replace(before, counters=now) == turn.table else None


def _recounted(turn: Turn, command: Amend) -> MoveCounter | None:
    """ "Era só 1" after "Alarme +2"."""
    match command.manner.modifiers:
        case () if command.amount is not None:
            signed = None
        case (StatedModifier(value=signed, reason="", cause=()),) if command.amount is None:
            pass
        case _:
            return None
    if replace(command.manner, modifiers=()) != PLAINLY or not (last := _last_count(turn)):
        return None
    name, moved = last
    ways = [f"o contador {name}", "a última rolagem"]
    if signed is not None and turn.table.latest_order and turn.ask.choice("Corrijo o quê?", ways) == ways[1]:
        return None
    meant = (command.amount or 0) * (1 if moved > 0 else -1) if signed is None else signed
    turn.report.tell(faint(f"Corrigido: {meant:+} em vez de {moved:+}."))
    return MoveCounter((name,), abs(meant - moved), 1 if meant > moved else -1)
