"""The odds of plain dice, and of dice of damage."""

from collections.abc import Sequence

from assistant.dialogue import memory
from assistant.handlers import handles
from assistant.handlers.odds import cards, checks
from assistant.handlers.odds.forecasts import MOST_COUNTED
from assistant.handlers.odds.replies import COMPARISONS, Forecast, asked_about, remember, report, show, tell
from assistant.handlers.savage_worlds import people
from assistant.handlers.savage_worlds.situations import know, situation
from assistant.turn import NotUnderstood, Turn
from assistant.turn.access import READING
from assistant.wording import odds as wording
from assistant.wording.common import counted
from assistant.wording.markup import faint, quoted, title
from assistant.wording.misunderstood import unheeded
from assistant.wording.odds import percent
from grammar.commands.attempts import Odds
from grammar.commands.odds import CardOdds, DamageOdds, DiceOdds, StressOdds, WhatIf
from rules.dice import rolling
from rules.dice.expression import Dice, Expression, Goal, acing, has_dice
from rules.odds import attacks as attack_odds
from rules.odds import dice, savage_worlds
from rules.records import replace
from rules.refusal import Refusal

WOUNDS_SHOWN = 4
_NO_HANDFUL = "Só conto faces num punhado de dados iguais, como em “chance de dois 6 em 4d6”."
_PATTERNS = {"even": "dar par", "odd": "dar ímpar", "alike": "todos os dados darem o mesmo"}


def asked_again(turn: Turn, command: WhatIf) -> bool:
    """Answers "e se for 3d8?" and "e no Goblin?", if the last question was about dice or cards."""
    change = command.change
    other = command.dice or (change.die and Dice(1, change.die.sides))
    target = change.target or (change.actor if change.actor.candidates else None)
    is_only_a_name = change == Odds(change.actor) and not command.dice
    match next(iter(memory.unpacked(turn.speaker.memory.odds)), None):
        case DiceOdds() as last if other:
            of_dice.instead(turn, replace(last, expression=other))
        case DamageOdds() as last if other or (target and not (change.goal or change.trait)):
            of_damage.instead(turn, replace(last, amount=other or last.amount, target=target or last.target))
        case CardOdds() as last if is_only_a_name:
            cards.of_cards.instead(turn, replace(last, actor=change.actor))
        case StressOdds() as last if is_only_a_name:
            checks.of_stress.instead(turn, replace(last, actor=change.actor))
        case _ if command.dice:
            of_dice.instead(turn, DiceOdds(command.dice))
        case _:
            return False
    return True


def _spread(turn: Turn, expression: Expression) -> dice.Distribution:
    with turn.rehearsal():
        rolling.roll(expression, turn.chance)  # for its limits
    return dice.distribution(expression)


@handles(DamageOdds, "odds", example="chance de 2d6 de dano PA 2 ferir a Ana", access=READING)
def of_damage(turn: Turn, command: DamageOdds) -> None:
    remember(turn, command)
    notes, amounts = unheeded(turn.speaker.asides), _spread(turn, acing(command.amount))
    one = Forecast(f"{command.amount} de dano{f', PA {command.ap},' * bool(command.ap)} ")
    if isinstance(command.target, int):
        most = min(max(WOUNDS_SHOWN, command.count), MOST_COUNTED)
        blows = savage_worlds.blows(amounts, command.target, most)
        fates = {savage_worlds.Victim(False).after(blow, most): chance for blow, chance in blows.items()}
        one.subject += f"contra Resistência {command.target}"
        one.harming(fates, None, command.count)
        notes += ["Sem saber quanto disso é Armadura, não contei a PA."] * bool(command.ap)
    else:
        target = people.other(turn, command.target)
        turn.report.understood(target=(name := turn.sheet(target).name))
        with turn.rehearsal():
            know(turn, target, "Vigor")
            said, play = situation(turn, command.manner).said, turn.play()
        fates = attack_odds.of_stated_damage(play, target, amounts, command.ap, said)
        one.subject += f"em {name}"
        one.harming(fates, attack_odds.wounds_to_fall(play, target), command.count)
    report(turn, one)
    show(turn, one, lambda it: asked_about(it, command.goal, command.count), notes)


