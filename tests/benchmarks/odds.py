"""The odds from an attack to Wounds, beside icepool's for the same attack."""

import math
from collections.abc import Iterator
from functools import partial
from statistics import median

import icepool
from bench import Bench, Figure, compared, cpu_ms, measure

from assistant import Session
from rules.dice.chance import Chance
from rules.odds.attacks import of_an_attack

SHEETS = (
    "crie Ana: carta selvagem; Força d8; Lutar d8; Equipamento: Espada Longa",
    "crie Ogro: carta selvagem do mestre; Vigor d10; Lutar d8; Tamanho 3; Armadura 1",
)
PARRY, TOUGHNESS, WOUNDS_TO_FALL = 6, 11, 4
ROUNDS = 41


def with_icepool() -> list[float]:
    """The chance of each number of Wounds. Dice ace only as often as can still change the answer."""

    def acing(sides: int, enough: int) -> icepool.Die:
        return icepool.d(sides).explode(depth=(enough - 1) // sides)

    def wounds(damage: int) -> int:
        return min(max(damage - TOUGHNESS, 0) // 4, WOUNDS_TO_FALL)

    most = TOUGHNESS + 4 * WOUNDS_TO_FALL
    damage = 2 @ acing(8, most)
    plain, raised = damage.map(wounds), (damage + acing(6, most)).map(wounds)
    attack = icepool.highest(acing(8, PARRY + 4), acing(6, PARRY + 4))
    result = attack.map(lambda total: raised if total >= PARRY + 4 else plain if total >= PARRY else 0)
    return [float(result.probability(count)) for count in range(WOUNDS_TO_FALL + 1)]


def odds(_: Bench) -> Iterator[Figure]:
    session = Session.temporary(0)
    for line in (*SHEETS, "@dados d8=2 d6=2", "Ana ataca o Ogro"):  # a miss, which leaves the sheets alone
        assert session.say(line).status == "ok", line
    table, ana = session.table, session.table.id_of("Ana")
    play, deed = table.play(session.library.catalog, Chance(0)), table.deeds[ana]

    def with_curinga() -> list[float]:
        fates = of_an_attack(play, ana, deed.roll, deed.purpose).items()
        return [sum(chance for fate, chance in fates if fate.wounds == n) for n in range(WOUNDS_TO_FALL + 1)]

    assert all(map(partial(math.isclose, abs_tol=1e-9), with_curinga(), with_icepool()))
    rounds = [(cpu_ms(with_curinga), cpu_ms(with_icepool)) for _ in range(ROUNDS)]
    ours, theirs = map(median, zip(*rounds, strict=True))
    yield compared("odds from attack to Wounds, uncached", ours, "icepool", theirs, 0.2)


if __name__ == "__main__":
    measure({"odds": odds})
