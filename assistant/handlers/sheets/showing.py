"""Questions about the table, which change nothing."""

from assistant.handlers import handles, who
from assistant.handlers.sheets.view import sheet_view
from assistant.turn import Turn
from assistant.turn.access import ASKING, READING
from assistant.wording import listings, sheets
from assistant.wording.common import amount_of, sheet_of
from assistant.wording.d100.state import sv, thresholds
from assistant.wording.markup import faint, quoted, title
from assistant.wording.savage_worlds.tracker import together
from grammar.commands.base import Actor
from grammar.commands.sheets import Overview, ShowSheet
from rules.catalog.entries import System
from rules.d100 import sheet as d100
from rules.names import Resource
from rules.refusal import Refusal
from rules.savage_worlds import spares
from rules.savage_worlds.character import derived
from rules.savage_worlds.character import sheet as savage
from rules.savage_worlds.character.sheet import SavageSheet
from rules.savage_worlds.state.deeds import Attack
from rules.table import Sheet

HOW_TO_START = f"É só rolar ({quoted('rolo Lutar')}) ou criar uma ({quoted('ajuda fichas')})."


@handles(ShowSheet, "sheet", example="ficha", access=READING)
def show_sheet(turn: Turn, command: ShowSheet) -> None:
    meanings = who.meanings(turn, command.stat)
    actor = _shooter(turn, command) if command.listing == "ammunition" else command.actor
    if command.stat == (Resource.POWER_POINTS,):
        actor = _caster(turn, actor)
    systems: list[System] = ["d100"] if command.listing == "marks" else list(meanings)
    owner = who.existing(turn, actor, systems or who.BOTH)
    if owner is None:
        raise who.nobody(
            turn, f"Ainda não há ficha {'com esse valor' if command.stat else 'nesta mesa'}. {HOW_TO_START}"
        )
    sheet = turn.sheet(owner)
    is_with_players = isinstance(sheet, SavageSheet) and turn.play().sides_with_players(owner)
    turn.report.result(sheet=sheet_view(sheet, turn.catalog, is_with_players))
    if command.stat and sheet.system not in meanings:
        raise Refusal(f"{sheet.name} não tem essa perícia na ficha, e por isso não tem marcas nela.")
    if command.stat:
        name = who.on_sheet(turn, sheet, meanings[sheet.system])
        if command.listing == "marks" and isinstance(sheet, d100.D100Sheet):
            turn.report.tell(listings.marks(sheet, name))
        else:
            turn.report.tell(_one_value(turn, sheet, name))
    elif command.listing == "ammunition" and isinstance(sheet, SavageSheet):
        turn.report.tell(listings.ammunition(sheet, turn.catalog, command.thing))
    elif command.listing:
        turn.report.tell(listings.one_part(sheet, command.listing, turn.catalog))
    else:
        turn.report.tell(*sheets.whole(sheet, turn.catalog, house=turn.table.house))


def _shooter(turn: Turn, command: ShowSheet) -> Actor:
    """With nobody named, whoever fired last; or, of a named weapon, whoever has one."""
    if command.actor.is_named or command.actor.first_person or turn.speaker.is_player:
        return command.actor
    play, usual = turn.play(), who.implied(turn, command.actor, ["savage_worlds"])
    rolls = sorted(play.deeds.items(), key=lambda pair: -pair[1].order)
    likely = [one for one, deed in rolls if isinstance(deed.purpose, Attack) and deed.purpose.bullets]
    # A later roll closes the shot, but leaves the magazine short.
    likely += [
        one
        for one in (*turn.speaker.memory.actors, *play.sheets)
        if one in play.sheets and play[one].magazines
    ]
    if command.thing:
        everybody = (*likely, *(one for one in play.sheets if one == usual), *play.sheets)
        likely = [one for one in everybody if any(pick.name in command.thing for pick in play[one].gear)]
    recent = [one for one in turn.speaker.memory.actors if one in turn.table.characters]
    likely += [
        one
        for one in (*recent, *turn.table.characters)
        if isinstance(sheet := turn.sheet(one), d100.D100Sheet) and any(map(spares.is_ammunition, sheet.gear))
    ]
    return Actor((turn.sheet(likely[0]).name,)) if likely else command.actor


def _caster(turn: Turn, actor: Actor) -> Actor:
    """With nobody named, the latest to act of those who have Pontos de Poder."""
    if actor.is_named or actor.first_person or turn.speaker.is_player:
        return actor
    usual = who.implied(turn, actor, ["savage_worlds"])
    likely = (*turn.speaker.memory.actors, usual, *turn.play().sheets)
    casters = (one for one in likely if one is not None and who.is_a_caster(turn, one))
    return next((Actor((turn.sheet(one).name,)) for one in casters), actor)


def _one_value(turn: Turn, sheet: Sheet, name: str) -> str:
    if isinstance(sheet, d100.D100Sheet) and name in (*sheet.traits, "SV", d100.LEVEL):
        value = (
            thresholds(sheet.traits[name], turn.table.house) if name in sheet.traits else sheet.value(name)
        )
        return f"{sheet.name} tem {title(sv(sheet) if name == 'SV' else f'{name} {value}')}."
    if name in sheet.traits:
        return f"{sheet.name} tem {title(sheets.rating(sheet, name, turn.catalog))}."
    if isinstance(sheet, SavageSheet) and name in derived.FIGURES:
        parts = derived.FIGURES[name](sheet, turn.catalog)
        working = faint(f"  = {sheets.breakdown(parts)}") if len(parts) > 1 else "."
        return f"{sheet.name} tem {title(sheets.figure(sheet, name, turn.catalog))}{working}"
    if name in savage.RESOURCES or name in sheet.resources:
        ceiling = sheets.shown_ceiling(sheet, name)
        limit = "" if ceiling is None else f", de um máximo de {ceiling}"
        return f"{sheet.name} tem {title(amount_of(name, sheet.amount(name)))}{limit}."
    if isinstance(sheet, SavageSheet) and sheet.knows(name):
        return f"{sheet.name} não tem {name}, e rola d4 com -2."
    return f"A {sheet_of(sheet.name)} ainda não tem {name}."


@handles(Overview, "overview", example="como está a mesa?", access=ASKING)
def overview(turn: Turn, command: Overview) -> None:
    if not turn.table.characters:
        turn.report.tell(f"A mesa ainda não tem fichas. {HOW_TO_START}")
    me, table = turn.me, turn.table
    if (fight := table.scene.fight) and fight.up:
        up = together([table.characters[one].name for one in fight.up.members])
        turn.report.tell(
            f"Combate na rodada {fight.round}, vez de {title(up)}. As cartas: {quoted('ordem')}."
        )
    for owner, sheet in turn.cast:
        name = title(sheet.name) + (" (eu)" if owner == me else "")
        shown = sheets.status(sheet, turn.catalog) if turn.may_read(owner) else sheets.in_plain_sight(sheet)
        turn.report.tell(f"{name}: {' · '.join(shown)}" if shown else name)
