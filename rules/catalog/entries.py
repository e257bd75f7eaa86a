"""The shape of a catalog entry. The data files are validated against these classes."""

from dataclasses import dataclass
from typing import ClassVar, Literal

System = Literal["savage_worlds", "d100"]
Source = Literal["rulebook", "general", "house"]
Severity = Literal["Menor", "Maior"]
Rank = Literal["Novato", "Experiente", "Veterano", "Heroico", "Lendário"]
Sides = Literal[4, 6, 8, 10, 12]
Location = Literal["tronco", "braços", "pernas", "cabeça"]
Stat = Literal[
    "roll",  # rolls of the traits that the effect lists
    "bene_reroll",  # a Trait roll repeated with a Bene
    "benes",  # Benes at the start of a game night
    "pace",
    "parry",
    "weapons_in_parry",  # further weapons whose Aparar bonus counts
    "toughness",
    "size",  # counts towards Resistência by itself
    "wounds_ignored",  # levels of the Wound penalty
    "strength_for_gear",  # die steps of Força when it is compared with Força Mínima
]


class Strict:
    """Makes pydantic refuse unknown keys, without importing it."""

    __pydantic_config__: ClassVar[dict[str, str]] = {"extra": "forbid"}


@dataclass(frozen=True)
class Effect(Strict):
    """A number that always applies to whoever has the entry."""

    stat: Stat
    value: int
    traits: tuple[str, ...] = ()
    severity: Severity | None = None


@dataclass(frozen=True)
class Note(Strict):
    """A remark whose source may differ from its entry's."""

    source: Source
    text: str


@dataclass(frozen=True)
class Grid(Strict):
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


@dataclass(frozen=True, kw_only=True)
class Entry(Strict):
    system: System
    name: str
    full_name: str = ""  # where the canonical name is an abbreviation
    english: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()
    summary: str = ""
    source: Source = "rulebook"
    table: Grid | None = None
    notes: tuple[Note, ...] = ()
    related: tuple[str, ...] = ()
    effects: tuple[Effect, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        """Every way to call it, the canonical one first."""
        return tuple(filter(None, (self.name, self.full_name, *self.aliases, *self.english)))


@dataclass(frozen=True, kw_only=True)
class Rule(Entry):
    """A topic or a table."""


@dataclass(frozen=True, kw_only=True)
class Attribute(Entry):
    domain: Literal["Carne", "Mente", "Alma"] | None = None


@dataclass(frozen=True, kw_only=True)
class Skill(Entry):
    attribute: str | None = None
    core: bool = False
    arcane: bool = False
    base: int | None = None
    specialised: bool = False


@dataclass(frozen=True, kw_only=True)
class UniqueSkill(Entry):
    """A Perícia Única of the d100 system."""


@dataclass(frozen=True, kw_only=True)
class Recovery(Entry):
    """A way to regain PE in the d100 system."""

    restores: Literal["all", "1d12", "stolen"]
    tag: Literal["Amor", "Love"]
    per: str = ""
    hours: int | None = None
    consequence: str = ""


@dataclass(frozen=True, kw_only=True)
class Hindrance(Entry):
    severities: tuple[Severity, ...]


@dataclass(frozen=True)
class TraitNeed(Strict):
    """Met by any one of the traits at this die or better."""

    any_of: tuple[str, ...]
    die: Sides
    label: str = ""  # said in place of a long list, such as "perícia arcana"

    def __str__(self) -> str:
        return f"{self.label or ' ou '.join(self.any_of)} d{self.die}"


@dataclass(frozen=True)
class Requirements(Strict):
    rank: Rank
    wild_card: bool = False
    traits: tuple[TraitNeed, ...] = ()
    edges: tuple[str, ...] = ()
    arcane_background: str = ""  # which one, where "Antecedente Arcano" alone is not enough
    any_hindrance: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Edge(Entry):
    category: Literal["Antecedente", "Combate", "Estranha", "Social", "Liderança", "Poder", "Profissional"]
    requires: Requirements
    replaces: str = ""  # the edge whose effects stop counting once this one is taken
    repeatable: bool = False


@dataclass(frozen=True, kw_only=True)
class Gear(Entry):
    group: str
    min_strength: Sides | None = None
    weight: float  # kg
    cost: int


@dataclass(frozen=True, kw_only=True)
class Armor(Gear):
    armor: int
    covers: tuple[Location, ...]  # empty for a horse's barding
    ballistic: bool = False


@dataclass(frozen=True, kw_only=True)
class Shield(Gear):
    parry: int
    cover: int = 0


@dataclass(frozen=True, kw_only=True)
class Weapon(Gear):
    use: Literal["melee", "thrown", "ranged"]
    damage: str = ""  # as printed: "For+d6+1", "2d8-1"
    ap: int = 0
    range: tuple[int, int, int] | None = None
    rate_of_fire: int | None = None
    shots: int | None = None
    reload: int | None = None
    reach: int = 0
    parry: int = 0
    two_hands: bool = False
    bullets: bool = False  # stopped by ballistic protection
    same_item_as: str = ""  # the melee row of an object that the book lists twice
