"""Which thing the words mean: a new one, or one that a sheet has."""

from assistant.handlers.savage_worlds.situations import one_option
from assistant.handlers.sheets import fields
from assistant.handlers.things import stock
from assistant.turn import Turn
from assistant.wording.common import capitalised, listed
from assistant.wording.markup import quoted
from grammar.commands.base import Candidates, StatedPick
from grammar.commands.things import Item
from grammar.lexing import nouns
from grammar.lexing.inflection import singular
from grammar.lexing.lexicon import word_lists
from grammar.lexing.scanner import name_key
from rules.catalog.entries import Armor, Gear, Weapon
from rules.refusal import Refusal
from rules.savage_worlds import gear, spares, weapons
from rules.savage_worlds.character import items
from rules.savage_worlds.character.profile import Profile
from rules.savage_worlds.character.sheet import Pick, SavageSheet
from rules.table import Sheet

MOST_NAMED = 3
_LINKS = ("de", "do", "da", "dos", "das", "e", "para", "com", "em", "metros")


def titled(text: str) -> str:
    return capitalised(" ".join(word if word in _LINKS else capitalised(word) for word in text.split()))


def _words(name: str) -> list[str]:
    return [word for word in name_key(singular(name)).split() if word not in _LINKS]


def _plainest(turn: Turn, item: Item) -> Candidates:
    """ "Um arco" is the Arco, when all the others only begin with its name."""
    first, *rest = (turn.catalog.get(Gear, name) for name in item.names)
    for spelling in map(name_key, first.names if first else ()):
        if all(
            other and any(f"{name_key(one)} ".startswith(f"{spelling} ") for one in other.names)
            for other in rest
        ):
            return item.names[:1]
    usual = word_lists()["usual_gear"].get(name_key(item.text)) if rest else None
    return (usual,) if usual else item.names


def _known_profile(turn: Turn, name: str) -> Profile | None:
    """A second Arpão is like the first, where all at the table agree on what one is."""
    everybody = (sheet for _, sheet in turn.table if isinstance(sheet, SavageSheet))
    found = {pick.profile for sheet in everybody for pick in items.carried(sheet) if pick.name == name}
    return found.pop() if len(found) == 1 and not turn.catalog.get(Gear, name) else None


def model_of(turn: Turn, item: Item) -> Pick | None:
    """A "cajado de osso" has a Bastão's figures, but "botas de borracha" only begin like some armor."""
    entries = [turn.catalog.get(Gear, name) for name in _plainest(turn, item)] if item.own_name else []
    said = name_key(item.text)
    alike = [
        one.name for one in entries if one and (isinstance(one, Weapon) or said in map(name_key, one.names))
    ]
    if not alike:
        return None
    return Pick(turn.ask.choice(f"{titled(item.own_name)} vale como qual item do livro?", alike))


def _gun(turn: Turn, sheet: Sheet, item: Item, name: str) -> str:
    """The weapon that it is for. Ammunition that names none is for its owner's only gun."""
    if item.used_in:
        if own := list(dict.fromkeys(pick.name for pick in matching(turn, sheet, item.used_in))):
            return turn.ask.choice("Para qual arma?", own)
        if isinstance(sheet, SavageSheet):
            return turn.ask.choice("Para qual arma?", _plainest(turn, item.used_in))
        return titled(item.used_in.text)
    if not (isinstance(sheet, SavageSheet) and spares.is_for_a_gun(name)):
        return ""
    guns = dict.fromkeys(arm.name for arm in weapons.arms(sheet, turn.catalog) if arm.row.shots)
    return turn.ask.choice("Para qual arma?", list(guns)) if guns else ""


def _new_name(turn: Turn, sheet: Sheet, item: Item) -> str:
    if not isinstance(sheet, SavageSheet):
        bonus = "" if item.bonus is None else f"+{item.bonus}"
        return titled(
            " ".join(filter(None, (item.own_name or item.text or item.names[0], item.looks, bonus)))
        )
    if item.own_name:
        return titled(item.own_name)
    if item.names:
        return turn.ask.choice("Qual item?", _plainest(turn, item))
    entry = None if item.is_listed else fields.entry_named(turn, StatedPick("gear", item.text))
    return entry.name if entry else titled(item.text)


