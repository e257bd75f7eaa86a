"""Finding a rule by a half-remembered name."""

from assistant.turn import NotUnderstood, Turn
from assistant.wording import misunderstood
from assistant.wording.common import shortened
from assistant.wording.entries import describe
from assistant.wording.markup import quoted
from grammar.commands import LookUp
from grammar.finder import Found, Match
from grammar.scanner import name_key
from rules.catalog import entries
from rules.catalog.entries import Edge, Entry, Rule, System

LONGEST_BARE_NAME = 60  # characters


def names_an_entry(turn: Turn, line: str, loosely: bool) -> bool:
    """Whether a line that is no phrase is most likely just a name to look up."""
    found = turn.library.entries.find(line) if len(line) <= LONGEST_BARE_NAME else None
    return bool(found and found.match <= (Match.CLOSE if loosely else Match.SOUND))


def _find(turn: Turn, command: LookUp) -> Found[int] | None:
    """Among the stated kind, unless the name is surely that of another."""
    finder = turn.library.entries
    if not command.kind:
        return finder.find(command.text)
    kind = getattr(entries, command.kind)
    of_kind = finder.find(command.text, lambda place: isinstance(turn.library.entry(place), kind))
    anywhere = finder.find(command.text)
    misfiled = anywhere and anywhere.match == Match.EXACT and not (of_kind and of_kind.match == Match.EXACT)
    return anywhere if misfiled else of_kind or anywhere


def look_up(turn: Turn, command: LookUp) -> None:
    turn.begin("lookup")
    typed = shortened(command.text)
    if not (found := _find(turn, command)):
        raise NotUnderstood(
            f"Não achei “{typed}” nas regras. Eu esperava o nome de uma regra, Vantagem, perícia ou item, "
            f"como em {quoted('o que faz Nervos de Aço?')}."
        )
    shown = _settle(turn, found, command.text)
    turn.understood(entry=shown[0].name)
    turn.result(entries=[entry.name for entry in shown])
    if Match.EXACT < found.match < Match.SIMILAR and not turn.answers:
        meant = shown[0].name if found.match == Match.PARTIAL else next(iter(found.names))
        turn.tell(*misunderstood.corrections([(typed, meant)]))
    for place, entry in enumerate(shown):
        turn.tell(*([""] if place else []), *describe(entry, turn.catalog))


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
    return options[turn.choose(f"{lead} “{shortened(typed)}”. O que você procura?", list(options), unsure)]


def _precedence(entry: Entry, name: str, system: System | None) -> tuple[bool, ...]:
    """The game being played first, then an entry's own name, then Portuguese before English."""
    in_english = name in entry.english and name not in entry.aliases
    is_alias = not _is_own_name(name, [entry])
    return entry.system != system, is_alias, entry.system == "d100", in_english, isinstance(entry, Rule)


def _is_own_name(name: str, group: list[Entry]) -> bool:
    return any(name_key(name) in (name_key(entry.name), name_key(entry.full_name)) for entry in group)


def _upgrades(group: list[Entry], hits: set[str]) -> bool:
    return all(isinstance(entry, Edge) and hits.intersection(entry.requires.edges) for entry in group)
