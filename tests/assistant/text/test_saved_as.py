"""The same text, however an editor saved it."""

import io
import unicodedata

import pytest

from assistant import Session
from assistant.frontends.replaying import replay
from assistant.text.decoding import decode, read_text, stream_lines
from assistant.text.files import Disk
from assistant.transcripts.format import Exchange

PHRASES = """\
crie Zé D'Ávila: carta selvagem; Força d6; Lutar d8; Tamanho -1
@dados d8=5 d6=4
@semente -7
Zé rola Lutar -2 com ampliação
o que faz "Nervos de Aço"?
rola 2d6 - 1
"""
DOUBTFUL = ("falta o zé", "a luna vai forçar", "joga seco aí")
TRANSCRIPT = """\
# começo
> crie Zé: carta selvagem; Lutar d8
...
> @dados d8=5 d6=4
> Zé rola Lutar -2
Zé rola Lutar → 3, falha
...-2 modificador...
"""
HOUSE = """\
[formulas."todas"]
Vida = "CON / 5 - 1"
[origens."Caçador de Relíquias"]
pontos = "QI * 2"
pericias = ["Arremessar", "Ciências"]
"""
BLOCK = """\
W Barão D'Água-Funda
Atributos: Agilidade d6, Astúcia d8, Espírito d6, Força d4-1, Vigor d8
Perícias: Lutar d6, Conhecimento
Geral d8
Movimentação: 5; Aparar: 5; Resistência: 6 (1)
Vantagens: Contra-Ataque
Equipamento: Bengala (For+d4, Aparar -1)
Habilidades Especiais:
* Armadura +1: Couro de jacaré.
"""


def curled(text):
    pieces = text.replace("'", "’").split('"')
    return "".join(piece + "“”"[at % 2] for at, piece in enumerate(pieces[:-1])) + pieces[-1]


SAVINGS = {
    **{
        encoding: lambda text, encoding=encoding: text.encode(encoding, "replace")
        for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "cp850")
    },
    **{f"dash {ord(dash):x}": lambda text, dash=dash: text.replace("-", dash).encode() for dash in "−–—‐‑‒―"},
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "notepad": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "two marks": lambda text: text.replace("\n", "\n\ufeff", 1).encode("utf-8-sig"),
    "decomposed": lambda text: unicodedata.normalize("NFD", text).encode(),
    "curly": lambda text: curled(text).encode(),
    "curly cp1252": lambda text: curled(text).replace("-", "–").encode("cp1252", "replace"),
    "ellipsis": lambda text: text.replace("...", "…").encode(),
    "no-break spaces": lambda text: text.replace(" ", "\xa0").encode(),
    "thin spaces": lambda text: text.replace(" ", "\u2009").encode(),
    "blank lines": lambda text: ("\n \n" + text.replace("\n", "\n\n") + "\t\n").encode(),
    "trailing spaces": lambda text: text.replace("\n", "  \n").encode(),
    "no last line end": lambda text: text.rstrip().encode(),
    "colours": lambda text: text.replace("\n", "\x1b[0m\n").encode(),
    "ctrl-z": lambda text: f"{text}\x1a".encode(),
}
each_saving = pytest.mark.parametrize("save", SAVINGS.values(), ids=SAVINGS)


def piped(data):
    with Session.temporary(0) as session:
        replies = [session.say(line) for line in stream_lines(io.BufferedReader(io.BytesIO(data)))]
        assert {reply.status for reply in replies} == {"ok"}
        return [reply.text for reply in replies if reply.text], session.table


def imported(folder, name, data):
    (folder / name).write_bytes(data)
    with Session.temporary(0, disk=Disk(folder)) as session:
        reply = session.say(f"importa {name}")
        assert reply.status == "ok", reply.text
        return session.table


@each_saving
def test_piped_phrases(save):
    assert piped(save(PHRASES)) == piped(PHRASES.encode())


@each_saving
def test_a_transcript(tmp_path, save):
    for text, mismatches in ((TRANSCRIPT, 0), (TRANSCRIPT.replace("3, falha", "4, falha"), 1)):
        (tmp_path / "a.txt").write_bytes(save(text))
        replayed = replay(tmp_path / "a.txt")
        assert (len(replayed.transcript.exchanges), len(replayed.mismatches)) == (3, mismatches)


@each_saving
def test_house_rules(tmp_path, save):
    table = imported(tmp_path, "casa.toml", save(HOUSE))
    assert table == imported(tmp_path, "casa.toml", HOUSE.encode())
    assert "Caçador de Relíquias" in table.house.origins


