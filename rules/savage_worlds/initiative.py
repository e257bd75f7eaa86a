"""Dealing Action Cards, and who is in the fight."""

from collections.abc import Iterable, Sequence

from rules.names import GIVEN_UP, Condition, Resource
from rules.records import replace
from rules.refusal import Moot, Refusal
from rules.savage_worlds import benes, talents
from rules.savage_worlds.character.sheet import SavageSheet, Stance
from rules.savage_worlds.state import cards
from rules.savage_worlds.state.cards import JOKER
from rules.savage_worlds.state.play import Play
from rules.savage_worlds.state.scene import Fight, Slot


def current(play: Play) -> Fight:
    if not play.fight:
        raise Refusal("Não há combate em andamento. Comece com “iniciativa”.")
    return play.fight


def takes_turns(sheet: SavageSheet) -> bool:
    """The fallen do not, unless each turn may be their last."""
    is_doomed = sheet.health.rounds_to_live is not None
    dying = (is_doomed or sheet.has(Condition.BLEEDING, Condition.HEART_ATTACK)) and not sheet.is_dead
    return not (sheet.vehicle or sheet.has(*GIVEN_UP)) and (dying or not sheet.is_out)


def units(play: Play, members: Iterable[int]) -> list[tuple[int, ...]]:
    """Who shares a card, in order of creation."""
    grouped: dict[object, list[int]] = {}
    for who in sorted(members):
        sheet = play[who]
        grouped.setdefault(sheet.group if sheet.group and not sheet.wild_card else who, []).append(who)
    return [tuple(unit) for unit in grouped.values()]


def _in_play(fight: Fight) -> tuple[str, ...]:
    drawn = set(fight.drawn)
    return (*fight.drawn, *(slot.card for slot in fight.slots if slot.card not in drawn))


def draw(play: Play) -> str:
    """Only an empty deck is shuffled in mid-round, and then only the discards."""
    fight = current(play)
    decks = len(fight.gone) // (len(cards.DECK) + 1) + 1
    if not (deck := cards.without(fight.gone, decks)):
        fight = replace(fight, gone=_in_play(fight))
        if deck := cards.without(fight.gone, decks):
            play.remark("O baralho acabou: embaralhei o descarte, sem as cartas que estão na mesa.", "house")
        else:
            deck, decks = list(cards.DECK), decks + 1
            play.remark("Todas as cartas estão na mesa: abri mais um baralho.", "house")
    card = play.chance.card(deck)
    if card not in deck and card not in cards.without(_in_play(fight), decks):
        raise Refusal(f"A carta {cards.shown(card)}, pedida em @cartas, já está na mesa.")
    play.fight = replace(
        fight, gone=(*fight.gone, card) if card in deck else fight.gone, drawn=(*fight.drawn, card)
    )
    return card


def _card_for(play: Play, who: int) -> tuple[str, tuple[str, ...]]:
    """The card, and the others that the character could choose instead."""

    def best() -> str:
        return max(hand, key=cards.strength)

    if reasons := play.applying(who, "worst_card"):
        hand = [draw(play), draw(play)]
        card = JOKER if JOKER in hand else min(hand, key=cards.strength)
    else:
        hand = [draw(play) for _ in range(1 + play.amount(who, "cards"))]
        reasons, low = play.applying(who, "cards"), play.amount(who, "redraw_up_to")
        reasons += play.applying(who, "redraw_up_to") if cards.face_value(best()) <= low else []
        while cards.face_value(best()) <= low:
            hand.append(draw(play))
        card = best()
    if reasons:
        drawn, edges = " ".join(map(cards.shown, hand)), ", ".join(one.entry.name for one in reasons)
        play.remark(f"{play[who].name} ({edges}) saca {drawn} e fica com {cards.shown(card)}.")
    others = tuple(one for one in hand if one != card) if play.applying(who, "cards") else ()
    return card, () if play.applying(who, "worst_card") else others


def _in_order(slots: Iterable[Slot]) -> tuple[Slot, ...]:
    return tuple(sorted(slots, key=lambda slot: (-cards.strength(slot.card), slot.members)))


def _seat(play: Play, slot: Slot, instead_of: Slot | None = None) -> None:
    fight = current(play)
    play.fight = replace(fight, slots=_in_order([*(one for one in fight.slots if one != instead_of), slot]))
    if slot.card == JOKER:
        _announce_joker(play, slot.members)
        _reward_jokers(play, slot.members[:1])


