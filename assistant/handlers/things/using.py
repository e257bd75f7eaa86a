"""Using things up, drinking potions and applying remedies."""

from collections.abc import Iterator

from assistant.handlers import handles, resources, who
from assistant.handlers.savage_worlds import spellbook
from assistant.handlers.savage_worlds.telling import tell
from assistant.handlers.things import naming, stock
from assistant.library import goods_words
from assistant.turn import Turn
from assistant.turn.access import PLAY
from assistant.wording.common import cited, indented
from assistant.wording.dice import working
from assistant.wording.markup import faint
from grammar.commands.base import PARTY, Actor
from grammar.commands.things import Item, UseItem, UsePotion, UseRemedy
from grammar.lexing import nouns
from grammar.lexing.scanner import name_key
from rules.catalog.entries import Attribute, Power, Skill
from rules.d100.sheet import POOLS, D100Sheet
from rules.dice import rolling
from rules.dice.expression import Expression, has_dice
from rules.names import Resource
from rules.refusal import Refusal
from rules.savage_worlds import potions
from rules.savage_worlds.character import derived
from rules.savage_worlds.character.sheet import Pick, SavageSheet

_BURDENS = (Resource.WOUNDS, Resource.FATIGUE, Resource.STRESS, Resource.RADIATION)
_IN_THE_D100 = {Resource.WOUNDS: Resource.LIFE, Resource.POWER_POINTS: Resource.PM}
_UNKNOWN = "O efeito fica com o Mestre."


def _say_it_is_lacking(turn: Turn, one: int, item: Item) -> None:
    turn.report.tell(
        faint(f"{turn.sheet(one).name} não tem {naming.called(item)} na ficha: nada a descontar.")
    )


@handles(UseItem, "gear", example="Ana gasta uma tocha", access=PLAY)
def use_item(turn: Turn, command: UseItem) -> None:
    turn.report.understood(how="use")
    one = stock.owner(turn, command.actor)
    if command.may_be_story and not naming.matching(turn, turn.sheet(one), command.item):
        turn.report.actions.pop()
        _say_it_is_lacking(turn, one, command.item)
        return
    before, (pick, count) = turn.table, naming.owned(turn, one, command.item)
    remarks: list[stock.Remark] = [("O item continua na ficha.", None)]
    is_one_of_many = command.item.is_counted and len(naming.matching(turn, turn.sheet(one), command.item)) > 1
    if uses_up := command.uses_up or (
        is_one_of_many and nouns.head_of(pick.name) not in goods_words.listed()
    ):
        stock.remove(turn, one, pick, count)
        remarks = stock.left(turn, one, pick) or [("Não sobra mais.", None)]
    heading = f"{turn.sheet(one).name} {'gasta' if uses_up else 'usa'} {stock.some(count, pick)}."
    stock.report(turn, before, heading, [one], *remarks)


def _bottle(turn: Turn, user: int, drinker: int, item: Item) -> tuple[int | None, Pick, int]:
    """Whose it is, if anybody's: the user's, the drinker's, or else a companion's."""
    holders = naming.holders(turn, item)
    players = {name for one in who.members(turn, PARTY) for name in one.candidates}
    names = [turn.sheet(one).name for one in holders]
    companions = [name for name in names if {name, turn.sheet(user).name} <= players]
    if (holder := next((one for one in (user, drinker) if one in holders), None)) is None and companions:
        holder = turn.table.id_of(turn.ask.choice(f"Quem cede {naming.called(item)}?", companions))
    if holder is not None:
        return holder, *naming.owned(turn, holder, item)
    pick, count = naming.new(turn, user, item)
    turn.ask.confirm(f"{turn.sheet(user).name} não tem {pick.name} na ficha. Vale mesmo assim?")
    return None, pick, count


def _patients(turn: Turn, user: int, target: Actor | None) -> Iterator[int]:
    for one in stock.everybody(turn, target or Actor((turn.sheet(user).name,))):
        turn.report.understood(target=turn.sheet(one).name if target else None)
        if isinstance(sheet := turn.sheet(one), SavageSheet) and sheet.is_dead:
            raise Refusal(f"{sheet.name} já morreu.")
        yield one


@handles(UsePotion, "gear", example="Ana bebe uma poção de cura", access=PLAY)
def use_potion(turn: Turn, command: UsePotion) -> None:
    turn.report.understood(how="use")
    user = stock.owner(turn, command.actor)
    for drinker in _patients(turn, user, command.target):
        before, (holder, pick, count) = turn.table, _bottle(turn, user, drinker, command.item)
        heading, remarks = f"{turn.sheet(drinker).name} bebe {stock.some(count, pick)}", []
        if holder is not None:
            stock.remove(turn, holder, pick, count)
            heading += f", que estava com {turn.sheet(holder).name}" * (holder != drinker)
            remarks = stock.left(turn, holder, pick)
        stock.report(turn, before, f"{heading}.", [], *remarks)
        for _ in range(1 if command.amount else count):
            _take_effect(turn, drinker, pick.name, command)


