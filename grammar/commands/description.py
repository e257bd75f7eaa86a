"""The parts of a sheet as they were said, with each figure given to the thing before it."""

from itertools import pairwise, takewhile
from typing import Any, Literal, cast

from grammar.commands.base import Rating
from grammar.commands.slots import Slot, Slots
from grammar.lexing.scanner import name_key
from grammar.lexing.spans import glossary
from rules.records import Record, replace

# What the words before it led one to expect. "who" holds up to the first figure, and "said" follows "é".
Expected = Literal[
    "who", "", "held", "said", "concept", "edge", "hindrance", "gear", "unique", "powers", "abilities",
    "notes",
]  # fmt: skip

A_BLOW = "Golpe"
LARGEST_MAGAZINE = 50  # more bullets than these are carried, not loaded
SKILL_VALUES = range(10, 100)
WEAPONS = ("firearm", "weapon", "claw")
_BRAWLING = ("briga", "luta", "lutar", "ataque", "agarrar", "combate", "golpe", "armas brancas")
_OF_A_REASON = ("pra", "para", "por", "porque", "pq", "pois", "pelo", "pela", "ja")
_ONLY_VERBS: dict[Any, Expected] = {"taken": "gear", "got": "held", "used": "held"}


class Mention(Record):
    """Only the sheet's system can tell what it is."""

    text: str
    count: int | None = None
    severity: Literal["Menor", "Maior"] | None = None
    note: str = ""
    expected: Expected = ""
    skill: int | None = None  # of a d100 weapon
    is_headed: bool = False  # it comes right after the word that says what it is
    # What its first word shows: one of WEAPONS, "armor", "supply", "thing", "pick" or "remark".
    noun: str = ""

    @property
    def has_dice(self) -> bool:
        words = name_key(self.note).split()
        return any(one == "d" and other.isdigit() for one, other in pairwise(words))

    @property
    def is_colour(self) -> bool:
        """A reason or a purpose: "por causa do poncho"."""
        return self.noun == "remark" and name_key(self.text).partition(" ")[0] in _OF_A_REASON

    @property
    def is_armor(self) -> bool:
        return self.noun == "armor" and any(map(str.isdigit, self.note))


class GearFigure(Record):
    kind: Literal["damage", "bullets", "shots", "skill", "severity", "other"]
    text: str
    number: int = 0


def _weapon_class(label: str) -> str:
    noun = glossary.noun(label.partition(" ")[0])
    return noun if noun in WEAPONS else ""


def _is_a_skill(part: Rating | Mention) -> bool:
    return isinstance(part, Rating) and part.is_free_text and part.value in SKILL_VALUES


def _noted(mention: Mention, text: str) -> Mention:
    return replace(mention, note=", ".join(filter(None, (mention.note, text))))


