"""Questions about the odds of one attempt, or of several side by side."""

from collections.abc import Iterator, Sequence
from dataclasses import fields, replace
from functools import partial
from math import prod

from assistant import memory
from assistant.handlers import recall, who, worth
from assistant.handlers.dice_odds import asked_again, of_damage, of_dice
from assistant.handlers.forecasts import forecast, of_the_open_roll
from assistant.handlers.leftovers import heed
from assistant.handlers.odds_replies import (
    HARMS,
    Forecast,
    asked_about,
    fumble_of,
    remember,
    report,
    rounded,
    show,
    tell,
)
from assistant.handlers.roll_odds import is_its_own, together
from assistant.handlers.savage import people
from assistant.turn import NotUnderstood, Turn
from assistant.wording import odds as wording
from assistant.wording.common import counted, listed, number, shortened
from assistant.wording.markup import faint, quoted, title
from assistant.wording.odds import percent
from grammar import savage_commands as s
from grammar import talk_commands as t
from grammar.commands import Actor, RollTrait, StatedDie, altered
from grammar.preparation_commands import CastPower
from rules.odds.attacks import falling
from rules.refusal import Refusal
from rules.savage_worlds import weapons

__all__ = ["looking_back", "odds", "of_damage", "of_dice", "what_if"]

SAME = 5e-4  # a smaller difference does not show in a percentage
_TURNS_SHOWN = (1, 2, 3, 5, 10, 20)
_AT_ONCE = "de primeira"
_EVERY_DIE = tuple(t.Odds(die=StatedDie(sides)) for sides in (4, 6, 8, 10, 12))


def _begin(turn: Turn, asked: t.Odds) -> None:
    manner = asked.manner
    turn.begin("odds", modifier=manner.typed_modifier, difficulty=manner.difficulty)
    turn.understood(trait=next(iter(asked.trait), None))


def odds(turn: Turn, command: t.Odds) -> None:
    _begin(turn, command)
    notes = heed(turn, lacks_somebody=not (command.actor.is_named and (command.target or command.trait)))
    if not (
        command.goal or command.deed or command.trait or command.weapon or command.power or command.choices
    ):
        for verb in (
            word for one in turn.passed_over for word in one.split() if word.endswith(("ar", "er", "ir"))
        ):
            example = quoted("chance de Perceber contra Furtividade do Ogro")
            raise NotUnderstood(
                f"Não sei que rolagem é “{shortened(verb)}”. Diga a perícia, como em {example}."
            )
    if command.target and command.target_trait and _is_d100(turn, command.target):
        notes.append("O d100 não tem teste resistido: cada um faz o seu, e o Mestre compara.")
        alone = replace(command, target=None, target_trait=())
        _of_a_group(turn, [alone, replace(alone, actor=command.target, trait=command.target_trait)], notes)
        return
    if command == t.Odds(goal="fumble"):  # of no roll in particular
        is_d100 = turn.me is not None and turn.sheet(turn.me).system == "d100"
        usual = t.Odds(trait=("QI",)) if is_d100 else t.Odds(choices=_EVERY_DIE)
        before = _last_question(turn)
        command = replace(before if before and before.coins is None else usual, goal="fumble")
    if len(group := list(_one_each(turn, command))) > 1:
        _of_a_group(turn, group, notes)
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
        options = [(_AT_ONCE, replace(asked, retry="", spent=None))]
        options += [(wording.change(t.Odds(retry=asked.retry, spent=asked.spent)), asked)]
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
    turn.result(out_by_turn=slow)
    rows: list[worth.Row] = [
        [counted(count, "turno"), slow[count - 1], fast[count - 1]] for count in _TURNS_SHOWN
    ]
    table = wording.table(["", "se sair do Abalado", "se não sair"], rows)
    assumed = "Com os modificadores de agora em todos os turnos, e sem Absorção."
    tell(turn, f"{one.subject}, chance de derrubar em até:", *table, notes=[assumed, *one.notes, *notes])


def _wanted(asked: t.Odds, one: Forecast) -> tuple[float, str]:
    chance, what = asked_about(one, asked.goal, asked.count, asked.manner.needs_raise)
    return (1 - chance, wording.denied(what)) if asked.is_denied else (chance, what)


def _is_d100(turn: Turn, actor: Actor) -> bool:
    return any(sheet.name in actor.candidates and sheet.system == "d100" for _, sheet in turn.table)


def looking_back(turn: Turn, command: t.PastOdds) -> None:
    turn.begin("odds")
    table = turn.table
    orders = {one: table.open_rolls[one].order for one in table.testers()}
    orders |= {one: deed.order for one, deed in table.deeds.items() if is_its_own(one, deed)}
    if not orders:
        example = quoted("qual a chance de passar em Lutar?")
        raise Refusal(f"Não há rolagem aberta. Diga qual era, como em {example}")
    roller = max(orders, key=orders.__getitem__)
    turn.understood(actor=turn.sheet(roller).name)
    report(turn, one := of_the_open_roll(turn, roller, t.Odds()))
    _present(turn, one, t.Odds(), ())


