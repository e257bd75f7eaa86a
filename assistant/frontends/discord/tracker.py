"""The one message that shows a fight's order."""

from collections.abc import Mapping

from assistant.frontends.discord import layout
from assistant.storage import codec
from assistant.storage.roster import Person
from assistant.turn import Turn
from assistant.views.board import Place, order
from assistant.wording.markup import bad, faint, title
from rules.records import Record

OVER = "-# Este combate acabou."
MOST_PLACES = 20
_SIGNS = {"up": "▶️", "holding": "⏸️", "done": "▫️", "waiting": "◽"}


class Tracker(Record):
    message: int = 0
    text: str = ""  # empty outside a fight
    turn: str = ""  # changes when somebody else is up
    up: str = ""
    users: tuple[int, ...] = ()  # who play them

    @classmethod
    def read(cls, written: str) -> "Tracker":
        return codec.load(cls, written or "{}")

    @property
    def written(self) -> str:
        return codec.dump(self)


def _row(place: Place) -> str:
    name = f"{place.card} {place.name}".strip()
    return (
        f"{_SIGNS[place.state]} {title(name) if place.state == 'up' else name}"
        + f" · {bad(place.harm)}" * bool(place.harm)
    )


def of(turn: Turn, sent: Tracker, people: Mapping[int, Person]) -> Tracker:
    if not (now := order(turn)):
        return Tracker()
    at = next((at for at, place in enumerate(now.places) if place.state == "up"), 0)
    first = max(min(at, len(now.places) - MOST_PLACES), 0)
    places = now.places[first : first + MOST_PLACES]
    rest = [faint(f"E mais {len(now.places) - len(places)}.")] * (len(places) < len(now.places))
    text = layout.messages("\n".join([title(f"⚔️ Rodada {now.round}"), *map(_row, places), *rest]))[0]
    up = turn.table.whose_turn[1]
    users = (key for key, one in people.items() if any(one.is_called(turn.table.owner_of(who)) for who in up))
    return Tracker(sent.message, text, f"{now.round} {up}", now.places[at].name if up else "", tuple(users))
