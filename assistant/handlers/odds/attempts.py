"""Questions about the odds of one attempt, or of several side by side."""

from collections.abc import Sequence
from functools import partial

from assistant.dialogue import memory
from assistant.handlers import handles
from assistant.handlers.odds import worth
from assistant.handlers.odds.dice import asked_again, of_damage, of_dice
from assistant.handlers.odds.forecasts import forecast, of_the_open_roll
from assistant.handlers.odds.replies import Forecast, asked_about, remember, report, rounded, show, tell
from assistant.handlers.odds.rolls import is_its_own
from assistant.handlers.odds.tables import (
    AT_ONCE,
    note_slots,
    of_a_group,
    one_each,
    tabled,
    verdicts,
    with_free_rerolls,
)
from assistant.handlers.savage_worlds import people
from assistant.handlers.talk import recall
from assistant.turn import NotUnderstood, Turn
from assistant.turn.access import READING
from assistant.wording import odds as wording
from assistant.wording.common import counted, shortened
from assistant.wording.markup import faint, quoted
from assistant.wording.misunderstood import unheeded
from grammar.commands.attempts import Odds
from grammar.commands.base import UNSAID, Actor, StatedDie, altered
from grammar.commands.odds import PastOdds, WhatIf, Worth
from grammar.commands.rolls import RollTrait
from grammar.commands.savage_worlds.attacks import Attack
from grammar.commands.savage_worlds.powers import CastPower
from rules.odds.attacks import falling
from rules.records import replace, stated_fields
from rules.refusal import Refusal
from rules.savage_worlds import weapons

__all__ = ["looking_back", "odds", "of_damage", "of_dice", "what_if"]

_TURNS_SHOWN = (1, 2, 3, 5, 10, 20)
_EVERY_DIE = tuple(Odds(die=StatedDie(sides)) for sides in (4, 6, 8, 10, 12))


@handles(Odds, "odds", example="qual a chance de passar em Lutar com -2?", access=READING)
def odds(turn: Turn, command: Odds) -> None:
    note_slots(turn, command)
    notes = unheeded(turn.speaker.asides)
    if not (
        command.goal or command.deed or command.trait or command.weapon or command.power or command.choices
    ):
        for verb in (
            word
            for one in turn.speaker.asides
            for word in one.text.split()
            if word.endswith(("ar", "er", "ir"))
        ):
            example = quoted("chance de Perceber contra Furtividade do Ogro")
            raise NotUnderstood(
                f"Não sei que rolagem é “{shortened(verb)}”. Diga a perícia, como em {example}."
            )
    if command == Odds(goal="fumble"):  # of no roll in particular
        is_d100 = turn.me is not None and turn.sheet(turn.me).system == "d100"
        usual = Odds(trait=("QI",)) if is_d100 else Odds(choices=_EVERY_DIE)
        before = _last_question(turn)
        command = replace(before if before and before.coins is None else usual, goal="fumble")
    if len(group := list(one_each(turn, command))) > 1:
        of_a_group(turn, group, notes)
        remember(turn, command)
        return
    asked = group[0]
    if asked.deed == "best_weapon":
        asked = replace(asked, deed="", choices=_arsenal(turn, asked.actor))
    if asked.choices and not any(
        one.trait or one.target or one.die or one.coins or one.power for one in (asked, *asked.choices)
    ):
        last = _last_question(turn)
        asked = _changed(turn, replace(last, choices=()), asked) if last and last.target else asked
    if asked.choices:
        one = _side_by_side(turn, _options(turn, asked), notes)
    elif asked.over_turns:
        report(turn, one := forecast(turn, asked))
        _over_turns(turn, one, notes)
    elif asked.retry:
        options = [(AT_ONCE, replace(asked, retry="", spent=None))]
        options += [(wording.change(Odds(retry=asked.retry, spent=asked.spent)), asked)]
        one = _side_by_side(turn, options, notes, judges=False)
    else:
        report(turn, one := forecast(turn, asked))
        _present(turn, one, asked, notes)
    pinned = {key: Actor((str(one.slots[key]),)) for key in ("actor", "target") if key in one.slots}
    remember(turn, altered(asked, **pinned))


