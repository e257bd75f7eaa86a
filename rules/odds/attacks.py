"""From a prepared attack to what it may do to its target, with the engine's own damage rules."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import product

from rules.odds import savage_worlds as odds
from rules.odds.dice import Distribution, combined
from rules.odds.savage_worlds import NO_EFFECT, Fates, Victim
from rules.savage_worlds import attack, damage, derived, harm
from rules.savage_worlds.deeds import Attack, Strike
from rules.savage_worlds.modifiers import Modifier
from rules.savage_worlds.play import Play
from rules.savage_worlds.trait_roll import TraitRoll


def wounds_to_fall(play: Play, target: int) -> int:
    return max(derived.bearable_wounds(play[target], play.catalog) + 1 - play[target].amount("Ferimentos"), 1)


def strike_odds(play: Play, strike: Strike) -> odds.Blows:
    assert strike.target is not None
    if harm.is_immune(play[strike.target], strike):
        return {NO_EFFECT: 1.0}
    return odds.of_a_strike(harm.measured(play, strike, strike.target), wounds_to_fall(play, strike.target))


def of_an_attack(play: Play, who: int, roll: TraitRoll, purpose: Attack) -> Fates:
    """`play` is as it stood before the attack."""
    target, arm = purpose.aims[0].target, attack.arm_of(play, purpose, roll)
    damages: odds.Damages = {case: {NO_EFFECT: 1.0} for case in product((False, True), (False, True))}
    most = wounds_to_fall(play, target)
    raised = arm.row.damage and damage.strike(play, who, arm, target, roll.tags, with_raise=True)
    if raised and not harm.is_immune(play[target], raised):
        landed = harm.measured(play, raised, target)  # the defences are the same whatever the dice
        plain = tuple(one for one in raised.dice if one.label != damage.RAISE_DIE)
        for with_raise, dice in ((False, plain), (True, raised.dice)):
            strike = replace(raised, dice=dice, modifiers=(*raised.modifiers, *purpose.damage_modifiers))
            blows = odds.of_a_strike(replace(landed, strike=strike), most)
            damages[with_raise, False] = damages[with_raise, True] = blows
            if purpose.doubling:
                damages[with_raise, True] = strike_odds(play, replace(strike, times=purpose.doubling))
    return odds.of_an_attack(roll, damages, _as_it_stands(play, target), most)


def with_rerolls(
    play: Play, who: int, roll: TraitRoll, purpose: Attack, times: int, bonuses: Sequence[Modifier]
) -> Fates:
    """As `of_an_attack`, with a miss rolled again up to so many times."""
    fates, first = of_an_attack(play, who, roll, purpose), odds.of_a_roll(roll)
    if not times:
        return fates
    better = replace(roll, modifiers=(*roll.modifiers, *bonuses))
    again, untouched = of_an_attack(play, who, better, purpose), _as_it_stands(play, purpose.aims[0].target)
    for made in range(times):
        so_far = odds.retried(first, odds.of_a_roll(better), made)
        missed = 1 - so_far.success - so_far.critical_failure
        fates[untouched] -= missed
        for fate, chance in again.items():
            fates[fate] = fates.get(fate, 0) + missed * chance
    return fates


def _as_it_stands(play: Play, target: int) -> Victim:
    return Victim(play[target].has("Abalado"))


def fates_of(play: Play, target: int, *blows: odds.Blows) -> Fates:
    """After each of the blows in turn."""
    fates, most = {_as_it_stands(play, target): 1.0}, wounds_to_fall(play, target)
    for outcomes in blows:
        following: Fates = defaultdict(float)
        for (victim, chance), (blow, share) in product(fates.items(), outcomes.items()):
            following[victim.after(blow, most)] += chance * share
        fates = following
    return fates


def _blows_of(play: Play, target: int, strike: Strike, amounts: Distribution) -> odds.Blows:
    if harm.is_immune(play[target], strike):
        return {NO_EFFECT: 1.0}
    threshold = odds.threshold(harm.measured(play, strike, target))
    return odds.blows(amounts, threshold, wounds_to_fall(play, target))


def of_stated_damage(
    play: Play, target: int, amounts: Distribution, ap: int, said: Collection[str] = ()
) -> Fates:
    strike = Strike(target=target, ap=ap, location=damage.location(said), tags=tuple(sorted(said)))
    return fates_of(play, target, _blows_of(play, target, strike, amounts))


def of_rerolled_damage(
    play: Play, strikes: Sequence[Strike], bonuses: Sequence[Modifier]
) -> tuple[Fates, Fates]:
    """For the lowest strike's target, with it kept and with it rolled again. `play` is as before them."""
    old = min(strikes, key=lambda one: one.total)
    target = old.target
    assert target is not None
    fresh = odds.damage_of(replace(old, bonuses=tuple(bonuses)))

    def with_it_as(amounts: Distribution) -> Fates:
        own = (one for one in strikes if one.target == target)
        blows = (_blows_of(play, target, one, amounts if one is old else {one.total: 1.0}) for one in own)
        return fates_of(play, target, *blows)

    return with_it_as({old.total: 1.0}), with_it_as(combined(fresh, {old.total: 1.0}, max))
