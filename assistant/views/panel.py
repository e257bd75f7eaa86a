"""A sheet to play from: every trait, weapon and power with the phrase that uses it."""

from collections.abc import Iterable, Iterator

from assistant.exchange.ready_made import bestiary
from assistant.turn import Turn
from assistant.wording import gear, props, sheets
from assistant.wording.bestiary import row
from assistant.wording.common import SYSTEMS
from assistant.wording.markup import plain
from grammar.lexing.inflection import plurals
from grammar.lexing.scanner import fold
from rules.catalog.entries import Attribute, Power
from rules.d100 import sheet as d100
from rules.d100.damage import NAMELESS
from rules.d100.sheet import D100Sheet
from rules.names import Resource
from rules.records import Record
from rules.savage_worlds import weapons
from rules.savage_worlds.character import burdens, derived, items
from rules.savage_worlds.character.sheet import SavageSheet

TARGET = "{alvo}"
_FIRST_PERSON = {
    "rola": "rolo",
    "testa": "testo",
    "ataca": "ataco",
    "lança": "lanço",
    "recarrega": "recarrego",
}


class Item(Record, omit_defaults=True):
    label: str
    value: str = ""
    phrase: str = ""  # what a tap says. One with TARGET in it wants somebody's name there
    aimless: str = ""  # the same with no target, where that is allowed


class Gauge(Record):
    label: str
    value: int
    most: int | None = None
    is_harm: bool = False


class Group(Record):
    title: str
    kind: str  # "rolls", "uses" or "texts"
    items: list[Item]


class Panel(Record):
    id: int
    name: str
    kind: str
    states: list[str]
    gauges: list[Gauge]
    figures: list[Item]
    groups: list[Group]


class _Voice(Record):
    """A player's own "eu" speaks in the first person, and a sheet that is only being read says nothing."""

    name: str
    is_mine: bool
    obeys: bool

    def __call__(self, verb: str, rest: str) -> str:
        subject = _FIRST_PERSON[verb] if self.is_mine else f"{self.name} {verb}"
        return f"{subject} {rest}" if self.obeys else ""


def panel(turn: Turn, who: int) -> Panel | None:
    """None for one that is gone, or that this person may not read."""
    if who not in turn.table.characters or not turn.may_read(who):
        return None
    sheet = turn.sheet(who)
    say = _Voice(sheet.name, turn.speaker.is_player and who == turn.me, turn.may_command(who))
    states = props.states(sheet.conditions, sheet.ongoing)
    if isinstance(sheet, D100Sheet):
        kinds, gauges, figures = (
            [SYSTEMS["d100"], sheet.character_class],
            _d100_gauges(sheet),
            _d100_figures(sheet),
        )
        groups = _d100_groups(sheet, say)
    else:
        states += [*sheets.in_effect(sheet), *map(sheets.lasting, sheet.lasting)]
        kinds, gauges = [sheet.race, sheets.role(sheet), sheet.rank], _savage_gauges(turn, sheet)
        figures, groups = _savage_figures(turn, sheet), _savage_groups(turn, sheet, say)
    kind = " · ".join(filter(None, (sheet.concept, *kinds)))
    return Panel(who, sheet.name, kind, states, [*gauges], [*figures], [one for one in groups if one.items])


def _entries(picks: Iterable[object]) -> list[Item]:
    return [Item(str(pick), phrase=f"o que faz {getattr(pick, 'name', pick)}?") for pick in picks]


def _savage_gauges(turn: Turn, sheet: SavageSheet) -> Iterator[Gauge]:
    if sheet.wild_card or sheet.amount(Resource.BENES):
        yield Gauge(Resource.BENES, sheet.amount(Resource.BENES))
    yield Gauge(
        Resource.WOUNDS, sheet.wounds, derived.bearable_wounds(sheet, turn.catalog) or None, is_harm=True
    )
    yield Gauge(Resource.FATIGUE, sheet.fatigue, is_harm=True)
    if most := derived.most_power_points(sheet, turn.catalog) or sheet.power_points:
        yield Gauge("PP", sheet.power_points, max(most, sheet.power_points))


def _savage_figures(turn: Turn, sheet: SavageSheet) -> Iterator[Item]:
    for name in ("Aparar", "Resistência", "Movimentação"):
        yield Item(name, plain(sheets.figure(sheet, name, turn.catalog)).removeprefix(f"{name} "))
    if sheet.role == "player":
        yield Item(Resource.MONEY, sheets.level_of(sheet, Resource.MONEY))


