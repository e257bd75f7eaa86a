"""What a group writes down: notes, the recap, nicknames and shortcuts."""

from collections.abc import Mapping

from assistant.handlers import handles
from assistant.handlers.sheets import showing
from assistant.library.prop_words import either_number
from assistant.library.vocabulary import LINKS
from assistant.turn import Turn
from assistant.turn.access import ASKING, OWN_BUSINESS, RULING
from assistant.wording import props
from assistant.wording.common import duration, indented, shortened
from assistant.wording.markup import faint, for_players, plain, quoted, title
from grammar.commands.campaign import DropNote, ReadNotes, Recap, RecentRolls, SetAlias
from grammar.commands.campaign import Note as NoteCommand
from grammar.commands.sheets import Overview
from grammar.lexing.lexicon import SKIPPED
from grammar.lexing.scanner import name_key
from rules.records import replace
from rules.refusal import Refusal
from rules.table import Note

NOTES_IN_A_RECAP = 5
LINES_IN_A_RECAP = 3
MOST_ROLLS_SHOWN = 100
MOST_ALIASES = 200
_NO_NOTES = f"Ainda não há anotações. Para fazer uma: {quoted('anota: o prefeito mentiu')}."


@handles(NoteCommand, "note", example="anota: o prefeito mentiu", access=OWN_BUSINESS)
def note(turn: Turn, command: NoteCommand) -> None:
    turn.report.understood(text=command.text)
    number = max(turn.table.notes, default=0) + 1
    written = Note(" ".join(command.text.split()), turn.speaker.person.name * turn.speaker.is_player)
    turn.table = replace(turn.table, notes={**turn.table.notes, number: written})
    turn.report.tell(f"Anotação {number}: {turn.table.notes[number].text}")


@handles(DropNote, "note", example="apaga a anotação 1", access=OWN_BUSINESS)
def drop_note(turn: Turn, command: DropNote) -> None:
    number, notes = _number(turn, command.number), dict(turn.table.notes)
    turn.report.understood(number=number)
    gone = notes.pop(number)
    if turn.speaker.is_player and not turn.speaker.person.is_called(gone.author):
        raise Refusal(
            f"A anotação {number} é de {gone.author}. Só quem a escreveu, ou o Mestre, pode apagá-la."
        )
    turn.table = replace(turn.table, notes=notes)
    turn.report.tell(f"Apaguei a anotação {number}: {shortened(gone.text)}")


def _readable(turn: Turn) -> dict[int, Note]:
    return {
        number: one for number, one in turn.table.notes.items() if one.author or not turn.speaker.is_player
    }


def _number(turn: Turn, said: int | None) -> int:
    """The latest note's, if none is said."""
    notes = _readable(turn)
    if said is None and not notes:
        raise Refusal(_NO_NOTES)
    if said is not None and said not in notes:
        raise Refusal(f"Não há anotação {said}.")
    return said or max(notes)


def _listed(notes: Mapping[int, Note]) -> list[str]:
    signed = {
        number: one.text + faint(f" ({one.author})") * bool(one.author) for number, one in notes.items()
    }
    return [f"{number}. {text}" for number, text in sorted(signed.items())]


def _mentioning(notes: Mapping[int, Note], about: str) -> dict[int, Note]:
    """Those that have the most of its words, in the singular or the plural."""
    words = [set(map(name_key, either_number(word))) for word in name_key(about).split() if word not in LINKS]
    found = {
        number: sum(not forms.isdisjoint(name_key(one.text).split()) for forms in words)
        for number, one in notes.items()
    }
    return {number: notes[number] for number, count in found.items() if 0 < count == max(found.values())}


@handles(ReadNotes, "notes", example="o que eu anotei sobre o prefeito?", access=ASKING)
def read_notes(turn: Turn, command: ReadNotes) -> None:
    notes = _readable(turn)
    if command.number is not None or command.only_the_latest:
        notes = {(number := _number(turn, command.number)): notes[number]}
    if command.about and notes and not (notes := _mentioning(notes, command.about)):
        turn.report.tell(
            f"Não achei “{shortened(command.about)}” nas anotações. Para ver todas: {quoted('anotações')}."
        )
    else:
        turn.report.tell(*_listed(notes) or [_NO_NOTES])
    turn.report.result(notes=[one.text for _, one in sorted(notes.items())])


