"""What a line most likely is: the grammar's readings, a look-up instead, or a reason why it is neither."""

from collections.abc import Sequence

from assistant.conversation import dispatch, guessing, lines
from assistant.library.shelf import is_playable
from assistant.turn import NotUnderstood, Turn
from assistant.wording import misunderstood
from assistant.wording.help import nearest_examples
from grammar.assist.shortcuts import expanded
from grammar.assist.stumbling import Stumble
from grammar.commands.base import ByActor
from grammar.commands.campaign import Note
from grammar.commands.lookup import LookUp, Search
from grammar.commands.sheets import Overview, ShowSheet
from grammar.names.finder import Match
from grammar.ranking.reading import Reading


def readings_of(turn: Turn, line: str) -> Sequence[Reading]:
    """More than one is a tie. Raises `NotUnderstood` rather than return none."""
    parser, context = turn.library.parser, dispatch.context(turn)
    line = expanded(
        line, turn.table.house.aliases, lambda: parser.read(line, turn.names, context, strictly=True).readings
    )
    understanding = parser.read(line, turn.names, context)
    readings = understanding.readings
    if readings and (better := _instead(turn, line, readings[0])):
        return better
    if readings and _stands(readings[0]):
        return readings
    if understanding.misfit:
        raise NotUnderstood(misunderstood.misfit(understanding.misfit, _examples(turn, line)))
    if parser.read_answer(line, turn.names):
        raise NotUnderstood(misunderstood.stray_answer(turn.speaker.before.pending))
    stumble = Stumble(parser, line, turn.names)
    if not _is_no_question(turn, line, readings, stumble):
        may_be_an_order = bool(readings or stumble.guard) or stumble.opens_with_verb or stumble.unfinished
        if lookup := guessing.asked_about(turn, line, may_be_an_order):
            return [Reading((lookup,), line)]
    if readings and not (readings[0].passed_over and readings[0].wonders):
        return readings
    people = [sheet.name for _, sheet in turn.table]
    raise NotUnderstood(
        misunderstood.stumbled(stumble, line, people, _entries_named(turn, line), _examples(turn, line))
    )


def _stands(reading: Reading) -> bool:
    """Whether the line can hardly be a question about a rule instead."""
    if reading.strained:
        return False
    if not reading.passed_over or reading.asks_leave:
        return True
    return not reading.wonders and not lines.is_vague_inquiry(reading.commands[0])


def _instead(turn: Turn, line: str, reading: Reading) -> Sequence[Reading]:
    """What the line more likely is than the reading that the grammar found."""
    command, lookup = reading.commands[0], None
    if isinstance(command, Note) and ":" not in line:  # "anota que o Bruno levou 5 de dano"
        told = turn.library.parser.read(command.text, turn.names, strictly=True).readings
        return told if told and told[0].commands[0].acts else ()
    is_bent = bool(reading.corrections or reading.passed_over)
    if is_bent or isinstance(command, Search) or (isinstance(command, LookUp) and command.kind):
        lookup = guessing.misspelt_title(turn, line)
    is_about_nobody = (
        isinstance(command, ShowSheet) and not command.actor.is_named and not turn.table.characters
    )
    if not lookup and (is_about_nobody or (is_bent and isinstance(command, Search | Overview))):
        lookup = guessing.surely_asked_about(turn, line)
    if not lookup and isinstance(command, LookUp) and command.kind == "Weapon":
        found = not is_bent and turn.library.entries.find(command.text, loosest=Match.PARTIAL)
        if not found:  # in "arma preferida" the kind is part of the name
            lookup = guessing.surely_asked_about(turn, line)
    return [Reading((lookup,), line)] if lookup else ()


def _is_no_question(turn: Turn, line: str, readings: Sequence[Reading], stumble: Stumble) -> bool:
    commands = readings[0].commands if readings else ()
    is_for_somebody = any(isinstance(one, ByActor) and one.acts and one.actor.is_named for one in commands)
    if (is_for_somebody and "?" not in line) or _denies_an_order(turn, line):
        return True
    return not line.endswith("?") and stumble.opens_with_verb and stumble.unfinished


def _denies_an_order(turn: Turn, line: str) -> bool:
    """As in "não rola Furtividade ainda"."""
    tagger = turn.library.parser.tagger(line, turn.names)
    terminals = [{tag.terminal for tag in tagger.tags(at)} for at in range(min(len(tagger.words), 4))]
    return bool(terminals and terminals[0] & {"NEGATION", "SUPPOSITION"}) and any(
        "CORE" in one for one in terminals
    )


def _examples(turn: Turn, line: str) -> list[str]:
    return nearest_examples(line, lambda example: is_playable(example, turn.names))


def _entries_named(turn: Turn, line: str) -> list[str]:
    """Rules that the line mentions, for when it asks for something that can only be looked up."""
    tagger = turn.library.parser.tagger(line, turn.names)
    tags = [tag for at in range(len(tagger.words)) for tag in tagger.tags(at)]
    spoken_for = {(tag.start, tag.end) for tag in tags if tag.terminal[0] == "_"}
    titles = [
        str(tag.value) for tag in tags if tag.terminal == "ENTRY" and (tag.start, tag.end) not in spoken_for
    ]
    return sorted((title for title in titles if len(title) > 3), key=len, reverse=True)
