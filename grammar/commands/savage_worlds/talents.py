"""Edges that are used by name, and leading troops."""

from grammar.commands.base import PLAINLY, Actor, ByActor, Candidates, Command, Manner
from grammar.commands.parts import manner_of, target_of
from grammar.commands.slots import Slots, by_its_actor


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


class Talents:
    dismiss = by_its_actor(Dismiss)

    def use_edge(self, slots: Slots) -> Command:
        name, trait = slots.one("PERK")[0], slots.one("TRAIT", default=())
        return UseEdge(slots.actor(), name, target_of(slots), trait, manner_of(slots))

    def inspire_troops(self, slots: Slots) -> Command:
        return UseEdge(slots.actor(), "Inspirar", target_of(slots), (), manner_of(slots))

    def lead(self, slots: Slots) -> Command:
        return Lead(slots.actor(), slots.one("target"), slots.one("distance"))
