"""The order of a fight, the game night and the clock."""

from assistant.handlers import handles
from assistant.handlers.d100_fights import battle
from assistant.handlers.savage_worlds import listeners, people
from assistant.handlers.savage_worlds.situations import know, situation
from assistant.handlers.savage_worlds.telling import tell
from assistant.turn import Turn
from assistant.turn.access import ASKING, PASSING, PLAY, RULING
from assistant.wording.common import cited, duration, indented
from assistant.wording.markup import quoted
from assistant.wording.savage_worlds import active, offers, tracker
from grammar.commands.base import Actor
from grammar.commands.savage_worlds import turns as commands
from grammar.commands.savage_worlds.movement import Manoeuvre
from rules.names import GIVEN_UP, Resource
from rules.refusal import Refusal
from rules.savage_worlds import benes, clock, contests, initiative, turns
from rules.savage_worlds.character.sheet import Die
from rules.savage_worlds.state import cards
from rules.savage_worlds.state.play import Play


def up_and(turn: Turn, condition: str) -> int | None:
    slot = fight.up if (fight := turn.table.scene.fight) else None
    return next(
        (one for one in (slot.members if slot else ()) if turn.savage_sheet(one).has(condition)), None
    )


def tell_order(turn: Turn, play: Play, heading: str = "", whole: bool = True) -> None:
    """What happened, then the order if it is `whole` or a round has begun, then who is up."""
    before = turn.table.scene.fight
    tell(turn, play, heading)
    if not (fight := play.fight) or not fight.up:
        return
    whole = whole or not before or before.round != fight.round
    turn.report.tell(
        *(tracker.order(play, fight) if whole else ()), *tracker.whose_turn(play, fight.up, not whole)
    )
    for one, sheet in play.sheets.items():
        if sheet.health.owes == "incapacitation" and one not in fight.up.members:
            turn.report.tell(*indented(offers.owed(play, one, each_turn_too=False)))
    fighters = [one for slot in fight.slots for one in slot.members]
    turn.report.tell(
        *indented(active.frights(play, [one for one in fighters if not (before and before.slot_of(one))]))
    )
    turn.report.explain(cited("A ordem vai do Ás ao 2, e o naipe desempata: ♠ ♥ ♦ ♣.", "rulebook"))


def names_in_order(play: Play) -> list[str]:
    return [play[one].name for slot in initiative.current(play).slots for one in turns.standing(play, slot)]


def _called_back(turn: Turn, actor: Actor) -> list[int]:
    """Those who had fled or surrendered, and are named one by one."""
    names = {one.candidates[0] for one in actor.each or (actor,) if len(one.candidates) == 1}
    return [
        one
        for one, sheet in turn.play().sheets.items()
        if sheet.name in names and sheet.has(*GIVEN_UP) and not (sheet.group and actor.as_a_group)
    ]


def _leaves_a_scenes_cards(play: Play, command: commands.Deal) -> bool:
    """Whether a fight begins while the cards of a scene that has ended are still out."""
    fight, episode = play.fight, play.scene.episode
    if not fight or not episode or episode.state == "running":
        return False
    has_no_foe = all(play.sides_with_players(one.members[0]) for one in fight.slots)
    return command.is_a_new_fight or (has_no_foe and bool(fight.absent))


def _absent(turn: Turn, play: Play, command: commands.Deal) -> list[int] | None:
    """Who gets no card. None keeps those of the last round."""
    if not command.people:
        nameless = [one for one, sheet in play.sheets.items() if sheet.name == listeners.UNNAMED]
        return None if play.fight else nameless
    named = people.others(turn, command.people, fallen_too=True)
    if command.left_out:
        away = play.fight.absent if play.fight else ()
        return [one for one in play.sheets if one in named or one in away]
    if not any(map(play.sides_with_players, named)):
        named += filter(play.sides_with_players, play.sheets)  # "iniciativa com os goblins"
    return [one for one in play.sheets if one not in named]


@handles(commands.Deal, "deal", example="iniciativa", access=RULING)
def deal(turn: Turn, command: commands.Deal) -> None:
    play = turn.play()
    if command.one_card and play.fight:
        turn.ask.confirm("As cartas desta rodada já saíram. Começo uma nova rodada?")
    is_mine = turn.me is not None and turn.me not in play.sheets and command.starts_a_battle
    if is_mine or battle.is_meant(turn, command.people):
        battle.deal(turn, command)
        return
    if _leaves_a_scenes_cards(play, command):
        turns.end_encounter(play)
    if command.people and not command.left_out:
        for one in _called_back(turn, command.people):
            play[one] = play[one].cleared(*GIVEN_UP)
    turns.new_round(play, _absent(turn, play, command))
    turn.report.result(order=names_in_order(play))
    tell_order(turn, play)


