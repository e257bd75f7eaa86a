"""Attacks, dodges and contests. The book has no procedure for them, so all are house defaults."""

from assistant.handlers import handles, who
from assistant.handlers.d100 import checks, sides, skills
from assistant.handlers.d100_fights import arms
from assistant.turn import Turn
from assistant.turn.access import PLAY
from assistant.wording.common import capitalised, cited, mid_sentence
from assistant.wording.markup import faint, quoted
from grammar.commands.base import Actor, Manner
from grammar.commands.d100_fights import Contend, ContendWithAValue, Dodge, Strike, UseSkill
from grammar.commands.parts import SPOTS
from grammar.commands.stakes import Provided
from rules import house as settings
from rules.catalog.entries import UniqueSkill
from rules.d100 import blows
from rules.d100.check import SIDES, Check, Stranger
from rules.d100.sheet import ARMOUR_CLASS, HIGHEST_VALUE, with_value
from rules.names import Resource
from rules.records import replace
from rules.refusal import Refusal

MOST_REPEATS = 10


def targets(turn: Turn, target: Actor | None, actor: int, verb: str) -> list[int]:
    """With none named, it is the only one of the other side who still stands, or the player is asked."""
    sheet = turn.d100_sheet(actor)
    if target is None:
        order = turn.table.scene.order
        rest = {one: other for one, other in sides.everybody(turn).items() if one != actor}
        facing = [
            other.name
            for one, other in rest.items()
            if (other.side == "foes") != (sheet.side == "foes")
            and not (other.is_spent or other.is_out or (order and one not in order.members))
        ]
        if not (options := facing or [other.name for other in rest.values()]):
            raise Refusal(f"Falta o alvo. Crie um: {quoted('crie Vulto: d100 do mestre; Vida 15; CA 12')}.")
        question = f"Quem {mid_sentence(sheet.name)} {verb}?"
        target = Actor((turn.ask.choice(question, options, even_if_alone=not facing),))
    found = sides.others(turn, target)
    found = [one for one in found if one != actor or not target.as_a_group] or found
    turn.report.understood(target=turn.sheet(found[0]).name)
    if actor in found:
        raise Refusal(f"O alvo de {sheet.name} precisa ser outro personagem.")
    return found


def _known_of_target(turn: Turn, target: int, name: str) -> int:
    """Creatures of one kind share an answer, so that it is asked for once."""
    sheet = turn.d100_sheet(target)
    if sheet.value(name) is not None:
        return sheet.amount(name)
    value = who.known_value(turn, target, name)
    for twin in who.twins(turn, sheet):
        if twin.value(name) is None:
            turn.put(turn.table.id_of(twin.name), with_value(twin, name, value))
    return value


def attack_check(turn: Turn, attacker: int, target: int, trait: str, manner: Manner) -> Check:
    manner = replace(manner, actions=None, distance=None)  # the d100 counts neither
    if turn.catalog.get(UniqueSkill, trait, "d100") and manner.difficulty is None and not manner.interval:
        lowest = blows.lowest_hit(_known_of_target(turn, target, ARMOUR_CLASS), turn.table.house)
        if lowest > SIDES["unique"]:
            raise Refusal(f"Com essa CA, nenhum d30 acerta {turn.sheet(target).name}.", "house")
        manner = replace(manner, difficulty=lowest)
    return checks.prepared(turn, attacker, trait, manner)


@handles(Strike, "attack", example="Doom atira com o revólver, dano 1d10", access=PLAY)
def strike(turn: Turn, command: Strike) -> None:
    turn.report.understood(modifier=command.manner.typed_modifier)
    attacker = who.performer(turn, command.actor, ["d100"])
    victims = targets(turn, command.target, attacker, "ataca")
    if not 1 <= command.times <= MOST_REPEATS:
        raise Refusal(f"Um ataque se repete de 1 a {MOST_REPEATS} vezes.")
    if command.disarms:
        example = quoted(f"{turn.sheet(attacker).name} testa AGI contra ESF de {turn.sheet(victims[0]).name}")
        raise Refusal(f"O d100 não tem regra para desarmar. Faça uma disputa: {example}.", "house")
    how = arms.means(turn, attacker, command)
    turn.report.understood(weapon=how.weapon, trait=how.trait)
    slots = dict(turn.report.actions[-1].slots)
    for place, victim in enumerate(victims * command.times):
        if place:
            turn.report.begin(**slots | {"target": turn.sheet(victim).name})
        _strike_one(turn, attacker, victim, how, command, is_first=not place)


def _strike_one(
    turn: Turn, attacker: int, victim: int, how: arms.Means, command: Strike, is_first: bool
) -> None:
    spots = [names for names in command.manner.options if names in SPOTS]
    options = tuple(names for names in command.manner.options if names not in (*spots, (arms.UNARMED,)))
    check = attack_check(turn, attacker, victim, how.trait, replace(command.manner, options=options))
    damage = arms.wielded(turn, attacker, how, command).damage
    _known_of_target(turn, victim, Resource.LIFE)
    spent = arms.spend(turn, attacker, how) if is_first or arms.is_fired(how) else []
    blow = blows.Blow(attacker, victim, replace(damage, bonus=damage.bonus + command.more_damage))
    turn.table = turn.table.without_dodging(victim)
    turn.table = turn.table.with_blow(number := max(turn.table.blows, default=0) + 1, blow)
    heading = f"{turn.sheet(attacker).name} ataca {turn.sheet(victim).name}{arms.wording_of(how.weapon)}"
    checks.throw(turn, attacker, replace(check, blow=number), command.manner.faces, heading)
    turn.report.tell(*spent, *arms.better_skill(turn, attacker, how))
    if spots or command.spot:
        turn.report.tell(cited("  O d100 não tem regra para o local do golpe: fica com o Mestre.", "house"))


