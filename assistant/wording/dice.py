"""Plain dice."""

from collections.abc import Sequence

from assistant.wording.common import indented, number
from assistant.wording.markup import faint, title
from rules.dice.expression import Dice, WildDice
from rules.dice.rolling import Handful, Rolled, Thrown


def faces(die: Thrown) -> str:
    return "+".join(map(str, die.faces))


def _handful(handful: Handful) -> str:
    if isinstance(handful.term, WildDice):
        trait, wild = handful.dice
        return f"maior de d{trait.sides} [{faces(trait)}] e Selvagem d6 [{faces(wild)}]"
    shown = (faces(die) if die.kept else faint(f"({faces(die)})") for die in handful.dice)
    return f"{handful.term} [{', '.join(shown)}]"


def working(rolled: Rolled) -> str:
    text = " ".join(part if isinstance(part, str) else _handful(part) for part in rolled.parts)
    return text.replace("( ", "(").replace(" )", ")").replace("*", "×").replace("/", "÷")


def reply(who: str, expression: str, results: Sequence[Rolled]) -> list[str]:
    lines = [f"{working(rolled)} = {title(number(rolled.total))}" for rolled in results]
    if len(results) > 1:
        totals = ", ".join(str(rolled.total) for rolled in results)
        return [f"{f'{who} rola ' if who else ''}{expression} → {title(totals)}", *indented(lines)]
    return [f"{who} rola {lines[0]}" if who else lines[0]]


def explanation(expression: str, results: Sequence[Rolled]) -> list[str]:
    handfuls = [part for part in results[0].parts if isinstance(part, Handful)]
    terms = [handful.term for handful in handfuls]
    notes = [f"{working(rolled)} = {number(rolled.total)}" for rolled in results]
    if any(isinstance(term, WildDice) or term.aces for term in terms):
        notes.append("Um dado que mostra o valor máximo é um Ás: rola de novo e soma.")
    if any(isinstance(term, WildDice) for term in terms):
        notes.append("Entre o dado pedido e o Dado Selvagem, vale só o maior.")
    if any(isinstance(term, Dice) and term.keep for term in terms):
        notes.append("Os dados entre parênteses foram descartados.")
    if "/" in expression:
        notes.append("A divisão arredonda para baixo.")
    return [f"Foi uma rolagem avulsa de {expression}, sem nenhum modificador de ficha.", *indented(notes)]
