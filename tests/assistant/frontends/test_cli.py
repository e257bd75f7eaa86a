import json
import subprocess
import sys

import pytest

from assistant.frontends import cli
from assistant.storage import campaigns


@pytest.mark.parametrize(
    ("table", "phrase", "code"),
    [
        ("--exemplo", "gasto 10 de Sorte", 0),
        ("--temporaria", "rolo Lutar", 0),
        ("--exemplo", "-2 rolo Lutar", 0),
        ("--exemplo", "gasto 99 de Sorte", 1),
        ("--exemplo", "xablaugh", 1),
    ],
)
def test_one_phrase(capsys, table, phrase, code):
    assert cli.main([table, phrase]) == code
    assert capsys.readouterr().out.strip()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--voa", "Não conheço a opção --voa"),
        ("--mesa", "--mesa pede"),
        ("--semente x", "--semente pede"),
        ("--json=1", "não leva valor"),
        ("--temporaria --exemplo", "só uma"),
        ("--atualizar", "só vale com replay"),
        ("replay", "pelo menos um"),
        ("replay a --json", "só aceita"),
        ("--mesa . ficha", "é uma pasta"),
    ],
)
def test_a_bad_call_is_explained_in_portuguese(capsys, arguments, cause):
    assert cli.main(arguments.split()) == 2
    output = capsys.readouterr()
    assert (output.out, cause in output.err) == ("", True)


def test_help_is_portuguese_and_fits_80_columns(capsys):
    assert cli.main(["--help"]) == 0
    text = capsys.readouterr().out
    assert "Uso:" in text
    assert max(map(len, text.splitlines())) <= 80


def test_one_shot_calls_keep_eu_and_the_question_on_the_default_table(capsys, monkeypatch, tmp_path):
    monkeypatch.setattr(campaigns, "data_folder", lambda: tmp_path / "dados")
    for phrase in (
        "crie Ana: extra",
        "crie Doom: d100",
        "sou o Doom",
        "@dados d100=17",
        "testo Agilidade",
        "55",
    ):
        assert cli.main(["--json", phrase]) == 0
    action = json.loads(capsys.readouterr().out.splitlines()[-1])["actions"][0]
    assert (action["actor"], action["trait"], action["total"]) == ("Doom", "AGI", 17)
    assert [file.name for file in (tmp_path / "dados").iterdir()] == ["mesa.sqlite"]


def test_a_seed_makes_the_dice_reproducible(capsys):
    for seed in ("1", "1", "2"):
        cli.main(["--temporaria", "--semente", seed, "rola", "9d100"])
    first, again, other = capsys.readouterr().out.splitlines()
    assert first == again != other


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
def test_a_pipe_gets_one_json_line_for_each_phrase(curinga, encoding):
    lines = "# abertura\r\n\r\n@dados d8=8,3 d6=4\r\nrolo Lutar com ampliação\r\nxablaugh\r\nNervos de Aço"
    run = curinga("--exemplo", "--json", stdin=lines.encode(encoding))
    directive, roll, nonsense, entry = map(json.loads, run.stdout.splitlines())
    assert run.returncode == 0
    assert directive == {
        "status": "ok",
        "text": "",
        "options": [],
        "actions": [],
        "acted": False,
        "audience": "speaker",
    }
    assert (roll["actions"][0]["total"], nonsense["status"]) == (11, "unknown")
    assert entry["text"].startswith("Nervos de Aço ·")


def test_a_pipe_gets_plain_text(curinga):
    run = curinga("--temporaria", stdin=b"@dados d6=4\n\x1b[31md6\x1b[0m\x07\n")
    assert run.stdout == "1d6 [4] = 4\n"


def test_a_closed_pipe_ends_quietly(curinga):
    with curinga.start("--temporaria") as process:
        process.stdout.close()
        process.stdin.write(b"ajuda\n" * 50)
        process.stdin.close()
        assert b"Traceback" not in process.stderr.read()
    assert process.returncode in (cli.CLOSED_PIPE, cli.BAD_CALL)


def test_a_closed_output_is_a_bad_call(capsys, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", None)
        assert cli.main(["--exemplo", "d6"]) == 2
    assert "fechada" in capsys.readouterr().err


def test_a_one_shot_roll_imports_no_slow_library(curinga):
    curinga("--exemplo", "rolo Lutar")
    script = (
        "import sys; from assistant.frontends import cli; cli.main(['--exemplo', 'rolo Lutar']); "
        "print(*(name for name, module in sys.modules.items() if module))"
    )
    output = subprocess.check_output([sys.executable, "-c", script], **curinga.options)
    modules = set(output.decode().split())
    assert "lark" in modules
    assert modules.isdisjoint({"pydantic.type_adapter", "rich", "prompt_toolkit", "ssl"})
