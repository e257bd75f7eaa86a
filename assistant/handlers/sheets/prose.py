"""Tells what each unlabelled part of a new sheet is: its concept, its race, a Vantagem, a thing."""

from typing import Literal, cast

from assistant.exchange import naming, specials
from assistant.handlers import who
from assistant.handlers.d100 import skills
from assistant.handlers.sheets import abilities
from assistant.library.creature_words import race_named
from assistant.turn import Turn
from assistant.wording.common import listed, shortened
from assistant.wording.markup import faint, quoted
from grammar.commands.base import Rating, StatedPick
from grammar.commands.description import A_BLOW, Mention
from grammar.commands.new_sheets import Create
from grammar.commands.sheet_parts import WrittenList
from grammar.lexing.inflection import singular
from grammar.lexing.scanner import name_key
from grammar.names.finder import Match
from rules.catalog.entries import Edge, Entry, Gear, Hindrance, Power, UniqueSkill, Weapon
from rules.records import replace
from rules.refusal import Refusal
from rules.savage_worlds.character.sheet import SavageSheet
from rules.table import Sheet

Place = Literal["concept", "edge", "hindrance", "gear", "unique", "powers", "abilities", "notes"]

_ENTRIES: dict[Place, type[Entry]] = {
    "edge": Edge, "hindrance": Hindrance, "powers": Power, "unique": UniqueSkill,
}  # fmt: skip
_USUAL = {"pistola": ("Glock",)}  # the book lists the flintlock first
MOST_KINDS_LISTED = 4
SHORTEST_SENTENCE = 3  # words


def sorted_out(turn: Turn, command: Create, sheet: Sheet) -> Create:
    """The same parts, as if each had come under its heading. A command with no name adds to the sheet."""
    is_savage = isinstance(sheet, SavageSheet)
    figures = {
        one: Mention(text)
        for one in command.ratings
        if is_savage and one.is_free_text and isinstance(one.value, int)
        if abilities.takes_effect(turn.library, text := f"{one.label} {one.value}")
    }
    rated = (Rating(one.text, one.skill, listed_as_skill=True) for one in command.mentions if one.skill)
    command = replace(command, ratings=(*(one for one in command.ratings if one not in figures), *rated))
    mentions = [*(one for one in command.mentions if one.note or not one.skill), *figures.values()]
    mentions = [_with_strength(turn, one) if is_savage else _with_its_own_blow(one) for one in mentions]
    if is_savage and command.character_class:  # there, "místico" is only a word
        mentions.insert(0, Mention(command.character_class, expected="who"))
    places = [_place(turn, one, is_savage) for one in mentions]
    # The d100 lists no gear, so on a player's new sheet an unknown noun is most likely that.
    carries = bool(command.name) and not is_savage and who.is_a_players(sheet)
    for at, (one, place) in enumerate(zip(mentions, places, strict=True)):
        around = places[max(at - 1, 0) : at + 2]
        if place == "abilities" and "powers" in around and _is(turn, "powers", one.text):
            place = "powers"  # "Raio e Medo"
        is_among_gear = "gear" in around and (who.is_a_players(sheet) or one.expected == "gear")
        command = _with(turn, command, one, place or _guess(turn, one, is_among_gear or carries), is_savage)
    return _with_race_apart(turn, command) if is_savage else command


def _with_strength(turn: Turn, mention: Mention) -> Mention:
    """In "mordida d12+d6", the first die is the creature's Força."""
    first, _, second = mention.note.partition("+1d")
    if not (second and first.startswith("1d") and first[2:].isdigit()):
        return mention
    turn.report.tell(faint(f"Anotei o dano de {mention.text} como For+d{second}: o primeiro dado é a Força."))
    return replace(mention, note=f"For+d{second}")


def _with_its_own_blow(mention: Mention) -> Mention:
    """In "esquiva 20, dano 1d6", the damage is not that of the skill before it."""
    is_harmless = name_key(mention.text) in map(name_key, skills.HARMLESS)
    return Mention(A_BLOW, note=mention.note, noun="claw") if is_harmless and mention.has_dice else mention


def _is(turn: Turn, place: Place, text: str) -> bool:
    library = turn.library
    if place == "abilities":
        return abilities.takes_effect(library, text)
    if place == "gear":
        return bool(naming.gear(library, text))
    return bool(
        naming.exactly(library, _ENTRIES[place], [text]) or naming.nearly(library, _ENTRIES[place], text)
    )


