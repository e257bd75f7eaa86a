"""Every reading of every run of words in one line, each with its cost."""

from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from grammar import spelling
from grammar.lexicon import GUARDS, QUOTED, SKIPPED, Lexicon, Term
from grammar.scanner import scan
from grammar.spans import FREE_SPANS, is_die_letter

TOKEN = 1
PARTIAL_NAME = 2
FILLER = 3
NEW_CLAUSE = 4
TYPO = 10
DOUBTFUL_TYPO = 40
PASSED_OVER = 50

_COSTS = {**dict.fromkeys(SKIPPED, FILLER), "THEN": NEW_CLAUSE}
_AFTER_A_DIE = frozenset({"ACE", "KEEP"})
_BEFORE_A_NUMBER = frozenset({"_D", "_WILD"})


class Tag(NamedTuple):
    """One reading of the words from `start` up to `end`."""

    terminal: str  # empty for a word that is passed over
    start: int
    end: int
    value: Hashable
    cost: int
    correction: str = ""  # what the words were taken for, if they had a typo
    doubtful: bool = False


class Tagger:
    def __init__(self, line: str, lexicons: Sequence[Lexicon], given_names: frozenset[str]) -> None:
        self.line = line
        self.words = scan(line)
        self._lexicons = lexicons
        self._given_names = given_names
        self._tags: dict[tuple[int, bool], list[Tag]] = {}
        self._spellings: dict[tuple[str, int], list[str]] = {}
        texts = [word.text for word in self.words]
        self._brackets_pair = texts.count("(") == texts.count(")")

    def typed(self, start: int, end: int) -> str:
        return self.line[self.words[start].start : self.words[end - 1].end]

    def tags(self, at: int, lenient: bool = False) -> list[Tag]:
        """Readings from the word lists. Only a lenient look includes the doubtful corrections."""
        if (at, lenient) not in self._tags:
            found = [*self._literal(at)]
            for lexicon in self._lexicons:
                found += self._descend(lexicon, at, at, "", (), lenient)
            self._tags[at, lenient] = [
                tag for tag in found if (lenient or not tag.doubtful) and self._fits(tag)
            ]
        return self._tags[at, lenient]

    def free_tags(self, at: int, terminal: str) -> list[Tag]:
        if terminal == "REASON" and self._matters(at, {*GUARDS, "PERSON"}):
            return []
        ends = FREE_SPANS[terminal](self.line, self.words, at)
        return [Tag(terminal, at, end, self.typed(at, end), cost) for end, cost in ends]

    def passing_over(self, at: int) -> list[Tag]:
        """A word may be passed over, after asking, unless it is a number, a name, a verb or a guard."""
        meaningful = any(
            not tag.correction and not tag.terminal.startswith("_") and tag.terminal not in (*SKIPPED, "THEN")
            for tag in self.tags(at)
        )
        if meaningful or self.looks_like_a_name(at):
            return []
        return [Tag("", at, at + 1, None, PASSED_OVER, doubtful=True)]

    def looks_like_a_name(self, at: int) -> bool:
        word = self.words[at]
        capitalised = self.line[word.start].isupper() and not self.line.isupper()
        return word.text in self._given_names or (
            capitalised and (at > 0 or not spelling.is_common(word.text))
        )

    def guard(self) -> str:
        """The kind of the first word that makes the line a negation, a supposition or a story."""
        exact = (tag for at in range(len(self.words)) for tag in self.tags(at) if not tag.correction)
        return next((tag.terminal for tag in exact if tag.terminal in GUARDS), "")

    def _matters(self, at: int, terminals: set[str]) -> bool:
        return any(tag.terminal in terminals and not tag.correction for tag in self.tags(at))

    def _literal(self, at: int) -> Iterator[Tag]:
        word, following = self.words[at], self.words[at + 1 : at + 2]
        if word.is_number:
            yield Tag("NUMBER", at, at + 1, int(word.text), TOKEN)
        minus_sign = bool(following) and (following[0].is_number or following[0].start == word.end)
        if (
            (word.text in "()" and self._brackets_pair)
            or word.text == "!!"
            or (word.text == "-" and not minus_sign)
        ):
            # Dearer than a filler, so that a sign is only ever dropped when nothing can use it.
            yield Tag("FILLER", at, at + 1, None, FILLER + 2)

    def _fits(self, tag: Tag) -> bool:
        if tag.terminal in _BEFORE_A_NUMBER:
            return not tag.correction and is_die_letter(self.words, tag.start)
        if tag.terminal in _AFTER_A_DIE:
            glued = tag.start > 0 and self.words[tag.start - 1].end == self.words[tag.start].start
            return glued and not tag.correction
        return True

    def _descend(
        self,
        lexicon: Lexicon,
        start: int,
        at: int,
        key: str,
        slips: tuple[tuple[str, str], ...],
        lenient: bool,
    ) -> Iterator[Tag]:
        typed = self.words[at].text
        for meant in (typed, *self._corrections(typed, lexicon, lenient)):
            longer = f"{key} {meant}" if key else meant
            if (terms := lexicon.trie.get(longer)) is None:
                continue
            so_far = slips if meant == typed else (*slips, (typed, meant))
            for term in terms:
                if not (so_far and term.terminal in QUOTED):
                    yield self._tag(term, start, at + 1, so_far)
            if at + 1 < len(self.words):
                yield from self._descend(lexicon, start, at + 1, longer, so_far, lenient)

    def _corrections(self, word: str, lexicon: Lexicon, lenient: bool) -> list[str]:
        if not word.isalpha() or len(word) < 2 or (not lenient and self._is_known(word)):
            return []
        key = (word, id(lexicon))
        if key not in self._spellings:
            self._spellings[key] = spelling.neighbours(word, lexicon.correctable)
        return self._spellings[key]

    def _is_known(self, word: str) -> bool:
        return any(word in lexicon.known for lexicon in self._lexicons)

    def _tag(self, term: Term, start: int, end: int, slips: tuple[tuple[str, str], ...]) -> Tag:
        value = self.typed(start, end) if term.terminal in QUOTED else term.value
        cost = _COSTS.get(term.terminal, TOKEN) + PARTIAL_NAME * term.partial
        if not slips:
            return Tag(term.terminal, start, end, value, cost)
        doubtful = any(self._is_bold(term, typed, meant, end - start) for typed, meant in slips)
        cost += len(slips) * (DOUBTFUL_TYPO if doubtful else TYPO)
        return Tag(term.terminal, start, end, value, cost, term.spelling, doubtful)

    def _is_bold(self, term: Term, typed: str, meant: str, length: int) -> bool:
        if self._is_known(typed) or typed in self._given_names or spelling.is_common(typed):
            return True
        if term.terminal == "PERSON" and spelling.swaps_a_vowel(typed, meant):
            return True
        if len(meant) > spelling.SHORT:
            return False
        # Among short words, only a connective or part of a longer name is a safe guess, unless "não" is near.
        connective = term.terminal.startswith("_") or length > 1
        swapped_article = meant in ("um", "uma") and sorted(typed) == sorted(meant)
        return not (connective or swapped_article) or bool(spelling.neighbours(typed, ["nao"]))
