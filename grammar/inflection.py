"""Turns the infinitives and numerals of the word list into the forms that people type."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

_ENDINGS = {
    "ar": ("o", "a", "am", "e", "ei", "ou"),
    "er": ("o", "e", "em", "a", "i", "eu"),
    "ir": ("o", "e", "em", "a", "i", "iu"),
}
_BEFORE_E = {"c": "qu", "g": "gu", "ç": "c"}  # jogar, jogue; lançar, lance


class Verb(NamedTuple):
    i_do: str
    does: str
    they_do: str
    imperative: str
    i_did: str
    did: str

    @classmethod
    def of(cls, infinitive: str, irregular: Mapping[str, Sequence[str]]) -> "Verb":
        if infinitive in irregular:
            return cls(*irregular[infinitive])
        stem, group = infinitive[:-2], infinitive[-2:]
        soft_stem = stem[:-1] + _BEFORE_E.get(stem[-1], stem[-1]) if group == "ar" else stem
        return cls(*((soft_stem if ending[0] == "e" else stem) + ending for ending in _ENDINGS[group]))


def unreal_forms(infinitive: str) -> tuple[str, str]:
    """ "Would roll" and "if I rolled", which never give an order."""
    return f"{infinitive}ia", f"{infinitive[:-1]}sse"


def number_words(numerals: Mapping[str, Sequence[str]]) -> Iterator[tuple[str, int]]:
    """Zero to one hundred, then the round hundreds. A slash parts two spellings."""
    small = [spellings.split("/") for spellings in (*numerals["units"], *numerals["teens"])]
    yield from ((word, value) for value, spellings in enumerate(small) for word in spellings)
    for tens, word in enumerate(numerals["tens"], start=2):
        yield word, tens * 10
        yield from ((f"{word} e {last}", tens * 10 + unit) for unit in range(1, 10) for last in small[unit])
    yield from ((word, hundreds * 100) for hundreds, word in enumerate(numerals["hundreds"], start=1))