def _over_turns(turn: Turn, one: Forecast, notes: Sequence[str]) -> None:
    if not one.volleys:
        raise Refusal("Só conto turnos para ataques e poderes que causam dano, sem rerrolagem.")
    slow, fast = (falling(one.volleys, _TURNS_SHOWN[-1], recovers) for recovers in (True, False))
    turn.report.result(out_by_turn=slow)
    rows: list[worth.Row] = [
        [counted(count, "turno"), slow[count - 1], fast[count - 1]] for count in _TURNS_SHOWN
    ]
    table = wording.table(["", "se sair do Abalado", "se não sair"], rows)
    assumed = "Com os modificadores de agora em todos os turnos, e sem Absorção."
    tell(turn, f"{one.subject}, chance de derrubar em até:", *table, notes=[assumed, *one.notes, *notes])


def _wanted(asked: Odds, one: Forecast) -> tuple[float, str]:
    chance, what = asked_about(one, asked.goal, asked.count, asked.manner.needs_raise)
    return (1 - chance, wording.denied(what)) if asked.is_denied else (chance, what)


@handles(PastOdds, "odds", example="qual era a chance?", access=READING)
def looking_back(turn: Turn, command: PastOdds) -> None:
    table = turn.table
    orders = {one: table.open_rolls[one].order for one in table.testers()}
    orders |= {one: deed.order for one, deed in table.deeds.items() if is_its_own(one, deed)}
    if not orders:
        example = quoted("qual a chance de passar em Lutar?")
        raise Refusal(f"Não há rolagem aberta. Diga qual era, como em {example}")
    roller = max(orders, key=orders.__getitem__)
    turn.report.understood(actor=turn.sheet(roller).name)
    report(turn, one := of_the_open_roll(turn, roller, Odds()))
    _present(turn, one, Odds(), ())


def _present(turn: Turn, one: Forecast, asked: Odds, notes: Sequence[str]) -> None:
    if one.spread and not one.headline:
        heading = f"{one.subject}: {wording.mean_of(one.spread)}."
        tell(
            turn, heading, faint(f"  {one.basis}"), *wording.histogram(one.spread), notes=[*one.notes, *notes]
        )
    else:
        show(turn, one, partial(_wanted, asked), notes)


def _arsenal(turn: Turn, actor: Actor) -> tuple[Odds, ...]:
    sheet = turn.savage_sheet(people.present(turn, actor))
    if not (names := dict.fromkeys(arm.name for arm in weapons.arms(sheet, turn.catalog))):
        raise Refusal(f"{sheet.name} não tem armas para comparar.")
    return tuple(Odds(weapon=(name,)) for name in names)


def _options(turn: Turn, asked: Odds) -> list[tuple[str, Odds]]:
    shared = replace(asked, choices=())
    me = "eu" if turn.me is None else turn.sheet(turn.me).name
    return [
        (wording.change(one) or (me if one.actor.first_person else "normal"), _changed(turn, shared, one))
        for one in asked.choices
    ]


def _changed(turn: Turn, old: Odds, change: Odds) -> Odds:
    """A new number takes the old one's place, and so does a circumstance of the same family."""

    def family(names: Sequence[str]) -> str:
        circumstance = turn.catalog.circumstances.get(names[0])
        return (circumstance and circumstance.family) or names[0]

    dropped = set(map(family, (*change.manner.options, *change.without)))
    kept = replace(
        old.manner,
        options=tuple(names for names in old.manner.options if family(names) not in dropped),
        modifiers=() if change.manner.modifiers else old.manner.modifiers,
    )
    if change.actor.is_named and change.actor != old.actor and not change.weapon and old.actor.is_named:
        old = replace(old, weapon=(), off_hand=())
    if change.weapon or change.power or change.trait:
        old = replace(old, power="", off_hand=())
    if change.power:
        old = replace(old, weapon=(), trait=(), target_trait=(), deed="")
    if change.weapon and not change.trait and old.target:
        old = replace(old, trait=(), target_trait=(), deed=old.deed * (old.deed == "damage"))
    lists = {"manner": recall.added(kept, change.manner), "supposed": (*old.supposed, *change.supposed)}
    return altered(old, **(stated_fields(change) | lists))


