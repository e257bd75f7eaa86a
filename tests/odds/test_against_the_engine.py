"""The odds beside the engine's own dice: seeded rolls of Savage Worlds, and every face of the d100."""

from collections import Counter
from math import sqrt

import pytest

from rules.dice.chance import Chance
from rules.savage_worlds import actions, attack, contests, weapons
from rules.savage_worlds.actions import Situation

ROLLS = 1000
SIGMAS = 4


def agrees(action, sample):
    counts = Counter(name for _ in range(ROLLS) for name, happened in sample().items() if happened)
    for name in sample():
        chance = action[name]
        margin = SIGMAS * sqrt(chance * (1 - chance) / ROLLS)
        assert counts[name] / ROLLS == pytest.approx(chance, abs=margin + 1 / ROLLS), name


@pytest.fixture
def fresh(sw, catalog):
    """Each call gives the table as it stands, with dice that go on from the last."""
    chance = Chance(7)
    return lambda: sw.session.table.play(catalog, chance, 0)


@pytest.mark.parametrize(("name", "trait"), [("Ana", "Perceber"), ("Goblin 1", "Lutar"), ("Bruno", "Curar")])
def test_a_trait_roll(sw, fresh, name, trait):
    sw.do("Ana ganha 1 Ferimento")
    sw.do("Bruno está Distraído")
    who = sw.session.table.id_of(name)

    def sample():
        actions.roll_plain(play := fresh(), who, trait, Situation())
        roll = play.deeds[who].roll
        return {"success": roll.success, "raise": roll.raises, "critical_failure": roll.critical_failure}

    agrees(sw.do(f"chance de {name} passar em {trait}"), sample)


def test_an_opposed_roll(sw, fresh):
    ana, ogre = map(sw.session.table.id_of, ("Ana", "Ogro"))

    def sample():
        contest = contests.contest(fresh(), ana, "Furtividade", [(ogre, "Perceber")], Situation(), "opposed")
        won = contests.successes(contest.attack, contest.defences[0].roll)
        return {"success": won > 0, "raise": won > 1}

    agrees(sw.do("chance de Furtividade contra Perceber do Ogro"), sample)


@pytest.mark.parametrize(
    ("weapon", "words", "situation"),
    [
        (
            "Espada Longa",
            "com Ataque Selvagem e Frenesi",
            Situation(frozenset({"Ataque Selvagem", "Frenesi"})),
        ),
        ("Uzi", "com CdT 3", Situation(dice=3)),
        ("Glock", "na cabeça", Situation(frozenset({"Na Cabeça"}))),
    ],
)
def test_an_attack(sw, fresh, catalog, weapon, words, situation):
    for line in (
        "Ana ganha Uzi",
        "Ana ganha a Vantagem Frenesi",
        "Ogro ganha 1 Ferimento",
        "Ogro está Vulnerável",
    ):
        sw.do(line)
    ana, ogre = map(sw.session.table.id_of, ("Ana", "Ogro"))
    arm = next(one for one in weapons.arms(fresh()[ana], catalog) if one.name == weapon)

    def sample():
        attack.attack(play := fresh(), ana, [ogre], arm, situation)
        return {
            "success": play.deeds[ana].roll.success,
            "shaken": play[ogre].has("Abalado", "Incapacitado"),
            "wound": play[ogre].amount("Ferimentos") > 1,
            "out": play[ogre].has("Incapacitado"),
        }

    agrees(sw.do(f"chance de ferir o Ogro com {weapon} {words}"), sample)


@pytest.mark.parametrize(
    ("words", "sides"),
    [("QI", 100), ("VON da Luna difícil", 100), ("JET no d30", 30), ("Agir entre 4 e 20", 30)],
)
def test_every_face_of_a_d100_test(d100, words, sides):
    d100.do("Doom ganha 1 de Estresse")
    d100.do("meu número de estresse é 9")
    odds, levels = d100.do(f"qual a chance de passar em {words}?"), Counter()
    for face in range(1, sides + 1):
        levels[
            d100.do(f"rolo {words}" if "Luna" not in words else f"rola {words}", f"d{sides}={face}")["level"]
        ] += 1
        d100.do("desfaz")
    assert odds["success"] == pytest.approx(1 - (levels["falha"] + levels["desastre"]) / sides)
    assert odds["critical_failure"] == pytest.approx(levels["desastre"] / sides)
