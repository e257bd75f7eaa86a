"""Whose turn it is, what begins and ends with it, and the end of the fight."""

from collections.abc import Iterable

from rules.names import Condition, Resource
from rules.records import replace
from rules.refusal import Refusal
from rules.savage_worlds import actions, active, conditions, gear, initiative, mounts, ongoing, upkeep
from rules.savage_worlds.character.sheet import Stance
from rules.savage_worlds.initiative import current, takes_turns
from rules.savage_worlds.state.cards import JOKER
from rules.savage_worlds.state.play import Play
from rules.savage_worlds.state.scene import Slot, State

RAGE_TIRES_EVERY = 5  # rounds
_ONLY_IN_A_FIGHT = (Condition.DEFENDING, Condition.TAUNTED, Condition.BERSERK)


def standing(play: Play, slot: Slot) -> list[int]:
    return [who for who in slot.members if takes_turns(play[who])]


def next_to_act(play: Play) -> int | None:
    """Whoever is up. In a group, the first who is free to act and has not yet."""
    members = standing(play, slot) if (slot := current(play).up) else []
    return min(
        members,
        key=lambda who: (
            play[who].stance.taken >= play[who].stance.declared,
            play[who].has(Condition.SHAKEN, Condition.STUNNED),
        ),
        default=None,
    )


def _set_state(play: Play, slot: Slot, state: State) -> None:
    play.fight = current(play).changed(slot, replace(slot, state=state))


def _begin(play: Play, slot: Slot) -> None:
    _set_state(play, slot, "up")
    _as_it_begins(play, slot)


def _as_it_begins(play: Play, slot: Slot) -> None:
    for who in slot.members:
        if play[who].has(Condition.DEFENDING) and slot.state == "waiting" and not play[who].stance.taken:
            play[who] = play[who].cleared(Condition.DEFENDING)
        if slot.state == "waiting":
            upkeep.as_a_turn_begins(play, who)


def _end(play: Play, slot: Slot) -> None:
    _set_state(play, slot, "done")
    _as_it_ends(play, slot)


def _as_it_ends(play: Play, slot: Slot) -> None:
    for who in slot.members:
        sheet = play[who]
        timers = {name: turns - 1 for name, turns in sheet.timers.items()}
        ended = replace(sheet, timers=timers, stance=Stance(), support={}, last_damage=None)
        play[who] = ended.cleared(*(name for name, turns in timers.items() if turns <= 0))
        if Condition.BERSERK in timers and timers[Condition.BERSERK] % RAGE_TIRES_EVERY == 0:
            play.change(who, Resource.FATIGUE, 1)
            play.remark(f"Cinco rodadas de fúria cansam {sheet.name}.", "rulebook")
        if (left := sheet.health.rounds_to_live) == 1:
            conditions.die(play, who)
        elif left:
            play.update_health(who, rounds_to_live=left - 1)
    upkeep.as_a_turn_ends(play, slot.members)


def call_next(play: Play) -> None:
    """Gives the turn to the first who waits, if nobody has it. After the last comes a new round."""
    while not current(play).up:
        slot = next((one for one in current(play).slots if one.state == "waiting"), None)
        if slot is None:
            if any(one.state == "done" for one in current(play).slots) or not current(play).by_hand:
                _next_round(play)
            if current(play).by_hand:
                play.offer(f"Rodada {current(play).round}. Diga cada carta, ou peça as minhas", "iniciativa")
                return
        elif standing(play, slot):
            _begin(play, slot)
        else:
            _end(play, slot)


def _next_round(play: Play, absent: Iterable[int] | None = None) -> None:
    for who in play.sheets if play.fight else ():  # before the deal, so that whoever wakes gets a card
        ongoing.close_round(play, who, current(play).round)
    initiative.deal(play, absent)
    mounts.share_cards(play)
    upkeep.as_a_round_begins(play)
    _wake_a_holder(play)


def _wake_a_holder(play: Play) -> None:
    """If everybody is holding."""
    fight = current(play)
    if fight.slots and not fight.by_hand and not any(slot.state == "waiting" for slot in fight.slots):
        _begin(play, fight.slots[0])


def open_round(play: Play) -> None:
    """One whose cards have just been dealt."""
    _wake_a_holder(play)
    call_next(play)


def new_round(play: Play, absent: Iterable[int] | None = None) -> None:
    """Turns that nobody called count as taken, so that conditions still run out."""
    if not play.fight:
        for who in [who for who, sheet in play.sheets.items() if sheet.stance.ran]:
            play.update(who, stance=Stance())  # that run was in no turn of this fight
    for slot in play.fight.slots if play.fight else ():
        if slot.state in ("waiting", "up"):
            _as_it_begins(play, slot)
            _as_it_ends(play, slot)
    if (fight := play.fight) and fight.by_hand:
        play.fight = replace(
            fight, by_hand=False, round=fight.round - all(one.state == "holding" for one in fight.slots)
        )
    _next_round(play, absent)
    call_next(play)


def next_turn(play: Play) -> None:
    if slot := current(play).up:
        _end(play, slot)
    call_next(play)


