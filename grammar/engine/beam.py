"""Walks every tagging of a line at once, keeping only the paths that the grammar can continue."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence, Set
from functools import lru_cache, partial
from operator import attrgetter
from typing import Any, NamedTuple

from grammar.engine.automaton import END, REMEMBERED, Automaton, Needs, Stack
from grammar.engine.starts import CUES
from grammar.lexing.lexicon import AUXILIARY, SKIPPED
from grammar.lexing.sentence import Sentence
from grammar.lexing.spans import FREE_SPANS
from grammar.lexing.tagging import FILLER, Tagger
from grammar.lexing.tags import Tag

PATHS_PER_STATE = 4
PATHS_PER_WORD = 400
LOOSE_PATHS_PER_WORD = 48
LOOSE_MARGIN = 40  # how much dearer than the cheapest at its word
MOST_DOUBTS = 2
BARE_NAMES = ("person_alone", "entry_alone")
# An order beats a title ("teste de Sorte" rolls), and any other rule beats a free description.
_LAST_RESORTS = {**dict.fromkeys(BARE_NAMES, 3), "describe": 8}
GAP = 3  # for each stretch left out in the middle of a clause

_BEFORE_AN_INFINITIVE = ("FILLER", "SELF", "_REFLEXIVE", "CLITIC", "_ME_AS_OBJECT")
# Nothing may be left out after these: they belong to the very next word.
_BINDING = frozenset((
    "_FOR", "_TO", "_OF", "_WHOSE", "_AT", "_IN", "_WITH", "_BY_WAY_OF", "_BY_TRAIT", "_AND", "_ALSO",
    "_LIST_COMMA", "_AND_NUMBER", "_BECAUSE", "_SEEKING", "_AGAINST", "_INTERVAL", "_INTERVAL_TO", "_D",
    "PLUS", "MINUS", "MEMBERS", "ORDINAL", "THEN", "_GLUE", "MY", "_MY", "CURRENCY", "_PIERCING",
))  # fmt: skip
_NO_PART = SKIPPED | {"THEN"}
_AT_THE_END = frozenset((END,))
_OF_A_THING = ("NOUN", "BARE_NOUN", "QUALIFIER", "MAKE", "SERIAL")  # only right after a word that is taken
_LOOSE_SPANS = ("NEW_NAME", "ITEM", "LABEL", "NOTE", "PHRASE", "COUNTED", "OWN_SKILL", "TITLE", *_OF_A_THING)
# A word left out of these would be lost from a sheet.
_KEPT_WHOLE = (
    "sheets", "draft_fill", "d100_fill", "rest_of_sheet", "mixed_list", "stock_list", "armed", "shares",
    "tally",
)  # fmt: skip
_COST, _TERMINAL = attrgetter("cost"), attrgetter("terminal")


class Rules(NamedTuple):
    clauses: tuple[str, ...]
    whole_lines: tuple[str, ...] = ()
    sequels: Mapping[str, tuple[str, ...]] = {}  # clauses that only make sense after their key
    in_context: tuple[str, ...] = ()


class Path(NamedTuple):
    cost: int = 0
    tags: tuple[Tag, ...] = ()
    rules: tuple[str, ...] = ()  # one for each clause begun
    stack: Stack = ()  # empty between clauses, where any of them may begin
    auxiliary: Tag | None = None  # still waiting for its infinitive
    last: str = ""  # the terminal that the grammar last took, or "" once a word has been left out since
    gist: int = 0  # a hash of all that the grammar has taken
    guesses: tuple[Hashable, ...] = ()  # the values of its corrections and free spans

    @property
    def taken(self) -> list[Tag]:
        """What the grammar itself got."""
        return [tag for tag in self.tags if tag.terminal and tag.terminal not in _NO_PART]

    @property
    def skips(self) -> bool:
        return not all(map(_TERMINAL, self.tags))

    @property
    def doubts(self) -> int:
        return sum(tag.doubtful for tag in self.tags)

    @property
    def is_guessing(self) -> bool:
        """Free text at its tip swallows anything, so it proves no progress."""
        return self.last in FREE_SPANS and self.last != "NEW_NAME"


_WordTags = tuple[dict[str, list[Tag]], list[Tag]]  # by terminal; and those that no rule has to take
_Move = tuple[Tag, str, Stack]  # with the rule that it begins, if any, and the stack after it
_path: Callable[[tuple[object, ...]], Path] = partial(tuple.__new__, Path)  # twice as quick as `Path(...)`


class Walk:
    """`paths[n]` holds the ways to read the first n words.

    A `lenient` walk also takes real words for typos. One with a `sentence` may leave words out. Unless
    the line `is_whole`, more may yet be typed.
    """

    def __init__(
        self,
        automaton: Automaton,
        tagger: Tagger,
        rules: Rules,
        lenient: bool = False,
        sentence: Sentence | None = None,
        is_whole: bool = True,
    ) -> None:
        self._automaton, self._tagger, self._rules = automaton, tagger, rules
        self._lenient, self._sentence = lenient, sentence
        self._not_begun = set(_LAST_RESORTS if sentence else ())
        self._own: list[dict[str, list[Tag]]] = []  # each word's tags, where the line is whole
        self._next: list[Set[str]] = []
        if is_whole:
            self._look_ahead()
        self._openings: dict[str | None, Mapping[str, Sequence[str]]] = {}
        # Hundreds of paths may stand at one word, and they all ask the same few things of it.
        self._word_tags: dict[tuple[bool, bool, bool], _WordTags] = {}
        self._possible: set[str] | None = None
        self._possible_at = 0
        self._needs_met: Needs | None = None
        self.paths: list[list[Path]] = [[Path()], *([] for _ in tagger.words)]
        for at, paths in enumerate(self.paths[:-1]):
            if paths:
                self.paths[at] = self._pruned(paths)
                self._word_tags = {}
                self._extend(at)

    def _pruned(self, paths: list[Path]) -> list[Path]:
        return _promising(paths) if self._sentence else self._fewest(paths)

    def _fewest(self, paths: list[Path]) -> list[Path]:
        return _cheapest(paths, PATHS_PER_WORD)

    def _spans(self) -> Iterable[str]:
        return _LOOSE_SPANS if self._sentence else FREE_SPANS

    def _may_span(self, path: Path) -> bool:
        return not path.auxiliary

    def _allowed(self, tags: list[Tag], after_a_gap: bool) -> list[Tag]:
        sentence = self._sentence
        return [tag for tag in tags if sentence.allows(tag, after_a_gap)] if sentence else tags

    def _look_ahead(self) -> None:
        """A clause is not begun that the rest of the line could never finish, nor a dead end entered."""
        tagger = self._tagger
        own = self._own = [_by_terminal(tagger.tags(at, self._lenient)) for at in range(len(tagger.words))]
        for rule, (least, cues) in CUES.items():
            if len(own) - sum(map(cues.isdisjoint, own)) < least:
                self._not_begun.add(rule)
        if self._sentence:
            return  # any word may come next, where others may be left out
        self._next = [*(one.keys() for one in own), _AT_THE_END]
        for at in reversed(range(len(own))):
            for name in filter(own[at].__contains__, _NO_PART):
                beyond = [_AT_THE_END] if name == "THEN" else [self._next[tag.end] for tag in own[at][name]]
                self._next[at] = frozenset(self._next[at]).union(*beyond)

    def complete(self) -> list[Path]:
        """The readings of the whole line, cheapest first."""
        return _cheapest(
            [path for path in self.paths[-1] if self._may_end(path)], PATHS_PER_WORD, 2 * PATHS_PER_STATE
        )

    def settled(self, at: int) -> list[Path]:
        return [path for path in self.paths[at] if not path.is_guessing]

    def furthest(self) -> int:
        """How many words the grammar can follow."""
        return next(filter(self.settled, reversed(range(len(self.paths)))))

    def accepted(self, paths: Sequence[Path]) -> set[str]:
        """The terminals that any of the paths can take next."""
        between_clauses = {path.rules[-1:]: path for path in paths if not path.stack}
        within = self._automaton.accepted(path.stack for path in paths if path.stack)
        return within.union(*map(self._openers, between_clauses.values()))

    def _openers(self, path: Path) -> Mapping[str, Sequence[str]]:
        if (before := path.rules[-1] if path.rules else None) not in self._openings:
            more = self._rules.sequels.get(before, ()) if before else self._rules.whole_lines
            self._openings[before] = self._automaton.openers(
                self._rules.in_context, self._rules.clauses, more
            )
        return self._openings[before]

    def _tags(self, at: int, lenient: bool, after_a_gap: bool, awaits_infinitive: bool) -> _WordTags:
        if (key := (lenient, after_a_gap, awaits_infinitive)) not in self._word_tags:
            if self._own and lenient == self._lenient and not (self._sentence or awaits_infinitive):
                by_terminal = self._own[at]
            else:
                tags = self._allowed(self._tagger.tags(at, lenient), after_a_gap)
                if awaits_infinitive:
                    tags = [tag for tag in tags if tag.intended or tag.terminal in _BEFORE_AN_INFINITIVE]
                by_terminal = _by_terminal(tags)
            spare: list[Tag] = []
            for name in filter(_NO_PART.__contains__, by_terminal):
                spare += by_terminal[name]
            self._word_tags[key] = by_terminal, spare
        return self._word_tags[key]

    def _extend(self, at: int) -> None:
        moves: dict[object, list[_Move]] = {}
        for path in self.paths[at]:
            cost, tags, rules, stack, auxiliary, last, gist, guesses = path
            mood = (self._lenient and path.doubts < MOST_DOUBTS, not last, bool(auxiliary))
            if (key := (stack or rules[-1:], mood)) not in moves:
                moves[key] = self._moves(path, at, self._tags(at, *mood))
            for tag, begun, after in moves[key]:
                self._add(path, tag, begun, after)
            if self._sentence and not auxiliary and self._may_leave_out(path):
                price = FILLER + self._sentence.weights[at] + GAP * bool(stack and last)
                tags = (*tags, _left_out(at, price))
                self.paths[at + 1].append(_path((cost + price, tags, rules, stack, None, "", gist, guesses)))

    def _moves(self, path: Path, at: int, tags: _WordTags) -> list[_Move]:
        automaton, stack, (by_terminal, spare) = self._automaton, path.stack, tags
        accepted: Mapping[str, Any] = automaton.row(stack[-1]) if stack else self._openers(path)
        names = list(filter(accepted.__contains__, by_terminal))
        if (not stack or _takes_a_span(automaton, stack[-1])) and self._may_span(path):
            names += filter(accepted.__contains__, self._spans_after(path))
        possible = self._possible_from(at, bool(path.rules)) if self._own and not stack else None
        moves: list[_Move] = []
        for name in names:
            rules = ("",) if stack else accepted[name]
            for rule in rules if possible is None else filter(possible.__contains__, rules):
                if after := automaton.step(stack or automaton.start(rule), name):
                    for tag in by_terminal.get(name) or self._tagger.free_tags(at, name):
                        if self._leads_on(after[-1], tag.end):
                            moves.append((tag, rule, after))
        for tag in spare:
            if tag.terminal in accepted:
                continue
            if tag.terminal == "THEN":
                if self._may_end(path) and path.rules[-1] not in self._rules.whole_lines:
                    moves.append((tag, "", ()))
            elif not stack or self._leads_on(stack[-1], tag.end):
                moves.append((tag, "", stack))
        return moves

    def _leads_on(self, state: int, at: int) -> bool:
        if not self._next or not self._automaton.row(state).keys().isdisjoint(self._next[at]):
            return True
        return at < len(self._own) and _takes_a_span(self._automaton, state)

    def _spans_after(self, path: Path) -> Iterable[str]:
        is_after_a_gap = self._sentence and not path.last
        return (one for one in self._spans() if one not in _OF_A_THING) if is_after_a_gap else self._spans()

    def _possible_from(self, at: int, is_later: bool) -> set[str]:
        """Less is left for a later clause. After mere fillers, the first clause's answer serves."""
        if self._possible is None or (is_later and self._possible_at != at):
            self._possible_at = at
            ahead = frozenset(self._spans()).union(*self._own[at:])
            self._needs_met = self._automaton.possible(ahead, self._needs_met)
            clauses = " ".join(self._needs_met.values()).split()
            self._possible = set(clauses).difference(self._not_begun)
        return self._possible

    def _may_leave_out(self, path: Path) -> bool:
        if not path.stack:
            return True
        return path.last not in _BINDING and (path.rules[-1] not in _KEPT_WHOLE or path.last == "CREATE")

    def _may_end(self, path: Path) -> bool:
        return bool(path.stack and not path.auxiliary and self._automaton.step(path.stack, END))

    def _add(self, path: Path, tag: Tag, begun: str, stack: Stack) -> None:
        cost, tags, rules, _, auxiliary, last, gist, guesses = path
        terminal = tag.terminal
        if auxiliary and tag.intended:
            tag, auxiliary = tag._replace(value=auxiliary.value), None
        elif tag.only_intended:
            return
        if terminal == AUXILIARY:
            auxiliary = tag
        elif terminal not in SKIPPED:
            last, gist = terminal, hash((gist, terminal, tag.start))
        if tag.correction or terminal in FREE_SPANS:
            guesses = (*guesses, tag.value)
        if begun:
            cost, rules = cost + _LAST_RESORTS.get(begun, 0), (*rules, begun)
        longer = (cost + tag.cost, (*tags, tag), rules, stack, auxiliary, last, gist, guesses)
        self.paths[tag.end].append(_path(longer))


