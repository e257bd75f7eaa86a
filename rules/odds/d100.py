"""The odds of a d100 or d30 test, by judging every face."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from itertools import product
from math import prod

from rules.d100 import testing
from rules.d100.check import LEVELS, SIDES, Check, Level
from rules.house import House
from rules.refusal import Refusal

Levels = dict[Level, float]
FAILURES: tuple[Level, ...] = ("falha", "desastre")


def _throws(check: Check) -> list[tuple[Check, int]]:
    """Each with its count of ways. Of several dice only the levels matter, so one face stands for each."""
    faces = Counter(range(1, SIDES[check.form] + 1))
    if check.more_dice:
        standing = {check.level_of(face): face for face in faces}
        faces = Counter(standing[check.level_of(face)] for face in faces)
    throws = product(faces, repeat=len(check.dice))
    return [(testing.showing(check, shown), prod(faces[face] for face in shown)) for shown in throws]


def _after(check: Check, ending: Callable[[Check], Mapping[Level, float]]) -> Levels:
    """Best first. `ending` says what becomes of each throw."""
    found: Levels = defaultdict(float)
    for thrown, ways in _throws(check):
        for level, chance in ending(thrown).items():
            found[level] += ways * chance
    everything = SIDES[check.form] ** len(check.dice)
    return {level: found[level] / everything for level in reversed(LEVELS) if level in found}


def levels(check: Check) -> Levels:
    if check.form == "coins":
        return {"comum": 1 - 0.5 ** len(check.dice), "falha": 0.5 ** len(check.dice)}
    return _after(check, lambda thrown: {thrown.level: 1})


def passing(outcomes: Levels) -> float:
    return sum(chance for level, chance in outcomes.items() if level not in FAILURES)


def success(check: Check) -> float:
    return passing(levels(check))


def with_a_push(check: Check, in_battle: bool) -> Levels:
    """With every failure forced that may be."""
    failures = (one for one, _ in _throws(check) if one.level == "falha")
    if (failure := next(failures, None)) and (refusal := testing.push_barred(failure, in_battle)):
        raise refusal
    again = levels(check)
    return _after(check, lambda one: {one.level: 1} if testing.push_barred(one, in_battle) else again)


def with_inspiration(check: Check, times: int) -> Levels:
    if not times:
        return levels(check)
    again = with_inspiration(check, times - 1)
    return _after(check, lambda one: {one.level: 1} if one.success else again)


def with_luck(check: Check, most: int, house: House) -> Levels:
    """With a failure bought up to the cheapest success, where that costs no more than `most`."""
    if check.form != "d100" or check.trait == "Sorte":
        raise Refusal(testing.luck_barred(check, house), "house")

    def bought(thrown: Check) -> Levels:
        prices = {} if thrown.success else testing.luck_prices(thrown, house)
        within_reach = (level for level, price in prices.items() if price <= most and level not in FAILURES)
        return {next(within_reach, thrown.level): 1}

    return _after(check, bought)
