"""Casting one of the house's powers by its name."""

from dataclasses import replace

from assistant.handlers.savage import people
from assistant.handlers.savage.situations import know, situation
from assistant.handlers.savage.telling import tell, tell_each_target
from assistant.turn import Handlers, Turn
from assistant.wording.markup import quoted
from assistant.wording.savage.tracker import together
from grammar.preparation_commands import CastPower
from rules.catalog.entries import Power, Skill
from rules.refusal import Refusal
from rules.savage_worlds import powers


def _arcane_skill(turn: Turn, caster: int, power: Power) -> str:
    sheet = turn.savage_sheet(caster)
    arcane = [skill.name for skill in turn.catalog.all(Skill) if skill.arcane]
    held = [name for name in arcane if name in sheet.traits]
    if not held and not sheet.growing:
        example = quoted(f"{sheet.name} tem Conjurar d6")
        raise Refusal(
            f"{power.name} pede uma perícia arcana, e {sheet.name} não tem. Para anotar: {example}."
        )
    return turn.choose(f"Com que perícia {sheet.name} lança {power.name}?", held or arcane)


def cast(turn: Turn, command: CastPower) -> None:
    turn.begin("cast", entry=command.power, modifier=command.manner.typed_modifier)
    if not (power := turn.catalog.get(Power, command.power)):
        raise Refusal(f"O poder {command.power} não existe mais.")
    caster = people.doer(turn, command.actor)
    targets = people.others(turn, command.target, fallen_too=not power.damage) if command.target else []
    turn.understood(trait=(skill := power.skill or _arcane_skill(turn, caster, power)))
    know(turn, caster, skill)
    for target in targets if power.damage else ():
        know(turn, target, "Vigor")
    how, play = situation(turn, command.manner), turn.play()
    if 0 < how.points < power.cost:
        raise Refusal(f"{power.name} custa {power.cost} PP.", "house")
    if not how.points and play[caster].points_paid < power.cost:
        how = replace(how, points=power.cost)
    powers.cast(play, caster, skill, next(iter(targets), None), how, power.name, tuple(targets[1:]))
    heading = f"{play[caster].name} lança {power.name}"
    if targets:
        names = together([play[one].name for one in targets])
        tell_each_target(turn, play, f"{heading} em {names}", caster, targets)
    else:
        tell(turn, play, heading, caster)


HANDLERS: Handlers = {CastPower: cast}
