"""Questions about odds: of one attempt, of several side by side, of damage and of plain dice."""

import operator
from collections.abc import Iterator, Sequence
from dataclasses import fields, replace

from assistant import memory
from assistant.handlers import recall, who, worth
from assistant.handlers.forecasts import MOST_COUNTED, Forecast, forecast
from assistant.handlers.leftovers import has_left_out, heed
from assistant.handlers.savage import people
from assistant.handlers.savage.situations import know, situation
from assistant.turn import NotUnderstood, Turn
from assistant.wording import odds as wording
from assistant.wording.common import amount_of, listed, number
from assistant.wording.markup import faint, quoted, title
from assistant.wording.odds import percent
from grammar import savage_commands as s
from grammar import talk_commands as t
from grammar.commands import Actor, RollTrait, altered
from rules.dice import rolling
from rules.dice.expression import Expression, WildDice, acing, has_dice
from rules.odds import attacks as attack_odds
from rules.odds import dice, savage_worlds
from rules.refusal import Refusal
from rules.savage_worlds import weapons

SAME = 5e-4  # a smaller difference does not show in a percentage
WOUNDS_SHOWN = 4
COMPARISONS = {
    ">=": (operator.ge, "{} ou mais"),
    "<=": (operator.le, "{} ou menos"),
    ">": (operator.gt, "mais que {}"),
    "<": (operator.lt, "menos que {}"),
    "=": (operator.eq, "exatamente {}"),
}
_HARMS = {"shake": ("shaken", "abalar"), "wound": ("wound", "ferir"), "drop": ("out", "derrubar")}
_EXACT = "  A conta é exata, com os Ases e os modificadores de uma rolagem de verdade."


def _tell(turn: Turn, *lines: str, notes: Sequence[str] = ()) -> None:
    lines = (*lines, *(faint(f"  {note}") for note in dict.fromkeys(notes)))
    turn.tell(*lines)
    turn.explain(*lines, faint(_EXACT))


def _fumble(one: Forecast) -> str:
    return "Desastre" if "critical" in one.chances else "Falha Crítica"


def _wanted(one: Forecast, goal: str, count: int = 0, needs_raise: bool = False) -> tuple[float, str]:
    """The chance that was asked about, and its name."""
    chances, harms = one.chances, "wound" in one.chances
    if harms and goal == "wound" and count > 1:
        return one.counted, f"causar {amount_of('Ferimentos', count)} ou mais"
    if harms and (goal in _HARMS or "success" not in chances):
        key, verb = _HARMS[goal] if goal in _HARMS and _HARMS[goal][0] in chances else _HARMS["wound"]
        return chances[key], verb
    if goal == "fumble":
        return chances["critical_failure"], _fumble(one)
    if goal in ("fail", "miss"):
        return 1 - chances["success"], "errar" if harms else "falhar"
    if goal == "critical" and "critical" in chances:
        return chances["critical"], "Crítico"
    if (needs_raise or goal == "critical") and "raise" in chances:
        return (one.counted, f"{count} ampliações ou mais") if count > 1 else (chances["raise"], "ampliação")
    return chances["success"], "acertar" if harms else "sucesso"


def _report(turn: Turn, one: Forecast) -> None:
    turn.understood(**one.slots)
    turn.result(**_rounded(one))


def _rounded(one: Forecast) -> dict[str, float]:
    return {name: max(round(chance, 14), 0.0) for name, chance in one.chances.items()}


def _show(turn: Turn, one: Forecast, wanted: tuple[float, str], notes: Sequence[str]) -> None:
    chance, what = wanted
    is_beyond = {"success", "wound"} <= one.chances.keys() and what not in ("acertar", "errar")
    hit = f"; acerta em {percent(one.chances['success'])}" if is_beyond else ""
    heading = f"{one.subject}: {title(percent(chance))} de {what}."
    basis = [faint(f"  {one.basis}{hit}")] * bool(one.basis)
    _tell(turn, heading, *basis, *wording.chart(one.bars.items()), notes=[*one.notes, *notes])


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
        _report(turn, one := forecast(turn, asked))
        if one.spread:
            heading = f"{one.subject}: {_mean(one.spread)}."
            _tell(turn, heading, faint(f"  {one.basis}"), *wording.histogram(one.spread), notes=one.notes)
        else:
            _show(turn, one, _wanted(one, asked.goal, asked.count, asked.manner.needs_raise), notes)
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
        _report(turn, one := forecast(turn, asked))
        rows.append(
            (" em ".join(str(one.slots[key]) for key in ("actor", "target") if key in one.slots), one)
        )
    what = dict.fromkeys(str(one.slots.get("trait") or one.slots.get("weapon")) for _, one in rows)
    _tell(turn, title(", ".join(what)), *_table(rows), notes=notes)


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
        old = replace(old, trait=(), deed=old.deed * (old.deed == "damage"))
    stated = {one.name: new for one in fields(change) if (new := getattr(change, one.name)) != one.default}
    lists = {"manner": recall.added(kept, change.manner), "supposed": (*old.supposed, *change.supposed)}
    return altered(old, **(stated | lists))


