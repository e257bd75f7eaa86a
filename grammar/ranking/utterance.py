"""One line, tagged once, with what each of its words is before any reading takes it."""

from functools import cached_property
from operator import attrgetter

from grammar.lexing import spelling
from grammar.lexing.lexicon import CONTRASTS, GUARDS, SKIPPED
from grammar.lexing.scanner import fold
from grammar.lexing.sentence import PEOPLE, Sentence
from grammar.lexing.tagging import Tagger
from grammar.lexing.tags import Tag

OWN = frozenset({"TEMPLATE", "OWN_ENTRY", "LASTING", "OWN_COUNTER"})  # what this table has defined
# A word of several kinds is of the first.
_KINDS = {
    "person": PEOPLE,
    "own": OWN,
    "limit": {"LIMIT", "_ON_FAILURE"},
    "filler": {*SKIPPED, "THEN"} - {"AUXILIARY"},
    "link": {"_OF", "_FOR", "_TO", "_IN", "_AT", "_WITH", "_BECAUSE", "ADJUNCT", "DETERMINER"},
    "number": {"NUMBER", "_D"},
    "sign": {"PLUS", "MINUS", "CURRENCY"},
    "guard": GUARDS - {"STORY"},
    "landmark": {"LANDMARK", "STAND_IN", "BESIDE"},
    "unplayed": {"UNPLAYED"},
    "resource": {"RESOURCE", "BURDEN", "BENE", "LUCK"},
    "order": {"CORE"},
    "trait": {"TRAIT"},
    "condition": {"CONDITION"},
    "rule": {
        "_RAISE",
        "_TARGET",
        "_PIERCING",
        "_DAMAGE",
        "_INITIATIVE",
        "_A_SOAK",
        "_OPPOSED",
        "METHOD",
        "_BACKING",
        *("GRAPPLE", "SHOVE", "TRIP", "DISARM", "SUPPRESS", "MANOEUVRE", "TO_DISARM", "CONJURE", "BREATHE"),
        *("_SURPRISE", "AMBUSH", "_CONVICTION", "POISON"),
    },
    "thing": {"THING", "GOODS", "SUPPLY", "POTION"},
    "spell": {"SURE_SPELL"},
    "option": {"OPTION", "PERK", "LEVEL"},
    "pronoun": {"I", "ME", "PRONOUN", "OF_PRONOUN", "AT_PRONOUN"},
    "asking": {"ODDS", "WORTH", "WEIGHING", "_WHICH", "_HOW"},
    "past": {"STORY"},
}
_RANKED = {
    terminal: (rank, kind)
    for rank, (kind, terminals) in reversed(list(enumerate(_KINDS.items())))
    for terminal in terminals
}
_VERB, _OTHER, _TITLE = ((len(_KINDS) + rank, kind) for rank, kind in enumerate(("verb", "known", "title")))
_ENDINGS = (
    ("gerund", ("ndo",)),
    ("adverb", ("mente",)),
    ("infinitive", ("ar", "er", "ir")),
    ("past", ("ou", "ei", "iu", "ava", "aram", "eram", "iram")),
)
_UNTELLING = CONTRASTS | {"BEAST", "ENTRY"}
_END = attrgetter("end")
_PLURALS = ("os", "as", "dos", "das", "pros", "pras", "nos", "nas")
_BEFORE_A_NOUN = ("um", "uma", "do", "da", "no", "na", "pro", "pelo", "pela", "de")
_BY_FREQUENCY = ("unknown", "rare", "common", "common")
PLAIN_WORDS = ("filler", "link", "mark", "cry")
# Their words say nothing of what a line is about.
NAMING = frozenset(("person", "own", "number", "trait", "thing", "spell", "condition", "name"))


