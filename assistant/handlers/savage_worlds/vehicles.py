"""Vehicles: making one, getting in and out, keeping control and mending."""

from assistant.handlers import handles, who
from assistant.handlers.savage_worlds import people
from assistant.handlers.savage_worlds.situations import know, situation
from assistant.handlers.savage_worlds.telling import tell
from assistant.handlers.sheets.creation import checked_name
from assistant.turn import Turn
from assistant.turn.access import CASTING, PLAY, RULING
from assistant.wording import vehicles as wording
from assistant.wording.common import capitalised, cited, indented
from assistant.wording.markup import faint
from assistant.wording.savage_worlds.offers import offer
from grammar.commands.base import Actor
from grammar.commands.savage_worlds.vehicles import (
    Board,
    CreateVehicle,
    Repair,
    RollVehicleChart,
    SoakForVehicle,
    TakeVehicle,
)
from grammar.lexing.scanner import name_key
from rules.refusal import Refusal
from rules.savage_worlds import actions, benes, crews, garage, vehicles
from rules.savage_worlds.actions import Situation
from rules.savage_worlds.character.sheet import SavageSheet
from rules.savage_worlds.character.vehicle import Vehicle
from rules.savage_worlds.scenes import chases
from rules.savage_worlds.soaking import soakable
from rules.table import Table


def is_one(turn: Turn, actor: Actor) -> bool:
    return any(sheet.vehicle and sheet.name in actor.candidates for sheet in turn.play().sheets.values())


def _named(turn: Turn, actor: Actor) -> int:
    which = people.other(turn, actor, fallen_too=True)
    turn.report.understood(target=turn.sheet(which).name)
    crews.vehicle(turn.play(), which)
    return which


def driver_of(turn: Turn, named: int) -> int:
    """What a vehicle is said to do, its driver does."""
    if not (own := (sheet := turn.savage_sheet(named)).vehicle):
        return named
    if own.driver is None:
        raise Refusal(
            f"Ninguém conduz {sheet.name}. Diga quem, como em “{_anybody(turn)} dirige {sheet.name}”."
        )
    turn.report.understood(actor=turn.sheet(own.driver).name)
    return own.driver


def _anybody(turn: Turn) -> str:
    play = turn.play()
    free = (
        one for one, sheet in play.sheets.items() if not sheet.vehicle and crews.carrying(play, one) is None
    )
    return next((play[one].name for one in free), "Ana")


@handles(
    CreateVehicle, "create", example="cria um veículo Opala: tamanho 4, resistência 11 (2)", access=CASTING
)
def create(turn: Turn, command: CreateVehicle) -> None:
    turn.report.understood(actor=capitalised(command.name))
    name, toughness = checked_name(command.name), command.toughness
    if toughness is None:
        toughness = turn.ask.number(f"Qual é a Resistência de {name}, já com a Armadura?")
    own = Vehicle(command.handling, speed=command.speed, skill=command.skill or Vehicle().skill)
    sheet = vehicles.new_sheet(name, own, command.size, toughness, command.armor, turn.catalog)
    which = who.add(turn, sheet.marked("Armadura Pesada") if command.has_heavy_armor else sheet)
    turn.report.tell(*wording.sheet_lines(turn.savage_sheet(which), turn.catalog, name))
    turn.report.explain(f"A ficha de {name} foi anotada como veio. A Resistência já inclui a Armadura.")
    if command.driver:
        driver = people.other(turn, command.driver)
        crews.get_in(play := turn.play(), driver, which, drives=True)
        turn.keep(play)
        turn.report.tell(*indented([wording.crew(play, which)]))
    else:
        turn.report.tell(faint(offer("Para pôr alguém ao volante", f"{_anybody(turn)} dirige {name}")))


@handles(Board, "board", example="Ana dirige o Opala", access=PLAY)
def board(turn: Turn, command: Board) -> None:
    rider, which = people.present(turn, command.actor), _named(turn, command.vehicle)
    play = turn.play()
    if command.how == "leaves" and crews.carrying(play, rider) != which:
        raise Refusal(f"{play[rider].name} não está em {play[which].name}.")
    with chases.keeping_places(play, rider, which):
        if command.how == "leaves":
            crews.get_out(play, rider)
        else:
            crews.get_in(play, rider, which, drives=command.how == "drives")
    tell(turn, play, wording.crew(play, which))


def ready(name: str) -> str:
    """The everyday vehicle that a common noun stands for: "crie uma van"."""
    return next((one for one in garage.MODELS if name.islower() and name_key(one) == name_key(name)), "")


