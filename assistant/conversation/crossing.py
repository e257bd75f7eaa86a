"""Phrases that mean one thing or another, by the game or the sheet of whoever acts."""

from assistant.conversation import crossing_d100
from assistant.handlers import who
from assistant.handlers.d100 import pools, sides
from assistant.handlers.savage_worlds import spellbook
from assistant.handlers.talk import namesakes
from assistant.turn import Turn
from assistant.wording.markup import quoted
from grammar.commands.base import Actor, ByActor, Command
from grammar.commands.d100 import Calm, Improve, Inspire, LevelUp, Push, Rejudge, Rest
from grammar.commands.d100_fights import Strike
from grammar.commands.house.entries import DropEntry
from grammar.commands.house.templates import Arrival, BringIn
from grammar.commands.lookup import LookUp
from grammar.commands.props.states import LiftState, SetState
from grammar.commands.resources import Adjust
from grammar.commands.rolls import RollTrait
from grammar.commands.savage_worlds.attacks import Attack
from grammar.commands.savage_worlds.benes import Amend, Reroll
from grammar.commands.savage_worlds.creation import Advance, Raised
from grammar.commands.savage_worlds.harm import ANY_COVER, SetCondition
from grammar.commands.savage_worlds.manoeuvres import UseConviction
from grammar.commands.savage_worlds.movement import Manoeuvre, Run
from grammar.commands.savage_worlds.powers import CastPower, KeepPower
from grammar.commands.savage_worlds.rolls import Support
from grammar.commands.savage_worlds.scenes import NextRoundOf
from grammar.commands.savage_worlds.talents import UseEdge
from grammar.commands.savage_worlds.turns import Deal, Join, NumberedRound, PassTime
from grammar.commands.sheets import ShowSheet
from grammar.commands.things import FindItem, Item
from rules.catalog.entries import Ability, Edge
from rules.names import Condition, Resource
from rules.records import replace
from rules.refusal import Moot
from rules.savage_worlds import active, weapons
from rules.savage_worlds.character.sheet import SavageSheet
from rules.savage_worlds.scenes import running
from rules.savage_worlds.state.episodes import Conflict

BURST = "Rajada"  # of bullets, or the power


def _is_at_the_table(turn: Turn, arrival: Arrival) -> bool:
    """One character by name, with no word of a copy."""
    is_bare = arrival == Arrival(arrival.names[:1])
    return is_bare and turn.table.in_battle and any(sheet.name in arrival.names for _, sheet in turn.table)


def _does_more(turn: Turn, run: Run) -> bool:
    """As in "corre pro Amaro e rola Medicina"."""
    others = (one for one in turn.speaker.orders if isinstance(one, ByActor) and not isinstance(one, Run))
    return any(one.actor == run.actor for one in others)


def _is_d100(turn: Turn, actor: Actor) -> bool:
    return sides.doer(turn, actor) is not None


def _is_in_surto(turn: Turn, actor: Actor) -> bool:
    return bool((sheet := sides.doer(turn, actor)) and Condition.SURTO in sheet.conditions)


def _answers_a_check(turn: Turn, actor: Actor) -> bool:
    if actor.candidates:
        return _is_d100(turn, actor)
    table = turn.table
    return any(table.open_rolls[one].order == table.latest_order for one in table.testers())


def _doer(turn: Turn, actor: Actor) -> SavageSheet | None:
    named = [one for one, sheet in turn.table if sheet.name in actor.candidates]
    doer = named[0] if named else who.implied(turn, actor, ["savage_worlds"])
    return sheet if isinstance(sheet := turn.table.characters.get(doer or 0), SavageSheet) else None


def _is_a_power(turn: Turn, actor: Actor, name: str) -> bool:
    """A mage's Teia is a power, and a spider's is an ability."""
    if not (turn.catalog.get(Ability, name) and (sheet := _doer(turn, actor))):
        return False
    return spellbook.knows(turn.catalog, sheet, name) and all(one.name != name for one in sheet.specials)


def _ability_called(turn: Turn, actor: Actor, name: str) -> str:
    ability, sheet = turn.catalog.get(Ability, name), _doer(turn, actor)
    is_a_creatures = sheet and not sheet.powers and sheet.role != "player"
    return ability.name if ability and ability.skill and is_a_creatures else ""


def _is_a_way_to_attack(turn: Turn, name: str) -> bool:
    edge = turn.catalog.get(Edge, name)
    said = (one for one in edge.effects if "said" in one.when) if edge else ()
    return any({"melee", "Lutar", "Atirar"}.intersection((*one.when, *one.traits)) for one in said)


def _is_a_ride(turn: Turn, name: str) -> bool:
    sheet = turn.sheet(turn.table.id_of(name))
    return isinstance(sheet, SavageSheet) and (bool(sheet.vehicle) or name.startswith("Cavalo"))


def _is_a_burst(attack: Attack) -> bool:
    return attack.verb == "spray" or (BURST,) in attack.manner.options


def _has_a_gun(turn: Turn, sheet: SavageSheet) -> bool:
    return any(arm.row.shots for arm in weapons.arms(sheet, turn.catalog, "shot"))


def _casts_bursts(turn: Turn, actor: Actor) -> bool:
    sheet = _doer(turn, actor)
    return bool(sheet and spellbook.knows(turn.catalog, sheet, BURST) and not _has_a_gun(turn, sheet))


