"""Rolls and choices that belong to a player, each with the phrase that makes it."""

from collections.abc import Iterator

from assistant.wording.common import amount_of, listed
from assistant.wording.markup import faint, quoted
from assistant.wording.savage_worlds import active
from rules.names import Condition, Resource
from rules.savage_worlds import actions, benes, contests, recovery, rerolls, soaking
from rules.savage_worlds.character.sheet import SavageSheet
from rules.savage_worlds.state.deeds import Contest, Deed, Standoff
from rules.savage_worlds.state.play import Play

_EACH_TURN = (Condition.SHAKEN, Condition.STUNNED)


def offer(text: str, phrase: str) -> str:
    return f"{text}: {quoted(phrase)}."


def _purse(play: Play, who: int) -> str:
    """Empty with nothing to spend. The pool is not pressed on every Extra."""
    sheet, held = play[who], benes.within_reach(play, who)
    if sheet.amount(Resource.BENES):
        return f"{sheet.name} tem {amount_of(Resource.BENES, held)}"
    return f"A reserva do Mestre tem {amount_of(Resource.BENES, held)}" if held and sheet.wild_card else ""


def owed(play: Play, who: int, each_turn_too: bool = True) -> Iterator[str]:
    name = play[who].name
    for ailment in recovery.owed(play, who):
        remedy = recovery.REMEDIES[ailment]
        line = offer(f"Falta rolar {remedy.trait}", f"{name} {remedy.phrase}")
        if ailment == Condition.SHAKEN and _purse(play, who):
            line = f"{line[:-1]}, ou {quoted(f'{name} gasta um Bene para sair do Abalado')}."
        if each_turn_too or ailment not in (*_EACH_TURN, Condition.BLEEDING):
            yield line


def after_harm(play: Play, who: int, was: SavageSheet, by_a_hit: bool = True) -> Iterator[str]:
    sheet = play[who]
    wounded = sheet.wounds > was.wounds
    struck = who in play.hits and play.hits[who].order > play.first_order
    if (
        by_a_hit
        and soaking.soakable(play, who)
        and (purse := _purse(play, who))
        and (struck or sheet.health != was.health)
    ):
        yield offer(purse, f"{sheet.name} absorve")
    if struck and (wounded or sheet.has(Condition.SHAKEN)):
        yield from active.recalled(sheet)
    if sheet.health.owes != was.health.owes or sheet.health.due != was.health.due:
        yield from owed(play, who, each_turn_too=False)
    if sheet.has(Condition.BLEEDING) and not was.has(Condition.BLEEDING):
        when = "A cada turno" if play.fight else "A cada minuto"
        yield offer(
            f"{when}, Vigor ou a morte", f"{sheet.name} {recovery.REMEDIES[Condition.BLEEDING].phrase}"
        )
    if (
        wounded or (struck and sheet.has(Condition.SHAKEN) and not was.has(Condition.SHAKEN))
    ) and not sheet.is_out:
        if play.applying(who, "rages") and not sheet.has(Condition.BERSERK):
            yield (
                f"Furioso: {quoted(f'{sheet.name} resiste à fúria')}, "
                f"ou {quoted(f'{sheet.name} entra em fúria')}."
            )
        if wounded and play.applying(who, "wears_glasses") and not sheet.has(Condition.WITHOUT_GLASSES):
            yield offer("Se usa óculos, eles podem quebrar", f"{sheet.name} testa os óculos")


def falls_short(deed: Deed, who: int) -> bool:
    roll, purpose = deed.roll, deed.purpose
    if roll is None or roll.critical_failure:
        return False
    if isinstance(purpose, Contest):
        defences = enumerate(purpose.defences)
        beaten = [
            one.aim.target
            for at, one in defences
            if contests.successes(contests.attack_on(purpose, at), one.roll)
        ]
        return not beaten if who == purpose.attacker else who in beaten
    if isinstance(purpose, Standoff):
        return not contests.successes(roll, purpose.defence)
    return not roll.success or (roll.needs_raise and not roll.raises)


def after_a_roll(play: Play, who: int) -> Iterator[str]:
    if free := [
        one for dealt in rerolls.strikes_of(play, who) for one in rerolls.free_for_damage(play, who, dealt)
    ]:
        yield faint(f"{free[0].entry.name}: {quoted('rerrolo o dano de graça')}.")
    if not (deed := play.deeds.get(who)) or not deed.roll:
        return
    if maybe := [quoted(f"com {one.entry.name}") for one in actions.unsaid(play, who, deed.roll)]:
        yield faint(f"Se a cena pedir, diga {listed(maybe, 'ou')}: os dados ficam.")
    if not falls_short(deed, who):
        return
    if free := rerolls.free_ones(play, who):
        proviso = f", {free[0].effect.text}" if free[0].effect.text else ""
        yield faint(f"{free[0].entry.name}{proviso}: {quoted('rerrolo de graça')}.")
    elif purse := _purse(play, who):
        yield faint(f"{purse}: {quoted('gasto um Bene')} rola de novo.")
