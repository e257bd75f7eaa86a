"""Creatures coming to the table, from a template, a namesake or the bestiary."""

from typing import cast

from assistant.exchange import ready_made
from assistant.handlers import handles, who
from assistant.handlers.d100 import sides
from assistant.handlers.d100_fights import battle
from assistant.handlers.house.templates import fresh_copy, number_of
from assistant.handlers.savage_worlds.turns import tell_order
from assistant.handlers.sheets import creation
from assistant.limits import MOST_CHARACTERS
from assistant.text.names import numbered
from assistant.turn import Turn
from assistant.turn.access import CASTING
from assistant.wording import bestiary
from assistant.wording.common import listed
from assistant.wording.markup import faint, quoted, title
from assistant.wording.savage_worlds.tracker import together
from grammar.commands.house import templates as commands
from grammar.lexing.inflection import plurals
from grammar.lexing.scanner import name_key
from rules.dice import rolling
from rules.dice.expression import has_dice
from rules.records import replace
from rules.refusal import Moot, Refusal
from rules.savage_worlds import initiative, turns
from rules.savage_worlds.character.sheet import Role, SavageSheet
from rules.table import Sheet


def namesakes(turn: Turn, name: str) -> list[int]:
    key = name_key(name)
    return [
        one for one, sheet in turn.table if key in (name_key(sheet.name), name_key(numbered(sheet.name)[0]))
    ]


def _waiting(turn: Turn, present: list[int]) -> list[int]:
    """Those who could fight, and have no card or place in the order."""
    if (order := turn.table.scene.order) and set(present) <= (ours := sides.everybody(turn)).keys():
        return [one for one in present if one not in order.members and not ours[one].is_spent]
    fight, play = turn.table.scene.fight, turn.play()
    able = (one for one in present if one in play.sheets and initiative.takes_turns(play[one]))
    return [one for one in able if fight and not fight.slot_of(one)]


def _count(turn: Turn, arrival: commands.Arrival, name: str) -> int:
    if arrival.count_said is None:
        text = f"{plurals(name)[0]}: quantos {'mais ' * bool(namesakes(turn, name))}entram?"
        return turn.ask.number(text) if arrival.is_plural else 1
    total = rolling.roll(arrival.count_said, turn.chance).total
    if has_dice(arrival.count_said):
        turn.report.tell(faint(f"{arrival.count_said} = {total}"))
    return total


def _original(turn: Turn, name: str, others: list[Sheet]) -> Sheet:
    """The group's template, else a namesake at the table, else the bestiary's."""
    if (number := number_of(turn.table, name)) is not None:
        return turn.table.templates[number]
    if others:
        if who.is_a_players(others[0]):
            turn.ask.confirm(f"{others[0].name} é personagem de jogador. Faço uma cópia da ficha?")
        return others[0]
    if ready := ready_made.named(name):
        turn.report.tell(faint(bestiary.brought(name, ready.sheet, turn.catalog)))
        return ready.sheet
    raise Refusal(f"Não há modelo de {name}, nem ninguém com esse nome na mesa.")


def _as_asked(sheet: Sheet, arrival: commands.Arrival) -> Sheet:
    if not isinstance(sheet, SavageSheet) and arrival.role in (None, "", "d100"):
        return replace(sheet, side="allies" if (arrival.side or sheet.side) == "allies" else "foes")
    if not (arrival.role or arrival.side):
        return sheet
    if not isinstance(sheet, SavageSheet) or arrival.role == "d100":
        raise Refusal("Uma ficha não muda de sistema: crie outra.")
    role = arrival.role or sheet.role
    is_ally = arrival.side == "allies" if arrival.side else sheet.is_ally
    return replace(sheet, role=cast(Role, "villain" if role == "player" else role), is_ally=is_ally)


