"""Changing, removing and showing sheets."""

from typing import ClassVar

from grammar.commands.base import (
    UNSAID,
    Actor,
    ByActor,
    Candidates,
    Command,
    Inquiry,
    Rating,
    StatedDie,
    StatedPick,
)
from grammar.commands.parts import RESOURCES, stat_of
from grammar.commands.resources import Adjust
from grammar.commands.slots import Misfit, Slots, flag, just, passed_on
from rules.names import Resource


class SetValue(ByActor):
    stat: Candidates
    value: StatedDie | int
    maximum: bool = False
    called: str = ""  # on a d100 sheet, a skill keeps the name that it was given
    is_final: bool = False  # a die that goes up or down to this one has the race in it


class ShiftValue(ByActor):
    stat: Candidates
    by: int


class NewSkill(ByActor):
    rating: Rating


class ChangePick(ByActor):
    pick: StatedPick
    gained: bool
    is_a_guess: bool = False  # "a Ana tem coragem" may be only praise


class Rename(ByActor):
    name: str


class SetKind(ByActor):
    role: str | None
    rank: str | None
    character_class: str = ""
    keeps_side: bool = False  # "é Carta Selvagem" does not say whose


class Forget(ByActor):
    skill: Candidates  # empty for an injury


class Copy(ByActor):
    name: str = ""
    count: int = 1


class Delete(ByActor):
    """With nobody named, it is of the creatures that the line has spoken of."""

    may_be_a_blow: bool = False  # "apaga o Ogro" may be a wish to knock him out


class ShowSheet(ByActor):
    acts: ClassVar[bool] = False
    stat: Candidates = ()
    listing: str = ""  # the one part of it that is asked for
    thing: Candidates = ()


class Overview(Inquiry):
    pass


class Sheets:
    old_value = flag("old_value")
    amending = flag("amending")
    also_of = passed_on("also_of", "owner")
    overview = just(Overview)

    def set_kind(self, slots: Slots) -> Command:
        role = slots.one("ROLE", default="player" if slots.kind("THE_PLAYERS") else None)
        kind = slots.one("CLASS", default="")
        return SetKind(slots.actor(), role, slots.one("RANK"), kind, keeps_side=not slots.kind("THE_PLAYERS"))

    def forget(self, slots: Slots) -> Command:
        return Forget(slots.actor(), slots.one("TRAIT", default=()))

    def copy(self, slots: Slots) -> Command:
        return Copy(
            Actor(slots.one("PERSON")), slots.one("NEW_NAME", default=""), slots.one("NUMBER", default=1)
        )

    def delete(self, slots: Slots) -> Command:
        people = slots.one("people", default=UNSAID)
        if people.everyone and not slots.kind("DELETE", "FROM_THE_TABLE"):
            raise Misfit  # "remove todos eles" never means the players
        return Delete(people, bool(slots.kind("DELETE")))

    def shift_value(self, slots: Slots) -> Command:
        by = slots.one("signed", "NUMBER") * (-1 if slots.kind("FALL") else 1)
        if not slots.actor().is_named or stat_of(slots) == (Resource.LUCK,):
            raise Misfit
        return ShiftValue(slots.actor(), stat_of(slots), by)

    def set_value(self, slots: Slots) -> Command:
        if slots.kind("RISE", "FALL") and slots.kind(*RESOURCES):
            raise Misfit  # a pool's own rule checks which way it goes
        value = slots.one("die", "signed", "NUMBER")
        if (
            slots.kind("STAY")
            and stat_of(slots) == (Resource.MONEY,)
            and isinstance(value, int)
            and slots.actor().everyone
        ):
            return Adjust(
                slots.actor(), Resource.MONEY, value, 1
            )  # "cada um fica com 60 moedas" shares out loot
        is_maximum, is_final = bool(slots.kind("MAXIMUM")), bool(slots.kind("RISE", "FALL", "amending"))
        return SetValue(slots.actor(), stat_of(slots), value, is_maximum, slots.said("TRAIT"), is_final)

    def new_skill(self, slots: Slots) -> Command:
        rating = Rating(slots.one("FIELD", "LABEL"), slots.one("die", "NUMBER"), listed_as_skill=True)
        return NewSkill(slots.actor(), rating)

    def change_pick(self, slots: Slots) -> list[Command]:
        gained = not slots.kind("LOSE", "TAKE", "DELETE")
        return [ChangePick(slots.actor(), pick, gained) for pick in slots.all("pick")]

    def bare_picks(self, slots: Slots) -> list[Command]:
        first, *more = picks = slots.all("pick")
        is_a_guess = not (more or first.note or first.severity)
        if is_a_guess and not slots.actor().is_named:
            raise Misfit
        return [ChangePick(slots.actor(), pick, True, is_a_guess) for pick in picks]

    def rename(self, slots: Slots) -> Command:
        return Rename(slots.actor(), slots.one("NEW_NAME"))

    def show_sheet(self, slots: Slots) -> list[Command]:
        listing = "marks" if slots.kind("MARKS") else slots.one("LISTING", "INVENTORY", default="")
        thing = slots.one("THING", default=())
        return [
            ShowSheet(one, stat_of(slots), listing, thing) for one in (slots.actor(), *slots.all("also_of"))
        ]

    person_alone = name_value = show_sheet

    def show_value(self, slots: Slots) -> list[Command]:
        if not slots.kind("subject", "owner", "MY", "HAVE", "MARKS"):
            raise Misfit
        return self.show_sheet(slots)

    def power_left(self, slots: Slots) -> Command:
        return ShowSheet(slots.actor(), (Resource.POWER_POINTS,))

    def show_values(self, slots: Slots) -> list[Command]:
        stats = (slot for slot in slots.children if slot.type in ("TRAIT", "FIGURE", *RESOURCES))
        return [ShowSheet(slots.actor(), stat_of(Slots([stat]))) for stat in stats]

    def show_holding(self, slots: Slots) -> Command:
        listings = {"EDGE": "edges", "HINDRANCE": "hindrances", "THING": "gear"}
        return ShowSheet(slots.actor(), listing=listings[slots.kind(*listings)])
