"""Wrestling, riding, breaking things, ambushes and Convicção."""

from typing import Literal

from grammar.commands.base import PLAINLY, Actor, ByActor, Candidates, Command, Manner, Repeatable
from grammar.commands.parts import manner_of, target_of
from grammar.commands.savage_worlds.attacks import VERBS, Attack, Verb, after_closing_in, aimed, spot_of
from grammar.commands.slots import Misfit, Slot, Slots, passed_on
from rules.records import replace

_SOCIAL = frozenset(("Intimidar", "Persuadir", "Provocar"))
_KINDS = ("GRAPPLE", "CRUSH", "SHOVE", "TRIP", "DISARM", "SUPPRESS")


class Wrestle(Repeatable):
    kind: Literal["grapple", "crush", "shove", "trip"]
    target: Actor | None
    manner: Manner = PLAINLY
    trait: Candidates = ()


class Ride(ByActor):
    mounts: bool
    steed: Actor | None = None
    creature: Candidates = ()  # that is not at the table yet


class BreakThing(Repeatable):
    thing: str  # empty for one whose Dureza no rule gives
    hardness: int | None
    verb: Verb
    weapon: Candidates
    manner: Manner
    holder: Actor | None = None


class Ambush(Command):
    ambushers: Actor | None
    victims: Actor | None


class UseConviction(ByActor):
    keeps: bool = False


def _as_an_attack(slots: Slots, kind: str, target: Actor | None) -> Attack:
    weapons, manner = tuple(slots.all("THING")[:1]), manner_of(slots)
    if kind == "suppress":
        manner = replace(manner, options=(*manner.options, ("Fogo Supressivo",)))
    verb: Verb = "shot" if kind == "suppress" else "any" if weapons or manner.distance else "melee"
    return aimed(
        Attack(slots.actor(), target, verb, weapons, manner, disarms=kind == "disarm"), spot_of(slots)
    )


class Manoeuvres:
    stated_hardness = passed_on("hardness", "NUMBER")

    def wrestle(self, slots: Slots) -> Command:
        kind = slots.one("MANOEUVRE", default=slots.kind(*_KINDS).lower())
        slots = after_closing_in(slots) if slots.kind("CLOSE_IN") else slots
        target = target_of(slots)
        if not target and slots.kind("owner") and not slots.kind("MANOEUVRE"):  # "agarro o braço do Ogro"
            target, slots = slots.one("owner"), slots.without("owner")
        is_somebodys = (actor := slots.actor()).is_named or (actor.first_person and kind != "crush")
        if not (target or (is_somebodys and kind != "trip")):
            raise Misfit  # "aperto", "derruba"
        if not _SOCIAL.isdisjoint(slots.one("TRAIT", default=())):
            raise Misfit  # "aperta ele com Intimidar"
        if kind == "disarm" and slots.kind("THING") and not target:
            raise Misfit  # "desarma a bomba"
        if kind in ("disarm", "suppress") or (kind == "crush" and slots.kind("THING")):
            return _as_an_attack(slots, kind, target)
        if slots.kind("THING") and kind == "grapple":
            raise Misfit  # "agarro a espada" only takes it up
        manner = manner_of(slots)  # where one takes hold is no called shot
        manner = replace(
            manner, options=tuple(one for one in manner.options if not one[0].startswith(("No ", "Na ")))
        )
        return Wrestle(actor, kind, target, manner, slots.one("TRAIT", default=()))

    def wrest(self, slots: Slots) -> Command:
        if slots.kind("TAKE") and not slots.kind("TRY"):
            raise Misfit  # "tira a espada do Ogro" changes his sheet
        return _as_an_attack(slots.without("THING"), "disarm", target_of(slots))

    def steed(self, slots: Slots) -> Slot:
        return Slot(
            "steed", (slots.one("PERSON", default=()), slots.one("CREATURE", "BEAST", default=((), False))[0])
        )

    def ride(self, slots: Slots) -> Ride:
        actor, (names, creature) = slots.without("MY").actor(), slots.one("steed", default=((), ()))
        if not (actor.is_named or actor.first_person) or not (
            slots.kind("steed", "DISMOUNT") or actor.is_named
        ):
            raise Misfit
        return Ride(actor, bool(slots.kind("MOUNT", "CLIMB")), Actor(names) if names else None, creature)

    def seated(self, slots: Slots) -> Command:
        return replace(self.ride(slots), mounts=True)

    def unseated(self, slots: Slots) -> Command:
        return Ride(slots.actor(), mounts=False)

    def break_thing(self, slots: Slots) -> Command:
        verb = slots.one("BLOW", "with_blow") or VERBS.get(slots.kind(*VERBS), "any")
        weapon, thing = slots.one("THING", default=()), slots.one("BREAKABLE", default="")
        if verb == "any" and not weapon and not slots.kind("ATTACK"):
            verb = "unarmed" if slots.kind("KICK") else "melee"
        return BreakThing(
            slots.actor(), thing, slots.one("hardness"), verb, weapon, manner_of(slots), target_of(slots)
        )

    def ambush(self, slots: Slots) -> Command:
        return Ambush(slots.one("subject", "owner"), target_of(slots))

    def conviction(self, slots: Slots) -> Command:
        if slots.one("NUMBER", default=1) != 1:
            raise Misfit("A Convicção se gasta um ponto de cada vez.")
        return UseConviction(slots.actor(), bool(slots.kind("RENEW")))
