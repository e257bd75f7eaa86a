"""Lines that are one word away from another order, which must not be the one played."""

import pytest


@pytest.mark.parametrize(
    ("line", "trait"),
    [
        ("testo Ciências (Física)", "Ciências (Física)"),
        ("testo ciências física", "Ciências (Física)"),
        ("testo ciências fisica pra entender o motor", "Ciências (Física)"),
        ("testo ciências (física nuclear) difícil", "Ciências (Física nuclear)"),
        ("testo ciências criptografia", "Ciências (Criptografia)"),
        ("Doom testa Arte (Pintura)", "Arte (Pintura)"),
    ],
)
def test_another_area_is_asked_for(d100, line, trait):
    assert trait in d100.nothing(line, "question").text
    assert d100.do("40")["trait"] == trait


@pytest.mark.parametrize("line", ["testo ciências", "testo ciências química", "testo Ciências (difícil)"])
def test_the_sheets_own_area_is_still_rolled(d100, line):
    assert d100.do(line)["trait"] == "Ciências (Química)"


@pytest.mark.parametrize(
    "line",
    [
        "Bruno cura ele mesmo",
        "Bruno cura a si mesmo",
        "Bruno trata ele próprio",
        "Bruno faz primeiros socorros nele mesmo",
    ],
)
def test_a_reflexive_is_the_actor(sw, line):
    sw.do("Bruno sofre 1 ferimento")
    sw.do("Bruno ataca o Goblin 1", dice="d6=2,2")
    action = sw.do(line)
    assert (action["actor"], action["target"]) == ("Bruno", "Bruno")


def test_a_reflexive_follows_the_turn_and_each_of_a_group(sw):
    sw.do("Ana e Bruno sofrem 2 ferimentos")
    sw.do("Ana e Bruno curam a si mesmos", dice="d4=2,2 d6=2,2")
    assert [(one["actor"], one["target"]) for one in sw.last.actions] == [("Ana", "Ana"), ("Bruno", "Bruno")]
    for line in ("Zé sofre 1 ferimento", "@cartas 2C 3C AE 4C 5C", "iniciativa"):
        sw.do(line)
    assert sw.do("cura a si mesmo")["target"] == "Zé Pequeno"


def test_nobody_else_suffers_what_one_does_to_oneself(sw):
    sw.do("Bruno ataca o Goblin 1", dice="d6=2,2")
    sw.nothing("Bruno ataca ele mesmo", "refused")
    assert sw.do("Ana causa 2 de dano nela mesma")["target"] == "Ana"


@pytest.mark.parametrize("where", ["nos olhos do goblin 1", "no goblin 1 mirando no pé"])
def test_a_spot_with_no_rule_needs_a_penalty(sw, where):
    assert "penalidade" in sw.nothing(f"Ana atira {where}", "refused").text
    assert sw.do(f"Ana atira {where} -4", dice="d6=5,2")["total"] == 1


@pytest.mark.parametrize(
    ("line", "total"),
    [
        ("Ana atira no joelho do goblin 1", 3),
        ("Ana atira na testa do goblin 1", 1),
        ("Ana atira no goblin 1 com a glock na mão", 5),
    ],
)
def test_a_spot_takes_the_penalty_of_its_limb(sw, line, total):
    assert sw.do(line, dice="d6=5,2")["total"] == total


def test_diving_goes_prone(sw):
    sw.do("Ana se joga no chão")
    assert sw.has("Ana", "Prostrado")


@pytest.mark.parametrize("line", ["Ana segura a ação", "Ana fica aguardando", "seguro o turno"])
def test_holding(sw, line):
    sw.do("@cartas AE 2C 3C 4C 5C")
    sw.do("iniciativa")
    assert sw.do(line)["intent"] == "hold"


def test_entering_the_fight(sw):
    assert "Não há combate" in sw.nothing("Bruno entra no combate", "refused").text
    sw.do("iniciativa sem o Bruno")
    assert sw.do("Bruno entra no combate")["intent"] == "join"
    assert "Bruno já está no combate" in sw.nothing("Bruno entra no combate", "refused").text


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("Ana conjura uma cura no Bruno", "refused"),
        ("Ana dá uma poção de cura pro Bruno", "refused"),
        ("frei lança cura na elara", "unknown"),
        ("Ana lança cura no Bruno", "refused"),
        ("Ana usa uma poção de cura", "question"),
    ],
)
def test_what_is_not_played_rolls_nothing_else(mixed, line, status):
    mixed.do("Bruno sofre 1 ferimento")
    mixed.nothing(line, status)


def test_the_houses_own_cura_is_cast(sw):
    for line in ("novo poder Cura: 3 PP", "Ana tem Fé d8", "Ana tem 10 PP"):
        sw.do(line)
    assert sw.do("Ana lança cura nela mesma")["trait"] == "Fé"


def test_table_slang(sw):
    assert sw.do("Ogro desce o braço no Goblin 1")["intent"] == "attack"
    assert sw.nothing("o Bruno ajuda intimidando", "question").options[0] == "Ana"
    action = sw.do("Ana")
    assert (action["intent"], action["trait"]) == ("support", "Intimidar")
    assert sw.do("bora pra iniciativa")["intent"] == "deal"
