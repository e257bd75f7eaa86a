"""Curar, stabilising and natural healing."""

from rules.names import Condition, Resource
from rules.records import replace
from rules.refusal import Moot, Refusal
from rules.savage_worlds import actions, conditions
from rules.savage_worlds.actions import Situation
from rules.savage_worlds.character import resources
from rules.savage_worlds.character.modifiers import Modifier
from rules.savage_worlds.character.sheet import SavageSheet
from rules.savage_worlds.recovery import INFECTION_INTERVAL
from rules.savage_worlds.state.deeds import Healing, Rolled
from rules.savage_worlds.state.play import Play
from rules.savage_worlds.state.scene import DAY
from rules.savage_worlds.state.trait_roll import TraitRoll

MINUTES_PER_WOUND = 10
DAYS_OF_REST = 5
MOST_HEALED = 2
HEART_ATTACK = Modifier("ataque cardíaco", -4, "general")
DROWNING = Modifier("afogamento", -2, "general")
ANTIDOTE = " (veneno)"  # after a healer's name, among those who have had their try
REGENERATION = "regeneration"  # among the rolls that are made once a turn


def _fresh_wounds(play: Play, who: int) -> int:
    return resources.fresh_wounds(play[who], play.scene.minutes)


def skill_for(play: Play, patient: int) -> str:
    return "Consertar" if play.applying(patient, "repaired") else "Curar"


def is_dying(sheet: SavageSheet) -> bool:
    is_drowning = sheet.health.rounds_to_live and not sheet.has(Condition.POISONED)
    return bool(sheet.has(Condition.BLEEDING, Condition.HEART_ATTACK) or is_drowning)


def treat(play: Play, who: int, patient: int, situation: Situation, only_stabilise: bool) -> None:
    """Someone who is dying is stabilised first, which is one action. Treatment takes minutes."""
    sheet = play[patient]
    actions.require_able(play, who, situation.overruled, shaken_too=bool(play.fight))
    if sheet.is_dead:
        raise Refusal(f"{sheet.name} morreu: não há o que curar.")
    dying, skill = is_dying(sheet), skill_for(play, patient)
    is_poisoned = sheet.has(Condition.POISONED) and not dying
    if only_stabilise and not (dying or is_poisoned):
        raise Refusal(f"{sheet.name} não está Sangrando, e não precisa disso.")
    if is_poisoned and play[who].name + ANTIDOTE in sheet.health.treated_by and not situation.overruled:
        raise Refusal(f"{play[who].name} já tentou deter esse veneno. Outra pessoa ainda pode.", "general")
    if not (dying or is_poisoned):
        _allow_treatment(play, who, patient, situation.overruled or skill != "Curar")
    if (dying and sheet.health.rounds_to_live) or sheet.has(Condition.HEART_ATTACK):
        penalty = HEART_ATTACK if sheet.has(Condition.HEART_ATTACK) else DROWNING
        situation = replace(situation, modifiers=(penalty, *situation.modifiers))
    tags = actions.tags_for(play, who, skill, situation, *["action"] * (dying or is_poisoned))
    roll = actions.roll(play, who, skill, situation, tags)
    purpose = Healing(
        form="stabilising" if dying else "antidote" if is_poisoned else "treatment", patient=patient
    )
    play.open(who, roll, replace(purpose, overruled=situation.overruled or skill != "Curar"), settle_healing)


def _allow_treatment(play: Play, who: int, patient: int, overruled: bool) -> None:
    sheet = play[patient]
    if not sheet.wounds:
        raise Refusal(f"{sheet.name} não tem Ferimentos para curar.")
    if overruled:
        return
    if not _fresh_wounds(play, patient):
        raise Refusal(
            f"A Hora de Ouro de {sheet.name} já passou: restam a cura natural e os poderes.", "rulebook"
        )
    if play[who].name in sheet.health.treated_by:
        raise Refusal(
            f"{play[who].name} já tratou esses Ferimentos. Outra pessoa ainda pode tentar.", "general"
        )


def natural_healing_due(play: Play, who: int) -> int:
    """When the next roll falls, on the game clock."""
    return play[who].health.resting_since + max(DAYS_OF_REST + play.amount(who, "healing_days"), 1) * DAY


def _allow_regeneration(play: Play, who: int, overruled: bool) -> None:
    sheet = play[who]
    if sheet.wounds <= sheet.health.seared:
        raise Refusal(f"Os Ferimentos de {sheet.name} são do tipo que não regenera.", "general")
    if play.is_up(who):
        if REGENERATION in sheet.stance.recoveries and not overruled:
            raise Refusal(f"{sheet.name} já rolou a regeneração nesta rodada.", "general")
        play.update_stance(who, recoveries=(*sheet.stance.recoveries, REGENERATION))


def heal_naturally(play: Play, who: int, situation: Situation) -> None:
    sheet = play[who]
    if sheet.is_dead or not sheet.wounds:
        raise Moot(f"{sheet.name} {'morreu' if sheet.is_dead else 'não tem Ferimentos para curar'}.")
    if sheet.has(Condition.BLEEDING) and not situation.overruled:
        raise Refusal(
            f"Quem está Sangrando não descansa. Antes: “{sheet.name} rola Vigor do sangramento”.", "house"
        )
    if play.applying(who, "regenerates"):
        _allow_regeneration(play, who, situation.overruled)
    elif (wait := natural_healing_due(play, who) - play.scene.minutes) > 0 and not situation.overruled:
        days = -(-wait // DAY)
        passing = "passa 1 dia" if days == 1 else f"passam {days} dias"
        raise Refusal(f"Ainda é cedo para a cura natural de {sheet.name}. Antes: “{passing}”.", "rulebook")
    tags = actions.tags_for(play, who, "Vigor", situation, "natural_healing")
    play.open(
        who,
        actions.roll(play, who, "Vigor", situation, tags),
        Healing(form="natural", patient=who),
        settle_healing,
    )


def settle_healing(play: Play, who: int, roll: TraitRoll, purpose: Healing) -> None:
    play.events.append(Rolled(who, roll))
    patient, health = purpose.patient, play[purpose.patient].health
    if purpose.form == "stabilising":
        if roll.success:
            conditions.stabilise(play, patient)
            play.offer(
                "Fora de perigo. Para tratar os Ferimentos", f"{play[who].name} cura {play[patient].name}"
            )
        return
    if purpose.form == "antidote":
        play.update_health(patient, treated_by=(*health.treated_by, play[who].name + ANTIDOTE))
        if roll.success:
            conditions.remove(play, patient, Condition.POISONED)
        return
    wounds = play[patient].wounds - health.seared * (purpose.form == "natural")
    within_reach = wounds if purpose.form == "natural" or purpose.overruled else _fresh_wounds(play, patient)
    rested_until = min(natural_healing_due(play, patient), play.scene.minutes)
    if roll.success or roll.critical_failure:
        play.change(
            patient, Resource.WOUNDS, -min(roll.successes, MOST_HEALED, within_reach) if roll.success else 1
        )
    if purpose.form == "treatment":
        play.update_health(patient, treated_by=(*health.treated_by, play[who].name))
        play.remark(f"O tratamento leva {MINUTES_PER_WOUND * wounds} minutos.", "rulebook")
        return
    play.update_health(patient, resting_since=rested_until)
    if roll.critical_failure and play[patient].health.owes == "incapacitation":
        play.update_health(patient, owes="infection", due=play.scene.minutes + INFECTION_INTERVAL)
        play.remark("A infecção derruba: Vigor a cada 12 horas, e a falha mata.", "rulebook")