def _table(rows: Sequence[tuple[str, Forecast]]) -> list[str]:
    first = rows[0][1]
    headings = {"success": "sucesso", "raise": "ampliação", "critical_failure": _fumble(first)}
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
    _report(turn, one)
    turn.result(choices={label: _rounded(one) for label, one in rows})
    subjects = [one.subject for _, one in rows]
    shared = (
        names[0] for names in (subjects, [one.partition(", ")[0] for one in subjects]) if len(set(names)) == 1
    )
    verdict = _verdicts(rows, asked) if judges and len(rows) > 1 and not one.spread else []
    notes = [*(note for _, one in rows for note in one.notes), *notes]
    _tell(
        turn,
        f"{next(shared, 'Lado a lado') if judges else subjects[0]}:",
        *_table(rows),
        *verdict,
        notes=notes,
    )
    return one


def _verdicts(rows: Sequence[tuple[str, Forecast]], asked: t.Odds) -> list[str]:
    """On what was asked about. A blow is judged by its Wounds too, and then by the fall."""
    own = asked.goal if asked.goal in (*_HARMS, "hit", "critical") else ""
    harms = all("wound" in one.chances for _, one in rows)
    goals = [own] if own in _HARMS or not harms else [*filter(None, [own]), "wound", "drop"]
    lines: dict[str, str] = {}
    for goal in goals:
        wanted = {label: _wanted(one, goal, asked.count, asked.manner.needs_raise) for label, one in rows}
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


def _spread(turn: Turn, expression: Expression) -> dice.Distribution:
    with turn.rehearsal():
        rolling.roll(expression, turn.chance)  # for its limits
    return dice.distribution(expression)


def _mean(spread: dice.Distribution) -> str:
    return f"média {title(number(round(dice.mean(spread), 2)))}"


def of_damage(turn: Turn, command: t.DamageOdds) -> None:
    turn.begin("odds")
    notes, amounts = heed(turn, lacks_somebody=False), _spread(turn, acing(command.amount))
    one = Forecast(f"{command.amount} de dano{f', PA {command.ap},' * bool(command.ap)} ")
    if isinstance(command.target, int):
        most = min(max(WOUNDS_SHOWN, command.count), MOST_COUNTED)
        blows = savage_worlds.blows(amounts, command.target, most)
        fates = {savage_worlds.Victim(False).after(blow, most): chance for blow, chance in blows.items()}
        one.subject += f"contra Resistência {command.target}"
        one.harming(fates, None, command.count)
        notes += ["Sem saber quanto disso é Armadura, não contei a PA."] * bool(command.ap)
    else:
        target = people.other(turn, command.target)
        turn.understood(target=(name := turn.sheet(target).name))
        with turn.rehearsal():
            know(turn, target, "Vigor")
            said, play = situation(turn, command.manner).said, turn.play()
        fates = attack_odds.of_stated_damage(play, target, amounts, command.ap, said)
        one.subject += f"em {name}"
        one.harming(fates, attack_odds.wounds_to_fall(play, target), command.count)
    _report(turn, one)
    _show(turn, one, _wanted(one, command.goal, command.count), notes)


def of_dice(turn: Turn, command: t.DiceOdds) -> None:
    turn.begin("odds", expression=str(expression := command.expression))
    notes, spread = heed(turn, lacks_somebody=True), _spread(turn, expression)
    if has_left_out(turn, "DAMAGE") and has_left_out(turn, "GOAL"):
        example = quoted(f"chance de {expression} de dano ferir Resistência 8")
        raise NotUnderstood(f"Não achei na mesa o alvo desse dano. Sem ficha, pergunte {example}.")
    turn.result(mean=dice.mean(spread))
    rival, sign = command.rival, command.comparison
    if rival is not None and has_dice(rival):
        _of_rival_dice(turn, expression, rival, sign)
        return
    heading, more = _mean(spread), list[str]()
    if sign == "aces":
        turn.result(success=(chance := dice.of_an_ace(expression)))
        heading = f"{title(percent(chance))} de tirar um Ás"
    elif rival is not None:
        (bound,) = _spread(turn, rival)
        chances = {
            one: sum(chance for value, chance in spread.items() if test(value, bound))
            for one, (test, _) in COMPARISONS.items()
        }
        words = {one: text.format(bound) for one, (_, text) in COMPARISONS.items()}
        chances["between"] = sum(p for value, p in spread.items() if bound <= value <= command.highest)
        words["between"] = f"de {bound} a {command.highest}"
        if not sign:  # whoever rolls Aces wants a number reached
            aces = isinstance(expression, WildDice) or acing(expression) == expression
            sign, other = (">=", "=") if aces else ("=", ">=")
            more = [f"  {words[other].capitalize()}: {percent(chances[other])}."]
        turn.result(success=min(chances[sign], 1.0))
        heading = f"{title(percent(chances[sign]))} de dar {words[sign]}"
    _tell(turn, f"{expression}: {heading}.", *more, *wording.histogram(spread), notes=notes)


def _of_rival_dice(turn: Turn, one: Expression, other: Expression, sign: str) -> None:
    means = f"{one} tem {_mean(_spread(turn, one))}; {other}, {_mean(_spread(turn, other))}."
    gaps = dice.difference(one, other)
    chances = {
        name: sum(chance for gap, chance in gaps.items() if test(gap, 0))
        for name, (test, _) in COMPARISONS.items()
    }
    turn.result(success=chances[sign if sign in chances else ">"])
    bars = {f"{one} dá mais": chances[">"], "empate": chances["="], f"{other} dá mais": chances["<"]}
    _tell(turn, means, *wording.chart(bars.items()))
