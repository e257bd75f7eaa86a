import pytest


@pytest.mark.parametrize(
    ("line", "text"),
    [
        ("obs: o barqueiro é canhoto", "o barqueiro é canhoto"),
        ("pista: o mordomo é canhoto", "pista: o mordomo é canhoto"),
        ("anota prefeito é vampiro", "prefeito é vampiro"),
        ("anota taverneiro é espião", "taverneiro é espião"),
        ("põe nas notas que o moinho pegou fogo", "o moinho pegou fogo"),
        ("a cripta tem uma segunda saída, anota isso", "a cripta tem uma segunda saída"),
    ],
)
def test_a_note_keeps_its_own_words(sw, line, text):
    sw.do(line)
    assert sw.do("le minhas notas")["notes"] == [text]


@pytest.mark.parametrize(
    ("line", "found"),
    [
        ("O que eu tinha registrado sobre a estação?", ["a estação não responde"]),
        ("quais pistas a gente tem?", ["pista: o prefeito mentiu"]),
        ("procura prefeito nas notas", ["pista: o prefeito mentiu"]),
        ("qual foi a última anotação?", ["pista: o prefeito mentiu"]),
        ("oq eu anotei do conteiner", []),
    ],
)
def test_notes_are_searched_by_their_words(sw, line, found):
    sw.do("anota: a estação não responde")
    sw.do("pista: o prefeito mentiu")
    assert sw.do(line)["notes"] == found


@pytest.mark.parametrize(
    "line",
    [
        "desfaz, ela tinha amarrado no pulso",
        "peraí, ela tava amarrada na corda, cancela essa queda",
        "Desfaça, a Ana está fora do alcance dele.",
    ],
)
def test_an_undo_may_give_its_reason(sw, line):
    before = sw.session.table
    sw.do("Ana leva 8 de dano")
    sw.do(line)
    assert sw.session.table == before


@pytest.mark.parametrize("line", ["desfaz, a Ana rola Vigor de novo", "volta, tua mãe tá chamando"])
def test_an_order_or_a_call_is_no_reason_to_undo(sw, line):
    sw.do("Ana leva 8 de dano")
    before = sw.session.table
    sw.say(line)
    assert sw.session.table == before
