"""A character of the d100 system."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from rules.refusal import Refusal
from rules.strict import Strict

ATTRIBUTES = ("CON", "ESF", "AGI", "QI", "QE", "JET", "COX", "VON", "PRE")
POOLS = ("Vida", "Sanidade", "PE", "PM", "PC")  # each may have a maximum
COUNTERS = ("Inspiração", "Estresse", "Radiação", "NEX", "Love")  # start at zero
RESOURCES = (*POOLS, "Sorte", *COUNTERS)
HIGHEST_VALUE = 99
MUTATION_THRESHOLDS = (1, 4, 7, 10)


@dataclass(frozen=True, kw_only=True)
class D100Sheet(Strict):
    """A trait, a pool or Sorte that is absent is unknown, not zero."""

    system: Literal["d100"] = "d100"
    name: str
    traits: Mapping[str, int] = field(default_factory=dict)
    unique_skills: tuple[str, ...] = ()
    resources: Mapping[str, int] = field(default_factory=lambda: dict.fromkeys(COUNTERS, 0))
    maxima: Mapping[str, int] = field(default_factory=dict)
    stress_numbers: tuple[int, ...] = ()
    conditions: tuple[str, ...] = ()

    def amount(self, resource: str) -> int:
        return self.resources.get(resource, 0)

    def value(self, name: str) -> int | None:
        """A trait or a resource, since Sorte is tested like the one and spent like the other."""
        return self.resources.get(name) if name in RESOURCES else self.traits.get(name)

    @property
    def stress_capacity(self) -> int | None:
        return self.traits["COX"] // 10 if "COX" in self.traits else None

    def ceiling(self, resource: str) -> int | None:
        return {**self.maxima, "Sorte": HIGHEST_VALUE, "Estresse": self.stress_capacity}.get(resource)

    @property
    def mutation_level(self) -> int:
        return sum(self.amount("Radiação") >= threshold for threshold in MUTATION_THRESHOLDS)


def with_value(sheet: D100Sheet, name: str, value: int) -> D100Sheet:
    """Writes a trait or a resource as stated. A pool stated above its maximum raises the maximum."""
    lowest = 1 if name in ATTRIBUTES else 0
    if (name == "Sorte" or name not in RESOURCES) and not lowest <= value <= HIGHEST_VALUE:
        raise Refusal(f"O valor de {name} vai de {lowest} a {HIGHEST_VALUE}, e não pode ser {value}.")
    if value < 0:
        raise Refusal(f"O valor de {name} não pode ser negativo.")
    if name not in RESOURCES:
        return replace(sheet, traits={**sheet.traits, name: value})
    if name == "Estresse" and sheet.stress_capacity is not None and value > sheet.stress_capacity:
        raise Refusal(f"{sheet.name} acumula no máximo {sheet.stress_capacity} de Estresse.", "rulebook")
    if value > sheet.maxima.get(name, value):
        sheet = replace(sheet, maxima={**sheet.maxima, name: value})
    return replace(sheet, resources={**sheet.resources, name: value})


def with_maximum(sheet: D100Sheet, pool: str, maximum: int) -> D100Sheet:
    current = min(sheet.resources.get(pool, maximum), maximum)
    return with_value(replace(sheet, maxima={**sheet.maxima, pool: maximum}), pool, current)
