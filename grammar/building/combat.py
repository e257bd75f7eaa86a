"""Attacks, harm and healing, and rolls that involve someone else."""

from typing import Any

from lark import Token, Transformer, v_args

from grammar.building.parts import SPOTS, manner_of, target_of
from grammar.building.slots import Misfit, Slot, Slots, by_name
from grammar.commands.parts import Actor, Command
from grammar.commands.savage_worlds.attacks import Attack, Reload, RollDamage, Verb
from grammar.commands.savage_worlds.harm import Heal, HealNaturally, Recover, SetCondition, TakeDamage
from grammar.commands.savage_worlds.rolls import Challenge, ChooseEffect, RollChart, Support
from grammar.commands.savage_worlds.talents import Dismiss, Lead, UseEdge

_VERBS: dict[str, Verb] = {"STRIKE": "melee", "SHOOT": "shot", "THROW": "thrown", "PUNCH": "unarmed"}
_TEST_SKILLS = {"TAUNT": ("Provocar",), "SCARE": ("Intimidar",)}


@v_args(wrapper=by_name)
class Combat(Transformer[Token, Any]):
    def attack(self, slots: Slots) -> Command:
        verb = slots.one("BLOW") or _VERBS.get(slots.kind(*_VERBS), "any")
        weapons, target = tuple(dict.fromkeys(slots.all("THING"))), target_of(slots)
        has_verb = slots.kind(*_VERBS, "ATTACK", "WIELD", "GIVE", "DO", "ROLL")
        if not target and has_verb and slots.kind("owner"):  # "enfio a lança no bucho do Ogro"
            target, slots = slots.one("owner"), slots.without("owner")
        if len(weapons) > 2 or not (has_verb or target):
            raise Misfit
        if slots.kind("WIELD") and not (target and (weapons or slots.kind("BLOW"))):
            raise Misfit
        times, more = slots.one("repeats", default=1), sum(slots.all("more_damage"))
        return Attack(
            slots.actor(),
            target,
            "any" if weapons and verb != "thrown" and slots.kind("BLOW") else verb,
            weapons,
            manner_of(slots),
            times,
            more,
            bool(slots.kind("AGAIN")),
        )

    def quick_attack(self, slots: Slots) -> Command:
        return Attack(slots.actor(), target_of(slots), "any", tuple(slots.all("THING")[:2]), manner_of(slots))

    passive_attack = quick_attack

    def repeats(self, slots: Slots) -> Slot:
        return Slot("repeats", slots.one("NUMBER"))

    def more_damage(self, slots: Slots) -> Slot:
        return Slot("more_damage", slots.one("signed"))

    def piercing(self, slots: Slots) -> Slot:
        return Slot("piercing", slots.one("NUMBER"))

    def roll_damage(self, slots: Slots) -> Command:
        manner, target = manner_of(slots), target_of(slots)
        if not (slots.kind("ROLL", "DO", "owner", "subject") or target or manner.needs_raise):
            raise Misfit  # "dano da katana" asks what it is
        return RollDamage(
            slots.actor(), target, slots.one("THING", default=()), manner, slots.one("piercing")
        )

    def take_damage(self, slots: Slots) -> Command:
        return TakeDamage(slots.actor(), slots.one("expression"), slots.one("piercing"), manner_of(slots))

    def quick_damage(self, slots: Slots) -> Command:
        victim = slots.one("target", "for_whom", "subject", "owner")
        if not victim and any(names in SPOTS for names in slots.all("option")):  # "no peito do Ogro"
            victim = slots.one("source")
        if not victim and slots.kind("source"):
            raise Misfit("Diga quem leva o dano, como em “8 de dano na Ana”.")
        if not victim:
            raise Misfit
        return TakeDamage(victim, slots.one("expression"), slots.one("piercing"), manner_of(slots))

    def dealt_damage(self, slots: Slots) -> Command:
        return self.quick_damage(slots.without("subject"))

    def set_condition(self, slots: Slots) -> list[Command]:
        actor = slots.one("target") or slots.actor()
        names = slots.all("CONDITION", "SCENERY") or ["Morto"]
        return [SetCondition(actor, name, on=True) for name in names]

    def lift_condition(self, slots: Slots) -> list[Command]:
        names = slots.all("CONDITION") or ["Incapacitado"]
        return [SetCondition(slots.actor(), name, on=False) for name in names]

    def test_effect(self, slots: Slots) -> Command:
        if (condition := slots.one("CONDITION")) not in ("Distraído", "Vulnerável"):
            raise Misfit
        return ChooseEffect(condition)

    def recover(self, slots: Slots) -> Command:
        condition = "rage" if slots.kind("RESIST") else slots.one("CONDITION", "AILMENT", default="")
        if slots.kind("RESIST") and slots.one("CONDITION") != "Fúria":
            raise Misfit
        trait = slots.one("TRAIT", default=())
        return Recover(
            slots.actor(), condition, trait, manner_of(slots), bool(trait and slots.kind("AILMENT"))
        )

    def heal(self, slots: Slots) -> Command:
        target = target_of(slots)
        if bool(target) == bool(slots.kind("SELF")):
            raise Misfit
        return Heal(slots.actor(), target, manner_of(slots), bool(slots.kind("STABILISE")))

    def patient(self, slots: Slots) -> Slot:
        return Slot("target", slots.one("people", default=Actor(first_person=True)))

    def natural_healing(self, slots: Slots) -> Command:
        actor = slots.actor()
        if not (actor.is_named or actor.first_person or slots.kind("ROLL", "DO")):
            raise Misfit
        return HealNaturally(actor, manner_of(slots))

    def roll_chart(self, slots: Slots) -> Command:
        return RollChart(slots.actor(), slots.one("CHART"), manner_of(slots).typed_modifier)

    def reload(self, slots: Slots) -> Command:
        return Reload(slots.actor(), slots.one("THING", default=()), manner_of(slots))

    def support(self, slots: Slots) -> Command:
        if not (target := target_of(slots)):
            raise Misfit
        return Support(slots.actor(), target, slots.one("TRAIT", default=()), manner_of(slots))

    def challenge(self, slots: Slots) -> Command:
        if not (target := target_of(slots)):
            raise Misfit
        trait = slots.one("TRAIT") or _TEST_SKILLS.get(slots.kind(*_TEST_SKILLS), ())
        return Challenge(slots.actor(), target, trait, manner_of(slots), slots.one("CONDITION", default=""))

    def use_edge(self, slots: Slots) -> Command:
        name, trait = slots.one("PERK")[0], slots.one("TRAIT", default=())
        return UseEdge(slots.actor(), name, target_of(slots), trait, manner_of(slots))

    def inspire_troops(self, slots: Slots) -> Command:
        return UseEdge(slots.actor(), "Inspirar", target_of(slots), (), manner_of(slots))

    def lead(self, slots: Slots) -> Command:
        return Lead(slots.actor(), slots.one("target"), slots.one("distance"))

    def dismiss(self, slots: Slots) -> Command:
        return Dismiss(slots.actor())
