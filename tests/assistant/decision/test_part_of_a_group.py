"""A phrase about some of a group is never played for all of it."""

import pytest


@pytest.mark.parametrize(
    "line", ["Ana ataca um dos goblins", "um dos goblins leva 8 de dano", "Bruno atira num dos goblins"]
)
def test_one_of_them_asks_which(sw, line):
    before = sw.session.table
    sw.say(line)
    assert list(sw.session.question.options) == ["Goblin 1", "Goblin 2", "Goblin 3"]
    assert sw.session.table == before


@pytest.mark.parametrize(
    ("line", "numbers"),
    [("cada um dos goblins rola Vigor", "123"), ("os goblins menos o 2 rolam Vigor", "13")],
)
def test_those_who_are_meant_roll(sw, line, numbers):
    assert [one["actor"] for one in sw.say(line).actions] == [f"Goblin {number}" for number in numbers]


@pytest.mark.parametrize("line", ["os goblins rolam Vigor menos o 2", "Ana ataca algum dos goblins"])
def test_a_limit_that_has_no_reading_stops_the_line(sw, line):
    assert not sw.say(line).acted
