"""Tests: the dice, what is still open after them, and the reasons."""

from collections.abc import Iterator

from assistant.wording.common import Row, cited, counted, indented, listed
from assistant.wording.d100 import state
from assistant.wording.d100.levels import verdict
from assistant.wording.markup import faint, quoted, thrown
from rules import house as settings
from rules.d100 import testing
from rules.d100.check import DIVISORS, HEADS, SIDES, Check
from rules.d100.sheet import D100Sheet
from rules.d100.stress import Strain
from rules.d100.testing import Tested
from rules.names import Resource
from rules.stakes import Cost
from rules.table import Table

_SHARES = {"extremo": "um quinto do valor", "ótimo": "metade do valor", "comum": "o valor"}


def _face(face: int) -> str:
    return "cara" if face == HEADS else "coroa"


def goal(check: Check) -> str:
    if check.form == "unique":
        lowest, highest = check.span or (0, None)
        return (
            ""
            if not lowest
            else f"DT {lowest}"
            if highest is None
            else f"o intervalo de {lowest} a {highest}"
        )
    details = [check.difficulty] * (check.difficulty != "normal") + ["no d30"] * (check.form == "d30")
    value = f"{check.trait} {check.value}" + f" {check.modifier:+}" * bool(check.modifier)
    return f"{check.target} ({', '.join((value, *details))})" if details or check.modifier else value


def _dice(check: Check) -> str:
    count = str(len(check.dice)) * bool(check.more_dice)
    which = ", o pior," if check.keeps_worst else ", o melhor," * bool(count and check.form != "unique")
    sides, all_count = SIDES[check.form], check.form == "unique"
    dice = (thrown(str(face), sides, all_count or face == check.kept) for face in check.dice)
    return f"{count}d{sides} [{', '.join(dice)}]{which}"


def _working(check: Check) -> str:
    if check.form == "coins":
        assert check.span
        return f"Valia {_face(check.span[0])}: [{', '.join(map(_face, check.dice))}]"
    against = f" contra {goal(check)}" if goal(check) else ""
    if check.blow is not None and check.form == "unique":
        against = cited(f"{against}, em {check.trait}", "house")
    if check.form != "d100":
        spoilt = listed(hits) if (hits := [die for die in check.dice if die in check.spoilt]) else ""
        return f"{_dice(check)}{against}" + (faint(f"  ({spoilt}: número de Estresse)") if spoilt else "")
    luck = f"  -{check.luck_spent} Sorte  = {check.total}" if check.luck_spent else ""
    if check.modifier or check.more_dice:
        return cited(f"{_dice(check)}{luck}{against}", "house")
    bands = [
        f"{level.capitalize()} até {top}" for level, top in check.bands.items() if 1 < top < check.target
    ]
    return f"{_dice(check)}{luck}{against}" + (faint(f"  ({', '.join(bands[::-1])})") if bands else "")


def _offers(sheet: D100Sheet, check: Check, table: Table) -> Iterator[str]:
    """Only what the rules and the sheet allow right now, each with its price."""
    held = sheet.value(Resource.LUCK)
    prices = testing.luck_prices(check, table.house).items()
    if affordable := [
        (level.capitalize(), price) for level, price in prices if held is None or price <= held
    ]:
        (level, price), *better = affordable
        more = "".join(f"; {one}, {name}" for name, one in better)
        purse = "" if held is None else f"{sheet.name} tem {held} de Sorte: "
        yield f"{purse}{quoted(f'gasto {price} de Sorte')} dá {level}{more}."
    if may_push := not testing.push_barred(check, table.in_battle):
        risk = (
            "custa 1 de Estresse" if table.house.changes(settings.PUSH_STRESS) else "a falha dá 1 de Estresse"
        )
        yield f"{quoted('forço')} rola de novo, e {risk}."
    if check.trait == Resource.LUCK and (most := testing.most_coins(sheet)):
        yield (
            f"{quoted('uso Inspiração, cara')}: cada moeda (até {most}) custa 1 de Inspiração e 10 de Sorte."
        )
    elif check.trait != Resource.LUCK and (inspiration := sheet.amount(Resource.INSPIRATION)):
        safely = " sem esse risco" if may_push else ""
        yield f"{quoted('uso Inspiração')} rola de novo{safely} (tem {inspiration})."


def _costs(check: Check) -> list[str]:
    return [
        f"{one.cost.condition} por {counted(one.rolled, 'rodada')}."
        if one.cost.condition
        else f"Custa {one.cost.amount} de {one.cost.resource}: {one.rolled}."
        for one in check.paid
        if one.cost.dice or (one.cost.condition and one.rolled)
    ]


