"""A d100 test with its six outcomes, and lowering it with Sorte."""

from dataclasses import dataclass, replace
from typing import Literal

from rules.d100 import resources
from rules.d100.resources import Surto
from rules.d100.sheet import D100Sheet, with_value
from rules.dice.chance import Chance
from rules.refusal import Refusal
from rules.strict import Strict

Level = Literal["crítico", "extremo", "ótimo", "comum", "falha", "desastre"]
Difficulty = Literal["normal", "difícil", "ótimo", "impossível", "extremo"]

DIVISORS: dict[Difficulty, int] = {"normal": 1, "difícil": 2, "ótimo": 2, "impossível": 5, "extremo": 5}
MASTERY = 90  # from here up, only 100 is a Desastre
FIRST_DISASTER = 96
LOWEST_BOUGHT = 2


@dataclass(frozen=True, kw_only=True)
class Check(Strict):
    system: Literal["d100"] = "d100"
    trait: str
    value: int
    difficulty: Difficulty
    die: int
    luck_spent: int = 0

    @property
    def total(self) -> int:
        return self.die - self.luck_spent

    @property
    def target(self) -> int:
        return self.value // DIVISORS[self.difficulty]

    @property
    def first_disaster(self) -> int:
        return FIRST_DISASTER if self.value < MASTERY else 100

    @property
    def bands(self) -> dict[Level, int]:
        """The highest result of each success that meets the difficulty, best first."""
        limits: dict[Level, int] = {"extremo": self.value // 5, "ótimo": self.value // 2, "comum": self.value}
        return {level: limit for level, limit in limits.items() if limit <= self.target}

    @property
    def level(self) -> Level:
        if self.die >= self.first_disaster:
            return "desastre"
        if self.die == 1:
            return "crítico"
        return next((level for level, limit in self.bands.items() if self.total <= limit), "falha")

    @property
    def success(self) -> bool:
        return self.level not in ("falha", "desastre")

    @property
    def stresses(self) -> bool:
        return self.level == "desastre" and self.trait != "Sorte"

    @property
    def luck_to_pass(self) -> int | None:
        """The Sorte that would turn this failure into a success, where the rules allow it."""
        buyable = self.level == "falha" and self.trait != "Sorte" and self.target >= LOWEST_BOUGHT
        return self.total - self.target if buyable else None


def difficulty_named(name: str) -> Difficulty:
    for difficulty in DIVISORS:
        if difficulty == name:
            return difficulty
    raise Refusal(f"O d100 não tem teste {name}: as dificuldades são normal, difícil e impossível.", "house")


def roll_check(
    sheet: D100Sheet, trait: str, value: int, difficulty: Difficulty, chance: Chance
) -> tuple[D100Sheet, Check, list[Surto]]:
    """The test, and the sheet after the Estresse that a Desastre in an attribute or skill brings."""
    check = Check(trait=trait, value=value, difficulty=difficulty, die=chance.face(100))
    if not check.stresses:
        return sheet, check, []
    sheet, surtos = resources.change(sheet, "Estresse", 1, chance)
    return sheet, check, surtos


def allow_luck(check: Check) -> None:
    """Refuses the tests that no amount of Sorte changes."""
    if check.trait == "Sorte":
        raise Refusal("Sorte só diminui testes de atributo ou perícia, e não um teste de Sorte.", "house")
    if check.level == "desastre":
        raise Refusal(f"O {check.die} foi um Desastre, e Sorte não desfaz Desastres.", "house")
    if check.total <= LOWEST_BOUGHT:
        raise Refusal(f"O resultado já é {check.total}: Sorte não o baixa mais.", "house")


def pay_luck(sheet: D100Sheet, amount: int) -> D100Sheet:
    held = sheet.amount("Sorte")
    if amount < 1:
        raise Refusal("É preciso gastar pelo menos 1 ponto de Sorte.")
    if amount > held:
        raise Refusal(f"{sheet.name} tem {held} de Sorte e não pode gastar {amount}.")
    return with_value(sheet, "Sorte", held - amount)


def spend_luck(sheet: D100Sheet, check: Check, amount: int) -> tuple[D100Sheet, Check]:
    allow_luck(check)
    paid = pay_luck(sheet, amount)
    if (most := check.total - LOWEST_BOUGHT) < amount:
        raise Refusal(
            f"Sorte não compra um Crítico: o resultado {check.total} só desce até {LOWEST_BOUGHT}, "
            f"gastando {most}.",
            "house",
        )
    return paid, replace(check, luck_spent=check.luck_spent + amount)
