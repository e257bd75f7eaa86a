"""Reads a line: each path that the grammar accepts is parsed by Lark and built into commands."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from grammar.commands.base import Command
from grammar.commands.builder import build
from grammar.commands.house.settings import Formula
from grammar.commands.parts import PRONOUNS
from grammar.commands.slots import Misfit, Worded
from grammar.commands.talk import Answer
from grammar.engine.automaton import Automaton, Tables
from grammar.engine.beam import Path, Rules, Walk
from grammar.engine.framing import FramedWalk
from grammar.engine.starts import ANSWERS, FORMULA, IN_CONTEXT, SEQUELS
from grammar.lexing.lexicon import SKIPPED, Lexicon, Term, language_terms, word_lists
from grammar.lexing.sentence import Sentence
from grammar.lexing.tagging import Tagger
from grammar.lexing.tags import Tag
from grammar.ranking import discourse
from grammar.ranking.reading import Reading, clauses_of, readings_along
from grammar.ranking.utterance import Utterance
from rules.dice.expression import Expression
from rules.records import Record

LONGEST_LINE = 2000  # characters
MOST_BRACKETS = 30
LARGEST_NUMBER = 1_000_000_000
LONGEST_GUESS = 60  # words; a longer line must read cleanly
MOST_PATHS_BUILT = 48
ENOUGH_BUILT = 20  # once some make sense
MOST_READINGS = 8  # from each walk
MOST_FRAMED = 4
MOST_ALIKE = 3  # of those, by the same rules
NEAR = 4  # how much dearer than the cheapest a reading of every word may be
FAR = 30  # and one that passes over some


class OverLimit(Exception):
    """The line is past a stated limit. The message is for the player."""


def excess_of(line: str) -> str:
    """Why the line is too big to read, or an empty string."""
    if len(line) > LONGEST_LINE:
        return f"A linha tem {len(line)} caracteres, e o limite é {LONGEST_LINE}."
    if max(line.count("("), line.count(")")) > MOST_BRACKETS:
        return f"São parênteses demais: o limite é de {MOST_BRACKETS} pares por linha."
    return ""


class Language(Record):
    """All that is slow to prepare and the same for every table. It can be pickled."""

    phrases: Tables
    lexicon: Lexicon
    given_names: frozenset[str]
    expected: tuple[str, ...]

    @classmethod
    def of(cls, phrases: Tables, names: Iterable[Term]) -> "Language":
        return cls(
            phrases,
            Lexicon((*language_terms(), *names)),
            frozenset(word_lists()["people"]["given_names"].split()),
            tuple(word_lists()["completion"]["expected"]),
        )


class Understanding(Record):
    readings: tuple[Reading, ...]  # cheapest first
    misfit: str = ""  # why a line that follows the grammar made no sense


class Parser:
    def __init__(self, language: Language) -> None:
        self.language = language
        self._automaton = Automaton(language.phrases, build)
        self._rules = Rules(language.phrases.chained, language.phrases.whole_lines, SEQUELS)
        self._rules_in = lru_cache(maxsize=64)(self._rules_for)
        self._places = {rule: place for place, rule in enumerate(language.phrases.clauses)}
        # However many ways a line is looked at, it is tagged once.
        self.utterance = lru_cache(maxsize=12)(self._utterance)

    def _utterance(self, line: str, names: Lexicon) -> Utterance:
        if excess := excess_of(line):
            raise OverLimit(excess)
        return Utterance(Tagger(line, (names, self.language.lexicon), self.language.given_names))

    def tagger(self, line: str, names: Lexicon) -> Tagger:
        return self.utterance(line, names).tagger

    def walk(
        self,
        tagger: Tagger,
        lenient: bool = False,
        context: Sequence[str] = (),
        sentence: Sentence | None = None,
    ) -> Walk:
        return Walk(self._automaton, tagger, self._rules_in(*context), lenient, sentence)

    def _rules_for(self, *context: str) -> Rules:
        rules = dict.fromkeys(rule for name in context for rule in IN_CONTEXT[name])
        return self._rules._replace(in_context=tuple(rules))

    def walk_so_far(self, tagger: Tagger) -> Walk:
        """For a line that may be unfinished."""
        return Walk(self._automaton, tagger, self._rules, is_whole=False)

    def read(self, line: str, names: Lexicon, context: Sequence[str] = ()) -> Understanding:
        """The cheapest readings of every word, for a phrase that is known to be one.

        `context` holds keys of `IN_CONTEXT`.
        """
        said = self.utterance(line, names)
        return self._cheapest(self.walk(said.tagger, context=context).complete(), said)

    def whole(self, said: Utterance, context: Sequence[str] = ()) -> Understanding:
        """The readings of every word that are worth scoring."""
        return self._built(self.walk(said.tagger, context=context).complete(), said, NEAR)

    def widened(self, said: Utterance, whole: Understanding, context: Sequence[str] = ()) -> Understanding:
        """With those that pass over words, or take real ones for slips."""
        tagger = said.tagger
        if any(one.is_literal for one in whole.readings) or len(tagger.words) > LONGEST_GUESS:
            return whole
        if whole.misfit and not whole.readings and len(said.sentence.parts) == 1:
            return whole  # it was understood, and is wrong
        bold = self.walk(tagger, True, context).complete() if tagger.has_doubtful_tags() else ()
        strained = self._built([path for path in bold if path.doubts], said, NEAR)
        loose = self.walk(tagger, context=context, sentence=said.sentence).complete()
        # No word of a question about odds is barred, so no order may be picked out of one.
        partial = (
            *self._built([path for path in loose if path.skips], said, FAR).readings,
            *self._framed(said, context),
        )
        passing = (one for one in partial if not (one.acts and said.sentence.only_asks))
        found = (*whole.readings, *passing, *strained.readings)
        return Understanding(found, "" if whole.readings else whole.misfit or strained.misfit)

    def _framed(self, said: Utterance, context: Sequence[str]) -> tuple[Reading, ...]:
        if len(said.sentence.parts) < 2:
            return ()
        paths = FramedWalk(self._automaton, said.tagger, self._rules_in(*context), said.sentence).complete()
        # Free text at the end would swallow the story.
        told = [path for path in paths if path.skips and path.taken[-1].terminal not in ("QUERY", "WARE")]
        return self._built(told, said, FAR).readings[:MOST_FRAMED]

    def read_answer(self, line: str, names: Lexicon) -> list[Answer]:
        """What the line would mean as a reply to a question."""
        said = self.utterance(line, names)
        paths = Walk(self._automaton, said.tagger, Rules((), ANSWERS)).complete()
        # An answer is not echoed, so a number is never guessed from a misspelt word.
        paths = [
            path for path in paths if not any(t.correction and t.terminal == "NUMBER" for t in path.tags)
        ]
        readings = self._built(paths, said).readings
        return [command for one in readings for command in one.commands if isinstance(command, Answer)]

    def read_formula(self, text: str) -> Expression | None:
        """Exactly as written: a formula is never guessed at."""
        said = self.utterance(text, Lexicon(()))
        paths = Walk(self._automaton, said.tagger, Rules((), (FORMULA,))).complete()
        exact = [
            path for path in paths if not any(tag.correction or tag.terminal in SKIPPED for tag in path.tags)
        ]
        commands = (command for one in self._built(exact, said).readings for command in one.commands)
        return next((one.expression for one in commands if isinstance(one, Formula)), None)

    def read_part(self, rule: str, text: str, names: Lexicon) -> Understanding:
        """A piece of a line or of a file, by that rule alone."""
        said = self.utterance(text, names)
        return self._cheapest(Walk(self._automaton, said.tagger, Rules((), (rule,))).complete(), said)

    def _cheapest(self, paths: Sequence[Path], said: Utterance) -> Understanding:
        """The same words about the same people are no tie: the first such reading stands."""
        found, kept = self._built(paths, said), dict[object, Reading]()
        for reading in found.readings:
            kept.setdefault((reading.phrase, reading.people), reading)
        return Understanding(tuple(kept.values()), found.misfit)

    def _built(self, paths: Sequence[Path], said: Utterance, margin: int = 0) -> Understanding:
        """Those within the margin of the cheapest that makes sense."""
        meanings: list[tuple[Command, ...]] = []
        readings: list[Reading] = []
        misfit, ceiling = "", 0
        alike: dict[tuple[str, ...], int] = defaultdict(int)
        least: dict[tuple[str, ...], int] = {}
        built = 0
        for path in sorted(paths[:MOST_PATHS_BUILT], key=self._preference):
            if readings and (path.cost > ceiling or built >= ENOUGH_BUILT or len(meanings) == MOST_READINGS):
                break
            # By the same rules and with every word, a dearer path has only made a filler of one.
            is_outdone = not path.skips and path.cost > least.get(path.rules, path.cost)
            if is_outdone or alike[path.rules] == MOST_ALIKE:
                continue
            built += 1
            try:
                commands = _together(path, list(self._clauses(path, said.tagger)), said.tagger)
            except Misfit as error:
                misfit = misfit or str(error)
                continue
            ceiling = ceiling if readings else path.cost + margin
            least.setdefault(path.rules, path.cost)
            if commands not in meanings:
                alike[path.rules] += 1
                meanings.append(commands)
                readings += readings_along(commands, path, said)
        return Understanding(tuple(readings), misfit)

    def _preference(self, path: Path) -> tuple[int, ...]:
        return path.cost, *map(self._places.__getitem__, path.rules)

    def _clauses(self, path: Path, tagger: Tagger) -> Iterator[list[Command]]:
        for rule, clause in zip(path.rules, clauses_of(path.tags), strict=True):
            tags = [tag for tag in clause if tag.terminal and tag.terminal not in SKIPPED]
            if any(isinstance(tag.value, int) and tag.value > LARGEST_NUMBER for tag in tags):
                raise OverLimit("Esse número é grande demais: o limite é um bilhão.")
            tokens = [_token(tag, tags, tagger) for tag in tags]
            built = self._automaton.parse(rule, tokens)
            yield built if isinstance(built, list) else [built]


def _token(tag: Tag, clause: Sequence[Tag], tagger: Tagger) -> Worded:
    typed = tag.correction or tagger.typed(tag.start, tag.end)
    return Worded(tag.terminal, _value(tag, clause, tagger), typed)


def _value(tag: Tag, clause: Sequence[Tag], tagger: Tagger) -> object:
    return (tag.value, discourse.antecedent(tagger, tag, clause)) if tag.terminal in PRONOUNS else tag.value


def _together(path: Path, built: list[list[Command]], tagger: Tagger) -> tuple[Command, ...]:
    if tagger.words[0].text == "e" and path.tags[0].terminal == "FILLER":
        built[0] = [*map(discourse.going_on, built[0])]
    if len(built) == 1:
        return tuple(discourse.joined(built[0], words_differ=False))
    wordings = {
        tuple(tagger.words[tag.start].text for tag in tags if tag.terminal not in ("", *SKIPPED))
        for tags in clauses_of(path.tags)
    }
    return tuple(discourse.joined([command for own in built for command in own], len(wordings) > 1))
