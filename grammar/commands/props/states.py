"""States that the table names, how long they last, and what is paid each round."""

from grammar.commands.base import Actor, ByActor, Command, Inquiry, Repeatable
from grammar.commands.parts import RESOURCES, target_of
from grammar.commands.resources import adjustment
from grammar.commands.slots import Misfit, Slot, Slots
from grammar.lexing.scanner import name_key
from grammar.lexing.spelling import frequency
from rules.dice.expression import Expression
from rules.names import Resource
from rules.records import Record

_VERBS = ("LOSE", "SUFFER", "REGAIN", "GAIN", "SPEND")
_EFFECTS = ("CONDITION", "AFFLICTION", "OWN_STATE", "STATE_NOUN", "AILING", "SPELL", "LASTING")


class Duration(Record):
    amount: Expression | None  # None for the rest of the fight
    minutes: int = 0  # in each unit; 0 for rounds


class Price(Record):
    amount: Expression
    resource: str = ""  # empty for damage
    sign: int = -1


class SetState(Repeatable):
    """All that a bare condition of the book is not: it has no rule, or a duration, or a price."""

    condition: str  # empty for a price alone
    duration: Duration | None = None
    price: Price | None = None
    is_doubtful: bool = False  # the word may only describe a moment: "fica parada"


class LiftState(Repeatable):
    condition: str  # empty for whichever the table has named


class EndCost(ByActor):
    resource: str | None  # empty for damage, and None for every cost


class ShowEffects(Inquiry):
    name: str  # of a state or a power; empty for all
    people: Actor | None = None


class Rank(Inquiry):
    """Who has a resource, from the one who has most or least. For Ferimentos, the d100 counts lost Vida."""

    resource: str
    utmost: str = ""


class ShowPenalty(Inquiry):
    people: Actor


def participles(slots: Slots) -> list[str]:
    """In the masculine singular, as the book names its conditions."""
    words = (one.lower().removesuffix("s") for one in slots.all("PARTICIPLE"))
    return [f"{word[:-1]}o".capitalize() for word in words]


def state_name(state: Slots) -> str:
    name: str = state.one("AFFLICTION", "OWN_STATE", "STATE_NAME")
    return name


def named_states(slots: Slots, bearer: Actor) -> list[str]:
    """A bare adjective is mere talk of oneself ("tô cego"), and a hindrance when it is gained or taken."""
    names = []
    for state in slots.all("named_state"):
        is_bare = state.kind("AFFLICTION") and not state.kind("A_STATE")
        if (
            is_bare
            and slots.kind("GAIN", "GIVE", "ADD", "LOSE", "TAKE", "DELETE")
            and not slots.kind("lasts", "price")
        ):
            raise Misfit
        is_of_the_game = (
            slots.kind("lasts", "price")
            or state.kind("OWN_STATE")
            or (state.kind("A_STATE") and not slots.kind("STAY"))
        )
        if not (bearer.is_named or is_of_the_game):
            raise Misfit
        names.append(state_name(state))
    return names


def _payer(slots: Slots) -> Actor:
    if (target := target_of(slots)) and slots.kind("subject"):
        raise Misfit  # "Ana gasta 1 PP por rodada no Bruno"
    return target or slots.actor()


def _price(said: Slots, verb: str, bearer: Actor) -> Price:
    if not (amount := said.one("amount")):
        if verb != "SUFFER" and not (said.kind("HURTING") and verb in ("", "LOSE")):
            raise Misfit(
                "Diga o que muda a cada rodada, como em “perde 1 de Vida por rodada”." if verb else ""
            )
        return Price(said.one("expression"))
    if not (verb := verb or {"MINUS": "LOSE", "PLUS": "GAIN"}.get(amount.kind("MINUS", "PLUS"), "")):
        raise Misfit(f"Não sei se isso é ganhar ou perder {amount.one(*RESOURCES)}.")
    change = adjustment(bearer, verb, amount)
    return Price(change.amount, change.resource, change.sign)


