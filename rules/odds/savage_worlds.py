"""The odds of a Trait roll, a contest and an attack, read off a roll that the engine has prepared."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import comb
from typing import NamedTuple

from rules.dice.rolling import WILD_DIE
from rules.odds.dice import Distribution, combined, die
from rules.savage_worlds.deeds import Landed
from rules.savage_worlds.modifiers import total
from rules.savage_worlds.trait_roll import RAISE, STANDARD_TARGET, TraitRoll


class Chances(NamedTuple):
    success: float
    raise_: float
    critical_failure: float


def _shape(roll: TraitRoll) -> tuple[int, int, bool]:
    attempt = roll.attempts[0]
    return attempt.sides, len(attempt.trait_dice), attempt.is_wild


def best_die(roll: TraitRoll, cap: int | None = None) -> tuple[Distribution, Distribution]:
    """The best die before modifiers: where the roll is no Critical Failure, and where it is."""
    sides, count, wild = _shape(roll)
    trait, extra = die(sides, cap=cap), die(WILD_DIE, cap=cap) if wild else {1: 1.0}
    one, deciding = 1 / sides, 1 / WILD_DIE if wild or count == 1 else 1
    fewest_ones = (count + wild) // 2 + 1 - wild
    plain: Distribution = {}
    critical: Distribution = {}
    up_to = extra_up_to = before = critical_before = 0.0
    for value in sorted({*trait, *extra}):
        up_to, extra_up_to = up_to + trait.get(value, 0), extra_up_to + extra.get(value, 0)
        ones = (comb(count, n) * one**n * (up_to - one) ** (count - n) for n in range(fewest_ones, count + 1))
        now, critical_now = up_to**count * extra_up_to, deciding * sum(ones)
        critical[value] = critical_now - critical_before
        plain[value] = now - before - critical[value]
        before, critical_before = now, critical_now
    return plain, critical


def successes(roll: TraitRoll, most: int, bonus: int = 0) -> tuple[list[float], float]:
    """The chance of each count of success and raises, up to `most`; and of a Critical Failure."""
    needed = roll.target - total(roll.modifiers) - bonus
    plain, critical = best_die(roll, max(needed + RAISE * most, 2))
    found = [sum(critical.values()), *[0.0] * most]
    for value, chance in plain.items():
        found[0 if roll.doomed_by or value < needed else min(1 + (value - needed) // RAISE, most)] += chance
    return found, sum(critical.values())


def of_a_roll(roll: TraitRoll, bonus: int = 0) -> Chances:
    (_, plain, raised), critical = successes(roll, 2, bonus)
    return Chances(plain + raised, raised, critical)


def of_a_contest(attack: TraitRoll, defence: TraitRoll) -> Chances:
    mine, my_disasters = best_die(attack)
    theirs, their_disasters = best_die(defence)
    my_bonus, their_bonus = total(attack.modifiers), total(defence.modifiers)
    won = raised = 0.0
    for value, chance in () if attack.doomed_by else mine.items():
        if value + my_bonus >= STANDARD_TARGET:
            for outcomes, is_lost in ((theirs, bool(defence.doomed_by)), (their_disasters, True)):
                for other, share in outcomes.items():
                    margin = value + my_bonus - other - their_bonus
                    won += chance * share * (margin > 0 or is_lost)
                    raised += chance * share * (margin >= RAISE)
    return Chances(won, raised, sum(my_disasters.values()))


NO_EFFECT = -1
Blows = dict[int, float]  # NO_EFFECT, or the raises by which damage beats Resistência


def blows(damage: Distribution, threshold: int, most: int) -> Blows:
    found: Blows = defaultdict(float)
    for value, chance in damage.items():
        found[NO_EFFECT if value < threshold else min((value - threshold) // RAISE, most)] += chance
    return found


def threshold(landed: Landed) -> int:
    return landed.strike.total - landed.excess


def of_a_strike(landed: Landed, most: int) -> Blows:
    strike = landed.strike
    flat, times = total(strike.modifiers) + total(strike.bonuses), strike.times.value if strike.times else 1
    cap = max(threshold(landed) + RAISE * most - flat, 2)
    rolled = {0: 1.0}
    for one in strike.dice:
        rolled = combined(rolled, die(one.thrown.sides, cap=cap), lambda a, b: min(a + b, cap))
    damage = combined(rolled, {flat: 1.0}, lambda a, b: max(a + b, 0) * times)
    return blows(damage, threshold(landed), most)


class Victim(NamedTuple):
    shaken: bool
    wounds: int = 0  # new ones
    harmed: bool = False  # some damage has reached Resistência
    struck: bool = False

    def after(self, blow: int, most: int) -> "Victim":
        if blow == NO_EFFECT:
            return self._replace(struck=True)
        return Victim(True, min(self.wounds + max(blow, self.shaken), most), True, True)


Fates = dict[Victim, float]
Damages = dict[tuple[bool, bool], Blows]  # by whether the hit has a raise, and whether it is the first


def _results(roll: TraitRoll) -> Iterator[tuple[float, Sequence[Distribution]]]:
    """Cases in which each die that counts is independent of the others. A Critical Failure is in none."""
    sides, count, wild = _shape(roll)
    cap = max(roll.target + RAISE - total(roll.modifiers), 2)
    if count == 1:
        yield 1, [best_die(roll, cap)[0]]
        return
    trait, extra = die(sides, cap=cap), die(WILD_DIE, cap=cap) if wild else {1: 1.0}
    above = {low: {value: chance for value, chance in trait.items() if value > low} for low in (0, *trait)}
    # The Wild Die takes the place of the first of the lowest dice.
    for lowest in (one for one in trait if one > 1):
        replaced = combined({lowest: trait[lowest]}, extra, max)
        for place in range(count):
            yield (
                1,
                [
                    *[above[lowest]] * place,
                    replaced,
                    *[{lowest: trait[lowest], **above[lowest]}] * (count - place - 1),
                ],
            )
    for pattern in range(1, 2**count):
        ones = [bool(pattern >> place & 1) for place in range(count)]
        is_fatal = (sum(ones) + wild) * 2 > count + wild
        dice = [{1: trait[1]} if is_one else above[1] for is_one in ones]
        dice[ones.index(True)] = {
            value: chance * trait[1] for value, chance in extra.items() if value > 1 or not is_fatal
        }
        yield 1, dice


def of_an_attack(roll: TraitRoll, damages: Damages, victim: Victim, most: int) -> Fates:
    """`most` is the count of new Wounds that puts the victim out."""
    needed = roll.target - total(roll.modifiers)
    fates: Fates = defaultdict(float)
    for weight, dice in () if roll.doomed_by else _results(roll):
        states = {victim: weight}
        for results in dice:
            missed = sum(chance for value, chance in results.items() if value < needed)
            raised = sum(chance for value, chance in results.items() if value >= needed + RAISE)
            following: Fates = defaultdict(float)
            for state, chance in states.items():
                following[state] += chance * missed
                for with_raise, share in ((False, sum(results.values()) - missed - raised), (True, raised)):
                    for blow, odds in damages[with_raise, not state.struck].items():
                        following[state.after(blow, most)] += chance * share * odds
            states = following
        for state, chance in states.items():
            fates[state] += chance
    fates[victim] += 1 - sum(fates.values())
    return fates
