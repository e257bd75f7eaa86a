import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant import Session
from assistant.frontends.showing import safely
from assistant.handlers.registry import DECLARED
from assistant.wording.help import FIRST_PHRASES, topics
from grammar.commands.dice import RollDice


@pytest.mark.parametrize("answer", ["2", "dois", "Goblin 2", "o goblin 2", "gobln 2"])
def test_a_question_is_answered_by_number_or_name(sw, answer):
    reply = sw.nothing("goblin rola Lutar +1", "question")
    assert reply.options == ["Goblin 1", "Goblin 2", "Goblin 3"]
    assert "2. Goblin 2" in reply.text
    action = sw.do(answer)
    assert (action["actor"], action["modifier"]) == ("Goblin 2", 1)


def test_a_question_outlives_nonsense_but_not_another_order(sw):
    sw.nothing("goblin rola Lutar", "question")
    assert "Goblin 3" in sw.nothing("7", "unknown").text
    sw.nothing("xablaugh", "unknown")
    assert sw.do("1")["actor"] == "Goblin 1"
    sw.nothing("goblin rola Lutar", "question")
    sw.do("rolo Lutar")
    sw.nothing("1", "unknown")


def test_an_offer_reports_its_slots_and_waits_for_a_yes(sw):
    reply = sw.nothing("Bruna ganha um bene", "question")
    assert reply.is_offer
    assert reply.actions == [{"intent": "adjust", "actor": "Bruno", "resource": "Benes", "delta": 1}]
    assert sw.nothing("não", "ok").actions == []
    sw.nothing("Bruna ganha um bene", "question")
    assert sw.do("sim")["value"] == 5


def test_a_correction_is_echoed(sw):
    sw.do("burno rloa furtivdade")
    assert sw.last.text.startswith(
        "Entendi “burno” como “Bruno”, “rloa” como “rola” e “furtivdade” como “Furtividade”."
    )


@pytest.mark.parametrize(
    "line",
    [
        "não vou gastar o bene",
        "noa rola furtividade",
        "n rola Lutar",
        "ninguém ganha bene",
        "se eu gastar 10 de sorte eu passo?",
        "posso gastar um bene?",
        "Bruno pode rolar Perceber?",
        "o bruno já rolou persuadir",
        "ontem eu perdi 8 de sanidade",
        "eu gastaria um bene",
        "quero ganhar um bene",
        "boa sorte aí Bruno",
        "força, Ana!",
        "comprei um d20 novo",
        "Mariana ganha um bene",
        "Gil ganha bene",
        "goblin 7 rola Lutar",
        "ganho um bene do Bruno",
        "Bruno dá um bene pra Ana",
        "gasto um bene pra absorver",
        "ganho -2 de Vida",
        "gasto 1,5 de Sorte",
        "rola 2*(1d6+1",
        "rolo Lutar +1 do Bruno",
        "rolo Lutar 2",
        "rolo Lutar +2 de dificuldade",
        "rolo Lutar +2 de dano",
        "rolo Perceber +2 de Prontidão",
        "rolo Lutar pra ver e gasto mais uma coisa",
        "Lula testa QI",
        "ficha do Fulano",
        "o trânsito da Dutra me dá um estresse",
        "rerrolo",
        "mais 5 de sorte",
        "rolo Espírito pra sair do Abalado",
    ],
)
def test_nothing_happens_that_nobody_asked_for(mixed, line):
    mixed.do("rolo Lutar", "d8=2 d6=3")
    mixed.do("testo QI", "d100=64")
    before = mixed.session.table
    reply = mixed.say(line)
    assert reply.status != "ok" or reply.actions[0]["intent"] in ("lookup", "question", "odds")
    assert mixed.session.table == before


@pytest.mark.parametrize(
    "line",
    [
        "o guarda rola Perceber",
        "quase perdi 2 benes",
    ],
)
def test_no_offer_would_change_who_acts_or_what_is_done(sw, line):
    sw.do("rolo Lutar", "d8=2 d6=3")
    assert sw.nothing(line, "unknown").options == []


def test_rolling_for_someone_asks_who_rolls(sw):
    assert sw.nothing("rolo Curar pro Bruno", "question").options == ["Bruno", "Ana"]
    assert sw.do("a segunda")["actor"] == "Ana"


def test_a_question_for_a_value_outlives_a_look_up(empty):
    empty.nothing("rolo Lutar", "question")
    assert "Falta responder" in empty.nothing("o que é Lutar?", "ok").text
    assert empty.do("d8")["trait"] == "Lutar"


