"""A sheet in one line, and more of one that is already at the table."""

from typing import cast

from assistant.handlers import handles, who
from assistant.handlers.d100 import creation as d100_creation
from assistant.handlers.d100.sides import SIDES
from assistant.handlers.sheets import abilities, creation, prose, writing
from assistant.library.creature_words import race_named
from assistant.turn import Turn
from assistant.turn.access import SHEETWORK
from assistant.wording import sheets
from assistant.wording.common import UNNAMED, capitalised, indented, listed, sheet_of
from assistant.wording.markup import faint, quoted
from grammar.commands.base import Rating, StatedDie
from grammar.commands.new_sheets import Create, Describe
from grammar.lexing.inflection import plurals, singular
from grammar.lexing.scanner import name_key
from grammar.names.finder import Match
from rules.d100 import sheet as d100
from rules.d100.sheet import D100Sheet
from rules.names import Resource
from rules.records import replace
from rules.refusal import Refusal
from rules.savage_worlds.character import derived, editing, races
from rules.savage_worlds.character import sheet as savage
from rules.savage_worlds.character.sheet import DIE_TYPES, Role, SavageSheet
from rules.table import Sheet

LONGEST_NICKNAME = 3  # letters: "Ju", for Jussara
LEAST_IN_A_SHEET = 8  # figures; a stat block in one line has fewer
_KINDS = {**{label: role for role, label in sheets.ROLES.items()}, "d100": "d100"}


@handles(Create, "create", example="crie 3 Lobo: extra; Lutar d6", access=SHEETWORK)
def create(turn: Turn, command: Create) -> None:
    turn.report.understood(actor=capitalised(command.name))
    name = creation.checked_name(singular(command.name) if command.count > 1 else command.name)
    names = creation.new_names(turn, name, command.count)
    if command.is_anybodys and not command.role and (longer := _nicknamed(turn, name)):
        turn.ask.confirm(f"A mesa já tem {listed(longer)}. Crio outra ficha, com o nome {name}?")
    sheet = _blank(turn, name, replace(command, standing=_standing(turn, command)))
    command = prose.sorted_out(turn, command, sheet)
    # First, since a stated Resistência has the abilities in it already.
    sheet = creation.filled(turn, writing.with_texts(turn, sheet, command), command)
    if command.count > 1 and isinstance(sheet, SavageSheet):
        sheet = replace(sheet, group=name)
    for place, one in enumerate(names):
        if place:
            turn.report.another()
        turn.report.understood(actor=one)
        added = who.add(turn, replace(sheet, name=one))
        if command.rolls_attributes:
            turn.report.tell(
                f"Rolei os atributos de {one}:", *indented(d100_creation.roll_attributes(turn, added))
            )
            sheet = turn.sheet(added)
    heading = listed(names) if len(names) <= creation.MOST_NAMES_LISTED else f"{names[0]} a {names[-1]}"
    turn.report.tell(*sheets.whole(sheet, turn.catalog, heading, turn.table.house))
    is_savage = isinstance(sheet, SavageSheet)
    if turn.table.scene.fight if is_savage else turn.table.scene.order:
        subject = f"{plurals(name)[0]} entram" if len(names) > 1 else f"{name} entra"
        lead = "Recebe carta na próxima rodada, ou já" if is_savage else "Para ter vez na batalha"
        turn.report.tell(faint(f"{lead}: {quoted(f'{subject} no combate')}."))
    if turn.me is not None and turn.sheet(turn.me).name == UNNAMED != name and command.count == 1:
        turn.report.tell(faint(f"“Eu” ainda é a ficha sem nome. Para trocar: {quoted(f'sou {name}')}."))
    explanation = sheets.explanation(sheet, turn.catalog)
    turn.report.explain(
        f"A ficha de {heading} foi anotada como veio, sem conferir pontos nem requisitos.", *explanation
    )


def _nicknamed(turn: Turn, name: str) -> list[str]:
    """Those at the table for whom it may be short."""
    if len(name) > LONGEST_NICKNAME:
        return []
    return [one.name for _, one in turn.table if name_key(one.name).startswith(name_key(name))]


def _standing(turn: Turn, command: Create) -> str:
    """A leader who opens the table with a whole sheet is a player's. Later, a stat block is a foe's."""
    if not command.is_anybodys:
        return command.standing
    is_whole = len(command.ratings) >= LEAST_IN_A_SHEET
    if not any(who.is_a_players(sheet) for _, sheet in turn.table):
        return "" if is_whole and not command.role else command.standing
    has_foes = any(turn.table.side_of(one) == "foes" for one, _ in turn.table)
    is_mid_game = has_foes and bool(turn.speaker.memory.lines)
    if is_mid_game and (command.role == "player" or (command.role is None and not is_whole)):
        hint = quoted(f"{capitalised(command.name)} é de jogador")
        turn.report.tell(
            faint(f"A mesa já tem jogadores e inimigos, e a ficha fica com o Mestre. Se não: {hint}.")
        )
        return "villain" if command.role else "extra"
    return "extra" if not is_whole and _is_a_stat_block(turn, command) else command.standing


