"""Reads a line: the cheapest path that the grammar accepts is parsed by Lark and built into commands."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path as FilePath

from lark import Token
from lark.exceptions import VisitError

from grammar import automaton
from grammar.automaton import Automaton
from grammar.beam import BARE_NAMES, Path, Walk
from grammar.building import ANSWERS, CLAUSES, FORMULA, IN_CONTEXT, WHOLE_LINES, Builder
from grammar.commands import Answer, ByActor, Command, RollDice, RollTrait
from grammar.house_commands import Formula
from grammar.lexicon import SKIPPED, Lexicon, Term, language_terms, word_lists
from grammar.savage_commands import Deal, NextTurn
from grammar.slots import Misfit
from grammar.tagging import Tag, Tagger
from rules.dice.expression import Expression

LONGEST_LINE = 2000  # characters
MOST_BRACKETS = 30
LARGEST_NUMBER = 1_000_000_000
LONGEST_GUESS = 120  # words; a longer line must read cleanly
MOST_PATHS_BUILT = 48
_RULES = (
    *(rule for rules in IN_CONTEXT.values() for rule in rules),
    *CLAUSES,
    *WHOLE_LINES,
    *ANSWERS,
    FORMULA,
)
# These have no verb to lean on or, for a Bene, may be told their use by the very words left out.
_NO_ASIDES = frozenset(
    (
        *BARE_NAMES,
        "quick_roll",
        "quick_adjust",
        "show_value",
        "reroll",
        "bare_reroll",
        "amend",
        "set_condition",
        "quick_damage",
        "next_turn",
    )
)


_YIELD_TO_A_TITLE = frozenset(
    ("attack", "manoeuvre", "soak", "push", "rest", "regain", "level_up", "improve")
)


class OverLimit(Exception):
    """The line is past a stated limit. The message is for the player."""


def excess_of(line: str) -> str:
    """Why the line is too big to read, or an empty string."""
    if len(line) > LONGEST_LINE:
        return f"A linha tem {len(line)} caracteres, e o limite é {LONGEST_LINE}."
    if max(line.count("("), line.count(")")) > MOST_BRACKETS:
        return f"São parênteses demais: o limite é de {MOST_BRACKETS} pares por linha."
    return ""


@dataclass(frozen=True)
class Language:
    """All that is slow to prepare and the same for every table. It can be pickled."""

    phrases: bytes
    directives: bytes
    lexicon: Lexicon
    given_names: frozenset[str]
    expected: dict[str, str]

    @classmethod
    def compile(cls, names: Iterable[Term]) -> "Language":
        return cls(
            automaton.compile_phrases(_RULES),
            automaton.compile_directives(),
            Lexicon((*language_terms(), *names)),
            frozenset(word_lists()["people"]["given_names"].split()),
            word_lists()["expected"],
        )


def source_files() -> list[FilePath]:
    """What a compiled `Language` depends on."""
    folder = FilePath(__file__).parent
    return sorted([*folder.glob("**/*.py"), *folder.glob("syntax/*.lark"), *folder.glob("words/*.toml")])


@dataclass(frozen=True)
class Reading:
    commands: tuple[Command, ...]
    phrase: str  # the line as it was taken: corrected, and without what was passed over
    corrections: tuple[tuple[str, str], ...] = ()
    passed_over: tuple[str, ...] = ()
    doubtful: bool = False  # to be offered, never acted on unasked
    strained: bool = False  # it takes a real word for a typo, or passes over words
    people: tuple[str, ...] = ()  # the words taken for characters' names


@dataclass(frozen=True)
class Understanding:
    readings: tuple[Reading, ...]  # the equally good ones: more than one is a tie
    misfit: str = ""  # why a line that follows the grammar made no sense


class Parser:
    def __init__(self, language: Language) -> None:
        self.language = language
        self._automaton = Automaton(language.phrases)
        self._builder = Builder()

    def tagger(self, line: str, names: Lexicon) -> Tagger:
        if excess := excess_of(line):
            raise OverLimit(excess)
        return Tagger(line, (names, self.language.lexicon), self.language.given_names)

    def walk(self, tagger: Tagger, lenient: bool = False, context: Sequence[str] = ()) -> Walk:
        more = (rule for name in context for rule in IN_CONTEXT[name])
        return Walk(self._automaton, tagger, (*more, *CLAUSES), WHOLE_LINES, lenient)

    def read(self, line: str, names: Lexicon, context: Sequence[str] = ()) -> Understanding:
        """A clean reading if there is one, else a strained one. `context` holds keys of `IN_CONTEXT`."""
        tagger = self.tagger(line, names)
        clean = self._best(_titles_first(self.walk(tagger, context=context).complete()), tagger)
        if clean.readings or clean.misfit or len(tagger.words) > LONGEST_GUESS:
            return clean
        paths = [path for path in self.walk(tagger, True, context).complete() if _is_plausible(path)]
        return self._best(paths, tagger)

    def read_answer(self, line: str, names: Lexicon) -> list[Answer]:
        """What the line would mean as a reply to a question."""
        tagger = self.tagger(line, names)
        paths = Walk(self._automaton, tagger, (), ANSWERS).complete()
        # An answer is not echoed, so a number is never guessed from a misspelt word.
        paths = [
            path for path in paths if not any(t.correction and t.terminal == "NUMBER" for t in path.tags)
        ]
        readings = self._best(paths, tagger).readings
        return [command for one in readings for command in one.commands if isinstance(command, Answer)]

    def read_formula(self, text: str) -> Expression | None:
        """Exactly as written: a formula is never guessed at."""
        tagger = self.tagger(text, Lexicon(()))
        paths = Walk(self._automaton, tagger, (), (FORMULA,)).complete()
        exact = [
            path for path in paths if not any(tag.correction or tag.terminal in SKIPPED for tag in path.tags)
        ]
        commands = (command for one in self._best(exact, tagger).readings for command in one.commands)
        return next((one.expression for one in commands if isinstance(one, Formula)), None)

    def _best(self, paths: Sequence[Path], tagger: Tagger) -> Understanding:
        misfit = ""
        for _, tied in groupby(paths[:MOST_PATHS_BUILT], key=lambda path: path.cost):
            readings: dict[tuple[Command, ...], Reading] = {}
            for path in _preferred(list(tied)):
                try:
                    commands = tuple(self._commands(path))
                except Misfit as error:
                    misfit = misfit or str(error)
                else:
                    readings.setdefault(commands, _reading(commands, path, tagger))
            if readings:
                return Understanding(_distinct(list(readings.values())))
        return Understanding((), misfit)

    def _commands(self, path: Path) -> Iterator[Command]:
        before: Command | None = None
        for rule, tags in zip(path.rules, _clauses(path.tags), strict=True):
            if any(
                tag.terminal == "NUMBER" and isinstance(tag.value, int) and tag.value > LARGEST_NUMBER
                for tag in tags
            ):
                raise OverLimit("Esse número é grande demais: o limite é um bilhão.")
            tree = self._automaton.parse(rule, [Token(tag.terminal, tag.value) for tag in tags])
            try:
                built = self._builder.transform(tree)
            except VisitError as error:
                raise error.orig_exc from None
            for command in built if isinstance(built, list) else [built]:
                before = _with_subject_of(before, command)
                yield before


def _clauses(tags: Sequence[Tag]) -> list[list[Tag]]:
    clauses: list[list[Tag]] = [[]]
    for tag in tags:
        if tag.terminal == "THEN":
            clauses.append([])
        elif tag.terminal and tag.terminal not in SKIPPED:
            clauses[-1].append(tag)
    return clauses


def _with_subject_of(before: Command | None, command: Command) -> Command:
    """In "Luna perde 2 de Vida e ganha 1 de Estresse", Luna is the subject of both."""
    if not (isinstance(before, ByActor) and isinstance(command, ByActor)):
        return command
    unsaid = not command.actor.is_named and not command.actor.first_person
    return replace(command, actor=before.actor) if unsaid else command


def _titles_first(paths: list[Path]) -> list[Path]:
    """Alone, "Lança" and "Disparo Rápido" are names to look up, though each could be bent into an order."""
    titles = [path for path in paths if path.rules == ("entry_alone",) and len(path.tags) == 1]
    return (
        titles
        if titles
        and all(
            path.rules[0] in _YIELD_TO_A_TITLE
            for path in paths
            if path.cost <= titles[0].cost and path not in titles
        )
        else paths
    )


def _is_plausible(path: Path) -> bool:
    """Without these bounds, any chatter with a name in it would have a strained reading."""
    if any(not tag.terminal for tag in path.tags):
        is_corrected_too = any(tag.doubtful and tag.terminal for tag in path.tags)
        has_substance = sum(map(len, _clauses(path.tags))) >= 2
        return has_substance and not is_corrected_too and _NO_ASIDES.isdisjoint(path.rules)
    return "entry_alone" not in path.rules


def _preferred(paths: list[Path]) -> list[Path]:
    return sorted(paths, key=lambda path: [_RULES.index(rule) for rule in path.rules])


def _distinct(readings: list[Reading]) -> tuple[Reading, ...]:
    """The same words about the same people are no choice that a player could make: the first one stands."""
    if not any(command.acts for reading in readings for command in reading.commands):
        readings = [replace(reading, people=()) for reading in readings]
    kept: dict[tuple[str, tuple[str, ...]], Reading] = {}
    for reading in readings:
        kept.setdefault((reading.phrase, reading.people), reading)
    return tuple(kept.values())


def _reading(commands: tuple[Command, ...], path: Path, tagger: Tagger) -> Reading:
    acts = any(command.acts for command in commands)
    asides = tuple(tagger.typed(tag.start, tag.end).strip(" ,.;:!") for tag in path.tags if not tag.terminal)
    strained = any(tag.doubtful for tag in path.tags)
    return Reading(
        commands,
        _phrase(path, tagger),
        tuple((tagger.typed(tag.start, tag.end), tag.correction) for tag in path.tags if tag.correction),
        asides,
        (strained and acts) or bool(asides) or _only_wonders(commands, path, tagger),
        strained,
        tuple(tagger.typed(tag.start, tag.end) for tag in path.tags if tag.terminal == "PERSON"),
    )


def _only_wonders(commands: tuple[Command, ...], path: Path, tagger: Tagger) -> bool:
    """An order with a question mark is a question, unless it is a polite request."""
    acting = [command for command in commands if command.acts]
    if not acting or not any(_is_question_mark(tag, tagger) for tag in path.tags):
        return False
    terminals = {tag.terminal for tag in path.tags}
    courteous = "PLEASE" in terminals or all(
        isinstance(one, RollTrait | RollDice | Deal | NextTurn) for one in acting
    )
    return not ("REQUEST" in terminals and courteous)


def _is_question_mark(tag: Tag, tagger: Tagger) -> bool:
    return tag.terminal == "FILLER" and tagger.words[tag.start].text == "?"


def _phrase(path: Path, tagger: Tagger) -> str:
    pieces, end_of_last = [], 0
    for tag in path.tags:
        if tag.terminal and not _is_question_mark(tag, tagger):
            spaced = tagger.words[tag.start].start > end_of_last and not (
                tag.terminal == "FILLER" and tagger.words[tag.start].is_sign
            )
            pieces.append((" " if spaced else "") + (tag.correction or tagger.typed(tag.start, tag.end)))
            end_of_last = tagger.words[tag.end - 1].end
    return "".join(pieces).strip(" ,")
