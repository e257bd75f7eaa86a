"""Closed windows, copies, careless exports and flipped bits."""

import random
import shutil
import signal
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from assistant import Session, UnusableTable
from assistant.storage import campaigns
from assistant.text.files import Disk

FIXTURES = Path(__file__).parents[2] / "fixtures" / "tables"
LOOKS = ("minha ficha", "por quê?", "últimas rolagens", "desfaz 3", "refaz 2", "onde paramos?")


@pytest.fixture
def saved(seat, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    player = seat("sw", "d100", path=tmp_path / "mesa.sqlite")
    for line in ("iniciativa", "Ana ataca o Ogro", "Doom testa QI", "anota: a ponte caiu", "sou o Bruno"):
        player.do(line)
    player.session.close()
    return tmp_path / "mesa.sqlite"


def all_of(path):
    with Session.open(path, 0) as session:
        return session.table, [session.say(line) for line in LOOKS]


def version_of(path):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute("PRAGMA user_version").fetchone()[0]


@pytest.mark.parametrize("name", ["SIGHUP", "SIGTERM", "SIGKILL"])
def test_the_one_file_holds_the_evening_however_the_process_ends(curinga, seat, tmp_path, request, name):
    if not hasattr(signal, "SIGHUP"):
        pytest.skip("Windows has no such signals")
    inherited = signal.signal(signal.SIGHUP, signal.SIG_DFL)  # under nohup, the child would never end
    request.addfinalizer(lambda: signal.signal(signal.SIGHUP, inherited))
    with curinga.start("--mesa", "mesa.sqlite") as process:
        curinga.tell(process, "crie Ana: carta selvagem")
        curinga.tell(process, "Ana ganha um bene")
        process.send_signal(getattr(signal, name))
        assert process.stderr.read() == b""
    if name != "SIGKILL":
        assert [file.name for file in tmp_path.iterdir()] == ["mesa.sqlite"]
    assert seat(path=shutil.copy(tmp_path / "mesa.sqlite", tmp_path / "b")).resource("Ana", "Benes") == 4


@pytest.mark.parametrize("name", ["v3.sqlite", "v4.sqlite"])
def test_an_upgrade_does_not_seal_damage(tmp_path, name):
    path = Path(shutil.copy(FIXTURES / name, tmp_path))
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("UPDATE records SET value = value || ' '")
    with pytest.raises(UnusableTable):
        Session.open(path)


def test_an_upgraded_table_is_one_file_too(seat, tmp_path):
    player = seat(path=shutil.copy(FIXTURES / "v2.sqlite", tmp_path))
    player.do("crie Lia: extra")
    assert (
        seat(path=shutil.copy(tmp_path / "v2.sqlite", tmp_path / "b")).session.table == player.session.table
    )


@pytest.mark.parametrize(
    "line",
    [
        "faz backup da mesa",
        "faz um backup",
        "backup da campanha",
        "salva uma cópia de segurança dessa mesa",
        "tira um backup da mesa em sexta.sqlite",
    ],
)
def test_a_backup_is_whole(seat, saved, line):
    player = seat(path=saved)
    copy = Path(player.do(line)["path"]).absolute()
    player.session.close()
    assert copy.parent == saved.parent
    assert all_of(copy) == all_of(saved)


@pytest.mark.parametrize("line", ["preciso de backup", "fiz backup da mesa ontem", "faz backup do celular"])
def test_talk_of_backups_makes_none(seat, saved, line):
    with seat(path=saved).session as session:
        session.say(line)
    assert list(saved.parent.iterdir()) == [saved]


def test_a_backup_replaces_nothing(seat, saved):
    player = seat(path=saved)
    assert player.do("faz backup")["path"] != player.do("faz backup")["path"]
    saved.with_name("a.txt").write_text("antes")
    assert "já existe" in player.nothing("faz backup em a.txt", "refused").text


def test_a_backup_saves_an_unsaved_table(tmp_path):
    session = Session.temporary(disk=Disk(tmp_path))
    session.say("crie Ana: extra")
    with Session.open(session.say("faz backup da mesa").actions[0]["path"]) as copy:
        assert (copy.table, copy.path.parent) == (session.table, tmp_path)


def test_a_backup_is_no_campaign(tmp_path, monkeypatch):
    monkeypatch.setattr(campaigns, "data_folder", lambda: tmp_path)
    with Session.temporary() as session:
        for line in ("nova campanha Sertão", "faz backup da campanha"):
            assert session.say(line).status == "ok"
        assert session.say("campanhas").actions[0]["campaigns"] == ["Sertão"]


@pytest.mark.parametrize("version", [1, 2, 3, 4])
def test_an_upgrade_leaves_a_copy_in_the_old_format(tmp_path, version):
    path = shutil.copy(FIXTURES / f"v{version}.sqlite", tmp_path / "mesa.sqlite")
    upgraded = all_of(path)
    all_of(path)
    (copy,) = tmp_path.glob("mesa.backup-*")
    assert (version_of(copy), version_of(path)) == (version, 5)
    assert all_of(copy) == upgraded


def test_no_upgrade_without_its_copy(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "")

    path = shutil.copy(FIXTURES / "v2.sqlite", tmp_path / "mesa.sqlite")
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(UnusableTable, match="backup, mas o disco está cheio"):
        Session.open(path)
    assert path.read_bytes() == (FIXTURES / "v2.sqlite").read_bytes()


@pytest.mark.parametrize(
    "order",
    [
        "salva a transcrição em",
        "exporta as fichas como json em",
        "exporta o diário em",
        "exporta as regras da casa em",
        "faz backup em",
    ],
)
@pytest.mark.parametrize("target", ["mesa.sqlite", "mesa.sqlite-journal", "outra", "danificada.sqlite"])
def test_nothing_is_written_over_a_table(seat, saved, order, target):
    shutil.copy(saved, "outra")
    Path("danificada.sqlite").write_bytes(b"?" + saved.read_bytes()[1:])
    others = {name: Path(name).read_bytes() for name in ("outra", "danificada.sqlite")}
    player = seat(path=saved)
    assert "mesa" in player.nothing(f"{order} {target}", "refused").text.removeprefix(target)
    player.nothing("sim", "unknown")
    assert {name: Path(name).read_bytes() for name in others} == others


def test_a_table_of_an_older_format_is_spared_and_left_alone(empty, tmp_path):
    path = Path(shutil.copy(FIXTURES / "v2.sqlite", tmp_path / "velha"))
    assert "mesa salva" in empty.nothing(f"exporta as regras da casa em {path}", "refused").text
    assert "mesa salva" in empty.nothing(f"importa {path}", "refused").text
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], (FIXTURES / "v2.sqlite").read_bytes())


def test_a_flipped_bit_is_refused_or_changes_nothing(saved):
    original, copy, bits = saved.read_bytes(), saved.with_name("cópia"), random.Random(0)
    table, replies = all_of(shutil.copy(saved, copy))
    used, refusals = [at for at, byte in enumerate(original) if byte], 0
    for at in bits.sample(used, 150):
        damaged = bytearray(original)
        damaged[at] ^= 1 << bits.randrange(8)
        copy.write_bytes(damaged)
        try:
            opened, answered = all_of(copy)
        except UnusableTable:
            refusals += 1
            continue
        assert opened == table
        difference = next((new for new, old in zip(answered, replies, strict=True) if new != old), None)
        assert not difference or "danificado" in difference.text
    assert refusals


def test_a_seat_is_held_whatever_the_clock_says(curinga, seat, saved, monkeypatch):
    with curinga.start("--mesa", saved) as process:
        assert curinga.tell(process, "minha ficha")["actions"][0]["actor"] == "Bruno"
        monkeypatch.setattr("time.time", lambda: 0.0)
        assert seat(path=saved).do("minha ficha")["actor"] == "Ana"
        process.kill()
    assert seat(path=saved).do("minha ficha")["actor"] == "Bruno"
