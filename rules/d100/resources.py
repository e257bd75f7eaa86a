"""Gaining and losing points, and the surto that too much Estresse brings."""

from dataclasses import dataclass, replace

from rules.d100.sheet import D100Sheet
from rules.dice.chance import Chance
from rules.refusal import Refusal

VITAL = ("Vida", "Sanidade")  # a blow may take more than is left
MOST_STRESS_AT_ONCE = 30


@dataclass(frozen=True)
class Surto:
    d9: int
    d6: int


def change(sheet: D100Sheet, resource: str, delta: int, chance: Chance) -> tuple[D100Sheet, list[Surto]]:
    held = sheet.amount(resource)
    value, surtos = held + delta, []
    if value < 0 and resource not in (*VITAL, "Estresse"):
        raise Refusal(f"Não dá para tirar {-delta} de {resource}: {sheet.name} tem {held}.")
    ceiling = sheet.ceiling(resource)
    if ceiling is not None and delta > 0 and value > ceiling:
        if resource == "Estresse":
            if delta > MOST_STRESS_AT_ONCE:
                raise Refusal(f"É Estresse demais: o limite é de {MOST_STRESS_AT_ONCE} de uma vez.")
            # Estresse stays at its cap, and each point past it is another surto.
            surtos = [Surto(chance.face(9), chance.face(6)) for _ in range(min(value - ceiling, delta))]
            sheet = replace(sheet, conditions=tuple(dict.fromkeys((*sheet.conditions, "Surto"))))
        value = ceiling
    return replace(sheet, resources={**sheet.resources, resource: max(value, 0)}), surtos
