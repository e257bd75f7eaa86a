"""The odds of a d100 or d30 test, by judging every face."""

from collections import Counter
from itertools import product

from rules.d100.check import LEVELS, SIDES, Check, Level
from rules.d100.testing import showing


def levels(check: Check) -> dict[Level, float]:
    """Best first."""
    if check.form == "coins":
        return {"comum": 1 - 0.5 ** len(check.dice), "falha": 0.5 ** len(check.dice)}
    of_a_face = [LEVELS.index(showing(check, [face]).level) for face in range(1, SIDES[check.form] + 1)]
    counts = Counter(map(max, product(of_a_face, repeat=len(check.dice))))
    return {LEVELS[at]: counts[at] / counts.total() for at in sorted(counts, reverse=True)}


def success(check: Check) -> float:
    return sum(chance for level, chance in levels(check).items() if level not in ("falha", "desastre"))
