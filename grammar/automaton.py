"""The Lark parsers, and a cheap way to ask the phrase parser what it would accept next."""

import gc
import io
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from lark import Lark, Token, Tree
from lark.lexer import Lexer
from lark.parsers.lalr_analysis import Shift

SYNTAX = Path(__file__).parent / "syntax"
END = "$END"

Stack = tuple[int, ...]


class _Tagged(Lexer):
    """The words are already tagged when Lark gets them."""

    def __init__(self, configuration: object) -> None:
        pass

    def lex(self, tokens: Any) -> Iterator[Token]:  # type: ignore[override]
        yield from tokens


def whole_grammar(starts: Sequence[str]) -> str:
    files = (file for file in sorted(SYNTAX.glob("*.lark")) if file.stem != "directives")
    # Lark takes far longer over many start symbols than over one that is told which rule to take.
    entry = " | ".join(f"{_selector(rule)} {rule}" for rule in starts)
    texts = [file.read_text("utf-8") for file in files]
    texts += [f"?start: {entry}", f"%declare {' '.join(map(_selector, starts))}"]
    return "\n".join(texts)


def compile_phrases(starts: Sequence[str]) -> bytes:
    gc.disable()  # the tables are millions of small objects, none of them garbage
    try:
        # Without `strict`, Lark settles a shift/reduce conflict silently.
        return _saved(Lark(whole_grammar(starts), parser="lalr", lexer=_Tagged, strict=True))
    finally:
        gc.enable()


def _selector(rule: str) -> str:
    return f"_RULE_{rule.upper()}"


def compile_directives() -> bytes:
    return _saved(Lark((SYNTAX / "directives.lark").read_text("utf-8"), parser="lalr", start="directive"))


def _saved(lark: Lark) -> bytes:
    buffer = io.BytesIO()
    lark.save(buffer)
    return buffer.getvalue()


def restore(compiled: bytes) -> Lark:
    return Lark.load(io.BytesIO(compiled))


class Automaton:
    """Steps through Lark's own LALR table with immutable stacks.

    Equal stacks can then be merged and each step remembered, which copies of an `InteractiveParser` do not
    allow. Only the surviving readings are parsed for real.
    """

    def __init__(self, compiled: bytes) -> None:
        self._lark = restore(compiled)
        self._steps: dict[tuple[Stack, str], Stack | None] = {}
        self._accepts: dict[Stack, frozenset[str]] = {}

    @cached_property
    def _table(self) -> Any:
        interactive = self._lark.parse_interactive("")
        return interactive.parser_state.parse_conf.parse_table

    def begin(self, rule: str) -> Stack:
        stack = self.step((self._table.start_states["start"],), _selector(rule))
        assert stack
        return stack

    def step(self, stack: Stack, terminal: str) -> Stack | None:
        """The stack after the terminal, or None if the grammar has no place for it."""
        if (stack, terminal) not in self._steps:
            self._steps[stack, terminal] = self._feed(stack, terminal)
        return self._steps[stack, terminal]

    def accepts(self, stack: Stack) -> frozenset[str]:
        if stack not in self._accepts:
            candidates = (name for name in self._table.states[stack[-1]] if name.isupper())
            self._accepts[stack] = frozenset(name for name in candidates if self._feed(stack, name))
        return self._accepts[stack]

    def parse(self, rule: str, tokens: Sequence[Token]) -> Tree[Token]:
        return self._lark.parse([Token(_selector(rule), ""), *tokens])

    def _feed(self, stack: Stack, terminal: str) -> Stack | None:
        states = self._table.states
        while entry := states[stack[-1]].get(terminal):
            action, target = entry
            if action is Shift:
                return (*stack, target)
            stack = stack[: len(stack) - len(target.expansion)]
            stack = (*stack, states[stack[-1]][target.origin.name][1])
            if terminal == END and stack[-1] in self._table.end_states.values():
                return stack
        return None
