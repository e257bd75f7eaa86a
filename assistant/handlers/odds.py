"""Questions about the odds of one attempt, or of several side by side."""

from collections.abc import Iterator, Sequence
from dataclasses import fields, replace

from assistant import memory
from assistant.handlers import recall, who, worth
from assistant.handlers.dice_odds import asked_again, of_damage, of_dice
from assistant.handlers.forecasts import Forecast, forecast
from assistant.handlers.leftovers import heed
from assistant.handlers.odds_replies import HARMS, asked_about, fumble_of, report, rounded, show, tell
from assistant.handlers.savage import people
from assistant.turn import NotUnderstood, Turn
from assistant.wording import odds as wording
from assistant.wording.common import listed, number
from assistant.wording.markup import faint, quoted, title
from grammar import savage_commands as s
from grammar import talk_commands as t
from grammar.commands import Actor, RollTrait, altered
from rules.refusal import Refusal
from rules.savage_worlds import weapons

__all__ = ["odds", "of_damage", "of_dice", "what_if"]

SAME = 5e-4  # a smaller difference does not show in a percentage


def _begin(turn: Turn, asked: t.Odds) -> None:
    manner = asked.manner
    turn.begin("odds", modifier=manner.typed_modifier, difficulty=manner.difficulty)
    turn.understood(trait=next(iter(asked.trait), None))


def odds(turn: Turn, command: t.Odds) -> None:
    _begin(turn, command)
    notes = heed(turn, lacks_somebody=not (command.actor.is_named and (command.target or command.trait)))
    if len(group := list(_one_each(turn, command))) > 1:
        _of_a_group(turn, group, notes)
        return
    asked = group[0]
    if asked.deed == "best_weapon":
        asked = replace(asked, deed="", choices=_arsenal(turn, asked.actor))
    if asked.choices and not any(
        one.trait or one.target or one.die or one.coins for one in (asked, *asked.choices)
    ):
        last = _last_question(turn)
        asked = _changed(turn, replace(last, choices=()), asked) if last and last.target else asked
    if asked.choices:
        one = _side_by_side(turn, _options(turn, asked), notes)
    elif asked.retry:
        options = [("de primeira", replace(asked, retry="", spent=None))]
        options += [(wording.change(t.Odds(retry=asked.retry, spent=asked.spent)), asked)]
        one = _side_by_side(turn, options, notes, judges=False)
    else:
        report(turn, one := forecast(turn, asked))
        if one.spread:
            heading = f"{one.subject}: {wording.mean_of(one.spread)}."
            tell(turn, heading, faint(f"  {one.basis}"), *wording.histogram(one.spread), notes=one.notes)
        else:
            chance, what = asked_about(one, asked.goal, asked.count, asked.manner.needs_raise)
            show(turn, one, (1 - chance, wording.denied(what)) if asked.is_denied else (chance, what), notes)
    pinned = {key: Actor((str(one.slots[key]),)) for key in ("actor", "target") if key in one.slots}
    turn.memory = replace(turn.memory, odds=memory.packed([altered(asked, **pinned)]))


def _one_each(turn: Turn, asked: t.Odds) -> Iterator[t.Odds]:
    """One question for each character that a plural stands for, leaving out those whom it does not suit."""
    systems = list(who.rollable(turn, asked.trait)) if asked.trait else people.SYSTEM
    able = {
        sheet.name
        for _, sheet in turn.table
        if sheet.system in systems and "Incapacitado" not in sheet.conditions
    }

    def members(actor: Actor) -> list[Actor]:
        everybody = who.members(turn, actor) or [actor]
        return [one for one in everybody if not actor.as_a_group or able & set(one.candidates)] or everybody[
            :1
        ]

    for actor in members(asked.actor):
        for target in members(asked.target) if asked.target else [None]:
            yield replace(asked, actor=actor, target=target)


def _of_a_group(turn: Turn, group: Sequence[t.Odds], notes: Sequence[str]) -> None:
    if group[0].choices or group[0].deed == "best_weapon":
        raise Refusal("Comparo escolhas para um personagem e um alvo de cada vez.")
    rows = []
    for place, asked in enumerate(group):
        if place:
            _begin(turn, asked)
        report(turn, one := forecast(turn, asked))
        rows.append(
            (" em ".join(str(one.slots[key]) for key in ("actor", "target") if key in one.slots), one)
        )
    what = dict.fromkeys(str(one.slots.get("trait") or one.slots.get("weapon")) for _, one in rows)
    tell(turn, title(", ".join(what)), *_table(rows), notes=notes)


def _arsenal(turn: Turn, actor: Actor) -> tuple[t.Odds, ...]:
    sheet = turn.savage_sheet(people.present(turn, actor))
    if not (names := dict.fromkeys(arm.name for arm in weapons.arms(sheet, turn.catalog))):
        raise Refusal(f"{sheet.name} não tem armas para comparar.")
    return tuple(t.Odds(weapon=(name,)) for name in names)


def _options(turn: Turn, asked: t.Odds) -> list[tuple[str, t.Odds]]:
    shared = replace(asked, choices=())
    return [(wording.change(one) or "normal", _changed(turn, shared, one)) for one in asked.choices]


def _changed(turn: Turn, old: t.Odds, change: t.Odds) -> t.Odds:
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
        old = replace(old, weapon=())
    if change.weapon and not change.trait and old.target:
        old = replace(old, trait=(), target_trait=(), deed=old.deed * (old.deed == "damage"))
    stated = {one.name: new for one in fields(change) if (new := getattr(change, one.name)) != one.default}
    lists = {"manner": recall.added(kept, change.manner), "supposed": (*old.supposed, *change.supposed)}
    return altered(old, **(stated | lists))


