"""Guided creation, and checking any sheet against its rules."""

from typing import cast

from assistant.dialogue.questions import NAMING
from assistant.handlers import handles, who
from assistant.handlers.d100 import creation as d100_drafts
from assistant.handlers.savage_worlds import people
from assistant.handlers.sheets import creation, fields
from assistant.turn import Turn
from assistant.turn.access import READING, SHEETWORK
from assistant.wording import sheets
from assistant.wording.common import cited, indented, listed, sheet_of
from assistant.wording.markup import bad, faint, good, quoted, title
from assistant.wording.savage_worlds import creation as wording
from grammar.commands.base import StatedDie
from grammar.commands.savage_worlds import creation as commands
from grammar.commands.sheets import Rename
from grammar.lexing.scanner import name_key
from rules.catalog.entries import Edge
from rules.names import Resource
from rules.records import replace
from rules.refusal import Refusal
from rules.savage_worlds import creation as rules
from rules.savage_worlds import roster
from rules.savage_worlds.character import derived, editing, races
from rules.savage_worlds.character.sheet import RESOURCES, Die, Role, SavageSheet
from rules.table import Table


def draft_of(turn: Turn) -> int | None:
    sheet = None if turn.me is None else turn.sheet(turn.me)
    return turn.me if isinstance(sheet, SavageSheet) and sheet.origin == "draft" else None


def _draft(turn: Turn) -> tuple[int, SavageSheet]:
    if (owner := draft_of(turn)) is None:
        raise Refusal(f"Não há personagem em criação: {quoted('quero criar um personagem')}.")
    turn.report.understood(actor=turn.sheet(owner).name)
    return owner, turn.savage_sheet(owner)


@handles(commands.StartDraft, "create", example="quero criar um personagem chamado Lia", access=SHEETWORK)
def start(turn: Turn, command: commands.StartDraft) -> None:
    name = command.name
    if not name and isinstance(answer := turn.ask.ending("Como se chama o personagem?", NAMING), Rename):
        name = answer.name
    turn.report.understood(actor=(name := creation.checked_name(name)))
    is_a_d100_table = turn.table.characters and turn.table.first("savage_worlds") is None
    if command.role == "d100" or (is_a_d100_table and not command.role):
        d100_drafts.start(turn, name)
        return
    role = cast(Role, command.role or "player")
    turn.speaker.me = who.add(turn, replace(editing.new_sheet(name, role, turn.catalog), origin="draft"))
    turn.speaker.as_master = False
    turn.report.tell(
        f"Vamos criar {title(name)}, de Savage Worlds. Até você dizer {quoted('pronto')}, “eu” é {name}.",
        *indented([f"Vale qualquer ordem, e {quoted('tira Lutar')} ou {quoted('desfaz')} voltam atrás."]),
    )


@handles(commands.FillDraft, "edit", example="Agilidade d8, Lutar d8", access=SHEETWORK)
def fill(turn: Turn, command: commands.FillDraft) -> None:
    owner, sheet = _draft(turn)
    noted = []
    for rating in command.ratings:
        name = fields.field_name(turn, sheet, rating)
        if not isinstance(rating.value, StatedDie) or name in (*RESOURCES, *derived.FIGURES):
            raise Refusal(f"Na criação, {name} não se escolhe: vem do resto da ficha.")
        sheet = editing.with_trait(sheet, name, editing.trait_die(rating.value.sides), turn.catalog)
        noted.append(f"{name} {sheet.traits[name]}")
    for stated in command.picks:
        entry = fields.entry_named(turn, stated)
        born = races.with_racial_dice(sheet, turn.catalog)
        if isinstance(entry, Edge) and (missing := editing.unmet_requirements(born, entry)):
            raise Refusal(
                f"Para ter {entry.name}, {sheet.name} precisa de: {', '.join(missing)}.", "rulebook"
            )
        before, sheet = (
            sheet,
            fields.with_savage_pick(turn, sheet, fields.completed(turn, sheet, stated, entry), entry),
        )
        lists = zip(
            (sheet.edges, sheet.hindrances, sheet.gear),
            (before.edges, before.hindrances, before.gear),
            strict=True,
        )
        noted += [str(now[-1]) for now, was in lists if now != was]
    turn.put(owner, sheet)
    turn.report.tell(f"Anotei {listed(map(title, noted))}." if noted else "Isso já estava na ficha.")


