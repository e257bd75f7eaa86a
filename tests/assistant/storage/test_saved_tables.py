import gc
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assistant import Session, UnusableTable
from assistant.conversation.entry import Remote
from assistant.frontends.replaying import replay
from assistant.storage import database, schema
from assistant.storage.log import HOST

FIXTURES = Path(__file__).parents[2] / "fixtures" / "tables"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "mesa d'água #1.sqlite"


@pytest.fixture
def saved(seat, path):
    seat("sw", path=path).session.close()
    return path


def sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute(statement)


def test_there_is_a_fixture_of_every_format_version():
    versions = range(1, schema.FORMAT_VERSION + 1)
    assert {file.name for file in FIXTURES.glob("*.sqlite")} == {f"v{version}.sqlite" for version in versions}


def test_format_5_opens_with_its_people_and_their_secrets(seat, path):
    shutil.copyfile(FIXTURES / "v5.sqlite", path)
    say = seat(path=path).session.say
    assert say("compro uma rapieira", Remote("pedro", event="1")).is_repeat
    assert say("2", Remote("pedro")).actions[0]["target"] == "Goblin 2"
    assert [("Persuadir" in say("últimas rolagens", Remote(key)).text) for key in ("pedro", "rita")] == [
        False,
        True,
    ]
    assert "Troll" not in say("como está a mesa?", Remote("pedro")).text


def test_what_an_older_table_said_stays_the_hosts(seat, path):
    shutil.copyfile(FIXTURES / "v3.sqlite", path)
    with seat(path=path).session.journal() as journal:
        assert journal.log.after(0, reader=HOST)
        assert journal.log.after(0, reader=journal.roster.add("pedro", "Pedro")) == []


def test_format_1_opens_whole(seat, path):
    shutil.copyfile(FIXTURES / "v1.sqlite", path)
    player = seat(path=path)
    assert player.do("2", "d6=5")["actor"] == "Goblin 2"
    assert player.do("ficha")["actor"] == "Bruno"
    ana = player.sheet("Ana")
    assert (ana["toughness"], ana["resources"]["Ferimentos"], ana["hindrances"]) == (7, 1, ["Feio"])
    assert player.do("Ana gasta um bene", "d8=2 d6=2")["total"] == 4
    assert player.do("gasto 6 de Sorte")["total"] == 54
    player.do("desfaz 3")
    assert player.resource("Doom", "Sorte") == 41
    player.do("desfaz 8")
    assert not player.session.table.characters


def test_format_2_opens_as_it_was_before_the_log_marked_rolls(seat, path):
    shutil.copyfile(FIXTURES / "early" / "v2.sqlite", path)
    player = seat(path=path)
    assert player.do("2", "d6=5")["actor"] == "Goblin 2"
    assert player.do("minha ficha")["actor"] == "Ogro"
    assert "Doom testa QI" in player.say("últimas rolagens").text
    assert player.do("gasto 8 de Sorte")["total"] == 56
    assert player.resource("Ogro", "Ferimentos") == 1
    player.do("absorve", "d10=5 d6=2")
    assert player.resource("Ogro", "Ferimentos") == 0
    player.do("desfaz 10")
    assert not player.session.table.characters


@pytest.mark.parametrize("version", [2, 3])
def test_formats_2_and_3_open_whole(seat, path, version):
    shutil.copyfile(FIXTURES / f"v{version}.sqlite", path)
    player = seat(path=path)
    assert player.do("ordem")["order"][:2] == ["Ana", "Ogro"]
    assert (player.sheet("Ana")["ammo"], player.resource("Ogro", "Ferimentos")) == ({"Glock": 16}, 1)
    player.do("absorve", "d10=5 d6=2")
    assert (player.resource("Ogro", "Ferimentos"), player.has("Bruno", "Distraído")) == (0, True)
    assert player.do("próximo")["actor"] == "Ogro"
    assert "o prefeito mentiu" in player.say("anotações").text
    assert player.do("ficha do grandão")["actor"] == "Ogro"
    assert player.do("o que é Peixeira?")["entry"] == "Peixeira"
    assert player.do("modelos")["templates"] == ["Lobo"]
    assert player.do("regras da casa")["settings"]["Dano de Sanidade"] == "sim"
    while player.say("desfaz").status == "ok":
        pass
    assert not player.session.table.characters


