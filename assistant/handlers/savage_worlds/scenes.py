"""What every scene shares: taking the rolls that count in it, following the cards, and showing its score."""

from assistant.handlers import handles, who
from assistant.handlers.savage_worlds import listeners, people, turns, vehicles
from assistant.handlers.savage_worlds.situations import know
from assistant.handlers.savage_worlds.telling import tell, tell_each_target
from assistant.turn import Turn
from assistant.turn.access import ASKING, RULING
from assistant.wording.common import cited, indented
from assistant.wording.markup import faint
from assistant.wording.savage_worlds import scenes as wording
from assistant.wording.savage_worlds.offers import offer
from grammar.commands.base import Actor, Command
from grammar.commands.new_sheets import Create
from grammar.commands.rolls import RollTrait
from grammar.commands.savage_worlds.battles import BattleRound
from grammar.commands.savage_worlds.benes import Reroll, SpendBene
from grammar.commands.savage_worlds.harm import Heal
from grammar.commands.savage_worlds.interludes import RollReaction
from grammar.commands.savage_worlds.rolls import OpposeADie
from grammar.commands.savage_worlds.scenes import Argue, EndScene, NextRoundOf, ShowScene
from grammar.commands.savage_worlds.turns import Deal, EndCombat, ShowTracker
from grammar.commands.savage_worlds.vehicles import Repair, SoakForVehicle, TakeVehicle
from grammar.engine.starts import IN_CONTEXT
from rules import house
from rules.catalog.entries import Rule
from rules.refusal import Moot, Refusal
from rules.savage_worlds import contests
from rules.savage_worlds import vehicles as vehicle_rules
from rules.savage_worlds.actions import Situation
from rules.savage_worlds.scenes import battles, chases, deck, running, tasks, track
from rules.savage_worlds.state.episodes import Battle, Chase, Conflict, Encounter, Episode, Outcome, Task
from rules.savage_worlds.state.play import Play
from rules.savage_worlds.state.scene_rolls import SceneRoll
from rules.table import Table


def contexts(table: Table) -> list[str]:
    """The keys of the grammar's `IN_CONTEXT` that a scene switches on."""
    if not (episode := table.scene.episode):
        return []
    held = ["scene", *(["running_scene", episode.kind] if episode.state == "running" else [])]
    return [name for name in held if name in IN_CONTEXT]


def as_meant_here(turn: Turn, command: Command) -> Command:
    """Phrases whose sense depends on the scene, or on whom they name."""
    match command:
        case RollTrait(trait=(tasks.PERSUASION,), target=Actor()) if running.running(turn.play(), Conflict):
            return Argue(command.actor, command.target, command.manner)
        case RollTrait(trait=(tasks.THREAT,), stakes=None) if _is_an_argument(turn, command):
            return Argue(command.actor, command.target, command.manner, threatens=True)
        case Reroll(benes=None, trait=(_, *_)) if command.actor.is_named and _takes_turns_at_rolling(turn):
            return RollTrait(command.actor, command.trait)  # the next round's, and no Bene
        case RollTrait(trait=(battles.BATTLE,), target=Actor()) if running.running(turn.play(), Battle):
            return BattleRound()
        case OpposeADie(trait=(tasks.PERSUASION,)) if _lacks_a_listener(turn, command):
            return Argue(command.actor, None, command.manner, (command.rival, command.die))
        case RollTrait(trait=(vehicle_rules.REPAIR,), target=Actor() as target) if vehicles.is_one(
            turn, target
        ):
            return Repair(command.actor, target, command.manner)
        case Heal(target=Actor() as target) if vehicles.is_one(turn, target):
            return Repair(command.actor, target, command.manner)
        case SpendBene(use="soak") if (which := vehicles.soaking(turn, command.actor)) is not None:
            return SoakForVehicle(Actor((turn.sheet(which).name,)), command.manner)
        case Create(count=1, role=None, ratings=(), picks=()) if model := vehicles.ready(command.name):
            return TakeVehicle(Actor(), model)
        case Deal(people=None, starts_a_battle=False) if _is_run_without_cards(turn):
            return NextRoundOf(Task.kind)
        case RollReaction(about="") if _is_of_the_d100(turn, command):
            return RollTrait(Actor(command.person), ("Reação",), command.manner)
    return command


def _is_run_without_cards(turn: Turn) -> bool:
    """A task that has begun so goes on among those who are in it, and starts no fight."""
    task = running.running(play := turn.play(), Task)
    return bool(task and task.tallies and not play.fight)


def _takes_turns_at_rolling(turn: Turn) -> bool:
    return bool(running.running(play := turn.play(), Task) or running.running(play, Conflict))


def _is_an_argument(turn: Turn, command: RollTrait) -> bool:
    play, is_apart = turn.play(), (running.OUTSIDE,) in command.manner.options
    named = (one for one, sheet in play.sheets.items() if sheet.name in command.actor.candidates)
    return not (is_apart or play.fight) and any(tasks.arguing(play, one, tasks.PERSUASION) for one in named)


