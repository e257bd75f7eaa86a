"""Searching the catalog by what its entries do, ask for and cost."""

from collections.abc import Callable, Iterator, Sequence

from assistant.handlers import handles
from assistant.handlers.lookup import apart
from assistant.handlers.lookup import names as lookup
from assistant.handlers.odds.replies import COMPARISONS
from assistant.handlers.savage_worlds import people
from assistant.handlers.sheets import fields
from assistant.library.summaries import by_summary, is_named_for
from assistant.turn import Turn
from assistant.turn.access import ASKING, READING
from assistant.wording import search as wording
from assistant.wording.common import amount_of, counted, listed, shortened
from assistant.wording.entries import MOST_DESCRIBED, provenance, requirements
from assistant.wording.markup import bad, faint, good, quoted, title
from assistant.wording.misunderstood import unheeded
from grammar.commands.base import Candidates, StatedPick
from grammar.commands.lookup import Compare, Limit, LookUp, Search, WhatIsMissing
from grammar.lexing.scanner import name_key
from rules.catalog import entries as e
from rules.catalog import search as rules
from rules.names import Resource
from rules.records import replace
from rules.refusal import Refusal
from rules.savage_worlds import advancement
from rules.savage_worlds.character import burdens, editing, races
from rules.savage_worlds.character.sheet import SavageSheet
from rules.savage_worlds.creation import advances_taken

MOST_RANKED = 8
Filter = tuple[Callable[[e.Entry], object], str]  # with what the reply says of it


def _at_the_next_advance(turn: Turn, sheet: SavageSheet) -> SavageSheet:
    sheet = races.with_racial_dice(sheet, turn.catalog)
    if sheet.origin == "draft":
        return sheet
    return replace(sheet, rank=advancement.rank_at(advances_taken(sheet) + 1))


def _has(sheet: SavageSheet, edge: e.Edge) -> bool:
    return any(pick.name == edge.name for pick in sheet.edges) and not edge.repeatable


def _lacks(turn: Turn, sheet: SavageSheet, edge: e.Edge, advanced: SavageSheet) -> list[str]:
    """What a real Progresso would be refused for."""
    missing = editing.unmet_requirements(advanced, edge)
    if not missing and edge.once_per_rank and sheet.origin != "draft":
        try:
            advancement.gain_edge(sheet, turn.catalog, edge, overruled=False)
        except advancement.Limited:
            return ["um novo Estágio"]
    return missing


def _edge_named(turn: Turn, name: str) -> e.Edge:
    edge = fields.entry_named(turn, StatedPick("edge", name))
    assert isinstance(edge, e.Edge)
    return edge


def _personal(turn: Turn, command: Search) -> Iterator[Filter]:
    if command.buyer:
        buyer = turn.savage_sheet(people.present(turn, command.buyer))
        if command.kind == "Edge":
            advanced = _at_the_next_advance(turn, buyer)
            when = "na criação" if buyer.origin == "draft" else "no próximo Progresso"
            yield (
                lambda one: (
                    isinstance(one, e.Edge) and not (_has(buyer, one) or _lacks(turn, buyer, one, advanced))
                ),
                f"para {buyer.name}, {when}",
            )
        elif issubclass(getattr(e, command.kind), e.Gear):
            money = buyer.amount(Resource.MONEY)
            yield (
                lambda one: rules.measured(one, "cost") <= money,
                f"{buyer.name} tem {amount_of(Resource.MONEY, money)}",
            )
    if command.user:
        user = turn.savage_sheet(people.present(turn, command.user))
        yield (
            lambda one: not (isinstance(one, e.Gear) and burdens.steps_short(user, turn.catalog, one)),
            f"para a Força de {user.name}",
        )


def _within(limit: Limit, stats: Sequence[str], kind: str) -> Filter:
    def test(entry: e.Entry) -> bool:
        figure = (
            rules.bonus(entry, stats, limit.value < 0)
            if limit.measure == "bonus"
            else rules.measured(entry, limit.measure)
        )
        return bool(COMPARISONS[limit.comparison][0](figure, limit.value))

    return test, wording.limit(limit, kind)


