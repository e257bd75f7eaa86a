"""Every reading of every run of words in one line, each with its cost."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from copy import copy
from functools import cached_property, lru_cache, partial
from operator import attrgetter
from typing import Any

from msgspec.structs import astuple

from grammar.lexing import placement, spelling
from grammar.lexing.corrections import SHORTHAND, Corrector, Risk
from grammar.lexing.lexicon import (
    ASKING,
    AUXILIARY,
    CONTRASTS,
    GUARDS,
    INFINITIVE,
    QUOTED,
    SKIPPED,
    Lexicon,
    Term,
)
from grammar.lexing.scanner import Word, scan
from grammar.lexing.spans import FREE_SPANS
from grammar.lexing.spans.base import Span, is_die_letter
from grammar.lexing.tags import Tag
from rules.names import Resource

TOKEN = 1
PARTIAL_NAME = 2
FILLER = 3
NEW_CLAUSE = 4
TYPO = 10
DOUBTFUL_TYPO = 40
SHORTEST_HALF = 3  # letters, of two words typed as one

_COSTS = {
    **dict.fromkeys(SKIPPED, FILLER),
    AUXILIARY: TOKEN,
    "SECRETLY": TOKEN,
    "THEN": NEW_CLAUSE,
    "ATTEMPT": TOKEN + 2,  # "uso a Sorte" spends it
    "_GLUE": TOKEN + 1,
    "_JOTTING": TOKEN + 6,  # "anote que…" and "anote, por favor:" have their own rule
    "_THESE_ROWS": -4,
    "_DEFINED_AS": -12,  # "nova vantagem olho vivo: +2 em Perceber" is no lasting modifier
    "STANDING": -1,  # "npc" says more than "personagem" does
    "_FOR_ACTIONS": 0,  # the number before it is its own
    "_ASKING": TOKEN + 1,
    "_GANG": TOKEN + 1,  # in "Agrupar +2" the number is Agrupar's own
    **dict.fromkeys(placement.BOUND_TO_A_NUMBER, 0),
}
_RUN_TOGETHER = ("PERSON", "TRAIT", "BENE", "RESOURCE", "NUMBER", "_ROUND", "_FIGHT")  # beside any verb
_NEVER_ACCENTED = (Resource.PE, "no", "domino")  # "pé", "nó" and "dominó" are other words

_tag: Callable[[tuple[object, ...]], Tag] = partial(tuple.__new__, Tag)  # twice as quick as `Tag(...)`
_Sense = tuple[str, tuple[Any, ...], Term]  # a tag's terminal, its fields from `value` on, and their source
_END = attrgetter("end")
Slips = tuple[tuple[str, str], ...]  # each word as typed and as meant


class Tagger:
    def __init__(self, line: str, lexicons: Sequence[Lexicon], given_names: frozenset[str]) -> None:
        self.line, self.given_names = line, given_names
        self._lexicons = lexicons
        self.corrector = Corrector(lexicons, given_names)
        self.words = [half for word in scan(line) for half in self._halves(word)]
        self._forms = [self._forms_of(at) for at in range(len(self.words))]
        self.has_strange_words = not all(is_known for _, is_known in self._forms)
        self._tags: dict[tuple[int, bool], list[Tag]] = {}
        self._ends: dict[int, dict[str, int]] = {}
        self._found: dict[tuple[int, bool], list[Tag]] = {}
        self._free_tags: dict[tuple[int, str], list[Tag]] = {}
        texts = [word.text for word in self.words]
        self.brackets_pair = texts.count("(") == texts.count(")")

    def _halves(self, word: Word) -> list[Word]:
        """ "Rolalutar" is two words, and "madrepérola" one."""
        text = word.text
        is_plain = text.isalpha() and 2 * SHORTEST_HALF < len(text) == word.end - word.start
        if not is_plain or self.corrector.is_known(text):
            return [word]
        for at in range(SHORTEST_HALF + 1, len(text) - SHORTEST_HALF):
            halves = text[:at], text[at:]
            if all(map(self.corrector.is_grammar, halves)) and not spelling.is_common(text):
                terms = (term for half in halves for one in self._lexicons for term in one.terms(half))
                if any(isinstance(term.value, bool) or term.terminal in _RUN_TOGETHER for term in terms):
                    middle = word.start + at
                    return [Word(halves[0], word.start, middle), Word(halves[1], middle, word.end)]
        return [word]

    def _forms_of(self, at: int) -> tuple[tuple[str, ...], bool]:
        """The word and its spellings that are no slip, and whether any list has it."""
        typed = self.words[at].text
        is_known = self.corrector.is_known(typed)
        if (is_known and typed not in SHORTHAND) or (typed == "d" and is_die_letter(self.words, at)):
            return (typed,), is_known
        return (typed, *self.corrector.spellings(typed)), is_known

    def typed(self, start: int, end: int) -> str:
        return self.line[self.words[start].start : self.words[end - 1].end]

    def tags(self, at: int, lenient: bool = False) -> list[Tag]:
        """Readings from the word lists. Only a lenient look includes the doubtful corrections."""
        if (found := self._tags.get((at, lenient))) is None:
            found = self._all_tags(at, lenient and self._may_hide_a_slip)
            if not lenient and self.has_strange_words:
                found = [tag for tag in found if not tag.doubtful]
            self._tags[at, lenient] = found
        return found

    @cached_property
    def _may_hide_a_slip(self) -> bool:
        """A lenient look finds more only in a word that is known, but not as the grammar's own."""
        known = (word.text for word in self.words if self.corrector.is_known(word.text))
        return any(text.isalpha() and not self.corrector.is_grammar(text) for text in known)

    def _all_tags(self, at: int, lenient: bool) -> list[Tag]:
        if (at, lenient) not in self._found:
            found = [] if self.words[at].text.isalpha() else [*self._literal(at)]
            forms, is_known = self._forms[at]
            for lexicon in self._lexicons:
                if lenient or not is_known or not lexicon.known.isdisjoint(forms):
                    found += self._descend(lexicon, at, at, "", (), lenient)
            if own := forms[0] in self._lexicons[0].known and {
                tag.end for tag in found if tag.terminal == "CREATURE" and not tag.correction
            }:
                found = [tag for tag in found if tag.terminal != "BEAST" or tag.end > max(own)]
            if self.words[at].text == "d" and not placement.is_short_for_de(self.words, at):
                found = [tag for tag in found if tag.end > at + 1 or tag.terminal in placement.OF_DICE]
            fits = placement.FITS
            self._found[at, lenient] = [
                tag for tag in found if tag.terminal not in fits or fits[tag.terminal](self, tag)
            ]
        return self._found[at, lenient]

    def ends(self, at: int) -> dict[str, int]:
        """Where the longest of each terminal ends that begins at the word as it is spelt."""
        if at not in self._ends:
            tags = sorted(self.tags(at), key=_END) if at < len(self.words) else ()
            self._ends[at] = {tag.terminal: tag.end for tag in tags if not tag.correction}
        return self._ends[at]

    def supposing(self, tag: Tag) -> "Tagger":
        """As if the word had that tag, and no other."""
        other = copy(self)
        other._tags = self._tags | {(tag.start, False): [tag]}
        other._ends = {}
        return other

    def has_doubtful_tags(self) -> bool:
        return any(len(self.tags(at, lenient=True)) > len(self.tags(at)) for at in range(len(self.words)))

    def free_tags(self, at: int, terminal: str) -> list[Tag]:
        if (at, terminal) not in self._free_tags:
            span = FREE_SPANS[terminal]
            read = self._as_typed(span, at) if isinstance(span, Span) else span(self, at)
            self._free_tags[at, terminal] = [Tag(terminal, at, end, value, cost) for end, cost, value in read]
        return self._free_tags[at, terminal]

    def _as_typed(self, span: Span, at: int) -> Iterator[tuple[int, int, Hashable]]:
        checked = at
        for end, cost in span.ends(self.line, self.words, at):
            if span.barred and any(span.barred & self.meanings(word) for word in range(checked, end)):
                return
            yield end, cost, self.typed(at, end)
            checked = end

    def meanings(self, at: int) -> set[str]:
        """The terminals that begin at a word, as it is spelt. A filler has none."""
        terminals = {tag.terminal for tag in self.tags(at) if not tag.correction or tag.terminal in ASKING}
        return terminals if terminals.isdisjoint(SKIPPED - {AUXILIARY}) else set()

    def is_of_the_table(self, at: int) -> bool:
        return self.words[at].text in self._lexicons[0].known

    def may_be(self, at: int, terminal: str) -> bool:
        """Of the word alone, wherever it stands, so that a test of placement may ask it of an earlier one."""
        terms = (term for lexicon in self._lexicons for term in lexicon.terms(self.words[at].text))
        return any(term.terminal == terminal for term in terms)

    def looks_like_a_name(self, at: int, opens_a_sentence: bool | None = None) -> bool:
        word = self.words[at]
        capitalised = self.line[word.start].isupper() and not self.line.isupper()
        return word.text in self.corrector.given_names or (
            capitalised and not ((at == 0 or opens_a_sentence) and spelling.is_common(word.text))
        )

    def guard(self) -> str:
        """The kind of the first word that makes the line a negation, a supposition or a story."""
        for at in range(len(self.words)):
            exact = [tag for tag in self.tags(at) if not tag.correction and tag.terminal not in CONTRASTS]
            longest = max((tag.end for tag in exact), default=at)  # "se faz favor" supposes nothing
            if guards := [tag.terminal for tag in exact if tag.terminal in GUARDS and tag.end == longest]:
                return guards[0]
        return ""

    def _literal(self, at: int) -> Iterator[Tag]:
        word, following = self.words[at], self.words[at + 1 : at + 2]
        if word.is_number:
            yield Tag("NUMBER", at, at + 1, int(word.text), TOKEN)
            if following and following[0].text == "mil":
                yield Tag("NUMBER", at, at + 2, 1000 * int(word.text), TOKEN)
        is_hyphen = at > 0 and self.words[at - 1].end == word.start and self.words[at - 1].text.isalpha()
        minus_sign = any(
            one.is_number or (one.start == word.end and not (is_hyphen and len(one.text) > 1))
            for one in following
        )
        if (
            (word.text in "()" and self.brackets_pair)
            or word.text == "!!"
            or (word.text == "/" and not at)
            or (word.text == "-" and not minus_sign)
        ):
            # Dearer than a filler, so that a sign is only ever dropped when nothing can use it.
            yield Tag("FILLER", at, at + 1, None, FILLER + 2)

    def _descend(
        self, lexicon: Lexicon, start: int, at: int, before: str, slips: Slips, lenient: bool
    ) -> list[Tag]:
        """The terms that go on from the words matched `before` this one."""
        forms, is_known = self._forms[at]
        guesses = self.corrector.candidates(forms[0], lexicon, lenient) if lenient or not is_known else ()
        found: list[Tag] = []
        for meant in (*forms, *guesses) if guesses else forms:
            if (key := before + meant) not in lexicon:
                continue
            more, end = slips if meant in forms else (*slips, (forms[0], meant)), at + 1
            typed = self.line[self.words[start].start : self.words[at].end]
            if more:
                found += self._corrected(_senses(lexicon, key, typed), start, end, more)
            else:
                found += _placed(lexicon, key, typed, start, end)
            if end < len(self.words) and self._may_follow(lexicon, key, end, lenient):
                found += self._descend(lexicon, start, end, f"{key} ", more, lenient)
        return found

    def _may_follow(self, lexicon: Lexicon, key: str, at: int, lenient: bool) -> bool:
        forms, is_known = self._forms[at]
        return lenient or not is_known or len(forms) > 1 or f"{key} {forms[0]}" in lexicon

    def _corrected(self, senses: Sequence[_Sense], start: int, end: int, slips: Slips) -> Iterator[Tag]:
        for terminal, (value, cost, _, _, *as_a_verb), term in senses:
            risk = max(self.corrector.risk(*slip, term) for slip in slips)
            if risk != Risk.ABSURD:
                cost += len(slips) * (DOUBTFUL_TYPO if risk else TYPO) + (not term.suggested)
                yield Tag(terminal, start, end, value, cost, term.spelling, risk > 0, *as_a_verb)


@lru_cache(maxsize=4096)
def _placed(lexicon: Lexicon, key: str, typed: str, start: int, end: int) -> list[Tag]:
    """Remembered, since most of a line's words were in the lines before it, and often in the same place."""
    return [_tag((terminal, start, end, *rest)) for terminal, rest, _ in _senses(lexicon, key, typed)]


@lru_cache(maxsize=4096)
def _senses(lexicon: Lexicon, key: str, typed: str) -> list[_Sense]:
    found: list[_Sense] = []
    for term in lexicon.terms(key):
        terminal, meant, value, _, is_part, own_cost, intended, only_intended = astuple(term)
        if meant in _NEVER_ACCENTED and not typed.isascii():
            continue
        if terminal == "STORY" and meant.partition(" ")[0].endswith("aí") and typed.isascii():
            continue  # "cai" and "sai" are the present
        cost = _COSTS.get(terminal, TOKEN) + PARTIAL_NAME * is_part + own_cost
        only_intended |= meant == "pôr" and typed.lower() == "por"  # a link, but for "vou por"
        as_a_verb = (intended, only_intended, own_cost == INFINITIVE)
        found.append((terminal, (typed if terminal in QUOTED else value, cost, "", False, *as_a_verb), term))
    return found
