"""Wrestling, riding, breaking things and ambushes."""

from assistant.handlers import handles, who
from assistant.handlers.house import arrivals
from assistant.handlers.savage_worlds import attacks, people
from assistant.handlers.savage_worlds.situations import know, situation
from assistant.handlers.savage_worlds.telling import tell
from assistant.handlers.savage_worlds.turns import names_in_order, tell_order
from assistant.turn import Turn
from assistant.turn.access import PLAY, RULING
from assistant.wording.savage_worlds.tracker import together
from grammar.commands.base import PLAINLY, Actor
from grammar.commands.savage_worlds.attacks import Attack
from grammar.commands.savage_worlds.manoeuvres import Ambush, BreakThing, Ride, Wrestle
from rules.catalog.entries import Obstacle
from rules.records import replace
from rules.refusal import Refusal
from rules.savage_worlds import breaking, grappling, manoeuvres, surprise
from rules.savage_worlds.character import derived
from rules.savage_worlds.character.modifiers import total

USUAL_STEED = "Cavalo"
_VERBS = {"grapple": "agarra", "crush": "esmaga", "shove": "empurra", "trip": "derruba"}


@handles(Wrestle, "grapple", "crush", "shove", "trip", example="agarro o Goblin 1", access=PLAY)
def wrestle(turn: Turn, command: Wrestle) -> None:
    """Each victim takes an action."""
    turn.report.understood(intent=command.kind, modifier=command.manner.typed_modifier)
    doer, target = people.doer(turn, command.actor), command.target
    held = grappling.victims_of(turn.play(), doer)
    if not target and held and command.kind in ("crush", "grapple"):
        target = Actor(tuple(turn.sheet(one).name for one in held))
    victims, slots = people.targets(turn, target, doer, _VERBS[command.kind]), turn.report.actions[-1].slots
    if len(victims) > 1:
        command = replace(
            command, manner=replace(command.manner, actions=command.manner.actions or len(victims))
        )
    for place, victim in enumerate(victims):
        if place:
            turn.report.begin(**slots | {"target": turn.sheet(victim).name})
        _wrestle_with(turn, doer, victim, command)


def _wrestle_with(turn: Turn, doer: int, victim: int, command: Wrestle) -> None:
    mine, theirs = (turn.sheet(one).name for one in (doer, victim))
    if command.kind == "crush" and victim not in grappling.victims_of(turn.play(), doer):
        attacks.attack.instead(turn, Attack(Actor((mine,)), Actor((theirs,)), "melee", manner=command.manner))
        return
    how, named = (
        situation(turn, command.manner),
        who.meanings(turn, command.trait).get("savage_worlds", [""])[0],
    )
    if command.kind == "grapple" and named not in ("", "Atletismo"):
        raise Refusal(f"Agarra-se com Atletismo, e não com {named}.", "general")
    needed = {"crush": (("Força",), ("Vigor",)), "grapple": (("Atletismo",),) * 2}
    for one, traits in zip(
        (doer, victim), needed.get(command.kind, (manoeuvres.SHOVED_WITH,) * 2), strict=True
    ):
        for trait in traits:
            know(turn, one, trait)
    play = turn.play()
    if command.kind == "crush":
        manoeuvres.crush(play, doer, victim, how)
    elif command.kind == "grapple":
        manoeuvres.grapple(play, doer, victim, how)
    else:
        manoeuvres.shove(play, doer, victim, named or manoeuvres.better_for_shoving(play, doer), how)
    verb = "esmaga" if command.kind == "crush" else f"tenta {_VERBS[command.kind]}r"
    tell(turn, play, f"{mine} {verb} {theirs}", doer)


def _steed(turn: Turn, rider: int, command: Ride) -> int:
    """One of that kind that nobody rides, else a new one."""
    if command.steed and len(command.steed.candidates) == 1 and not command.creature:
        return people.other(turn, command.steed)
    play = turn.play()
    ridden = {sheet.mount for one, sheet in play.sheets.items() if one != rider}
    free = [one for one, sheet in play.sheets.items() if one not in (rider, *ridden) and not sheet.is_out]
    if command.steed:
        names = [play[one].name for one in free if play[one].name in command.steed.candidates]
        return people.other(turn, Actor(tuple(names)) if names else command.steed)
    if not command.creature:
        sizes = {one: total(derived.size(play[one], play.catalog)) for one in (rider, *free)}
        if larger := [play[one].name for one in free if sizes[one] > sizes[rider] and not play[one].vehicle]:
            return turn.table.id_of(turn.ask.choice("Em qual montaria?", larger, even_if_alone=True))
        turn.ask.confirm(f"Não há montaria na mesa. Trago um {USUAL_STEED}?")
    name = turn.ask.choice("Qual montaria?", command.creature or (USUAL_STEED,))
    return next(
        iter(one for one in arrivals.namesakes(turn, name) if one in free), None
    ) or arrivals.bring_one(turn, name)


