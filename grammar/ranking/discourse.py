"""What the clauses of one line say together: a shared subject, an ellipsis, one thing said twice."""

from collections.abc import Iterator, Sequence

from grammar.commands.base import PLAINLY, Actor, ByActor, Candidates, Command, Repeatable, altered
from grammar.commands.campaign import Redo, Undo
from grammar.commands.d100 import Inspire, Push
from grammar.commands.d100_fights import Dodge
from grammar.commands.dice import RollDice
from grammar.commands.people import SwitchActor
from grammar.commands.props.counters import MoveCounter
from grammar.commands.resources import Adjust, Mend, MoreOfTheSame
from grammar.commands.rolls import RollTrait
from grammar.commands.savage_worlds.attacks import Attack, Reload
from grammar.commands.savage_worlds.benes import Reroll, SpendBene, Transfer
from grammar.commands.savage_worlds.chases import ChaseMove
from grammar.commands.savage_worlds.creation import Advance
from grammar.commands.savage_worlds.harm import ANY_COVER, Heal, Recover, SetCondition, TakeDamage
from grammar.commands.savage_worlds.hazards import MeetHazard
from grammar.commands.savage_worlds.manoeuvres import Wrestle
from grammar.commands.savage_worlds.movement import Manoeuvre, Run
from grammar.commands.savage_worlds.powers import CastPower
from grammar.commands.savage_worlds.rolls import Challenge, Oppose, Support
from grammar.commands.savage_worlds.turns import Deal, EndCombat, NewSession, NextTurn, PassTime
from grammar.commands.sheets import ChangePick, Delete, Overview
from grammar.commands.sides import GiveUp, Rout
from grammar.commands.slots import Misfit
from grammar.commands.stakes import Provided
from grammar.commands.talk import Addressee, Explain, Help, Repeat, Reported
from grammar.commands.things import HandleItem, UseItem, UsePotion, UseRemedy
from grammar.lexing.tagging import Tagger
from grammar.lexing.tags import Tag
from rules.dice.expression import Dice
from rules.names import Condition, Resource
from rules.records import replace

MINUTES_FOR_A_POINT = 12  # of power, at rest
_LENT = (("com", "do"), ("com", "da"))
# The way that each goes when a potion does its work.
_RESTORED = {
    Resource.WOUNDS: -1,
    Resource.LIFE: 1,
    Resource.SANITY: 1,
    Resource.POWER_POINTS: 1,
    Resource.PM: 1,
}
# Saying these twice in other words is emphasis, not a second order.
_SAID_ONCE = (
    Deal, NextTurn, EndCombat, NewSession, Run, Push, Inspire, SwitchActor, Undo, Redo, Explain, Help,
    Overview, Reload, Heal, Recover, Dodge,
)  # fmt: skip


def antecedent(tagger: Tagger, pronoun: Tag, clause: Sequence[Tag]) -> Candidates:
    """The last character named before a pronoun, unless its own clause already has that one."""
    own = {tag.value for tag in clause if tag.terminal == "PERSON"}
    named = [tag for at in range(pronoun.start) for tag in tagger.tags(at) if tag.terminal == "PERSON"]
    whole = [
        tag
        for tag in named
        if not any(one.start <= tag.start < tag.end <= one.end and one.cost < tag.cost for one in named)
    ]
    # Nobody takes up the Bruno of "com a corda do Bruno".
    texts = [word.text for word in tagger.words]
    whole = [
        tag for tag in whole if tag.start < 4 or (texts[tag.start - 4], texts[tag.start - 1]) not in _LENT
    ]
    return next(
        (tag.value for tag in reversed(whole) if tag.value not in own and isinstance(tag.value, tuple)), ()
    )


def going_on(command: Command) -> Command:
    """ "E ganha 1 de Estresse" is about whoever the line before was."""
    if (
        isinstance(command, ByActor)
        and command.acts
        and not (command.actor.is_named or command.actor.first_person)
    ):
        return replace(command, actor=Actor(pronoun=""))
    return command


def joined(commands: Sequence[Command], words_differ: bool) -> Iterator[Command]:
    """`words_differ` is false for a line that only repeats its words, as in "próximo, próximo"."""
    before: Command | None = None
    for command in commands:
        command = _completed(before, command)
        if isinstance(command, UseItem | UseRemedy) and any(
            type(one) is not type(command) for one in commands
        ):
            command = replace(command, may_be_story=True)
        if isinstance(before, RollTrait) and isinstance(command, Support) and _is_for(command, before):
            yield replace(command, target=before.actor)  # help only counts if it comes first
            continue
        if before and (both := _as_one(before, command, words_differ)):
            command = both
        elif before:
            yield before
        before = command
    if before:
        yield before


def _is_for(support: Support, roll: RollTrait) -> bool:
    """ "Nilo rola Ocultismo e a Bia ajuda com Pesquisar"."""
    helped = support.target
    is_theirs = not helped or helped.pronoun is not None or helped == roll.actor
    return bool(is_theirs and len(roll.actor.candidates) == 1 and support.actor != roll.actor)


