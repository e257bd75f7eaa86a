"""Searching the catalog by what its entries do, ask for and cost."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from assistant.handlers import fields, lookup
from assistant.handlers.savage import people
from assistant.turn import Turn
from assistant.wording import entries as wording
from assistant.wording.common import columns, listed
from assistant.wording.markup import bad, faint, good, quoted, title
from grammar import talk_commands as t
from grammar.commands import StatedPick
from rules.catalog import entries as e
from rules.catalog import search as rules
from rules.savage_worlds import advancement, editing
from rules.savage_worlds.creation import advances_taken
from rules.savage_worlds.sheet import SavageSheet


def _at_the_next_advance(sheet: SavageSheet) -> SavageSheet:
    return (
        sheet
        if sheet.origin == "draft"
        else replace(sheet, rank=advancement.rank_at(advances_taken(sheet) + 1))
    )


def _may_take(sheet: SavageSheet, edge: e.Edge) -> bool:
    is_held = any(pick.name == edge.name for pick in sheet.edges) and not edge.repeatable
    return not is_held and not editing.unmet_requirements(_at_the_next_advance(sheet), edge)


def _filters(turn: Turn, command: t.Search) -> Iterator[Callable[[e.Entry], object]]:
    price, sides = command.price, command.die.sides if command.die else None
    if command.buyer:
        sheet = turn.savage_sheet(people.present(turn, command.buyer))
        price = sheet.amount("Dinheiro")
        yield lambda one: not isinstance(one, e.Edge) or _may_take(sheet, one)
    if command.stats and (sides or command.direction == "requires" or command.kind == "Skill"):
        yield lambda one: rules.asks_for(one, command.stats, sides)
    elif command.stats:
        yield lambda one: rules.changes(one, command.stats, command.direction)
    if price is not None:
        yield lambda one: not isinstance(one, e.Gear) or one.cost <= price
    if command.ap is not None:
        yield lambda one: isinstance(one, e.Weapon) and one.ap >= (command.ap or 0)
    if command.group:
        yield lambda one: rules.is_in_group(one, command.group)
    if command.rank:
        order = list(map(str, editing.RANKS))
        yield (
            lambda one: (
                isinstance(one, e.Edge) and order.index(one.requires.rank) <= order.index(command.rank)
            )
        )


def search(turn: Turn, command: t.Search) -> None:
    turn.begin("search")
    kind, filters = getattr(e, command.kind), list(_filters(turn, command))
    system = "d100" if kind in (e.UniqueSkill, e.Recovery) else "savage_worlds"
    pool = [
        one
        for one in turn.catalog.entries
        if isinstance(one, kind) and one.system == system and not getattr(one, "same_item_as", "")
    ]
    found = [one for one in pool if all(test(one) for test in filters)]
    words = " ".join(
        turn.passed_over if not filters else command.stats if not found and not command.direction else ()
    )
    if words and (described := lookup.by_summary(turn, words, pool)):
        found = described
    show(turn, found, f"PA {command.ap} ou mais" if command.ap is not None else "")


def show(turn: Turn, found: Sequence[e.Entry], remark: str = "") -> None:
    turn.result(entries=list(dict.fromkeys(one.name for one in found)))
    turn.tell(*wording.listing(found, remark))


def what_is_missing(turn: Turn, command: t.WhatIsMissing) -> None:
    turn.begin("search")
    sheet = turn.savage_sheet(people.present(turn, command.actor))
    edge = fields.entry_named(turn, StatedPick("edge", command.edge))
    assert isinstance(edge, e.Edge)
    missing = editing.unmet_requirements(_at_the_next_advance(sheet), edge)
    turn.understood(entry=edge.name)
    turn.result(entries=[edge.name], missing=missing)
    if any(pick.name == edge.name for pick in sheet.edges) and not edge.repeatable:
        turn.tell(f"{sheet.name} já tem {title(edge.name)}.")
    elif missing:
        turn.tell(f"Para ter {title(edge.name)}, {sheet.name} ainda precisa de: {bad(listed(missing))}.")
    else:
        turn.tell(
            f"{good('Não falta nada')} para {title(edge.name)}: "
            f"{quoted(f'{sheet.name} progride: Vantagem {edge.name}')}."
        )
    turn.tell(faint(f"  Requisitos: {wording.requirements(edge.requires)}"))


def compare(turn: Turn, command: t.Compare) -> None:
    turn.begin("search")
    homonyms = [lookup.entries_named(turn, name) for name in command.names]
    chosen = [next((one for one in group if isinstance(one, e.Gear)), group[0]) for group in homonyms]
    if not all(isinstance(one, e.Gear) for one in chosen):
        show(turn, chosen)
        return
    turn.result(entries=[one.name for one in chosen])
    figures = [wording.figures(one) for one in chosen]
    labels = dict.fromkeys(label for one in figures for label in one)
    rows = [[faint(label), *(str(one.get(label, "—")) for one in figures)] for label in labels]
    turn.tell(*columns([["", *(title(one.name) for one in chosen)], *rows]))
    turn.tell(*(faint(f"{one.name}: {one.summary}") for one in chosen if one.summary))
