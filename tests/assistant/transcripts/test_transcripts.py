import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant import Session
from assistant.frontends.replaying import replay
from assistant.transcripts.format import Exchange, Malformed, Transcript, literal, parse, render

GOOD = "# uma noite\n> crie Zé: extra\n>> Lutar d8\n...\n\n> @dados d8=5\n> rolo Lutar\nZé... → 5...\n"
BAD = "> @dados d6=3\n> d6\n1d6 [4] = 4\n# fica\n\n> katana\n...For+d6+1...\n"


@pytest.mark.parametrize(
    ("expected", "reply", "matches"),
    [
        (["a", "b"], "a\nb", True),
        (["a"], "a\nb", False),
        (["a  "], "a", True),
        ([], "", True),
        ([], "a", False),
        (["..."], "", True),
        (["...11..."], "x\n= 11\ny", True),
        (["...11..."], "= 12", False),
        (["a", "...", "d"], "a\nb\nc\nd", True),
        (["a", "...", "d"], "a\nd", True),
        (["a...a"], "a", False),
        (["...b...a..."], "a b", False),
        (["\\a...b"], "a-b", False),
        (["\\> a...b"], "> a...b", True),
    ],
)
def test_matching(expected, reply, matches):
    assert Exchange(1, ["x"], expected).matches(reply) is matches


@given(
    st.lists(st.text("ab.#>\\ ", max_size=6), min_size=1, max_size=5).map(
        lambda lines: "\n".join(lines).rstrip()
    )
)
def test_any_reply_survives_being_written_down(reply):
    written = render(Transcript([], [Exchange(0, ["x"], literal(reply), [""])]))
    (exchange,) = parse(written.splitlines()).exchanges
    assert exchange.matches(reply)
    assert not exchange.matches(f"{reply}!")


@pytest.mark.parametrize(("text", "line"), [("# ok\nrolo Lutar", 2), ("> a\nb\n>> c", 3)])
def test_a_malformed_transcript_names_its_line(text, line):
    with pytest.raises(Malformed) as raised:
        parse(text.splitlines())
    assert raised.value.line_number == line


@pytest.mark.parametrize(
    "data",
    [
        GOOD.encode("utf-8-sig"),
        GOOD.encode("utf-16"),
        GOOD.replace("\n", "\r\n").encode(),
        GOOD.replace("→", "...").encode("cp1252"),
        unicodedata.normalize("NFD", GOOD).encode(),
    ],
    ids=["bom", "utf-16", "crlf", "cp1252", "decomposed"],
)
def test_files_as_editors_save_them(tmp_path, data):
    (tmp_path / "a.txt").write_bytes(data)
    replayed = replay(tmp_path / "a.txt")
    assert (len(replayed.transcript.exchanges), replayed.diff()) == (3, "")


def test_replay_shows_the_difference_and_updates_only_that(curinga, tmp_path):
    (tmp_path / "boa.txt").write_text(GOOD, "utf-8")
    (tmp_path / "ruim.txt").write_text(BAD, "utf-8")
    run = curinga("replay", ".")
    assert run.returncode == 1
    assert run.stdout.splitlines()[:4] == [
        "ruim.txt:2: a resposta mudou (- esperada, + recebida)",
        "  > d6",
        "- 1d6 [4] = 4",
        "+ 1d6 [3] = 3",
    ]
    assert curinga("replay", ".", "--atualizar").returncode == 0
    assert (tmp_path / "ruim.txt").read_text("utf-8") == BAD.replace("[4] = 4", "[3] = 3")
    assert curinga("replay", "boa.txt", "ruim.txt").returncode == 0


@pytest.mark.parametrize(
    ("name", "cause"), [("nada.txt", "não existe"), ("vazia", "nenhuma"), ("frases", "frases:1")]
)
def test_replay_never_passes_what_it_could_not_play(curinga, tmp_path, name, cause):
    (tmp_path / "vazia").mkdir()
    (tmp_path / "frases").write_text("rolo Lutar\n")
    run = curinga("replay", name)
    assert run.returncode == 2
    assert cause in run.stderr


def test_replay_writes_no_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    file = tmp_path / "a.txt"
    file.write_text("> d6\n...\n> salva a transcrição em b.txt\nSalvei...\n", "utf-8")
    assert replay(file).diff() == ""
    assert list(tmp_path.iterdir()) == [file]


def test_the_example_table_with_unseeded_dice_stands_alone(tmp_path):
    session, file = Session.example(), tmp_path / "noite.txt"
    lines = [
        "20d100",
        "rolo Lutar",
        "gasto um bene",
        "o que é sorte",
        "crie Lia: extra\nLutar d8",
        "desfaz 4",
        "desfaz",
    ]
    replies = [session.say(line).text for line in lines]
    assert session.say(f"salva a transcrição em {file}").status == "ok"
    assert replay(file).diff() == ""
    assert all(reply in file.read_text("utf-8") for reply in replies)


def test_saving_never_overwrites_unasked(seat, tmp_path):
    table, file = tmp_path / "mesa", tmp_path / "notas.txt"
    player = seat("sw", path=table)
    file.write_text("minhas notas")
    player.nothing(f"salva a transcrição em {file}", "question")
    player.do("não")
    assert file.read_text() == "minhas notas"
    player.nothing(f"salva a transcrição em {file}", "question")
    player.do("sim")
    assert replay(file).diff() == ""
    for target, cause in [
        (table, "desta mesa"),
        (tmp_path, "pasta"),
        (tmp_path / "x" / "y.txt", "não existe"),
    ]:
        assert cause in player.nothing(f"salva a transcrição em {target}", "refused").text
