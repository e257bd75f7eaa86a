"""Starting a scene, writing in it, counting its rounds and closing it."""

from typing import TypeVar

from rules.records import replace
from rules.refusal import Refusal
from rules.savage_worlds.state.deeds import Contest
from rules.savage_worlds.state.episodes import (
    Battle,
    Chase,
    Conflict,
    Encounter,
    Episode,
    Outcome,
    Tally,
    Task,
)
from rules.savage_worlds.state.play import Play
from rules.savage_worlds.state.scene_rolls import SceneRoll

E = TypeVar("E", Task, Encounter, Conflict, Chase, Battle)

INSIDE, OUTSIDE = "Na Cena", "Fora da Cena"  # circumstances that say whether a roll counts
MOST_ROUNDS = 50
_NONE = {
    "dramatic_task": "Não há tarefa dramática em andamento. Comece com “tarefa dramática difícil”.",
    "chase": "Não há perseguição em andamento. Comece com “começa uma perseguição”.",
    "social_conflict": "Não há conflito social em andamento. Comece com “começa um conflito social”.",
    "quick_encounter": "Não há encontro rápido em andamento. Comece com “começa um encontro rápido”.",
    "mass_battle": "Não há batalha em massa em andamento. Comece com “começa uma batalha em massa”.",
    "": "Não há cena em andamento. Veja quais existem com “ajuda cenas”.",
}


def none_running(kind: str) -> Refusal:
    return Refusal(_NONE[kind])


def running(play: Play, kind: type[E]) -> E | None:
    episode = play.scene.episode
    return episode if isinstance(episode, kind) and episode.state == "running" else None


def current(play: Play, kind: type[E]) -> E:
    if not (episode := running(play, kind)):
        raise none_running(kind.kind)
    return episode


def rolled_in(play: Play, kind: type[E]) -> E:
    """The scene of an open roll, which that very roll may have ended."""
    if not isinstance(episode := play.scene.episode, kind):
        raise none_running(kind.kind)
    return episode


def put(play: Play, episode: Episode) -> None:
    play.scene = replace(play.scene, episode=episode)


def close_rolls(play: Play) -> None:
    """The scene has moved on, so its rolls can no longer change."""
    for who, deed in list(play.deeds.items()):
        counted = deed.purpose.scene_roll if isinstance(deed.purpose, Contest) else deed.purpose
        if isinstance(counted, SceneRoll) and counted.vehicle is None:
            del play.deeds[who]


def drop_support(play: Play) -> None:
    """Help that was given in a scene, and never used, ends with it."""
    for who in [who for who, sheet in play.sheets.items() if sheet.support]:
        play.update(who, support={})


def begin(play: Play, episode: Episode) -> None:
    close_rolls(play)
    put(play, episode)


def checked_rounds(rounds: int) -> int:
    if not 1 <= rounds <= MOST_ROUNDS:
        raise Refusal(f"Uma cena dura de 1 a {MOST_ROUNDS} rodadas.")
    return rounds


def write(play: Play, place: int, tally: Tally) -> None:
    """A reroll writes over the tally of the roll that it replaces, in that one's round."""
    episode = play.scene.episode
    assert episode
    tallies, now = episode.tallies, max(episode.round, 1)
    tally = replace(tally, round=tallies[place].round if place < len(tallies) else now)
    now = episode.round if tally.move == "place" else now
    put(play, replace(episode, round=now, tallies=(*tallies[:place], tally, *tallies[place + 1 :])))


def close(play: Play, outcome: Outcome) -> None:
    assert play.scene.episode
    close_rolls(play)
    put(play, replace(play.scene.episode, closed_as=outcome))


def as_it_stands(play: Play, episode: Episode) -> Outcome:
    """How a scene comes out if the table stops it now."""
    match episode:
        case Task() | Encounter():
            is_won = episode.tokens >= episode.goal
        case Conflict():
            is_won = episode.tokens > 0
        case Battle():
            is_won = episode.left(episode.ours) > episode.left(1 - episode.ours)
        case Chase():
            theirs = [who for who in episode.positions if who not in episode.members]
            is_won = bool(theirs) and all(play[who].is_out for who in theirs)
    return "won" if is_won else "lost"


def next_round(play: Play) -> None:
    """Cards have been dealt."""
    if task := running(play, Task):
        if task.round >= task.rounds:
            close(play, "lost")
        else:
            put(play, replace(task, round=task.round + 1))
    elif chase := running(play, Chase):
        put(play, replace(chase, round=chase.round + 1))


def forget(play: Play, who: int) -> None:
    """What the character won for a task stays won."""
    if not (episode := play.scene.episode) or who not in episode.people:
        return
    episode = replace(
        episode,
        members=tuple(one for one in episode.members if one != who),
        tallies=tuple(replace(one, who=None) if one.who == who else one for one in episode.tallies),
        closed_as=episode.state,
    )
    if isinstance(episode, Conflict) and episode.listener == who:
        episode = replace(episode, listener=None)
    if isinstance(episode, Battle):
        first, second = (
            replace(one, commander=None) if one.commander == who else one for one in episode.armies
        )
        episode = replace(episode, armies=(first, second))
    put(play, episode)
