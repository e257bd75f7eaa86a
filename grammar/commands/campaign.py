"""What carries a game over: its history, notes, campaigns and nicknames."""

from grammar.commands.base import Command, Inquiry
from grammar.commands.parts import path_of
from grammar.commands.slots import Misfit, Slots, just

RECENT_ROLLS = 10

SHORTEST_JOTTING, SURE_JOTTING = 3, 5  # words
_POINTING = ("isso", "isto", "aí", "ai")
_LINKS = ("de", "da", "do", "na", "no", "em", "pra", "para", "como", "com", "essa", "esse", "mais", "dez")


class Undo(Command):
    steps: int = 1
    has_a_remark: bool = False
    incidental = ("has_a_remark",)


class Redo(Command):
    steps: int = 1


class SaveTranscript(Command):
    path: str


class BackUp(Command):
    path: str


class Note(Command):
    text: str


class DropNote(Command):
    number: int | None  # None for the latest


class Recap(Inquiry):
    pass


class ReadNotes(Inquiry):
    about: str = ""
    number: int | None = None
    only_the_latest: bool = False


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


class Campaign:
    recap = just(Recap)
    list_campaigns = just(ListCampaigns)

    def undo(self, slots: Slots) -> Command:
        return Undo(slots.one("NUMBER", default=1), bool(slots.kind("AFTERTHOUGHT", "EXCUSE")))

    def redo(self, slots: Slots) -> Command:
        return Redo(slots.one("NUMBER", default=1))

    def back_up(self, slots: Slots) -> Command:
        return BackUp(path_of(slots))

    def save_transcript(self, slots: Slots) -> Command:
        return SaveTranscript(path_of(slots))

    def note(self, slots: Slots) -> Command:
        text, heading = slots.one("PATH", "NOTED"), slots.said("NOTE_HEADING")
        return Note(f"{heading}: {text}" if heading else text)

    def jotting(self, slots: Slots) -> Command:
        """With no colon, a few words are likelier meant for a sheet: "anota 2 de dano"."""
        text = slots.one("PATH")
        first, *_ = words = text.lower().split()
        is_plain = first not in _LINKS and not any(map(str.isdigit, text))
        is_enough = len(words) >= (SHORTEST_JOTTING if is_plain else SURE_JOTTING)
        if not (is_enough and text[0].isalpha()) or first in _POINTING:
            raise Misfit
        return Note(text)

    def drop_note(self, slots: Slots) -> Command:
        return DropNote(slots.one("NUMBER"))

    def show_notes(self, slots: Slots) -> Command:
        about = " ".join(slots.all("NOTE_HEADINGS", "QUERY"))
        return ReadNotes(about, slots.one("NUMBER"), bool(slots.kind("LATEST")))

    def recent_rolls(self, slots: Slots) -> Command:
        return RecentRolls(slots.one("NUMBER", default=RECENT_ROLLS))

    def open_campaign(self, slots: Slots) -> Command:
        return OpenCampaign(path_of(slots), bool(slots.kind("NEW", "CREATE")))

    def set_alias(self, slots: Slots) -> Command:
        if len(people := slots.one("PERSON", default=())) > 1:
            raise Misfit("Diga o nome inteiro de quem ganha o apelido.")
        return SetAlias(slots.one("MODIFIER_NAME", "NEW_NAME"), people[0] if people else path_of(slots))

    def drop_alias(self, slots: Slots) -> Command:
        return SetAlias(path_of(slots), "")