def _with_grants(turn: Turn, race: e.Entry) -> list[e.Entry]:
    assert isinstance(race, e.Race)
    edges = (turn.catalog.get(e.Edge, name) for name in race.edges)
    hindrances = (turn.catalog.get(e.Hindrance, name) for name, _ in race.hindrances)
    return [race, *filter(None, (*edges, *hindrances))]


def _other_than(turn: Turn, excluded: Search) -> Filter:
    filters = list(_filters(turn, excluded))
    owned = turn.savage_sheet(people.present(turn, excluded.buyer)).edges if excluded.buyer else ()
    names, remark = {pick.name for pick in owned}, ", ".join(remark for _, remark in filters if remark)
    lead = "o que não serve" if remark.startswith("para") else "exceto:"
    return (
        lambda one: one.name not in names and not all(test(one) for test, _ in filters),
        remark and f"{lead} {remark}",
    )


def _skills_named(turn: Turn, words: str, pool: Sequence[e.Entry]) -> list[e.Entry]:
    """The grammar knows what each skill is rolled for: "rastrear", "arrombar"."""
    tagger = turn.library.parser.tagger(words, turn.names)
    tags = [tag for at in range(len(tagger.words)) for tag in tagger.tags(at) if not tag.correction]
    names = {
        name
        for tag in tags
        if tag.terminal in ("SKILL_TRIED", "TRAIT") and isinstance(tag.value, tuple)
        for name in tag.value[0].split("/")
    }
    return [one for one in pool if one.name in names]


def _filters(turn: Turn, command: Search) -> Iterator[Filter]:
    stats, sides = command.stats, command.die.sides if command.die else None
    by_skill = command.kind == "Power" and any(
        one.arcane and one.name in stats for one in turn.catalog.all(e.Skill)
    )
    yield from _personal(turn, command)
    if sides and command.kind in ("Weapon", "Gear", "Power") and "Força" not in stats:
        yield lambda one: rules.deals(one, command.dice, sides), f"dano com {command.dice or ''}d{sides}"
    elif command.kind == "Race" and stats:
        yield (
            lambda one: any(
                rules.changes(part, stats, command.direction or "+" * bool(sides))
                for part in _with_grants(turn, one)
            ),
            "",
        )
    elif command.kind == "Skill" and stats and any(one.name in stats for one in turn.catalog.all(e.Skill)):
        yield lambda one: one.name in stats, ""
    elif sides or (stats and (command.direction == "requires" or command.kind == "Skill" or by_skill)):
        yield lambda one: rules.asks_for(one, stats, sides), ""
    elif stats:
        yield lambda one: rules.changes(one, stats, command.direction or "+" * isinstance(one, e.Gear)), ""
    yield from (_within(limit, stats, command.kind) for limit in command.limits)
    if groups := [group for group in command.groups if group != "d100"]:
        yield lambda one: all(rules.is_in_group(one, group) for group in groups), ""
    if command.among:
        yield lambda one: one.name in command.among, ""
    if command.needed_edge:
        needed = _edge_named(turn, command.needed_edge).name
        yield lambda one: isinstance(one, e.Edge) and needed in one.requires.edges, f"exigem {needed}"
    if command.excluded:
        yield _other_than(turn, command.excluded)
    if command.rank:
        ranks = list(map(str, editing.RANKS))
        wanted = ranks[: ranks.index(command.rank) + 1] if command.rank_or_lower else [command.rank]
        yield (
            lambda one: rules.rank_of(one) in wanted,
            f"{'até o' if len(wanted) > 1 else 'do'} Estágio {command.rank}",
        )


