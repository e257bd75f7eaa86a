"""Stated damage, conditions, recovering and healing."""

from assistant.handlers import handles, resources, who
from assistant.handlers.d100 import pools
from assistant.handlers.savage_worlds import people, upkeep
from assistant.handlers.savage_worlds.situations import know, situation
from assistant.handlers.savage_worlds.telling import of_damage, tell
from assistant.turn import Turn
from assistant.turn.access import PLAY
from assistant.wording.common import cited
from assistant.wording.dice import working
from grammar.commands.base import Actor
from grammar.commands.savage_worlds.harm import (
    ANY_COVER,
    Heal,
    HealNaturally,
    Recover,
    SetCondition,
    TakeDamage,
)
from grammar.commands.savage_worlds.powers import ResistPower
from rules.d100.sheet import D100Sheet
from rules.dice import rolling
from rules.dice.expression import acing, has_dice
from rules.names import Condition, Resource
from rules.refusal import Refusal
from rules.savage_worlds import (
    actions,
    conditions,
    contests,
    damage_rolls,
    grappling,
    healing,
    manoeuvres,
    recovery,
)
from rules.savage_worlds.character.sheet import SavageSheet
from rules.savage_worlds.state.deeds import Ailment


@handles(TakeDamage, "damage", example="Bruno leva 9 de dano PA 1", access=PLAY)
def take_damage(turn: Turn, command: TakeDamage) -> None:
    turn.report.understood(amount=command.amount if isinstance(command.amount, int) else None, ap=command.ap)
    victim = who.performer(turn, who.standing(turn, command.actor), who.BOTH)
    name = turn.report.actions[-1].slots.pop("actor")
    turn.report.understood(target=name)
    is_d100 = isinstance(turn.sheet(victim), D100Sheet)
    if is_d100:
        who.known_value(turn, victim, Resource.LIFE)
    else:
        if command.spot:
            turn.ask.confirm(
                f"Não tenho regra de dano para {command.spot}. Aplico como dano comum, no tronco?"
            )
        know(turn, victim, "Vigor")
    rolled = rolling.roll(command.amount if is_d100 else acing(command.amount), turn.chance)
    amount = resources.bounded(rolled.total)
    details = [f"{working(rolled)} = {rolled.total}"] if has_dice(command.amount) else []
    if is_d100:
        turn.report.result(damage=amount)
        resources.apply_change(turn, victim, Resource.LIFE, -amount, "perde", details)
        return
    said, play = situation(turn, command.manner).said, turn.play()
    if play[victim].is_dead:
        raise Refusal(f"{name} já morreu.")
    for line in details:
        play.remark(line)
    damage_rolls.suffer(play, victim, amount, {*said, *command.causes}, command.weapon, command.ap)
    turn.report.result(**of_damage(play, victim))
    tell(turn, play, f"{name} leva {amount} de dano")


def _only_sleeps(sheet: SavageSheet) -> bool:
    return sheet.has(Condition.ASLEEP) and not sheet.is_out


def _cover(turn: Turn, owner: int, on: bool) -> str:
    every = [one.name for one in turn.catalog.circumstances.values() if one.family == conditions.COVERS]
    if not (options := every if on else conditions.cover_of(turn.play(), owner)):
        raise Refusal(f"{turn.sheet(owner).name} não está sob cobertura.")
    return turn.ask.choice("Qual cobertura?", options)


@handles(SetCondition, "condition", example="Ana está Abalada", access=PLAY)
def set_condition(turn: Turn, command: SetCondition) -> None:
    turn.report.understood(condition=(name := command.condition), on=command.on)
    if name in pools.CONDITIONS:
        pools.set_condition(turn, command)
        return
    owner = people.doer(turn, command.actor)
    play = turn.play()
    sheet = play[owner]
    if name == ANY_COVER:
        turn.report.understood(condition=(name := _cover(turn, owner, command.on)))
    elif name == Condition.INCAPACITATED and not command.on and _only_sleeps(sheet):
        turn.report.understood(condition=(name := Condition.ASLEEP))
    elif name == Condition.ENTANGLED and not command.on and sheet.has(Condition.BOUND):
        turn.report.understood(condition=(name := Condition.BOUND))
    if command.on and name == Condition.DEAD and not command.actor.is_named:  # "tô morta" is mostly tiredness
        turn.ask.confirm(f"{sheet.name} morreu mesmo, no jogo? Marco na ficha?")
    if not command.on:
        conditions.lift(play, owner, name)
    elif not contests.choose_effect(play, owner, name):
        conditions.impose(play, owner, name)
    if play[owner].conditions == sheet.conditions:
        turn.report.tell(f"{sheet.name} já estava com a condição {name}.")
    tell(turn, play)
    if command.on and turn.catalog.circumstances[name].turns:
        turn.report.tell(cited(f"  Dura até o fim do próximo turno de {sheet.name}.", "general"))


