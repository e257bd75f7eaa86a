"""Spells a line out into commands that each have one subject."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from assistant.handlers import resources, who
from assistant.handlers.d100 import pools
from assistant.handlers.talk import pronouns, recall
from assistant.turn import Turn
from assistant.wording.common import columns, indented, listed, shortened
from assistant.wording.markup import faint, plain, title
from assistant.wording.savage_worlds.story import Story
from grammar.commands.attempts import Odds
from grammar.commands.base import Actor, ByActor, Command
from grammar.commands.creatures import SetSide
from grammar.commands.d100 import D100Command, SpendLuck
from grammar.commands.d100_fights import Dodge, TakeSide
from grammar.commands.dice import RollDice
from grammar.commands.house.templates import BringIn
from grammar.commands.new_sheets import Describe
from grammar.commands.odds import Worth
from grammar.commands.props.states import EndCost, LiftState, Price, SetState
from grammar.commands.resources import Adjust, Mend, Restore
from grammar.commands.rolls import RollTrait
from grammar.commands.savage_worlds.attacks import Attack, Reload
from grammar.commands.savage_worlds.harm import HealNaturally, Recover, SetCondition, TakeDamage
from grammar.commands.savage_worlds.hazards import MeetHazard
from grammar.commands.savage_worlds.manoeuvres import BreakThing, Wrestle
from grammar.commands.savage_worlds.movement import Manoeuvre, Move, Run, Withdraw
from grammar.commands.savage_worlds.powers import CastPower
from grammar.commands.savage_worlds.rolls import Challenge, Oppose, Support
from grammar.commands.savage_worlds.scenes import Argue
from grammar.commands.savage_worlds.turns import DrawCard, Join
from grammar.commands.sheets import Delete, NewSkill, SetKind, SetValue, ShiftValue, ShowSheet
from grammar.commands.talk import Repeat, Reported
from grammar.commands.things import HandleItem, PassItem, UseItem, UsePotion
from grammar.commands.trade import Trade
from rules.catalog.entries import System
from rules.names import GIVEN_UP, Condition
from rules.records import replace
from rules.refusal import Moot
from rules.savage_worlds.character.sheet import SavageSheet
from rules.savage_worlds.scenes.tasks import PERSUASION

_ACTIONS = (Attack, Challenge, Support, Wrestle, BreakThing, CastPower)
_IN_A_TABLE = (RollTrait, Attack, TakeDamage, Oppose, MeetHazard)
_DONE_STANDING = (*_ACTIONS, RollTrait, Oppose, Run, Move, Manoeuvre, Reload, Withdraw)


def said_once(commands: Sequence[Command]) -> list[Command]:
    """In "insiste e rola Persuadir", the roll is the argument."""
    rolls = [one.actor for one in commands if isinstance(one, RollTrait | Oppose) and PERSUASION in one.trait]
    return [one for one in commands if not (isinstance(one, Argue) and not one.target and one.actor in rolls)]


def _by_newcomers(turn: Turn, attack: Attack) -> Attack:
    """In "um ogro aparece e ataca a Ana", the blow is his and never that of "eu"."""
    made = [one.slots["actor"] for one in turn.report.actions if one.slots["intent"] == "create"]
    if not made or attack.actor.is_named or attack.actor.first_person:
        return attack
    if len(made) > 1 or not attack.target or len(who.members(turn, attack.target)) > 1:
        raise Moot("Ninguém atacou ainda: diga quem ataca quem.")
    return replace(attack, actor=Actor((made[0],)))


def with_actions_counted(turn: Turn, commands: Sequence[Command]) -> Iterator[Command]:
    """Outside a fight, powers are cast at leisure."""
    hurried = [one for one in commands if turn.table.scene.fight or not isinstance(one, CastPower)]
    counts = Counter(command.actor for command in hurried if isinstance(command, _ACTIONS))
    for command in commands:
        if (
            isinstance(command, _ACTIONS)
            and command in hurried
            and counts[command.actor] > 1
            and command.manner.actions is None
        ):
            command = replace(command, manner=replace(command.manner, actions=counts[command.actor]))
        yield command


def spelt_out(turn: Turn, command: Command) -> Iterator[Command]:
    command = pronouns.with_names(turn, command)
    if isinstance(command, Attack) and any(isinstance(one, BringIn) for one in turn.speaker.orders):
        command = _by_newcomers(turn, command)
    if isinstance(command, Reported):
        command = recall.reported(turn, command)
    for one in recall.repeated(turn, command) if isinstance(command, Repeat) else [command]:
        if isinstance(one, ByActor) and not isinstance(one, Join | DrawCard | Delete):
            yield from _for_each(turn, one)
        else:
            yield one


@contextmanager
def as_one_table(turn: Turn, group: Sequence[Command]) -> Iterator[None]:
    """What several characters do at once is answered with a row for each."""
    first_line, before, turn.report.rows = len(turn.report.lines), turn.table, []
    yield
    if len(group) < 2 or len(turn.report.rows) != len(group) or not isinstance(group[0], _IN_A_TABLE):
        return
    width = max(len(row.cells) for row in turn.report.rows)
    rows = columns([(*row.cells, *[""] * (width - len(row.cells))) for row in turn.report.rows])
    slots = [action.slots for action in turn.report.actions[-len(group) :]]
    what = dict.fromkeys(one.get("trait") or one.get("weapon") or one.get("entry") or "Dano" for one in slots)
    told = {
        plain(f"{row.cells[0].rpartition(' → ')[2]}: {row.cells[-1].rpartition(': ')[2]}")
        for row in turn.report.rows
    }
    notes = [
        *dict.fromkeys(note for row in turn.report.rows for note in row.notes),
        *(line for line in Story(turn.play(), before.characters).outcome() if plain(line) not in told),
    ]
    turn.report.lines[first_line:] = [
        title(", ".join(what)),
        *indented([*rows, *(note.strip() for note in notes)]),
    ]


def _for_each(turn: Turn, command: ByActor) -> Iterator[Command]:
    actors = who.members(turn, command.actor)
    if command.actor.as_a_group:
        able = [actor for actor in actors if _suits(turn, command, actor)] or actors[:1]
        if isinstance(command, _ACTIONS) and (
            idle := [one.candidates[0] for one in actors if one not in able]
        ):
            turn.report.tell(faint(f"De fora: {shortened(listed(idle))}."))
        actors = able
    if isinstance(command, RollTrait) and ("Em Grupo",) in command.manner.options:
        actors = actors[:1]
    target = command.target if isinstance(command, Attack) and len(actors) > 1 else None
    targets = who.members(turn, target) if target else []
    if target and target.as_a_group:
        targets = [one for one in targets if _suits(turn, command, one)]
    for place, actor in enumerate(actors or [command.actor]):
        if isinstance(command, Attack) and len(targets) > 1:  # several on several: each takes one
            yield replace(command, actor=actor, target=targets[place % len(targets)])
        else:
            yield replace(command, actor=actor)


def _suits(turn: Turn, command: ByActor, actor: Actor) -> bool:
    if len(actor.candidates) != 1:
        return True
    sheet = turn.sheet(turn.table.id_of(actor.candidates[0]))
    if sheet.system not in systems_of(turn, command):
        return False
    if isinstance(command, LiftState) or (isinstance(command, SetCondition) and not command.on):
        return command.condition in (*sheet.conditions, *(one.name for one in sheet.ongoing))
    if isinstance(command, ShowSheet):
        return True
    if isinstance(command, Restore) and not resources.has_a_use_for(turn, sheet, command.resource):
        return False
    if not isinstance(sheet, SavageSheet):
        is_down = sheet.is_out or (
            sheet.side != "players" and not turn.table.stands(turn.table.id_of(sheet.name))
        )
        return (
            not (is_down and isinstance(command, _DONE_STANDING)) and Condition.DEAD not in sheet.conditions
        )
    match command:
        case Recover() if command.condition:
            return sheet.has(command.condition)
        case HealNaturally():
            return bool(sheet.wounds) and not sheet.is_dead
    is_out = (sheet.is_out or sheet.has(*GIVEN_UP)) and (
        isinstance(command, _DONE_STANDING) or not sheet.wild_card
    )
    is_stopped = (
        isinstance(command, _ACTIONS)
        and actor in who.members(turn, command.actor)
        and sheet.has(Condition.SHAKEN, Condition.STUNNED)
    )
    return not (is_out or is_stopped or sheet.is_dead)


def systems_of(turn: Turn, command: ByActor) -> Sequence[System]:
    match command:
        case RollTrait():
            is_only_d100 = turn.table.first("savage_worlds") is None  # whose skills are an open list
            return who.BOTH if is_only_d100 else list(who.rollable(turn, command.trait))
        case Attack() | Oppose() | SetSide() | SetKind() | Describe() | NewSkill() | ShiftValue():
            return who.BOTH
        case Dodge() | TakeSide():
            return ["d100"]
        case Adjust() | Restore():
            return list(who.meanings(turn, [command.resource]))
        case Odds() | Worth() | RollDice() | ShowSheet() | TakeDamage() | SetValue() | SpendLuck():
            return who.BOTH
        case Trade() | HandleItem() | PassItem() | UseItem() | UsePotion() | Mend():
            return who.BOTH
        case SetCondition() if command.condition in pools.CONDITIONS:
            return ["d100"]
        case SetState(price=Price(resource=resource)) if resource:
            return list(who.meanings(turn, [resource]))
        case SetState() | LiftState() | EndCost():
            return who.BOTH
        case SetCondition() if turn.table.first("savage_worlds") is None:
            return ["d100"]
    return ["d100" if isinstance(command, D100Command) else "savage_worlds"]
