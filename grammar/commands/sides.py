"""Foes who leave the fight, and who is still in it."""

from grammar.commands.base import Actor, Command, Inquiry
from grammar.commands.savage_worlds.turns import ShowTracker
from grammar.commands.sheets import Delete, Overview
from grammar.commands.slots import Misfit, Slots, flag, just

_FROM = frozenset(("de", "do", "da", "por", "com"))


class GiveUp(Command):
    people: Actor | None  # None for the foes who still stand
    surrenders: bool
    is_vague: bool = False  # "some no mato", which one of the players' side may do only to hide


class Rout(Command):
    """The fight ends because they left it."""

    leaving: GiveUp


class ClearTheFallen(Command):
    pass


class WhoStands(Inquiry):
    among: Actor | None


def _band(slots: Slots) -> Actor:
    names = slots.one("GROUP") or [name for _, name in slots.one("MEMBERS")]
    return Actor(each=tuple(Actor((name,)) for name in names), as_a_group=True)


class Sides:
    clear_the_fallen = just(ClearTheFallen)
    whose_card = just(ShowTracker)
    list_people = just(Overview)
    bolting = flag("bolting")

    def give_up(self, slots: Slots) -> Command:
        actor = None if slots.kind("THE_REST") else slots.actor()
        if actor and not actor.is_named:
            raise Misfit  # "eu me rendo" is mostly a joke
        ways = [one.lower().split()[0] for one in slots.all("WHITHER")]
        is_told_how = bool(ways or slots.kind("bolting"))
        if slots.kind("SLIP_AWAY") and actor:
            is_plain = (is_told_how or actor.as_a_group) and not actor.everyone
            if not (is_plain and _FROM.isdisjoint(ways)):
                raise Misfit  # "o Ogro escapa do golpe"
        if is_told_how and len(slots.said("SURRENDER").split()) == 1 and not slots.kind("SELF"):
            raise Misfit  # "o Ogro entrega pro guarda"
        return GiveUp(actor, bool(slots.kind("SURRENDER")), is_told_how or bool(slots.kind("SLIP_AWAY")))

    def they_give_up(self, slots: Slots) -> Command:
        """With no subject, only a plural is plainly about the foes."""
        if slots.said("FLEE", "SURRENDER").lower() not in ("fogem", "rendem"):
            raise Misfit
        return GiveUp(None, bool(slots.kind("SURRENDER")))

    def run_off(self, slots: Slots) -> Command:
        """One who "sai correndo" only runs, but a whole band has had enough."""
        return GiveUp(_band(slots), surrenders=False, is_vague=True)

    def clear_them(self, slots: Slots) -> Command:
        actor = slots.actor()
        if not (actor.each if slots.one("THEM") == "many" else actor.candidates):
            raise Misfit
        return Delete(actor)

    def who_stands(self, slots: Slots) -> Command:
        among = _band(slots) if slots.kind("GROUP", "MEMBERS") else slots.one("subject")
        if among and len(among.candidates) > 1:  # "quantos zumbi sobraram?"
            among = Actor(each=tuple(Actor((name,)) for name in among.candidates), as_a_group=True)
        return WhoStands(among)
