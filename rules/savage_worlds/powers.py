"""Activating a power. The rulebook lists none, so the player or the house says what it costs."""

from rules.catalog.entries import Power, Weapon
from rules.names import Resource
from rules.records import replace
from rules.refusal import Refusal
from rules.savage_worlds import actions, damage, harm
from rules.savage_worlds.actions import Situation
from rules.savage_worlds.state.deeds import Aim, Casting, Rolled, Strike
from rules.savage_worlds.state.play import Play
from rules.savage_worlds.state.trait_roll import STANDARD_TARGET, TraitRoll
from rules.savage_worlds.weapons import Arm

COST_OF_FAILURE = 1


def cast(
    play: Play,
    who: int,
    trait: str,
    target: int | None,
    situation: Situation,
    power: str = "",
    others: tuple[int, ...] = (),
) -> None:
    """One roll counts for the target and for the `others`."""
    sheet = play[who]
    actions.require_able(play, who, situation.overruled, shaken_too=bool(play.fight))
    tags = actions.tags_for(play, who, trait, situation, "action")
    aim = None
    if target is not None:
        number = STANDARD_TARGET if situation.target is None else situation.target
        aim = Aim(target, number, tuple(actions.against(play, who, target, {*tags, "hostile"})))
    roll = actions.roll(play, who, trait, situation, tags, aim)
    if situation.points > (held := play[who].power_points):
        raise Refusal(f"{sheet.name} tem {held} de Pontos de Poder, e o poder custa {situation.points}.")
    purpose = Casting(cost=situation.points or sheet.points_paid, paid=not situation.points)
    if power:
        purpose = replace(purpose, power=power, targets=() if target is None else (target, *others))
    play.update(who, points_paid=0)
    play.open(who, roll, purpose, settle_casting)


def settle_casting(play: Play, who: int, roll: TraitRoll, purpose: Casting) -> Casting:
    play.events.append(Rolled(who, roll))
    actions.say_remarks(play, who, roll)
    _pay(play, who, roll, purpose)
    strikes = strikes_of(play, who, roll, purpose)
    for strike in strikes:
        harm.land(play, strike)
    return replace(purpose, strikes=strikes)


def strikes_of(play: Play, who: int, roll: TraitRoll, purpose: Casting) -> tuple[Strike, ...]:
    """As an attack's: a raise adds its d6, and dice already rolled are kept."""
    power = play.catalog.get(Power, purpose.power)
    if not (power and power.damage and roll.success):
        return ()
    row = Weapon(
        system=power.system, name=power.name, group="", weight=0, cost=0, use="ranged", damage=power.damage
    )
    arm, kept = Arm(power.name, replace(row, ap=power.ap)), {one.target: one for one in purpose.strikes}
    tags = (*roll.tags, "Magia")
    return tuple(
        damage.strike(play, who, arm, target, tags, roll.raises > 0, kept.get(target))
        for target in purpose.targets or (None,)
    )


def _pay(play: Play, who: int, roll: TraitRoll, purpose: Casting) -> None:
    if roll.critical_failure:
        play.change(who, Resource.FATIGUE, 1)
        play.remark("A Falha Crítica causa Fadiga e encerra os poderes ativos.", "general")
    if not purpose.cost:
        return
    cost = purpose.cost if roll.success or purpose.paid else COST_OF_FAILURE
    for edge in play.applying(who, "power_cost", roll.outcome_tags):
        cost = max(cost + edge.effect.value, 0)
        play.remark(f"{edge.entry.name}: o poder custa {cost} PP.", edge.entry.source)
    if delta := (purpose.cost if purpose.paid else 0) - cost:
        play.change(who, Resource.POWER_POINTS, delta)
    if not roll.success and not purpose.paid:
        play.remark(f"O poder não sai, e a falha custa {COST_OF_FAILURE} PP.", "general")
    elif not roll.success and purpose.cost > COST_OF_FAILURE:
        back = f"{play[who].name} recupera {purpose.cost - COST_OF_FAILURE} PP"
        play.offer(f"Pela regra geral, a falha só custa {COST_OF_FAILURE} PP", back)
