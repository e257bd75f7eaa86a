"""Old consoles, narrow ones, closed pipes, and text that a terminal would obey."""

import errno
import io
import json
import sys
import unicodedata

import pytest
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document
from rich.console import Console

from assistant.frontends import cli
from assistant.frontends.cli.output import Output
from assistant.frontends.terminal.assistance import PhraseCompleter, toolbar
from assistant.frontends.terminal.printer import Printer
from assistant.storage import codec
from assistant.wording.markup import plain
from rules.records import replace

EVENING = ("iniciativa", "Ana ataca o Ogro", "ficha da Ana", "rola 2d6*3/2", "distribuição de 2d6", "ajuda")
OBEYED = ("\x1b[2J", "\x1b]0;x\x07", "\x08", "\r", "\x7f", "\x9b2J", "\u202e", "\u2066", "\x01")


class OldConsole(io.TextIOWrapper):
    def __init__(self, encoding):
        super().__init__(io.BytesIO(), encoding, newline="\n")

    def isatty(self):
        return True

    def shown(self):
        self.flush()
        return self.buffer.getvalue().decode(self.encoding)


def controls(text):
    return {char for char in text if unicodedata.category(char) in ("Cc", "Cf")} - {"\n"}


@pytest.mark.parametrize("encoding", ["cp1252", "cp850", "cp437", "ascii"])
def test_an_old_console_gets_stand_ins_rather_than_question_marks(sw, encoding):
    sw.do("@cartas AE 10C 2P 3O 4O")
    screen, texts = OldConsole(encoding), []
    for line in EVENING:
        sw.do(line)
        texts.append(sw.last.text)
        Printer(Console(file=screen, width=80, color_system=None)).show(sw.last.marked_text)
    assert screen.shown().count("?") == "".join(texts).count("?")
    assert "-> AE Ana" in " ".join(screen.shown().split())
    assert max(map(len, screen.shown().splitlines())) <= 80


@pytest.mark.parametrize(
    ("arguments", "text"),
    [
        (["--help"], "Opcoes:"),
        (["--temporaria", "--mesa", "x"], "so uma destas opcoes"),
        (["--exemplo", "--json", "rolo Lutar"], "\\u2192"),
    ],
)
def test_the_command_line_on_an_ascii_console(monkeypatch, arguments, text):
    screen = OldConsole("ascii")
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", screen)
        patch.setattr(sys, "stderr", screen)
        cli.main(arguments)
    assert text in screen.shown()


def test_a_pipe_gets_utf8_whatever_the_code_page(curinga):
    curinga.options["env"]["PYTHONIOENCODING"] = "cp850"
    assert "→" in curinga("--exemplo", "rolo Lutar").stdout


@pytest.mark.parametrize("width", [20, 33])
def test_a_narrow_terminal_loses_no_character(sw, width):
    for marked in (*(sw.say(line).marked_text for line in EVENING), " " * 40 + "fundo " * 9):
        screen = io.StringIO()
        Printer(Console(file=screen, width=width, color_system=None)).show(marked)
        assert max(map(len, screen.getvalue().splitlines())) <= width
        assert "".join(screen.getvalue().split()) == "".join(plain(marked).split())


def test_a_closed_pipe_as_windows_reports_it(monkeypatch, sw):
    class Closed(io.StringIO):
        def write(self, text):
            raise OSError(errno.EINVAL, "Invalid argument")

    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", Closed())
        with pytest.raises(BrokenPipeError):
            Output(as_json=False).show(sw.say("d6"))


@pytest.mark.parametrize("control", OBEYED)
def test_a_typed_control_character_never_enters_the_table(empty, control):
    for line in (f"crie Zé{control}: extra", f"anota: a{control}b", f"xa{control}blau", f"@x{control}y"):
        assert not controls(empty.say(line).text)
    assert not controls(json.dumps(json.loads(codec.dump_snapshot(empty.session.table)), ensure_ascii=False))


@pytest.mark.parametrize("control", OBEYED)
def test_one_that_somehow_got_in_is_never_shown(empty, capsys, control):
    empty.do("crie Zeca: carta selvagem")
    ((who, sheet),) = empty.session.table
    table = empty.session.table.with_sheet(who, replace(sheet, name=f"Zeca{control}"))
    empty.session._journal.write(table)
    reply = empty.say("minha ficha")
    Output(as_json=True).show(reply)
    line = capsys.readouterr().out
    assert json.loads(line)["actions"][0]["actor"] == f"Zeca{control}"
    Printer(Console(file=(screen := io.StringIO()), color_system=None)).show(reply.marked_text)
    (offered, *_) = PhraseCompleter(empty.session).get_completions(Document("sou o ze"), CompleteEvent())
    for shown in (line, reply.text, screen.getvalue(), toolbar(empty.session, 80), offered.text):
        assert "Zeca" in shown
        assert not controls(shown)


def test_a_diff_shows_no_control_character(curinga, tmp_path):
    (tmp_path / "a\u202e.txt").write_text("> d1\x9b\n\x1b]0;x\x07\n", "utf-8")
    run = curinga("replay", ".")
    assert (run.returncode, controls(run.stdout)) == (1, set())
