"""Pages to print or to share: sheets, and the evening's log."""

from collections.abc import Iterator, Sequence

from assistant.exchange.page import Section, page_of
from assistant.storage.log import Played
from assistant.wording import sheets
from assistant.wording.markup import plain
from rules.catalog.index import Catalog
from rules.table import Sheet, Table

NEW_EVENING = "Nova sessão."  # how the reply to that order begins
_SPECIAL = str.maketrans({char: f"\\{char}" for char in "\\`*_[]<>|#&~$"})


def escaped(text: object) -> str:
    """So that a player's words stay words, wherever in a line they are put."""
    safe = plain(str(text)).translate(_SPECIAL)
    digits = len(safe) - len(safe.lstrip("0123456789"))
    opens_a_list = safe[digits : digits + 2] in ((". ", ") ") if digits else ("- ", "+ ", "--", "=="))
    return f"{safe[:digits]}\\{safe[digits:]}" if opens_a_list else safe


def _grid(columns: Sequence[object], *rows: Sequence[object]) -> Iterator[str]:
    cells = [[*map(escaped, columns)], ["---"] * len(columns), *([*map(escaped, row)] for row in rows)]
    if columns and rows:
        yield "\n".join(f"| {' | '.join(row)} |" for row in cells)


def _section(heading: str, *bodies: str) -> list[str]:
    return [f"## {heading}", *bodies] if any(bodies) else []


def _bullets(texts: Sequence[object]) -> str:
    return "\n".join(f"- {escaped(text)}" for text in texts)


def _body(section: Section) -> str:
    explained = "\n".join(
        f"- **{escaped(name)}**{f': {escaped(summary)}' * bool(summary)}"
        for name, summary in section.explained
    )
    grid = "".join(_grid(section.columns, *section.rows))
    return grid or explained or _bullets(section.items) or section.text


def _page(parts: Sequence[str]) -> str:
    return "\n\n".join(parts) + "\n"


def of_sheets(everybody: Sequence[Sheet], catalog: Catalog) -> str:
    parts = []
    for page in (page_of(sheet, catalog) for sheet in everybody):
        parts += [f"# {escaped(page.name)}", escaped(page.kind)]
        parts += [grid for row in page.figures for grid in _grid([*row], [*row.values()])]
        parts += [part for one in page.sections for part in _section(one.heading, _body(one))]
    return _page(parts)


def evening(said: list[Played]) -> list[Played]:
    """Since the last "nova sessão" that anything followed."""
    starts = (at for at, one in enumerate(said[:-1]) if NEW_EVENING in plain(one.reply).splitlines()[:2])
    return said[max(starts, default=0) :]


def _fenced(text: str) -> str:
    fence = "```"
    while fence in text:
        fence += "`"
    return f"{fence}\n{text}\n{fence}"


def of_evening(log: Sequence[Played], table: Table, catalog: Catalog) -> str:
    parts = ["# Diário da sessão"]
    for played in log:
        first, *more = played.typed.splitlines()
        speaker = f"{escaped(played.details.speaker)}: " * bool(played.details.speaker)
        parts += [f"{speaker}**{escaped(first)}{' …' * bool(more)}**"]
        parts += [_fenced(plain(played.reply))] * bool(played.reply)
    parts += _section("Anotações", _bullets([note.text for _, note in sorted(table.notes.items())]))
    states = [f"{sheet.name}: {' · '.join(sheets.status(sheet, catalog))}" for _, sheet in table]
    return _page([*parts, *_section("Como a mesa ficou", _bullets(states))])
