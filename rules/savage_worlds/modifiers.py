"""The one pipeline from a sheet's edges, hindrances, gear and state to named modifiers."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from rules.catalog.entries import Armor, Edge, Entry, Gear, Hindrance, Shield, Skill, Source, Stat, Strict
from rules.catalog.index import Catalog
from rules.savage_worlds.sheet import DIE_TYPES, FATIGUE_LEVELS, Pick, SavageSheet

WORST_WOUND_PENALTY = 3


@dataclass(frozen=True)
class Modifier(Strict):
    label: str
    value: int
    source: Source | None = "rulebook"  # None for a number that someone at the table gave


def total(modifiers: Iterable[Modifier]) -> int:
    return sum(modifier.value for modifier in modifiers)


def carried(sheet: SavageSheet, catalog: Catalog) -> list[Gear]:
    return [item for pick in sheet.gear if (item := catalog.get(Gear, pick.name))]


def _in_force(sheet: SavageSheet, catalog: Catalog) -> Iterator[tuple[Pick, Entry]]:
    edges = [(pick, edge) for pick in sheet.edges if (edge := catalog.get(Edge, pick.name))]
    replaced = {edge.replaces for _, edge in edges}
    yield from ((pick, edge) for pick, edge in edges if edge.name not in replaced)
    yield from ((pick, entry) for pick in sheet.hindrances if (entry := catalog.get(Hindrance, pick.name)))
    yield from ((Pick(item.name), item) for item in dict.fromkeys(carried(sheet, catalog)))


def effects(sheet: SavageSheet, catalog: Catalog, stat: Stat, trait: str = "") -> list[Modifier]:
    return [
        Modifier(entry.name, effect.value, entry.source)
        for pick, entry in _in_force(sheet, catalog)
        for effect in entry.effects
        if effect.stat == stat
        and effect.severity in (None, pick.severity)
        and (not effect.traits or trait in effect.traits)
    ]


def wound_penalty(sheet: SavageSheet, catalog: Catalog) -> list[Modifier]:
    """The penalty, capped first, then whatever ignores part of it."""
    left = min(sheet.amount("Ferimentos"), WORST_WOUND_PENALTY)
    found = [Modifier("Ferimentos", -left)] if left else []
    for relief in effects(sheet, catalog, "wounds_ignored"):
        if ignored := min(relief.value, left):
            found.append(Modifier(relief.label, ignored, relief.source))
            left -= ignored
    return found


def layers(gear: Iterable[Gear], location: str) -> list[Armor]:
    """The armor that counts on one location: the best piece, then the second best."""
    pieces = [item for item in gear if isinstance(item, Armor) and location in item.covers]
    return sorted(pieces, key=lambda piece: piece.armor, reverse=True)[:2]


def weight_penalty(sheet: SavageSheet, catalog: Catalog) -> list[Modifier]:
    """One point for each die type by which Força falls short of each worn piece."""
    gear = carried(sheet, catalog)
    worn = [item for item in gear if isinstance(item, Shield) or (isinstance(item, Armor) and item.covers)]
    locations = {location for item in worn if isinstance(item, Armor) for location in item.covers}
    over_another = {pair[0].name for location in locations if len(pair := layers(worn, location)) == 2}
    strength = sheet.attribute("Força").steps + total(effects(sheet, catalog, "strength_for_gear"))
    missing = sum(
        max(DIE_TYPES.index(item.min_strength) + (item.name in over_another) - max(strength, 0), 0)
        for item in worn
        if item.min_strength
    )
    return [Modifier("Força Mínima", -missing)] if missing else []


def on_roll(sheet: SavageSheet, catalog: Catalog, trait: str) -> list[Modifier]:
    """All that the sheet itself adds to a roll of the trait."""
    found = effects(sheet, catalog, "roll", trait) + wound_penalty(sheet, catalog)
    if fatigue := min(sheet.amount("Fadiga"), FATIGUE_LEVELS):
        found.append(Modifier("Fadiga", -fatigue, "general"))
    skill = catalog.get(Skill, trait)
    if (skill.attribute if skill else trait) == "Agilidade":
        found += weight_penalty(sheet, catalog)
    return found
