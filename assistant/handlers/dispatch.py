"""Which handler each command goes to."""

from collections.abc import Callable
from typing import Any

from assistant.handlers import (
    conversation,
    creation,
    editing,
    history,
    lookup,
    resources,
    rolls,
    second_chances,
    showing,
)
from assistant.turn import Turn
from grammar import commands as c

HANDLERS: dict[type[c.Command], Callable[[Turn, Any], None]] = {
    c.RollDice: rolls.roll_dice,
    c.RollTrait: rolls.roll_trait,
    c.Reroll: second_chances.reroll,
    c.SpendLuck: second_chances.spend_luck,
    c.Adjust: resources.adjust,
    c.Create: creation.create,
    c.SetValue: editing.set_value,
    c.NewSkill: editing.new_skill,
    c.ChangePick: editing.change_pick,
    c.Rename: editing.rename,
    c.ShowSheet: showing.show_sheet,
    c.Overview: showing.overview,
    c.LookUp: lookup.look_up,
    c.SwitchActor: conversation.switch_actor,
    c.Explain: conversation.explain,
    c.Help: conversation.show_help,
    c.Quit: conversation.leave,
    c.Undo: history.undo,
    c.Redo: history.redo,
    c.SaveTranscript: history.save_transcript,
}


def handle(turn: Turn, command: c.Command) -> None:
    HANDLERS[type(command)](turn, command)
