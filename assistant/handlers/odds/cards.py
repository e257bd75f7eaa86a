"""The odds of Action Cards: those of the next deal, and of one bought with a Bene."""

from assistant.handlers import handles, who
from assistant.handlers.odds.replies import COMPARISONS, remember, tell
from assistant.handlers.savage_worlds import people
from assistant.turn import Turn
from assistant.turn.access import READING
from assistant.wording import odds as wording
from assistant.wording.common import amount_of, counted, listed
from assistant.wording.markup import faint, title
from assistant.wording.misunderstood import unheeded
from assistant.wording.odds import percent
from grammar.commands.base import Actor
from grammar.commands.odds import CardOdds
from rules.names import Resource
from rules.odds import cards as odds
from rules.odds.cards import Deal, Hand
from rules.refusal import Refusal
from rules.savage_worlds import benes, initiative
from rules.savage_worlds.state import cards
from rules.savage_worlds.state.cards import JOKER
from rules.savage_worlds.state.play import Play

MOST_BARS = 12
_BY_HAND = "Não sei o que saiu do baralho de verdade: contei com ele inteiro."
_SUITS = {"E": "espadas", "C": "copas", "O": "ouros", "P": "paus"}
_COURT = {"J": "Valete", "Q": "Dama", "K": "Rei", "A": "Ás", JOKER: "Curinga"}


def _name(play: Play, hand: Hand) -> str:
    sheet = play[hand.members[0]]
    return sheet.group if len(hand.members) > 1 else sheet.name


def _hands(turn: Turn, deal: Deal, members: list[int]) -> list[Hand]:
    for one in members:
        if all(one not in hand.members for hand in deal.hands):
            raise Refusal(f"{turn.sheet(one).name} não saca carta na próxima rodada.")
    return [hand for hand in deal.hands if not set(hand.members).isdisjoint(members)]


def _own_hand(turn: Turn, deal: Deal, actor: Actor) -> Hand:
    members = [people.present(turn, one) for one in who.members(turn, actor)]
    hand, *more = _hands(turn, deal, members)
    if more:
        raise Refusal("Calculo a carta de um personagem, ou de um grupo de Extras, de cada vez.")
    turn.report.understood(actor=turn.sheet(members[0]).name)
    return hand


@handles(CardOdds, "odds", example="qual a chance de sair um Curinga?", access=READING)
def of_cards(turn: Turn, command: CardOdds) -> None:
    remember(turn, command)
    notes, play = unheeded(turn.speaker.asides), turn.play()
    if not play.sheets:
        raise Refusal("As cartas são de Savage Worlds, e a mesa não tem nenhuma ficha desse sistema.")
    deal, bars = odds.next_deal(turn.play()), list[str]()
    if command.actor.everyone and command.rank == JOKER:
        subject, chance, what = "Próxima rodada", odds.of_a_joker(deal), "sair um Curinga"
        if len(deal.hands) <= MOST_BARS:
            each = ((_name(play, one), odds.of_keeping(deal, {one: odds.JOKERS})) for one in deal.hands)
            bars = wording.chart(each)
    else:
        hand = _own_hand(turn, deal, command.actor)
        subject = f"{_name(play, hand)} na próxima rodada"
        chance, what = (
            _of_a_card(deal, hand, command)
            if command.rank or command.suit
            else _ahead(turn, deal, hand, command.rival)
        )
    if command.is_denied:
        chance, what = 1 - chance, f"não {what}"
    turn.report.result(success=(chance := min(max(chance, 0.0), 1.0)))
    left = f"{counted(len(deal.deck), 'carta')} no baralho, com {counted(deal.deck.count(JOKER), 'Curinga')}"
    notes += [_BY_HAND] * bool(play.fight and play.fight.by_hand)
    heading = f"{subject}: {title(percent(chance))} de {what}."
    tell(turn, heading, faint(f"  {left}"), *bars, notes=notes)


def _of_a_card(deal: Deal, hand: Hand, command: CardOdds) -> tuple[float, str]:
    rank, suit = command.rank, command.suit
    test, words = COMPARISONS[command.comparison or "="]
    value = cards.face_value(JOKER if rank == JOKER else f"{rank or 2}E")
    strengths = sorted(
        {
            cards.strength(card)
            for card in cards.DECK
            if (not rank or test(cards.face_value(card), value)) and (not suit or card[-1] == suit)
        }
    )
    if suit:
        runs = [range(one, one + 1) for one in strengths]
    else:
        runs = [range(strengths[0], strengths[-1] + 1)] if strengths else []
    name = cards.shown(rank + suit) if suit and rank != JOKER else _COURT.get(rank, rank)
    name = name if rank else f"uma carta de {_SUITS[suit]}"
    what = f"ficar com {words.format(name).removeprefix('exatamente ')}"
    return sum(odds.of_keeping(deal, {hand: run}) for run in runs), what


def _ahead(turn: Turn, deal: Deal, hand: Hand, rival: Actor | None) -> tuple[float, str]:
    others = _hands(turn, deal, people.others(turn, rival)) if rival else deal.hands
    if not (others := [one for one in others if one != hand]):
        raise Refusal("Não há outra carta com que comparar essa.")
    if rival:
        turn.report.understood(target=turn.sheet(others[0].members[0]).name)
    names = listed([_name(turn.play(), one) for one in others]) if rival else "todos"
    return odds.of_acting_first(deal, hand, others), f"agir antes de {names}"


def of_another_card(turn: Turn, actor: Actor) -> None:
    owner, play = people.present(turn, actor), turn.play()
    deck = odds.bought_from(turn.play(), owner)
    fight = initiative.current(play)
    own = fight.slot_of(owner)
    assert own

    def beating(card: str) -> float:
        return sum(cards.strength(one) > cards.strength(card) for one in deck) / len(deck)

    ahead = [one for one in fight.slots[: fight.slots.index(own)] if one.state != "done"]
    bars = {"carta melhor": beating(own.card)}
    bars |= {f"passa {_name(play, Hand(one.members))}": beating(one.card) for one in ahead[:MOST_BARS][::-1]}
    bars["Curinga"] = deck.count(JOKER) / len(deck)
    turn.report.result(success=bars["carta melhor"], joker=bars["Curinga"])
    purse = amount_of(Resource.BENES, benes.within_reach(play, owner))
    tell(
        turn,
        f"{play[owner].name} tem {cards.shown(own.card)} e {purse}. Sacando outra carta:",
        *wording.chart(bars.items()),
        "  Vale a melhor das duas: só se arrisca o Bene.",
        notes=[_BY_HAND] * fight.by_hand,
    )
