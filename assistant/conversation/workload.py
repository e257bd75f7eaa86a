"""How much one line may do. Clauses multiply by the characters that each one names."""

from assistant.limits import MOST_ACTIONS, MOST_DICE
from assistant.turn import Turn
from rules.refusal import Refusal


def excess_work(turn: Turn, actions: int) -> Refusal | None:
    """Why the line must stop here, given how many actions it is known to have."""
    if actions > MOST_ACTIONS:
        return Refusal(f"São ações demais: o limite é de {MOST_ACTIONS} por linha. Divida a frase.")
    if sum(map(len, turn.chance.drawn.values())) >= MOST_DICE:
        return Refusal(f"São dados demais: o limite é de {MOST_DICE} por linha. Divida a frase.")
    return None
