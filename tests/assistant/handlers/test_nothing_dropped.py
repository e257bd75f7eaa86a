"""Lines with a part that counts, and that a near reading would lose or count twice."""

import pytest


def test_a_purpose_stops_at_the_end_of_its_sentence(d100):
    d100.do("A Luna faz um teste de QI para atravessar a viga. Se ela falhar, perde 1d4 de Vida.", "d100=4")
    assert d100.resource("Luna", "Vida") == 14


@pytest.mark.parametrize(("line", "total"), [("Luna QI, bônus", 20), ("Luna QI, penalidade", 80)])
def test_a_bare_bonus_or_penalty_is_a_second_die(d100, line, total):
    assert d100.do(line, "d100=20,80")["total"] == total


@pytest.mark.parametrize(
    "words",
    ["penalidade de 2 pela plataforma instável", "com a penalidade de plataforma instável"],
)
def test_a_penalty_and_its_cause_count_once(sw, words):
    assert sw.do(f"Ana atira no Ogro, {words}", "d8=5 d6=5,2")["total"] == 3


@pytest.mark.parametrize(
    "line",
    [
        "Luna testa Sanidade. Quem passar perde 1, e quem falhar perde 1d6.",
        "teste de san pra Luna, perde 1d6 se falhar, 1 se passar",
    ],
)
def test_both_losses_of_a_sanity_test_in_words(d100, line):
    d100.do(line, "d100=5")
    assert d100.resource("Luna", "Sanidade") == 39
    d100.do(line, "d100=90 d6=4")
    assert d100.resource("Luna", "Sanidade") == 35


def test_a_counter_after_a_failure_is_no_modifier(sw):
    sw.do("contador Alarme até 6")
    assert sw.do("Ana rola Furtividade. Falha: Alarme +1", "d6=2,2")["total"] == 2
    assert sw.do("como está o Alarme?")["value"] == 1


def test_an_inventory_is_of_whoever_is_named(sw):
    assert sw.do("inventário Bruno")["actor"] == "Bruno"


@pytest.mark.parametrize("line", ["Fogem. Fim do combate.", "Resto se rende. Fim de combate."])
def test_foes_who_give_up_as_the_fight_ends_stay_out(sw, line):
    sw.do("iniciativa")
    sw.do(line)
    assert set(sw.do("iniciativa")["order"]) == {"Ana", "Bruno", "Zé Pequeno"}


def test_a_bill_is_no_modifier(sw):
    assert not sw.say("Bruno -1200 conserto do carro").acted


def test_a_chase_opens_with_its_drivers_and_their_lead(sw):
    sw.do("começa uma perseguição: Bruno dirigindo uma van e o Ogro dirigindo um jipe, duas cartas à frente")
    assert sw.last.actions[-1]["positions"] == {"Bruno": 1, "Van": 1, "Ogro": 3, "Jipe": 3}


def test_a_chase_says_who_has_no_sheet(sw):
    sw.do("começa uma perseguição: Ana contra um motoqueiro")
    assert "motoqueiro" in sw.last.text


def test_a_ship_is_sailed(sw):
    sw.do("o navio de vocês é a Gaivota, Resistência 14, Manobrabilidade +1")
    assert "Navegar" in sw.last.text


def test_a_foe_with_one_die_in_everything_can_fight(sw):
    sw.do("cria 2 capangas extras, tudo d6")
    assert {sw.sheet("Capanga 1")["traits"][one] for one in ("Vigor", "Lutar", "Atirar", "Perceber")} == {
        "d6"
    }


def test_damage_after_skills_goes_to_the_one_that_is_a_weapon(d100):
    d100.do("3 Cegos. Vida 6, Mordida 40, Escutar 70, dano 1d4.")
    assert d100.sheet("Cego 1")["traits"]["Escutar"] == 70
    assert not any("Escutar" in one for one in d100.sheet("Cego 1")["gear"])


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("Vamos começar pela Odete, força d6, astúcia d8, perceber d8", "Odete"),
        ("o Teo é o Faelar, elfo mago, astúcia d10, conjurar d8", "Faelar"),
        ("Veículo: jipe. Resistência 14, Manobrabilidade +1.", "Jipe"),
    ],
)
def test_a_sheet_is_named_after_the_character(sw, line, name):
    assert sw.do(line)["actor"] == name


def test_powers_listed_without_commas(sw):
    sw.do("cria o Faelar, mago, astúcia d10, conjurar d8, poderes raio cura proteção e explosão")
    assert sw.sheet("Faelar")["powers"] == ["Raio", "Cura", "Proteção", "Explosão"]


def test_a_players_sheet_goes_to_the_game_master_when_that_is_said(sw):
    sw.do("o Bruno é do mestre")
    assert sw.sheet("Bruno")["side"] == "foes"