def _lacks_a_listener(turn: Turn, command: OpposeADie) -> bool:
    conflict = running.running(turn.play(), Conflict)
    is_spirit = not command.target_trait or tasks.SPIRIT in command.target_trait
    return bool(conflict and conflict.listener is None and is_spirit)


def _is_of_the_d100(turn: Turn, command: RollReaction) -> bool:
    """Reação is also one of its Perícias Únicas."""
    named = [
        sheet
        for one, sheet in turn.table
        if (sheet.name in command.person if command.person else one == turn.me)
    ]
    return bool(named) and all(sheet.system == "d100" for sheet in named)


def takes_roll(turn: Turn, roller: int, trait: str, how: Situation) -> bool:
    """Plays and tells a plain Trait roll, if it counts in the running scene."""
    episode = tasks.counting(turn.play(), roller, trait, how)
    # A control roll that is still owed from an earlier scene must not take an encounter's only roll.
    if not isinstance(episode, Encounter) and vehicles.takes_roll(turn, roller, trait, how):
        return True
    play, name = turn.play(), turn.sheet(roller).name
    if episode:
        tasks.roll_in(play, episode, roller, trait, how)
        tell(turn, play, f"{name} rola {trait}", roller)
        return True
    is_a_feat = trait in ("Força", "Agilidade", "Astúcia") and running.OUTSIDE not in how.said
    if (task := running.running(play, Task)) and tasks.takes_part(play, task, roller) and is_a_feat:
        turn.report.tell(
            faint(offer("Só perícias contam por si. Para esta contar", f"{name} rola {trait} na tarefa"))
        )
    battle = running.running(play, Battle) if trait == battles.SPIRIT else None
    for side in battle.owing_morale if battle and running.OUTSIDE not in how.said else ():
        if battle and battle.armies[side].commander == roller:
            battles.test_morale(play, side, how)
            tell(turn, play, f"{name} rola a moral de {battle.armies[side].name}", roller)
            return True
    if running.INSIDE in how.said:
        raise running.none_running("dramatic_task")
    if not (conflict := tasks.arguing(play, roller, trait)) or running.OUTSIDE in how.said:
        return False
    if how.target is not None:
        turn.report.tell(
            faint(offer("No conflito social, só conta a rolagem resistida", f"{name} argumenta"))
        )
        return False
    know(turn, listener := conflict.listener or listeners.unsaid(turn), tasks.SPIRIT)
    return takes_contest(turn, roller, trait, [(listener, tasks.SPIRIT)], how, Situation())


def takes_contest(
    turn: Turn, roller: int, trait: str, defenders: list[tuple[int, str]], how: Situation, theirs: Situation
) -> bool:
    """The same for an opposed roll."""
    play, (target, resisting) = turn.play(), defenders[0]
    conflict = tasks.arguing(play, roller, trait, running.INSIDE in how.said)
    if not conflict or len(defenders) > 1 or running.OUTSIDE in how.said:
        return False
    counted = SceneRoll(use="argument", place=len(conflict.tallies))
    contests.contest(play, roller, trait, defenders, how, "opposed", defending=theirs, scene_roll=counted)
    heading = f"{play[roller].name} rola {trait} contra {resisting} de {play[target].name}"
    tell_each_target(turn, play, heading, roller, [target])
    return True


def follow(turn: Turn, before: Table) -> None:
    """After any change of the table."""
    play, was, now = turn.play(), before.whose_turn, turn.table.whose_turn
    if now[0] > was[0] and before.scene.episode == play.scene.episode:
        running.next_round(play)
    if isinstance(before.scene.episode, Chase):
        chases.follow(play, now[1] if now != was else ())
    if (old := before.scene.episode) and (new := play.scene.episode) and old.state == "running" != new.state:
        running.drop_support(play)
    vehicle_rules.keep_in_step(play)
    deck.put_away(play, before.scene.fight, turn.table.house.changes(house.FRESH_DECK))
    if play.scene is not turn.table.scene or any(turn.sheet(one) is not play[one] for one in play.sheets):
        tell(turn, play)


def sum_up(turn: Turn, before: Table) -> None:
    """Once, after a whole line."""
    if turn.table is before:
        return
    vehicles.remind(turn, before)
    if not (episode := turn.table.scene.episode):
        return
    if episode != before.scene.episode:
        _show(turn, wording.after_a_change(turn.play(), episode, before.scene.episode))
    elif before.whose_turn != turn.table.whose_turn:
        turn.report.tell(*wording.prompt(turn.play(), episode))


def _show(turn: Turn, lines: list[str]) -> None:
    if not set(lines) <= set(turn.report.lines):
        turn.report.tell(*lines)


