"""Questions about what is lasting on the table's characters."""

from collections.abc import Iterator

from assistant.handlers import handles, who
from assistant.handlers.conditions import of_the_book
from assistant.handlers.savage_worlds import spellbook
from assistant.turn import Turn
from assistant.turn.access import READING
from assistant.wording import props, sheets
from assistant.wording.markup import faint, title
from assistant.wording.savage_worlds import active
from grammar.commands.base import Actor
from grammar.commands.props.states import Rank, ShowEffects, ShowPenalty
from grammar.lexing.scanner import name_key
from rules.names import Resource
from rules.refusal import Refusal
from rules.savage_worlds.character import burdens, modifiers
from rules.savage_worlds.character.sheet import SavageSheet


def _meant(turn: Turn, people: Actor) -> list[int]:
    found = (who.existing(turn, one, who.BOTH) for one in who.members(turn, people))
    if not (owners := [one for one in found if one is not None]):
        raise Refusal("A mesa ainda não tem fichas.")
    return owners


def _lasting_on(turn: Turn, owner: int) -> Iterator[tuple[str, str, int | None]]:
    """Each effect's name, its description, and whoever keeps it up."""
    sheet = turn.sheet(owner)
    timed = {one.name for one in sheet.ongoing}
    yield from ((name, name, None) for name in sheet.conditions if name not in timed)
    yield from ((one.name, props.ongoing(one), None) for one in sheet.ongoing)
    if isinstance(sheet, SavageSheet):
        yield from ((one.name, sheets.lasting(one), None) for one in sheet.lasting)
        yield from ((one.name, active.described(turn.play(), one), one.caster) for one in sheet.in_effect)


@handles(ShowEffects, "overview", example="tem algum poder ativo?", access=READING)
def show_effects(turn: Turn, command: ShowEffects) -> None:
    asked = _meant(turn, command.people) if command.people else []
    power = spellbook.named(turn.catalog, command.name) if command.name else None
    spellings = (command.name, *((power.name, *power.forms) if power else ()))
    found: dict[str, list[str]] = {}
    for owner, sheet in (pair for pair in turn.table if turn.may_read(pair[0])):
        keys = {*map(name_key, spellings), name_key(of_the_book(turn, sheet, command.name))} - {""}
        for name, described, caster in _lasting_on(turn, owner):
            if (not keys or name_key(name) in keys) and (not asked or owner in asked or caster in asked):
                found.setdefault(sheet.name, []).append(described)
    turn.report.result(effects=found)
    turn.report.tell(*(f"{title(name)}: {', '.join(own)}" for name, own in found.items()))
    if not found:
        what = f"{'a condição ' * (not power)}{command.name}" if command.name else "nenhum poder nem estado"
        whom = turn.sheet(asked[0]).name if len(asked) == 1 else "Nenhum deles" if asked else "Ninguém"
        turn.report.tell(f"{whom}{' não' * (len(asked) == 1)} está com {what}.")


@handles(Rank, "overview", example="quem está ferido?", access=READING)
def rank(turn: Turn, command: Rank) -> None:
    resource, found = command.resource, []
    for one, sheet in (pair for pair in turn.cast if turn.may_read(pair[0])):
        if command.utmost:
            if who.is_a_players(sheet) and (sheet.amount(resource) or resource in sheet.resources):
                found.append((sheet.amount(resource), sheet, resource))
        elif resource == Resource.WOUNDS and not isinstance(sheet, SavageSheet):
            if (lost := sheet.maxima.get(Resource.LIFE, 0) - sheet.amount(Resource.LIFE)) > 0:
                found.append((lost, sheet, Resource.LIFE))
        elif sheet.amount(resource) and (turn.table.stands(one) or turn.table.side_of(one) != "foes"):
            found.append((sheet.amount(resource), sheet, resource))
    found.sort(key=lambda row: row[0], reverse=command.utmost != "least")
    turn.report.result(ranking=[sheet.name for _, sheet, _ in found])
    turn.report.tell(
        *(f"{title(sheet.name)}: {name} {sheets.level_of(sheet, name)}" for _, sheet, name in found)
    )
    if not found:
        turn.report.tell(
            "Ninguém está ferido." if resource == Resource.WOUNDS else f"Ninguém tem {resource}."
        )


@handles(ShowPenalty, "sheet", example="qual a penalidade da Ana?", access=READING)
def show_penalty(turn: Turn, command: ShowPenalty) -> None:
    for sheet in map(turn.sheet, _meant(turn, command.people)):
        if not isinstance(sheet, SavageSheet):
            turn.report.tell(f"{title(sheet.name)}: {' · '.join(sheets.status(sheet, turn.catalog))}")
            continue
        parts = burdens.on_roll(sheet, turn.catalog, frozenset())
        turn.report.result(modifier=(total := modifiers.total(parts)))
        working = faint("  ".join(f"{one.value:+} {one.label}" for one in parts))
        turn.report.tell(
            f"{sheet.name} rola com {title(f'{total:+}')}  {working}"
            if parts
            else f"{sheet.name} não tem penalidade que valha para todas as rolagens."
        )
