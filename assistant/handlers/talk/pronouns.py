"""Who a pronoun stands for."""

from collections.abc import Iterable, Sequence
from typing import Any

from assistant.handlers import who
from assistant.handlers.talk.recall import last_attack, last_order
from assistant.turn import Turn
from grammar.commands.base import Actor, ByActor, Command, altered
from grammar.commands.d100 import D100Command, Inspire, Push, SpendLuck
from grammar.commands.d100_fights import Dodge
from grammar.commands.props.states import LiftState, SetState
from grammar.commands.resources import Adjust
from grammar.commands.rolls import RollTrait
from grammar.commands.savage_worlds.attacks import Attack
from grammar.commands.savage_worlds.benes import Reroll, SpendBene
from grammar.commands.savage_worlds.harm import Heal, Recover, SetCondition, TakeDamage
from grammar.commands.savage_worlds.rolls import Support
from grammar.commands.sheets import Delete, ShowSheet
from grammar.commands.sides import GiveUp, Rout
from grammar.lexing.scanner import name_key
from rules.names import Resource
from rules.records import replace
from rules.refusal import Refusal
from rules.table import Sheet

_SUFFERED = (TakeDamage, SetCondition, SetState, LiftState, Recover, SpendBene, ShowSheet, Dodge)
_FEMININE = (
    "a", "ete", "este", "ane", "ene", "ine", "one", "ice", "ise", "ilde", "ele", "elle", "iz", "ith",
    "ute", "uth", "irce", "ines", "abel", "quel", "rmen", "smin", "urdes", "cedes",
)  # fmt: skip
_OF_EITHER = ("ista", "ata", "eta", "ida", "arda", "inja", "iatra", "anga", "igia")
_HER_TITLES, _HIS_TITLES = ("mae", "madre", "vo", "lady", "miss"), ("frei", "rei", "pai", "rui", "davi")
_OTHERS = ("people", "target", "receiver", "other")


def _gender(sheet: Sheet) -> str:
    """A guess, from a title, the name's end or the concept: "Lurdes, enfermeira". Empty for "Yumi"."""
    name, concept = (name_key(text).partition(" ")[0] for text in (sheet.name, sheet.concept))
    is_hers = concept.endswith("a") and not concept.endswith(_OF_EITHER) and not name.endswith("o")
    if is_hers or name in _HER_TITLES or name.endswith(_FEMININE):
        return "f"
    return "" if name.endswith(("i", "y")) and name not in _HIS_TITLES and not concept else "m"


def _suiting(turn: Turn, pronoun: Actor, people: Iterable[int]) -> list[int]:
    genders = {one: _gender(turn.sheet(one)) for one in people if one in turn.table.characters}
    return [one for one, gender in genders.items() if not gender or pronoun.pronoun in ("", gender)]


def _passed_over(turn: Turn, people: Sequence[int], chosen: int) -> str:
    """A companion whom the line before was about alone, and only a guess at their gender rules out."""
    known, side_of = turn.speaker.memory, turn.table.side_of
    was_alone = people[:1] == [*known.latest[:1]] != [*known.targets[:1]] and chosen != people[0]
    return turn.sheet(people[0]).name if was_alone and side_of(people[0]) == side_of(chosen) else ""


def _meant(turn: Turn, pronoun: Actor, likeliest: Iterable[int], but: Actor | None) -> Actor:
    """Nobody calls themselves "ele", unless nobody else has been mentioned."""
    people = [one for one in dict.fromkeys(likeliest) if one in turn.table.characters]
    people = [one for one in people if not pronoun.candidates or turn.sheet(one).name in pronoun.candidates]
    people = [one for one in people if not but or turn.sheet(one).name not in but.candidates]
    # In the d100 the first sheet is "eu" only by default, and is spoken of like any other.
    is_only_d100 = turn.speaker.me is None and turn.table.first("savage_worlds") is None
    is_anybody = not but and (is_only_d100 or turn.speaker.memory.names_me)
    mentioned = people if is_anybody else []
    people = [one for one in people if one != turn.me or (but and but.is_named)] or ([] if but else people)

    if found := _suiting(turn, pronoun, mentioned) or _suiting(turn, pronoun, people) or people:
        if not but and (skipped := _passed_over(turn, people, found[0])):
            return Actor(
                (turn.ask.choice("De quem você está falando?", [skipped, turn.sheet(found[0]).name]),)
            )
        return Actor((turn.sheet(found[0]).name,))
    if not (everybody := list(pronoun.candidates) or [sheet.name for _, sheet in turn.cast]):
        raise Refusal("A mesa ainda não tem fichas.")
    return Actor((turn.ask.choice("De quem você está falando?", everybody, even_if_alone=True),))


def _in_want_of_a_second_chance(turn: Turn) -> list[int]:
    """Those who failed in the latest line of tests, and not somebody whose failure is long past."""
    recent = {name for one in last_order(turn) for name in _named_in(one)}
    failed = (
        one
        for one in turn.table.testers()
        if (check := turn.table.open_check(one)) and not check.success and turn.sheet(one).name in recent
    )
    return sorted(failed, key=lambda one: not who.is_a_players(turn.sheet(one)))


