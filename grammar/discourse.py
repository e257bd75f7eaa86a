"""What the clauses of one line say together: a shared subject, an ellipsis, one thing said twice."""

from collections.abc import Iterator, Sequence

from grammar import commands as c
from grammar import d100_commands as d
from grammar import savage_commands as s
from grammar import talk_commands as t
from grammar.commands import Actor, ByActor, Candidates, Command
from grammar.preparation_commands import CastPower
from grammar.slots import Misfit
from grammar.tagging import Tag, Tagger
from rules.records import replace

PRONOUNS = ("PRONOUN", "OF_PRONOUN", "AT_PRONOUN", "CLITIC")
# Saying these twice in other words is emphasis, not a second order.
_SAID_ONCE = (
    s.Deal,
    s.NextTurn,
    s.EndCombat,
    s.NewSession,
    s.Run,
    d.Push,
    d.Inspire,
    c.SwitchActor,
    c.Undo,
    c.Redo,
    c.Explain,
    c.Help,
    c.Overview,
    s.Reload,
    s.Heal,
    s.Recover,
)


def antecedent(tagger: Tagger, pronoun: Tag, clause: Sequence[Tag]) -> Candidates:
    """The last character named before a pronoun, unless its own clause already has that one."""
    own = {tag.value for tag in clause if tag.terminal == "PERSON"}
    named = [tag for at in range(pronoun.start) for tag in tagger.tags(at) if tag.terminal == "PERSON"]
    whole = [
        tag
        for tag in named
        if not any(one.start <= tag.start < tag.end <= one.end and one.cost < tag.cost for one in named)
    ]
    return next(
        (tag.value for tag in reversed(whole) if tag.value not in own and isinstance(tag.value, tuple)), ()
    )


def joined(commands: Sequence[Command], rules_differ: bool) -> Iterator[Command]:
    """`rules_differ` is false for a line that only repeats its words, as in "próximo, próximo"."""
    before: Command | None = None
    for command in commands:
        command = _completed(before, command)
        if before and (both := _as_one(before, command, rules_differ)):
            command = both
        elif before:
            yield before
        before = command
    if before:
        yield before


def _completed(before: Command | None, command: Command) -> Command:
    """In "Luna perde 2 de Vida e ganha 1 de Estresse", Luna is the subject of both."""
    if isinstance(command, c.Addressee):
        if (
            not isinstance(before, ByActor)
            or (before.actor.first_person and command.actor.is_named)
            or not _is_same(before.actor, command.actor)
        ):
            raise Misfit
        return command
    if isinstance(command, t.MoreOfTheSame):
        if not isinstance(before, c.Adjust):
            raise Misfit
        return replace(
            before,
            actor=command.actor if command.actor != Actor() else before.actor,
            amount=command.amount,
            resource=command.resource or before.resource,
            sign=command.sign or before.sign,
        )
    if not (isinstance(before, ByActor) and isinstance(command, ByActor)):
        return command
    unsaid = not command.actor.is_named and not command.actor.first_person
    if unsaid and before.actor.is_named and getattr(command, "target", None) == before.actor:
        command = c.altered(command, target=Actor(pronoun=""))  # "o Ogro revida e bate nela"
    return replace(command, actor=before.actor) if unsaid else command


def _is_same(one: Actor, other: Actor) -> bool:
    return one == other or not one.is_named or not other.is_named


def _as_one(first: Command, second: Command, in_other_words: bool) -> Command | None:
    if isinstance(first, ByActor) and isinstance(second, ByActor):
        if not _is_same(first.actor, second.actor):
            return None
        second = second if second.actor.is_named else replace(second, actor=first.actor)
    match first, second:
        case (c.SwitchActor() | s.EndCombat() | s.NewSession(), _) if first == second:
            return second
        case (ByActor(), c.Addressee()):
            return replace(first, actor=second.actor)
        case (c.RollTrait() | c.Adjust() | s.SetCondition(), _) if first == second and in_other_words:
            return second
        case (
            c.RollTrait()
            | CastPower()
            | s.Attack()
            | s.SpendBene()
            | s.Recover()
            | s.Heal()
            | s.Support()
            | s.Challenge(),
            t.Reported(),
        ):
            return replace(first, manner=replace(first.manner, faces=second.faces))
        case (c.Reroll() | d.Push() | d.Inspire(), t.Reported()):
            return replace(first, faces=second.faces)
        case (s.Attack(), s.Attack()) if not first.target or (not second.target and not second.weapons):
            manner = second.manner if first.manner == c.PLAINLY else first.manner
            verb = first.verb if second.verb == "any" else second.verb
            return replace(
                second,
                target=first.target or second.target,
                weapons=second.weapons or first.weapons,
                manner=manner,
                verb=verb,
            )
        case (s.HandleItem(how="ready"), s.Attack()) if second.weapons in ((), (first.item.names,)):
            return replace(second, weapons=(first.item.names,))  # an attack draws its weapon anyway
        case (c.RollTrait(), c.RollTrait()) if (
            first.is_implied and not second.is_implied and first.manner == c.PLAINLY
        ):
            return second
        case (c.RollTrait(), s.Recover() | s.Oppose() | s.Heal() | s.Challenge() | s.Support()) if (
            first.is_implied
        ):
            return second
        case (c.Reroll(), c.Reroll()) if None in (first.benes, second.benes):
            return replace(
                first, benes=first.benes or second.benes, says_again=True, what=first.what or second.what
            )
        case (c.Reroll(says_again=False), s.SpendBene()) | (c.Reroll(benes=None), d.Push() | d.Inspire()):
            return second
        case (s.SpendBene(), c.Reroll(says_again=False)) | (d.Push() | d.Inspire(), c.Reroll(benes=None)):
            return first
        case (c.Reroll(says_again=False), s.SetCondition(on=False, condition="Abalado")):
            return s.SpendBene(second.actor, "unshake")
        case (s.Support(trait=()) | s.Challenge(trait=()), c.RollTrait()):
            return replace(first, trait=second.trait, manner=second.manner)
        case (s.Advance(traits=(), pick=None), s.Advance()):
            return second
        case (s.Advance(traits=(), pick=None), c.ChangePick(gained=True)):
            return replace(first, pick=second.pick)
    is_repeated = type(first) is type(second) and isinstance(first, _SAID_ONCE) and in_other_words
    return (
        second if is_repeated and getattr(first, "target", None) == getattr(second, "target", None) else None
    )
