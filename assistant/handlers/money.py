"""Sharing out a find or a bill."""

from assistant.handlers import handles, resources, who
from assistant.handlers.things import stock
from assistant.turn import Turn
from assistant.turn.access import RULING
from assistant.wording.common import amount_of, listed
from assistant.wording.dice import working
from assistant.wording.markup import quoted, title
from grammar.commands.money import Share
from rules.dice import rolling
from rules.dice.expression import has_dice
from rules.names import Resource
from rules.refusal import Refusal


def _money(value: int) -> str:
    return amount_of(Resource.MONEY, value)


def _change(turn: Turn, one: int, delta: int, verb: str) -> None:
    turn.report.understood(actor=turn.sheet(one).name, resource=Resource.MONEY, delta=delta)
    if delta < 0 and turn.sheet(one).system == "d100":
        who.known_value(turn, one, Resource.MONEY)
    resources.apply_change(turn, one, Resource.MONEY, delta, verb, [])


@handles(Share, "adjust", example="o grupo ganha 900 dividido igualmente", access=RULING)
def share(turn: Turn, command: Share) -> None:
    turn.report.understood(resource=Resource.MONEY)
    sharers = stock.everybody(turn, command.among)
    if command.heads not in (None, len(sharers)):
        names = listed(turn.sheet(one).name for one in sharers)
        raise Refusal(
            f"Você disse {command.heads}, mas o grupo tem {len(sharers)}: {names}. "
            f"Diga os nomes, ou {quoted('entre o grupo')}."
        )
    rolled = rolling.roll(command.amount, turn.chance)
    each, rest = divmod(total := resources.bounded(rolled.total), len(sharers))
    if not each:
        raise Refusal(f"Não dá para dividir {_money(total)} por {len(sharers)}.")
    turn.report.tell(*[f"{working(rolled)} = {total}"] * has_dice(command.amount))
    turn.report.tell(f"{_money(total)} ÷ {len(sharers)} = {title(_money(each))} para cada um.")
    changes = [(one, -each, "paga") if command.is_a_cost else (one, each, "recebe") for one in sharers]
    remainder = (
        f"{'Falta pagar' if command.is_a_cost else 'Sobra'} {_money(rest)}, que não anotei em ficha nenhuma."
    )
    if command.payer:
        payer = stock.everybody(turn, command.payer)[0]
        if not (changes := [change for change in changes if change[0] != payer]):
            raise Refusal("Para dividir, são precisos dois personagens.")
        changes.insert(0, (payer, -each * len(changes), "entrega"))
        remainder = f"Sobra {_money(rest)}, que fica com {turn.sheet(payer).name}."
    for place, change in enumerate(changes):
        if place:
            turn.report.another()
        _change(turn, *change)
    turn.report.result(remainder=rest)
    turn.report.tell(*[remainder] * bool(rest))
