"""Imports and exports."""

from typing import Any

from lark import Token, Transformer, v_args

from grammar import exchange_commands as x
from grammar.building.parts import path_of
from grammar.commands import Command
from grammar.slots import Slots, by_name

LINES = ("import_file",)


@v_args(wrapper=by_name)
class Exchange(Transformer[Token, Any]):
    def import_file(self, slots: Slots) -> Command:
        return x.Import(path_of(slots))