def _announce_joker(play: Play, members: Sequence[int]) -> None:
    sheet = play[members[0]]
    name = sheet.group if len(members) > 1 else sheet.name
    play.remark(f"Curinga para {name}: age quando quiser, com +2 nas rolagens e no dano.", "rulebook")
    benes.announce_joker(play, members[0])
    for who in members:
        for edge in play.applying(who, "power_on_joker"):
            play.change(who, Resource.POWER_POINTS, edge.effect.value)
            play.remark(
                f"{edge.entry.name}: {play[who].name} recupera até {edge.effect.value} PP.", edge.entry.source
            )


def _reward_jokers(play: Play, holders: Sequence[int]) -> None:
    """All of a deal's at once, since each reaches the whole table."""
    benes.for_jokers(play, holders)
    for who, one in play.sheets.items():
        if one.has(Condition.TAUNTED):
            play[who] = one.cleared(Condition.TAUNTED)


def _deal_to(play: Play, waiting: Sequence[tuple[int, ...]]) -> None:
    dealt = [_drawn_by(play, unit) for unit in waiting]
    if dealt:
        play.fight = replace(current(play), slots=_in_order((*current(play).slots, *dealt)))
    if holders := [slot.members[0] for slot in dealt if slot.card == JOKER]:
        _reward_jokers(play, holders)


def _drawn_by(play: Play, unit: tuple[int, ...]) -> Slot:
    who = unit[0]
    card, others = _card_for(play, who)
    if card == JOKER:
        _announce_joker(play, unit)
    spares = [Slot((who,), draw(play)) for _ in range(play.amount(who, "spare_cards"))]
    play.fight = replace(current(play), spares=(*current(play).spares, *spares))
    if spares:
        troops, shown = talents.troops_of(play, who), " e ".join(cards.shown(one.card) for one in spares)
        text = f"{play[who].name} saca também {shown}, para um aliado sob seu comando"
        if troops:
            play.offer(text, f"{play[who].name} dá a carta para {play[troops[0]].name}")
        else:
            play.remark(f"{text}.", "rulebook")
    return Slot(unit, card, others=others)


def deal(play: Play, absent: Iterable[int] | None = None, skipping: Iterable[int] = ()) -> None:
    """The cards of a new round, with nobody up yet. Whoever is holding keeps that turn and gets none."""
    before = play.fight or Fight(gone=play.scene.discards)
    away = tuple(before.absent if absent is None else absent)
    present = {who for who, sheet in play.sheets.items() if takes_turns(sheet)}.difference(away)
    if not present:
        raise Refusal("Não há ninguém de pé, com ficha de Savage Worlds, para receber cartas.")
    # A held turn keeps its card, but a Joker's bonus ends with its round, and the Joker goes back.
    holding = (slot for slot in before.slots if slot.state == "holding" and slot.card != JOKER)
    held = tuple(slot for slot in holding if slot.members[0] in present)
    holders = {who for slot in held for who in slot.members}
    gone = before.gone
    if JOKER in before.drawn and before.by_hand:
        play.remark("Saiu um Curinga na rodada passada: embaralhem tudo.", "rulebook")
    elif JOKER in before.drawn:
        gone = tuple(slot.card for slot in held)
        play.remark("Saiu um Curinga na rodada passada: embaralhei tudo.", "rulebook")
    play.fight = Fight(before.round + 1, held, gone=gone, absent=away, by_hand=before.by_hand)
    play.renew_uses("round")
    for who in present:
        if play[who].stance != Stance() and before.round:
            play.update(who, stance=Stance())
    if before.round:
        _wear_off(play)
    if not before.by_hand:
        _deal_to(play, units(play, present.difference(holders, skipping)))


def _wear_off(play: Play) -> None:
    ended: dict[str, None] = {}
    for who, sheet in play.sheets.items():
        if any(one.rounds for one in sheet.lasting):
            older = [replace(one, rounds=one.rounds and one.rounds - 1) for one in sheet.lasting]
            ended |= dict.fromkeys(f"{one.value:+} {one.name}" for one in older if one.rounds == 0)
            play.update(who, lasting=tuple(one for one in older if one.rounds != 0))
    if ended:
        play.remark(f"Acabou: {', '.join(ended)}.")


