"""Stated damage, conditions, recovering and healing."""

from grammar.commands.base import PLAINLY, Actor, ByActor, Candidates, Command, Manner, Repeatable
from grammar.commands.parts import SPOTS, manner_of, target_of
from grammar.commands.props.states import LiftState, SetState, named_states
from grammar.commands.resources import spoken_together
from grammar.commands.slots import Misfit, Slot, Slots, passed_on
from rules.dice.expression import Expression, has_dice
from rules.names import Condition
from rules.records import replace

ANY_COVER = "Cobertura"
_NO_VICTIM = "Diga quem leva o dano, como em “8 de dano na Ana”."

MOST_BARE_DAMAGE = 49


class TakeDamage(Repeatable):
    amount: Expression
    ap: int | None = None
    manner: Manner = PLAINLY
    spot: str = ""  # where it lands, if that is not among the catalog's
    causes: tuple[str, ...] = ()  # as the tags that armor and abilities ask for
    weapon: Candidates = ()

    incidental = ("causes", "weapon")  # "mordida" and "granada" may be either


class SetCondition(Repeatable):
    condition: str
    on: bool


class Recover(Repeatable):
    condition: str  # empty for whichever is the most urgent
    trait: Candidates
    manner: Manner
    may_be_plain: bool = False  # "pra me soltar" may be about a rope
    incidental = ("may_be_plain",)


class Heal(Repeatable):
    target: Actor | None  # None for oneself
    manner: Manner
    only_stabilise: bool = False


class HealNaturally(ByActor):
    manner: Manner


def _bearer(slots: Slots) -> Actor:
    if slots.kind("I_AM_AFFLICTED", "I_AM_RELIEVED"):
        return Actor(first_person=True)
    return target_of(slots) or slots.actor()


def _damage_to(victim: Actor, slots: Slots) -> TakeDamage:
    manner, spot = manner_of(slots), slots.one("SPOT", default="")
    if (spot,) in SPOTS:
        manner, spot = replace(manner, options=(*manner.options, (spot,))), ""
    return TakeDamage(
        victim,
        slots.one("expression"),
        slots.one("piercing"),
        manner,
        spot,
        tuple(slots.all("cause")),
        slots.one("THING", default=()),
    )


