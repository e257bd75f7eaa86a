"""The builders of every subject, as one."""

from typing import Any

from lark import Token, Transformer

from grammar.building.campaign import Campaign
from grammar.building.d100 import D100
from grammar.building.dice import DiceNotation
from grammar.building.exchange import Exchange
from grammar.building.house.entries import Entries
from grammar.building.house.settings import Settings
from grammar.building.house.templates import Templates
from grammar.building.lookup import Lookup
from grammar.building.odds import Advice
from grammar.building.parts import Parts
from grammar.building.resources import Resources
from grammar.building.rolls import Rolls
from grammar.building.savage_worlds.attacks import Attacks
from grammar.building.savage_worlds.benes import Benes
from grammar.building.savage_worlds.creation import Creation
from grammar.building.savage_worlds.gear import Gear
from grammar.building.savage_worlds.harm import Harm
from grammar.building.savage_worlds.lasting import LastingModifiers
from grammar.building.savage_worlds.movement import Movement
from grammar.building.savage_worlds.powers import Powers
from grammar.building.savage_worlds.rolls import Contests
from grammar.building.savage_worlds.talents import Talents
from grammar.building.savage_worlds.turns import Turns
from grammar.building.sheets import Sheets
from grammar.building.slots import Slots
from grammar.building.talk import Talk


class _Subjects(
    Parts, DiceNotation, Rolls, Resources, Sheets, Lookup, Advice, Settings, Templates, Entries, Exchange,
    Campaign, Talk, D100, Contests, Benes, Attacks, Harm, Movement, Turns, Gear, Talents, Creation,
    LastingModifiers, Powers,
):  # fmt: skip
    pass


class Builder(Transformer[Token, Any]):
    def __init__(self) -> None:
        super().__init__(visit_tokens=False)
        self._subjects = _Subjects()

    def __default__(self, data: str, children: list[Any], meta: object) -> Any:
        return getattr(self._subjects, data)(Slots(children))
