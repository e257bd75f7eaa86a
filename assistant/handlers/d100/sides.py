"""Whose a d100 character is, and who a phrase's other party is."""

from assistant.handlers import handles, who
from assistant.turn import Turn
from assistant.turn.access import CASTING
from assistant.wording.markup import faint, title
from grammar.commands.base import Actor
from grammar.commands.d100_fights import TakeSide
from rules.d100.sheet import D100Sheet
from rules.names import Side
from rules.records import replace
from rules.refusal import Refusal

SIDES: dict[str, Side] = {"players": "players", "allies": "allies", "foes": "foes"}
_NAMES = {
    "players": "personagem de jogador",
    "allies": "do Mestre, do lado do grupo",
    "foes": "do Mestre, contra o grupo",
}


def everybody(turn: Turn) -> dict[int, D100Sheet]:
    return {one: sheet for one, sheet in turn.table if isinstance(sheet, D100Sheet)}


def doer(turn: Turn, actor: Actor) -> D100Sheet | None:
    """Whoever acts, if that can only be a d100 character."""
    sheets = [sheet for _, sheet in turn.table if sheet.name in actor.candidates]
    if not actor.candidates and not turn.table.scene.fight:
        sheets = [turn.sheet(one) for one in [who.implied(turn, actor, who.BOTH)] if one is not None]
    ours = [sheet for sheet in sheets if isinstance(sheet, D100Sheet)]
    return ours[0] if ours and len(ours) == len(sheets) else None


def others(turn: Turn, actor: Actor, fallen_too: bool = False) -> list[int]:
    """Those named beside the subject. A plural, or a name that several share, skips those with no Vida."""
    sheets = {sheet.name: sheet for sheet in everybody(turn).values()}

    def suitable(names: list[str]) -> list[str]:
        ours = [name for name in names if name in sheets]
        return [name for name in ours if fallen_too or not sheets[name].is_spent] or ours or names

    me = [] if turn.me is None else [turn.sheet(turn.me).name]
    options = (suitable(list(one.candidates) or me) for one in who.members(turn, actor))
    if not (names := [turn.ask.choice("Qual deles?", one) for one in options if one]):
        raise Refusal("Não há personagens de jogador nesta mesa.")
    present = {sheet.name: one for one, sheet in turn.table}
    for name in (names := suitable(names) if actor.as_a_group else names):
        if name not in present:
            raise Refusal(f"{name} não está mais na mesa.")
        if name not in sheets:
            raise who.other_system(turn.sheet(present[name]), ["d100"])
    return [present[name] for name in dict.fromkeys(names)]


@handles(TakeSide, "edit", example="Doom é npc", access=CASTING)
def take_side(turn: Turn, command: TakeSide) -> None:
    sheet = turn.d100_sheet(owner := who.performer(turn, command.actor, ["d100"]))
    turn.put(owner, replace(sheet, side=SIDES[command.side]))
    turn.report.tell(f"{sheet.name} agora é {title(_NAMES[command.side])}.")
    if sheet.side == "players" != command.side:
        turn.report.tell(faint("  Fica de fora de “todo mundo”."))
