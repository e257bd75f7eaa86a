from collections import Counter

import pytest

from rules.d100.check import Check, spend_luck
from rules.d100.sheet import D100Sheet
from rules.refusal import Refusal

LEVELS = ("crítico", "extremo", "ótimo", "comum", "falha", "desastre")


def check(value, die, difficulty="normal"):
    return Check(trait="QI", value=value, difficulty=difficulty, die=die)


@pytest.mark.parametrize(
    ("value", "counts"),
    [
        (0, (1, 0, 0, 0, 94, 5)),
        (1, (1, 0, 0, 0, 94, 5)),
        (4, (1, 0, 1, 2, 91, 5)),
        (10, (1, 1, 3, 5, 85, 5)),
        (20, (1, 3, 6, 10, 75, 5)),
        (56, (1, 10, 17, 28, 39, 5)),
        (89, (1, 16, 27, 45, 6, 5)),
        (90, (1, 17, 27, 45, 9, 1)),
        (99, (1, 18, 30, 50, 0, 1)),
    ],
)
def test_how_the_hundred_rolls_fall(value, counts):
    levels = [check(value, die).level for die in range(1, 101)]
    assert tuple(Counter(levels)[level] for level in LEVELS) == counts
    assert levels == sorted(levels, key=LEVELS.index)


@pytest.mark.parametrize(
    ("difficulty", "target"), [("difícil", 28), ("ótimo", 28), ("impossível", 11), ("extremo", 11)]
)
def test_a_difficulty_lowers_the_target(difficulty, target):
    assert check(56, target, difficulty).success
    assert check(56, target + 1, difficulty).level == "falha"


def test_the_full_value_decides_where_disasters_start():
    assert check(92, 97, "difícil").level == "falha"


def test_luck_buys_a_better_level_but_never_a_critical():
    sheet = D100Sheet(name="Doom", resources={"Sorte": 60})
    paid, bought = spend_luck(sheet, check(56, 57), 55)
    assert (bought.total, bought.level, paid.amount("Sorte")) == (2, "extremo", 5)
    with pytest.raises(Refusal, match="Crítico"):
        spend_luck(sheet, check(56, 57), 56)


@pytest.mark.parametrize(
    ("radiation", "level"), [(0, 0), (1, 1), (3, 1), (4, 2), (6, 2), (7, 3), (9, 3), (10, 4)]
)
def test_mutation_levels(radiation, level):
    assert D100Sheet(name="Doom", resources={"Radiação": radiation}).mutation_level == level
