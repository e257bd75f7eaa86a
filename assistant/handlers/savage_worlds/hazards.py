"""Falls, fire, poison, disease, weather and water."""

from assistant.handlers import handles
from assistant.handlers.savage_worlds import people
from assistant.handlers.savage_worlds.situations import know_to_resist, situation
from assistant.handlers.savage_worlds.telling import of_damage, tell
from assistant.turn import Turn
from assistant.turn.access import PLAY
from assistant.wording.common import counted
from grammar.commands.rolls import METRES_IN_A_SQUARE
from grammar.commands.savage_worlds.hazards import MeetHazard
from rules.catalog.entries import Hazard
from rules.refusal import Refusal
from rules.savage_worlds import hazards
from rules.savage_worlds.state.deeds import Save


def _hazard(turn: Turn, name: str) -> Hazard:
    if found := turn.catalog.get(Hazard, name):
        return found
    kinds = {one.name: one for one in turn.catalog.all(Hazard) if name in (one.family, one.name.split()[0])}
    if not kinds:
        raise Refusal(f"Não conheço o perigo {name}.")
    turn.report.understood(hazard=next(iter(kinds.values())).family)
    return kinds[turn.ask.choice("Qual destes?", list(kinds))]


@handles(MeetHazard, "hazard", example="Ana cai de 6 metros", access=PLAY)
def meet(turn: Turn, command: MeetHazard) -> None:
    turn.report.understood(modifier=command.manner.typed_modifier)
    victim = people.doer(turn, command.actor)
    hazard, measure = _hazard(turn, command.name), command.measure
    turn.report.understood(hazard=hazard.family, entry=hazard.name)
    is_a_fall = bool(hazard.per) and hazard.family not in hazards.HOURS
    if is_a_fall and measure is None:
        measure = -(-turn.ask.number("De quantos metros é a queda?") // METRES_IN_A_SQUARE)
    know_to_resist(turn, [victim], hazard.impact, bool(hazard.damage))
    how, play = situation(turn, command.manner).saying(*["unready"] * command.is_unready), turn.play()
    earlier = play.deeds.get(victim)
    hazards.expose(play, victim, hazard, hazards.times_for(hazard, measure), how, command.snow)
    deed = play.deeds.get(victim)
    has_rolled = bool(deed and deed is not earlier and isinstance(deed.purpose, Save))
    turn.report.result(**of_damage(play, victim))
    amount = f" ({counted(measure, 'quadro' if is_a_fall else 'hora')})" if measure and hazard.per else ""
    verb = "sofre" if hazard.damage else "enfrenta"
    tell(turn, play, f"{play[victim].name} {verb} {hazard.name}{amount}", victim if has_rolled else None)
