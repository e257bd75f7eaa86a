"""What a Bene was spent on, and the game master's pool."""

from assistant.wording.common import amount_of
from assistant.wording.markup import title
from grammar.commands.savage_worlds.benes import BeneUse
from rules.names import Resource

_USES: dict[BeneUse, str] = {
    "soak": "para absorver",
    "unshake": "e sai do Abalado",
    "card": "por outra carta",
    "power_points": "e recupera Pontos de Poder",
    "story": "para influenciar a história",
}


def spent(name: str, use: BeneUse) -> str:
    return f"{name} gasta um Bene {_USES[use]}"


def reroll_offer(name: str, what: str) -> str:
    return f"{name} gasta um Bene para rolar {what} de novo?"


def rerolled(name: str, what: str) -> str:
    return f"{name} gasta um Bene e rola {what} de novo"


def rerolled_for_free(name: str, trait: str, edge: str) -> str:
    return f"{name} rola {trait} de novo, de graça ({edge})"


def pool(held: int) -> str:
    return f"A reserva do Mestre tem {title(amount_of(Resource.BENES, held))}."


def pool_changed(before: int, after: int) -> str:
    return f"Reserva de Benes do Mestre: {before} → {title(after)}."
