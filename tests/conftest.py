import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from assistant import Session
from assistant.library.shelf import Library

ROOT = Path(__file__).parent.parent

settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")

SAVAGE = (
    "crie Ana: carta selvagem; Agilidade d8, Força d8, Vigor d6; Lutar d8, Atirar d6, Perceber d6, "
    "Furtividade d6; Vantagens: Prontidão; Equipamento: Espada Longa, Glock",
    "crie Bruno: carta selvagem; Espírito d8; Lutar d6, Persuadir d8; Vantagens: Sorte; Equipamento: Lança",
    "crie Zé Pequeno: carta selvagem; Ladinagem d8, Jogar d6",
    "crie Ogro: carta selvagem do mestre; Força d12+2, Vigor d10; Lutar d8; Tamanho 3; Armadura 1",
    "crie 3 Goblin: extra; Vigor d6; Lutar d6; Tamanho -1",
)
D100 = (
    "crie Doom: d100; CON 60, AGI 45, QI 56, JET 54, COX 65; Sorte 45; Inspiração 2; "
    "Vida 20, Sanidade 30, PE 10, PM 10, PC 10; Perícias: Arremessar 20, Ciências (Química) 60; "
    "Perícias Únicas: Mira, Conjuração",
    "crie Luna: d100; QI 65, JET 60, COX 30, VON 92; Sorte 24; Vida 14, Sanidade 40, PE 12",
)


class Player:
    """A session, with the checks that most tests repeat."""

    def __init__(self, session, lines=()):
        self.session = session
        self.say = session.say
        for line in lines:
            self.do(line)

    def do(self, line, dice=None):
        """The first action of a line that must be done."""
        if dice:
            self.do(f"@dados {dice}")
        self.last = self.say(line)
        assert self.last.status == "ok", self.last.text
        return self.last.actions[0] if self.last.actions else None

    def nothing(self, line, status):
        """The reply to a line that must leave the table as it was."""
        before = self.session.table
        reply = self.say(line)
        assert reply.status == status, reply.text
        assert self.session.table == before
        return reply

    def sheet(self, name):
        return self.do(f"ficha de {name}")["sheet"]

    def has(self, name, condition):
        return condition in self.sheet(name)["conditions"]

    def resource(self, name, resource):
        return self.sheet(name)["resources"][resource]


@pytest.fixture(scope="session", autouse=True)
def _private_folders(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        for variable in ("XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
            patch.setenv(variable, str(tmp_path_factory.mktemp("home")))
        yield


@pytest.fixture(scope="session")
def catalog(_private_folders):
    return Library().catalog


@pytest.fixture(scope="session")
def seat(_private_folders):
    """Seats a player: at a saved table if given a path, with the sheets of the systems named."""

    def make(*systems, path=None, seed=0, **options):
        session = Session.open(path, seed, **options) if path else Session.temporary(seed)
        return Player(session, [line for system in systems for line in {"sw": SAVAGE, "d100": D100}[system]])

    return make


@pytest.fixture
def empty(seat):
    return seat()


@pytest.fixture
def sw(seat):
    return seat("sw")


@pytest.fixture
def d100(seat):
    return seat("d100")


@pytest.fixture
def mixed(seat):
    return seat("sw", "d100")


@pytest.fixture
def last_in_order(sw):
    """A fight in which the Ogro is up, and Ana's turn has not been called."""
    sw.do("@cartas 2P 3P 4P AE 5P")
    sw.do("iniciativa")
    assert "Vez de Ogro" in sw.last.text
    return sw


class Command:
    """The real program, in its own process."""

    argv = (sys.executable, "-m", "assistant")

    def __init__(self, folder):
        self.options = {"cwd": folder, "env": {**os.environ, "PYTHONPATH": str(ROOT)}}

    def __call__(self, *arguments, stdin=b""):
        done = subprocess.run(
            [*self.argv, *map(str, arguments)], input=stdin, capture_output=True, timeout=60, **self.options
        )
        done.stdout, done.stderr = (
            data.decode().replace("\r\n", "\n") for data in (done.stdout, done.stderr)
        )
        assert "Traceback" not in done.stderr
        return done

    def start(self, *arguments):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        return subprocess.Popen([*self.argv, "--json", *map(str, arguments)], **pipes, **self.options)

    @staticmethod
    def tell(process, line, encoding="utf-8"):
        process.stdin.write(f"{line}\n".encode(encoding))
        process.stdin.flush()
        return json.loads(process.stdout.readline())


@pytest.fixture
def curinga(tmp_path):
    return Command(tmp_path)
