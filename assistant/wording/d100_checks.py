"""Tests of the d100 system."""

from collections.abc import Iterator, Sequence

from assistant.wording.common import cited, indented
from assistant.wording.markup import bad, faint, good, quoted, title
from rules.d100.check import DIVISORS, Check, Level
from rules.d100.resources import Surto
from rules.d100.sheet import D100Sheet

_LEVELS: dict[Level, str] = {
    "crítico": good("sucesso Crítico"),
    "extremo": good("sucesso Extremo"),
    "ótimo": good("sucesso Ótimo"),
    "comum": good("sucesso Comum"),
    "falha": bad("Falha"),
    "desastre": bad("Desastre"),
}
_SHARES = {"extremo": "um quinto do valor", "ótimo": "metade do valor", "comum": "o valor"}


def _verdict(check: Check) -> str:
    return f"{title(check.total)}, {_LEVELS[check.level]}"


def _working(check: Check) -> str:
    luck = f"  -{check.luck_spent} Sorte  = {check.total}" if check.luck_spent else ""
    against = f"{check.trait} {check.value}"
    if check.difficulty != "normal":
        against = f"{check.target} ({against}, {check.difficulty})"
    bands = [
        f"{level.capitalize()} até {limit}"
        for level, limit in check.bands.items()
        if 1 < limit < check.target
    ]
    return f"d100 [{check.die}]{luck} contra {against}" + (
        faint(f"  ({', '.join(bands[::-1])})") if bands else ""
    )


def _luck_offer(sheet: D100Sheet, check: Check) -> list[str]:
    price, held = check.luck_to_pass, sheet.value("Sorte")
    if price is None or (held is not None and price > held):
        return []
    purse = f"{sheet.name} tem {held} de Sorte: " if held is not None else ""
    return [faint(f"{purse}{quoted(f'gasto {price} de Sorte')} faz o teste passar.")]


def stress(sheet: D100Sheet, surtos: Sequence[Surto]) -> list[str]:
    lines = [f"{bad('Surto!')} O Estresse passou do limite: d9 [{one.d9}]  d6 [{one.d6}]." for one in surtos]
    if surtos:
        lines.append(cited("O Mestre decide o efeito, pois o livro não traz as tabelas de surto.", "house"))
    elif sheet.stress_capacity is None:
        lines.append(faint("Sem a Conexão na ficha, não sei qual é o limite de Estresse."))
    return lines


def reply(sheet: D100Sheet, check: Check, surtos: Sequence[Surto]) -> list[str]:
    lines = [_working(check), *_luck_offer(sheet, check)]
    if check.stresses:
        lines += [
            f"O Desastre dá 1 de Estresse: {sheet.name} está com {sheet.amount('Estresse')}.",
            *stress(sheet, surtos),
        ]
    return [f"{sheet.name} testa {check.trait} → {_verdict(check)}", *indented(lines)]


def _spending(sheet: D100Sheet, amount: int) -> str:
    left = sheet.amount("Sorte")
    return f"{sheet.name} gasta {amount} de Sorte ({left + amount} → {left})"


def luck_reply(sheet: D100Sheet, check: Check, amount: int) -> list[str]:
    heading = f"{_spending(sheet, amount)} em {check.trait} → {_verdict(check)}"
    return [heading, *indented([_working(check), *_luck_offer(sheet, check)])]


def deduction_reply(sheet: D100Sheet, amount: int) -> list[str]:
    return [f"{_spending(sheet, amount)}.", "  Não havia teste aberto, então só descontei os pontos."]


def explanation(sheet: D100Sheet, check: Check) -> list[str]:
    return [f"{sheet.name} testou {check.trait} {check.value} → {_verdict(check)}", *indented(_steps(check))]


def _steps(check: Check) -> Iterator[str]:
    yield f"O d100 deu {check.die}."
    if check.luck_spent:
        yield cited(
            f"Cada ponto de Sorte tira 1 do resultado: {check.die} - {check.luck_spent} = {check.total}.",
            "rulebook",
        )
    if check.difficulty != "normal":
        share = "metade" if DIVISORS[check.difficulty] == 2 else "um quinto"
        yield cited(f"Um teste {check.difficulty} pede {share} do valor: {check.target} ou menos.", "house")
    match check.level:
        case "crítico":
            yield cited("Um 1 no dado é sempre Crítico.", "rulebook")
        case "desastre" if check.die == 100:
            yield cited("Um 100 é sempre Desastre.", "rulebook")
        case "desastre":
            yield cited(
                "Com valor abaixo de 90, de 96 para cima é Desastre.",
                "house" if check.die == 96 else "rulebook",
            )
        case "falha":
            yield cited(
                f"Acima de {check.target} é Falha; Desastre, só a partir de {check.first_disaster}.",
                "rulebook",
            )
        case level:
            yield cited(
                f"Até {check.bands[level]}, {_SHARES[level]}, o sucesso é {level.capitalize()}.", "rulebook"
            )
    if check.stresses:
        yield cited("Todo Desastre em atributo ou perícia dá 1 de Estresse.", "house")
