"""What earlier lines did: for "de novo", and for corrections that keep the dice."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from assistant.dialogue import memory
from assistant.handlers import who
from assistant.storage import codec
from assistant.turn import Turn
from assistant.wording.markup import faint, quoted
from grammar.commands.base import PLAINLY, Actor, ByActor, Candidates, Command, Manner, Repeatable, altered
from grammar.commands.d100 import Inspire, Push, Rejudge, SpendLuck
from grammar.commands.house.templates import BringIn
from grammar.commands.new_sheets import Create
from grammar.commands.resources import Adjust
from grammar.commands.rolls import RollTrait
from grammar.commands.savage_worlds.attacks import Attack, RollDamage
from grammar.commands.savage_worlds.benes import Amend, FreeReroll, Reroll
from grammar.commands.savage_worlds.harm import Recover, SetCondition, TakeDamage
from grammar.commands.savage_worlds.rolls import Challenge, Oppose, Support
from grammar.commands.stakes import Provided
from grammar.commands.talk import Repeat, Reported
from rules.names import Resource
from rules.records import replace, stated_fields
from rules.refusal import Refusal
from rules.savage_worlds import recovery, rerolls, swings
from rules.savage_worlds.character.sheet import SavageSheet

_Line = tuple[list[Command], Mapping[int, Sequence[int]]]  # with the faces that it got
MOST_REMEMBERED = 4
_ROLLS = ("attack", "trait_roll", "cast", "test", "support", "opposed_roll")
SECOND_CHANCES = (Reroll, FreeReroll, Amend, SpendLuck, Push, Inspire, Rejudge)


def note(turn: Turn, command: Command, first_action: int) -> None:
    """Keeps who a command was about, and the command with them named."""
    slots = [
        action.slots for action in turn.report.actions[first_action:] if action.slots["intent"] != "create"
    ]
    # After "cria a Marta", she is "ela".
    made = [turn.report.actions[-1].slots["actor"]] if _makes_one(turn, command, first_action) else []
    ids = {sheet.name: one for one, sheet in turn.table.characters.items()} if slots or made else {}
    actors, targets = ([one[key] for one in slots if one.get(key) in ids] for key in ("actor", "target"))

    def recent(names: Sequence[str], older: Sequence[int]) -> tuple[int, ...]:
        return tuple(dict.fromkeys((*(ids[name] for name in reversed(names)), *older)))[:MOST_REMEMBERED]

    known = turn.speaker.memory
    turn.speaker.memory = replace(
        known,
        actors=recent([*actors, *made], known.actors),
        targets=recent(targets, known.targets),
        latest=recent([*actors, *targets, *made], known.latest),
        thing=_thing(slots) if command.acts else known.thing,
        is_after_a_sheet=bool(made) or (known.is_after_a_sheet and not (actors or targets)),
        names_me=getattr(command, "actor", Actor()).is_named
        if turn.me in map(ids.get, actors)
        else known.names_me,
    )
    if isinstance(command, ByActor) and (subjects := actors or targets):
        command = replace(command, actor=Actor((subjects[0],)))
        if len(targets) == 1 and actors and hasattr(command, "target"):
            command = altered(command, target=Actor((targets[0],)))
        if (
            isinstance(command, Attack)
            and not command.weapons
            and slots[0].get("weapon") in _gear(turn, ids[subjects[0]])
        ):
            command = replace(command, weapons=((slots[0]["weapon"],),))
    turn.speaker.played.append(command)


def _makes_one(turn: Turn, command: Command, first_action: int) -> bool:
    intents = [action.slots["intent"] for action in turn.report.actions[first_action:]]
    return (
        command.count == 1
        if isinstance(command, Create)
        else isinstance(command, BringIn) and intents == ["create"]
    )


def after_a_miss(turn: Turn, is_refused: bool) -> memory.Memory:
    """Whoever a line named is "ele" or "ela" in the next, even if that line came to nothing."""
    known, ids = turn.speaker.before.memory, {sheet.name: one for one, sheet in turn.sight.table}
    intents = {action.slots["intent"] for action in turn.report.actions}
    known = replace(known, was_refused=known.was_refused or (is_refused and not intents.isdisjoint(_ROLLS)))
    if not (named := [ids[name] for name in turn.speaker.named if name in ids]):
        return known

    def recent(first: Sequence[int], older: Sequence[int]) -> tuple[int, ...]:
        return tuple(dict.fromkeys((*first, *older)))[:MOST_REMEMBERED]

    return replace(
        known, actors=recent(named[:1], known.actors), latest=recent(named[::-1], known.latest), names_me=True
    )


def _thing(slots: Sequence[Mapping[str, Any]]) -> str:
    return next(
        (one.get("entry", "") for one in reversed(slots) if one["intent"] in ("gear", "buy", "sell")), ""
    )


def _gear(turn: Turn, owner: int) -> list[str]:
    sheet = turn.sheet(owner)
    return [pick.name for pick in sheet.gear] if isinstance(sheet, SavageSheet) else []


def after_the_line(turn: Turn, step: int | None) -> memory.Memory:
    known, acts = turn.speaker.memory, [one for one in turn.speaker.played if one.acts]
    steps, known = () if step is None else (step,), replace(known, was_refused=known.was_refused and not acts)
    if turn.speaker.replayed:
        return replace(known, lines=turn.speaker.replayed, steps=(*known.steps, *steps), is_stale=False)
    if not acts:
        return known
    if not turn.outside.is_step:
        return replace(known, steps=(), is_stale=False)
    line = memory.Played(memory.packed(acts), turn.chance.drawn)
    if any(isinstance(one, Repeatable) for one in acts):
        return replace(
            known, lines=(line,), steps=steps, is_stale=False, odds="", is_secret=turn.report.is_secret
        )
    owners = {getattr(one, "actor", None) for one in (*acts, *last_order(turn))}
    if all(isinstance(one, SECOND_CHANCES) for one in acts) and len(owners) == 1:
        return replace(known, lines=(*known.lines, line), steps=(*known.steps, *steps))
    return replace(known, is_stale=True)


def last_order(turn: Turn) -> list[Command]:
    return memory.unpacked(turn.speaker.memory.lines[0].commands) if turn.speaker.memory.lines else []


def last_attack(turn: Turn) -> Attack | None:
    return next((one for one in reversed(last_order(turn)) if isinstance(one, Attack)), None)


def added(old: Manner, new: Manner) -> Manner:
    lists = {"modifiers": (*old.modifiers, *new.modifiers), "options": (*old.options, *new.options)}
    return altered(old, **(stated_fields(new) | lists))


def _is_armed(command: Command) -> bool:
    return isinstance(command, RollTrait) and command.trait[0] in swings.VERBS


def _changed(command: Command, target: Actor | None, weapon: Candidates, manner: Manner) -> Command:
    changes: dict[str, Any] = {"manner": added(command.manner, manner)} if hasattr(command, "manner") else {}
    if target:
        changes["target" if getattr(command, "target", None) else "actor"] = target
    if weapon and isinstance(command, Attack):
        changes |= {"weapons": (weapon,), "called": (), "verb": "any"}
    elif weapon and (isinstance(command, RollDamage) or _is_armed(command)):
        changes["weapon"] = weapon
    elif weapon or (manner != PLAINLY and "manner" not in changes):
        raise Refusal("Isso não cabe na última ação.")
    return altered(command, **changes)


def _in_this_line(turn: Turn, actor: Actor) -> list[Repeatable]:
    """What somebody else has just done: "rolo Vigor, e a Luna também"."""
    names = {name for one in actor.each or (actor,) for name in one.candidates}
    if not actor.is_named and actor.first_person and turn.me is not None:
        names = {turn.sheet(turn.me).name}
    done = [one for one in turn.speaker.played if isinstance(one, Repeatable)]
    return done if names and all(names.isdisjoint(one.actor.candidates) for one in done) else []


def repeated(turn: Turn, command: Repeat) -> list[Command]:
    orders = _in_this_line(turn, command.actor)
    if not (orders := orders or [one for one in last_order(turn) if isinstance(one, Repeatable)]):
        raise Refusal("Ainda não há nada para repetir neste terminal.")
    last = orders[-1]
    turn.report.is_secret |= turn.speaker.memory.is_secret
    if (
        isinstance(last, Attack)
        and last.target
        and not command.target
        and _are_alike(turn, last.target, command.actor)
    ):
        # "idem Goblin 1" names another victim
        command = replace(command, actor=Actor(), target=command.actor)
    actor = command.actor
    is_for_another = (
        actor.is_named or actor.first_person or (turn.speaker.memory.is_stale and turn.table.whose_turn[0])
    )
    if turn.speaker.memory.is_stale and not is_for_another and not command.target:
        turn.ask.confirm("Houve outra ação desde a última rolagem. Repito essa rolagem?")
    if command.is_again and (own := _other_trait_rolled(turn, actor, last)):
        return [RollTrait(actor, (own,), command.manner)]
    again: list[Command] = []
    for order in orders[-1:] if is_for_another or command.target else orders:
        if hasattr(order, "manner"):
            kept = () if command.manner.modifiers else order.manner.modifiers
            order = altered(order, manner=replace(order.manner, faces=(), keeps_faces=False, modifiers=kept))
        if is_for_another:
            is_own = isinstance(order, Attack) and actor.candidates != order.actor.candidates
            order = altered(
                order, actor=actor, **({"weapons": _if_held(turn, actor, order)} if is_own else {})
            )
        again.append(_changed(order, command.target, command.weapon, command.manner))
    is_as_it_was = not (is_for_another or command.target)
    return [*again, *(one for one in last_order(turn) if is_as_it_was and isinstance(one, Provided))]


def _other_trait_rolled(turn: Turn, actor: Actor, last: Command) -> str:
    """ "Brunilda de novo" is her own last roll once more, where somebody else has rolled another since."""
    if (
        len(actor.candidates) != 1
        or not isinstance(last, RollTrait)
        or last.actor.candidates == actor.candidates
    ):
        return ""
    opened = turn.table.roll_of(turn.table.id_of(actor.candidates[0]))
    if not (opened and opened.roll) or opened.roll.trait in last.trait:
        return ""
    return turn.ask.choice(f"{actor.candidates[0]} rola o quê?", [opened.roll.trait, last.trait[0]])


def _are_alike(turn: Turn, one: Actor, other: Actor) -> bool:
    """Two Extras of one group."""
    names = (*one.candidates, *other.candidates)
    groups = [getattr(sheet, "group", "") for _, sheet in turn.table if sheet.name in names]
    return len(names) == len(groups) == 2 and groups[0] == groups[1] != ""


def _if_held(turn: Turn, actor: Actor, order: Any) -> tuple[Candidates, ...]:
    sheets = [one for one, sheet in turn.table if sheet.name in actor.candidates]
    return tuple(names for names in order.weapons if sheets and names[0] in _gear(turn, sheets[0]))


def reported(turn: Turn, command: Reported) -> Command:
    """Dice with no purpose answer the roll that is owed, else the player is asked."""
    manner = Manner(faces=command.faces)
    owner = next((one for one, sheet in turn.table if sheet.name in command.actor.candidates), turn.me)
    if owner in (play := turn.play()).sheets and recovery.owed(play, owner):
        return Recover(Actor((play[owner].name,)), "", (), manner)
    turn.report.begin("trait_roll")
    who.named(turn, command.actor)
    answer = turn.ask.ending("De que foi essa rolagem? Diga a perícia ou o atributo.", "rolo")
    turn.report.actions.pop()
    if not isinstance(answer, RollTrait):
        raise Refusal(f"Diga a perícia, como em {quoted('tirei 5 em Lutar')}.")
    return replace(answer, actor=command.actor, manner=added(answer.manner, manner))


def check_what_is_amended(turn: Turn, command: Amend) -> None:
    """ "Faltou o -2 nesse tiro" may be about a shot that was never rolled."""
    if turn.speaker.memory.was_refused and not command.actor.candidates and turn.table.latest_order:
        turn.ask.confirm("A última rolagem pedida foi recusada. Corrijo a de antes dela?")


def needs_a_replay(turn: Turn, command: Amend) -> bool:
    manner, play = command.manner, turn.play()
    if command.target or command.weapon or command.trait or command.amount is not None:
        return True
    latest = max(play.deeds, key=lambda one: play.deeds[one].order, default=None)
    is_early = latest is not None and any(
        not rerolls.can_be_added(play, latest, names[0]) for names in manner.options
    )
    return is_early or manner.distance is not None or manner.gang_up is not None


def amend(turn: Turn, command: Amend, run: Callable[[Turn, Command], None]) -> None:
    """Takes the last order back and plays it again as corrected, with the same dice."""
    turn.report.begin("amend")
    known, orders = turn.speaker.memory, last_order(turn)
    places = [at for at, one in enumerate(orders) if isinstance(one, Repeatable)]
    steps = turn.outside.journal.standing(known.steps)
    if not places or not steps or len(steps) < len(known.steps):
        raise Refusal("Não há ação recente deste terminal para corrigir.")
    old = orders[places[-1]]
    if known.is_stale and command.amount is not None:
        turn.ask.confirm("Houve outra ação depois do último dano, ganho ou perda. Corrijo o número dele?")
    turn.report.is_secret |= known.is_secret
    assert isinstance(old, Repeatable)
    if (
        command.target
        and not getattr(old, "target", None)
        and not isinstance(old, TakeDamage | Adjust | SetCondition)
    ):
        turn.ask.confirm(
            "Passo a última rolagem de "
            f"{old.actor.candidates[0] if old.actor.candidates else 'dados'} para outro personagem?"
        )
    orders[places[-1]], spare = _corrected(turn, old, command)
    for step in steps:
        if (table := codec.reverted(turn.table, step.changes)) is None:
            raise Refusal(
                f"Outra linha já mexeu no que essa ação mudou. Volte até ela com {quoted('desfaz')}."
            )
        turn.table = table
    turn.report.tell(faint("Corrigido, com os mesmos dados:"))
    first, replayed = len(turn.report.actions), []
    lines = [(orders, spare[0] if spare else known.lines[0].dice)]
    lines += [(memory.unpacked(line.commands), line.dice) for line in known.lines[1:]]
    for commands, dice in _with_additions_folded(lines):
        with turn.chance.showing(dice) as drawn:
            for one in commands:
                run(turn, one)
        replayed.append(memory.Played(memory.packed(commands), drawn))
    last = turn.report.actions[-1]
    turn.report.actions[first - 1 :] = [replace(last, slots={**last.slots, "intent": "amend", "modifier": 0})]
    turn.speaker.replayed = tuple(replayed)


def _with_additions_folded(lines: list[_Line]) -> list[_Line]:
    """What was added to the roll afterwards is there from the start, so that it is told once."""
    (orders, dice), *later = lines
    while later and len(later[0][0]) == 1 and isinstance(addition := later[0][0][0], Amend):
        if not hasattr(orders[-1], "manner"):
            break
        orders, more = [*orders[:-1], _changed(orders[-1], None, (), addition.manner)], later.pop(0)[1]
        dice = {sides: (*dice.get(sides, ()), *more.get(sides, ())) for sides in {*dice, *more}}
    return [(orders, dice), *later]


def _corrected(turn: Turn, old: ByActor, command: Amend) -> tuple[Command, list[dict[int, Sequence[int]]]]:
    """With another Trait die the totals carry over, and then only the remaining dice are to be shown."""
    new = _changed(old, command.target, command.weapon, command.manner)
    if command.amount is not None and isinstance(new, TakeDamage):
        new = replace(new, amount=command.amount)
    elif isinstance(new, Adjust) and set(command.trait) <= set(Resource):
        amount = new.amount if command.amount is None else command.amount
        new = replace(
            new, amount=amount, resource=Resource(command.trait[0]) if command.trait else new.resource
        )
    elif command.trait and isinstance(new, RollTrait | Support | Challenge | Oppose):
        new = replace(new, trait=command.trait)
    elif command.trait or command.amount is not None:
        raise Refusal("Isso não cabe na última ação.")
    deed = next(
        (turn.table.deeds.get(one) for one, sheet in turn.table if sheet.name in old.actor.candidates), None
    )
    if (command.weapon or command.trait) and deed and deed.roll and hasattr(new, "manner"):
        attempt = deed.roll.attempts[0]
        dice = [die for die in (*attempt.trait_dice, attempt.wild_die) if die]
        used = Counter(die.sides for die in dice for _ in die.faces if not new.manner.faces)
        spare = {sides: faces[used[sides] :] for sides, faces in turn.speaker.memory.lines[0].dice.items()}
        manner = replace(new.manner, faces=tuple(die.total for die in dice), keeps_faces=True)
        return altered(new, manner=manner), [spare]
    return new, []
