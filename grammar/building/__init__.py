"""Turns a parsed clause into commands. Each method mirrors the grammar rule of its name."""

from grammar.building import advice, exchange, house
from grammar.building.advice import Advice
from grammar.building.combat import Combat
from grammar.building.conversation import Conversation
from grammar.building.d100 import D100
from grammar.building.dice import DiceNotation
from grammar.building.exchange import Exchange
from grammar.building.gear import Gear
from grammar.building.house import HouseRules
from grammar.building.parts import Parts
from grammar.building.resources import Resources
from grammar.building.rolls import Rolls
from grammar.building.sheets import Sheets
from grammar.building.talk import Talk
from grammar.building.turns import Turns

# The rules that a line may begin with. Clauses may follow one another; on a tie, the earlier here wins.
CLAUSES = (
    "recover", "natural_healing", "heal", "run", "roll_chart", "soak", "roll_damage",
    "trait_roll", "try_roll", "quick_adjust", "quick_roll", "dice_roll", "reported", "draw_card",
    "opposed_roll", "support", "challenge", "bene", "bare_reroll", "amend", "repeat",
    "push", "inspire", "stress_numbers", "calm", "rest", "regain", "improve", "level_up", "change_sv",
    "spend_luck", "transfer", "adjust", "adjust_pool", "show_pool", "lasting", "end_lasting",
    "attack", "quick_attack", "passive_attack", "take_damage", "quick_damage", "set_condition",
    "lift_condition", "reload", "move", "withdraw", "manoeuvre", "declare_actions", "use_edge", "lead",
    "dismiss", "deal", "next_turn", "end_combat", "join", "interrupt", "give_card", "keep_card", "tracker",
    "new_session", "pass_time", "buy", "sell", "get_item", "drop_item", "give_item", "loot", "ready_item",
    "item_feature", "set_value", "new_skill", "change_pick", "set_kind", "forget", "advance", "audit", "copy",
    "delete", "switch_actor", "overview", "show_sheet", "show_value", "name_value", "lookup",
    *house.CLAUSES,
)  # fmt: skip
WHOLE_LINES = (
    "implied_roll", "note", "drop_note", "recap", "show_notes", "recent_rolls", "list_campaigns",
    "open_campaign", "set_alias", "drop_alias", *advice.LINES, *house.LINES, *exchange.LINES,
    "how_to_create", "sheets", "rename", "explain", "undo",
    "redo", "help", "save_transcript", "quit", "person_alone", "entry_alone",
)  # fmt: skip
FORMULA = "formula_alone"
PARTS = house.PARTS
ANSWERS = ("untrained_answer", "yes", "no", "number_answer", "die_answer")
# Clauses so short that they would be look-ups at any other moment.
IN_CONTEXT = {
    "draft": ("draft_fill", "draft_drop", "draft_funds", "draft_done"),
    "d100_draft": ("d100_swap", "d100_origin", "d100_extra", "d100_done", "d100_fill"),
    "won_test": ("test_effect",),
    "failed_check": ("push_now",),
    "open_check": ("luck_now",),
    "open_roll": ("bene_now",),
    "number_owed": ("numbers_alone",),
    "ending": ("origin_skills",),
}
# Clauses that lean on the one before: "rolo Atletismo e depois Furtividade".
SEQUELS = {
    **dict.fromkeys(("trait_roll", "more_trait"), ("more_trait",)),
    **dict.fromkeys(("adjust", "more_amount"), ("more_amount",)),
    **dict.fromkeys(("quick_adjust", "more_change"), ("more_change",)),
    **dict.fromkeys(
        (
            "attack",
            "take_damage",
            "quick_damage",
            "set_condition",
            "heal",
            "run",
            "reload",
            "recover",
            "soak",
        ),
        ("addressee",),
    ),
    **dict.fromkeys(("lookup", "more_lookup"), ("more_lookup",)),
}


class Builder(
    Parts,
    DiceNotation,
    Rolls,
    Resources,
    Sheets,
    Combat,
    Turns,
    Gear,
    D100,
    HouseRules,
    Exchange,
    Talk,
    Advice,
    Conversation,
):
    def __init__(self) -> None:
        super().__init__(visit_tokens=False)
