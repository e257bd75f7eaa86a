"""Almost any words fit a description, so these tell a sheet from a roll, a blow or a story."""

from grammar.commands.base import Rating, StatedDie
from grammar.commands.description import A_BLOW, SKILL_VALUES, WEAPONS, Description, Mention
from grammar.commands.slots import Slot, Slots
from grammar.lexing.scanner import name_key
from grammar.lexing.spans.openings import Opening
from rules.names import Resource

FIGURES = ("rating", "ratings", "all_attributes")
SANITY_COSTS = range(5)  # "sanidade 1/1d6"
_SIGNED = ("tamanho", "armadura")
_DEEDS = ("taken", "got", "used")  # these verbs tell of blows and of using things too
_HEADED = ("edge", "hindrance", "unique", "powers", "abilities")
_OWNING = ("held", "gear", "sheet_colon", *_HEADED)
_LINKS = ("WRITE", "GIVE", "heading", "SKILLS", "sheet_pause", "JOINT")


def _is_of_a_roll(rating: Rating) -> bool:
    label = name_key(rating.label)
    is_a_cost = label in ("san", "sanidade") and rating.value in SANITY_COSTS
    return is_a_cost or (rating.is_signed and label not in _SIGNED)


def _sure(told: Description) -> list[Rating]:
    """Any word before a number could be a skill, but few numbers are a skill's."""
    is_a_skill = (one for one in told.ratings if not isinstance(one.value, int) or one.value in SKILL_VALUES)
    return [
        *(one for one in told.ratings if not one.is_free_text),
        *(one for one in is_a_skill if one.is_free_text),
    ]


def makes_a_sheet(slots: Slots, told: Description, opening: Opening) -> bool:
    others, ratings = len(slots.all("all_attributes", "BY_THE_DICE")), _sure(told)
    if not (told.ratings or others):
        return False
    if opening.least_figures == 1:
        return True
    is_known = others or opening.whose or len(ratings) > 2 or not all(one.is_free_text for one in ratings)
    figures = 2 * others + len(ratings) + sum(one.has_dice and one.text != A_BLOW for one in told.mentions)
    is_wordy = any(one.noun == "remark" for one in told.mentions)
    return (
        bool(is_known)
        and figures - is_wordy >= opening.least_figures
        and not any(map(_is_of_a_roll, told.ratings))
    )


def verb_of(slots: Slots) -> str:
    """What leads to the first part: the value of a heading, "sheet_colon", or else that part's own type."""
    leads = (slot for slot in slots.children if slot.type in ("heading", "sheet_colon", "mention", *FIGURES))
    lead = next(leads, Slot("", None))
    return str(lead.value) if lead.type == "heading" else "sheet_colon" if slots.kind("WRITE") else lead.type


def describes(slots: Slots, told: Description, verb: str) -> bool:
    is_sound = not (any(map(_is_of_a_roll, told.ratings)) or _speaks_of_two(slots) or _tells_more(told, verb))
    names = [name for one in slots.all("subject") for name in one.candidates]
    if verb == "mention" and any(
        name_key(name).endswith(f" {name_key(one.text)}") for name in names for one in told.mentions[:1]
    ):
        return False  # the Pequeno of Zé Pequeno
    if verb not in _OWNING and any(one.as_one for one in slots.all("subject")):
        return False  # "a gente" is most often the people at the table
    return is_sound and _fits_its_front(slots, told) and _is_sure(slots, told, verb)


def _speaks_of_two(slots: Slots) -> bool:
    """As in "ele tem 14 PE; ela, 7 PE"."""
    pronouns = (one.pronoun for one in slots.all("subject", "owner") if one.pronoun)
    return len({*slots.all("HE_OR_SHE"), *pronouns}) > 1


