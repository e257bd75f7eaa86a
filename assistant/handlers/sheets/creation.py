"""Naming a new sheet, and writing on it all that a line states."""

from collections.abc import Iterable
from itertools import count, islice
from typing import cast

from assistant.handlers.sheets import belongings, fields
from assistant.library.creature_words import race_named
from assistant.limits import MOST_CHARACTERS
from assistant.text.cleaning import straightened
from assistant.turn import Turn
from assistant.wording import sheets
from assistant.wording.common import capitalised
from assistant.wording.markup import faint
from grammar.commands.base import Rating, StatedPick
from grammar.commands.new_sheets import Create
from grammar.lexing.scanner import name_key
from rules.catalog.entries import Attribute, Rank, Skill
from rules.d100 import sheet as d100
from rules.names import Resource
from rules.records import replace
from rules.refusal import Refusal
from rules.savage_worlds.character import derived, editing, races
from rules.savage_worlds.character.sheet import SavageSheet
from rules.table import Sheet

LONGEST_NAME = 40
MOST_NAMES_LISTED = 4
_TO_FIGHT = ("Lutar", "Atirar")


def checked_name(typed: str) -> str:
    name = capitalised(straightened(typed)).rstrip(".!")
    if not any(char.isalpha() for char in name):
        raise Refusal("Um nome precisa ter pelo menos uma letra.")
    if len(name) > LONGEST_NAME:
        raise Refusal(f"Um nome pode ter até {LONGEST_NAME} caracteres.")
    if name_key(name) in ("eu", "me", "mim"):
        raise Refusal(f"“{name}” não serve de nome, pois já quer dizer quem está falando.")
    return name


def new_names(turn: Turn, typed: str, how_many: int, numbered: bool = False) -> list[str]:
    """Several take the first numbers that are free. A name with no number counts as the first."""
    name = checked_name(typed)
    if not 1 <= how_many <= MOST_CHARACTERS:
        raise Refusal(f"Dá para criar de 1 a {MOST_CHARACTERS} personagens de uma vez.")
    if how_many == 1 and not numbered:
        return [name]
    taken = {name_key(other.name) for other in turn.table.characters.values()}
    names = (f"{name} {number}" for number in count(1 + (numbered and name_key(name) in taken)))
    return list(islice((one for one in names if name_key(one) not in taken), how_many))


def with_picks(turn: Turn, sheet: Sheet, picks: Iterable[StatedPick]) -> Sheet:
    for pick in picks:
        if pick.kind == "gear":
            sheet = belongings.with_gear(turn, sheet, pick)
        else:
            sheet = fields.with_pick(turn, sheet, pick, fields.entry_named(turn, pick))
    return sheet


def filled(turn: Turn, sheet: Sheet, command: Create) -> Sheet:
    sheet = with_picks(turn, sheet, command.picks)
    if isinstance(sheet, SavageSheet):
        sheet = races.with_race(sheet, race_named(turn.catalog, command.race), turn.catalog)
        benes, money = (
            derived.starting_benes(sheet, turn.catalog),
            derived.starting_money(sheet, turn.catalog),
        )
        rank = cast(Rank, command.rank or sheet.rank)
        sheet = replace(
            sheet, rank=rank, resources={**sheet.resources, Resource.BENES: benes, Resource.MONEY: money}
        )
    elif (race := race_named(turn.catalog, command.race)) and race.name != races.HUMAN:
        raise Refusal(f"{race.name} é uma raça de Savage Worlds.")
    elif command.rank:
        raise Refusal(f"Uma ficha de d100 não tem Estágio, como {command.rank}.")
    return with_ratings(turn, sheet, command)


def with_ratings(turn: Turn, sheet: Sheet, command: Create) -> Sheet:
    ratings: dict[str, Rating] = {}
    if (rest := command.other_attributes) is not None:
        for name in (one.name for one in turn.catalog.all(Attribute, sheet.system)):
            sheet = (
                fields.with_field(turn, sheet, name, rest.value)
                if name not in d100.FREE_FIELDS or sheet.system != "d100"
                else sheet
            )
        # A player's skills are bought one by one, but a foe with "d6 em tudo" can fight.
        if rest.is_of_skills_too and isinstance(sheet, SavageSheet) and sheet.role != "player":
            for name in (
                *(one.name for one in turn.catalog.all(Skill, sheet.system) if one.core),
                *_TO_FIGHT,
            ):
                sheet = fields.with_field(turn, sheet, name, rest.value)
    for rating in command.ratings:
        name = fields.field_name(turn, sheet, rating)
        if ratings.setdefault(name, rating).value != rating.value:
            raise Refusal(f"A ficha traz dois valores para {name}.")
    # A stated Aparar or Resistência stands, so it is written after all that it depends on.
    for name in sorted(ratings, key=lambda name: name in editing.STATED or name == Resource.STRESS):
        if (armor := ratings[name].armor) is not None:
            if not (isinstance(sheet, SavageSheet) and name == "Resistência"):
                raise Refusal(f"Só a Resistência traz a Armadura entre parênteses, e {name} não.")
            sheet = editing.with_total_armor(sheet, armor, turn.catalog)
        sheet = _with_level(turn, sheet, name, ratings[name])
        if isinstance(sheet, SavageSheet) and not command.race_adds_dice:
            sheet = with_final_die(turn, sheet, name)
    return sheet


def with_final_die(turn: Turn, sheet: SavageSheet, trait: str) -> SavageSheet:
    sheet, too_low = races.with_final_dice(sheet, turn.catalog, [trait])
    turn.report.tell(*(faint(sheets.below_the_race(sheet, one, turn.catalog)) for one in too_low))
    return sheet


def _with_level(turn: Turn, sheet: Sheet, name: str, rating: Rating) -> Sheet:
    """A pool starts full, unless it is written as "Vida 12/20"."""
    sheet = fields.with_stated(turn, sheet, name, rating.value)
    if rating.maximum is None:
        is_power = name == Resource.POWER_POINTS
        return fields.with_maximum(turn, sheet, name, rating.value) if is_power else sheet
    if sheet.amount(name) > rating.maximum:
        raise Refusal(f"{name} {sheet.amount(name)} passa do máximo, {rating.maximum}.")
    return fields.with_maximum(turn, sheet, name, rating.maximum)
