"""Chances as percentages and small bar charts."""

from collections.abc import Iterable, Mapping

from assistant.wording.common import amount_of, columns, indented, signed
from assistant.wording.markup import faint
from rules.odds.dice import Distribution
from rules.odds.savage_worlds import Fates
from rules.savage_worlds.trait_roll import TraitRoll

BAR = 30
MOST_BARS = 16
UNSEEN = 0.0005  # of a distribution's ends


def percent(chance: float) -> str:
    """Never 0% or 100% for what is merely unlikely or likely."""
    if 1e-12 < chance < 0.0005 or 1e-12 < 1 - chance < 0.0005:
        return "<0,1%" if chance < 0.5 else ">99,9%"
    return f"{max(100 * chance, 0) + 1e-9:.1f}%".replace(".0%", "%").replace(".", ",")


def chart(rows: Iterable[tuple[str, float]], scale: float = 1) -> list[str]:
    cells = [
        (label, percent(chance).rjust(6), faint("█" * round(BAR * chance / scale))) for label, chance in rows
    ]
    return [line.rstrip() for line in indented(columns(cells))]


def histogram(distribution: Distribution) -> list[str]:
    """Many values are grouped, and an endless tail goes into the last bar."""
    values, below = sorted(distribution), 0.0
    shown = []
    for value in values:
        if len(values) <= MOST_BARS or (below + distribution[value] > UNSEEN and below < 1 - 20 * UNSEEN):
            shown.append(value)
        below += distribution[value]
    low, high = shown[0], shown[-1]
    width = 1 if len(shown) <= MOST_BARS else -(-(high - low + 1) // MOST_BARS)
    bars: dict[int, float] = {}
    for value, chance in distribution.items():
        start = low + (min(max(value, low), high) - low) // width * width
        bars[start] = bars.get(start, 0) + chance

    def label(start: int) -> str:
        end = start + width - 1
        if end >= high and values[-1] > end:
            return f"{start} ou mais"
        return (
            f"até {end}"
            if start == low > values[0]
            else str(start)
            if width == 1
            else f"{start} a {min(end, values[-1])}"
        )

    return chart(((label(start), bars[start]) for start in sorted(bars)), max(bars.values()))


def dice_of(roll: TraitRoll) -> str:
    attempt = roll.attempts[0]
    count = len(attempt.trait_dice)
    dice = f"{roll.trait} {count if count > 1 else ''}d{attempt.sides}{' e Dado Selvagem' * attempt.is_wild}"
    return "  ".join([dice, *map(signed, roll.modifiers)])


def fates(outcomes: Fates, to_fall: int) -> Mapping[str, float]:
    found = {"sem efeito": sum(chance for fate, chance in outcomes.items() if not fate.harmed)}
    for wounds in range(to_fall + 1):
        label = (
            "Incapacitado"
            if wounds == to_fall
            else amount_of("Ferimentos", wounds)
            if wounds
            else "só Abalado"
        )
        found[label] = sum(
            chance for fate, chance in outcomes.items() if fate.harmed and fate.wounds == wounds
        )
    return found
