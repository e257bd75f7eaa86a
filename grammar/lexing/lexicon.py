"""Which terminals a run of words can be."""

import sys
import tomllib
from collections.abc import Container, Iterable, Iterator
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import msgpack

from grammar.lexing.inflection import Verb, formal_forms, number_words, unreal_forms
from grammar.lexing.scanner import name_key, scan
from grammar.lexing.spelling import Speller, sound
from rules.records import Record, replace

WORDS = Path(__file__).parents[1] / "words"
INFINITIVE = 4  # "Mirar" and "Atirar +2" are first of all a rule and a skill

# These stand for the text as typed. They match exactly, for completion's sake, and whoever receives the
# text forgives its typos, knowing which names make sense there.
QUOTED = frozenset({"ENTRY", "TOPIC", "FIELD", "EDGE", "HINDRANCE", "GEAR", "UNIQUE", "EDGE_CHOICE"})
_NAMES = frozenset({"PERSON", "GROUP", "MEMBERS", "TRAIT", "THING", "PERK"})
AUXILIARY = "AUXILIARY"  # "vou", "quer": it lends its person to the infinitive that follows
SKIPPED = frozenset({"FILLER", "PLEASE", "REQUEST", "CAN", "SECRETLY", AUXILIARY})
ASKING = frozenset({"ODDS", "WORTH", "WEIGHING"})  # they make a question of a line, even misspelt
# In "9, não 7" and "não, desfaz", only a reading of every word can tell the "não" from a denial.
CONTRASTS = frozenset({"_RATHER_THAN", "_NOT_THAT", "_MY_MISTAKE"})
GUARDS = frozenset({"NEGATION", "SUPPOSITION", "STORY", "ELSEWHEN", "RETRACTION"})


Value = bool | int | str | tuple[bool | int | str | tuple[int | str, ...], ...] | None


class Term(Record, array_like=True):
    terminal: str
    spelling: str
    value: Value = None
    suggested: bool = False  # completion offers it ahead of its synonyms
    partial: bool = False  # part of a name, which loses to any whole one
    cost: int = 0
    intended: bool = False  # an infinitive that an auxiliary turns into an order
    only_intended: bool = False  # a gerund, or an infinitive typed without its r

    @property
    def meaning(self) -> tuple[str, Value, bool]:
        return self.terminal, self.value, self.only_intended


class Listing(NamedTuple):
    """The terms of one terminal, in columns, which are quick to search."""

    keys: list[str]
    spellings: list[str]
    first_person: list[bool]
    suggested: list[int]  # the rows that completion offers
    synonyms: list[int]  # and those that it offers when there is nothing better

    def add(self, key: str, term: Term) -> None:
        if len(key) > 1 and key[0].isalpha() and not term.partial:
            (self.suggested if term.suggested else self.synonyms).append(len(self.keys))
        self.keys.append(key)
        self.spellings.append(term.spelling)
        self.first_person.append(term.value is True)


_TERMS, _LISTINGS = msgpack.Decoder(tuple[Term, ...]), msgpack.Decoder(dict[str, Listing])


class Lexicon:
    """A word trie, flattened: each key is a run of folded words, and leads to the terms that end there."""

    def __init__(self, terms: Iterable[Term]) -> None:
        trie: dict[str, tuple[Term, ...]] = {}
        by_terminal: dict[str, Listing] = {}
        self.name_words: dict[str, None] = {}  # what a word may be short for
        sounds: dict[str, dict[str, None]] = {}
        known: set[str] = set()
        grammar_words: list[str] = []
        for term in terms:
            words = [sys.intern(word.text) for word in scan(term.spelling)]  # one copy of each
            by_terminal.setdefault(term.terminal, Listing([], [], [], [], [])).add(" ".join(words), term)
            _add(trie, words, term)
            if term.terminal in QUOTED or term.terminal in _NAMES:
                _add(trie, name_key(term.spelling).split(), term)
            known.update(words)
            if term.terminal not in QUOTED:
                grammar_words += filter(str.isalpha, words)
                for word, typed in zip(words, scan(term.spelling.replace("ç", "s")), strict=True):
                    sounds.setdefault(sound(typed.text), {})[word] = None
            if term.terminal in _NAMES and term.suggested:
                self.name_words.update(dict.fromkeys(words))
        # As bytes, since every start loads twenty thousand terms and a line meets a few dozen.
        self._trie = {key: msgpack.encode(found) for key, found in trie.items()}
        self._by_terminal = msgpack.encode(by_terminal)
        self.sounds = {heard: " ".join(alike) for heard, alike in sounds.items()}
        self.known, self.speller = frozenset(known), Speller(grammar_words)
        self.grammar_words: Container[str] = self.speller.ranks  # what a typo may be corrected to

    @cached_property
    def by_terminal(self) -> dict[str, Listing]:
        return _LISTINGS.decode(self._by_terminal)

    def __contains__(self, key: str) -> bool:
        """Whether some term is, or begins with, that run of words."""
        return key in self._trie

    def terms(self, key: str) -> tuple[Term, ...]:
        return _TERMS.decode(self._trie[key]) if key in self._trie else ()


