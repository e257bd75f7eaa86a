"""Gaining, losing and spending."""

from typing import Literal

from assistant.handlers import handles, who
from assistant.handlers.d100 import pools
from assistant.turn import Turn
from assistant.turn.access import PLAY
from assistant.wording.common import amount_of, indented
from assistant.wording.dice import working
from assistant.wording.markup import title
from assistant.wording.savage_worlds import offers
from assistant.wording.sheets import incapacitation, level_of
from grammar.commands.base import Actor
from grammar.commands.resources import Adjust, Mend, Restore
from rules.d100.sheet import ENERGIES, POOLS, D100Sheet, with_maximum
from rules.dice import rolling
from rules.dice.expression import has_dice
from rules.names import Resource
from rules.records import replace
from rules.refusal import Refusal
from rules.savage_worlds.character import derived
from rules.savage_worlds.character.sheet import SavageSheet
from rules.table import Sheet

EVERYBODY = "todo mundo"
LARGEST_CHANGE = 1_000_000_000
_BURDENS = (Resource.WOUNDS, Resource.FATIGUE, Resource.STRESS, Resource.RADIATION)


def _most(turn: Turn, sheet: Sheet, resource: Resource) -> int | None:
    if resource in _BURDENS:
        return 0
    if isinstance(sheet, D100Sheet):
        return sheet.maxima.get(resource)
    return derived.most_power_points(sheet, turn.catalog) if resource == Resource.POWER_POINTS else None


def has_a_use_for(turn: Turn, sheet: Sheet, resource: Resource) -> bool:
    """Whether "todo mundo" takes it in, when that is restored."""
    is_of_its_game = sheet.system in who.meanings(turn, [resource])
    return is_of_its_game and bool(
        resource in _BURDENS or _most(turn, sheet, resource) or sheet.amount(resource)
    )


def _with_its_maximum(turn: Turn, one: int, pool: Resource) -> Sheet:
    """A d100 pool that was noted after the sheet was made has none, until it is asked for."""
    sheet = turn.sheet(one)
    if isinstance(sheet, D100Sheet) and pool in POOLS and pool not in sheet.maxima:
        most = turn.ask.number(f"Qual é o máximo de {pool} de {sheet.name}?", pool)
        turn.put(one, with_maximum(sheet, pool, most))
    return turn.sheet(one)


def _restored(turn: Turn, command: Restore) -> list[Actor]:
    if command.actor.is_named or command.actor.first_person:
        return [command.actor]
    players = (sheet for _, sheet in turn.table if who.is_a_players(sheet))
    names = [sheet.name for sheet in players if has_a_use_for(turn, sheet, command.resource)]
    if len(names) > 1 and not command.is_general:
        chosen = turn.ask.choice(f"{command.resource} de quem?", [EVERYBODY, *names])
        names = [name for name in names if chosen in (name, EVERYBODY)]
    return [Actor((name,)) for name in names] or [command.actor]


@handles(Restore, "adjust", example="tira a Fadiga do Bruno", access=PLAY)
def restore(turn: Turn, command: Restore) -> None:
    resource = command.resource
    turn.report.understood(resource=resource)
    for place, actor in enumerate(_restored(turn, command)):
        if place:
            turn.report.another(resource=resource)
        sheet = _with_its_maximum(
            turn, who.performer(turn, actor, list(who.meanings(turn, [resource]))), resource
        )
        goal = _most(turn, sheet, resource)
        if goal is None or (goal < sheet.amount(resource) and resource == Resource.POWER_POINTS):
            raise Refusal(f"A ficha de {sheet.name} não tem um máximo de {resource}. Diga quanto volta.")
        if gap := goal - sheet.amount(resource):
            adjust.instead(turn, Adjust(Actor((sheet.name,)), resource, abs(gap), 1 if gap > 0 else -1))
        else:
            turn.report.tell(f"{sheet.name} já está com {resource} {goal}.")


