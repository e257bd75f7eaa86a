"""Runs the stat-block grammar on a folded copy of the text, whose offsets are those of the original."""

from functools import cache, lru_cache
from pathlib import Path

from lark import Lark, ParseTree, Token

from grammar.lexing.scanner import fold

GRAMMAR = Path(__file__).with_name("stat_block.lark")


@cache
def _parser(start: str) -> Lark:
    return Lark(GRAMMAR.read_text("utf-8"), parser="lalr", start=start, propagate_positions=start != "page")


def _folded(char: str) -> str:
    if char.isdigit() and not char.isascii():  # a superscript or another script's digit is no figure
        return "?"
    return plain if char != "\n" and len(plain := fold(char)) == 1 else char


def _flat(text: str) -> str:
    return text.translate({ord(char): _folded(char) for char in set(text)})


def parse_page(text: str) -> ParseTree:
    return _parser("page").parse(_flat(text))


@lru_cache(maxsize=256)
def parse(text: str, start: str) -> ParseTree:
    """A part of a page, where a line end is only a space."""
    return _parser(start).parse(_flat(text).replace("\n", " "))


def span(node: ParseTree | Token) -> slice:
    place = node if isinstance(node, Token) else node.meta
    return slice(place.start_pos, place.end_pos)


def unwrapped(text: str) -> str:
    """One line. A hyphen at a line's end goes, unless it looks like part of a name."""
    first, *others = (" ".join(line.split()) for line in text.strip().split("\n"))
    parts = [first]
    for line in filter(None, others):
        last = parts[-1].rpartition(" ")[2]
        if not (last.endswith("-") and last[-2:-1].isalpha() and line[0].isalpha()):
            line = f" {line}"
        elif line[0].islower() and "-" not in last[:-1] + line.partition(" ")[0]:
            parts[-1] = parts[-1][:-1]
        parts.append(line)
    return "".join(parts)
