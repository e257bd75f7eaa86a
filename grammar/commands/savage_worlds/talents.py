"""Edges that are used by name, and leading troops."""

from grammar.commands.parts import PLAINLY, Actor, ByActor, Candidates, Manner


class UseEdge(ByActor):
    name: str
    target: Actor | None = None
    trait: Candidates = ()
    manner: Manner = PLAINLY


class Lead(ByActor):
    troops: Actor
    distance: int | None = None


class Dismiss(ByActor):
    pass
