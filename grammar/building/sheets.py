"""Making, changing and showing sheets."""

from typing import Any, Literal

from lark import Token, Transformer, v_args

from grammar.building.parts import stat_of
from grammar.building.slots import Misfit, Slot, Slots, by_name, in_order
from grammar.commands.parts import Actor, Command, Rating, StatedPick
from grammar.commands.savage_worlds.creation import (
    Advance,
    Audit,
    DropFromDraft,
    FillDraft,
    FinishDraft,
    Raised,
    StartDraft,
    TradeForFunds,
)
from grammar.commands.sheets import (
    ChangePick,
    Copy,
    Create,
    Delete,
    Forget,
    NewSkill,
    Rename,
    SetKind,
    SetValue,
    ShowSheet,
)
from rules.records import replace


def _pick(kind: Literal["edge", "hindrance", "gear", "unique"], slots: Slots) -> Slot:
    text = slots.one(kind.upper(), "ITEM", "QUERY")
    return Slot("pick", StatedPick(kind, text, slots.one("SEVERITY"), ", ".join(slots.all("NOTE"))))


@v_args(wrapper=by_name)
class Sheets(Transformer[Token, Any]):
    @v_args(wrapper=in_order)
    def sheets(self, children: list[Command]) -> list[Command]:
        return children

    @v_args(wrapper=in_order)
    def create(self, children: list[Any]) -> Command:
        slots = Slots(children)
        heading = next((at for at, child in enumerate(children) if child.type == "SKILLS"), len(children))
        skills = [replace(rating, listed_as_skill=True) for rating in Slots(children[heading:]).all("rating")]
        return Create(
            slots.one("NEW_NAME"),
            slots.one("count", default=1),
            slots.one("ROLE", too_many="A ficha traz mais de um tipo de personagem."),
            (*Slots(children[:heading]).all("rating"), *skills),
            tuple(slots.all("pick")),
            slots.one("RANK", too_many="A ficha traz mais de um Estágio."),
            slots.one("CLASS", default="", too_many="A ficha traz mais de uma classe."),
            slots.one("RACE", default="", too_many="A ficha traz mais de uma raça."),
        )

    def rating(self, slots: Slots) -> Slot:
        value = slots.one("die", "signed", "decimal", "NUMBER")
        label = slots.one("FIELD", "LABEL") or slots.one("CURRENCY")
        label += "".join(f" ({note})" for note in slots.all("NOTE"))
        return Slot("rating", Rating(label, value, slots.one("maximum")))

    def maximum(self, slots: Slots) -> Slot:
        return Slot("maximum", slots.one("NUMBER"))

    def edge(self, slots: Slots) -> Slot:
        return _pick("edge", slots)

    def hindrance(self, slots: Slots) -> Slot:
        return _pick("hindrance", slots)

    def gear(self, slots: Slots) -> Slot:
        return _pick("gear", slots)

    def unique(self, slots: Slots) -> Slot:
        return _pick("unique", slots)

    def how_to_create(self, slots: Slots) -> Command:
        return StartDraft(slots.one("NEW_NAME", default=""), slots.one("ROLE", default=""))

    def draft_fill(self, slots: Slots) -> Command:
        return FillDraft(tuple(slots.all("rating")), tuple(slots.all("pick")))

    def draft_drop(self, slots: Slots) -> Command:
        return DropFromDraft(slots.one("ENTRY"))

    def draft_funds(self, slots: Slots) -> Command:
        return TradeForFunds(slots.one("NUMBER", default=1))

    def draft_done(self, slots: Slots) -> Command:
        return FinishDraft(bool(slots.kind("ANYWAY")))

    def audit(self, slots: Slots) -> Command:
        return Audit(slots.actor())

    def advance(self, slots: Slots) -> Command:
        count = slots.one("NUMBER", default=1)
        whole = count == 2 and bool(slots.kind("TAKE", "LOSE"))
        if count != 1 and not whole:
            raise Misfit("Os Progressos se gastam um de cada vez.")
        return Advance(
            slots.actor(),
            tuple(slots.all("raised")),
            slots.one("pick"),
            whole=whole,
            overruled=bool(slots.kind("ANYWAY")),
        )

    def raised(self, slots: Slots) -> Slot:
        return Slot("raised", Raised(slots.one("TRAIT"), slots.one("NOTE", default=""), slots.one("die")))

    def set_kind(self, slots: Slots) -> Command:
        return SetKind(slots.actor(), slots.one("ROLE"), slots.one("RANK"), slots.one("CLASS", default=""))

    def forget(self, slots: Slots) -> Command:
        return Forget(slots.actor(), slots.one("TRAIT", default=()))

    def copy(self, slots: Slots) -> Command:
        return Copy(
            Actor(slots.one("PERSON")), slots.one("NEW_NAME", default=""), slots.one("NUMBER", default=1)
        )

    def delete(self, slots: Slots) -> Command:
        return Delete(slots.one("people"))

    def set_value(self, slots: Slots) -> Command:
        value = slots.one("die", "signed", "NUMBER")
        return SetValue(slots.actor(), stat_of(slots), value, bool(slots.kind("MAXIMUM")))

    def new_skill(self, slots: Slots) -> Command:
        rating = Rating(slots.one("FIELD", "LABEL"), slots.one("die", "NUMBER"), listed_as_skill=True)
        return NewSkill(slots.actor(), rating)

    def change_pick(self, slots: Slots) -> Command:
        return ChangePick(slots.actor(), slots.one("pick"), gained=not slots.kind("LOSE"))

    def rename(self, slots: Slots) -> Command:
        return Rename(slots.actor(), slots.one("NEW_NAME"))

    def show_sheet(self, slots: Slots) -> Command:
        return ShowSheet(slots.actor(), stat_of(slots))

    person_alone = name_value = show_sheet

    def show_value(self, slots: Slots) -> Command:
        if not slots.kind("subject", "owner", "MY", "HAVE"):
            raise Misfit
        return ShowSheet(slots.actor(), stat_of(slots))
