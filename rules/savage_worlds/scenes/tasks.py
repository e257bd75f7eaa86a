"""Dramatic tasks, quick encounters and social conflicts: the scenes that gather tokens."""

from collections.abc import Callable, Sequence
from typing import Any

from rules.catalog.entries import Attribute
from rules.names import Resource
from rules.records import replace
from rules.refusal import Refusal
from rules.savage_worlds import actions
from rules.savage_worlds.actions import Situation
from rules.savage_worlds.character.modifiers import Modifier
from rules.savage_worlds.scenes import running
from rules.savage_worlds.scenes.running import INSIDE, OUTSIDE
from rules.savage_worlds.state import cards
from rules.savage_worlds.state.deeds import Contest, Plain, Rolled
from rules.savage_worlds.state.episodes import Conflict, Encounter, Tally, Task
from rules.savage_worlds.state.play import Play
from rules.savage_worlds.state.scene_rolls import SceneRoll
from rules.savage_worlds.state.trait_roll import TraitRoll

LEVELS = {"Desafiadora": (4, 3), "Difícil": (6, 4), "Complexa": (8, 5)}  # tokens and rounds
COMPLICATION = Modifier("carta de paus", -2, "general")
MOST_TOKENS = 200
CONFLICT_ROUNDS = 3
PERSUASION, THREAT, SPIRIT = "Persuadir", "Intimidar", "Espírito"


def start_task(play: Play, members: Sequence[int], goal: int, rounds: int) -> None:
    if not 1 <= goal <= MOST_TOKENS:
        raise Refusal(f"Uma tarefa pede de 1 a {MOST_TOKENS} marcadores.")
    running.begin(play, Task(members=tuple(members), goal=goal, rounds=running.checked_rounds(rounds)))


def start_encounter(play: Play, members: Sequence[int], is_dangerous: bool) -> None:
    if not (members := members or [who for who in play.players if not play[who].is_out]):
        raise Refusal("Não há personagens de jogador de pé. Diga quem participa do encontro.")
    running.begin(play, Encounter(members=tuple(members), is_dangerous=is_dangerous))


def start_conflict(play: Play, members: Sequence[int], listener: int | None, rounds: int) -> None:
    if listener in members:
        raise Refusal("Um conflito social precisa de dois lados.")
    rounds = running.checked_rounds(rounds)
    running.begin(play, Conflict(members=tuple(members), listener=listener, rounds=rounds))


def takes_part(play: Play, episode: Task | Encounter, who: int) -> bool:
    return who in episode.members if episode.members else play.sides_with_players(who)


def counting(play: Play, who: int, trait: str, situation: Situation) -> Task | Encounter | None:
    """The scene in which this roll counts: a participant's skill does, and anything that is said to."""
    episode = running.running(play, Task) or running.running(play, Encounter)
    if not episode or OUTSIDE in situation.said:
        return None
    has_rolled = isinstance(episode, Encounter) and any(one.who == who for one in episode.tallies)
    if INSIDE not in situation.said:
        is_skill = not play.catalog.get(Attribute, trait)
        return episode if is_skill and takes_part(play, episode, who) and not has_rolled else None
    if has_rolled:
        raise Refusal(f"{play[who].name} já rolou neste encontro, e cada um rola uma vez só.", "general")
    return episode


def roll_in(play: Play, episode: Task | Encounter, who: int, trait: str, situation: Situation) -> None:
    is_task = isinstance(episode, Task)
    actions.require_able(play, who, situation.overruled, shaken_too=is_task and bool(play.fight))
    if is_task and cards.is_club(play.card_of(who)):
        situation = replace(situation, modifiers=(COMPLICATION, *situation.modifiers))
    if is_task and not play.is_up(who) and episode.has_moved(who) and not situation.actions:
        play.offer(f"{play[who].name} já tinha rolado nesta rodada. Para passar à seguinte", "nova rodada")
    tags = actions.tags_for(play, who, trait, situation, *["action"] * is_task)
    purpose = SceneRoll(use="task" if is_task else "encounter", place=len(episode.tallies))
    settle: Callable[..., Any] = settle_task if is_task else settle_encounter
    play.open(who, actions.roll(play, who, trait, situation, tags), purpose, settle)


def _is_withdrawn(play: Play, roll: TraitRoll, purpose: SceneRoll) -> bool:
    """A correction has said that it was no part of the scene."""
    if OUTSIDE not in roll.tags:
        return False
    episode = play.scene.episode
    assert episode
    if purpose.place != len(episode.tallies) - 1:
        raise Refusal("Já houve outra rolagem na cena. Volte até essa com “desfaz”.")
    running.put(play, replace(episode, tallies=episode.tallies[:-1]))
    return True


def settle_task(play: Play, who: int, roll: TraitRoll, purpose: SceneRoll) -> Plain | None:
    play.events.append(Rolled(who, roll))
    actions.say_remarks(play, who, roll)
    if _is_withdrawn(play, roll, purpose):
        return Plain()
    is_final = COMPLICATION in roll.modifiers and not roll.success
    score = -1 if roll.critical_failure else roll.successes
    running.write(play, purpose.place, Tally(who, 0, score, roll.trait, is_final))
    if is_final:
        play.remark("Falhar com carta de paus põe a tarefa a perder.", "general")
    elif roll.critical_failure:
        play.remark("A Falha Crítica custa 1 marcador, se houver.", "general")
    elif score:
        play.remark(_tokens(score), "general")
    return None


def _tokens(count: int) -> str:
    if count == 1:
        return "+1 marcador, pelo sucesso."
    return f"+{count} marcadores: um pelo sucesso e um por ampliação."


def settle_encounter(play: Play, who: int, roll: TraitRoll, purpose: SceneRoll) -> Plain | None:
    play.events.append(Rolled(who, roll))
    if _is_withdrawn(play, roll, purpose):
        return Plain()
    running.write(play, purpose.place, Tally(who, 0, roll.successes, roll.trait))
    if not running.rolled_in(play, Encounter).is_dangerous:
        return None
    if roll.critical_failure:
        play.change(who, Resource.WOUNDS, wounds := play.table_die(4))
        play.remark(f"Com perigo, a Falha Crítica custa d4 [{wounds}] de Ferimentos.", "general")
    elif not roll.success:
        play.change(who, Resource.WOUNDS, 1)
        play.remark("Com perigo, a falha custa 1 Ferimento.", "general")
    elif not roll.raises:
        play.change(who, Resource.FATIGUE, 1)
        play.remark("Com perigo, o sucesso sem ampliação custa 1 de Fadiga.", "general")
    return None


def arguing(play: Play, who: int, trait: str, is_said_to_count: bool = False) -> Conflict | None:
    """The conflict in which the character's opposed roll would count."""
    conflict = running.running(play, Conflict)
    if not conflict or not (trait == PERSUASION or is_said_to_count) or who == conflict.listener:
        return None
    sides = {play.sides_with_players(one) for one in conflict.members} or {True}
    return conflict if play.sides_with_players(who) in sides else None


def after_an_argument(play: Play, contest: Contest, won: int) -> None:
    assert contest.scene_roll
    if (conflict := running.rolled_in(play, Conflict)).listener is None:
        running.put(play, replace(conflict, listener=contest.defences[0].aim.target))
    running.write(play, contest.scene_roll.place, Tally(contest.attacker, 0, won, PERSUASION))
    if won:
        play.remark(_tokens(won), "general")
