"""One way to take a line."""

from collections.abc import Sequence
from operator import attrgetter
from typing import Any, Literal

from grammar.commands.base import ByActor, Command
from grammar.commands.campaign import Redo, Undo
from grammar.commands.dice import RollDice
from grammar.commands.lookup import LookUp, Search
from grammar.commands.rolls import RollTrait
from grammar.commands.savage_worlds.turns import Deal, NextTurn
from grammar.engine.beam import Path
from grammar.lexing.sentence import PEOPLE
from grammar.lexing.tagging import Tagger
from grammar.lexing.tags import Tag
from grammar.ranking.asides import Aside, asides_of
from grammar.ranking.doubts import ABSURD, doubts_about
from grammar.ranking.utterance import Utterance
from rules.records import Record, replace

# It takes every word, or passes over some; or the line is a rule's name, or was put in the grammar's words.
Source = Literal["whole", "partial", "title", "rephrased"]

SHORT_SLIP = 4  # letters: so short a word may have been meant
# Free text that may hide anything, and so proves nothing about the line.
_CATCH_ALLS = frozenset((
    "QUERY", "WARE", "ODDITY", "DOING", "REASON", "PURPOSE", "PATH", "PLAYER", "ENDEAVOUR", "MISHAP",
    "GROUNDS",
))  # fmt: skip
_ROUTINE = (RollTrait, RollDice, Deal, NextTurn, Undo, Redo)
_TAGS = frozenset(("ta", "ok", "beleza", "blz", "viu", "visse", "ta bom", "pode ser", "tudo bem"))
_SOMEBODY = PEOPLE | {"I", "ME", "MY", "_MY", "PRONOUN", "OF_PRONOUN"}
_ACTS = attrgetter("acts")
_ORDER: dict[str, Any] = {}
_POLITE = {"clues": ("a polite request",)}
_QUESTION = {"wonders": True}
_LEAVE = {"wonders": True, "asks_leave": True}


class Reading(Record, eq=False):
    commands: tuple[Command, ...]
    phrase: str  # the line as it was taken: corrected, and without what was passed over
    source: Source = "whole"
    path: Path | None = None
    corrections: tuple[tuple[str, str], ...] = ()
    asides: tuple[Aside, ...] = ()
    doubts: tuple[str, ...] = ()  # why it is never played unasked
    people: tuple[str, ...] = ()  # the words taken for characters' names
    wonders: bool = False  # the order comes as a question
    asks_leave: bool = False  # as in "posso forçar?"
    topic: str = ""  # whose plain wording it is
    clues: tuple[str, ...] = ()  # the features of one that has no path through the line

    @property
    def acts(self) -> bool:
        return True in map(_ACTS, self.commands)

    @property
    def mood(self) -> str:
        return "wonders" if self.wonders else "acts" if self.acts else "looks"

    @property
    def way(self) -> str:
        """Quoted text says nothing of what a line is, so a reading with any is weighed apart."""
        quotes = self.path is not None and self.path.tags[-1].terminal == "PATH"
        return f"{self.source} {self.mood}{' quoting' * quotes}"

    @property
    def is_literal(self) -> bool:
        """Whether it is one clause, of words that the grammar knows as they were typed, or very nearly."""
        if self.source != "whole" or not self.path or len(self.path.rules) > 1 or self.path.doubts:
            return False
        is_bent = any(len(typed) <= SHORT_SLIP for typed, _ in self.corrections)
        return not is_bent and all(tag.terminal not in _CATCH_ALLS for tag in self.path.tags)

    @property
    def searches(self) -> bool:
        """It goes by a kind of entry, which may be part of a name: "arma preferida"."""
        return any(isinstance(one, Search | LookUp) and one.kind for one in self.commands)


def clauses_of(tags: Sequence[Tag]) -> list[list[Tag]]:
    clauses: list[list[Tag]] = [[]]
    for tag in tags:
        if tag.terminal == "THEN":
            clauses.append([])
        else:
            clauses[-1].append(tag)
    return clauses


def readings_along(commands: tuple[Command, ...], path: Path, said: Utterance) -> list[Reading]:
    """Two where it may be either an order or a question about one."""
    tagger, acts = said.tagger, any(command.acts for command in commands)
    asides = tuple(asides_of(said, path))
    reading = Reading(
        commands,
        _phrase(path, tagger, asides),
        "partial" if asides else "whole",
        path,
        tuple((tagger.typed(tag.start, tag.end), tag.correction) for tag in path.tags if tag.correction),
        asides,
        tuple(dict.fromkeys(doubts_about(said, path, commands, asides))),
        tuple(tagger.typed(tag.start, tag.end) for tag in path.tags if tag.terminal == "PERSON"),
    )
    if ABSURD in reading.doubts:
        return []
    return (
        [replace(reading, **tone) if tone else reading for tone in _tones(commands, path, tagger)]
        if acts
        else [reading]
    )


def _tones(commands: tuple[Command, ...], path: Path, tagger: Tagger) -> list[dict[str, Any]]:
    taken = [tag for tag in path.tags if tag.terminal not in ("", "FILLER")]
    terminals = {tag.terminal for tag in taken}
    first = next((tag for tag in taken if isinstance(tag.value, bool)), taken[0])
    quoted = {at for tag in taken if tag.terminal == "PATH" for at in range(tag.start, tag.end)}
    marks = [at for at in range(first.start, len(tagger.words)) if tagger.words[at].text == "?"]
    has_mark = any(at not in quoted and not _ends_a_tag(tagger, at) for at in marks)
    # After a subject, "pode" asks what is allowed instead of asking for it.
    subject, verb = (*taken, taken[0])[:2]
    is_subject = (subject.terminal, verb.terminal) == ("PERSON", "REQUEST") and subject.end == verb.start
    is_unreal = is_subject and tagger.words[verb.start].text in ("poderia", "podia")
    is_my_leave = any(tag.terminal == "CAN" and tag.value for tag in taken)
    if "PLEASE" in terminals and not is_my_leave:
        return [_ORDER]
    if is_my_leave or (is_subject and (has_mark or is_unreal)):
        return [_LEAVE]
    if "CAN" in terminals or ("REQUEST" in terminals and has_mark):
        if all(isinstance(one, _ROUTINE) for one in commands if one.acts):
            return [_ORDER]
        # "Pode forçar?" asks what the rules allow, and "pode forçar o meu teste?" may be either.
        is_personal = terminals & _SOMEBODY or not isinstance(commands[0], ByActor)
        return [_POLITE, _LEAVE] if is_personal else [_LEAVE if "CAN" in terminals else _QUESTION]
    return [_QUESTION if has_mark else _ORDER]


def _ends_a_tag(tagger: Tagger, mark: int) -> bool:
    """ "Sou a Luna, tá?" asks nothing."""
    before = " ".join(word.text for word in tagger.words[max(mark - 3, 0) : mark])
    return before.rpartition(", ")[2] in _TAGS and "," in before


def _phrase(path: Path, tagger: Tagger, asides: Sequence[Aside]) -> str:
    pieces, end_of_last = [], 0
    for tag in path.tags:
        word = tagger.words[tag.start]
        if tag.terminal and word.text != "?" and not any(one.start <= tag.start < one.end for one in asides):
            spaced = word.start > end_of_last and not (tag.terminal == "FILLER" and word.is_sign)
            pieces.append((" " if spaced else "") + (tag.correction or tagger.typed(tag.start, tag.end)))
            end_of_last = tagger.words[tag.end - 1].end
    return "".join(pieces).strip(" ,").lstrip(".! ")
