"""Damage, and what it changed on a sheet."""

from collections.abc import Iterator

from assistant.wording.common import amount_of, cited, signed
from assistant.wording.dice import faces
from assistant.wording.markup import backstage, bad, good, title
from assistant.wording.sheets import breakdown, level_of
from rules.catalog.index import Catalog
from rules.names import Condition, Resource
from rules.savage_worlds import weapons
from rules.savage_worlds.character.modifiers import total
from rules.savage_worlds.character.sheet import SavageSheet
from rules.savage_worlds.state.deeds import Landed, Strike
from rules.savage_worlds.state.trait_roll import RAISE

_COUNTED = (Resource.WOUNDS, Resource.FATIGUE, Resource.POWER_POINTS)


def effect(landed: Landed) -> str:
    if landed.wounds:
        return bad(amount_of(Resource.WOUNDS, landed.wounds))
    if landed.jolts:
        return bad("um tranco")
    return bad(Condition.SHAKEN) if landed.shaken else good("sem efeito")


def _sum(strike: Strike) -> str:
    dice = " + ".join(f"{die.label} d{die.thrown.sides} [{faces(die.thrown)}]".strip() for die in strike.dice)
    parts = [dice, *(signed(one) for one in (*strike.modifiers, *strike.bonuses) if one.label)]
    parts += [f"×{strike.times.value} {strike.times.label}"] if strike.times else []
    return f"{'  '.join(parts).strip()} = {title(strike.total)}" if any(parts) else title(strike.total)


def working(landed: Landed) -> str:
    strike = landed.strike
    if strike.target is None:
        return f"Dano {_sum(strike)}{f', PA {strike.ap}' if strike.ap else ''}"
    reduced = "".join(f"  {signed(one)}" for one in landed.reductions)
    armor = f" ({landed.armor})" if landed.armor else ""
    place = "" if strike.location == "tronco" else f" [{strike.location}]"
    pierced = f" -{landed.pierced} de PA" if landed.pierced else ""
    return f"Dano {_sum(strike)}{reduced} contra Resistência {total(landed.toughness)}{armor}{place}{pierced}"


def steps(landed: Landed, on_a_foe: bool) -> Iterator[str]:
    strike = landed.strike
    if strike.dice:
        yield cited(
            "Os dados de dano se somam e dão Ás, sem Dado Selvagem nem penalidade de Ferimentos.", "rulebook"
        )
    for one in (*strike.modifiers, *strike.bonuses, *landed.reductions):
        if one.label:
            yield cited(f"{signed(one)}.", one.source)
    if strike.target is None:
        return
    yield backstage(f"Resistência {total(landed.toughness)} = {breakdown(landed.toughness)}", on_a_foe)
    if strike.ap:
        yield cited(f"PA {strike.ap} só tira armadura: aqui, {landed.pierced}.", "rulebook")
    if landed.excess < 0:
        yield cited(f"Faltou {-landed.excess} para alcançar a Resistência: nada acontece.", "rulebook")
    elif landed.was_shaken and landed.shaken and landed.excess < RAISE:
        yield cited("O dano alcança a Resistência, e um segundo Abalado é um Ferimento.", "rulebook")
    elif landed.shaken:
        yield cited(
            f"O dano alcança a Resistência, com {landed.excess} de sobra: Abalado, "
            f"e um Ferimento a cada {RAISE} de sobra.",
            "rulebook",
        )


def changes(before: SavageSheet, after: SavageSheet, catalog: Catalog) -> list[str]:
    """Conditions go by their names, which suit any character."""
    gained = [name for name in after.conditions if name not in before.conditions]
    if after.is_out:  # nothing else matters then
        gained = [name for name in gained if name != Condition.SHAKEN]
    found = [bad(name) for name in gained]
    lost = [name for name in before.conditions if name not in after.conditions]
    found += [good(f"fim de {name}") for name in lost if name != Condition.SHAKEN or not after.is_out]
    found += [
        f"{name} {level_of(before, name)} → {title(level_of(after, name))}"
        for name in _COUNTED
        if before.amount(name) != after.amount(name)
    ]
    if before.magazines != after.magazines:
        was, now = (weapons.ammunition(sheet, catalog) for sheet in (before, after))
        found += [
            f"munição de {name} {was[name][0]} → {title(left)}"
            for name, (left, _) in now.items()
            if name in was and was[name][0] != left
        ]
    return found
