"""The builders of a sheet's parts: its figures, its lists, and what is named with no label."""

from typing import Literal

from grammar.commands.base import Rating, StatedDie, StatedPick
from grammar.commands.description import GearFigure, Mention
from grammar.commands.slots import Misfit, Slot, Slots, flag, passed_on
from rules.records import Record

LEAST_ATTRIBUTE = 10  # of the d100
_SEVERITIES: dict[str, Literal["Menor", "Maior"]] = {"m": "Menor", "M": "Maior"}


class TheRest(Record):
    """The value of all that a sheet does not state."""

    value: StatedDie | int
    is_of_skills_too: bool


class WrittenList(Record):
    heading: Literal["powers", "abilities", "notes", "concept", ""]  # empty for a field that no sheet has
    label: str
    texts: tuple[str, ...]


def _pick(kind: Literal["edge", "hindrance", "gear", "unique"], slots: Slots) -> Slot:
    text = slots.one(kind.upper(), "ITEM", "QUERY")
    note = ", ".join(slots.all("EDGE_CHOICE", "NOTE"))
    return Slot("pick", StatedPick(kind, text, slots.one("SEVERITY"), note, slots.one("NUMBER", default=1)))


class SheetParts:
    born = passed_on("born", "RACE")
    headed_race = passed_on("headed_race", "RACE")
    of_armor = passed_on("of_armor", "NUMBER")
    maximum = passed_on("maximum", "NUMBER")
    section_end = flag("section_end")
    sheet_colon = flag("sheet_colon")
    sheet_pause = flag("sheet_pause")

    def all_attributes(self, slots: Slots) -> Slot:
        if slots.one("NUMBER", default=LEAST_ATTRIBUTE) < LEAST_ATTRIBUTE:
            raise Misfit  # "colete +2 em todos"
        is_of_skills_too = slots.said("EVERYTHING_AT", "IN_EVERYTHING").lower() in (
            "tudo",
            "tudo em",
            "em tudo",
        )
        return Slot("all_attributes", TheRest(slots.one("die", "NUMBER"), is_of_skills_too))

    def heading(self, slots: Slots) -> Slot:
        return Slot("heading", slots.one("LEADS_TO", "HEADING"))

    def mention(self, slots: Slots) -> Slot:
        text = slots.said("PHRASE", "COUNTED", "REMARK", "EDGE", "HINDRANCE")
        noun = slots.one("PHRASE", "COUNTED", default="remark" if slots.kind("REMARK") else "pick")
        note = ", ".join(slots.all("EDGE_CHOICE", "NOTE"))
        if note.endswith("%") and note[:-1].strip().isdigit():  # "Furtividade (55%)"
            return Slot("rating", Rating(text, int(note[:-1]), is_free_text=True))
        is_played_by = text.lower().startswith(("jogador ", "jogadora "))
        mention = Mention(
            text,
            slots.one("NUMBER"),
            slots.one("SEVERITY") or _SEVERITIES.get(note),
            "" if note in _SEVERITIES else note,
            "concept" if is_played_by else "",
            noun=noun,
        )
        return Slot("mention", mention)

    def age(self, slots: Slots) -> Slot:
        return Slot("mention", Mention(f"{slots.one('NUMBER')} anos", expected="concept"))

    def weapon_dice(self, slots: Slots) -> Slot:
        return Slot("figure", "+".join(f"1d{sides}" for sides in slots.all("NUMBER")))

    def gear_figure(self, slots: Slots) -> Slot:
        numbers = slots.all("NUMBER")
        match slots.kind("figure", "BULLETS", "TO_HIT", "SEVERITY", "WEAPON_FIGURE", "ITS_BONUS"):
            case "figure":
                figure = GearFigure("damage", slots.one("figure"))
            case "BULLETS":
                figure = GearFigure(slots.one("BULLETS"), slots.said("BULLETS"), numbers[0])
            case "TO_HIT":
                figure = GearFigure("skill", "", numbers[0])
            case "SEVERITY":
                figure = GearFigure("severity", slots.one("SEVERITY"))
            case "WEAPON_FIGURE" if slots.said("WEAPON_FIGURE").lower() == "pá":
                raise Misfit
            case "WEAPON_FIGURE":
                figure = GearFigure("other", f"{slots.one('WEAPON_FIGURE')} {numbers[0]}")
            case "ITS_BONUS":
                figure = GearFigure("other", slots.one("ITS_BONUS"))
            case _:
                figure = GearFigure("other", "/".join(map(str, numbers)) if numbers[1:] else f"+{numbers[0]}")
        return Slot("gear_figure", figure)

    def rating(self, slots: Slots) -> Slot:
        label = slots.one("FIELD", "OWN_SKILL") or slots.one("CURRENCY")
        rating = Rating(
            label + "".join(f" ({note})" for note in slots.all("NOTE")),
            slots.one("die", "signed", "decimal", "NUMBER"),
            slots.one("maximum"),
            is_free_text=bool(slots.kind("OWN_SKILL")),
            armor=slots.one("of_armor"),
            is_signed=bool(slots.kind("signed")),
        )
        return Slot("rating", rating)

    def figure_first(self, slots: Slots) -> Slot:
        value, is_free = slots.one("die", "NUMBER"), bool(slots.kind("PHRASE"))
        labels = slots.typed("FIELD", "TRAIT", "PHRASE") or slots.all("RESOURCE", "BENE", "LUCK", "BURDEN")
        return Slot("ratings", tuple(Rating(label, value, is_free_text=is_free) for label in labels))

    def aside(self, slots: Slots) -> Slot:
        notes = "".join(f" ({note})" for note in slots.all("SEVERITY", "NOTE"))
        return Slot("aside", slots.one("QUERY", "ITEM") + notes)

    def written_list(self, slots: Slots) -> Slot:
        heading, label = slots.one("HEADING", default=""), slots.one("ODD_HEADING", default="")
        return Slot("written_list", WrittenList(heading, label, tuple(slots.all("aside"))))

    def edge(self, slots: Slots) -> Slot:
        return _pick("edge", slots)

    def hindrance(self, slots: Slots) -> Slot:
        return _pick("hindrance", slots)

    def gear(self, slots: Slots) -> Slot:
        return _pick("gear", slots)

    def unique(self, slots: Slots) -> Slot:
        return _pick("unique", slots)