def _newcomers(turn: Turn, arrival: commands.Arrival, kind: str, count: int) -> list[Sheet]:
    if not 1 <= count <= MOST_CHARACTERS:
        raise Refusal(f"Podem entrar de 1 a {MOST_CHARACTERS} de uma vez.")
    original = _original(turn, kind, [turn.sheet(one) for one in namesakes(turn, kind)])
    name = creation.checked_name(arrival.called) if arrival.called else kind
    sheet = fresh_copy(turn, _as_asked(original, arrival), name)
    others = [turn.sheet(one) for one in namesakes(turn, name)]
    if isinstance(sheet, SavageSheet):
        alike = (one for one in others if isinstance(one, SavageSheet) and one.is_ally == sheet.is_ally)
        usual = f"{name} ({'aliado' if sheet.is_ally else 'inimigo'})" if others and arrival.side else name
        sheet = replace(sheet, group=next((one.group for one in alike if one.group), usual))
    last = max((numbered(one.name)[1] or 1 if one.name != name else 1 for one in others), default=0)
    names = [f"{name} {last + place + 1}" for place in range(count)] if others or count > 1 else [name]
    return [replace(sheet, name=one) for one in names]


def bring_one(turn: Turn, name: str) -> int:
    """For another order that needs a creature, such as a horse. It reports no action and deals no card."""
    (sheet,) = _newcomers(turn, commands.Arrival((name,)), name, 1)
    return who.add(turn, sheet)


def _arriving(turn: Turn, arrival: commands.Arrival, into_the_fight: bool, is_alone: bool) -> list[int]:
    name = turn.ask.choice("Qual modelo?", arrival.names)
    present = namesakes(turn, name)
    is_another = arrival.further or arrival.called or arrival.side or arrival.role
    waiting = [] if is_another else _waiting(turn, present)
    if waiting and arrival.count_said in (None, len(waiting)):
        ways = [f"{together([turn.sheet(one).name for one in waiting])}, da mesa", "fichas novas"]
        if arrival.count_said is None or turn.ask.choice("Quem entra no combate?", ways) == ways[0]:
            for one in waiting:
                turn.report.begin("join", actor=turn.sheet(one).name)
            return waiting
    if present and arrival.count_said is None and not (is_another or arrival.is_plural):
        if not (is_alone or turn.table.in_battle):  # "entram o Rei e 3 zumbis"
            return present
        there = together([turn.sheet(one).name for one in present])
        more = f"Para trazer mais: {quoted(f'entra mais 1 {name}')}."
        if into_the_fight and not battle.is_meant(turn):
            turn.report.begin("join", actor=turn.sheet(present[0]).name)
            if all(map(initiative.current(turn.play()).slot_of, present)):
                raise Moot(f"O combate já tem {there}. {more}")
        raise Moot(f"A mesa já tem {there}. {more}")
    added = []
    for sheet in _newcomers(turn, arrival, name, _count(turn, arrival, name)):
        turn.report.begin("create", actor=sheet.name)
        added.append(who.add(turn, sheet))
    return added


@handles(commands.BringIn, "create", "join", example="entram 4 goblins", access=CASTING)
def bring_in(turn: Turn, command: commands.BringIn) -> None:
    kinds = [(one.count_said, one.names[0]) for one in command.arrivals]
    if command.is_a_guess or (command.may_be_present and any(namesakes(turn, name) for _, name in kinds)):
        many = listed(f"{count} {name if count == 1 else plurals(name)[0]}" for count, name in kinds)
        turn.ask.confirm(f"Entram {'mais ' * command.may_be_present}{many} na mesa?")
    turn.report.actions.pop()  # each newcomer has an action of its own
    is_alone = len(command.arrivals) == 1
    groups = [_arriving(turn, arrival, command.into_the_fight, is_alone) for arrival in command.arrivals]
    arrived, play = list(dict.fromkeys(one for group in groups for one in group)), turn.play()
    parts = [together([turn.sheet(one).name for one in group]) for group in groups]
    names = listed(parts) if len(parts) == len(arrived) else "; ".join(parts)
    verb = "Entram" if len(arrived) > 1 else "Entra"
    fighters = [one for one in arrived if one in play.sheets]
    if turn.table.scene.order and not fighters:
        battle.enter(turn, arrived, f"{verb} na batalha: {title(names)}.")
        return
    if not (play.fight and fighters):
        turn.report.tell(f"{verb} em cena: {title(names)}.")
        return
    initiative.join(play, fighters)
    turns.carry_on(play)
    tell_order(turn, play, f"{verb} no combate: {title(names)}.")
