"""Odds and advice."""

from grammar.commands.parts import PLAINLY, UNSAID, Actor, Candidates, Inquiry, Manner, StatedDie
from rules.dice.expression import Expression
from rules.records import Record

MORE_DAMAGE = "dano"


class Supposed(Record):
    """A condition, a trait's die or a number that a question takes for granted.

    A number is of Ferimentos, unless `trait` is "Fadiga" or `MORE_DAMAGE`.
    """

    who: Actor
    state: str | int | StatedDie
    trait: str = ""


class Odds(Inquiry):
    """An attempt to be weighed. With only a few of its fields, it is a change to another."""

    actor: Actor = UNSAID
    deed: str = ""  # an attack's verb, "test", "support", "heal", "recover", "damage", "best_weapon"…
    trait: Candidates = ()
    target: Actor | None = None
    target_trait: Candidates = ()
    weapon: Candidates = ()
    off_hand: Candidates = ()
    power: str = ""
    times: int = 0  # in one turn, or in a row
    over_turns: bool = False  # the question is how many it takes
    goal: str = ""  # the outcome that is asked about
    is_denied: bool = False  # the question is about that not happening
    count: int = 0  # of Wounds, if that is the goal, or of raises
    manner: Manner = PLAINLY
    defending: Manner = PLAINLY
    without: tuple[Candidates, ...] = ()
    die: StatedDie | None = None
    die_kind: str = ""  # "wild" or "extra", for a die that is nobody's
    value: int = 0  # of a d100 test that is nobody's
    coins: int | None = None
    face: str = ""  # of coins that are no test of Sorte
    comparison: str = ""  # of the count of that face
    condition: str = ""  # to recover from
    retry: str = ""  # what is spent on a failure: "bene", "reroll", "push", "inspiration" or "luck"
    spent: int | None = None
    supposed: tuple[Supposed, ...] = ()
    choices: tuple["Odds", ...] = ()


class CardOdds(Inquiry):
    actor: Actor  # everyone, for a Joker in any hand
    rank: str = "CURINGA"  # empty for acting first, or for any of the suit
    suit: str = ""
    comparison: str = ""
    rival: Actor | None = None  # whom to act before; None for everybody
    is_denied: bool = False


class DamageOdds(Inquiry):
    amount: Expression
    target: Actor | int  # or a mere Resistência
    ap: int = 0
    goal: str = ""
    count: int = 0
    manner: Manner = PLAINLY


class DiceOdds(Inquiry):
    expression: Expression
    rival: Expression | None = None  # a number or other dice
    comparison: str = (
        ""  # a sign, "between", "or", or a pattern such as "aces"; empty where the phrase has none
    )
    highest: int = 0  # of an interval
    count: int = 0  # of dice that must show the number, where it is not about their sum


class Worth(Inquiry):
    actor: Actor = UNSAID
    what: str = ""  # as `Odds.retry`, or "soak", "damage", "unshake" or "card"
    spent: int = 1


class PastOdds(Inquiry):
    """About the roll that is open, as it stood before its dice."""


class StressOdds(Inquiry):
    actor: Actor
    of_a_surto: bool


class WhatIf(Inquiry):
    change: Odds
    dice: Expression | None = None  # instead of those of a question about dice or damage
