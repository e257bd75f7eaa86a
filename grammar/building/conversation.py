"""Look-ups, history and answers."""

from typing import Any

from lark import Token, Transformer, v_args

from grammar import commands as c
from grammar.building.parts import path_of, stat_of
from grammar.commands import Actor, Command
from grammar.slots import Misfit, Slots, by_name


@v_args(wrapper=by_name)
class Conversation(Transformer[Token, Any]):
    def overview(self, slots: Slots) -> Command:
        return c.Overview()

    def switch_actor(self, slots: Slots) -> Command:
        return c.SwitchActor(slots.one("subject", default=Actor()))

    def addressee(self, slots: Slots) -> Command:
        return c.Addressee(Actor(slots.one("PERSON", default=())))

    def lookup(self, slots: Slots) -> Command:
        return c.LookUp(slots.one("ENTRY", "QUERY"), slots.one("KIND", default=""))

    more_lookup = lookup

    def entry_alone(self, slots: Slots) -> Command:
        return c.LookUp(slots.one("ENTRY", "QUERY"), slots.one("KIND", default=""), bare=True)

    def explain(self, slots: Slots) -> Command:
        return c.Explain()

    def undo(self, slots: Slots) -> Command:
        return c.Undo(slots.one("NUMBER", default=1))

    def redo(self, slots: Slots) -> Command:
        return c.Redo(slots.one("NUMBER", default=1))

    def help(self, slots: Slots) -> Command:
        return c.Help(slots.one("TOPIC", "QUERY", default=""))

    def save_transcript(self, slots: Slots) -> Command:
        return c.SaveTranscript(path_of(slots))

    def quit(self, slots: Slots) -> Command:
        return c.Quit()

    def yes(self, slots: Slots) -> Command:
        return c.Answer("yes")

    def no(self, slots: Slots) -> Command:
        return c.Answer("no")

    def number_answer(self, slots: Slots) -> Command:
        return c.Answer(slots.one("NUMBER", "ORDINAL"), stat_of(slots))

    def die_answer(self, slots: Slots) -> Command:
        if slots.one("NUMBER", default=1) != 1:
            raise Misfit
        return c.Answer(slots.one("die"), stat_of(slots))

    def untrained_answer(self, slots: Slots) -> Command:
        return c.Answer("untrained")
