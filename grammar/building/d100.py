"""The d100 system's own phrases."""

from typing import Any

from lark import Token, Transformer, v_args

from grammar.building.parts import target_of
from grammar.building.slots import Misfit, Slot, Slots, by_name, in_order
from grammar.commands.d100 import (
    Calm,
    ChangeSv,
    ChooseNumbers,
    ChooseOrigin,
    Fill,
    Finish,
    GrantExtra,
    Improve,
    Inspire,
    LevelUp,
    Push,
    Regain,
    Rest,
    Swap,
)
from grammar.commands.parts import Command

_METHOD_VERBS = {
    "CONFESS": ("Confissão",),
    "FAST": ("Jejum de alimento", "Jejum sensorial", "Jejum de violência"),
    "SACRIFICE": ("Sacrifício",),
}


@v_args(wrapper=by_name)
class D100(Transformer[Token, Any]):
    def push(self, slots: Slots) -> Command:
        return Push(slots.actor(), slots.one("TRAIT", default=()))

    @v_args(wrapper=in_order)
    def push_now(self, children: list[Command]) -> Command:
        return children[0]

    def inspire(self, slots: Slots) -> Command:
        trait = slots.one("again", default=slots).one("TRAIT", default=())
        tosses = slots.kind("ROLL") and not trait and not slots.kind("again")
        if tosses and not slots.kind("FACE"):
            raise Misfit  # "joga uma moeda" may be any coin
        return Inspire(slots.actor(), slots.one("NUMBER", default=1), trait, slots.one("FACE", default=""))

    def stress_numbers(self, slots: Slots) -> Command:
        return ChooseNumbers(slots.actor(), tuple(slots.all("NUMBER")))

    numbers_alone = stress_numbers

    def calm(self, slots: Slots) -> Command:
        return Calm(slots.actor(), slots.one("target"))

    def rest(self, slots: Slots) -> Command:
        eats, pastime = bool(slots.kind("EAT", "EATING")), bool(slots.kind("PASTIME"))
        return Rest(slots.actor(), slots.one("REST_KIND", default=""), eats, pastime)

    def regain(self, slots: Slots) -> Command:
        method = slots.one("METHOD") or _METHOD_VERBS[slots.kind(*_METHOD_VERBS)]
        if slots.one("RESOURCE", default="PE") != "PE":
            raise Misfit("Jejuns e sacrifícios só devolvem PE.")
        return Regain(slots.actor(), method, slots.one("NUMBER"), target_of(slots))

    def paying(self, slots: Slots) -> Slot:
        return Slot("paying", slots.one("PAYER"))

    def improve(self, slots: Slots) -> Command:
        return Improve(slots.actor(), slots.one("TRAIT", default=()))

    def level_up(self, slots: Slots) -> Command:
        return LevelUp(slots.actor())

    def decimal(self, slots: Slots) -> Slot:
        whole, tenths = slots.all("NUMBER")
        if tenths > 9:
            raise Misfit("SV anda de décimo em décimo, como 0,1.")
        return Slot("decimal", whole + tenths / 10)

    def change_sv(self, slots: Slots) -> Command:
        tenths = round(10 * slots.one("decimal", "NUMBER"))
        verb = slots.kind("GAIN", "LOSE", "SUFFER", "REGAIN", "SPEND")
        return ChangeSv(slots.actor(), -tenths if verb in ("LOSE", "SPEND") else tenths, not verb)

    def interval(self, slots: Slots) -> Slot:
        return Slot("interval", tuple(slots.all("NUMBER")))

    def on_d30(self, slots: Slots) -> Slot:
        return Slot("on_d30", True)

    def d100_fill(self, slots: Slots) -> Command:
        return Fill(tuple(slots.all("rating")), tuple(slots.all("pick")))

    def d100_swap(self, slots: Slots) -> Command:
        return Swap(*slots.all("TRAIT"))

    def d100_origin(self, slots: Slots) -> Command:
        return ChooseOrigin(slots.one("NEW_NAME"))

    def d100_extra(self, slots: Slots) -> Command:
        return GrantExtra(slots.one("NUMBER"))

    def d100_done(self, slots: Slots) -> Command:
        return Finish(bool(slots.kind("ANYWAY")))
