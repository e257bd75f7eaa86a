"""Buying a better roll with a Bene or with Sorte."""

from assistant.handlers import rolls, who
from assistant.handlers.resources import apply_change
from assistant.turn import Turn
from assistant.wording import d100_checks, savage_rolls
from assistant.wording.markup import quoted
from grammar.commands import Actor, Candidates, Reroll, SpendLuck
from rules.catalog.entries import System
from rules.d100 import check as d100
from rules.d100.check import Check
from rules.refusal import Refusal
from rules.savage_worlds.trait_roll import TraitRoll, reroll_with_bene


def _payer(turn: Turn, actor: Actor, system: System, owners: list[int]) -> int | None:
    """The keyboard is shared, so an unnamed Bene or Sorte answers the latest roll, whoever made it."""
    if owners and not actor.candidates:
        turn.understood(actor=turn.sheet(owners[0]).name)
        return owners[0]
    return who.existing(turn, actor, [system])


def _check_trait(roll: TraitRoll | Check, named: Candidates) -> None:
    if named and roll.trait not in named:
        raise Refusal(f"A rolagem aberta é de {roll.trait}, e só ela ainda pode mudar.")


def reroll(turn: Turn, command: Reroll) -> None:
    turn.begin("benny", use="reroll")
    owners = turn.table.rollers("savage_worlds")
    able = [one for one in owners if turn.savage_sheet(one).wild_card or turn.sheet(one).amount("Benes")]
    payer = _payer(turn, command.actor, "savage_worlds", able or owners)
    if payer is None:
        raise Refusal("Benes são de Savage Worlds, e a mesa não tem nenhuma ficha desse sistema.")
    sheet, roll = turn.savage_sheet(payer), turn.table.open_roll(payer)
    if not isinstance(roll, TraitRoll):
        _spend_without_a_roll(turn, payer, command)
        return
    if command.benes not in (1, None):
        raise Refusal("Cada Bene refaz a rolagem uma vez: gaste um e veja o resultado antes do próximo.")
    _check_trait(roll, command.trait)
    sheet, roll = reroll_with_bene(sheet, roll, turn.catalog, turn.chance)
    if command.benes is None:
        turn.confirm(f"{sheet.name} gasta um Bene para rolar {roll.trait} de novo?")
    rolls.keep_savage(turn, payer, sheet, roll)
    turn.tell(*savage_rolls.reroll_reply(sheet, roll))


def _spend_without_a_roll(turn: Turn, payer: int, command: Reroll) -> None:
    sheet = turn.sheet(payer)
    nothing_open = f"{sheet.name} não tem rolagem aberta para refazer."
    if command.says_again or not command.benes:
        raise Refusal(nothing_open)
    if sheet.amount("Benes") >= command.benes:
        turn.confirm(f"{nothing_open} Só desconto {'o Bene' if command.benes == 1 else 'os Benes'}?")
    turn.understood(use="story")
    apply_change(turn, payer, "Benes", -command.benes, "gasta", [])


def spend_luck(turn: Turn, command: SpendLuck) -> None:
    turn.begin("spend_luck", amount=command.amount)
    payer = _payer(turn, command.actor, "d100", turn.table.rollers("d100")) or who.start_sheet(turn, "d100")
    roll = turn.table.open_roll(payer)
    check = roll if isinstance(roll, Check) else None
    if check:
        _check_trait(check, command.trait)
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
