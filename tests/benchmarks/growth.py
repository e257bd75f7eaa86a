"""The rows about size: a long history, a crowded fight and many tables."""

import shutil
import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from statistics import mean, median
from string import ascii_uppercase

from bench import Bench, Figure, compared, cpu_ms, measure

from assistant import Session
from assistant.conversation.example import EXAMPLE_SHEETS

OGRE = "crie Ogro: carta selvagem do mestre; Força d8, Vigor d10; Lutar d8; Tamanho 3; Armadura 1"
# It ends as it began, so that every line still does something after hundreds of them.
EVENING = (
    "nova sessão", "Ana rola Perceber", "Bruno rola Persuadir com +1", "por quê?", "Doom testa QI",
    "o que faz Nervos de Aço?", "Doom perde 2 de Sanidade", "iniciativa", "@dados d8=7,7,6 d6=2",
    "Ana ataca o Ogro", "próximo", "Ogro está Vulnerável", "Bruno ganha um bene", "rola 2d6+1", "próximo",
    "ficha do Ogro", "fim do combate", "Ogro cura 1 ferimento", "Ogro não está mais Abalado",
    "Doom ganha 2 de Sanidade",
)  # fmt: skip
ANSWERED = ("rolo Lutar", "desfaz", "últimas rolagens")
OPENINGS = 41
MOST_REFUSED = 0.1  # of the lines of a measurement, beyond which it would measure refusals
FIGHT = (
    "Heroi 1 ataca o Tropa A 1", "desfaz", "próximo", "Tropa B 2 rola Perceber", "Heroi 2 está Distraído",
    "Tropa A 3 leva 5 de dano", "desfaz", "próximo", "Heroi 2 ganha um bene", "nova rodada",
)  # fmt: skip
ROUNDS = 20
TABLES = 50
AT_EACH_TABLE = (
    "Ana rola Perceber", "Ana ataca o Ogro com a Peixeira", "desfaz", "Doom testa QI", "o que faz Olho Vivo?",
    "Bruno ganha um bene", "ficha da Ana", "rola 2d6+1",
)  # fmt: skip


def _play(path: Path, count: int) -> None:
    with Session.open(path, 0) as session:
        statuses = Counter(session.say(line).status for line in islice(cycle(EVENING), count))
    assert statuses["ok"] >= count * (1 - MOST_REFUSED), statuses


def _repeat_history(path: Path, times: int) -> None:
    with closing(sqlite3.connect(path)) as connection, connection:
        for table in ("log", "steps"):
            columns = ", ".join(row[1] for row in connection.execute(f"PRAGMA table_info({table})") if row[0])
            (last,) = connection.execute(f"SELECT max(id) FROM {table}").fetchone()
            for _ in range(times - 1):
                connection.execute(
                    f"INSERT INTO {table} ({columns}) SELECT {columns} FROM {table} WHERE id <= ?", (last,)
                )


def _open_and_answer(path: Path) -> None:
    with Session.open(path, 0) as session:
        for line in ANSWERED:
            assert session.say(line).status == "ok", line


def long_tables(bench: Bench) -> dict[int, Path]:
    """By their number of lines."""
    files = {count: bench.scratch / f"{count}.sqlite" for count in (100, 10_000, 100_000)}
    with Session.open(files[100]) as session:
        for line in (*EXAMPLE_SHEETS, OGRE):
            session.say(line)
    _play(files[100], 100)
    _play(shutil.copy(files[100], files[10_000]), 9_900)
    _repeat_history(shutil.copy(files[10_000], files[100_000]), 10)
    return files


def history(bench: Bench) -> Iterator[Figure]:
    files = long_tables(bench)
    size = files[10_000].stat().st_size / 10_000
    rounds = [[cpu_ms(partial(_open_and_answer, file)) for file in files.values()] for _ in range(OPENINGS)]
    short, *longer = map(median, zip(*rounds, strict=True))
    for count, time in zip(list(files)[1:], longer, strict=True):
        yield compared(f"opening and answering after {count:,} lines", time, "after 100", short, 1.2)
    yield Figure("disk for a line, after 10,000", f"{size:.0f} bytes", "2 kB", size / 2000, 1)