@handles(UseRemedy, "gear", "adjust", example="Doom usa uma atadura, cura 1d4", access=PLAY)
def use_remedy(turn: Turn, command: UseRemedy) -> None:
    """It heals only what the line says, and does so even if no sheet has it."""
    user, is_held = stock.owner(turn, command.actor), bool(naming.holders(turn, command.item))
    if command.may_be_story and not (is_held or command.amount):
        turn.report.actions.pop()
        _say_it_is_lacking(turn, user, command.item)
        return
    for patient in _patients(turn, user, command.target):
        usual = Resource.LIFE if isinstance(turn.sheet(patient), D100Sheet) else Resource.WOUNDS
        if command.amount and not is_held:
            _say_it_is_lacking(turn, user, command.item)
            turn.report.understood(
                intent="adjust", actor=turn.sheet(patient).name, resource=command.resource or usual
            )
        else:
            _apply(turn, user, patient, command)
        if command.amount:
            _restore(turn, patient, command.resource or usual, command.amount, is_a_potions=False)


def _apply(turn: Turn, user: int, patient: int, command: UseRemedy) -> None:
    turn.report.understood(how="use")
    before, (holder, pick, count) = turn.table, _bottle(turn, user, patient, command.item)
    heading, remarks = f"{turn.sheet(user).name} usa {stock.some(count, pick)}", []
    heading += f" em {turn.sheet(patient).name}" * (patient != user)
    if holder is not None and command.uses_up:
        stock.remove(turn, holder, pick, count)
        remarks = stock.left(turn, holder, pick) or [("Não sobra mais.", None)]
        remarks += [(f"Saiu da ficha de {turn.sheet(holder).name}.", None)] * (holder != user)
    stock.report(turn, before, f"{heading}.", [], *remarks)


def _say(turn: Turn, text: str, is_a_ruling: bool = True) -> None:
    turn.report.tell(*indented([cited(text, "house" if is_a_ruling else None)]))


def _take_effect(turn: Turn, one: int, name: str, command: UsePotion) -> None:
    sheet, kind = turn.sheet(one), name_key(name.partition(" de ")[2] or name)
    usual, amount = next((row for of, row in potions.RESTORES.items() if name_key(of) == kind), (None, 0))
    if isinstance(sheet, D100Sheet):
        named = next((pool for pool in POOLS if name_key(pool) == kind), None)
        pool = command.resource or named or (usual and _IN_THE_D100[usual])
        if not pool and command.amount:
            pool = Resource(turn.ask.choice(f"O que {name} recupera?", POOLS))
        if pool:
            _restore(turn, one, pool, command.amount or _asked(turn, name, pool))
        else:
            _say(turn, _UNKNOWN, is_a_ruling=False)
    elif command.amount:
        _restore(turn, one, command.resource or usual or Resource.WOUNDS, command.amount)
    elif usual:
        _restore(turn, one, usual, amount)
    else:
        _as_a_power(turn, one, name.partition(" de ")[2] or name)


def _asked(turn: Turn, name: str, pool: Resource) -> Expression:
    return turn.ask.dice(f"{name}: quanto recupera de {pool}? Diga os dados ou o número.")


def _restore(turn: Turn, one: int, resource: Resource, amount: Expression, is_a_potions: bool = True) -> None:
    sheet = turn.sheet(one)
    if sheet.system not in (systems := list(who.meanings(turn, [resource]))):
        raise who.other_system(sheet, systems)
    if isinstance(sheet, D100Sheet) and resource in POOLS:
        who.known_value(turn, one, resource)
    rolled = rolling.roll(amount, turn.chance)
    points = resources.bounded(rolled.total)
    if resource in _BURDENS:
        points = -min(points, sheet.amount(resource))
    elif isinstance(sheet, SavageSheet) and resource == Resource.POWER_POINTS:
        points = max(min(points, derived.most_power_points(sheet, turn.catalog) - sheet.power_points), 0)
    if not points:
        _say(turn, f"Não havia {resource} para {'curar' if resource in _BURDENS else 'recuperar'}.")
        return
    if turn.report.actions[-1].slots["intent"] == "adjust":
        turn.report.understood(delta=points)
    details = [f"{working(rolled)} = {rolled.total}"] if has_dice(amount) else []
    details += [cited("É o efeito da poção.", "house")] * is_a_potions
    resources.apply_change(turn, one, resource, points, "cura" if points < 0 else "recupera", details)


def _as_a_power(turn: Turn, one: int, kind: str) -> None:
    traits = (*turn.catalog.all(Attribute), *turn.catalog.all(Skill))
    trait = next((entry.name for entry in traits if name_key(kind) == name_key(entry.name)), "")
    name, modifiers = potions.AS_A_POWER.get(kind.lower(), (potions.BOOST if trait else kind, ()))
    power = spellbook.named(turn.catalog, name)
    if power and power.forms:
        power = turn.catalog.get(Power, turn.ask.choice("Qual dos dois?", power.forms))
    if not power or (power.chooses == "trait" and not trait):
        _say(turn, _UNKNOWN, is_a_ruling=False)
        return
    details = ", ".join(filter(None, (trait, *modifiers)))
    _say(turn, f"Vale como o poder {power.name}{f' ({details})' * bool(details)}.")
    potions.give_power(play := turn.play(), one, power, trait, modifiers)
    tell(turn, play)
