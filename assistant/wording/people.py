"""What is said of the people at a table, and of what each may do."""

from collections.abc import Sequence

from assistant.wording.common import listed
from assistant.wording.markup import faint, quoted

ONLY_THE_HOST = "Isso só se faz no terminal de quem hospeda a mesa."
MOST_SUGGESTED = 3


def only_the_master(masters: Sequence[str], what: str = "Isso") -> str:
    names = f" ({listed(masters, 'ou')})" if masters else ""
    return f"{what} é com o Mestre{names}."


def sealed(name: str) -> str:
    return f"Só o Mestre vê a ficha de {name}, e as contas que saem dela."


def anothers(name: str, owner: str) -> str:
    return f"Quem joga com {name} é {owner}. Você dá ordens só aos seus personagens."


def the_masters(name: str) -> str:
    return f"Quem joga com {name} é o Mestre. Você dá ordens só aos seus personagens."


def unclaimed(name: str) -> str:
    return f"Você não joga com {name}. Se quiser jogar, diga {quoted(f'sou {name}')}."


def without_a_character(free: Sequence[str]) -> str:
    creation = quoted("quero criar um personagem")
    claims = [quoted(f"sou {name}") for name in free[:MOST_SUGGESTED]]
    return f"Você ainda não tem personagem. Diga {listed([*claims, creation], 'ou')}."


def in_secret(shows_on_the_table: bool) -> str:
    proviso = " O que mudou nas fichas ou na cena fica à vista." * shows_on_the_table
    return faint(f"  Em segredo: só quem rolou e o Mestre veem.{proviso}")
