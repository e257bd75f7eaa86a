"""Imports and exports."""

from assistant.handlers import files, house
from assistant.turn import Handlers, Turn
from grammar import exchange_commands as x


def import_file(turn: Turn, command: x.Import) -> None:
    turn.begin("house_rule", path=command.path)
    house.apply_file(turn, command.path, files.read(turn, command.path))


HANDLERS: Handlers = {x.Import: import_file}
