"""Plain dice."""

from grammar.commands.parts import ByActor
from rules.dice.expression import Expression


class RollDice(ByActor):
    expression: Expression
    times: int | None = None
