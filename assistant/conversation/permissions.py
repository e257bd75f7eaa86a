"""Keeps a player to their own characters, and out of the foes' sheets."""

from collections.abc import Iterator
from contextlib import contextmanager

from assistant.dialogue.questions import NeedsAnswer
from assistant.handlers import who
from assistant.handlers.registry import DECLARED
from assistant.limits import MOST_OWNED
from assistant.text.names import numbered
from assistant.turn import NotUnderstood, Turn
from assistant.turn.access import Access, touched
from assistant.wording import people as wording
from assistant.wording.markup import plain
from grammar.commands.base import Actor, ByActor, Command, altered
from rules.catalog.entries import System
from rules.records import replace, values
from rules.refusal import Refusal
from rules.table import Table

_SUBJECTS = ("actor", "people", "payer")  # the fields that say who acts; the others may name anybody


def as_the_players(turn: Turn, command: Command, systems: tuple[System, ...]) -> Command:
    """With its subject narrowed to the speaker's own characters, and named if it was not."""
    if not (declared := DECLARED.get(type(command))):
        return command
    declared.admit(turn)
    people = {name: one for name, one in values(command).items() if isinstance(one, Actor)}
    if declared.access.given_by == "reader":
        for one in (found for actor in people.values() for found in _meant(turn, actor)):
            _check_readable(turn, one)
        return command
    own = {name: _narrowed(turn, people[name]) for name in _SUBJECTS if name in people}
    if declared.access.given_by == "owner" and isinstance(command, ByActor) and not command.actor.is_named:
        answers = declared.access.heard_by == "roll"
        if (found := _likeliest(turn, command.actor, systems, answers)) is not None:
            own["actor"] = replace(command.actor, candidates=(turn.sheet(found).name,))
    return altered(command, **own) if declared.access.given_by != "anybody" or command.acts else command


def _meant(turn: Turn, actor: Actor) -> list[int]:
    names = {name for one in who.members(turn, actor) for name in one.candidates}
    return [one for one, sheet in turn.table if sheet.name in names]


def _narrowed(turn: Turn, actor: Actor) -> Actor:
    """Of those who share a name the player's own is meant, and of a list all must be theirs."""
    if not turn.speaker.is_player or not (meant := _meant(turn, actor)):
        return actor
    own = [one for one in meant if turn.may_command(one)]
    if not own or (len(own) < len(meant) and not actor.candidates):
        raise who.not_theirs(turn, next(one for one in meant if one not in own))
    return (
        replace(actor, candidates=tuple(turn.sheet(one).name for one in own)) if actor.candidates else actor
    )


def _likeliest(turn: Turn, actor: Actor, systems: tuple[System, ...], answers_a_roll: bool) -> int | None:
    table = turn.table
    opened = (
        (record.order, one)
        for one in (turn.speaker.characters(table) if answers_a_roll else ())
        for record in (table.roll_of(one), table.hits.get(one))
        if record and table.characters[one].system in systems
    )
    return max(opened, default=(0, None))[1] or who.implied(turn, actor, systems) or turn.me


def _check_readable(turn: Turn, one: int) -> None:
    if not turn.may_read(one):
        raise Refusal(wording.sealed(turn.sheet(one).name))


@contextmanager
def watched(turn: Turn, access: Access) -> Iterator[None]:
    """Whomever the handler settled on is judged too, before its own question or refusal can say anything."""
    before, first_action, first_line = turn.table, len(turn.report.actions), len(turn.report.lines)
    try:
        yield
    except (NeedsAnswer, Refusal, NotUnderstood):
        _check_people(turn, access, before, first_action)
        _check_changes(turn, access, before)
        raise
    _check_people(turn, access, before, first_action)
    _check_changes(turn, access, before)
    if any(action.slots["intent"] == "odds" for action in turn.report.actions[first_action:]):
        _check_odds(turn, plain("\n".join(turn.report.lines[first_line:])))


def _check_people(turn: Turn, access: Access, before: Table, first_action: int) -> None:
    ids = {sheet.name: one for one, sheet in turn.table}
    slots = [action.slots for action in turn.report.actions[first_action:]]
    if access.given_by == "reader":
        for name in (one.get(role) for one in slots for role in ("actor", "target")):
            if name in ids:
                _check_readable(turn, ids[name])
    actor = ids.get(slots[0].get("actor", "")) if slots else None
    if access.given_by == "owner" and actor and not _is_or_was_theirs(turn, before, actor):
        raise who.not_theirs(turn, actor)


def _is_or_was_theirs(turn: Turn, before: Table, one: int) -> bool:
    """The line may have given the character up."""
    return turn.may_command(one) or one in turn.speaker.characters(before)


def _check_odds(turn: Turn, text: str) -> None:
    """An open roll may be against a foe that the question does not name."""
    for one, sheet in turn.table:
        if numbered(sheet.name)[0] in text:
            _check_readable(turn, one)


def _check_changes(turn: Turn, access: Access, before: Table) -> None:
    after = turn.table
    if after is before or access.reach == "all":
        return
    if (before.houses, before.templates, before.counters) != (after.houses, after.templates, after.counters):
        raise Refusal(wording.only_the_master(turn.outside.masters))
    newcomers = after.characters.keys() - before.characters.keys()
    for one in touched(before, after) if access.heard_by == "sheets" else newcomers:
        if one not in after.characters or (after.side_of(one) == "foes" and one in newcomers):
            raise Refusal(wording.only_the_master(turn.outside.masters, "Criar inimigos ou apagar fichas"))
        if one not in newcomers and not _is_or_was_theirs(turn, before, one):
            raise who.not_theirs(turn, one)
        if one not in newcomers and after.side_of(one) != before.side_of(one):
            raise Refusal(wording.only_the_master(turn.outside.masters, "Mudar alguém de lado"))
    if newcomers and len(newcomers) + len(turn.speaker.characters(before)) > MOST_OWNED:
        raise Refusal(f"Cada pessoa joga com até {MOST_OWNED} personagens.")
