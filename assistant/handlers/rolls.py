"""A roll of a trait, in whichever game the roller plays."""

from assistant.dialogue.questions import Question
from assistant.handlers import handles, who
from assistant.handlers.d100 import checks
from assistant.handlers.savage_worlds import rolls as savage
from assistant.turn import Turn
from assistant.turn.access import PLAY
from assistant.wording.common import mid_sentence
from grammar.commands.base import StatedDie
from grammar.commands.rolls import RollTrait
from rules.catalog.entries import System, UniqueSkill
from rules.d100.sheet import with_value
from rules.records import replace
from rules.savage_worlds.character.sheet import SavageSheet

PERCENTILE = StatedDie(100)


@handles(RollTrait, "trait_roll", example="rolo Lutar com ampliação", access=PLAY)
def roll_trait(turn: Turn, command: RollTrait) -> None:
    meanings = who.rollable(turn, command.trait)
    turn.report.understood(
        trait=command.trait[0],
        modifier=command.manner.typed_modifier,
        difficulty=command.manner.difficulty
        if "d100" in meanings or isinstance(command.manner.difficulty, int)
        else None,
        needs_raise=command.manner.needs_raise,
    )
    roller = who.existing(turn, command.actor, list(meanings))
    if roller is None:
        roller, command = _first_sheet(turn, command, meanings)
    sheet = turn.sheet(roller)
    trait = who.on_sheet(turn, sheet, meanings[sheet.system], command.area)
    turn.report.understood(trait=trait)
    if _may_be_another_games(turn, command, roller, trait):
        whom = mid_sentence(sheet.name)
        turn.ask.confirm(f"Só conheço {trait} como Perícia Única do d100. Rolo para {whom}?")
    if isinstance(sheet, SavageSheet):
        savage.roll_trait(turn, roller, trait, command)
    else:
        checks.roll(turn, roller, trait, command)


def _may_be_another_games(turn: Turn, command: RollTrait, roller: int, trait: str) -> bool:
    """Said by a Savage Worlds player, "rola a reação" is hardly about somebody else's d100 sheet."""
    is_borrowed = turn.me not in (None, roller) and not (command.actor.is_named or command.actor.first_person)
    return is_borrowed and bool(turn.catalog.get(UniqueSkill, trait, turn.sheet(roller).system))


def _first_sheet(turn: Turn, command: RollTrait, meanings: dict[System, list[str]]) -> tuple[int, RollTrait]:
    """Where both games have the trait, its value tells which one is being played."""
    system, names = next(iter(meanings.items()))
    if command.die == PERCENTILE and "d100" in meanings:
        return who.start_sheet(turn, "d100"), command
    if len(meanings) == 1 or command.die or command.manner.needs_raise:
        return who.start_sheet(turn, system, unasked=bool(command.die)), command
    text = f"Quanto você tem de {names[0]}? (um dado, em Savage Worlds; um número, no d100)"
    value = turn.ask.answer(Question("die_or_number", text, about=names[0])).value
    if not isinstance(value, int):
        roller = who.start_sheet(turn, "savage_worlds")
        return roller, replace(command, die=value if isinstance(value, StatedDie) else None)
    roller = who.start_sheet(turn, "d100")
    sheet = turn.d100_sheet(roller)
    turn.put(roller, with_value(sheet, who.on_sheet(turn, sheet, meanings["d100"], command.area), value))
    return roller, command
