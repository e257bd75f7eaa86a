"""Plain dice."""

from collections.abc import Sequence

from assistant.handlers import handles, who
from assistant.turn import Turn
from assistant.turn.access import TALK
from assistant.wording import dice as dice_wording
from grammar.commands.dice import RollDice
from rules.dice import rolling
from rules.dice.judging import Judged, judged


@handles(RollDice, "dice", example="rola 2d6+1", access=TALK)
def roll_dice(turn: Turn, command: RollDice) -> None:
    expression, times = command.expression, command.times
    notation = f"{'' if times is None else f'{times}#'}{expression}{command.goal or ''}"
    turn.report.understood(expression=notation, label=command.label or None)
    roller = who.named(turn, command.actor)
    rolls = [
        judged(expression, rolled, command.goal)
        for rolled in rolling.roll_many(expression, 1 if times is None else times, turn.chance)
    ]
    _report(turn, rolls)
    name = "" if roller is None else turn.sheet(roller).name
    turn.report.tell(*dice_wording.reply(name, notation, command.label, rolls))
    turn.report.explain(*dice_wording.explanation(notation, expression, rolls))


def _report(turn: Turn, rolls: Sequence[Judged]) -> None:
    results = [(one, result) for one in rolls for result in one.results]
    turn.report.result(total=sum(one.rolled.total for one in rolls), totals=[result for _, result in results])
    if goal := rolls[0].goal:
        successes = sum(one.passes(result) for one, result in results)
        turn.report.result(success=successes > 0, successes=successes)
        if goal.step:
            turn.report.result(
                raises=max(one.raises(result) for one, result in results),
                critical_failure=any(one.critical_failure for one in rolls),
            )
