"""Who has a thing, and how many."""

from assistant.handlers import handles
from assistant.handlers.things import naming, stock
from assistant.turn import Turn
from assistant.turn.access import READING
from assistant.wording import props
from assistant.wording.common import listed
from assistant.wording.gear import tallied
from assistant.wording.markup import title
from grammar.commands.things import FindItem
from grammar.lexing.inflection import singular
from grammar.lexing.scanner import name_key


@handles(FindItem, "sheet", example="quem tá com a corda?", access=READING)
def find_item(turn: Turn, command: FindItem) -> None:
    is_of_some = command.actor.is_named or command.actor.first_person
    asked = (
        stock.everybody(turn, command.actor)
        if is_of_some
        else [one for one, _ in turn.table if turn.may_read(one)]
    )
    sheets = [turn.sheet(one) for one in asked]
    alone = sheets[0].name if is_of_some and len(sheets) == 1 else None
    turn.report.understood(actor=alone, entry=(name := naming.called(command.item)))
    found = {sheet.name: picks for sheet in sheets if (picks := naming.matching(turn, sheet, command.item))}
    counted = [one for one in turn.table.counters.values() if name_key(singular(one.name)) == name_key(name)]
    if counted and not (found or is_of_some):
        turn.report.tell(*props.counters(counted))
        return
    turn.report.result(holders={holder: len(picks) for holder, picks in found.items()})
    for holder, picks in found.items():
        turn.report.tell(f"{holder} tem {listed(map(title, tallied(map(str, picks))))}.")
    if not found:
        turn.report.tell(f"{alone} não tem {name}." if alone else f"Ninguém tem {name}.")
