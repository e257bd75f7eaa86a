"""Special abilities and sides on a sheet; the bestiary; and questions about them."""

from grammar.commands.base import ByActor, Command, Inquiry
from grammar.commands.house.templates import Arrival, BringIn, ShowTemplates
from grammar.commands.lookup import LookUp
from grammar.commands.slots import Misfit, Slot, Slots
from grammar.lexing.scanner import name_key

# With no heading or figure, these are only words: "a Ana tem medo".
_EVERYDAY = frozenset((
    "medo", "veneno", "teia", "teias", "bando", "enxame", "bafo", "halito", "sopro", "atordoar", "fraqueza",
    "fraquezas", "imune", "voo", "fear", "fly",
))  # fmt: skip


class ChangeAbility(ByActor):
    text: str
    gained: bool
    is_a_guess: bool = False  # "a Ana é destemida" may be only praise


class SetSide(ByActor):
    is_ally: bool
    role: str | None = None
    is_the_masters: bool = False  # said in so many words, so it may take a player's sheet


class ShowBestiary(Inquiry):
    kinds: tuple[str, ...] = ()


def _changes(slots: Slots, gained: bool, is_a_guess: bool = False) -> list[Command]:
    return [ChangeAbility(slots.actor(), text, gained, is_a_guess) for text in slots.all("aside")]


class Creatures:
    def innate_damage(self, slots: Slots) -> Slot:
        *count, sides = slots.all("NUMBER")
        bonus = f"{slots.one('signed'):+}" if slots.kind("signed") else ""
        return Slot(
            "figure", f"{'For+' * bool(slots.kind('STRENGTH'))}{''.join(map(str, count))}d{sides}{bonus}"
        )

    def special(self, slots: Slots) -> Slot:
        """As a stat block would print it, since one reader serves both."""
        name = slots.one("ABILITY", "ABILITY_OF", "BODY_WEAPON", "BODY_FIGURE")
        harms = " e ".join(slots.all("KIND_OF_HARM"))
        words = [name, *[f"a {harms}"] * bool(harms)]
        words += [*map(str, slots.all("figure", "NUMBER")), *(f"{one:+}" for one in slots.all("signed"))]
        return Slot("aside", " ".join((*words, *(f"({note})" for note in slots.all("SEVERITY", "NOTE")))))

    def change_ability(self, slots: Slots) -> list[Command]:
        texts = slots.all("aside")
        is_an_order = bool(slots.kind("GIVE", "WRITE", "AS_AN_ABILITY", "headed"))
        is_everyday = _EVERYDAY.issuperset(map(name_key, texts)) and not slots.kind("AS_AN_ABILITY", "headed")
        is_somebodys = slots.actor().is_named or is_an_order or slots.kind("GAIN")
        if not is_somebodys or (is_everyday and not slots.kind("GAIN", "GIVE", "WRITE")):
            raise Misfit
        is_plain = len(texts) == 1 and texts[0].isalpha() and not (is_an_order or slots.kind("GAIN"))
        return _changes(
            slots,
            not slots.kind("LOSE", "NO_LONGER"),
            is_plain or is_everyday or not (is_an_order or slots.actor().is_named),
        )

    def ability_heading(self, slots: Slots) -> Slot:
        return Slot("headed", True)

    def named_ability(self, slots: Slots) -> list[Command]:
        return _changes(slots, not slots.kind("LOSE", "NO_LONGER"))

    def taken_ability(self, slots: Slots) -> list[Command]:
        if _EVERYDAY.issuperset(map(name_key, slots.all("aside"))) and not slots.kind("headed"):
            raise Misfit  # "tira o veneno da Ana" cures her
        return _changes(slots, False)

    def set_side(self, slots: Slots) -> Command:
        is_ally = slots.one("ALLEGIANCE", "CHANGES_SIDES") == "allies"
        if not slots.actor().is_named:
            raise Misfit
        is_the_masters = slots.said("ALLEGIANCE").lower() == "do mestre" and not slots.kind("NO_LONGER")
        return SetSide(
            slots.actor(), is_ally != bool(slots.kind("NO_LONGER")), slots.one("ROLE"), is_the_masters
        )

    def show_bestiary(self, slots: Slots) -> Command:
        kinds = tuple(sorted(set(filter(None, slots.all("BEASTS", "READY_BEASTS", "BEAST_KIND")))))
        if not slots.kind("BROWSE", "READY_MADE", "READY_BEASTS", "BESTIARY"):
            raise Misfit
        return ShowBestiary(kinds)

    def show_creature(self, slots: Slots) -> Command:
        if beast := slots.one("BEAST", "CREATURE"):
            return ShowTemplates(beast[0][0])
        return ShowTemplates(slots.one("TEMPLATE"))

    def from_bestiary(self, slots: Slots) -> Command:
        return BringIn(tuple(slots.all("arrival")), bool(slots.kind("INTO_THE_FIGHT")))

    def call_creatures(self, slots: Slots) -> Command:
        if not all(one.count_said or one.further for one in slots.all("arrival")):
            raise Misfit
        return self.from_bestiary(slots)

    def creatures_alone(self, slots: Slots) -> Command:
        (names, is_plural), count = slots.one("BEAST", "CREATURE"), slots.one("NUMBER")
        if count == 1:
            raise Misfit  # "um ogro!"
        return BringIn((Arrival(names, count, is_plural=is_plural),), is_a_guess=is_plural)

    def how_hard(self, slots: Slots) -> Command:
        return LookUp(slots.one("BREAKABLE", "ANY_DOOR"), "Obstacle")

    def lore(self, slots: Slots) -> Command:
        if modifier := slots.one("SPELL_MODIFIER"):
            return LookUp(modifier, "PowerModifier")
        if condition := slots.one("CONDITION"):
            return LookUp(str(condition))
        kind = {"RACE": "Race", "ABILITY": "Ability"}.get(slots.kind("RACE", "ABILITY"), "Power")
        return LookUp(slots.one("RACE", "ABILITY", "SPELL", "SURE_SPELL") or "Humano", kind)