def _add(trie: dict[str, tuple[Term, ...]], words: list[str], term: Term) -> None:
    for length in range(1, len(words)):
        trie.setdefault(" ".join(words[:length]), ())
    key = sys.intern(" ".join(words))
    present = trie.get(key, ())
    if key and not any(old.meaning == term.meaning for old in present):
        trie[key] = (*present, term)


def listings(lexicons: Iterable[Lexicon], terminals: Container[str]) -> Iterator[tuple[str, Listing]]:
    for lexicon in lexicons:
        for terminal in filter(terminals.__contains__, lexicon.by_terminal):
            yield terminal, lexicon.by_terminal[terminal]


@cache
def word_lists() -> dict[str, Any]:
    """The word files, as one. Lists of the same name add up."""
    merged: dict[str, Any] = {}
    for file in sorted(WORDS.glob("*.toml"), key=lambda file: file.stem != "words"):
        _merge(merged, tomllib.loads(file.read_text("utf-8")))
    return merged


def _merge(known: dict[str, Any], more: dict[str, Any]) -> None:
    for name, entry in more.items():
        if isinstance(entry, dict):
            _merge(known.setdefault(name, {}), entry)
        else:
            known[name] = [*known.get(name, ()), *entry] if isinstance(entry, list) else entry


def language_terms() -> Iterator[Term]:
    """All that the word list holds. A verb's value says whether it is in the first person."""
    lists = word_lists()
    for section in ("orders", "events"):
        for terminal, infinitives in lists[section].items():
            for place, infinitive in enumerate(infinitives):
                yield from _verb_terms(terminal, infinitive, place == 0, reports=section == "events")
    for section in ("first_person", "third_person"):
        for terminal, spellings in lists[section].items():
            yield from (Term(terminal, text, section == "first_person") for text in spellings)
    for trait, infinitives in lists["skill_verbs"].items():
        for infinitive in infinitives:
            head, space, rest = infinitive.partition(" ")
            verb = Verb.of(head, lists["irregular"])
            yield Term("SKILL_DONE", verb.i_do + space + rest, (trait, True))
            yield Term("SKILL_DONE", verb.does + space + rest, (trait, False))
    for trait, infinitives in (*lists["skill_verbs"].items(), *lists["skill_attempts"].items()):
        yield from (Term("SKILL_TRIED", infinitive, (trait, False)) for infinitive in infinitives)
    for terminal, spellings in lists["words"].items():
        yield from (Term(terminal, text, None, place == 0) for place, text in enumerate(spellings))
    for terminal, values in lists["values"].items():
        for value, spellings in values.items():
            yield from (Term(terminal, text, value, place == 0) for place, text in enumerate(spellings))
    yield from (Term("NUMBER", text, value) for text, value in number_words(lists["numbers"]))
    for value, stem in enumerate(lists["numbers"]["ordinals"], start=1):
        yield from (Term("ORDINAL", stem + gender, value) for gender in "oa")


def _verb_terms(terminal: str, lemma: str, suggested: bool, reports: bool) -> Iterator[Term]:
    """A lemma may go on after its verb: "partir pra cima"."""
    infinitive, space, rest = lemma.partition(" ")
    verb = Verb.of(infinitive, word_lists()["irregular"])
    intended = reports == (terminal in word_lists()["auxiliaries"]["exceptions"])
    past = terminal if reports else "STORY"
    terms = [
        Term(terminal, verb.i_do, True, suggested),
        Term(terminal, verb.does, False, suggested),
        *(Term(terminal, form, False) for form in (verb.they_do, verb.imperative)),
        *(Term(terminal, form, is_mine) for form, is_mine in formal_forms(infinitive, verb)),
        Term(terminal, infinitive, False, cost=INFINITIVE, intended=intended),
        *(Term(past, form, form is verb.i_did) for form in (verb.they_did, verb.i_did, verb.did)),
        *(Term("SUPPOSITION", form) for form in unreal_forms(infinitive)),
    ]
    if intended:
        chatty = (infinitive[:-1], f"{infinitive[:-1]}ndo")
        terms += [
            Term(terminal, form, False, cost=INFINITIVE, intended=True, only_intended=True) for form in chatty
        ]
    yield from (replace(term, spelling=f"{term.spelling}{space}{rest}") for term in terms)
