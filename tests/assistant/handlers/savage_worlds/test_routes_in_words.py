"""The phrases of each route, and rules that once were only shown."""

import pytest

CAIO = "crie Caio: carta selvagem; Espírito d8, Astúcia d8, Força d8, Vigor d8"


@pytest.fixture
def caio(empty):
    def make(more):
        empty.do(f"{CAIO}; Lutar d8, Atirar d8, Atletismo d8; {more}")
        empty.do("crie 2 Orc: extra; Vigor d8")
        return empty

    return make


def test_the_first_hit_with_a_joker_is_doubled_once(caio):
    table = caio("Vantagens: Golpe Poderoso; Equipamento: Espada Longa")
    table.do("@cartas curinga 2E")
    table.do("iniciativa")
    table.do("rolo Lutar", "d8=3,3,3,3,3 d6=2")
    assert [table.do("rolo dano")["damage"] for _ in range(2)] == [16, 8]


@pytest.mark.parametrize(
    ("line", "total"),
    [("rolo Lutar", 4), ("rolo Lutar com a espada longa", 4), ("rolo Lutar com a adaga", 3)],
)
def test_a_favourite_weapon_on_a_bare_roll(caio, line, total):
    table = caio("Vantagens: Arma Predileta (Espada Longa); Equipamento: Espada Longa, Adaga")
    action = table.do(line, "d8=3 d6=2")
    assert (action["intent"], action["total"]) == ("trait_roll", total)


def test_what_was_said_of_the_roll_reaches_its_damage(caio):
    table = caio("Equipamento: Espada Longa")
    table.do("rolo Lutar com Ataque Selvagem na cabeça", "d8=7,1,2 d6=1")
    assert table.has("Caio", "Vulnerável")
    assert table.do("rolo dano")["damage"] == 9


def test_each_hit_of_a_burst_has_its_own_raise(caio):
    table = caio("Equipamento: Glock, Uzi")
    table.do("rolo Atirar com CdT 2 +4", "d8=3,7 d6=1,1,1,1,1,1")
    assert [(one["weapon"], one["damage"]) for one in map(table.do, ["rolo dano"] * 2)] == [
        ("Uzi", 2),
        ("Uzi", 3),
    ]


def test_only_a_gun_that_is_named_spends_bullets(caio):
    table = caio("Equipamento: Glock")
    for line, left in [("rolo Atirar", 17), ("rolo Atirar com a Glock", 16), ("gasto um Bene", 16)]:
        table.do(line, "d8=2 d6=2")
        assert table.sheet("Caio")["ammo"]["Glock"] == left


@pytest.mark.parametrize(
    ("has", "line", "total"),
    [
        ("Complicações: Covarde", "rolo Espírito para resistir a Intimidar", 3),
        ("Complicações: Covarde", "Espírito pra resistir à intimidação", 3),
        ("Complicações: Covarde", "rolo Espírito contra Intimidar", 3),
        ("Complicações: Covarde", "resisto a Intimidar", 3),
        ("Complicações: Covarde", "rolo Espírito para resistir ao medo", 3),
        ("Complicações: Covarde", "rolo Espírito para resistir a Provocar", 5),
        ("Complicações: Sensível (Maior)", "rolo Astúcia para resistir a Provocar", 1),
        ("Complicações: Anêmico", "rolo Vigor para resistir ao frio", 3),
        ("Vantagens: Obstinado", "rolo Astúcia para resistir a um Desafio", 7),
        ("Vantagens: Vontade de Ferro", "rolo Espírito para resistir a um poder", 7),
    ],
)
def test_a_lone_roll_to_resist(caio, has, line, total):
    assert caio(has).do(line, "d8=5 d6=2 d20=5")["total"] == total


