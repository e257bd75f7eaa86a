"""What a turn has room for, and what is in hand."""

import pytest


@pytest.fixture
def fight(sw):
    sw.do("@cartas AE KE QE JE 10E")
    sw.do("iniciativa")
    return sw


def test_a_fourth_action_is_refused(fight):
    for _ in range(3):
        fight.do("rola Atletismo")
    fight.nothing("rola Atletismo", "refused")
    fight.do("rola Atletismo mesmo assim")


def test_aiming_pays_only_in_the_next_turn(fight):
    fight.do("miro")
    fight.nothing("atiro no Ogro", "refused")
    fight.do("@cartas AC KC QC JC 10C")
    fight.do("nova rodada")
    assert fight.do("atiro no Ogro", "d6=3,2")["total"] == 5


def test_aiming_said_before_a_comma_counts(sw):
    assert sw.do("atiro no Ogro a 20 quadros mirando, cobertura leve", "d6=3,2")["total"] == 3


def test_shaken_gets_one_roll_a_turn(fight):
    fight.do("Ana está Abalada")
    fight.do("tento sair do Abalado", "d4=2 d6=2")
    fight.nothing("tento sair do Abalado", "refused")


def test_the_next_turn_names_an_owed_incapacitation_roll(fight):
    fight.do("Bruno sofre 4 Ferimentos")
    fight.do("próximo")
    assert "Bruno rola Vigor da Incapacitação" in fight.last.text


def test_the_bleeding_do_not_heal_by_waiting(sw):
    for line in ("Ana sofre 3 Ferimentos", "Ana está Sangrando", "passam 5 dias"):
        sw.do(line)
    sw.nothing("cura natural da Ana", "refused")


def test_level_headed_may_keep_the_worse_card(sw):
    for line in ("Ana ganha a Vantagem Focado", "@cartas 4C AC KE QE JE 10E", "iniciativa"):
        sw.do(line)
    sw.do("Ana fica com a outra carta")
    assert sw.do("ordem")["order"][-1] == "Ana"


def test_a_two_handed_weapon_goes_with_no_shield_or_other_weapon(sw):
    sw.do(
        "crie Rui: carta selvagem; Força d12; Lutar d8; Equipamento: Machado Grande, Rapieira, Escudo Médio"
    )
    parries = []
    for line in ("Rui saca o machado", "Rui saca a rapieira"):
        sw.do(line)
        parries.append(sw.sheet("Rui")["parry"])
    assert parries == [5, 9]


def test_the_effect_of_a_test_waits_for_other_rolls(sw):
    sw.do("desafio o Ogro com Lutar", "d8=5 d6=2,2 d4=2")
    sw.do("Bruno rola Perceber")
    sw.do("Vulnerável")
    assert sw.has("Ogro", "Vulnerável")


def test_an_audit_knows_the_limit_of_one_attribute_a_rank(sw):
    sw.do("crie Rui: carta selvagem; Experiente; Agilidade d12, Força d12, Vigor d6")
    assert not sw.do("valida a ficha do Rui")["legal"]
