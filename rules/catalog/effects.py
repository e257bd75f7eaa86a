"""The vocabulary in which edges, hindrances, gear and circumstances say what they do."""

from typing import Literal, get_args

from rules.records import Record

Severity = Literal["Menor", "Maior"]
Period = Literal["round", "fight", "session"]

Stat = Literal[
    # Trait rolls
    "roll",
    "relief",  # gives back a penalty, so that nothing ignores it a second time
    "against",  # on the rolls that others aim at the holder
    "penalties_ignored",
    "wounds_ignored",  # levels of the Wound penalty
    "fails",
    "trait_dice",  # beyond the first
    "die_steps",
    "largest_die",
    "linked_to_strength",
    "bene_reroll",
    "free_reroll",
    "forces_reroll",
    "sweeps",  # one roll counts for every target
    "remark",  # `text` is said after the roll
    # Attacks
    "aim",  # a penalty that careful aim can offset
    "cover",  # as `aim`, but only the best counts
    "steady",  # offsets this much of those two, or adds half of it
    "range",  # squares of short range; twice that for medium, four times for long
    "reach",
    "rate_of_fire",
    "burst",  # bullets that a single shot takes
    "shots",
    "free_attack",
    "second_weapon",  # the off hand's attack is no further action
    "always_wild",
    "ripostes",
    "gang_up_ignored",
    "ignores_shield",
    "armed",  # counts as armed with bare hands
    "no_defence",  # a weapon that leaves its holder an unarmed defender
    "backfires",
    "entangles",
    "withdraws_from",
    # Damage
    "damage",
    "damage_dice",  # further d6
    "damage_times",
    "damage_taken",
    "bene_damage",
    "ap",
    "weapon_steps",
    "unarmed_steps",  # one is a d4, two a d6
    # Figures
    "benes",  # at the start of a game night
    "pace",
    "running",
    "running_steps",
    "step_cost",  # Movimentação for each square, beyond the usual one
    "parry",
    "weapon_parry",  # counts as the weapon's own bonus
    "weapons_in_parry",  # further weapons whose Aparar bonus counts
    "toughness",
    "armor",  # all over the body, under whatever is worn
    "size",  # counts towards Resistência by itself
    "smallest_size",
    "strength_for_gear",  # die steps of Força against Força Mínima
    "strength_for_load",
    # Action cards
    "cards",
    "worst_card",
    "redraw_up_to",
    "spare_cards",
    # Tests, harm and time
    "feints",
    "provokes",
    "retorts",
    "bolsters",
    "fear_table",
    "rages",
    "cheats_death",
    "wears_glasses",
    "healing_days",
    "weekly_hours",
    "salary",
    # Powers
    "powers",
    "power_points",
    "power_cost",
    "power_per_hour",
    "power_on_joker",
    # Allies, and edges that are used by name
    "shares_benes",
    "command_range",
    "leads_wild_cards",
    "picks_up_skill",
    "use",  # changes `resource` by the value, and says `text`
    # Creation and money
    "attribute_points",
    "skill_points",
    "smarts_points",
    "free_edges",
    "languages",
    "funds_percent",
    "cost_percent",
]

# What the engine finds out by itself. Any other tag is the name of a circumstance, which a player says.
Cue = Literal[
    "said",  # the entry itself was named, or is the weapon in use
    "chosen",  # the trait or weapon in the pick's note is in use
    "action",
    "free",  # a roll that no Suporte reaches
    "hostile",
    "attack",
    "melee",
    "unarmed",
    "improvised",
    "ranged",
    "shot",
    "thrown",
    "bullets",
    "recoil",
    "close",  # under three squares
    "strength",  # Força is in the damage
    "exposed_target",  # Vulnerável, or under a Finalização
    "giant_target",
    "armed_target",
    "opposed",
    "test",
    "resists_test",
    "resists_power",
    "support",
    "to_extra",
    "soak",
    "recovery",  # from Abalado or Atordoado
    "dying",
    "knockout",
    "natural_healing",
    "arcane",
    "agility",  # the attribute, or a skill linked to it
    "smarts",
    "joker",
    "low_card",
    "success",
    "failure",
    "raise",
    "critical_failure",
]
CUES = frozenset(get_args(Cue))
AGAINST = "vs "  # before a trait's name: the roll resists that trait


class Effect(Record):
    stat: Stat
    value: int = 1
    traits: tuple[str, ...] = ()  # any one of them
    when: tuple[str, ...] = ()  # all of these tags
    unless: tuple[str, ...] = ()  # none of these
    severity: Severity | None = None
    note: str = ""  # only for a pick with this note
    troops: bool = False  # for those under the holder's command instead
    cost: int = 0  # Pontos de Poder
    resource: str = ""
    text: str = ""


class Limit(Record):
    uses: int
    per: Period
