"""Buying and selling."""

from assistant.handlers import handles, who
from assistant.handlers.things import naming, stock
from assistant.handlers.things.handling import enchantments
from assistant.turn import Turn
from assistant.turn.access import SHEETWORK
from assistant.wording.common import amount_of, listed
from assistant.wording.markup import quoted
from grammar.commands.things import Item
from grammar.commands.trade import BuyUpgrade, Trade
from rules.catalog.entries import Armor
from rules.d100.sheet import D100Sheet
from rules.names import Resource
from rules.refusal import Refusal
from rules.savage_worlds import gear, spares, weapons
from rules.savage_worlds.character.sheet import Pick, SavageSheet
from rules.table import Sheet


def _money(value: int) -> str:
    return amount_of(Resource.MONEY, value)


def _listed_price(turn: Turn, sheet: Sheet, pick: Pick, count: int) -> tuple[int | None, bool]:
    """For all of them, and whether it is the house's price of ammunition. The d100 has no prices."""
    if not isinstance(sheet, SavageSheet):
        return None, False
    if (each := gear.price(turn.catalog, pick)) is not None:
        return each * count, False
    name = pick.name.partition(spares.FOR)[2]
    gun = next((one for one in sheet.gear if one.name == name), Pick(name))
    price = spares.price(pick.name, count, weapons.capacity(turn.catalog, gun))
    return price, price is not None


def _price(turn: Turn, command: Trade, pick: Pick, count: int, in_the_book: int | None) -> int:
    if (stated := command.price) and stated.per != "percent":
        return stated.value * (count if stated.per == "unit" else 1)
    if in_the_book is not None and (stated or command.buys):
        return in_the_book * (stated.value if stated else 100) // 100
    if command.buys:
        question = f"O livro não vende “{pick}”. Quanto custa{'' if count == 1 else ' tudo'}?"
    else:
        hint = "" if in_the_book is None else f" Na loja, custa {_money(in_the_book)}."
        question = f"Vender {pick.name} por quanto?{hint}"
    return turn.ask.number(question, Resource.MONEY)


def _has_no_purse(sheet: Sheet) -> bool:
    return isinstance(sheet, D100Sheet) and Resource.MONEY not in sheet.resources


def _pay(turn: Turn, one: int, cost: int, what: str) -> list[stock.Remark]:
    sheet = turn.sheet(one)
    if isinstance(sheet, SavageSheet) and sheet.origin == "draft":  # its money follows from its gear
        return []
    if _has_no_purse(sheet) and cost >= 0:
        return [(f"A ficha não conta dinheiro. Para contar: {quoted(f'{sheet.name} ganha $100')}.", None)]
    if cost > (held := sheet.amount(Resource.MONEY)):
        raise Refusal(f"{what} custa {_money(cost)}, e {sheet.name} tem {_money(held)}.")
    turn.put(one, sheet.with_amount(Resource.MONEY, held - cost))
    return []


def _lot(turn: Turn, command: Trade) -> tuple[int, list[tuple[Pick, int]]]:
    """Who trades, and each thing with its count. Each is an action of its own."""
    lot = []
    for place, item in enumerate(command.items):
        if place:
            turn.report.another()
        turn.report.understood(intent="buy" if command.buys else "sell")
        turn.report.understood(entry=item.names[0] if len(item.names) == 1 else None)
        one = (
            who.performer(turn, command.actor, who.BOTH) if command.buys else stock.owner(turn, command.actor)
        )
        lot.append((naming.new if command.buys else naming.owned)(turn, one, item))
        if item.is_a_guess and item.is_bare:
            turn.ask.confirm(f"“{lot[-1][0].name}” não está no livro. Entra na compra, como item?")
        turn.report.result(cost=0)  # the last one has the price of them all
    if len({pick for pick, _ in lot}) < len(lot):
        raise Refusal("A frase traz o mesmo item duas vezes. Diga a quantidade de uma vez só.")
    return one, lot


