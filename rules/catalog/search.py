"""Finding entries by what they do."""

from collections.abc import Iterator, Sequence

from rules.catalog.effects import Effect, Stat
from rules.catalog.entries import Armor, Edge, Entry, Gear, Hindrance, Shield, Skill, Weapon

# The effects behind each figure or resource.
STATS: dict[str, tuple[Stat, ...]] = {
    "Aparar": ("parry", "weapon_parry"),
    "Resistência": ("toughness", "size"),
    "Movimentação": ("pace",),
    "Tamanho": ("size",),
    "Benes": ("benes", "bene_reroll", "bene_damage", "shares_benes"),
    "Ferimentos": ("wounds_ignored",),
    "dano": ("damage", "damage_dice", "damage_times", "bene_damage", "unarmed_steps"),
}
_ON_ROLLS = ("roll", "free_reroll", "penalties_ignored", "trait_dice", "die_steps")
_CUES = {"Lutar": {"melee", "unarmed", "attack"}, "Atirar": {"ranged", "shot", "attack"}, "Vigor": {"soak"}}


def effects_on(entry: Entry, names: Sequence[str]) -> Iterator[Effect]:
    for effect in entry.effects:
        is_on_a_roll = any(
            name in effect.traits or not _CUES.get(name, set()).isdisjoint(effect.when) for name in names
        )
        if (effect.stat in _ON_ROLLS and is_on_a_roll) or any(
            effect.stat in STATS.get(name, ()) for name in names
        ):
            yield effect


def changes(entry: Entry, names: Sequence[str], sign: str) -> bool:
    """`sign` is "+", "-", or empty for either."""
    values = [effect.value for effect in effects_on(entry, names)]
    values += [entry.parry] if "Aparar" in names and isinstance(entry, Weapon | Shield) else []
    values += [entry.armor] if {"Resistência", "Armadura"} & set(names) and isinstance(entry, Armor) else []
    return any(value and sign in ("", "+" if value > 0 else "-") for value in values)


def asks_for(entry: Entry, names: Sequence[str], sides: int | None) -> bool:
    match entry:
        case Edge():
            return any(
                sides in (None, need.die) and set(names) & set(need.any_of) for need in entry.requires.traits
            )
        case Skill():
            return entry.attribute in names
        case Gear():
            return "Força" in names and (entry.min_strength or 0) <= (sides or 0)
    return False


def is_in_group(entry: Entry, group: str) -> bool:
    match entry:
        case Edge():
            return entry.category == group
        case Hindrance():
            return group in entry.severities
        case Weapon():
            return entry.use == group or (group in ("bullets", "two_hands") and getattr(entry, group))
    return False
