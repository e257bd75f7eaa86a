"""Lines that start with @."""

from functools import cache
from pathlib import Path

from lark import Lark, Token, Transformer, UnexpectedInput, v_args

from grammar.lexing.scanner import TYPOGRAPHY
from grammar.parser import OverLimit
from rules.records import Record

SYNTAX = Path(__file__).parent / "syntax" / "directives.lark"
LONGEST_DIRECTIVE = 200_000  # characters, JSON aside; all the dice that one line may throw fit in it

USAGE = {
    "@dados": "@dados d8=8,3 d6=4",
    "@cartas": "@cartas AE 10C 2P curinga",
    "@semente": "@semente 7",
    "@estado": "@estado {…}",
    "@arquivo": '@arquivo {"nome.txt": "conteúdo"}',
    "@nova": "@nova",
    "@terminal": "@terminal 2",
    "@pessoa": "@pessoa Rita mestre",
}


class BadDirective(Exception):
    """The message is for whoever wrote the line."""


class QueueDice(Record):
    faces: dict[int, tuple[int, ...]]


class QueueCards(Record):
    cards: tuple[str, ...]


class Reseed(Record):
    seed: int


class LoadState(Record):
    json: str


class SupplyFiles(Record):
    json: str


class StartOver(Record):
    pass


class UseTerminal(Record):
    number: int
    also_open: frozenset[int]


class SpeakFor(Record):
    name: str  # empty for the host
    is_master: bool


Directive = QueueDice | QueueCards | Reseed | LoadState | SupplyFiles | StartOver | UseTerminal | SpeakFor


@v_args(inline=True)
class _Builder(Transformer[Token, Directive]):
    def queue(self, sides: Token, *faces: Token) -> tuple[int, tuple[int, ...]]:
        return int(sides), tuple(map(int, faces))

    def queue_dice(self, *queues: tuple[int, tuple[int, ...]]) -> Directive:
        faces: dict[int, tuple[int, ...]] = {}
        for sides, queue in queues:
            faces[sides] = faces.get(sides, ()) + queue
        return QueueDice(faces)

    def queue_cards(self, *cards: Token) -> Directive:
        return QueueCards(tuple(card.upper().replace("CORINGA", "CURINGA") for card in cards))

    def reseed(self, seed: Token) -> Directive:
        return Reseed(int(seed))

    def load_state(self, json: Token) -> Directive:
        return LoadState(str(json))

    def supply_files(self, json: Token) -> Directive:
        return SupplyFiles(str(json))

    def start_over(self) -> Directive:
        return StartOver()

    def use_terminal(self, number: Token, *others: Token) -> Directive:
        return UseTerminal(int(number), frozenset(map(int, others)))

    def speak_for(self, *words: Token) -> Directive:
        return SpeakFor(str(words[0]).strip('"') if words else "", is_master=len(words) > 1)


@cache
def _parser() -> Lark:
    return Lark(SYNTAX.read_text("utf-8"), parser="lalr", start="directive")


def read(line: str) -> Directive:
    head, brace, json = line.partition("{")
    if len(head) > LONGEST_DIRECTIVE:
        raise OverLimit(f"A diretiva tem {len(head)} caracteres, e o limite é {LONGEST_DIRECTIVE}.")
    try:
        return _Builder().transform(_parser().parse(head.translate(TYPOGRAPHY) + brace + json))
    except UnexpectedInput:
        name = line.split(maxsplit=1)[0][:40]
        if example := USAGE.get(name.lower()):
            raise BadDirective(f"Não entendi essa diretiva. Ela se escreve assim: {example}") from None
        raise BadDirective(f"Não conheço a diretiva {name}. Existem: {', '.join(USAGE)}.") from None
