"""The one source of randomness, so that any line can be fixed in advance, recorded or taken back."""

import random
from collections.abc import Callable, Mapping, Sequence


class Chance:
    def __init__(self, seed: int | None = None) -> None:
        self._random = random.Random(seed)
        self._queued: dict[int, tuple[int, ...]] = {}
        self.queued_cards: tuple[str, ...] = ()
        self.drawn: dict[int, list[int]] = {}
        self.drawn_cards: list[str] = []

    def reseed(self, seed: int) -> None:
        self._random.seed(seed)

    def queue_faces(self, faces: Mapping[int, Sequence[int]]) -> None:
        """Sets the next faces of each die size, replacing every earlier queue."""
        self._queued = {sides: tuple(queue) for sides, queue in faces.items()}

    @property
    def queued_faces(self) -> dict[int, tuple[int, ...]]:
        return {sides: queue for sides, queue in self._queued.items() if queue}

    def face(self, sides: int) -> int:
        if queue := self._queued.get(sides):
            face, self._queued[sides] = queue[0], queue[1:]
        else:
            face = self._below(sides) + 1
        self.drawn.setdefault(sides, []).append(face)
        return face

    def acing(self, sides: int) -> tuple[int, ...]:
        """One die, rolled again for as long as it shows its highest face."""
        faces = [self.face(sides)]
        while faces[-1] == sides:
            faces.append(self.face(sides))
        return tuple(faces)

    def card(self, deck: Sequence[str]) -> str:
        """The next queued card, which the deck may lack, or else any of the deck's."""
        if self.queued_cards:
            card, self.queued_cards = self.queued_cards[0], self.queued_cards[1:]
        else:
            card = deck[self._below(len(deck))]
        self.drawn_cards.append(card)
        return card

    def _below(self, limit: int) -> int:
        # Only random() is promised to give the same sequence in every Python version.
        return int(self._random.random() * limit)

    def begin(self) -> Callable[[], None]:
        """Starts a new record of what is drawn, and returns the function that puts it all back."""
        self.drawn, self.drawn_cards = {}, []
        state, queued, cards = self._random.getstate(), dict(self._queued), self.queued_cards

        def put_back() -> None:
            self._random.setstate(state)
            self._queued, self.queued_cards = dict(queued), cards

        return put_back
