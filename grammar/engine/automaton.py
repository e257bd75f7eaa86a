"""Runs the clauses' LALR tables: quickly, to ask what may come next, and through Lark, to build."""

from array import array
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, lru_cache, reduce
from itertools import count
from operator import or_
from typing import Any, NamedTuple, TypeVar, cast

from lark import Token, Tree
from lark.grammar import NonTerminal, Rule, RuleOptions, Terminal
from lark.parse_tree_builder import ParseTreeBuilder
from lark.parsers.lalr_analysis import IntParseTable, Reduce, Shift
from lark.parsers.lalr_parser_state import ParseConf, ParserState
from msgspec import msgpack

END = "$END"
_LAST_TOKEN = Token(END, "")
# In what a clause needs, these stand for one another, or every rule would multiply by their number.
ALIKE = {
    **dict.fromkeys(
        ("GROUP", "MEMBERS", "EVERYONE", "I", "ME", "PRONOUN", "OF_PRONOUN", "AT_PRONOUN"), "PERSON"
    ),
    **dict.fromkeys(("BURDEN", "LUCK"), "RESOURCE"),
    **dict.fromkeys(("SUPPLY", "POTION"), "GOODS"),
    "MINUS": "PLUS",
}
# Every cache here has a bound, because a long evening would unpack tens of megabytes.
REMEMBERED = 1024

K = TypeVar("K")
V = TypeVar("V")
Stack = tuple[int, ...]
Terminals = int  # a set, with a bit for each place in `Tables.terminals`
Needs = Mapping[tuple[str, ...], str]  # terminals, to the clauses that they make, with spaces between
Row = dict[str, int]  # each symbol's place among a state's actions


class Clause(NamedTuple):
    first: int
    last: int


class Tables(NamedTuple):
    """Lark's table for each clause, end to end and flat, so that a line unpacks only the states it meets."""

    clauses: dict[str, Clause]  # every rule that a reading may begin with; on a tie the earlier wins
    chained: tuple[str, ...]  # those that may follow one another in a line
    whole_lines: tuple[str, ...]
    terminals: list[str]
    symbols: list[str]  # the terminals, and then the rules' names
    layouts: list[bytes]  # a row's places in `symbols`, as 16-bit numbers. Many states share one
    layout_of: "array[int]"  # each state's
    bounds: "array[int]"  # where each state's actions begin
    # The state to shift to; or, below zero, the complement of the rule to reduce by.
    actions: "array[int]"
    rules: list[bytes]
    origins: "array[int]"  # each rule's place in `symbols`
    lengths: "array[int]"
    # Each smallest set of terminals that makes a whole clause, filed under the rarest of them.
    needs: Mapping[str, Needs]


def packed_rule(rule: Any) -> bytes:
    """All that shapes its tree, in much less room than a pickle."""
    symbols = [(str(one.name), bool(one.filter_out) if one.is_term else None) for one in rule.expansion]
    options = rule.options
    shaping = (options.keep_all_tokens, options.expand1, options.empty_indices)
    names = (name and str(name) for name in (rule.origin.name, rule.alias, options.template_source))
    return msgpack.encode((*names, symbols, *shaping))


class _Rule(Rule):
    """Lark looks a rule up at each reduction, and its own hash is slow."""

    __slots__ = ()
    __hash__, __eq__ = object.__hash__, object.__eq__


def _unpacked_rule(packed: bytes) -> Rule:
    origin, alias, template, symbols, keeps_tokens, is_inlined, gaps = msgpack.decode(packed)
    expansion = [NonTerminal(name) if hidden is None else Terminal(name, hidden) for name, hidden in symbols]
    options = RuleOptions(keeps_tokens, is_inlined, template_source=template, empty_indices=tuple(gaps))
    return _Rule(NonTerminal(origin), expansion, alias=alias, options=options)


class _Computed(dict[K, V]):
    """A function, where Lark's parser expects a dictionary."""

    __slots__ = ("_compute",)

    def __init__(self, compute: Callable[[K], V]) -> None:
        self._compute = compute

    def __missing__(self, key: K) -> V:
        if len(self) == 8 * REMEMBERED:
            self.clear()
        value = self[key] = self._compute(key)
        return value

    def __bool__(self) -> bool:
        return True  # Lark would take an empty one for no callbacks


