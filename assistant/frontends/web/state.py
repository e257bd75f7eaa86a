"""What each page shows beside the conversation, in parts that are sent again only when they change."""

from typing import Any

from assistant.conversation.session import Session
from assistant.storage import codec
from assistant.storage.log import ONLOOKER
from assistant.storage.roster import Person
from assistant.turn import Turn
from assistant.views import offers
from assistant.views.board import board
from assistant.views.panel import Panel, panel

MOST_OFFERS = 8


class States:
    """Called from one thread. Most lines change few sheets, and no player's board differs from another's."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._boards: dict[object, tuple[object, str]] = {}
        self._panels: dict[int, tuple[object, list[Panel | None]]] = {}

    def of(self, person: Person) -> dict[str, str]:
        """Each part as JSON."""
        turn = self._session.turn(person)
        parts = {"board": self._board(turn, person)}
        return parts if person is ONLOOKER else parts | {"me": codec.dump(self._own(turn, person))}

    def _board(self, turn: Turn, person: Person) -> str:
        table = turn.sight.whole
        reads_a_foe = any(table.side_of(who) == "foes" for who in turn.speaker.characters(turn.table))
        role = person.seat if reads_a_foe and not person.is_master else person.is_master
        if self._boards.get(role, (None,))[0] is not table:
            self._boards[role] = table, codec.dump(board(turn))
        return self._boards[role][1]

    def _own(self, turn: Turn, person: Person) -> dict[str, Any]:
        own, pending = turn.speaker.characters(turn.table), turn.speaker.before.pending
        basis = (turn.me, person, turn.catalog, [(who, turn.sheet(who)) for who in own])
        if self._panels.get(person.seat, (None,))[0] != basis:
            self._panels[person.seat] = basis, [panel(turn, who) for who in own]
        return {
            "name": person.name,
            "is_master": person.is_master,
            "me": turn.me if turn.me in own else None,
            "sheets": self._panels[person.seat][1],
            "question": pending
            and {"text": pending.question.text, "answers": offers.answers(pending.question)},
            "offers": _offers(turn, own)[:MOST_OFFERS],
        }


def _offers(turn: Turn, own: list[int]) -> list[offers.Offer]:
    """The game master is offered what nobody else is there to choose."""
    if turn.speaker.is_player and not own:
        return offers.to_begin(turn)
    table, is_master = turn.table, not turn.speaker.is_player
    if is_master:
        found = [
            pair for pair in offers.every(turn).values() if pair[0] in own or not table.owner_of(pair[0])
        ]
    else:
        found = [(who, one) for who in own for one in offers.open_to(turn, who)]
    if len(own) == 1 and not is_master:
        return [one for _, one in found]
    return [offers.Offer(f"{turn.sheet(who).name}: {one.label}", one.phrase) for who, one in found]
