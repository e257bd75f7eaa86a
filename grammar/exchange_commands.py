"""Commands that read or write a file."""

from typing import Literal

from grammar.commands import Actor, Command, Inquiry
from rules.records import dataclass

Format = Literal["block", "json", "markdown"]


@dataclass(frozen=True)
class Import(Command):
    path: str
    as_templates: bool = False


@dataclass(frozen=True)
class Paste(Command):
    """Stat blocks or JSON, given in place of a phrase."""

    text: str


@dataclass(frozen=True)
class ExportSheets(Command):
    whose: Actor | None  # None for all the table's
    format: Format | None = None
    path: str = ""


@dataclass(frozen=True)
class ShowBlock(Inquiry):
    whose: Actor


@dataclass(frozen=True)
class ExportLog(Command):
    path: str = ""
