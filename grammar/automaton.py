"""The Lark parsers, and a cheap way to ask the phrase parser what it would accept next."""

import gc
import io
import marshal
import pickle
import sys
import zlib
from array import array
from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache
from itertools import accumulate
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, cast

from lark import Lark, Token, Tree
from lark.grammar import NonTerminal, Rule, RuleOptions, Terminal
from lark.lexer import Lexer
from lark.load_grammar import Grammar, load_grammar
from lark.parse_tree_builder import ParseTreeBuilder
from lark.parsers.lalr_analysis import IntParseTable, Reduce, Shift
from lark.parsers.lalr_parser_state import ParseConf, ParserState

SYNTAX = Path(__file__).parent / "syntax"
END = "$END"

K = TypeVar("K")
V = TypeVar("V")
Stack = tuple[int, ...]
# For each symbol, the state to shift to; or, below zero, the complement of the rule to reduce by.
Row = dict[str, int]
_SHARED: dict[Any, Any] = {}


class _OnDemand(dict[K, V]):
    def __init__(self, make: Callable[[K], V]) -> None:
        self._make = make

    def __missing__(self, key: K) -> V:
        value = self[key] = self._make(key)
        return value


class _Tagged(Lexer):
    """The words are already tagged when Lark gets them."""

    def __init__(self, configuration: object) -> None:
        pass

    def lex(self, tokens: Any) -> Any:  # type: ignore[override]
        yield from tokens


class _Table(NamedTuple):
    """Lark's LALR table, flat, so that a line unpacks only the states that it passes through."""

    symbols: list[str]
    bounds: "array[int]"  # where each state's cells begin
    keys: "array[int]"  # each cell's place in `symbols`
    actions: "array[int]"
    rules: list[bytes]
    shapes: list[tuple[str, int]]  # each rule's name and length
    first: int
    last: int

    def row(self, state: int) -> Row:
        cells = slice(self.bounds[state], self.bounds[state + 1])
        return dict(zip(map(self.symbols.__getitem__, self.keys[cells]), self.actions[cells], strict=True))


class Compiled(NamedTuple):
    """One clause's parser. Its table stays packed until a line needs it."""

    table: bytes
    openers: tuple[str, ...]
    needs: tuple[tuple[str, ...], ...]  # the smallest sets of terminals that make a whole clause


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
    was_collecting = gc.isenabled()
    gc.disable()  # a table is a great many small objects, none of them garbage until it is packed
    try:
        grammar = _grammar(starts)
        compiled = {}
        for start in starts:
            compiled[start] = _compiled(_lark(grammar, start), start)
            gc.collect(0)
        return compiled
    finally:
        if was_collecting:
            gc.enable()


def _grammar(starts: Sequence[str]) -> Grammar:
    files = (file for file in sorted(SYNTAX.glob("*.lark")) if file.stem != "directives")
    grammar, _ = load_grammar("\n".join(file.read_text("utf-8") for file in files), "<phrases>", [], False)  # type: ignore[no-untyped-call]
    terminals, rules, _ = grammar.compile(list(starts), set())
    return _Part(terminals, rules)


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


def _lark(grammar: Grammar, start: str) -> Lark:
    # Without `strict`, Lark settles a shift/reduce conflict silently.
    return Lark(grammar, parser="lalr", lexer=_Tagged, start=start, strict=True)


def _compiled(lark: Lark, start: str) -> Compiled:
    source = lark.parse_interactive("").parser_state.parse_conf.parse_table
    rows = [source.states[state] for state in range(len(source.states))]
    symbols = {symbol: at for at, symbol in enumerate({symbol for row in rows for symbol in row})}
    reductions = {id(rule): ~at for at, rule in enumerate(lark.rules)}
    actions = [to if action is Shift else reductions[id(to)] for row in rows for action, to in row.values()]
    table = _Table(
        [str(symbol) for symbol in symbols],
        array("i", accumulate(map(len, rows), initial=0)),
        array("h", [symbols[symbol] for row in rows for symbol in row]),
        array("h", actions),
        [_packed(rule) for rule in lark.rules],
        [(sys.intern(str(rule.origin.name)), len(rule.expansion)) for rule in lark.rules],
        source.start_states[start],
        source.end_states[start],
    )
    openers = tuple(sys.intern(str(symbol)) for symbol in rows[table.first] if symbol.isupper())
    needs = tuple(tuple(map(sys.intern, one)) for one in _needs(lark.rules, start))
    return Compiled(zlib.compress(pickle.dumps(table), 3), openers, needs)


def _packed(rule: Any) -> bytes:
    """All that shapes its tree, in much less room than a pickle."""
    symbols = [(str(one.name), bool(one.filter_out) if one.is_term else None) for one in rule.expansion]
    options = rule.options
    shaping = (options.keep_all_tokens, options.expand1, options.empty_indices)
    names = (name and str(name) for name in (rule.origin.name, rule.alias, options.template_source))
    return marshal.dumps((*names, symbols, *shaping))


