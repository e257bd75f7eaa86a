"""What is said around the game: repeats, real dice, notes, campaigns, odds and searches."""

from typing import ClassVar, Literal

from grammar.commands import PLAINLY, Actor, ByActor, Candidates, Command, Inquiry, Manner, StatedDie
from rules.dice.expression import Expression
from rules.records import Record

UNSAID = Actor()


class Repeat(ByActor):
    target: Actor | None = None
    weapon: Candidates = ()
    manner: Manner = PLAINLY


class Reported(ByActor):
    """Real dice, with no word of what they were for."""

    faces: tuple[int, ...]


class DrawCard(ByActor):
    card: str


class MoreOfTheSame(ByActor):
    """ "E um pro Zé", which only the clause before it explains."""

    amount: Expression
    resource: str = ""
    sign: Literal[1, -1] | None = None


class Lasting(Command):
    name: str
    value: int
    stat: Candidates  # empty for every Trait roll
    people: Actor | None  # None for everybody, the game master's too
    rounds: int | None = None


class EndLasting(Command):
    name: str
    people: Actor | None


class Note(Command):
    text: str


class DropNote(Command):
    number: int


class Recap(Inquiry):
    only_notes: bool = False


class RecentRolls(Inquiry):
    count: int


class ListCampaigns(Inquiry):
    pass


class OpenCampaign(Command):
    name: str
    is_new: bool = False


class SetAlias(Command):
    name: str
    meaning: str  # empty to forget it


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


class Limit(Record):
    measure: str
    comparison: str
    value: int


class Search(Inquiry):
    kind: str = ""
    stats: Candidates = ()
    direction: str = ""  # "+", "-" or "requires"
    die: StatedDie | None = None
    dice: int = 0  # how many of that die, in a weapon's damage
    limits: tuple[Limit, ...] = ()
    groups: tuple[str, ...] = ()
    among: Candidates = ()
    rank: str = ""
    rank_or_lower: bool = False
    needed_edge: str = ""
    order: str = ""
    buyer: Actor | None = None  # only what this character can take or afford
    user: Actor | None = None  # only what this character has the Força for; of powers and races, its own
    description: str = ""
    may_be_a_name: bool = False  # as in "aquela de lutar com duas armas"
    excluded: "Search | None" = None  # what came after a "sem" or a "não"


class WhatIsMissing(ByActor):
    acts: ClassVar[bool] = False
    edge: str = ""
    item: Candidates = ()


class Compare(Inquiry):
    names: tuple[Candidates, ...]