@handles(Ride, "mount", "dismount", example="Ana monta no cavalo", access=PLAY)
def ride(turn: Turn, command: Ride) -> None:
    turn.report.understood(intent="mount" if command.mounts else "dismount")
    rider = people.present(turn, command.actor)
    if not command.mounts:
        manoeuvres.dismount(play := turn.play(), rider)
        tell(turn, play, f"{play[rider].name} desmonta.")
        return
    if (steed := _steed(turn, rider, command)) not in turn.play().sheets:
        raise who.other_system(turn.sheet(steed), people.SYSTEM)
    turn.report.understood(target=turn.sheet(steed).name)
    manoeuvres.mount(play := turn.play(), rider, steed, overruled=False)
    play.remark(
        "Os dois agem na mesma carta, e em Lutar vale o menor dado entre Lutar e Cavalgar.", "general"
    )
    tell(turn, play, f"{play[rider].name} monta em {play[steed].name}.")


@handles(BreakThing, "break", example="chuto a porta", access=PLAY)
def break_thing(turn: Turn, command: BreakThing) -> None:
    turn.report.understood(modifier=command.manner.typed_modifier, entry=command.thing or None)
    doer = people.doer(turn, command.actor)
    holder = people.other(turn, command.holder, fallen_too=True) if command.holder else None
    known = turn.catalog.obstacles.get(command.thing)
    hardness = command.hardness or (known.hardness if known else None)
    if hardness is None:
        hardness = turn.ask.number("Qual é a Dureza disso? Uma corda tem 4; uma porta, 8 ou 10; algemas, 12.")
    thing = Obstacle(system="savage_worlds", name=command.thing or "o objeto", hardness=hardness)
    arm, how = attacks.armed(turn, doer, command.weapon, command.verb, situation(turn, command.manner))
    turn.report.understood(weapon=arm.name)
    know(turn, doer, arm.skill)
    attacks.know_damage(turn, doer, arm, [])
    is_wielded = holder is not None and not turn.savage_sheet(holder).has(*grappling.HELD)
    breaking.strike_at(play := turn.play(), doer, thing, holder if is_wielded else None, arm, how)
    tell(turn, play, f"{play[doer].name} ataca {thing.name} {attacks.means(arm)}", doer)


def _sides(turn: Turn, command: Ambush) -> tuple[list[int], list[int]]:
    """A side that is not named is all who stand against the other."""
    play = turn.play()
    able = [one for one, sheet in play.sheets.items() if not (sheet.is_out or sheet.vehicle)]
    ours, theirs = ([one for one in able if play.sides_with_players(one) == side] for side in (True, False))

    def facing(side: list[int]) -> list[int]:
        return [one for one in (theirs if play.sides_with_players(side[0]) else ours) if one not in side]

    ambushers, victims = (
        people.others(turn, one) if one else [] for one in (command.ambushers, command.victims)
    )
    if not (ambushers or victims):
        if not (ours and theirs):
            raise Refusal("Uma emboscada precisa de dois lados, e a mesa só tem um.")
        options = {together([play[one].name for one in side]): side for side in (ours, theirs)}
        victims = options[turn.ask.choice("Quem é pego de surpresa?", list(options))]
    return ambushers or facing(victims), victims or facing(ambushers)


@handles(Ambush, "deal", example="os goblins emboscam a Ana e o Bruno", access=RULING)
def ambush(turn: Turn, command: Ambush) -> None:
    ambushers, victims = _sides(turn, command)
    for one in victims:
        know(turn, one, "Perceber")
    surprise.ambush(play := turn.play(), ambushers, victims, situation(turn, PLAINLY))
    turn.report.result(order=names_in_order(play))
    play.remark("Quem embosca começa aguardando.", "general")
    tell_order(turn, play, "Emboscada")
