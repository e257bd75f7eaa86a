"""A chase: its row of cards, and the moves that are made on it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Literal

from rules.names import Condition
from rules.records import replace
from rules.refusal import Refusal
from rules.savage_worlds import actions, conditions, crews, vehicles
from rules.savage_worlds.actions import Situation
from rules.savage_worlds.character import derived
from rules.savage_worlds.character.modifiers import Modifier, total
from rules.savage_worlds.scenes import running, track
from rules.savage_worlds.state import cards
from rules.savage_worlds.state.deeds import Rolled
from rules.savage_worlds.state.episodes import Chase, Tally
from rules.savage_worlds.state.play import Play
from rules.savage_worlds.state.scene_rolls import SceneRoll
from rules.savage_worlds.state.trait_roll import TraitRoll

Way = Literal["forward", "back", "closer", "away"]

ROW, LONGEST_ROW = 9, 52
INCREMENT = 5
HEAD_START = 3  # the card of those who flee, where the table gives none
EVADING = "Evadindo"
ON_FOOT = "Atletismo"
_WAYS_TO_GO = (ON_FOOT, "Dirigir", "Pilotar", "Navegar", "Cavalgar")
AS_AN_ACTION = Modifier("como ação", 2, "general")
FLEEING = {4: -4, 5: -2}  # by the cards between; none beyond
# By the suit stood on: the modifier, and whether a failure is a Falha Crítica, or else costs a card.
COMPLICATIONS = {"E": (0, True), "C": (0, False), "O": (-2, False), "P": (-2, True)}


def _laid_out(play: Play, row: tuple[str, ...], length: int) -> tuple[str, ...]:
    """From a deck of its own, with no Jokers."""
    while len(row) < min(length, LONGEST_ROW):
        if (card := play.chance.card(cards.without((*row, cards.JOKER, cards.JOKER)))) == cards.JOKER:
            raise Refusal("O Curinga, pedido em @cartas, não entra na pista da perseguição.")
        row += (card,)
    return row


def start(play: Play, length: int, increment: int, skill: str) -> None:
    if not 2 <= length <= LONGEST_ROW:
        raise Refusal(f"A pista tem de 2 a {LONGEST_ROW} cartas.")
    running.begin(play, Chase(row=_laid_out(play, (), length), increment=increment, skill=skill))


def place(play: Play, who: int, card: int) -> None:
    chase = running.current(play, Chase)
    if not 1 <= card <= len(chase.row):
        raise Refusal(f"A pista vai da carta 1 à {len(chase.row)}.")
    if play[who].has(Condition.FLED):
        play[who] = play[who].cleared(Condition.FLED)
    own = next(one for one in (track.piece(play, chase, who), who) if one is not None)
    if own not in chase.members and any(map(play.sides_with_players, track.party(play, who))):
        running.put(play, replace(chase, members=(*chase.members, own)))
    running.write(play, len(chase.tallies), Tally(own, 0, card, move="place"))


@contextmanager
def keeping_places(play: Play, rider: int, which: int) -> Iterator[None]:
    """Whoever gets in joins the vehicle's card, and whoever gets out stays there, as does the vehicle."""
    chase = running.running(play, Chase)
    people = [*track.party(play, rider), *track.party(play, which)]
    cards_of = {one: track.card_number(play, chase, one) for one in people} if chase else {}
    yield
    for one in sorted(cards_of, key=lambda one: one == which):
        chase, card = running.current(play, Chase), cards_of[one]
        if card and track.card_number(play, chase, one) != card:
            place(play, one, card)


def follow(play: Play, now_up: Sequence[int]) -> None:
    """Evading ends with the next turn, or with the chase. A vehicle is on the side of whoever is aboard."""
    chase = running.running(play, Chase)
    for who in now_up if chase else [one for one, sheet in play.sheets.items() if sheet.has(EVADING)]:
        stop_evading(play, who)
    if chase:
        pieces = track.pieces(play, chase)
        ours = [one for one in pieces if any(map(play.sides_with_players, track.party(play, one)))]
        tallies = tuple(one if one.who in pieces else replace(one, who=None) for one in chase.tallies)
        if tallies != chase.tallies:  # somebody now moves with another
            running.close_rolls(play)
        if set(ours) != set(chase.members) or tallies != chase.tallies:
            running.put(play, replace(chase, members=tuple(ours), tallies=tallies))


def skill_of(play: Play, who: int) -> str:
    if (which := crews.driven_by(play, who)) is not None:
        return crews.vehicle(play, which).skill
    chase = running.current(play, Chase)
    return "Cavalgar" if play[who].mount is not None else chase.skill or _as_so_far(play, chase, who)


