"""The table as one person may know it.

A player's line is played on a table that lacks what is kept from them, so that no reply can give it away.
"""

from collections.abc import Iterable, Mapping, Set
from typing import Literal, TypeVar

from assistant.storage.roster import Person
from assistant.text.names import numbered
from grammar.lexing.inflection import plurals
from grammar.lexing.scanner import name_key
from grammar.lexing.spelling import SHORT, neighbours
from rules.records import replace
from rules.table import Table

T = TypeVar("T")
# What the speaker knows of; that and every foe; or all that there is.
Reach = Literal["known", "foes", "all"]
_BY_CHARACTER = ("characters", "open_rolls", "deeds", "hits", "secrets")


class Sight:
    def __init__(self, whole: Table, person: Person, said: str = "", reach: Reach = "known") -> None:
        self.whole = self.table = whole
        self._person, self._said = person, said
        self.sealed: Set[int] = frozenset()  # the foes whose sheets lend no word to a completion
        if not person.is_master and reach != "all":
            self.table = _without_preparations(_without_secrets(whole, person))
            if reach == "known" and whole.unseen:
                self.table = _without_the_unseen(self.table, said)
            foes = (who for who in self.table.characters if self.table.side_of(who) == "foes")
            self.sealed = frozenset(filter(self.table.stands, foes))

    def widened(self, reach: Reach) -> "Sight":
        return Sight(self.whole, self._person, self._said, reach)

    def merged(self, played: Table) -> Table:
        """The whole table, with what a line made of this part of it."""
        if self.table is self.whole:
            return played
        sections = {
            name: {**all_but(getattr(self.whole, name), getattr(self.table, name)), **getattr(played, name)}
            for name in _BY_CHARACTER
        }
        hidden = all_but(self.whole.secrets, self.table.secrets)
        sections["secrets"] = all_but(sections["secrets"], filter(played.roll_of, hidden))
        tested = (check.blow for who in hidden if (check := self.whole.open_check(who)))
        blows = {at: self.whole.blows[at] for at in tested if at is not None} | dict(played.blows)
        return replace(
            played, **sections, blows=blows, houses=self.whole.houses, templates=self.whole.templates
        )


def all_but(records: Mapping[int, T], gone: Iterable[int]) -> dict[int, T]:
    gone = set(gone)
    return {who: one for who, one in records.items() if who not in gone}


def _without_secrets(table: Table, person: Person) -> Table:
    if not (hidden := [who for who, one in table.secrets.items() if not person.is_called(one.keeper)]):
        return table
    sections = ("open_rolls", "deeds", "secrets")
    return replace(table, **{name: all_but(getattr(table, name), hidden) for name in sections})


def _without_preparations(table: Table) -> Table:
    house = replace(table.house, random_tables={}) if table.house.random_tables else table.house
    return replace(table, templates={}).with_house(house)


def _without_the_unseen(table: Table, said: str) -> Table:
    """One that the player names is there: the game master has told of it aloud."""
    words = name_key(said).split()
    unsaid = {who for who in table.unseen if not _is_named(table.characters[who].name, words)}

    def without(gone: Set[int]) -> Table:
        return replace(table, **{name: all_but(getattr(table, name), gone) for name in _BY_CHARACTER})

    # What an open roll or a sheet points at stays, though no reply lists it.
    while needed := unsaid.intersection(
        (*(seen := without(unsaid)).savage_references(), *seen.d100_references())
    ):
        unsaid -= needed
    return seen


def _is_named(name: str, words: list[str]) -> bool:
    parts = [part for part in name_key(numbered(name)[0]).split() if len(part) >= SHORT] or [name_key(name)]
    forms = [form for part in parts for form in (part, *map(name_key, plurals(part)))]
    return any(word in forms or (len(word) > SHORT and neighbours(word, forms)) for word in words)
