"""What only a Savage Worlds phrase can ask for."""

from dataclasses import field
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
from rules.records import dataclass

Verb = Literal["any", "melee", "shot", "thrown", "unarmed"]
BeneUse = Literal["soak", "unshake", "card", "power_points", "story"]

# Rolls


@dataclass(frozen=True)
class Oppose(ByActor):
    trait: Candidates
    target: Actor
    target_trait: Candidates
    manner: Manner
    defending: Manner


@dataclass(frozen=True)
class Support(ByActor):
    target: Actor | None
    trait: Candidates
    manner: Manner


@dataclass(frozen=True)
class Challenge(ByActor):
    target: Actor | None
    trait: Candidates
    manner: Manner
    condition: str = ""


@dataclass(frozen=True)
class ChooseEffect(Command):
    condition: str


@dataclass(frozen=True)
class FreeReroll(ByActor):
    edge: str = ""
    trait: Candidates = ()


@dataclass(frozen=True)
class SpendBene(ByActor):
    use: BeneUse
    manner: Manner = PLAINLY


@dataclass(frozen=True)
class Amend(ByActor):
    manner: Manner
    target: Actor | None = None
    weapon: Candidates = ()
    trait: Candidates = ()
    amount: int | None = None


@dataclass(frozen=True)
class RollChart(ByActor):
    chart: Literal["injuries", "fear", "glasses"]
    modifier: int = 0


@dataclass(frozen=True)
class Transfer(ByActor):
    receiver: Actor
    resource: str
    amount: Expression
    overruled: bool = False


@dataclass(frozen=True)
class AdjustPool(Command):
    delta: int


@dataclass(frozen=True)
class ShowPool(Inquiry):
    pass


@dataclass(frozen=True)
class UseEdge(ByActor):
    name: str
    target: Actor | None = None
    trait: Candidates = ()
    manner: Manner = PLAINLY


@dataclass(frozen=True)
class Lead(ByActor):
    troops: Actor
    distance: int | None = None


@dataclass(frozen=True)
class Dismiss(ByActor):
    pass


# Attacks and harm


@dataclass(frozen=True)
class Attack(ByActor):
    target: Actor | None
    verb: Verb = "any"
    weapons: tuple[Candidates, ...] = ()
    manner: Manner = PLAINLY
    times: int = 1
    more_damage: int = 0
    again: bool = False


@dataclass(frozen=True)
class RollDamage(ByActor):
    target: Actor | None
    weapon: Candidates
    manner: Manner
    ap: int | None = None


@dataclass(frozen=True)
class TakeDamage(ByActor):
    amount: Expression
    ap: int | None = None
    manner: Manner = PLAINLY


@dataclass(frozen=True)
class SetCondition(ByActor):
    condition: str
    on: bool


@dataclass(frozen=True)
class Recover(ByActor):
    condition: str  # empty for whichever is the most urgent
    trait: Candidates
    manner: Manner
    may_be_plain: bool = field(default=False, compare=False)  # "pra me soltar" may be about a rope


@dataclass(frozen=True)
class Heal(ByActor):
    target: Actor | None  # None for oneself
    manner: Manner
    only_stabilise: bool = False


@dataclass(frozen=True)
class HealNaturally(ByActor):
    manner: Manner


@dataclass(frozen=True)
class Reload(ByActor):
    weapon: Candidates
    manner: Manner


# Turns


@dataclass(frozen=True)
class Run(ByActor):
    manner: Manner


@dataclass(frozen=True)
class Move(ByActor):
    manner: Manner


@dataclass(frozen=True)
class Withdraw(ByActor):
    foes: Actor
    manner: Manner


@dataclass(frozen=True)
class Manoeuvre(ByActor):
    kind: Literal["defend", "aim", "hold", "act", "stand", "drop", "jump"]
    manner: Manner


@dataclass(frozen=True)
class DeclareActions(ByActor):
    count: int


@dataclass(frozen=True)
class Deal(Command):
    people: Actor | None = None
    left_out: bool = False
    starts_a_battle: bool = field(default=False, compare=False)  # said with no word of cards


@dataclass(frozen=True)
class NextTurn(Command):
    pass


@dataclass(frozen=True)
class EndCombat(Command):
    pass


@dataclass(frozen=True)
class Join(ByActor):
    joins: bool


@dataclass(frozen=True)
class Interrupt(ByActor):
    target: Actor | None
    manner: Manner


@dataclass(frozen=True)
class GiveCard(ByActor):
    receiver: Actor


@dataclass(frozen=True)
class KeepCard(ByActor):
    pass


@dataclass(frozen=True)
class ShowTracker(Inquiry):
    pass


@dataclass(frozen=True)
class NewSession(Command):
    pass


@dataclass(frozen=True)
class PassTime(Command):
    minutes: int


# Gear


@dataclass(frozen=True)
class Item:
    names: Candidates = ()
    text: str = ""  # as typed, where no list has it
    count: int = 1
    features: tuple[Candidates, ...] = ()


@dataclass(frozen=True)
class Trade(ByActor):
    item: Item
    buys: bool
    price: int | None = None  # for all of them
    overruled: bool = False


@dataclass(frozen=True)
class HandleItem(ByActor):
    item: Item
    how: Literal["get", "drop", "ready", "stow", "note", "unnote"]
    overruled: bool = False


@dataclass(frozen=True)
class PassItem(ByActor):
    other: Actor
    item: Item | None  # None for all that the other has
    takes: bool
    overruled: bool = False


# Characters


@dataclass(frozen=True)
class StartDraft(Command):
    name: str = ""
    role: str = ""


@dataclass(frozen=True)
class FillDraft(Command):
    ratings: tuple[Rating, ...]
    picks: tuple[StatedPick, ...]


@dataclass(frozen=True)
class DropFromDraft(Command):
    text: str


@dataclass(frozen=True)
class TradeForFunds(Command):
    points: int


@dataclass(frozen=True)
class FinishDraft(Command):
    overruled: bool = False


@dataclass(frozen=True)
class Audit(ByActor):
    acts: ClassVar[bool] = False


@dataclass(frozen=True)
class Raised:
    trait: Candidates
    speciality: str = ""
    die: StatedDie | None = None


@dataclass(frozen=True)
class Advance(ByActor):
    traits: tuple[Raised, ...] = ()
    pick: StatedPick | None = None
    whole: bool = False  # a Maior is to go altogether
    overruled: bool = False


@dataclass(frozen=True)
class SetKind(ByActor):
    role: str | None
    rank: str | None
    character_class: str = ""


@dataclass(frozen=True)
class Forget(ByActor):
    skill: Candidates  # empty for an injury
