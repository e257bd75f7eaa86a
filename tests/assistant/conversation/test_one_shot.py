import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from assistant import Session, UnusableTable
from assistant.conversation.example import EXAMPLE_SHEETS
from rules.records import replace

LINES = (
    *EXAMPLE_SHEETS, "iniciativa", "Ana ataca o Goblin 1", "por quê?", "Doom testa QI", "gasto 1 de Sorte",
    "crie Luna: d100", "Luna testa VON", "50", "desfaz", "anota: a ponte caiu", "rolo Atirar", "de novo",
)  # fmt: skip


@pytest.fixture
def path(tmp_path):
    return tmp_path / "mesa.sqlite"


def call(path, line):
    with Session.open(path, 3, one_shot=True) as session:
        return session.say(line), session.table, session.question


def test_calls_go_as_one_terminal_would(path):
    with Session.open(path.with_name("outra.sqlite")) as terminal:
        for line in LINES:
            terminal.say("@semente 3")
            assert call(path, line) == (terminal.say(line), terminal.table, terminal.question)


def test_each_call_reads_the_file_anew(path):
    call(path, "crie Ana: carta selvagem")
    with Session.open(path) as other:
        other.say("Ana ganha um bene")
    assert call(path, "Ana ganha um bene")[0].actions[0]["value"] == 5
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("UPDATE records SET value = '{}'")
    with pytest.raises(UnusableTable, match="danificado"):
        call(path, "ficha")


def test_a_call_after_another_does_not_load_pydantics_machinery(curinga):
    curinga("crie Ana: carta selvagem; Lutar d8")
    script = "import sys; from assistant.frontends import cli; cli.main(['rolo Lutar']); print(*sys.modules)"
    output = subprocess.check_output([sys.executable, "-c", script], **curinga.options).decode()
    assert "Ana rola Lutar" in output
    assert "pydantic.type_adapter" not in output.split()


def test_the_cached_example_is_the_one_that_its_sheets_make():
    played = Session.temporary(9)
    for line in EXAMPLE_SHEETS:
        played.say(line)
    example = Session.example(9)
    assert example.table == replace(played.table, unseen={})
    assert example.say("rola 10d100").actions == played.say("rola 10d100").actions
