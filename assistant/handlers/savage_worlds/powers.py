"""Casting a power by its name."""

from assistant.handlers import handles, who
from assistant.handlers.savage_worlds import people, spellbook
from assistant.handlers.savage_worlds.situations import know, know_to_resist, situation
from assistant.handlers.savage_worlds.telling import tell, tell_each_target
from assistant.library.power_words import elements_in
from assistant.turn import Turn
from assistant.turn.access import PLAY
from assistant.wording.common import listed, shortened
from assistant.wording.markup import faint, quoted
from assistant.wording.savage_worlds.tracker import together
from grammar.commands.base import Actor
from grammar.commands.rolls import RollTrait
from grammar.commands.savage_worlds.powers import CastPower
from rules.catalog.entries import Power, Skill
from rules.records import replace
from rules.refusal import Refusal
from rules.savage_worlds import powers, results, weapons
from rules.savage_worlds.character.modifiers import total
from rules.savage_worlds.powers import Spell


def caster_of(turn: Turn, actor: Actor, spelling: str) -> Actor:
    """Whoever would act, if able. Else those who know the power, or at least have Pontos de Poder."""
    if actor.is_named or actor.first_person:
        return actor
    sheets = turn.play().sheets
    knowing = [one for one, sheet in sheets.items() if spellbook.knows(turn.catalog, sheet, spelling)]
    able = knowing or [one for one, sheet in sheets.items() if sheet.power_points]
    usual = who.implied(turn, actor, people.SYSTEM)
    return actor if usual in able or not able else Actor(tuple(sheets[one].name for one in able))


def _arcane_skill(turn: Turn, caster: int, power: Power) -> str:
    sheet = turn.savage_sheet(caster)
    arcane = [skill.name for skill in turn.catalog.all(Skill) if skill.arcane]
    held = [name for name in arcane if name in sheet.traits]
    if not held and not sheet.growing:
        example = quoted(f"{sheet.name} tem Conjurar d6")
        raise Refusal(
            f"{power.name} pede uma perícia arcana, e {sheet.name} não tem. Para anotar: {example}."
        )
    return turn.ask.choice(f"Com que perícia {sheet.name} lança {power.name}?", held or arcane)


def _power(turn: Turn, caster: int, spelling: str) -> Power:
    if not (power := spellbook.meant(turn.catalog, turn.savage_sheet(caster), spelling)):
        creation = quoted(f"novo poder {(name := shortened(spelling))}: 2 PP")
        raise Refusal(
            f"A mesa não tem o poder {name}. Para criar, diga algo como {creation}; "
            f"se é outro nome de um poder, {quoted(f'{turn.sheet(caster).name} chama Raio de {name}')}."
        )
    turn.report.understood(entry=spellbook.family(power))
    form = turn.ask.choice("Qual dos dois?", power.forms) if power.forms else power.name
    return turn.catalog.get(Power, form) or power


def _targets(turn: Turn, caster: int, power: Power, command: CastPower) -> list[int]:
    if command.target:
        may_help = power.is_friendly or (power.source == "house" and not power.damage)
        found = people.others(turn, command.target, fallen_too=may_help)
        return [one for one in found if one != caster or may_help or not command.target.as_a_group] or found
    if power.chooses == "weapon" and command.chosen:
        sheets = turn.play().sheets
        owners = [
            one for one, sheet in sheets.items() if any(pick.name in command.chosen for pick in sheet.gear)
        ]
        if owners and caster not in owners:
            return [people.other(turn, Actor(tuple(sheets[one].name for one in owners)))]
    if power.is_friendly:
        return [caster]
    return (
        people.targets(turn, None, caster, f"atinge com {power.name}") if powers.needs_a_target(power) else []
    )


def _chosen(turn: Turn, power: Power, command: CastPower, targets: list[int]) -> str:
    """The trait, weapon or power that it is cast on."""
    names = command.chosen
    if not power.chooses and names:
        raise Refusal(f"{power.name} não se lança sobre {names[0]}, e sim sobre alguém.", power.source)
    if power.chooses == "trait":
        if not names:
            answer = turn.ask.ending(f"{power.name} em qual atributo ou perícia?", "rolo")
            names = answer.trait if isinstance(answer, RollTrait) else ()
        if not (traits := who.meanings(turn, names).get("savage_worlds")):
            raise Refusal(
                f"{power.name} vale para um atributo ou uma perícia de Savage Worlds.", power.source
            )
        return who.on_sheet(turn, turn.sheet(targets[0]), traits)
    if power.chooses == "weapon" and names:
        sheets = [turn.savage_sheet(one) for one in targets]
        held = [{arm.name for arm in weapons.arms(sheet, turn.catalog)} for sheet in sheets]
        if not (shared := [name for name in names if all(name in own for own in held)]):
            raise Refusal(f"Não achei essa arma com {listed([sheet.name for sheet in sheets])}.")
        return turn.ask.choice("Qual arma?", shared)
    if power.chooses == "power" and names:
        other = spellbook.named(turn.catalog, names[0])
        return other.name if other else names[0]
    if power.chooses == "power" and not command.modifiers:
        active = dict.fromkeys(one.name for one in results.dispellable(turn.play(), targets[0]))
        return turn.ask.choice("Qual poder?", list(active)) if active else ""
    return ""


