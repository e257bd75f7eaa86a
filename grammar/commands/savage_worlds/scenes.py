"""Starting, asking after and ending the scenes that keep a score."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any, Literal

from grammar.commands.base import (
    PLAINLY,
    UNSAID,
    Actor,
    Candidates,
    Command,
    Inquiry,
    Manner,
    Repeatable,
    StatedDie,
)
from grammar.commands.parts import manner_of, target_of
from grammar.commands.rolls import RollTrait
from grammar.commands.savage_worlds.battles import StartBattle
from grammar.commands.savage_worlds.vehicles import Board, TakeVehicle
from grammar.commands.slots import Misfit, Slot, Slots, flag, passed_on
from rules.records import Record

_NAMED = ("scene_people", "subject")
_IN_ANY_SCENE = (*_NAMED, "STAGE", "PURPOSE", "TRAIT", "MISHAP", "WILL_BE_A")
_DETAILS = {
    "dramatic_task": ("scene_goal", "scene_rounds", "goal_in_rounds", "TASK_LEVEL", "SCENE_AIM"),
    "chase": (
        *("placed_on", "opponent", "pursued", "pursuer", "row_length", "TRAVEL", "CARDS_OF"),
        *("driving", "ahead", "in_flight", "in_pursuit"),
    ),
    "social_conflict": ("opponent", "scene_rounds", "SCENE_AIM", "their_spirit"),
    "quick_encounter": ("DANGEROUS", "opponent", "SCENE_AIM"),
    "mass_battle": (),
}


class StartTask(Command):
    people: tuple[Actor, ...]
    level: str = ""
    goal: int | None = None
    rounds: int | None = None


class StartEncounter(Command):
    people: tuple[Actor, ...]
    is_dangerous: bool = False


class StartConflict(Command):
    people: tuple[Actor, ...]
    opponent: Actor | None = None
    rounds: int | None = None
    spirit: int | None = None  # the die of a listener who has no sheet


class Placing(Record):
    people: Actor
    card: int | None = None
    flees: bool = False


class StartChase(Command):
    placings: tuple[Placing, ...]
    strangers: str = ""  # who are in it, but have no sheet
    skill: Candidates = ()
    increment: int | None = None
    length: int | None = None
    is_only_the_row: bool = False  # which a chase that is under way has already


class ShowScene(Inquiry):
    kind: str = ""  # empty for whichever there is
    may_be_the_fight: bool = False  # "a batalha"


class EndScene(Command):
    kind: str = ""
    may_be_the_fight: bool = False
    outcome: Literal["", "won", "lost"] = ""


class Argue(Repeatable):
    target: Actor | None
    manner: Manner
    stranger: tuple[str, StatedDie] | None = None  # a listener with no sheet, and their Espírito
    threatens: bool = False


class NextRoundOf(Command):
    kind: str
    number: int | None = None


class TaskOdds(Inquiry):
    people: Actor = UNSAID
    trait: Candidates = ()
    die: StatedDie | None = None
    manner: Manner = PLAINLY


def _only(slots: Slots, *names: str) -> int | None:
    value: int | None = slots.one(*names, too_many="A frase traz dois valores para a mesma coisa.")
    return value


def _task(slots: Slots, people: tuple[Actor, ...]) -> Command:
    pairs = slots.all("goal_in_rounds")
    parts = [
        Slot(name, one)
        for pair in pairs
        for name, one in zip(("scene_goal", "scene_rounds"), pair, strict=True)
    ]
    both = Slots([*slots.children, *parts])
    level = slots.one("TASK_LEVEL", default="")
    return StartTask(people, level, _only(both, "scene_goal"), _only(both, "scene_rounds"))


def _after_a_name(slots: Slots, detail: str) -> Iterator[tuple[Actor, Any]]:
    """Each detail of that kind, with the character who was named last before it."""
    named = UNSAID
    for slot in slots.children:
        if slot.type in (*_NAMED, "pursued", "pursuer", "opponent"):
            named = (slot.value.each or (slot.value,))[-1] if isinstance(slot.value, Actor) else UNSAID
        elif slot.type == detail:
            if not named.candidates:
                raise Misfit
            yield named, slot.value


def _drivers(slots: Slots) -> Iterator[Command]:
    for driver, vehicle in _after_a_name(slots, "driving"):
        yield (
            TakeVehicle(driver, vehicle)
            if isinstance(vehicle, str)
            else Board(driver, Actor(vehicle), "drives")
        )


def _chase(slots: Slots, people: tuple[Actor, ...]) -> Command:
    pursued, pursuers, opponents = slots.all("pursued"), slots.all("pursuer"), slots.all("opponent")
    placings = [Placing(one, flees=bool(pursuers)) for one in people]
    placings += [Placing(one, flees=True) for one in pursued if isinstance(one, Actor)]
    placings += [Placing(one) for one in (*pursuers, *opponents) if isinstance(one, Actor)]
    if behind := [one for one, _ in _after_a_name(slots, "in_pursuit")]:
        named = (one for some in people for one in some.each or (some,))
        placings += [Placing(one, flees=True) for one in named if one not in behind]
    placings += [Placing(one, flees=True) for one, _ in _after_a_name(slots, "in_flight")]
    placings += [Placing(one, 1 + cards) for one, cards in _after_a_name(slots, "ahead")]
    skill, _, increment = slots.one("TRAVEL", default="").partition(" ")
    return StartChase(
        (*placings, *slots.all("placed_on")),
        next((one for one in (*pursued, *pursuers, *opponents) if isinstance(one, str)), ""),
        slots.one("TRAIT", default=(skill,) if skill else ()),
        int(increment) if increment else None,
        _only(slots, "row_length"),
        bool(slots.kind("CARDS_OF")) and not (placings or slots.kind("placed_on", "row_length")),
    )


def _their_rolls(slots: Slots) -> list[Command]:
    """ "Ana com Atirar e Bruno com Lutar" is all that a quick encounter asks of them."""
    pairs = pairwise(slots.children)
    return [
        RollTrait(who.value, what.value) for who, what in pairs if who.type in _NAMED and what.type == "TRAIT"
    ]


def _kind(slots: Slots) -> tuple[str, bool]:
    kind = slots.one("SCENE", "SCENE_WORD", default="dramatic_task")
    return kind, bool(slots.kind("SCENE_WORD")) and kind in ("quick_encounter", "mass_battle")


class Scenes:
    scene_people = passed_on("scene_people", "people")
    scene_goal = passed_on("scene_goal", "NUMBER")
    scene_rounds = passed_on("scene_rounds", "NUMBER")
    their_spirit = passed_on("their_spirit", "NUMBER")
    row_length = passed_on("row_length", "NUMBER")
    ahead = passed_on("ahead", "NUMBER")
    in_flight = flag("in_flight")
    in_pursuit = flag("in_pursuit")

    def opponent(self, slots: Slots) -> Slot:
        return Slot("opponent", slots.one("people", "strangers"))

    def driving(self, slots: Slots) -> Slot:
        return Slot("driving", slots.one("PERSON", "READY_VEHICLE"))

    def start_scene(self, slots: Slots) -> Command | list[Command]:
        kind, people = slots.one("SCENE", default="dramatic_task"), tuple(slots.all(*_NAMED))
        said = {slot.type for slot in slots.children} - {"SCENE"}
        is_a_deed = any(aim.split()[0].endswith(("ar", "er", "ir")) for aim in slots.all("SCENE_AIM"))
        if not (is_a_deed or said - {"TRAIT", "PURPOSE", "SCENE_AIM"}) or said - {
            *_IN_ANY_SCENE,
            *_DETAILS[kind],
        }:
            raise Misfit
        match kind:
            case "dramatic_task":
                return _task(slots, people)
            case "chase":
                return [*_drivers(slots), _chase(slots, people)]
            case "social_conflict":
                rounds, spirit = _only(slots, "scene_rounds"), _only(slots, "their_spirit")
                opponent = slots.one("opponent")
                return StartConflict(
                    people, opponent if isinstance(opponent, Actor) else None, rounds, spirit
                )
            case "quick_encounter":
                return [StartEncounter(people, bool(slots.kind("DANGEROUS"))), *_their_rolls(slots)]
        if people:
            raise Misfit
        return StartBattle()

    def goal_in_rounds(self, slots: Slots) -> Slot:
        return Slot("goal_in_rounds", tuple(slots.all("NUMBER")))

    def placed_on(self, slots: Slots) -> Slot:
        return Slot("placed_on", Placing(slots.one("people"), slots.one("NUMBER", "ORDINAL")))

    def pursued(self, slots: Slots) -> Slot:
        return Slot("pursued", slots.one("people", "strangers"))

    def pursuer(self, slots: Slots) -> Slot:
        return Slot("pursuer", slots.one("people", "strangers"))

    def strangers(self, slots: Slots) -> Slot:
        return Slot("strangers", slots.one("REASON"))

    def show_scene(self, slots: Slots) -> Command:
        return ShowScene(*_kind(slots))

    def score_now(self, slots: Slots) -> Command:
        if not slots.kind("SCORE", "HOW_FAR"):
            raise Misfit
        return ShowScene()

    def scene_round(self, slots: Slots) -> Command:
        if (kind := slots.one("SCENE", default="dramatic_task")) == "mass_battle":
            raise Misfit  # its rounds are clashes
        return NextRoundOf(kind, slots.one("ORDINAL", "NUMBER"))

    def end_scene(self, slots: Slots) -> Command:
        return EndScene(*_kind(slots), slots.one("SCENE_RESULT", default=""))

    def argue_now(self, slots: Slots) -> Command:
        return Argue(
            slots.actor(), target_of(slots), manner_of(slots), threatens=bool(slots.kind("BY_THREAT"))
        )

    def task_odds(self, slots: Slots) -> Command:
        return TaskOdds(slots.actor(), slots.one("TRAIT", default=()), slots.one("die"), manner_of(slots))
