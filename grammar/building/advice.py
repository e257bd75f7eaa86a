"""Odds and searches."""

from typing import Any

from lark import Token, Transformer, v_args

from grammar import talk_commands as t
from grammar.building.parts import manner_of, target_of
from grammar.commands import Actor, Command
from grammar.slots import Misfit, Slot, Slots, by_name, in_order
from rules.dice.expression import has_dice

LINES = (
    "damage_odds",
    "odds",
    "dice_odds",
    "worth",
    "which_weapon",
    "what_if",
    "what_is_missing",
    "search",
    "compare",
)


@v_args(wrapper=by_name)
class Advice(Transformer[Token, Any]):
    @v_args(wrapper=in_order)
    def odds(self, children: list[Any]) -> Command:
        """Whoever comes after the verb, or after "contra", is on the receiving end."""
        turns = (
            at
            for at, one in enumerate(children)
            if one.type == "VERSUS" or (one.type == "GOAL" and one.value != "pass")
        )
        turn, slots = next(turns, len(children)), Slots(children)
        mine, theirs = Slots(children[:turn]), Slots(children[turn:])
        others = [
            *slots.all("target"),
            *theirs.all("subject"),
            *(theirs.all("owner") if theirs.kind("VERSUS") else ()),
        ]
        actor = Slots(
            [
                *children[:turn],
                *(one for one in children[turn:] if one.type == "owner" and one.value not in others),
            ]
        ).actor()
        traits = slots.all("TRAIT")
        if (
            len(set(others)) > 1
            or len(traits) > 1 + bool(others)
            or not (traits or others or slots.kind("COINS"))
        ):
            raise Misfit
        manner = manner_of(slots)
        coins = int(slots.one("COINS")) if slots.kind("COINS") else None
        first, second = (*traits, (), ())[:2]
        goal = next((one for one in slots.all("GOAL") if one != "pass"), "")
        return t.Odds(
            actor,
            first,
            next(iter(others), None),
            second,
            tuple(slots.all("THING")[:1]),
            goal,
            manner,
            mine.one("die"),
            coins,
        )

    def damage_odds(self, slots: Slots) -> Command:
        if not (target := target_of(slots)):
            raise Misfit
        return t.DamageOdds(slots.one("expression"), target, slots.one("piercing", default=0))

    def bound(self, slots: Slots) -> Slot:
        return Slot("bound", slots.one("NUMBER"))

    def dice_odds(self, slots: Slots) -> Command:
        if not has_dice(expression := slots.one("expression")):
            raise Misfit
        return t.DiceOdds(expression, slots.one("bound"), slots.one("COMPARISON", default=""))

    def worth(self, slots: Slots) -> Command:
        if not (uses := slots.all("SECOND_CHANCE")):
            raise Misfit
        return t.Worth(slots.actor(), next((one for one in uses if one != "bene"), "bene"))

    def which_weapon(self, slots: Slots) -> Command:
        if not (target := target_of(slots)):
            raise Misfit
        return t.Odds(
            slots.actor(), target=target, weapons=tuple(slots.all("THING")), manner=manner_of(slots)
        )

    def what_if(self, slots: Slots) -> Command:
        return t.WhatIf(manner_of(slots), slots.one("THING", default=()), target_of(slots))

    def budget(self, slots: Slots) -> Slot:
        return Slot("budget", slots.one("NUMBER"))

    def search(self, slots: Slots) -> Command:
        named = slots.all("TRAIT", "FIGURE", "BURDEN", "BENE")
        stats = (
            *(name for one in named for name in ((one,) if isinstance(one, str) else one)),
            *["dano"] * bool(slots.kind("DAMAGE")),
        )
        kind = slots.one("KINDS", default="Gear")
        has_terms = stats or slots.kind(
            "piercing", "budget", "CATEGORY", "RANK", "MAY_TAKE", "SHOPPING", "DIRECTION"
        )
        if not (has_terms or (slots.kind("SEEK") and not slots.kind("subject"))) or kind.endswith("?") > bool(
            slots.kind("SEEK")
        ):
            raise Misfit  # "a vantagem Sorte" names one, where "alguma vantagem" seeks
        is_personal = slots.kind("subject", "MAY_TAKE", "SHOPPING") and not slots.kind("RANK", "budget")
        buyer: Actor | None = slots.actor() if is_personal else None
        direction = next(iter(slots.all("DIRECTION")), "")
        terms = (
            slots.one("piercing"),
            slots.one("budget"),
            slots.one("CATEGORY", default=""),
            slots.one("RANK", default=""),
        )
        return t.Search(kind.rstrip("?"), stats, slots.one("die"), direction, *terms, buyer)

    def what_is_missing(self, slots: Slots) -> Command:
        return t.WhatIsMissing(slots.actor(), slots.one("EDGE", "QUERY"))

    def compare(self, slots: Slots) -> Command:
        return t.Compare(tuple(slots.all("QUERY")))
