"""What a table keeps about the people around it: whose each character is, and what is not yet told."""

from rules.records import Record


class Owner(Record):
    """By name, so that a character can be given to somebody who has yet to arrive."""

    name: str


class Secret(Record):
    """A character's open roll was made in secret."""

    keeper: str  # who rolled it; empty for the host
    order: int  # that roll's, so that a later one is not taken for it


class Unseen(Record):
    """A foe that no reply to the whole table has named."""
