"""Sheets and the evening's log, written to a file or shown as a stat block."""

from collections.abc import Sequence
from pathlib import PurePath

from assistant.exchange import markdown, own_json, to_block
from assistant.exchange.page import page_of
from assistant.handlers import files, handles, who
from assistant.handlers.talk import pronouns
from assistant.turn import Turn
from assistant.turn.access import READING
from assistant.wording import people
from assistant.wording.common import counted, listed, sheet_of
from assistant.wording.markup import faint, quoted
from grammar.commands.base import Actor
from grammar.commands.exchange import ExportLog, ExportSheets, Format, ShowBlock
from grammar.commands.sheets import ShowSheet
from grammar.lexing.scanner import name_key
from rules.refusal import Refusal
from rules.savage_worlds.character.sheet import SavageSheet
from rules.table import Sheet

DEFAULT_LOG = "diario.md"
_ENDINGS: dict[Format, str] = {"block": ".txt", "json": ".json", "markdown": ".md", "pdf": ".pdf"}
_FORMATS: dict[str, Format] = {
    "bloco de estatísticas": "block",
    "JSON": "json",
    "Markdown": "markdown",
    "PDF": "pdf",
}
_NOT_TEXT = (".doc", ".docx", ".odt", ".rtf", ".xls", ".xlsx", ".png", ".jpg", ".html")


def _owners(turn: Turn, whose: Actor | None) -> list[Sheet]:
    if not any(map(turn.may_read, turn.table.characters)):
        raise Refusal("A mesa ainda não tem fichas.")
    if whose is None:
        return [sheet for one, sheet in turn.table if turn.may_read(one)]
    named = pronouns.with_names(turn, ShowSheet(actor=whose))
    assert isinstance(named, ShowSheet)
    owners = [who.performer(turn, one, who.BOTH) for one in who.members(turn, named.actor) or [whose]]
    if sealed := [one for one in owners if not turn.may_read(one)]:
        raise Refusal(people.sealed(turn.sheet(sealed[0]).name))
    return [turn.sheet(owner) for owner in dict.fromkeys(owners)]


def _blocks(turn: Turn, everybody: Sequence[Sheet]) -> tuple[list[str], list[str]]:
    """Their lines, and a warning for each sheet that says more than its block."""
    lines, warnings = list[str](), list[str]()
    for sheet in everybody:
        if not isinstance(sheet, SavageSheet):
            raise Refusal(
                f"Bloco de estatísticas é de Savage Worlds, e {sheet.name} tem ficha de d100. "
                "Ela sai como JSON, Markdown ou PDF."
            )
        lines += [*[""] * bool(lines), *to_block.render(sheet, turn.catalog)]
        if lost := to_block.left_out(sheet):
            warnings.append(faint(f"Da {sheet_of(sheet.name)}, só o JSON guarda {listed(lost)}."))
    return lines, warnings


@handles(ShowBlock, "stat_block", example="bloco da Ana", access=READING)
def show_block(turn: Turn, command: ShowBlock) -> None:
    lines, _ = _blocks(turn, _owners(turn, command.whose))
    turn.report.tell(*filter(None, lines))  # and nothing else, so that the reply can be copied whole


def _ending(path: str) -> str:
    if (ending := PurePath(path).suffix.lower()) in _NOT_TEXT or f".{path.lower()}" in _NOT_TEXT:
        raise Refusal("Só exporto como texto (.txt), JSON (.json), Markdown (.md) ou PDF (.pdf).")
    return ".md" if ending == ".markdown" else ending


def _format(turn: Turn, command: ExportSheets, everybody: Sequence[Sheet]) -> Format:
    """As said, else by the file's ending, else the plainest that holds these sheets."""
    ending = _ending(command.path)
    if ending == _ENDINGS["pdf"] and command.format not in (None, "pdf", "markdown"):
        raise Refusal(f"{command.path} é nome de PDF, e você pediu outro formato.")
    if ending == _ENDINGS["pdf"]:  # "imprime" alone asks for Markdown
        return "pdf"
    if chosen := command.format or next((one for one, its in _ENDINGS.items() if its == ending), None):
        return chosen
    if command.path:
        return _FORMATS[turn.ask.choice(f"Em que formato escrevo {command.path}?", list(_FORMATS))]
    return "block" if all(isinstance(sheet, SavageSheet) for sheet in everybody) else "json"


def _as_pdf(turn: Turn, everybody: Sequence[Sheet]) -> bytes:
    try:
        from assistant.exchange import pdf
    except ImportError:
        raise Refusal(
            "Para exportar em PDF, falta instalar o extra “pdf” (pip install fpdf2).\n"
            f"Sem ele, {quoted('imprime a ficha')} escreve em Markdown."
        ) from None
    return pdf.render([page_of(sheet, turn.catalog) for sheet in everybody])


@handles(ExportSheets, "export", example="exporta a ficha da Ana em ana.txt", access=READING)
def export_sheets(turn: Turn, command: ExportSheets) -> None:
    turn.report.understood(path=command.path or None)
    everybody = _owners(turn, command.whose)
    chosen, is_one = _format(turn, command, everybody), len(everybody) == 1
    stem = name_key(everybody[0].name).replace(" ", "-") if is_one else "fichas"
    turn.report.understood(path=(path := command.path or f"{stem}{_ENDINGS[chosen]}"), format=chosen)
    warnings: list[str] = []
    content: str | bytes
    if chosen == "block":
        lines, warnings = _blocks(turn, everybody)
        content = "".join(f"{line}\n" for line in lines)
    elif chosen == "pdf":
        content = _as_pdf(turn, everybody)
    else:
        content = (
            own_json.render(everybody) if chosen == "json" else markdown.of_sheets(everybody, turn.catalog)
        )
    files.write(turn, path, content)
    what = f"a {sheet_of(everybody[0].name)}" if is_one else counted(len(everybody), "ficha")
    label = next(label for label, one in _FORMATS.items() if one == chosen)
    turn.report.tell(f"Escrevi {what} em {path}, como {label}.", *warnings)


@handles(ExportLog, "export", example="exporta o diário")
def export_log(turn: Turn, command: ExportLog) -> None:
    turn.report.understood(path=(path := command.path or DEFAULT_LOG), format="markdown")
    turn.outside.off_record = True
    if _ending(path) in (_ENDINGS["json"], _ENDINGS["pdf"]) or path.lower() == "pdf":
        raise Refusal(f"O diário só sai como Markdown: {quoted(f'exporta o diário em {DEFAULT_LOG}')}.")
    if not (log := markdown.evening(turn.outside.journal.log.after(0, reader=turn.speaker.person))):
        raise Refusal("Ainda não foi dito nada nesta mesa.")
    files.write(turn, path, markdown.of_evening(log, turn.table, turn.catalog))
    turn.report.tell(f"Escrevi o diário da sessão em {path}, com {counted(len(log), 'frase')}.")