def _side_by_side(
    turn: Turn, options: Sequence[tuple[str, Odds]], notes: Sequence[str], judges: bool = True
) -> Forecast:
    """The reply's own figures are those of the last."""
    rows, slots = [], dict(turn.report.actions[-1].slots)
    for label, asked in options:
        turn.report.actions[-1].slots = dict(slots)
        one = forecast(turn, asked)
        if len(asked.weapon) > 1 and "weapon" in one.slots:  # "a espada" is whichever it turned out to be
            label = label.replace(asked.weapon[0], str(one.slots["weapon"]))
        rows.append((label, one))
    report(turn, one)
    turn.report.result(choices={label: rounded(one) for label, one in rows})
    subjects = [one.subject for _, one in rows]
    shared = (
        names[0] for names in (subjects, [one.partition(", ")[0] for one in subjects]) if len(set(names)) == 1
    )
    if one.for_free is None and asked.retry == "reroll" and rows[0][1].for_free:
        rows[0][1].for_free = None  # the last row is that very reroll
    rows = with_free_rerolls(rows)
    verdict = verdicts(rows, asked) if judges and len(rows) > 1 else []
    notes = [*(note for _, one in rows for note in one.notes), *notes]
    heading = f"{next(shared, 'Lado a lado') if judges else subjects[0]}:"
    tell(turn, heading, *tabled(rows), *verdict, notes=notes)
    return one


def _last_question(turn: Turn) -> Odds | None:
    """The last one asked, else the last roll made."""
    known = turn.speaker.memory
    for last in reversed(memory.unpacked(known.odds or (known.lines[0].commands if known.lines else "[]"))):
        match last:
            case Odds():
                return last
            case Attack():
                weapon, manner = next(iter(last.weapons), ()), replace(last.manner, faces=())
                return Odds(last.actor, last.verb, target=last.target, weapon=weapon, manner=manner)
            case CastPower():
                return Odds(last.actor, power=last.power, target=last.target, manner=last.manner)
            case RollTrait():
                manner = replace(last.manner, faces=())
                return Odds(
                    last.actor, trait=last.trait, target=last.target, weapon=last.weapon, manner=manner
                )
    return None


@handles(WhatIf, "odds", example="e se for Ataque Selvagem?", access=READING)
def what_if(turn: Turn, command: WhatIf) -> None:
    change, old = command.change, _last_question(turn)
    if change.retry == "soak" and old and old.target and turn.speaker.memory.odds and not turn.table.hits:
        later = quoted("vale a pena absorver?")
        raise Refusal(f"A conta de um ataque para antes da Absorção. Depois do golpe, pergunte {later}")
    if change.retry in ("soak", "card") or (change.retry and not turn.speaker.memory.odds):
        worth.worth.instead(turn, Worth(change.actor, change.retry, change.spent or 1))
        return
    if asked_again(turn, command):
        return
    is_whole = change.trait or (change.target and (change.goal or change.deed))
    if is_whole and not (old and bool(old.target) == bool(change.target)):
        odds.instead(turn, change)
        return
    if not old:
        raise NotUnderstood(f"Pergunte antes uma chance: {quoted('qual a chance de passar em Lutar?')}.")
    change = _with_people(turn, old, change)
    is_only_a_goal = change.goal and change == Odds(goal=change.goal)
    if is_only_a_goal or any(
        len(list(one_each(turn, one))) > 1 for one in (old, _changed(turn, old, change))
    ):
        odds.instead(turn, _changed(turn, old, change))
        return
    note_slots(turn, _changed(turn, old, change))
    what, notes = wording.change(change) or "assim", unheeded(turn.speaker.asides)
    before = _options(turn, old) if old.choices else [("como estava", old)]
    after = [
        (f"{label}, {what}" if old.choices else what, _changed(turn, one, change)) for label, one in before
    ]
    _side_by_side(turn, [*before, *after], notes, judges=bool(old.choices))


def _with_people(turn: Turn, old: Odds, change: Odds) -> Odds:
    """In "e o Goblin?", one of the other side is a new target. "E eu?" is the speaker."""
    if change == Odds() and turn.me is not None:
        return replace(change, actor=Actor((turn.sheet(turn.me).name,)))
    if not (old.target and change.actor.candidates) or change.target:
        return change
    play = turn.play()
    sides = {sheet.name: play.sides_with_players(one) for one, sheet in play.sheets.items()}
    is_ally = {sides.get(name) for name in old.actor.candidates} == {sides.get(change.actor.candidates[0])}
    if change.actor == old.target:
        return replace(change, target=old.actor)
    return change if is_ally else replace(change, actor=UNSAID, target=change.actor)
