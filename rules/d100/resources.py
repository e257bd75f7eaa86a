"""Gaining, losing and spending points, paying from an empty pool, and getting them back."""

from typing import NamedTuple

from rules import house as settings
from rules.catalog.entries import Recovery
from rules.d100.sheet import ENERGIES, D100Sheet
from rules.dice.chance import Chance
from rules.house import House
from rules.names import Condition, Resource
from rules.refusal import Refusal

VITAL = (Resource.LIFE, Resource.SANITY, "Espírito")  # a blow may take more than is left
NEXT_POOL = {Resource.PE: Resource.PC, Resource.PC: Resource.PM, Resource.PM: Resource.PE}
MOST_REPEATS = 100


def change(sheet: D100Sheet, resource: str, delta: int) -> D100Sheet:
    """Not for gaining Estresse, which has rules of its own."""
    held, ceiling = sheet.amount(resource), sheet.ceiling(resource)
    if held + delta < 0 and resource not in (*VITAL, Resource.STRESS):
        raise Refusal(f"Não dá para tirar {-delta} de {resource}: {sheet.name} tem {held}.")
    value = held + delta if ceiling is None or delta < 0 else min(held + delta, max(ceiling, held))
    return sheet.with_amount(resource, max(value, 0))


def vital_behind(pool: Resource, house: House) -> str:
    return {
        Resource.PC: Resource.LIFE,
        Resource.PM: Resource.SANITY,
        Resource.PE: house[settings.EMPTY_SPIRIT],
    }[pool]


def ways_to_pay(sheet: D100Sheet, pool: Resource, shortfall: int, house: House) -> list[str]:
    """A value that the sheet lacks may yet be enough."""
    needs = {vital_behind(pool, house): shortfall, NEXT_POOL[pool]: shortfall + 1}
    return [name for name, least in needs.items() if sheet.resources.get(name, least) >= least]


class Payment(NamedTuple):
    sheet: D100Sheet
    surcharge: int = 0


def overdraw(
    sheet: D100Sheet, pool: Resource, cost: int, payer: str, house: House, chance: Chance
) -> Payment:
    shortfall, vital = cost - sheet.amount(pool), vital_behind(pool, house)
    if payer not in (vital, NEXT_POOL[pool]):
        raise Refusal(f"O que falta de {pool} se paga com {vital} ou com {NEXT_POOL[pool]}.", "house")
    if payer not in ways_to_pay(sheet, pool, shortfall, house):
        more = " + 1d6" * (payer in ENERGIES)
        raise Refusal(
            f"Faltam {shortfall}{more}, e {sheet.name} só tem {sheet.amount(payer)} de {payer}.", "house"
        )
    sheet = sheet.with_amount(pool, 0)
    if payer == vital:
        return Payment(change(sheet, vital, -shortfall))
    surcharge = chance.face(6)
    left = sheet.amount(payer) - shortfall - surcharge
    sheet = sheet.with_amount(payer, max(left, 0))
    return Payment(
        change(sheet, vital_behind(Resource(payer), house), left) if left < 0 else sheet, surcharge
    )


def refilled(sheet: D100Sheet, *pools: str) -> D100Sheet:
    for pool in (one for one in pools if one in sheet.maxima):
        sheet = sheet.with_amount(pool, sheet.maxima[pool])
    return sheet


def rested_and_fed(sheet: D100Sheet, house: House) -> D100Sheet:
    sheet = refilled(sheet, Resource.PC, Resource.PM).cleared(Condition.HUNGRY)
    gives_spirit = house.changes(settings.HALF_REST) and Resource.PE in sheet.maxima
    return change(sheet, Resource.PE, sheet.maxima[Resource.PE] // 2) if gives_spirit else sheet


class Recovered(NamedTuple):
    sheet: D100Sheet
    dice: tuple[int, ...] = ()
    sanity_lost: int = 0


def recover(sheet: D100Sheet, method: Recovery, times: int, chance: Chance) -> Recovered:
    """For a sacrifice that steals, `times` is the points taken."""
    if method.restores == "stolen":
        return Recovered(change(sheet, Resource.PE, times))
    if not 1 <= times <= (MOST_REPEATS if method.per else 1):
        raise Refusal(
            f"{method.name} vale {f'de 1 a {MOST_REPEATS} vezes' if method.per else 'uma vez'} por frase."
        )
    dice = tuple(chance.face(12) for _ in range(times)) if method.restores == "1d12" else ()
    sheet = change(sheet, Resource.PE, sum(dice)) if dice else refilled(sheet, Resource.PE)
    if method.consequence == Condition.HUNGRY:
        return Recovered(sheet.marked(Condition.HUNGRY), dice)
    lost = chance.face(6) if method.consequence else 0
    return Recovered(change(sheet, Resource.SANITY, -lost) if lost else sheet, dice, lost)
