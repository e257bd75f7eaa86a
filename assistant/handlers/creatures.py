"""What a character is: its race, its special abilities and its side."""

from typing import cast

from assistant.exchange import specials
from assistant.handlers import handles, who
from assistant.handlers.sheets import abilities
from assistant.handlers.sheets.editing import announce
from assistant.library.creature_words import race_named
from assistant.turn import NotUnderstood, Turn
from assistant.turn.access import CASTING, SHEETWORK
from assistant.wording.common import capitalised, listed, sheet_of, shortened
from assistant.wording.entries import gist, sourced
from assistant.wording.house import NOUNS
from assistant.wording.markup import faint, quoted, title
from grammar.commands.creatures import ChangeAbility, SetSide
from grammar.commands.house.entries import SetRace
from grammar.names.finder import Finder
from rules.catalog.entries import Race, Special
from rules.names import Resource
from rules.records import replace
from rules.refusal import Refusal
from rules.savage_worlds.character import derived, editing, modifiers, races
from rules.savage_worlds.character.sheet import Role, SavageSheet


def _race(turn: Turn, typed: str) -> Race:
    if race := race_named(turn.catalog, typed):
        return race
    known = turn.catalog.all(Race)
    if not (found := Finder((name, one.name) for one in known for name in one.names).find(typed)):
        raise NotUnderstood(
            f"Não conheço a raça “{shortened(typed)}”. Veja as que há com {quoted('raças')}, "
            f"ou crie a sua: {quoted(NOUNS['races'].example)}."
        )
    name = turn.ask.choice(f"“{shortened(typed)}” é qual raça?", found.items, even_if_alone=True)
    return next(one for one in known if one.name == name)


@handles(SetRace, "edit", example="Bruno é anão", access=SHEETWORK)
def set_race(turn: Turn, command: SetRace) -> None:
    race = _race(turn, command.race or races.HUMAN)
    before = turn.savage_sheet(owner := who.performer(turn, command.actor, ["savage_worlds"]))
    sheet = races.with_race(before, race, turn.catalog)
    turn.report.understood(entry=race.name)
    announce(turn, owner, sheet, f"Anotei na {sheet_of(sheet.name)}: raça {title(race.name)}.")
    if race.source != "house" and sheet.race:
        turn.report.tell(faint(f"  {sourced(race.summary, race)}"))
    elif sheet.race and (race.effects or race.edges or race.hindrances):
        turn.report.tell(faint(f"  {gist(race)}"))


@handles(ChangeAbility, "edit", example="Goblin 1 vira morto-vivo", access=SHEETWORK)
def change_ability(turn: Turn, command: ChangeAbility) -> None:
    owner = who.performer(turn, command.actor, ["savage_worlds"])
    before, found = turn.savage_sheet(owner), specials.read(turn.library, command.text)
    name = found.ability.name if found else shortened(capitalised(command.text))
    turn.report.understood(entry=name)
    if not command.gained:
        announce(
            turn, owner, _without(turn, before, command.text, name), f"{before.name} perde {title(name)}."
        )
        return
    if command.is_a_guess and before.role == "player":
        turn.ask.confirm(f"Anoto a Habilidade Especial {name} na {sheet_of(before.name)}?")
    sheet, names = abilities.with_ability(turn.library, before, command.text)
    gained = title(listed(names or [name]))
    if sheet == before:
        turn.report.tell(f"{before.name} já tem {gained}.")
        return
    remark = "Não conheço regra para ela: fica anotada, e quem a aplica é o Mestre." * (not names)
    if found and (texts := abilities.texts_about(turn.library, before, command.text)):
        sheet, remark = _brought_to_life(turn, before, sheet, texts)
    elif found and not any(abilities.is_meant(one, found) for one in _held_by_companions(turn, owner)):
        remark = sourced(found.ability.summary, found.ability)
    announce(turn, owner, sheet, f"{sheet.name} ganha {gained}.")
    turn.report.tell(*[faint(f"  {remark}")] * bool(remark))


def _held_by_companions(turn: Turn, owner: int) -> list[Special]:
    """So that a group hears what an ability does only once."""
    group = turn.savage_sheet(owner).group
    others = (sheet for one, sheet in turn.table if one != owner and isinstance(sheet, SavageSheet))
    return [one for sheet in others if group and sheet.group == group for one in sheet.specials]


def _brought_to_life(
    turn: Turn, before: SavageSheet, sheet: SavageSheet, texts: list[str]
) -> tuple[SavageSheet, str]:
    """It was only text. Figures that were printed or typed beside that text had it in them all along."""
    bare = [text for text in texts if (found := specials.read(turn.library, text)) and found.is_whole]
    sheet = replace(sheet, abilities=tuple(text for text in sheet.abilities if text not in bare))
    kept = editing.with_figures_of(sheet, before, turn.catalog) if before.adjustments else sheet
    remark = "Era só uma anotação, e agora vale nas regras."
    return kept, remark + " Os números da ficha já contavam com ela." * (kept != sheet)


def _without(turn: Turn, before: SavageSheet, text: str, name: str) -> SavageSheet:
    if (sheet := abilities.without_ability(turn.library, before, text)) != before:
        return sheet
    meant, held = specials.read(turn.library, text), modifiers.specials(before, turn.catalog)
    if meant and any(abilities.is_meant(one, meant) for one, _ in held):
        raise Refusal(f"{name} vem da raça de {before.name}, {before.race}, e só sai com ela.")
    raise Refusal(f"{before.name} não tem a habilidade {shortened(capitalised(text))}.")


@handles(SetSide, "edit", example="os goblins são aliados", access=CASTING)
def set_side(turn: Turn, command: SetSide) -> None:
    before = turn.savage_sheet(owner := who.performer(turn, command.actor, ["savage_worlds"]))
    if command.role == "d100":
        raise Refusal("Uma ficha não muda de sistema: crie outra.")
    if before.role == "player" and not (command.role or command.is_the_masters):
        advice = f"Para mudar isso: {quoted(f'{before.name} é do Mestre')}."
        raise Refusal(f"{before.name} é personagem de jogador, e só os do Mestre têm lado. {advice}")
    asked = command.role or before.role
    role = cast(Role, "villain" if asked == "player" else asked)
    sheet = replace(before, is_ally=command.is_ally, role=role)
    if role != before.role:
        sheet = sheet.with_amount(Resource.BENES, derived.starting_benes(sheet, turn.catalog))
    if not command.is_ally and sheet.leader is not None and turn.play().sides_with_players(sheet.leader):
        sheet = replace(sheet, leader=None, orders=())
    side = "dos jogadores" if command.is_ally else "dos inimigos"
    announce(turn, owner, sheet, f"{sheet.name} fica {title(f'do lado {side}')}.")
