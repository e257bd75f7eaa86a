"""The d100's skills are an open list, so a word of either game may name one."""

from collections.abc import Sequence

from assistant.handlers import who
from assistant.turn import Turn
from grammar.lexing.scanner import name_key
from rules.catalog.entries import Skill
from rules.d100.blows import MELEE, RANGED
from rules.d100.sheet import D100Sheet

BRAWLING = "Briga"
SHOOTING = (RANGED, "Atirar", "Pontaria", "Armas de Fogo")
ATTACKING = (*SHOOTING, MELEE, "Ataque versátil", BRAWLING, "Luta", "Lutar", "Armas Brancas")
FIRST_AID = ("Primeiros Socorros", "Medicina", "Curar", "Cura")
DODGING = ("Esquiva", "Esquivar")
HARMLESS = (*DODGING, "Percepção", "Furtividade", "Escutar", "Encontrar", "Rastrear", "Intimidação")


def is_brawling(skill: str) -> bool:
    return name_key(skill) == name_key(BRAWLING)


def own(turn: Turn, sheet: D100Sheet, names: Sequence[str]) -> str:
    """The first of the names that the sheet has, under any of its spellings, or an empty string."""
    held = {name_key(trait): trait for trait in sheet.traits}
    entries = filter(None, (turn.catalog.get(Skill, name) for name in names))
    spellings = (*names, *(spelling for entry in entries for spelling in entry.names))
    return next((held[key] for key in map(name_key, spellings) if key in held), "")


def meant(turn: Turn, sheet: D100Sheet, names: Sequence[str]) -> str:
    """One that the sheet lacks goes by its first name, and its value will be asked for."""
    known = who.rollable(turn, names).get("d100")
    return who.on_sheet(turn, sheet, known) if known else own(turn, sheet, names) or names[0]
