"""Walks every tagging of a line at once, keeping only the paths that the grammar can continue."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from grammar.automaton import END, Automaton, Stack
from grammar.lexicon import AUXILIARY, SKIPPED
from grammar.spans import FREE_SPANS
from grammar.tagging import Tag, Tagger

PATHS_PER_STATE = 6
PATHS_PER_WORD = 400
MOST_DOUBTS = 2
BARE_NAMES = ("person_alone", "entry_alone")
_BEFORE_AN_INFINITIVE = ("FILLER", "SELF", "_REFLEXIVE")
BARE_NAME = 3  # an order beats a title: "teste de Sorte" rolls


class Path(NamedTuple):
    cost: int = 0
    tags: tuple[Tag, ...] = ()
    rules: tuple[str, ...] = ()  # one for each clause begun
    stack: Stack = ()  # empty between clauses, where any of them may begin
    auxiliary: Tag | None = None  # still waiting for its infinitive

    @property
    def doubts(self) -> int:
        return sum(tag.doubtful for tag in self.tags)


class Walk:
    """`paths[n]` holds the ways to read the first n words."""

    def __init__(
        self,
        automaton: Automaton,
        tagger: Tagger,
        clauses: Sequence[str],
        whole_lines: Sequence[str],
        lenient: bool = False,
    ) -> None:
        self._automaton, self._tagger, self._lenient = automaton, tagger, lenient
        self._clauses, self._whole_lines = clauses, whole_lines
        self.paths: list[list[Path]] = [[Path()], *([] for _ in tagger.words)]
        for at in range(len(tagger.words)):
            self.paths[at] = _cheapest(self.paths[at])
            for path in self.paths[at]:
                self._extend(path, at)

    def complete(self) -> list[Path]:
        """The readings of the whole line, cheapest first."""
        finished = (path for path in self.paths[-1] if self._may_end(path))
        return sorted(finished, key=lambda path: path.cost)

    def accepts(self, path: Path) -> frozenset[str]:
        return frozenset().union(*(self._automaton.accepts(stack) for _, stack in self._branches(path)))

    def _branches(self, path: Path) -> Iterator[tuple[tuple[str, ...], Stack]]:
        if path.stack:
            yield path.rules, path.stack
        else:
            for rule in self._clauses if path.rules else (*self._clauses, *self._whole_lines):
                yield (*path.rules, rule), self._automaton.begin(rule)

    def _extend(self, path: Path, at: int) -> None:
        lenient = self._lenient and path.doubts < MOST_DOUBTS
        tags = self._tagger.tags(at, lenient)
        if path.auxiliary:
            tags = [tag for tag in tags if tag.intended or tag.terminal in _BEFORE_AN_INFINITIVE]
        for rules, stack in self._branches(path):
            accepted = self._automaton.accepts(stack)
            free = (
                tag for name in FREE_SPANS if name in accepted for tag in self._tagger.free_tags(at, name)
            )
            for tag in tags if path.auxiliary else (*tags, *free):
                if tag.terminal in accepted and (after := self._automaton.step(stack, tag.terminal)):
                    handicap = 0 if path.stack else BARE_NAME * (rules[-1] in BARE_NAMES)
                    self._add(Path(path.cost + handicap, path.tags, rules, after, path.auxiliary), tag)
        for tag in tags:
            if tag.terminal == "THEN" and self._may_go_on(path):
                self._add(path._replace(stack=()), tag)
            elif tag.terminal in SKIPPED and not (tag.terminal == "REQUEST" and path.stack):
                # After a subject, "pode" asks what is allowed instead of asking for it.
                self._add(path, tag)
        if lenient and not path.auxiliary:
            for tag in self._tagger.passing_over(at, opens_line=not path.rules):
                self._add(path, tag)

    def _may_end(self, path: Path) -> bool:
        return bool(path.stack and not path.auxiliary and self._automaton.step(path.stack, END))

    def _may_go_on(self, path: Path) -> bool:
        return self._may_end(path) and path.rules[-1] in self._clauses

    def _add(self, path: Path, tag: Tag) -> None:
        waiting = tag if tag.terminal == AUXILIARY else path.auxiliary
        if waiting and tag.intended:
            tag, waiting = tag._replace(value=waiting.value), None
        self.paths[tag.end].append(
            Path(path.cost + tag.cost, (*path.tags, tag), path.rules, path.stack, waiting)
        )


def _cheapest(paths: list[Path]) -> list[Path]:
    kept: list[Path] = []
    taken: Counter[Stack] = Counter()
    for path in sorted(paths, key=lambda path: path.cost):
        taken[path.stack] += 1
        if taken[path.stack] <= PATHS_PER_STATE:
            kept.append(path)
    return kept[:PATHS_PER_WORD]
