"""Named modifiers that stay."""

from grammar.commands.parts import Actor, Candidates, Command


class Lasting(Command):
    name: str
    value: int
    stat: Candidates  # empty for every Trait roll
    people: Actor | None  # None for everybody, the game master's too
    rounds: int | None = None


class EndLasting(Command):
    name: str
    people: Actor | None
