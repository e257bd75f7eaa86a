"""Gaining, losing and spending."""

from typing import Literal

from grammar.commands.parts import ByActor
from rules.dice.expression import Expression
from rules.names import Resource


class Adjust(ByActor):
    resource: Resource
    amount: Expression
    sign: Literal[1, -1]
    voluntary: bool = False  # spent, so it cannot exceed what there is
    paid_with: str = ""  # where a d100 pool falls short


class MoreOfTheSame(ByActor):
    """ "E um pro Zé", which only the clause before it explains."""

    amount: Expression
    resource: Resource | None = None
    sign: Literal[1, -1] | None = None
