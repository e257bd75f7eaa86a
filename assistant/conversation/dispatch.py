"""Hands each command to its handler, and settles what follows any change."""

from contextlib import nullcontext

from assistant.conversation import crossing, lines, permissions, provisos, secrecy
from assistant.handlers import holdings, who
from assistant.handlers.props import upkeep
from assistant.handlers.registry import DECLARED
from assistant.handlers.savage_worlds import creation, scenes
from assistant.handlers.savage_worlds.telling import tell
from assistant.handlers.talk import pronouns, recall, sequels
from assistant.turn import Turn
from grammar.commands.base import ByActor, Command
from grammar.commands.savage_worlds.benes import Amend
from grammar.commands.stakes import Provided
from rules.d100.sheet import D100Sheet
from rules.savage_worlds.active import follow_casters
from rules.savage_worlds.character.sheet import SavageSheet
from rules.savage_worlds.contests import awaiting_effect
from rules.savage_worlds.grappling import follow_holders
from rules.savage_worlds.talents import relay_orders
from rules.savage_worlds.turns import drop_lost_holds
from rules.table import Sheet, Table


def context(turn: Turn) -> list[str]:
    """The moments at which a bare name is an order."""
    table = turn.table
    d100 = [sheet for sheet in table.characters.values() if isinstance(sheet, D100Sheet)]
    me = None if turn.me is None else turn.sheet(turn.me)
    holds = {
        **(_of_the_d100(table, d100, me) if d100 else {}),
        "open_roll": bool(table.deeds or table.hits),
        "draft": _is_savage_draft(me),
        "fight": table.in_battle,
        "after_an_attack": sequels.attacker(turn) is not None,
        "won_test": bool(table.deeds and awaiting_effect(turn.play())),
    }
    return [name for name, is_so in holds.items() if is_so] + scenes.contexts(turn.table)


def _of_the_d100(table: Table, sheets: list[D100Sheet], me: Sheet | None) -> dict[str, bool]:
    testers = table.testers()
    recent = None if len(sheets) == len(table.characters) else 1  # in Savage Worlds, "força" is also a trait
    return {
        "d100_draft": isinstance(me, D100Sheet) and bool(me.draft),
        "d100_unfinished": holdings.unfinished(table) is not None,
        "d100": True,
        "failed_check": any(check and not check.success for check in map(table.open_check, testers[:recent])),
        "open_check": bool(testers),
        "number_owed": any(sheet.numbers_owed for sheet in sheets),
    }


def handle(turn: Turn, command: Command) -> None:
    if isinstance(command, Provided):
        provisos.settle(turn, command, _spelt_out)
        return
    command = sequels.as_it_follows(turn, command)
    if isinstance(command, Amend):
        recall.check_what_is_amended(turn, command)
    before, command = turn.table, pronouns.with_reflexives(turn, _permitted(turn, command))
    command = _permitted(turn, scenes.as_meant_here(turn, crossing.in_own_system(turn, command)))
    first_action = len(turn.report.actions)
    if isinstance(command, Amend) and recall.needs_a_replay(turn, command):
        recall.amend(turn, command, handle)
        return
    declared = DECLARED[type(command)]
    with permissions.watched(turn, declared.access) if turn.speaker.is_player else nullcontext():
        declared(turn, command)
    recall.note(turn, command, first_action)
    if turn.outside.is_step and turn.table is not before:
        _settle(turn, before)
    if isinstance(command, recall.SECOND_CHANCES) and len(turn.speaker.played) == 1:
        provisos.follow(turn, _spelt_out)


def _spelt_out(turn: Turn, command: Command) -> None:
    for one in list(lines.spelt_out(turn, command)):
        handle(turn, one)


def _permitted(turn: Turn, command: Command) -> Command:
    if not turn.speaker.is_player:
        return command
    systems = lines.systems_of(turn, command) if isinstance(command, ByActor) else who.BOTH
    return permissions.as_the_players(turn, command, tuple(systems) or who.BOTH)


def _settle(turn: Turn, before: Table) -> None:
    """In one place, so that no way of changing a sheet can skip it."""
    secrecy.follow_the_cast(turn, before)
    play = turn.play()
    play.close_outdated(before.characters, before.deeds, before.hits)
    follow_casters(play)
    follow_holders(play)
    relay_orders(play)
    drop_lost_holds(play)
    tell(turn, play)
    scenes.follow(turn, before)
    upkeep.follow(turn, before)
    if any(map(_is_savage_draft, turn.table.characters.values())):
        creation.review(turn, before)


def _is_savage_draft(sheet: Sheet | None) -> bool:
    return isinstance(sheet, SavageSheet) and sheet.origin == "draft"