def reconsider(play: Play) -> None:
    """After the order changes, a turn in which nothing was done yet goes to whoever is now first."""
    slot = current(play).up
    if slot and all(play[who].stance == Stance() for who in slot.members):
        _set_state(play, slot, "waiting")
    call_next(play)


def carry_on(play: Play) -> None:
    """After someone leaves. A fight with nobody left in it is over."""
    if not (fight := play.fight):
        return
    if any(takes_turns(sheet) for who, sheet in play.sheets.items() if who not in fight.absent):
        if fight.up and not standing(play, fight.up):
            _end(play, fight.up)
        call_next(play)
    else:
        end_encounter(play)
        play.remark("Não sobrou ninguém: o combate termina.")


def hold(play: Play, who: int) -> None:
    slot = current(play).slot_of(who)
    if not slot or slot.state != "up":
        raise Refusal(f"Não é a vez de {play[who].name}, e só se aguarda na própria vez.", "general")
    actions.require_able(play, who)
    if play[who].stance.taken:
        raise Refusal(f"{play[who].name} já agiu neste turno, e não pode mais guardá-lo.", "general")
    _set_state(play, slot, "holding")
    call_next(play)


def ready_slot(play: Play, who: int) -> Slot:
    slot = current(play).slot_of(who)
    if (
        not slot
        or slot.state == "up"
        or not (slot.state == "holding" or (slot.card == JOKER and slot.state == "waiting"))
    ):
        raise Refusal(f"{play[who].name} não está aguardando, nem tem um Curinga por usar.", "general")
    return slot


def cut_in(play: Play, who: int, other: int | None, first: bool) -> None:
    """Puts a held turn just before the other's, or just after it. With no other, it is whoever is up."""
    fight = current(play)
    mine, theirs = fight.slot_of(who), fight.up if other is None else fight.slot_of(other)
    if not mine or not theirs or mine == theirs or "done" in (mine.state, theirs.state):
        return
    rest = [
        replace(slot, state="waiting") if slot.state == "up" else slot for slot in fight.slots if slot != mine
    ]
    place = next(at for at, slot in enumerate(rest) if slot.members == theirs.members)
    pair = [replace(mine, state="waiting"), rest[place]][:: 1 if first else -1]
    rest[place : place + 1] = [replace(pair[0], state="up"), pair[1]]
    play.fight = replace(fight, slots=tuple(rest))


def take_held_turn(play: Play, who: int) -> None:
    """Before whoever is up, unless they have already acted."""
    ready_slot(play, who)
    up = current(play).up
    cut_in(play, who, None, first=True)
    if up and all(play[one].stance.taken for one in standing(play, up)):
        _end(play, replace(up, state="waiting"))


def drop_lost_holds(play: Play) -> None:
    for slot in play.fight.slots if play.fight else ():
        troubled = not any(play[who].can_act for who in slot.members)
        if slot.state == "holding" and slot.card != JOKER and troubled:
            _end(play, slot)
            play.remark(f"{play[slot.members[0]].name} perde o turno que guardava.", "general")


def spend_whole_turn(play: Play, who: int, condition: str, overruled: bool) -> None:
    """For Defender and Mirar."""
    actions.require_able(play, who, overruled)
    stance = play[who].stance
    if not overruled and (
        stance.taken or stance.ran is not None or (condition == Condition.AIMING and stance.moved)
    ):
        raise Refusal(f"Isso ocupa o turno inteiro, e {play[who].name} já fez outra coisa nele.", "general")
    actions.take_action(play, who, None)
    conditions.impose(play, who, condition)


def declare_actions(play: Play, who: int, count: int) -> None:
    if not 1 <= count <= actions.MOST_ACTIONS:
        raise Refusal(f"Um turno comporta de 1 a {actions.MOST_ACTIONS} ações.", "general")
    if play[who].stance.taken:
        raise Refusal("Ações Múltiplas se declaram antes da primeira ação do turno.", "general")
    play.update_stance(who, declared=count)


def end_encounter(play: Play) -> None:
    for who in play.sheets:
        ongoing.end(play, who, lambda one: one.until is None and bool(play.fight or one.is_timed))
    play.scene = replace(play.scene, fight=None, battle=False, order=None)
    play.close_all()
    play.renew_uses("round", "fight")
    for who in [who for who, sheet in play.sheets.items() if sheet.thrown and not sheet.is_out]:
        gear.recover(play, who, play[who].thrown)
        play.remark(f"{play[who].name} recolhe o que arremessou.", "house")
    for who, sheet in play.sheets.items():
        injuries = tuple(one for one in sheet.health.injuries if one.lasts != "encounter")
        rested = replace(
            sheet.cleared(*sheet.timers, *_ONLY_IN_A_FIGHT, *conditions.cover_of(play, who)),
            health=replace(sheet.health, injuries=injuries),
            stance=Stance(),
            support={},
            last_damage=None,
            raised_with="",
            points_paid=0,
            lasting=tuple(one for one in sheet.lasting if one.rounds is None),
            active=tuple(filter(active.outlasts_a_fight, sheet.active)),
            upkept=0,
        )
        play[who] = sheet if rested == sheet else rested
