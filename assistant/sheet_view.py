"""A sheet as the JSON interface shows it."""

from typing import Any

from rules.catalog.entries import Weapon
from rules.catalog.index import Catalog
from rules.d100.sheet import D100Sheet
from rules.savage_worlds import derived
from rules.savage_worlds.modifiers import carried, total
from rules.savage_worlds.sheet import RESOURCES
from rules.table import Sheet


def sheet_view(sheet: Sheet, catalog: Catalog) -> dict[str, Any]:
    common = {"name": sheet.name, "system": sheet.system, "conditions": list(sheet.conditions)}
    if isinstance(sheet, D100Sheet):
        return common | {
            "traits": dict(sheet.traits),
            "resources": dict(sheet.resources),
            "unique_skills": list(sheet.unique_skills),
            "stress_numbers": list(sheet.stress_numbers),
            "mutation_level": sheet.mutation_level,
        }
    return common | {
        "traits": {name: str(die) for name, die in sheet.traits.items()},
        "resources": {name: sheet.amount(name) for name in RESOURCES},
        "wild_card": sheet.wild_card,
        "pace": total(derived.pace(sheet, catalog)),
        "parry": total(derived.parry(sheet, catalog)),
        "toughness": total(derived.toughness(sheet, catalog)),
        "armor": total(derived.armor(sheet, catalog)),
        "edges": [pick.name for pick in sheet.edges],
        "hindrances": [pick.name for pick in sheet.hindrances],
        "gear": [pick.name for pick in sheet.gear],
        "ammo": {
            item.name: item.shots
            for item in carried(sheet, catalog)
            if isinstance(item, Weapon) and item.shots
        },
        "rank": sheet.rank,
    }
