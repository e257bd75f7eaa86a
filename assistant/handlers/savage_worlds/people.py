"""Who acts, and on whom."""

from collections.abc import Callable, Iterable

from assistant.handlers import who
from assistant.turn import Turn
from assistant.wording.common import mid_sentence
from assistant.wording.markup import quoted
from grammar.commands.base import Actor, Candidates
from rules.catalog.entries import System
from rules.names import Resource
from rules.refusal import Refusal
from rules.savage_worlds.character.sheet import SavageSheet

SYSTEM: tuple[System, ...] = ("savage_worlds",)


def doer(turn: Turn, actor: Actor) -> int:
    return who.performer(turn, actor, SYSTEM)


def present(turn: Turn, actor: Actor) -> int:
    """As `doer`, for what only a character who is already there can do."""
    if (found := who.existing(turn, actor, SYSTEM)) is None:
        raise who.nobody(turn, "Isso é de Savage Worlds, e a mesa não tem nenhuma ficha desse sistema.")
    return found


def answering(turn: Turn, actor: Actor, suits: Callable[[int], object]) -> int:
    """The keyboard is shared, so with no name it is the owner of the latest roll or hit that suits."""
    if not actor.candidates:
        play = turn.play()
        records = [
            (one.order, owner) for section in (play.deeds, play.hits) for owner, one in section.items()
        ]
        owners = [owner for _, owner in sorted(records, reverse=True) if suits(owner)]
        # The game master seldom spends on an Extra, and then names it.
        heroes = [
            one
            for one in owners
            if turn.savage_sheet(one).wild_card or turn.sheet(one).amount(Resource.BENES)
        ]
        if found := heroes or owners:
            turn.report.understood(actor=turn.sheet(found[0]).name)
            return found[0]
    return present(turn, actor)


def _savage(turn: Turn) -> Iterable[tuple[int, SavageSheet]]:
    return ((one, sheet) for one, sheet in turn.table if isinstance(sheet, SavageSheet))


def others(turn: Turn, actor: Actor, fallen_too: bool = False) -> list[int]:
    """Those named beside the subject. A plural, or a name that several share, skips the fallen."""
    sheets = {sheet.name: sheet for _, sheet in _savage(turn)}

    def suitable(names: Iterable[str]) -> list[str]:
        known = (name for name in names if name in sheets)
        return [name for name in known if fallen_too or turn.table.stands(turn.table.id_of(name))]

    names = []
    for one in who.members(turn, actor):
        candidates: Candidates = one.candidates or (turn.sheet(_speaker(turn)).name,)
        names.append(turn.ask.choice("Qual deles?", suitable(candidates) or candidates))
    if not (names := (actor.as_a_group and suitable(names)) or names):
        raise Refusal("Não há personagens de jogador nesta mesa.")
    found = list(dict.fromkeys(map(turn.table.id_of, names)))
    for stranger in (one for one in found if turn.sheet(one).name not in sheets):
        raise who.other_system(turn.sheet(stranger), SYSTEM)
    return found


def _speaker(turn: Turn) -> int:
    if (me := turn.me) is None:
        raise who.nobody(turn, "A mesa ainda não tem fichas.")
    return me


def other(turn: Turn, actor: Actor, fallen_too: bool = False) -> int:
    first, *more = others(turn, actor, fallen_too)
    if more:
        return turn.table.id_of(
            turn.ask.choice("Qual deles?", [turn.sheet(one).name for one in (first, *more)])
        )
    return first


def targets(turn: Turn, actor: Actor | None, attacker: int, verb: str, helps: bool = False) -> list[int]:
    """Asks where the phrase names none, with the other side first unless it `helps`."""
    if actor:
        found = others(turn, actor)
        found = [one for one in found if one != attacker or not actor.as_a_group] or found
    else:
        play = turn.play()
        able = [one for one, sheet in _savage(turn) if one != attacker and turn.table.stands(one)]
        if not able:
            raise Refusal(
                f"Não há mais ninguém de pé na mesa. Para só rolar, diga {quoted('rolo Lutar contra 5')}."
            )
        able.sort(
            key=lambda one: (play.sides_with_players(one) == play.sides_with_players(attacker)) != helps
        )
        text = f"Quem {mid_sentence(play[attacker].name)} {verb}?"
        found = [
            turn.table.id_of(turn.ask.choice(text, [play[one].name for one in able], even_if_alone=True))
        ]
    turn.report.understood(target=turn.sheet(found[0]).name)
    return found
