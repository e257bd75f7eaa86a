"""The order of a d100 battle. The phrases are mostly those of any fight."""

from collections.abc import Collection, Sequence

from assistant.handlers import handles, who
from assistant.handlers.d100 import sides
from assistant.turn import Turn
from assistant.turn.access import RULING
from assistant.wording.common import cited
from assistant.wording.d100 import fights as wording
from assistant.wording.markup import faint, quoted
from assistant.wording.savage_worlds.tracker import together
from grammar.commands.base import Actor
from grammar.commands.d100_fights import Arrange, GiveTurn
from grammar.commands.savage_worlds.turns import Deal, Join
from rules import house as settings
from rules.names import GIVEN_UP
from rules.records import replace
from rules.refusal import Moot, Refusal
from rules.turn_order import TurnOrder, ranked


def is_meant(turn: Turn, people: Actor | None = None) -> bool:
    """Whether a phrase about the fight is about this game's, at a table that may have both."""
    scene, ours = turn.table.scene, {sheet.name for sheet in sides.everybody(turn).values()}
    if people and (names := {name for one in who.members(turn, people) for name in one.candidates}):
        return names <= ours
    return not scene.fight and (scene.battle or 0 < len(ours) == len(turn.table.characters))


def _current(turn: Turn) -> TurnOrder:
    if not (order := turn.table.scene.order):
        raise Refusal(f"Não há ordem de batalha. Para começar uma: {quoted('iniciativa')}.")
    return order


def _speeds(turn: Turn) -> dict[int, int]:
    attribute = turn.table.house[settings.TURN_ORDER]
    return {
        one: sheet.traits[attribute]
        for one, sheet in sides.everybody(turn).items()
        if attribute in sheet.traits
    }


def _fallen(turn: Turn) -> list[int]:
    return [one for one, sheet in sides.everybody(turn).items() if sheet.is_out]


def _keep(turn: Turn, order: TurnOrder, whole: bool = True) -> None:
    turn.table = turn.table.with_order(order)
    if whole:
        turn.report.result(order=[turn.sheet(one).name for one in order.members])
        turn.report.tell(*wording.order(turn.table, order))
    turn.report.tell(*wording.whose_turn(turn.d100_sheet(order.up)))


def _ready(turn: Turn) -> list[int]:
    """Those whom a new battle takes in. The game master's creatures that have no Vida left stay out."""
    sheets = sides.everybody(turn).items()
    return [
        one
        for one, sheet in sheets
        if turn.table.stands(one) or (sheet.side == "players" and not sheet.is_out)
    ]


def _begin(turn: Turn, members: Sequence[int], is_said: bool = False) -> None:
    if not members:
        raise Refusal("Não sobra ninguém para entrar na batalha.")
    attribute, speeds = turn.table.house[settings.TURN_ORDER], _speeds(turn)
    ruling = cited(f"  Age primeiro quem tem mais {attribute}, sem rolar nada.", "house")
    turn.report.tell(f"Começou a batalha: até o {quoted('fim da batalha')}, ninguém pode Forçar.")
    if not is_said:
        turn.report.tell(ruling)
        turn.report.explain(ruling.strip(), "No empate, vale a ordem em que as fichas foram criadas.")
        if unknown := [turn.sheet(one).name for one in members if one not in speeds]:
            turn.report.tell(faint(f"  Por último, sem {attribute} na ficha: {together(unknown)}."))
    _keep(turn, TurnOrder(tuple(members), members[0]))


def deal(turn: Turn, command: Deal) -> None:
    named = sides.others(turn, command.people, fallen_too=True) if command.people else []
    order = turn.table.scene.order
    members = list(order.members) if order else _ready(turn)
    if command.people and (command.people.but or not command.people.everyone):
        players = [one for one in members if turn.table.side_of(one) == "players"]
        if not command.left_out and {*players}.isdisjoint(named):  # "iniciativa contra a Freira"
            named = [*players, *(one for one in named if one not in _fallen(turn))]
        members = [one for one in members if one not in named] if command.left_out else named
    if not order or not members:
        _begin(turn, ranked(members, _speeds(turn)))
        return
    places = order.members if set(members) == set(order.members) else ranked(members, _speeds(turn))
    _keep(turn, TurnOrder(places, places[-1], order.round).passed(_fallen(turn)))


