"""Rolling, and buying a better roll."""

from dataclasses import replace

from assistant.handlers import who
from assistant.questions import Question
from assistant.turn import Turn
from assistant.wording import d100_checks, savage_rolls
from assistant.wording import dice as dice_wording
from assistant.wording.markup import faint, quoted
from grammar.commands import Actor, Reroll, RollDice, RollTrait, SpendLuck, StatedDie
from rules.catalog.entries import System
from rules.d100 import check as d100
from rules.d100.check import Check
from rules.d100.sheet import D100Sheet, with_value
from rules.dice import rolling
from rules.refusal import Refusal
from rules.savage_worlds import editing, trait_roll
from rules.savage_worlds.modifiers import Modifier
from rules.savage_worlds.sheet import SavageSheet
from rules.savage_worlds.trait_roll import TraitRoll


def roll_dice(turn: Turn, command: RollDice) -> None:
    expression = f"{'' if command.times is None else f'{command.times}#'}{command.expression}"
    turn.begin("dice", expression=expression)
    roller = who.named(turn, command.actor)
    results = rolling.roll_many(
        command.expression, 1 if command.times is None else command.times, turn.chance
    )
    totals = [rolled.total for rolled in results]
    turn.result(total=sum(totals), totals=totals)
    turn.tell(*dice_wording.reply("" if roller is None else turn.sheet(roller).name, expression, results))
    turn.explain(*dice_wording.explanation(expression, results))


def roll_trait(turn: Turn, command: RollTrait) -> None:
    meanings = who.meanings(turn, command.trait)
    turn.begin(
        "trait_roll",
        trait=command.trait[0],
        modifier=sum(modifier.value for modifier in command.modifiers),
        difficulty=command.difficulty,
        needs_raise=command.needs_raise,
    )
    roller = who.existing(turn, command.actor, list(meanings), command.trait[0])
    if roller is None:
        roller, command = _first_sheet(turn, command, meanings)
    sheet = turn.sheet(roller)
    trait = who.on_sheet(turn, sheet, meanings[sheet.system])
    turn.understood(trait=trait)
    if isinstance(sheet, SavageSheet):
        _roll_savage(turn, roller, _with_die(turn, sheet, trait, command.die), trait, command)
    else:
        _roll_d100(turn, roller, trait, command)


def _first_sheet(turn: Turn, command: RollTrait, meanings: dict[System, list[str]]) -> tuple[int, RollTrait]:
    """Where both games have the trait, its value tells which one is being played."""
    if len(meanings) == 1 or command.die or command.needs_raise:
        return who.start_sheet(turn, next(iter(meanings))), command
    text = f"Quanto você tem de {command.trait[0]}? (um dado, em Savage Worlds; um número, no d100)"
    value = turn.ask(Question("die_or_number", text)).value
    if not isinstance(value, int):
        roller = who.start_sheet(turn, "savage_worlds")
        return roller, replace(command, die=value if isinstance(value, StatedDie) else None)
    roller = who.start_sheet(turn, "d100")
    sheet = turn.sheet(roller)
    assert isinstance(sheet, D100Sheet)
    turn.put(roller, with_value(sheet, who.on_sheet(turn, sheet, meanings["d100"]), value))
    return roller, command


def _with_die(turn: Turn, sheet: SavageSheet, trait: str, stated: StatedDie | None) -> SavageSheet:
    """The sheet, once it knows the trait's die."""
    written = sheet.traits.get(trait)
    unknown = not sheet.knows(trait)
    if stated is None and unknown:
        optional = "" if editing.always_trained(trait, turn.catalog) else " ou “sem perícia”"
        owner = "você" if sheet.name.startswith(who.UNNAMED) else sheet.name
        answer = turn.ask(
            Question("die", f"Que dado {owner} tem em {trait}? (d4, d6, d8, d10, d12{optional})")
        )
        stated = answer.value if isinstance(answer.value, StatedDie) else None
    elif stated is None or (written and written.sides == stated.sides):
        return sheet
    die = editing.trait_die(stated.sides, stated.bonus) if stated else None
    if not unknown:
        turn.confirm(
            f"A ficha de {sheet.name} tem {trait} {written or 'sem treino'}. Mudo para {die} e rolo?"
        )
    turn.tell(faint(f"Anotei {trait} {die or 'sem treino'}."))
    return editing.with_trait(sheet, trait, die, turn.catalog)