def _as_so_far(play: Play, chase: Chase, who: int) -> str:
    """Where no vehicle has a sheet, the rolls made so far tell how the chase is run."""
    moves = [one for one in reversed(chase.tallies) if one.trait in _WAYS_TO_GO]
    own = [one.trait for one in moves if one.who == who]
    return next(iter(own or [one.trait for one in moves if one.trait in play[who].traits]), ON_FOOT)


def _mover(play: Play, who: int, situation: Situation, is_an_action: bool) -> int:
    """The piece that the character moves. One who is not yet on the row comes in at its start."""
    chase, name = running.current(play, Chase), play[who].name
    actions.require_able(play, who, situation.overruled, shaken_too=is_an_action)
    if (which := crews.carrying(play, who)) is not None:
        if crews.driven_by(play, who) is None:
            raise Refusal(f"{name} está de carona. Para conduzir: “{name} dirige {play[which].name}”.")
        if play[which].is_out:
            raise Refusal(f"{play[which].name} não anda mais. A pé: “{name} sai de {play[which].name}”.")
    if (own := track.piece(play, chase, who)) is None:
        place(play, own := who, 1)
        play.remark(f"{name} entra na perseguição pela carta 1.", "house")
    if own in chase.escaped:
        raise Refusal(f"{name} já escapou da perseguição.")
    return own


def _speed(play: Play, who: int) -> tuple[bool, int]:
    """Whether it is a vehicle's, which is in another unit than Movimentação."""
    carrier = play[track.party(play, who)[0]]
    if carrier.vehicle:
        return True, carrier.vehicle.top_speed
    return False, total(derived.pace(carrier, play.catalog))


def _for_speed(play: Play, chase: Chase, own: int) -> list[Modifier]:
    in_vehicle, mine = _speed(play, own)
    theirs = [_speed(play, one) for one in track.rivals(play, chase, own)]
    if not theirs or any(kind != in_vehicle or not speed for kind, speed in theirs):
        return []
    fastest = max(speed for _, speed in theirs)
    return [Modifier("velocidade", 2 if mine >= 2 * fastest else 1, "general")] if mine > fastest else []


def _roll(
    play: Play, who: int, trait: str, situation: Situation, is_an_action: bool, *added: Modifier
) -> TraitRoll:
    situation = replace(situation.saying("Perseguição"), modifiers=(*added, *situation.modifiers))
    tags = actions.tags_for(play, who, trait, situation, *["action"] * is_an_action)
    return actions.roll(play, who, trait, situation, tags)


def change_position(play: Play, who: int, trait: str, way: Way, is_an_action: bool, how: Situation) -> None:
    own = _mover(play, who, how, is_an_action)
    chase, step, most = running.current(play, Chase), -1 if way == "back" else 1, 2
    gaps = [card - chase.positions[own] for card in track.rivals(play, chase, own).values()]
    if way in ("closer", "away") and (gap := min(gaps, key=abs, default=0)):
        step = 1 if (gap > 0) == (way == "closer") else -1
        most = min(abs(gap), most) if way == "closer" else most
    if chase.has_moved(own):
        play.offer(f"{play[who].name} já tinha manobrado nesta rodada. Para passar à seguinte", "nova rodada")
    if not play.fight:
        stop_evading(play, who)
    roll = _roll(
        play, who, trait, how, is_an_action, *[AS_AN_ACTION] * is_an_action, *_for_speed(play, chase, own)
    )
    play.open(
        who, roll, SceneRoll(use="advance", place=len(chase.tallies), step=step, most=most), settle_advance
    )


def _piece_of(play: Play, who: int, purpose: SceneRoll) -> tuple[Chase, int]:
    """With the row as it stood before the roll."""
    chase = running.rolled_in(play, Chase)
    earlier = replace(chase, tallies=chase.tallies[: purpose.place])
    own = (
        chase.tallies[purpose.place].who if chase.tallies[purpose.place :] else track.piece(play, chase, who)
    )
    assert own is not None
    return earlier, own


def _move(play: Play, who: int, purpose: SceneRoll, tally: Tally) -> None:
    chase, own = _piece_of(play, who, purpose)
    was = chase.positions.get(own, 1)
    if was + tally.score > len(chase.row):
        running.put(
            play, replace(running.rolled_in(play, Chase), row=_laid_out(play, chase.row, was + tally.score))
        )
        play.remark("A pista acabou: pus mais cartas na frente.", "house")
    running.write(play, purpose.place, replace(tally, who=own))
    now = running.rolled_in(play, Chase).positions[own]
    if tally.score:
        moved = f"vai da carta {was} para a {now}" if now != was else f"fica na carta {now}, o fim da pista"
        play.remark(f"{play[own].name} {moved}.", "general")


