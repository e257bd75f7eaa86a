"""Turns a parsed clause into commands. Each method mirrors the grammar rule of its name."""

from grammar.building.combat import Combat
from grammar.building.conversation import Conversation
from grammar.building.d100 import D100
from grammar.building.dice import DiceNotation
from grammar.building.gear import Gear
from grammar.building.house import HouseRules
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
    "push", "inspire", "stress_numbers", "calm", "rest", "regain", "improve", "level_up", "change_sv",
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
    "show_house", "set_rule", "set_formula", "set_origin", "set_base", "set_row", "save_house", "load_house",
    "how_to_create", "sheets", "rename", "overview", "explain", "undo", "redo", "help", "save_transcript",
    "quit", "person_alone", "entry_alone",
)  # fmt: skip
FORMULA = "formula_alone"
ANSWERS = ("untrained_answer", "yes", "no", "number_answer", "die_answer")
# Clauses so short that they would be look-ups at any other moment.
IN_CONTEXT = {
    "draft": ("draft_fill", "draft_drop", "draft_funds", "draft_done"),
    "d100_draft": ("d100_swap", "d100_origin", "d100_extra", "d100_done", "d100_fill"),
    "won_test": ("test_effect",),
    "failed_check": ("push_now",),
    "number_owed": ("numbers_alone",),
    "ending": ("origin_skills",),
}


class Builder(
    Parts, DiceNotation, Rolls, Resources, Sheets, Combat, Turns, Gear, D100, HouseRules, Conversation
):
    def __init__(self) -> None:
        super().__init__(visit_tokens=False)
