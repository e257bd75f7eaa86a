"""Copying a character, and taking one off the table."""

from assistant.handlers import handles, who
from assistant.handlers.d100_fights import battle
from assistant.handlers.savage_worlds.telling import tell
from assistant.handlers.sheets import creation
from assistant.text.names import numbered
from assistant.turn import Turn
from assistant.turn.access import CASTING
from assistant.wording.common import sheet_of
from assistant.wording.markup import faint, quoted, title
from assistant.wording.savage_worlds.tracker import together
from grammar.commands.sheets import Copy, Delete
from grammar.lexing.inflection import plurals
from grammar.lexing.scanner import name_key
from rules.records import replace
from rules.refusal import Refusal
from rules.savage_worlds import roster
from rules.savage_worlds.character.sheet import SavageSheet


@handles(Copy, "create", example="copia o Bruno", access=CASTING)
def copy(turn: Turn, command: Copy) -> None:
    owner = who.performer(turn, command.actor, who.BOTH)
    original = turn.sheet(owner)
    names = creation.new_names(
        turn, command.name or numbered(original.name)[0], command.count, not command.name
    )
    for place, name in enumerate(names):
        if place:
            turn.report.another()
        turn.report.understood(actor=name)
        sheet = roster.fresh_copy(turn.play(), owner, name) if isinstance(original, SavageSheet) else original
        if isinstance(sheet, SavageSheet) and command.name:
            sheet = replace(sheet, group="")
        who.add(turn, replace(sheet, name=name))
    turn.report.tell(f"Copiei a {sheet_of(original.name)} para {title(together(names))}.")


@handles(Delete, "delete", example="apaga o Goblin 2 da mesa", access=CASTING)
def delete(turn: Turn, command: Delete) -> None:
    if not (command.actor.is_named or command.actor.first_person):
        remove(turn, _spoken_of(turn), command.may_be_a_blow)
        return
    named = (who.performer(turn, one, who.BOTH) for one in who.members(turn, command.actor))
    remove(turn, list(dict.fromkeys(named)), command.may_be_a_blow)


def _spoken_of(turn: Turn) -> list[int]:
    """ "Eles" are the crowd that the story named, or else all the foes if they are of one kind."""
    kinds: dict[str, list[int]] = {}
    for one, sheet in turn.table:
        if turn.table.side_of(one) != "players":
            kinds.setdefault(numbered(sheet.name)[0], []).append(one)
    crowds = {plurals(kind)[0]: some for kind, some in kinds.items() if len(some) > 1}
    told = {word for aside in turn.speaker.asides for word in name_key(aside.text).split()}
    if named := [one for many, some in crowds.items() if name_key(many).split()[0] in told for one in some]:
        return named
    foes = [one for some in kinds.values() for one in some if turn.table.side_of(one) == "foes"]
    if not (foes or crowds):
        raise Refusal("A mesa não tem inimigos para tirar.")
    options = crowds | ({} if not foes or foes in crowds.values() else {"todos os inimigos": foes})
    return options[turn.ask.choice("Quem sai da mesa?", list(options))]


def remove(turn: Turn, leaving: list[int], is_doubtful: bool = True) -> None:
    for place, one in enumerate(leaving):
        if place:
            turn.report.another()
        turn.report.understood(actor=turn.sheet(one).name)
    foes = (one for one in leaving if turn.table.side_of(one) == "foes")
    creatures = [one for one in foes if turn.sheet(one).system == "d100" and not is_doubtful]
    dear = (one for one in leaving if one not in creatures)
    if heroes := [one for one in dear if not _is_expendable(turn, one)]:
        turn.ask.confirm(f"Apago {_sheets(turn, heroes)} da mesa?")
    back = f"{quoted('desfaz')} {'as' if len(leaving) > 1 else 'a'} traz de volta."
    text, play = f"Apaguei {_sheets(turn, leaving)}. {faint(back)}", turn.play()
    if turn.speaker.me in leaving:
        turn.speaker.me = None
    others = [one for one in leaving if one not in play.sheets]
    for one in (one for one in leaving if one not in others):
        roster.delete(play, one)
    tell(turn, play, text)
    battle.leave(turn, others)
    for one in others:
        turn.table = turn.table.without(one)


def _is_expendable(turn: Turn, one: int) -> bool:
    sheet = turn.sheet(one)
    is_a_fallen_foe = turn.table.side_of(one) == "foes" and not turn.table.stands(one)
    is_one_of_many = turn.table.side_of(one) != "players" and numbered(sheet.name)[1] is not None
    return is_a_fallen_foe or (not sheet.wild_card if isinstance(sheet, SavageSheet) else is_one_of_many)


def _sheets(turn: Turn, some: list[int]) -> str:
    names = [turn.sheet(one).name for one in some]
    return f"as fichas de {together(names)}" if len(names) > 1 else f"a {sheet_of(names[0])}"