@handles(Trade, "buy", "sell", example="compro um Escudo Médio", access=SHEETWORK)
def trade(turn: Turn, command: Trade) -> None:
    one, lot = _lot(turn, command)
    before, sheet, (pick, count) = turn.table, turn.sheet(one), lot[0]
    model = naming.model_of(turn, command.items[0]) if command.buys and pick.profile else None
    in_the_book, is_the_houses = _listed_price(turn, sheet, model or pick, count)
    is_free = command.buys and not command.price and _has_no_purse(sheet)
    price = 0 if is_free else _price(turn, command, pick, count, in_the_book)
    payer = stock.everybody(turn, command.payer)[0] if command.payer else one
    remarks = _pay(turn, payer, price if command.buys else -price, "Tudo" if lot[1:] else pick.name)
    if payer != one and not _has_no_purse(paying := turn.sheet(payer)):
        remarks.append((f"{paying.name} paga, e fica com {_money(paying.amount(Resource.MONEY))}.", None))
    things = listed(stock.some(count, pick) for pick, count in lot)
    heading = f"{sheet.name} {'compra' if command.buys else 'vende'} {things}"
    if command.buys:
        for pick, count in lot:
            stock.add(turn, one, pick, count, command.overruled)
            remarks += enchantments(turn, pick)
        if is_the_houses and not command.price:
            remarks.append((f"Sem preço no livro, cobro $1 a cada {spares.SHOTS_FOR_A_COIN} tiros.", "house"))
    elif command.other:
        buyer, *more = stock.everybody(turn, command.other)
        if more:
            raise Refusal("Venda para um personagem de cada vez.")
        turn.report.understood(target=(name := turn.sheet(buyer).name))
        remarks += _pay(turn, buyer, price, pick.name)
        for pick in (pick for pick, count in lot for _ in range(count)):
            stock.move(turn, one, buyer, pick, command.overruled)
        if not _has_no_purse(turn.sheet(buyer)):
            remarks.append((f"{name} fica com {_money(turn.sheet(buyer).amount(Resource.MONEY))}.", None))
        heading += f" para {name}"
    else:
        for pick, count in lot:
            gear.require_loose(pick)
            stock.remove(turn, one, pick, count)
    turn.report.result(cost=price)
    stock.report(turn, before, f"{heading}{'' if is_free else f' por {_money(price)}'}.", [one], *remarks)


@handles(BuyUpgrade, "buy", example="compro Pele Energética", access=SHEETWORK)
def buy_upgrade(turn: Turn, command: BuyUpgrade) -> None:
    """It costs what it adds to the price of its armor."""
    turn.report.understood(entry=(feature := command.feature))
    one, before = who.performer(turn, command.actor, ["savage_worlds"]), turn.table
    sheet = turn.savage_sheet(one)
    pieces = {
        pick.name: pick
        for pick in sheet.gear
        if turn.catalog.get(Armor, pick.name) and pick.name in (command.names or (pick.name,))
    }
    if not pieces:
        names = command.names or turn.catalog.circumstances[feature].related
        turn.ask.confirm(f"{feature} vai numa armadura, que {sheet.name} não tem. Compro {names[0]} com ela?")
        item = Item(names[:1], names[0], features=((feature,),))
        trade.instead(turn, Trade(command.actor, (item,), True, command.price, command.overruled))
        return
    if not (plain := [name for name, pick in pieces.items() if feature not in pick.features]):
        raise Refusal(f"{sheet.name} já tem {feature}.")
    pick = pieces[turn.ask.choice("Em qual armadura?", plain)]
    old, new = (
        gear.price(turn.catalog, each) for each in (pick, gear.with_feature(turn.catalog, pick, feature))
    )
    in_the_book = None if old is None or new is None else new - old
    price = _price(turn, Trade(command.actor, (), True, command.price), Pick(feature), 1, in_the_book)
    remarks = _pay(turn, one, price, feature)
    with stock.playing(turn) as play:
        gear.set_feature(play, one, pick.name, feature, on=True)
    turn.report.result(cost=price)
    heading = f"{sheet.name} compra {stock.some(1, feature)} para {pick.name} por {_money(price)}."
    stock.report(turn, before, heading, [one], *remarks)
