"""Seats imported sheets at the table, and says what became of each."""

from collections.abc import Iterator, Sequence
from itertools import count

from assistant.exchange.assembly import Imported
from assistant.handlers import who
from assistant.handlers.house import templates
from assistant.handlers.savage_worlds.telling import tell
from assistant.handlers.sheets import creation
from assistant.text.names import numbered
from assistant.turn import Turn
from assistant.wording import sheets
from assistant.wording.common import counted, indented, listed, shortened
from assistant.wording.markup import faint, quoted, title
from grammar.lexing.scanner import name_key
from rules.names import Resource
from rules.records import replace
from rules.refusal import Refusal
from rules.savage_worlds import roster
from rules.savage_worlds.character.derived import BASE_BENES
from rules.savage_worlds.character.sheet import SavageSheet
from rules.table import Sheet

NAMELESS = "Sem Nome"
MOST_SHOWN_WHOLE = 3
RENAME, REPLACE, SKIP = "manter as duas, numerando a nova", "substituir a ficha da mesa", "pular a nova"
_ROOM_FOR_A_NUMBER = len(" 500")


def _named(one: Imported) -> Imported:
    """A name that will not do costs the creature nothing else."""
    printed = one.sheet.name
    try:
        return one._replace(sheet=replace(one.sheet, name=creation.checked_name(printed)))
    except Refusal:
        start = printed[: creation.LONGEST_NAME - _ROOM_FOR_A_NUMBER].rsplit(" ", 1)[0].strip(" ,;:(-–—.!")
    is_long = len(printed) > creation.LONGEST_NAME and len(name_key(start)) > 3 and start[0].isalpha()
    sheet = replace(one.sheet, name=start if is_long else NAMELESS)
    if printed and isinstance(sheet, SavageSheet):
        sheet = replace(sheet, notes=(*sheet.notes, f"Nome original: {printed}"))
    why = f"“{shortened(printed)}” não serve de nome" if printed else "Não achei o nome"
    remark = f"{why}. Para trocar: {quoted(f'renomeia {sheet.name} para NOME')}."
    return Imported(sheet, one.unplaced, (*one.remarks, remark))


def _as_a_players(one: Imported) -> Imported:
    """A stat block seldom says whose it is, and the one that a player brings is their character."""
    if not isinstance(sheet := one.sheet, SavageSheet) or sheet.role == "player" or sheet.is_ally:
        return one
    benes = sheet.amount(Resource.BENES) + BASE_BENES["player"] - BASE_BENES[sheet.role]
    resources = {**sheet.resources, Resource.BENES: benes}
    return one._replace(sheet=replace(sheet, role="player", resources=resources))


def _about_namesakes(turn: Turn, found: Sequence[Imported]) -> str:
    """One question for them all, since a bestiary may bring dozens."""
    names = [*dict.fromkeys(one.sheet.name for one in found if who.is_taken(turn, one.sheet.name))]
    if not (names := [name for name in names if name != NAMELESS]):
        return RENAME
    shown, more = names[: creation.MOST_NAMES_LISTED], len(names) - creation.MOST_NAMES_LISTED
    those = listed([*shown, f"mais {more}"] if more > 0 else shown)
    question = f"A mesa já tem {those}. O que faço{' em cada caso' * (len(names) > 1)}?"
    return turn.ask.choice(question, [RENAME, REPLACE, SKIP])


def _replace(turn: Turn, owner: int, sheet: Sheet) -> None:
    """In the old one's place, so that "eu" and the order of a fight stay as they are."""
    old, play = turn.sheet(owner), turn.play()
    if isinstance(old, SavageSheet) and isinstance(sheet, SavageSheet) and old.wild_card == sheet.wild_card:
        play.close_all()
        play[owner] = replace(sheet, group=old.group, leader=old.leader)
        turn.keep(play)
        return
    if isinstance(old, SavageSheet):
        roster.delete(play, owner)
        tell(turn, play)
    turn.table = turn.table.without(owner).with_sheet(owner, sheet)


