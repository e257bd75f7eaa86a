"""Who a phrase is about, and what its names mean in that character's system."""

from collections.abc import Sequence

from assistant.limits import MOST_CHARACTERS
from assistant.text.names import numbered, speciality
from assistant.turn import Turn
from assistant.wording import people
from assistant.wording.common import SYSTEMS, UNNAMED, capitalised, is_unnamed, mid_sentence, sheet_of
from assistant.wording.markup import faint, quoted
from grammar.commands.base import Actor
from grammar.lexing.scanner import name_key
from rules.catalog.entries import Attribute, Skill, System, UniqueSkill
from rules.catalog.index import Catalog
from rules.d100 import sheet as d100
from rules.d100.sheet import D100Sheet
from rules.names import Condition
from rules.records import replace
from rules.refusal import Refusal
from rules.savage_worlds import turns
from rules.savage_worlds.character import derived, editing
from rules.savage_worlds.character import sheet as savage
from rules.table import Sheet

BOTH: tuple[System, ...] = ("savage_worlds", "d100")


def is_a_players(sheet: Sheet) -> bool:
    return sheet.side == "players" if isinstance(sheet, D100Sheet) else sheet.role == "player"


def is_a_caster(turn: Turn, who: int) -> bool:
    sheet = turn.table.characters.get(who)
    return isinstance(sheet, savage.SavageSheet) and derived.most_power_points(sheet, turn.catalog) > 0


def twins(turn: Turn, sheet: D100Sheet) -> list[D100Sheet]:
    """The game master's other creatures of its kind: Cultista 2 for Cultista 1."""
    kind = numbered(sheet.name)[0]
    others = (one for _, one in turn.table if isinstance(one, D100Sheet) and one.name != sheet.name)
    return [one for one in others if one.side != "players" and numbered(one.name)[0] == kind]


def members(turn: Turn, actor: Actor) -> list[Actor]:
    """One for each character that the words stand for."""
    if actor.everyone:
        players = (sheet.name for _, sheet in turn.table if is_a_players(sheet))
        return [Actor((name,)) for name in players if name not in actor.but]
    if not actor.each:
        return [actor]
    found = list(dict.fromkeys(one for part in actor.each for one in members(turn, part)))
    is_me_named = turn.me is not None and Actor((turn.sheet(turn.me).name,)) in found
    return [one for one in found if not (one.first_person and is_me_named)] or [actor]


def standing(turn: Turn, actor: Actor) -> Actor:
    """Of those who share a name, the fallen are not meant while another stands."""
    sheets = (turn.sheet(turn.table.id_of(name)) for name in actor.candidates)
    names = tuple(sheet.name for sheet in sheets if Condition.INCAPACITATED not in sheet.conditions)
    return replace(actor, candidates=names or actor.candidates)


def named(turn: Turn, actor: Actor) -> int | None:
    if actor.everyone:
        raise Refusal("Não há personagens de jogador nesta mesa.")
    if not actor.candidates:
        return None
    me = [turn.sheet(turn.me).name] if actor.or_me and turn.me is not None else []
    present = {sheet.name for sheet in turn.table.characters.values()}
    if not (options := [name for name in dict.fromkeys((*actor.candidates, *me)) if name in present]):
        raise Refusal(f"{actor.candidates[0]} não está mais na mesa.")
    name = turn.ask.choice("Quem faz a rolagem?" if me else "De quem você está falando?", options)
    turn.report.understood(actor=name)
    return turn.table.id_of(name)


def other_system(sheet: Sheet, systems: Sequence[System]) -> Refusal:
    return Refusal(f"Isso é de {SYSTEMS[systems[0]]}, e {sheet.name} tem ficha de {SYSTEMS[sheet.system]}.")


def existing(turn: Turn, actor: Actor, systems: Sequence[System]) -> int | None:
    """The one named, else whoever is up, else "eu", else the first character of a system that fits."""
    if (who := named(turn, actor)) is not None:
        if turn.sheet(who).system not in systems:
            raise other_system(turn.sheet(who), systems)
        return who
    if (who := implied(turn, actor, systems)) is not None:
        turn.report.understood(actor=turn.sheet(who).name)
    return who