def _tells_more(told: Description, verb: str) -> bool:
    """It opens with words that are nothing on a sheet, or hides a figure or somebody else in a remark."""
    first = told.parts[0] if told.parts else None
    is_unknown = isinstance(first, Mention) and not (
        first.noun or first.note or first.skill or verb in _OWNING
    )
    if is_unknown and not (verb in _DEEDS and len(told.parts) > 1):
        return True
    remarks = [one for one in told.mentions if one.noun == "remark"]
    words = (word for one in remarks for word in name_key(one.text).split())
    return first in remarks or any(word.isdigit() or word in ("ele", "ela") for word in words)


def _fits_its_front(slots: Slots, told: Description) -> bool:
    """What may stand before the owner: "rifle da Zefa 2d6", "colete +2 na Dalva", "perícias Otávio"."""
    types = [slot.type for slot in slots.children]
    at = types.index(link := slots.kind("subject", "owner", "for_whom", "onto"))
    front = set(types[:at]).difference(_LINKS)
    if link == "subject":
        return not front
    if link == "onto" and not slots.kind("WRITE"):  # "espada 2d6 no Ogro" strikes him
        return bool(front) and all(one.is_armor for one in told.mentions) and not told.ratings
    return link != "owner" or (front <= {"mention"} and (bool(at) or len(told.ratings) > 1))


def _is_armed(mention: Mention, is_owned: bool) -> bool:
    """Unless the verb says that it is owned, only a weapon's name makes one: "Ana queda 2d6" is no gear."""
    is_named = mention.noun in WEAPONS or mention.skill is not None or (is_owned and mention.noun != "remark")
    return mention.is_armor or (mention.has_dice and mention.text != A_BLOW and is_named)


def _is_a_change(slots: Slots, verb: str, has_more: bool) -> bool:
    """As in "leva 3 de vida" and "2 de vida pra Ana"."""
    amounts = (one for some in slots.all("ratings") for one in some if isinstance(one.value, int))
    if verb in _OWNING or all(one.label == Resource.MONEY for one in amounts):
        return False
    return verb in _DEEDS or bool(slots.kind("GIVE")) or not (has_more or slots.kind("rating"))


def _is_sure(slots: Slots, told: Description, verb: str) -> bool:
    """It takes a weapon with its dice, a name under its heading, or two parts of which one is a figure."""
    mentions, ratings, is_a_deed = told.mentions, _sure(told), verb in _DEEDS
    is_owned = verb in _OWNING or (verb == "taken" and len(mentions) > 1)
    armed = [one for one in mentions if _is_armed(one, is_owned)]
    picks = [one for one in mentions if one.noun == "pick"]
    if _is_a_change(slots, verb, bool(armed or picks)):
        return False
    if armed:  # but not "leva uma mordida, 1d6"
        return not (is_a_deed and any(one.noun in ("claw", "supply") for one in armed))
    if verb == "sheet_colon" and not mentions and any(isinstance(one.value, StatedDie) for one in ratings):
        return True  # "Ana: Lutar d10"
    headed = [one for one in mentions if one.is_headed and one.expected in _HEADED]
    listed = (
        len(ratings) + len(slots.all("pick")) + sum(bool(one.heading) for one in slots.all("written_list"))
    )
    is_all_picks = len(picks) == len(mentions) or listed + len(picks) > 1
    if (
        ({*headed} & {*picks} and is_all_picks)
        or slots.kind("all_attributes")
        or (slots.kind("SKILLS") and ratings)
    ):
        return True
    if is_a_deed or (any(one.has_dice for one in mentions) and len(ratings) < 2):
        return False
    takes_any = verb in ("sheet_colon", *_HEADED)
    others = (one for one in mentions if one.noun not in ("pick", "remark"))
    things = [one for one in others if one.noun or (one.count or 0) > 1 or takes_any]
    is_all_gear = verb == "gear" and all(one in things or one.count for one in mentions)
    sure = listed + len(picks)
    return sure > 1 or bool((listed or headed or is_all_gear) and sure + len(things) > 1)
