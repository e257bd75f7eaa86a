"""Fights and contests of the d100, where they need words that Savage Worlds' phrases lack."""

from itertools import pairwise

from grammar.commands.base import PLAINLY, Actor, ByActor, Candidates, Command, Inquiry, Manner, Repeatable
from grammar.commands.dice import DiceNotation
from grammar.commands.parts import manner_of
from grammar.commands.props.states import SetState
from grammar.commands.savage_worlds.attacks import Attack, Attacks
from grammar.commands.savage_worlds.harm import TakeDamage
from grammar.commands.slots import Misfit, Slot, Slots
from rules.dice.expression import Expression
from rules.records import replace
from rules.stakes import Stakes

LARGEST_DAMAGE_DIE = 12
_HITTING = ("acert", "ating")


class Strike(Attack):
    skill: Candidates = ()
    damage: Expression | None = None


class Dodge(Repeatable):
    manner: Manner = PLAINLY
    trait: Candidates = ()


class Contend(Repeatable):
    trait: Candidates
    target: Actor | None
    target_trait: Candidates
    manner: Manner = PLAINLY
    defending: Manner = PLAINLY


class ContendWithAValue(Repeatable):
    trait: Candidates
    rival: str
    target_trait: str
    value: int
    manner: Manner = PLAINLY


class UseSkill(Repeatable):
    names: Candidates  # the likeliest first
    manner: Manner = PLAINLY
    target: Actor | None = None
    stakes: Stakes | None = None


class Arrange(Command):
    people: Actor
    is_later: bool = False
    beside: Actor | None = None  # with nobody, they go to that end of the order


class GiveTurn(Command):
    receiver: Actor


class TakeSide(ByActor):
    side: str


class Tonight(Inquiry):
    game: str


def as_a_strike(attack: Attack) -> Strike:
    return Strike(**{name: getattr(attack, name) for name in attack.__struct_fields__})


class _Uncounted(Slot):
    """Damage that opens with a bare "d6"."""


def _splits_a_bonus_die(slots: Slots) -> bool:
    """ "+2d6" is no +2 and then a d6 of damage. The d100's own modifiers come in tens."""
    return any(
        one.type == "modifier" and 0 < one.value.value < 10 and isinstance(after, _Uncounted)
        for one, after in pairwise(slots.children)
    )


def _opening_alike(slots: Slots, name: str, value: object) -> Slot:
    return (_Uncounted if isinstance(slots.children[0], _Uncounted) else Slot)(name, value)


class D100Fights:
    def damage_dice(self, slots: Slots) -> Slot:
        return (Slot if slots.kind("count") else _Uncounted)(*DiceNotation().dice(slots))

    def damage_sum(self, slots: Slots) -> Slot:
        return _opening_alike(slots, *DiceNotation().sum(slots))

    def stated_damage(self, slots: Slots) -> Slot:
        return _opening_alike(slots, "stated_damage", slots.one("expression"))

    def bare_dice(self, slots: Slots) -> Slot:
        if slots.one("expression").sides > LARGEST_DAMAGE_DIE:
            raise Misfit
        return _opening_alike(slots, "expression", slots.one("expression"))

    def extra_dice(self, slots: Slots) -> Slot:
        return Slot("extra_dice", slots.one("NUMBER", default=1) * int(slots.one("EXTRA_DIE", "EXTRA_DICE")))

    def attack_skill(self, slots: Slots) -> Slot:
        return Slot("attack_skill", slots.one("TRAIT") or (slots.one("COMBAT_SKILL"),))

    def improvised(self, slots: Slots) -> Slot:
        return Slot("improvised", slots)

    def strike(self, slots: Slots) -> Command:
        if improvised := slots.one("improvised"):
            if not (slots.kind("stated_damage") or improvised.kind("SWING")):
                raise Misfit  # "joga a chave no Zé" may hurt nobody
            slots = Slots((*improvised.children, *slots.without("improvised").children))
        damage = slots.one("stated_damage", too_many="A frase traz mais de um dano.")
        if _splits_a_bonus_die(slots):
            raise Misfit
        skill, implements = slots.one("attack_skill", default=()), slots.all("IMPLEMENT")
        if damage is None and not (skill or implements or slots.kind("LASH", "PULLS_OUT")):
            raise Misfit  # it is any game's attack
        known = [Slot("THING", ()) if one.type == "IMPLEMENT" else one for one in slots.children]
        known = [Slot("ATTACK", one.value) if one.type == "LASH" else one for one in known]
        attack = Attacks().attack(Slots(known))
        assert isinstance(attack, Attack)
        if (implements or slots.kind("LASH")) and not attack.target:
            raise Misfit  # "bato com o joelho" hits nobody
        if isinstance(damage, int) and attack.target and slots.said("ATTACK").lower().startswith(_HITTING):
            return TakeDamage(attack.target, damage)  # the hit is told, and so is what it does
        weapons, called = tuple(filter(None, attack.weapons)), tuple(slots.typed("THING", "IMPLEMENT"))
        return replace(as_a_strike(attack), weapons=weapons, called=called, skill=skill, damage=damage)

    def dodge(self, slots: Slots) -> Command:
        actor = slots.actor()
        if not (actor.is_named or actor.first_person or slots.kind("TRY", "ROLL", "DO")):
            raise Misfit  # "esquiva" alone looks the rule up
        return Dodge(actor, manner_of(slots), slots.one("attack_skill", default=()))

    def assailant(self, slots: Slots) -> Slot:
        return Slot("assailant", True)

    def rival_value(self, slots: Slots) -> Slot:
        return Slot("rival_value", slots)

    def oppose_a_value(self, slots: Slots) -> Command:
        theirs = slots.one("rival_value")
        if slots.kind("die"):
            raise Misfit
        rival, trait = theirs.one("QUERY", default=""), theirs.one("TRAIT")[0]
        return ContendWithAValue(
            slots.actor(), slots.one("TRAIT"), rival, trait, theirs.one("NUMBER"), manner_of(slots)
        )

    def said_order(self, slots: Slots) -> Command:
        each = tuple(one for part in slots.all("people") for one in part.each or (part,))
        if len(each) < 2:
            raise Misfit
        return Arrange(Actor(each=each))

    def place_in_order(self, slots: Slots) -> Command:
        people = slots.one("target") or slots.actor()
        if not (people.is_named or people.first_person) or people.pronoun is not None:
            raise Misfit
        return Arrange(people, slots.one("AN_END", "BESIDE") == "later", slots.one("people"))

    def give_turn(self, slots: Slots) -> Command:
        return GiveTurn(slots.one("people"))

    def take_side(self, slots: Slots) -> Command:
        actor, side = (
            slots.one("target") or slots.actor(),
            slots.one("ALLEGIANCE") or slots.one("WHOSE_SHEET"),
        )
        if not actor.is_named:
            raise Misfit
        return TakeSide(actor, side)

    def treat(self, slots: Slots) -> Command:
        return UseSkill(slots.actor(), slots.one("TRAIT"), manner_of(slots), slots.one("target"))

    def take_a_quirk(self, slots: Slots) -> Command:
        if not slots.actor().is_named:
            raise Misfit
        return SetState(slots.actor(), " ".join(slots.typed("QUIRK", "STOCK_OF", "TITLE")))

    def tonight(self, slots: Slots) -> Command:
        game = slots.one("GAME")
        if not (slots.kind("TONIGHT") or (slots.kind("GENRE") and game != "d100")):
            raise Misfit  # "d100 de Investigação" is a roll
        return Tonight(game)
