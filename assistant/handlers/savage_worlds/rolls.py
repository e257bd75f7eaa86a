"""Trait rolls, alone or with someone else."""

from assistant.handlers import handles, stakes, who
from assistant.handlers.savage_worlds import attacks, harm, people, scenes
from assistant.handlers.savage_worlds import fear as frights
from assistant.handlers.savage_worlds.situations import know, situation
from assistant.handlers.savage_worlds.telling import tell, tell_each_target
from assistant.handlers.who import not_theirs
from assistant.text.names import numbered
from assistant.turn import Turn
from assistant.turn.access import PLAY, TALK
from assistant.wording.common import capitalised, listed, mid_sentence, shortened
from assistant.wording.savage_worlds.tracker import together
from grammar.commands.base import Actor, Candidates, Manner
from grammar.commands.rolls import RollTrait
from grammar.commands.savage_worlds.attacks import Attack
from grammar.commands.savage_worlds.harm import Heal, SetCondition
from grammar.commands.savage_worlds.rolls import (
    Challenge,
    ChooseEffect,
    Oppose,
    OpposeADie,
    RollChart,
    Support,
)
from grammar.lexing.inflection import plurals
from rules.catalog.entries import Skill
from rules.records import replace
from rules.refusal import Refusal
from rules.savage_worlds import (
    actions,
    contests,
    fear,
    gambles,
    impacts,
    injuries,
    powers,
    recovery,
    swings,
    talents,
)
from rules.savage_worlds.actions import Situation
from rules.savage_worlds.character import editing
from rules.stakes import Stakes


def roll_trait(turn: Turn, roller: int, trait: str, command: RollTrait) -> None:
    know(turn, roller, trait, command.die)
    manner = _with_implied(turn, command.trait, command.manner)
    threats = actions.resisting(turn.play(), command.against) if command.against else []
    if command.stakes:
        _gamble(turn, roller, trait, command.stakes, situation(turn, manner).saying(*threats))
        return
    skill = turn.catalog.get(Skill, trait)
    is_power = bool(skill and skill.arcane)
    if command.target and not is_power and _is_aimed(turn, roller, trait, command, manner):
        return
    how, name = situation(turn, manner).saying(*threats), turn.sheet(roller).name
    target = people.other(turn, command.target, fallen_too=True) if command.target and is_power else None
    play = turn.play()
    heading = f"{name} rola {trait}"
    if "Em Grupo" in how.said:
        heading = f"Em grupo, {plurals(numbered(name)[0])[0]} rolam {trait}"
    if is_power and not (command.target or how.points) and scenes.takes_roll(turn, roller, trait, how):
        return
    if is_power:
        powers.cast(play, roller, trait, [] if target is None else [target], how)
    elif how.points:
        raise Refusal(f"Pontos de Poder se gastam com uma perícia arcana, e {trait} não é uma.", "general")
    elif trait == "Espírito" and how.said & frights.FEARS:
        frights.face(turn, roller, how, people.others(turn, command.target)[0] if command.target else None)
        return
    elif ailment := recovery.called_for(play, roller, trait, how):
        recovery.recover(play, roller, ailment, trait, how)
        heading = f"{name} {recovery.REMEDIES[ailment].phrase}"
    elif command.against and impacts.immunity(play, roller, [command.against]):
        turn.report.result(success=True)
        tell(turn, play, f"{name} não precisa rolar.", subject=roller)
        return
    elif not command.against and _is_more_than_a_roll(turn, roller, trait, command.weapon, how):
        return
    else:
        actions.roll_plain(play, roller, trait, how)
    tell(turn, play, heading, roller)


def _is_more_than_a_roll(turn: Turn, roller: int, trait: str, weapon: Candidates, how: Situation) -> bool:
    """Plays it as part of the running scene, or as an attack."""
    in_a_scene = how
    if weapon:
        arm = attacks.arm_for(turn, roller, weapon, swings.VERBS[trait], how)
        in_a_scene = how.saying("attack", "no_target", *arm.cues)
    return scenes.takes_roll(turn, roller, trait, in_a_scene) or attacks.swing_at_nobody(
        turn, roller, trait, weapon, how
    )


