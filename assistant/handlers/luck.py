"""Lowering a d100 test with Sorte."""

from assistant.handlers import rolls, who
from assistant.turn import Turn
from assistant.wording import d100_checks
from assistant.wording.markup import quoted
from grammar.commands import Actor, SpendLuck
from rules.d100 import check as d100
from rules.d100.check import Check
from rules.refusal import Refusal


def _payer(turn: Turn, actor: Actor) -> int | None:
    """The keyboard is shared, so unnamed Sorte answers the latest test, whoever made it."""
    if (owners := turn.table.testers()) and not actor.candidates:
        turn.understood(actor=turn.sheet(owners[0]).name)
        return owners[0]
    return who.existing(turn, actor, ["d100"])


def spend_luck(turn: Turn, command: SpendLuck) -> None:
    turn.begin("spend_luck", amount=command.amount)
    payer = _payer(turn, command.actor) or who.start_sheet(turn, "d100")
    if check := turn.table.open_check(payer):
        if command.trait and check.trait not in command.trait:
            raise Refusal(f"A rolagem aberta é de {check.trait}, e só ela ainda pode mudar.")
        d100.allow_luck(check)
    amount = _luck_wanted(turn, command, check)
    turn.understood(amount=amount)
    who.known_value(turn, payer, "Sorte")
    if check:
        sheet, check = d100.spend_luck(turn.d100_sheet(payer), check, amount)
        rolls.keep_d100(turn, payer, sheet, check)
        turn.tell(*d100_checks.luck_reply(sheet, check, amount))
    else:
        turn.put(payer, sheet := d100.pay_luck(turn.d100_sheet(payer), amount))
        lines = d100_checks.deduction_reply(sheet, amount)
        turn.tell(*lines)
        turn.explain(*lines, f"  Se o dado foi rolado na mesa, tire {amount} do resultado dele.")


def _luck_wanted(turn: Turn, command: SpendLuck, check: Check | None) -> int:
    if command.amount is not None:
        return command.amount
    price = check.luck_to_pass if check else None
    if not command.enough_to_pass:
        return turn.ask_number(f"Gastar quanto de Sorte?{f' Com {price}, o teste passa.' if price else ''}")
    if check is None:
        raise Refusal(f"Não há teste aberto. Diga quanto gastar: {quoted('gasto 10 de Sorte')}.")
    if price is None:
        raise Refusal(
            "Esse teste já passou." if check.success else "Não há Sorte que faça esse teste passar."
        )
    return price