@lru_cache(maxsize=8 * REMEMBERED)
def _takes_a_span(automaton: Automaton, state: int) -> bool:
    return not automaton.row(state).keys().isdisjoint(FREE_SPANS)


def _by_terminal(tags: Iterable[Tag]) -> dict[str, list[Tag]]:
    found: dict[str, list[Tag]] = {}
    for tag in tags:
        if (terminal := tag.terminal) in found:
            found[terminal].append(tag)
        else:
            found[terminal] = [tag]
    return found


@lru_cache(maxsize=512)
def _left_out(at: int, cost: int) -> Tag:
    return Tag("", at, at + 1, None, cost)


def _promising(paths: list[Path]) -> list[Path]:
    ceiling = min(map(_COST, paths), default=0) + LOOSE_MARGIN
    return _cheapest([path for path in paths if path.cost <= ceiling], LOOSE_PATHS_PER_WORD)


def _cheapest(paths: list[Path], most: int, per_state: int = PATHS_PER_STATE) -> list[Path]:
    if len(paths) < 2:
        return paths
    kept: list[Path] = []
    states: dict[object, list[object]] = {}
    for path in sorted(paths, key=_COST):
        _, _, rules, stack, auxiliary, last, gist, guesses = path
        others = states.setdefault((rules, stack), [])
        if len(others) < per_state and (key := (gist, not auxiliary, last, guesses)) not in others:
            others.append(key)
            kept.append(path)
            if len(kept) == most:
                break
    return kept