@pytest.mark.parametrize(
    ("has", "line", "wounds"),
    [
        ("Equipamento: Colete de Kevlar", "Caio leva um tiro de 16 de dano", 1),
        ("Equipamento: Colete de Kevlar", "Caio leva um tiro de Glock de 15 de dano", 1),
        ("Equipamento: Colete de Kevlar", "Caio leva um tiro de besta de 14 de dano", 2),
        ("Equipamento: Colete de Kevlar", "Caio leva uma facada de 16 de dano", 2),
        ("Equipamento: Armadura Corporal (Pele Energética)", "Caio leva 18 de dano de laser", 1),
        ("Equipamento: Colete de Kevlar", "Caio leva um tiro de laser de 16 de dano", 2),
        ("Vantagens: Resistência Arcana", "Caio leva 14 de dano de magia", 1),
    ],
)
def test_reported_damage_meets_what_stops_its_kind(caio, has, line, wounds):
    assert caio(has).do(line)["wounds"] == wounds


@pytest.mark.parametrize(
    ("weapon", "total"), [("Arco", 3), ("Rifle de Caça", 3), ("Katana", 3), ("Glock", 7)]
)
def test_one_arm(caio, weapon, total):
    table = caio(f"Complicações: Um Braço Só; Equipamento: {weapon}")
    assert table.do("ataco o Orc 1", "d8=7 d6=2")["total"] == total


def test_a_polearm_in_one_hand_loses_its_reach_and_its_parry(caio):
    table = caio("Equipamento: Bastão, Lança")
    table.nothing("ataco o Orc 1 com o bastão com uma mão a 2 quadros", "refused")
    table.do("ataco o Orc 1 com a lança com uma mão a 2 quadros")
    table.do("empunho o bastão")
    assert table.sheet("Caio")["parry"] == 7
    table.do("Caio ganha a Complicação Um Braço Só")
    assert table.sheet("Caio")["parry"] == 6
    table.nothing("ataco o Orc 2 com o bastão a 2 quadros", "refused")


@pytest.mark.parametrize("line", ["nado 2 quadros", "Caio nada 2 quadros", "rastejo 2 quadros"])
def test_swimming_and_crawling_cost_double(caio, line):
    assert caio("Equipamento: Adaga").do(line)["cost"] == 4


@pytest.mark.parametrize("back", ["recolho a adaga", "fim do combate", "desfaz"])
def test_a_thrown_weapon_leaves_the_hand_and_comes_back_as_it_was(caio, back):
    table = caio("Vantagens: Sorte")
    table.do("Caio ganha uma adaga +1")
    gear = table.session.table.characters[1].gear
    table.do("arremesso a adaga no Orc 1")
    assert table.sheet("Caio")["gear"] == []
    assert "arremessou" in table.nothing("ataco o Orc 2 com a adaga", "refused").text
    table.do(back)
    assert table.session.table.characters[1].gear == gear


def test_a_rerolled_throw_costs_one_weapon_and_a_sling_costs_none(caio):
    table = caio("Equipamento: 2 Adaga, Funda")
    table.do("arremesso a adaga no Orc 1", "d8=2,2 d6=2,2")
    table.do("gasto um Bene")
    table.do("ataco o Orc 2 com a funda")
    assert table.sheet("Caio")["gear"] == ["Adaga/Faca", "Funda"]


def test_a_bene_on_the_damage_of_the_target_named(caio):
    table = caio("Vantagens: Varredura; Equipamento: Espada Longa")
    table.do("ataco o Orc 1 e o Orc 2 com Varredura", "d8=5,1,1,1,2 d6=1")
    assert table.do("gasto um Bene no dano do Orc 2", "d8=7,7")["damage"] == 14
    assert [table.has(name, "Incapacitado") for name in ("Orc 1", "Orc 2")] == [False, True]


def test_nobody_pays_unasked_for_the_damage_that_a_player_took(sw):
    sw.do("Ogro ataca a Ana", "d8=7 d6=1 d12=5")
    sw.nothing("gasto um Bene no dano da Ana", "question")


