"""Rolls that involve someone else: opposed rolls, Desafio and Suporte."""

from collections.abc import Sequence
from typing import Literal

from rules.catalog.entries import Skill
from rules.names import Condition
from rules.records import replace
from rules.refusal import Refusal
from rules.savage_worlds import actions, conditions, grappling, scene_scores, turns
from rules.savage_worlds.actions import Situation
from rules.savage_worlds.character import burdens
from rules.savage_worlds.state.deeds import Aim, Contest, Deed, Defence, Rolled, Save, Support
from rules.savage_worlds.state.play import Play
from rules.savage_worlds.state.scene_rolls import SceneRoll
from rules.savage_worlds.state.trait_roll import RAISE, STANDARD_TARGET, TraitRoll

TEST_CONDITIONS = (Condition.DISTRACTED, Condition.VULNERABLE)
Form = Literal["opposed", "test", "interruption", "grapple", "escape", "shove"]
_ACTIONS = ("test", "grapple", "escape", "shove")


def resisted_with(play: Play, who: int, target: int, trait: str) -> str:
    if not play.catalog.get(Skill, burdens.base_skill(trait)):
        raise Refusal(f"Um Desafio se faz com uma perícia, e {trait} é um atributo.", "general")
    if play.applying(who, "feints", [trait]):
        return "Astúcia"
    return burdens.linked_attribute(play[target], play.catalog, trait)


def standing_up_to(play: Play, trait: str, theirs: str) -> list[str]:
    """An attribute that is rolled against a skill resists it, whichever side the phrase names first."""
    mine, other = (play.catalog.get(Skill, burdens.base_skill(one)) for one in (trait, theirs))
    return [cue for cue in actions.resisting(play, theirs) if cue != "free"] if other and not mine else []


def contest(
    play: Play,
    who: int,
    trait: str,
    targets: Sequence[tuple[int, str]],
    situation: Situation,
    form: Form,
    *,
    defending: Situation | None = None,
    condition: str = "",
    scene_roll: SceneRoll | None = None,
) -> Contest:
    """`targets` pairs each defender with the trait that they roll."""
    if form in _ACTIONS or play[who].is_out:
        actions.require_able(play, who, situation.overruled)
    is_action = form in _ACTIONS or (form == "opposed" and actions.is_an_action(play, trait, situation))
    tags = actions.tags_for(
        play,
        who,
        trait,
        situation,
        "opposed",
        *["hostile"] * (form != "escape"),
        *["test"] * (form == "test"),
        *["action"] * is_action,
        *(standing_up_to(play, trait, targets[0][1]) if form == "opposed" else ()),
    )
    aims = [Aim(one, STANDARD_TARGET, tuple(actions.against(play, who, one, tags))) for one, _ in targets]
    attack = actions.roll(play, who, trait, situation, tags, aims[0])
    cues = ["opposed", *actions.resisting(play, trait), *["resists_test"] * (form == "test")]
    defences = []
    for aim, (target, resisting) in zip(aims, targets, strict=True):
        if target == who:
            raise Refusal("Uma rolagem resistida precisa de dois personagens.")
        if play[target].is_out:
            raise Refusal(f"{play[target].name} está fora de ação, e não tem como resistir.", "rulebook")
        for one in play.applying(target, "immune", [trait])[:1] if form != "interruption" else ():
            raise Refusal(f"{play[target].name} é imune a {trait}: {one.pick}.", one.entry.source)
        theirs = defending or Situation()
        roll = actions.roll(
            play, target, resisting, theirs, actions.tags_for(play, target, resisting, theirs, *cues)
        )
        play.close_rolls(target)
        defences.append(Defence(aim, roll))
    purpose = Contest(
        form=form,
        attacker=who,
        attack=attack,
        defences=tuple(defences),
        condition=condition,
        scene_roll=scene_roll,
    )
    return settle(play, purpose, who)


def attack_on(purpose: Contest, place: int) -> TraitRoll:
    """The attacker's roll as one defender meets it."""
    return actions.aimed(purpose.attack, [one.aim for one in purpose.defences], place, shared=True)


