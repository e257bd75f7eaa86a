"""Things that go from one sheet to another: given, taken or looted."""

from collections import Counter

from assistant.handlers import handles, who
from assistant.handlers.things import naming, stock
from assistant.handlers.things.handling import handle_item
from assistant.turn import Turn
from assistant.turn.access import PLAY
from assistant.wording.common import listed
from assistant.wording.savage_worlds.tracker import together
from grammar.commands.base import PARTY, Actor
from grammar.commands.things import HandleItem, Item, PassItem
from rules.refusal import Refusal
from rules.savage_worlds.character.sheet import Pick, SavageSheet

Haul = list[tuple[int, Pick]]  # each unit, and whose it is


def _things(haul: Haul) -> str:
    return listed(stock.some(count, name) for name, count in Counter(pick.name for _, pick in haul).items())


def _names(turn: Turn, ids: list[int]) -> str:
    return together([turn.sheet(one).name for one in dict.fromkeys(ids)])


@handles(PassItem, "gear", example="dou a espada para o Bruno", access=PLAY)
def pass_item(turn: Turn, command: PassItem) -> None:
    turn.report.understood(how="loot" if command.takes else "give")
    if command.item and command.other and not command.takes:
        _give(turn, command, naming.spelt_out(turn, command.item), stock.everybody(turn, command.other))
    elif command.item and _was_never_noted(turn, command, command.item):
        handle_item.instead(
            turn, HandleItem(command.actor, command.item, "get", command.overruled, command.among)
        )
    else:
        _take(turn, command)


def _was_never_noted(turn: Turn, command: PassItem, item: Item) -> bool:
    """The game master's people carry more than their sheets say."""
    sheets = [turn.sheet(one) for one in _victims(turn, command)]
    is_known = any(who.is_a_players(sheet) or naming.matching(turn, sheet, item) for sheet in sheets)
    return not is_known and (command.may_be_new or not item.names or bool(item.own_name))


def _last_holder(turn: Turn, item: Item, receivers: list[int]) -> int | None:
    """For "o celular fica com a Yumi": whoever has just got it; else it may be a new one."""
    holders = (one for one in naming.holders(turn, item) if one not in receivers)
    if not (players := [one for one in holders if who.is_a_players(turn.sheet(one))]) or item.is_counted:
        return None
    memory = turn.speaker.memory
    if memory.thing and memory.latest and memory.latest[0] in players:
        return memory.latest[0]
    options = {f"o que está com {turn.sheet(one).name}": one for one in players}
    return options.get(turn.ask.choice("Que item é esse?", [*options, "é mais um item"]))


def _giver(turn: Turn, command: PassItem, item: Item, receivers: list[int]) -> int | None:
    """With nobody named: whoever is up, if they have it; else the game master, or the one who has."""
    actor = command.actor
    if command.may_be_new:
        return _last_holder(turn, item, receivers)
    if not (actor.is_named or actor.first_person):
        holders = [one for one in naming.holders(turn, item) if one not in receivers]
        if who.implied(turn, actor, who.BOTH) not in holders:
            if command.may_be_a_gift or (item.is_counted and not holders):
                return None
            if holders:
                actor = Actor(tuple(turn.sheet(one).name for one in holders))
    sheet = turn.sheet(giver := stock.owner(turn, actor))
    if item.names or naming.matching(turn, sheet, item) or not actor.is_named:
        return giver
    if not who.is_a_players(sheet):
        return None
    if not item.is_unlisted:
        return giver
    turn.ask.confirm(f"{sheet.name} não tem {naming.called(item)} na ficha. Anoto só para quem recebe?")
    return None


def _give(turn: Turn, command: PassItem, item: Item, receivers: list[int]) -> None:
    if (giver := _giver(turn, command, item, receivers)) is None:
        turn.report.actions.pop()
        for name in (turn.sheet(one).name for one in receivers):
            handle_item(turn, HandleItem(Actor((name,)), item, "get", command.overruled))
        return
    for receiver in [one for one in receivers if one != giver] or receivers:
        turn.report.understood(actor=turn.sheet(giver).name, target=(name := turn.sheet(receiver).name))
        before, (pick, count) = turn.table, naming.owned(turn, giver, item)
        for _ in range(count):
            stock.move(turn, giver, receiver, pick, command.overruled)
        heading = f"{turn.sheet(giver).name} dá {stock.some(count, pick.name)} para {name}."
        stock.report(turn, before, heading, [giver, receiver])


def _victims(turn: Turn, command: PassItem) -> list[int]:
    """A player takes only from a fallen foe. Anybody else has to hand it over."""
    found = _holders(turn, command)
    for one in found if command.takes else ():
        is_loot = turn.table.side_of(one) == "foes" and not turn.table.stands(one)
        if not (is_loot or turn.may_command(one)):
            raise who.not_theirs(turn, one)
    return found


def _holders(turn: Turn, command: PassItem) -> list[int]:
    if command.other is None:
        players = {name for one in who.members(turn, PARTY) for name in one.candidates}
        others = (one for one, sheet in turn.table if sheet.name not in players)
        if not (fallen := [one for one in others if stock.is_down(turn.sheet(one))]):
            raise Refusal("Não há inimigos caídos para saquear.")
        return fallen
    found = stock.everybody(turn, command.other)
    if command.other.as_a_group and not command.item:
        return [one for one in found if stock.is_down(turn.sheet(one))] or found
    return found


def _haul(turn: Turn, command: PassItem, victims: list[int]) -> Haul:
    """Gear alone: the money on a sheet may be only the default, which nobody meant as treasure."""
    if item := command.item:
        having = [one for one in victims if naming.matching(turn, turn.sheet(one), item)] or victims[:1]
        wanted = {one: naming.owned(turn, one, item) for one in (having if item.is_plural else having[:1])}
        return [(one, pick) for one, (pick, count) in wanted.items() for _ in range(count)]
    haul = [(one, pick) for one in victims for pick in stock.held(turn.sheet(one)) if not pick.is_natural]
    if not haul:
        raise Refusal(f"Não há itens para saquear com {_names(turn, victims)}.")
    standing = list(dict.fromkeys(one for one, _ in haul if not stock.is_down(turn.sheet(one))))
    if standing and not command.overruled:
        verb = "está" if len(standing) == 1 else "estão"
        turn.ask.confirm(
            f"{_names(turn, standing)} ainda {verb} de pé. Passo todos os seus itens mesmo assim?"
        )
    return haul


def _take(turn: Turn, command: PassItem) -> None:
    taker = None if command.among else stock.owner(turn, command.actor)
    victims = _victims(turn, command)
    turn.report.understood(target=turn.sheet(victims[-1]).name)
    before, haul = turn.table, _haul(turn, command, victims)
    if taker is None:
        names = [
            turn.sheet(one).name
            for one in stock.everybody(turn, command.among or PARTY)
            if one not in victims
        ]
        if not names:
            raise Refusal("Para passar um item, são precisos dois personagens.")
        taker = stock.owner(
            turn, Actor((turn.ask.choice(f"O saque rende {_things(haul)}. Quem leva?", names),))
        )
    stows = not command.item and isinstance(turn.sheet(taker), SavageSheet)
    for victim, pick in haul:
        stock.move(turn, victim, taker, pick, command.overruled, stowed=stows)
    heading = f"{turn.sheet(taker).name} pega {_things(haul)} de {_names(turn, [one for one, _ in haul])}."
    remarks: list[stock.Remark] = [("Fica tudo guardado, até ser sacado ou vestido.", None)] if stows else []
    stock.report(turn, before, heading, [taker], *remarks)
