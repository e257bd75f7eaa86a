"""Kinds of fault that users of other tools report."""

import pytest


def test_a_reroll_bonus_counts_once_and_never_on_a_free_reroll(sw):
    sw.do("Bruno ganha a Vantagem Impulso e ganha a Vantagem Carismático")
    sw.do("Bruno rola Persuadir dificuldade 9", "d8=2 d6=1")
    assert [sw.do("gasto um Bene", f"d8={face} d6=1")["total"] for face in (2, 3)] == [4, 5]
    assert sw.do("rerrolo de graça", "d8=6 d6=1")["total"] == 6


def test_a_replaced_attack_takes_its_wounds_along_and_spends_its_bullet_once(sw):
    sw.do("atiro no Bruno com a Glock", "d6=5,2,5,5")
    assert sw.resource("Bruno", "Ferimentos") == 1
    sw.do("Ana rerrola o ataque com um Bene", "d6=1,1")
    assert (sw.resource("Bruno", "Ferimentos"), sw.sheet("Bruno")["conditions"]) == (0, [])
    assert sw.sheet("Ana")["ammo"] == {"Glock": 16}


def test_a_replaced_vigor_roll_takes_its_injury_and_bleeding_along(sw):
    sw.do("Ana sofre 4 Ferimentos")
    sw.do("rolo Vigor da incapacitação", "d6=2,2,5,5")
    assert (sw.has("Ana", "Sangrando"), sw.sheet("Ana")["injuries"]) == (True, ["Perna"])
    sw.do("gasto um Bene", "d6=6,5,2,1,2")
    assert (sw.has("Ana", "Sangrando"), sw.sheet("Ana")["injuries"]) == (False, ["Braço"])


@pytest.mark.parametrize(
    ("lines", "dice"),
    [
        (["Ana sofre um Ferimento"], None),
        (["Ana leva 9 de dano"], None),
        (["Ana está Abalada", "Ana leva 5 de dano"], None),
        (["Ogro ataca Ana"], "d8=7 d6=2 d12=9"),
        (["Ogro rola dano na Ana"], "d12=9"),
        (["Bruno cura Ana"], "d4=1 d6=1"),
        (["passam 5 dias", "cura natural da Ana"], "d6=1,1"),
        (["Ana tem 4 Ferimentos"], None),
    ],
)
def test_every_route_to_a_fourth_wound_incapacitates(sw, lines, dice):
    sw.do("Ana sofre 3 Ferimentos")
    for line in lines:
        sw.do(line, dice)
    assert (sw.has("Ana", "Incapacitado"), sw.resource("Ana", "Ferimentos")) == (True, 3)


def test_two_modifiers_with_one_label_both_count(sw):
    assert sw.do("rolo Lutar -1 pela chuva -2 pela chuva +1 +1", "d8=7 d6=2")["total"] == 6


def test_a_joker_helps_only_its_holder_and_only_for_its_round(sw):
    for line in ("@cartas curinga KE QE JE 10E", "iniciativa"):
        sw.do(line)
    assert sw.do("Ana rola Lutar", "d8=3 d6=2")["total"] == 5
    assert sw.do("Ogro rola Lutar", "d8=3 d6=2")["total"] == 3
    for line in ("@cartas AC KC QC JC 10C", "nova rodada"):
        sw.do(line)
    assert sw.do("Ana rola Lutar", "d8=3 d6=2")["total"] == 3


def test_a_fight_of_sixteen_goes_through_the_deck_before_any_shuffle(empty):
    empty.do("crie 16 Duelista: carta selvagem")
    cards = [rank + suit for rank in (*"23456789", "10", *"JQK") for suit in "ECOP"]
    empty.do(f"@cartas {' '.join(cards)}")
    for line in ("iniciativa", "nova rodada", "nova rodada"):
        empty.do(line)
        assert "embaralh" not in empty.last.text
    assert empty.session.table.scene.fight.gone == tuple(cards)
    empty.do("nova rodada")
    fight = empty.session.table.scene.fight
    assert "O baralho acabou" in empty.last.text
    assert {"AE", "AC", "AO", "AP", "CURINGA"} == set(fight.drawn[:6])
    assert len({slot.card for slot in fight.slots}) == 15  # the two Jokers are alike
