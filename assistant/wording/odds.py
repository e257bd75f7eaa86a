"""Chances as percentages and small bar charts."""

from collections.abc import Iterable, Sequence

from assistant.wording.common import amount_of, columns, counted, indented, number, signed
from assistant.wording.d100.checks import goal
from assistant.wording.markup import charted, faint, title
from grammar.commands.attempts import MORE_DAMAGE, Odds, Supposed
from rules.d100.check import SIDES, Check
from rules.d100.testing import LUCK_FOR_A_COIN
from rules.names import Condition, Resource
from rules.odds.dice import Distribution, mean
from rules.odds.savage_worlds import Chances, Fates
from rules.savage_worlds.state.deeds import Strike
from rules.savage_worlds.state.trait_roll import TraitRoll
from rules.savage_worlds.weapons import UNARMED

BAR = 30
MOST_BARS = 20
UNSEEN = 0.0005  # of a distribution's ends


def percent(chance: float) -> str:
    """Never 0% or 100% for what is merely unlikely or likely."""
    if 1e-12 < chance < 0.0005 or 1e-12 < 1 - chance < 0.0005:
        return "<0,1%" if chance < 0.5 else ">99,9%"
    return f"{max(100 * chance, 0) + 1e-9:.1f}%".replace(".0%", "%").replace(".", ",")


def chart(rows: Iterable[tuple[str, float]], scale: float = 1) -> list[str]:
    def bar(chance: float) -> str:
        length = round(BAR * chance / scale)
        return faint("█" * length) if length > 0 else ""

    rows = list(rows)
    lines = columns([(label, percent(chance).rjust(6), bar(chance)) for label, chance in rows])
    return indented(charted(line, chance / scale) for line, (_, chance) in zip(lines, rows, strict=True))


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
    bonus = (f"+d{sides}" for sides in attempt.bonus_sides)
    return "  ".join([dice, *bonus, *map(signed, roll.modifiers)])


def damage_of(strike: Strike) -> str:
    dice = "+".join(f"d{one.thrown.sides}" for one in strike.dice)
    return "  ".join([dice, *map(signed, strike.modifiers)]) + f", PA {strike.ap}" * bool(strike.ap)


def check_of(check: Check) -> str:
    count, numbers = len(check.dice), ", ".join(map(str, check.spoilt))
    which = f"o {'pior' if check.keeps_worst else 'melhor'} de " * (count > 1)
    dice = f"{which}{count}d{SIDES[check.form]} contra {goal(check)}"
    return dice + f"; falha com {numbers} (Estresse)" * bool(numbers)


def mean_of(spread: Distribution) -> str:
    return f"média {title(number(round(mean(spread), 2)))}"


def denied(outcome: str) -> str:
    """The opposite of "acertar", or of "ampliação"."""
    if outcome == "sucesso":
        return "falhar"
    return f"não {outcome}" if outcome.split()[0].endswith("r") else f"não tirar {outcome}"


def means(weapon: str) -> str:
    return "sem armas" if weapon == UNARMED else f"com {weapon}"


def coins(count: int) -> str:
    return counted(count, "moeda")


def coin_price(count: int) -> str:
    return f"{count} de Inspiração e {LUCK_FOR_A_COIN * count} de Sorte"


def outcomes(chances: Chances) -> dict[str, float]:
    return {
        "com ampliação": chances.raise_,
        "sucesso simples": chances.success - chances.raise_,
        "falha": 1 - chances.success - chances.critical_failure,
        "Falha Crítica": chances.critical_failure,
    }


def fates(ends: Fates, to_fall: int | None, tells_a_miss: bool) -> dict[str, float]:
    """`to_fall` is None for a mere Resistência, which has no Wounds to run out of."""
    most = max(fate.wounds for fate in ends) if to_fall is None else to_fall
    labels = ["só Abalado", *(amount_of(Resource.WOUNDS, count) for count in range(1, most + 1))]
    labels[-1] = Condition.INCAPACITATED if to_fall else labels[-1] + " ou mais" * (most > 1)
    found = dict.fromkeys([*["erra"] * tells_a_miss, "sem efeito", *labels], 0.0)
    for fate, chance in ends.items():
        harmless = "erra" if tells_a_miss and not fate.struck else "sem efeito"
        found[labels[fate.wounds] if fate.harmed else harmless] += chance
    return found


def table(header: Sequence[str], rows: Iterable[Sequence[str | float]]) -> list[str]:
    """Chances are shown as percentages, aligned on the right."""

    def cell(heading: str, value: str | float) -> str:
        return value if isinstance(value, str) else percent(value).rjust(max(len(heading), len("99,9%")))

    first, *body = columns([header, *(list(map(cell, header, row)) for row in rows)])
    return indented([faint(first), *body])


def change(one: Odds) -> str:
    """What sets one choice apart from the others."""
    manner, times = one.manner, one.spent or 1
    retries = {
        "bene": amount_of(Resource.BENES, times),
        "reroll": "nova rolagem",
        "push": "Forçar",
        "inspiration": amount_of(Resource.INSPIRATION, times),
        "luck": Resource.LUCK if one.spent is None else f"até {one.spent} de Sorte",
    }
    parts = [
        *one.actor.candidates[:1],
        *one.trait[:1],
        *one.weapon[:1],
        one.off_hand and ("uma em cada mão" if one.off_hand == one.weapon else f"e {one.off_hand[0]}"),
        one.power,
        one.times and counted(one.times, "vez", "vezes"),
        one.target and one.target.candidates and f"contra {one.target.candidates[0]}",
        one.die and f"d{one.die.sides}",
        {"extra": "Extra", "wild": "Carta Selvagem"}.get(one.die_kind),
        one.coins and coins(one.coins),
        *(names[0] for names in manner.options),
        *(f"sem {names[0]}" for names in one.without),
        manner.modifiers and f"{manner.typed_modifier:+}",
        *(f"+d{die.sides}" for die in manner.bonus_dice),
        *(f"+d{die.sides} de dano" for die in manner.damage_dice),
        f"contra {manner.difficulty}" if isinstance(manner.difficulty, int) else manner.difficulty,
        manner.interval and "de {} a {}".format(*manner.interval),
        manner.on_d30 and "no d30",
        manner.dice and counted(manner.dice, "dado"),
        manner.actions and counted(manner.actions, "ação", "ações"),
        manner.distance and f"a {counted(manner.distance, 'quadro')}",
        manner.gang_up and "Agrupar",
        *(_state(supposed) for supposed in one.supposed),
        one.retry in retries and f"{retries[one.retry]}, se falhar",
    ]
    return ", ".join(str(part) for part in parts if part)


def _state(supposed: Supposed) -> str:
    if isinstance(state := supposed.state, int):
        if supposed.trait == MORE_DAMAGE:
            return f"{state:+} de dano"
        return amount_of(supposed.trait or Resource.WOUNDS, state)
    return state if isinstance(state, str) else f"{supposed.trait} d{state.sides}"