@handles(Mend, "adjust", example="Doom recupera 5", access=PLAY)
def mend(turn: Turn, command: Mend) -> None:
    """In the d100 it is Vida, unless that is full and something else is not."""
    sheet = turn.sheet(who.performer(turn, command.actor, who.BOTH))
    options = [Resource.WOUNDS, Resource.FATIGUE, Resource.POWER_POINTS]
    if isinstance(sheet, D100Sheet):
        short = [Resource(pool) for pool in POOLS if sheet.amount(pool) < sheet.maxima.get(pool, 0)]
        is_whole = Resource.LIFE in sheet.maxima and Resource.LIFE not in short
        options = [Resource.LIFE, *(short if is_whole else ())]
    resource = Resource(turn.ask.choice(f"O que {sheet.name} recupera?", options))
    sign: Literal[1, -1] = -1 if resource in _BURDENS else 1
    adjust.instead(turn, Adjust(Actor((sheet.name,)), resource, command.amount, sign))


@handles(Adjust, "adjust", example="Bruno ganha um Bene", access=PLAY)
def adjust(turn: Turn, command: Adjust) -> None:
    resource = command.resource
    stated = command.sign * command.amount if isinstance(command.amount, int) else None
    turn.report.understood(resource=resource, delta=stated)
    owner = who.performer(turn, command.actor, list(who.meanings(turn, [resource])))
    opens_a_purse = resource == Resource.MONEY and command.sign > 0
    if isinstance(turn.sheet(owner), D100Sheet) and not opens_a_purse:
        who.known_value(turn, owner, "COX" if resource == Resource.STRESS else resource)
    rolled = rolling.roll(command.amount, turn.chance)
    amount, before = bounded(rolled.total), turn.sheet(owner)
    turn.report.understood(delta=command.sign * amount)
    if command.voluntary and resource in ENERGIES and amount > before.amount(resource):
        pools.overdraw(turn, owner, resource, amount, command.paid_with)
        return
    if command.voluntary and amount > before.amount(resource):
        raise Refusal(
            f"{before.name} tem {amount_of(resource, before.amount(resource))} e não pode gastar "
            f"{amount_of(resource, amount)}."
        )
    working_lines = [f"{working(rolled)} = {rolled.total}"] if has_dice(command.amount) else []
    apply_change(turn, owner, resource, command.sign * amount, _verb(command), working_lines)
    if command.voluntary and resource == Resource.POWER_POINTS:
        turn.put(owner, replace(turn.savage_sheet(owner), points_paid=amount))


def bounded(amount: int) -> int:
    if amount > LARGEST_CHANGE:
        raise Refusal("Essa quantia é grande demais: o limite é um bilhão.")
    return max(amount, 0)


def _verb(command: Adjust) -> str:
    if command.resource in _BURDENS and command.sign > 0:
        return "sofre"
    return "gasta" if command.voluntary else "ganha" if command.sign > 0 else "perde"


def apply_change(
    turn: Turn, owner: int, resource: Resource, delta: int, verb: str, details: list[str]
) -> None:
    before = turn.sheet(owner)
    after: Sheet
    if isinstance(before, SavageSheet):
        (play := turn.play()).change(owner, resource, delta)
        after = play[owner]
        details = [
            *details,
            *incapacitation(before, after),
            *offers.after_harm(play, owner, before, by_a_hit=False),
        ]
    else:
        after, notes = pools.changed(turn, owner, resource, delta, is_damage=verb == "perde")
        details = [*details, *notes]
    turn.put(owner, after)
    turn.report.result(value=after.amount(resource))
    if (
        resource in (Resource.WOUNDS, Resource.FATIGUE)
        and after.amount(resource) != before.amount(resource) + delta
    ):
        details = [*details, f"A conta para em {after.amount(resource)}."]
    change = f"{level_of(before, resource)} → {title(level_of(after, resource))}"
    lines = [f"{after.name} {verb} {amount_of(resource, abs(delta))} ({change}).", *indented(details)]
    turn.report.tell(*lines)
    turn.report.explain(*lines, "  A mudança foi pedida na frase.")