@pytest.mark.parametrize(
    ("words", "total"), [("tá escuro, -4", 1), ("no escuro e -4", -3), ("no escuro, -1", 0)]
)
def test_a_number_right_after_its_circumstance_only_spells_it_out(sw, words, total):
    assert sw.do(f"Ana atira no Ogro, {words}", "d8=5 d6=5,2")["total"] == total


def test_help_that_is_said_after_the_roll_comes_before_it(sw):
    sw.do("Bruno rola Perceber e a Ana dá suporte com Lutar")
    assert [(one["intent"], one["actor"]) for one in sw.last.actions] == [
        ("support", "Ana"),
        ("trait_roll", "Bruno"),
    ]
    assert sw.last.actions[0]["target"] == "Bruno"


def test_a_fall_with_its_damage_stated_hurts_once(sw):
    sw.do("a Ana cai 4 metros, toma 2d6+2 de dano")
    assert [one["intent"] for one in sw.last.actions] == ["damage"]


def test_what_the_group_has_is_not_given_to_each(sw):
    assert "Ana" in sw.nothing("o grupo tem 6 tochas", "question").options


def test_an_article_after_a_members_number_is_no_other_member(d100):
    d100.do("crie 2 Larva: d100 do mestre; Vida 4; CA 8")
    d100.do("Doom ataca a larva 2, um dado de penalidade, 1d6 de dano")
    assert [one["target"] for one in d100.last.actions] == ["Larva 2"]


def test_a_nickname_makes_no_second_sheet_unasked(sw):
    sw.do("crie Jussara: carta selvagem")
    sw.nothing("a Ju tem atirar d10, lutar d6 e perceber d8", "question")


def test_a_wild_card_who_comes_after_the_foes_is_the_game_masters(sw):
    sw.do("Ana ataca o Ogro")
    sw.do("Rei Afogado: Carta Selvagem, morto-vivo, Agilidade d6, Espírito d10, Força d12, Lutar d10")
    assert sw.sheet("Rei Afogado")["side"] == "foes"
    sw.do("Rei Afogado é de jogador")
    assert sw.sheet("Rei Afogado")["side"] == "players"


def test_a_shot_spends_no_silver_unasked(sw):
    sw.do("Ana ganha um arco")
    sw.do("Ana ganha 3 flechas de prata")
    sw.do("Ana atira no Ogro com o arco")
    assert "Prata" not in sw.last.text


def test_a_chase_puts_whoever_flees_ahead(sw):
    positions = sw.do("perseguição! a Ana fugindo e o Ogro atrás")["positions"]
    assert positions["Ana"] > positions["Ogro"]


def test_the_game_masters_bene_comes_from_the_pool(sw):
    sw.do("Ogro leva 17 de dano")
    sw.do("gasto um Bene do mestre pro Ogro absorver")
    assert "Reserva" in sw.last.text
    assert sw.resource("Ogro", "Benes") == 2


def test_a_battle_against_somebody_has_the_players_in_it(d100):
    d100.do("crie Vulto: d100 do mestre; Vida 12")
    assert set(d100.do("iniciativa contra o Vulto")["order"]) == {"Doom", "Luna", "Vulto"}


@pytest.mark.parametrize(
    "armor", ["cota de malha, armadura +3", "colete de armadura 3", "colete que dá 3 de armadura"]
)
def test_armor_and_its_figure_count_once(sw, armor):
    sw.do(f"O Bruno usa um martelo, dano For+d6, e {armor}")
    assert sw.sheet("Bruno")["armor"] == 3


def test_a_treatment_and_its_skill_are_one_roll(sw):
    sw.do("Bruno sofre 1 Ferimento")
    sw.do("a Ana faz um curativo no Bruno, rola curar")
    assert [one["intent"] for one in sw.last.actions] == ["heal"]


def test_dice_after_a_weapon_are_its_damage_or_stop_the_line(sw):
    sw.do("Ana ganha 2 granadas")
    sw.nothing("Ana joga granada no Ogro, 5d6", "refused")
    sw.do("Ana joga granada no Ogro, 3d6")
    assert {one["intent"] for one in sw.last.actions} == {"attack"}


def test_a_punch_is_with_the_knuckles_that_one_has(sw):
    sw.do("Bruno ganha soqueiras")
    assert sw.do("Bruno soca o Ogro")["weapon"] == "Soqueiras"
    assert sw.do("Bruno chuta o Ogro")["weapon"] != "Soqueiras"


def test_a_task_that_is_ended_with_a_story_asks_how(sw):
    sw.do("tarefa dramática: 6 marcadores em 4 rodadas")
    assert sw.nothing("encerra a tarefa, o portão cede", "question").options == ["sucesso", "fracasso"]


def test_a_tasks_round_deals_no_foe_a_card_until_the_fight(sw):
    sw.do("tarefa dramática: 6 marcadores em 4 rodadas")
    assert "Ogro" not in sw.do("próxima rodada da tarefa")["order"]
    sw.do("encerra a tarefa")
    assert "Ogro" in sw.do("iniciativa")["order"]
