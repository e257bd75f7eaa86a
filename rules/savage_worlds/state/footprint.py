"""What a roll or a hit changed on a sheet, so that it can be taken back and nothing else with it."""

from collections.abc import Mapping

from rules.names import Condition, Resource
from rules.records import Record, replace, values
from rules.savage_worlds.character.sheet import Health, Magazine, SavageSheet

# These depend on one another, as a second Abalado is a Wound, so they are only ever taken back together.
HARM_CONDITIONS = (
    Condition.SHAKEN,
    Condition.INCAPACITATED,
    Condition.BLEEDING,
    Condition.DEAD,
    Condition.HEART_ATTACK,
)


class Harm(Record):
    wounds: int
    fatigue: int
    conditions: tuple[str, ...]
    health: Health

    @classmethod
    def of(cls, sheet: SavageSheet) -> "Harm":
        conditions = tuple(name for name in sheet.marked_conditions if name in HARM_CONDITIONS)
        return cls(sheet.wounds, sheet.fatigue, conditions, sheet.health)

    def on(self, sheet: SavageSheet) -> SavageSheet:
        sheet = replace(sheet, health=self.health).cleared(*HARM_CONDITIONS).marked(*self.conditions)
        return sheet.with_amount(Resource.WOUNDS, self.wounds).with_amount(Resource.FATIGUE, self.fatigue)


class Marks(Record):
    """The other conditions. How long they have left is no part of it, since that changes every turn."""

    conditions: tuple[str, ...]
    timers: Mapping[str, int]
    provoked_by: int | None

    @classmethod
    def of(cls, sheet: SavageSheet) -> "Marks":
        conditions = tuple(name for name in sheet.marked_conditions if name not in HARM_CONDITIONS)
        return cls(conditions, sheet.timers, sheet.provoked_by)

    def on(self, sheet: SavageSheet) -> SavageSheet:
        conditions = (*Harm.of(sheet).conditions, *self.conditions)
        return replace(sheet, marked_conditions=conditions, timers=self.timers, provoked_by=self.provoked_by)


class Blow(Record):
    excess: int  # over Resistência
    soaked: int | None = None  # None until its one Absorção is rolled
    knocks_out: bool = False


class Hit(Record):
    """The blows that one line dealt a character, while they can still be soaked."""

    order: int
    before: Harm
    blows: tuple[Blow, ...]


class Footprint(Record):
    """Each part that was changed, as it was before. `hit` goes with `harm`."""

    harm: Harm | None = None
    hit: Hit | None = None
    marks: Marks | None = None
    magazines: Mapping[str, Magazine] | None = None
    power_points: int | None = None

    @classmethod
    def between(
        cls, before: SavageSheet, after: SavageSheet, hits: tuple[Hit | None, Hit | None] = (None, None)
    ) -> "Footprint":
        harmed = Harm.of(before) != Harm.of(after) or hits[0] != hits[1]
        points = before.power_points
        return cls(
            Harm.of(before) if harmed else None,
            hits[0] if harmed else None,
            Marks.of(before) if Marks.of(before) != Marks.of(after) else None,
            before.magazines if before.magazines != after.magazines else None,
            points if points != after.power_points else None,
        )

    @property
    def parts(self) -> set[str]:
        return {name for name, part in values(self).items() if part is not None} - {"hit"}

    def taken_back(self, sheet: SavageSheet) -> SavageSheet:
        for part in (self.harm, self.marks):
            sheet = part.on(sheet) if part else sheet
        if self.power_points is not None:
            sheet = sheet.with_amount(Resource.POWER_POINTS, self.power_points)
        return sheet if self.magazines is None else replace(sheet, magazines=self.magazines)