def _completed(before: Command | None, command: Command) -> Command:
    """In "Luna perde 2 de Vida e ganha 1 de Estresse", Luna is the subject of both."""
    if isinstance(command, Addressee):
        if (
            not isinstance(before, ByActor)
            or (before.actor.first_person and command.actor.is_named)
            or not _is_same(before.actor, command.actor)
        ):
            raise Misfit
        return command
    if isinstance(before, Provided) and not isinstance(command, Provided):
        if not isinstance(command, Adjust | MoveCounter | TakeDamage):
            raise Misfit  # there is no telling whether it hangs on the roll too
        command = replace(before, order=_completed(before.order, command))
    if isinstance(command, Provided):
        return _hung_on(before, command)
    if isinstance(command, Repeat) and isinstance(before, NextTurn | Deal):
        raise Misfit  # "próximo, Bruno de novo" says whose turn it is
    if isinstance(command, Repeat) and command.actor.is_named and command == Repeat(command.actor):
        if isinstance(before, GiveUp):  # "os goblins fogem, o lobo também"
            return replace(before, people=command.actor)
        if isinstance(before, ByActor) and not (isinstance(before, Repeatable) or command.is_again):
            return replace(before, actor=command.actor)
    is_scenery = isinstance(before, HandleItem) and before.item.is_a_guess and not before.item.is_counted
    if is_scenery and not isinstance(command, HandleItem):
        raise Misfit  # "pega a rabeta e rola Navegar"
    if isinstance(command, MoreOfTheSame) and isinstance(before, Transfer) and command.actor.is_named:
        if command.sign or command.resource not in (None, before.resource):
            raise Misfit
        return replace(before, receiver=command.actor, amount=command.amount)
    if isinstance(command, MoreOfTheSame):
        if not isinstance(before, Adjust):
            raise Misfit
        return replace(
            before,
            actor=command.actor if command.actor.is_named or command.actor.first_person else before.actor,
            amount=command.amount,
            resource=command.resource or before.resource,
            sign=command.sign or before.sign,
        )
    if not isinstance(command, ByActor):
        return command
    unsaid = not command.actor.is_named and not command.actor.first_person
    if not isinstance(before, ByActor):
        return replace(command, actor=before.resting) if unsaid and isinstance(before, PassTime) else command
    if unsaid and before.actor.is_named and getattr(command, "target", None) == before.actor:
        command = altered(command, target=Actor(pronoun=""))  # "o Ogro revida e bate nela"
    return replace(command, actor=before.actor) if unsaid else command


def _hung_on(roll: Command | None, command: Provided) -> Provided:
    """What is regained goes to the patient, and anything else to whoever rolls."""
    if not isinstance(roll, ByActor) or roll.actor.each or roll.actor.everyone:
        raise Misfit
    order = command.order
    if isinstance(order, ByActor) and not (order.actor.is_named or order.actor.first_person):
        is_a_cure = isinstance(order, Mend) or (
            isinstance(order, Adjust) and order.sign == _RESTORED.get(order.resource)
        )
        order = replace(order, actor=(is_a_cure and getattr(roll, "target", None)) or roll.actor)
    is_its_own = isinstance(order, ByActor) and (order.actor == roll.actor or order.actor.pronoun is not None)
    has_stakes = isinstance(roll, RollTrait) and (not command.passes or roll.stakes)
    if (
        is_its_own
        and has_stakes
        and isinstance(order, Adjust | TakeDamage)
        and getattr(order, "resource", "") != Resource.MONEY
    ):
        raise Misfit  # the roll's own stakes say that
    return replace(command, actor=roll.actor, order=order)


def _is_same(one: Actor, other: Actor) -> bool:
    return one == other or not one.is_named or not other.is_named


def _one_bene(first: ByActor, second: ByActor) -> Command | None:
    """The second clause only spells out the first, unless it is somebody else's: "e eu também"."""
    if first.actor != second.actor or (second.actor.first_person and first.actor.is_named):
        return None
    match first, second:
        case (Reroll(benes=int()), Repeat(target=None, weapon=())) if second.manner == PLAINLY:
            return replace(first, says_again=True)  # "usa um Bene e repete esse teste"
        case (SpendBene() | Reroll(benes=1), Adjust(resource=Resource.BENES, amount=1, sign=-1)):
            return first  # "absorvo, pode tirar o Bene"
    return None


def _is_its_cover(attack: Attack, state: SetCondition) -> bool:
    """ "Atira no Goblin, ele tá com cobertura leve" tells how the target stood when it was shot at."""
    is_the_target = attack.target and (state.actor.pronoun is not None or state.actor == attack.target)
    return bool(is_the_target and state.on and state.condition.startswith(f"{ANY_COVER} "))


