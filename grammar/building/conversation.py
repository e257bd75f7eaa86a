"""Look-ups, history and answers."""

from typing import Any

from lark import Token, Transformer, v_args

from grammar.building.parts import path_of, stat_of
from grammar.building.slots import Misfit, Slots, by_name
from grammar.commands.campaign import Redo, SaveTranscript, Undo
from grammar.commands.lookup import LookUp
from grammar.commands.parts import Actor, Command
from grammar.commands.sheets import Overview
from grammar.commands.talk import Addressee, Answer, Explain, Help, Quit, SwitchActor


@v_args(wrapper=by_name)
class Conversation(Transformer[Token, Any]):
    def overview(self, slots: Slots) -> Command:
        return Overview()

    def switch_actor(self, slots: Slots) -> Command:
        return SwitchActor(slots.one("subject", default=Actor()))

    def addressee(self, slots: Slots) -> Command:
        return Addressee(Actor(slots.one("PERSON", default=())))

    def lookup(self, slots: Slots) -> Command:
        return LookUp(slots.one("ENTRY", "QUERY"), slots.one("KIND", default=""))

    more_lookup = lookup

    def entry_alone(self, slots: Slots) -> Command:
        return LookUp(slots.one("ENTRY", "QUERY"), slots.one("KIND", default=""), bare=True)

    def explain(self, slots: Slots) -> Command:
        return Explain()

    def undo(self, slots: Slots) -> Command:
        return Undo(slots.one("NUMBER", default=1))

    def redo(self, slots: Slots) -> Command:
        return Redo(slots.one("NUMBER", default=1))

    def help(self, slots: Slots) -> Command:
        return Help(slots.one("TOPIC", "QUERY", default=""))

    def save_transcript(self, slots: Slots) -> Command:
        return SaveTranscript(path_of(slots))

    def quit(self, slots: Slots) -> Command:
        return Quit()

    def yes(self, slots: Slots) -> Command:
        return Answer("yes")

    def no(self, slots: Slots) -> Command:
        return Answer("no")

    def number_answer(self, slots: Slots) -> Command:
        return Answer(slots.one("NUMBER", "ORDINAL"), stat_of(slots))

    def die_answer(self, slots: Slots) -> Command:
        if slots.one("NUMBER", default=1) != 1:
            raise Misfit
        return Answer(slots.one("die"), stat_of(slots))

    def untrained_answer(self, slots: Slots) -> Command:
        return Answer("untrained")
