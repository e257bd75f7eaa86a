"""A disk that fills up in the middle of the evening."""

import errno
import json
import os
import subprocess

import pytest

from assistant import Session
from assistant.text.files import Disk

LINES = [f"crie Orc {number}: extra; Lutar d6; Equipamento: Lança" for number in range(1, 61)]


def names(table):
    return [sheet.name for _, sheet in table]


def test_what_was_acknowledged_stays_and_play_goes_on_once_there_is_room(tmp_path):
    with Session.open(tmp_path / "mesa") as session:
        connection = session._journal.connection
        (pages,) = connection.execute("PRAGMA page_count").fetchone()
        connection.execute(f"PRAGMA max_page_count = {pages + 3}")
        replies = [session.say(line) for line in LINES]
        made = [reply.actions[0]["actor"] for reply in replies if reply.status == "ok"]
        assert 0 < len(made) < len(LINES)
        assert all("disco está cheio" in reply.text for reply in replies if reply.status != "ok")
        assert names(session.table) == made
        connection.execute("PRAGMA max_page_count = 100000")
        assert session.say("crie Lia: extra").status == "ok"
    with Session.open(tmp_path / "mesa") as session:
        assert names(session.table) == [*made, "Lia"]
        session.say("desfaz 2")
        assert names(session.table) == made[:-1]


@pytest.mark.parametrize("room", [0, 5000, 30_000, 150_000])
def test_a_real_process_that_cannot_grow_its_files(curinga, tmp_path, room):
    resource = pytest.importorskip("resource")
    run = subprocess.run(
        [*curinga.argv, "--json", "--mesa", "mesa"],
        input="\n".join(LINES).encode(),
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
        cwd=tmp_path,
        env={
            **curinga.options["env"],
            "PYTHONDONTWRITEBYTECODE": "1",
        },  # Python would cut its own files short
    )
    replies = [json.loads(line) for line in run.stdout.splitlines()]
    made = [reply["actions"][0]["actor"] for reply in replies if reply["status"] == "ok"]
    assert "cheio" in (replies[-1]["text"] if replies else run.stderr.decode())
    assert b"Traceback" not in run.stderr
    with Session.open(tmp_path / "mesa") as session:
        assert names(session.table) == made


def test_a_file_that_does_not_fit_leaves_the_old_one_whole(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "")

    (tmp_path / "noite.txt").write_text("antes")
    with Session.temporary(disk=Disk(tmp_path)) as session:
        monkeypatch.setattr(os, "fsync", full)
        replies = [session.say(line) for line in ("d6", "salva a transcrição em noite.txt", "sim")]
    assert (replies[-1].status, "disco está cheio" in replies[-1].text) == ("refused", True)
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("noite.txt", "antes")]
