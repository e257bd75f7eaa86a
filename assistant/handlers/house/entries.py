"""A group's own edges, gear and the like: adopting them, listing them and removing them."""

from collections.abc import Sequence

from assistant.handlers import handles
from assistant.turn import NotUnderstood, Turn
from assistant.turn.access import ASKING
from assistant.wording import house as wording
from assistant.wording.common import listed, shortened
from assistant.wording.house import NOUNS
from assistant.wording.markup import quoted, title
from assistant.wording.savage_worlds.tracker import together
from grammar.commands.house.entries import DropEntry, ShowEntries
from grammar.lexing.scanner import name_key
from grammar.names.finder import Finder, Match
from rules.catalog.entries import Ability, Edge, Entry, Gear, Hindrance, Power, Race, Skill
from rules.catalog.index import Catalog
from rules.catalog.loading import references
from rules.content import kind_of
from rules.house import House
from rules.records import replace
from rules.refusal import Refusal
from rules.savage_worlds.character import races
from rules.savage_worlds.character.sheet import Pick, SavageSheet
from rules.table import Sheet


def _following(sheet: Sheet, gone: Sequence[Entry], before: Catalog, after: Catalog) -> Sheet:
    """The sheet without what no longer exists, and with its race as it now is."""
    if not isinstance(sheet, SavageSheet):
        return sheet

    def kept(picks: tuple[Pick, ...], kind: type[Entry]) -> tuple[Pick, ...]:
        names = {one.name for one in gone if isinstance(one, kind)}
        return tuple(pick for pick in picks if pick.name not in names)

    if (race := after.get(Race, sheet.race)) != before.get(Race, sheet.race):
        sheet = races.with_race(sheet, race, after)
    skills = {one.name for one in gone if isinstance(one, Skill)}
    abilities = {one.name for one in gone if isinstance(one, Ability)}
    return replace(
        sheet,
        traits={name: die for name, die in sheet.traits.items() if name not in skills},
        edges=kept(sheet.edges, Edge),
        hindrances=kept(sheet.hindrances, Hindrance),
        gear=kept(sheet.gear, Gear),
        powers=kept(sheet.powers, Power),
        specials=tuple(one for one in sheet.specials if one.name not in abilities),
    )


def _check_unneeded(gone: Sequence[Entry], house: House) -> None:
    for entry in gone:
        if users := [one.name for one in house.content if entry.name in references(one)]:
            raise Refusal(f"{entry.name} faz parte de {listed(users)}. Apague ou mude isso antes.")


def adopt(turn: Turn, house: House) -> None:
    """Makes it the table's, and brings sheets and templates into line with its entries."""
    before, table = turn.catalog, turn.table.with_house(house)
    after = turn.library.under(house).catalog
    gone = [one for one in before.own if not after.get(type(one), one.name)]
    if gone:
        # A hazard called "Ácido" is not what an acid power refers to.
        _check_unneeded([one for one in gone if one.name not in after.circumstances], house)
        sheets = (*table.characters.values(), *table.templates.values())
        if holders := [one.name for one in sheets if _following(one, gone, before, after) != one]:
            names = listed(one.name for one in gone)
            turn.ask.confirm(f"Apagar {names} muda também a ficha de {together(holders)}. Apago?")
    if any(one not in after.own for one in before.own):
        table = replace(table, deeds={})  # a reroll would meet other rules than its roll did
    turn.table = replace(
        table,
        characters={key: _following(one, gone, before, after) for key, one in table.characters.items()},
        templates={key: _following(one, gone, before, after) for key, one in table.templates.items()},
    )
    turn.library = turn.library.under(house)


def own_entry(turn: Turn, typed: str, kind: str) -> Entry:
    content = turn.table.house.content
    pool = [
        one for one in content if kind in ("", kind_of(one)) or (kind == "items" and isinstance(one, Gear))
    ]
    # An entry may have inherited, as another name, what the group calls a second one.
    pool = [one for one in pool if name_key(one.name) == name_key(typed)] or pool
    found = Finder((name, at) for at, one in enumerate(pool) for name in one.names).find(typed)
    if not found:
        what = NOUNS[kind].one if kind else "nada com o nome"
        example = (
            f" Para criar, diga algo como {quoted(NOUNS[kind].example)}."
            if kind in ("races", "powers")
            else ""
        )
        raise NotUnderstood(f"As regras da casa não têm {what} “{shortened(typed)}”.{example}")
    options = {f"{pool[at].name} ({NOUNS[kind_of(pool[at])].bare})": pool[at] for at in found.items}
    return options[
        turn.ask.choice(f"“{shortened(typed)}” é qual?", list(options), found.match != Match.EXACT)
    ]


@handles(DropEntry, "drop_house_entry", example="apaga a arma Peixeira")
def drop(turn: Turn, command: DropEntry) -> None:
    entry, house = own_entry(turn, command.name, command.kind), turn.table.house
    turn.report.understood(kind=kind_of(entry), entry=entry.name)
    adopt(turn, replace(house, content=house.content.without(entry)))
    printed = turn.catalog.get(type(entry), entry.name)
    back = f" Volta a valer a {wording.version_of(printed)}." if printed else ""
    turn.report.tell(f"Apaguei {NOUNS[kind_of(entry)].one} {title(entry.name)} das regras da casa.{back}")


@handles(ShowEntries, "house_rules", example="armas da casa", access=ASKING)
def show(turn: Turn, command: ShowEntries) -> None:
    content, noun = turn.table.house.content, NOUNS[command.kind]
    turn.report.result(entries=[one.name for one in content.of(command.kind)])
    nothing = f"A casa ainda não tem {noun.many.lower()}. Para criar: {quoted(noun.example)}."
    turn.report.tell(*(wording.entries(content, command.kind) or [nothing]))