class Harm:
    cause = passed_on("cause", "HARMFUL")

    def take_damage(self, slots: Slots) -> Command:
        if spoken_together(slots) not in ("", "SUFFER"):
            raise Misfit
        amount = slots.one("expression")
        if isinstance(amount, int) and amount > MOST_BARE_DAMAGE and slots.said("SUFFER").startswith("receb"):
            return self.doubtful_damage(slots)  # "cada um recebe 1500"
        return _damage_to(slots.actor(), slots)

    def doubtful_damage(self, slots: Slots) -> Command:
        raise Misfit("Não sei se isso é dano. Se for, diga como em “Ana leva 8 de dano”.")

    def quick_damage(self, slots: Slots) -> Command:
        victim = slots.one("target", "for_whom", "subject", "owner")
        has_a_spot = slots.kind("SPOT") or any(names in SPOTS for names in slots.all("option"))
        if not victim and has_a_spot:  # "no peito do Ogro"
            victim = slots.one("source")
        if not victim and slots.kind("source"):
            raise Misfit(_NO_VICTIM)
        if not victim:
            raise Misfit
        return _damage_to(victim, slots)

    def bare_damage(self, slots: Slots) -> Command:
        """With no word for damage, only its usual dice or PA show that it is: "2d6 no Ogro"."""
        amount = slots.one("expression")
        is_a_test = any(str(amount).partition("+")[0].endswith(die) for die in ("d20", "d30", "d100"))
        if not (slots.kind("piercing") or (has_dice(amount) and not is_a_test)):
            raise Misfit
        return self.quick_damage(slots)

    def the_wounded(self, slots: Slots) -> Slot:
        return Slot("for_whom", Actor(everyone=True, as_a_group=True))

    def dealt_damage(self, slots: Slots) -> Command:
        if not slots.kind("target", "for_whom"):
            raise Misfit(_NO_VICTIM)
        is_to_oneself = any(one.reflexive for one in slots.all("target", "for_whom"))
        return self.quick_damage(
            slots.without("target").without("for_whom") if is_to_oneself else slots.without("subject")
        )

    def told_damage(self, slots: Slots) -> Command:
        return _damage_to(slots.one("target"), slots)

    def hurled_at(self, slots: Slots) -> Slot:
        return Slot("hurled_at", self.told_damage(slots))

    def share(self, slots: Slots) -> Slot:
        return Slot("share", self.quick_damage(slots))

    def spread_damage(self, slots: Slots) -> list[Command]:
        shares = slots.all("share")
        if len({share.ap is None for share in shares}) > 1:
            raise Misfit("Não sei se o PA vale para todos. Diga um dano por linha.")
        return shares

    def set_condition(self, slots: Slots) -> list[Command]:
        names = slots.all("CONDITION", "SCENERY", "AFFLICT", "AFFLICTED", "I_AM_AFFLICTED")
        names += [Condition.BOUND] * bool(slots.kind("BIND", "SHACKLE"))
        bearer, duration = _bearer(slots), slots.one("lasts")
        states = [SetState(bearer, name, duration) for name in named_states(slots, bearer)]
        return [
            *(
                SetState(bearer, name, duration) if duration else SetCondition(bearer, name, on=True)
                for name in names or [Condition.DEAD] * (not states)
            ),
            *states,
        ]

    def lift_condition(self, slots: Slots) -> list[Command]:
        names = slots.all("CONDITION", "RELIEVE", "RELIEVED", "I_AM_RELIEVED")
        bearer = _bearer(slots)
        states = [LiftState(bearer, name) for name in named_states(slots, bearer)]
        names = names or [Condition.INCAPACITATED] * (not states)
        return [*(SetCondition(bearer, name, on=False) for name in names), *states]

    def unbind(self, slots: Slots) -> Command:
        return SetCondition(_bearer(slots), Condition.BOUND, on=False)

    def wears_off(self, slots: Slots) -> Command:
        return SetCondition(slots.actor(), slots.one("AILING"), on=False)

    def puts_out(self, slots: Slots) -> Command:
        if slots.one("AILING") != Condition.BURNING:
            raise Misfit
        return SetCondition(slots.one("source"), Condition.BURNING, on=False)

    def take_cover(self, slots: Slots, on: bool = True) -> Command:
        actor, name = slots.actor(), slots.one("CONDITION", default=ANY_COVER)
        if not name.startswith(ANY_COVER) or not (actor.is_named or actor.first_person):
            raise Misfit
        return SetCondition(actor, name, on)

    def leave_cover(self, slots: Slots) -> Command:
        return self.take_cover(slots, on=False)

    def recover(self, slots: Slots) -> Command:
        condition = "rage" if slots.kind("RESIST") else slots.one("CONDITION", "AILMENT", default="")
        if slots.kind("RESIST") and slots.one("CONDITION") != Condition.BERSERK:
            raise Misfit
        trait = slots.one("TRAIT", default=())
        return Recover(
            slots.actor(), condition, trait, manner_of(slots), bool(trait and slots.kind("AILMENT"))
        )

    def heal(self, slots: Slots) -> Command:
        target = target_of(slots)
        if bool(target) == bool(slots.kind("ONESELF")):
            raise Misfit
        if slots.one("ONESELF") == "me" and slots.actor().is_named:  # "o Bruno tenta me curar"
            target = Actor(first_person=True)
        return Heal(slots.actor(), target, manner_of(slots), bool(slots.kind("STABILISE")))

    def patient(self, slots: Slots) -> Slot:
        return Slot("target", slots.one("owner", "for_whom", default=Actor(first_person=True)))

    def natural_healing(self, slots: Slots) -> Command:
        actor = slots.actor()
        if not (actor.is_named or actor.first_person or slots.kind("ROLL", "DO")):
            raise Misfit
        return HealNaturally(actor, manner_of(slots))
