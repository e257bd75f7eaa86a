"""Repeats, real dice, lasting modifiers, notes and campaigns."""

from typing import Any

from lark import Token, Transformer, v_args

from grammar.building.parts import manner_of, path_of, stat_of, target_of
from grammar.building.slots import Misfit, Slot, Slots, by_name
from grammar.commands.campaign import (
    DropNote,
    ListCampaigns,
    Note,
    OpenCampaign,
    Recap,
    RecentRolls,
    SetAlias,
)
from grammar.commands.parts import Command, Manner
from grammar.commands.rolls import RollTrait
from grammar.commands.savage_worlds.attacks import Attack, RollDamage
from grammar.commands.savage_worlds.benes import SpendBene
from grammar.commands.savage_worlds.harm import Recover
from grammar.commands.savage_worlds.lasting import EndLasting, Lasting
from grammar.commands.savage_worlds.turns import DrawCard
from grammar.commands.talk import Repeat, Reported
from rules.records import replace

RECENT_ROLLS = 10


@v_args(wrapper=by_name)
class Talk(Transformer[Token, Any]):
    def repeat(self, slots: Slots) -> Command:
        actor, kinds = slots.actor(), set(slots.all("SAME"))
        if (kinds == {"too"} and not (actor.is_named or actor.first_person)) or (
            kinds == {"again"} and slots.kind("ROLL", "REROLL") and not actor.is_named
        ):
            raise Misfit  # "rolo de novo" asks for a reroll
        return Repeat(actor, target_of(slots), slots.one("THING", default=()), manner_of(slots))

    def face(self, slots: Slots) -> Slot:
        return Slot("face", slots.one("NUMBER"))

    def reported(self, slots: Slots) -> Command:
        actor, target, weapon = slots.actor(), target_of(slots), slots.one("THING", default=())
        manner, trait = (
            replace(manner_of(slots), faces=tuple(slots.all("face"))),
            slots.one("TRAIT", default=()),
        )
        if slots.kind("DAMAGE"):
            return RollDamage(actor, target, weapon, manner)
        if slots.kind("SOAKING"):
            return SpendBene(actor, "soak", manner)
        if slots.kind("CONDITION"):
            return Recover(actor, slots.one("CONDITION"), trait, manner)
        if slots.kind("BLOW") or weapon or (target and not trait):
            return Attack(actor, target, slots.one("BLOW", default="any"), (weapon,) * bool(weapon), manner)
        if trait:
            return RollTrait(actor, trait, manner, target=target)
        if manner != Manner(faces=manner.faces):
            raise Misfit("Falta dizer de que foi a rolagem, como em “tirei 5 em Lutar +2”.")
        return Reported(actor, manner.faces)

    def draw_card(self, slots: Slots) -> Command:
        if not 2 <= slots.one("NUMBER", default=2) <= 10:
            raise Misfit("As cartas vão do 2 ao 10, e depois vêm valete, dama, rei e ás.")
        card = "CURINGA" if slots.kind("JOKER") else f"{slots.one('COURT', 'NUMBER')}{slots.one('SUIT')}"
        return DrawCard(slots.actor(), card)

    def rounds(self, slots: Slots) -> Slot:
        return Slot("rounds", slots.one("NUMBER", default=1))

    def lasting(self, slots: Slots) -> Command:
        name, rounds = slots.one("MODIFIER_NAME", default=""), slots.one("rounds")
        if not (name or rounds or slots.kind("ALL", "FIGURE")):
            raise Misfit  # "+2 em Lutar pra Ana" is a roll
        people = None if slots.kind("ALL") else slots.one("target") or slots.actor()
        return Lasting(
            name, slots.one("signed"), ("dano",) if slots.kind("DAMAGE") else stat_of(slots), people, rounds
        )

    def end_lasting(self, slots: Slots) -> Command:
        return EndLasting(slots.one("LASTING"), slots.one("owner", "for_whom"))

    def note(self, slots: Slots) -> Command:
        return Note(slots.one("PATH"))

    def drop_note(self, slots: Slots) -> Command:
        return DropNote(slots.one("NUMBER"))

    def recap(self, slots: Slots) -> Command:
        return Recap()

    def show_notes(self, slots: Slots) -> Command:
        return Recap(only_notes=True)

    def recent_rolls(self, slots: Slots) -> Command:
        return RecentRolls(slots.one("NUMBER", default=RECENT_ROLLS))

    def list_campaigns(self, slots: Slots) -> Command:
        return ListCampaigns()

    def open_campaign(self, slots: Slots) -> Command:
        return OpenCampaign(path_of(slots), bool(slots.kind("NEW", "CREATE")))

    def set_alias(self, slots: Slots) -> Command:
        if len(people := slots.one("PERSON", default=())) > 1:
            raise Misfit("Diga o nome inteiro de quem ganha o apelido.")
        return SetAlias(slots.one("MODIFIER_NAME", "NEW_NAME"), people[0] if people else path_of(slots))

    def drop_alias(self, slots: Slots) -> Command:
        return SetAlias(path_of(slots), "")
