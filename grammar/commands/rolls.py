"""A roll of a trait, in either game."""

from grammar.commands.parts import PLAINLY, Actor, ByActor, Candidates, Manner, StatedDie


class RollTrait(ByActor):
    trait: Candidates
    manner: Manner = PLAINLY
    die: StatedDie | None = None
    target: Actor | None = None
    is_implied: bool = False  # by what is attempted, with no word of dice
    incidental = ("is_implied",)
