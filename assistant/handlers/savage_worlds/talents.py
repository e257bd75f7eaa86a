"""Edges and hindrances used by name, and leading troops."""

from assistant.handlers import handles
from assistant.handlers.savage_worlds import benes, people, rolls
from assistant.handlers.savage_worlds.situations import know, situation
from assistant.handlers.savage_worlds.telling import tell
from assistant.turn import Turn
from assistant.turn.access import PLAY, RULING
from assistant.wording.entries import how_it_applies
from assistant.wording.savage_worlds.tracker import together
from grammar.commands.base import Actor
from grammar.commands.rolls import RollTrait
from grammar.commands.savage_worlds.benes import FreeReroll
from grammar.commands.savage_worlds.talents import Dismiss, Lead, UseEdge
from rules.catalog.entries import Edge, Entry
from rules.names import Condition
from rules.records import replace
from rules.refusal import Refusal
from rules.savage_worlds import actions, conditions, contests, rerolls, talents
from rules.savage_worlds.contests import bolster


@handles(UseEdge, "use_edge", example="uso Inspirar", access=PLAY)
def use_edge(turn: Turn, command: UseEdge) -> None:
    turn.report.understood(entry=command.name)
    play = turn.play()
    who = people.present(turn, command.actor)
    entry = actions.held_entry(play, who, command.name)
    stats = {effect.stat for effect in entry.effects}
    heading = f"{play[who].name} {'usa' if isinstance(entry, Edge) else 'sofre com'} {entry.name}"
    if "use" in stats:
        talents.use(play, who, entry)
        tell(turn, play, f"{heading}.")
    elif "rages" in stats:
        conditions.impose(play, who, Condition.BERSERK)
        tell(turn, play, f"{heading}.")
    elif "bolsters" in stats:
        _bolster(turn, who, command, heading)
    elif "picks_up_skill" in stats:
        _pick_up_skill(turn, who, command, heading)
    elif "forces_reroll" in stats and command.target and isinstance(entry, Edge):
        rerolls.force(play, who, enemy := people.other(turn, command.target), entry)
        tell(turn, play, f"{heading}, e {play[enemy].name} refaz o ataque", enemy)
    elif stats & {"free_reroll", "free_damage_reroll"}:
        benes.free_reroll.instead(turn, FreeReroll(Actor((play[who].name,)), entry.name))
    elif skill := _inspiring_skill(entry):
        if not (troops := talents.troops_of(play, who)):
            raise Refusal(f"Não há ninguém sob o comando de {play[who].name}: diga antes quem comanda quem.")
        manner = replace(command.manner, options=(*command.manner.options, (entry.name,)))
        rolls.give_support(turn, who, troops, skill, manner)
    else:
        raise Refusal(f"{entry.name} não se usa assim. {how_it_applies(entry)}")


def _inspiring_skill(entry: Entry) -> tuple[str, ...]:
    return next((one.traits for one in entry.effects if one.stat == "sweeps" and "support" in one.when), ())


def _bolster(turn: Turn, who: int, command: UseEdge, heading: str) -> None:
    ally, play = people.targets(turn, command.target, who, "anima")[0], turn.play()
    if not (troubles := [name for name in contests.TEST_CONDITIONS if name in play[ally].marked_conditions]):
        raise Refusal(f"{play[ally].name} não está com Distraído nem com Vulnerável para tirar.")
    bolster(play, who, ally, turn.ask.choice("Qual condição sai?", troubles))
    tell(turn, play, f"{heading}.")


def _pick_up_skill(turn: Turn, who: int, command: UseEdge, heading: str) -> None:
    names = command.trait
    if not names and isinstance(answer := turn.ask.ending("Em que perícia?", "rolo"), RollTrait):
        names = answer.trait
    know(turn, who, "Astúcia")
    how, play = situation(turn, command.manner), turn.play()
    talents.pick_up_skill(play, who, next(iter(names), ""), how)
    tell(turn, play, heading, who)


@handles(Lead, "lead", example="Ana comanda os goblins", access=RULING)
def lead(turn: Turn, command: Lead) -> None:
    leader = people.present(turn, command.actor)
    troops = [
        one for one in people.others(turn, command.troops) if one != leader or not command.troops.as_a_group
    ]
    talents.command(play := turn.play(), leader, troops or [leader], command.distance)
    tell(turn, play, f"{play[leader].name} comanda {together([play[one].name for one in troops])}.")


@handles(Dismiss, "lead", example="Goblin 1 sai do comando", access=PLAY)
def dismiss(turn: Turn, command: Dismiss) -> None:
    who, play = people.present(turn, command.actor), turn.play()
    if (leader := play[who].leader) is None:
        raise Refusal(f"{play[who].name} não está sob o comando de ninguém.")
    play.update(who, leader=None)
    tell(turn, play, f"{play[who].name} sai do comando de {play[leader].name}.")
