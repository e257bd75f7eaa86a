"""Getting, dropping, wearing and putting away things."""

from assistant.handlers import handles, who
from assistant.handlers.things import naming, stock
from assistant.turn import Turn
from assistant.turn.access import SHEETWORK
from grammar.commands.base import Actor
from grammar.commands.things import HandleItem
from rules.catalog.entries import Gear
from rules.records import replace
from rules.savage_worlds import gear
from rules.savage_worlds.character import items
from rules.savage_worlds.character.sheet import Pick, SavageSheet

ONE_EACH = "um para cada"
_VERBS = {"get": "ganha", "drop": "fica sem", "stow": "guarda", "pack": "guarda"}


def enchantments(turn: Turn, pick: Pick) -> list[stock.Remark]:
    """What a "+1" does."""
    doings = {"roll": "no ataque", "damage": "no dano", "armor": "de Armadura", "parry": "no Aparar"}
    known = (turn.catalog.circumstances[name] for name in pick.features)
    effects = [effect for one in known if one.source == "house" for effect in one.effects]
    parts = [f"{effect.value:+} {doings[effect.stat]}" for effect in effects if effect.stat in doings]
    return [(f"Dá {' e '.join(parts)}.", "house")] if parts else []


@handles(HandleItem, "gear", example="guardo o escudo", access=SHEETWORK)
def handle_item(turn: Turn, command: HandleItem) -> None:
    turn.report.understood(how={"own": "get", "pack": "stow", "wear": "ready"}.get(command.how, command.how))
    for place, actor in enumerate(_keepers(turn, command)):
        if place:
            turn.report.another(how="get")
        _handle(turn, who.performer(turn, actor, who.BOTH), command)


def _keepers(turn: Turn, command: HandleItem) -> list[Actor]:
    if not command.among:
        return [command.actor]
    names = [turn.sheet(one).name for one in stock.everybody(turn, command.among)]
    question = f"Quem fica com {naming.called(command.item)}?"
    chosen = turn.ask.choice(question, [*names, *[ONE_EACH] * (len(names) > 1)])
    return [Actor((name,)) for name in names if chosen in (name, ONE_EACH)]


def _handle(turn: Turn, one: int, command: HandleItem) -> None:
    sheet, item = turn.sheet(one), command.item
    if command.how in ("get", "ready") and _recovers(turn, one, command):
        return
    held = naming.matching(turn, sheet, item)
    if command.how == "wear":
        command = replace(command, how="ready" if held else "own")
    if command.how == "own":
        held = [pick for pick in held if naming.is_all_that(pick, item)]
        held = [pick for pick in held if item.bonus is None or f"+{item.bonus}" in str(pick)]
        if len(held) >= item.count > 0:
            turn.report.understood(entry=held[0].name)
            turn.report.tell(f"{sheet.name} já tem {stock.some(held.count(held[0]), held[0])}.")
            return
        command = replace(command, item=replace(item, count=item.count - len(held)))
    if command.how == "get" and isinstance(sheet, SavageSheet) and item.bonus is None:
        stowed = (pick for pick in sheet.gear if pick.stowed and items.item(turn.catalog, pick))
        options = ["é mais um item", "é o que estava guardado"]
        is_in_doubt = any(pick.name in item.names for pick in stowed)
        if is_in_doubt and turn.ask.choice("Que item é esse?", options) == options[1]:
            command = replace(command, how="ready")
    is_held = any(naming.is_all_that(pick, item) for pick in held)
    is_found = not is_held and (command.how == "pack" or (command.how == "stow" and item.is_listed))
    is_anothers = is_found and any(naming.matching(turn, other, item) for _, other in turn.cast)
    if is_anothers and command.how == "stow" and not held and not command.actor.is_named:
        turn.ask.confirm(f"{sheet.name} não tem {naming.called(item)}. Anoto como um item novo?")
    if is_found or command.how in ("get", "own"):
        _get(turn, one, command)
    else:
        _change(turn, one, command)


def _recovers(turn: Turn, one: int, command: HandleItem) -> bool:
    """Picks up again what was thrown, if that is what the words name. A spare is drawn first."""
    before, sheet, item = turn.table, turn.sheet(one), command.item
    if not isinstance(sheet, SavageSheet) or (command.how == "ready" and naming.matching(turn, sheet, item)):
        return False
    found = naming.matching(turn, replace(sheet, gear=sheet.thrown), item)
    picks = [pick for pick in sheet.thrown if replace(pick, stowed=False) in found]
    if not picks or item.count > len(picks) or item.bonus is not None:
        return False
    picks = [pick for pick in picks if pick.name == picks[0].name][: None if item.is_plural else item.count]
    with stock.playing(turn) as play:
        gear.recover(play, one, picks)
    turn.report.understood(entry=picks[0].name)
    stock.report(turn, before, f"{sheet.name} recolhe {stock.some(len(picks), picks[0])}.", [one])
    return True


def _get(turn: Turn, one: int, command: HandleItem) -> None:
    before, (pick, count) = turn.table, naming.new(turn, one, command.item)
    if command.item.is_a_guess and not turn.catalog.get(Gear, pick.name):
        turn.ask.confirm(f"“{pick.name}” não está no livro. Anoto como item, sem efeito nas regras?")
    is_packed = command.how == "pack" and bool(items.item(turn.catalog, pick))
    stock.add(turn, one, replace(pick, stowed=is_packed), count, command.overruled)
    total = stock.held(turn.sheet(one)).count(pick)
    remarks: list[stock.Remark] = (
        [(f"Agora tem {total}.", None)] if total > count and command.item.is_listed else []
    )
    heading = f"{turn.sheet(one).name} {_VERBS.get(command.how, 'agora tem')} {stock.some(count, pick)}."
    stock.report(turn, before, heading, [one], *remarks, *enchantments(turn, pick))


def _change(turn: Turn, one: int, command: HandleItem) -> None:
    before, how, (pick, count) = turn.table, command.how, naming.owned(turn, one, command.item)
    remarks: list[stock.Remark] = []
    if how == "drop":
        stock.remove(turn, one, pick, count)
        remarks += stock.left(turn, one, pick)
    elif how in ("note", "unnote") and not isinstance(turn.sheet(one), SavageSheet):
        raise who.other_system(turn.sheet(one), ["savage_worlds"])
    elif isinstance(turn.sheet(one), SavageSheet) and (items.item(turn.catalog, pick) or "note" in how):
        with stock.playing(turn) as play:
            for _ in range(count if how in ("ready", "stow", "pack") else 0):
                gear.set_stowed(play, one, pick.name, how != "ready")
            for feature in naming.features(turn, pick, command.item) if how not in ("stow", "pack") else ():
                gear.set_feature(play, one, pick.name, feature, on=how != "unnote")
        if command.item.features or command.item.bonus:
            pick = next(held for held in play[one].gear if held.name == pick.name)
            remarks += enchantments(turn, pick)
    readies = "empunha" if items.weapon(turn.catalog, pick) else "passa a usar"
    verb = (
        readies if how == "ready" else "perde" if how == "drop" and remarks else _VERBS.get(how, "agora tem")
    )
    stock.report(turn, before, f"{turn.sheet(one).name} {verb} {stock.some(count, pick)}.", [one], *remarks)