def successes(attack: TraitRoll, defence: TraitRoll) -> int:
    """The win, and one more for each raise over the defender's total. A tie goes to the defender."""
    lost = defence.critical_failure or bool(defence.doomed_by)
    if not attack.success or (attack.total <= defence.total and not lost):
        return 0
    return 1 + max(attack.total - defence.total, 0) // RAISE


def settle(play: Play, purpose: Contest, last_roller: int) -> Contest:
    """The consequences are kept with the attacker's roll until a defender rerolls, which closes it."""
    own = {purpose.attacker: purpose.attack} | {one.aim.target: one.roll for one in purpose.defences}
    play.open(last_roller, own[last_roller], purpose, _apply)
    footprints = play.deeds[last_roller].footprints
    for place, defence in enumerate(purpose.defences):
        later = play.deeds.get(defence.aim.target)
        if later and isinstance(later.purpose, Save):  # the defender has had to roll again since
            continue
        # Whoever is losing comes last, as the likeliest to spend an unnamed Bene.
        losing = successes(attack_on(purpose, place), defence.roll) > 0
        order = play.next_order if losing else play.deeds[last_roller].order - 1
        play.deeds[defence.aim.target] = Deed(order, defence.roll, purpose, footprints)
    return purpose


def reopen(play: Play, who: int, purpose: Contest, roll: TraitRoll) -> None:
    """After `who` has taken the contest back, with a changed roll."""
    for one in (purpose.attacker, *(defence.aim.target for defence in purpose.defences)):
        if one in play.deeds and isinstance(play.deeds[one].purpose, Contest):
            del play.deeds[one]
    if who == purpose.attacker:
        settle(play, replace(purpose, attack=roll), who)
    else:
        defences = tuple(
            replace(one, roll=roll) if one.aim.target == who else one for one in purpose.defences
        )
        settle(play, replace(purpose, defences=defences), who)


def _apply(play: Play, roller: int, roll: TraitRoll, purpose: Contest) -> None:
    who = purpose.attacker
    for place, defence in enumerate(purpose.defences):
        attack, target = attack_on(purpose, place), defence.aim.target
        play.events += [Rolled(who, attack, target), Rolled(target, defence.roll, who)]
        won = successes(attack, defence.roll)
        if purpose.scene_roll:
            scene_scores.after_a_contest(play, purpose, won)
        elif purpose.form == "interruption":
            turns.cut_in(play, who, target, first=won > 0)
        elif purpose.form == "grapple":
            grappling.seize(play, who, target, won)
        elif purpose.form == "escape":
            grappling.loosen(play, who, won)
        elif purpose.form == "shove":
            grappling.shove(play, who, target, won)
        elif purpose.form == "test" and won:
            _tested(play, who, target, attack, won, purpose.condition)
        elif purpose.form == "test" and defence.roll.success and defence.roll.total - attack.total >= RAISE:
            for edge in play.applying(target, "retorts", defence.roll.tags):
                conditions.impose(play, who, Condition.DISTRACTED)
                play.remark(f"{edge.entry.name}: quem desafiou é que leva a pior.", edge.entry.source)


def _tested(play: Play, who: int, target: int, attack: TraitRoll, won: int, condition: str) -> None:
    name = play[target].name
    if condition:
        conditions.impose(play, target, condition)
    else:
        play.remark("Quem venceu escolhe o efeito: diga “Distraído” ou “Vulnerável”.")
    if won > 1:
        conditions.impose(play, target, Condition.SHAKEN)
        for edge in play.applying(who, "provokes", attack.tags):
            play[target] = replace(play[target].marked(Condition.TAUNTED), provoked_by=who)
            play.remark(f"{edge.entry.name}: {name} tem -2 contra quem não for {play[who].name}.", "general")
    for edge in play.applying(who, "bolsters"):
        troubled = (
            one
            for one, sheet in play.sheets.items()
            if one != who
            and play.sides_with_players(one) == play.sides_with_players(who)
            and set(sheet.marked_conditions) & set(TEST_CONDITIONS)
        )
        if (ally := next(troubled, None)) is not None:
            play.offer(
                "Dá para animar um aliado", f"{play[who].name} usa {edge.entry.name} em {play[ally].name}"
            )


