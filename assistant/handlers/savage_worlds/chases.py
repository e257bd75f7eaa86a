"""Laying a chase out, and moving in it."""

from assistant.handlers import handles, who
from assistant.handlers.savage_worlds import people, scenes, vehicles
from assistant.handlers.savage_worlds.situations import know, situation
from assistant.handlers.savage_worlds.telling import tell
from assistant.turn import Turn
from assistant.turn.access import PLAY, RULING
from assistant.wording.common import shortened
from grammar.commands.base import Candidates
from grammar.commands.savage_worlds.chases import ChaseMove, TakePlace
from grammar.commands.savage_worlds.scenes import ShowScene, StartChase
from rules.refusal import Refusal
from rules.savage_worlds.scenes import chases, running, track
from rules.savage_worlds.state.episodes import Chase

_HEADINGS = {"flee": "tenta fugir", "complication": "enfrenta a complicação"}


def _skill(turn: Turn, candidates: Candidates) -> list[str]:
    if not (names := who.meanings(turn, candidates).get("savage_worlds")):
        raise Refusal("Isso não é uma perícia nem um atributo de Savage Worlds.")
    return names


@handles(
    StartChase, "scene", example="começa uma perseguição: Ana na carta 4, Bruno na carta 1", access=RULING
)
def start_chase(turn: Turn, command: StartChase) -> None:
    if command.is_only_the_row and running.running(turn.play(), Chase):
        scenes.show_scene.instead(turn, ShowScene("chase"))
        return
    scenes.make_way(turn, "chase")
    placed = [
        (one, placing) for placing in command.placings for one in scenes.participants(turn, (placing.people,))
    ]
    play, skill = turn.play(), _skill(turn, command.skill)[0] if command.skill else ""
    length = chases.ROW if command.length is None else command.length
    chases.start(play, length, command.increment or chases.INCREMENT, skill)
    for one, placing in placed:
        usual = min(chases.HEAD_START, length) if placing.flees else 1
        chases.place(play, one, usual if placing.card is None else placing.card)
    if unplaced := [one for one, placing in placed if placing.card is None]:
        play.offer("Escolhi as cartas de largada. Para mudar", f"{play[unplaced[0]].name} na carta 2")
    if command.strangers:
        play.remark(f"Não há ficha de “{shortened(command.strangers)}”: crie e diga em que carta entram.")
    scenes.keep(turn, play)


@handles(TakePlace, "scene", example="", access=RULING)
def take_place(turn: Turn, command: TakePlace) -> None:
    turn.report.understood(kind="chase")
    mover = people.present(turn, command.actor)
    chases.place(play := turn.play(), mover, command.card)
    scenes.keep(turn, play)


@handles(ChaseMove, "chase_move", example="Ana avança na perseguição", access=PLAY)
def chase_move(turn: Turn, command: ChaseMove) -> None:
    turn.report.understood(modifier=command.manner.typed_modifier, move=command.move)
    named = people.present(turn, command.actor)
    running.current(turn.play(), Chase)
    mover = vehicles.driver_of(turn, named)
    name, how = turn.sheet(mover).name, situation(turn, command.manner)
    if command.move == "evade":
        chases.evade(play := turn.play(), mover, how)
        tell(turn, play, f"{name} faz uma manobra evasiva.")
        return
    trait = chases.skill_of(turn.play(), mover)
    if command.trait:
        trait = who.on_sheet(turn, turn.sheet(mover), _skill(turn, command.trait))
    turn.report.understood(trait=trait)
    know(turn, mover, trait)
    play = turn.play()
    match command.move:
        case "flee":
            chases.flee(play, mover, trait, how)
        case "complication":
            chases.face_complication(play, mover, trait, how)
        case way:
            chases.change_position(play, mover, trait, way, command.is_an_action, how)
    tell(turn, play, f"{name} {_HEADINGS.get(command.move, 'manobra')} com {trait}", mover)
    turn.report.result(position=track.card_number(play, running.rolled_in(play, Chase), mover))
