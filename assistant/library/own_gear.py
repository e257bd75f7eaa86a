"""The ways to name gear that only this table has."""

from collections.abc import Iterator

from grammar.lexing.scanner import name_key

SHORTEST_WORD = 4
_IN_PORTUGUESE = {
    "bite": "mordida", "claw": "garra", "claws": "garras", "talons": "garras", "horn": "chifre",
    "horns": "chifres", "gore": "chifres", "tail": "cauda", "sting": "ferrão", "stinger": "ferrão",
    "tentacle": "tentáculo", "tentacles": "tentáculos", "fangs": "presas", "tusks": "presas", "beak": "bico",
    "hooves": "cascos", "kick": "coice", "pincers": "pinças", "sword": "espada", "axe": "machado",
    "spear": "lança", "club": "clava", "hammer": "martelo", "knife": "faca", "dagger": "adaga", "bow": "arco",
    "pistol": "pistola", "shotgun": "escopeta", "whip": "chicote", "harpoon": "arpão", "shield": "escudo",
}  # fmt: skip


def short_names(name: str) -> Iterator[str]:
    """Its head word, which comes first in Portuguese and last in English, in either number."""
    words = name_key(name).split()
    heads = [word for word in (*words[:1], *words[-1:]) if word.isalpha()]
    is_portuguese = bool({"de", "do", "da"} & set(words))
    for head in dict.fromkeys(heads[:1] if is_portuguese else heads):
        for word in (head, _IN_PORTUGUESE.get(head, "")):
            if len(word) >= SHORTEST_WORD:
                yield from (word, word.removesuffix("s") if word.endswith("s") else f"{word}s")
