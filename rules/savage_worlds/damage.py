"""Rolling damage, by itself or for an attack, and rolling it again with a Bene."""

from collections.abc import Iterable, Sequence

from rules.catalog.entries import Location
from rules.dice.rolling import Thrown
from rules.names import Condition
from rules.records import replace
from rules.refusal import Refusal
from rules.savage_worlds import actions, harm, weapons
from rules.savage_worlds.actions import Situation
from rules.savage_worlds.character import derived, modifiers
from rules.savage_worlds.character.modifiers import Modifier, total
from rules.savage_worlds.state.deeds import Damage, DamageDie, Strike
from rules.savage_worlds.state.play import Play
from rules.savage_worlds.weapons import Arm

RAISE_DIE = "ampliação"  # its label
BONUS_DIE = 6
GIANT = 3  # sizes larger
LOCATIONS: dict[str, Location] = {"Na Cabeça": "cabeça", "No Braço": "braços", "Na Perna": "pernas"}


def location(tags: Iterable[str]) -> Location:
    return next((LOCATIONS[tag] for tag in tags if tag in LOCATIONS), "tronco")


def _target_cues(play: Play, who: int, target: int | None, tags: Iterable[str]) -> list[str]:
    cues = ["exposed_target"] * ("Finalização" in tags)
    if target is not None:
        mine, theirs = (total(derived.size(play[one], play.catalog)) for one in (who, target))
        cues += ["giant_target"] * (theirs - mine >= GIANT) + ["exposed_target"] * play[target].has(
            Condition.VULNERABLE
        )
    return cues


def strike(
    play: Play,
    who: int,
    arm: Arm,
    target: int | None,
    said: Iterable[str],
    with_raise: bool,
    kept: Strike | None = None,
) -> Strike:
    """Rolls the damage. The dice of `kept` are used again for as long as they are the right ones."""
    tags = sorted({*said, *_target_cues(play, who, target, said)})
    dice, added = weapons.damage_dice(play, who, arm, tags)
    dice += [(RAISE_DIE, BONUS_DIE)] * with_raise
    dice += [
        (one.label, BONUS_DIE) for one in modifiers.effects(play[who], play.catalog, "damage_dice", tags)
    ]
    added += modifiers.effects(play[who], play.catalog, "damage", tags)
    added += modifiers.lasting(play[who], "damage")
    added += [Modifier("Curinga", 2)] * ("joker" in tags)
    old = list(kept.dice) if kept else []

    def thrown(label: str, sides: int) -> DamageDie:
        same = next((die for die in old if (die.label, die.thrown.sides) == (label, sides)), None)
        return old.pop(old.index(same)) if same else DamageDie(label, Thrown(sides, play.chance.acing(sides)))

    return Strike(
        target=target,
        dice=tuple(thrown(*die) for die in dice),
        modifiers=tuple(added),
        bonuses=kept.bonuses if kept else (),
        ap=arm.row.ap + play.amount(who, "ap", tags),
        location=location(tags),
        tags=tuple(tags),
    )


def roll_damage(
    play: Play, who: int, arm: Arm, target: int | None, situation: Situation, with_raise: bool, ap: int | None
) -> None:
    if situation.distance is not None and (band := weapons.band(play, who, arm, situation.distance)):
        situation = situation.saying(band)
    tags = actions.scene_tags(play, who, situation, arm.cues)
    if "Distância Extrema" in tags and arm.row.damage and arm.row.damage.scatters and "Balote" not in tags:
        raise Refusal(f"{arm.name} não atira na Distância Extrema.", "general")
    rolled = strike(play, who, arm, target, tags, with_raise or bool(play[who].raised_with))
    rolled = replace(
        rolled, modifiers=(*rolled.modifiers, *situation.modifiers), ap=rolled.ap if ap is None else ap
    )
    if situation.stated_damage is not None:
        stated = Modifier("nos dados da mesa", situation.stated_damage, None)
        rolled = replace(rolled, dice=(), modifiers=(stated, *rolled.modifiers))
    play.update(who, raised_with="")
    play.open(who, None, Damage(weapon=arm.name, strikes=(rolled,)), settle_damage)


def settle_damage(play: Play, who: int, roll: None, purpose: Damage) -> None:
    for one in purpose.strikes:
        harm.land(play, one)


def rerolled(play: Play, who: int, strikes: Sequence[Strike]) -> tuple[Strike, ...]:
    """One Bene rerolls one damage roll: of several, the lowest. The better result stands."""
    old = min(strikes, key=lambda one: one.total)
    dice = (
        DamageDie(die.label, Thrown(die.thrown.sides, play.chance.acing(die.thrown.sides)))
        for die in old.dice
    )
    new = replace(
        old, dice=tuple(dice), bonuses=tuple(modifiers.effects(play[who], play.catalog, "bene_damage"))
    )
    if new.total <= old.total:
        faces = ", ".join("+".join(map(str, die.thrown.faces)) for die in new.dice)
        play.remark(
            f"O novo dano, [{faces}] = {new.total}, não supera o anterior, que continua valendo.", "general"
        )
        return tuple(strikes)
    return tuple(new if one is old else one for one in strikes)