def _table(rows: Sequence[tuple[str, Forecast]]) -> list[str]:
    first = rows[0][1]
    headings = {"success": "sucesso", "raise": "ampliação", "critical_failure": fumble_of(first)}
    if all("wound" in one.chances for _, one in rows):
        headings = {"success": "acerta", "shaken": "abala", "wound": "fere", "out": "derruba"}
    if all(one.spread for _, one in rows):
        return wording.table(
            ["", "média"], ([label, number(round(one.chances["mean"], 2))] for label, one in rows)
        )
    shown = [key for key in headings if all(key in one.chances for _, one in rows)]
    cells: list[worth.Row] = [[label, *(one.chances[key] for key in shown)] for label, one in rows]
    return wording.table(["", *(headings[key] for key in shown)], cells)


def _side_by_side(
    turn: Turn, options: Sequence[tuple[str, t.Odds]], notes: Sequence[str], judges: bool = True
) -> Forecast:
    """The reply's own figures are those of the last."""
    rows, slots = [], dict(turn.actions[-1].slots)
    for label, asked in options:
        turn.actions[-1].slots = dict(slots)
        one = forecast(turn, asked)
        if len(asked.weapon) > 1 and "weapon" in one.slots:  # "a espada" is whichever it turned out to be
            label = label.replace(asked.weapon[0], str(one.slots["weapon"]))
        rows.append((label, one))
    report(turn, one)
    turn.result(choices={label: rounded(one) for label, one in rows})
    subjects = [one.subject for _, one in rows]
    shared = (
        names[0] for names in (subjects, [one.partition(", ")[0] for one in subjects]) if len(set(names)) == 1
    )
    verdict = _verdicts(rows, asked) if judges and len(rows) > 1 and not one.spread else []
    notes = [*(note for _, one in rows for note in one.notes), *notes]
    tell(
        turn,
        f"{next(shared, 'Lado a lado') if judges else subjects[0]}:",
        *_table(rows),
        *verdict,
        notes=notes,
    )
    return one


def _verdicts(rows: Sequence[tuple[str, Forecast]], asked: t.Odds) -> list[str]:
    """On what was asked about. A blow is judged by its Wounds too, and then by the fall."""
    own = asked.goal if asked.goal in (*HARMS, "hit", "critical") else ""
    harms = all("wound" in one.chances for _, one in rows)
    goals = [own] if own in HARMS or not harms else [*filter(None, [own]), "wound", "drop"]
    lines: dict[str, str] = {}
    for goal in goals:
        wanted = {label: asked_about(one, goal, asked.count, asked.manner.needs_raise) for label, one in rows}
        most, what = max(wanted.values())
        best = [label for label, (chance, _) in wanted.items() if most - chance < SAME]
        if len(best) < len(wanted):
            lines.setdefault(listed(best), f"  Mais chance de {what}: {title(listed(best))}.")
    return list(lines.values()) or ["  Tanto faz: a chance é a mesma."]


def _last_question(turn: Turn) -> t.Odds | None:
    """The last one asked, else the last roll made."""
    known = turn.memory
    for last in reversed(memory.unpacked(known.odds or (known.lines[0].commands if known.lines else "[]"))):
        match last:
            case t.Odds():
                return last
            case s.Attack():
                weapon, manner = next(iter(last.weapons), ()), replace(last.manner, faces=())
                return t.Odds(last.actor, last.verb, target=last.target, weapon=weapon, manner=manner)
            case RollTrait():
                manner = replace(last.manner, faces=())
                return t.Odds(last.actor, trait=last.trait, target=last.target, manner=manner)
    return None


def what_if(turn: Turn, command: t.WhatIf) -> None:
    change, old = command.change, _last_question(turn)
    if change.retry == "soak" or (change.retry and not turn.memory.odds):
        worth.worth(turn, t.Worth(change.actor, change.retry))
        return
    if asked_again(turn, command):
        return
    is_whole = change.trait or (change.target and (change.goal or change.deed))
    if is_whole and not (old and bool(old.target) == bool(change.target)):
        odds(turn, change)
        return
    if not old:
        raise NotUnderstood(f"Pergunte antes uma chance: {quoted('qual a chance de passar em Lutar?')}.")
    change = _with_people(turn, old, change)
    _begin(turn, _changed(turn, old, change))
    what, notes = wording.change(change) or "assim", heed(turn, lacks_somebody=True)
    before = _options(turn, old) if old.choices else [("como estava", old)]
    after = [
        (f"{label}, {what}" if old.choices else what, _changed(turn, one, change)) for label, one in before
    ]
    _side_by_side(turn, [*before, *after], notes, judges=bool(old.choices))


def _with_people(turn: Turn, old: t.Odds, change: t.Odds) -> t.Odds:
    """In "e o Goblin?", one of the other side is a new target. "E eu?" is the speaker."""
    if change == t.Odds() and turn.me is not None:
        return replace(change, actor=Actor((turn.sheet(turn.me).name,)))
    if not (old.target and change.actor.candidates) or change.target:
        return change
    play = turn.play()
    sides = {sheet.name: play.sides_with_players(one) for one, sheet in play.sheets.items()}
    is_ally = {sides.get(name) for name in old.actor.candidates} == {sides.get(change.actor.candidates[0])}
    if change.actor == old.target:
        return replace(change, target=old.actor)
    return change if is_ally else replace(change, actor=t.UNSAID, target=change.actor)
