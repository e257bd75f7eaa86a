import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from assistant import Session
from assistant.text.files import Disk

# Run in a process of its own, where nothing has been loaded yet.
AN_EVENING_IN_EACH_THREAD = """
import json, sys, threading
from concurrent.futures import ThreadPoolExecutor

LINES = (
    "crie Ana: carta selvagem; Lutar d8", "crie 2 Orc: extra; Lutar d6", "@dados d8=7", "iniciativa",
    "Ana ataca o Orc 1", "desfaz", "o que faz nervos de aso?", "qual a chance de passar em Lutar?",
    "nova arma Peixeira: For+d4", "Lobo\\nAtributos: Força d6", "exporta as fichas em {}.json",
)
sys.setswitchinterval(1e-5)
gate = threading.Barrier(6)

def play(name):
    gate.wait()
    from assistant import Session
    with Session.open(f"{name}.sqlite", 0) as session:
        replies = [session.say(line.format(name)) for line in LINES]
    return [[reply.status, reply.text.replace(name, "")] for reply in replies]

with ThreadPoolExecutor(6) as pool:
    print(json.dumps(list(pool.map(play, [f"mesa{number}" for number in range(6)]))))
"""


@pytest.fixture
def pool():
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    with ThreadPoolExecutor(6) as threads:
        yield threads
    sys.setswitchinterval(interval)


def test_sessions_in_the_threads_of_a_fresh_process(curinga):
    output = subprocess.check_output([sys.executable, "-c", AN_EVENING_IN_EACH_THREAD], **curinga.options)
    first, *others = json.loads(output)
    assert {status for status, _ in first} == {"ok"}
    assert others == [first] * 5


@pytest.mark.parametrize("is_saved", [False, True])
def test_a_shared_session_plays_one_line_at_a_time(seat, pool, tmp_path, is_saved):
    player = seat("sw", path=is_saved and tmp_path / "mesa")
    replies = list(pool.map(player.say, ["Ana ganha um bene"] * 90))
    assert sorted(reply.actions[0]["value"] for reply in replies) == list(range(4, 94))


def test_exports_made_at_once_keep_their_own_contents(pool, tmp_path):
    def export(number):
        session = Session.temporary(disk=Disk(tmp_path))
        session.say(f"crie Orc {number}: extra")
        return session.say(f"exporta as fichas em {number}.json").status

    assert set(pool.map(export, range(1, 40))) == {"ok"}
    for number in range(1, 40):
        (sheet,) = json.loads((tmp_path / f"{number}.json").read_text("utf-8"))["sheets"]
        assert sheet["name"] == f"Orc {number}"