def test_format_4_opens_whole(seat, path):
    shutil.copyfile(FIXTURES / "v4.sqlite", path)
    player = seat(path=path)
    assert player.resource("Doom", "Vida") == 15
    player.do("Doom esquiva", "d100=10")
    assert player.resource("Doom", "Vida") == 20
    mia = player.sheet("Mia")
    assert (mia["race"], mia["armor"], mia["gear"].count("Poção de Cura")) == ("Elfo", 2, 2)
    assert "Morto-Vivo" in player.say("ficha do zumbi 2").text
    assert "Resistência 11 (2)" in player.say("ficha do Opala").text
    assert "por rodada" in player.say("ficha do Doom").text
    assert "1/4" in player.say("contadores").text
    assert "um mapa" in player.say("mostra a tabela Tesouro").text
    assert "de 6 marcadores" in player.say("como está a tarefa?").text
    while player.say("desfaz").status == "ok":
        pass
    assert not player.session.table.characters


def test_undo_and_redo_go_any_depth_across_restarts(seat, saved):
    player = seat(path=saved)
    tables = [player.session.table]
    for _ in range(30):
        player.do("Bruno ganha um bene e rola Lutar")
        tables.append(player.session.table)
    for line, expected in [("desfaz", tables[-2::-1]), ("refaz", tables[1:])]:
        for table in expected:
            player.session.close()
            player = seat(path=saved)
            player.do(line)
            assert player.session.table == table


def test_kill_loses_nothing_acknowledged(curinga, seat, saved):
    with curinga.start("--mesa", saved) as process:
        for _ in range(5):
            assert curinga.tell(process, "Ana ganha um bene")["status"] == "ok"
        process.kill()
    player = seat(path=saved)
    assert player.resource("Ana", "Benes") == 8
    player.do("desfaz")
    assert player.resource("Ana", "Benes") == 7


def test_terminals_racing_on_a_new_table_lose_nothing(curinga, seat, path):
    lines = b"ganho um bene\n" * 40
    with ThreadPoolExecutor() as pool:
        runs = list(pool.map(lambda _: curinga("--mesa", path, stdin=lines), range(3)))
    assert [run.returncode for run in runs] == [0, 0, 0]
    assert seat(path=path).resource("Você", "Benes") == 3 + 120


def test_terminals_share_the_table_but_not_eu_or_questions(seat, saved):
    one, other = seat(path=saved), seat(path=saved)
    one.do("sou o Bruno")
    one.nothing("goblin rola Lutar", "question")
    other.nothing("2", "unknown")
    assert other.do("rolo Lutar", "d8=2 d6=3")["actor"] == "Ana"
    assert one.do("gasto um bene")["actor"] == "Ana"
    assert other.resource("Ana", "Benes") == 2


def test_undoing_another_process_asks_only_while_it_runs(curinga, seat, saved):
    mine = seat(path=saved)
    with curinga.start("--mesa", saved) as process:
        for _ in range(2):
            curinga.tell(process, "Ana ganha um bene")
        assert mine.nothing("desfaz", "question").options == ["sim", "não"]
        mine.do("sim")
        assert curinga.tell(process, "ficha")["actions"][0]["sheet"]["resources"]["Benes"] == 4
        process.kill()
    mine.do("desfaz")
    assert mine.resource("Ana", "Benes") == 3


def test_a_yes_never_undoes_a_newer_line_than_the_one_asked_about(seat, saved):
    one, other = seat(path=saved), seat(path=saved)
    other.do("Ana ganha um bene")
    one.nothing("desfaz", "question")
    other.do("Ana ganha um bene")
    one.nothing("sim", "refused")


def test_a_session_that_was_dropped_gives_up_its_seat(seat, saved):
    Session.open(saved).say("sou o Bruno")
    gc.collect()
    assert seat(path=saved).do("ficha")["actor"] == "Bruno"


@pytest.mark.parametrize("line", ["@nova", '@estado {"format":1,"table":{}}', "@terminal 2"])
def test_a_saved_table_cannot_be_wiped_by_a_directive(seat, saved, line):
    assert "mesa salva" in seat(path=saved).nothing(line, "refused").text


def overwrite(path, start, data):
    content = bytearray(path.read_bytes())
    content[start : start + len(data)] = data
    path.write_bytes(content)