def _pool(turn: Turn, command: Search) -> list[e.Entry]:
    """An object that is both wielded and thrown has two rows, and is found by either."""
    if command.kind in apart.KINDS:
        return apart.entries(turn.catalog, command.kind)
    kind = getattr(e, command.kind)
    plays_d100 = turn.table.first("savage_worlds") is None and turn.table.first("d100") is not None
    is_d100 = kind in (e.UniqueSkill, e.Recovery) or "d100" in command.groups
    is_d100 |= kind is e.Skill and plays_d100 and not command.stats
    systems = ("savage_worlds", "d100") if command.description else ("d100" if is_d100 else "savage_worlds",)
    rows = "thrown" in command.groups or "ranged" in command.groups
    return [
        one
        for one in turn.catalog.entries
        if isinstance(one, kind) and one.system in systems and (rows or not getattr(one, "same_item_as", ""))
    ]


def _of_a_sheet(turn: Turn, command: Search, found: Sequence[e.Entry]) -> None:
    """An imported sheet may name powers that the house has not defined."""
    assert command.user
    sheet = turn.savage_sheet(people.present(turn, command.user))
    names = [pick.name for pick in sheet.powers] if command.kind == "Power" else [sheet.race or "Humano"]
    own = [one for one in found if one.name in names]
    bare = [name for name in names if not turn.catalog.get(getattr(e, command.kind), name)]
    turn.report.result(entries=[*(one.name for one in own), *bare])
    turn.report.tell(*wording.on_a_sheet(sheet.name, command.kind, own, bare))


@handles(Search, "search", example="vantagens que dão bônus em Persuadir", access=READING)
def search(turn: Turn, command: Search) -> None:
    if command.may_be_a_name and lookup.is_nearly_a_name(turn, command.description):
        lookup.look_up.instead(turn, LookUp(command.description))
        return
    pool, filters = _pool(turn, command), list(_filters(turn, command))
    if command.user and command.kind in ("Power", "Race"):
        _of_a_sheet(turn, command, [one for one in pool if all(test(one) for test, _ in filters)])
        return
    found = [one for one in pool if all(test(one) for test, _ in filters)]
    found = [
        one
        for one in found
        if not (isinstance(one, e.Power) and turn.catalog.get(e.Power, one.part_of) in found)
    ]
    remarks, notes = [remark for _, remark in filters if remark], list[str]()
    if words := command.description or " ".join(one.text for one in turn.speaker.asides):
        described = _skills_named(turn, words, pool) if command.kind == "Skill" else []
        described = described or by_summary(words, pool)
        narrowed = [one for one in described if one in found]
        if narrowed or command.description or not (filters or command.order):
            found = narrowed
            remarks += [f"com {quoted(shortened(words))}"] * bool(filters)
        else:
            notes = unheeded(turn.speaker.asides)
    elif not found and command.stats and command.kind == "Entry":
        lookup.look_up.instead(turn, LookUp(command.stats[0]))
        return
    elif not found and command.stats and not command.direction and len(filters) == 1:
        found = by_summary(" ".join(command.stats), pool)
    elif command.stats:
        if not command.direction and len(filters) == 1:  # "vantagens de cura" has Cura Rápida too
            found += [one for one in pool if one not in found and is_named_for(one, command.stats)]
        found.sort(key=lambda one: (isinstance(one, e.Gear), not rules.bonus(one, command.stats)))
    order = command.order if found and isinstance(found[0], e.Gear | e.Power) else ""
    if order := order and order.replace("merit", rules.merit(found[0])):
        found = [one for one in found if order[0] != "-" or rules.measured(one, order[1:])] or found
        found.sort(key=lambda one: rules.measured(one, order.lstrip("-")), reverse=order[0] == "-")
        if order == "-armor" and not command.groups:  # blows land on the torso, so a helmet is no best armor
            found.sort(key=lambda one: not rules.is_in_group(one, "tronco"))
            remarks.append("as de tronco antes")
        is_bounded = any(limit.measure == order for limit in command.limits)  # "leves, até 1 kg"
        most = len(found) if is_bounded else MOST_RANKED
        remarks.append(f"{f'os primeiros de {len(found)}, ' * (len(found) > most)}{wording.ORDERS[order]}")
        found = found[:most]
    elif len(found) <= MOST_DESCRIBED and not words and all(isinstance(one, e.Gear) for one in found):
        found.sort(key=lambda one: rules.measured(one, "cost"))
    turn.report.result(entries=list(dict.fromkeys(one.name for one in found)))
    measures = [order.lstrip("-"), *(limit.measure for limit in command.limits)]
    turn.report.tell(
        *wording.results(found, remarks, command.stats, measures),
        *provenance(found),
        *(faint(f"  {one}") for one in notes),
    )