def won_test(play: Play, who: int) -> Contest | None:
    """The character's open Desafio, if it was won."""
    purpose = play.deeds[who].purpose if who in play.deeds else None
    if isinstance(purpose, Contest) and purpose.form == "test":
        defences = enumerate(purpose.defences)
        return purpose if any(successes(attack_on(purpose, at), one.roll) for at, one in defences) else None
    return None


def latest_to_win_a_test(play: Play) -> int | None:
    won = (who for who in play.deeds if won_test(play, who))
    return max(won, key=lambda who: play.deeds[who].order, default=None)


def awaiting_effect(play: Play) -> list[int]:
    """Those who lost the latest Desafio, and have yet to be told to what."""
    latest = latest_to_win_a_test(play)
    if latest is None or not (purpose := won_test(play, latest)) or purpose.condition:
        return []
    beaten = (
        one.aim.target
        for at, one in enumerate(purpose.defences)
        if successes(attack_on(purpose, at), one.roll)
    )
    return [who for who in beaten if len(purpose.defences) == 1 or not play[who].has(*TEST_CONDITIONS)]


def choose_effect(play: Play, target: int, condition: str) -> bool:
    """Makes the condition part of the Desafio that waits for one, so that a reroll takes it back too."""
    purpose = won_test(play, target)
    if not purpose or purpose.condition or len(purpose.defences) > 1 or target == purpose.attacker:
        return False
    if condition not in TEST_CONDITIONS:
        return False
    holder = purpose.attacker if won_test(play, purpose.attacker) == purpose else target
    events = list(play.events)
    play.take_back(holder, same_tables=True)
    roll = purpose.attack if holder == purpose.attacker else purpose.defences[0].roll
    reopen(play, holder, replace(purpose, condition=condition), roll)
    play.events = events
    return True


def support(play: Play, who: int, allies: Sequence[int], trait: str, situation: Situation) -> Support:
    actions.require_able(play, who, situation.overruled, shaken_too=bool(play.fight))
    if who in allies:
        raise Refusal("Suporte se dá a outro personagem.", "general")
    tags = actions.tags_for(play, who, trait, situation, "support", "action")
    aims = tuple(Aim(ally, STANDARD_TARGET, tuple(actions.against(play, who, ally, tags))) for ally in allies)
    roll = actions.roll(play, who, trait, situation, tags, aims[0])
    return play.open(
        who, roll, Support(aims=aims, sweeps=bool(play.applying(who, "sweeps", tags))), settle_support
    )


def support_bonus(roll: TraitRoll) -> int:
    return -2 if roll.critical_failure else min(roll.successes, 2)


def settle_support(play: Play, who: int, roll: TraitRoll, purpose: Support) -> Support:
    giver = play[who].name
    for place, aim in enumerate(purpose.aims):
        ally, view = play[aim.target], actions.aimed(roll, purpose.aims, place, purpose.sweeps)
        if purpose.given and giver not in ally.support:
            raise Refusal(f"O Suporte a {ally.name} já foi usado ou expirou, e não muda mais.")
        play.update(aim.target, support={**ally.support, giver: support_bonus(view)})
        play.events.append(Rolled(who, view, aim.target))
        if bonus := support_bonus(view):
            play.remark(f"{bonus:+} na próxima rolagem de {ally.name}.", "general")
    return replace(purpose, given=True)


def bolster(play: Play, who: int, ally: int, condition: str) -> None:
    test = won_test(play, who)
    if not test or test.attacker != who:
        raise Refusal(f"{play[who].name} só anima um aliado logo depois de vencer um Desafio.", "rulebook")
    play[ally] = play[ally].cleared(condition)
    play.deeds.pop(who)
