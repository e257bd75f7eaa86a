"""Moving, and the other things that fill a turn."""

from assistant.handlers import handles
from assistant.handlers.savage_worlds import people
from assistant.handlers.savage_worlds.situations import situation
from assistant.handlers.savage_worlds.telling import tell
from assistant.handlers.savage_worlds.turns import tell_order, waiting_one
from assistant.turn import Turn
from assistant.turn.access import PLAY
from assistant.wording.common import counted, signed
from assistant.wording.markup import title
from assistant.wording.savage_worlds.tracker import together
from assistant.wording.sheets import figure
from grammar.commands.savage_worlds.movement import DeclareActions, Manoeuvre, Move, Run, Withdraw
from rules.names import Condition
from rules.savage_worlds import actions, conditions, movement, turns


@handles(Run, "run", example="corro", access=PLAY)
def run(turn: Turn, command: Run) -> None:
    who = people.doer(turn, command.actor)
    how, play = situation(turn, command.manner), turn.play()
    sides, face, added = movement.run(play, who, how)
    pace = movement.pace(play, who)
    turn.report.result(total=(squares := pace + (play[who].stance.ran or 0)))
    play.remark("  ".join([f"Movimentação {pace} + d{sides} [{face}]", *map(signed, added)]))
    play.remark("O dado de corrida não dá Ás, e as ações deste turno levam -2.", "rulebook")
    if not play.fight:
        each_round, minutes = movement.long_run(play, who)
        play.remark(
            f"Numa corrida longa, são {each_round} quadros por rodada, por {minutes} minutos.", "general"
        )
    tell(turn, play, f"{play[who].name} corre → {title(counted(squares, 'quadro'))}")


@handles(Move, "move", example="ando 4 quadros", access=PLAY)
def move(turn: Turn, command: Move) -> None:
    turn.report.understood(squares=command.manner.distance)
    who = people.present(turn, command.actor)
    how, play = situation(turn, command.manner), turn.play()
    cost, left = movement.move(play, who, squares := how.distance or 0, how)
    turn.report.result(cost=cost, left=left)
    price = "" if cost == squares else f", ao custo de {cost}"
    tell(
        turn,
        play,
        f"{play[who].name} se move {counted(squares, 'quadro')}{price}. "
        f"Movimentação que sobra: {title(left)}.",
    )


@handles(Withdraw, "withdraw", example="me afasto do Goblin 1", access=PLAY)
def withdraw(turn: Turn, command: Withdraw) -> None:
    who, foes = people.present(turn, command.actor), people.others(turn, command.foes)
    movement.withdraw(play := turn.play(), who, foes, command.manner.overruled)
    tell(turn, play, f"{play[who].name} se afasta de {together([play[one].name for one in foes])}.")


@handles(
    Manoeuvre, "defend", "aim", "hold", "act", "stand", "drop", "jump", example="me defendo", access=PLAY
)
def manoeuvre(turn: Turn, command: Manoeuvre) -> None:
    turn.report.understood(intent=command.kind)
    who = waiting_one(turn, command) if command.kind == "act" else people.present(turn, command.actor)
    how, play = situation(turn, command.manner), turn.play()
    name = play[who].name
    match command.kind:
        case "defend":
            turns.spend_whole_turn(play, who, Condition.DEFENDING, how.overruled)
            parry = figure(play[who], "Aparar", play.catalog)
            play.remark("O +4 vale até começar o seu próximo turno.", "general")
            tell(turn, play, f"{name} se defende: {title(parry)}.")
        case "aim":
            turns.spend_whole_turn(play, who, Condition.AIMING, how.overruled)
            play.remark(
                "O próximo tiro ignora até 4 de distância, Cobertura ou local, ou ganha +2.", "general"
            )
            tell(turn, play, f"{name} passa o turno mirando.")
        case "hold":
            turns.hold(play, who)
            play.offer("Para agir depois", f"{name} age")
            play.offer("Para passar na frente de alguém", f"{name} interrompe")
            tell_order(turn, play, f"{name} aguarda.", whole=False)
        case "act":
            turns.take_held_turn(play, who)
            tell_order(turn, play, f"{name} usa o turno que guardava.", whole=False)
        case "stand":
            left = movement.stand_up(play, who, how.overruled)
            tell(turn, play, f"{name} se levanta. Movimentação que sobra: {title(left)}.")
        case "drop":
            actions.require_able(play, who, how.overruled, shaken_too=False)
            conditions.impose(play, who, Condition.PRONE)
            tell(turn, play, f"{name} se joga no chão.")
        case "jump":
            squares = movement.jump(play, who, how)
            play.remark("É 1 quadro para a frente, ou 2 com corrida; para cima, meio quadro.", "rulebook")
            tell(turn, play, f"{name} salta {title(counted(squares, 'quadro'))}.")


@handles(DeclareActions, "declare_actions", example="declaro 2 ações", access=PLAY)
def declare_actions(turn: Turn, command: DeclareActions) -> None:
    turn.report.understood(count=command.count)
    who = people.present(turn, command.actor)
    turns.declare_actions(play := turn.play(), who, command.count)
    if penalty := actions.EACH_FURTHER_ACTION * (command.count - 1):
        play.remark(f"Todas levam {penalty}, a primeira também.", "general")
    tell(turn, play, f"{play[who].name} declara {counted(command.count, 'ação', 'ações')}.")
