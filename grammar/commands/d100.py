"""The d100 system's own phrases. Its tests are ordinary rolls."""

from grammar.commands.base import PLAINLY, Actor, ByActor, Candidates, Command, Manner, Rating, StatedPick
from grammar.commands.parts import target_of
from grammar.commands.savage_worlds.rolls import Support
from grammar.commands.slots import Misfit, Slot, Slots, by_its_actor, passed_on
from rules.names import Resource

_METHOD_VERBS = {
    "CONFESS": ("Confissão",),
    "FAST": ("Jejum de alimento", "Jejum sensorial", "Jejum de violência"),
    "ATONE": ("Penitência",),
    "MARTYR": ("Martírio",),
    "SACRIFICE": ("Sacrifício",),
}


class D100Command(ByActor):
    """In a group, it is only for those who have a d100 sheet."""


class SpendLuck(D100Command):
    amount: int | None
    enough_to_pass: bool = False
    trait: Candidates = ()
    level: str = ""


class Push(D100Command):
    trait: Candidates = ()
    faces: tuple[int, ...] = ()


class Inspire(D100Command):
    amount: int = 1
    trait: Candidates = ()
    face: str = ""
    faces: tuple[int, ...] = ()


class Rejudge(D100Command):
    manner: Manner


class ChooseNumbers(D100Command):
    numbers: tuple[int, ...]


class Calm(D100Command):
    target: Actor


class Rest(D100Command):
    kind: str = ""
    eats: bool = False
    pastime: bool = False


class Regain(D100Command):
    method: Candidates
    times: int | None = None
    victim: Actor | None = None


class Improve(D100Command):
    trait: Candidates = ()


class LevelUp(D100Command):
    pass


class ChangeSv(D100Command):
    tenths: int
    is_total: bool = False


class Fill(Command):
    ratings: tuple[Rating, ...]
    picks: tuple[StatedPick, ...]


class Swap(Command):
    one: Candidates
    other: Candidates


class ChooseOrigin(Command):
    name: str


class GrantExtra(Command):
    points: int


class Finish(Command):
    overruled: bool = False


class D100:
    paying = passed_on("paying", "PAYER")
    level_up = by_its_actor(LevelUp)

    def push(self, slots: Slots) -> Command:
        return Push(slots.actor(), slots.one("TRAIT", default=()))

    def push_now(self, slots: Slots) -> Command:
        push: Command = slots.children[0]
        return push

    def inspire(self, slots: Slots) -> Command:
        trait = slots.one("again", default=slots).one("TRAIT", default=())
        tosses = slots.kind("ROLL") and not trait and not slots.kind("again")
        if tosses and not slots.kind("FACE"):
            raise Misfit  # "joga uma moeda" may be any coin
        return Inspire(slots.actor(), slots.one("NUMBER", default=1), trait, slots.one("FACE", default=""))

    def stress_numbers(self, slots: Slots) -> Command:
        return ChooseNumbers(slots.actor(), tuple(slots.all("NUMBER")))

    numbers_alone = stress_numbers

    def calm(self, slots: Slots) -> Command:
        if trait := slots.one("TRAIT"):
            return Support(slots.actor(), slots.one("target"), trait, PLAINLY)
        return Calm(slots.actor(), slots.one("target"))

    def rest(self, slots: Slots) -> Command:
        eats, pastime = bool(slots.kind("EAT", "EATING")), bool(slots.kind("PASTIME"))
        return Rest(slots.actor(), slots.one("REST_KIND", default=""), eats, pastime)

    def regain(self, slots: Slots) -> Command:
        method = (
            slots.one("METHOD") or tuple(slots.all("FASTED")) or _METHOD_VERBS[slots.kind(*_METHOD_VERBS)]
        )
        if slots.one("RESOURCE", default=Resource.PE) != Resource.PE:
            raise Misfit("Jejuns e sacrifícios só devolvem PE.")
        return Regain(slots.actor(), method, slots.one("NUMBER"), target_of(slots))

    def improve(self, slots: Slots) -> Command:
        return Improve(slots.actor(), slots.one("TRAIT", default=()))

    def change_sv(self, slots: Slots) -> Command:
        tenths = round(10 * slots.one("decimal", "NUMBER"))
        verb = slots.kind("GAIN", "LOSE", "SUFFER", "REGAIN", "SPEND")
        return ChangeSv(slots.actor(), -tenths if verb in ("LOSE", "SPEND") else tenths, not verb)

    def d100_fill(self, slots: Slots) -> Command:
        return Fill(tuple(slots.all("rating")), tuple(slots.all("pick")))

    def d100_swap(self, slots: Slots) -> Command:
        return Swap(*slots.all("TRAIT"))

    def d100_origin(self, slots: Slots) -> Command:
        return ChooseOrigin(slots.one("NEW_NAME"))

    def d100_extra(self, slots: Slots) -> Command:
        return GrantExtra(slots.one("NUMBER"))

    def d100_done(self, slots: Slots) -> Command:
        return Finish(bool(slots.kind("ANYWAY")))

    def spend_luck(self, slots: Slots) -> Command:
        enough, trait = slots.all("enough"), slots.one("TRAIT", default=())
        lowers = slots.kind("LOWER") and (
            enough or slots.kind("TESTED", "BY_MEANS") or not slots.kind("NUMBER")
        )
        if not (
            slots.kind("SPEND") or lowers or ((enough or slots.kind("DRAW_ON")) and slots.kind("NUMBER"))
        ):
            raise Misfit
        wants_enough = bool(enough) or (bool(lowers) and not slots.kind("NUMBER"))
        return SpendLuck(slots.actor(), slots.one("NUMBER"), wants_enough, trait, max(enough, default=""))

    def luck_now(self, slots: Slots) -> Command:
        return SpendLuck(slots.actor(), slots.one("NUMBER"))

    def enough(self, slots: Slots) -> Slot:
        return Slot("enough", slots.one("LEVEL", default=""))
