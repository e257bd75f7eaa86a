"""What may come next in a line that is being typed."""

from typing import NamedTuple

from assistant.text.cleaning import harmless
from assistant.turn import Turn
from grammar.assist import guidance
from grammar.parser import OverLimit

LONGEST_ASSISTED = 600  # characters; past that, reading the line at every key would make typing lag
KINDS = {
    "PERSON": "personagem",
    "TRAIT": "rolagem",
    "ENTRY": "consulta",
    "EDGE": "Vantagem",
    "HINDRANCE": "Complicação",
    "GEAR": "item",
    "THING": "item",
    "PERK": "Vantagem",
    "ABILITY": "habilidade",
    "RACE": "raça",
    "BEAST": "criatura",
    "OPTION": "situação",
    "CONDITION": "condição",
    **dict.fromkeys(("RESOURCE", "BURDEN", "LUCK", "BENE"), "recurso"),
}


class Suggestion(NamedTuple):
    text: str
    start: int  # where what it replaces begins
    kind: str


def suggestions(turn: Turn, line: str) -> list[Suggestion]:
    favourites = () if turn.me is None else turn.sheet(turn.me).traits
    try:
        found = guidance.completions(turn.library.parser, line, turn.names, favourites)
    except OverLimit:
        return []
    return [Suggestion(harmless(one.text), one.start, KINDS.get(one.terminal, "")) for one in found]


def whole_lines(turn: Turn, line: str, most: int) -> list[str]:
    """For a front end that replaces all that was typed."""
    found = suggestions(turn, line) if len(line) <= LONGEST_ASSISTED else []
    return [*dict.fromkeys(line[: one.start] + one.text for one in found)][:most]
