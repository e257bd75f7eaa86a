"""Who may give a command, and who gets its reply. Each command's declaration names one of these."""

from typing import Literal

from assistant.turn.sight import Reach
from rules.records import Record
from rules.table import Table

# A "reader" is anybody, about the sheets that they may read; an "owner", for their own characters.
Giver = Literal["host", "master", "owner", "reader", "anybody"]
# "Sheets" is the table, unless a foe's sheet would show. "Roll" is whoever saw the roll that it answers.
Hearer = Literal["table", "speaker", "sheets", "roll"]


class Access(Record):
    given_by: Giver = "master"
    heard_by: Hearer = "speaker"
    reach: Reach = "known"


BACKSTAGE = Access()  # that of a command which declares none
HOSTING = Access("host")
RULING = Access("master", "table")
CASTING = Access("master", "sheets")
PLAY = Access("owner", "table")
SECOND_CHANCE = Access("owner", "roll")
SHEETWORK = Access("owner", "sheets")
READING = Access("reader")
ASKING = Access("anybody")
TALK = Access("anybody", "table")
OWN_BUSINESS = Access("anybody", "sheets")  # a player's is public, and the game master's is not
PASSING = Access("anybody", "table", reach="foes")  # a new round deals a card to every foe
REWINDING = Access("anybody", "table", reach="all")


def touched(before: Table, after: Table) -> list[int]:
    """The characters that came, went or changed."""
    if before.characters is after.characters:
        return []
    everybody = before.characters.keys() | after.characters.keys()
    return [who for who in everybody if before.characters.get(who) != after.characters.get(who)]


def is_public(access: Access, before: Table, after: Table, is_player: bool) -> bool:
    if access.heard_by != "sheets":
        return access.heard_by != "speaker"
    if is_player:
        return before != after
    sides = [(after if who in after.characters else before).side_of(who) for who in touched(before, after)]
    return bool(sides) and "foes" not in sides