def _as_paid_for(turn: Turn, spell: Spell, command: CastPower, stated: int, targets: int) -> Spell:
    """Points beyond the price buy a modifier. One of the house's may cost whatever the table says."""
    power, cost = spell.power, total(powers.price(turn.catalog, spell, targets))
    wanted = stated or (power.cost + command.more_points if command.more_points else cost)
    if wanted == cost or (power.source == "house" and stated > cost):
        return spell
    costs = powers.modifier_costs(turn.catalog, power)
    fitting = [name for name in costs if costs[name] == wanted - cost and name not in spell.modifiers]
    if not fitting:
        assim = " assim" * (cost != power.cost)
        raise Refusal(f"{power.name}{assim} custa {cost} PP, e não {wanted}.", power.source)
    fitting.sort(
        key=lambda name: (name not in dict(power.modifiers), not turn.catalog.power_modifiers[name].effects)
    )
    text = f"{power.name} custa {cost} PP. Qual modificador vai com mais {wanted - cost}?"
    added = turn.ask.choice(text, fitting, even_if_alone=True)
    return powers.fitted(turn.catalog, replace(spell, modifiers=(*spell.modifiers, added)), targets)


def _shortfall(turn: Turn, caster: int, power: Power, cost: int) -> int:
    sheet = turn.savage_sheet(caster)
    if (short := cost - sheet.power_points) <= 0 or power.source == "house" or not sheet.power_points:
        return 0
    turn.ask.confirm(
        f"{power.name} custa {cost} PP, e {sheet.name} tem {sheet.power_points}. "
        f"Lança assim mesmo, com -{short} na rolagem?"
    )
    return short


@handles(CastPower, "cast", example="Ana lança Raio no Goblin 1", access=PLAY)
def cast(turn: Turn, command: CastPower) -> None:
    turn.report.understood(entry=command.power, modifier=command.manner.typed_modifier)
    caster = people.doer(turn, caster_of(turn, command.actor, command.power))
    power = _power(turn, caster, command.power)
    if targets := _targets(turn, caster, power, command):
        turn.report.understood(target=turn.sheet(targets[0]).name)
    turn.report.understood(trait=(skill := power.skill or _arcane_skill(turn, caster, power)))
    if power.source != "house":
        spellbook.require_known(turn, caster, power, command.power)
    know(turn, caster, skill)
    know_to_resist(turn, targets, power.impact, bool(power.damage))
    spell = Spell(power, command.modifiers, _chosen(turn, power, command, targets))
    how = situation(turn, command.manner)
    if not elements_in(turn.catalog, " ".join(how.said)):
        how = how.saying(*elements_in(turn.catalog, command.power))
    spell = _as_paid_for(
        turn, powers.fitted(turn.catalog, spell, len(targets)), command, how.points, len(targets)
    )
    powers.require_a_use(turn.play(), spell, targets)
    parts = powers.price(turn.catalog, spell, len(targets))
    cost = max(total(parts), how.points)
    is_paid = not how.points and turn.savage_sheet(caster).points_paid >= cost
    short = 0 if is_paid else _shortfall(turn, caster, power, cost)
    play = turn.play()
    powers.cast(
        play, caster, skill, targets, replace(how, points=0 if is_paid else cost - short), spell, short
    )
    if len(parts) > 1:
        play.remark(
            f"Custa {cost} PP: {' + '.join(f'{one.value} ({one.label})' for one in parts)}.", "general"
        )
    heading = f"{play[caster].name} lança {_title(spell, command.power)}"
    if targets:
        names = "si" if targets == [caster] else together([play[one].name for one in targets])
        tell_each_target(turn, play, f"{heading} em {names}", caster, targets)
    else:
        tell(turn, play, heading, caster)
    if play[caster].powers and not spellbook.picks_of(turn.catalog, play[caster], power):
        turn.report.tell(faint(f"  {power.name} não está entre os poderes de {play[caster].name}."))


def _title(spell: Spell, spelling: str) -> str:
    name = spell.power.name
    is_its_own = spelling in (name, spell.power.part_of, *spell.power.english)
    details = ", ".join(filter(None, ("" if is_its_own else name, spell.note)))
    return f"{name if is_its_own else spelling}{f' ({details})' * bool(details)}"
