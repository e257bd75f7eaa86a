"""Plain dice."""

from assistant.handlers import handles, who
from assistant.turn import Turn
from assistant.wording import dice as dice_wording
from grammar.commands.dice import RollDice
from rules.dice import rolling


@handles(RollDice, "dice", example="rola 2d6+1")
def roll_dice(turn: Turn, command: RollDice) -> None:
    expression = f"{'' if command.times is None else f'{command.times}#'}{command.expression}"
    turn.report.understood(expression=expression)
    roller = who.named(turn, command.actor)
    results = rolling.roll_many(
        command.expression, 1 if command.times is None else command.times, turn.chance
    )
    totals = [rolled.total for rolled in results]
    turn.report.result(total=sum(totals), totals=totals)
    turn.report.tell(
        *dice_wording.reply("" if roller is None else turn.sheet(roller).name, expression, results)
    )
    turn.report.explain(*dice_wording.explanation(expression, results))