@handles(commands.NextTurn, "next_turn", example="próximo", access=PASSING)
def next_turn(turn: Turn, command: commands.NextTurn) -> None:
    if (up := turn.table.whose_turn[1]) and not any(map(turn.may_command, up)):
        names = tracker.together([turn.sheet(one).name for one in up])
        raise Refusal(f"A vez é de {names}. Só passa a vez quem está nela, ou o Mestre.")
    if battle.is_meant(turn):
        battle.next_turn(turn)
        return
    if initiative.current(play := turn.play()) and not any(map(initiative.takes_turns, play.sheets.values())):
        turns.carry_on(play)
    else:
        turns.next_turn(play)
    if play.fight and (slot := play.fight.up):
        turn.report.result(actor=play[turns.standing(play, slot)[0]].name, round=play.fight.round)
    tell_order(turn, play, whole=False)


@handles(commands.ShowTracker, "overview", example="ordem", access=ASKING)
def show_tracker(turn: Turn, command: commands.ShowTracker) -> None:
    if battle.is_meant(turn):
        battle.show(turn)
        return
    if not (fight := (play := turn.play()).fight) or not fight.up:
        turn.report.tell(f"Não há combate em andamento. Para começar: {quoted('iniciativa')}.")
        return
    turn.report.result(order=names_in_order(play))
    turn.report.tell(*tracker.order(play, fight), *tracker.whose_turn(play, fight.up, with_state=False))


def _aftermath(turn: Turn, play: Play) -> None:
    for one, sheet in play.sheets.items():
        turn.report.tell(*indented(offers.owed(play, one) if sheet.is_out else ()))


def _treatment(play: Play, patient: str) -> str:
    """The phrase for the best healer who stands."""
    able = [play[one] for one in play.players if not play[one].is_out]
    healer = max(able, key=lambda sheet: (sheet.traits.get("Curar", Die(4, -2)), sheet.name != patient)).name
    return f"{healer} se cura" if healer == patient else f"{healer} cura {patient}"


@handles(commands.EndCombat, "end_combat", example="fim do combate", access=RULING)
def end_combat(turn: Turn, command: commands.EndCombat) -> None:
    play = turn.play()
    heading = f"Fim do combate, na rodada {play.fight.round}." if play.fight else "Fim do encontro."
    heading = "Fim da batalha." if play.scene.battle and not play.fight else heading
    turns.end_encounter(play)
    hurt = [
        sheet.name
        for sheet in play.sheets.values()
        if sheet.role == "player" and sheet.wounds and not sheet.is_dead
    ]
    if hurt and not all(play[one].is_out for one in play.players):
        play.offer("Na Hora de Ouro, dá para tratar os Ferimentos", _treatment(play, hurt[0]))
    tell(turn, play, heading)
    _aftermath(turn, play)
    turn.table = turn.table.without_checks()


@handles(commands.Join, "join", "leave", example="Bruno sai do combate", access=PLAY)
def join(turn: Turn, command: commands.Join) -> None:
    turn.report.understood(intent="join" if command.joins else "leave")
    if battle.is_meant(turn, command.actor):
        battle.join(turn, command)
        return
    several = command.actor.each or command.actor.everyone
    members = (
        people.others(turn, command.actor, not command.joins)
        if several
        else [people.present(turn, command.actor)]
    )
    play = turn.play()
    fight = initiative.current(play)
    if command.actor.as_a_group:
        members = [one for one in members if bool(fight.slot_of(one)) != command.joins] or members
    for place, one in enumerate(members):
        if place:
            turn.report.another()
        turn.report.understood(actor=play[one].name)
    if command.joins:
        initiative.join(play, members)
    for one in () if command.joins else members:
        if one in fight.absent:
            raise Refusal(f"{play[one].name} não está no combate.")
        initiative.leave(play, one)
    turns.carry_on(play)
    verb = ("entra", "entram") if command.joins else ("sai", "saem")
    names = tracker.together([play[one].name for one in members])
    tell_order(turn, play, f"{names} {verb[len(members) > 1]} {'no' if command.joins else 'do'} combate.")