def _report(turn: Turn, one: Imported, is_whole: bool) -> Iterator[str]:
    sheet = one.sheet
    if is_whole:
        # The notes that were not understood come below, under a heading that says so.
        if isinstance(sheet, SavageSheet):
            sheet = replace(sheet, notes=tuple(note for note in sheet.notes if note not in one.unplaced))
        yield from sheets.whole(sheet, turn.catalog, house=turn.table.house)
    else:
        yield f"{title(sheet.name)}: {' · '.join(sheets.status(sheet, turn.catalog))}"
    if one.unplaced:
        yield f"  {faint('Guardei como nota, sem efeito nas regras:')}"
        yield from (f"    • {note if is_whole else shortened(note)}" for note in one.unplaced)
    yield from indented(map(faint, one.remarks))


def shelve(turn: Turn, found: Sequence[Imported]) -> None:
    """As templates, so that a whole bestiary need never be at the table."""
    turn.report.understood(intent="keep_template")
    kept: dict[str, Imported] = {}
    for one in map(_named, found):
        names = (f"{one.sheet.name} {number}" if number > 1 else one.sheet.name for number in count(1))
        name = next(name for name in names if name_key(name) not in kept)
        kept[name_key(name)] = one._replace(sheet=replace(one.sheet, name=name))
    templates.store(turn, {one.sheet.name: one.sheet for one in kept.values()})
    turn.report.tell(f"Guardei {counted(len(kept), 'modelo')}, fora da mesa.")
    turn.report.tell(*(line for one in kept.values() for line in _report(turn, one, is_whole=False)))
    turn.report.tell(faint(f"Para trazer: {quoted(f'entra {next(iter(kept.values())).sheet.name}')}."))


def seat(turn: Turn, found: Sequence[Imported]) -> None:
    """Each sheet takes an action, the first of them the one that is begun."""
    if turn.speaker.is_player and len(found) == 1:
        found = [_as_a_players(found[0])]
    found = [_named(one) for one in found]
    turn.report.understood(actor=found[0].sheet.name)
    choice, seated, skipped = _about_namesakes(turn, found), list[Imported](), list[str]()
    earlier = {name_key(sheet.name): owner for owner, sheet in turn.table if sheet.name != NAMELESS}
    for one in found:
        sheet, owner = one.sheet, earlier.get(name_key(one.sheet.name))
        if owner is not None and choice == SKIP:
            skipped.append(sheet.name)
            continue
        if owner is not None and choice == REPLACE:
            _replace(turn, earlier.pop(name_key(sheet.name)), sheet)
        else:
            if who.is_taken(turn, sheet.name):
                stem = numbered(sheet.name)[0][: creation.LONGEST_NAME - _ROOM_FOR_A_NUMBER]
                sheet = replace(sheet, name=creation.new_names(turn, stem, 1, numbered=True)[0])
            who.add(turn, sheet)
        if seated:
            turn.report.another()
        turn.report.understood(actor=sheet.name)
        turn.report.result(notes=list(one.unplaced))
        seated.append(one._replace(sheet=sheet))
    if not seated:
        turn.report.actions.pop()
    elif len(seated) > 1:
        turn.report.tell(f"Importei {counted(len(seated), 'ficha')}.")
    turn.report.tell(
        *(line for one in seated for line in _report(turn, one, len(seated) <= MOST_SHOWN_WHOLE))
    )
    if skipped:
        turn.report.tell(f"Pulei quem já estava na mesa: {listed(skipped)}.")
    if seated and turn.table.scene.fight:
        turn.report.tell(faint("Quem chega durante o combate recebe carta na próxima rodada."))
    turn.report.explain(
        "Numa ficha importada, Movimentação, Aparar e Resistência valem como vieram impressos.",
        *(line for one in seated[:MOST_SHOWN_WHOLE] for line in sheets.explanation(one.sheet, turn.catalog)),
    )
