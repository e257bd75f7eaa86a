"""What carries a game over: its history, notes, campaigns and nicknames."""

from grammar.commands.parts import Command, Inquiry


class Undo(Command):
    steps: int = 1


class Redo(Command):
    steps: int = 1


class SaveTranscript(Command):
    path: str


class BackUp(Command):
    path: str


class Note(Command):
    text: str


class DropNote(Command):
    number: int


class Recap(Inquiry):
    only_notes: bool = False


class RecentRolls(Inquiry):
    count: int


class ListCampaigns(Inquiry):
    pass


class OpenCampaign(Command):
    name: str
    is_new: bool = False


class SetAlias(Command):
    name: str
    meaning: str  # empty to forget it
