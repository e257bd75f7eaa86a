"""What a piece of gear on a sheet is: the catalog's entry, under whatever figures are its own."""

from functools import lru_cache
from typing import Any

from rules.catalog.entries import Armor, Gear, Shield, Weapon
from rules.catalog.index import Catalog
from rules.records import replace, values
from rules.savage_worlds.character.profile import Kind, Profile
from rules.savage_worlds.character.sheet import Pick, SavageSheet

_KINDS: dict[Kind, type[Gear]] = {"armor": Armor, "shield": Shield, "plain": Gear}


def _shared(source: Gear | Profile, kind: type[Gear] | type[Profile]) -> dict[str, Any]:
    return {name: value for name, value in values(source).items() if name in kind.__struct_fields__}


@lru_cache(maxsize=1024)
def _own(catalog: Catalog, name: str, profile: Profile) -> Gear:
    kind = _KINDS.get(profile.kind, Weapon)
    figures = _shared(profile, kind)
    if kind is Weapon:
        figures |= {"use": profile.kind, "range": None if profile.kind == "melee" else profile.range}
    if not profile.natural and (listed := catalog.get(kind, name)):
        return replace(listed, **figures)
    return kind(system="savage_worlds", name=name, source="house", group="", cost=0, **figures)


def item(catalog: Catalog, pick: Pick) -> Gear | None:
    """None for a thing that is only a name."""
    return _own(catalog, pick.name, pick.profile) if pick.profile else catalog.get(Gear, pick.name)


def weapon(catalog: Catalog, pick: Pick) -> Weapon | None:
    return found if isinstance(found := item(catalog, pick), Weapon) else None


def rows(catalog: Catalog, pick: Pick) -> list[Weapon]:
    """One for each way to use a weapon."""
    if not (own := weapon(catalog, pick)) or own.use != "melee":
        return [own] if own else []
    if pick.profile:
        return [own, replace(own, use="thrown", range=pick.profile.range)] if pick.profile.range else [own]
    others = (catalog.get(Weapon, other) for other in own.related)
    return [own, *(row for row in others if row and row.use == "thrown")]


def profile_of(catalog: Catalog, pick: Pick) -> Profile:
    """Its own, else the catalog's figures in the same shape."""
    if pick.profile or not (listed := item(catalog, pick)):
        return pick.profile or Profile()
    profile = Profile(**_shared(listed, Profile))
    if isinstance(listed, Weapon):
        return replace(profile, kind=listed.use, range=rows(catalog, pick)[-1].range)
    return replace(profile, kind=next(name for name, kind in _KINDS.items() if isinstance(listed, kind)))


def carried(sheet: SavageSheet) -> list[Pick]:
    """The gear that is not part of the body."""
    return [pick for pick in sheet.gear if not pick.is_natural]
