"""Plain dice, as people and dice bots write them."""

from itertools import product
from math import prod

import pytest

from rules.dice.chance import Chance
from rules.dice.expression import Chain, Goal, TraitDice
from rules.dice.judging import judged
from rules.dice.rolling import roll
from rules.odds.dice import of_a_goal


@pytest.mark.parametrize(
    ("line", "dice", "expression", "total"),
    [
        ("4d6d1", "d6=1,4,5,3", "4d6kh3", 12),
        ("4d6dh1", "d6=1,4,5,3", "4d6kl3", 8),
        ("4d6k2", "d6=1,4,5,3", "4d6kh2", 9),
        ("3d6!d1", "d6=6,1,2,3", "3d6!kh2", 10),
        ("2#4d6d1", "d6=1,4,5,3,6,6,6,2", "2#4d6kh3", 30),
        ("{1d6!, 1d8!}kh", "d6=6,1 d8=5", "{1d6!,1d8!}kh1", 7),
        ("{d6+3,d8}kl1+2", "d6=4 d8=5", "{1d6+3,1d8}kl1+2", 7),
        ("{d6,d8,d10}d1", "d6=4 d8=5 d10=1", "{1d6,1d8,1d10}kh2", 9),
        ("4dF+1", "d3=1,1,2,1", "4df+1", -2),
        ("d6!5", "d6=5,6,4", "1d6!5", 15),
        ("5d10>>8", "d10=8,7,10,1,9", "5d10>>8", 3),
        ("4d6 << 2", "d6=1,2,3,6", "4d6<<2", 2),
        ("2d10!>>8", "d10=10,9,3", "2d10!>>8", 2),
        ("2d10!s8", "d10=10,9,3", "2d10!s8", 1),
        ("4d10s8f1", "d10=8,1,9,5", "4d10s8f1", 1),
        ("d20 com vantagem", "d20=4,17", "2d20kh1", 17),
        ("1d20+5 com desvantagem", "d20=4,17", "2d20kl1+5", 9),
        ("rola d20 com vantagem +5", "d20=4,17", "2d20kh1+5", 22),
        ("d20dis+2", "d20=4,17", "2d20kl1+2", 6),
        ("!e8-2", "d8=8,3", "e8-2", 9),
        ("s8w10", "d8=2 d10=9", "s8w10", 9),
        ("2d6 menos 1", "d6=2,3", "2d6-1", 4),
        ("vamos ver quantos lobos aparecem, rola 1d4+1", "d4=3", "1d4+1", 4),
        ("1d4 pra ver quantos goblins fogem", "d4=3", "1d4", 3),
    ],
)
def test_each_notation(sw, line, dice, expression, total):
    action = sw.do(line, dice)
    assert len(sw.last.actions) == 1
    assert (action["intent"], action["expression"], action["total"]) == ("dice", expression, total)
    assert "label" not in action
    assert sw.do(expression, dice)["total"] == total


@pytest.mark.parametrize(
    ("line", "dice", "expected"),
    [
        ("1d20>15", "d20=15", {"total": 15, "success": False}),
        ("1d20+1 >= 15", "d20=14", {"total": 15, "success": True}),
        ("1d100<=40", "d100=41", {"success": False}),
        ("3#1d20>15", "d20=16,2,20", {"successes": 2}),
        ("s10t6", "d10=7 d6=3", {"total": 7, "success": True, "raises": 0}),
        ("s8", "d8=8,1 d6=3", {"success": True, "raises": 1}),
        ("!s8t6r2+1", "d8=8,1 d6=3", {"total": 10, "raises": 2}),
        ("s8+1t6", "d8=4 d6=3", {"total": 5, "success": False}),
        ("s8+3", "d8=1 d6=1", {"total": 4, "success": False, "critical_failure": True}),
        ("e8+3", "d8=1", {"success": True, "critical_failure": False}),
        ("3s8-2", "d8=7,2,5 d6=6,4", {"total": 8, "totals": [5, 3, 8], "successes": 2, "raises": 1}),
        ("3s8", "d8=1,7,1 d6=1", {"success": False, "critical_failure": True}),
        ("3e6+1", "d6=2,3,5", {"totals": [3, 4, 6], "successes": 2}),
    ],
)
def test_a_roll_against_a_number(sw, line, dice, expected):
    action = sw.do(line, dice)
    assert {key: action[key] for key in expected} == expected


def test_a_compared_pool_says_that_its_sum_was_compared(sw):
    assert sw.do("3d10>7", "d10=3,3,3")["success"]
    assert "3d10>>8" in sw.last.text