def _unpacked(packed: bytes) -> Rule:
    origin, alias, template, symbols, keeps_tokens, is_inlined, gaps = marshal.loads(packed)
    expansion = [NonTerminal(name) if hidden is None else Terminal(name, hidden) for name, hidden in symbols]
    options = RuleOptions(keeps_tokens, is_inlined, template_source=template, empty_indices=gaps)
    return Rule(NonTerminal(origin), expansion, alias=alias, options=options)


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
        table: _Table = pickle.loads(zlib.decompress(compiled.table))
        # Clauses have most of these in common, so one copy of each is kept.
        table.symbols[:] = map(sys.intern, table.symbols)
        table.rules[:] = (_SHARED.setdefault(rule, rule) for rule in table.rules)
        table.shapes[:] = (_SHARED.setdefault(shape, shape) for shape in table.shapes)
        self._rows, self._shapes, self._last = _OnDemand(table.row), table.shapes, table.last
        self.start: Stack = (table.first,)
        self._steps: dict[tuple[Stack, str], Stack | None] = {}
        self._accepted = _OnDemand(self._accepts)
        self._configuration = _configuration(table, self._rows)

    def parse(self, tokens: Sequence[Token]) -> Tree[Token]:
        state = ParserState(self._configuration, cast(Any, None))  # no lexer: the tokens are fed
        for token in tokens:
            state.feed_token(token)
        return cast(Tree[Token], state.feed_token(Token(END, ""), is_end=True))

    def row(self, stack: Stack) -> Row:
        """It has all that the stack accepts, and perhaps more."""
        return self._rows[stack[-1]]

    def accepts(self, stack: Stack) -> frozenset[str]:
        return self._accepted[stack]

    def _accepts(self, stack: Stack) -> frozenset[str]:
        return frozenset(name for name in self._rows[stack[-1]] if name.isupper() and self._feed(stack, name))

    def step(self, stack: Stack, terminal: str) -> Stack | None:
        """The stack after the terminal, or None if the grammar has no place for it."""
        if terminal not in self._rows[stack[-1]]:
            return None
        if (key := (stack, terminal)) not in self._steps:
            self._steps[key] = self._feed(stack, terminal)
        return self._steps[key]

    def _feed(self, stack: Stack, terminal: str) -> Stack | None:
        while (action := self._rows[stack[-1]].get(terminal)) is not None:
            if action >= 0:
                return (*stack, action)
            name, length = self._shapes[~action]
            stack = stack[: len(stack) - length]
            target = self._rows[stack[-1]][name]
            stack = (*stack, target)
            if terminal == END and target == self._last:
                return stack
        return None


def _configuration(table: _Table, rows: Mapping[int, Row]) -> ParseConf[int]:
    """What Lark's parser runs on. `Lark.load` would take longer over the whole table than a line may."""
    rules = _OnDemand[int, Rule](lambda at: _unpacked(table.rules[at]))

    def actions(state: int) -> Any:
        row = rows[state]
        return _OnDemand[str, Any](
            lambda symbol: (Shift, to) if (to := row[symbol]) >= 0 else (Reduce, rules[~to])
        )

    def tree_builder(rule: Rule) -> Any:
        return cast(Any, ParseTreeBuilder)([rule], Tree, maybe_placeholders=True).create_callback()[rule]

    callbacks: Any = _OnDemand(tree_builder)
    callbacks[rules[0]] = tree_builder(rules[0])  # given no callbacks at all, Lark would build no tree
    states = cast(Any, IntParseTable)(_OnDemand(actions), {"": table.first}, {"": table.last})
    return ParseConf(states, callbacks, "")


class Automaton:
    def __init__(self, compiled: Mapping[str, Compiled]) -> None:
        self._compiled = compiled
        self.machine = cache(lambda rule: Machine(compiled[rule]))
        self.openers = cache(self._openers)
        self._needed = cache(lambda rule: frozenset[str]().union(*compiled[rule].needs))
        # Keyed by tuples, which take a fifth of the memory of sets.
        self._has_enough = lru_cache(512)(
            lambda rule, held: any(map(set(held).issuperset, compiled[rule].needs))
        )
        self._grammar = cache(lambda: _grammar(tuple(compiled)))
        self.lark = cache(lambda rule: _lark(self._grammar(), rule))  # built anew, to check a table against

    def _openers(self, rules: tuple[str, ...]) -> dict[str, list[str]]:
        """For each terminal, the rules that it may begin."""
        found: dict[str, list[str]] = {}
        for rule in rules:
            for terminal in self._compiled[rule].openers:
                found.setdefault(terminal, []).append(rule)
        return found

    def is_possible(self, rule: str, terminals: frozenset[str]) -> bool:
        return self._has_enough(rule, tuple(sorted(terminals & self._needed(rule))))

    def parse(self, rule: str, tokens: Sequence[Token]) -> Tree[Token]:
        return self.machine(rule).parse(tokens)
