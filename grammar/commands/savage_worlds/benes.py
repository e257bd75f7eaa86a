"""Benes, and other second chances."""

from typing import Literal

from grammar.commands.parts import PLAINLY, Actor, ByActor, Candidates, Command, Inquiry, Manner
from rules.dice.expression import Expression
from rules.names import Resource

BeneUse = Literal["soak", "unshake", "card", "power_points", "story"]


class Reroll(ByActor):
    benes: int | None = 1  # None when the phrase does not say how the reroll is paid for
    trait: Candidates = ()
    what: Literal["", "attack", "damage"] = ""
    says_again: bool = False
    faces: tuple[int, ...] = ()
    incidental = ("says_again",)


class FreeReroll(ByActor):
    edge: str = ""
    trait: Candidates = ()


class SpendBene(ByActor):
    use: BeneUse
    manner: Manner = PLAINLY


class Amend(ByActor):
    manner: Manner
    target: Actor | None = None
    weapon: Candidates = ()
    trait: Candidates = ()
    amount: int | None = None


class Transfer(ByActor):
    receiver: Actor
    resource: Resource
    amount: Expression
    overruled: bool = False


class AdjustPool(Command):
    delta: int


class ShowPool(Inquiry):
    pass