def _savage_groups(turn: Turn, sheet: SavageSheet, say: _Voice) -> Iterator[Group]:
    catalog = turn.catalog

    def rolls(names: Iterable[str]) -> list[Item]:
        return [Item(one, str(burdens.current_die(sheet, catalog, one)), say("rola", one)) for one in names]

    attributes = [one.name for one in catalog.all(Attribute) if one.name in sheet.traits]
    yield Group("Armas", "uses", [*_arms(turn, sheet, say)])
    yield Group("Poderes", "uses", [_power(turn, pick.name, pick.note, say) for pick in sheet.powers])
    yield Group("Atributos", "rolls", rolls(attributes))
    yield Group(
        "Perícias", "rolls", rolls(sorted({*sheet.traits, *sheet.picked_up} - {*attributes}, key=fold))
    )
    yield Group("Vantagens", "texts", _entries(sheet.edges))
    yield Group("Complicações", "texts", _entries(sheet.hindrances))
    yield Group("Habilidades Especiais", "texts", [*map(Item, sheets.abilities(sheet, catalog))])
    yield Group("Lesões", "texts", [Item(sheets.injury(one)) for one in sheet.health.injuries])
    yield Group("Equipamento", "texts", [*map(Item, gear.tallied(map(str, items.carried(sheet))))])
    yield Group("Notas", "texts", [*map(Item, sheet.notes)])


def _arms(turn: Turn, sheet: SavageSheet, say: _Voice) -> Iterator[Item]:
    loads = weapons.ammunition(sheet, turn.catalog)
    by_name = {arm.name: arm for arm in reversed([*weapons.arms(sheet, turn.catalog)])}
    for name, arm in sorted(by_name.items(), key=lambda pair: fold(pair[0])):
        left, most = loads.get(arm.magazine, (0, 0))
        details = (str(arm.row.damage or ""), f"munição {left}/{most}" * bool(most))
        yield Item(name, " · ".join(filter(None, details)), say("ataca", f"{TARGET} com {name}"))
        if left < most and say.obeys:
            yield Item(f"Recarregar {name}", phrase=say("recarrega", name))


def _power(turn: Turn, name: str, own_name: str, say: _Voice) -> Item:
    power = turn.catalog.get(Power, name)
    cost = f"{power.cost} PP" if power else ""
    return Item(own_name or name, cost, say("lança", f"{name} em {TARGET}"), say("lança", name))


def _d100_gauges(sheet: D100Sheet) -> Iterator[Gauge]:
    for name in (*d100.POOLS, Resource.LUCK, Resource.INSPIRATION, Resource.STRESS):
        if name in sheet.resources:
            yield Gauge(name, sheet.amount(name), sheets.shown_ceiling(sheet, name), name == Resource.STRESS)


def _d100_figures(sheet: D100Sheet) -> Iterator[Item]:
    others = (*d100.FREE_FIELDS, Resource.RADIATION, Resource.NEX, Resource.LOVE, Resource.MONEY)
    return (Item(name, sheets.level_of(sheet, name)) for name in others if sheet.amount(name))


def _d100_groups(sheet: D100Sheet, say: _Voice) -> Iterator[Group]:
    def tests(names: Iterable[str]) -> list[Item]:
        return [Item(one, str(sheet.value(one) or ""), say("testa", one)) for one in names]

    def blow(name: str) -> str:
        return say("ataca", TARGET if name in NAMELESS else f"{TARGET} com {name}")

    skills = sorted(sheet.traits.keys() - {*d100.ATTRIBUTES}, key=fold)
    attributes = [one for one in (*d100.ATTRIBUTES, Resource.LUCK) if sheet.value(one) is not None]
    yield Group("Armas", "uses", [Item(arm.name, str(arm.damage), blow(arm.name)) for arm in sheet.arms])
    yield Group("Atributos", "rolls", tests(attributes))
    yield Group("Perícias", "rolls", tests(skills))
    yield Group("Perícias Únicas", "rolls", tests(sheet.unique_skills))
    yield Group("Equipamento", "texts", [*map(Item, gear.tallied(sheet.gear))])


class Creature(Record):
    name: str
    figures: str
    summary: str
    showing: str
    bringing: dict[int, str]  # by how many


def creatures(turn: Turn) -> list[Creature]:
    """The group's templates, and then the bestiary."""
    own = {sheet.name: (sheet, "Modelo da casa.") for sheet in turn.table.templates.values()}
    ready = {
        one.sheet.name: (one.sheet, one.creature.summary) for one in bestiary() if one.sheet.name not in own
    }
    found = []
    for name, (sheet, summary) in (*own.items(), *sorted(ready.items(), key=lambda pair: fold(pair[0]))):
        figures = " · ".join(row(sheet, turn.catalog)[1:]) if isinstance(sheet, SavageSheet) else "d100"
        bringing = {1: f"entra mais 1 {name}", 3: f"entram mais 3 {plurals(name)[0]}"}
        found.append(Creature(name, plain(figures), summary, f"modelo {name}", bringing))
    return found