@handles(Recap, "overview", example="onde paramos?", access=ASKING)
def recap(turn: Turn, command: Recap) -> None:
    notes = _listed(_readable(turn))
    showing.overview.instead(turn, Overview())
    if minutes := turn.table.scene.minutes:
        turn.report.tell(f"No jogo, o relógio marca {duration(minutes)}.")
    if counters := props.counters(turn.table.counters.values()):
        turn.report.tell(title("Contadores"), *indented(counters))
    if notes:
        more = faint(f" (todas: {quoted('anotações')})") * (len(notes) > NOTES_IN_A_RECAP)
        turn.report.tell(f"{title('Anotações')}{more}", *indented(notes[-NOTES_IN_A_RECAP:]))
    if steps := turn.outside.journal.told_to(turn.speaker.person, LINES_IN_A_RECAP):
        turn.report.tell(title("Últimas linhas"), *indented(shortened(step.line) for step in reversed(steps)))


def _gist(marked: str) -> str:
    lines = (reply := plain(marked)).splitlines()
    headlines = [line for line in lines if not line.startswith(" ") and ("→" in line or " = " in line)]
    return "; ".join(headlines) or reply  # a group's table has no headline


@handles(RecentRolls, "recent_rolls", example="últimas 10 rolagens", access=ASKING)
def recent_rolls(turn: Turn, command: RecentRolls) -> None:
    if not 1 <= command.count <= MOST_ROLLS_SHOWN:
        raise Refusal(f"Mostro de 1 a {MOST_ROLLS_SHOWN} rolagens de cada vez.")
    lines = turn.outside.journal.log.rolls(turn.speaker.person, command.count)
    rolls = [_gist(for_players(one.reply) if turn.speaker.is_player else one.reply) for one in lines]
    turn.report.result(rolls=rolls)
    where = "à sua vista" if turn.speaker.is_player else "nesta mesa"
    turn.report.tell(*rolls or [f"Ainda não houve nenhuma rolagem {where}."])


@handles(SetAlias, "alias", example="apelido grandão = Bruno", access=RULING)
def set_alias(turn: Turn, command: SetAlias) -> None:
    turn.report.understood(name=command.name)
    house, key = turn.table.house, name_key(command.name)
    aliases = {name: meaning for name, meaning in house.aliases.items() if name_key(name) != key}
    if not command.meaning:
        if len(aliases) == len(house.aliases):
            raise Refusal(f"Não há apelido nem atalho “{shortened(command.name)}”.")
        turn.report.tell(f"Esqueci “{command.name}”.")
    else:
        _check_alias(turn, command)
        aliases[command.name] = command.meaning
        turn.report.tell(f"Nesta mesa, {quoted(command.name)} quer dizer “{command.meaning}”.")
    turn.table = turn.table.with_house(replace(house, aliases=aliases))


def _check_alias(turn: Turn, command: SetAlias) -> None:
    parser = turn.library.parser
    tagger = parser.tagger(command.name, turn.names)
    meanings = {tag.terminal for tag in tagger.tags(0) if tag.end == len(tagger.words) and not tag.correction}
    if meanings - SKIPPED - {"ENTRY", "STORY", "SUPPOSITION"} or "FILLER" in meanings:
        raise Refusal(f"“{command.name}” já quer dizer outra coisa aqui. Escolha outra palavra.")
    if len(turn.table.house.aliases) >= MOST_ALIASES:
        raise Refusal(f"Uma mesa comporta até {MOST_ALIASES} apelidos e atalhos.")
    if not parser.read(command.meaning, turn.names).readings:
        raise Refusal(
            f"Não entendi “{shortened(command.meaning)}”, "
            "e um atalho só vale para uma frase ou um nome que eu entenda."
        )
