"""Lines in which a near reading would change the wrong person, number or thing."""

import pytest


@pytest.fixture
def haunted(d100):
    d100.do("crie 2 Afogado: d100 do mestre; Vida 12; CA 10")
    return d100


def test_dice_after_a_members_number_name_no_other_member(haunted):
    haunted.say("Doom joga água benta no Afogado 1, 2d4 de dano")
    assert haunted.resource("Afogado 2", "Vida") == 12


def test_a_hit_that_is_told_is_not_rolled(haunted):
    assert haunted.do("Luna acerta o Afogado 1 com uma cadeira, 4 de dano")["intent"] == "damage"
    assert haunted.resource("Afogado 1", "Vida") == 8


def test_an_old_amount_is_corrected_only_when_confirmed(haunted):
    haunted.do("Afogado 1 leva 5 de dano")
    haunted.do("Luna testa QI")
    haunted.do("Doom pega uma corda")
    haunted.nothing("não, eram 2", "question")


def test_a_pronoun_takes_up_whoever_just_came_in(sw):
    sw.do("entra um zumbi")
    assert sw.do("ele rola Perceber")["actor"] == "Zumbi"


def test_a_line_that_opens_with_and_goes_on_about_the_same_person(d100):
    d100.do("Luna perde 2 de Vida")
    assert d100.do("e perde 3 de Sanidade")["actor"] == "Luna"


def test_pressing_somebody_with_a_social_skill_is_no_blow(sw):
    reply = sw.say("Ana aperta o Ogro com Intimidar")
    assert not {"attack", "manoeuvre"} & {action["intent"] for action in reply.actions}


def test_a_disarm_is_by_hand_unless_a_gun_is_named(sw):
    sw.do("Ana tenta desarmar o Bruno")
    assert "Espada Longa" in sw.last.text
    assert "Glock" not in sw.last.text


def test_the_end_of_a_chase_starts_no_other(sw):
    sw.do("começa uma perseguição")
    before = sw.session.table.scene.episode
    sw.say("o Bruno bate na mureta, fim da perseguição")
    after = sw.session.table.scene.episode
    assert after == before or not after or after.state != "running"


def test_members_listed_without_commas(sw):
    sw.do("goblins 1 2 e 3 rolam Vigor")
    assert [action["actor"] for action in sw.last.actions] == ["Goblin 1", "Goblin 2", "Goblin 3"]


def test_stopping_a_bleeding_lifts_it(d100):
    d100.do("Doom fica sangrando")
    d100.do("Luna estanca o sangramento do Doom")
    assert not d100.has("Doom", "Sangrando")


def test_counted_creatures_are_not_a_clock_named_after_them(sw):
    sw.do("contador Alarme dos zumbis até 6")
    assert sw.do("bota 4 zumbis")["intent"] == "create"
    assert sw.do("zumbis +1")["value"] == 1


def test_somebody_named_twice_rolls_once(sw):
    sw.do("Ana e eu rolamos Perceber")
    assert len(sw.last.actions) == 1


def test_a_success_stays_open_for_a_bene_while_others_roll(sw):
    sw.do("Ana rola Furtividade", "d6=5,2")
    sw.do("Bruno rola Persuadir")
    assert sw.do("Ana gasta um Bene")["use"] == "reroll"


def test_an_undo_aimed_at_a_refused_line_asks_first(sw):
    sw.do("Ana rola Lutar")
    sw.nothing("Ana lança raio no Ogro", "refused")
    assert "Ana rola Lutar" in sw.nothing("opa, desfaz isso, era no Bruno", "question").text


def test_whoever_has_nothing_to_shoot_with_is_asked_before_throwing(sw):
    sw.do("entra um guarda")
    assert "Arremessa Lança?" in sw.nothing("o Guarda atira na Ana", "question").text


def test_a_threat_counts_against_whoever_the_conflict_is_about(sw):
    sw.do("começa um conflito social pra que o Ogro revele o mandante")
    action = sw.do("Bruno argumenta usando Intimidar")
    assert (action["trait"], action["target"]) == ("Intimidar", "Ogro")
    assert "regra da casa" in sw.last.text
    assert "rodada 2 de 3" in sw.last.text


def test_a_question_of_two_things_answers_both(sw):
    sw.do("quanto ficou o Aparar e a Resistência da Ana?")
    assert "Aparar" in sw.last.text
    assert "Resistência" in sw.last.text
    sw.do("Ana sofre 1 Ferimento")
    sw.do("Bruno fica Abalado")
    sw.do("quem está ferido ou Abalado?")
    assert "Ana: Ferimentos 1" in sw.last.text
    assert "Bruno: Abalado" in sw.last.text


def test_an_everyday_vehicle_is_no_character(sw):
    sw.do("crie uma van")
    assert sw.do("Bruno dirige a van")["intent"] == "board"


def test_a_boss_is_named_by_what_follows_his_standing(empty):
    assert empty.do("um chefão, o brutamontes, carta selvagem, força d12 vigor d10")["actor"] == "Brutamontes"


def test_com_may_be_written_with_a_slash(sw):
    sw.do("Ana tá c/ maça e escudo médio")
    assert "Maça" in sw.last.text


@pytest.mark.parametrize(
    "line",
    ["marta tenta acalmar o Doom", "o que a marta tem na mochila?", "marta faz primeiros socorros no Doom"],
)
def test_a_first_name_that_nobody_has_is_said_to_be_unknown(d100, line):
    text = d100.nothing(line, "unknown").text
    assert "ninguém com o nome “marta”" in text
    assert "crie Marta: d100" in text


def test_marks_in_a_skill_that_the_sheet_lacks(d100):
    assert (
        "não tem essa perícia" in d100.nothing("quantos críticos a Luna tem em Furtividade?", "refused").text
    )


def test_whoever_comes_in_attacking_is_the_attacker(sw):
    sw.do("entra um zumbi e ataca o Bruno")
    assert [(one["intent"], one["actor"]) for one in sw.last.actions][1:] == [("attack", "Zumbi")]


def test_a_crowd_that_comes_in_attacking_waits_to_be_told_whom(sw):
    sw.do("Três esqueletos se levantam no pátio e atacam o grupo.")
    assert {one["intent"] for one in sw.last.actions} == {"create"}
    assert "diga quem ataca quem" in sw.last.text


def test_an_argument_and_its_roll_are_one(sw):
    sw.do("começa um conflito social do Bruno contra o Ogro")
    assert sw.do("Bruno insiste e rola Persuadir com +1")["modifier"] == 1
    assert len(sw.last.actions) == 1


def test_putting_away_what_another_holds_makes_no_copy_unasked(d100):
    d100.do("Luna ganha 2 dinamites")
    assert not d100.say("tira 1 dinamite").acted
