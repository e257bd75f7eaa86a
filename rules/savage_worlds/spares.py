"""Spare ammunition, known by its name on the sheet. Only what was noted is ever spent: a house ruling."""

from math import ceil

from rules.catalog.entries import Weapon
from rules.savage_worlds import gear
from rules.savage_worlds.state.play import Play

SHOTS_FOR_A_COIN = 2
FOR = " para "
_LOADS = ("pente", "carregador", "munição", "recarga", "caixa de munição", "caixa de bala")  # fill a gun once
_ROUNDS = ("bala", "cartucho")
_SHAFTS = ("flecha", "virote")
_SPECIAL = frozenset(("prata", "benta", "mágica", "encantada", "explosiva", "incendiária", "envenenada"))


def _is_one_of(name: str, kinds: tuple[str, ...]) -> bool:
    words = f"{name.lower()} "
    return any(words.startswith((f"{kind} ", f"{kind}s ", f"{kind}es ")) for kind in kinds)


def is_a_load(name: str) -> bool:
    return _is_one_of(name, _LOADS)


def is_for_a_gun(name: str) -> bool:
    return _is_one_of(name, (*_LOADS, *_ROUNDS))


def is_ammunition(name: str) -> bool:
    return is_for_a_gun(name) or _is_one_of(name, _SHAFTS)


def price(name: str, count: int, capacity: int | None) -> int | None:
    """None for a load whose gun is unknown."""
    shots = capacity if is_a_load(name) else 1
    return ceil(count * shots / SHOTS_FOR_A_COIN) if shots and is_ammunition(name) else None


def _fitting(play: Play, who: int, weapon: str, row: Weapon) -> list[str]:
    """What names no weapon fits any of its sort."""
    names = (pick.name for pick in play[who].gear if is_ammunition(pick.name))
    fitting = (
        name
        for name in names
        if name.endswith(FOR + weapon) or (FOR not in name and is_for_a_gun(name) == row.bullets)
    )
    return sorted(fitting, key=lambda name: FOR not in name)


def _spend(play: Play, who: int, name: str, count: int) -> None:
    for _ in range(count):
        gear.remove(play, who, name)
    left = sum(pick.name == name for pick in play[who].gear)
    play.remark(f"{name}: {'acabou' if not left else 'resta 1' if left == 1 else f'restam {left}'}.", "house")


def load(play: Play, who: int, weapon: str, row: Weapon, missing: int) -> int:
    """The shots that the spares could not put back."""
    if not (names := _fitting(play, who, weapon, row)):
        return 0
    if is_a_load(names[0]):
        _spend(play, who, names[0], 1)
        return 0
    _spend(play, who, names[0], loaded := min(missing, names.count(names[0])))
    if short := missing - loaded:
        play.remark(f"A arma não enche: {'falta 1 tiro' if short == 1 else f'faltam {short} tiros'}.")
    return short


def loose(play: Play, who: int, weapon: str, row: Weapon) -> None:
    """A bow has no magazine, so each shot takes its arrow. A special one is spent only when that is said."""
    if row.shots:
        return
    plain = [name for name in _fitting(play, who, weapon, row) if _SPECIAL.isdisjoint(name.lower().split())]
    if plain:
        _spend(play, who, plain[0], 1)
