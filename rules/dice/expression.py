"""Dice expressions as values. `str()` gives the canonical notation."""

from dataclasses import dataclass, replace
from typing import Literal

Operator = Literal["+", "-", "*", "/"]


@dataclass(frozen=True)
class Keep:
    count: int
    highest: bool

    def __str__(self) -> str:
        return f"{'kh' if self.highest else 'kl'}{self.count}"


@dataclass(frozen=True)
class Dice:
    count: int
    sides: int
    aces: bool = False
    keep: Keep | None = None

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}{'!' if self.aces else ''}{self.keep or ''}"


@dataclass(frozen=True)
class WildDice:
    """`s8`: the better of a Trait die and a Wild Die, both acing."""

    sides: int

    def __str__(self) -> str:
        return f"s{self.sides}"


@dataclass(frozen=True)
class Bracket:
    inner: "Expression"

    def __str__(self) -> str:
        return f"({self.inner})"


@dataclass(frozen=True)
class Chain:
    """Operations of one precedence, applied left to right."""

    first: "Expression"
    rest: tuple[tuple[Operator, "Expression"], ...]

    def __str__(self) -> str:
        return f"{self.first}{''.join(f'{operator}{operand}' for operator, operand in self.rest)}"


Expression = int | Dice | WildDice | Bracket | Chain


def dice_count(expression: Expression) -> int:
    """How many dice it throws, Aces aside."""
    match expression:
        case int():
            return 0
        case Dice():
            return expression.count
        case WildDice():
            return 2
        case Bracket():
            return dice_count(expression.inner)
        case Chain():
            return dice_count(expression.first) + sum(dice_count(operand) for _, operand in expression.rest)


def acing(expression: Expression) -> Expression:
    """The same, with every die acing."""
    match expression:
        case Dice():
            return replace(expression, aces=expression.sides > 1)
        case Bracket():
            return Bracket(acing(expression.inner))
        case Chain():
            return Chain(acing(expression.first), tuple((sign, acing(one)) for sign, one in expression.rest))
    return expression


def has_dice(expression: Expression) -> bool:
    match expression:
        case Bracket():
            return has_dice(expression.inner)
        case Chain():
            return has_dice(expression.first) or any(has_dice(operand) for _, operand in expression.rest)
    return not isinstance(expression, int)
