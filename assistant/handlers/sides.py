"""Foes who leave the fight, and who is still in it."""

from assistant.handlers import handles, who
from assistant.handlers.d100_fights import battle
from assistant.handlers.savage_worlds.turns import end_combat, tell_order
from assistant.handlers.sheets import roster
from assistant.turn import Turn
from assistant.turn.access import ASKING, PLAY, RULING
from assistant.wording.common import indented
from assistant.wording.markup import faint, title
from assistant.wording.savage_worlds.tracker import together
from grammar.commands.base import Actor
from grammar.commands.savage_worlds.turns import EndCombat
from grammar.commands.sides import ClearTheFallen, GiveUp, Rout, WhoStands
from rules.names import Condition, Side
from rules.refusal import Moot, Refusal
from rules.savage_worlds import initiative, turns

_SIDES: dict[Side, str] = {"players": "Jogadores", "allies": "Aliados", "foes": "Inimigos"}


def _named(turn: Turn, actor: Actor | None) -> list[int]:
    """Of those who share a name, one who still stands is meant."""
    table = turn.table
    if not actor:
        return [one for one, _ in table if table.side_of(one) == "foes"]
    found = []
    for candidates in (one.candidates for one in who.members(turn, actor) if one.candidates):
        standing = [name for name in candidates if table.stands(table.id_of(name))]
        found.append(table.id_of(turn.ask.choice("Qual deles?", standing or candidates)))
    return list(dict.fromkeys(found))


def _names(turn: Turn, some: list[int]) -> str:
    return together([turn.sheet(one).name for one in some])


def _standing(turn: Turn, command: GiveUp) -> list[int]:
    if not (named := _named(turn, command.people)):
        raise Refusal("Diga pelo nome quem sai da luta.")
    if command.is_vague and (friends := [one for one in named if turn.table.side_of(one) != "foes"]):
        turn.ask.confirm(f"{_names(turn, friends)} {'deixam' if len(friends) > 1 else 'deixa'} a luta?")
    standing = [one for one in named if turn.table.stands(one)]
    if (fight := turn.table.scene.fight) and (not command.people or command.people.as_a_group):
        return [one for one in standing if one not in fight.absent] or standing
    return standing


def _left(turn: Turn, leaving: list[int], surrenders: bool) -> str:
    """The players' characters leave only this fight. The others stay out until they are called back."""
    for one in (one for one in leaving if turn.table.side_of(one) != "players"):
        turn.put(one, turn.sheet(one).marked(Condition.SURRENDERED if surrenders else Condition.FLED))
    verbs = ("se rende", "se rendem") if surrenders else ("foge", "fogem")
    return f"{_names(turn, leaving)} {verbs[len(leaving) > 1]}."


@handles(Rout, "end_combat", example="os goblins fugiram, fim do combate", access=RULING)
def rout(turn: Turn, command: Rout) -> None:
    if leaving := _standing(turn, command.leaving):
        turn.report.tell(_left(turn, leaving, command.leaving.surrenders))
    end_combat.instead(turn, EndCombat())
    turn.report.result(left=[turn.sheet(one).name for one in leaving])


@handles(GiveUp, "leave", example="os goblins fogem", access=PLAY)
def give_up(turn: Turn, command: GiveUp) -> None:
    if not (leaving := _standing(turn, command)):
        named = _named(turn, command.people)
        raise Moot(f"{_names(turn, named)} já não {'lutam' if len(named) > 1 else 'luta'}.")
    for place, one in enumerate(leaving):
        if place:
            turn.report.another()
        turn.report.understood(actor=turn.sheet(one).name)
    heading = _left(turn, leaving, command.surrenders)
    play = turn.play()
    for one in (one for one in leaving if play.fight and one in play.sheets):
        initiative.leave(play, one)
    turns.carry_on(play)
    foes = [one for one, _ in turn.table if turn.table.side_of(one) == "foes"]
    if play.fight and foes and not any(map(turn.table.stands, foes)):
        play.offer("Não sobra nenhum inimigo", "fim do combate")
    tell_order(turn, play, heading, whole=False)
    battle.leave(turn, [one for one in leaving if one not in play.sheets])


@handles(ClearTheFallen, "delete", example="remove os caídos", access=RULING)
def clear_the_fallen(turn: Turn, command: ClearTheFallen) -> None:
    table = turn.table
    if not (fallen := [one for one, _ in table if table.side_of(one) == "foes" and not table.stands(one)]):
        raise Refusal("Nenhum inimigo caiu, fugiu ou se rendeu.")
    roster.remove(turn, fallen)


@handles(WhoStands, "overview", example="quem ainda está de pé?", access=ASKING)
def who_stands(turn: Turn, command: WhoStands) -> None:
    table = turn.table
    asked = _named(turn, command.among) if command.among else [one for one, _ in turn.cast]
    if not asked:
        raise Refusal("A mesa ainda não tem fichas.")
    standing, down = ([one for one in asked if table.stands(one) == is_up] for is_up in (True, False))
    turn.report.result(standing=[turn.sheet(one).name for one in standing])
    sides = {label: [one for one in standing if table.side_of(one) == side] for side, label in _SIDES.items()}
    lines = [f"{label} ({len(own)}): {_names(turn, own)}" for label, own in sides.items() if own]
    lines += [faint(f"Fora da luta: {_names(turn, down)}")] if down else []
    turn.report.tell(title("De pé" if standing else "Ninguém de pé"), *indented(lines))
