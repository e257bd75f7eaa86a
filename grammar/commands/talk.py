"""The conversation itself: answers, repeats, real dice and help."""

from typing import Literal

from grammar.commands.parts import PLAINLY, Actor, ByActor, Candidates, Command, Inquiry, Manner, StatedDie


class SwitchActor(Command):
    person: Actor  # nobody, for the game master


class Help(Inquiry):
    topic: str = ""


class Explain(Inquiry):
    pass


class Quit(Command):
    pass


class Answer(Inquiry):
    """A reply to a question: "yes", "no", "untrained", a number or a die."""

    value: Literal["yes", "no", "untrained"] | int | StatedDie
    about: Candidates = ()  # as in "tenho 45 de Sorte"


class Addressee(ByActor):
    """What closes an order: "atira no Ogro, Bruno", "curo o Zé, rola aí". It never leaves the grammar."""


class Repeat(ByActor):
    target: Actor | None = None
    weapon: Candidates = ()
    manner: Manner = PLAINLY


class Reported(ByActor):
    """Real dice, with no word of what they were for."""

    faces: tuple[int, ...]
