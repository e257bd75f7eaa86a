"""`ajuda`, which teaches by example."""

import tomllib
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from itertools import islice
from pathlib import Path

from rapidfuzz import fuzz, process

from assistant.wording.common import indented, listed, shortened
from assistant.wording.markup import faint, phrase, quoted, title
from grammar.lexing.scanner import fold
from rules.records import Record

TOPICS = Path(__file__).with_name("topics")
GENERAL, EVERY_COMMAND = "geral", "comandos"
FIRST_PHRASES = ("rolo Lutar com ampliação", "gasto 10 de Sorte", "o que faz Nervos de Aço?")
NEAR_ENOUGH = 50


class Topic(Record):
    intro: str
    examples: list[tuple[str, str]]
    names: tuple[str, ...] = ()


@cache
def topics() -> dict[str, Topic]:
    pages = (tomllib.loads(file.read_text("utf-8")) for file in sorted(TOPICS.glob("*.toml")))
    return {name: Topic(**fields) for found in pages for name, fields in found.items()}


def page(name: str) -> list[str]:
    topic = topics()[name]
    width = max((len(example) for example, gloss in topic.examples if gloss), default=0)
    shown = [
        phrase(example) + (f"{' ' * (width - len(example))}  {faint(gloss)}" if gloss else "")
        for example, gloss in topic.examples
    ]
    return [topic.intro, *indented(shown), *([more_topics()] if name == GENERAL else [])]


def every_command(examples: Mapping[str, Sequence[str]]) -> list[str]:
    lines = ["Um exemplo de cada coisa que eu faço:"]
    for heading, own in examples.items():
        lines += [title(heading), *indented([" · ".join(map(phrase, own))])]
    return lines


def no_page(typed: str) -> list[str]:
    topic = shortened(typed)
    advice = f"Se for uma regra, pergunte {quoted(f'o que é {topic}?')}."
    return [f"Não há ajuda sobre “{topic}”. {advice}", more_topics()]


def more_topics() -> str:
    first, *others = (name for name in topics() if name != GENERAL)
    return f"Mais exemplos: {quoted(f'ajuda {first}')}, ou {listed([*others, EVERY_COMMAND], 'ou')}."


@cache
def examples() -> dict[str, str]:
    """Those of every topic, and each one folded."""
    return {example: fold(example) for topic in topics().values() for example, _ in topic.examples}


def nearest_examples(line: str, is_playable: Callable[[str], bool]) -> list[str]:
    """The examples most like the line, leaving out those about people who are not at the table."""

    found = process.extract(
        fold(line), examples(), scorer=fuzz.token_set_ratio, score_cutoff=NEAR_ENOUGH, limit=6
    )
    nearest = list(islice((example for _, _, example in found if is_playable(example)), 2))
    return [*(nearest or FIRST_PHRASES[::2]), "ajuda"]
