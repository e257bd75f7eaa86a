import pytest
from hypothesis import given
from hypothesis import strategies as st

from grammar.lexing.spelling import Speller, is_common, neighbours

WORDS = st.text("abc", min_size=1, max_size=5)


@given(st.lists(WORDS, max_size=60, unique=True), WORDS.filter(lambda word: len(word) > 1))
def test_the_speller_finds_what_a_look_at_every_word_would(words, typed):
    assert list(Speller(words).neighbours(typed)) == neighbours(typed, words)


@pytest.mark.parametrize(
    ("word", "expected"),
    [("abafar", True), ("casa", True), ("bafar", False), ("abafar abaixa", False), ("", False)],
)
def test_only_a_whole_word_is_common(word, expected):
    assert is_common(word) == expected