def _roll_savage(turn: Turn, roller: int, sheet: SavageSheet, trait: str, command: RollTrait) -> None:
    situation = [Modifier(one.reason or "modificador", one.value, None) for one in command.modifiers]
    target = command.difficulty if isinstance(command.difficulty, int) else trait_roll.STANDARD_TARGET
    if isinstance(command.difficulty, str):
        situation.append(trait_roll.named_difficulty(command.difficulty))
    roll = trait_roll.roll_trait(
        sheet,
        trait,
        turn.catalog,
        turn.chance,
        situation=situation,
        target=target,
        needs_raise=command.needs_raise,
    )
    _keep_savage(turn, roller, sheet, roll)
    turn.tell(*savage_rolls.reply(sheet, roll))


def _keep_savage(turn: Turn, roller: int, sheet: SavageSheet, roll: TraitRoll) -> None:
    turn.table = turn.table.with_sheet(roller, sheet).with_roll(roller, roll)
    turn.result(
        total=roll.total, success=roll.success, raises=roll.raises, critical_failure=roll.critical_failure
    )
    turn.explain(*savage_rolls.explanation(sheet, roll))


def _roll_d100(turn: Turn, roller: int, trait: str, command: RollTrait) -> None:
    if command.modifiers or command.needs_raise or command.die or isinstance(command.difficulty, int):
        raise Refusal(
            "O teste de d100 não usa modificadores, ampliações, outros dados nem dificuldade em número. "
            f"Para apertar, diga {quoted(f'testo {trait} difícil')} ou “impossível”.",
            "house",
        )
    difficulty = d100.difficulty_named(command.difficulty or "normal")
    value = who.known_value(turn, roller, trait)
    sheet, check, surtos = d100.roll_check(_d100_sheet(turn, roller), trait, value, difficulty, turn.chance)
    _keep_d100(turn, roller, sheet, check)
    turn.tell(*d100_checks.reply(sheet, check, surtos))


def _d100_sheet(turn: Turn, owner: int) -> D100Sheet:
    sheet = turn.sheet(owner)
    assert isinstance(sheet, D100Sheet)
    return sheet


def _keep_d100(turn: Turn, roller: int, sheet: D100Sheet, check: Check) -> None:
    turn.table = turn.table.with_sheet(roller, sheet).with_roll(roller, check)
    turn.result(total=check.total, success=check.success, level=check.level)
    turn.explain(*d100_checks.explanation(sheet, check))


def _payer(turn: Turn, actor: Actor, system: System, topic: str) -> int | None:
    """The keyboard is shared, so an unnamed Bene or Sorte answers the latest roll, whoever made it."""
    if not actor.candidates and (owner := turn.table.latest_roller(system)) is not None:
        turn.understood(actor=turn.sheet(owner).name)
        return owner
    return who.existing(turn, actor, [system], topic)


def reroll(turn: Turn, command: Reroll) -> None:
    turn.begin("benny", use="reroll")
    payer = _payer(turn, command.actor, "savage_worlds", "Bene")
    roll = None if payer is None else turn.table.open_roll(payer)
    if payer is None or not isinstance(roll, TraitRoll):
        nobody = "Não há" if payer is None else f"{turn.sheet(payer).name} não tem"
        raise Refusal(
            f"{nobody} rolagem aberta para refazer. Para só descontar o Bene: {quoted('perco um Bene')}."
        )
    sheet = turn.sheet(payer)
    assert isinstance(sheet, SavageSheet)
    if command.benes != 1:
        raise Refusal("Cada Bene refaz a rolagem uma vez: gaste um e veja o resultado antes do próximo.")
    if command.trait and roll.trait not in command.trait:
        raise Refusal(f"A rolagem aberta de {sheet.name} é de {roll.trait}, e só ela pode ser refeita.")
    sheet, roll = trait_roll.reroll_with_bene(sheet, roll, turn.catalog, turn.chance)
    _keep_savage(turn, payer, sheet, roll)
    turn.tell(*savage_rolls.reroll_reply(sheet, roll))


def spend_luck(turn: Turn, command: SpendLuck) -> None:
    turn.begin("spend_luck", amount=command.amount)
    payer = _payer(turn, command.actor, "d100", "Gastar Sorte") or who.start_sheet(turn, "d100")
    roll = turn.table.open_roll(payer)
    check = roll if isinstance(roll, Check) else None
    if check:
        d100.allow_luck(check)
    amount = _luck_wanted(turn, command, check)
    turn.understood(amount=amount)
    who.known_value(turn, payer, "Sorte")
    if check:
        sheet, check = d100.spend_luck(_d100_sheet(turn, payer), check, amount)
        _keep_d100(turn, payer, sheet, check)
        turn.tell(*d100_checks.luck_reply(sheet, check, amount))
    else:
        turn.put(payer, d100.pay_luck(_d100_sheet(turn, payer), amount))
        lines = d100_checks.deduction_reply(_d100_sheet(turn, payer), amount)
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
            "Esse teste já passou." if check.success else "Nenhuma quantia de Sorte faz esse teste passar."
        )
    return price
