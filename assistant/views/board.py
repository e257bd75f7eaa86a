"""What lies on the table: who is there, the order of a fight, counters and the scene that keeps a score."""

from assistant.turn import Turn
from assistant.wording import sheets
from assistant.wording.markup import plain
from assistant.wording.savage_worlds import scenes
from assistant.wording.savage_worlds.tracker import together
from rules.catalog.entries import System
from rules.names import Side
from rules.records import Record
from rules.savage_worlds.state import cards
from rules.savage_worlds.state.episodes import Battle, Chase, Conflict, Episode


class Figure(Record):
    id: int
    name: str
    system: System
    side: Side
    owner: str
    status: list[str]
    stands: bool
    is_readable: bool
    is_unseen: bool


class Place(Record):
    """In the order."""

    name: str
    members: tuple[int, ...]
    card: str  # empty in the d100
    state: str
    harm: str


class Order(Record):
    round: int
    places: list[Place]


class Bar(Record):
    name: str
    value: int
    goal: int | None


class Stop(Record):
    """One card of a chase."""

    card: str
    names: list[str]


class Score(Record):
    title: str
    bars: list[Bar]
    track: list[Stop]


class Board(Record):
    cast: list[Figure]
    order: Order | None
    counters: list[Bar]
    score: Score | None


def board(turn: Turn) -> Board:
    table, episode = turn.table, turn.table.scene.episode
    return Board(
        [_figure(turn, who) for who, _ in turn.cast],
        order(turn),
        [Bar(one.name, one.value, one.goal) for _, one in sorted(table.counters.items())],
        _score(turn, episode) if episode and episode.state == "running" else None,
    )


def _figure(turn: Turn, who: int) -> Figure:
    table, sheet, is_readable = turn.table, turn.sheet(who), turn.may_read(who)
    status = sheets.status(sheet, turn.catalog) if is_readable else sheets.in_plain_sight(sheet)
    return Figure(
        who, sheet.name, sheet.system, table.side_of(who), table.owner_of(who), [*map(plain, status)],
        table.stands(who), is_readable, who in table.unseen,
    )  # fmt: skip


def order(turn: Turn) -> Order | None:
    """It is the same for everybody."""
    fight, battle = turn.table.scene.fight, turn.table.scene.order
    if fight:
        places = [_place(turn, one.members, cards.shown(one.card), one.state) for one in fight.slots]
        return Order(fight.round, places)
    if not battle:
        return None
    up = battle.members.index(battle.up)
    states = ["done"] * up + ["up"] + ["waiting"] * (len(battle.members) - up - 1)
    pairs = zip(battle.members, states, strict=True)
    return Order(battle.round, [_place(turn, (who,), "", state) for who, state in pairs])


def _place(turn: Turn, members: tuple[int, ...], card: str, state: str) -> Place:
    by_harm: dict[str, list[str]] = {}
    for sheet in map(turn.sheet, members):
        by_harm.setdefault(", ".join(sheets.in_plain_sight(sheet)), []).append(sheet.name)
    harm = (
        text if len(by_harm) == 1 else f"{together(names)}: {text}" for text, names in by_harm.items() if text
    )
    return Place(together([turn.sheet(who).name for who in members]), members, card, state, "; ".join(harm))


def _score(turn: Turn, episode: Episode) -> Score:
    title = scenes.NAMES[episode.kind]
    match episode:
        case Chase():
            places = {who: card for who, card in episode.positions.items() if who not in episode.escaped}
            names = (
                [turn.sheet(who).name for who in places if places[who] == at + 1]
                for at in range(len(episode.row))
            )
            return Score(title, [], [*map(Stop, map(cards.shown, episode.row), names)])
        case Battle():
            armies = enumerate(episode.armies)
            return Score(
                title, [Bar(army.name, episode.left(side), army.tokens) for side, army in armies], []
            )
        case Conflict():
            rounds = Bar("Rodadas", episode.rounds_done, episode.rounds)
            return Score(title, [Bar("Influência", episode.tokens, None), rounds], [])
    bars = [Bar("Marcadores", min(episode.tokens, episode.goal), episode.goal)]
    if last := getattr(episode, "rounds", None):
        bars.append(Bar("Rodada", max(episode.round, 1), last))
    return Score(title, bars, [])
