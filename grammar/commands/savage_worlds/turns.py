"""The order of a fight, the game night and the clock."""

from grammar.commands.parts import Actor, ByActor, Command, Inquiry, Manner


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


class DrawCard(ByActor):
    card: str


class ShowTracker(Inquiry):
    pass


class NewSession(Command):
    pass


class PassTime(Command):
    minutes: int
