"""Counters and clocks."""

from assistant.handlers import handles, who
from assistant.text.names import checked_title
from assistant.turn import Turn
from assistant.turn.access import ASKING, RULING
from assistant.wording import props as wording
from assistant.wording.common import listed, shortened
from assistant.wording.dice import working
from assistant.wording.markup import faint, quoted, title
from grammar.commands.base import Candidates
from grammar.commands.props import counters as commands
from grammar.lexing.scanner import name_key
from rules.dice import rolling
from rules.dice.expression import has_dice
from rules.props.counters import Counter
from rules.records import replace
from rules.refusal import Refusal

MOST_COUNTERS = 50
_HOW_TO_START = f"Para criar um: {quoted('contador Alarme até 4')}."


def _numbers(turn: Turn) -> dict[str, int]:
    return {name_key(one.name): number for number, one in turn.table.counters.items()}


def _meant(turn: Turn, names: Candidates, every: bool = False) -> list[int]:
    numbers, counters = _numbers(turn), turn.table.counters
    if names and name_key(names[0]) not in numbers:  # "o relógio da lua" is Lua Nova
        said = f" {name_key(names[0])} "
        names = tuple(one.name for one in counters.values() if said in f" {name_key(one.name)} ") or names
    if names and name_key(names[0]) not in numbers:
        others = (
            f"A mesa tem: {listed(one.name for one in counters.values())}." if counters else _HOW_TO_START
        )
        raise Refusal(f"Não há contador “{shortened(names[0])}”. {others}")
    if not counters:
        raise Refusal(f"A mesa não tem contadores. {_HOW_TO_START}")
    if every:
        return sorted(counters)
    name = turn.ask.choice("Qual contador?", names or [one.name for one in counters.values()])
    return [numbers[name_key(name)]]


def _report(turn: Turn, counter: Counter) -> None:
    turn.report.understood(name=counter.name)
    turn.report.result(name=counter.name, value=counter.value, goal=counter.goal)


def _keep(turn: Turn, number: int, counter: Counter, note: str = "") -> None:
    turn.table = replace(turn.table, counters={**turn.table.counters, number: counter.checked()})
    _report(turn, counter)
    line = " ".join(filter(None, (*wording.counters([counter]), note and faint(f"({note})"))))
    turn.report.tell(line + f" {title('Acabou!' if counter.is_stock else 'Completou!')}" * counter.is_done)
    turn.report.explain(line, "  A mudança foi pedida na frase.")


@handles(commands.NewCounter, "counter", example="contador Alarme até 4", access=RULING)
def create(turn: Turn, command: commands.NewCounter) -> None:
    counters, name = turn.table.counters, checked_title(command.name)
    turn.report.understood(name=name)
    if (number := _numbers(turn).get(name_key(name))) is not None:
        old = counters[number]
        if command.goal in (None, old.goal) and not command.value:
            raise Refusal(f"Já há um contador {old.name}. Para recomeçar: {quoted(f'zera {old.name}')}.")
        goal = old.goal if command.goal is None else command.goal
        new = replace(old, value=command.value or min(old.value, goal or 0), goal=goal)
        _keep(
            turn, number, replace(new, is_stock=old.is_stock or command.is_stock), f"era {wording.bar(old)}"
        )
        return
    if who.is_taken(turn, name):
        raise Refusal(f"A mesa já tem alguém com o nome {name}. Dê outro ao contador.")
    if len(counters) >= MOST_COUNTERS:
        raise Refusal(f"Uma mesa comporta até {MOST_COUNTERS} contadores.")
    _keep(turn, max(counters, default=0) + 1, Counter(name, command.value, command.goal, command.is_stock))
    verb, step = ("gastar", "-1") if command.is_stock else ("avançar", "+1")
    turn.report.tell(faint(f"  Para {verb}: {quoted(f'{name} {step}')}."))


@handles(commands.MoveCounter, "counter", example="Alarme +1", access=RULING)
def move(turn: Turn, command: commands.MoveCounter) -> None:
    (number,) = _meant(turn, command.names)
    rolled, before = rolling.roll(command.amount, turn.chance), turn.table.counters[number]
    delta = (command.sign or (-1 if before.is_stock else 1)) * rolled.total
    turn.report.understood(delta=delta)
    if command.spends and before.goal and not (before.value or before.is_stock):
        turn.ask.confirm(f"{before.name} está em 0 de {before.goal}. É um estoque, que começou cheio?")
        before = replace(before, value=before.goal, is_stock=True)
    after = before.moved(delta)
    notes = [f"{delta:+}", *[working(rolled)] * has_dice(command.amount)]
    notes += [f"para em {after.value}"] * (after.value != before.value + delta)
    _keep(turn, number, after, ", ".join(notes))


@handles(commands.SetCounter, "counter", example="Alarme vai pra 3", access=RULING)
def set_value(turn: Turn, command: commands.SetCounter) -> None:
    (number,) = _meant(turn, command.names)
    old = turn.table.counters[number]
    if (value := old.goal if command.value is None else command.value) is None:
        raise Refusal(f"{old.name} não tem limite. Para dar um: {quoted(f'contador {old.name} até 6')}.")
    goal = old.goal if command.goal is None else command.goal
    _keep(turn, number, replace(old, value=value, goal=goal), f"era {old.value}")


@handles(commands.ResetCounters, "counter", example="zera o contador Alarme", access=RULING)
def reset(turn: Turn, command: commands.ResetCounters) -> None:
    for number in _meant(turn, command.names, command.every):
        old = turn.table.counters[number]
        _keep(turn, number, replace(old, value=0), f"era {old.value}")


@handles(commands.ShowCounters, "counter", example="contadores", access=ASKING)
def show(turn: Turn, command: commands.ShowCounters) -> None:
    if not (command.names or turn.table.counters):
        turn.report.tell(f"A mesa não tem contadores. {_HOW_TO_START}")
        return
    shown = [turn.table.counters[one] for one in _meant(turn, command.names, every=not command.names)]
    if len(shown) == 1:
        _report(turn, shown[0])
    turn.report.result(counters=[{"name": one.name, "value": one.value, "goal": one.goal} for one in shown])
    turn.report.tell(*wording.counters(shown))


@handles(commands.DropCounters, "counter", example="apaga o contador Alarme", access=RULING)
def drop(turn: Turn, command: commands.DropCounters) -> None:
    counters = dict(turn.table.counters)
    gone = [counters.pop(one) for one in _meant(turn, command.names, command.every)]
    turn.table = replace(turn.table, counters=counters)
    _report(turn, gone[-1])
    what = "os contadores" if len(gone) > 1 else "o contador"
    turn.report.tell(f"Apaguei {what} {listed(one.name for one in gone)}.")