@pytest.mark.parametrize(
    ("line", "expression", "label"),
    [
        ("2d6! dano", "2d6!", "dano"),
        ("2d6! iniciativa", "2d6!", "iniciativa"),
        ("1d20+5 ataque", "1d20+5", "ataque"),
        ("1d20+3 percepção", "1d20+3", "percepção"),
        ("1d8+3 cura", "1d8+3", "cura"),
        ("8d6 bola de fogo", "8d6", "bola de fogo"),
        ("s8 Lutar", "s8", "Lutar"),
        ("1d20 ataque com vantagem", "2d20kh1", "ataque"),
        ("2d6 # 2º golpe no Ogro", "2d6", "2º golpe no Ogro"),
        ("1d20+5#ataque", "1d20+5", "ataque"),
    ],
)
def test_a_label_is_shown_and_changes_nothing(sw, line, expression, label):
    before = sw.session.table
    action = sw.do(line)
    assert (action["expression"], action["label"]) == (expression, label)
    assert label in sw.last.text
    assert sw.session.table == before


@pytest.mark.parametrize(
    "line",
    [
        "2d6 de dano no Ogro",
        "2d6 dano Ogro",
        "Ogro 2d6 de dano",
        "2d6 de dano no Orc",
        "2d6 pra cada um",
        "2d6 pro Carlos",
        "2d6 dano menos 1",
        "2d6 dano dobrado",
        "2d6 dano duas vezes",
        "1d20+5 ataque +2",
        "2d6 dano se acertar",
        "2d20 maior",
        "2d20H",
        "d8 Lutar",
        "1d100 QI",
        "role 2d6 de reação",
        "1d20+5 parece pouco",
        "rola 2d6 aí chefia",
        "rola 1d20, iniciativa",
    ],
)
def test_a_label_takes_no_word_that_could_change_the_roll(mixed, line):
    assert not any("label" in action for action in mixed.say(line).actions)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("4d6r1", "Não rerrolo"),
        ("4d6d4", "1 a 4"),
        ("d6!1", "9 em cada 10"),
        ("d6!7", "nunca mostra 7"),
        ("{4d6}kh3", "duas rolagens"),
        ("4d6kh3>>4", "descarto"),
        ("1+3s8", "um resultado por dado"),
        ("s8t4r0", "1 ou mais"),
        ("2d6 com vantagem", "um dado só"),
        ("d100 com vantagem", "2d100kl"),
    ],
)
def test_what_cannot_be_rolled_says_why(sw, line, reason):
    reply = sw.say(line)
    assert not reply.acted
    assert reason in reply.text


@pytest.mark.parametrize(
    "line",
    ["s2 amiga", "moro no df", "1d20=15", "10 > 5", "{" * 900 + "d6" + ",d6}" * 200],
    ids=lambda line: line[:12],
)
def test_what_only_looks_like_notation_rolls_nothing(sw, line):
    assert not sw.say(line).acted


def test_a_repeat_keeps_the_target_and_the_label(sw):
    sw.do("1d20+5>=15 ataque", "d20=3")
    action = sw.do("de novo", "d20=10")
    assert (action["success"], action["label"]) == (True, "ataque")


@pytest.mark.parametrize(
    ("line", "chance"),
    [
        ("chance de 1d20>15", 0.25),
        ("chance de s10t6", 1 - 5 / 10 * 5 / 6),
        ("chance de s8t4+3", 1 - 1 / 48),
        ("chance de e8-2 dar 4", 3 / 8),
        ("chance de 4dF dar 4", 1 / 81),
        ("chance de 4d6d1 dar 18", 21 / 1296),
        ("chance de d6!5 dar 7 ou mais", 1 / 6 + 1 / 6 * 5 / 6),
        ("chance de d6!5 explodir", 1 / 3),
        ("chance de {1d6!, 1d8!}kh dar 4 ou mais", 1 - 3 / 6 * 3 / 8),
        ("chance de {d6!,d8!,d10!}kh2 dar 3 ou mais", 1 - 1 / 480),
        ("chance de 2 sucessos em 3d10>>6", 0.5),
    ],
)
def test_the_odds_of_each_notation(sw, line, chance):
    assert sw.do(line)["success"] == pytest.approx(chance, abs=1e-9)


@pytest.mark.parametrize("count", [1, 2, 3])
def test_the_odds_of_a_target_agree_with_every_roll(count):
    expression, goal = Chain(TraitDice(4, count), (("+", 2),)), Goal(4, step=4)
    sizes, chance, passing = [4] * count + [6], Chance(0), 0
    for *own, wild in product(*(range(1, sides + 1) for sides in sizes)):
        # Any Ace passes, whatever follows it.
        chance.queue_faces(
            {4: [one for face in own for one in ([4, 1] if face == 4 else [face])], 6: [wild, 1]}
        )
        result = judged(expression, roll(expression, chance), goal)
        passing += any(map(result.passes, result.results))
    assert of_a_goal(expression, goal) == pytest.approx(passing / prod(sizes))
