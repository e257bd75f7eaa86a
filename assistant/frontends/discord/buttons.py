"""Buttons that keep nothing: each carries what it is about, and is checked against the table when pressed."""

from collections.abc import Container, Iterator
from typing import NamedTuple

from assistant.turn import Turn
from assistant.views import offers
from rules.refusal import Refusal

MOST_BUTTONS, LONGEST_LABEL = 25, 80
MOST_OFFERS = 10
STALE = "Esse botão não vale mais: a mesa já seguiu adiante."
_ANSWER, _OFFER, _UNDO = "answer", "offer", "undo"


class Press(NamedTuple):
    channel: int  # the table's, since a button may be in a direct message
    kind: str
    subject: int  # a person's seat, or a character
    stamp: str
    place: int = 0  # among its fellows

    def __str__(self) -> str:
        return ":".join(map(str, self))

    @classmethod
    def read(cls, custom_id: str) -> "Press | None":
        try:
            channel, kind, subject, stamp, index = custom_id.split(":")
            return cls(int(channel), kind, int(subject), stamp, int(index))
        except ValueError:
            return None


class Button(NamedTuple):
    label: str
    press: Press

    @property
    def is_minor(self) -> bool:
        return self.press.kind == _UNDO or self.label in ("Não", "Cancelar")


def _question_stamp(turn: Turn) -> str:
    return offers.stamp(
        turn.speaker.before.pending, turn.outside.journal.log.last_asked(turn.speaker.seat.number)
    )


def for_the_question(channel: int, turn: Turn) -> Iterator[Button]:
    if pending := turn.speaker.before.pending:
        for index, one in enumerate(offers.answers(pending.question)):
            yield Button(
                one.label, Press(channel, _ANSWER, turn.speaker.seat.number, _question_stamp(turn), index)
            )


def for_the_offers(channel: int, turn: Turn, earlier: Container[str], actors: set[str]) -> list[Button]:
    """Those that the line has opened. They bear a name unless they are all for the one that it was about."""
    new = [(who, one) for stamp, (who, one) in offers.every(turn).items() if stamp not in earlier][
        :MOST_OFFERS
    ]
    names = {turn.sheet(who).name for who, _ in new}
    is_plain = len(names) == 1 and names <= actors
    return [
        Button(
            one.label if is_plain else f"{turn.sheet(who).name}: {one.label}",
            Press(channel, _OFFER, who, one.stamp),
        )
        for who, one in new
    ]


def for_undoing(channel: int, seat: int, step: int) -> Button:
    return Button("Desfazer", Press(channel, _UNDO, seat, str(step)))


def phrase_of(press: Press, turn: Turn) -> str:
    """What it says for the speaker of that turn. Raises `Refusal` if it is not theirs, or is stale."""
    if press.kind == _OFFER:
        return _offered(press, turn)
    journal, speaker = turn.outside.journal, turn.speaker
    if press.subject != speaker.seat.number and (press.kind == _ANSWER or speaker.is_player):
        names = [one.name for one in journal.roster.everybody().values() if one.seat == press.subject]
        raise Refusal(f"Esse botão é de {names[0]}." if names else STALE)
    if press.kind == _UNDO:
        latest = [journal.latest_made_at(press.subject)] if speaker.is_player else journal.steps(False, 1)
        if [str(step.id) for step in latest if step] != [press.stamp]:
            raise Refusal(STALE)
        return "desfaz"
    if not (pending := speaker.before.pending) or _question_stamp(turn) != press.stamp:
        raise Refusal(STALE)
    return offers.answers(pending.question)[press.place].phrase


def _offered(press: Press, turn: Turn) -> str:
    if (who := press.subject) not in turn.table.characters:
        raise Refusal(STALE)
    if not turn.may_command(who):
        raise Refusal(
            f"Esse botão é de quem joga com {turn.sheet(who).name}: {turn.table.owner_of(who) or 'o Mestre'}."
        )
    if not (found := [one for one in offers.open_to(turn, who) if one.stamp == press.stamp]):
        raise Refusal(STALE)
    return found[0].phrase
