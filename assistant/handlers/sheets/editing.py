"""Changing what is written on a sheet."""

from typing import cast

from assistant.handlers import handles, new_sheets, who
from assistant.handlers.sheets import creation, fields
from assistant.turn import Turn
from assistant.turn.access import SHEETWORK
from assistant.wording import sheets
from assistant.wording.common import indented, is_unnamed, listed, sheet_of
from assistant.wording.markup import faint, quoted, title
from assistant.wording.savage_worlds import offers
from grammar.commands.base import StatedDie
from grammar.commands.new_sheets import Create
from grammar.commands.sheets import ChangePick, Forget, NewSkill, Rename, SetKind, SetValue, ShiftValue
from grammar.lexing.scanner import name_key
from rules.catalog.entries import Edge, Rank, System
from rules.d100 import sheet as d100
from rules.names import Resource
from rules.records import replace
from rules.refusal import Refusal
from rules.savage_worlds import advancement, injuries
from rules.savage_worlds.character import derived, editing, races
from rules.savage_worlds.character import sheet as savage
from rules.savage_worlds.character.sheet import Role, SavageSheet
from rules.table import Sheet


def _system_of(value: StatedDie | int | float) -> System:
    return "savage_worlds" if isinstance(value, StatedDie) else "d100"


def announce(turn: Turn, owner: int, sheet: Sheet, text: str) -> None:
    """Says the change, and what moved with it."""
    before = turn.sheet(owner)
    turn.put(owner, sheet)
    lines = [text]
    if isinstance(before, SavageSheet) and isinstance(sheet, SavageSheet):
        pairs = (
            [sheets.figure(one, name, turn.catalog) for one in (before, sheet)] for name in editing.STATED
        )
        if moved := [now for was, now in pairs if was != now and now not in text]:
            lines.append(f"  Agora tem {listed(moved)}.")
        lines += indented(sheets.incapacitation(before, sheet))
        lines += indented(offers.after_harm(turn.play(), owner, before, by_a_hit=False))
    turn.report.tell(*lines)
    turn.report.explain(*lines, *sheets.explanation(sheet, turn.catalog))


@handles(SetValue, "edit", "adjust", example="meu Lutar é d10", access=SHEETWORK)
def set_value(turn: Turn, command: SetValue) -> None:
    meanings = who.meanings(turn, command.stat)
    is_resource = command.stat[0] in (*savage.RESOURCES, *d100.RESOURCES) and not command.maximum
    if is_resource:
        turn.report.understood(intent="adjust", resource=command.stat[0])
    value_decides = len(meanings) > 1 and not command.actor.candidates
    owner = who.performer(
        turn, command.actor, [_system_of(command.value)] if value_decides else list(meanings)
    )
    before = turn.sheet(owner)
    name = who.on_sheet(turn, before, meanings[before.system])
    if command.maximum:
        sheet = fields.with_maximum(turn, before, name, command.value)
    elif is_unnamed(before.name):  # it grows in mid-game, when a pool need not be full
        sheet = fields.with_field(turn, before, name, command.value)
    else:
        sheet = fields.with_stated(turn, before, name, command.value)
    if command.is_final and isinstance(sheet, SavageSheet):
        sheet = creation.with_final_die(turn, sheet, name)
    if is_resource:
        turn.report.understood(delta=sheet.amount(name) - before.amount(name))
        turn.report.result(value=sheet.amount(name))
    announce(turn, owner, sheet, _noted(turn, sheet, name))


@handles(ShiftValue, "edit", example="aumenta o Arremessar do Doom em 5", access=SHEETWORK)
def shift_value(turn: Turn, command: ShiftValue) -> None:
    owner = who.performer(turn, command.actor, who.BOTH)
    before = turn.sheet(owner)
    name = who.on_sheet(turn, before, who.meanings(turn, command.stat).get(before.system) or command.stat)
    if isinstance(before, SavageSheet):
        example = quoted(f"{name} de {before.name} é {'8' if name in derived.FIGURES else 'd8'}")
        raise Refusal(f"Em Savage Worlds, diga o valor novo, como em {example}.")
    was = who.known_value(turn, owner, name)
    sheet = fields.with_field(turn, turn.sheet(owner), name, was + command.by)
    announce(turn, owner, sheet, f"{_noted(turn, sheet, name).removesuffix('.')} (era {was}).")


def _noted(turn: Turn, sheet: Sheet, name: str) -> str:
    if isinstance(sheet, SavageSheet) and name in derived.FIGURES:
        written = sheets.figure(sheet, name, turn.catalog)
    elif isinstance(sheet, SavageSheet) and name in sheet.traits:
        written = sheets.as_written(sheet, name, turn.catalog)
    else:
        written = f"{name} {sheet.traits[name] if name in sheet.traits else sheets.level_of(sheet, name)}"
        written = (
            f"{name} {sheet.value(name)}"
            if isinstance(sheet, d100.D100Sheet) and name in (d100.LEVEL, "SV")
            else written
        )
    return f"Anotei na {sheet_of(sheet.name)}: {title(written)}."


@handles(NewSkill, "edit", example="Doom ganha a perícia Nadar 30", access=SHEETWORK)
def new_skill(turn: Turn, command: NewSkill) -> None:
    rating = command.rating
    systems = who.BOTH if command.actor.candidates else [_system_of(rating.value)]
    owner = who.performer(turn, command.actor, systems)
    name = fields.field_name(turn, turn.sheet(owner), rating)
    sheet = fields.with_field(turn, turn.sheet(owner), name, rating.value)
    announce(turn, owner, sheet, _noted(turn, sheet, name))


