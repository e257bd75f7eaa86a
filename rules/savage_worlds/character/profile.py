"""The figures of a piece of gear that is one character's own: in no catalog, or printed differently."""

from typing import Literal

from rules.catalog.entries import Damage, Location, Sides
from rules.records import Record

Kind = Literal["melee", "thrown", "ranged", "armor", "shield", "plain"]


class Profile(Record):
    """Each figure is named as in the catalog's entries. A melee weapon with a range can also be thrown."""

    kind: Kind = "plain"
    natural: bool = False  # a bite or a claw, which cannot change hands
    weight: float = 0  # kg
    min_strength: Sides | None = None
    damage: Damage | None = None
    ap: int = 0
    range: tuple[int, int, int] | None = None
    rate_of_fire: int | None = None
    shots: int | None = None
    reload: int | None = None
    reach: int = 0
    parry: int = 0
    two_hands: bool = False
    bullets: bool = False
    armor: int = 0
    covers: tuple[Location, ...] = ()
    ballistic: bool = False
    cover: int = 0