def test_a_line_is_all_or_nothing_and_its_dice_go_back(sw):
    sw.do("@dados d8=7 d6=2")
    reply = sw.nothing("rolo Lutar e perco 9 benes e Bruno ganha um bene", "refused")
    assert [action["intent"] for action in reply.actions] == ["trait_roll", "adjust", "adjust"]
    assert "total" not in reply.actions[0]
    assert sw.do("rolo Lutar")["total"] == 7


def test_eu_changes_without_changing_the_table(sw):
    sw.nothing("sou o Bruno", "ok")
    assert sw.do("rolo Lutar")["actor"] == "Bruno"
    sw.do("desfaz")
    assert sw.do("ficha")["actor"] == "Bruno"


def test_undo_and_redo_skip_look_ups_and_bring_back_the_same_dice(d100):
    d100.do("testo Jeitinho", "d100=64")
    d100.do("gasto 10 de Sorte")
    after = d100.session.table
    d100.do("o que é Sorte?")
    d100.do("desfaz 2")
    assert not d100.session.table.open_rolls
    d100.nothing("refaz 3", "refused")
    d100.do("refaz")
    d100.do("refaz")
    assert d100.session.table == after
    d100.do("desfaz")
    d100.do("gasto 3 de Sorte")
    d100.nothing("refaz", "refused")


@pytest.mark.parametrize("topic", topics())
def test_every_help_example_works(topic, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    session = Session.example(seed=0)
    page = session.say(f"ajuda {topic}").text
    for example, _ in topics()[topic].examples:
        session.say("@dados d100=60 d8=3 d6=2")
        reply = session.say(example)
        assert example in page
        assert reply.status == "ok", (example, reply.text)
        assert "Entendi" not in reply.text
    assert max(map(len, page.splitlines()[1:-1])) <= 80


def test_the_example_table_plays_the_first_phrases_and_cannot_be_undone():
    session = Session.example()
    assert session.say("desfaz").status == "refused"
    assert [session.say(line).status for line in FIRST_PHRASES] == ["ok"] * 3


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("@cartas AE 10c 2P curinga", "ok"),
        ("@dados", "ok"),
        ("@dados d6=7", "refused"),
        ("@dados seis", "unknown"),
        ("@cartas 1X", "unknown"),
        ("@voa", "unknown"),
        ("@estado {", "refused"),
        ('@estado {"format":99,"table":{}}', "refused"),
        ('@estado {"format":1,"table":{"characters":{"1":{"name":"\\u001b[2J"}}}}', "refused"),
        ('@estado {"format":1,"table":{"characters":{"1":{"name":"A","size":"big"}}}}', "refused"),
    ],
)
def test_directives(sw, line, status):
    assert bool(sw.nothing(line, status).text) == (status != "ok")


def test_a_seed_repeats_the_dice_and_a_new_table_forgets_everything(sw):
    sw.do("@semente 7")
    first = sw.do("10d100")["total"]
    sw.do("@dados d100=1")
    sw.do("@nova")
    sw.do("@semente 7")
    assert sw.do("10d100")["total"] == first
    assert not sw.session.table.characters


def test_a_defect_in_one_line_loses_nothing(sw, monkeypatch):
    monkeypatch.setitem(DECLARED, RollDice, lambda turn, command: 1 / 0)
    assert safely(sw.session, "Bruno ganha um bene e rola d6").status == "refused"
    assert sw.resource("Bruno", "Benes") == 4


PIECES = (
    "rolo rola gasto ganha perde tenho crie sou ficha desfaz ajuda Ana Doom goblin Lutar QI Sorte Vida bene "
    "Estresse Aparar Ciências Mira Vantagem Vantagens Equipamento katana extra d100 de do com e pra é meu um "
    "0 2 10 d8 d% ! kh # + - * / ( ) : ; , ? $ máxima sim não @dados"
)


@pytest.fixture(scope="module")
def crowded(seat):
    return seat("sw", "d100").session


@given(
    st.lists(
        st.lists(st.sampled_from(PIECES.split()), max_size=7).map(" ".join) | st.text(max_size=30),
        max_size=12,
    )
)
def test_any_line_gets_a_clean_reply(crowded, lines):
    for line in lines:
        before = crowded.table
        reply = crowded.say(line)
        assert reply.status == "ok" or (crowded.table == before and reply.text)
        assert not any(ord(char) < 32 for char in reply.text.replace("\n", ""))
        assert json.loads(reply.to_json().encode())["status"] == reply.status
