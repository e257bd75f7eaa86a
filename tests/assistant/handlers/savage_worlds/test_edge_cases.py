"""Where other tools are known to get the rules wrong."""

import pytest


def hero(player, fields, name="Caio", role="carta selvagem"):
    player.do(f"crie {name}: {role}; {fields}")


def test_each_die_aces_by_itself_and_the_modifier_counts_once(sw):
    assert sw.do("rolo Atirar -2", "d6=6,6,2,1")["total"] == 12


def test_the_wild_die_replaces_and_never_adds(sw):
    assert sw.do("rolo Lutar", "d8=5 d6=3")["total"] == 5


def test_only_natural_ones_are_a_critical_failure(sw):
    assert not sw.do("rolo Lutar", "d8=8,1 d6=1")["critical_failure"]
    roll = sw.do("rolo Lutar +4", "d8=1 d6=1")
    assert (roll["critical_failure"], roll["success"]) == (True, False)


@pytest.mark.parametrize(("dice", "fails"), [("1,1,1,5", False), ("1,1,5,1", True), ("1,5,5,1", False)])
def test_several_dice_need_a_majority_of_ones_with_the_wild_die(sw, dice, fails):
    assert sw.do("rolo Atirar com 3 dados", f"d6={dice}")["critical_failure"] is fails


@pytest.mark.parametrize(("second", "fails"), [(1, True), (2, False)])
def test_an_extra_confirms_its_one(sw, second, fails):
    assert sw.do("Goblin 1 rola Lutar", f"d6=1,{second}")["critical_failure"] is fails


@pytest.mark.parametrize(("dice", "total"), [("d4=4,3 d6=2", 5), ("d4=1 d6=5", 3)])
def test_unskilled_counts_on_both_dice_and_still_aces(sw, dice, total):
    assert sw.do("rolo Pilotar", dice)["total"] == total


def test_a_reroll_keeps_the_best_but_a_critical_failure_overrides(sw):
    sw.do("rolo Lutar", "d8=6 d6=2")
    assert sw.do("gasto um Bene", "d8=2 d6=3")["total"] == 6
    assert not sw.do("gasto um Bene", "d8=1 d6=1")["success"]
    sw.nothing("gasto um Bene", "refused")


def test_raises_count_from_the_real_target(sw):
    attack = sw.do("ataco o Ogro +2", "d8=7,1,1 d6=2")
    assert (attack["total"], attack["success"], attack["raises"]) == (9, True, 0)


@pytest.mark.parametrize(("mine", "theirs", "wins"), [(3, 2, False), (6, 6, False), (9, 6, True)])
def test_an_opposed_roll_needs_four_and_more_than_the_other(sw, mine, theirs, wins):
    line = f"Ana rola Lutar {mine - 3:+} contra Vigor do Ogro"
    roll = sw.do(line, f"d8=3 d10={theirs} d6=2,1")
    assert (roll["success"], roll["raises"]) == (wins, 0)


def test_rate_of_fire_three_hits_thrice_at_most_for_ten_bullets_and_one_recoil(sw):
    hero(sw, "Força d8; Atirar d8; Equipamento: Uzi")
    attack = sw.do("Caio atira no Ogro com CdT 3", "d8=7,7,7 d6=6,1,1,1,1,1,1,1")
    assert (attack["total"], attack["damage"]) == (5, 6)
    assert sw.sheet("Caio")["ammo"] == {"Uzi": 22}


def test_damage_aces_and_takes_no_wild_die_or_penalty_and_running_never_aces(sw):
    for line in ("Ana sofre 2 Ferimentos", "Ana sofre 1 de Fadiga", "Ana está Distraída"):
        sw.do(line)
    assert sw.do("rolo dano com a espada longa", "d8=8,2,3 d6=5")["damage"] == 13
    assert sw.do("Bruno corre", "d6=6,6")["total"] == 12


def test_three_raises_add_one_die(sw):
    attack = sw.do("ataco o Goblin 1", "d8=8,8,2,1,1 d6=1,2,5")
    assert (attack["raises"], attack["damage"]) == (3, 4)


def test_damage_equal_to_toughness_shakes(sw):
    assert sw.do("Ana leva 5 de dano")["wounds"] == 0
    assert sw.has("Ana", "Abalado")


@pytest.mark.parametrize("damage", [5, 8, 9, 12])
def test_the_shaken_take_one_wound_up_to_an_excess_of_seven(sw, damage):
    sw.do("Ana está Abalada")
    assert sw.do(f"Ana leva {damage} de dano")["wounds"] == 1


def test_a_test_never_wounds_but_a_second_blow_fells_an_extra(sw):
    sw.do("Goblin 1 leva 4 de dano")
    assert sw.do("desafio o Goblin 1 com Lutar", "d8=8,5 d6=2 d4=2")["raises"]
    assert not sw.has("Goblin 1", "Incapacitado")
    sw.do("Goblin 1 leva 4 de dano")
    assert sw.has("Goblin 1", "Incapacitado")


