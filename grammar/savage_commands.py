"""What only a Savage Worlds phrase can ask for."""

from typing import ClassVar, Literal

from grammar.commands import (
    PLAINLY,
    Actor,
    ByActor,
    Candidates,
    Command,
    Inquiry,
    Manner,
    Rating,
    StatedDie,
    StatedPick,
)
from rules.dice.expression import Expression
from rules.records import Record

Verb = Literal["any", "melee", "shot", "thrown", "unarmed"]
BeneUse = Literal["soak", "unshake", "card", "power_points", "story"]

# Rolls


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


class RollChart(ByActor):
    chart: Literal["injuries", "fear", "glasses"]
    modifier: int = 0


class Transfer(ByActor):
    receiver: Actor
    resource: str
    amount: Expression
    overruled: bool = False


class AdjustPool(Command):
    delta: int


class ShowPool(Inquiry):
    pass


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


# Attacks and harm


class Attack(ByActor):
    target: Actor | None
    verb: Verb = "any"
    weapons: tuple[Candidates, ...] = ()
    manner: Manner = PLAINLY
    times: int = 1
    more_damage: int = 0
    again: bool = False


class RollDamage(ByActor):
    target: Actor | None
    weapon: Candidates
    manner: Manner
    ap: int | None = None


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


class Reload(ByActor):
    weapon: Candidates
    manner: Manner


# Turns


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


class Deal(Command):
    people: Actor | None = None
    left_out: bool = False
    starts_a_battle: bool = False  # said with no word of cards
    incidental = ("starts_a_battle",)


class NextTurn(Command):
    pass


class EndCombat(Command):
    pass


class Join(ByActor):
    joins: bool


class Interrupt(ByActor):
    target: Actor | None
    manner: Manner


class GiveCard(ByActor):
    receiver: Actor


class KeepCard(ByActor):
    pass


class ShowTracker(Inquiry):
    pass


class NewSession(Command):
    pass


class PassTime(Command):
    minutes: int


# Gear


class Item(Record):
    names: Candidates = ()
    text: str = ""  # as typed, where no list has it
    count: int = 1
    features: tuple[Candidates, ...] = ()


class Trade(ByActor):
    item: Item
    buys: bool
    price: int | None = None  # for all of them
    overruled: bool = False


class HandleItem(ByActor):
    item: Item
    how: Literal["get", "drop", "ready", "stow", "note", "unnote"]
    overruled: bool = False


class PassItem(ByActor):
    other: Actor
    item: Item | None  # None for all that the other has
    takes: bool
    overruled: bool = False


# Characters


class StartDraft(Command):
    name: str = ""
    role: str = ""


class FillDraft(Command):
    ratings: tuple[Rating, ...]
    picks: tuple[StatedPick, ...]


class DropFromDraft(Command):
    text: str


class TradeForFunds(Command):
    points: int


class FinishDraft(Command):
    overruled: bool = False


class Audit(ByActor):
    acts: ClassVar[bool] = False


class Raised(Record):
    trait: Candidates
    speciality: str = ""
    die: StatedDie | None = None


class Advance(ByActor):
    traits: tuple[Raised, ...] = ()
    pick: StatedPick | None = None
    whole: bool = False  # a Maior is to go altogether
    overruled: bool = False


class SetKind(ByActor):
    role: str | None
    rank: str | None
    character_class: str = ""


class Forget(ByActor):
    skill: Candidates  # empty for an injury
