"""Gaining and losing Benes, Wounds, Fatigue, Power Points and money."""

from dataclasses import replace

from rules.refusal import Refusal
from rules.savage_worlds.sheet import FATIGUE_LEVELS, SavageSheet

WILD_CARD_WOUNDS = 3


def change(sheet: SavageSheet, resource: str, delta: int) -> SavageSheet:
    held = sheet.amount(resource)
    if delta < 0 and not held:
        raise Refusal(f"{sheet.name} não tem {resource} para perder.")
    if resource == "Ferimentos":
        return _wounded(sheet, max(held + delta, 0))
    if resource == "Fadiga":
        return _with(sheet, resource, min(max(held + delta, 0), FATIGUE_LEVELS + 1))
    if held + delta < 0:
        raise Refusal(f"Não dá para tirar {-delta} de {resource}: {sheet.name} tem {held}.")
    return _with(sheet, resource, held + delta)


def _wounded(sheet: SavageSheet, wounds: int) -> SavageSheet:
    """The one route to a Wound. One too many incapacitates, and healing any brings the character back."""
    bearable = WILD_CARD_WOUNDS if sheet.wild_card else 0
    others = tuple(name for name in sheet.marked_conditions if name != "Incapacitado")
    if wounds > bearable:
        sheet = replace(sheet, marked_conditions=(*others, "Incapacitado"))
    elif wounds < sheet.amount("Ferimentos"):
        sheet = replace(sheet, marked_conditions=others)
    return _with(sheet, "Ferimentos", min(wounds, max(bearable, 1)))


def _with(sheet: SavageSheet, resource: str, value: int) -> SavageSheet:
    return replace(sheet, resources={**sheet.resources, resource: value})