def _fumble(play: Play, who: int) -> None:
    if (which := crews.driven_by(play, who)) is not None:
        vehicles.lose_control(play, which)


def settle_advance(play: Play, who: int, roll: TraitRoll, purpose: SceneRoll) -> None:
    play.events.append(Rolled(who, roll))
    _move(play, who, purpose, Tally(who, 0, purpose.step * min(roll.successes, purpose.most), roll.trait))
    if roll.critical_failure:
        _fumble(play, who)


def lead(play: Play, chase: Chase, own: int) -> int | None:
    """The cards between a piece and its nearest rival."""
    return min(
        (abs(chase.positions[own] - one) for one in track.rivals(play, chase, own).values()), default=None
    )


def flee(play: Play, who: int, trait: str, how: Situation) -> None:
    own = _mover(play, who, how, is_an_action=True)
    chase, least = running.current(play, Chase), min(FLEEING)
    gap = lead(play, chase, own)
    if gap is not None and gap < least and not how.overruled:
        name = play[who].name
        raise Refusal(
            f"Fugir pede {least} cartas de distância, e {name} tem {gap}. Antes: “{name} abre distância”.",
            "general",
        )
    penalty = 0 if gap is None else FLEEING.get(max(gap, least), 0)
    added = [Modifier(f"fuga a {gap} cartas", penalty, "general")] * bool(penalty) + _for_speed(
        play, chase, own
    )
    roll = _roll(play, who, trait, how, True, *added)
    play.open(who, roll, SceneRoll(use="flee", place=len(chase.tallies)), settle_flight)


def settle_flight(play: Play, who: int, roll: TraitRoll, purpose: SceneRoll) -> None:
    play.events.append(Rolled(who, roll))
    _move(play, who, purpose, Tally(who, 0, 0, roll.trait, roll.success, "flee"))
    if roll.success:
        play.remark(f"{play[who].name} escapa.", "general")
    elif roll.critical_failure:
        _fumble(play, who)


def evade(play: Play, who: int, how: Situation) -> None:
    _mover(play, who, how, is_an_action=False)
    for one in track.party(play, who):
        conditions.impose(play, one, EVADING)
    play.remark("Até o seu próximo turno, -2 nos ataques que faz e nos que recebe.", "general")


def stop_evading(play: Play, who: int) -> None:
    """A passenger's turn does not end what the driver is doing."""
    if crews.carrying(play, who) == crews.driven_by(play, who):
        for one in filter(lambda one: play[one].has(EVADING), track.party(play, who)):
            play[one] = play[one].cleared(EVADING)


def owes_complication(play: Play, chase: Chase, who: int) -> bool:
    if not cards.is_club(play.card_of(who)) or crews.carrying(play, who) != crews.driven_by(play, who):
        return False
    own = track.piece(play, chase, who)
    return own is not None and own not in chase.escaped and not chase.has_moved(own, "complication")


def face_complication(play: Play, who: int, trait: str, how: Situation) -> None:
    own = _mover(play, who, how, is_an_action=False)
    chase = running.current(play, Chase)
    card = chase.row[chase.positions[own] - 1]
    penalty, _ = COMPLICATIONS[card[-1]]
    roll = _roll(
        play,
        who,
        trait,
        how,
        False,
        *[Modifier(f"sobre {cards.shown(card)}", penalty, "general")] * bool(penalty),
    )
    play.open(who, roll, SceneRoll(use="complication", place=len(chase.tallies)), settle_complication)


def settle_complication(play: Play, who: int, roll: TraitRoll, purpose: SceneRoll) -> None:
    play.events.append(Rolled(who, roll))
    chase, own = _piece_of(play, who, purpose)
    card = chase.row[chase.positions[own] - 1]
    is_grave = COMPLICATIONS[card[-1]][1]
    _move(
        play,
        who,
        purpose,
        Tally(who, 0, -(not roll.success and not is_grave), roll.trait, move="complication"),
    )
    if is_grave and not roll.success and not roll.critical_failure:
        more = ": o Mestre diz o que acontece" * (crews.driven_by(play, who) is None)
        play.remark(f"Sobre {cards.shown(card)}, a falha vale como Falha Crítica{more}.", "general")
    if roll.critical_failure or (is_grave and not roll.success):
        _fumble(play, who)
