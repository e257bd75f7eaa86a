"""Each limit of docs/limits.md: past it, a refusal that names it, and the next line works."""

import io
import json

import pytest

from assistant import Session
from assistant.frontends import showing
from assistant.frontends.showing import safely
from assistant.limits import LARGEST_FILE, LARGEST_IMPORT, MOST_LINES
from assistant.text import cleaning, decoding
from assistant.text.decoding import stream_lines
from assistant.text.files import Disk

BILLION = 1_000_000_000
PAST_A_LIMIT = {
    "line": ("d6+" * 700 + "1", "2000"),
    "brackets": (f"rola {'(' * 31}d6{')' * 31}", "30"),
    "number": (f"rolo Lutar +{'9' * 1900}", "um bilhão"),
    "dice": ("rola 1001d6", "1000"),
    "dice over repeats": ("100x 11d6", "1000"),
    "sides": ("rola d1000001", "um milhão"),
    "repeats": (f"{BILLION}x d6", "100"),
    "total": ("rola d6" + f"*{BILLION}" * 3, "grande demais"),
    "endless ace": ("rola d1!", "para sempre"),
    "group": (f"crie {BILLION} Orc: extra", "500"),
    "copies": (f"copia Goblin 1 {BILLION} vezes", "500"),
    "table": ("crie 499 Orc: extra", "500"),
    "name": (f"crie {'A' * 41}: extra", "40"),
    "items": (f"compro {BILLION} adagas", "200"),
    "clock": (f"passam {BILLION} dias", "mil anos"),
    "odds": ("qual a chance de 1000d1000000 dar 5?", "resultados demais"),
    "odds of a wide sum": ("qual a chance de d2400*100000+d2400 dar 7?", "resultados demais"),
    "odds of a long keep": ("qual a chance de 1000d2kh500 dar 5?", "resultados demais"),
    "directive": ("@dados d6=" + "6," * 100_000 + "1", "200000"),
    "terminal": (f"@terminal {10**20}", "um milhão"),
    "nested JSON": ("@estado " + '{"a":' * 100_000, "inválido"),
}


@pytest.mark.parametrize(("line", "limit"), PAST_A_LIMIT.values(), ids=PAST_A_LIMIT)
def test_past_a_limit(sw, line, limit):
    assert limit in sw.nothing(line, "refused").text
    assert sw.do("d6", "d6=3")["total"] == 3


@pytest.mark.parametrize(
    "line", ["rola 1000d1000000", "100x 10d6!", f"rola {'(' * 30}d6{')' * 30}", "d6+" * 666 + "10"]
)
def test_just_within_a_limit(empty, line):
    assert empty.do(line)["total"] > 0


@pytest.mark.parametrize(
    ("line", "limit"),
    [("; ".join(["os Orcs rolam d6"] * 11), "1000 por linha"), ("os Orcs rolam 1000d6", "20000 por linha")],
)
def test_clauses_times_characters(empty, line, limit):
    empty.do("crie 100 Orc: extra")
    assert limit in empty.nothing(line, "refused").text
    assert empty.do("d6", "d6=3")["total"] == 3


def test_a_long_run_of_queued_aces(empty):
    assert empty.do("d6!", "d6=" + "6," * 20_000 + "1")["total"] == 120_001


def test_a_pile_of_accents_is_cut_short():
    assert len(cleaning.clean("a" + "\u0301\u0323" * 200_000)) <= cleaning.MOST_ACCENTS + 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_piped_line_is_never_held_whole(empty, monkeypatch, encoding):
    for module in (decoding, showing):
        monkeypatch.setattr(module, "LONGEST_INPUT", 50)
    stream = io.BufferedReader(io.BytesIO(f"d6{' ' * 9000}+1\nd1\n".encode(encoding)))
    cut, following = stream_lines(stream)
    assert (len(cut), following) == (51, "d1")
    assert safely(empty.session, cut).status == "refused"


def test_a_file_too_large_to_import(tmp_path):
    (tmp_path / "a.toml").write_bytes(b"#" * (LARGEST_IMPORT + 1))
    with Session.temporary(disk=Disk(tmp_path)) as session:
        session.say(f"@arquivo {json.dumps({'b.toml': '#' * (LARGEST_IMPORT + 1)})}")
        for name in ("a.toml", "b.toml"):
            reply = session.say(f"importa {name}")
            assert (reply.status, "limite de 2 MB" in reply.text) == ("refused", True)


@pytest.mark.parametrize(
    ("byte", "count", "limit"),
    [(b"#", LARGEST_FILE, "20 MB"), (b"\n", MOST_LINES, "milhão de linhas")],
)
def test_a_transcript_too_large_does_not_stop_the_next(curinga, tmp_path, byte, count, limit):
    (tmp_path / "a.txt").write_bytes(byte * (count + 1))
    (tmp_path / "b.txt").write_text("> d1\n... = 1\n", "utf-8")
    run = curinga("replay", ".")
    assert (run.returncode, limit in run.stderr, run.stdout[:6]) == (2, True, "1 de 2")


@pytest.mark.parametrize(
    ("content", "limit"),
    [
        ("#\n" * 5001, "5000 linhas"),
        ("#" * 300_001, "300000 caracteres"),
        ("a." * 50_000 + "b = 1", "100 pontos"),
    ],
    ids=["lines", "characters", "dotted key"],
)
def test_a_house_file_too_large(empty, content, limit):
    empty.do(f"@arquivo {json.dumps({'casa.toml': content})}")
    assert limit in empty.nothing("importa casa.toml", "refused").text
