"""Rolls that involve someone else, and rolls on a chart."""

from typing import Literal

from grammar.commands.base import Actor, ByActor, Candidates, Command, Manner, Repeatable, StatedDie
from grammar.commands.parts import manner_of, target_of
from grammar.commands.slots import Misfit, Slot, Slots, flag
from rules.names import Condition

_TEST_SKILLS = {"TAUNT": ("Provocar",), "SCARE": ("Intimidar",)}
# Some other trait resists these, so naming one leaves the other side's unsaid.
_ONE_SIDED = frozenset(("Furtividade", "Ladinagem", "Intimidar", "Provocar", "Persuadir", "Perceber"))
_VERBS = ("CONTEND", "ROLL", "DO")
_SIDES = ("subject", "owner", "MY", "ME")


class Oppose(Repeatable):
    trait: Candidates
    target: Actor
    target_trait: Candidates
    manner: Manner
    defending: Manner


class OpposeADie(Repeatable):
    trait: Candidates
    die: StatedDie
    target_trait: Candidates
    rival: str
    manner: Manner


class Support(Repeatable):
    target: Actor | None
    trait: Candidates
    manner: Manner


class Challenge(Repeatable):
    target: Actor | None
    trait: Candidates
    manner: Manner
    condition: str = ""


class ChooseEffect(Command):
    condition: str


class RollChart(ByActor):
    chart: Literal["injuries", "fear", "glasses"]
    modifier: int = 0


def _skill_of(slots: Slots) -> Candidates:
    return tuple(slots.one("TRAIT", default=()) or slots.all("BY_DOING")[:1])


def _sides(slots: Slots) -> list[Actor]:
    """Who rolls, and who resists."""
    named = [child for child in slots.children if child.type in _SIDES]
    if len(named) > 2:  # "o Ogro opõe a Força dele ao Vigor da Ana"
        named = [one for one in named if one.type != "owner" or one.value.pronoun is None]
    order = [child.type for child in slots.children if child.type in (*_SIDES, "facing")]
    sides = [Slots([child]).actor() for child in named]
    if len(sides) == 1 and len(sides[0].each) == 2 and not (sides[0].as_a_group or any(slots.all(*_VERBS))):
        return list(sides[0].each)  # "disputa de VON entre a Ana e o Bruno"
    if len(sides) == 1 and order[0] == "facing":
        return [Slots(child for child in slots.children if child.type not in _SIDES).actor(), *sides]
    if len(sides) != 2 or order[0] == "facing" or sides[0] == sides[1]:
        raise Misfit
    if any(slots.all(*_VERBS)) and sides[0].is_named:
        raise Misfit  # the verb is in the first person
    return sides


class Contests:
    facing = flag("facing")

    def test_effect(self, slots: Slots) -> Command:
        if (condition := slots.one("CONDITION")) not in (Condition.DISTRACTED, Condition.VULNERABLE):
            raise Misfit
        return ChooseEffect(condition)

    def roll_chart(self, slots: Slots) -> Command:
        return RollChart(slots.actor(), slots.one("CHART"), manner_of(slots).typed_modifier)

    def support(self, slots: Slots) -> Command:
        target, trait = target_of(slots), _skill_of(slots)
        if not (target or (trait and slots.kind("subject"))):
            raise Misfit  # "ajuda Lutar" asks for help
        return Support(slots.actor(), target, trait, manner_of(slots))

    def challenge(self, slots: Slots) -> Command:
        target = target_of(slots)
        if not target and slots.kind("CHALLENGE", "TAUNT") and slots.kind("owner"):  # "debocho do Ogro"
            target, slots = slots.one("owner"), slots.without("owner")
        if not target:
            raise Misfit
        trait = _skill_of(slots) or _TEST_SKILLS.get(slots.kind(*_TEST_SKILLS), ())
        return Challenge(slots.actor(), target, trait, manner_of(slots), slots.one("CONDITION", default=""))

    def opposed_roll(self, slots: Slots) -> Command:
        theirs = slots.one("resisting")
        mine, defending = manner_of(slots), manner_of(theirs)
        if mine == Manner():  # details that end the line are the roller's, unless the roller had some
            mine, defending = defending, mine
        trait = slots.one("TRAIT")
        resists_with = theirs.one("TRAIT", default=trait)  # "minha Força contra a do Bruno"
        return Oppose(slots.actor(), trait, theirs.actor(), resists_with, mine, defending)

    def paired_contest(self, slots: Slots) -> Command:
        traits = slots.all("TRAIT")
        if slots.one("owner") not in (None, slots.one("target")):
            raise Misfit
        return Oppose(
            slots.without("owner").actor(), traits[0], slots.one("target"), traits[-1], Manner(), Manner()
        )

    def rival_die(self, slots: Slots) -> Slot:
        return Slot("rival_die", slots)

    def oppose_a_die(self, slots: Slots) -> Command:
        theirs = slots.one("rival_die")
        if slots.kind("die"):
            raise Misfit
        rival, resists_with = theirs.one("QUERY", default=""), theirs.one("TRAIT", default=())
        return OpposeADie(
            slots.actor(), slots.one("TRAIT"), theirs.one("die"), resists_with, rival, manner_of(slots)
        )

    def announced_contest(self, slots: Slots) -> Command:
        traits, (actor, target) = slots.all("TRAIT"), _sides(slots)
        if len(traits) not in (1, 2) or (len(traits) == 1 and _ONE_SIDED.intersection(traits[0])):
            raise Misfit
        return Oppose(actor, traits[0], target, traits[-1], Manner(), Manner())

    def resisting(self, slots: Slots) -> Slot:
        return Slot("resisting", slots)
