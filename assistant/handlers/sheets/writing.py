"""What a sheet in one line says in plain words: a concept, powers, special abilities."""

from collections.abc import Sequence

from assistant.exchange import naming
from assistant.handlers.sheets import abilities
from assistant.turn import Turn
from assistant.wording.common import SYSTEMS, capitalised, listed, shortened
from assistant.wording.markup import faint
from grammar.commands.new_sheets import Create
from grammar.commands.sheet_parts import WrittenList
from grammar.names.finder import Match
from rules.records import replace
from rules.refusal import Refusal
from rules.savage_worlds.character.sheet import Pick, SavageSheet
from rules.table import Sheet

LONGEST_CONCEPT = 120
_HEADINGS = {"powers": "Poderes", "abilities": "Habilidades Especiais", "notes": "Notas"}


def with_texts(turn: Turn, sheet: Sheet, command: Create) -> Sheet:
    sheet = with_concept(sheet, command.concept)
    for one in command.lists:
        sheet = _with_list(turn, sheet, one)
    return sheet


def with_concept(sheet: Sheet, concept: str) -> Sheet:
    if len(concept) > LONGEST_CONCEPT:
        raise Refusal(f"Um conceito pode ter até {LONGEST_CONCEPT} caracteres.")
    return replace(sheet, concept=capitalised(concept))


def _refuse_a_field(turn: Turn, text: str) -> None:
    if (found := turn.library.fields.find(text)) and found.match == Match.EXACT:
        raise Refusal(f"Falta o valor de {found.items[0]}, que é um dado ou um número.")


def _with_list(turn: Turn, sheet: Sheet, written: WrittenList) -> Sheet:
    texts = tuple(map(capitalised, written.texts))
    if written.heading == "concept":
        return with_concept(sheet, ", ".join(filter(None, (sheet.concept, *written.texts))))
    if written.heading == "notes" and not isinstance(sheet, SavageSheet):
        left_out = listed(f"“{shortened(text)}”" for text in written.texts)
        turn.report.tell(faint(f"Deixei de fora {left_out}: uma ficha de d100 não guarda notas."))
        return sheet
    if not (written.heading and isinstance(sheet, SavageSheet)):
        _refuse_a_field(turn, label := _HEADINGS.get(written.heading, written.label))
        raise Refusal(
            f"Não sei anotar “{shortened(label)}: {shortened(', '.join(written.texts))}” "
            f"numa ficha de {SYSTEMS[sheet.system]}. Repita a linha sem esse campo."
        )
    if written.heading == "powers":
        return replace(sheet, powers=(*sheet.powers, *(one for text in texts for one in _powers(turn, text))))
    if written.heading == "abilities":
        return _with_abilities(turn, sheet, texts)
    return replace(sheet, notes=(*sheet.notes, *texts))


def _with_abilities(turn: Turn, sheet: SavageSheet, texts: Sequence[str]) -> SavageSheet:
    idle = []
    for text in (part for one in texts for part in abilities.apart(turn.library, one)):
        sheet, names = abilities.with_ability(turn.library, sheet, text)
        idle += [f"“{shortened(text)}”"] * (not names)
    if idle:
        turn.report.tell(faint(f"Não conheço regra para {listed(idle)}: anotei, e quem aplica é o Mestre."))
    return sheet


def _powers(turn: Turn, text: str) -> list[Pick]:
    """ "Raio e Cura" is two, and "Bola de Fogo (Explosão)" has the player's own name for it."""
    picks = [_power(turn, part) for part in text.split(" e ")]
    if pick := _power(turn, text):
        return [pick]
    if not all(picks):  # a hurried list has no commas
        picks = [_power(turn, word) for word in text.split() if word != "e"]
    if all(picks):
        return list(filter(None, picks))
    turn.report.tell(faint(f"Não conheço o poder {shortened(text)}: fica na ficha só o nome."))
    return [Pick(text)]


def _power(turn: Turn, text: str) -> Pick | None:
    name, _, note = text.removesuffix(")").partition("(")
    return naming.power(turn.library, capitalised(name.strip()), note)
