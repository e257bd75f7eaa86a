"""Spells a line out into commands that each have one subject."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from assistant.handlers import who
from assistant.handlers.d100 import pools
from assistant.turn import Turn
from grammar import commands as c
from grammar import d100_commands
from grammar import savage_commands as s
from grammar.commands import Actor, ByActor, Command
from rules.catalog.entries import System
from rules.savage_worlds.sheet import SavageSheet

_ACTIONS = (s.Attack, s.Challenge, s.Support)
_DONE_STANDING = (*_ACTIONS, c.RollTrait, s.Oppose, s.Run, s.Move, s.Manoeuvre, s.Reload, s.Withdraw)


def spelt_out(turn: Turn, commands: Sequence[Command]) -> Iterator[Command]:
    """Lazily, so that a plural means those who are standing when its clause comes."""
    counts = Counter(command.actor for command in commands if isinstance(command, _ACTIONS))
    for command in commands:
        if isinstance(command, _ACTIONS) and counts[command.actor] > 1 and command.manner.actions is None:
            command = replace(command, manner=replace(command.manner, actions=counts[command.actor]))
        if isinstance(command, ByActor) and not isinstance(command, s.Join):
            yield from _for_each(turn, command)
        else:
            yield command


def _for_each(turn: Turn, command: ByActor) -> Iterator[Command]:
    actors = who.members(turn, command.actor)
    if command.actor.as_a_group:
        actors = [actor for actor in actors if _suits(turn, command, actor)] or actors[:1]
    if isinstance(command, c.RollTrait) and ("Em Grupo",) in command.manner.options:
        actors = actors[:1]
    target = command.target if isinstance(command, s.Attack) and len(actors) > 1 else None
    targets = who.members(turn, target) if target else []
    if target and target.as_a_group:
        targets = [one for one in targets if _suits(turn, command, one)]
    for place, actor in enumerate(actors or [command.actor]):
        if isinstance(command, s.Attack) and len(targets) > 1:  # several on several: each takes one
            yield replace(command, actor=actor, target=targets[place % len(targets)])
        else:
            yield replace(command, actor=actor)


def _suits(turn: Turn, command: ByActor, actor: Actor) -> bool:
    if len(actor.candidates) != 1:
        return True
    sheet = turn.sheet(turn.table.id_of(actor.candidates[0]))
    if sheet.system not in _systems(turn, command):
        return False
    if not isinstance(sheet, SavageSheet) or isinstance(command, c.Delete | c.ShowSheet):
        return True
    match command:
        case s.SetCondition(on=False) | s.Recover() if command.condition:
            return sheet.has(command.condition)
        case s.HealNaturally():
            return bool(sheet.amount("Ferimentos")) and not sheet.has("Morto")
    is_out = sheet.has("Incapacitado") and (isinstance(command, _DONE_STANDING) or not sheet.wild_card)
    is_stopped = (
        isinstance(command, _ACTIONS)
        and actor in who.members(turn, command.actor)
        and sheet.has("Abalado", "Atordoado")
    )
    return not (is_out or is_stopped or sheet.has("Morto"))


def _systems(turn: Turn, command: ByActor) -> Sequence[System]:
    match command:
        case c.RollTrait():
            return list(who.rollable(turn, command.trait))
        case c.Adjust():
            return list(who.meanings(turn, [command.resource]))
        case c.RollDice() | c.ShowSheet() | c.Delete() | s.TakeDamage() | c.SetValue() | c.SpendLuck():
            return who.BOTH
        case s.SetCondition() if command.condition in pools.CONDITIONS:
            return ["d100"]
    return ["d100" if type(command).__module__ == d100_commands.__name__ else "savage_worlds"]
