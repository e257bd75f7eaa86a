"""From a prepared attack to what it may do to its target, with the engine's own damage rules."""

from dataclasses import replace

from rules.odds import savage_worlds as odds
from rules.odds.dice import Distribution
from rules.odds.savage_worlds import NO_EFFECT, Fates, Victim
from rules.savage_worlds import attack, damage, derived, harm
from rules.savage_worlds.deeds import Attack, Strike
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
    damages: odds.Damages = {}
    for with_raise in (False, True):
        if arm.row.damage is None:
            damages[with_raise, False] = damages[with_raise, True] = {NO_EFFECT: 1.0}
            continue
        strike = damage.strike(play, who, arm, target, roll.tags, with_raise)
        strike = replace(strike, modifiers=(*strike.modifiers, *purpose.damage_modifiers))
        damages[with_raise, False] = damages[with_raise, True] = strike_odds(play, strike)
        if purpose.doubling:
            damages[with_raise, True] = strike_odds(play, replace(strike, times=purpose.doubling))
    return odds.of_an_attack(roll, damages, Victim(play[target].has("Abalado")), wounds_to_fall(play, target))


def fates_of(play: Play, target: int, blows: odds.Blows) -> Fates:
    fates: Fates = {}
    for blow, chance in blows.items():
        fate = Victim(play[target].has("Abalado")).after(blow, wounds_to_fall(play, target))
        fates[fate] = fates.get(fate, 0) + chance
    return fates


def of_stated_damage(play: Play, target: int, amounts: Distribution, ap: int) -> Fates:
    strike = Strike(target=target, ap=ap)
    if harm.is_immune(play[target], strike):
        return fates_of(play, target, {NO_EFFECT: 1.0})
    threshold = odds.threshold(harm.measured(play, strike, target))
    return fates_of(play, target, odds.blows(amounts, threshold, wounds_to_fall(play, target)))
