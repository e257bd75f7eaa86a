"""The odds of winning the dramatic task that is under way."""

from assistant.handlers import handles, who
from assistant.handlers.odds.replies import tell
from assistant.handlers.savage_worlds import scenes
from assistant.handlers.savage_worlds.situations import situation
from assistant.turn import Turn
from assistant.turn.access import READING
from assistant.wording.common import counted, indented
from assistant.wording.markup import faint, title
from assistant.wording.odds import dice_of, percent
from assistant.wording.savage_worlds.scenes import tokens
from grammar.commands.savage_worlds.scenes import TaskOdds
from rules.catalog.entries import Skill
from rules.odds import tasks as odds
from rules.refusal import Refusal
from rules.savage_worlds import actions, initiative
from rules.savage_worlds.character import editing
from rules.savage_worlds.character.sheet import Stance
from rules.savage_worlds.scenes import running
from rules.savage_worlds.state import cards
from rules.savage_worlds.state.episodes import Task
from rules.savage_worlds.state.play import Play
from rules.savage_worlds.state.trait_roll import TraitRoll

_ASSUMED = (
    "Nessa ordem, com uma carta e uma rolagem para cada um por rodada.",
    "Conto os paus e os Curingas, mas não Benes, Suporte nem cartas a mais.",
)


def _rollers(turn: Turn, task: Task, command: TaskOdds) -> list[int]:
    play = turn.play()
    if command.people.is_named or command.people.first_person:
        return scenes.participants(turn, (command.people,))
    if not (found := [one for one in task.members or play.players if not play[one].is_out]):
        raise Refusal("Não há ninguém de pé para cumprir a tarefa.")
    return found


def _trait(turn: Turn, task: Task, roller: int, command: TaskOdds) -> str:
    """The one named, else their last in the task, else anybody's last, else their best."""
    sheet = turn.savage_sheet(roller)
    if names := who.meanings(turn, command.trait).get("savage_worlds"):
        return who.on_sheet(turn, sheet, names)
    skills = [name for name in sheet.traits if turn.catalog.get(Skill, name)] or ["Atletismo"]
    best = max(skills, key=lambda name: sheet.attribute(name).steps)
    used = sorted(task.tallies, key=lambda tally: tally.who == roller)
    return used[-1].trait if used else best


def _prepared(turn: Turn, roller: int, trait: str, command: TaskOdds) -> TraitRoll:
    """As it is with no card, since each card's effect is counted apart."""
    play, how = turn.play(), situation(turn, command.manner)
    play.fight = None
    play.update(roller, stance=Stance(), support={})
    if command.die:
        die = editing.trait_die(command.die.sides, command.die.bonus)
        play[roller] = editing.with_trait(play[roller], trait, die, turn.catalog)
    return actions.roll(play, roller, trait, how, actions.tags_for(play, roller, trait, how, "action"))


def _chance(play: Play, task: Task, rolls: dict[int, TraitRoll]) -> float:
    fight = play.fight
    gone = fight.gone if fight else play.scene.discards
    shuffles = bool(fight and cards.JOKER in fight.drawn)
    rest = odds.TaskOdds(task.tokens, task.goal, cards.without(gone), shuffles)
    for one, roll in rolls.items() if task.round else ():
        slot = fight.slot_of(one) if fight else None
        if not task.has_moved(one) and not (slot and slot.state == "done"):
            rest.turn(roll, odds.kind_of(play.card_of(one)))
    present = (one for one, sheet in play.sheets.items() if initiative.takes_turns(sheet))
    units = initiative.units(play, set(present).difference(fight.absent if fight else (), rolls))
    for _ in range(task.rounds - task.round):
        rest.new_round()
        for drawn in (*rolls.values(), *[None] * len(units)):
            rest.turn(drawn)
    return rest.won


@handles(TaskOdds, "odds", example="qual a chance de vencer a tarefa?", access=READING)
def of_the_task(turn: Turn, command: TaskOdds) -> None:
    task = running.current(play := turn.play(), Task)
    rollers = _rollers(turn, task, command)
    rolls = {one: _prepared(turn, one, _trait(turn, task, one, command), command) for one in rollers}
    chance = _chance(play, task, rolls)
    turn.report.result(success=round(chance, 14))
    ahead = (
        f"mais {counted(task.rounds - task.round, 'rodada')}"
        if task.round
        else counted(task.rounds, "rodada")
    )
    missing = tokens(task.goal - task.tokens)
    heading = f"Tarefa Dramática: {title(percent(chance))} de juntar {missing}, com {ahead}."
    basis = (faint(f"{play[one].name}: {dice_of(roll)}") for one, roll in rolls.items())
    tell(turn, heading, *indented(basis), notes=_ASSUMED)
