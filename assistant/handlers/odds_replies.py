"""A forecast as a reply: the figure that was asked about, then the chart."""

from collections.abc import Sequence

from assistant.handlers.forecasts import Forecast
from assistant.turn import Turn
from assistant.wording import odds as wording
from assistant.wording.common import amount_of
from assistant.wording.markup import faint, title
from assistant.wording.odds import percent

HARMS = {"shake": ("shaken", "abalar"), "wound": ("wound", "ferir"), "drop": ("out", "derrubar")}
_EXACT = "  A conta é exata, com os Ases e os modificadores de uma rolagem de verdade."


def tell(turn: Turn, *lines: str, notes: Sequence[str] = ()) -> None:
    lines = (*lines, *(faint(f"  {note}") for note in dict.fromkeys(notes)))
    turn.tell(*lines)
    turn.explain(*lines, faint(_EXACT))


def fumble_of(one: Forecast) -> str:
    return "Desastre" if "critical" in one.chances else "Falha Crítica"


def asked_about(one: Forecast, goal: str, count: int = 0, needs_raise: bool = False) -> tuple[float, str]:
    """The chance that was asked about, and its name."""
    chances, harms = one.chances, "wound" in one.chances
    if harms and goal == "wound" and count > 1:
        return one.counted, f"causar {amount_of('Ferimentos', count)} ou mais"
    if harms and (goal in HARMS or "success" not in chances):
        key, verb = HARMS[goal] if goal in HARMS and HARMS[goal][0] in chances else HARMS["wound"]
        return chances[key], verb
    if goal == "fumble":
        return chances["critical_failure"], fumble_of(one)
    if goal in ("fail", "miss"):
        return 1 - chances["success"], "errar" if harms else "falhar"
    if goal == "critical" and "critical" in chances:
        return chances["critical"], "Crítico"
    if (needs_raise or goal == "critical") and "raise" in chances:
        return (one.counted, f"{count} ampliações ou mais") if count > 1 else (chances["raise"], "ampliação")
    return chances["success"], "acertar" if harms else "sucesso"


def report(turn: Turn, one: Forecast) -> None:
    turn.understood(**one.slots)
    turn.result(**rounded(one))


def rounded(one: Forecast) -> dict[str, float]:
    return {name: max(round(chance, 14), 0.0) for name, chance in one.chances.items()}


def show(turn: Turn, one: Forecast, wanted: tuple[float, str], notes: Sequence[str]) -> None:
    chance, what = wanted
    is_beyond = {"success", "wound"} <= one.chances.keys() and what not in ("acertar", "errar")
    hit = f"; acerta em {percent(one.chances['success'])}" if is_beyond else ""
    heading = f"{one.subject}: {title(percent(chance))} de {what}."
    basis = [faint(f"  {one.basis}{hit}")] * bool(one.basis)
    tell(turn, heading, *basis, *wording.chart(one.bars.items()), notes=[*one.notes, *notes])
