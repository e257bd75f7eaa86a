"""What carries a game over to next week: notes, the recap, campaigns, nicknames and shortcuts."""

import time

from assistant import campaigns
from assistant.handlers import showing
from assistant.turn import Turn
from assistant.wording.common import counted, indented, shortened
from assistant.wording.markup import faint, quoted, title
from assistant.wording.savage.tracker import duration
from grammar.commands.campaign import DropNote, ListCampaigns, OpenCampaign, Recap, RecentRolls, SetAlias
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


def note(turn: Turn, command: NoteCommand) -> None:
    turn.begin("note", text=command.text)
    number = max(turn.table.notes, default=0) + 1
    turn.table = replace(turn.table, notes={**turn.table.notes, number: Note(" ".join(command.text.split()))})
    turn.tell(f"Anotação {number}: {turn.table.notes[number].text}")


def drop_note(turn: Turn, command: DropNote) -> None:
    turn.begin("note", number=command.number)
    notes = dict(turn.table.notes)
    if not (gone := notes.pop(command.number, None)):
        raise Refusal(f"Não há anotação {command.number}.")
    turn.table = replace(turn.table, notes=notes)
    turn.tell(f"Apaguei a anotação {command.number}: {shortened(gone.text)}")


def recap(turn: Turn, command: Recap) -> None:
    notes = [f"{number}. {one.text}" for number, one in sorted(turn.table.notes.items())]
    if command.only_notes:
        turn.begin("notes")
        turn.tell(
            *notes or [f"Ainda não há anotações. Para fazer uma: {quoted('anota: o prefeito mentiu')}."]
        )
        return
    showing.overview(turn, Overview())
    if minutes := turn.table.scene.minutes:
        turn.tell(f"No jogo, o relógio marca {duration(minutes)}.")
    if notes:
        more = faint(f" (todas: {quoted('anotações')})") * (len(notes) > NOTES_IN_A_RECAP)
        turn.tell(f"{title('Anotações')}{more}", *indented(notes[-NOTES_IN_A_RECAP:]))
    if steps := turn.journal.steps(undone=False, count=LINES_IN_A_RECAP):
        turn.tell(title("Últimas linhas"), *indented(shortened(step.line) for step in reversed(steps)))


def recent_rolls(turn: Turn, command: RecentRolls) -> None:
    turn.begin("recent_rolls")
    if not 1 <= command.count <= MOST_ROLLS_SHOWN:
        raise Refusal(f"Mostro de 1 a {MOST_ROLLS_SHOWN} rolagens de cada vez.")
    rolls = turn.journal.rolls(command.count)
    turn.result(rolls=rolls)
    turn.tell(*rolls or ["Ainda não houve nenhuma rolagem nesta mesa."])


def list_campaigns(turn: Turn, command: ListCampaigns) -> None:
    turn.begin("campaigns")
    turn.off_record = True
    found = campaigns.saved() if turn.disk.writable else {}
    turn.result(campaigns=list(found))
    for name, path in found.items():
        day = time.strftime("%d/%m/%Y", time.localtime(path.stat().st_mtime))
        turn.tell(f"{title(name)} {faint(f'· {day}')}{' (aberta)' * (path == turn.journal.path)}")
    turn.tell(
        faint(
            f"{counted(len(found), 'campanha') if found else 'Ainda não há campanhas salvas'}. "
            f"Diga {quoted('nova campanha NOME')} ou {quoted('abre a campanha NOME')}."
        )
    )


def open_campaign(turn: Turn, command: OpenCampaign) -> None:
    turn.begin("open_campaign", name=command.name)
    turn.off_record = True
    if not turn.disk.writable or turn.seat.is_one_shot:
        raise Refusal("Aqui não dá para trocar de mesa. Na linha de comando, use --campanha NOME.")
    name, path = campaigns.named(command.name)
    if command.is_new and path.exists():
        raise Refusal(f"A campanha {name} já existe: {quoted(f'abre a campanha {name}')}.")
    if not command.is_new and not path.exists():
        turn.confirm(f"Não há campanha chamada {name}. Crio uma, vazia?")
    if turn.journal.path is None and turn.journal.steps(undone=False, count=1):
        turn.confirm("Esta mesa não é salva, e o que há nela se perde. Troco mesmo assim?")
    turn.next_table = path
    turn.tell(
        f"Campanha {title(name)} {'aberta' if path.exists() else 'criada'}. Para retomar: "
        f"{quoted('onde paramos?')}."
    )


def set_alias(turn: Turn, command: SetAlias) -> None:
    turn.begin("alias", name=command.name)
    house, key = turn.table.house, name_key(command.name)
    aliases = {name: meaning for name, meaning in house.aliases.items() if name_key(name) != key}
    if not command.meaning:
        if len(aliases) == len(house.aliases):
            raise Refusal(f"Não há apelido nem atalho “{shortened(command.name)}”.")
        turn.tell(f"Esqueci “{command.name}”.")
    else:
        _check_alias(turn, command)
        aliases[command.name] = command.meaning
        turn.tell(f"Nesta mesa, {quoted(command.name)} quer dizer “{command.meaning}”.")
    turn.table = turn.table.with_house(replace(house, aliases=aliases))


def _check_alias(turn: Turn, command: SetAlias) -> None:
    parser = turn.library.parser
    tagger = parser.tagger(command.name, turn.names)
    meanings = {tag.terminal for tag in tagger.tags(0) if tag.end == len(tagger.words) and not tag.correction}
    if meanings - SKIPPED - {"ENTRY", "STORY", "SUPPOSITION"} or "FILLER" in meanings:
        raise Refusal(f"“{command.name}” já quer dizer outra coisa aqui. Escolha outra palavra.")
    if len(turn.table.house.aliases) >= MOST_ALIASES:
        raise Refusal(f"Uma mesa comporta até {MOST_ALIASES} apelidos e atalhos.")
    if not any(not one.strained for one in parser.read(command.meaning, turn.names).readings):
        raise Refusal(
            f"Não entendi “{shortened(command.meaning)}”, "
            "e um atalho só vale para uma frase ou um nome que eu entenda."
        )