def implied(turn: Turn, actor: Actor, systems: Sequence[System]) -> int | None:
    """Who acts in a phrase that names nobody."""
    if turn.speaker.is_player:
        up = () if actor.first_person else turn.table.whose_turn[1]
        own = (*filter(turn.may_command, up), turn.me, *turn.speaker.characters(turn.table))
        return next((one for one in own if one is not None and turn.sheet(one).system in systems), None)
    follows_turn = turn.speaker.as_master or not actor.first_person
    who = (
        turns.next_to_act(turn.play())
        if follows_turn and turn.table.scene.fight and "savage_worlds" in systems
        else None
    )
    if who is None and follows_turn and "d100" in systems and (order := turn.table.scene.order):
        who = order.up
    if who is None:
        fits = turn.me is not None and turn.sheet(turn.me).system in systems
        who = turn.me if fits else turn.table.first(systems[0])
    return who


def performer(turn: Turn, actor: Actor, systems: Sequence[System]) -> int:
    """As `existing`, but a table with nobody to do it gets a sheet that grows by talking."""
    who = existing(turn, actor, systems)
    return start_sheet(turn, systems[0], unasked=True) if who is None else who


def start_sheet(turn: Turn, system: System, unasked: bool = False) -> int:
    """`unasked` says that no other question will warn a table of one game that it is getting the other."""
    if turn.speaker.is_player:
        return _start_own_sheet(turn, system)
    if unasked and any(not is_unnamed(sheet.name) for sheet in turn.table.characters.values()):
        turn.ask.confirm(f"Isso é de {SYSTEMS[system]}, e a mesa não tem ficha desse sistema. Começo uma?")
    name = f"{UNNAMED} ({SYSTEMS[system]})" if is_taken(turn, UNNAMED) else UNNAMED
    naming = f" Dê um nome com {quoted('me chamo Lia')}." if not turn.table.characters else ""
    turn.report.tell(faint(f"Comecei a sua ficha de {SYSTEMS[system]}.{naming}"))
    return _add_a_blank(turn, name, system)


def _add_a_blank(turn: Turn, name: str, system: System) -> int:
    turn.report.understood(actor=name)
    is_d100 = system == "d100"
    return add(
        turn, D100Sheet(name=name) if is_d100 else editing.new_sheet(name, "player", turn.catalog, True)
    )


def _start_own_sheet(turn: Turn, system: System) -> int:
    """Under the person's own name, since "Você" would be anybody at a shared table."""
    name = capitalised(turn.speaker.person.name)
    if turn.me is not None:
        raise other_system(turn.sheet(turn.me), [system])
    if free(turn) or is_taken(turn, name) or not name.replace(" ", "").isalpha():
        raise Refusal(people.without_a_character(free(turn)))
    turn.report.tell(
        faint(f"Comecei a sua ficha de {SYSTEMS[system]}. Para mudar o nome: {quoted('me chamo Lia')}.")
    )
    return _add_a_blank(turn, name, system)


def free(turn: Turn) -> list[str]:
    """The players' characters that nobody has claimed."""
    return [sheet.name for one, sheet in turn.table if is_a_players(sheet) and one not in turn.table.owners]


def not_theirs(turn: Turn, who: int) -> Refusal:
    name, owner = turn.sheet(who).name, turn.table.owner_of(who)
    if owner:
        return Refusal(people.anothers(name, owner))
    return Refusal(people.unclaimed(name) if name in free(turn) else people.the_masters(name))


def nobody(turn: Turn, otherwise: str) -> Refusal:
    """For a phrase that needs a character, and has none."""
    lacks_one = turn.speaker.is_player and turn.me is None
    return Refusal(people.without_a_character(free(turn)) if lacks_one else otherwise)


