"""Benes and other second chances."""

from collections.abc import Callable

from assistant.handlers import handles, resources
from assistant.handlers.savage_worlds import people, turns
from assistant.handlers.savage_worlds.situations import know, situation
from assistant.handlers.savage_worlds.telling import of_damage, tell
from assistant.handlers.talk import real_dice
from assistant.handlers.things import stock
from assistant.handlers.who import known_value
from assistant.turn import Turn
from assistant.turn.access import ASKING, PLAY, RULING, SECOND_CHANCE
from assistant.wording.savage_worlds import benes as wording
from grammar.commands.base import Actor, Candidates, Manner
from grammar.commands.savage_worlds import benes as commands
from rules.dice import rolling
from rules.names import Condition, Resource
from rules.refusal import Refusal
from rules.savage_worlds import benes, conditions, initiative, rerolls, soaking
from rules.savage_worlds import turns as turn_rules
from rules.savage_worlds.state import deeds
from rules.savage_worlds.state.deeds import Rolled
from rules.savage_worlds.state.play import Play


def _check_trait(play: Play, who: int, named: Candidates) -> str:
    trait = rerolls.open_roll(play, who).trait
    if named and trait not in named:
        raise Refusal(f"A rolagem aberta é de {trait}, e só ela ainda pode mudar.")
    return trait


@handles(commands.Reroll, "benny", example="gasto um Bene", access=SECOND_CHANCE)
def reroll(turn: Turn, command: commands.Reroll) -> None:
    turn.report.understood(use="damage" if command.what == "damage" else "reroll")
    play = turn.play()
    is_vague = not (command.says_again or command.what or command.trait or command.faces)

    def suits(one: int) -> bool:
        if command.what == "damage":
            return rerolls.has_damage(play, one)
        return one in play.deeds or (is_vague and _is_hurt(play, one))

    payer, victim = _roller_and_victim(turn, command, suits)
    if payer not in play.deeds and not (is_vague and _is_hurt(play, payer)):
        _spend_without_a_roll(turn, payer, command)
        return
    if command.benes not in (1, None):
        raise Refusal("Cada Bene refaz a rolagem uma vez: gaste um e veja o resultado antes do próximo.")
    _check_soak(play, payer, command.what)
    if is_vague:
        uses = _likely_uses(turn, play, payer, command.actor)
        uses[turn.ask.choice("O Bene é para quê?", list(uses))]()
    elif command.what == "damage" or not play.deeds[payer].roll:
        edges = rerolls.free_for_damage(play, payer, rerolls.weakest(play, payer, victim))
        if command.benes is None and any(not one.entry.limit for one in edges):
            _reroll_damage_for_free(turn, payer, victim)
            return
        # A player who names their own wound more likely means to soak it.
        is_in_doubt = victim is not None and play[victim].role == "player" and not command.actor.is_named
        _reroll_damage(turn, payer, victim, asks=command.benes is None or is_in_doubt)
    elif command.benes is None and any(
        not (one.effect.text or one.entry.limit) for one in rerolls.free_ones(play, payer)
    ):
        free_reroll.instead(turn, commands.FreeReroll(Actor((play[payer].name,)), trait=command.trait))
    else:
        _reroll_trait(turn, payer, command.trait, command.benes is None, command.faces)


def _roller_and_victim(
    turn: Turn, command: commands.Reroll | commands.FreeReroll, suits: Callable[[int], bool]
) -> tuple[int, int | None]:
    """ "O dano do Ogro" is the latest that he took or dealt."""
    if not command.concerns:
        return people.answering(turn, command.actor, suits), None
    play, named = turn.play(), people.other(turn, command.concerns, fallen_too=True)

    def is_about_him(one: int) -> bool:
        return bool(rerolls.strikes_of(play, one, None if one == named else named))

    actor = command.actor
    if not actor.is_named:
        rollers = filter(is_about_him, play.deeds)
        actor = Actor((play[max(rollers, key=lambda one: play.deeds[one].order, default=named)].name,))
    roller = people.present(turn, actor)
    return roller, None if roller == named else named


def _check_soak(play: Play, who: int, what: commands.Rerolled) -> None:
    if what == "soak" and not (who in play.deeds and isinstance(play.deeds[who].purpose, deeds.Soak)):
        raise Refusal(f"{play[who].name} não tem Absorção aberta para refazer.")


def _is_hurt(play: Play, who: int) -> bool:
    return who in play.hits and bool(soaking.soakable(play, who) or _is_only_shaken(play, who))


def _is_only_shaken(play: Play, who: int) -> bool:
    return play[who].has(Condition.SHAKEN) and all(blow.soaked is None for blow in play.hits[who].blows)