def reply(heading: str, before: D100Sheet, tested: Tested, table: Table) -> list[str]:
    sheet, check, strain = tested
    lines = [_working(check)]
    if check.is_the_push and not check.success:
        lines.append(cited("Falhou forçando: o Mestre escolhe a consequência.", "rulebook"))
    # The heading of a line that spends Sorte has already shown it.
    shown = before.with_amount(Resource.LUCK, sheet.amount(Resource.LUCK)) if check.luck_spent else before
    lines += _costs(check) if check.paid_for is not None and state.changes(shown, sheet) else ()
    lines += [*state.changes(shown, sheet), *state.strain(sheet, strain, table.house)]
    if check.toll.mark:
        lines.append(state.marks(sheet, check.trait))
    if check.form in ("d30", "unique") and not strain.gained:
        lines += state.numbers_owed(sheet)
    return [f"{heading} → {verdict(check)}", *indented(lines)]


def of_a_stranger(name: str, check: Check) -> list[str]:
    return [f"{name} testa {check.trait} → {verdict(check)}", *indented([_working(check)])]


def still_open(sheet: D100Sheet, check: Check, table: Table) -> list[str]:
    """The game master's creatures are offered nothing."""
    if not check.is_judged:
        return [faint(f"  Compare com a DT, ou diga {quoted('era DT 15')}: os dados ficam.")]
    is_offered = not check.success and sheet.side != "foes"
    return indented(map(faint, _offers(sheet, check, table))) if is_offered else []


def explanation(sheet: D100Sheet, check: Check) -> list[str]:
    steps = {"d100": _d100_steps, "coins": _coin_steps}.get(check.form, _d30_steps)(check)
    tolls = []
    if check.toll.stresses:
        cause = "Forçar" if check.is_the_push else "Todo Desastre em atributo ou perícia"
        tolls.append(cited(f"{cause} dá 1 de Estresse.", "house"))
    return [
        f"{sheet.name} testou {check.trait} → {verdict(check)}",
        *indented([*steps, *tolls, *_costs(check)]),
    ]


def _coin_steps(check: Check) -> Iterator[str]:
    yield _working(check)
    yield cited("Basta uma moeda acertar. Cada uma custa 1 de Inspiração e 10 de Sorte.", "rulebook")


def _changes(check: Check) -> Iterator[str]:
    if check.more_dice:
        yield cited(f"Vale o dado com o {'pior' if check.keeps_worst else 'melhor'} desfecho.", "house")
    if check.modifier:
        yield cited(f"O modificador leva o valor de {check.value} a {check.tested}, entre 1 e 99.", "house")


def _d30_steps(check: Check) -> Iterator[str]:
    yield _working(check)
    yield from _changes(check)
    if check.total in check.spoilt:
        yield cited("Um número de Estresse no d30 falha na hora.", "rulebook")
    elif check.level in ("crítico", "desastre"):
        yield cited(f"Nesse teste, um {check.total} é sempre {check.level.capitalize()}.", "house")
    elif check.form == "d30":
        yield cited(f"No d30, passa quem tira até 30% do valor: {check.target}.", "rulebook")
    else:
        yield cited("É preciso alcançar a DT, ou cair dentro do intervalo.", "rulebook")


def _d100_steps(check: Check) -> Iterator[str]:
    yield f"O d100 deu {listed(check.dice)}."
    yield from _changes(check)
    if check.luck_spent:
        yield cited(
            f"Cada ponto de Sorte tira 1 do resultado: {check.kept} - {check.luck_spent} = {check.total}.",
            "rulebook",
        )
    if check.difficulty != "normal":
        divisor = check.divisor or DIVISORS[check.difficulty]
        share = {2: "metade do valor", 5: "um quinto do valor"}.get(
            divisor, f"o valor dividido por {divisor}"
        )
        yield cited(f"Um teste {check.difficulty} pede {share}: {check.target} ou menos.", "house")
    match check.level:
        case "crítico":
            yield cited("Um 1 é sempre Crítico.", "rulebook")
        case "desastre" if check.kept == 100:
            yield cited("Um 100 é sempre Desastre.", "rulebook")
        case "desastre":
            text = f"Com valor abaixo de 90, de {check.disasters_from} para cima é Desastre."
            yield cited(text, "house" if check.kept == 96 else "rulebook")
        case "falha":
            yield cited(
                f"Acima de {check.target} é Falha; Desastre, só a partir de {check.first_disaster}.",
                "rulebook",
            )
        case level:
            top = check.tested // {"extremo": 5, "ótimo": 2}.get(level, 1)
            yield cited(f"Até {top}, {_SHARES[level]}, o sucesso é {level.capitalize()}.", "rulebook")


def row(before: D100Sheet, tested: Tested, lines: list[str]) -> Row:
    """For a group, where the offers are left out unless the test took its toll."""
    sheet, check, strain = tested
    cells = (sheet.name, _working(check).partition("  ")[0], verdict(check))
    if check.toll.stresses or check.toll.mark or strain != Strain():
        return Row(cells, tuple(lines[2:]))
    return Row((*cells, ", ".join(_cost_in_brief(before, sheet, one.cost) for one in check.paid)))


def _cost_in_brief(before: D100Sheet, after: D100Sheet, cost: Cost) -> str:
    if cost.condition:
        return cost.condition
    dice = faint(f" ({cost.amount})") * bool(cost.dice)
    return f"{cost.resource} {before.amount(cost.resource)} → {after.amount(cost.resource)}{dice}"
