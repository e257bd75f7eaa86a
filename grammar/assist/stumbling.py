"""Where a line stopped making sense, and what might mend it."""

from functools import cached_property
from itertools import chain, islice

from grammar.engine.beam import Path, Walk
from grammar.lexing import spelling
from grammar.lexing.lexicon import Lexicon, listings
from grammar.lexing.tagging import TOKEN
from grammar.lexing.tags import Tag
from grammar.parser import Parser
from grammar.ranking.utterance import PLAIN_WORDS, Utterance

MOST_REPAIRS = 3
REPAIR_SCORE = 75
_NAMES = frozenset(("PERSON", "TRAIT", "THING", "CONDITION", "RESOURCE", "BURDEN", "EDGE", "HINDRANCE"))
_OF_THE_GAME = frozenset(("person", "order", "trait", "resource", "rule", "thing", "asking"))
_NOUNS = ("name", "unknown", "slip", "rare", "common", "title")


class Stumble:
    """Each fact is worked out when it is asked for, since most lines need only a few."""

    def __init__(self, parser: Parser, said: Utterance, names: Lexicon) -> None:
        self._parser, self._names, self._said = parser, names, said
        self._tagger, self._words = said.tagger, said.words

    @cached_property
    def _walk(self) -> Walk:
        return self._parser.walk_so_far(self._tagger)

    @cached_property
    def _at(self) -> int:
        return self._walk.furthest()

    @cached_property
    def _paths(self) -> list[Path]:
        return self._walk.settled(self._at)

    @cached_property
    def _accepted(self) -> set[str]:
        return self._walk.accepted(self._paths)

    @property
    def _has_ended(self) -> bool:
        return self._at == len(self._words)

    @property
    def understood(self) -> str:
        kinds = self._said.kinds[: self._unbroken()[0]]
        while kinds and kinds[-1] in PLAIN_WORDS:
            kinds.pop()
        is_of_the_game = kinds[:1] == ["verb"] or not _OF_THE_GAME.isdisjoint(kinds)
        has_begun = any(path.rules and path.last != "NEW_NAME" for path in self._paths)
        return self._tagger.typed(0, len(kinds)) if is_of_the_game and has_begun else ""

    @property
    def word(self) -> str:
        """Empty when the line ended too soon."""
        return "" if self._has_ended else self._tagger.typed(*self._unbroken())

    @property
    def is_at_a_noun(self) -> bool:
        """One that may have been meant for a name."""
        return self._said.kind(self._at) in _NOUNS

    @cached_property
    def stranger(self) -> str:
        """A name that would make a phrase of the line, if anybody at the table had it."""
        if len(self._words) == 1:
            return ""
        # A sheet's opening takes any words, so the walk may stop far past a first name.
        given = (
            at
            for at, word in enumerate(self._words)
            if word.text in self._tagger.given_names and self._said.kind(at) in _NOUNS
        )
        places = [self._at] * (self.is_at_a_noun and "PERSON" in self._accepted) + [*islice(given, 1)]
        return next(filter(None, map(self._as_a_person, dict.fromkeys(places))), "")

    def _as_a_person(self, at: int) -> str:
        """ "Rolo xablau" lacks a skill, and nobody."""
        name = self._tagger.typed(at, at + 1)
        supposed = self._tagger.supposing(Tag("PERSON", at, at + 1, (name,), TOKEN))
        paths = self._parser.walk(supposed).complete()
        return name if any(tag.value == (name,) for path in paths for tag in path.tags) else ""

    @cached_property
    def repairs(self) -> list[str]:
        """The line with a similar name in place of the word."""
        if not self.is_at_a_noun or not (self.understood or self.stranger):
            return []
        line, word = self._tagger.line, self._words[self._at]
        return [line[: word.start] + name + line[word.end :] for name in self._names_like(word.text)]

    def _names_like(self, word: str) -> list[str]:
        lexicons = (self._names, self._parser.language.lexicon)
        listed = [listing for _, listing in listings(lexicons, self._accepted & _NAMES)]
        keys = list(chain.from_iterable(listing.keys for listing in listed))
        spellings = list(chain.from_iterable(listing.spellings for listing in listed))
        begun = [at for at, key in enumerate(keys) if key.startswith(f"{word} ")]
        alike = (
            [] if spelling.frequency(word) else spelling.most_alike(word, keys, REPAIR_SCORE, MOST_REPAIRS)
        )
        return list({keys[at]: spellings[at] for at in (*begun[:MOST_REPAIRS], *alike)}.values())

    def _unbroken(self) -> tuple[int, int]:
        """The letters and digits around the word with no space between, so that "1d8" is quoted whole."""

        def joined(after: int) -> bool:
            pair = self._words[after - 1 : after + 1]
            return len(pair) == 2 and pair[0].end == pair[1].start and not any(word.is_sign for word in pair)

        first, last = self._at, self._at + 1
        while first and joined(first):
            first -= 1
        while joined(last):
            last += 1
        return first, last
