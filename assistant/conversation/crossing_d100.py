"""What a phrase that sounds like Savage Worlds means when a d100 character says it."""

from assistant.handlers import who
from assistant.handlers.d100 import sides, skills
from assistant.handlers.d100_fights import arms
from assistant.turn import Turn
from assistant.wording.markup import quoted
from grammar.commands.base import Actor, ByActor, Command, Rating
from grammar.commands.creatures import SetSide
from grammar.commands.d100_fights import Contend, Dodge, Strike, TakeSide, UseSkill, as_a_strike
from grammar.commands.props.states import LiftState, SetState
from grammar.commands.rolls import RollTrait
from grammar.commands.savage_worlds.attacks import Attack, Reload, RollDamage, Verb
from grammar.commands.savage_worlds.harm import Heal
from grammar.commands.savage_worlds.manoeuvres import Wrestle
from grammar.commands.savage_worlds.movement import Manoeuvre, Move, Withdraw
from grammar.commands.savage_worlds.rolls import Challenge, Oppose
from grammar.commands.sheets import NewSkill, SetKind, SetValue
from grammar.lexing.scanner import name_key
from rules.catalog.entries import Skill
from rules.d100.sheet import D100Sheet
from rules.names import Condition
from rules.records import replace
from rules.refusal import Moot, Refusal

STRENGTH = ("ESF",)
_VERBS: dict[str, Verb] = {"Lutar": "melee", "Atirar": "shot"}
_NEAREST = {"Força": STRENGTH, "Vigor": ("CON",), "Astúcia": ("QI", "JET"), "Espírito": ("VON",)}


def _roll(turn: Turn, sheet: D100Sheet, command: RollTrait) -> Command:
    actor, trait, manner = command.actor, command.trait, command.manner
    own = skills.own(turn, sheet, trait)
    is_aimed = command.target and not manner.interval and (manner.difficulty is None or turn.table.in_battle)
    is_aimed = is_aimed and not command.stakes  # a blow and a dodge have consequences of their own
    if is_aimed and trait[0] in _VERBS and not own:
        return Strike(
            actor, command.target, _VERBS[trait[0]], (command.weapon,) * bool(command.weapon), manner
        )
    is_a_weapon = arms.catalog_names(turn, own) or (own and arms.kept(sheet, own))
    if is_aimed and (is_a_weapon or not set(trait).isdisjoint(skills.ATTACKING)):
        return Strike(actor, command.target, manner=manner, skill=trait)
    if own and own == skills.own(turn, sheet, skills.DODGING):
        return (
            UseSkill(actor, (own,), manner, stakes=command.stakes) if command.stakes else Dodge(actor, manner)
        )
    if "d100" in who.rollable(turn, trait) or command.die:
        return command
    is_the_only_game = turn.table.first("savage_worlds") is None
    if trait[0] in _NEAREST and is_the_only_game:
        question = f"O d100 não tem {trait[0]}. Testo qual atributo?"
        return replace(command, trait=(turn.ask.choice(question, _NEAREST[trait[0]], even_if_alone=True),))
    if not turn.catalog.get(Skill, trait[0]):
        return command
    names = skills.FIRST_AID if trait[0] in skills.FIRST_AID and not own else trait[:1]
    if skills.own(turn, sheet, names) or is_the_only_game:
        return UseSkill(actor, names, manner, command.target, command.stakes)
    return command


def _bleeds(turn: Turn, actor: Actor) -> bool:
    return bool((sheet := sides.doer(turn, actor)) and Condition.BLEEDING in sheet.conditions)


def _in_savage_worlds(command: Strike) -> Command:
    """It reads alike at a table of both games, unless it says what only the d100 takes."""
    if command.damage is not None or len(command.called) > len(command.weapons):
        return command
    fields = {name: getattr(command, name) for name in Attack.__struct_fields__}
    return Attack(**fields) if not command.skill or command.skill[0] in _VERBS else command


def as_meant(turn: Turn, command: Command) -> Command:
    if not isinstance(command, ByActor):
        return command
    if not (sheet := sides.doer(turn, actor := command.actor)):
        return _in_savage_worlds(command) if isinstance(command, Strike) else command
    match command:
        case Attack():
            return as_a_strike(command)
        case Oppose():
            return Contend(
                actor, command.trait, command.target, command.target_trait, command.manner, command.defending
            )
        case RollTrait():
            return _roll(turn, sheet, command)
        case SetValue(value=int()) if "d100" not in who.meanings(turn, command.stat):
            own, called = skills.own(turn, sheet, command.stat), command.called or command.stat[0]
            # Medicina and Primeiros Socorros are one skill only in Savage Worlds.
            name = own if own and name_key(command.stat[0]) in map(name_key, (own, called)) else called
            return NewSkill(actor, Rating(name, command.value, listed_as_skill=True))
        case Heal(only_stabilise=True) if _bleeds(turn, command.target or actor):
            return LiftState(command.target or actor, Condition.BLEEDING)
        case Heal():
            return UseSkill(actor, skills.FIRST_AID, command.manner, command.target)
        case Challenge(trait=(_, *_)):
            name = skills.meant(turn, sheet, command.trait)
            return UseSkill(actor, (name,), command.manner, command.target)
        case Wrestle():
            return Contend(actor, command.trait or STRENGTH, command.target, STRENGTH, command.manner)
        case Manoeuvre(kind="defend"):
            return Dodge(actor, replace(command.manner, overruled=False))
        case Manoeuvre(kind="stand" | "drop" as kind):
            return (LiftState if kind == "stand" else SetState)(actor, Condition.PRONE)
        case SetSide(role=None | "d100"):
            return TakeSide(actor, "allies" if command.is_ally else "foes")
        case SetKind(role="player"):
            return TakeSide(actor, "players")
        case RollDamage():
            example = quoted(f"{sheet.name} leva 1d6 de dano")
            raise Refusal(
                f"No d100, o ataque que acerta já rola o dano. Para outro dano: {example}.", "house"
            )
        case Reload():
            example = quoted(f"{sheet.name} ganha 6 balas")
            raise Moot(
                f"No d100 não há recarga: cada tiro gasta uma bala da ficha. Para repor: {example}.", "house"
            )
        case Manoeuvre() | Move() | Withdraw() | Challenge():
            example = quoted(f"{sheet.name} testa AGI")
            raise Refusal(f"O d100 não tem regra para isso. Narre, ou peça um teste: {example}.", "house")
    return command
