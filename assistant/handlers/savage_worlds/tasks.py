"""Starting a dramatic task, a quick encounter or a social conflict."""

from assistant.handlers import handles
from assistant.handlers.savage_worlds import listeners, rolls, scenes
from assistant.turn import Turn
from assistant.turn.access import PLAY, RULING
from assistant.wording.common import cited
from grammar.commands.base import PLAINLY, Actor, StatedDie
from grammar.commands.savage_worlds.rolls import Oppose
from grammar.commands.savage_worlds.scenes import Argue, StartConflict, StartEncounter, StartTask
from rules.records import replace
from rules.refusal import Refusal
from rules.savage_worlds.scenes import running, tasks
from rules.savage_worlds.state.episodes import Conflict


def _size(turn: Turn, command: StartTask, heads: int) -> tuple[int, int, str]:
    """The tokens and the rounds, with a word on whatever the phrase left open."""
    goal, rounds = command.goal, command.rounds
    if goal is not None and rounds is not None:
        return goal, rounds, ""
    fitting = (
        name for name, own in tasks.LEVELS.items() if goal in (None, own[0]) and rounds in (None, own[1])
    )
    if not (level := command.level or next(fitting, "")):
        if goal is None:
            return turn.ask.number("Quantos marcadores a tarefa pede?"), rounds or 0, ""
        return goal, turn.ask.number("Em quantas rodadas?"), ""
    rounds = tasks.LEVELS[level][1] if rounds is None else rounds
    if goal is None and heads > 1:
        return heads * rounds, rounds, f"Tarefa {level}, em grupo: 1 marcador por pessoa e por rodada."
    note = "" if command.level else f"Usei os números da tarefa {level}. Para outros, repita com eles."
    return tasks.LEVELS[level][0] if goal is None else goal, rounds, note


def _people(turn: Turn, named: tuple[Actor, ...]) -> list[int]:
    found = scenes.participants(turn, named)
    for sheet in (sheet for sheet in map(turn.savage_sheet, found) if sheet.vehicle):
        raise Refusal(f"{sheet.name} é um veículo. Quem participa é quem vai a bordo.")
    return found


@handles(StartTask, "scene", example="tarefa dramática: 6 marcadores em 4 rodadas", access=RULING)
def start_task(turn: Turn, command: StartTask) -> None:
    scenes.make_way(turn, "dramatic_task")
    members = _people(turn, command.people)
    goal, rounds, note = _size(turn, command, len(members))
    tasks.start_task(play := turn.play(), members, goal, rounds)
    if note:
        play.remark(note, "general")
    scenes.keep(turn, play)


@handles(StartEncounter, "scene", example="começa um encontro rápido perigoso", access=RULING)
def start_encounter(turn: Turn, command: StartEncounter) -> None:
    scenes.make_way(turn, "quick_encounter")
    named, play = _people(turn, command.people), turn.play()
    # Foes who are named are what the encounter is about, and roll nothing.
    tasks.start_encounter(play, list(filter(play.sides_with_players, named)), command.is_dangerous)
    scenes.keep(turn, play)


@handles(StartConflict, "scene", example="começa um conflito social da Ana contra o Bruno", access=RULING)
def start_conflict(turn: Turn, command: StartConflict) -> None:
    scenes.make_way(turn, "social_conflict")
    speakers, play = _people(turn, command.people), turn.play()
    if command.opponent:
        theirs = _people(turn, (command.opponent,))
    else:
        theirs = [one for one in speakers if not play.sides_with_players(one)]
        speakers = [one for one in speakers if one not in theirs]
    if command.spirit and theirs:
        raise Refusal(
            f"{play[theirs[0]].name} já tem ficha, e resiste com o Espírito dela. Repita sem o dado."
        )
    if command.spirit:
        theirs, play = [listeners.stranger(turn, "", StatedDie(command.spirit))], turn.play()
    rounds = tasks.CONFLICT_ROUNDS if command.rounds is None else command.rounds
    tasks.start_conflict(play, speakers, next(iter(theirs), None), rounds)
    scenes.keep(turn, play)


@handles(Argue, "opposed_roll", example="", access=PLAY)
def argue(turn: Turn, command: Argue) -> None:
    listener = running.current(turn.play(), Conflict).listener
    if command.stranger:
        listener = listeners.stranger(turn, *command.stranger)
    target = command.target or Actor((turn.sheet(listener or listeners.unsaid(turn)).name,))
    trait, manner = tasks.PERSUASION, command.manner
    if command.threatens:
        trait, manner = tasks.THREAT, replace(manner, options=(*manner.options, (running.INSIDE,)))
    rolls.oppose.instead(turn, Oppose(command.actor, (trait,), target, (tasks.SPIRIT,), manner, PLAINLY))
    if command.threatens:
        turn.report.tell(cited(f"  {trait} contou como argumento, no lugar de {tasks.PERSUASION}.", "house"))
    turn.report.understood(modifier=command.manner.typed_modifier)
