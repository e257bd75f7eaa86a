"""Conditions coming and going, with all that each brings along."""

from rules.records import replace
from rules.refusal import Refusal
from rules.savage_worlds import actions
from rules.savage_worlds.character import derived
from rules.savage_worlds.character.sheet import FATIGUE_LEVELS, IMPLIED_CONDITIONS
from rules.savage_worlds.state.play import Play
from rules.savage_worlds.state.scene import DAY

RAGE_ROUNDS = 10


def impose(play: Play, who: int, name: str) -> None:
    """A timed one lasts to the end of the next turn, and is renewed rather than doubled."""
    condition = play.catalog.circumstances[name]
    if condition.needs:
        actions.held_entry(play, who, condition.needs)
    was_there = name in play[who].marked_conditions
    play[who] = play[who].marked(name, *["Prostrado"] * (name == "Atordoado"))
    if condition.turns:
        set_timer(play, who, name, condition.turns + play.is_up(who))
    if name == "Fúria" and not was_there:
        set_timer(play, who, name, RAGE_ROUNDS)
    if name == "Morto":
        play[who] = play[who].cleared("Sangrando", "Abalado", "Ataque Cardíaco")
        play.update_health(who, owes="", rounds_to_live=None)
    if name == "Sangrando":
        play[who] = play[who].marked("Incapacitado")
        play.update_health(who, owes="")


def set_timer(play: Play, who: int, name: str, turns: int) -> None:
    play.update(who, timers={**play[who].timers, name: turns})


def lift(play: Play, who: int, name: str) -> None:
    sheet = play[who]
    if not sheet.has(name):
        raise Refusal(f"{sheet.name} não está com a condição {name}.")
    if name == "Incapacitado" and not sheet.has("Morto"):
        _revive(play, who)
        return
    if causes := [cause for cause in sheet.marked_conditions if name in IMPLIED_CONDITIONS.get(cause, ())]:
        raise Refusal(f"{name} vem de {causes[0]}, e só acaba junto com essa condição.", "general")
    play[who] = sheet.cleared(name)
    if name == "Ataque Cardíaco":
        play.update_health(who, owes="", rounds_to_live=None)


def _revive(play: Play, who: int) -> None:
    sheet = play[who]
    if sheet.amount("Fadiga") > FATIGUE_LEVELS:
        raise Refusal(f"É a Fadiga que derruba {sheet.name}: “{sheet.name} perde 1 de Fadiga”.", "general")
    if sheet.amount("Ferimentos") > derived.bearable_wounds(sheet, play.catalog):
        play.change(who, "Ferimentos", -1)
    health = replace(play[who].health, owes="", due=0)
    play[who] = replace(play[who], health=health).cleared("Incapacitado", "Sangrando")


def die(play: Play, who: int) -> None:
    """A death that the rules deal, which an edge may yet cheat."""
    name = play[who].name
    for edge in play.applying(who, "cheats_death"):
        face = play.table_die(6)
        play.remark(f"{edge.entry.name}: d6 [{face}], {'ímpar' if face % 2 else 'par'}.", "general")
        if face % 2 == 0:
            stabilise(play, who)
            play.remark(f"{name} escapa da morte, mas segue fora de ação.", "rulebook")
            return
    impose(play, who, "Morto")
    play.remark(f"{name} morre.", "rulebook")


def stabilise(play: Play, who: int) -> None:
    """Still out, with one roll a day to wake."""
    play[who] = play[who].cleared("Sangrando", "Ataque Cardíaco").marked("Incapacitado")
    play.update_health(who, owes="waking", due=play.scene.minutes + DAY, rounds_to_live=None)
