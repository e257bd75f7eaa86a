"""Defining a group's own entries, and adding to a race."""

from assistant.handlers import handles
from assistant.handlers.house.entries import adopt
from assistant.house import details
from assistant.house.draft import Draft
from assistant.house.drafts import draft_class
from assistant.house.races import RaceDraft
from assistant.turn import Turn
from assistant.turn.access import RULING
from assistant.wording import house as wording
from assistant.wording import misunderstood
from assistant.wording.common import capitalised
from assistant.wording.entries import describe
from assistant.wording.house import NOUNS
from assistant.wording.markup import faint, quoted, title
from assistant.wording.savage_worlds.tracker import together
from grammar.commands.house.definitions import DescribeRace
from grammar.commands.house.entries import DefineEntry
from grammar.lexing.inflection import plurals
from grammar.lexing.scanner import name_key
from grammar.parser import OverLimit
from rules.catalog.entries import Entry, Race
from rules.content import MOST_ENTRIES
from rules.records import replace
from rules.refusal import Refusal


def _is_for_the_d100(turn: Turn, command: DefineEntry) -> bool:
    pieces = details.Reader(turn.library.parser, turn.names).pieces(command.text)
    return any("base" in piece.fields for piece in pieces)


@handles(DefineEntry, "house_entry", example="nova arma Peixeira: For+d4, PA 1")
def define(turn: Turn, command: DefineEntry) -> None:
    turn.report.understood(kind=command.kind)
    if not command.name:
        raise Refusal(f"Falta dizer o nome, como em {quoted(NOUNS[command.kind].example)}.")
    new_draft = draft_class(command.kind)
    name, more = details.parted(command.name, turn.library.parser, turn.names, new_draft.RULES)
    command = replace(command, name=name, text="; ".join(filter(None, (*more, command.text))))
    turn.report.understood(entry=capitalised(name))
    draft = new_draft(command.kind, command.name, turn.library, turn.names)
    if not command.text and command.kind in ("edges", "hindrances", "abilities", "hazards"):
        raise Refusal(f"Falta dizer o que {NOUNS[command.kind].pronoun} faz, como em {draft.example}.")
    try:
        if command.kind == "skills" and _is_for_the_d100(turn, command):
            example = quoted(f"valor base de {capitalised(command.name)}: 20")
            raise Refusal(f"Uma perícia do d100 se cria pelo valor base, como em {example}.")
        draft.read(command.text)
    except OverLimit as limit:
        raise Refusal(str(limit)) from None
    _keep(turn, draft.finished(), draft)


def _keep(turn: Turn, entry: Entry, draft: Draft) -> None:
    house, printed = turn.table.house, turn.library.book.get(type(entry), entry.name)
    turn.report.understood(entry=entry.name)
    is_new = all(one.name != entry.name for one in house.content.of(draft.kind))
    if is_new and printed and printed.source == "rulebook":
        noun = NOUNS[draft.kind].one
        turn.ask.confirm(f"O livro já tem {noun} {entry.name}. A versão da casa passa a valer no lugar?")
    if is_new and len(house.content) >= MOST_ENTRIES:
        raise Refusal(f"Uma mesa comporta até {MOST_ENTRIES} criações da casa.")
    adopt(turn, replace(house, content=house.content.with_entry(entry)))
    turn.report.tell(*misunderstood.corrections(draft.corrections), *describe(entry, turn.catalog))
    turn.report.tell(*map(faint, draft.remarks))
    if not is_new:
        turn.report.tell(faint(f"Troquei a versão anterior. {quoted('desfaz')} a traz de volta."))
    elif printed and printed.source != "rulebook":
        turn.report.tell(faint(f"Nesta mesa, vale no lugar da {wording.version_of(printed)}."))


@handles(DescribeRace, "house_entry", example="anão tem visão no escuro e começa com Vigor d6", access=RULING)
def describe_race(turn: Turn, command: DescribeRace) -> None:
    """Adds to the race as it is, where a definition would replace it."""
    key = name_key(command.race)
    found = [one for one in turn.catalog.all(Race) if key in map(name_key, (*one.names, *plurals(one.name)))]
    known = min(found, key=lambda one: one.source != "house", default=None)
    draft = RaceDraft("races", known.name if known else command.race, turn.library, turn.names)
    turn.report.understood(kind="races", entry=known.name if known else capitalised(command.race))
    draft.describe_as(command.details)
    if not (race := draft.added_to(known)):
        assert known
        turn.report.tell(f"A raça {title(known.name)} já é assim.", *describe(known, turn.catalog)[1:])
        return
    if namesakes := [one.name for _, one in turn.table if key in name_key(one.name).split()]:
        turn.ask.confirm(f"Isso vale para toda a raça {race.name}, e não só para {together(namesakes)}?")
    _keep(turn, race, draft)
