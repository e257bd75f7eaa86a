import pytest

from grammar.names.finder import Finder, Match

NAMES = (
    "Ás",
    "Assassino",
    "Nervos de Aço",
    "Contra-Ataque",
    "Excesso de Confiança",
    "Espada Curta",
    "Espada Longa",
    "AK47",
)
FINDER = Finder((name, name) for name in NAMES)


@pytest.mark.parametrize(
    ("typed", "match", "items"),
    [
        ("as", Match.EXACT, ["Ás"]),
        ("CONTRA ATAQUE", Match.EXACT, ["Contra-Ataque"]),
        ("contraataque", Match.EXACT, ["Contra-Ataque"]),
        ("ak-47", Match.EXACT, ["AK47"]),
        ("nervso de aso", Match.TYPO, ["Nervos de Aço"]),
        ("asasinu", Match.SOUND, ["Assassino"]),
        ("espada", Match.PARTIAL, ["Espada Curta", "Espada Longa"]),
        ("exc conf", Match.PARTIAL, ["Excesso de Confiança"]),
        ("a espada longa da Ana", Match.SIMILAR, ["Espada Longa"]),
    ],
)
def test_finds(typed, match, items):
    found = FINDER.find(typed)
    assert (found.match, found.items[: len(items)]) == (match, items)


@pytest.mark.parametrize("typed", ["xablaugh", "az", "de", "?!", ""])
def test_finds_nothing(typed):
    assert FINDER.find(typed) is None
