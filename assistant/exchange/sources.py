"""Tells the formats apart by their content, whatever the file is called."""

import json
from typing import Any

from assistant.exchange import from_block, own_json
from assistant.exchange.assembly import Imported, Unusable
from assistant.handlers.who import MOST_CHARACTERS
from assistant.library import Library

ACCEPTED = (
    "Eu leio blocos de estatísticas (em português ou inglês), o JSON do savaged.us, "
    "o JSON exportado pelo Curinga e o TOML das regras da casa."
)
_CURLY_QUOTES = str.maketrans("“”„", '"""')


def _looks_like_json(text: str) -> bool:
    """A bracket may also open a TOML table, or a Wild Card's mark."""
    start = "".join(text.lstrip()[:200].split())
    return start.startswith(("{", "[{", "[]")) or (start[:1] == "[" and start[1:2] in tuple('"0123456789'))


def looks_like_toml(text: str) -> bool:
    lines = (line.strip() for line in text.splitlines())
    first = next((line for line in lines if line and not line.startswith("#")), "[")
    return first.startswith("[") or "=" in first


def _parsed(text: str) -> Any:
    try:
        try:
            return json.loads(text, strict=False)
        except json.JSONDecodeError:
            if '"' in text:
                raise
            return json.loads(text.translate(_CURLY_QUOTES), strict=False)  # it went through a word processor
    except json.JSONDecodeError as error:
        raise Unusable(f"o JSON tem um erro na linha {error.lineno}, coluna {error.colno}") from None
    except (RecursionError, ValueError):
        raise Unusable("o JSON tem um número grande demais, ou listas aninhadas demais") from None


def _from_json(library: Library, data: Any) -> list[Imported]:
    if own_json.is_one(data):
        return own_json.read(library.catalog, data)
    from assistant.exchange import savaged  # it needs pydantic

    characters = data if isinstance(data, list) else [data]
    if not characters or not all(map(savaged.is_one, characters)):
        raise Unusable(f"esse JSON não é de um formato que eu conheça. {ACCEPTED[:-1]}")
    if len(characters) > MOST_CHARACTERS:
        raise Unusable(f"uma mesa comporta até {MOST_CHARACTERS} fichas")
    try:
        return [savaged.read(library, one) for one in characters]
    except RecursionError:
        raise Unusable("o JSON tem listas aninhadas demais") from None


def sheets_in(library: Library, text: str) -> list[Imported]:
    """Empty for a text that is neither JSON nor stat blocks."""
    if _looks_like_json(text):
        return _from_json(library, _parsed(text))
    return from_block.read(library, text) if from_block.is_one(text) else []
