"""What a roll costs."""

from grammar.commands.base import UNSAID, Actor, ByActor, Command
from grammar.commands.parts import manner_of
from grammar.commands.props.states import participles, state_name
from grammar.commands.resources import Mend
from grammar.commands.rolls import RollTrait, stakes_of
from grammar.commands.slots import Misfit, Slot, Slots, flag, passed_on
from rules.names import Resource
from rules.records import replace
from rules.stakes import Cost, Stakes

LARGEST_FLAT_LOSS = 5  # of Sanidade; "Doom Sanidade 12/30" gives a maximum
_WORSE_WHEN_GAINED = (Resource.WOUNDS, Resource.FATIGUE, Resource.STRESS, Resource.RADIATION)
_BECOMING = ("STAY", "BECOME", "TO_BECOME")
_COSTS = ("cost", "vague_cost", "open_cost")


class Provided(ByActor):
    """An order that hangs on how its actor's roll goes."""

    passes: bool
    order: Command
    undoing: tuple[Command, ...] | None = None  # once it has been played, what would take it back


class Consequences:
    def provided(self, slots: Slots) -> list[Command]:
        outcome, orders = slots.children
        listed = orders if isinstance(orders, list) else [orders]
        return [Provided(UNSAID, outcome.value == "passed", one) for one in listed]

    def provided_mend(self, slots: Slots) -> Command:
        return Provided(
            UNSAID, slots.one("OUTCOME") == "passed", Mend(slots.actor(), slots.one("expression"))
        )

    sight = flag("THEY_SEE")
    loss_if_failed = passed_on("loss_if_failed", "stated")

    def stated(self, slots: Slots) -> Slot:
        return Slot("stated", Cost(bonus=slots.one("NUMBER")))

    def stated_dice(self, slots: Slots) -> Slot:
        *numbers, last = slots.all("NUMBER")
        return Slot(
            "stated", Cost(dice=next(iter(numbers), 1), sides=last, bonus=slots.one("signed", default=0))
        )

    def cost(self, slots: Slots) -> Slot:
        amount: Cost = slots.one("stated", default=Cost(bonus=1))
        verb = slots.one("TO_SUFFER") or slots.kind("SUFFER", "LOSE", "GAIN", "MARK")
        resource = slots.one("RESOURCE", "BURDEN", "LUCK", "ONE_OF", "WORN")
        if slots.kind(*_BECOMING) and resource not in _WORSE_WHEN_GAINED:
            raise Misfit  # "fica com 1 de Vida" is what is left
        if not resource:
            if slots.kind("PLUS"):
                raise Misfit
            kinds = (*(names[0] for names in slots.all("option")), *slots.all("cause"))
            return Slot("cost", replace(amount, kinds=kinds, ap=slots.one("piercing", default=0)))
        verb = {"PLUS": "GAIN", "MINUS": "LOSE"}.get(slots.kind("PLUS", "MINUS"), verb)
        rises = verb == "GAIN" or (verb != "LOSE" and resource in _WORSE_WHEN_GAINED)
        return Slot("cost", replace(amount, resource=resource, sign=1 if rises else -1))

    def bare_cost(self, slots: Slots) -> Slot:
        """A figure with no word of what it counts is damage."""
        amount: Cost = slots.one("stated")
        verb = slots.one("TO_SUFFER") or slots.kind("SUFFER", "LOSE", "GAIN", "MARK")
        if verb in ("GAIN", "LOSE"):
            raise Misfit("Diga o que se perde ou se ganha, como em “senão perde 1d6 de Sanidade”.")
        if not (verb or amount.dice) or slots.kind(*_BECOMING):
            raise Misfit
        return Slot("cost" if verb else "vague_cost", amount)

    def state_cost(self, slots: Slots) -> Slot:
        is_open = bool(slots.kind("PARTICIPLE"))
        if slots.kind("LOSE") or slots.one("TO_SUFFER") == "LOSE" or (is_open and not slots.kind(*_BECOMING)):
            raise Misfit
        named = [*map(state_name, slots.all("named_state")), *participles(slots)]
        name = slots.one("CONDITION", "AFFLICTED") or named[0]
        return Slot(
            "open_cost" if is_open else "cost", replace(slots.one("stated", default=Cost()), condition=name)
        )

    def if_failed(self, slots: Slots) -> Slot:
        is_vague = slots.kind("vague_cost") and slots.kind("OR_INSTEAD", "LEST")
        if is_vague or (slots.kind("open_cost") and slots.kind("LEST")):
            raise Misfit  # "Lutar ou 2d6" and "pra não ficar parado" state no cost
        return Slot("if_failed", tuple(slots.all(*_COSTS)))

    def if_passed(self, slots: Slots) -> Slot:
        return Slot("if_passed", None if slots.kind("HALF") else tuple(slots.all(*_COSTS)))

    def plain_sanity_roll(self, slots: Slots) -> Command:
        return RollTrait(slots.actor(), (Resource.SANITY,), manner_of(slots), stakes=stakes_of(slots))

    def sanity_roll(self, slots: Slots) -> Command:
        losses = (*slots.all("stated"), *slots.all("loss_if_failed"))
        passed, failed = (replace(one, resource=Resource.SANITY) for one in losses)
        actor = slots.actor()
        if slots.kind("THEY_SEE") and not (actor.is_named or actor.first_person):
            actor = Actor(everyone=True, as_a_group=True)
        elif not (actor.is_named or actor.first_person or slots.kind("ROLL", "ATTEMPT", "TESTED_FOR")):
            raise Misfit  # "Sanidade 30/40" is what a sheet says
        if not (
            failed.dice or failed.bonus <= LARGEST_FLAT_LOSS or slots.kind("ROLL", "ATTEMPT", "TESTED_FOR")
        ):
            raise Misfit
        stakes = Stakes((failed,), (passed,) * bool(passed.dice or passed.bonus))
        return RollTrait(actor, (Resource.SANITY,), manner_of(slots), stakes=stakes)

    def bare_sanity_roll(self, slots: Slots) -> Command:
        """At a d100 table, "todos 1d4/1d10" is no division."""
        if not (slots.all("stated")[-1].dice and slots.actor().is_named):
            raise Misfit
        return self.sanity_roll(slots)