def _likely_uses(turn: Turn, play: Play, payer: int, actor: Actor) -> dict[str, Callable[[], None]]:
    """By the phrase that would have said it. Only damage leaves more than one."""

    def for_the_hit(one: int) -> dict[str, Callable[[], None]]:
        use: commands.BeneUse = "soak" if soaking.soakable(play, one) else "unshake"
        text = f"{play[one].name} {'absorve' if use == 'soak' else 'sai do Abalado'}"
        return {text: lambda: _spend(turn, one, use, Manner())}

    name, deed = play[payer].name, play.deeds.get(payer)
    if not deed or (_is_hurt(play, payer) and play.hits[payer].order > deed.order):
        return for_the_hit(payer)
    if isinstance(deed.purpose, deeds.Save | deeds.Gamble) and deed.roll:
        again = {f"{name} rerrola {deed.roll.trait}": lambda: _reroll_trait(turn, payer, ())}
        if not _is_hurt(play, payer):
            return again
        return for_the_hit(payer) | ({} if deed.roll.success else again)
    uses: dict[str, Callable[[], None]] = {}
    if rerolls.has_damage(play, payer):
        for victim in () if actor.candidates else deeds.involved(deed.purpose):
            uses |= for_the_hit(victim) if play[victim].wild_card and _is_hurt(play, victim) else {}
        uses[f"{name} rerrola o dano"] = lambda: _reroll_damage(turn, payer)
    if deed.roll:
        uses[f"{name} rerrola o ataque"] = lambda: _reroll_trait(turn, payer, ())
    return uses


def _reroll_trait(
    turn: Turn, payer: int, named: Candidates, asks: bool = False, faces: tuple[int, ...] = ()
) -> None:
    play = turn.play()
    trait, name = _check_trait(play, payer, named), play[payer].name
    rerolls.with_bene(play, payer, real_dice.attempt(turn, faces) if faces else None)
    if asks:
        turn.ask.confirm(wording.reroll_offer(name, trait))
    tell(turn, play, wording.rerolled(name, trait), payer, is_reroll=True)


def _reroll_damage(turn: Turn, payer: int, victim: int | None = None, asks: bool = False) -> None:
    turn.report.understood(use="damage")
    old = rerolls.weakest(play := turn.play(), payer, victim)
    rerolls.damage_with_bene(play, payer, old)
    what = _damage_on(play, victim)
    if asks:
        turn.ask.confirm(wording.reroll_offer(play[payer].name, what))
    _tell_damage(turn, play, wording.rerolled(play[payer].name, what), old.target)


def _reroll_damage_for_free(
    turn: Turn, who: int, victim: int | None, edge: str = "", overruled: bool = False
) -> None:
    old = rerolls.weakest(play := turn.play(), who, victim)
    edge = rerolls.damage_for_free(play, who, old, edge, overruled)
    turn.report.understood(
        intent="free_reroll", use="damage", entry=None if edge == rerolls.BY_LEAVE else edge
    )
    _tell_damage(
        turn, play, wording.rerolled_for_free(play[who].name, _damage_on(play, victim), edge), old.target
    )


def _damage_on(play: Play, victim: int | None) -> str:
    return "o dano" if victim is None else f"o dano em {play[victim].name}"


def _tell_damage(turn: Turn, play: Play, heading: str, victim: int | None) -> None:
    play.events = [event for event in play.events if not isinstance(event, Rolled)]
    turn.report.result(**of_damage(play, victim))
    tell(turn, play, heading)


def _spend_without_a_roll(turn: Turn, payer: int, command: commands.Reroll) -> None:
    sheet = turn.savage_sheet(payer)
    nothing_open = f"{sheet.name} não tem rolagem aberta para refazer."
    if command.says_again or command.what or not command.benes:
        raise Refusal(nothing_open)
    if sheet.has(Condition.SHAKEN) and command.benes == 1:
        turn.ask.confirm(f"O Bene é para {sheet.name} sair do Abalado?")
        _spend(turn, payer, "unshake", Manner())
        return
    if sheet.amount(Resource.BENES) >= command.benes:
        turn.ask.confirm(f"{nothing_open} Só desconto {'o Bene' if command.benes == 1 else 'os Benes'}?")
    turn.report.understood(use="story")
    resources.apply_change(turn, payer, Resource.BENES, -command.benes, "gasta", [])


@handles(commands.SpendBene, "benny", example="Bruno absorve", access=SECOND_CHANCE)
def spend(turn: Turn, command: commands.SpendBene) -> None:
    turn.report.understood(use=command.use)
    play = turn.play()
    suits: dict[str, Callable[[int], object]] = {
        "soak": lambda one: soaking.soakable(play, one),
        "unshake": lambda one: play[one].has(Condition.SHAKEN),
    }
    if (
        command.use == "unshake"
        and not command.actor.is_named
        and (up := turns.up_and(turn, Condition.SHAKEN))
    ):
        turn.report.understood(actor=play[up].name)
        payer = up
    else:
        payer = people.answering(turn, command.actor, suits.get(command.use, lambda one: False))
    _spend(turn, payer, command.use, command.manner, command.is_the_masters)


