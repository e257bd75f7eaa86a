"""Giving a character a race. Its effects count by themselves; what it grants is written on the sheet."""

from rules.catalog.entries import Race
from rules.catalog.index import Catalog
from rules.names import Resource
from rules.records import replace
from rules.savage_worlds.character import derived
from rules.savage_worlds.character.sheet import Pick, SavageSheet


def with_race(sheet: SavageSheet, race: Race | None, catalog: Catalog) -> SavageSheet:
    """`None` makes a human. What the former race granted goes with it."""

    def merged(held: tuple[Pick, ...], granted: list[Pick]) -> tuple[Pick, ...]:
        own = [pick for pick in held if not sheet.race or pick.note != sheet.race]
        return (*own, *(pick for pick in granted if all(pick.name != one.name for one in own)))

    edges = [Pick(name, note=race.name) for name in race.edges] if race else []
    hindrances = [Pick(name, severity, race.name) for name, severity in race.hindrances] if race else []
    after = replace(
        sheet,
        race=race.name if race else "",
        edges=merged(sheet.edges, edges),
        hindrances=merged(sheet.hindrances, hindrances),
    )
    most, had = (derived.most_power_points(one, catalog) for one in (after, sheet))
    points = min(sheet.power_points + max(most - had, 0), most)
    return after if most == had else after.with_amount(Resource.POWER_POINTS, points)
