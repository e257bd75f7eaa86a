"""Rolls that involve someone else, and rolls on a chart."""

from typing import Literal

from grammar.commands.parts import Actor, ByActor, Candidates, Command, Manner


class Oppose(ByActor):
    trait: Candidates
    target: Actor
    target_trait: Candidates
    manner: Manner
    defending: Manner


class Support(ByActor):
    target: Actor | None
    trait: Candidates
    manner: Manner


class Challenge(ByActor):
    target: Actor | None
    trait: Candidates
    manner: Manner
    condition: str = ""


class ChooseEffect(Command):
    condition: str


class RollChart(ByActor):
    chart: Literal["injuries", "fear", "glasses"]
    modifier: int = 0