class States:
    def named_state(self, slots: Slots) -> Slot:
        return Slot("named_state", slots)

    def round_price(self, slots: Slots) -> Slot:
        return Slot("price", slots)

    def lasts(self, slots: Slots) -> Slot:
        if slots.kind("FOR_THE_FIGHT"):
            return Slot("lasts", Duration(None))
        return Slot(
            "lasts", Duration(slots.one("expression", default=1), int(slots.one("MINUTES", default=0)))
        )

    def open_state(self, slots: Slots) -> list[Command]:
        bearer, duration = target_of(slots) or slots.actor(), slots.one("lasts")
        word = slots.said("PARTICIPLE", "TIMED_STATE")
        # A capital makes a state's name of a word, but not of what may be a slip.
        is_marked = (word.istitle() and frequency(name_key(word))) or slots.kind("AS_BEING")
        if not bearer.is_named or (
            slots.kind("PARTICIPLE", "TIMED_STATE") and duration and duration.minutes and not is_marked
        ):
            raise Misfit  # "fica conversando por 10 minutos"
        is_doubtful = not (duration or is_marked or slots.kind("STATE_NOUN"))
        is_a_deed = slots.said("PARTICIPLE").endswith("ndo")
        is_a_change = slots.said("STAY", "BECOME").lower() in ("fica", "ficam") or word.istitle()
        if is_doubtful and (is_a_deed or not is_a_change):
            raise Misfit
        names = [*slots.all("CONDITION", "STATE_NOUN"), *map(state_name, slots.all("named_state"))]
        names += [*participles(slots), *slots.all("TIMED_STATE")]
        return [SetState(bearer, name, duration, is_doubtful=is_doubtful) for name in names]

    def paying_verb(self, slots: Slots) -> Slot:
        return Slot("paying_verb", slots.one("PAYING") or slots.kind(*_VERBS) or "SPEND")

    def ongoing_cost(self, slots: Slots) -> Command:
        bearer, verb = _payer(slots), slots.one("paying_verb", default="")
        names = [*slots.all("CONDITION", "AFFLICTED"), *named_states(slots, bearer)] or slots.all("AILING")
        if verb and verb not in _VERBS:  # "sangra" and "queima" name the state too
            names, verb = names or [verb], "SUFFER"
        if len(names) > 1:
            raise Misfit("Diga um estado de cada vez, com o que ele custa por rodada.")
        if not (verb or bearer.is_named):
            raise Misfit
        # "Tá sangrando, 1 de Vida por rodada" can only be a loss, but a state of the table's may be a boon.
        amount = slots.one("price").one("amount")
        is_harmful = names and not (amount and (amount.kind("PLUS", "MINUS") or slots.kind("named_state")))
        price = _price(slots.one("price"), verb or ("SUFFER" if is_harmful else ""), bearer)
        return SetState(bearer, names[0] if names else "", slots.one("lasts"), price)

    def kept_up(self, slots: Slots) -> Command:
        bearer, verb = _payer(slots), slots.one("paying_verb", default="SPEND")
        if verb not in ("SPEND", "LOSE"):
            raise Misfit
        return SetState(
            bearer, state_name(slots), slots.one("lasts"), _price(slots.one("price"), verb, bearer)
        )

    def end_cost(self, slots: Slots) -> Command:
        return EndCost(slots.actor(), "" if slots.kind("HURTING") else slots.one(*RESOURCES))

    def state_passes(self, slots: Slots) -> Command:
        return LiftState(slots.actor(), slots.one("STATE_NOUN", "RESTORED", "OWN_STATE"))

    def show_effects(self, slots: Slots) -> Command:
        name = slots.one(*_EFFECTS, default="")
        if not (slots.kind("SOME_EFFECTS") or (name and slots.kind("HOW_LONG", "QUESTION_MARK"))):
            raise Misfit
        return ShowEffects(name, slots.one("subject"))

    def who_bears(self, slots: Slots) -> Command:
        return ShowEffects(slots.one(*_EFFECTS, default=""))

    def who_is_worst(self, slots: Slots) -> list[Command]:
        worst = Rank(slots.one(*RESOURCES, "WORN", default=Resource.WOUNDS), slots.one("UTMOST", default=""))
        return [worst, *map(ShowEffects, slots.all("CONDITION"))]

    def show_penalty(self, slots: Slots) -> Command:
        if not slots.kind("subject"):
            raise Misfit
        return ShowPenalty(slots.one("subject"))
