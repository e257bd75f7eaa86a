"""Stated damage, conditions, recovering and healing."""

from grammar.commands.parts import PLAINLY, Actor, ByActor, Candidates, Manner
from rules.dice.expression import Expression


class TakeDamage(ByActor):
    amount: Expression
    ap: int | None = None
    manner: Manner = PLAINLY


class SetCondition(ByActor):
    condition: str
    on: bool


class Recover(ByActor):
    condition: str  # empty for whichever is the most urgent
    trait: Candidates
    manner: Manner
    may_be_plain: bool = False  # "pra me soltar" may be about a rope
    incidental = ("may_be_plain",)


class Heal(ByActor):
    target: Actor | None  # None for oneself
    manner: Manner
    only_stabilise: bool = False


class HealNaturally(ByActor):
    manner: Manner
