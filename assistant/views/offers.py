"""The answers to a question, and the choices that are open to a character, each with its phrase."""

import zlib
from collections.abc import Iterator

from assistant.dialogue.questions import Question
from assistant.handlers.who import free
from assistant.storage import codec
from assistant.turn import Turn
from assistant.wording.savage_worlds.offers import falls_short
from rules.d100 import testing
from rules.d100.sheet import D100Sheet
from rules.names import Condition, Resource
from rules.records import Record
from rules.savage_worlds import benes, recovery, rerolls, soaking
from rules.savage_worlds.character.sheet import DIE_TYPES
from rules.savage_worlds.state.deeds import Recovery
from rules.savage_worlds.state.play import Play


class Offer(Record):
    label: str
    phrase: str
    stamp: str = ""  # of the roll or the hit that it answers


MOST_CLAIMS = 7
_YES_OR_NO = [Offer("Sim", "sim"), Offer("Não", "não")]
_CANCEL = Offer("Cancelar", "cancela")


def answers(question: Question) -> list[Offer]:
    if question.kind == "confirmation" or (question.kind == "offer" and len(question.options) == 1):
        return _YES_OR_NO
    if question.kind == "die":
        untrained = [Offer("Sem perícia", "sem perícia")] * ("sem perícia" in question.text)
        return [*(Offer(f"d{sides}", f"d{sides}") for sides in DIE_TYPES), *untrained, _CANCEL]
    by_name = question.kind == "choice" and not any(map(str.isdigit, question.options))
    options = enumerate(question.options, start=1)
    return [*(Offer(option, option if by_name else str(number)) for number, option in options), _CANCEL]


def to_begin(turn: Turn) -> list[Offer]:
    """For a player with no character."""
    claims = [Offer(f"Jogar com {name}", f"sou {name}") for name in free(turn)[:MOST_CLAIMS]]
    return [*claims, Offer("Criar um personagem", "quero criar um personagem")]


def _concerned(turn: Turn) -> list[int]:
    """Those who may have something on offer."""
    table = turn.table
    found = {*table.deeds, *table.open_rolls, *table.hits, *table.whose_turn[1]}
    found.update(who for who, sheet in table.characters.items() if sheet.conditions)
    return sorted(found.union(blow.target for blow in table.blows.values()))


def every(turn: Turn) -> dict[str, tuple[int, Offer]]:
    """Each with whom it is open to, by its stamp."""
    return {one.stamp: (who, one) for who in _concerned(turn) for one in open_to(turn, who)}


def open_to(turn: Turn, who: int) -> list[Offer]:
    """Only what would be done at once."""
    sheet = turn.sheet(who)
    found = _of_the_d100(turn, who, sheet) if isinstance(sheet, D100Sheet) else _savage(turn.play(), who)
    return [
        Offer(label, f"{sheet.name} {phrase}", stamp(who, phrase, about)) for label, phrase, about in found
    ]


def stamp(*about: object) -> str:
    """It changes whenever they do, so that a button made for them can tell that it is stale.

    Give it no set, whose order differs after a restart.
    """
    return f"{zlib.crc32(codec.dump(about).encode()):x}"


def _savage(play: Play, who: int) -> Iterator[tuple[str, str, object]]:
    sheet, deed = play[who], play.deeds.get(who)
    can_pay = bool(sheet.amount(Resource.BENES) or (sheet.wild_card and benes.within_reach(play, who)))
    state = (sheet.conditions, sheet.wounds, play.fight.round if play.fight else play.scene.minutes)
    dice = deed and deed.roll and (deed.order, deed.roll.attempts)
    if can_pay and soaking.soakable(play, who):
        yield "Absorver", "absorve", (play.hits[who].order, play.hits[who].blows, state)
    for ailment in recovery.owed(play, who):
        if sheet.is_out or not play.fight or play.is_up(who):
            tried = deed and isinstance(deed.purpose, Recovery) and dice  # or a double click would roll twice
            yield _sentence(phrase := recovery.REMEDIES[ailment].phrase), phrase, (state, tried)
        if ailment == Condition.SHAKEN and can_pay:
            yield "Bene para sair do Abalado", "gasta um Bene para sair do Abalado", state
    if deed and deed.roll and falls_short(deed, who):
        if rerolls.free_ones(play, who):
            yield "Rerrolar de graça", "rerrola de graça", dice
        elif can_pay:
            yield "Gastar um Bene", f"gasta um Bene para rerrolar {deed.roll.trait}", dice


def _of_the_d100(turn: Turn, who: int, sheet: D100Sheet) -> Iterator[tuple[str, str, object]]:
    table, check = turn.table, turn.table.open_check(who)
    if sheet.side == "foes":
        return
    if (blow := table.open_hit(who)) is not None:
        yield "Esquivar", "tenta esquivar", (blow, table.blows[blow].rolled, sheet.amount(Resource.LIFE))
    if not check or not check.is_judged or check.success:
        return
    about = (table.open_rolls[who].order, check.trait, check.dice, check.luck_spent)
    for level, price in testing.luck_prices(check, table.house).items():
        if price <= sheet.amount(Resource.LUCK):
            yield f"{price} de Sorte: {level.capitalize()}", f"gasta {price} de Sorte", about
    if not testing.push_barred(check, table.in_battle):
        yield "Forçar", "força o teste", about
    if check.trait != Resource.LUCK and sheet.amount(Resource.INSPIRATION):
        yield "Usar Inspiração", "usa Inspiração", about


def _sentence(phrase: str) -> str:
    """ "Tenta sair do Abalado" as a button has it."""
    verb, _, rest = phrase.partition(" ")
    return f"{verb.capitalize()}r {rest}"