@handles(WhatIsMissing, "search", example="o que falta pra Ana pegar Frenesi?", access=READING)
def what_is_missing(turn: Turn, command: WhatIsMissing) -> None:
    sheet = turn.savage_sheet(people.present(turn, command.actor))
    if command.item:
        _missing_for_an_item(turn, sheet, _one_of(turn, command.item))
        return
    edge = _edge_named(turn, command.edge)
    missing = [] if _has(sheet, edge) else _lacks(turn, sheet, edge, _at_the_next_advance(turn, sheet))
    turn.report.understood(entry=edge.name)
    turn.report.result(entries=[edge.name], missing=missing)
    if _has(sheet, edge):
        turn.report.tell(f"{sheet.name} já tem {title(edge.name)}.")
    elif missing:
        turn.report.tell(
            f"Para ter {title(edge.name)}, {sheet.name} ainda precisa de: {bad(listed(missing))}."
        )
    else:
        phrase = f"Vantagem {edge.name}"
        phrase = phrase if sheet.origin == "draft" else f"{sheet.name} progride: {phrase}"
        turn.report.tell(f"{good('Não falta nada')} para {title(edge.name)}: {quoted(phrase)}.")
    turn.report.tell(faint(f"  Requisitos: {requirements(edge.requires)}"))
    wait = editing.ADVANCES_PER_RANK * editing.RANKS.index(edge.requires.rank) - advances_taken(sheet)
    if missing and wait > 1:
        turn.report.tell(
            faint(f"  O Estágio {edge.requires.rank} chega daqui a {counted(wait, 'Progresso')}.")
        )


def _missing_for_an_item(turn: Turn, sheet: SavageSheet, item: e.Entry) -> None:
    if not isinstance(item, e.Gear):
        raise Refusal(f"{item.name} não tem preço no livro.")
    money = sheet.amount(Resource.MONEY)
    missing = [f"mais {amount_of(Resource.MONEY, item.cost - money)}"] * (item.cost > money)
    missing += [f"Força d{item.min_strength}"] * bool(burdens.steps_short(sheet, turn.catalog, item))
    turn.report.understood(entry=item.name)
    turn.report.result(entries=[item.name], missing=missing)
    if missing:
        turn.report.tell(
            f"Para comprar e usar {title(item.name)}, {sheet.name} precisa de: {bad(listed(missing))}."
        )
    else:
        phrase = quoted(f"{sheet.name} compra {item.name}")
        turn.report.tell(f"{good('Não falta nada')} para {title(item.name)}: {phrase}.")
    cost, purse = (amount_of(Resource.MONEY, one) for one in (item.cost, money))
    turn.report.tell(faint(f"  Custa {cost}, e {sheet.name} tem {purse}."))


def _one_of(turn: Turn, names: Candidates) -> e.Entry:
    if any(name_key(names[0]) == name_key(sheet.name) for _, sheet in turn.table):
        raise Refusal(f"Comparo itens e regras. Para ver os personagens, diga {quoted('como está a mesa?')}")
    is_whole = all(name.startswith(names[0]) for name in names)  # "arco" is the Arco, beside Arco Longo
    homonyms = lookup.entries_named(turn, turn.ask.choice("Qual destes?", names[:1] if is_whole else names))
    return next((one for one in homonyms if isinstance(one, e.Gear)), homonyms[0])


@handles(Compare, "search", example="compara katana e espada longa", access=ASKING)
def compare(turn: Turn, command: Compare) -> None:
    chosen = [_one_of(turn, names) for names in command.names]
    turn.report.result(entries=[one.name for one in chosen])
    turn.report.tell(*wording.comparison(chosen))
