"""Tests, and their second chances."""

from collections.abc import Callable

from assistant.handlers import handles, resources, stakes, who
from assistant.handlers.d100 import aftermath
from assistant.handlers.talk import real_dice
from assistant.turn import Turn
from assistant.turn.access import SECOND_CHANCE
from assistant.wording.common import cited
from assistant.wording.d100 import checks as wording
from assistant.wording.markup import quoted
from grammar.commands.base import Actor, Candidates, Manner, StatedDie
from grammar.commands.d100 import Inspire, Push, Rejudge, SpendLuck
from grammar.commands.rolls import RollTrait
from rules.catalog.entries import UniqueSkill
from rules.d100 import contests, stress, testing
from rules.d100.check import HEADS, TAILS, Check, Form
from rules.d100.testing import Tested
from rules.names import Resource
from rules.records import replace
from rules.refusal import Refusal
from rules.stakes import Stakes


def prepared(turn: Turn, roller: int, trait: str, manner: Manner, die: StatedDie | None = None) -> Check:
    """The test that a phrase describes, before its dice."""
    level, is_unique = manner.difficulty, bool(turn.catalog.get(UniqueSkill, trait, "d100"))
    span = manner.interval or ((level, None) if isinstance(level, int) else None)
    plain = Manner(
        manner.modifiers, level, interval=manner.interval, on_d30=manner.on_d30, faces=manner.faces
    )
    # Beside a die or a number, a circumstance only says why.
    circumstances = () if manner.extra_dice or manner.modifiers else manner.options
    is_plain, house = (
        replace(manner, extra_dice=0, overruled=False, options=circumstances) == plain,
        turn.table.house,
    )
    if is_unique:
        if not is_plain or manner.modifiers or isinstance(level, str) or (die and die.sides != 30):
            example = f"{quoted(f'rolo {trait} DT 15')} ou “entre 17 e 28”"
            raise Refusal(
                f"Uma Perícia Única rola o d30, sem modificadores, contra uma DT ou um intervalo: {example}. "
                "Para ajudar ou atrapalhar, diga outra DT, “com vantagem” ou “com desvantagem”.",
                "house",
            )
        check = testing.prepared(turn.d100_sheet(roller), house, trait, "unique", span=span)
        return testing.modified(check, 0, manner.extra_dice, house)
    if not is_plain or isinstance(level, int) or span or (die and die.sides not in (30, 100)):
        raise Refusal(
            "O teste de d100 não usa ampliações, circunstâncias, outros dados nem dificuldade em número. "
            f"Para apertar, diga {quoted(f'testo {trait} difícil')}, “com -20” ou “com desvantagem”.",
            "house",
        )
    difficulty = testing.difficulty_named(level or "normal")
    who.known_value(turn, roller, trait)
    form: Form = "d30" if manner.on_d30 or (die and die.sides == 30) else "d100"
    check = testing.prepared(turn.d100_sheet(roller), house, trait, form, difficulty)
    return testing.modified(check, manner.typed_modifier, manner.extra_dice, house)


def throw(turn: Turn, roller: int, check: Check, faces: tuple[int, ...], heading: str = "") -> None:
    """Makes a new test, after which it is too late to dodge."""
    _know_will(turn, roller)
    check = real_dice.shown(turn, check, faces)
    if check.stranger:
        theirs = testing.thrown(contests.test_of(check.stranger, turn.table.house), turn.chance)
        check = replace(check, stranger=replace(check.stranger, die=theirs.die))
    tested = testing.settle(turn.d100_sheet(roller), check, turn.table.house, turn.chance)
    keep(turn, roller, tested, heading or f"{tested.sheet.name} testa {check.trait}")
    turn.table = turn.table.without_dodging(roller)


def wins(turn: Turn, roller: int, rival: int) -> bool:
    mine, theirs = turn.table.open_check(roller), turn.table.open_check(rival)
    return bool(mine and theirs and contests.winner(mine, theirs, turn.table.house) == "actor")


def roll(turn: Turn, roller: int, trait: str, command: RollTrait) -> None:
    check = prepared(turn, roller, trait, command.manner, command.die)
    if trait == Resource.LUCK:
        _require_another_matter(turn, roller)
    throw(turn, roller, at_stake(turn, roller, check, command.stakes), command.manner.faces)


