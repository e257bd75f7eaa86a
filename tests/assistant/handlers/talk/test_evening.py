"""Real dice, corrections, groups, lasting modifiers, questions, and what carries over to next week."""

import pytest

from assistant import Session


def test_a_real_die_is_the_number_before_modifiers(sw):
    assert sw.do("tirei 5 em Perceber")["total"] == 7  # Prontidão


def test_a_real_die_at_its_maximum_is_asked_for_its_ace(sw):
    assert "Ás" in sw.nothing("tirei 8 em Lutar", "question").text
    assert sw.do("3")["total"] == 11


def test_two_real_dice_with_no_purpose_are_asked_about(sw):
    sw.nothing("tirei 5 e 3", "question")
    assert sw.do("Furtividade")["total"] == 5


def test_real_dice_in_the_d100_and_in_its_second_chance(d100):
    assert not d100.do("Doom tirou 64 em JET")["success"]
    assert d100.do("forço, tirei 30")["success"]


def test_a_real_card_enters_the_order(sw):
    sw.do("Ana sacou rei de copas")
    sw.do("de quem é a vez?")
    assert "Vez de Ana (K♥)" in sw.last.text


def test_corrections_keep_the_dice_and_move_the_harm(sw):
    assert not sw.do("ataco o Goblin 1 com a espada", "d8=4,5,4 d6=2")["success"]
    assert sw.do("esqueci, tinha +2")["total"] == 6
    assert sw.has("Goblin 1", "Incapacitado")
    assert sw.do("era no goblin 2")["total"] == 6
    assert "erro" not in sw.last.text
    assert (sw.has("Goblin 1", "Incapacitado"), sw.has("Goblin 2", "Incapacitado")) == (False, True)
    action = sw.do("foi com a glock")
    assert (action["weapon"], action["total"]) == ("Glock", 6)


@pytest.mark.parametrize(
    ("line", "slot", "people"),
    [
        ("todo mundo rola Perceber", "actor", ["Ana", "Bruno", "Zé Pequeno"]),
        ("os goblins atacam o Ogro", "actor", ["Goblin 1", "Goblin 2", "Goblin 3"]),
        ("12 de dano nos goblins 1 a 2", "target", ["Goblin 1", "Goblin 2"]),
    ],
)
def test_a_group_gets_a_row_for_each(sw, line, slot, people):
    sw.do(line)
    assert [action[slot] for action in sw.last.actions] == people
    rows = sw.last.text.splitlines()[1 : len(people) + 1]
    assert all(row.startswith(f"  {name}") for row, name in zip(rows, people, strict=True))
    sw.do("últimas 2 rolagens")
    assert [row for row in rows if row not in sw.last.text] == []


def test_a_named_modifier_lasts_until_it_is_lifted(sw):
    sw.do("escuro: -2 pra todos")
    assert sw.do("rolo Lutar", "d8=5 d6=1")["total"] == 3
    sw.do("tira escuro")
    assert sw.do("rolo Lutar", "d8=5 d6=1")["total"] == 5


def test_a_modifier_for_some_rounds_expires(sw):
    sw.do("iniciativa")
    sw.do("+2 de Aparar na Ana por 2 rodadas")
    parries = []
    for _ in range(3):
        parries.append(sw.sheet("Ana")["parry"])
        sw.do("nova rodada")
    assert parries == [8, 8, 6]


def test_questions_about_the_table_change_nothing(mixed):
    def answer(line):
        return mixed.nothing(line, "ok").actions[0]["answer"]

    assert answer("o ogro está vulnerável?") is False
    mixed.do("o ogro está vulnerável")
    assert answer("o ogro está vulnerável?") is True
    mixed.do("sou o Doom")
    mixed.do("testo QI", "d100=10")
    assert answer("posso forçar?") is False
    mixed.do("testo QI", "d100=80")
    assert answer("posso forçar?") is True


def test_pronouns_and_repeats(sw):
    sw.do("Bruno ataca o Goblin 2", "d6=1,2")
    assert sw.do("mesma coisa no goblin 1", "d6=1,2")["target"] == "Goblin 1"
    assert sw.do("Ana o ataca com a espada", "d8=1 d6=2")["target"] == "Goblin 1"
    assert sw.do("o Zé merece, dá dois benes pra ele")["actor"] == "Zé Pequeno"


def test_a_note_that_reports_harm_applies_it(sw):
    assert sw.do("anota que o Bruno levou 5 de dano")["intent"] == "damage"
    assert sw.do("anota: o Bruno levou 5 de dano")["intent"] == "note"


def test_notes_and_nicknames_are_there_next_week(seat, tmp_path):
    tonight = seat("sw", path=tmp_path / "mesa")
    for line in ("anota: o prefeito mentiu", "apelido grandão = Ogro", "atalho zapt = rolo Furtividade +1"):
        tonight.do(line)
    tonight.session.close()
    later = seat(path=tmp_path / "mesa")
    assert "o prefeito mentiu" in later.nothing("onde paramos?", "ok").text
    assert later.do("grandão rola Vigor")["actor"] == "Ogro"
    assert later.do("zapt")["modifier"] == 1
    later.nothing("atalho rolo = gasto um Bene", "unknown")
    later.session.close()


def test_campaigns_are_opened_and_listed_by_name():
    with Session.temporary(0) as session:
        for line in ("nova campanha Sertão", "anota: seca", "nova campanha Litoral"):
            assert session.say(line).status == "ok"
        assert {"Sertão", "Litoral"} <= set(session.say("campanhas").actions[0]["campaigns"])
        assert "seca" not in session.say("anotações").text
        assert session.say("abre a campanha sertao").status == "ok"
        assert "seca" in session.say("anotações").text


def test_advice_leaves_the_next_dice_alone(sw):
    sw.do("ataco o Ogro", "d8=2,7 d6=3,1")
    sw.nothing("vale a pena gastar um bene?", "ok")
    assert sw.do("gasto um bene")["total"] == 7


def test_a_group_says_who_cannot_act(sw):
    sw.do("o Goblin 2 está Abalado")
    sw.do("os goblins atacam o Ogro")
    assert [action["actor"] for action in sw.last.actions] == ["Goblin 1", "Goblin 3"]
    assert "De fora: Goblin 2" in sw.last.text


def test_a_counterattack_by_its_verb(sw):
    sw.do("Ana ganha a vantagem Contra-Ataque")
    sw.do("Bruno ataca a Ana", "d6=1,2")
    by_name = sw.do("Ana ataca o Bruno com Contra-Ataque", "d8=2 d6=3"), sw.session.table
    sw.do("desfaz")
    assert (sw.do("Ana contra-ataca o Bruno", "d8=2 d6=3"), sw.session.table) == by_name


def test_a_groups_table_does_not_repeat_its_rows(sw):
    sw.do("os goblins levam 5 de dano")
    assert sw.last.text.count("Abalado") == 3
