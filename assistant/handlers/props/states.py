"""States that the table names, how long they last, and what is paid each round."""

from collections.abc import Iterable

from assistant.handlers import handles, who
from assistant.handlers.conditions import as_written, of_the_book
from assistant.handlers.d100 import pools
from assistant.handlers.props import upkeep
from assistant.handlers.savage_worlds.situations import know
from assistant.handlers.savage_worlds.telling import tell
from assistant.text.names import checked_title
from assistant.turn import Turn
from assistant.turn.access import PLAY
from assistant.wording import props as wording
from assistant.wording.common import cited, counted, duration, indented
from assistant.wording.dice import working
from assistant.wording.markup import bad, faint, good, quoted
from grammar.commands.base import Actor
from grammar.commands.props.states import Duration, EndCost, LiftState, Price, SetState
from grammar.lexing.scanner import name_key
from rules.catalog.entries import System
from rules.d100.sheet import D100Sheet
from rules.dice import rolling
from rules.dice.expression import Chain, Dice, has_dice
from rules.names import Condition, Resource
from rules.props.ongoing import MOST_ONGOING, Cost, Ongoing
from rules.records import replace
from rules.refusal import Moot, Refusal
from rules.savage_worlds import conditions
from rules.table import Sheet

LONGEST = 1000  # rounds, or units of time
LARGEST_COST = 1000
MOST_STATES = 30
# The book harms their bearer each round in its own way, which a stated cost replaces.
_HARMFUL = (Condition.BLEEDING, Condition.BURNING)
_SENSELESS = ("Inconsciente", Condition.INCAPACITATED, Condition.ASLEEP)  # waking ends whichever it is


def _cost(turn: Turn, owner: int, price: Price) -> Cost:
    sheet, resource = turn.sheet(owner), price.resource
    if resource and sheet.system not in (systems := list(who.meanings(turn, [resource]))):
        raise who.other_system(sheet, systems)
    if isinstance(sheet, D100Sheet):
        resource = resource or Resource.LIFE
        who.known_value(turn, owner, "COX" if resource == Resource.STRESS else resource)
    elif not resource:
        know(turn, owner, "Vigor")
    match price.amount:
        case int(bonus):
            cost = Cost(resource, price.sign, bonus=bonus)
        case Dice(count, sides, keep=None):
            cost = Cost(resource, price.sign, count, sides)
        case Chain(Dice(count, sides, keep=None), [("+" | "-" as sign, int(bonus))]):
            cost = Cost(resource, price.sign, count, sides, bonus if sign == "+" else -bonus)
        case _:
            raise Refusal("O que se paga por rodada é um número ou um dado, como 2, 1d6 ou 2d4+1.")
    if cost.sides < 2 or not 1 <= cost.dice * cost.sides + abs(cost.bonus) <= LARGEST_COST:
        raise Refusal(f"O que se paga por rodada vai de 1 a {LARGEST_COST}, em dados de 2 faces ou mais.")
    return cost


def _timed(turn: Turn, new: Ongoing, lasts: Duration) -> tuple[Ongoing, str]:
    """The round in which it begins counts. With no fight, the count waits for one."""
    if lasts.amount is None:
        return replace(new, for_the_fight=True), "até o fim do combate"
    rolled = rolling.roll(lasts.amount, turn.chance)
    if not 1 <= rolled.total <= LONGEST:
        raise Refusal(f"A duração vai de 1 a {LONGEST}, e deu {rolled.total}.")
    dice = faint(f" ({working(rolled)})") * has_dice(lasts.amount)
    if minutes := rolled.total * lasts.minutes:
        return replace(new, until=turn.table.scene.minutes + minutes), f"por {duration(minutes)}{dice}"
    turn.report.result(rounds=rolled.total)
    last = max(turn.table.whose_turn[0], 1) + rolled.total - 1
    return replace(new, last_round=last), f"por {counted(rolled.total, 'rodada')}{dice}"


def _timing(turn: Turn, name: str, new: Ongoing) -> list[str]:
    if not turn.table.whose_turn[0]:
        return ["As rodadas só contam em combate."] * bool(new.cost or new.last_round)
    return [f"Vale no começo de cada turno de {name}."] * bool(new.cost) + [
        f"Acaba com o turno de {name} na rodada {new.last_round}."
    ] * bool(new.last_round)


def _mark(turn: Turn, owner: int, name: str, new: Ongoing) -> list[str]:
    """Gives what there is to say of the state's rule."""
    sheet = turn.sheet(owner)
    if not of_the_book(turn, sheet, name):
        turn.put(owner, sheet.marked(name))
        return [] if new.cost else [faint("É só um lembrete, sem regra: o efeito fica com o Mestre.")]
    if new.cost and name in _HARMFUL:
        return [cited(f"Vale o que foi dito, no lugar da regra de {name}.", "house")]
    conditions.impose(play := turn.play(), owner, name)
    if new.is_timed or new.cost:
        play.update(owner, timers={one: left for one, left in play[owner].timers.items() if one != name})
    turn.keep(play)
    brought = (one for one in play[owner].conditions if one not in (*sheet.conditions, name))
    return [cited(f"Com isso, fica também {one}.", "general") for one in brought]


