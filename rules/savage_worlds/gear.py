"""Getting, handing over, wearing and putting away gear."""

from math import prod

from rules.catalog.entries import Armor, Gear, Shield, Weapon
from rules.catalog.index import Catalog
from rules.names import Resource
from rules.records import replace
from rules.refusal import Refusal
from rules.savage_worlds.character import burdens, derived, items
from rules.savage_worlds.character.sheet import Magazine, Pick
from rules.savage_worlds.state.play import Play

MOST_ITEMS = 200


def price(catalog: Catalog, pick: Pick) -> int | None:
    """None for what the book does not sell, and for what the house gave no price."""
    if not (item := catalog.get(Gear, pick.name)) or (item.source == "house" and not item.cost):
        return None
    effects = (effect for name in pick.features for effect in catalog.circumstances[name].effects)
    return round(item.cost * prod(effect.value / 100 for effect in effects if effect.stat == "cost_percent"))


def _place_of(play: Play, who: int, name: str, stowed_first: bool = False) -> int:
    places = [at for at, pick in enumerate(play[who].gear) if pick.name == name]
    if not places:
        raise Refusal(f"{play[who].name} não tem {name}.")
    return min(places, key=lambda at: play[who].gear[at].stowed != stowed_first)


def _put(play: Play, who: int, place: int, *picks: Pick) -> None:
    held = play[who].gear
    play.update(who, gear=(*held[:place], *picks, *held[place + 1 :]))


def add(play: Play, who: int, pick: Pick, overruled: bool = False) -> None:
    if len(play[who].gear) >= MOST_ITEMS:
        raise Refusal(f"Uma ficha comporta até {MOST_ITEMS} itens.")
    _put(play, who, len(play[who].gear), pick)
    sheet = play[who]
    most = burdens.HEAVIEST_LOAD * burdens.load_limit(sheet, play.catalog)
    if sheet.knows("Força") and burdens.weight(sheet, play.catalog) > most and not overruled:
        raise Refusal(
            f"Com {pick.name}, {sheet.name} passaria dos {most} kg que consegue carregar.", "general"
        )


def remove(play: Play, who: int, name: str) -> tuple[Pick, Magazine | None]:
    """The item, and how much of it was fired. Of several alike, the last goes."""
    place = _place_of(play, who, name, stowed_first=True)
    pick, copies = play[who].gear[place], sum(one.name == name for one in play[who].gear)
    _put(play, who, place)
    magazines = dict(play[who].magazines)
    magazine = magazines.pop(magazine_name(name, copies), None)
    play.update(who, magazines=magazines)
    return pick, magazine


def magazine_name(name: str, copy: int) -> str:
    return name if copy == 1 else f"{name} {copy}"


def pay(play: Play, who: int, cost: int, what: str) -> None:
    if cost > (held := play[who].amount(Resource.MONEY)):
        raise Refusal(f"{what} custa ${_money(cost)}, e {play[who].name} tem ${_money(held)}.")
    play[who] = play[who].with_amount(Resource.MONEY, held - cost)


def _money(value: int) -> str:
    return f"{value:,}".replace(",", ".")


def require_loose(pick: Pick) -> None:
    if pick.is_natural:
        raise Refusal(f"{pick.name} é um ataque natural, e não um item.")


def hand_over(play: Play, giver: int, receiver: int, name: str, stowed: bool, overruled: bool) -> None:
    if giver == receiver:
        raise Refusal("Para passar um item, são precisos dois personagens.")
    pick, magazine = remove(play, giver, name)
    require_loose(pick)
    add(play, receiver, replace(pick, stowed=stowed), overruled)
    if magazine:
        key = magazine_name(name, sum(one.name == name for one in play[receiver].gear))
        play.update(receiver, magazines={**play[receiver].magazines, key: magazine})


def set_stowed(play: Play, who: int, name: str, stowed: bool) -> None:
    place = _place_of(play, who, name, stowed_first=not stowed)
    if stowed:
        require_loose(play[who].gear[place])
    _put(play, who, place, replace(play[who].gear[place], stowed=stowed))
    item = items.item(play.catalog, play[who].gear[place])
    if not stowed and isinstance(item, Weapon):
        play.update(who, last_weapon=name)
    elif not stowed and isinstance(item, Shield) and not _holds_shield(play, who):
        play.update(who, last_weapon="")


def take_up(play: Play, who: int, name: str) -> None:
    """Makes it the weapon in use, drawing it if need be."""
    if picks := [pick for pick in play[who].gear if pick.name == name]:
        if all(pick.stowed for pick in picks):
            set_stowed(play, who, name, stowed=False)
            play.remark(f"Antes, saca {name}.")
        shield_before = _holds_shield(play, who)
        play.update(who, last_weapon=name)
        if shield_before and not _holds_shield(play, who):
            play.remark(f"{name} ocupa as duas mãos: o escudo deixa de contar no Aparar.", "rulebook")


def _holds_shield(play: Play, who: int) -> bool:
    return any(isinstance(item, Shield) for _, item in derived.in_hand(play[who], play.catalog))


def with_feature(catalog: Catalog, pick: Pick, feature: str) -> Pick:
    known, item = catalog.circumstances[feature], items.item(catalog, pick)
    kind = Armor if any(effect.stat == "damage_taken" for effect in known.effects) else Weapon
    if "item" not in known.on or not isinstance(item, kind) or known.needs not in ("", pick.name):
        raise Refusal(f"{feature} não é algo que se anote em {pick.name}.")
    others = (
        name
        for name in pick.features
        if not known.family or catalog.circumstances[name].family != known.family
    )
    return replace(pick, features=tuple(dict.fromkeys((*others, feature))))


def set_feature(play: Play, who: int, name: str, feature: str, on: bool) -> None:
    place = _place_of(play, who, name)
    pick = play[who].gear[place]
    without = replace(pick, features=tuple(one for one in pick.features if one != feature))
    _put(play, who, place, with_feature(play.catalog, pick, feature) if on else without)
