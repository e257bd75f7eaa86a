"""The Lark parsers, and a cheap way to ask the phrase parser what it would accept next."""

import gc
import io
import pickle
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from lark import Lark, Token, Tree
from lark.lexer import Lexer
from lark.load_grammar import Grammar, load_grammar
from lark.parsers.lalr_analysis import Shift

SYNTAX = Path(__file__).parent / "syntax"
END = "$END"

Stack = tuple[int, ...]
# For each symbol, the state to shift to, or the rule to reduce by as its name and length.
Row = dict[str, int | tuple[str, int]]


class _Tagged(Lexer):
    """The words are already tagged when Lark gets them."""

    def __init__(self, configuration: object) -> None:
        pass

    def lex(self, tokens: Any) -> Any:  # type: ignore[override]
        yield from tokens


@dataclass(frozen=True)
class Compiled:
    """One clause's parser. Its parts stay packed until a line needs them."""

    parser: bytes
    table: bytes
    openers: frozenset[str]
    needs: tuple[frozenset[str], ...]  # the smallest sets of terminals that make a whole clause


def _saved(lark: Lark) -> bytes:
    buffer = io.BytesIO()
    lark.save(buffer)
    return buffer.getvalue()


def restore(compiled: bytes) -> Lark:
    return Lark.load(io.BytesIO(compiled))


def compile_directives() -> bytes:
    return _saved(Lark((SYNTAX / "directives.lark").read_text("utf-8"), parser="lalr", start="directive"))


def compile_phrases(starts: Sequence[str]) -> dict[str, Compiled]:
    """A parser for each clause, so that two never conflict and a line loads only those that it could be."""
    files = (file for file in sorted(SYNTAX.glob("*.lark")) if file.stem != "directives")
    grammar, _ = load_grammar("\n".join(file.read_text("utf-8") for file in files), "<phrases>", [], False)  # type: ignore[no-untyped-call]
    gc.disable()  # the tables are millions of small objects, none of them garbage
    try:
        terminals, rules, _ = grammar.compile(list(starts), set())
        return {start: _compiled(_Part(terminals, rules), start) for start in starts}
    finally:
        gc.enable()


class _Part(Grammar):
    """Hands Lark the rules that one clause reaches, so that the whole text is expanded only once."""

    def __init__(self, terminals: Any, rules: Sequence[Any]) -> None:
        self._terminals, self._rules = terminals, rules

    def compile(self, start: Any, terminals_to_keep: Any) -> Any:
        by_name: dict[str, list[Any]] = {}
        for rule in self._rules:
            by_name.setdefault(rule.origin.name, []).append(rule)
        reached = list(start)
        for name in reached:
            used = {
                symbol.name: None for rule in by_name[name] for symbol in rule.expansion if not symbol.is_term
            }
            reached += [one for one in used if one not in reached]
        return self._terminals, [rule for name in reached for rule in by_name[name]], []


def _compiled(grammar: Grammar, start: str) -> Compiled:
    # Without `strict`, Lark settles a shift/reduce conflict silently.
    lark = Lark(grammar, parser="lalr", lexer=_Tagged, start=start, strict=True)
    table = lark.parse_interactive("").parser_state.parse_conf.parse_table
    rows: dict[int, Row] = {
        state: {
            sys.intern(str(symbol)): target
            if action is Shift
            else (sys.intern(str(target.origin.name)), len(target.expansion))
            for symbol, (action, target) in row.items()
        }
        for state, row in table.states.items()
    }
    first, last = table.start_states[start], table.end_states[start]
    openers = frozenset(symbol for symbol in rows[first] if symbol.isupper())
    return Compiled(_saved(lark), pickle.dumps((rows, first, last)), openers, _needs(lark.rules, start))


def _needs(rules: Sequence[Any], start: str) -> tuple[frozenset[str], ...]:
    found: dict[str, list[frozenset[str]]] = {rule.origin.name: [] for rule in rules}
    is_growing = True
    while is_growing:
        is_growing = False
        for rule in sorted(rules, key=lambda rule: len(rule.expansion)):
            sets = [frozenset[str]()]
            for symbol in rule.expansion:
                options = [frozenset([str(symbol.name)])] if symbol.is_term else found[symbol.name]
                sets = [one | other for one in sets for other in options]
                sets = [one for one in sets if not any(map(one.issuperset, found[rule.origin.name]))]
            for one in sets:
                if not any(map(one.issuperset, known := found[rule.origin.name])):
                    known[:] = [*(other for other in known if not other.issuperset(one)), one]
                    is_growing = True
    return tuple(found[start])


class Machine:
    """Steps through one of Lark's own LALR tables with immutable stacks.

    Equal stacks can then be merged and each step remembered, which copies of an `InteractiveParser` do not
    allow. Only the surviving readings are parsed for real.
    """

    def __init__(self, compiled: Compiled) -> None:
        self._rows: dict[int, Row]
        self._rows, first, self._last = pickle.loads(compiled.table)
        self.start: Stack = (first,)
        self._steps: dict[tuple[Stack, str], Stack | None] = {}

    def row(self, stack: Stack) -> Row:
        """It has all that the stack accepts, and perhaps more."""
        return self._rows[stack[-1]]

    def accepts(self, stack: Stack) -> frozenset[str]:
        return frozenset(name for name in self._rows[stack[-1]] if name.isupper() and self.step(stack, name))

    def step(self, stack: Stack, terminal: str) -> Stack | None:
        """The stack after the terminal, or None if the grammar has no place for it."""
        if terminal not in self._rows[stack[-1]]:
            return None
        if (key := (stack, terminal)) not in self._steps:
            self._steps[key] = self._feed(stack, terminal)
        return self._steps[key]

    def _feed(self, stack: Stack, terminal: str) -> Stack | None:
        while (action := self._rows[stack[-1]].get(terminal)) is not None:
            if isinstance(action, int):
                return (*stack, action)
            stack = stack[: len(stack) - action[1]]
            target = self._rows[stack[-1]][action[0]]
            assert isinstance(target, int)
            stack = (*stack, target)
            if terminal == END and target == self._last:
                return stack
        return None


class Automaton:
    def __init__(self, compiled: Mapping[str, Compiled]) -> None:
        self._compiled = compiled
        self.machine = cache(lambda rule: Machine(compiled[rule]))
        self.lark = cache(lambda rule: restore(compiled[rule].parser))
        self.openers = cache(self._openers)

    def _openers(self, rules: tuple[str, ...]) -> dict[str, list[str]]:
        """For each terminal, the rules that it may begin."""
        found: dict[str, list[str]] = {}
        for rule in rules:
            for terminal in self._compiled[rule].openers:
                found.setdefault(terminal, []).append(rule)
        return found

    def is_possible(self, rule: str, terminals: frozenset[str]) -> bool:
        return any(map(terminals.issuperset, self._compiled[rule].needs))

    def parse(self, rule: str, tokens: Sequence[Token]) -> Tree[Token]:
        return self.lark(rule).parse(tokens)
