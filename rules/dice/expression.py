"""Dice expressions as values. `str()` gives the canonical notation."""

from collections.abc import Callable
from typing import Literal

from rules.records import Record, replace

Operator = Literal["+", "-", "*", "/"]


class Keep(Record):
    count: int
    highest: bool

    def __str__(self) -> str:
        return f"{'kh' if self.highest else 'kl'}{self.count}"


class Dice(Record):
    count: int
    sides: int
    aces: bool = False
    keep: Keep | None = None

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}{'!' if self.aces else ''}{self.keep or ''}"


class WildDice(Record):
    """`s8`: the better of a Trait die and a Wild Die, both acing."""

    sides: int

    def __str__(self) -> str:
        return f"s{self.sides}"


class Variable(Record):
    """A sheet's value in a formula. It is `filled` in before anything is rolled."""

    name: str

    def __str__(self) -> str:
        return self.name


class Bracket(Record):
    inner: "Expression"

    def __str__(self) -> str:
        return f"({self.inner})"


class Chain(Record):
    """Operations of one precedence, applied left to right."""

    first: "Expression"
    rest: tuple[tuple[Operator, "Expression"], ...]

    def __str__(self) -> str:
        return f"{self.first}{''.join(f'{operator}{operand}' for operator, operand in self.rest)}"


Expression = int | Dice | WildDice | Variable | Bracket | Chain


def dice_count(expression: Expression) -> int:
    """How many dice it throws, Aces aside."""
    match expression:
        case int() | Variable():
            return 0
        case Dice():
            return expression.count
        case WildDice():
            return 2
        case Bracket():
            return dice_count(expression.inner)
        case Chain():
            return dice_count(expression.first) + sum(dice_count(operand) for _, operand in expression.rest)


def _mapped(expression: Expression, change: Callable[[Expression], Expression]) -> Expression:
    match expression:
        case Bracket():
            return Bracket(_mapped(expression.inner, change))
        case Chain():
            rest = tuple((sign, _mapped(one, change)) for sign, one in expression.rest)
            return Chain(_mapped(expression.first, change), rest)
    return change(expression)


def acing(expression: Expression) -> Expression:
    """The same, with every die acing."""
    return _mapped(expression, lambda one: replace(one, aces=one.sides > 1) if isinstance(one, Dice) else one)


def filled(expression: Expression, value_of: Callable[[str], int]) -> Expression:
    return _mapped(expression, lambda one: value_of(one.name) if isinstance(one, Variable) else one)


def has_dice(expression: Expression) -> bool:
    match expression:
        case Bracket():
            return has_dice(expression.inner)
        case Chain():
            return has_dice(expression.first) or any(has_dice(operand) for _, operand in expression.rest)
    return not isinstance(expression, int | Variable)
