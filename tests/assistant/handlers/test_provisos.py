"""Orders that hang on how a roll goes."""

import pytest


def alarm(table):
    return table.do("como está o Alarme?")["value"]


@pytest.fixture
def hurt(d100):
    d100.do("Doom perde 8 de Vida")
    return d100


@pytest.mark.parametrize(("die", "life"), [(20, 15), (90, 12)])
def test_a_cure_comes_only_with_success(hurt, die, life):
    hurt.do("Luna testa JET, se passar o Doom recupera 1d4 de Vida", f"d100={die} d4=3")
    assert hurt.resource("Doom", "Vida") == life


def test_a_bare_cure_goes_to_the_patient(hurt):
    hurt.do("Luna ganha a perícia Primeiros Socorros 50")
    hurt.do("Luna faz primeiros socorros no Doom, se passar cura 1d4", "d100=20 d4=2")
    assert (hurt.resource("Doom", "Vida"), hurt.resource("Luna", "Vida")) == (14, 14)


def test_luck_that_turns_the_roll_brings_the_cure_once(hurt):
    hurt.do("Luna testa JET, se passar o Doom recupera 1d4 de Vida", "d100=65")
    hurt.do("Luna gasta 5 de Sorte", "d4=3")
    hurt.do("Luna gasta 5 de Sorte")
    assert hurt.resource("Doom", "Vida") == 15


def test_a_bene_that_turns_the_roll_takes_the_counter_back(sw):
    sw.do("contador Alarme até 4")
    sw.do("Ana rola Furtividade, se falhar o Alarme sobe 2", "d6=2,3")
    assert alarm(sw) == 2
    sw.do("Ana gasta um Bene", "d6=5,1")
    assert alarm(sw) == 0


def test_a_bene_that_fails_again_leaves_the_counter(sw):
    sw.do("contador Alarme até 4")
    sw.do("Ana rola Furtividade, se falhar o Alarme sobe 2", "d6=2,3")
    sw.do("Ana gasta um Bene", "d6=3,2")
    assert alarm(sw) == 2


def test_one_undo_takes_both_back_and_a_repeat_keeps_the_condition(sw):
    sw.do("contador Alarme até 4")
    sw.do("Ana rola Furtividade, se falhar o Alarme sobe 1", "d6=2,3")
    sw.do("de novo", "d6=5,2")
    assert alarm(sw) == 1
    sw.do("de novo", "d6=2,2")
    assert alarm(sw) == 2
    sw.do("desfaz")
    assert alarm(sw) == 1


def test_healing_is_not_counted_twice(sw):
    sw.do("Bruno sofre 2 Ferimentos")
    reply = sw.nothing("Ana cura o Bruno, se passar ele recupera 1 Ferimento", "refused")
    assert "já tira" in reply.text