@handles(commands.DropFromDraft, "edit", example="tira Lutar", access=SHEETWORK)
def drop(turn: Turn, command: commands.DropFromDraft) -> None:
    owner, sheet = _draft(turn)
    found = turn.library.entries.find(command.text)
    names = {turn.library.entry(place).name for place in (found.items if found else ())}
    if trait := next(
        (name for name in sheet.traits if name in names or name_key(name) == name_key(command.text)), None
    ):
        lowest = Die(4) if editing.always_trained(trait, turn.catalog) else None
        turn.put(owner, replace(editing.with_trait(sheet, trait, lowest, turn.catalog), untrained=()))
        turn.report.tell(f"{trait} volta a d4." if lowest else f"Tirei {trait}.")
        return
    for section in ("edges", "hindrances", "gear"):
        picks = getattr(sheet, section)
        if places := [at for at, pick in enumerate(picks) if pick.name in names]:
            turn.put(owner, replace(sheet, **{section: picks[: places[-1]] + picks[places[-1] + 1 :]}))
            turn.report.tell(f"Tirei {picks[places[-1]]}.")
            return
    raise Refusal(f"A {sheet_of(sheet.name)} não tem {command.text}.")


@handles(commands.TradeForFunds, "edit", example="troco 1 ponto por dinheiro", access=SHEETWORK)
def trade_for_funds(turn: Turn, command: commands.TradeForFunds) -> None:
    owner, sheet = _draft(turn)
    turn.put(owner, replace(sheet, points_for_funds=sheet.points_for_funds + command.points))
    turn.report.tell("Troquei pontos de Complicação por dinheiro.")


def review(turn: Turn, before: Table) -> None:
    """Whatever phrase changed a draft, holds it to its budget and shows what is left."""
    for owner, sheet in turn.table:
        was = before.characters.get(owner)
        if not isinstance(sheet, SavageSheet) or sheet.origin != "draft":
            continue
        if isinstance(was, SavageSheet) and roster.written(was) == roster.written(sheet):
            continue
        books = rules.accounts(sheet, turn.catalog)
        left_before = rules.accounts(was, turn.catalog).points_left if isinstance(was, SavageSheet) else 0
        if books.points_left < min(left_before, 0):
            lacking = "dinheiro nem pontos" if books.money.points else "pontos"
            hint = (
                f"Outra Complicação rende pontos, até {rules.HINDRANCE_POINTS}."
                if books.hindrances < rules.HINDRANCE_POINTS
                else "Tire alguma coisa antes."
            )
            raise Refusal(
                "\n".join([f"Não há {lacking} para isso.", *indented([*rules.overspending(books), hint])]),
                "rulebook",
            )
        resources: dict[str, int] = {
            Resource.BENES: derived.starting_benes(sheet, turn.catalog),
            Resource.POWER_POINTS: derived.most_power_points(sheet, turn.catalog),
            Resource.MONEY: books.money.allowed
            + books.money.points * rules.FUNDS_PER_POINT
            - books.money.spent,
        }
        turn.put(owner, sheet := replace(sheet, resources={**sheet.resources, **resources}))
        turn.report.tell(
            *wording.progress(sheet, turn.catalog, was if isinstance(was, SavageSheet) else None)
        )


def _faults(turn: Turn, sheet: SavageSheet) -> list[str]:
    return [*rules.overspending(rules.accounts(sheet, turn.catalog)), *rules.breaches(sheet, turn.catalog)]


@handles(commands.FinishDraft, "create", example="pronto", access=SHEETWORK)
def finish(turn: Turn, command: commands.FinishDraft) -> None:
    owner, sheet = _draft(turn)
    books = rules.accounts(sheet, turn.catalog)
    if not command.overruled and (faults := _faults(turn, sheet)):
        raise Refusal(sheets.against_the_rules(faults))
    if not command.overruled and (unspent := wording.unspent(books)):
        turn.ask.confirm(f"Ainda há {listed(unspent)} por gastar. Termino mesmo assim?")
    turn.put(
        owner,
        sheet := replace(sheet, origin="built", points_for_funds=sheet.points_for_funds + books.money.points),
    )
    turn.report.tell(*sheets.whole(sheet, turn.catalog))
    turn.report.explain(*sheets.explanation(sheet, turn.catalog))


@handles(commands.Audit, "audit", example="valida a ficha", access=READING)
def audit(turn: Turn, command: commands.Audit) -> None:
    sheet = turn.sheet(who.existing(turn, command.actor, who.BOTH) or people.present(turn, command.actor))
    if not isinstance(sheet, SavageSheet):
        d100_drafts.audit(turn, sheet)
        return
    faults, books = _faults(turn, sheet), rules.accounts(sheet, turn.catalog)
    turn.report.result(legal=not faults, breaches=faults)
    verdict = bad("não segue") if faults else good("segue")
    turn.report.tell(cited(f"A {sheet_of(sheet.name)} {verdict} as regras de criação.", "rulebook"))
    if sheet.origin == "draft":
        turn.report.tell(*indented(rules.overspending(books)), *wording.progress(sheet, turn.catalog))
        return
    unspent = [faint(f"Por gastar: {listed(left)}.")] if (left := wording.unspent(books)) else []
    turn.report.tell(*indented([*faults, *map(faint, rules.warnings(sheet, turn.catalog)), *unspent]))
