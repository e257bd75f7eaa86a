"""Who plays whom."""

from grammar.commands.base import Actor, ByActor, Command, Inquiry
from grammar.commands.slots import Misfit, Slots, by_its_actor, just


class SwitchActor(Command):
    person: Actor  # nobody, for the game master


class AssignOwner(ByActor):
    player: str
    is_a_given_name: bool


class DropOwner(ByActor):
    pass


class ShowPlayers(Inquiry):
    pass


class People:
    drop_owner = by_its_actor(DropOwner)
    show_players = just(ShowPlayers)

    def switch_actor(self, slots: Slots) -> Command:
        person: Actor = slots.one("subject", default=Actor())
        if person.first_person and not person.is_named:
            raise Misfit  # "sou eu" says whose turn it is
        return SwitchActor(person)

    def assign_owner(self, slots: Slots) -> Command:
        return AssignOwner(Actor(slots.one("PERSON")), *slots.one("PLAYER"))