def test_a_free_reroll_of_damage(caio):
    table = caio("Equipamento: Espada Longa")
    table.do("ataco o Orc 1", "d8=3,1,1 d6=1")
    table.nothing("rerrolo o dano de graça", "refused")
    assert table.do("rerrolo o dano de graça mesmo assim", "d8=1,2")["damage"] == 3
    table.do("nova vantagem Mão Pesada: rerrolagem grátis de dano")
    table.do("Caio ganha a Vantagem Mão Pesada")
    table.do("ataco o Orc 2", "d8=3,1,1 d6=1")
    assert table.do("rerrolo o dano de graça", "d8=2,3")["damage"] == 5
    table.nothing("rerrolo o dano de graça", "refused")
    assert table.resource("Caio", "Benes") == 3


def test_a_free_reroll_of_a_soak(caio):
    table = caio("Equipamento: Adaga")
    table.do("nova vantagem Casca: rerrolagem grátis na Absorção")
    table.do("Caio ganha a Vantagem Casca")
    table.do("rolo Vigor", "d8=2 d6=2")
    table.nothing("rerrolo de graça", "refused")
    table.do("Caio leva 10 de dano")
    table.do("absorvo", "d8=2,5 d6=2,2")
    table.do("rerrolo a Absorção de graça")
    assert [table.resource("Caio", name) for name in ("Ferimentos", "Benes")] == [0, 2]


def test_energy_skin_costs_half_of_its_armor(caio):
    table = caio("Equipamento: Armadura Corporal")
    assert table.do("compro Pele Energética")["cost"] == 100
    table.nothing("compro Pele Energética", "refused")
    assert table.do("Caio leva 13 de dano de laser")["wounds"] == 0
    assert not table.has("Caio", "Abalado")


@pytest.mark.parametrize(
    ("line", "dice", "field", "value"),
    [
        ("rolo Lutar +1d6", "d8=2 d6=1,1", "total", 3),
        ("rolo Lutar +1d6", "d8=2 d6=1,1", "critical_failure", False),
        ("rolo Lutar +1d6", "d8=1 d6=1,5", "critical_failure", True),
        ("rolo Lutar +2d4 +1", "d8=2 d6=1 d4=4,1,2", "total", 10),
        ("rolo dano +1d6", "d8=2,2 d6=6,1", "damage", 11),
        ("ataco o Goblin 1 com +1d6 de dano", "d8=5,1,1 d6=1,3", "damage", 5),
        ("ataco o Goblin 1 com +1d4+2 de dano", "d8=5,1,1 d6=1 d4=3", "damage", 7),
    ],
)
def test_a_bonus_die(sw, line, dice, field, value):
    assert sw.do(line, dice)[field] == value


def test_a_bonus_die_is_rerolled_with_the_rest(sw):
    sw.do("rolo Lutar +1d4", "d8=2,2 d6=1,1 d4=1,3")
    assert sw.do("gasto um Bene")["total"] == 5


def test_an_edge_shows_a_phrase_for_each_use(caio):
    table = caio("Vantagens: Chi")
    assert "o Opala absorve" in table.say("o que faz a Vantagem Ás?").text
    assert {"rerrolo com Chi", "uso Chi no Goblin 1"} < set(
        table.say("o que faz Chi?").text.replace("”", "“").split("“")
    )
    table.do("rolo Lutar", "d8=2,7 d6=1,1")
    assert table.do("rerrolo com Chi")["total"] == 7


@pytest.mark.parametrize("line", ["Doom testa Sorte", "Doom usa 1 de Inspiração no teste de Sorte, cara"])
def test_no_luck_test_makes_up_for_a_failure(d100, line):
    d100.do("Doom testa QI", "d100=80,5,5")
    d100.nothing(line, "question")
    assert d100.do("sim")["actor"] == "Doom"


def test_a_luck_test_is_for_something_else_once_the_game_has_moved_on(d100):
    d100.do("Doom testa QI", "d100=80,5,5")
    d100.do("Luna testa Sorte")
    assert d100.do("Doom testa Sorte")["actor"] == "Doom"


def test_a_bonus_die_is_no_d100_damage_at_a_table_of_both_games(mixed):
    action = mixed.do("ataco o Goblin 1 com +1d6 de dano", "d8=5,1,1 d6=1,3")
    assert (action["modifier"], action["damage"]) == (0, 5)