def _place(turn: Turn, mention: Mention, is_savage: bool) -> Place | None:
    """Before any figure, "ladrão" tells who the character is; after one, it is the Vantagem."""
    expected = mention.expected
    if mention.has_dice and expected not in ("powers", "abilities", "notes"):
        is_inborn = mention.noun == "claw" or specials.read(turn.library, _in_full(mention))
        return "abilities" if is_savage and is_inborn else None if mention.noun == "remark" else "gear"
    if expected in ("notes", "concept") or (mention.is_headed and mention.noun != "remark"):
        return cast(Place, expected)
    order: list[Place] = (
        ["edge", "hindrance", "abilities", "gear", "powers"] if is_savage else ["unique", "gear"]
    )
    if expected == "who" and not (mention.note or mention.severity):
        order = [place for place in order if is_savage and place in ("abilities", "gear")]
    for place in sorted(order, key=lambda place: place != expected):
        if _is(turn, place, _in_full(mention) if place == "abilities" else mention.text):
            return place
    if mention.noun == "remark":
        return None
    if expected != "who" and mention.noun not in ("", "pick"):
        return "gear"
    if expected in ("gear", "unique", "powers", "abilities"):
        return expected
    if is_savage and " " not in mention.text and _kinds_of(turn, mention.text):
        return "gear"
    is_counted = (mention.count or 0) > (expected == "who")  # "um anão" is no thing
    return "gear" if is_counted else None


def _guess(turn: Turn, mention: Mention, may_be_gear: bool) -> Place:
    """For words that are the name of nothing."""
    text = _in_full(mention)
    if (found := turn.library.fields.find(text)) and found.match == Match.EXACT:
        raise Refusal(f"Falta o valor de {found.items[0]}, que é um dado ou um número.")
    # A figure that went into a note would seem to count, unless it is plainly part of a sentence.
    if any(map(str.isdigit, mention.text)) and len(mention.text.split()) < SHORTEST_SENTENCE:
        where = f"Se for só para lembrar, ponha depois de {quoted('Notas:')}."
        raise Refusal(f"Não sei anotar “{shortened(text)}” na ficha. {where}")
    if mention.expected == "who":
        return "concept"
    if mention.noun == "remark" or mention.expected in ("said", "edge", "hindrance"):
        return "notes"
    return "gear" if may_be_gear or mention.note or _kinds_of(turn, mention.text) else "notes"


def _in_full(mention: Mention) -> str:
    return mention.text + "".join(f" ({one})" for one in (mention.severity, mention.note) if one)


def _with(turn: Turn, command: Create, mention: Mention, place: Place, is_savage: bool) -> Create:
    if place == "concept":
        return replace(command, concept=", ".join(filter(None, (command.concept, _in_full(mention)))))
    if place == "notes" and is_savage and mention.expected != "notes":
        turn.report.tell(faint(f"“{shortened(_in_full(mention))}” fica como nota, sem efeito nas regras."))
    if place in ("powers", "abilities", "notes"):
        return replace(command, lists=(*command.lists, WrittenList(place, "", (_in_full(mention),))))
    text = _usual_kind(turn, mention) if place == "gear" and is_savage else mention.text
    if command.count > 1 and place == "gear" and mention.has_dice and mention.noun != "claw":
        text = singular(text)  # "4 guardas com lanças" have one each
    pick = StatedPick(
        place, text, mention.severity, mention.note, 1 if mention.count is None else mention.count
    )
    return replace(command, picks=(*command.picks, pick))


def _kinds_of(turn: Turn, text: str) -> list[str]:
    """The items whose names begin with the word: "machado", "espadas"."""
    key = f"{name_key(singular(text))} "
    items = (one for one in turn.catalog.all(Gear) if not (isinstance(one, Weapon) and one.same_item_as))
    kinds = [one.name for one in items if any(name_key(name).startswith(key) for name in one.names)]
    return list(dict.fromkeys((*_USUAL.get(key.strip(), ()), *kinds)))


def _usual_kind(turn: Turn, mention: Mention) -> str:
    """A description is not held up for each vague word: it takes the first kind, and says so."""
    if (
        " " in mention.text
        and not mention.note
        and (entry := naming.gear(turn.library, mention.text.replace(" ", " de ", 1)))
    ):
        return entry.name  # "colete kevlar"
    if (
        mention.note
        or naming.gear(turn.library, mention.text)
        or not (kinds := _kinds_of(turn, mention.text))
    ):
        return mention.text
    others = f"; há também {listed(kinds[1:MOST_KINDS_LISTED])}" if kinds[1:] else ""
    turn.report.tell(faint(f"Anotei “{mention.text}” como {kinds[0]}{others}."))
    return kinds[0]


def _with_race_apart(turn: Turn, command: Create) -> Create:
    """ "Maga elfa" is an Elfo whose concept is "maga", and a "caçador de elfos" is none."""
    words = command.concept.split()
    for at in () if command.race else range(len(words)):
        for end in (at + 2, at + 1):
            text = " ".join(words[at:end]).strip(",")
            if race_named(turn.catalog, text) and not {"de", "do", "da", "dos", "das"} & {*words[:at][-1:]}:
                rest = " ".join((*words[:at], *words[end:])).strip(",")
                return replace(command, race=text, concept=rest)
    return command
