"""Sheets and house rules from a file or a paste."""

from collections.abc import Callable

from assistant.exchange import sources
from assistant.exchange.assembly import Imported, Unusable
from assistant.handlers import files, handles
from assistant.handlers.exchange import arrivals
from assistant.handlers.house import settings
from assistant.library.shelf import Library
from assistant.text.cleaning import unfenced
from assistant.text.files import unescaped
from assistant.turn import Turn
from assistant.turn.access import SHEETWORK
from assistant.wording.markup import quoted
from grammar.commands.exchange import Import, Paste
from rules.records import replace
from rules.refusal import Refusal

PASTED = "o texto colado"


def _sheets(
    turn: Turn, read: Callable[[Library, str], list[Imported]], source: str, text: str
) -> list[Imported]:
    try:
        return read(turn.library, text)
    except Unusable as fault:
        raise Refusal(f"Não importei {source}: {fault}.") from None


@handles(Import, "create", "house_rule", example="importa fichas.txt", access=SHEETWORK)
def import_file(turn: Turn, command: Import) -> None:
    if (disk := turn.outside.disk).is_remote and not command.path:
        command = replace(command, path=next(iter(disk.received or disk.supplied), ""))
    turn.report.understood(path=command.path or None)
    if not command.path:
        raise Refusal(
            f"Falta o nome do arquivo: {quoted('importa fichas.txt')}. Um bloco, você pode só colar."
        )
    with files.reading(turn, command.path) as text:
        _take(turn, replace(command, path=unescaped(command.path)), unfenced(text))


def _take(turn: Turn, command: Import, text: str) -> None:
    if not text.strip():
        raise Refusal(f"O arquivo {command.path} está vazio.")
    if found := _sheets(turn, sources.sheets_in, command.path, text):
        (arrivals.shelve if command.as_templates else arrivals.seat)(turn, found)
    elif sources.looks_like_toml(text) or command.path.lower().endswith(".toml"):
        turn.report.understood(intent="house_rule")
        settings.apply_file(turn, command.path, text)
    else:
        raise Refusal(f"Não achei em {command.path} nenhuma ficha com “Atributos:”. {sources.ACCEPTED}")


@handles(Paste, "create", example="", access=SHEETWORK)
def paste(turn: Turn, command: Paste) -> None:
    if not (found := _sheets(turn, sources.pasted_sheets, PASTED, command.text)):
        raise Refusal(f"Não achei nenhuma ficha no texto colado. {sources.ACCEPTED}")
    arrivals.seat(turn, found)