def _is_a_stat_block(turn: Turn, command: Create) -> bool:
    labels = {name_key(one.label)[:2] for one in command.ratings}
    attacks = [one for one in command.mentions if one.has_dice]
    has_defences = {"ap", "re"} <= labels or ("ca" in labels and any(one.skill for one in attacks))
    if has_defences or any(one.noun == "claw" for one in attacks):
        return True
    return bool(attacks and turn.table.latest_order) and "sa" not in labels and _all_have_sanity(turn)


def _all_have_sanity(turn: Turn) -> bool:
    """Then an armed newcomer with none, once the dice are rolling, is no investigator."""
    players = (sheet for _, sheet in turn.table if who.is_a_players(sheet))
    return all(Resource.SANITY in sheet.resources for sheet in players)


def _blank(turn: Turn, name: str, command: Create) -> Sheet:
    role, is_savage = command.role, _is_of_savage_worlds(turn, command)
    has_numbers = command.other_attributes or any(one.skill for one in command.mentions)
    is_d100 = not is_savage and (has_numbers or any(_is_of_the_d100(turn, one) for one in command.ratings))
    if role == "d100" or (role is None and (is_d100 or command.rolls_attributes)):
        role = "d100"
    elif command.side:  # only the game master's have one
        role = "extra" if (role or command.standing or "extra") == "extra" else "villain"
    elif role is None and is_savage:
        role = command.standing or ("extra" if command.count > 1 else "player")
    elif role is None and command.standing and turn.table.first("d100") is None:
        role = command.standing
    elif role is None:
        role = _KINDS[turn.ask.choice(f"Que tipo de personagem é {name}?", list(_KINDS))]
    if command.standing and role == "player":
        role = "villain"
    if command.character_class and command.role not in (None, "d100"):
        raise Refusal(f"{command.character_class} é uma classe do d100.")
    side = SIDES[command.side or ("foes" if command.count > 1 or command.standing else "players")]
    return (
        D100Sheet(name=name, character_class=command.character_class, side=side)
        if role == "d100"
        else replace(
            editing.new_sheet(name, cast(Role, role), turn.catalog), is_ally=command.side == "allies"
        )
    )


def _is_of_savage_worlds(turn: Turn, command: Create) -> bool:
    """It has a die, or a race that only that game has."""
    words = (command.race, *(word for one in command.mentions for word in one.text.split()))
    has_a_race = any(races.written_name(race_named(turn.catalog, word)) for word in words)
    values = (
        command.other_attributes and command.other_attributes.value,
        *(one.value for one in command.ratings),
    )
    return any(isinstance(one, StatedDie) for one in values) or (has_a_race and not any(values))


def _is_of_the_d100(turn: Turn, rating: Rating) -> bool:
    """A number for what Savage Worlds rates with a die, or does not have."""
    if rating.label.upper() in (*d100.ATTRIBUTES, d100.ARMOUR_CLASS, "VIDA"):
        return True
    found = turn.library.fields.find(rating.label)
    names = found.items if found and found.match == Match.EXACT else ()
    is_savage = any(name in (*savage.RESOURCES, *derived.FIGURES) for name in names)
    is_an_ability = abilities.takes_effect(turn.library, f"{rating.label} {rating.value}")
    return (
        not (is_savage or is_an_ability) and isinstance(rating.value, int) and rating.value > max(DIE_TYPES)
    )


@handles(Describe, "edit", example="Ana: Cavalgar d6; Ligeiro; Peixeira For+d4", access=SHEETWORK)
def describe(turn: Turn, command: Describe) -> None:
    owner = who.performer(turn, command.actor, who.BOTH)
    sheet = turn.sheet(owner)
    if command.may_be_a_blow and turn.table.in_battle:
        named = listed(one.text for one in command.more.mentions if one.has_dice)
        turn.ask.confirm(f"Anoto o dano de {named} na {sheet_of(sheet.name)}?")
    kept = tuple(one for one in command.more.mentions if not one.is_colour)
    if colour := [f"“{one.text}”" for one in command.more.mentions if one.is_colour]:
        turn.report.tell(faint(f"Deixei de lado {listed(colour)}."))
    more = prose.sorted_out(turn, replace(command.more, mentions=kept), sheet)
    if notes := [f"“{text}”" for one in more.lists if one.heading == "notes" for text in one.texts]:
        turn.ask.confirm(f"Não conheço {listed(notes)}. Anoto o resto, e isso só como lembrete?")
    sheet = writing.with_texts(turn, sheet, replace(more, concept=more.concept or sheet.concept))
    turn.put(owner, creation.with_ratings(turn, creation.with_picks(turn, sheet, more.picks), more))
    turn.report.tell(*sheets.whole(turn.sheet(owner), turn.catalog, sheet.name, turn.table.house))
