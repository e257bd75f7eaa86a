"""Phrases that both games use, each for a thing of its own."""

from assistant.turn import Turn
from grammar import commands as c
from grammar import d100_commands as d
from grammar import savage_commands as s
from grammar.commands import Actor, Command
from rules.d100.sheet import D100Sheet


def _is_d100(turn: Turn, actor: Actor) -> bool:
    sheets = [sheet for _, sheet in turn.table if sheet.name in actor.candidates]
    if not actor.candidates and turn.me is not None and not turn.table.scene.fight:
        sheets = [turn.sheet(turn.me)]
    return bool(sheets) and all(isinstance(sheet, D100Sheet) for sheet in sheets)


def _answers_a_check(turn: Turn, actor: Actor) -> bool:
    if actor.candidates:
        return _is_d100(turn, actor)
    table = turn.table
    return any(table.open_rolls[one].order == table.latest_order for one in table.testers())


def in_own_system(turn: Turn, command: Command) -> Command:
    match command:
        case s.Support(target=Actor() as target) if _is_d100(turn, target):
            return d.Calm(command.actor, target)
        case s.Advance(traits=(), pick=None) if _is_d100(turn, command.actor):
            return d.LevelUp(command.actor)
        case s.Amend(target=None, trait=()) if _answers_a_check(turn, command.actor):
            return d.Rejudge(command.actor, command.manner)
        case s.Run() if _is_d100(turn, command.actor):
            return c.RollTrait(command.actor, ("Correr",))
        case c.RollTrait(trait=("Correr",)) if command.actor.candidates and not _is_d100(turn, command.actor):
            return s.Run(command.actor, command.manner)
        case c.RollTrait(trait=("Mira",)) if command.actor.candidates and not _is_d100(turn, command.actor):
            return s.Manoeuvre(command.actor, "aim", command.manner)
        case c.Reroll(benes=None) if _answers_a_check(turn, command.actor):
            ways: dict[str, Command] = {
                "Forçar": d.Push(command.actor, command.trait),
                "Inspiração": d.Inspire(command.actor, trait=command.trait),
            }
            return ways[turn.choose("Rolar de novo com o quê?", list(ways))]
    return command
