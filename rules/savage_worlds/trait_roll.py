"""A Trait roll, and rolling it again with a Bene."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from rules.catalog.entries import Strict
from rules.catalog.index import Catalog
from rules.dice.chance import Chance
from rules.dice.rolling import WILD_DIE, Thrown
from rules.refusal import Refusal
from rules.savage_worlds import modifiers, resources
from rules.savage_worlds.modifiers import Modifier, total
from rules.savage_worlds.sheet import Die, SavageSheet

STANDARD_TARGET = 4
RAISE = 4
UNSKILLED = Modifier("sem perícia", -2)
NAMED_DIFFICULTIES = {"fácil": 2, "normal": 0, "difícil": -2, "muito difícil": -4}


@dataclass(frozen=True)
class Attempt(Strict):
    """One throw of the dice: the first, or a reroll."""

    trait_die: Thrown
    wild_die: Thrown | None = None
    confirmation: int | None = None  # the d6 that follows an Extra's 1
    bonuses: tuple[Modifier, ...] = ()  # for this throw alone, so that rerolls never pile them up

    @property
    def best_die(self) -> int:
        return max(self.trait_die.total, self.wild_die.total if self.wild_die else 0)

    @property
    def critical_failure(self) -> bool:
        second = self.wild_die.total if self.wild_die else self.confirmation
        return self.trait_die.total == 1 and second == 1


@dataclass(frozen=True, kw_only=True)
class TraitRoll(Strict):
    system: Literal["savage_worlds"] = "savage_worlds"
    trait: str
    modifiers: tuple[Modifier, ...]
    target: int
    needs_raise: bool
    attempts: tuple[Attempt, ...]

    def __post_init__(self) -> None:
        if not self.attempts:
            raise ValueError("a roll has at least one attempt")

    def total_of(self, attempt: Attempt) -> int:
        return attempt.best_die + total(self.modifiers) + total(attempt.bonuses)

    @property
    def standing(self) -> Attempt:
        """The best attempt, unless the last one was a Critical Failure."""
        last = self.attempts[-1]
        return last if last.critical_failure else max(self.attempts, key=self.total_of)

    @property
    def total(self) -> int:
        return self.total_of(self.standing)

    @property
    def critical_failure(self) -> bool:
        return self.standing.critical_failure

    @property
    def success(self) -> bool:
        return not self.critical_failure and self.total >= self.target

    @property
    def raises(self) -> int:
        return (self.total - self.target) // RAISE if self.success else 0


def named_difficulty(name: str) -> Modifier:
    if name not in NAMED_DIFFICULTIES:
        raise Refusal(
            f"Savage Worlds não tem teste {name}: use fácil (+2), difícil (-2), muito difícil (-4) "
            "ou uma dificuldade em número.",
            "rulebook",
        )
    return Modifier(name, NAMED_DIFFICULTIES[name])


def roll_trait(
    sheet: SavageSheet,
    trait: str,
    catalog: Catalog,
    chance: Chance,
    *,
    situation: Sequence[Modifier] = (),
    target: int = STANDARD_TARGET,
    needs_raise: bool = False,
) -> TraitRoll:
    if "Incapacitado" in sheet.conditions and trait != "Vigor":
        raise Refusal(f"{sheet.name} está fora de ação (Incapacitado) e só pode rolar Vigor.", "rulebook")
    die = sheet.traits.get(trait)
    own = [UNSKILLED] if die is None else [Modifier(f"do {die}", die.bonus)] if die.bonus else []
    return TraitRoll(
        trait=trait,
        modifiers=(*own, *modifiers.on_roll(sheet, catalog, trait), *situation),
        target=target,
        needs_raise=needs_raise,
        attempts=(_attempt((die or Die(4)).sides, sheet.wild_card, chance),),
    )


def reroll_with_bene(
    sheet: SavageSheet, roll: TraitRoll, catalog: Catalog, chance: Chance
) -> tuple[SavageSheet, TraitRoll]:
    if roll.critical_failure:
        raise Refusal("Uma Falha Crítica não pode ser rolada de novo, nem com Bene.", "rulebook")
    if not sheet.amount("Benes"):
        raise Refusal(f"{sheet.name} não tem Benes para gastar.")
    attempt = _attempt(roll.attempts[0].trait_die.sides, sheet.wild_card, chance)
    attempt = replace(attempt, bonuses=tuple(modifiers.effects(sheet, catalog, "bene_reroll")))
    return resources.change(sheet, "Benes", -1), replace(roll, attempts=(*roll.attempts, attempt))


def _attempt(sides: int, wild_card: bool, chance: Chance) -> Attempt:
    trait_die = Thrown(sides, chance.acing(sides))
    if wild_card:
        return Attempt(trait_die, Thrown(WILD_DIE, chance.acing(WILD_DIE)))
    return Attempt(trait_die, confirmation=chance.face(6) if trait_die.total == 1 else None)