def _sufferer(turn: Turn, actor: Actor, condition: str) -> int:
    """With no subject at all, the only character who has that roll to make."""
    play = turn.play()

    def owes(one: int) -> bool:
        return any(
            condition in ("", recovery.REMEDIES[ailment].condition) for ailment in recovery.owed(play, one)
        )

    found = people.present(turn, actor)
    if not (actor.is_named or owes(found)) and len(owing := list(filter(owes, play.sheets))) == 1:
        if actor.first_person:
            turn.ask.confirm(f"Quem deve essa rolagem é {play[owing[0]].name}. Rolo?")
        turn.report.understood(actor=play[owing[0]].name)
        return owing[0]
    return found


@handles(Recover, "recovery_roll", example="tento sair do Abalado", access=PLAY)
def recover(turn: Turn, command: Recover) -> None:
    if command.condition in pools.CONDITIONS:
        raise Refusal(
            "Nenhum teste tira isso: a Fome passa comendo, e um surto, com ajuda ou descanso.", "house"
        )
    condition = Condition.BERSERK if command.condition == "rage" else command.condition
    turn.report.understood(condition=condition or None, modifier=command.manner.typed_modifier or None)
    owner = _sufferer(turn, command.actor, command.condition)
    names = who.meanings(turn, command.trait).get("savage_worlds", [""])
    how, sheet = situation(turn, command.manner), turn.savage_sheet(owner)
    if command.may_be_plain and names[0] and not sheet.has(condition):
        turn.report.actions[-1].slots = {"intent": "trait_roll", "actor": sheet.name, "trait": names[0]}
        know(turn, owner, names[0])
        actions.roll_plain(play := turn.play(), owner, names[0], how)
        tell(turn, play, f"{sheet.name} rola {names[0]}", owner)
        return
    is_waking = condition in ("", Condition.INCAPACITATED, Condition.ASLEEP) and _only_sleeps(sheet)
    if recovery.fading(turn.play(), owner) and (is_waking or not (condition or sheet.marked_conditions)):
        upkeep.resist.instead(turn, ResistPower(Actor((sheet.name,)), "", command.manner))
        return
    ailment: Ailment = "rage"
    if command.condition != "rage":
        ailment = recovery.ailment_for(turn.play(), owner, condition, how.overruled)
    turn.report.understood(condition=recovery.REMEDIES[ailment].condition)
    know(turn, owner, trait := recovery.trait_for(turn.play(), owner, ailment, names[0]))
    if ailment in grappling.HELD and sheet.held_by is not None:
        know(turn, sheet.held_by, "Atletismo")
        manoeuvres.escape(play := turn.play(), owner, trait, how)
    else:
        recovery.recover(play := turn.play(), owner, ailment, trait, how)
    tell(turn, play, f"{sheet.name} {recovery.REMEDIES[ailment].phrase}", owner)


@handles(Heal, "heal", example="curo o Bruno", access=PLAY)
def heal(turn: Turn, command: Heal) -> None:
    healer = people.doer(turn, command.actor)
    patient = people.other(turn, command.target, fallen_too=True) if command.target else healer
    turn.report.understood(target=turn.sheet(patient).name)
    know(turn, healer, healing.skill_for(turn.play(), patient))
    how, play = situation(turn, command.manner), turn.play()
    is_dying = healing.is_dying(play[patient])
    healing.treat(play, healer, patient, how, command.only_stabilise)
    whom = "os próprios Ferimentos" if patient == healer and not is_dying else play[patient].name
    tell(turn, play, f"{play[healer].name} {'tenta estabilizar' if is_dying else 'trata'} {whom}", healer)


@handles(HealNaturally, "natural_healing", example="cura natural do Bruno", access=PLAY)
def heal_naturally(turn: Turn, command: HealNaturally) -> None:
    # In "passam 5 dias, cura natural do Zé" the wait is part of the healing.
    actions = turn.report.actions
    if len(actions) > 1 and actions[-2].slots["intent"] == "pass_time":
        turn.report.understood(minutes=actions.pop(-2).slots.get("minutes"))
    patient = people.present(turn, command.actor)
    know(turn, patient, "Vigor")
    how, play = situation(turn, command.manner), turn.play()
    healing.heal_naturally(play, patient, how)
    what = "Regeneração" if play.applying(patient, "regenerates") else "Cura natural"
    tell(turn, play, f"{what} de {play[patient].name}", patient)
