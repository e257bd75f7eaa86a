"""Orders that take their sense from the line before."""

import pytest


@pytest.mark.parametrize("line", ["rola o dano", "dano", "dano da espada longa"])
def test_damage_after_an_attack_is_the_attackers_whoever_is_up(last_in_order, line):
    dealt = last_in_order.do("Ana ataca o Goblin 1 com a espada longa", "d8=7,3,2 d6=2")["damage"]
    again = last_in_order.do(line)
    assert (again["actor"], again["damage"]) == ("Ana", dealt)
    assert not last_in_order.last.acted


def test_damage_alone_is_a_rule_when_nobody_has_attacked(sw):
    assert sw.do("dano")["intent"] == "lookup"


def test_a_number_corrects_the_counter_that_was_just_moved(sw):
    sw.do("contador Alarme até 6")
    sw.do("Ana leva 5 de dano")
    sw.do("Alarme +3")
    assert sw.do("opa, era só 2")["value"] == 2


def test_a_signed_correction_asks_between_the_counter_and_a_roll(sw):
    sw.do("contador Alarme até 6")
    sw.do("Ana rola Furtividade")
    sw.do("Alarme +2")
    assert sw.nothing("ops, era +1", "question").options == ["o contador Alarme", "a última rolagem"]
    assert sw.do("1")["value"] == 1


def test_a_fight_after_a_task_begins_at_round_one(sw):
    for line in (
        "tarefa dramática: 6 marcadores em 4 rodadas",
        "iniciativa",
        "encerra a tarefa",
        "novo combate",
    ):
        sw.do(line)
    assert sw.session.table.scene.fight.round == 1


def test_help_that_a_task_never_used_ends_with_it(sw):
    sw.do("tarefa dramática: 6 marcadores em 4 rodadas")
    sw.do("Bruno apoia a Ana com Consertar", "d6=5,2")
    sw.do("encerra a tarefa")
    sw.do("Ana rola Perceber")
    assert "Suporte" not in sw.last.text


def test_a_foe_who_fled_comes_back_when_named_for_a_fight(sw):
    sw.do("o Ogro foge")
    assert "Ogro" in sw.do("iniciativa com o Ogro")["order"]


def test_the_creature_is_the_only_foe_who_stands(sw):
    sw.do("os goblins fogem")
    assert sw.do("a criatura rola Vigor")["actor"] == "Ogro"


def test_a_run_outside_a_fight_costs_nothing_in_the_next(sw):
    sw.do("Ana corre")
    sw.do("iniciativa")
    sw.do("Ana ataca o Ogro")
    assert "Correndo" not in sw.last.text


def test_whoever_gives_up_as_ele_is_the_foe(last_in_order):
    last_in_order.do("Ogro ataca o Bruno")
    assert last_in_order.do("ele se rende, fim do combate")["left"] == ["Ogro"]


def test_rolling_again_in_a_task_spends_no_bene(sw):
    sw.do("tarefa dramática: 6 marcadores em 4 rodadas")
    sw.do("Ana rola Atletismo", "d6=2,2")
    assert sw.do("Ana rola Atletismo de novo")["intent"] == "trait_roll"