def _only_fires_bursts(turn: Turn, actor: Actor) -> bool:
    sheet = _doer(turn, actor)
    return bool(sheet and _has_a_gun(turn, sheet) and not spellbook.knows(turn.catalog, sheet, BURST))


def _is_only_an_entry(turn: Turn, name: str) -> bool:
    is_in_effect = active.everywhere(turn.play(), lambda one: one.name == name)
    return not is_in_effect and any(name in one.names for one in turn.catalog.own)


def _is_only_a_name(turn: Turn, command: SetCondition) -> bool:
    """A Savage Worlds condition has no rule in the d100, nor where it only names a stated cost."""
    if command.condition in (*pools.CONDITIONS, ANY_COVER):
        return False
    if _is_d100(turn, command.actor):
        return command.actor.is_named or command.condition != Condition.DEAD
    sheet = None if command.on else _doer(turn, command.actor)
    return bool(sheet and any(one.name == command.condition for one in sheet.ongoing))


def in_own_system(turn: Turn, command: Command) -> Command:
    if isinstance(command := crossing_d100.as_meant(turn, command), Strike):
        return command
    match command:
        case Support(target=Actor() as target, trait=(_, *_)) if _is_d100(turn, target) and not _is_in_surto(
            turn, target
        ):
            return RollTrait(command.actor, command.trait, command.manner)
        case Support(target=Actor() as target) if _is_d100(turn, target):
            return Calm(command.actor, target)
        case Advance(traits=(), pick=None) if _is_d100(turn, command.actor):
            return LevelUp(command.actor)
        case Improve(trait=(_, *_)) if command.actor.candidates and not _is_d100(turn, command.actor):
            return Advance(command.actor, (Raised(command.trait),))
        case Amend(target=None, trait=(), amount=None) if _answers_a_check(turn, command.actor):
            return Rejudge(command.actor, command.manner)
        case NumberedRound() if running.running(turn.play(), Conflict):
            return NextRoundOf(Conflict.kind, command.number)
        case NumberedRound():
            if command.number != (now := turn.table.whose_turn[0]) + 1:
                turn.ask.confirm(f"Estamos na rodada {now}. Passo para a {now + 1}?")
            return Deal()
        case Rest() if not _is_d100(turn, command.actor) and any(
            isinstance(one, PassTime) for one in turn.speaker.orders
        ):
            raise Moot("O tempo que passou já vale como descanso.")
        case Rest() if len(turn.speaker.orders) > 1 and turn.table.first("d100") is None:
            raise Moot(f"Para o descanso contar, diga quanto dura: {quoted('passam 8 horas')}.")
        case BringIn(into_the_fight=True, arrivals=(one,)) if _is_at_the_table(turn, one):
            return Join(Actor(one.names), joins=True)
        case Run() if _is_d100(turn, command.actor) and _does_more(turn, command):
            raise Moot("Não rolei a corrida: no d100, ela só tem teste quando se pede.", "house")
        case Run() if _is_d100(turn, command.actor):
            return RollTrait(command.actor, ("Correr",))
        case RollTrait(trait=("Correr",)) if command.actor.candidates and not _is_d100(turn, command.actor):
            return Run(command.actor, command.manner)
        case RollTrait(trait=("Mira",)) if command.actor.candidates and not _is_d100(turn, command.actor):
            return Manoeuvre(command.actor, "aim", command.manner)
        case Attack(is_implied=True, target=Actor(candidates=(name,))) if _is_a_ride(turn, name):
            turn.ask.confirm(f"É um ataque contra {name}?")  # "Ana vai no cavalo"
        case Attack(weapons=((name, *_),)) if _is_a_power(turn, command.actor, name):
            return CastPower(command.actor, name, command.target, command.manner)
        case Attack(weapons=()) if _is_a_burst(command) and _casts_bursts(turn, command.actor):
            manner = replace(
                command.manner, options=tuple(one for one in command.manner.options if one != (BURST,))
            )
            return CastPower(command.actor, BURST, command.target, manner)
        case CastPower(modifiers=()) if command.power == BURST and _only_fires_bursts(turn, command.actor):
            return Attack(command.actor, command.target, "spray", manner=command.manner)
        case CastPower(modifiers=()) if ability := _ability_called(turn, command.actor, command.power):
            return Attack(command.actor, command.target, "any", ((ability,),), command.manner)
        case UseEdge(target=Actor()) if _is_a_way_to_attack(turn, command.name):
            manner = replace(command.manner, options=(*command.manner.options, (command.name,)))
            return Attack(command.actor, command.target, manner=manner)
        case SetCondition() if _is_only_a_name(turn, command):
            return (SetState if command.on else LiftState)(command.actor, command.condition)
        case LookUp():
            return namesakes.without_people(turn, command)
        case KeepPower(may_drop=True) if _is_only_an_entry(turn, command.name):
            return DropEntry("", command.name)
        case ShowSheet(stat=("Poções",), listing=""):  # the Perícia Única has no value to show
            return FindItem(Item(text="poção"), command.actor)
        case Adjust(resource=Resource.CONVICTION, voluntary=True, amount=1):
            return UseConviction(command.actor)
        case Reroll(benes=None) if _answers_a_check(turn, command.actor):
            ways: dict[str, Command] = {
                "Forçar": Push(command.actor, command.trait),
                Resource.INSPIRATION: Inspire(command.actor, trait=command.trait),
            }
            return ways[turn.ask.choice("Rolar de novo com o quê?", list(ways))]
    return command
