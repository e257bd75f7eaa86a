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

    @property
    def they_did(self) -> str:
        stem = self.did[:-2] + "a" if self.did.endswith("ou") else self.did.removesuffix("u")
        return f"{stem}ram"

    @classmethod
    def of(cls, infinitive: str, irregular: Mapping[str, Sequence[str]]) -> "Verb":
        if infinitive in irregular:
            return cls(*irregular[infinitive])
        stem, group = infinitive[:-2], infinitive[-2:]
        if infinitive.endswith("ear"):  # golpear, golpeio
            return cls(*(stem + ending for ending in ("io", "ia", "iam", "ie", "ei", "ou")))
        soft_stem = stem[:-1] + _BEFORE_E.get(stem[-1], stem[-1]) if group == "ar" else stem
        return cls(*((soft_stem if ending[0] == "e" else stem) + ending for ending in _ENDINGS[group]))


def formal_forms(infinitive: str, verb: Verb) -> tuple[tuple[str, bool], ...]:
    """ "Rolarei", "rolará" and "rolemos", each with whether it is in the first person."""
    future = "far" if infinitive == "fazer" else infinitive
    return (f"{future}ei", True), (f"{future}á", False), (f"{verb.imperative}mos", False)


def unreal_forms(infinitive: str) -> tuple[str, str]:
    """ "Would roll" and "if I rolled", which never give an order."""
    return f"{infinitive}ia", f"{infinitive[:-1]}sse"


def number_words(numerals: Mapping[str, Sequence[str]]) -> Iterator[tuple[str, int]]:
    """Zero to one hundred, then by tens, and round thousands. A slash parts two spellings."""
    small = [spellings.split("/") for spellings in (*numerals["units"], *numerals["teens"])]
    yield from ((word, value) for value, spellings in enumerate(small) for word in spellings)
    yield from ((f"{small[value][0]} mil", value * 1000) for value in (*range(2, 11), 12, 15))
    for tens, word in enumerate(numerals["tens"], start=2):
        yield from ((word, tens * 10), (f"{word} mil", tens * 10_000))
        yield from ((f"{word} e {last}", tens * 10 + unit) for unit in range(1, 10) for last in small[unit])
    for hundreds, word in enumerate(numerals["hundreds"], start=1):
        yield word, hundreds * 100
        joined = "cento" if hundreds == 1 else word
        rounds = enumerate((numerals["teens"][0], *numerals["tens"]), start=1)
        yield from ((f"{joined} e {last}", hundreds * 100 + value * 10) for value, last in rounds)


_USUAL_PLURAL = {
    **dict.fromkeys(("cão", "capitão", "alemão", "capelão", "charlatão", "escrivão", "sacristão"), "ães"),
    **dict.fromkeys(("irmão", "cidadão", "cristão", "pagão", "artesão", "cortesão", "órfão"), "ãos"),
}
_PLURAL_ENDINGS = (
    ("ão", ("ões", "ães", "ãos")),
    ("il", ("is", "eis")),
    ("l", ("is", "ls")),
    ("m", ("ns", "ms")),
    ("r", ("res", "rs")),
    ("z", ("zes",)),
    ("s", ("s",)),
    ("", ("s",)),
)


def plurals(name: str) -> list[str]:
    """The forms that a name may take for several, likeliest first: "Orcs Brutos", "Cães de Guarda"."""

    def of(word: str) -> list[str]:
        ending, forms = next(row for row in _PLURAL_ENDINGS if word.lower().endswith(row[0]))
        usual = _USUAL_PLURAL.get(word.lower())
        return [
            word[: len(word) - len(ending)] + form for form in sorted(forms, key=lambda one: one != usual)
        ]

    head, *rest = name.split()
    agreeing = rest if "de" in rest or "do" in rest or "da" in rest else [of(word)[0] for word in rest]
    return list(dict.fromkeys(" ".join((first, *tail)) for tail in (agreeing, rest) for first in of(head)))


_SINGULAR_ENDINGS = (
    ("ões", "ão"), ("ães", "ão"), ("oes", "ão"), ("ais", "al"), ("éis", "el"), ("óis", "ol"), ("veis", "vel"),
    ("ns", "m"), ("uis", "ul"), ("ores", "or"), ("ares", "ar"), ("eres", "er"), ("zes", "z"),
    ("eses", "ês"), ("ss", "ss"), ("s", ""),
)  # fmt: skip
_PLAIN_PLURALS = ("heróis", "árvores", "mães", "aliens", "krakens", "goblins", "hobgoblins", "gremlins")


def singular(name: str) -> str:
    """One of "Orcs Brutos", "Cães de Guarda" or "homens-lagarto"."""

    def of(word: str) -> str:
        rows = _SINGULAR_ENDINGS[-1:] if word.lower() in _PLAIN_PLURALS else _SINGULAR_ENDINGS
        ending, form = next((row for row in rows if word.lower().endswith(row[0])), ("", ""))
        return word[: len(word) - len(ending)] + (form.upper() if word.isupper() else form) or word

    words = name.split()
    end = next((at for at, word in enumerate(words) if word in ("de", "do", "da", "dos", "das")), len(words))
    if not words[0].partition("-")[0].lower().endswith("s"):
        return name
    return " ".join((*("-".join(map(of, word.split("-"))) for word in words[:end]), *words[end:]))


def is_past(verb: str) -> bool:
    return (
        verb.lower().partition(" ")[0].endswith(("ou", "eu", "iu", "ei", "di", "ram", "eve"))
        and len(verb) > 3
    )