@handles(SetState, "condition", "ongoing_cost", example="Ana fica paralisada por 2d6 rodadas", access=PLAY)
def set_state(turn: Turn, command: SetState) -> None:
    if command.price:
        turn.report.understood(intent="ongoing_cost", resource=command.price.resource or None)
    actor = (
        _one_of(turn, command.actor, _payers(turn, command), "Quem paga?") if command.price else command.actor
    )
    owner = who.performer(turn, actor, _systems(turn, command))
    sheet = turn.sheet(owner)
    name = command.condition and as_written(turn, sheet, command.condition)
    turn.report.understood(condition=name or None, on=True)
    if command.is_doubtful:
        turn.ask.confirm(f"Marco {name} como um estado de {sheet.name}?")
    if max(len(sheet.conditions) - MOST_STATES, len(sheet.ongoing) - MOST_ONGOING) >= 0:
        raise Refusal(f"{sheet.name} já tem estados e efeitos demais. Tire algum antes.")
    cost = _cost(turn, owner, command.price) if command.price else None
    new, time = Ongoing(name=name, cost=cost), ""
    if command.duration:
        new, time = _timed(turn, new, command.duration)
    notes = _mark(turn, owner, name, new) if name else []
    what = ", ".join(filter(None, (name and bad(name), wording.cost(cost) if cost else "", time)))
    timing = map(faint, _timing(turn, sheet.name, new))
    lines = [f"{sheet.name}: {what}.", *indented([*notes, *timing])]
    turn.report.tell(*lines)
    turn.report.explain(*lines)
    if new.cost or new.is_timed:
        upkeep.begin(turn, owner, new)


def _one_of(turn: Turn, actor: Actor, some: Iterable[Sheet], question: str) -> Actor:
    """Whoever is named, else the one of these whom the phrase can be about."""
    names = [sheet.name for sheet in some]
    if actor.is_named or actor.first_person or not names:
        return actor
    return Actor((turn.ask.choice(question, names),))


def _payers(turn: Turn, command: SetState) -> list[Sheet]:
    systems = _systems(turn, command)
    return [sheet for one, sheet in turn.table if sheet.system in systems and turn.table.stands(one)]


def _systems(turn: Turn, command: SetState) -> list[System]:
    if command.price and command.price.resource and not command.actor.is_named:
        return list(who.meanings(turn, [command.price.resource]))
    return list(who.BOTH)


def _held(turn: Turn, sheet: Sheet, condition: str) -> list[str]:
    """What the sheet has by that name; or, with none, all that is not the book's."""
    held = {name_key(one): one for one in (*sheet.conditions, *(one.name for one in sheet.ongoing)) if one}
    if not condition:
        return [
            one for one in held.values() if not of_the_book(turn, sheet, one) and one not in pools.CONDITIONS
        ]
    meant = (condition, *_SENSELESS * (condition in _SENSELESS))
    return [held[key] for key in map(name_key, meant) if key in held]


@handles(LiftState, "condition", example="tira a condição Amaldiçoado do Bruno", access=PLAY)
def lift_state(turn: Turn, command: LiftState) -> None:
    turn.report.understood(condition=command.condition, on=False)
    bearers = (sheet for _, sheet in turn.table if _held(turn, sheet, command.condition))
    actor = _one_of(turn, command.actor, bearers, "De quem?")
    if (owner := who.existing(turn, actor, who.BOTH)) is None:
        raise Refusal("A mesa ainda não tem fichas.")
    sheet = turn.sheet(owner)
    if not (names := _held(turn, sheet, command.condition)):
        what = (
            f"a condição {checked_title(command.condition)}" if command.condition else "nenhum estado à parte"
        )
        raise Moot(f"{sheet.name} não está com {what}.")
    name = names[0] if command.condition else turn.ask.choice("Qual deles acaba?", names)
    turn.report.understood(condition=name)
    if name in sheet.conditions and of_the_book(turn, sheet, name):
        conditions.lift(play := turn.play(), owner, name)
        tell(turn, play)
        return
    turn.put(owner, sheet.cleared(name))
    turn.report.tell(f"{sheet.name}: {good(f'fim de {name}')}.")


@handles(EndCost, "ongoing_cost", example="Ana para de tomar dano por rodada", access=PLAY)
def end_cost(turn: Turn, command: EndCost) -> None:
    turn.report.understood(on=False)
    payers = (sheet for _, sheet in turn.table if any(one.cost for one in sheet.ongoing))
    owner = who.performer(turn, _one_of(turn, command.actor, payers, "De quem?"), who.BOTH)
    sheet, resource = turn.sheet(owner), command.resource
    if resource == "" and isinstance(sheet, D100Sheet):
        resource = Resource.LIFE
    costs = {
        wording.ongoing(one): one
        for one in sheet.ongoing
        if one.cost and resource in (None, one.cost.resource)
    }
    if not costs:
        example = quoted(f"{sheet.name} leva 1d6 de dano por rodada")
        raise Refusal(f"{sheet.name} não tem esse efeito por rodada. Um se anota assim: {example}.")
    ended = costs[told := turn.ask.choice("Qual deles acaba?", list(costs))]
    stays = ended.is_timed and ended.name in sheet.conditions
    left = (
        replace(one, cost=None) if one == ended else one for one in sheet.ongoing if stays or one != ended
    )
    turn.put(owner, replace(sheet, ongoing=tuple(left)))
    turn.report.tell(f"{sheet.name} já não {wording.cost(ended.cost) if ended.cost else told}.")
    if ended.name in sheet.conditions:
        turn.report.tell(faint(f"  Segue com a condição {ended.name}."))
