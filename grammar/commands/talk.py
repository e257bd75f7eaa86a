"""The conversation itself: answers, repeats, real dice and help."""

from typing import Literal

from grammar.commands.base import PLAINLY, Actor, ByActor, Candidates, Command, Inquiry, Manner, StatedDie
from grammar.commands.parts import manner_of, stat_of, target_of
from grammar.commands.rolls import RollTrait
from grammar.commands.savage_worlds.attacks import Attack, RollDamage
from grammar.commands.savage_worlds.benes import SpendBene
from grammar.commands.savage_worlds.harm import Recover
from grammar.commands.slots import Misfit, Slots, just, passed_on
from rules.records import replace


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
    is_again: bool = False  # "de novo", and not "também" or "a mesma coisa"
    incidental = ("is_again",)


class Reported(ByActor):
    """Real dice, with no word of what they were for."""

    faces: tuple[int, ...]


class Talk:
    face = passed_on("face", "NUMBER")
    explain = just(Explain)
    quit = just(Quit)

    def addressee(self, slots: Slots) -> Command:
        return Addressee(Actor(slots.one("PERSON", default=())))

    def help(self, slots: Slots) -> Command:
        return Help(slots.one("TOPIC", "QUERY", default=""))

    def yes(self, slots: Slots) -> Command:
        return Answer("yes")

    def no(self, slots: Slots) -> Command:
        return Answer("no")

    def number_answer(self, slots: Slots) -> Command:
        return Answer(slots.one("NUMBER", "ORDINAL"), stat_of(slots))

    def die_answer(self, slots: Slots) -> Command:
        if slots.one("NUMBER", default=1) != 1:
            raise Misfit
        return Answer(slots.one("die"), stat_of(slots))

    def untrained_answer(self, slots: Slots) -> Command:
        return Answer("untrained")

    def repeat(self, slots: Slots) -> Command:
        actor, kinds = slots.actor(), set(slots.all("SAME"))
        if (kinds == {"too"} and not (actor.is_named or actor.first_person)) or (
            kinds == {"again"} and slots.kind("ROLL", "REROLL") and not actor.is_named
        ):
            raise Misfit  # "rolo de novo" asks for a reroll
        return Repeat(
            actor, target_of(slots), slots.one("THING", default=()), manner_of(slots), kinds == {"again"}
        )

    def reported(self, slots: Slots) -> Command:
        actor, target, weapon = slots.actor(), target_of(slots), slots.one("THING", default=())
        manner, trait = (
            replace(manner_of(slots), faces=tuple(slots.all("face"))),
            slots.one("TRAIT", default=()),
        )
        if slots.kind("DAMAGE"):
            return RollDamage(actor, target, weapon, manner)
        if slots.kind("SOAKING"):
            return SpendBene(actor, "soak", manner)
        if slots.kind("CONDITION"):
            return Recover(actor, slots.one("CONDITION"), trait, manner)
        if slots.kind("BLOW") or weapon or (target and not trait):
            return Attack(actor, target, slots.one("BLOW", default="any"), (weapon,) * bool(weapon), manner)
        if trait:
            return RollTrait(actor, trait, manner, target=target)
        if manner != Manner(faces=manner.faces):
            raise Misfit("Falta dizer de que foi a rolagem, como em “tirei 5 em Lutar +2”.")
        return Reported(actor, manner.faces)
