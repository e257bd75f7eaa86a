"""The rules that a reading may begin with, beside those that extend `clause` and `whole_line`."""

DETAIL = "detail"  # of a group's own entry
WORKING = "working"  # a detail of a power, a special ability or a hazard
INBORN = "inborn"
FORMULA = "formula_alone"
DAMAGE = "damage_alone"  # in answer to a question
ANSWERS = ("untrained_answer", "yes", "no", "number_answer", "die_answer")
# Clauses so short that they would be look-ups at any other moment.
IN_CONTEXT = {
    "draft": ("draft_fill", "draft_drop", "draft_funds", "draft_done"),
    "d100_draft": ("d100_swap", "d100_origin", "d100_extra", "d100_done", "d100_fill"),
    "d100_unfinished": ("rest_of_sheet",),
    "d100": (
        "strike", "dodge", "oppose_a_value", "said_order", "place_in_order", "give_turn", "take_side",
        "onslaught", "bare_sanity_roll", "take_a_quirk", "treat",
    ),
    "fight": ("pass_now", "order_now", "numbered_round", "rush_now"),
    "after_an_attack": ("its_damage",),
    "won_test": ("test_effect",),
    "failed_check": ("push_now",),
    "open_check": ("luck_now",),
    "open_roll": ("bene_now",),
    "number_owed": ("numbers_alone",),
    "running_scene": ("end_now",),
    "scene": ("scene_now", "score_now"),
    "chase": ("move_now", "place_now"),
    "social_conflict": ("argue_now", "numbered_round"),
    "mass_battle": ("clash_now", "command_now", "morale_now"),
    "ending": ("origin_skills",),
}  # fmt: skip
_ADDRESSED = (
    "attack", "take_damage", "quick_damage", "set_condition", "run", "reload", "recover", "soak",
)  # fmt: skip
_PROVIDED = ("so_adjust", "so_delta", "so_mend", "so_count", "so_damage", "so_lift")
_ROLLED = (
    "try_roll",
    "deed_roll",
    "told_roll",
    "treat",
    "opposed_roll",
    "paired_contest",
    "oppose_a_die",
    "oppose_a_value",
)
# Clauses that lean on the one before: "rolo Atletismo e depois Furtividade".
SEQUELS = {
    **dict.fromkeys(("trait_roll", "quick_roll", "more_trait"), ("more_trait", *_PROVIDED)),
    **dict.fromkeys((*_ROLLED, *_PROVIDED), _PROVIDED),
    "heal": ("addressee", *_PROVIDED),
    "give_up": ("that_ends_it",),
    **dict.fromkeys(("dice_roll", "more_dice"), ("more_dice",)),
    **dict.fromkeys(("adjust", "refill", "transfer", "pass_money", "more_amount"), ("more_amount",)),
    **dict.fromkeys(("quick_adjust", "more_change"), ("more_change",)),
    **dict.fromkeys(_ADDRESSED, ("addressee",)),
    **dict.fromkeys(("lookup", "more_lookup"), ("more_lookup",)),
}

# On a tie the earlier wins. A rule that is not listed comes after those of its kind that are.
PRECEDENCE = (
    "new_counter", "move_counter", "ongoing_cost", "define_table", "use_potion", "count_items", "task_odds",
    "command_now", "new_vehicle", "reaction", "repair", "sanity_roll",
    "recover", "natural_healing", "heal", "run", "roll_chart", "soak", "roll_damage", "trait_roll",
    "try_roll", "quick_adjust", "quick_roll", "dice_roll", "reported", "draw_card", "opposed_roll", "support",
    "challenge", "bene", "bare_reroll", "amend", "repeat", "push", "inspire", "stress_numbers", "calm",
    "rest", "regain", "improve", "level_up", "change_sv", "spend_luck", "transfer", "adjust", "adjust_pool",
    "show_pool", "lasting", "end_lasting", "attack", "quick_attack", "passive_attack", "take_damage",
    "quick_damage", "set_condition", "lift_condition", "reload", "move", "withdraw", "manoeuvre",
    "declare_actions", "use_edge", "lead", "dismiss", "deal", "next_turn", "end_combat", "join", "interrupt",
    "give_card", "keep_card", "tracker", "new_session", "pass_time", "buy", "sell", "get_item", "drop_item",
    "give_item", "loot", "ready_item", "item_feature", "set_value", "new_skill", "change_pick", "set_kind",
    "forget", "advance", "audit", "copy", "delete", "switch_actor", "overview", "show_sheet", "show_value",
    "name_value", "lookup", "bring_in", "set_race", "learn_power", "cast_power", "own_items",
    "implied_roll", "note", "drop_note", "recap", "show_notes", "recent_rolls", "list_campaigns",
    "open_campaign", "set_alias", "drop_alias", "card_odds", "damage_odds", "odds", "value_odds", "dice_odds",
    "mean_damage", "worth", "choices", "contest", "which_dice", "what_if", "other_dice", "what_is_missing",
    "shopping", "what_to_take", "search", "gear_search", "what_helps", "described", "own_described",
    "compare", "show_house", "set_rule", "set_formula", "set_origin", "set_base", "set_row", "save_house",
    "keep_template", "new_template", "show_templates", "drop_template", "bring_unknown", "define_entry",
    "drop_entry", "show_entries", "import_file", "export_sheets", "export_table", "show_block", "export_log",
    "how_to_create", "sheets", "rename", "explain", "undo", "redo", "help", "save_transcript", "quit",
    "person_alone", "entry_alone",
)  # fmt: skip

# Free text alone would satisfy these rules, whose builders then want more. So each is begun only in a line
# where so many words may be one of these terminals.
CUES = {
    "describe": (2, frozenset((
        "NUMBER", "_D", "PLUS", "EDGE", "HINDRANCE", "GEAR", "GOODS", "SUPPLY", "POTION", "HEADING",
        "LEADS_TO",
        "_COLON", "_EDGES", "_HINDRANCES", "_GEAR", "_UNIQUES", "SKILLS", "EVERYTHING_AT", "IN_EVERYTHING",
    ))),
    "sheets": (1, frozenset(("NUMBER", "CREATE", "SPAWN", "DO", "BY_THE_DICE"))),
}  # fmt: skip
