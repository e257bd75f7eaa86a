"""Orders with a story inside them, as game masters tell them."""

import pytest


@pytest.mark.parametrize(
    ("line", "trait", "modifier"),
    [
        ("Ana tenta desarmar a bomba com Eletrônica -2", "Eletrônica", -2),
        ("Ana conduz a jangada entre as pedras com Navegar", "Navegar", 0),
        ("Ana examina o brasão da parede, rola Perceber +1", "Perceber", 1),
        ("Ana rola Vigor por causa da marcha na chuva", "Vigor", 0),
        ("Ana tenta Furtividade mais uma vez", "Furtividade", 0),
    ],
)
def test_the_deed_is_story_and_the_skill_is_rolled(sw, line, trait, modifier):
    action = sw.do(line)
    assert (action["actor"], action["trait"], action["modifier"]) == ("Ana", trait, modifier)
    assert len(sw.last.actions) == 1


@pytest.mark.parametrize(
    "line",
    [
        "Ana bate a porta com força",
        "força aí Bruno, vai dar certo",
        "Ana dá um punhal pro Bruno, For+d4",
        "o Goblin 2 rola Vigor ou morre",
        "Ana atira no Ogro com a pistola de plasma",
        "lembra que a gente ia pedir pizza?",
        "pode tirar o tubarão, ele foi embora",
    ],
)
def test_what_only_sounds_like_an_order_is_not_played(sw, line):
    sw.do("Bruno rola Persuadir")
    assert not sw.say(line).acted


def test_a_story_makes_no_list_of_subjects(sw):
    sw.say("o Bruno joga pimenta na cara dele e o Ogro fica cego por 1 rodada")
    sw.say("cancela")
    assert not sw.has("Bruno", "Cego")


@pytest.mark.parametrize(
    "line",
    [
        "Uma pedra acerta o Doom e causa 5 de dano.",
        "A caldeira explode, causando 5 de dano ao Doom.",
        "A Luna empurra um armário sobre o Doom, que sofre 5 de dano.",
    ],
)
def test_told_damage_goes_to_its_victim(d100, line):
    d100.do(line)
    assert (d100.resource("Doom", "Vida"), d100.resource("Luna", "Vida")) == (15, 14)


@pytest.mark.parametrize(
    "line", ["Doom tenta arrastar a Luna pra água, JET contra JET", "disputa de JET entre o Doom e a Luna"]
)
def test_a_told_contest(d100, line):
    action = d100.do(line)
    assert (action["intent"], action["actor"], action["target"]) == ("opposed_roll", "Doom", "Luna")


def test_an_order_with_nothing_to_do_does_not_stop_the_line(sw):
    sw.do("os goblins se rendem")
    sw.nothing("os goblins fogem", "refused")
    assert sw.do("os goblins se rendem e o Ogro foge")["actor"] == "Ogro"
    assert "já não lutam" in sw.last.text


def test_somebody_removed_earlier_in_the_line_is_no_crash(sw):
    reply = sw.say("remove o Goblin 1 e o Goblin 1 se rende e o Goblin 1 foge")
    assert reply.status in ("ok", "refused", "question")


def test_a_quick_encounter_rolls_the_skills_that_it_names(sw):
    sw.do("encontro rápido: Ana com Atirar, Bruno com Persuadir")
    assert [(one.get("actor"), one.get("trait")) for one in sw.last.actions[1:]] == [
        ("Ana", "Atirar"),
        ("Bruno", "Persuadir"),
    ]


def test_an_everyday_vehicle_needs_no_sheet(sw):
    sw.do("Ana dirige uma van")
    assert "regra da casa" in sw.last.text
    assert sw.do("como está o carro?")["actor"] == "Van"


def test_initiative_with_the_foes_takes_the_players_in(sw):
    assert "Ana" in sw.do("iniciativa com os goblins")["order"]


def test_a_rest_restores_the_sleepers_points_once(sw):
    sw.do("crie Mia: carta selvagem; Conjurar d8; Vantagens: Antecedente Arcano (Magia); PP 15")
    sw.do("Mia gasta 12 PP")
    before = sw.resource("Mia", "Pontos de Poder")
    sw.do("Mia descansa uma hora e recupera 5 PP")
    assert sw.resource("Mia", "Pontos de Poder") == before + 5


def test_a_creature_bites_with_its_own_skill(d100):
    d100.do("crie Cão: d100 do mestre; Vida 8; Perícias: Mordida 35; Equipamento: Mordida 1d4")
    assert d100.do("o Cão morde o Doom", "d100=80")["trait"] == "Mordida"


def test_a_shot_spends_a_round_only_where_the_sheet_counts_them(d100):
    d100.do("crie Vulto: d100 do mestre; Vida 30; CA 12")
    d100.do("Doom atira no Vulto com o revólver, dano 1d10")
    assert "Descontei" not in d100.last.text
    d100.do("Doom ganha 2 balas")
    d100.do("Doom atira no Vulto com o revólver")
    assert "Bala, 2 → 1" in d100.last.text


def test_who_is_worst_off(d100):
    assert d100.do("quem tem a menor Sanidade?")["ranking"] == ["Doom", "Luna"]
    d100.do("Luna perde 3 de Vida")
    assert d100.do("quem tá machucado?")["ranking"] == ["Luna"]


def test_several_stocks_in_one_line(empty):
    empty.do("controla pra mim: Água 10, Pólvora 6")
    assert empty.do("gasta duas unidades de Pólvora")["value"] == 4
