from collections import Counter
from itertools import product

import pytest

from rules.d100.check import Check
from rules.d100.sheet import D100Sheet
from rules.d100.testing import spend_luck
from rules.dice.chance import Chance
from rules.house import House
from rules.records import replace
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
    paid, bought, _ = spend_luck(sheet, check(56, 57), 55, House(), Chance())
    assert (bought.total, bought.level, paid.amount("Sorte")) == (2, "extremo", 5)
    with pytest.raises(Refusal, match="Crítico"):
        spend_luck(sheet, check(56, 57), 56, House(), Chance())


@pytest.mark.parametrize(
    ("radiation", "level"), [(0, 0), (1, 1), (3, 1), (4, 2), (6, 2), (7, 3), (9, 3), (10, 4)]
)
def test_mutation_levels(radiation, level):
    assert D100Sheet(name="Doom", resources={"Radiação": radiation}).mutation_level == level


def by_the_text(value, die, divisor):
    if die == 100 or (die >= 96 and value < 90):
        return "desastre"
    if die == 1:
        return "crítico"
    if die * divisor > value:
        return "falha"
    return "extremo" if die * 5 <= value else "ótimo" if die * 2 <= value else "comum"


@pytest.mark.parametrize(("difficulty", "divisor"), [("normal", 1), ("difícil", 2), ("impossível", 5)])
def test_every_value_against_every_d100(difficulty, divisor):
    for value, die in product(range(100), range(1, 101)):
        assert check(value, die, difficulty).level == by_the_text(value, die, divisor), (value, die)


def test_every_value_against_every_d30():
    for value, die in product(range(100), range(1, 31)):
        passes = die != 17 and die * 100 <= value * 30
        level = {1: "crítico", 30: "desastre"}.get(die, "comum" if passes else "falha")
        assert replace(check(value, die), form="d30", spoilt=(17,)).level == level, (value, die)


def test_every_pair_of_d30_against_a_target_and_an_interval():
    for first, second in product(range(1, 31), repeat=2):
        pair = replace(check(0, first), form="unique", more_dice=(second,), spoilt=(20,))
        usable = {first, second} - {20}
        assert replace(pair, span=(18, None)).success == any(die >= 18 for die in usable)
        assert replace(pair, span=(17, 28)).success == any(17 <= die <= 28 for die in usable)