class Description:
    def __init__(self, slots: Slots, expected: Expected, in_prose: bool = True) -> None:
        self.parts: list[Rating | Mention] = []
        self._expected, self._is_headed = expected, False
        self._lists_skills = in_prose  # there, a skill needs no heading
        self._gap = ""  # the sign or joint since the last part
        for slot in slots.children:
            self._take(slot)
        self.mentions = tuple(one for one in self.parts if isinstance(one, Mention))
        self.ratings = tuple(one for one in self.parts if isinstance(one, Rating))

    def _take(self, slot: Slot) -> None:
        match slot.type:
            case "SKILLS":
                self._lists_skills = True
            case "heading":
                self._lead_to(_ONLY_VERBS.get(slot.value, slot.value), slot.value not in _ONLY_VERBS)
            case "JOINT" if (typed := Slots([slot]).said("JOINT").lower()) not in ("é", "eh"):
                self._gap = typed
            case "JOINT" if self._expected != "who":
                self._lead_to("said", False)
            case "sheet_pause" | "section_end":
                self._gap = ","
                if slot.type == "section_end" and self._expected != "who":
                    self._expected, self._is_headed = "", False
            case "rating":
                self._rate(slot.value)
            case "ratings":
                for rating in slot.value:
                    self._rate(rating)
            case "mention" | "aside":
                self._mention(Mention(slot.value) if slot.type == "aside" else slot.value)
            case "gear_figure":
                self._attach(slot.value)
                self._gap = ""

    def _lead_to(self, expected: Expected, is_a_heading: bool) -> None:
        if self._is_headed and expected in ("held", "said"):
            return  # "de vantagem ele tem Sorte"
        self._expected = "who" if expected == "concept" else expected
        self._is_headed = is_a_heading and self._expected not in ("who", "held")

    @property
    def _thing(self) -> Mention | None:
        last = self.parts[-1] if self.parts else None
        return last if isinstance(last, Mention) and last.noun not in ("pick", "remark") else None

    def _mention(self, mention: Mention) -> None:
        expected = mention.expected or self._expected
        self.parts.append(replace(mention, expected=expected, is_headed=self._is_headed))
        self._is_headed, self._gap = False, ""

    def _rate(self, rating: Rating) -> None:
        thing, label = self._thing, name_key(rating.label)
        is_its_own = not self._gap or (self._gap == "," and rating.is_signed)  # "cota de malha, armadura +3"
        if thing and thing.noun == "armor" and label == "armadura" and is_its_own and not thing.note:
            self.parts[-1] = _noted(thing, f"+{rating.value}")
        elif thing and label == "aparar" and rating.is_signed:
            self.parts[-1] = _noted(thing, f"Aparar {rating.value:+}")
        else:
            self.parts.append(replace(rating, listed_as_skill=self._lists_skills))
            self._expected, self._is_headed = "", False
        self._gap = ""

    def _attach(self, figure: GearFigure) -> None:
        thing, last = self._thing, self.parts[-1] if self.parts else None
        match figure.kind:
            case "damage":
                self._attach_damage(figure.text)
            case "severity" if isinstance(last, Mention) and not last.severity:
                self.parts[-1] = replace(last, severity="Maior" if figure.text == "Maior" else "Menor")
            case "skill" if thing and thing.skill is None:
                self.parts[-1] = replace(thing, skill=figure.number)
            case "skill" if isinstance(last, Mention) and not self._gap:  # Esquiva is a Vantagem too
                self.parts[-1] = Rating(last.text, figure.number, listed_as_skill=True, is_free_text=True)
            case "skill":
                self._mention(Mention(A_BLOW, skill=figure.number, noun="claw"))
            case "bullets" if (
                not (thing and thing.has_dice) or self._gap == "e" or figure.number > LARGEST_MAGAZINE
            ):
                self._mention(Mention(figure.text, figure.number, noun="thing"))
            case "shots" if not thing:
                self._mention(Mention("balas", figure.number, noun="thing"))
            case "bullets" | "shots" if thing:
                self.parts[-1] = _noted(thing, f"Tiros {figure.number}")
            case "other" if thing:
                self.parts[-1] = _noted(thing, figure.text)
            case _:
                self._mention(Mention(figure.text, noun="remark"))

    def _attach_damage(self, dice: str) -> None:
        thing = self._thing
        if skills := [*takewhile(_is_a_skill, reversed(self.parts))]:
            # In "Mordida 40, Escutar 70, dano 1d4" it is the bite that deals it.
            rated = [one for one in skills if isinstance(one, Rating)]
            fit = (one for one in rated if _weapon_class(one.label) or name_key(one.label) in _BRAWLING)
            skill = next(fit, rated[0])
            self.parts[self.parts.index(skill)] = Mention(
                skill.label, note=dice, skill=cast(int, skill.value), noun=_weapon_class(skill.label)
            )
        elif thing and thing.has_dice and self._gap in ("+", "mais"):
            self.parts[-1] = replace(thing, note=f"{thing.note}+{dice}")
        elif thing and not thing.has_dice and (thing.noun or thing.expected not in ("said", "concept")):
            self.parts[-1] = replace(thing, note=", ".join(filter(None, (dice, thing.note))))
            other = self.parts[-2] if self.parts[1:] else None
            if isinstance(other, Mention) and other.noun == thing.noun == "claw" and not other.note:
                self.parts[-2] = replace(other, note=dice)  # "garras e mordida For+d6"
        else:
            self._mention(Mention(A_BLOW, note=dice, noun="claw"))
