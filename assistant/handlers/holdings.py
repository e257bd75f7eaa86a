"""Completing a sheet: its concept, and the figures that a new one of the d100 lacks."""

from assistant.handlers import handles, who
from assistant.handlers.d100 import creation as d100_creation
from assistant.handlers.sheets import creation, fields, writing
from assistant.handlers.sheets.editing import announce
from assistant.turn import Turn
from assistant.turn.access import SHEETWORK
from assistant.wording.common import capitalised, indented, listed, sheet_of
from assistant.wording.markup import title
from grammar.commands.holdings import AddPick, FillLatest, RollAttributes, SetConcept
from grammar.commands.new_sheets import Create
from rules.d100.sheet import ATTRIBUTES, D100Sheet
from rules.records import replace
from rules.refusal import Refusal
from rules.table import Table


def unfinished(table: Table) -> int | None:
    """The latest sheet, if it is of the d100 and still lacks attributes or skills."""
    sheet = table.characters[latest] if (latest := max(table.characters, default=0)) else None
    if not isinstance(sheet, D100Sheet) or sheet.draft or table.in_battle:
        return None
    return latest if len({name in ATTRIBUTES for name in sheet.traits}) < 2 else None


@handles(FillLatest, "edit", example="Investigação 60, Pistola 40", access=SHEETWORK)
def fill_latest(turn: Turn, command: FillLatest) -> None:
    if (owner := unfinished(turn.table)) is None:
        raise Refusal("Falta dizer de quem é a ficha, como em “Marta tem Investigação 60 e Pistola 40”.")
    turn.report.understood(actor=turn.sheet(owner).name)
    ratings = tuple(replace(one, listed_as_skill=True) for one in command.ratings)
    sheet = creation.with_ratings(turn, turn.sheet(owner), Create("", ratings=ratings))
    noted = [title(f"{fields.field_name(turn, sheet, one)} {one.value}") for one in ratings]
    announce(turn, owner, sheet, f"Anotei na {sheet_of(sheet.name)}: {listed(noted)}.")


@handles(AddPick, "edit", example="Doom tem a perícia única Correr", access=SHEETWORK)
def add_pick(turn: Turn, command: AddPick) -> None:
    owner, pick = who.performer(turn, command.actor, who.BOTH), command.pick
    sheet = creation.with_picks(turn, turn.sheet(owner), [pick])
    announce(turn, owner, sheet, f"Anotei na {sheet_of(sheet.name)}: {title(capitalised(pick.text))}.")


@handles(SetConcept, "edit", example="o conceito da Ana é mercenária", access=SHEETWORK)
def set_concept(turn: Turn, command: SetConcept) -> None:
    owner = who.performer(turn, command.actor, who.BOTH)
    sheet = writing.with_concept(turn.sheet(owner), command.concept)
    announce(turn, owner, sheet, f"Anotei na {sheet_of(sheet.name)}: {title(sheet.concept)}.")


@handles(RollAttributes, "edit", example="rola os atributos do Doom", access=SHEETWORK)
def roll_attributes(turn: Turn, command: RollAttributes) -> None:
    owner = who.existing(turn, command.actor, ["d100"])
    if not command.actor.is_named and d100_creation.draft_of(turn) is None:
        owner = unfinished(turn.table) or owner
    if owner is None:
        raise Refusal("Só os atributos do d100 saem nos dados, e a mesa não tem ficha desse sistema.")
    sheet = turn.d100_sheet(owner)
    turn.report.understood(actor=sheet.name)
    if any(name in sheet.traits for name in ATTRIBUTES):
        turn.ask.confirm(f"{sheet.name} já tem atributos. Rolo todos de novo, e a Sorte também?")
    if sheet.draft:
        turn.put(owner, replace(sheet, draft=replace(sheet.draft, method="Aleatório", placed=())))
    notes = d100_creation.roll_attributes(turn, owner)
    turn.report.tell(f"Rolei os atributos de {title(sheet.name)}:", *indented(notes))
