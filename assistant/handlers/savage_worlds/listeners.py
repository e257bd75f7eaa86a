"""Whom a social conflict is against. Its score is kept against a sheet, so a stranger gets one."""

from assistant.handlers import who
from assistant.text.names import numbered
from assistant.turn import Turn
from assistant.wording.common import capitalised, shortened
from assistant.wording.markup import faint, quoted
from grammar.commands.base import StatedDie
from rules.savage_worlds.character import editing
from rules.savage_worlds.scenes import running
from rules.savage_worlds.scenes.tasks import SPIRIT
from rules.savage_worlds.state.episodes import Conflict

UNNAMED, SOMEBODY_ELSE = "Oponente", "outra pessoa"
AVERAGE = StatedDie(6)


def stranger(turn: Turn, called: str, spirit: StatedDie | None) -> int:
    """An earlier conflict may have left the same nameless one."""
    name, stated = capitalised(shortened(called)) or UNNAMED, spirit or AVERAGE
    die = editing.trait_die(stated.sides, stated.bonus)
    old = next((one for one, sheet in turn.play().sheets.items() if sheet.name == name), None)
    owner = who.add(turn, editing.new_sheet(name, "extra", turn.catalog)) if old is None else old
    turn.put(owner, editing.with_trait(turn.savage_sheet(owner), SPIRIT, die, turn.catalog))
    guess = "" if spirit else f" Se for outro dado: {quoted(f'{name} tem {SPIRIT} d8')}."
    turn.report.tell(faint(f"Quem ouve fica na mesa como {name}: Extra, {SPIRIT} {die}.{guess}"))
    return owner


def unsaid(turn: Turn) -> int:
    """One of the game master's own characters, the second of a pair, or else an average stranger."""
    table, members = turn.table, running.current(turn.play(), Conflict).members
    paired = members[1:] if len(members) == 2 else ()  # "entre a Ana e o Bruno"
    known = {
        sheet.name: one
        for one, sheet in turn.play().sheets.items()
        if (table.side_of(one) == "foes" or one in paired)
        and not sheet.is_out  # whoever has surrendered may still be talked to
        and not (sheet.vehicle or numbered(sheet.name)[1])
    }
    name = turn.ask.choice("Quem o grupo tenta convencer?", [*known, SOMEBODY_ELSE])
    return known[name] if name in known else stranger(turn, "", None)
