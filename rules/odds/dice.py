"""The distribution of a dice expression."""

from collections import defaultdict
from collections.abc import Callable
from math import comb

from rules.dice.expression import Bracket, Chain, Dice, Expression, Variable, WildDice
from rules.dice.rolling import OPERATIONS, WILD_DIE
from rules.refusal import Refusal

Distribution = dict[int, float]

NEGLIGIBLE = 1e-15
MOST_STEPS = 6_000_000
MOST_RESULTS = 250_000
_TOO_MANY = "Essa conta tem resultados demais para eu calcular na hora. Use menos dados."


def die(sides: int, aces: bool = True, cap: int | None = None) -> Distribution:
    """With a `cap`, all that is at least that high counts as the cap."""
    if not aces:
        return dict.fromkeys(range(1, sides + 1), 1 / sides)
    found: Distribution = {}
    base, share = 0, 1 / sides
    while share * sides > NEGLIGIBLE and (cap is None or base < cap):
        found.update((total, share) for total in range(base + 1, base + sides) if cap is None or total < cap)
        base, share = base + sides, share / sides
    return found if cap is None else {**found, cap: max(1 - sum(found.values()), 0)}


def combined(one: Distribution, other: Distribution, how: Callable[[int, int], int]) -> Distribution:
    found: Distribution = defaultdict(float)
    for left, p in one.items():
        for right, q in other.items():
            found[how(left, right)] += p * q
        if len(found) > MOST_RESULTS:
            raise Refusal(_TOO_MANY)
    return dict(found)


def mean(distribution: Distribution) -> float:
    return sum(value * chance for value, chance in distribution.items())


class _Calculator:
    def __init__(self) -> None:
        self._steps = 0

    def _spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > MOST_STEPS:
            raise Refusal(_TOO_MANY)

    def _combined(
        self, one: Distribution, other: Distribution, how: Callable[[int, int], int]
    ) -> Distribution:
        self._spend(len(one) * len(other))
        return {
            value: chance for value, chance in combined(one, other, how).items() if chance > NEGLIGIBLE**2
        }

    def of(self, expression: Expression) -> Distribution:
        match expression:
            case int():
                return {expression: 1.0}
            case Variable():
                raise Refusal(f"Falta o valor de {expression.name}.")
            case Bracket():
                return self.of(expression.inner)
            case WildDice():
                return self._combined(self.of(Dice(1, expression.sides, True)), die(WILD_DIE), max)
            case Dice():
                return self._handful(expression)
            case Chain():
                found = self.of(expression.first)
                for sign, operand in expression.rest:
                    if 0 in (right := self.of(operand)) and sign == "/":
                        raise Refusal("Essa conta pode dividir por zero.")
                    found = self._combined(found, right, OPERATIONS[sign])
                return found

    def _handful(self, dice: Dice) -> Distribution:
        self._spend(dice.sides * dice.count * 10)
        if dice.sides > MOST_RESULTS:
            raise Refusal(_TOO_MANY)
        one, found = die(dice.sides, dice.aces), {0: 1.0}
        if dice.keep:
            return self._kept(one, dice.count, dice.keep.count, dice.keep.highest)
        for _ in range(dice.count):
            found = self._combined(found, one, int.__add__)
        return found

    def _kept(self, one: Distribution, count: int, kept: int, highest: bool) -> Distribution:
        """Deals the faces out from the best down. A state is the dice dealt and the sum of those kept."""
        states = {(0, 0): 1.0}
        for face in sorted(one, reverse=highest):
            self._spend((3 + count // 100) * len(states) * count)  # long binomials are slow
            following: dict[tuple[int, int], float] = defaultdict(float)
            for (dealt, total), chance in states.items():
                for more in range(count - dealt + 1):
                    key = (dealt + more, total + face * min(more, max(kept - dealt, 0)))
                    following[key] += chance * comb(count - dealt, more) * one[face] ** more
            states = following
        return {total: chance for (dealt, total), chance in states.items() if dealt == count}


def distribution(expression: Expression) -> Distribution:
    return _Calculator().of(expression)