def test_a_directive_whose_quotes_were_curled(empty):
    empty.do(curled('@arquivo {"casa.toml": "[valores_base]\\nArte = 15"}'))
    empty.do("importa casa.toml")
    assert empty.session.table.house.skill_bases["Arte"] == 15


def test_an_ellipsis_inside_a_reply_is_no_wildcard():
    assert not Exchange(1, ["x"], ["Benes, Sorte…"]).matches("Benes, Sorte e Vida")


def test_a_windows_file_with_only_punctuation_is_not_taken_for_the_prompts_code_page():
    assert decode("“d6” – d8\xa0•".encode("cp1252")) == "“d6” – d8\xa0•"


def test_a_form_feed_does_not_shift_line_numbers(tmp_path):
    (tmp_path / "a.txt").write_bytes(b"# a\x0c\n> d1\nx\n")
    assert "a.txt:2:" in replay(tmp_path / "a.txt").diff()


def test_a_word_broken_at_a_soft_hyphen(tmp_path):
    broken = BLOCK.replace("Lutar", "Lu\xad\r\ntar").replace("Vigor", "Vi\xadgor")
    assert imported(tmp_path, "a.txt", broken.encode()) == imported(tmp_path, "a.txt", BLOCK.encode())


def test_the_reader_leaves_a_pdfs_invisible_bullet_to_the_stat_block(tmp_path):
    (tmp_path / "a.txt").write_bytes("\x84 Garras\r\n".encode())
    assert read_text(tmp_path / "a.txt") == "\x84 Garras\n"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"%PDF-1.7\n", "é um PDF"),
        (b"{\\rtf1 Goblin}", "RTF"),
        (b"PK\x03\x04\x14\0", "Word"),
        (b"\x89PNG\r\n\x1a\n\0\0", "não é um arquivo de texto"),
    ],
)
def test_what_is_no_text_is_named(tmp_path, data, cause):
    (tmp_path / "a.txt").write_bytes(data)
    reply = Session.temporary(disk=Disk(tmp_path)).say("importa a.txt")
    assert (reply.status, cause in reply.text) == ("refused", True)


def test_a_folder_copied_through_windows_and_macos(curinga, tmp_path):
    (tmp_path / "NOITE.TXT").write_text(TRANSCRIPT, "utf-8")
    (tmp_path / "._noite.txt").write_bytes(b"\0\5\x16\7")
    assert curinga("replay", ".").stdout.startswith("1 de 1 ")


@each_saving
def test_a_stat_block(tmp_path, save):
    (sheet,) = imported(tmp_path, "a.txt", save(BLOCK)).characters.values()
    assert [sheet] == list(imported(tmp_path, "a.txt", BLOCK.encode()).characters.values())
    assert (sheet.name, sheet.wild_card) == ("Barão D'Água-Funda", True)


@each_saving
def test_a_sheet_as_json(tmp_path, save):
    with Session.temporary(0, disk=Disk(tmp_path)) as session:
        session.say("crie Zé D'Ávila: carta selvagem; Força d8; Tamanho -1; Vantagens: Contra-Ataque")
        session.say("exporta a ficha do Zé em a.json")
        table = imported(tmp_path, "b.json", save((tmp_path / "a.json").read_text("utf-8")))
        assert list(table.characters.values()) == list(session.table.characters.values())


@pytest.mark.parametrize("encoding", ["cp1252", "cp850"])
def test_a_lone_line_in_a_conversation_is_read_or_asked_about(curinga, encoding):
    with curinga.start("--temporaria") as process:
        curinga.tell(process, "crie Ana: extra")
        for note, statuses in (
            ("a poção não fez efeito", {"ok"}),
            *((one, {"ok", "question"}) for one in DOUBTFUL),
        ):
            reply = curinga.tell(process, f"anota: {note}", encoding)
            assert reply["status"] in statuses
            if reply["status"] == "question":
                reply = curinga.tell(process, reply["options"].index(f"anota: {note}") + 1)
            assert reply["actions"][0]["text"] == note
        process.stdin.close()


@pytest.mark.parametrize("encoding", ["cp1252", "cp850"])
@pytest.mark.parametrize("note", DOUBTFUL)
def test_a_question_about_an_encoding_may_go_unanswered(curinga, note, encoding):
    run = curinga("--temporaria", stdin=f"anota: {note}\nanota: fim\n".encode(encoding))
    notes = [line.partition(": ")[2] for line in run.stdout.splitlines() if line.startswith("Anotação")]
    assert notes == (["fim"] if "Qual destas" in run.stdout else [note, "fim"])