@pytest.mark.parametrize(("damage", "wounds", "shaken"), [(9, 0, False), (13, 1, True)])
def test_a_soak_ignores_this_hit_and_clears_shaken_only_when_whole(sw, damage, wounds, shaken):
    sw.do(f"Ana leva {damage} de dano")
    assert sw.do("absorvo", "d6=4,1")["total"] == 4
    assert (sw.resource("Ana", "Ferimentos"), sw.has("Ana", "Abalado")) == (wounds, shaken)


def test_the_fourth_wound_incapacitates_and_the_penalty_stops_at_three(sw):
    sw.do("Ana sofre 3 Ferimentos e 2 de Fadiga")
    assert not sw.has("Ana", "Incapacitado")
    sw.do("Ana sofre um Ferimento")
    assert sw.has("Ana", "Incapacitado")
    assert sw.do("rolo Vigor da incapacitação", "d6=6,4,2")["total"] == 5


def test_nerves_of_steel_act_after_the_cap(sw):
    sw.do("Ana ganha a Vantagem Nervos de Aço e sofre 3 Ferimentos")
    assert sw.do("rolo Lutar", "d8=7 d6=2")["total"] == 5


def test_piercing_removes_only_armor_and_kevlar_stops_four(sw):
    hero(sw, "Força d8, Vigor d6; Equipamento: Colete de Kevlar")
    sw.do("Caio leva 4 de dano PA 4")
    assert not sw.has("Caio", "Abalado")
    sw.do("atiro no Caio com a Glock", "d6=4,2,4,5")
    assert not sw.has("Caio", "Abalado")
    sw.do("atiro no Caio com a Glock", "d6=4,2,5,5")
    assert sw.has("Caio", "Abalado")


def test_only_torso_armor_shows_and_a_second_layer_counts_half(sw):
    hero(sw, "Força d12; Equipamento: Elmo Pesado, Camisa de Cota de Malha, Jaqueta de Couro Grosso")
    assert sw.sheet("Caio")["armor"] == 4


def test_minimum_strength_caps_a_blade_hinders_a_gun_and_adds_across_armor(sw):
    hero(sw, "Atirar d8; Equipamento: Espada Longa, Desert Eagle")
    assert sw.do("Caio rola dano com a espada", "d4=3,2 d8=7")["damage"] == 5
    assert sw.do("Caio atira no Ogro", "d8=3 d6=2")["total"] == 2
    hero(sw, "Equipamento: Corselete de Bronze, Calças de Couro Grosso", "Davi")
    assert sw.sheet("Davi")["pace"] == 3


def test_two_rapiers_both_count_only_for_the_ambidextrous(sw):
    hero(sw, "Lutar d8; Equipamento: Rapieira, Rapieira")
    assert sw.sheet("Caio")["parry"] == 7
    sw.do("Caio ganha a Vantagem Ambidestro")
    assert sw.sheet("Caio")["parry"] == 8


def test_aces_are_high_suits_break_ties_and_a_joker_pays(sw):
    sw.do("@cartas AP AO AC AE KE")
    assert sw.do("iniciativa")["order"][:5] == ["Ogro", "Zé Pequeno", "Bruno", "Ana", "Goblin 1"]
    sw.do("Bruno ganha a Complicação Hesitante e Zé ganha a Vantagem Rápido")
    sw.do("@cartas curinga 2P curinga 5E 6P 3P 4P")
    assert sw.do("nova rodada")["order"][:3] == ["Ana", "Bruno", "Zé Pequeno"]
    assert sw.resource("Zé", "Benes") == 5
    assert sw.do("Ana ataca o Ogro", "d8=4,1,1 d6=2")["damage"] == 4
    sw.do("nova rodada")
    assert "embaralhei" in sw.last.text


def test_distracted_does_not_stack_and_lasts_through_the_next_turn(sw):
    for line in ("@cartas AE KE QE JE 10E", "iniciativa", "Ana está Distraída", "Ana está Distraída"):
        sw.do(line)
    assert sw.do("rolo Lutar com 2 ações", "d8=7 d6=2")["total"] == 3
    for line in ("@cartas AC KC QC JC 10C", "nova rodada"):
        sw.do(line)
    assert sw.has("Ana", "Distraído")
    sw.do("próximo")
    assert not sw.has("Ana", "Distraído")


@pytest.mark.parametrize(("distance", "damage"), [(5, 6), (20, 4), (40, 2)])
def test_buckshot_loses_a_die_in_each_band(sw, distance, damage):
    hero(sw, "Força d8; Atirar d8; Equipamento: Pump Action")
    assert (
        sw.do(f"Caio atira no Ogro a {distance} quadros -{(40 - distance) // 20}", "d8=6 d6=1,2,2,2")[
            "damage"
        ]
        == damage
    )
