"""Whatever comes in, a reader gives sheets that can be played, or says why not."""

import json
import unicodedata
from copy import deepcopy
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant import Session
from assistant.exchange import from_block, own_json, to_block
from assistant.library.shelf import Library
from assistant.text.files import Disk
from grammar.stat_blocks.lines import tidied
from rules.records import replace

FILES = Path(__file__).with_name("files")
BLOCKS = [(FILES / name).read_text("utf-8") for name in ("bestiario.txt", "bestiary.txt")]
SAVAGED = json.loads((FILES / "savaged.json").read_text("utf-8"))
PIECES = [
    *"()()\n\n:;,.+-/—•\x84\x1b\0²٣İß#_*×",
    *("d12", "d7", "d4-", "0", "99999999999", "For+", "1/2/3", "0d6", "PA ", "W ", " e ", "300 × "),
    *("\nAtributos: Força d6\n", "\nPerícias:", "\nAparar:", "\nEquipamento: ", "\nVantagens: ", "\nNome: "),
    *("\nHabilidades Especiais:\n", "\nMunição: ", "\nEstado: ", "\nAtaques: ", "Tamanho ", "Armadura "),
]
VALUES = st.recursive(
    st.one_of(
        st.none(),
        st.booleans(),
        st.integers(),
        st.integers(-3, 30),
        st.floats(),
        st.text(max_size=6),
        st.sampled_from([*PIECES, "Morto", "Bloquear", "Glock", "ranged", "armor", "draft", "d100"]),
    ),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["name", "Força", "x"]), inner)
    ),
    max_leaves=4,
)


@st.composite
def damaged_blocks(draw):
    text = draw(st.sampled_from(BLOCKS))
    for _ in range(draw(st.integers(1, 12))):
        at, cut = draw(st.integers(0, len(text))), draw(st.sampled_from([0, 0, 1, 5, 40]))
        text = text[:at] + draw(st.sampled_from(PIECES) | st.text(max_size=3)) + text[at + cut :]
    return text


def places(value):
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        yield from places(inner) if isinstance(inner, dict | list) else ()


def damaged(data, document):
    spots = list(places(document := deepcopy(document)))
    for _ in range(data.draw(st.integers(1, 3))):
        holder, key = spots[data.draw(st.integers(0, len(spots) - 1))]
        holder[key] = data.draw(VALUES)
    return json.dumps(document)


def imports_or_refuses(text):
    with Session.temporary(0, disk=Disk(writable=False, supplied={"x": text})) as session:
        replies = [session.say("importa x")]
        assert replies[0].status == ("ok" if session.table.characters else "refused")
        names = [sheet.name for _, sheet in session.table]
        for name in names[:2]:
            lines = (f"ficha de {name}", f"{name} ataca {names[-1]}", f"{name} rola dano", f"{name} testa QI")
            replies += map(session.say, lines)
        replies += map(session.say, ("exporta as fichas", "imprime as fichas", "nova sessão", "iniciativa"))
        assert not any(
            unicodedata.category(char) == "Cc" for one in replies for char in one.text.replace("\n", "")
        )
        return replies


@given(damaged_blocks())
def test_damaged_stat_blocks(text):
    imports_or_refuses(text)


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_paste_gets_a_reply(text):
    with Session.temporary(0) as session:
        reply = session.say(f"Bicho\nAtributos: Força d8\nAparar: 5\n{text}")
        assert (reply.status, bool(session.table.characters)) == ("ok", True)


@given(st.sampled_from(BLOCKS), st.data())
def test_no_word_is_dropped_silently(text, data):
    spaces = [at for at, char in enumerate(text) if char in " \n"]
    at = data.draw(st.sampled_from(spaces))
    found = from_block.read(Library(), tidied(f"{text[:at]} xilofone{text[at:]}"))
    assert "xilofone" in repr(found).lower()


@given(st.data())
def test_damaged_savaged_us_json(data):
    imports_or_refuses(damaged(data, SAVAGED))


@pytest.fixture(scope="module")
def ours(seat):
    player = seat("d100")
    player.do(BLOCKS[0])
    return json.loads(own_json.render([sheet for _, sheet in player.session.table][1:4]))


@given(st.data())
def test_damaged_json_of_our_own(ours, data):
    imports_or_refuses(damaged(data, ours))


@pytest.mark.parametrize(
    "rest",
    [
        "Habilidades Especiais:\n• Gorro: quem (o toma manda.\nTesouro: nada\n\nFim.",
        "Vive • nas matas.",
        "Habilidades Especiais:\nGorro: vermelho • de lã.\nCachimbo: apagado.",
        "Nome: Pace 8; Parry 5",
    ],
    ids=["an open bracket", "a bullet in a note", "a bullet in an ability", "headings in a name"],
)
def test_findings_come_back_equal(rest):
    start = "" if rest.startswith("Nome") else "Saci\n"
    (found,) = from_block.read(Library(), tidied(f"{start}Atributos: Força d8\nAparar: 5\n{rest}"))
    sheet = replace(found.sheet, notes=(*found.sheet.notes, "Mais uma nota."))
    text = "\n".join(to_block.render(sheet, Library().catalog))
    assert [one.sheet for one in from_block.read(Library(), tidied(text))] == [sheet]


@pytest.mark.parametrize("piece", ["Atributos: Força d8\n", "Perícias: Lutar d8 ", "a\n"])
def test_a_flood_is_refused_by_its_count(empty, piece):
    reply = empty.nothing(
        "Saci\nAtributos: Força d8\nAparar: 5\n" + piece * (280_000 // len(piece)), "refused"
    )
    assert "limite" in reply.text or "fichas demais" in reply.text