@handles(commands.Interrupt, "interrupt", example="Ana interrompe", access=PLAY)
def interrupt(turn: Turn, command: commands.Interrupt) -> None:
    holder = waiting_one(turn, command)
    slot, up = turns.ready_slot(play := turn.play(), holder), initiative.current(play).up
    assert up
    other = (
        people.other(turn, command.target) if command.target else (turns.standing(play, up) or up.members)[0]
    )
    turn.report.understood(target=play[other].name)
    if other not in up.members:
        raise Refusal(f"Só se interrompe quem está agindo, e não é a vez de {play[other].name}.", "general")
    if slot.card == cards.JOKER:
        turns.cut_in(play, holder, other, first=True)
        tell_order(
            turn, play, f"{play[holder].name} usa o Curinga e age antes de {play[other].name}.", whole=False
        )
        return
    for one in (holder, other):
        know(turn, one, "Atletismo")
    how, play = situation(turn, command.manner), turn.play()
    contests.contest(play, holder, "Atletismo", [(other, "Atletismo")], how, "interruption")
    tell(turn, play, f"{play[holder].name} tenta interromper {play[other].name}", holder)
    tell_order(turn, turn.play(), whole=False)


def waiting_one(turn: Turn, command: commands.Interrupt | Manoeuvre) -> int:
    """With no name it is not whoever is up, but the only one who is holding, else "eu"."""
    slots = initiative.current(turn.play()).slots
    holders = [slot.members[0] for slot in slots if slot.state == "holding"]
    if not command.actor.is_named and len(holders) == 1:
        turn.report.understood(actor=turn.sheet(holders[0]).name)
        return holders[0]
    return people.present(turn, command.actor)


@handles(commands.GiveCard, "give_card", example="Ana dá a carta para o Bruno", access=PLAY)
def give_card(turn: Turn, command: commands.GiveCard) -> None:
    spares = initiative.current(turn.play()).spares
    leader = (
        spares[0].members[0] if spares and not command.actor.is_named else people.present(turn, command.actor)
    )
    follower, play = people.others(turn, command.receiver)[0], turn.play()
    turn.report.understood(actor=play[leader].name, target=play[follower].name)
    initiative.give_spare(play, leader, follower)
    turns.reconsider(play)
    tell_order(turn, play, f"{play[leader].name} passa a carta extra para {play[follower].name}.")


@handles(commands.KeepCard, "keep_card", example="fico com a outra carta", access=PLAY)
def keep_card(turn: Turn, command: commands.KeepCard) -> None:
    who, play = people.present(turn, command.actor), turn.play()
    others = {cards.shown(card): card for card in initiative.other_cards(play, who)}
    initiative.keep_card(play, who, others[shown := turn.ask.choice("Qual carta?", list(others))])
    turns.reconsider(play)
    tell_order(turn, play, f"{play[who].name} fica com {shown}.")


@handles(commands.DrawCard, "draw_card", example="Ana sacou rei de copas", access=PLAY)
def draw_card(turn: Turn, command: commands.DrawCard) -> None:
    turn.report.understood(card=command.card)
    is_group = command.actor.each or command.actor.everyone
    holder = people.others(turn, command.actor)[0] if is_group else people.present(turn, command.actor)
    initiative.show_card(play := turn.play(), holder, command.card)
    turns.reconsider(play)
    tell_order(turn, play, f"{play[holder].name} saca {cards.shown(command.card)}.")


@handles(commands.EndSession, "help", example="encerra a sessão", access=ASKING)
def end_session(turn: Turn, command: commands.EndSession) -> None:
    turn.report.tell(
        "Boa noite! Não é preciso fechar nada: a mesa fica como está.",
        f"  Na volta, diga {quoted('onde paramos?')} e {quoted('nova sessão')}.",
    )


@handles(commands.NewSession, "new_session", example="nova sessão", access=RULING)
def new_session(turn: Turn, command: commands.NewSession) -> None:
    play = turn.play()
    benes.renew(play)
    play.renew_uses("session")
    play.close_all()
    heroes = [
        f"{sheet.name} {sheet.amount(Resource.BENES)}"
        for sheet in play.sheets.values()
        if sheet.wild_card and not sheet.is_dead
    ]
    if play.sheets:
        play.remark(f"Benes: {', '.join([*heroes, f'reserva do Mestre {benes.pool(play)}'])}.", "rulebook")
    tell(turn, play, "Nova sessão.")
    turn.table = turn.table.without_checks()


@handles(commands.PassTime, "pass_time", example="passam 5 dias", access=RULING)
def pass_time(turn: Turn, command: commands.PassTime) -> None:
    turn.report.understood(minutes=command.minutes)
    clock.pass_time(play := turn.play(), command.minutes)
    elapsed, in_all = duration(command.minutes), duration(play.scene.minutes)
    tell(turn, play, f"O relógio avança {elapsed}{'' if elapsed == in_all else f' (no total, {in_all})'}.")
    _aftermath(turn, play)
    turn.table = turn.table.without_checks()
