"""A sheet in one line, and more of one that is already at the table."""

import re

from grammar.commands import evidence
from grammar.commands.base import ByActor, Command, Rating, StatedPick
from grammar.commands.description import Description, Mention
from grammar.commands.sheet_parts import TheRest, WrittenList
from grammar.commands.slots import Misfit, Slot, Slots, passed_on
from grammar.lexing.spans.openings import Opening
from rules.records import replace

# Capitals make any words a cheap name: "REGISTRE O PERSONAGEM Osvaldo". "NPC 2" is a name; "2" is not.
_NO_NAME = re.compile(
    r"((o|a|um|uma) )?(personagem|npc|pnj|ve[íi]culo|contador|relógio|tabela|cri[ae]) \D|\d+$", re.IGNORECASE
)
_KINDS = ("ROLE", "ALLEGIANCE", "STANDING", "RANK", "CLASS", "RACE", "headed_race", "BY_THE_DICE")
# Only these show where a name of any words has ended.
_AFTER_A_NAME = (
    "sheet_colon",
    "sheet_pause",
    "section_end",
    "heading",
    "ROLE",
    "ALLEGIANCE",
    "RACE",
    *evidence.FIGURES,
)


class Create(Command):
    name: str
    count: int = 1
    role: str | None = None
    ratings: tuple[Rating, ...] = ()
    picks: tuple[StatedPick, ...] = ()
    rank: str | None = None
    character_class: str = ""
    race: str = ""
    mentions: tuple[Mention, ...] = ()
    lists: tuple[WrittenList, ...] = ()
    side: str = ""
    standing: str = ""  # the role that "npc" or "vilão" suggests
    concept: str = ""
    race_adds_dice: bool = False  # in prose, a stated die has the race in it already
    rolls_attributes: bool = False
    other_attributes: TheRest | None = None
    is_anybodys: bool = False  # nothing says whether it is a player's or the game master's


class Describe(ByActor):
    """More of a sheet that is already at the table."""

    more: Create
    may_be_a_blow: bool = False  # in a fight, "Ana espada 2d6" may be one


def _sheet(name: str, slots: Slots, told: Description) -> Create:
    roles = slots.all("ROLE")
    is_a_creature = {"d100", "extra"} == set(roles)
    return Create(
        name,
        slots.one("count", default=1),
        "d100"
        if is_a_creature
        else slots.one("ROLE", too_many="A ficha traz mais de um tipo de personagem."),
        told.ratings,
        tuple(slots.all("pick")),
        slots.one("RANK", too_many="A ficha traz mais de um Estágio."),
        slots.one("CLASS", default="", too_many="A ficha traz mais de uma classe."),
        slots.one("RACE", "born", "headed_race", default="", too_many="A ficha traz mais de uma raça."),
        told.mentions,
        tuple(slots.all("written_list")),
        slots.one("ALLEGIANCE", default="", too_many="A ficha traz mais de um lado."),
        max(slots.all("STANDING"), default="extra" * is_a_creature),
        race_adds_dice=bool(slots.kind("headed_race")),
        rolls_attributes=bool(slots.kind("BY_THE_DICE")),
        other_attributes=slots.one(
            "all_attributes", too_many="A ficha traz dois valores para os outros atributos."
        ),
    )


def _check_name(slots: Slots, name: str) -> None:
    types = [slot.type for slot in slots.children]
    following = next(iter(types[types.index("NEW_NAME") + 1 :]), "sheet_colon")
    has_figures = slots.kind(*evidence.FIGURES)
    if following not in _AFTER_A_NAME or (following == "RACE" and not has_figures):
        raise Misfit  # "o Chefe Anão" is all name
    is_a_sheet = (
        has_figures or slots.kind("ROLE", "ALLEGIANCE", "STANDING", "BY_THE_DICE", "pick") or name.istitle()
    )
    if slots.kind("aside", "mention", "written_list", "gear_figure") and not is_a_sheet:
        raise Misfit  # "adiciona um bene, ele merece"
    if _NO_NAME.match(name) or (slots.kind("born") and not name.istitle()):  # "o orc chefe" is all name
        raise Misfit
    if name.lower() in ("carta selvagem", "extra", "extras") and not slots.kind("CREATE"):
        raise Misfit
    if slots.kind("SPAWN") and not has_figures and ("d100" in slots.all("ROLE") or name.islower()):
        raise Misfit  # "faz Sorte: d100" rolls


class NewSheets:
    onto = passed_on("onto", "people")

    def sheets(self, slots: Slots) -> list[Command]:
        return slots.children

    def create(self, slots: Slots) -> Create:
        _check_name(slots, name := slots.one("NEW_NAME"))
        bare, _, bracket = name.removesuffix(")").partition(" (")
        if name.endswith(")") and bracket.islower():  # "Iracema (enfermeira)", but "Zé (o Torto)"
            name, slots = (
                bare,
                Slots((Slot("mention", Mention(bracket, expected="concept")), *slots.children)),
            )
        sheet = _sheet(name, slots, Description(slots, "who", in_prose=not slots.kind("section_end")))
        is_anybody = slots.one("count") == 1 and name.islower() and not sheet.role  # "um guarda"
        return replace(sheet, standing=sheet.standing or "extra" * is_anybody)

    def named_by_standing(self, slots: Slots) -> Create:
        if not slots.one("NEW_NAME").istitle():
            raise Misfit
        return self.create(slots)

    def opened(self, slots: Slots) -> Create:
        opening: Opening = slots.one("OPENING")
        concept = (
            Mention(text, expected="concept" if any(map(str.isdigit, text)) else "who")
            for text in opening.concept
        )
        slots = Slots((
            Slot("count", opening.how_many),
            *(Slot(*kind) for kind in opening.kinds),
            *(Slot("mention", one) for one in concept),
            Slot("sheet_pause", True),
            *slots.children,
        ))  # fmt: skip
        told = Description(slots, "who")
        if not (opening.is_of_a_character and evidence.makes_a_sheet(slots, told, opening)):
            raise Misfit
        sheet = _sheet(opening.name, slots, told)
        standing = sheet.standing or "extra" * (opening.whose in ("master", "leader"))
        is_anybodys = opening.whose in ("", "leader") and not (sheet.standing or sheet.side)
        return replace(sheet, standing=standing, is_anybodys=is_anybodys)

    def describe(self, slots: Slots) -> Command:
        actor = slots.one("onto") or slots.actor()
        told, verb = Description(slots, "held"), evidence.verb_of(slots)
        if slots.kind(*_KINDS) or not (actor.is_named and evidence.describes(slots, told, verb)):
            raise Misfit
        is_plain = verb in ("held", "gear", "got") or slots.kind("WRITE", "GIVE") or told.ratings
        return Describe(
            actor,
            _sheet("", slots, told),
            not is_plain and any(one.has_dice and "Tiros" not in one.note for one in told.mentions),
        )