@handles(TakeVehicle, "create", "board", example="Ana dirige uma van", access=CASTING)
def take(turn: Turn, command: TakeVehicle) -> None:
    driver = (
        Actor((turn.sheet(people.present(turn, command.actor)).name,)) if command.actor.is_named else None
    )
    if driver and who.is_taken(turn, command.model):
        name = next(one.name for _, one in turn.table if name_key(one.name) == name_key(command.model))
        board.instead(turn, Board(driver, Actor((name,)), "drives"))
        return
    figures = garage.MODELS[command.model]._asdict()
    create.instead(turn, CreateVehicle(command.model, **figures, driver=driver))
    turn.report.tell(cited("  São números de um veículo comum. Para outros, crie o seu.", "house"))


def takes_roll(turn: Turn, roller: int, trait: str, how: Situation) -> bool:
    """The roll that a driver owes, or one that was asked of the vehicle itself."""
    own = turn.savage_sheet(roller).vehicle
    if own and trait != own.skill:
        raise Refusal(f"{turn.sheet(roller).name} é um veículo, e não rola {trait}.")
    driver = driver_of(turn, roller)
    know(turn, driver, trait)
    play = turn.play()
    if (which := vehicles.owing_control(play, driver, trait)) is not None:
        vehicles.keep_control(play, driver, which, how)
        tell(turn, play, f"{play[driver].name} rola {trait} para controlar {play[which].name}", driver)
    elif own:
        actions.roll_plain(play, driver, trait, how)
        tell(turn, play, f"{play[driver].name} rola {trait}", driver)
    return bool(own) or which is not None


def remind(turn: Turn, before: Table) -> None:
    """Of the control rolls that the line has left owing."""
    for which, sheet in turn.table:
        if not isinstance(sheet, SavageSheet) or not (own := sheet.vehicle) or own.driver is None:
            continue
        if getattr(before.characters.get(which), "vehicle", None) == own:
            continue
        if vehicles.soaker(play := turn.play(), which) is not None and benes.within_reach(play, own.driver):
            turn.report.tell(*indented([offer("Com um Bene, dá para absorver", f"{sheet.name} absorve")]))
        if own.rolls_owed:
            times = f" ({own.rolls_owed} vezes)" * (own.rolls_owed > 1)
            line = offer(
                f"Para não perder o controle{times}", f"{turn.sheet(own.driver).name} rola {own.skill}"
            )
            turn.report.tell(*indented([line]))
            turn.report.explain(
                cited("Dano que alcança a Resistência pede uma rolagem de quem conduz.", "general")
            )


@handles(Repair, "trait_roll", example="Ana conserta o Opala", access=PLAY)
def repair(turn: Turn, command: Repair) -> None:
    turn.report.understood(trait=vehicles.REPAIR, modifier=command.manner.typed_modifier)
    mender, which = people.present(turn, command.actor), _named(turn, command.target)
    know(turn, mender, vehicles.REPAIR)
    how, play = situation(turn, command.manner), turn.play()
    vehicles.repair(play, mender, which, how)
    tell(turn, play, f"{play[mender].name} rola {vehicles.REPAIR} em {play[which].name}", mender)


@handles(RollVehicleChart, "table_roll", example="rola Fora de Controle pro Opala", access=RULING)
def roll_chart(turn: Turn, command: RollVehicleChart) -> None:
    turn.report.understood(table=command.chart)
    which, play = _named(turn, command.vehicle), turn.play()
    (vehicles.lose_control if command.chart == "control" else vehicles.critical_hit)(play, which)
    tell(turn, play, f"{play[which].name} rola na tabela")


def soaking(turn: Turn, actor: Actor) -> int | None:
    """The vehicle that a soak is for: the one named, or that of a driver with no hit of their own."""
    play = turn.play()
    for which, sheet in play.sheets.items():
        driver = vehicles.soaker(play, which)
        if sheet.vehicle and sheet.name in actor.candidates:
            return which
        if driver is not None and not soakable(play, driver):
            is_unclaimed = not actor.is_named and not any(soakable(play, one) for one in play.hits)
            if is_unclaimed or play[driver].name in actor.candidates:
                return which
    return None


@handles(SoakForVehicle, "benny", example="", access=PLAY)
def soak(turn: Turn, command: SoakForVehicle) -> None:
    which = _named(turn, command.vehicle)
    how, play = situation(turn, command.manner), turn.play()
    driver = vehicles.soak(play, which, how)
    turn.report.understood(actor=play[driver].name, use="soak")
    tell(turn, play, f"{play[driver].name} gasta um Bene e tenta absorver por {play[which].name}", driver)