def show_card(play: Play, who: int, card: str) -> None:
    """One drawn from a real deck. A fight that begins so is dealt no others."""
    fight = play.fight = play.fight or Fight(1, by_hand=True)
    if not takes_turns(play[who]):
        raise Refusal(f"{play[who].name} está fora de ação, e não saca carta.")
    old = _still_to_act(play, who) if fight.slot_of(who) else None
    holders = [slot for slot in fight.slots if slot.card == card and slot != old]
    if len(holders) >= cards.DECK.count(card):
        if fight.by_hand or not old:
            raise Refusal(f"A carta {cards.shown(card)} já está com {play[holders[0].members[0]].name}.")
        fight = fight.changed(holders[0], replace(holders[0], card=old.card))
    is_new = not holders and not (old and old.card == card)
    gone = fight.gone if fight.by_hand or card in fight.gone else (*fight.gone, card)
    play.fight = replace(
        fight,
        gone=gone,
        drawn=(*fight.drawn, *[card] * is_new),
        absent=tuple(one for one in fight.absent if one != who),
    )
    unit = old.members if old else next(one for one in units(play, play.sheets) if who in one)
    if not (old and old.card == card):
        _seat(play, Slot(unit, card, old.state if old else "waiting"), old)


def join(play: Play, members: Sequence[int]) -> None:
    """Extras whose group has a card share it. Anyone else draws at once."""
    fight = current(play)
    for who in members:
        play[who] = play[who].cleared(*GIVEN_UP) if play[who].has(*GIVEN_UP) else play[who]
        if fight.slot_of(who):
            raise (Refusal if members[1:] else Moot)(f"{play[who].name} já está no combate.")
        if not takes_turns(play[who]):
            raise Refusal(f"{play[who].name} está fora de ação, e não entra no combate.")
    play.fight = replace(fight, absent=tuple(who for who in fight.absent if who not in members))
    for unit in units(play, members):
        fight = current(play)
        if slot := next((one for one in fight.slots if len(units(play, (*one.members, *unit))) == 1), None):
            play.fight = fight.changed(slot, replace(slot, members=tuple(sorted((*slot.members, *unit)))))
        else:
            _deal_to(play, [unit])


def leave(play: Play, who: int) -> None:
    fight = current(play)
    if slot := fight.slot_of(who):
        rest = tuple(one for one in slot.members if one != who)
        fight = fight.changed(slot, replace(slot, members=rest) if rest else None)
    spares = tuple(spare for spare in fight.spares if who not in spare.members)
    play.fight = replace(fight, spares=spares, absent=tuple(dict.fromkeys((*fight.absent, who))))


def _still_to_act(play: Play, who: int) -> Slot:
    if not (slot := current(play).slot_of(who)):
        raise Refusal(f"{play[who].name} não tem carta nesta rodada.")
    if slot.state == "done" or any(play[one].stance.taken for one in slot.members if slot.state == "up"):
        raise Refusal(f"{play[who].name} já agiu nesta rodada: é tarde para trocar de carta.", "general")
    return slot


def buy_card(play: Play, who: int) -> None:
    """Of the old card and the new, the better is kept."""
    slot = _still_to_act(play, who)
    benes.pay(play, who)
    card = draw(play)
    is_better = cards.strength(card) > cards.strength(slot.card)
    play.remark(
        f"Saca {cards.shown(card)} e fica com {cards.shown(card if is_better else slot.card)}.", "general"
    )
    if is_better:
        _seat(play, replace(slot, card=card), slot)


def other_cards(play: Play, who: int) -> tuple[str, ...]:
    if not (others := _still_to_act(play, who).others):
        raise Refusal(
            f"{play[who].name} não sacou outra carta para escolher. Um Bene compra uma.", "rulebook"
        )
    return others


def keep_card(play: Play, who: int, card: str) -> None:
    slot = _still_to_act(play, who)
    _seat(play, replace(slot, card=card, others=tuple(one for one in slot.others if one != card)), slot)


def give_spare(play: Play, leader: int, follower: int) -> None:
    fight = current(play)
    if not (spares := _in_order(spare for spare in fight.spares if leader in spare.members)):
        raise Refusal(f"{play[leader].name} não tem carta extra para dar nesta rodada.")
    slot = _still_to_act(play, follower)
    talents.command(play, leader, slot.members, None)
    play.fight = replace(fight, spares=tuple(spare for spare in fight.spares if spare is not spares[0]))
    _seat(play, replace(slot, card=spares[0].card), slot)
