"""Reads a line: the cheapest path that the grammar accepts is parsed by Lark and built into commands."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby

from lark import Token
from lark.exceptions import VisitError

from grammar.commands.base import Command
from grammar.commands.builder import Builder
from grammar.commands.house.settings import Formula
from grammar.commands.parts import PRONOUNS
from grammar.commands.slots import Misfit
from grammar.commands.talk import Answer
from grammar.engine.automaton import Automaton, Tables
from grammar.engine.beam import Path, Rules, Walk
from grammar.engine.starts import ANSWERS, FORMULA, IN_CONTEXT, SEQUELS
from grammar.lexing.lexicon import SKIPPED, Lexicon, Term, language_terms, word_lists
from grammar.lexing.sentence import Sentence, hides_a_question
from grammar.lexing.tagging import Tag, Tagger
from grammar.ranking import asides, discourse
from grammar.ranking.asides import Trust
from grammar.ranking.reading import Reading, clauses_of, distinct, reading_of
from rules.dice.expression import Expression
from rules.records import Record

LONGEST_LINE = 2000  # characters
MOST_BRACKETS = 30
LARGEST_NUMBER = 1_000_000_000
LONGEST_GUESS = 60  # words; a longer line must read cleanly
MOST_PATHS_BUILT = 48
NEAR_TIE = 1
SHORT_WORD = 4  # letters
WORST_LOOSE_READING = 22  # how much dearer than the cheapest, when that one is no good

_YIELD_TO_A_TITLE = frozenset((
    "attack", "manoeuvre", "soak", "push", "rest", "regain", "level_up", "improve", "trait_roll", "search",
    "recover", "run", "implied_roll",
))  # fmt: skip
_EVERYDAY = ("rest", "run", "move")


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
    expected: dict[str, str]

    @classmethod
    def of(cls, phrases: Tables, names: Iterable[Term]) -> "Language":
        return cls(
            phrases,
            Lexicon((*language_terms(), *names)),
            frozenset(word_lists()["people"]["given_names"].split()),
            word_lists()["expected"],
        )


class Understanding(Record):
    readings: tuple[Reading, ...]  # the equally good ones: more than one is a tie
    misfit: str = ""  # why a line that follows the grammar made no sense


class Parser:
    def __init__(self, language: Language) -> None:
        self.language = language
        self._automaton = Automaton(language.phrases)
        self._builder = Builder()
        self._rules = Rules(language.phrases.chained, language.phrases.whole_lines, SEQUELS)
        self._places = {rule: place for place, rule in enumerate(language.phrases.clauses)}
        # A line that is not understood is looked at several ways, and its words need tagging only once.
        self.tagger = lru_cache(maxsize=4)(self._tagger)

    def _tagger(self, line: str, names: Lexicon) -> Tagger:
        if excess := excess_of(line):
            raise OverLimit(excess)
        return Tagger(line, (names, self.language.lexicon), self.language.given_names)

    def walk(
        self,
        tagger: Tagger,
        lenient: bool = False,
        context: Sequence[str] = (),
        sentence: Sentence | None = None,
    ) -> Walk:
        more = tuple(rule for name in context for rule in IN_CONTEXT[name])
        return Walk(self._automaton, tagger, self._rules._replace(in_context=more), lenient, sentence)

    def walk_so_far(self, tagger: Tagger) -> Walk:
        """For a line that may be unfinished."""
        return Walk(self._automaton, tagger, self._rules, is_whole=False)

    def read(
        self, line: str, names: Lexicon, context: Sequence[str] = (), strictly: bool = False
    ) -> Understanding:
        """A reading of every word; else one that leaves out only harmless ones; else a doubtful one.

        `context` holds keys of `IN_CONTEXT`.
        """
        tagger = self.tagger(line, names)
        clean = self._best(_titles_first(self.walk(tagger, context=context).complete(), tagger), tagger)
        if clean.readings or strictly or len(tagger.words) > LONGEST_GUESS:
            return clean
        loose = self._loosely(tagger, context)
        if loose and not loose.doubtful and not (clean.misfit and len(Sentence(tagger).parts) == 1):
            return Understanding((loose,))
        if clean.misfit:
            return clean
        bold = self.walk(tagger, True, context).complete() if tagger.has_doubtful_tags() else ()
        paths = [path for path in bold if "entry_alone" not in path.rules]
        guessed = self._best(paths, tagger)
        return guessed if guessed.readings or not loose else Understanding((loose,))

    def read_answer(self, line: str, names: Lexicon) -> list[Answer]:
        """What the line would mean as a reply to a question."""
        tagger = self.tagger(line, names)
        paths = Walk(self._automaton, tagger, Rules((), ANSWERS)).complete()
        # An answer is not echoed, so a number is never guessed from a misspelt word.
        paths = [
            path for path in paths if not any(t.correction and t.terminal == "NUMBER" for t in path.tags)
        ]
        readings = self._best(paths, tagger).readings
        return [command for one in readings for command in one.commands if isinstance(command, Answer)]

    def read_formula(self, text: str) -> Expression | None:
        """Exactly as written: a formula is never guessed at."""
        tagger = self.tagger(text, Lexicon(()))
        paths = Walk(self._automaton, tagger, Rules((), (FORMULA,))).complete()
        exact = [
            path for path in paths if not any(tag.correction or tag.terminal in SKIPPED for tag in path.tags)
        ]
        commands = (command for one in self._best(exact, tagger).readings for command in one.commands)
        return next((one.expression for one in commands if isinstance(one, Formula)), None)

    def read_part(self, rule: str, text: str, names: Lexicon) -> Understanding:
        """A piece of a line or of a file, by that rule alone."""
        tagger = self.tagger(text, names)
        return self._best(Walk(self._automaton, tagger, Rules((), (rule,))).complete(), tagger)

    def _best(self, paths: Sequence[Path], tagger: Tagger) -> Understanding:
        misfit = ""
        for cost, group in groupby(paths[:MOST_PATHS_BUILT], key=lambda path: path.cost):
            readings: dict[tuple[Command, ...], Reading] = {}
            tied = sorted(group, key=self._preference)
            rivals = (
                one
                for one in paths
                if cost < one.cost <= cost + NEAR_TIE and any(_are_rivals(own, one) for own in tied)
            )
            for path in (*tied, *rivals):
                if path.cost > cost and not readings:
                    break
                try:
                    commands = _together(path, list(self._clauses(path, tagger)))
                except Misfit as error:
                    misfit = misfit or str(error)
                else:
                    readings.setdefault(commands, reading_of(commands, path, tagger))
            if readings:
                return Understanding(distinct(list(readings.values())))
        return Understanding((), misfit)

    def _loosely(self, tagger: Tagger, context: Sequence[str]) -> Reading | None:
        sentence = Sentence(tagger)
        paths = self.walk(tagger, context=context, sentence=sentence).complete()
        ceiling: int | None = None
        for path in sorted(paths[:MOST_PATHS_BUILT], key=lambda path: (path.cost, self._preference(path))):
            if ceiling is not None and path.cost > ceiling:
                break
            try:
                commands = _together(path, built := list(self._clauses(path, tagger)))
            except Misfit:
                continue
            left_out = [
                tag.start for tag in path.tags if not tag.terminal and not sentence.is_filler(tag.start)
            ]
            parts = zip(path.rules, clauses_of(path.tags), built, strict=True)
            clauses = [asides.Clause(sentence, rule, tags, own[0], left_out) for rule, tags, own in parts]
            if (trust := asides.of_the_whole(sentence, clauses, left_out)) != Trust.NONE:
                return reading_of(commands, path, tagger, sentence, trust == Trust.OFFER)
            ceiling = path.cost + WORST_LOOSE_READING if ceiling is None else ceiling
        return None

    def _preference(self, path: Path) -> list[int]:
        # "Me passa a faca" hands it over, though "passo a faca no Ogro" is a blow.
        is_to_me = any(tag.terminal == "_ME_AS_OBJECT" for tag in path.tags)
        return [-1 if is_to_me and rule == "give_item" else self._places[rule] for rule in path.rules]

    def _clauses(self, path: Path, tagger: Tagger) -> Iterator[list[Command]]:
        for rule, clause in zip(path.rules, clauses_of(path.tags), strict=True):
            if rule in _EVERYDAY and _is_a_backdrop(clause, tagger):
                raise Misfit
            tags = [tag for tag in clause if tag.terminal and tag.terminal not in SKIPPED]
            if any(isinstance(tag.value, int) and tag.value > LARGEST_NUMBER for tag in tags):
                raise OverLimit("Esse número é grande demais: o limite é um bilhão.")
            if rule == "quick_roll" and _is_a_cheer(clause, tagger):
                raise Misfit
            if any(hides_a_question(tag, tagger) for tag in tags if rule == "bene" or tag.terminal != "PATH"):
                raise Misfit
            if len(path.rules) > 1 and len(tags) == 1 and 0 < len(tags[0].correction) <= SHORT_WORD:
                raise Misfit  # an interjection, one letter away from an order
            tree = self._automaton.parse(
                rule, [Token(tag.terminal, _value(tag, tags, tagger)) for tag in tags]
            )
            try:
                built = self._builder.transform(tree)
            except VisitError as error:
                raise error.orig_exc from None
            yield built if isinstance(built, list) else [built]


def _value(tag: Tag, clause: Sequence[Tag], tagger: Tagger) -> object:
    return (tag.value, discourse.antecedent(tagger, tag, clause)) if tag.terminal in PRONOUNS else tag.value


def _together(path: Path, built: list[list[Command]]) -> tuple[Command, ...]:
    wordings = {
        tuple(tag.terminal for tag in tags if tag.terminal not in SKIPPED) for tags in clauses_of(path.tags)
    }
    return tuple(discourse.joined([command for own in built for command in own], len(wordings) > 1))


def _is_a_cheer(clause: Sequence[Tag], tagger: Tagger) -> bool:
    """ "Força, Ana!" rolls nothing."""
    terminals = [tag.terminal for tag in clause if tag.terminal not in ("", *SKIPPED)]
    between = [tag for tag in clause if tag.terminal in ("", *SKIPPED) and tag.end < len(tagger.words)]
    return terminals == ["TRAIT", "PERSON"] and any(tag.start for tag in between)


def _is_a_backdrop(clause: Sequence[Tag], tagger: Tagger) -> bool:
    """ "Testo QI enquanto a Luna dorme" tells when, and gives her no order."""
    first = next(tag.start for tag in clause if tag.terminal not in ("", *SKIPPED))
    before = [word.text for word in tagger.words[:first] if word.text not in ("o", "a", "os", "as")]
    return before[-1:] == ["enquanto"]


def _titles_first(paths: list[Path], tagger: Tagger) -> list[Path]:
    """Alone, "Lança" and "Disparo Rápido" are names to look up, though each could be bent into an order.

    After a bot's prefix it is the other way round.
    """
    if pages := [path for path in paths if path.tags[-1].terminal == "TOPIC"]:
        return pages  # "ajuda geral" supports nobody
    titles = [path for path in paths if path.rules == ("entry_alone",)]
    if any(path.tags[0].terminal == "CAN" for path in titles) and len(paths) > len(titles):
        return [path for path in paths if path not in titles]  # "posso forçar?" is about the table
    others = [path for path in paths if path not in titles]
    if tagger.line.startswith(("!", "/")):
        return [*others, *(path._replace(cost=-1) for path in titles)]
    titles = [
        path
        for path in titles
        if sum(tag.terminal != "FILLER" or not tagger.words[tag.start].is_sign for tag in path.tags) == 1
        and path.tags[0].terminal == "ENTRY"
    ]
    cheaper = (path for path in others if titles and path.cost <= titles[0].cost)
    return titles if titles and all(path.rules[0] in _YIELD_TO_A_TITLE for path in cheaper) else paths


def _are_rivals(one: Path, other: Path) -> bool:
    """They take one slip for two different verbs: "gasho" is no nearer to "ganho" than to "gasto"."""
    first, second = (
        {
            (tag.start, tag.correction[:-1])
            for tag in path.tags
            if tag.correction and isinstance(tag.value, bool)
        }
        for path in (one, other)
    )
    return (
        first != second and {at for at, _ in first} == {at for at, _ in second} and one.rules != other.rules
    )
