"""The odds of the next Action Cards, from the deck as it stands."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from rules.dice.chance import Chance
from rules.records import replace
from rules.refusal import Refusal
from rules.savage_worlds import initiative
from rules.savage_worlds.state import cards
from rules.savage_worlds.state.cards import JOKER
from rules.savage_worlds.state.play import Play

ANY_CARD = range(cards.strength(JOKER) + 1)  # strengths
BELOW_A_JOKER, JOKERS = ANY_CARD[:-1], ANY_CARD[-1:]
MOST_STEPS = 3000
_RUNS_OUT = "O baralho acaba no meio dessa rodada, e são cartas demais para eu calcular na hora."


class Hand(NamedTuple):
    """How one place in the order draws."""

    members: tuple[int, ...]
    size: int = 1
    keeps_worst: bool = False
    redraws_up_to: int = 0
    spares: int = 0  # drawn afterwards, for the troops


class Deal(NamedTuple):
    hands: tuple[Hand, ...]  # in the order of drawing
    deck: tuple[str, ...]
    discards: tuple[str, ...]  # what is shuffled if the deck runs out


class _Watched(Chance):
    """Shows which cards the engine would draw from."""

    deck: tuple[str, ...] = ()

    def card(self, deck: Sequence[str]) -> str:
        self.deck = self.deck or tuple(deck)
        return deck[-1]


def _hand(play: Play, members: tuple[int, ...]) -> Hand:
    who = members[0]
    spares = play.amount(who, "spare_cards")
    if play.applying(who, "worst_card"):
        return Hand(members, 2, keeps_worst=True, spares=spares)
    return Hand(members, 1 + play.amount(who, "cards"), False, play.amount(who, "redraw_up_to"), spares)


def next_deal(play: Play) -> Deal:
    """Uses `play` up. Of a real deck nothing is known, so it counts as whole."""
    if (fight := play.fight) and fight.by_hand:
        kept = tuple(slot.card for slot in fight.slots if slot.state == "holding" and slot.card != JOKER)
        play.fight = replace(fight, by_hand=False, gone=kept, drawn=())
    play.chance = watched = _Watched(0)
    initiative.deal(play)
    slots = initiative.current(play).slots
    held = [slot.card for slot in slots if slot.state == "holding"]
    units = sorted(slot.members for slot in slots if slot.state != "holding")
    discards = cards.without((*watched.deck, *held))
    return Deal(tuple(_hand(play, unit) for unit in units), watched.deck, tuple(discards))


def bought_from(play: Play, who: int) -> tuple[str, ...]:
    """The cards that a Bene might draw. Uses `play` up."""
    play.chance = watched = _Watched(0)
    initiative.buy_card(play, who)
    return watched.deck


Pile = tuple[int, ...]  # how many cards there are of each kind
Piles = tuple[Pile, ...]


@lru_cache(maxsize=4)
def _strengths(held: tuple[str, ...]) -> list[int]:
    return sorted(map(cards.strength, held))


class _Dealer:
    """Counts cards by kind: a run of cards that the question and the hands cannot tell apart."""

    def __init__(self, deal: Deal, hands: Sequence[Hand], cuts: Sequence[int]) -> None:
        """Each of the `cuts` is the strength at which a kind begins."""
        lows = {(hand.redraws_up_to - 1) * len(cards.SUITS) for hand in hands if hand.redraws_up_to}
        self.floors = sorted({0, *cuts, *lows, cards.strength(JOKER)})
        self.values = [cards.face_value(cards.DECK[floor]) for floor in self.floors]
        self.start: Piles = (self._pile(deal.deck), self._pile(deal.discards))
        self.steps = 0

    def _pile(self, held: tuple[str, ...]) -> Pile:
        places = [*(bisect_left(_strengths(held), floor) for floor in self.floors), len(held)]
        return tuple(end - start for start, end in pairwise(places))

    def _draws(self, piles: Piles) -> Iterator[tuple[Piles, int, float]]:
        self.steps += 1
        piles = piles if any(piles[0]) else piles[1:]
        if not piles or not (size := sum(top := piles[0])) or self.steps > MOST_STEPS:
            raise Refusal(_RUNS_OUT)
        for kind, count in enumerate(top):
            if count:
                yield ((*top[:kind], count - 1, *top[kind + 1 :]), *piles[1:]), kind, count / size

    def _without_lows(self, piles: Piles, low: int) -> Piles:
        top = tuple(count * (value > low) for count, value in zip(piles[0], self.values, strict=True))
        return (top, *piles[1:]) if any(top) else piles

    def after(
        self, hand: Hand, states: dict[Piles, float], strengths: range, is_last: bool = False
    ) -> dict[Piles, float]:
        """What is left, where the card that is kept has one of the strengths."""
        joker, drawn = len(self.floors) - 1, 0
        done: dict[Piles, float] = defaultdict(float)
        drawing = {(piles, -1): chance for piles, chance in states.items()}
        while drawing:
            following: dict[tuple[Piles, int], float] = defaultdict(float)
            drawn += 1
            for (piles, old), chance in drawing.items():
                if is_last and drawn > hand.size:  # nobody else cares how many low cards go by
                    piles = self._without_lows(piles, hand.redraws_up_to)
                for left, new, share in self._draws(piles):
                    is_worst = hand.keeps_worst and old >= 0 and joker not in (old, new)
                    kept = min(old, new) if is_worst else max(old, new)
                    if drawn >= hand.size and self.values[kept] > hand.redraws_up_to:
                        if self.floors[kept] in strengths:
                            done[left] += chance * share
                    elif hand.keeps_worst or self.floors[kept] < strengths.stop:
                        following[left, kept] += chance * share
            drawing = following
        return done


def _with_spares(hands: Sequence[Hand]) -> list[Hand]:
    return [one for hand in hands for one in (hand, *[Hand(())] * hand.spares)]


def _lasts(deal: Deal, hands: Sequence[Hand]) -> bool:
    """Whether the deck cannot run out. Each redraw ends on a card that is not low."""
    low = max(hand.redraws_up_to for hand in hands)
    lows = bisect_left(_strengths(deal.deck), (low - 1) * len(cards.SUITS))
    return sum(hand.size for hand in hands) <= len(deal.deck) - lows


def of_keeping(deal: Deal, wanted: Mapping[Hand, range]) -> float:
    """That each of those hands keeps a card of those strengths."""
    hands = _with_spares(deal.hands)
    hands = hands[: max(place for place, hand in enumerate(hands) if hand in wanted) + 1]
    if _lasts(deal, hands):  # then the others' draws change nothing, and neither does the order
        hands = sorted(wanted, key=lambda hand: hand.redraws_up_to)
    cuts = [cut for one in wanted.values() for cut in (one.start, one.stop) if cut < cards.strength(JOKER)]
    dealer = _Dealer(deal, hands, cuts)
    states = {dealer.start: 1.0}
    for place, hand in enumerate(hands, 1):
        states = dealer.after(hand, states, wanted.get(hand, ANY_CARD), is_last=place == len(hands))
    return sum(states.values())


def of_a_joker(deal: Deal) -> float:
    """That anybody draws one. Whoever does keeps it, and the deck never runs out before its Jokers."""
    dealer = _Dealer(deal, hands := _with_spares(deal.hands), ())
    states = {dealer.start: 1.0}
    for hand in hands:
        states = dealer.after(hand, states, BELOW_A_JOKER)
    return 1 - sum(states.values())


def _pooled(hand: Hand, rivals: Sequence[Hand]) -> list[Hand]:
    """Several who keep their best card are as one who draws for them all, on each side of the hand."""
    pools: dict[object, Hand] = {}
    for one in rivals:
        key = one if one.keeps_worst or one.redraws_up_to else one.members > hand.members
        pools[key] = one._replace(size=one.size + (pools[key].size if key in pools else 0), spares=0)
    return list(pools.values())


def of_acting_first(deal: Deal, hand: Hand, rivals: Sequence[Hand]) -> float:
    """Of two Jokers, the one drawn first is first in the order."""
    chance = 0.0
    held = (*deal.deck, *deal.discards)
    if _lasts(deal, _with_spares(deal.hands)):
        rivals = _pooled(hand, rivals)
        held, deal = deal.deck, deal._replace(hands=(hand._replace(spares=0), *rivals))
        hand = deal.hands[0]
    for strength in {cards.strength(card) for card in held if cards.face_value(card) > hand.redraws_up_to}:
        is_joker = strength in JOKERS
        below = {one: range(strength + (is_joker and one.members > hand.members)) for one in rivals}
        chance += of_keeping(deal, {hand: range(strength, strength + 1), **below})
    return chance
