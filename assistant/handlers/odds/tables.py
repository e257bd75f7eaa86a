"""Odds side by side: of several choices, or of several characters."""

from collections.abc import Iterator, Sequence
from math import prod

from assistant.handlers import who
from assistant.handlers.odds import worth
from assistant.handlers.odds.forecasts import forecast
from assistant.handlers.odds.replies import HARMS, Forecast, asked_about, fumble_of, report, rounded, tell
from assistant.handlers.odds.rolls import together
from assistant.handlers.savage_worlds import people
from assistant.turn import Turn
from assistant.wording import odds as wording
from assistant.wording.common import listed, number
from assistant.wording.markup import title
from assistant.wording.odds import percent
from grammar.commands.attempts import Odds
from grammar.commands.base import Actor
from rules.names import Condition
from rules.records import replace
from rules.refusal import Refusal

SAME = 5e-4  # a smaller difference does not show in a percentage
AT_ONCE = "de primeira"


def note_slots(turn: Turn, asked: Odds) -> None:
    manner = asked.manner
    turn.report.understood(modifier=manner.typed_modifier, difficulty=manner.difficulty)
    turn.report.understood(trait=next(iter(asked.trait), None))


def one_each(turn: Turn, asked: Odds) -> Iterator[Odds]:
    """One question for each character that a plural stands for, leaving out those whom it does not suit."""
    systems = list(who.rollable(turn, asked.trait)) if asked.trait else people.SYSTEM
    able = {
        sheet.name
        for _, sheet in turn.table
        if sheet.system in systems and Condition.INCAPACITATED not in sheet.conditions
    }

    def members(actor: Actor) -> list[Actor]:
        everybody = who.members(turn, actor) or [actor]
        return [one for one in everybody if not actor.as_a_group or able & set(one.candidates)] or everybody[
            :1
        ]

    for actor in members(asked.actor)[: 1 if ("Em Grupo",) in asked.manner.options else None]:
        for target in members(asked.target) if asked.target else [None]:
            yield replace(asked, actor=actor, target=target)


def of_a_group(turn: Turn, group: Sequence[Odds], notes: Sequence[str]) -> None:
    if group[0].choices or group[0].deed == "best_weapon":
        raise Refusal("Comparo escolhas para um personagem e um alvo de cada vez.")
    rows: list[tuple[str, Forecast]] = []
    for place, asked in enumerate(group):
        if place:
            turn.report.another()
            note_slots(turn, asked)
        report(
            turn,
            one := _like_the_last(turn, rows[-1][1], group[place - 1], asked)
            if rows
            else forecast(turn, asked),
        )
        rows.append(
            (" em ".join(str(one.slots[key]) for key in ("actor", "target") if key in one.slots), one)
        )
    what = dict.fromkeys(
        str(one.slots.get("weapon") or one.slots.get("entry") or one.slots.get("trait")) for _, one in rows
    )
    everybody, shown = [one for _, one in rows], with_free_rerolls(rows)
    lines = verdicts(shown, group[0]) if len({one.chances.get("success") for _, one in shown}) > 1 else []
    if all(one.volleys for one in everybody) and len({one.slots["target"] for one in everybody}) == 1:
        shown.append(("todos juntos", together(everybody)))
        turn.report.result(together=rounded(shown[-1][1]))
    elif all("success" in one.chances and not one.volleys for one in everybody):
        chances = [one.chances["success"] for one in everybody]
        turn.report.result(
            everybody=(every := prod(chances)), anybody=(some := 1 - prod(1 - one for one in chances))
        )
        lines.append(f"  Todos passam em {percent(every)} das vezes; ao menos um, em {percent(some)}.")
    own_notes = (note for one in everybody for note in one.notes)
    tell(turn, title(", ".join(what)), *tabled(shown), *lines, notes=[*own_notes, *notes])


def _like_the_last(turn: Turn, last: Forecast, before: Odds, asked: Odds) -> Forecast:
    """A horde is worked out once: Extras with the same sheet and the same card have the same odds."""
    role = "actor" if asked.target == before.target else "target"
    names = [getattr(one, role).candidates for one in (before, asked)]
    is_plain = not (last.notes or asked.supposed or any(one.doubler for one in last.volleys))
    if is_plain and all(len(one) == 1 for one in names) and (role == "actor" or asked.actor == before.actor):
        play, (one, other) = turn.play(), (turn.table.id_of(name) for (name,) in names)
        are_alike = one in play.sheets and replace(play[one], name=names[1][0]) == turn.sheet(other)
        is_apart = names[1][0] not in last.slots.values() and all(
            sheet.provoked_by is None for sheet in play.sheets.values()
        )
        if (
            are_alike
            and is_apart
            and play.card_of(one) == play.card_of(other)
            and play.is_up(one) == play.is_up(other)
        ):
            return replace(last, slots=last.slots | {role: names[1][0]}, notes=[])
    return forecast(turn, asked)


def with_free_rerolls(rows: Sequence[tuple[str, Forecast]]) -> list[tuple[str, Forecast]]:
    found = []
    for label, one in rows:
        found.append((label, one))
        if one.for_free:
            edges = one.for_free[0].partition(" (")[0]
            found.append(
                (f"{edges}, se falhar" if label == AT_ONCE else f"{label}, com {edges}", one.for_free[1])
            )
            one.notes.append(f"Rerrolagem grátis de uma falha: {one.for_free[0]}.")
    return found


def tabled(rows: Sequence[tuple[str, Forecast]]) -> list[str]:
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


def verdicts(rows: Sequence[tuple[str, Forecast]], asked: Odds) -> list[str]:
    """On what was asked about. A blow is judged by its Wounds too, and then by the fall."""
    if any("mean" in one.chances for _, one in rows):
        return []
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
