"""One way to take a line, and how sure it is."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from grammar.commands.base import Command
from grammar.commands.campaign import Redo, Undo
from grammar.commands.dice import RollDice
from grammar.commands.rolls import RollTrait
from grammar.commands.savage_worlds.harm import SetCondition
from grammar.commands.savage_worlds.turns import Deal, NextTurn
from grammar.engine.beam import Path
from grammar.lexing.sentence import VERB, Sentence
from grammar.lexing.tagging import Tag, Tagger
from rules.names import Condition
from rules.records import Record, replace

_ROUTINE = (RollTrait, RollDice, Deal, NextTurn, Undo, Redo)
_TAGS = frozenset(("ta", "ok", "beleza", "blz", "viu", "visse"))


class Reading(Record):
    commands: tuple[Command, ...]
    phrase: str  # the line as it was taken: corrected, and without what was passed over
    corrections: tuple[tuple[str, str], ...] = ()
    passed_over: tuple[str, ...] = ()
    doubtful: bool = False  # to be offered, never acted on unasked
    strained: bool = False  # it takes a real word for a typo, or passes over words that may matter
    people: tuple[str, ...] = ()  # the words taken for characters' names
    wonders: bool = False  # the order comes as a question
    asks_leave: bool = False  # as in "posso forçar?"
    set_aside: tuple[str, ...] = ()  # of what was passed over, the stretches with a word of the game's


def clauses_of(tags: Sequence[Tag]) -> list[list[Tag]]:
    clauses: list[list[Tag]] = [[]]
    for tag in tags:
        if tag.terminal == "THEN":
            clauses.append([])
        else:
            clauses[-1].append(tag)
    return clauses


def distinct(readings: list[Reading]) -> tuple[Reading, ...]:
    """The same words about the same people are no choice that a player could make: the first one stands."""
    if not any(command.acts for reading in readings for command in reading.commands):
        readings = [replace(reading, people=()) for reading in readings]
    kept: dict[tuple[str, tuple[str, ...]], Reading] = {}
    for reading in readings:
        kept.setdefault((reading.phrase, reading.people), reading)
    return tuple(kept.values())


def _stretches(path: Path, tagger: Tagger) -> Iterator[tuple[int, int]]:
    for is_loose, run in groupby(path.tags, key=lambda tag: tag.terminal in ("", "FILLER")):
        words = [tag for tag in run if not tagger.words[tag.start].is_sign]
        if is_loose and any(not tag.terminal for tag in words):
            yield words[0].start, words[-1].end


def reading_of(
    commands: tuple[Command, ...],
    path: Path,
    tagger: Tagger,
    sentence: Sentence | None = None,
    unsure: bool = False,
) -> Reading:
    acts = any(command.acts for command in commands)
    stretches = list(_stretches(path, tagger))
    is_slang = any(
        isinstance(one, SetCondition) and one.condition == Condition.DEAD and one.actor.first_person
        for one in commands
    )
    strained = unsure or is_slang or any(tag.doubtful for tag in path.tags)
    wonders, asks_leave = _as_a_question(commands, path, tagger) if acts else (False, False)
    return Reading(
        commands,
        _phrase(path, tagger, stretches),
        tuple((tagger.typed(tag.start, tag.end), tag.correction) for tag in path.tags if tag.correction),
        tuple(tagger.typed(*stretch) for stretch in stretches),
        (strained and acts) or wonders,
        strained,
        tuple(tagger.typed(tag.start, tag.end) for tag in path.tags if tag.terminal == "PERSON"),
        wonders,
        asks_leave,
        tuple(
            tagger.typed(*one)
            for one in stretches
            if sentence and acts and max(sentence.weights[slice(*one)]) > VERB
        ),
    )


def _as_a_question(commands: tuple[Command, ...], path: Path, tagger: Tagger) -> tuple[bool, bool]:
    """Whether it is one, and whether it asks leave. A polite request is an order."""
    taken = [tag for tag in path.tags if tag.terminal not in ("", "FILLER")]
    terminals = {tag.terminal for tag in taken}
    first = next((tag for tag in taken if isinstance(tag.value, bool)), taken[0])
    quoted = {at for tag in taken if tag.terminal == "PATH" for at in range(tag.start, tag.end)}
    marks = [at for at in range(first.start, len(tagger.words)) if tagger.words[at].text == "?"]
    has_mark = any(at not in quoted and not _ends_a_tag(tagger, at) for at in marks)
    # After a subject, "pode" asks what is allowed instead of asking for it.
    is_subject = [tag.terminal for tag in taken[:2]] == ["PERSON", "REQUEST"] and taken[0].end == taken[
        1
    ].start
    is_unreal = is_subject and tagger.words[taken[1].start].text in ("poderia", "podia")
    asks_leave = "CAN" in terminals or (is_subject and (has_mark or is_unreal))
    is_routine = all(isinstance(one, _ROUTINE) for one in commands if one.acts)
    if "PLEASE" in terminals and not any(tag.terminal == "CAN" and tag.value for tag in taken):
        return False, False
    if "REQUEST" in terminals and not asks_leave:
        return has_mark and not is_routine, has_mark and not is_routine
    if is_routine and any(tag.terminal == "CAN" and not tag.value for tag in taken):
        return False, False
    return has_mark or asks_leave, asks_leave


def _ends_a_tag(tagger: Tagger, mark: int) -> bool:
    """ "Sou a Luna, tá?" asks nothing."""
    return mark > 1 and tagger.words[mark - 2].text == "," and tagger.words[mark - 1].text in _TAGS


def _phrase(path: Path, tagger: Tagger, stretches: Sequence[tuple[int, int]]) -> str:
    pieces, end_of_last = [], 0
    for tag in path.tags:
        word = tagger.words[tag.start]
        if (
            tag.terminal
            and word.text != "?"
            and not any(start <= tag.start < end for start, end in stretches)
        ):
            spaced = word.start > end_of_last and not (tag.terminal == "FILLER" and word.is_sign)
            pieces.append((" " if spaced else "") + (tag.correction or tagger.typed(tag.start, tag.end)))
            end_of_last = tagger.words[tag.end - 1].end
    return "".join(pieces).strip(" ,")
