"""Saved tables: listing them, moving to another, and making a copy."""

import time

from assistant.handlers import files, handles
from assistant.storage import backups, campaigns
from assistant.turn import Turn
from assistant.turn.access import HOSTING
from assistant.wording.common import counted
from assistant.wording.markup import faint, quoted, title
from grammar.commands.campaign import BackUp, ListCampaigns, OpenCampaign
from rules.refusal import Refusal


@handles(ListCampaigns, "campaigns", example="campanhas", access=HOSTING)
def list_campaigns(turn: Turn, command: ListCampaigns) -> None:
    turn.outside.off_record = True
    found = campaigns.saved() if turn.outside.disk.writable else {}
    turn.report.result(campaigns=list(found))
    for name, path in found.items():
        day = time.strftime("%d/%m/%Y", time.localtime(path.stat().st_mtime))
        turn.report.tell(
            f"{title(name)} {faint(f'· {day}')}{' (aberta)' * (path == turn.outside.journal.path)}"
        )
    turn.report.tell(
        faint(
            f"{counted(len(found), 'campanha') if found else 'Ainda não há campanhas salvas'}. "
            f"Diga {quoted('nova campanha NOME')} ou {quoted('abre a campanha NOME')}."
        )
    )


@handles(OpenCampaign, "open_campaign", example="nova campanha Sertão", access=HOSTING)
def open_campaign(turn: Turn, command: OpenCampaign) -> None:
    turn.report.understood(name=command.name)
    turn.outside.off_record = True
    if not turn.outside.disk.writable or turn.speaker.seat.is_one_shot:
        raise Refusal("Aqui não dá para trocar de mesa. Na linha de comando, use --campanha NOME.")
    name, path = campaigns.named(command.name)
    if command.is_new and path.exists():
        raise Refusal(f"A campanha {name} já existe: {quoted(f'abre a campanha {name}')}.")
    if not command.is_new and not path.exists():
        turn.ask.confirm(f"Não há campanha chamada {name}. Crio uma, vazia?")
    if turn.outside.journal.path is None and turn.outside.journal.steps(undone=False, count=1):
        turn.ask.confirm("Esta mesa não é salva, e o que há nela se perde. Troco mesmo assim?")
    turn.outside.next_table = path
    turn.report.tell(
        f"Campanha {title(name)} {'aberta' if path.exists() else 'criada'}. Para retomar: "
        f"{quoted('onde paramos?')}."
    )


@handles(BackUp, "backup", example="faz backup da mesa")
def back_up(turn: Turn, command: BackUp) -> None:
    journal, folder = turn.outside.journal, turn.outside.disk.folder
    beside = backups.place_for((journal.path or folder / "mesa").absolute())
    path = command.path or (f"mesa{campaigns.SUFFIX}" if turn.outside.disk.is_remote else str(beside))
    turn.report.understood(path=path)
    files.write(turn, path, journal.connection.serialize(), replaces=False)
    turn.report.tell(f"Guardei uma cópia da mesa inteira em {path}.", faint("Ela abre com --mesa ARQUIVO."))
