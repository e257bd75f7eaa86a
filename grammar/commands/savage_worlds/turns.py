"""The order of a fight, the game night and the clock."""

from grammar.commands.base import UNSAID, Actor, ByActor, Command, Inquiry, Manner
from grammar.commands.parts import manner_of, target_of
from grammar.commands.slots import Misfit, Slot, Slots, by_its_actor, flag, just


class Deal(Command):
    people: Actor | None = None
    left_out: bool = False
    starts_a_battle: bool = False  # said with no word of cards
    one_card: bool = False  # which may be meant for a latecomer
    is_a_new_fight: bool = False  # and not only a new round
    incidental = ("starts_a_battle", "one_card", "is_a_new_fight")


class NextTurn(Command):
    pass


class EndCombat(Command):
    pass


class Join(ByActor):
    joins: bool


class Interrupt(ByActor):
    target: Actor | None
    manner: Manner


class GiveCard(ByActor):
    receiver: Actor


class KeepCard(ByActor):
    pass


class DrawCard(ByActor):
    card: str


class ShowTracker(Inquiry):
    pass


class NumberedRound(Command):
    number: int


class EndSession(Inquiry):
    pass


class NewSession(Command):
    pass


class PassTime(Command):
    minutes: int
    resting: Actor = UNSAID
    incidental = ("resting",)


def _is_for_many(slots: Slots) -> bool:
    return bool(slots.kind("TO_ALL")) or any(
        one.each or one.everyone for one in slots.all("people", "subject")
    )


class Turns:
    next_turn = just(NextTurn)
    end_combat = just(EndCombat)
    tracker = just(ShowTracker)
    end_session = just(EndSession)
    new_session = just(NewSession)
    keep_card = by_its_actor(KeepCard)

    def draw_card(self, slots: Slots) -> Command:
        if not 2 <= slots.one("NUMBER", default=2) <= 10:
            raise Misfit("As cartas vão do 2 ao 10, e depois vêm valete, dama, rei e ás.")
        card = "CURINGA" if slots.kind("JOKER") else f"{slots.one('COURT', 'NUMBER')}{slots.one('SUIT')}"
        return DrawCard(slots.actor(), card)

    new_fight = flag("new_fight")

    def deal(self, slots: Slots) -> Command:
        people = slots.one("people")
        one_card = bool(slots.kind("ACTION_CARD")) and not _is_for_many(slots)
        is_new = bool(slots.kind("new_fight"))
        return Deal(
            people, bool(slots.kind("WITHOUT")), is_new or bool(slots.kind("START")), one_card, is_new
        )

    def fight_between(self, slots: Slots) -> Command:
        if not ((people := slots.one("people")).each or people.candidates):
            raise Misfit  # "combate com ela" is only talk
        return Deal(people, starts_a_battle=True, is_a_new_fight=True)

    def card_for_each(self, slots: Slots) -> Command:
        if not _is_for_many(slots):
            raise Misfit  # one card starts no fight
        return self.deal(slots)

    def join(self, slots: Slots) -> Command:
        return Join(slots.one("target") or slots.actor(), bool(slots.kind("ENTER", "JOIN", "PUT", "INCLUDE")))

    def interrupt(self, slots: Slots) -> Command:
        return Interrupt(slots.actor(), target_of(slots), manner_of(slots))

    def give_card(self, slots: Slots) -> Command:
        return GiveCard(slots.actor(), slots.one("target"))

    def numbered_round(self, slots: Slots) -> Command:
        return NumberedRound(int(slots.one("ORDINAL", "NUMBER")))

    def pass_time(self, slots: Slots) -> Command:
        return PassTime(sum(slots.all("span")), slots.one("subject", default=UNSAID))

    def span(self, slots: Slots) -> Slot:
        return Slot("span", slots.one("NUMBER", default=1) * int(slots.one("MINUTES")))
