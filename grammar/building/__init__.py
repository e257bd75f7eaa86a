"""Turns a parsed clause into commands. Each method mirrors the grammar rule of its name."""

from grammar.building.combat import Combat
from grammar.building.conversation import Conversation
from grammar.building.dice import DiceNotation
from grammar.building.gear import Gear
from grammar.building.parts import Parts
from grammar.building.resources import Resources
from grammar.building.rolls import Rolls
from grammar.building.sheets import Sheets
from grammar.building.turns import Turns

# The rules that a line may begin with. Clauses may follow one another; on a tie, the earlier here wins.
CLAUSES = (
    "recover", "natural_healing", "heal", "run", "roll_chart", "soak", "roll_damage",
    "trait_roll", "try_roll", "quick_adjust", "quick_roll", "dice_roll",
    "opposed_roll", "support", "challenge", "reroll", "bare_reroll", "bene_use", "amend",
    "spend_luck", "transfer", "adjust", "adjust_pool", "show_pool",
    "attack", "take_damage", "quick_damage", "set_condition", "lift_condition", "reload", "move", "withdraw",
    "manoeuvre", "declare_actions", "use_edge", "lead", "dismiss",
    "deal", "next_turn", "end_combat", "join", "interrupt", "give_card", "keep_card", "tracker",
    "new_session", "pass_time",
    "buy", "sell", "get_item", "drop_item", "give_item", "loot", "ready_item", "item_feature",
    "set_value", "new_skill", "change_pick", "set_kind", "forget", "advance", "audit", "copy", "delete",
    "switch_actor", "show_sheet", "show_value", "lookup",
)  # fmt: skip
WHOLE_LINES = (
    "how_to_create", "sheets", "rename", "overview", "explain", "undo", "redo", "help", "save_transcript",
    "quit", "person_alone", "entry_alone",
)  # fmt: skip
ANSWERS = ("untrained_answer", "yes", "no", "number_answer", "die_answer")
# Clauses so short that they would be look-ups at any other moment.
IN_CONTEXT = {
    "draft": ("draft_fill", "draft_drop", "draft_funds", "draft_done"),
    "won_test": ("test_effect",),
}


class Builder(Parts, DiceNotation, Rolls, Resources, Sheets, Combat, Turns, Gear, Conversation):
    def __init__(self) -> None:
        super().__init__(visit_tokens=False)
