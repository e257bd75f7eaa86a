"""Imports and exports."""

from typing import Literal

from grammar.commands.parts import Actor, Command, Inquiry

Format = Literal["block", "json", "markdown"]


class Import(Command):
    path: str
    as_templates: bool = False


class Paste(Command):
    """Stat blocks or JSON, given in place of a phrase."""

    text: str


class ExportSheets(Command):
    whose: Actor | None  # None for all the table's
    format: Format | None = None
    path: str = ""


class ShowBlock(Inquiry):
    whose: Actor


class ExportLog(Command):
    path: str = ""