class Utterance:
    def __init__(self, tagger: Tagger) -> None:
        self.tagger, self.words = tagger, tagger.words

    @cached_property
    def exact(self) -> list[list[Tag]]:
        """The tags that begin at each word, as it is spelt."""
        every = [*map(self.tagger.tags, range(len(self.words)))]
        if not self.tagger.has_strange_words:
            return every
        return [[tag for tag in tags if not tag.correction] for tags in every]

    @cached_property
    def kinds(self) -> list[str]:
        found: list[str] = []
        while (at := len(found)) < len(self.words):
            # The longest term wins: "ao lado" is a landmark, and no link.
            tags = [tag for tag in self.exact[at] if tag.terminal not in _UNTELLING]
            tags = tags or [tag for tag in self.exact[at] if tag.terminal == "ENTRY"]
            end = max(map(_END, tags), default=at + 1)
            kind = min(_ranked(tag) for tag in tags if tag.end == end)[1] if tags else ""
            found += [self._in_its_place(kind, at, end) if kind else self._by_its_looks(at)] * (end - at)
        return found

    @cached_property
    def _tokens(self) -> list[str]:
        pairs = zip(self.kinds, self.words, strict=True)
        return [kind.upper() if kind in NAMING else word.text for kind, word in pairs]

    @cached_property
    def sentence(self) -> Sentence:
        return Sentence(self.tagger, self.exact)

    @property
    def characters(self) -> list[str]:
        """Those that it names beyond doubt, in order."""
        tags = (tag for at, tags in enumerate(self.exact) for tag in tags if self.kinds[at] == "person")
        names = (tag.value for tag in tags if tag.terminal == "PERSON" and isinstance(tag.value, tuple))
        return [*dict.fromkeys(one[0] for one in names if len(one) == 1)]

    def token(self, at: int) -> str:
        """The word, or its kind where any other of that kind would do."""
        return "^" if at < 0 else self._tokens[at] if at < len(self.words) else "$"

    def kind(self, at: int) -> str:
        return self.kinds[at] if 0 <= at < len(self.words) else "edge"

    def opens_a_part(self, at: int) -> bool:
        return all(map(self.sentence.is_filler, range(self.sentence.part_at[at].start, at)))

    def owns(self, at: int) -> bool:
        """Whether the word hangs on a "de"."""
        return self.token(at - 1) in ("de", "do", "da", "dos", "das")

    def may_be_meant(self, tag: Tag, is_alone: bool) -> bool:
        """Whether what was taken for a slip may be a name or a word as it stands: "renova" is no "remova".

        Among other slips, a strange one is only one more.
        """
        typed = self.words[tag.start].text
        if tag.end > tag.start + 1:
            return False
        if isinstance(tag.value, bool):
            meant = fold(tag.correction.replace("ç", "s"))
            is_another = (is_alone and spelling.slip(typed, meant) == "far") or spelling.frequency(typed) > 0
            return is_another and (
                spelling.sound(typed) != spelling.sound(meant) or spelling.is_common(typed)
            )
        return typed in self.tagger.corrector.given_names or (tag.doubtful and spelling.is_common(typed))

    def first(self, terminal: str) -> Tag | None:
        return next((tag for tags in self.exact for tag in tags if tag.terminal == terminal), None)

    def _in_its_place(self, kind: str, start: int, end: int) -> str:
        word = self.words[start]
        if kind == "number" and start and self.words[start - 1].text in _PLURALS and not word.is_number:
            return "pronoun"  # "os dois"
        if kind == "person" and word.is_number and end == start + 1:
            return "number"  # until a reading takes it for somebody
        following = self.exact[end] if end < len(self.words) else ()
        if kind == "sign" and all(tag.terminal != "NUMBER" for tag in following):
            return "mark" if word.is_sign else "known"
        return kind

    def _by_its_looks(self, at: int) -> str:
        word = self.words[at]
        if word.is_sign:
            return "mark"
        if len(spelling.unstretched(word.text)) < len(word.text):
            return "cry"  # "vamooo", "kkkkkkk"
        frequency = spelling.frequency(word.text)
        if not frequency and any(_ranked(tag) < _VERB for tag in self.tagger.tags(at)):
            return "slip"  # of a word that matters
        opens_a_sentence = at > 0 and self.words[at - 1].is_sign and self.words[at - 1].text != ","
        if self.tagger.looks_like_a_name(at, opens_a_sentence):
            return "name"
        if self.tagger.corrector.is_known(word.text) and not frequency:
            # A creature that is not at the table is as much a stranger as any other.
            return "unknown" if any(tag.terminal == "BEAST" for tag in self.exact[at]) else "known"
        kind = next((kind for kind, ends in _ENDINGS if word.text.endswith(ends)), "")
        is_a_noun = kind == "past" and at > 0 and self.words[at - 1].text in _BEFORE_A_NOUN  # "da trava"
        return kind if kind and not is_a_noun else _BY_FREQUENCY[frequency]


def _ranked(tag: Tag) -> tuple[int, str]:
    if tag.terminal in _RANKED:
        return _RANKED[tag.terminal]
    return _TITLE if tag.terminal == "ENTRY" else _VERB if isinstance(tag.value, bool) else _OTHER
