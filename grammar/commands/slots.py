"""The parts of a parsed rule, by name, since their order is free."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from grammar.commands.base import Actor, Command
from rules.records import Record, replace

_TO_ALL = ("rolem", "testem", "façam", "facam", "joguem", "descansam", "dormem")


class Misfit(Exception):
    """The words follow the grammar, but add up to no command. The message, if any, is for the player."""


class Slot(NamedTuple):
    """Shaped like a Lark token, so that a rule's result and a terminal are read alike."""

    type: str
    value: Any


class Worded(Record):
    """A terminal. Lark's parser asks a token only for its type."""

    type: str
    value: Any
    typed: str


class Slots:
    def __init__(self, children: Iterable[Any]) -> None:
        self.children = list(children)

    def all(self, *names: str) -> list[Any]:
        return [slot.value for slot in self.children if slot.type in names]

    def typed(self, *names: str) -> list[str]:
        """The words of those terminals, whatever they were taken to mean."""
        return [slot.typed for slot in self.children if slot.type in names and isinstance(slot, Worded)]

    def said(self, *names: str) -> str:
        """Those of the first of them."""
        return next(iter(self.typed(*names)), "")

    def without(self, name: str) -> "Slots":
        return Slots(slot for slot in self.children if slot.type != name)

    def kind(self, *names: str) -> str:
        """Which of the names is present, or an empty string."""
        for slot in self.children:
            if slot.type in names:
                return str(slot.type)
        return ""

    def one(self, *names: str, default: Any = None, too_many: str = "") -> Any:
        values = self.all(*names)
        if len(values) > 1 and any(value != values[0] for value in values):
            raise Misfit(too_many)
        return values[0] if values else default

    def actor(self) -> Actor:
        """Whoever the clause is about, from its subject, its owner and the person of its verb."""
        spoken_as_me = any(slot.value is True and slot.type.isupper() for slot in self.children)  # a verb
        if spoken_as_me and any(actor.candidates for actor in self.all("subject")):
            raise Misfit("A frase está na primeira pessoa, mas traz o nome de outro personagem.")
        people = [*self.all("subject", "owner", "for_whom"), *(Actor(names) for names in self.all("PERSON"))]
        people += [Actor(first_person=True) for _ in self.all("ME", "MY")]
        if any(one.pronoun is None and one.is_named for one in people):  # "Luna usa a Inspiração dela"
            people = [one for one in people if one.pronoun is None]
        if len(set(people)) > 1:
            raise Misfit("A frase fala de mais de um personagem, e eu não sei de quem é a ação.")
        if not people and any(
            typed.lower().startswith(_TO_ALL) for typed in self.typed("ROLL", "DO", "ATTEMPT", "REST")
        ):
            return Actor(everyone=True, as_a_group=True)
        first_person = spoken_as_me or any(person.first_person for person in people)
        return replace(people[0] if people else Actor(), first_person=first_person)


def passed_on(name: str, part: str) -> Callable[[object, Slots], Slot]:
    """The builder of a rule that only gives one of its parts a name."""
    return lambda _, slots: Slot(name, slots.one(part))


def flag(name: str) -> Callable[[object, Slots], Slot]:
    """The builder of a rule that only has to be there."""
    return lambda _, slots: Slot(name, True)


def just(kind: Callable[[], Command]) -> Callable[[object, Slots], Command]:
    """The builder of a command that has no fields."""
    return lambda _, slots: kind()


def by_its_actor(kind: Callable[[Actor], Command]) -> Callable[[object, Slots], Command]:
    return lambda _, slots: kind(slots.actor())
