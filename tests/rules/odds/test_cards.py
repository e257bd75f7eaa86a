"""The odds of Action Cards, beside icepool's deals and beside every order of a small deck."""

from fractions import Fraction
from itertools import permutations

import icepool
import pytest

from rules.odds import cards as odds
from rules.odds.cards import Deal, Hand
from rules.savage_worlds.state.cards import DECK, JOKER, face_value, strength

CLOSE = 1e-9


def chance(player, line):
    return pytest.approx(player.nothing(line, "ok").actions[0]["success"], abs=CLOSE)


def test_a_joker_in_the_live_deck(sw):
    def any_joker(cards):
        return float(icepool.Deck({0: cards - 2, 1: 2}).deal(5).sum().probability(">=", 1))

    assert chance(sw, "qual a chance de sair um Curinga?") == any_joker(54)
    sw.do("@cartas 2P 3P 4P 5P 6P 7P 8P 9P 10P curinga")
    sw.do("iniciativa")
    assert chance(sw, "qual a chance de sair um Curinga?") == any_joker(49)
    assert chance(sw, "e pro Bruno?") == 2 / 49
    sw.do("nova rodada")
    assert chance(sw, "chance de não vir Curinga") == 1 - any_joker(54)


def test_edges_that_draw_more(sw):
    sw.do("Ana ganha a Vantagem Focado")
    sw.do("Bruno ganha a Complicação Hesitante")
    sw.do("Zé ganha a Vantagem Rápido")
    two = icepool.Deck([face_value(card) for card in DECK]).deal(2)
    worst = two.expand().map(lambda hand: 15 if 15 in hand else min(hand), star=False)
    assert chance(sw, "chance de eu sacar um rei ou mais") == float(
        two.highest(1).sum().probability(">=", 13)
    )
    assert chance(sw, "chance do Bruno sacar um rei ou mais") == float(worst.probability(">=", 13))
    assert chance(sw, "chance do Zé tirar Curinga") == 2 / 38
    assert chance(sw, "chance do Ogro sacar uma carta de copas") == 13 / 54


def dealt(hands, order):
    cards, kept = iter(order), {}
    for hand in hands:
        held = [next(cards) for _ in range(hand.size)]
        while face_value(max(held, key=strength)) <= hand.redraws_up_to:
            held.append(next(cards))
        kept[hand] = (min if hand.keeps_worst and JOKER not in held else max)(map(strength, held))
        for _ in range(hand.spares):
            next(cards)
    return kept


@pytest.mark.parametrize(
    ("deck", "discards"),
    [
        (("2P", "7O", "9C", "KE", "AE", JOKER, JOKER), ()),
        (("3P", "8O", JOKER, JOKER), ("4C", "6P", "QE", "AO")),
    ],
    ids=["lasting", "running out"],
)
def test_every_order_of_a_small_deck(deck, discards):
    hands = Hand((1,), redraws_up_to=5, spares=1), Hand((2,), 2, keeps_worst=True), Hand((3,))
    deals = [dealt(hands, (*one, *other)) for one in permutations(deck) for other in permutations(discards)]

    def share(happens):
        return pytest.approx(float(Fraction(sum(map(happens, deals)), len(deals))), abs=CLOSE)

    deal = Deal(hands, deck, discards)
    for hand in hands:
        rivals = [one for one in hands if one != hand]
        assert odds.of_keeping(deal, {hand: odds.JOKERS}) == share(
            lambda kept, hand=hand: kept[hand] in odds.JOKERS
        )
        assert odds.of_acting_first(deal, hand, rivals) == share(
            lambda kept, hand=hand: max(kept, key=kept.get) == hand
        )


def test_a_bene_for_another_card(sw):
    sw.do("@cartas QE AE 2P 3P 4P")
    sw.do("iniciativa")
    assert chance(sw, "vale a pena a Ana gastar um Bene pra trocar a carta?") == 9 / 49
    assert "passa Bruno" in sw.say("vale a pena a Ana trocar de carta?").text


def test_whoever_holds_a_turn_draws_nothing(sw):
    sw.do("@cartas AE 2P 3P 4P 5P")
    sw.do("iniciativa")
    sw.do("Ana aguarda")
    assert "não saca" in sw.nothing("chance da Ana tirar Curinga", "refused").text
    assert chance(sw, "chance de sair Curinga") == 1 - 45 * 44 / (49 * 48)