def check_may_fill(turn: Turn, who: int, name: str) -> None:
    """Before asking for a value that a sheet lacks."""
    if not turn.may_command(who):
        owner = turn.table.owner_of(who) or "o Mestre"
        raise Refusal(f"Falta {name} na {sheet_of(turn.sheet(who).name)}, e quem anota isso é {owner}.")


def is_taken(turn: Turn, name: str) -> bool:
    return any(name_key(sheet.name) == name_key(name) for sheet in turn.table.characters.values())


def add(turn: Turn, sheet: Sheet) -> int:
    if is_taken(turn, sheet.name):
        raise Refusal(f"A mesa já tem alguém com o nome {sheet.name}. Escolha outro nome.")
    if len(turn.table.characters) >= MOST_CHARACTERS:
        raise Refusal(f"Uma mesa comporta até {MOST_CHARACTERS} personagens.")
    who = turn.table.next_id
    turn.put(who, sheet)
    return who


def is_built_in(name: str, system: System, catalog: Catalog) -> bool:
    """Whether every sheet of the system has a place for this trait, resource or figure."""
    stats = (
        (*d100.RESOURCES, *d100.FREE_FIELDS, d100.LEVEL)
        if system == "d100"
        else (*savage.RESOURCES, *derived.FIGURES)
    )
    return name in stats or any(catalog.get(kind, name, system) for kind in (Attribute, Skill, UniqueSkill))


def meanings(turn: Turn, candidates: Sequence[str]) -> dict[System, list[str]]:
    """The candidates that each system knows, from its rules or from a sheet at this table."""

    def knows(system: System, name: str) -> bool:
        sheets = turn.table.characters.values()
        listed = system == "d100" and name in turn.table.house.skill_bases
        return (
            listed
            or is_built_in(name, system, turn.catalog)
            or any(
                name in (one, speciality(one)[0]) for s in sheets if s.system == system for one in s.traits
            )
        )

    known = {system: [name for name in candidates if knows(system, name)] for system in BOTH}
    return {system: names for system, names in known.items() if names}


def rollable(turn: Turn, candidates: Sequence[str]) -> dict[System, list[str]]:
    """As `meanings`, without the d100's Espírito, which is a mere number there."""
    known = meanings(turn, candidates)
    return {
        system: names
        for system, names in known.items()
        if system != "d100" or names[0] not in d100.FREE_FIELDS
    }


def on_sheet(turn: Turn, sheet: Sheet, names: Sequence[str], area: str = "") -> str:
    """The one of the names that this character means. "Ciências" is whichever of them the sheet has."""
    if area and names[0] not in sheet.traits:
        full = f"{names[0]} ({capitalised(area)})"
        return next((trait for trait in sheet.traits if name_key(trait) == name_key(full)), full)
    held = [trait for trait in sheet.traits if trait in names]
    held = held or [trait for trait in sheet.traits if speciality(trait)[0] in names]
    name = turn.ask.choice("Qual destas?", held or names)
    if (skill := turn.catalog.get(Skill, name, sheet.system)) and skill.specialised:
        example = quoted(f"{sheet.name} ganha a perícia {name} (área) 40")
        raise Refusal(f"{name} pede uma especialização. Anote uma assim: {example}.", "rulebook")
    return name


def known_value(turn: Turn, who: int, name: str) -> int:
    """A d100 value, asked for the first time that it is needed."""
    sheet = turn.d100_sheet(who)
    if (value := sheet.value(name)) is None:
        skill, bases = turn.catalog.get(Skill, name, "d100"), turn.table.house.skill_bases
        if sheet.character_class and (base := bases.get(name, skill.base if skill else None)) is not None:
            turn.put(who, d100.with_value(sheet, name, base))
            return base
        check_may_fill(turn, who, name)
        attribute = turn.catalog.get(Attribute, name, "d100")
        spelt_out = attribute.full_name if attribute else ""
        value = turn.ask.number(f"Quanto {mid_sentence(sheet.name)} tem de {spelt_out or name}?", name)
        turn.put(who, d100.with_value(sheet, name, value))
        turn.report.tell(faint(f"Anotei {name} {value}."))
    return value