def _lone_roller(turn: Turn) -> Actor | None:
    """Whoever has just rolled alone, which says more than a guess at their gender."""
    orders = last_order(turn)
    is_alone = len(orders) == 1 and not turn.speaker.memory.is_stale
    return orders[0].actor if is_alone and isinstance(orders[0], RollTrait) and not orders[0].target else None


def _named_in(command: Command) -> list[str]:
    people = (getattr(command, role, None) for role in ("actor", "target"))
    return [name for one in people if one for name in one.candidates]


def _is_a_foe(turn: Turn, one: int) -> bool:
    return one in turn.table.characters and turn.table.side_of(one) == "foes"


def _on_one_side(turn: Turn, people: Sequence[int], actor: Actor) -> list[int]:
    """Friends first."""
    table = turn.table
    is_a_foe = any(table.side_of(one) == "foes" for one, sheet in table if sheet.name in actor.candidates)
    present = (one for one in people if one in table.characters)
    return sorted(present, key=lambda one: _is_a_foe(turn, one) != is_a_foe)


def with_names(turn: Turn, command: Command) -> Command:
    known, changes = turn.speaker.memory, dict[str, Any]()
    actor: Actor = getattr(command, "actor", Actor())
    if actor.pronoun is not None:
        doer_first = (*known.actors[:1], *known.latest)
        order = (
            (*known.targets[:1], *known.latest)
            if isinstance(command, _SUFFERED)
            and known.latest[:1] == known.targets[:1]
            and not actor.reflexive
            and getattr(command, "listing", "") != "ammunition"
            else doer_first
        )
        if getattr(command, "stat", ()) == (Resource.POWER_POINTS,):  # those are the caster's
            order = tuple(one for one in order if who.is_a_caster(turn, one)) or doer_first
        if known.is_after_a_sheet and isinstance(command, TakeDamage | Adjust | SetCondition):
            order = ()  # whoever was made last is too poor a guess for harm
        if isinstance(command, Push | Inspire | SpendLuck):
            order = (*_in_want_of_a_second_chance(turn), *order)
        if command.acts and not isinstance(
            command, (*_SUFFERED, Delete, Adjust)
        ):  # the fallen and the fled do little
            order = tuple(
                sorted(order, key=lambda one: one in turn.table.characters and not turn.table.stands(one))
            )
        roller = _lone_roller(turn) if isinstance(command, Reroll) and not actor.candidates else None
        changes["actor"] = actor = roller or _meant(turn, actor, order, None)
    if isinstance(command, Rout):
        changes["leaving"] = with_names(turn, command.leaving)
    if isinstance(command, Attack) and command.again and not command.target and (last := last_attack(turn)):
        changes["target"] = last.target
    for name in _OTHERS:
        if isinstance(other := getattr(command, name, None), Actor) and other.pronoun is not None:
            if other.reflexive and command.acts:
                continue  # it waits until a group has been spelt out
            is_idle = (
                isinstance(command, RollTrait)
                and actor.candidates
                and not {"Lutar", "Atirar", "Curar"} & set(command.trait)
            )
            is_help = isinstance(command, Support | Heal)
            likeliest = _on_one_side(turn, known.latest, actor) if is_help else known.latest
            if isinstance(command, GiveUp):
                likeliest = sorted(likeliest, key=lambda one: not _is_a_foe(turn, one))
            if name == "receiver":  # whoever is paid or given something is as often somebody with no sheet
                likeliest = _suiting(turn, other, likeliest[:2])
            changes[name] = (
                actor if other.reflexive else None if is_idle else _meant(turn, other, likeliest, actor)
            )
    return altered(command, **changes) if changes else command


def with_reflexives(turn: Turn, command: Command) -> Command:
    """Names the one who acts on themselves, in both roles."""
    if not isinstance(command, ByActor):
        return command
    actor = command.actor

    def points_back(other: Actor) -> bool:
        are_both_me = all(one.first_person and not one.is_named for one in (actor, other))
        return other.reflexive or are_both_me or any(map(points_back, other.each))

    fields = ((name, getattr(command, name)) for name in command.__struct_fields__ if name != "actor")
    if not (others := {name: one for name, one in fields if isinstance(one, Actor) and points_back(one)}):
        return command
    if actor.candidates:
        name = turn.ask.choice("De quem você está falando?", actor.candidates)
    elif (
        found := who.implied(turn, actor, ["d100" if isinstance(command, D100Command) else "savage_worlds"])
    ) is not None:
        name = turn.sheet(found).name
    else:
        return command

    def named(other: Actor) -> Actor:
        if other.each:
            return replace(other, each=tuple(map(named, other.each)))
        return Actor((name,)) if points_back(other) else other

    return altered(command, actor=Actor((name,)), **{role: named(one) for role, one in others.items()})
