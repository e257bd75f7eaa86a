"""The builders of every subject, as one."""

from typing import Any

from grammar.commands.campaign import Campaign
from grammar.commands.creatures import Creatures
from grammar.commands.d100 import D100
from grammar.commands.d100_fights import D100Fights
from grammar.commands.dice import DiceNotation
from grammar.commands.exchange import Exchange
from grammar.commands.holdings import Holdings
from grammar.commands.house.definitions import Definitions
from grammar.commands.house.entries import Entries
from grammar.commands.house.settings import Settings
from grammar.commands.house.templates import Templates
from grammar.commands.items import Items
from grammar.commands.lookup import Lookup
from grammar.commands.money import Money
from grammar.commands.new_sheets import NewSheets
from grammar.commands.odds import Advice
from grammar.commands.parts import Parts
from grammar.commands.people import People
from grammar.commands.props.counters import Counters
from grammar.commands.props.draws import Draws
from grammar.commands.props.states import States
from grammar.commands.resources import Resources
from grammar.commands.rolls import Rolls
from grammar.commands.savage_worlds.attacks import Attacks
from grammar.commands.savage_worlds.battles import Battles
from grammar.commands.savage_worlds.benes import Benes
from grammar.commands.savage_worlds.chases import Chases
from grammar.commands.savage_worlds.creation import Creation
from grammar.commands.savage_worlds.harm import Harm
from grammar.commands.savage_worlds.hazards import Hazards
from grammar.commands.savage_worlds.interludes import Interludes
from grammar.commands.savage_worlds.lasting import LastingModifiers
from grammar.commands.savage_worlds.manoeuvres import Manoeuvres
from grammar.commands.savage_worlds.movement import Movement
from grammar.commands.savage_worlds.powers import Powers
from grammar.commands.savage_worlds.rolls import Contests
from grammar.commands.savage_worlds.scenes import Scenes
from grammar.commands.savage_worlds.talents import Talents
from grammar.commands.savage_worlds.turns import Turns
from grammar.commands.savage_worlds.vehicles import Vehicles
from grammar.commands.sheet_parts import SheetParts
from grammar.commands.sheets import Sheets
from grammar.commands.sides import Sides
from grammar.commands.slots import Slots
from grammar.commands.stakes import Consequences
from grammar.commands.talk import Talk
from grammar.commands.things import Gear
from grammar.commands.trade import Trading


class _Subjects(
    Creatures, Definitions, Consequences, Sides, Holdings, D100Fights, Counters, Draws, States,
    Parts, DiceNotation, Rolls, Resources, Sheets, Lookup, Advice, Settings, Templates, Entries, Exchange,
    Campaign, Talk, D100, Contests, Benes, Attacks, Harm, Movement, Turns, Gear, Money, Talents, Creation,
    LastingModifiers, Powers, Scenes, Hazards, Manoeuvres, Vehicles, Chases, Battles, Interludes, Items,
    Trading, NewSheets, SheetParts, People,
):  # fmt: skip
    pass


_SUBJECTS = _Subjects()


def build(rule: str, children: list[Any]) -> Any:
    """What a rule stands for, given what its parts do. Lark calls it as it reduces."""
    return getattr(_SUBJECTS, rule)(Slots(children))