def _gamble(turn: Turn, roller: int, trait: str, stated: Stakes, how: Situation) -> None:
    at_stake = stakes.for_the_sheet(turn, roller, stated)
    gambles.gamble(play := turn.play(), roller, trait, how, at_stake)
    tell(turn, play, f"{play[roller].name} rola {trait}", roller)


def _with_implied(turn: Turn, trait: Candidates, manner: Manner) -> Manner:
    implied = (name for name in trait if (one := turn.catalog.circumstances.get(name)) and one.trait)
    return replace(manner, options=(*manner.options, *((name,) for name in implied)))


def _is_aimed(turn: Turn, roller: int, trait: str, command: RollTrait, manner: Manner) -> bool:
    """Plays "rolo Lutar no Ogro" as the attack that it is. Against a stated number, it stays a roll."""
    actor, target, weapons = (
        Actor((turn.sheet(roller).name,)),
        command.target,
        (command.weapon,) * bool(command.weapon),
    )
    if isinstance(manner.difficulty, int) or command.against:
        return False
    if trait not in (*actions.ATTACK_SKILLS, *actions.TEST_SKILLS, "Curar") and not weapons:
        return False
    if trait == "Curar":
        harm.heal.instead(turn, Heal(actor, target, manner))
    elif trait in actions.TEST_SKILLS:
        challenge.instead(turn, Challenge(actor, target, (trait,), manner))
    else:
        attacks.attack.instead(turn, Attack(actor, target, swings.VERBS[trait], weapons, manner))
    return True


def _trait(turn: Turn, roller: int, candidates: Candidates, purpose: str = "") -> str:
    sheet = turn.savage_sheet(roller)
    if not candidates:
        skills = [name for name in sheet.traits if turn.catalog.get(Skill, name)]
        skills.sort(key=lambda name: -sheet.traits[name].steps)
        text = f"Com que perícia {mid_sentence(sheet.name)} {purpose}?"
        command = turn.ask.ending(f"{text}{f' Tem {listed(skills)}.' if skills else ''}", "rolo")
        candidates = command.trait if isinstance(command, RollTrait) else ()
    if not (names := who.meanings(turn, candidates).get("savage_worlds")):
        raise Refusal("Isso não é uma perícia nem um atributo de Savage Worlds.")
    know(turn, roller, trait := who.on_sheet(turn, sheet, names))
    return trait


@handles(Oppose, "opposed_roll", example="Ana rola Furtividade contra Perceber do Bruno", access=PLAY)
def oppose(turn: Turn, command: Oppose) -> None:
    turn.report.understood(trait=command.trait[0], target_trait=command.target_trait[0])
    roller = people.doer(turn, command.actor)
    targets = people.targets(turn, command.target, roller, "enfrenta")
    trait = _trait(turn, roller, command.trait)
    defenders = [(target, _trait(turn, target, command.target_trait)) for target in targets]
    turn.report.understood(trait=trait, target_trait=defenders[0][1])
    how = situation(turn, _with_implied(turn, command.trait, command.manner))
    theirs, play = situation(turn, command.defending), turn.play()
    if scenes.takes_contest(turn, roller, trait, defenders, how, theirs):
        return
    contests.contest(play, roller, trait, defenders, how, "opposed", defending=theirs)
    heading = f"{play[roller].name} rola {trait} contra {defenders[0][1]} de {_names(turn, targets)}"
    tell_each_target(turn, play, heading, roller, targets)


@handles(OpposeADie, "opposed_roll", example="rolo Furtividade contra o Perceber d6 do guarda", access=PLAY)
def oppose_a_die(turn: Turn, command: OpposeADie) -> None:
    turn.report.understood(trait=command.trait[0], modifier=command.manner.typed_modifier)
    roller = people.doer(turn, command.actor)
    trait = _trait(turn, roller, command.trait)
    theirs = who.meanings(turn, command.target_trait).get("savage_worlds", [""])[0]
    turn.report.understood(trait=trait, target_trait=theirs or None)
    die, rival = (
        editing.trait_die(command.die.sides, command.die.bonus),
        capitalised(shortened(command.rival)) or "Oponente",
    )
    how, play = situation(turn, _with_implied(turn, command.trait, command.manner)), turn.play()
    gambles.stand_off(play, roller, trait, how, rival, theirs, die)
    tell(
        turn, play, f"{play[roller].name} rola {trait} contra {f'{theirs} de ' * bool(theirs)}{rival}", roller
    )