SPOILERS = {
    "text": (lambda path: path.write_text("minhas anotações\n" * 99, "utf-8"), "não é uma mesa"),
    "one byte": (lambda path: path.write_bytes(b"x"), "não é uma mesa"),
    "another database": (lambda path: (path.unlink(), sql(path, "CREATE TABLE t (x)")), "não é uma mesa"),
    "newer": (lambda path: sql(path, "PRAGMA user_version = 99"), "versão mais nova"),
    "truncated": (lambda path: path.write_bytes(path.read_bytes()[:9000]), "danificado"),
    "a page of noise": (lambda path: overwrite(path, 3 * 4096, b"\xa5" * 4096), "danificado"),
    "a broken record": (lambda path: sql(path, "UPDATE records SET value = '{\"name\": 3}'"), "danificado"),
    "a missing part": (lambda path: sql(path, "DROP TABLE log"), "danificado"),
    "read-only": (lambda path: path.chmod(0o444), "somente leitura"),
}


@pytest.mark.parametrize("fault", SPOILERS)
def test_an_unusable_file_is_named_and_left_untouched(saved, fault):
    spoil, cause = SPOILERS[fault]
    spoil(saved)
    before = saved.read_bytes()
    with pytest.raises(UnusableTable, match=cause) as raised:
        Session.open(saved)
    assert saved.name in str(raised.value)
    assert saved.read_bytes() == before
    assert list(saved.parent.iterdir()) == [saved]


def test_a_path_that_is_no_file(tmp_path):
    with pytest.raises(UnusableTable, match="é uma pasta"):
        Session.open(tmp_path)
    with pytest.raises(UnusableTable, match="não existe"):
        Session.open(tmp_path / "nada" / "mesa")


def test_a_huge_paste_is_refused_and_not_kept(seat, saved):
    with seat(path=saved).session as session:
        assert "limite" in session.say("x" * 1_000_000).text
    assert saved.stat().st_size < 100_000


def test_a_full_disk_refuses_the_line_and_keeps_the_rest(seat, saved):
    player = seat(path=saved)
    connection = player.session._journal.connection
    connection.execute("PRAGMA max_page_count = 1")
    assert "disco está cheio" in player.nothing("crie 99 Rato: extra", "refused").text
    connection.execute("PRAGMA max_page_count = 100000")
    player.do("crie 99 Rato: extra")
    assert len(seat(path=saved).session.table.characters) == 7 + 99


def test_a_table_locked_by_another_program_refuses_the_line(seat, saved, monkeypatch):
    monkeypatch.setattr(database, "PATIENCE", 0.05)
    player = seat(path=saved)
    with closing(sqlite3.connect(saved, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "outro programa" in player.nothing("ganho um bene", "refused").text
    assert player.do("ganho um bene")["value"] == 4


LINES = (
    "rolo Lutar", "Bruno rola Persuadir +1", "goblin rola Lutar", "gasto um bene", "Bruna ganha um bene",
    "testo QI", "Luna testa CON", "gasto 10 de Sorte", "perco 1d20 PE", "Luna ganha 2 de Estresse", "3#d6!",
    "Ana sofre 2 Ferimentos", "crie 2 Rato: extra", "sou o Bruno", "sou a Luna", "ficha", "por quê?",
    "desfaz", "desfaz 2", "refaz", "sim", "não", "2", "xablaugh...", "salva a transcrição em {}",
)  # fmt: skip


@settings(max_examples=25)
@given(st.lists(st.tuples(st.integers(0, 1), st.sampled_from(LINES)), min_size=8, max_size=25), st.integers())
def test_any_evening_on_two_terminals_reopens_replays_and_undoes(seat, tmp_path_factory, evening, seed):
    folder = tmp_path_factory.mktemp("evening")
    players = [seat("sw", "d100", path=folder / "mesa", seed=seed), seat(path=folder / "mesa", seed=seed + 1)]
    for who, line in evening:
        players[who].say(line.format(folder / "rascunho.txt"))
    table = players[0].session.table
    assert all(value >= 0 for sheet in table.characters.values() for value in sheet.resources.values())
    for player in players:
        player.session.close()

    reopened = seat(path=folder / "mesa")
    assert reopened.session.table == table
    reopened.do(f"salva a transcrição em {folder / 'noite.txt'}")
    assert replay(folder / "noite.txt").diff() == ""
    steps = 0
    while reopened.say("desfaz").status == "ok":
        steps += 1
    assert not reopened.session.table.characters
    if steps:
        reopened.do(f"refaz {steps}")
    assert reopened.session.table == table
    reopened.session.close()
