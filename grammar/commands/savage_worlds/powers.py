"""Learning and casting powers."""

from grammar.commands.parts import PLAINLY, Actor, ByActor, Manner


class LearnPower(ByActor):
    power: str
    learns: bool = True


class CastPower(ByActor):
    power: str
    target: Actor | None = None
    manner: Manner = PLAINLY