def _present(turn: Turn, one: Forecast, asked: t.Odds, notes: Sequence[str]) -> None:
    if one.spread and not one.headline:
        heading = f"{one.subject}: {wording.mean_of(one.spread)}."
        tell(
            turn, heading, faint(f"  {one.basis}"), *wording.histogram(one.spread), notes=[*one.notes, *notes]
        )
    else:
        show(turn, one, partial(_wanted, asked), notes)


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

    for actor in members(asked.actor)[: 1 if ("Em Grupo",) in asked.manner.options else None]:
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
    what = dict.fromkeys(
        str(one.slots.get("weapon") or one.slots.get("entry") or one.slots.get("trait")) for _, one in rows
    )
    everybody, shown = [one for _, one in rows], _with_free_rerolls(rows)
    lines = _verdicts(shown, group[0]) if len({one.chances.get("success") for _, one in shown}) > 1 else []
    if all(one.volleys for one in everybody) and len({one.slots["target"] for one in everybody}) == 1:
        shown.append(("todos juntos", together(everybody)))
        turn.result(together=rounded(shown[-1][1]))
    elif all("success" in one.chances and not one.volleys for one in everybody):
        chances = [one.chances["success"] for one in everybody]
        turn.result(
            everybody=(every := prod(chances)), anybody=(some := 1 - prod(1 - one for one in chances))
        )
        lines.append(f"  Todos passam em {percent(every)} das vezes; ao menos um, em {percent(some)}.")
    own_notes = (note for one in everybody for note in one.notes)
    tell(turn, title(", ".join(what)), *_table(shown), *lines, notes=[*own_notes, *notes])


def _with_free_rerolls(rows: Sequence[tuple[str, Forecast]]) -> list[tuple[str, Forecast]]:
    found = []
    for label, one in rows:
        found.append((label, one))
        if one.for_free:
            edges = one.for_free[0].partition(" (")[0]
            found.append(
                (f"{edges}, se falhar" if label == _AT_ONCE else f"{label}, com {edges}", one.for_free[1])
            )
            one.notes.append(f"Rerrolagem grátis de uma falha: {one.for_free[0]}.")
    return found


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
        old = replace(old, weapon=(), off_hand=())
    if change.weapon or change.power or change.trait:
        old = replace(old, power="", off_hand=())
    if change.power:
        old = replace(old, weapon=(), trait=(), target_trait=(), deed="")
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
    if all("mean" in one.chances for _, one in rows):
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
    if one.for_free is None and asked.retry == "reroll" and rows[0][1].for_free:
        rows[0][1].for_free = None  # the last row is that very reroll
    rows = _with_free_rerolls(rows)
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
    own = asked.goal if asked.goal in (*HARMS, "hit", "critical", "fumble") else ""
    harms = all("wound" in one.chances for _, one in rows)
    goals = [own] if own in HARMS or not harms else [*filter(None, [own]), "wound", "drop"]
    lines: dict[str, str] = {}
    for goal in goals:
        wanted = {label: asked_about(one, goal, asked.count, asked.manner.needs_raise) for label, one in rows}
        is_feared = goal == "fumble"
        most, what = (min if is_feared else max)(wanted.values())
        best = [label for label, (chance, _) in wanted.items() if abs(most - chance) < SAME]
        if len(best) < len(wanted):
            lines.setdefault(
                listed(best), f"  {'Menos' if is_feared else 'Mais'} chance de {what}: {title(listed(best))}."
            )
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
            case CastPower():
                return t.Odds(last.actor, power=last.power, target=last.target, manner=last.manner)
            case RollTrait():
                manner = replace(last.manner, faces=())
                return t.Odds(last.actor, trait=last.trait, target=last.target, manner=manner)
    return None


def what_if(turn: Turn, command: t.WhatIf) -> None:
    change, old = command.change, _last_question(turn)
    if change.retry == "soak" and old and old.target and turn.memory.odds and not turn.table.hits:
        later = quoted("vale a pena absorver?")
        raise Refusal(f"A conta de um ataque para antes da Absorção. Depois do golpe, pergunte {later}")
    if change.retry in ("soak", "card") or (change.retry and not turn.memory.odds):
        worth.worth(turn, t.Worth(change.actor, change.retry, change.spent or 1))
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
    is_only_a_goal = change.goal and change == t.Odds(goal=change.goal)
    if is_only_a_goal or any(
        len(list(_one_each(turn, one))) > 1 for one in (old, _changed(turn, old, change))
    ):
        odds(turn, _changed(turn, old, change))
        return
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
