"""Moving, and the other things that fill a turn."""

from typing import Literal

from grammar.commands.parts import Actor, ByActor, Manner


class Run(ByActor):
    manner: Manner


class Move(ByActor):
    manner: Manner


class Withdraw(ByActor):
    foes: Actor
    manner: Manner


class Manoeuvre(ByActor):
    kind: Literal["defend", "aim", "hold", "act", "stand", "drop", "jump"]
    manner: Manner


class DeclareActions(ByActor):
    count: int