def new(turn: Turn, one: int, item: Item) -> tuple[Pick, int]:
    """The thing that a character is getting, and how many."""
    sheet = turn.sheet(one)
    name = _new_name(turn, sheet, item)
    if gun := _gun(turn, sheet, item, name):
        name += spares.FOR + gun
    # It is spelt as the table already has it.
    known = [*(entry.name for entry in turn.catalog.own if isinstance(entry, Gear))]
    known += [pick.name for _, other in turn.table for pick in stock.held(other)]
    name = next((other for other in known if name_key(other) == name_key(name)), name)
    turn.report.understood(entry=name)
    count = turn.ask.number(f"{name}: que quantidade?") if item.is_plural and item.is_listed else item.count
    if not 1 <= count <= gear.MOST_ITEMS:
        raise Refusal(f"A quantidade vai de 1 a {gear.MOST_ITEMS}.")
    if not isinstance(sheet, SavageSheet):
        return Pick(name, features=tuple(one_option(turn, feature) for feature in item.features)), count
    if not (profile := _known_profile(turn, name)) and (model := model_of(turn, item)):
        profile = items.profile_of(turn.catalog, model)
    pick = Pick(name, note=item.looks, profile=profile)
    for feature in features(turn, pick, item):
        pick = gear.with_feature(turn.catalog, pick, feature)
    return pick, count


def features(turn: Turn, pick: Pick, item: Item) -> list[str]:
    named = [one_option(turn, feature) for feature in item.features]
    if item.bonus is None or _is_its_own_armor(turn, pick, item):
        return named
    return [*named, gear.enchantment(turn.catalog, pick, item.bonus)]


def _is_its_own_armor(turn: Turn, pick: Pick, item: Item) -> bool:
    """The book writes armor as "+2" too, so "couro +2" is most likely plain leather."""
    entry = items.item(turn.catalog, pick)
    return isinstance(entry, Armor) and entry.armor == item.bonus and not (item.looks or item.own_name)


def _answers_to(turn: Turn, pick: Pick, item: Item) -> bool:
    own, said = _words(pick.name), _words(item.own_name or item.text)
    if item.used_in:
        gun = pick.name.partition(spares.FOR)[2]
        if gun and not _answers_to(turn, Pick(gun), item.used_in):
            return False
    if pick.name in item.names:
        return True
    if not said or (item.names and turn.catalog.get(Gear, pick.name)):
        return False
    if own[:1] == said[:1]:
        return set(said) <= set(own) or (len(own) == 1 and not item.used_in)  # "a corda do poço" is her Corda
    handles = map(nouns.head_of, nouns.handles_of(pick.name))
    return said[0] in handles and set(said) <= set(map(nouns.head_of, own)) | set(own)


def matching(turn: Turn, sheet: Sheet, item: Item) -> list[Pick]:
    """The units on the sheet that it may be: "a poção" is any potion."""
    found = [pick for pick in stock.held(sheet) if _answers_to(turn, pick, item)]
    said = _words(item.own_name or item.text)
    found = [pick for pick in found if set(said) <= set(_words(pick.name)) and said[1:]] or found
    if item.bonus is not None:
        found = [pick for pick in found if f"+{item.bonus}" in str(pick)] or found
    return [pick for pick in found if item.looks and item.looks in str(pick).lower()] or found


def is_all_that(pick: Pick, item: Item) -> bool:
    """Whether it is no other of its kind: a Chave is not yet "a chave de osso"."""
    is_the_books = pick.name in item.names and not item.own_name
    return is_the_books or set(_words(item.own_name or item.text)) <= set(_words(pick.name))


def called(item: Item) -> str:
    return item.names[0] if len(item.names) == 1 and not item.own_name else titled(item.own_name or item.text)


def spelt_out(turn: Turn, item: Item) -> Item:
    """ "Uma delas" is of the thing that the last line handled."""
    if item.text or item.names:
        return item
    if not (name := turn.speaker.memory.thing):
        raise Refusal(
            f"Não sei de que item você fala. Diga o nome, como em {quoted('passa uma tocha pro Bruno')}."
        )
    return Item((name,) if turn.catalog.get(Gear, name) else (), name, item.count, is_listed=True)


def owned(turn: Turn, one: int, item: Item) -> tuple[Pick, int]:
    """The thing on the sheet, and how many of it are meant."""
    sheet = turn.sheet(one)
    if not (found := matching(turn, sheet, item)):
        is_the_books = isinstance(sheet, SavageSheet) and bool(item.names) and not item.own_name
        is_the_books &= len(item.names) > MOST_NAMED or all(
            name_key(item.text) in name_key(one) for one in item.names
        )
        names = item.names if is_the_books else (titled(item.own_name or item.text or item.names[0]),)
        lacking = listed(names, "nem") if len(names) <= MOST_NAMED else "nada desse tipo"
        raise Refusal(f"{sheet.name} não tem {lacking}.")
    exact = [pick for pick in found if _words(pick.name) == _words(item.own_name or item.text)]
    kinds = {str(pick): pick for pick in exact or found}
    pick = kinds[turn.ask.choice("Qual item?", list(kinds))]
    turn.report.understood(entry=pick.name)
    count = found.count(pick) if item.is_plural else item.count
    if not 1 <= count <= found.count(pick):
        raise Refusal(f"{sheet.name} tem {found.count(pick)} de {pick.name}.")
    return pick, count


def holders(turn: Turn, item: Item) -> list[int]:
    return [one for one, sheet in turn.table if matching(turn, sheet, item)]
