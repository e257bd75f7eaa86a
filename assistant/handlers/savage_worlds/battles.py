"""Mass battles."""

from assistant.handlers import handles
from assistant.handlers.savage_worlds import people, scenes
from assistant.handlers.savage_worlds.situations import know, situation
from assistant.handlers.sheets.creation import checked_name
from assistant.turn import Turn
from assistant.turn.access import RULING
from assistant.wording.common import cited, indented, listed, shortened
from assistant.wording.markup import bad, good
from assistant.wording.savage_worlds import offers, rolls
from grammar.commands.savage_worlds.battles import BattleRound, Force, RollMorale, StartBattle
from grammar.names.finder import Finder, Match
from rules.refusal import Refusal
from rules.savage_worlds.actions import Situation
from rules.savage_worlds.character import editing
from rules.savage_worlds.character.modifiers import Modifier
from rules.savage_worlds.scenes import battles, running
from rules.savage_worlds.state.deeds import Rolled
from rules.savage_worlds.state.episodes import Army, Battle
from rules.savage_worlds.state.play import Play
from rules.savage_worlds.state.trait_roll import TraitRoll

_SIDES = ("Aliados", "Inimigos")
# The players' army is the first to be named.
_AS_SEEN = (
    ("nosso lado", "o nosso lado", "os nossos", "nossos"),
    ("outro lado", "o outro lado", "o lado deles"),
)
_LOSSES = "Quem perde tira 2 marcadores, e quem vence, 1, ou nenhum com ampliação. No empate, 1 cada."


def _army(turn: Turn, force: Force, side: int) -> Army:
    commander = people.other(turn, force.commander) if force.commander else None
    tokens, size = (force.count, 0) if force.in_tokens else (0, force.count)
    return Army(checked_name(force.name or _SIDES[side]), tokens, size, commander)


@handles(StartBattle, "scene", example="batalha em massa: 120 soldados contra 200 orcs", access=RULING)
def start_battle(turn: Turn, command: StartBattle) -> None:
    scenes.make_way(turn, "mass_battle")
    forces = command.forces or [
        Force(count=turn.ask.number(f"Quantos combatentes têm os {name.lower()}?")) for name in _SIDES
    ]
    first, second = (_army(turn, force, side) for side, force in enumerate(forces))
    if first.name == second.name:
        raise Refusal("Dê um nome diferente a cada exército.")
    battles.start(play := turn.play(), first, second)
    scenes.keep(turn, play)


def _side(battle: Battle, typed: str) -> int:
    names = ((name, side) for side, army in enumerate(battle.armies) for name in (army.name, *_AS_SEEN[side]))
    found = Finder(names).find(typed)
    if not found or found.match > Match.CLOSE:
        sides = listed(army.name for army in battle.armies)
        raise Refusal(f"Não há exército “{shortened(typed)}” nesta batalha. Os lados são {sides}.")
    return found.items[0]


def _tell_roll(turn: Turn, play: Play, army: Army, roll: TraitRoll, verdict: str = "") -> None:
    """An army's commander may have no sheet, so it goes by the army's name."""
    name = army.name if army.commander is None else f"{army.name} ({play[army.commander].name})"
    ending = rolls.verdict(roll) if roll.critical_failure else verdict
    turn.report.tell(
        *indented([f"{name}: {rolls.working(roll, roll.standing)}{f' → {ending}' * bool(ending)}"])
    )
    turn.report.explain(f"{name}, {roll.trait}:", *indented(rolls.steps(roll)))
    play.events = [event for event in play.events if not isinstance(event, Rolled)]


def _test_morale(turn: Turn, sides: list[int], how: Situation) -> None:
    turn.report.tell(f"Moral, com {battles.SPIRIT}")
    for side in sides:
        army = running.rolled_in(turn.play(), Battle).armies[side]
        if army.commander is not None:
            know(turn, army.commander, battles.SPIRIT)
        roll = battles.test_morale(play := turn.play(), side, how)
        _tell_roll(turn, play, army, roll, good("firme") if roll.success else bad("falha"))
        turn.report.tell(
            *indented(() if army.commander is None else offers.after_a_roll(play, army.commander))
        )
        turn.keep(play)


@handles(BattleRound, "battle_round", example="rodada de batalha em massa", access=RULING)
def battle_round(turn: Turn, command: BattleRound) -> None:
    play = turn.play()
    battle, stated = running.current(play, Battle), [Situation(), Situation()]
    for force in command.forces:
        side = _side(battle, force.name)
        if force.modifier:
            stated[side] = Situation(modifiers=(Modifier("modificador", force.modifier, None),))
        elif force.die:
            battles.appoint(play, side, None, editing.trait_die(force.die.sides).sides)
        elif force.commander:
            battles.appoint(play, side, people.other(turn, force.commander))
    turn.keep(play)
    if command.is_fought and battle.owing_morale:
        _test_morale(turn, battle.owing_morale, Situation())
    if command.is_fought and running.running(turn.play(), Battle):
        _clash(turn, stated)
    scenes.keep(turn, turn.play())


def _clash(turn: Turn, stated: list[Situation]) -> None:
    battle = running.current(turn.play(), Battle)
    for commander in sorted(battle.people):
        know(turn, commander, battles.BATTLE)
    thrown = battles.clash(play := turn.play(), stated)
    turn.report.tell(f"Rodada {battle.round + 1}, com {battles.BATTLE}")
    for army, roll in zip(battle.armies, thrown, strict=True):
        _tell_roll(turn, play, army, roll)
    turn.report.explain(cited(_LOSSES, "general"))
    turn.keep(play)


@handles(RollMorale, "battle_round", example="", access=RULING)
def roll_morale(turn: Turn, command: RollMorale) -> None:
    battle = running.current(turn.play(), Battle)
    sides = battle.owing_morale
    if command.army:
        sides = [side for side in sides if side == _side(battle, command.army)]
    elif command.commander:
        named = people.other(turn, command.commander)
        sides = [side for side in sides if battle.armies[side].commander == named]
    if not sides:
        raise Refusal("A moral só se rola depois de perder marcadores, uma vez por rodada.", "general")
    _test_morale(turn, sides, situation(turn, command.manner))
    scenes.keep(turn, turn.play())