def _names(turn: Turn, everybody: list[int]) -> str:
    return together([turn.sheet(one).name for one in everybody])


def _check_reach(turn: Turn, roller: int, trait: str, how: Situation, cue: str, count: int) -> None:
    play = turn.play()
    tags = actions.tags_for(play, roller, trait, how, cue, "action")
    if count > actions.dice_for(play, roller, how, tags) and not play.applying(roller, "sweeps", tags):
        raise Refusal(
            "Cada alvo pede uma ação: diga uma de cada vez, na mesma linha se for o mesmo turno.", "general"
        )


@handles(Challenge, "test", example="desafio o Goblin 1 com Provocar", access=PLAY)
def challenge(turn: Turn, command: Challenge) -> None:
    turn.report.understood(trait=next(iter(command.trait), None))
    roller = people.doer(turn, command.actor)
    targets = people.targets(turn, command.target, roller, "desafia")
    turn.report.understood(trait=(trait := _trait(turn, roller, command.trait, "desafia")))
    if command.condition not in ("", *contests.TEST_CONDITIONS):
        raise Refusal("Um Desafio deixa o alvo Distraído ou Vulnerável.", "general")
    how = situation(turn, command.manner)
    _check_reach(turn, roller, trait, how, "test", len(targets))
    defenders = [(one, contests.resisted_with(turn.play(), roller, one, trait)) for one in targets]
    for defender, resisting in defenders:
        know(turn, defender, resisting)
    play = turn.play()
    contests.contest(play, roller, trait, defenders, how, "test", condition=command.condition)
    tell_each_target(
        turn, play, f"{play[roller].name} desafia {_names(turn, targets)} com {trait}", roller, targets
    )


@handles(ChooseEffect, "condition", example="deixo ele Vulnerável", access=TALK)
def choose_effect(turn: Turn, command: ChooseEffect) -> None:
    if (winner := contests.latest_to_win_a_test(turn.play())) and not turn.may_command(winner):
        raise not_theirs(turn, winner)
    turn.report.actions.pop()  # each victim has an action of its own
    for victim in contests.awaiting_effect(turn.play()):
        harm.set_condition(turn, SetCondition(Actor((turn.sheet(victim).name,)), command.condition, on=True))


@handles(Support, "support", example="apoio o Bruno com Persuadir", access=PLAY)
def support(turn: Turn, command: Support) -> None:
    turn.report.understood(trait=next(iter(command.trait), None))
    roller = people.doer(turn, command.actor)
    allies = people.targets(turn, command.target, roller, "apoia", helps=True)
    give_support(turn, roller, allies, command.trait, command.manner)


def give_support(turn: Turn, roller: int, allies: list[int], skill: Candidates, manner: Manner) -> None:
    turn.report.understood(trait=(trait := _trait(turn, roller, skill, "dá Suporte")))
    how = situation(turn, manner)
    _check_reach(turn, roller, trait, how, "support", len(allies))
    play = turn.play()
    contests.support(play, roller, allies, trait, how)
    tell_each_target(
        turn, play, f"{play[roller].name} apoia {_names(turn, allies)} com {trait}", roller, allies
    )


@handles(RollChart, "table_roll", example="rolo na tabela de lesões", access=PLAY)
def roll_chart(turn: Turn, command: RollChart) -> None:
    turn.report.understood(table=command.chart)
    roller = people.present(turn, command.actor)
    if command.modifier and command.chart != "fear":
        raise Refusal("Essa rolagem não leva modificador.")
    lasting = injuries.FOREVER
    if command.chart == "injuries":
        durations = {text: name for name, text in injuries.DURATIONS.items()}
        lasting = durations[turn.ask.choice("Quanto dura a lesão?", list(durations))]
    play = turn.play()
    if command.chart == "fear":
        fear.roll_on_table(play, roller, abs(command.modifier))
    elif command.chart == "injuries":
        injuries.suffer(play, roller, lasting)
    else:
        talents.test_glasses(play, roller)
    play.close_rolls(roller)
    heading = f"{play[roller].name} {'testa os óculos' if command.chart == 'glasses' else 'rola na tabela'}"
    tell(turn, play, heading)