def _spend(turn: Turn, payer: int, use: commands.BeneUse, manner: Manner, pool_pays: bool = False) -> None:
    name = turn.sheet(payer).name
    turn.report.understood(actor=name, use=use)
    how, play, heading = situation(turn, manner), turn.play(), wording.spent(name, use)
    match use:
        case "soak":
            know(turn, payer, "Vigor")
            play = turn.play()
            play.pool_pays = pool_pays
            soaking.soak(play, payer, how)
            tell(turn, play, heading, payer)
        case "unshake":
            conditions.lift(play, payer, Condition.SHAKEN)
            benes.pay(play, payer)
            tell(turn, play, heading)
        case "card":
            initiative.buy_card(play, payer)
            turn_rules.reconsider(play)
            turn.report.result(card=play.card_of(payer))
            turns.tell_order(turn, play, heading)
        case "power_points":
            benes.for_power_points(play, payer)
            turn.report.result(value=play[payer].power_points)
            tell(turn, play, heading)
        case "story":
            benes.pay(play, payer)
            play.remark("O Mestre decide o que muda na cena.", "rulebook")
            tell(turn, play, heading)


@handles(commands.FreeReroll, "free_reroll", example="rolo de novo de graça", access=SECOND_CHANCE)
def free_reroll(turn: Turn, command: commands.FreeReroll) -> None:
    play = turn.play()
    is_damage = command.what == "damage"
    who, victim = _roller_and_victim(
        turn, command, lambda one: rerolls.has_damage(play, one) if is_damage else one in play.deeds
    )
    if is_damage or (
        not command.what and rerolls.has_damage(play, who) and _is_only_for_damage(play, who, command.edge)
    ):
        _reroll_damage_for_free(turn, who, victim, command.edge, command.overruled)
        return
    _check_soak(play, who, command.what)
    trait = _check_trait(play, who, command.trait)
    rerolls.for_free(play, who, command.edge, command.overruled)
    edge = rerolls.open_roll(play, who).attempts[-1].granted_by
    turn.report.understood(entry=None if edge == rerolls.BY_LEAVE else edge)
    tell(turn, play, wording.rerolled_for_free(play[who].name, trait, edge), who, is_reroll=True)


def _is_only_for_damage(play: Play, who: int, edge: str) -> bool:
    """Whether a free reroll that does not say of what can only be the damage's."""
    edges = rerolls.free_for_damage(play, who, rerolls.weakest(play, who, None))
    has_no_other = not any(edge in ("", one.entry.name) for one in rerolls.free_ones(play, who))
    return not play.deeds[who].roll or (bool(edges) and has_no_other)


@handles(commands.Amend, "amend", example="esqueci, tinha +2", access=SECOND_CHANCE)
def amend(turn: Turn, command: commands.Amend) -> None:
    how, play = situation(turn, command.manner), turn.play()
    latest = max(play.deeds, key=lambda one: play.deeds[one].order, default=None)
    who = people.answering(turn, command.actor, lambda one: one == latest and one in play.deeds)
    rerolls.amend(play, who, how)
    tell(turn, play, f"Com os mesmos dados, {rerolls.open_roll(play, who).trait} de {play[who].name}", who)


@handles(commands.Transfer, "adjust", example="Bruno dá um Bene pra Ana", access=PLAY)
def transfer(turn: Turn, command: commands.Transfer) -> None:
    resource = command.resource
    turn.report.understood(resource=resource)
    if resource == Resource.MONEY:
        giver, receivers = stock.owner(turn, command.actor), stock.everybody(turn, command.receiver)
        if turn.sheet(giver).system == "d100":
            known_value(turn, giver, resource)
    else:
        giver = people.present(turn, command.actor)
        receivers = people.others(turn, command.receiver, fallen_too=True)
    amount = resources.bounded(rolling.roll(command.amount, turn.chance).total)
    for place, receiver in enumerate([one for one in receivers if one != giver] or receivers):
        if receiver == giver:
            raise Refusal("Para passar algo adiante, são precisos dois personagens.")
        if resource == Resource.BENES:
            benes.allow_sharing(turn.play(), giver, receiver, command.overruled)
        for one, delta, verb in ((giver, -amount, "entrega"), (receiver, amount, "recebe")):
            if place or one == receiver:
                turn.report.another(resource=resource, actor=turn.sheet(one).name)
            turn.report.understood(delta=delta)
            resources.apply_change(turn, one, resource, delta, verb, [])


@handles(commands.AdjustPool, "pool", example="o mestre gasta um Bene", access=RULING)
def adjust_pool(turn: Turn, command: commands.AdjustPool) -> None:
    turn.report.understood(delta=command.delta)
    before = benes.pool(play := turn.play())
    benes.change_pool(play, command.delta)
    turn.report.result(value=benes.pool(play))
    tell(turn, play, wording.pool_changed(before, benes.pool(play)))


@handles(commands.ShowPool, "overview", example="quantos Benes o mestre tem?", access=ASKING)
def show_pool(turn: Turn, command: commands.ShowPool) -> None:
    turn.report.result(value=(held := benes.pool(turn.play())))
    turn.report.tell(wording.pool(held))