def dodge_check(turn: Turn, dodger: int, trait: str, manner: Manner) -> Check:
    """By the skill named, else the sheet's own Esquiva, else AGI."""
    trait = trait or skills.own(turn, turn.d100_sheet(dodger), skills.DODGING) or blows.DODGE
    if manner.difficulty is None and not turn.catalog.get(UniqueSkill, trait, "d100"):
        manner = replace(manner, difficulty=turn.table.house[settings.DODGE])
    return checks.prepared(turn, dodger, trait, manner)


@handles(Dodge, "trait_roll", example="Doom tenta esquivar", access=PLAY)
def dodge(turn: Turn, command: Dodge) -> None:
    turn.report.understood(modifier=command.manner.typed_modifier)
    hit = [blow.target for _, blow in sorted(turn.table.blows.items()) if blow.hits and blow.may_be_dodged]
    actor = command.actor
    if hit and not actor.is_named and (turn.me not in hit or not actor.first_person):
        actor = Actor((turn.sheet(hit[-1]).name,))  # the keyboard is shared
    dodger = who.performer(turn, actor, ["d100"])
    trait = skills.meant(turn, turn.d100_sheet(dodger), command.trait) if command.trait else ""
    check = dodge_check(turn, dodger, trait, command.manner)
    turn.report.understood(trait=check.trait)
    if not check.span and check.form == "unique":
        raise Refusal(f"Falta a DT, como em {quoted(f'esquivo com {check.trait} DT 15')}.")
    number = turn.table.open_hit(dodger)
    heading = f"{turn.sheet(dodger).name} tenta se esquivar"
    checks.throw(turn, dodger, replace(check, blow=number), command.manner.faces, heading)
    if number is None:
        turn.report.tell(faint("  Não havia golpe aberto para desfazer."))


def contest_check(turn: Turn, roller: int, trait: tuple[str, ...], manner: Manner) -> Check:
    check = checks.prepared(turn, roller, skills.meant(turn, turn.d100_sheet(roller), trait), manner)
    if check.form == "unique" and not check.span:
        raise Refusal(f"{check.trait} é uma Perícia Única, e numa disputa precisa de uma DT.", "house")
    return check


@handles(Contend, "opposed_roll", example="", access=PLAY)
def contend(turn: Turn, command: Contend) -> None:
    turn.report.understood(modifier=command.manner.typed_modifier)
    roller = who.performer(turn, command.actor, ["d100"])
    rivals = targets(turn, command.target, roller, "enfrenta")
    mine = contest_check(turn, roller, command.trait, command.manner)
    turn.report.understood(trait=mine.trait)
    theirs = [contest_check(turn, one, command.target_trait, command.defending) for one in rivals]
    turn.report.understood(target_trait=theirs[0].trait)
    turn.table = turn.table.without_checks(*rivals)
    checks.throw(turn, roller, replace(mine, rivals=tuple(rivals)), command.manner.faces)
    results, slots = dict(turn.report.actions[-1].results), dict(turn.report.actions[-1].slots)
    for place, (rival, check) in enumerate(zip(rivals, theirs, strict=True)):
        if place:
            turn.report.begin(**slots | {"target": turn.sheet(rival).name})
        checks.throw(turn, rival, replace(check, rivals=(roller,), defends=True), ())
        turn.report.result(**results | {"success": checks.wins(turn, roller, rival)})


@handles(ContendWithAValue, "opposed_roll", example="Doom testa JET contra QE 50 do porteiro", access=PLAY)
def contend_with_a_value(turn: Turn, command: ContendWithAValue) -> None:
    name, trait = capitalised(command.rival) or "Oponente", command.target_trait
    turn.report.understood(modifier=command.manner.typed_modifier, target_trait=trait)
    roller = who.performer(turn, command.actor, ["d100"])
    mine = contest_check(turn, roller, command.trait, command.manner)
    turn.report.understood(trait=mine.trait)
    if not 1 <= command.value <= HIGHEST_VALUE:
        raise Refusal(f"No d100, um valor vai de 1 a {HIGHEST_VALUE}.", "rulebook")
    checks.throw(
        turn, roller, replace(mine, stranger=Stranger(name, trait, command.value)), command.manner.faces
    )


@handles(UseSkill, "trait_roll", example="", access=PLAY)
def use_skill(turn: Turn, command: UseSkill) -> None:
    turn.report.understood(modifier=command.manner.typed_modifier)
    sheet = turn.d100_sheet(roller := who.performer(turn, command.actor, ["d100"]))
    trait = skills.own(turn, sheet, command.names) or command.names[0]
    turn.report.understood(trait=trait)
    patient = turn.sheet(sides.others(turn, command.target, True)[0]).name if command.target else ""
    turn.report.understood(target=patient or None)
    check = checks.at_stake(
        turn, roller, checks.prepared(turn, roller, trait, command.manner), command.stakes
    )
    checks.throw(turn, roller, check, command.manner.faces)
    is_told = command.stakes or any(isinstance(one, Provided) for one in turn.speaker.orders)
    if command.names == skills.FIRST_AID and turn.report.actions[-1].results.get("success") and not is_told:
        example = quoted(f"{patient or sheet.name} recupera 1d4 de Vida")
        turn.report.tell(cited(f"  O Mestre diz quanto cura: {example}.", "house"))
