"""Rolls an expression and keeps every die."""

import operator

from rules.dice.chance import Chance
from rules.dice.expression import Bracket, Chain, Dice, Expression, Variable, WildDice, dice_count
from rules.records import Record, replace
from rules.refusal import Refusal

MOST_DICE = 1000
MOST_SIDES = 1_000_000
MOST_REPEATS = 100
LARGEST_TOTAL = 10**15
WILD_DIE = 6
OPERATIONS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.floordiv}


class Thrown(Record):
    """One die, with the faces of its Aces."""

    sides: int
    faces: tuple[int, ...]
    kept: bool = True

    def __post_init__(self) -> None:
        if not self.faces or not all(1 <= face <= self.sides for face in self.faces):
            raise ValueError("the faces do not fit the die")

    @property
    def total(self) -> int:
        return sum(self.faces)


class Handful(Record):
    """The dice thrown for one term of an expression."""

    term: Dice | WildDice
    dice: tuple[Thrown, ...]


class Rolled(Record):
    total: int
    parts: tuple[Handful | str, ...]  # in reading order; the strings are numbers, operators and brackets


def roll_many(expression: Expression, times: int, chance: Chance) -> tuple[Rolled, ...]:
    if not 1 <= times <= MOST_REPEATS:
        raise Refusal(f"Uma rolagem pode ser repetida de 1 a {MOST_REPEATS} vezes.")
    if dice_count(expression) * times > MOST_DICE:
        raise Refusal(f"São dados demais: o limite é de {MOST_DICE} por rolagem.")
    return tuple(_evaluate(expression, chance) for _ in range(times))


def roll(expression: Expression, chance: Chance) -> Rolled:
    return roll_many(expression, 1, chance)[0]


def _evaluate(expression: Expression, chance: Chance) -> Rolled:
    match expression:
        case int():
            return Rolled(expression, (str(expression),))
        case Variable():
            raise Refusal(f"Falta o valor de {expression.name}.")
        case Dice() | WildDice():
            dice = _throw(expression, chance)
            return Rolled(sum(die.total for die in dice if die.kept), (Handful(expression, dice),))
        case Bracket():
            inner = _evaluate(expression.inner, chance)
            return Rolled(inner.total, ("(", *inner.parts, ")"))
        case Chain():
            result = _evaluate(expression.first, chance)
            for symbol, operand in expression.rest:
                right = _evaluate(operand, chance)
                if symbol == "/" and right.total == 0:
                    raise Refusal("Não dá para dividir por zero.")
                total = OPERATIONS[symbol](result.total, right.total)
                if abs(total) > LARGEST_TOTAL:
                    raise Refusal("O resultado dessa conta é grande demais.")
                result = Rolled(total, (*result.parts, symbol, *right.parts))
            return result


def _throw(term: Dice | WildDice, chance: Chance) -> tuple[Thrown, ...]:
    if not 1 <= term.sides <= MOST_SIDES:
        raise Refusal("Um dado tem de 1 a um milhão de faces.")
    aces = isinstance(term, WildDice) or term.aces
    if aces and term.sides == 1:
        raise Refusal("Um dado de uma face explodiria para sempre.")
    if isinstance(term, WildDice):
        return _keep(
            [Thrown(sides, chance.acing(sides)) for sides in (term.sides, WILD_DIE)], 1, highest=True
        )
    if term.count < 1:
        raise Refusal("É preciso rolar pelo menos um dado.")
    if term.keep and not 1 <= term.keep.count <= term.count:
        raise Refusal(f"Em {term.count}d{term.sides}, só dá para ficar com 1 a {term.count} dos dados.")
    sides = term.sides
    dice = [Thrown(sides, chance.acing(sides) if aces else (chance.face(sides),)) for _ in range(term.count)]
    return _keep(dice, term.keep.count, term.keep.highest) if term.keep else tuple(dice)


def _keep(dice: list[Thrown], count: int, highest: bool) -> tuple[Thrown, ...]:
    best = set(sorted(range(len(dice)), key=lambda index: dice[index].total, reverse=highest)[:count])
    return tuple(replace(die, kept=index in best) for index, die in enumerate(dice))
