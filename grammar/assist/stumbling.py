"""Where a line stopped making sense, what was expected there, and what might mend it."""

from functools import cached_property
from itertools import chain

from grammar.engine.automaton import END
from grammar.engine.beam import Path, Walk
from grammar.lexing import spelling
from grammar.lexing.lexicon import SKIPPED, Lexicon, Term, listings
from grammar.parser import Parser

MOST_EXPECTED = 3
MOST_REPAIRS = 3
REPAIR_SCORE = 66
SHORT_LINE = 6  # words


def _is_a_start(path: Path) -> bool:
    """An attack may open with its weapon or its manner, but those alone are names to look up."""
    only_names = {tag.terminal for tag in path.tags} <= {"THING", "PERK", "OPTION", *SKIPPED}
    return not only_names and not any(tag.correction for tag in path.tags)


class Stumble:
    """Each fact is worked out when it is asked for, since most lines need only a few."""

    def __init__(self, parser: Parser, line: str, names: Lexicon) -> None:
        self._parser, self._names = parser, names
        self._tagger = parser.tagger(line, names)
        self._words = self._tagger.words
        self.guard = self._tagger.guard()  # the terminal that makes it a negation, a supposition or a story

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
    def _has_begun(self) -> bool:
        return any(path.rules for path in self._paths)

    @property
    def _has_ended(self) -> bool:
        return self._at == len(self._words)

    @property
    def understood(self) -> str:
        first, _ = self._unbroken()
        return self._tagger.typed(0, first) if self._has_begun and first else ""

    @property
    def word(self) -> str:
        """Empty when the line ended too soon."""
        return "" if self._has_ended else self._tagger.typed(*self._unbroken())

    @property
    def expected(self) -> list[str]:
        wanted = self._accepted - {END} if self._has_ended else self._accepted
        labels = [label for terminal, label in self._parser.language.expected.items() if terminal in wanted]
        return labels[:MOST_EXPECTED] if self._has_begun else []

    @property
    def unfinished(self) -> bool:
        """Every word is right, and more must follow."""
        return self._has_begun and self._has_ended and any(map(_is_a_start, self._paths))

    @property
    def opens_with_verb(self) -> bool:
        tags = self._tagger.tags(0) if self._words else ()
        return any(isinstance(tag.value, bool) and not tag.correction for tag in tags) and self._has_begun

    @cached_property
    def stranger(self) -> bool:
        """The word is a name that would fit, if anybody at the table had it."""
        tagger, at = self._tagger, self._at
        if self._has_ended or len(self._words) == 1 or "PERSON" not in self._accepted:
            return False
        if tagger.corrector.is_known(self._words[at].text):
            return False
        if self._accepted != {"PERSON"} and not tagger.looks_like_a_name(at):
            return False
        name = tagger.typed(at, at + 1)
        found = self._parser.read(tagger.line, Lexicon([Term("PERSON", name, (name,))]), strictly=True)
        return any(name in reading.people for reading in found.readings)

    @cached_property
    def repairs(self) -> list[str]:
        """The line with a similar name in place of the word, where that is understood."""
        if not self._may_be_one_slip():
            return []
        line, word = self._tagger.line, self._words[self._at]
        repairs: dict[object, str] = {}
        for name in self._names_like(word.text):
            mended = line[: word.start] + name + line[word.end :]
            for reading in self._parser.read(mended, self._names, strictly=True).readings:
                if not reading.doubtful:
                    repairs.setdefault(reading.commands, reading.phrase)
            if len(repairs) >= MOST_REPAIRS:
                break
        return list(repairs.values())[:MOST_REPAIRS]

    def _may_be_one_slip(self) -> bool:
        """Each repair is a reading of the whole line, so none is tried on mere talk."""
        if self._has_ended or not (word := self._words[self._at].text).isalpha():
            return False
        tagger, later = self._tagger, range(self._at + 1, len(self._words))
        if not all(tagger.tags(at) or tagger.corrector.is_known(self._words[at].text) for at in later):
            return False
        is_real = tagger.corrector.is_known(word) or spelling.is_common(word)
        return not is_real or self.stranger or (self.opens_with_verb and len(self._words) <= SHORT_LINE)

    def _names_like(self, word: str) -> list[str]:
        wanted = {"PERSON"} if self.stranger else self._accepted - {"ENTRY"}
        listed = [listing for _, listing in listings((self._names, self._parser.language.lexicon), wanted)]
        keys = list(chain.from_iterable(listing.keys for listing in listed))
        spellings = list(chain.from_iterable(listing.spellings for listing in listed))
        begun = (
            [at for at, key in enumerate(keys) if key.startswith(word)] if len(word) > spelling.SHORT else []
        )
        alike = spelling.most_alike(word, keys, REPAIR_SCORE, limit=2 * MOST_REPAIRS)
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