@handles(DiceOdds, "odds", example="qual a chance de 2d6 dar 9 ou mais?", access=READING)
def of_dice(turn: Turn, command: DiceOdds) -> None:
    turn.report.understood(expression=str(expression := command.expression))
    remember(turn, command)
    spread = _spread(turn, expression)
    if {"DAMAGE", "GOAL"} <= {name for one in turn.speaker.asides for name in one.terminals}:
        example = quoted(f"chance de {expression} de dano ferir Resistência 8")
        raise NotUnderstood(f"Não achei na mesa o alvo desse dano. Sem ficha, pergunte {example}.")
    # Next to bare dice, any word may be a rule of some other game: "com vantagem".
    notes = unheeded(turn.speaker.asides, even_colour=True)
    turn.report.result(mean=dice.mean(spread))
    rival, sign = command.rival, command.comparison
    if rival is not None and has_dice(rival):
        _of_rival_dice(turn, expression, rival, sign)
        return
    if command.count and _of_faces(turn, command, spread, notes):
        return
    heading, more = wording.mean_of(spread), list[str]()
    if command.goal:
        heading, more = _of_a_goal(turn, expression, command.goal)
    elif sign == "aces":
        turn.report.result(success=(chance := dice.of_an_ace(expression)))
        heading = f"{title(percent(chance))} de tirar um Ás"
    elif sign in _PATTERNS:
        turn.report.result(success=(chance := _of_a_pattern(expression, spread, sign)))
        heading = f"{title(percent(chance))} de {_PATTERNS[sign]}"
    elif rival is not None:
        (bound,) = _spread(turn, rival)
        chances = {
            one: sum(chance for value, chance in spread.items() if test(value, bound))
            for one, (test, _) in COMPARISONS.items()
        }
        words = {one: text.format(bound) for one, (_, text) in COMPARISONS.items()}
        chances["between"] = sum(p for value, p in spread.items() if bound <= value <= command.highest)
        words["between"] = f"de {bound} a {command.highest}"
        if not sign:  # whoever rolls Aces or counts successes wants a number reached
            sign, other = (">=", "=") if acing(expression) == expression else ("=", ">=")
            more = [f"  {words[other].capitalize()}: {percent(chances[other])}."]
        turn.report.result(success=min(chances[sign], 1.0))
        heading = f"{title(percent(chances[sign]))} de dar {words[sign]}"
    tell(turn, f"{expression}: {heading}.", *more, *wording.histogram(spread), notes=notes)


def _of_a_goal(turn: Turn, expression: Expression, goal: Goal) -> tuple[str, list[str]]:
    success, raising = (dice.of_a_goal(expression, goal, raises) for raises in (0, 1))
    turn.report.result(**{"success": success, "raise": raising})
    return f"{title(percent(success))} de sucesso contra {goal.bound}", [
        f"  Com ampliação: {percent(raising)}."
    ]


def _each_die(pool: Dice) -> dice.Distribution:
    return dice.distribution(replace(pool, count=1, keep=None))


def _of_a_pattern(expression: Expression, spread: dice.Distribution, pattern: str) -> float:
    if pattern != "alike":
        return sum(chance for value, chance in spread.items() if value % 2 == (pattern == "odd"))
    if not isinstance(expression, Dice):
        raise Refusal(_NO_HANDFUL)
    return sum(chance**expression.count for chance in _each_die(expression).values())


def _of_faces(turn: Turn, command: DiceOdds, sums: dice.Distribution, notes: Sequence[str]) -> bool:
    """Answers "dois 6 em 4d6". In "um 7 em 2d6" no die can show it, so it is the sum."""
    pool, face, count = command.expression, command.rival, command.count
    assert isinstance(face, int)
    if not isinstance(pool, Dice) or pool.keep or (count == 1 and (pool.count == 1 or face > pool.sides)):
        if count == 1:
            return False
        raise Refusal(_NO_HANDFUL)
    test, words = COMPARISONS[command.comparison or "="]
    each = sum(chance for value, chance in _each_die(pool).items() if test(value, face))
    spread = dice.showing(pool.count, min(each, 1.0))
    turn.report.result(success=(chance := sum(share for shown, share in spread.items() if shown >= count)))
    wanted = words.format(face).removeprefix("exatamente ")
    lines = [f"{pool}: {title(percent(chance))} de {wanted} em pelo menos {counted(count, 'dado')}."]
    if count == 1 and face > pool.count:
        in_sum = sum(share for value, share in sums.items() if test(value, face))
        lines.append(f"  Na soma, {words.format(face)}: {percent(in_sum)}.")
    tell(turn, *lines, faint(f"  Quantos dados dão {wanted}:"), *wording.histogram(spread), notes=notes)
    return True


def _of_rival_dice(turn: Turn, one: Expression, other: Expression, sign: str) -> None:
    means = (
        f"{one} tem {wording.mean_of(_spread(turn, one))}; {other}, {wording.mean_of(_spread(turn, other))}."
    )
    gaps = dice.difference(one, other)
    chances = {
        name: sum(chance for gap, chance in gaps.items() if test(gap, 0))
        for name, (test, _) in COMPARISONS.items()
    }
    turn.report.result(success=chances[sign if sign in chances else ">"])
    bars = {f"{one} dá mais": chances[">"], "empate": chances["="], f"{other} dá mais": chances["<"]}
    tell(turn, means, *wording.chart(bars.items()))
