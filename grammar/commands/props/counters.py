"""Counters and clocks."""

from typing import Literal, NamedTuple

from grammar.commands.base import Candidates, Command, Inquiry
from grammar.commands.slots import Misfit, Slot, Slots, flag
from grammar.lexing.inflection import is_past
from rules.dice.expression import Expression


class NewCounter(Command):
    name: str
    goal: int | None
    value: int = 0
    is_stock: bool = False


class MoveCounter(Command):
    names: Candidates  # empty when the phrase names none
    amount: Expression
    sign: int  # 0 for the counter's own way
    spends: bool = False  # it is lowered in words, as a stock is
    incidental = ("spends",)


class SetCounter(Command):
    names: Candidates
    value: int | None  # None fills it
    goal: int | None = None


class ResetCounters(Command):
    names: Candidates
    every: bool = False


class ShowCounters(Inquiry):
    names: Candidates


class DropCounters(Command):
    names: Candidates
    every: bool = False


class _Figure(NamedTuple):
    value: int
    role: Literal["start", "limit", "size", "stock"]  # a size is either, by where it stands


def _names(slots: Slots) -> Candidates:
    names: Candidates = slots.one("OWN_COUNTER", default=tuple(slots.all("QUERY", "TITLE")))
    return names


def _start_and_goal(figures: list[_Figure]) -> tuple[int | None, int | None]:
    starts = [one.value for one in figures if one.role == "start"]
    goals = [one.value for one in figures if one.role != "start"]
    if len(goals) == 2 and not starts:
        starts, goals = goals[:1], goals[1:]
    if len(starts) > 1 or len(goals) > 1:
        raise Misfit("São números demais para um contador. Diga como em “contador Alarme 1 de 4”.")
    start, goal = next(iter(starts), None), next(iter(goals), None)
    return start, start if start and goal == 0 else goal  # "de 10 a 0"


class Counters:
    making = flag("making")

    def counter_figure(self, slots: Slots) -> Slot:
        is_counted = slots.kind("SEGMENTS")
        if slots.kind("UNITS") and not slots.kind("UP_TO"):
            return Slot("figure", _Figure(slots.one("NUMBER"), "stock"))
        if slots.kind("STARTING_AT", "MARKED_OFF") or (slots.kind("STANDING_AT") and not is_counted):
            return Slot("figure", _Figure(slots.one("NUMBER"), "start"))
        return Slot(
            "figure", _Figure(slots.one("NUMBER"), "limit" if is_counted or slots.kind("UP_TO") else "size")
        )

    def progress(self, slots: Slots) -> Slot:
        return Slot("progress", tuple(slots.all("NUMBER")))

    def tick(self, slots: Slots) -> Slot:
        return Slot("tick", slots.one("NUMBER", "expression"))

    def new_counter(self, slots: Slots) -> Command:
        figures, kind = slots.all("figure"), slots.one("A_COUNTER")
        if not slots.kind("making") and (not figures or any(map(is_past, slots.said("TITLE").split()))):
            raise Misfit  # "o relógio da sala parou às três"
        start, goal = _start_and_goal(figures)
        kind = "stock" if any(one.role == "stock" for one in figures) else kind
        # "Contador Água 6" is a supply, but "relógio Água 6" and "contador Água até 6" may be a flood.
        is_a_supply = kind == "count" and bool(slots.kind("STOCK"))
        is_sized = is_a_supply and all(one.role == "size" for one in figures)
        if start is None and (is_sized or kind == "stock" or slots.kind("STARTS_FULL")):
            start = goal
        is_stock = bool(start) and (start == goal or is_a_supply or kind == "stock")
        return NewCounter(" ".join(slots.typed("STOCK", "STOCK_OF", "TITLE")), goal, start or 0, is_stock)

    def stock(self, slots: Slots) -> Slot:
        count = slots.one("NUMBER")
        return Slot("stock", NewCounter(slots.one("TITLE"), None, count, is_stock=bool(count)))

    def keep_track(self, slots: Slots) -> list[Command]:
        return slots.all("stock")

    def resize_counter(self, slots: Slots) -> Command:
        if len(names := _names(slots)) != 1:
            raise Misfit
        return NewCounter(names[0], slots.one("NUMBER"))

    def move_counter(self, slots: Slots) -> Command:
        if (
            slots.said("UNTICK").lower().startswith("tir")
            and slots.kind("A_COUNTER")
            and not slots.kind("tick", "SEGMENTS")
        ):
            raise Misfit  # "tira o contador" removes it
        falls = slots.kind("MINUS", "UNTICK", "FALL", "LOSE", "SCRAP", "SPEND", "DRAW_DOWN")
        sign = -1 if falls else 0 if slots.kind("CROSS_OFF") else 1
        return MoveCounter(
            _names(slots), slots.one("tick", "NUMBER", default=1), sign, falls not in ("", "MINUS")
        )

    def set_counter(self, slots: Slots) -> Command:
        return SetCounter(_names(slots), *slots.one("progress", default=(slots.one("NUMBER"), None)))

    def reset_counter(self, slots: Slots) -> Command:
        return ResetCounters(_names(slots), bool(slots.kind("COUNTERS")))

    def show_counters(self, slots: Slots) -> Command:
        return ShowCounters(_names(slots))

    def drop_counter(self, slots: Slots) -> Command:
        if slots.kind("END") and slots.one("A_COUNTER") == "stock":
            return ResetCounters(_names(slots))  # "acabou o estoque de água"
        return DropCounters(_names(slots), bool(slots.kind("COUNTERS")))
