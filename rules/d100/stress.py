"""Estresse, its numbers, and the surto that too much of it brings."""

from collections.abc import Sequence

from rules import house as settings
from rules.d100.check import Check, Difficulty
from rules.d100.sheet import D100Sheet, Surto
from rules.dice.chance import Chance
from rules.house import House, Setting
from rules.names import Condition, Resource
from rules.records import Record, replace
from rules.refusal import Moot, Refusal

MOST_AT_ONCE = 30
NUMBERS = range(2, 30)


class Strain(Record):
    """What some Estresse did."""

    gained: int = 0
    surtos: tuple[Surto, ...] = ()
    resisted: tuple[Check, ...] = ()  # the Vontade tests of the optional rules


def both(one: Strain, other: Strain) -> Strain:
    return Strain(one.gained + other.gained, one.surtos + other.surtos, one.resisted + other.resisted)


def needs_will(house: House) -> bool:
    return house.changes(settings.AVOID_STRESS) or house.changes(settings.AVOID_SURTO)


def gain(sheet: D100Sheet, points: int, house: House, chance: Chance) -> tuple[D100Sheet, Strain]:
    """Estresse stays at its cap, and each point past it is another surto."""
    if points > MOST_AT_ONCE:
        raise Refusal(f"É Estresse demais: o limite é de {MOST_AT_ONCE} de uma vez.")
    held, cap = sheet.amount(Resource.STRESS), sheet.stress_capacity
    gained, surtos, tests = 0, [], []

    def avoids(rule: Setting, difficulty: Difficulty, divisor: Setting) -> bool:
        if not house.changes(rule) or "VON" not in sheet.traits:
            return False
        test = Check(trait="VON", value=sheet.traits["VON"], difficulty=difficulty, die=chance.face(100))
        tests.append(replace(test, divisor=int(house[divisor]), disasters_from=int(house[settings.DISASTER])))
        return tests[-1].success

    for _ in range(points):
        if avoids(settings.AVOID_STRESS, "difícil", settings.HARD):
            continue
        if cap is None or held + gained < cap:
            gained += 1
        elif not avoids(settings.AVOID_SURTO, "impossível", settings.IMPOSSIBLE):
            surtos.append(Surto(chance.face(9), chance.face(6)))
    sheet = sheet.with_amount(Resource.STRESS, held + gained)
    if surtos:
        sheet = replace(sheet, surtos=(*sheet.surtos, *surtos)).marked(Condition.SURTO)
    return sheet, Strain(gained, tuple(surtos), tuple(tests))


def take_back(sheet: D100Sheet, points: int, surtos: int) -> D100Sheet:
    sheet = sheet.with_amount(Resource.STRESS, max(sheet.amount(Resource.STRESS) - points, 0))
    if not surtos:
        return sheet
    sheet = replace(sheet, surtos=sheet.surtos[:-surtos])
    return sheet if sheet.surtos else sheet.cleared(Condition.SURTO)


def choose_numbers(sheet: D100Sheet, numbers: Sequence[int]) -> D100Sheet:
    for number in numbers:
        if number not in NUMBERS:
            raise Refusal(f"Um número de Estresse vai de 2 a 29, e não pode ser {number}.", "rulebook")
        if number in sheet.stress_numbers:
            raise Refusal(f"O {number} já é um número de Estresse de {sheet.name}: escolha outro.", "house")
        if not sheet.numbers_owed:
            raise Refusal(
                f"Cada ponto de Estresse marca um número, e {sheet.name} não tem mais nenhum a escolher.",
                "rulebook",
            )
        sheet = replace(sheet, stress_numbers=(*sheet.stress_numbers, number))
    return sheet


def calmed(sheet: D100Sheet) -> D100Sheet:
    """An ally's help cancels the latest surto, and leaves the Estresse."""
    if Condition.SURTO not in sheet.conditions:
        raise Moot(f"{sheet.name} não está em surto.")
    return take_back(sheet, 0, 1)


def needs_longest_rest(sheet: D100Sheet) -> bool:
    held = sheet.amount(Resource.STRESS)
    return bool(held or Condition.SURTO in sheet.conditions) and 2 * held >= (sheet.stress_capacity or 0)


def relieved(sheet: D100Sheet) -> D100Sheet:
    return sheet.with_amount(Resource.STRESS, 0).cleared(Condition.SURTO)


def sanity_damage(sheet: D100Sheet, damage: int, house: House) -> int:
    return (
        damage * (10 + sheet.amount(Resource.STRESS)) // 10
        if house.changes(settings.SANITY_DAMAGE)
        else damage
    )
