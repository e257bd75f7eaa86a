"""The people who reach a table from their own devices, and what their front ends keep with it."""

import sqlite3
from itertools import count

from assistant.limits import LONGEST_PERSON_NAME, MOST_PEOPLE
from assistant.storage import codec, schema
from assistant.text.cleaning import clean, straightened
from grammar.lexing.scanner import fold
from rules.records import Record, replace
from rules.refusal import Refusal

_GONE = "gone:"  # the key of somebody who was removed, and whose seat is never given again


class NameTaken(Refusal):
    pass


class Person(Record):
    seat: int  # below zero, where no terminal sits
    name: str
    is_master: bool = False

    def is_called(self, name: str) -> bool:
        return bool(name) and fold(name) == fold(self.name)


def person_name(typed: str) -> str:
    """One line, and free of the quotation mark that a transcript puts around it."""
    name = " ".join(straightened(clean(typed)).replace('"', "'").split())
    if not 0 < len(name) <= LONGEST_PERSON_NAME:
        raise Refusal(f"O nome leva de 1 a {LONGEST_PERSON_NAME} caracteres.")
    return name


class Roster:
    """A person's key is whatever their front end knows them by."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def _found(self, condition: str = "", *parameters: object) -> dict[str, Person]:
        rows = schema.rows(self._connection, "people", condition, *parameters)
        return {key: codec.load(Person, text) for _, key, text in rows}

    def everybody(self) -> dict[str, Person]:
        """By key, in order of arrival."""
        found = self._found("WHERE key NOT LIKE ?", f"{_GONE}%")
        return dict(sorted(found.items(), key=lambda pair: -pair[1].seat))

    def known_as(self, key: str) -> Person | None:
        return self._found("WHERE key = ?", key).get(key)

    def called(self, name: str) -> tuple[str, Person] | None:
        return next((pair for pair in self.everybody().items() if pair[1].is_called(name)), None)

    def add(self, key: str, typed: str, is_master: bool = False) -> Person:
        if taken := self.called(name := person_name(typed)):
            raise NameTaken(f"Já há alguém com o nome {taken[1].name} nesta mesa.")
        if len(self.everybody()) >= MOST_PEOPLE:
            raise Refusal(f"Uma mesa comporta até {MOST_PEOPLE} pessoas.")
        (ever,) = self._connection.execute("SELECT count(*) FROM people").fetchone()
        return self._put(key, Person(-ever - 1, name, is_master))

    def welcome(self, key: str, usual_name: str, is_master: bool = False) -> Person:
        """Somebody who did not choose a name for this table, and so is numbered if theirs is taken."""
        if person := self.known_as(key):
            return person
        name = person_name(clean(usual_name)[: LONGEST_PERSON_NAME - len(" 100")] or "Alguém")
        names = (name if copy == 1 else f"{name} {copy}" for copy in count(1))
        return self.add(key, next(one for one in names if not self.called(one)), is_master)

    def forget(self, key: str) -> None:
        """The latest to be added, as if they had never come."""
        self._connection.execute("DELETE FROM people WHERE key = ?", (key,))

    def set_role(self, key: str, is_master: bool) -> Person:
        return self._put(key, replace(self._found("WHERE key = ?", key)[key], is_master=is_master))

    def remove(self, key: str) -> None:
        if person := self.known_as(key):
            self.forget(key)
            self._put(f"{_GONE}{person.seat}", person)

    def _put(self, key: str, person: Person) -> Person:
        schema.put(self._connection, "people", key, codec.dump(person))
        return person

    def setting(self, name: str) -> str:
        rows = schema.rows(self._connection, "settings", "WHERE name = ?", name)
        return next((value for _, _, value in rows), "")

    def keep_setting(self, name: str, value: str) -> None:
        schema.put(self._connection, "settings", name, value)