def results(play: Play, episode: Episode) -> dict[str, object]:
    found: dict[str, object] = {"kind": episode.kind, "state": episode.state}
    match episode:
        case Task():
            found |= {"goal": episode.goal, "round": max(episode.round, 1), "rounds": episode.rounds}
        case Encounter():
            found |= {"goal": episode.goal}
        case Conflict():
            found |= {"round": min(episode.rounds_done + 1, episode.rounds), "rounds": episode.rounds}
        case Battle():
            armies = {army.name: episode.left(side) for side, army in enumerate(episode.armies)}
            found |= {"round": episode.round, "armies": armies}
        case Chase():
            placed = track.pieces(play, episode).items()
            positions = {play[one].name: card for own, card in placed for one in track.party(play, own)}
            return found | {"round": max(episode.round, 1), "positions": positions}
    return found | {"tokens": episode.tokens}


def make_way(turn: Turn, kind: str) -> None:
    """A new scene asks nothing, since `desfaz` brings the old one back."""
    turn.report.understood(kind=kind)
    if (old := turn.table.scene.episode) and old.state == "running":
        turn.report.tell(faint(f"A cena anterior ({wording.NAMES[old.kind]}) dá lugar a esta."))


def keep(turn: Turn, play: Play) -> None:
    """Reports the scene as the action's results. Its score is shown when the line ends."""
    episode = play.scene.episode
    assert episode
    turn.report.result(**results(play, episode))
    if rule := turn.catalog.get(Rule, wording.TOPICS[episode.kind]):
        turn.report.explain(f"{rule.name}:", *indented([cited(rule.summary, rule.source)]))
    tell(turn, play)


def participants(turn: Turn, named: tuple[Actor, ...]) -> list[int]:
    """Of a plural, only those who play this game."""
    savage = {sheet.name for sheet in turn.play().sheets.values()}
    found: list[int] = []
    for actor in named:
        if actor.everyone:
            actor = Actor(
                each=tuple(one for one in who.members(turn, actor) if savage.issuperset(one.candidates)),
                as_a_group=True,
            )
        elif actor.pronoun is not None and not actor.candidates:
            raise Refusal("Diga pelo nome quem entra na cena.")
        found += people.others(turn, actor)
    return list(dict.fromkeys(found))


@handles(ShowScene, "scene", example="como está a tarefa?", access=ASKING)
def show_scene(turn: Turn, command: ShowScene) -> None:
    episode = turn.table.scene.episode
    is_meant = episode and command.kind in ("", episode.kind)
    if command.may_be_the_fight and not (
        is_meant and ((episode and episode.state == "running") or not turn.table.in_battle)
    ):
        turns.show_tracker.instead(turn, ShowTracker())
        return
    turn.report.understood(kind=command.kind or (episode and episode.kind) or None)
    if not episode or not is_meant:
        raise running.none_running(command.kind)
    turn.report.result(**results(turn.play(), episode))
    _show(turn, wording.board(turn.play(), episode))


def _is_in(play: Play, episode: Task | Chase, one: int) -> bool:
    if isinstance(episode, Task):
        return tasks.takes_part(play, episode, one)
    return track.piece(play, episode, one) is not None


@handles(NextRoundOf, "deal", example="próxima rodada da tarefa", access=RULING)
def next_round(turn: Turn, command: NextRoundOf) -> None:
    episode = turn.table.scene.episode
    if not episode or (episode.kind, episode.state) != (command.kind, "running"):
        raise running.none_running(command.kind)
    if not isinstance(episode, Task | Chase):
        raise Moot(f"{wording.NAMES[episode.kind]} não usa cartas: a cena anda com as rolagens.", "general")
    if command.number not in (None, due := episode.round + 1):
        turn.ask.confirm(f"A próxima é a rodada {due}. Dou as cartas?")
    play = turn.play()
    names = [
        sheet.name for one, sheet in play.sheets.items() if _is_in(play, episode, one) and not sheet.vehicle
    ]
    taking_part = Actor(each=tuple(Actor((name,)) for name in names), as_a_group=True)
    turns.deal.instead(turn, Deal(taking_part if names and not play.fight else None))


def _as_it_ends(turn: Turn, episode: Episode) -> Outcome:
    """In "encerra a tarefa, o portão cede", the story may overrule the score."""
    outcome = running.as_it_stands(turn.play(), episode)
    if isinstance(episode, Task) and outcome == "lost" and turn.speaker.asides:
        question = f"A tarefa tem {episode.tokens} de {episode.goal} marcadores. Como ela termina?"
        return "won" if turn.ask.choice(question, ["sucesso", "fracasso"]) == "sucesso" else "lost"
    return outcome


@handles(EndScene, "scene", example="encerra a perseguição", access=RULING)
def end_scene(turn: Turn, command: EndScene) -> None:
    play, episode = turn.play(), turn.table.scene.episode
    is_meant = episode and command.kind in ("", episode.kind)
    if command.may_be_the_fight and not is_meant:
        turns.end_combat.instead(turn, EndCombat())
        return
    turn.report.understood(kind=command.kind or (episode and episode.kind) or None)
    if not episode or not is_meant:
        raise running.none_running(command.kind)
    if episode.state == "running" or command.outcome:
        running.close(play, command.outcome or _as_it_ends(turn, episode))
    keep(turn, play)
    assert play.scene.episode
    _show(turn, wording.board(play, play.scene.episode))