def at_stake(turn: Turn, roller: int, check: Check, said: Stakes | None) -> Check:
    if not said:
        return check
    if check.form == "unique" and not check.span:
        raise Refusal(f"Para haver consequência, diga a DT: {quoted(f'rolo {check.trait} DT 15')}.")
    return replace(check, stakes=stakes.for_the_sheet(turn, roller, said))


def _require_another_matter(turn: Turn, roller: int) -> None:
    """Sorte is never tested to make up for a failure, and only the player knows what this test is for."""
    last = turn.table.open_check(roller)
    if not last or turn.table.open_rolls[roller].order < turn.table.latest_order:
        return  # the game has moved on
    if last.trait != Resource.LUCK and last.is_judged and not last.success:
        rule = cited("Um teste de Sorte não serve para salvar outro que falhou.", "rulebook")
        turn.ask.confirm(
            f"{rule} {turn.sheet(roller).name} falhou em {last.trait}. A Sorte é para outra coisa?"
        )


def _know_will(turn: Turn, owner: int) -> None:
    if stress.needs_will(turn.table.house):
        who.known_value(turn, owner, "VON")


def keep(turn: Turn, roller: int, tested: Tested, heading: str, is_new: bool = True) -> None:
    sheet, check, _ = tested
    lines = wording.reply(heading, before := turn.d100_sheet(roller), tested, turn.table)
    offers = wording.still_open(sheet, check, turn.table)
    turn.table = turn.table.with_sheet(roller, sheet).with_check(roller, check, is_new)
    turn.report.result(
        total=check.total, **({"success": check.success, "level": check.level} if check.is_judged else {})
    )
    turn.report.tell(*lines)
    if check.blow is None and not check.rivals:
        turn.report.rows.append(wording.row(before, tested, [*lines, *offers]))
    turn.report.explain(*wording.explanation(sheet, check))
    aftermath.follow(turn, roller, check)
    turn.report.tell(*offers)


def answering(turn: Turn, actor: Actor, suits: Callable[[Check], bool] = lambda _: True) -> int:
    """The keyboard is shared, so with no name it is the owner of the latest test that suits."""
    owners = turn.table.testers()
    suitable = [one for one in owners if (check := turn.table.open_check(one)) and suits(check)]
    if owners and not actor.candidates:
        turn.report.understood(actor=turn.sheet((suitable or owners)[0]).name)
        return (suitable or owners)[0]
    return who.existing(turn, actor, ["d100"]) or who.start_sheet(turn, "d100")


def _open_check(turn: Turn, owner: int, trait: Candidates) -> Check | None:
    if (
        (check := turn.table.open_check(owner))
        and trait
        and check.trait.partition(" (")[0] not in trait
        and check.trait not in trait
    ):
        raise Refusal(f"A rolagem aberta é de {check.trait}, e só ela ainda pode mudar.")
    return check


@handles(SpendLuck, "spend_luck", example="gasto 10 de Sorte", access=SECOND_CHANCE)
def spend_luck(turn: Turn, command: SpendLuck) -> None:
    turn.report.understood(amount=command.amount)
    payer, house = answering(turn, command.actor), turn.table.house
    check = _open_check(turn, payer, command.trait)
    if check and (reason := testing.luck_barred(check, house)):
        raise Refusal(reason, "house")
    turn.report.understood(amount=(amount := _luck_wanted(turn, command, check)))
    held = who.known_value(turn, payer, Resource.LUCK)
    sheet = turn.d100_sheet(payer)
    spending = f"{sheet.name} gasta {amount} de Sorte ({held} → {held - amount})"
    if check:
        tested = testing.spend_luck(sheet, check, amount, house, turn.chance)
        keep(turn, payer, tested, f"{spending} em {check.trait}", is_new=False)
        return
    turn.put(payer, testing.pay_luck(sheet, amount))
    lines = [f"{spending}.", "  Não havia teste aberto, então só descontei os pontos."]
    turn.report.tell(*lines)
    turn.report.explain(*lines, f"  Se o dado foi rolado na mesa, tire {amount} do resultado dele.")