def _as_one(first: Command, second: Command, in_other_words: bool) -> Command | None:
    if isinstance(first, Attack) and isinstance(second, SetCondition) and _is_its_cover(first, second):
        return replace(
            first, manner=replace(first.manner, options=(*first.manner.options, (second.condition,)))
        )
    if isinstance(first, ByActor) and isinstance(second, ByActor):
        if not _is_same(first.actor, second.actor):
            return None
        if paid := _one_bene(first, second):
            return paid
        second = second if second.actor.is_named else replace(second, actor=first.actor)
    match first, second:
        case (SwitchActor() | EndCombat() | NewSession(), _) if first == second:
            return second
        case (NewSession(), Adjust(resource=Resource.BENES, amount=3, sign=1)) if second.actor.everyone:
            return first  # it deals them itself
        case (PassTime(), Adjust(resource=Resource.POWER_POINTS, sign=1)) if (
            second.amount == first.minutes // MINUTES_FOR_A_POINT
        ):
            return first  # and so does the clock
        case (Reroll(says_again=False, benes=1), Adjust(resource=Resource.POWER_POINTS, sign=1, amount=5)):
            return SpendBene(second.actor, "power_points")
        case (Delete(), GiveUp()) if second.people == first.actor:
            return first
        case (ChaseMove(), ChaseMove()) if "forward" in (first.move, second.move):
            manner = second.manner if first.manner == PLAINLY else first.manner
            move = second.move if first.move == "forward" else first.move
            return replace(second, move=move, trait=second.trait or first.trait, manner=manner)
        case (ChaseMove(trait=()), RollTrait(stakes=None)) if first.manner == PLAINLY:
            return replace(first, trait=second.trait, manner=second.manner)
        case (Manoeuvre(kind="jump"), RollTrait(trait=("Atletismo",))):
            return second
        case (MeetHazard(measure=int()), TakeDamage()):
            return second  # "cai 4 metros e toma 2d6" is one fall
        case (Heal(), RollTrait(trait=("Curar",), stakes=None)) if first.manner == PLAINLY:
            return replace(first, manner=second.manner)
        case (Deal(people=Actor()), Deal(people=None)):
            return first
        case (Attack(weapons=(_,)), RollDice(expression=Dice() as dice, times=None, goal=None, label="")):
            return replace(first, damage_said=dice)  # "joga a granada no Ogro, 3d6"
        case (GiveUp(), EndCombat()):
            return Rout(first)
        case (ByActor(), Addressee()):
            return replace(first, actor=second.actor)
        case (RollTrait() | Adjust() | SetCondition(), _) if first == second and in_other_words:
            return second
        case (
            RollTrait() | CastPower() | Attack() | SpendBene() | Recover() | Heal() | Support() | Challenge(),
            Reported(),
        ):
            return replace(first, manner=replace(first.manner, faces=second.faces))
        case (Reroll() | Push() | Inspire(), Reported()):
            return replace(first, faces=second.faces)
        case (Attack(), Attack()) if not first.target or (not second.target and not second.weapons):
            manner = second.manner if first.manner == PLAINLY else first.manner
            verb = first.verb if second.verb == "any" else second.verb
            return replace(
                second,
                target=first.target or second.target,
                weapons=second.weapons or first.weapons,
                manner=manner,
                verb=verb,
            )
        case (UsePotion(amount=None), Adjust()) if second.sign == _RESTORED.get(second.resource):
            return replace(first, amount=second.amount, resource=second.resource)
        case (HandleItem(how="ready"), Attack()) if second.weapons in ((), (first.item.names,)):
            return replace(second, weapons=(first.item.names,))  # an attack draws its weapon anyway
        case (RollTrait(), RollTrait()) if (
            first.is_implied and not second.is_implied and first.manner == PLAINLY
        ):
            return second
        case (Challenge(trait=()) | Wrestle(), Oppose()) if first.target == second.target:
            return second  # the contest says how it is settled
        case (RollTrait(), Recover() | Oppose() | Heal() | Challenge() | Support()) if first.is_implied:
            return second
        case (Reroll(), Reroll()) if None in (first.benes, second.benes):
            return replace(
                first, benes=first.benes or second.benes, says_again=True, what=first.what or second.what
            )
        case (Reroll(says_again=False), SpendBene()) | (Reroll(benes=None), Push() | Inspire()):
            return second
        case (SpendBene(), Reroll(says_again=False)) | (Push() | Inspire(), Reroll(benes=None)):
            return first
        case (Reroll(says_again=False), SetCondition(on=False, condition=Condition.SHAKEN)):
            return SpendBene(second.actor, "unshake")
        case (Support(trait=()) | Challenge(trait=()), RollTrait()):
            return replace(first, trait=second.trait, manner=second.manner)
        case (Advance(traits=(), pick=None), Advance()):
            return second
        case (Advance(traits=(), pick=None), ChangePick(gained=True)):
            return replace(first, pick=second.pick)
    is_repeated = type(first) is type(second) and isinstance(first, _SAID_ONCE) and in_other_words
    return (
        second if is_repeated and getattr(first, "target", None) == getattr(second, "target", None) else None
    )