def next_turn(turn: Turn) -> None:
    order = (before := _current(turn)).passed(_fallen(turn))
    turn.report.result(actor=turn.sheet(order.up).name, round=order.round)
    _keep(turn, order, whole=order.round != before.round)


def show(turn: Turn) -> None:
    if order := turn.table.scene.order:
        turn.report.result(order=[turn.sheet(one).name for one in order.members])
        turn.report.tell(*wording.order(turn.table, order), *wording.whose_turn(turn.d100_sheet(order.up)))
    else:
        state = "A batalha ainda não tem ordem" if turn.table.scene.battle else "Não há batalha em andamento"
        turn.report.tell(f"{state}. Para começar: {quoted('iniciativa')}.")


def enter(turn: Turn, newcomers: Collection[int], heading: str) -> None:
    order = _current(turn)
    for one in newcomers:
        if one in order.members:
            raise (Refusal if len(newcomers) > 1 else Moot)(f"{turn.sheet(one).name} já está na batalha.")
        for name in GIVEN_UP:
            turn.put(one, turn.d100_sheet(one).cleared(name))
        order = order.joined_by(one, _speeds(turn))
    turn.report.tell(heading)
    _keep(turn, order)


def leave(turn: Turn, leaving: Collection[int]) -> None:
    """Takes them out of the order, if they are in one, and says who is up if that has changed."""
    if not (before := turn.table.scene.order):
        return
    if not (order := before.without(leaving)):
        turn.table = turn.table.with_order(None)
        turn.report.tell("Não sobrou ninguém: fim da batalha.")
        return
    if order.up in _fallen(turn) and order.up != before.up:
        order = order.passed(_fallen(turn))
    if order.up == before.up:
        turn.table = turn.table.with_order(order)
    else:
        _keep(turn, order, whole=order.round != before.round)


def join(turn: Turn, command: Join) -> None:
    actor = command.actor
    people = sides.others(turn, actor, True) if actor.is_named else [who.performer(turn, actor, ["d100"])]
    order = _current(turn)
    if actor.as_a_group:
        people = [one for one in people if (one in order.members) != command.joins] or people
    for place, one in enumerate(people):
        if place:
            turn.report.another()
        turn.report.understood(actor=turn.sheet(one).name)
        if not command.joins and one not in order.members:
            raise Refusal(f"{turn.sheet(one).name} não está na batalha.")
    names, many = together([turn.sheet(one).name for one in people]), len(people) > 1
    if command.joins:
        enter(turn, people, f"{names} {'entram' if many else 'entra'} na batalha.")
    else:
        turn.report.tell(f"{names} {'saem' if many else 'sai'} da batalha.")
        leave(turn, people)


@handles(Arrange, "deal", example="Doom age por último", access=RULING)
def arrange(turn: Turn, command: Arrange) -> None:
    moved, order = sides.others(turn, command.people, fallen_too=True), turn.table.scene.order
    rest = [
        one for one in (order.members if order else ranked(_ready(turn), _speeds(turn))) if one not in moved
    ]
    at = len(rest) if command.is_later else 0
    if command.beside:
        marks = sides.others(turn, command.beside, fallen_too=True)
        if not (places := [at for at, one in enumerate(rest) if one in marks]):
            raise Refusal(f"{turn.sheet(marks[0]).name} precisa ser outro personagem que esteja na batalha.")
        at = places[-1] + 1 if command.is_later else places[0]
    members = (*rest[:at], *moved, *rest[at:])
    if not order:
        _begin(turn, members, is_said=True)
        return
    after = order.rearranged(members)
    if order.up in moved and members.index(order.up) > (place := order.members.index(order.up)):
        after = replace(after, up=members[place])  # whoever puts off their turn has not taken it
    _keep(turn, after)


@handles(GiveTurn, "next_turn", example="agora é a vez do Doom", access=RULING)
def give_turn(turn: Turn, command: GiveTurn) -> None:
    order, (one, *_) = _current(turn), sides.others(turn, command.receiver)
    if one not in order.members:
        name = turn.sheet(one).name
        raise Refusal(f"{name} não está na batalha. Para entrar: {quoted(f'{name} entra no combate')}.")
    wraps = order.members.index(one) < order.members.index(order.up)
    turn.report.result(actor=turn.sheet(one).name, round=order.round + wraps)
    _keep(turn, replace(order, up=one, round=order.round + wraps), whole=wraps)