def _luck_wanted(turn: Turn, command: SpendLuck, check: Check | None) -> int:
    if command.amount is not None:
        return command.amount
    prices = testing.luck_prices(check, turn.table.house) if check else {}
    wanted = [price for level, price in prices.items() if level == command.level or not command.level]
    price = wanted[0] if wanted and check and (command.level or not check.success) else None
    if not command.enough_to_pass:
        return turn.ask.number(f"Gastar quanto de Sorte?{f' Com {price}, o teste passa.' if price else ''}")
    if check is None:
        raise Refusal(f"Não há teste aberto. Diga quanto gastar: {quoted('gasto 10 de Sorte')}.")
    if price is None:
        raise Refusal(
            "Esse teste já passou." if check.success else "Não há Sorte que faça esse teste passar."
        )
    return price


def _throw(turn: Turn, faces: tuple[int, ...]) -> testing.Throw:
    return lambda check: real_dice.shown(turn, check, faces)


@handles(Push, "push", example="forço o teste", access=SECOND_CHANCE)
def push(turn: Turn, command: Push) -> None:
    if turn.table.first("d100") is None:
        raise Refusal(
            "Forçar é do d100, e a mesa não tem ficha desse sistema. Em Savage Worlds, gaste um Bene."
        )
    owner = answering(turn, command.actor, lambda check: not testing.push_barred(check, in_battle=False))
    sheet = turn.d100_sheet(owner)
    if not (check := _open_check(turn, owner, command.trait)):
        raise Refusal(f"{sheet.name} não tem teste aberto para forçar.")
    tested = testing.push(
        sheet, check, turn.table.in_battle, turn.table.house, turn.chance, _throw(turn, command.faces)
    )
    keep(turn, owner, tested, f"{sheet.name} força {check.trait}")


@handles(Inspire, "inspiration", example="uso Inspiração", access=SECOND_CHANCE)
def inspire(turn: Turn, command: Inspire) -> None:
    turn.report.understood(amount=command.amount)
    owner = answering(turn, command.actor)
    sheet, check = turn.d100_sheet(owner), turn.table.open_check(owner)
    if (
        command.face
        or Resource.LUCK in command.trait
        or (check and check.trait == Resource.LUCK and not command.trait)
    ):
        _require_another_matter(turn, owner)
        who.known_value(turn, owner, Resource.LUCK)
        called = TAILS if command.face == "coroa" else HEADS
        tested = testing.toss_coins(turn.d100_sheet(owner), command.amount, called, turn.chance)
        keep(turn, owner, tested, f"{sheet.name} tenta a Sorte nas moedas")
    elif check := _open_check(turn, owner, command.trait):
        if command.amount > 1:
            raise Refusal("Cada Inspiração refaz o teste uma vez: gaste uma e veja o resultado.", "house")
        tested = testing.inspire(sheet, check, turn.table.house, turn.chance, _throw(turn, command.faces))
        keep(turn, owner, tested, f"{sheet.name} usa Inspiração em {check.trait}")
    else:
        testing.pay_inspiration(sheet, command.amount)
        turn.ask.confirm(f"{sheet.name} não tem teste aberto para refazer. Só desconto a Inspiração?")
        resources.apply_change(turn, owner, Resource.INSPIRATION, -command.amount, "gasta", [])


@handles(Rejudge, "amend", example="", access=SECOND_CHANCE)
def amend(turn: Turn, command: Rejudge) -> None:
    owner = answering(turn, command.actor)
    if not (old := turn.table.open_check(owner)) or old.form == "coins":
        raise Refusal(f"{turn.sheet(owner).name} não tem teste aberto para corrigir.")
    if command.manner.extra_dice:
        raise Refusal(f"Isso muda os dados. Diga {quoted('desfaz')} e repita o teste.")
    new = prepared(turn, owner, old.trait, replace(command.manner, on_d30=old.form == "d30"))
    check = replace(old, modifier=old.modifier + new.modifier)
    if command.manner.difficulty is not None or not new.modifier:
        check = replace(check, difficulty=new.difficulty, divisor=new.divisor, span=new.span)
    tested = testing.settle(turn.d100_sheet(owner), check, turn.table.house, turn.chance)
    keep(turn, owner, tested, f"Com os mesmos dados, {old.trait} de {tested.sheet.name}", is_new=False)
