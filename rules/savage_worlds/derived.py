"""The figures that follow from a sheet, each as the list of its named parts."""

from collections.abc import Callable

from rules.catalog.entries import Shield, Stat, Weapon
from rules.catalog.index import Catalog
from rules.savage_worlds.modifiers import (
    Modifier,
    carried,
    effects,
    layers,
    total,
    weight_penalty,
    wound_penalty,
)
from rules.savage_worlds.sheet import Role, SavageSheet

BASE_PACE = 6
BASE_BENES: dict[Role, int] = {"player": 3, "villain": 2, "extra": 0}
HANDS = 2


def _adjusted(sheet: SavageSheet, catalog: Catalog, stat: Stat) -> list[Modifier]:
    stated = sheet.adjustments.get(stat, 0)
    return effects(sheet, catalog, stat) + ([Modifier("ajuste da ficha", stated, None)] if stated else [])


def pace(sheet: SavageSheet, catalog: Catalog) -> list[Modifier]:
    parts = [Modifier("base", BASE_PACE), *_adjusted(sheet, catalog, "pace")]
    floor = min(1, max(total(parts), 0))  # penalties never root someone who can move at all
    parts += wound_penalty(sheet, catalog) + weight_penalty(sheet, catalog)
    if (short := floor - total(parts)) > 0:
        parts.append(Modifier("mínimo", short, "general"))
    return parts


def parry(sheet: SavageSheet, catalog: Catalog) -> list[Modifier]:
    parts = [Modifier("base", 2)]
    if fighting := sheet.traits.get("Lutar"):
        parts.append(Modifier(f"metade de Lutar {fighting}", fighting.half))
    gear = carried(sheet, catalog)
    shields = [Modifier(item.name, item.parry) for item in gear if isinstance(item, Shield)]
    weapons = [Modifier(item.name, item.parry) for item in gear if isinstance(item, Weapon)]
    bonuses = [weapon for weapon in weapons if weapon.value > 0]
    penalties = [weapon for weapon in weapons if weapon.value < 0]
    counted = min(1 + total(effects(sheet, catalog, "weapons_in_parry")), HANDS)
    return (
        parts + _adjusted(sheet, catalog, "parry") + _best(shields, 1) + _best(bonuses, counted) + penalties
    )


def _best(modifiers: list[Modifier], count: int) -> list[Modifier]:
    return sorted(modifiers, key=lambda modifier: modifier.value, reverse=True)[:count]


def armor(sheet: SavageSheet, catalog: Catalog) -> list[Modifier]:
    """On the torso, where blows land unless someone aims elsewhere."""
    parts = [Modifier("armadura natural", sheet.natural_armor)] if sheet.natural_armor else []
    worn = layers(carried(sheet, catalog), "tronco")
    parts += [Modifier(piece.name, piece.armor) for piece in worn[:1]]
    return parts + [Modifier(f"metade de {piece.name}", piece.armor // 2) for piece in worn[1:]]


def size(sheet: SavageSheet, catalog: Catalog) -> list[Modifier]:
    own = [Modifier("Tamanho", sheet.size, "general")] if sheet.size else []
    return own + effects(sheet, catalog, "size")


def toughness(sheet: SavageSheet, catalog: Catalog) -> list[Modifier]:
    vigor = sheet.attribute("Vigor")
    parts = [Modifier("base", 2), Modifier(f"metade de Vigor {vigor}", vigor.half)]
    return parts + size(sheet, catalog) + _adjusted(sheet, catalog, "toughness") + armor(sheet, catalog)


def starting_benes(sheet: SavageSheet, catalog: Catalog) -> int:
    if not sheet.wild_card:
        return 0
    return max(BASE_BENES[sheet.role] + total(effects(sheet, catalog, "benes")), 0)


FIGURES: dict[str, Callable[[SavageSheet, Catalog], list[Modifier]]] = {
    "Movimentação": pace,
    "Aparar": parry,
    "Resistência": toughness,
    "Armadura": armor,
    "Tamanho": size,
}