@handles(ChangePick, "edit", example="Ana ganha a Vantagem Ligeiro", access=SHEETWORK)
def change_pick(turn: Turn, command: ChangePick) -> None:
    noun = "Vantagem" if command.pick.kind == "edge" else "Complicação"
    owner = who.performer(turn, command.actor, ["savage_worlds"])
    before, entry = turn.savage_sheet(owner), fields.entry_named(turn, command.pick)
    assert entry is not None
    turn.report.understood(entry=entry.name)
    if command.gained:
        sheet = fields.with_pick(turn, before, command.pick, entry)
    else:
        sheet = _without(before, entry.name, isinstance(entry, Edge), command.pick.note)
        if sheet == before:
            raise Refusal(f"{before.name} não tem a {noun} {entry.name}.")
    if command.is_a_guess:
        turn.ask.confirm(f"Anoto a {noun} {entry.name} na {sheet_of(sheet.name)}?")
    verb = "ganha" if command.gained else "perde"
    announce(turn, owner, sheet, f"{sheet.name} {verb} a {noun} {title(entry.name)}.")
    if (
        command.gained
        and isinstance(entry, Edge)
        and (missing := editing.unmet_requirements(races.with_racial_dice(before, turn.catalog), entry))
    ):
        turn.report.tell(faint(f"  Anotei mesmo sem os requisitos: {listed(missing)}."))
    benes = derived.starting_benes(turn.savage_sheet(owner), turn.catalog)
    if before.origin != "draft" and benes != derived.starting_benes(before, turn.catalog):
        turn.report.tell(faint(f"  Os Benes de agora não mudam; cada sessão passa a começar com {benes}."))


def _without(sheet: SavageSheet, name: str, is_edge: bool, note: str) -> SavageSheet:
    held = sheet.edges if is_edge else sheet.hindrances
    gone = [
        at
        for at, pick in enumerate(held)
        if pick.name == name and name_key(note) in ("", name_key(pick.note))
    ]
    kept = tuple(pick for at, pick in enumerate(held) if at not in gone[-1:])
    return replace(sheet, edges=kept) if is_edge else replace(sheet, hindrances=kept)


@handles(Rename, "edit", example="renomeia Goblin 1 para Chefe", access=SHEETWORK)
def rename(turn: Turn, command: Rename) -> None:
    if not turn.table.characters:
        new_sheets.create.instead(turn, Create(command.name))
        return
    owner = who.performer(turn, command.actor, who.BOTH)
    before, name = turn.sheet(owner), creation.checked_name(command.name)
    if name_key(name) != name_key(before.name) and who.is_taken(turn, name):
        raise Refusal(
            f"A mesa já tem alguém com o nome {name}. Para jogar com essa ficha, diga “sou {name}”."
        )
    if not command.actor.candidates and not is_unnamed(before.name):
        turn.ask.confirm(f"Troco o nome de {before.name} para {name}?")
    house = turn.table.house
    aliases = {alias: name if meaning == before.name else meaning for alias, meaning in house.aliases.items()}
    turn.table = turn.table.with_house(replace(house, aliases=aliases))
    turn.report.result(name=name)
    announce(turn, owner, replace(before, name=name), f"{before.name} agora se chama {title(name)}.")


@handles(SetKind, "edit", example="Bruno é Veterano", access=SHEETWORK)
def set_kind(turn: Turn, command: SetKind) -> None:
    if kind := command.character_class:
        chosen = replace(
            turn.d100_sheet(owner := who.performer(turn, command.actor, ["d100"])), character_class=kind
        )
        announce(turn, owner, chosen, f"Anotei na {sheet_of(chosen.name)}: {title(kind)}.")
        return
    owner = who.performer(turn, command.actor, ["savage_worlds"])
    sheet = turn.savage_sheet(owner)
    if command.role == "d100":
        raise Refusal("Uma ficha não muda de sistema: crie outra.")
    if command.role == "player" and command.keeps_side and sheet.role != "player":
        command = replace(command, role="villain")
    if command.role == sheet.role:
        turn.report.tell(f"A {sheet_of(sheet.name)} já é de {title(sheets.role(sheet))}.")
        return
    if command.role:
        sheet = replace(
            sheet, role=cast(Role, command.role), is_ally=sheet.is_ally and command.role != "player"
        )
        sheet = sheet.with_amount(Resource.BENES, derived.starting_benes(sheet, turn.catalog))
    elif command.rank != sheet.rank:
        sheet = advancement.with_rank(sheet, cast(Rank, command.rank))
    heading = f"Anotei na {sheet_of(sheet.name)}: {title(command.rank or sheets.role(sheet))}."
    announce(turn, owner, sheet, heading)


@handles(Forget, "edit", example="Bruno perde a perícia Provocar", access=SHEETWORK)
def forget(turn: Turn, command: Forget) -> None:
    owner = who.performer(turn, command.actor, who.BOTH if command.skill else ["savage_worlds"])
    sheet = turn.sheet(owner)
    if command.skill:
        if (name := who.on_sheet(turn, sheet, command.skill)) not in sheet.traits:
            raise Refusal(f"{sheet.name} não tem {name}.")
        if isinstance(sheet, SavageSheet):
            sheet = editing.with_trait(sheet, name, None, turn.catalog)
        else:
            sheet = replace(sheet, traits={one: value for one, value in sheet.traits.items() if one != name})
    else:
        health = turn.savage_sheet(owner).health
        if not (names := [injuries.described(one) for one in health.injuries]):
            raise Refusal(f"{sheet.name} não tem lesões.")
        place = names.index(name := turn.ask.choice("Qual lesão?", list(dict.fromkeys(names))))
        kept = health.injuries[:place] + health.injuries[place + 1 :]
        sheet = replace(turn.savage_sheet(owner), health=replace(health, injuries=kept))
    announce(turn, owner, sheet, f"Tirei da {sheet_of(sheet.name)}: {title(name)}.")
