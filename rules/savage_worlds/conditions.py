"""Conditions coming and going, with all that each brings along."""

from rules.names import Condition, Resource
from rules.records import replace
from rules.refusal import Refusal
from rules.savage_worlds import actions
from rules.savage_worlds.character import derived
from rules.savage_worlds.character.sheet import FATIGUE_LEVELS, IMPLIED_CONDITIONS
from rules.savage_worlds.state.play import Play
from rules.savage_worlds.state.scene import DAY

RAGE_ROUNDS = 10
COVERS = "cobertura"  # a family of circumstances


def impose(play: Play, who: int, name: str) -> None:
    """A timed one lasts to the end of the next turn, and is renewed rather than doubled."""
    condition = play.catalog.circumstances[name]
    if condition.needs:
        actions.held_entry(play, who, condition.needs)
    was_there = name in play[who].marked_conditions
    if name == Condition.ENTANGLED and play[who].has(Condition.BOUND):
        return
    family = (one.name for one in play.catalog.circumstances.values() if one.family == condition.family != "")
    replaced = [Condition.ENTANGLED] if name == Condition.BOUND else [one for one in family if one != name]
    play[who] = play[who].marked(name).cleared(*replaced)
    play[who] = play[who].marked(*[Condition.PRONE] * (name == Condition.STUNNED))
    if condition.turns:
        set_timer(play, who, name, condition.turns + play.has_begun_turn(who))
    if name == Condition.BERSERK and not was_there:
        set_timer(play, who, name, RAGE_ROUNDS)
    if name == Condition.DEAD:
        play[who] = play[who].cleared(Condition.BLEEDING, Condition.SHAKEN, Condition.HEART_ATTACK)
        play.update_health(who, owes="", rounds_to_live=None)
    if name == Condition.BLEEDING:
        play[who] = play[who].marked(Condition.INCAPACITATED)
        play.update_health(who, owes="")


def set_timer(play: Play, who: int, name: str, turns: int) -> None:
    play.update(who, timers={**play[who].timers, name: turns})


def lift(play: Play, who: int, name: str) -> None:
    sheet = play[who]
    if not sheet.has(name):
        raise Refusal(f"{sheet.name} não está com a condição {name}.")
    if name == Condition.INCAPACITATED and not sheet.is_dead:
        _end_holders(play, who, name)
        _revive(play, who)
        return
    if causes := [cause for cause in sheet.marked_conditions if name in IMPLIED_CONDITIONS.get(cause, ())]:
        raise Refusal(f"{name} vem de {causes[0]}, e só acaba junto com essa condição.", "general")
    remove(play, who, name)


def remove(play: Play, who: int, name: str) -> None:
    """Along with whatever holds it there."""
    _end_holders(play, who, name)
    play[who] = play[who].cleared(name)
    if name == Condition.HEART_ATTACK:
        play.update_health(who, owes="")
    if name in (Condition.HEART_ATTACK, Condition.POISONED):
        play.update_health(who, rounds_to_live=None)


def _end_holders(play: Play, who: int, name: str) -> None:
    play.update(who, active=tuple(one for one in play[who].active if name not in one.conditions))


def cover_of(play: Play, who: int) -> list[str]:
    known = play.catalog.circumstances
    return [name for name in play[who].marked_conditions if name in known and known[name].family == COVERS]


def _revive(play: Play, who: int) -> None:
    sheet = play[who]
    if sheet.fatigue > FATIGUE_LEVELS:
        raise Refusal(f"É a Fadiga que derruba {sheet.name}: “{sheet.name} perde 1 de Fadiga”.", "general")
    if sheet.wounds > derived.bearable_wounds(sheet, play.catalog):
        play.change(who, Resource.WOUNDS, -1)
    health = replace(play[who].health, owes="", due=0, rounds_to_live=None)
    play[who] = replace(play[who], health=health).cleared(Condition.INCAPACITATED, Condition.BLEEDING)


def die(play: Play, who: int) -> None:
    """A death that the rules deal, which an edge may yet cheat."""
    name = play[who].name
    for edge in play.applying(who, "cheats_death"):
        face = play.table_die(6)
        play.remark(f"{edge.entry.name}: d6 [{face}], {'ímpar' if face % 2 else 'par'}.", "general")
        if face % 2 == 0:
            stabilise(play, who)
            play.remark(f"{name} escapa da morte, mas segue fora de ação.", "general")
            return
    impose(play, who, Condition.DEAD)
    play.remark(f"{name} morre.", "rulebook")


def stabilise(play: Play, who: int) -> None:
    """Still out, with one roll a day to wake."""
    play[who] = play[who].cleared(Condition.BLEEDING, Condition.HEART_ATTACK).marked(Condition.INCAPACITATED)
    play.update_health(who, owes="waking", due=play.scene.minutes + DAY, rounds_to_live=None)
