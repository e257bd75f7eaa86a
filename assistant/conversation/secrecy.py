"""Who gets a line's reply, and what the table must remember of who knows what."""

from assistant.storage.log import Audience
from assistant.text.names import numbered
from assistant.turn import Turn
from assistant.turn.access import touched
from assistant.turn.sight import all_but
from rules.people import Owner, Secret, Unseen
from rules.records import replace
from rules.table import Table


def follow_the_cast(turn: Turn, before: Table) -> None:
    """A player's newcomers are theirs, the game master's foes start unseen, and a freed id is clean."""
    table = turn.table
    if table.characters.keys() == before.characters.keys():
        return
    gone = before.characters.keys() - table.characters.keys()
    come = table.characters.keys() - before.characters.keys()
    owners, unseen = all_but(table.owners, gone), all_but(table.unseen, gone)
    if turn.speaker.is_player:
        owners |= dict.fromkeys(come, Owner(turn.speaker.person.name))
    else:
        unseen |= {who: Unseen() for who in come if table.side_of(who) == "foes"}
    turn.table = replace(table, owners=owners, unseen=unseen, secrets=all_but(table.secrets, gone))


def audience_of(turn: Turn) -> Audience:
    """No question of a player's can hide an order, and no order of the game master's can show a sheet."""
    heard, table = turn.report.is_public, turn.table
    if not (any(heard) if turn.speaker.is_player else heard and all(heard)):
        return "speaker"
    changed = touched(turn.sight.table, table)
    is_preparation = changed and table.unseen.keys() >= set(changed) and table.scene == turn.sight.table.scene
    if is_preparation and not (turn.speaker.is_player or turn.chance.drawn):
        return "speaker"
    return "secret" if turn.report.is_secret else "table"


def shows_on_the_table(turn: Turn) -> bool:
    """Whether the line changed something that any player can look up."""
    before, after = turn.sight.table, turn.table
    pairs = (
        (before.characters[who], after.characters[who])
        for who in touched(before, after)
        if who in before.characters and who in after.characters
    )
    is_on_a_sheet = any(
        (was.resources, was.conditions) != (now.resources, now.conditions) for was, now in pairs
    )
    return is_on_a_sheet or (before.scene.episode, before.counters) != (after.scene.episode, after.counters)


def whole_table(turn: Turn, audience: Audience) -> Table:
    """As the line leaves it."""
    before, table = turn.sight.whole, turn.sight.merged(turn.table)
    if not turn.outside.is_step or (table == before and not turn.chance.drawn):
        return table
    if (
        before.deeds.keys() - turn.sight.table.deeds.keys()
    ):  # the line may have overtaken a roll that it never saw
        play = table.play(turn.catalog, turn.chance)
        play.close_outdated(before.characters, before.deeds, before.hits)
        table = table.after(play)
    secrets = _secrets(before, table, turn.speaker.person.name if audience == "secret" else None)
    unseen = _still_unseen(table, _kinds_named(turn) if audience == "table" else set())
    return (
        table
        if (secrets, unseen) == (table.secrets, table.unseen)
        else replace(table, secrets=secrets, unseen=unseen)
    )


def _kinds_named(turn: Turn) -> set[str]:
    names = (action.slots.get(role) for action in turn.report.actions for role in ("actor", "target"))
    return {numbered(name)[0] for name in names if name}


def _secrets(before: Table, table: Table, keeper: str | None) -> dict[int, Secret]:
    found = {}
    for who in (*table.deeds, *table.open_rolls) if keeper is not None else table.secrets:
        roll, old = table.roll_of(who), table.secrets.get(who)
        if roll and keeper is not None and roll != before.roll_of(who):
            found[who] = Secret(old.keeper if old and old.order == roll.order else keeper, roll.order)
        elif roll and old and old.order == roll.order:
            found[who] = old
    return found


def _still_unseen(table: Table, told: set[str]) -> dict[int, Unseen]:
    """To name one Goblin tells of them all, and the order of a fight is there for everybody to read."""
    if not table.unseen:
        return {}
    scene = table.scene
    in_view = {who for slot in (scene.fight.slots if scene.fight else ()) for who in slot.members}
    in_view.update(scene.order.members if scene.order else (), scene.episode.people if scene.episode else ())
    return {
        who: mark
        for who, mark in table.unseen.items()
        if who not in in_view
        and table.side_of(who) == "foes"
        and numbered(table.characters[who].name)[0] not in told
    }