def _fight(path: Path, size: int) -> Session:
    """A tenth are Wild Cards, and the rest are Extras in groups of nine."""
    session, tenth = Session.open(path, 0), size // 10
    sheet = "Força d8, Vigor d6; Lutar d8, Perceber d6; Equipamento: Espada Longa"
    troops = (f"crie 9 Tropa {letter}: extra; {sheet}" for letter in "ABCFGHIJKLMNPQRSTUVW"[:tenth])
    for line in (f"crie {tenth} Heroi: carta selvagem; {sheet}", *troops, "iniciativa"):
        assert session.say(line).status == "ok", line
    assert sum(len(slot.members) for slot in session.table.scene.fight.slots) == size
    return session


def fight(bench: Bench) -> Iterator[Figure]:
    def say(session: Session, line: str) -> None:
        statuses[session.say(line).status] += 1

    statuses = Counter()
    with _fight(bench.scratch / "20.sqlite", 20) as few, _fight(bench.scratch / "200.sqlite", 200) as many:
        rounds = [[cpu_ms(partial(say, one, line)) for one in (few, many)] for line in FIGHT * (ROUNDS + 1)]
    assert statuses["ok"] >= statuses.total() * (1 - MOST_REFUSED), statuses
    small, large = map(mean, zip(*rounds[len(FIGHT) :], strict=True))
    yield compared("a line in a fight of 200, mean", large, "of 20", small, 10)


def new_round(bench: Bench) -> Iterator[Figure]:
    """Of Wild Cards, who each take a card. The time is for one of them."""
    sessions = {size: Session.temporary(0) for size in (20, 200, 500)}
    for size, session in sessions.items():
        heroes = (f"crie 20 Heroi {letter}: carta selvagem" for letter in ascii_uppercase[: size // 20])
        for line in (*heroes, "iniciativa"):
            session.say(line)
        assert len(session.table.scene.fight.slots) == size
    rounds = [
        [cpu_ms(partial(session.say, "nova rodada")) / size for size, session in sessions.items()]
        for _ in range(ROUNDS)
    ]
    few, *more = map(mean, zip(*rounds, strict=True))
    for size, time in zip(list(sessions)[1:], more, strict=True):
        yield compared(f"a new round of {size}, for each combatant", time, "of 20", few, 1.5)


def _with_its_own_rules(number: int) -> Session:
    session = Session.example(number)
    for line in (
        OGRE,
        f"crie Guarda {number}: extra",
        f"nova arma Peixeira: For+d4, custo {number}",
        f"nova vantagem Olho Vivo: +{number % 4 + 1} em Perceber",
        f"regra da casa Divisor do difícil: {number % 8 + 2}",
        "Ana ganha a Vantagem Olho Vivo",
        "Ana ganha uma Peixeira",
    ):
        assert session.say(line).status == "ok", line
    return session


def tables(bench: Bench) -> Iterator[Figure]:
    def say(sessions: list[Session], lines: list[str]) -> None:
        statuses.update(one.say(line).status for one, line in zip(sessions, lines, strict=True))

    statuses, (alone, *many) = Counter(), map(_with_its_own_rules, range(1, TABLES + 2))
    rounds = [
        [
            cpu_ms(partial(say, [alone] * len(lines), [*AT_EACH_TABLE] * TABLES)),
            cpu_ms(partial(say, many * len(AT_EACH_TABLE), lines)),
        ]
        for lines in [[line for line in AT_EACH_TABLE for _ in many]] * 6
    ]
    assert statuses["ok"] >= statuses.total() * (1 - MOST_REFUSED), statuses
    one, all_of_them = (mean(times[1:]) / TABLES / len(AT_EACH_TABLE) for times in zip(*rounds, strict=True))
    yield compared(
        f"a line, in turns at {TABLES} tables with their own rules", all_of_them, "at one", one, 1.5
    )


if __name__ == "__main__":
    measure({"history": history, "fight": fight, "round": new_round, "tables": tables})