class Automaton:
    """Steps through Lark's own tables with immutable stacks.

    Equal stacks can then be merged and each step remembered, which copies of an `InteractiveParser` do not
    allow. Only the surviving readings are parsed for real.
    """

    def __init__(self, tables: Tables, build: Callable[[str, list[Any]], Any] = Tree) -> None:
        self._tables, self._build = tables, build
        self._callbacks = _Computed(self._callback_of)
        self._bits = {name: 1 << place for place, name in enumerate(tables.terminals)}
        self._last_states = {clause.last for clause in tables.clauses.values()}
        rows = lru_cache(4 * REMEMBERED)(self._row_of)
        self.row = lru_cache(16 * REMEMBERED)(lambda state: rows(tables.layout_of[state]))
        self.step = lru_cache(16 * REMEMBERED)(self._step)
        self.openers, self._openers_of = cache(self._openers), cache(self._openers_of_a_group)
        self._actions = _Computed(self._actions_of)
        self._configuration = cache(self._configuration_of)
        self._accepts = lru_cache(2 * REMEMBERED)(self._accepted_after)
        self._rule = lru_cache(4 * REMEMBERED)(lambda place: _unpacked_rule(tables.rules[place]))

    def start(self, rule: str) -> Stack:
        return (self._tables.clauses[rule].first,)

    def _row_of(self, layout: int) -> Row:
        """It has all that a stack ending in such a state accepts, and perhaps more."""
        names = map(self._tables.symbols.__getitem__, memoryview(self._tables.layouts[layout]).cast("H"))
        return dict(zip(names, count(), strict=False))

    def _action(self, state: int, symbol: str) -> int:
        return self._tables.actions[self._tables.bounds[state] + self.row(state)[symbol]]

    def _reduced(self, stack: Stack, rule: int) -> Stack:
        tables = self._tables
        stack = stack[: len(stack) - tables.lengths[rule]]
        return (*stack, self._action(stack[-1], tables.symbols[tables.origins[rule]]))

    def _step(self, stack: Stack, terminal: str) -> Stack | None:
        """The stack after the terminal, or None if the grammar has no place for it."""
        while terminal in self.row(stack[-1]):
            if (action := self._action(stack[-1], terminal)) >= 0:
                return (*stack, action)
            stack = self._reduced(stack, ~action)
            if terminal == END and stack[-1] in self._last_states:
                return stack
        return None

    def accepted(self, stacks: Iterable[Stack]) -> set[str]:
        """The terminals that any of the stacks can take next."""
        found = reduce(or_, map(self._accepts, stacks), 0)
        return {name for name, bit in self._bits.items() if bit & found} if found else set()

    def _accepted_after(self, stack: Stack) -> Terminals:
        found = self._bits[END] if stack[-1] in self._last_states else 0
        reductions: dict[int, Terminals] = {}
        first = self._tables.bounds[stack[-1]]
        for name, place in self.row(stack[-1]).items():
            if (action := self._tables.actions[first + place]) >= 0:
                found |= self._bits.get(name, 0)
            else:
                reductions[action] = reductions.get(action, 0) | self._bits[name]
        for action, terminals in reductions.items():
            found |= terminals & self._accepts(self._reduced(stack, ~action))
        return found

    def _openers(self, *groups: tuple[str, ...]) -> dict[str, tuple[str, ...]]:
        """For each terminal, the rules that it may begin."""
        found: dict[str, tuple[str, ...]] = {}
        for group in groups:
            found |= {name: found.get(name, ()) + rules for name, rules in self._openers_of(group).items()}
        return found

    def _openers_of_a_group(self, rules: tuple[str, ...]) -> dict[str, tuple[str, ...]]:
        found: dict[str, list[str]] = {}
        for rule in rules:
            for name in self.row(self._tables.clauses[rule].first).keys() & self._bits.keys():
                found.setdefault(name, []).append(rule)
        return {name: tuple(begun) for name, begun in found.items()}

    def possible(self, terminals: frozenset[str], among: Needs | None = None) -> Needs:
        """The ways to make a clause whole of these. `among` is the answer for more of them, if known."""
        terminals = terminals.union(map(ALIKE.__getitem__, ALIKE.keys() & terminals))
        tried = filter(None, map(self._tables.needs.get, terminals)) if among is None else [among]
        return {need: filed[need] for filed in tried for need in filter(terminals.issuperset, filed)}

    def _node(self, name: str, children: list[Any]) -> Any:
        """Lark splices the children of a rule that begins with "_" into its parent."""
        return Tree(name, children) if name[0] == "_" else self._build(name, children)

    def _callback_of(self, rule: Rule) -> Any:
        return cast(Any, ParseTreeBuilder)([rule], self._node, maybe_placeholders=True).create_callback()[
            rule
        ]

    def _actions_of(self, state: int) -> _Computed[str, Any]:
        def action(name: str) -> tuple[object, object]:
            return (Shift, to) if (to := self._action(state, name)) >= 0 else (Reduce, self._rule(~to))

        return _Computed(action)

    def _configuration_of(self, rule: str) -> ParseConf[int]:
        first, last = self._tables.clauses[rule]
        table = cast(Any, IntParseTable)(self._actions, {rule: first}, {rule: last})
        return ParseConf(table, cast(Any, self._callbacks), rule)

    def parse(self, rule: str, tokens: Sequence[Any]) -> Any:
        """By Lark's parser. `Lark.load` would take longer over a whole table than a line may."""
        state = ParserState(self._configuration(rule), cast(Any, None))  # no lexer: the tokens are fed
        for token in tokens:
            state.feed_token(token)
        return state.feed_token(_LAST_TOKEN, is_end=True)
