"""Commands that read or write a file."""

from dataclasses import dataclass

from grammar.commands import Command


@dataclass(frozen=True)
class Import(Command):
    path: str
