"""Finding a rule by a half-remembered name."""

from collections.abc import Callable

from assistant.handlers import handles
from assistant.handlers.lookup import apart
from assistant.library.summaries import by_summary
from assistant.turn import NotUnderstood, Turn
from assistant.turn.access import ASKING
from assistant.wording import house, misunderstood
from assistant.wording.common import indented, listed, shortened
from assistant.wording.entries import describe, listing
from assistant.wording.markup import faint, quoted
from grammar.commands.lookup import LookUp
from grammar.lexing.scanner import name_key
from grammar.names.finder import Finder, Found, Match
from rules.catalog import entries
from rules.catalog.entries import Edge, Entry, Power, Rule, System
from rules.savage_worlds.character import items
from rules.savage_worlds.character.sheet import SavageSheet

NEARLY_ALL = 0.8  # of a text's words
_DESCRIBING = (
    "aquela que", "aquele que", "vantagem que", "complicacao que", "arma que", "uma que", "regra que",
)  # fmt: skip


def _find(turn: Turn, command: LookUp) -> Found[int] | None:
    """Among the stated kind, unless the name is surely that of another."""
    finder = turn.library.entries

    def best(wanted: Callable[[int], bool]) -> Found[int] | None:
        found = finder.find(command.text, wanted)
        if found and found.match <= Match.PARTIAL:
            return found
        return finder.recalled(command.text, wanted) or found

    anywhere = best(lambda _: True)
    if not command.kind:
        return anywhere
    of_kind = best(lambda place: isinstance(turn.library.entry(place), getattr(entries, command.kind)))
    is_misfiled = anywhere and (
        not of_kind
        or anywhere.match == Match.EXACT < of_kind.match
        or of_kind.match == Match.SIMILAR > anywhere.match
    )
    return anywhere if is_misfiled else of_kind


def is_nearly_a_name(turn: Turn, text: str) -> bool:
    """That of an edge, an item or the like. Almost any deed is near the title of some rule or power."""
    found = turn.library.entries.recalled(text, least_explained=NEARLY_ALL)
    return bool(
        found
        and found.match < Match.SIMILAR
        and not isinstance(turn.library.entry(found.items[0]), Rule | Power)
    )


def entries_named(turn: Turn, text: str) -> list[Entry]:
    if not (found := _find(turn, LookUp(text))):
        raise NotUnderstood(f"Não achei “{shortened(text)}” nas regras.")
    return _settle(turn, found, text)


def _shows_own_gear(turn: Turn, text: str) -> bool:
    """What came on an imported sheet, with figures of its own."""
    sheets = (sheet for one, sheet in turn.table if isinstance(sheet, SavageSheet) and turn.may_read(one))
    owned = [(sheet, pick) for sheet in sheets for pick in sheet.gear if pick.profile]
    found = Finder((pick.name, at) for at, (_, pick) in enumerate(owned)).find(text, loosest=Match.TYPO)
    owners: dict[entries.Gear, list[str]] = {}
    for sheet, pick in (owned[at] for at in (found.items if found else ())):
        if gear := items.item(turn.catalog, pick):
            owners.setdefault(gear, []).append(sheet.name)
    for gear, names in owners.items():
        turn.report.understood(entry=gear.name)
        turn.report.result(entries=[gear.name])
        turn.report.tell(
            *describe(gear, turn.catalog), *indented([faint(f"Quem tem: {shortened(listed(names))}.")])
        )
    return bool(owners)


@handles(LookUp, "lookup", example="o que faz Nervos de Aço?", access=ASKING)
def look_up(turn: Turn, command: LookUp) -> None:
    typed = shortened(command.text)
    if command.kind in apart.KINDS:
        if apart.shows(turn, command.text, command.kind, Match.PARTIAL):
            return
        command = LookUp(command.text)
    found = _find(turn, command)
    if not (found and found.match <= Match.PARTIAL) and apart.shows(turn, command.text, "", Match.EXACT):
        return
    if not (found and found.match == Match.EXACT) and _shows_own_gear(turn, command.text):
        return
    is_a_description = any(f" {words} " in f" {name_key(command.text)} " for words in _DESCRIBING)
    if (is_a_description or not found) and (described := by_summary(command.text, turn.catalog.entries)):
        turn.report.understood(intent="search")
        turn.report.result(entries=[entry.name for entry in described])
        turn.report.tell(*listing(described))
        return
    if not found:
        raise NotUnderstood(
            f"Não achei “{typed}” nas regras. Eu esperava o nome de uma regra, Vantagem, perícia ou item, "
            f"como em {quoted('o que faz Nervos de Aço?')}."
        )
    shown = _settle(turn, found, command.text)
    turn.report.understood(entry=shown[0].name)
    turn.report.result(entries=[entry.name for entry in shown])
    if Match.EXACT < found.match < Match.SIMILAR and not turn.ask.answers:
        meant = shown[0].name if found.match == Match.PARTIAL else next(iter(found.names))
        turn.report.tell(*misunderstood.corrections([(typed, meant)]))
    for place, entry in enumerate(shown):
        turn.report.tell(*([""] if place else []), *describe(entry, turn.catalog))
        for kind in (kind for kind, noun in house.NOUNS.items() if noun.many == entry.name):
            turn.report.tell(*house.entries(turn.table.house.content, kind))


def _settle(turn: Turn, found: Found[int], typed: str) -> list[Entry]:
    """The homonyms behind one name, the likeliest first. Several different names are a question."""
    groups = {name: [turn.library.entry(place) for place in places] for name, places in found.names.items()}
    if found.match == Match.CLOSE:
        groups = dict([next(iter(groups.items()))])
    hits = {entry.name for group in groups.values() for entry in group}
    if found.match == Match.PARTIAL:
        # An entry's own name beats another's alias, and an edge beats its upgrades.
        own = {name: group for name, group in groups.items() if _is_own_name(name, group)}
        groups = {
            name: group for name, group in (own or groups).items() if not _upgrades(group, hits)
        } or groups
    system = None if turn.me is None else turn.sheet(turn.me).system
    options: dict[str, list[Entry]] = {}
    for name, group in groups.items():
        group.sort(key=lambda entry: _precedence(entry, name, system))
        merged = options.setdefault(group[0].name, [])
        merged += [entry for entry in group if entry not in merged]
    unsure = found.match == Match.SIMILAR
    lead = "Não achei" if unsure else "Há mais de um nome parecido com"
    return options[
        turn.ask.choice(f"{lead} “{shortened(typed)}”. O que você procura?", list(options), unsure)
    ]


def _precedence(entry: Entry, name: str, system: System | None) -> tuple[bool, ...]:
    """The game being played first, then an entry's own name, then Portuguese before English."""
    in_english = name in entry.english and name not in entry.aliases
    is_alias = not _is_own_name(name, [entry])
    return entry.system != system, is_alias, entry.system == "d100", in_english, isinstance(entry, Rule)


def _is_own_name(name: str, group: list[Entry]) -> bool:
    return any(name_key(name) in (name_key(entry.name), name_key(entry.full_name)) for entry in group)


def _upgrades(group: list[Entry], hits: set[str]) -> bool:
    return all(isinstance(entry, Edge) and hits.intersection(entry.requires.edges) for entry in group)
