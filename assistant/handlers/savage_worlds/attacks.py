"""Attacks, damage rolls and reloading."""

from collections.abc import Iterator
from typing import NamedTuple

from assistant.handlers import handles
from assistant.handlers.savage_worlds import people
from assistant.handlers.savage_worlds.situations import know, know_to_resist, situation
from assistant.handlers.savage_worlds.telling import tell, tell_each_target
from assistant.turn import Turn
from assistant.turn.access import PLAY, SECOND_CHANCE
from assistant.wording.common import listed, sheet_of
from assistant.wording.markup import faint, quoted, title
from assistant.wording.savage_worlds.tracker import together
from grammar.commands.base import Candidates
from grammar.commands.savage_worlds.attacks import HAND, WEAPON, Attack, Reload, RollDamage
from grammar.commands.savage_worlds.attacks import Verb as SpokenVerb
from rules.catalog.entries import Ability, Special, Weapon
from rules.records import replace
from rules.refusal import Refusal
from rules.savage_worlds import attack as rules
from rules.savage_worlds import damage_rolls, gear, swings, weapons
from rules.savage_worlds.actions import ATTACK_SKILLS, Situation
from rules.savage_worlds.character.modifiers import Modifier, specials
from rules.savage_worlds.character.sheet import Pick, SavageSheet
from rules.savage_worlds.state import deeds
from rules.savage_worlds.weapons import Arm, Verb

MOST_NAMED = 3
BREATH = "Arma de Sopro"
KNUCKLES = "Soqueiras"
LONGEST_REACH = 3  # squares
_DISARMING = {HAND: "Na Mão", WEAPON: "Na Arma"}
_IN_PLACE_OF_A_WEAPON = frozenset((weapons.UNARMED, *weapons.IMPROVISED))
_FOR_WHAT = {"melee": "golpear", "shot": "atirar", "thrown": "arremessar"}


class Blow(NamedTuple):
    arm: Arm
    targets: list[int]
    off_hand: bool = False


def _held(turn: Turn, who: int, names: Candidates, verb: Verb) -> list[Arm]:
    return [arm for arm in weapons.arms(turn.savage_sheet(who), turn.catalog, verb) if arm.name in names]


def _with_ability(turn: Turn, who: int, ability: Ability) -> SavageSheet:
    """The game master's creatures are often only half written down."""
    sheet = turn.savage_sheet(who)
    if sheet.role == "player":
        raise Refusal(f"{sheet.name} não tem a Habilidade Especial {ability.name}.")
    turn.ask.confirm(f"{sheet.name} não tem {ability.name} na ficha. Anoto a habilidade e ataco?")
    turn.put(who, sheet := replace(sheet, specials=(*sheet.specials, Special(ability.name))))
    return sheet


def _named_arm(turn: Turn, who: int, names: Candidates, verb: Verb) -> Arm:
    sheet = turn.savage_sheet(who)
    gear.require_not_thrown(sheet, names)
    known = [name for name in names if turn.catalog.get(Weapon, name)]
    if not known and not _held(turn, who, names, "any") and (ability := turn.catalog.get(Ability, names[0])):
        sheet = _with_ability(turn, who, ability)
    if not known and not _held(turn, who, names, "any"):
        if all(pick.name not in names for pick in sheet.gear):
            raise Refusal(f"{sheet.name} não tem {names[0]}.")
        improvised = quoted("com arma improvisada")
        raise Refusal(f"{names[0]} não tem dano no livro. Para bater com isso, diga {improvised}.")
    if not _held(turn, who, names, "any"):
        turn.report.understood(weapon=known[0] if len(known) == 1 else None)
        if not sheet.growing:
            missing = listed(known, "nem") if len(known) <= MOST_NAMED else "nenhuma arma desse tipo"
            raise Refusal(
                f"{sheet.name} não tem {missing}. Para anotar: {quoted(f'{sheet.name} ganha {known[0]}')}."
            )
        name = turn.ask.choice("Qual arma?", known)
        turn.put(who, replace(sheet, gear=(*sheet.gear, Pick(name))))
        turn.report.tell(faint(f"Anotei {name} na {sheet_of(sheet.name)}."))
    if not (arms := _held(turn, who, names, verb)):
        turn.report.understood(weapon=(name := _held(turn, who, names, "any")[0].name))
        raise Refusal(f"{name} não serve para {_FOR_WHAT[verb]}, a não ser como arma improvisada.")
    options = list(dict.fromkeys(arm.name for arm in arms))
    is_its_whole_name = names[0] in options and all(one.startswith(f"{names[0]} ") for one in names[1:])
    name = names[0] if is_its_whole_name else turn.ask.choice("Com qual arma?", options)
    return next(arm for arm in arms if arm.name == name)


def _verb(turn: Turn, who: int, verb: Verb, names: Candidates, how: Situation) -> Verb:
    """Where the verb does not tell a shot from a blow, the details may."""
    if verb == "unarmed" and names:  # "soco com as soqueiras"
        return "melee"
    kinds = {one.only for one in map(turn.catalog.circumstances.get, how.said) if one}
    wanted: Verb = "any"
    if "ranged" in kinds or (how.distance or 0) > LONGEST_REACH or (how.dice or 1) > 1:
        wanted = "shot"
    elif "melee" in kinds or how.gang_up:
        wanted = "melee"
    arms = weapons.arms(turn.savage_sheet(who), turn.catalog, wanted)
    return wanted if verb == "any" and any(not names or arm.name in names for arm in arms) else verb


def arm_for(turn: Turn, who: int, names: Candidates, verb: Verb, how: Situation) -> Arm:
    if improvised := [name for name in weapons.IMPROVISED if name in how.said]:
        return weapons.makeshift(improvised[0], thrown=verb in ("shot", "thrown"))
    verb = _verb(turn, who, verb, names, how)
    if names:
        return _named_arm(turn, who, names, verb)
    if weapons.UNARMED in how.said:
        return weapons.makeshift(weapons.UNARMED)
    return weapons.by_default(turn.savage_sheet(who), turn.catalog, verb)


def armed(turn: Turn, who: int, names: Candidates, verb: SpokenVerb, how: Situation) -> tuple[Arm, Situation]:
    """A verb may say more than which weapon: "metralha" is also automatic fire."""
    held = [
        arm for arm in weapons.arms(turn.savage_sheet(who), turn.catalog) if not names or arm.name in names
    ]
    if verb == "breath":
        breaths = [arm for arm in held if arm.special and arm.row.damage]
        if breaths or not any(arm.row.use == "ranged" for arm in held):
            return breaths[0] if breaths else _named_arm(turn, who, (BREATH,), "any"), how
    elif verb == "spray" or rules.SUPPRESSION in how.said:
        fast = [arm for arm in held if (arm.row.rate_of_fire or 1) > 1]
        names = tuple(arm.name for arm in fast[:1]) or names
        how = how.saying(*["Fogo Automático"] * bool(fast and verb == "spray" and "Rajada" not in how.said))
    arm = arm_for(turn, who, names, _plain(verb), how)
    if verb == "shot" and not names and arm.row.use == "thrown" and not arm.special:
        turn.ask.confirm(f"{turn.sheet(who).name} não tem com que atirar. Arremessa {arm.name}?")
    return arm, how


def _plain(verb: SpokenVerb) -> Verb:
    return "shot" if verb == "spray" or verb == "breath" else verb


def means(arm: Arm) -> str:
    return "sem armas" if arm.name == weapons.UNARMED else f"com {arm.name}"


def _pair(turn: Turn, who: int, command: Attack, how: Situation) -> list[Arm]:
    """One weapon, or one for each hand."""
    arms = [armed(turn, who, names, command.verb, how)[0] for names in command.weapons or [()]]
    if len(arms) == 1 and "Duas Armas" not in how.said:
        return arms
    for one in turn.play().applying(who, "one_handed") if not how.overruled else ():
        raise Refusal(f"Com {one.entry.name}, não dá para atacar com uma arma em cada mão.", "house")
    first = arms[0]
    spare = [
        arm
        for arm in weapons.arms(turn.savage_sheet(who), turn.catalog, _plain(command.verb))
        if arm.magazine != first.magazine
    ]
    spare.sort(key=lambda arm: arm.skill != first.skill)
    if first.name == weapons.UNARMED:
        return [first, first]
    if not (second := next((arm for arm in spare if len(arms) == 1 or arm.name == arms[1].name), None)):
        raise Refusal(f"{turn.sheet(who).name} não tem uma segunda arma para a outra mão.")
    for arm in (first, second):
        if arm.row.two_hands and not ("Uma Mão" in arm.features or "Uma Mão" in how.said):
            raise Refusal(
                f"{arm.name} ocupa as duas mãos. Com uma só, a -4, diga {quoted('com uma mão')}.", "rulebook"
            )
    return [first, second]


def _blows(turn: Turn, who: int, command: Attack, targets: list[int], how: Situation) -> list[Blow]:
    arms = _pair(turn, who, command, how)
    turn.report.understood(weapon=arms[0].name)
    if "Rajada" in how.said and arms[0].row.bullets and "Rajada" not in arms[0].features:
        turn.ask.confirm(
            f"O livro não diz quais armas têm Rajada de Três Balas. Anoto que {arms[0].name} tem?"
        )
        play = turn.play()
        gear.set_feature(play, who, arms[0].name, "Rajada", on=True)
        turn.keep(play)
        arms = _pair(turn, who, command, how)
    size = rules.most_targets(turn.play(), who, arms[0], how) or len(targets)
    shares = [targets[at : at + size] for at in range(0, len(targets), size)]
    if not 1 <= command.times <= len(targets) + 3:
        raise Refusal("Um turno comporta de 1 a 3 ações.", "general")
    count = max(len(shares), len(arms), command.times)
    return [
        Blow(arms[at % len(arms)], shares[at % len(shares)], len(arms) > 1 and at == 1) for at in range(count)
    ]


def know_damage(turn: Turn, who: int, arm: Arm, targets: list[int]) -> None:
    if arm.row.damage and arm.row.damage.strength:
        know(turn, who, "Força")
    know_to_resist(turn, targets, arm.row.impact, is_harmful=True)


def _check_spot(turn: Turn, command: Attack) -> None:
    """A penalty that the catalog lacks is the game master's to give."""
    if command.spot and command.manner.typed_modifier >= 0:
        raise Refusal(
            f"Não tenho a penalidade para acertar {command.spot}. Repita a frase com a que o Mestre der, "
            f"como {quoted('-4')}, ou mire no braço, na perna ou na cabeça."
        )
    if command.spot:
        turn.report.tell(
            faint(f"O dano vale como no tronco; o efeito de acertar {command.spot} é com o Mestre.")
        )


def _with_spot(turn: Turn, command: Attack, how: Situation) -> Situation:
    """With no spot, disarming aims at the weapon itself. A stated penalty takes the spot's place."""
    is_aimed = any(one.family == "local" for one in map(turn.catalog.circumstances.get, how.said) if one)
    spot = command.spot or WEAPON * (command.disarms and not is_aimed)
    if spot in _DISARMING and not (command.spot and command.manner.typed_modifier < 0):
        return how.saying(_DISARMING[spot])
    _check_spot(turn, command)
    return how.saying(*["Para Desarmar"] * command.disarms)


@handles(Attack, "attack", "suppress", "disarm", example="ataco o Goblin 1", access=PLAY)
def attack(turn: Turn, command: Attack) -> None:
    suppresses = (rules.SUPPRESSION,) in command.manner.options
    turn.report.understood(intent="suppress" if suppresses else "disarm" if command.disarms else "attack")
    if not _engulfs(turn, command):
        list(blow_by_blow(turn, command))


def _engulfs(turn: Turn, command: Attack) -> bool:
    """Plays the attack of a swarm, if it is one."""
    turn.report.understood(modifier=command.manner.typed_modifier)
    who = people.doer(turn, command.actor)
    automatic = [pair for pair in specials(turn.savage_sheet(who), turn.catalog) if pair[1].is_automatic]
    if not automatic or command.weapons:
        return False
    targets = people.targets(turn, command.target, who, "ataca")
    know_to_resist(turn, targets, None, is_harmful=True)
    damage_rolls.engulf(play := turn.play(), who, targets, *automatic[0], command.manner.overruled)
    names = together([play[one].name for one in targets])
    tell_each_target(turn, play, f"{play[who].name} cobre {names}, sem rolar ataque", who, targets)
    return True


def _check_damage(command: Attack, arm: Arm) -> None:
    said, own = command.damage_said, arm.row.damage
    if said and not (own and not own.strength and (own.dice, own.sides) == (said.count, said.sides)):
        raise Refusal(
            f"{arm.name} não causa {said} pela ficha. Ataque sem dizer o dano, "
            f"ou diga só o dano, como em {quoted(f'Ogro leva {said} de dano')}."
        )


def blow_by_blow(turn: Turn, command: Attack) -> Iterator[int]:
    """Gives the attacker after each roll, while that roll is still open."""
    turn.report.understood(modifier=command.manner.typed_modifier)
    who = people.doer(turn, command.actor)
    targets = people.targets(turn, command.target, who, "ataca")
    how = _with_spot(turn, command, situation(turn, command.manner))
    if command.with_fists and not command.weapons and _held(turn, who, (KNUCKLES,), "any"):
        command = replace(command, weapons=((KNUCKLES,),))
    if command.verb == "spray":
        how = armed(turn, who, next(iter(command.weapons), ()), command.verb, how)[1]
    blows, slots = _blows(turn, who, command, targets, how), turn.report.actions[-1].slots
    paired = any(one.off_hand and turn.play().applying(who, "second_weapon", one.arm.cues) for one in blows)
    if len(blows) > 1:
        how = replace(how, actions=max(how.actions or 1, len(blows) - paired))
    more = [Modifier("modificador", command.more_damage, None)] * bool(command.more_damage)
    how = replace(how, damage_modifiers=(*how.damage_modifiers, *more))
    for place, (arm, aimed_at, off_hand) in enumerate(blows):
        if place:
            turn.report.begin(**slots | {"weapon": arm.name})
        _check_damage(command, arm)
        know(turn, who, arm.skill)
        know_damage(turn, who, arm, aimed_at)
        for target in aimed_at if arm.skill == "Lutar" else ():
            know(turn, target, "Lutar")
        play = turn.play()
        rules.attack(play, who, aimed_at, arm, how.saying(*["Mão Inábil"] * off_hand), off_hand and paired)
        names = together([play[target].name for target in aimed_at])
        verb = (
            "faz fogo supressivo sobre"
            if rules.SUPPRESSION in how.said
            else "tenta desarmar"
            if command.disarms
            else "ataca"
        )
        tell_each_target(turn, play, f"{play[who].name} {verb} {names} {means(arm)}", who, aimed_at)
        yield who


@handles(RollDamage, "damage", example="rolo dano com ampliação", access=SECOND_CHANCE)
def roll_damage(turn: Turn, command: RollDamage) -> None:
    manner = command.manner
    turn.report.understood(with_raise=manner.needs_raise, ap=command.ap, modifier=manner.typed_modifier)
    who = people.doer(turn, command.actor)
    target = people.other(turn, command.target) if command.target else None
    turn.report.understood(target=None if target is None else turn.sheet(target).name)
    if _already_dealt(turn, who, target, command.weapon):
        return
    how = situation(turn, manner)
    arm = _damaging_arm(turn, who, command.weapon, how)
    turn.report.understood(weapon=arm.name)
    know_damage(turn, who, arm, [] if target is None else [target])
    play = turn.play()
    damage_rolls.roll_damage(play, who, arm, target, how, manner.needs_raise, command.ap)
    victim = "" if target is None else f" em {play[target].name}"
    whose = "sem armas" if arm.name == weapons.UNARMED else f"de {arm.name}"
    tell(turn, play, f"{play[who].name} rola o dano {whose}{victim}", who)


def _damaging_arm(turn: Turn, who: int, names: Candidates, how: Situation) -> Arm:
    """Unless another is named, it is that of the attack roll, even if it has been thrown."""
    play = turn.play()
    sheet, swing, deed = play[who], damage_rolls.awaited(play, who), play.deeds.get(who)
    if swing and (swing.attack.weapon in names or not names) and not how.said & _IN_PLACE_OF_A_WEAPON:
        own = weapons.arms(
            replace(sheet, gear=(*sheet.thrown, *sheet.gear)), play.catalog, swings.VERBS[swing.skill]
        )
        if not swing.is_guessed and swing.attack.weapon in _IN_PLACE_OF_A_WEAPON:
            return weapons.makeshift(swing.attack.weapon, thrown=swing.skill == "Atletismo")
        is_binding = not swing.is_guessed or swing.attack.bullets > 1  # only that one could fire them
        for arm in (one for one in own if is_binding and one.name == swing.attack.weapon):
            return arm
    skill = sheet.raised_with or (swing.skill if swing else deed.roll.trait if deed and deed.roll else "")
    verb = swings.VERBS[skill] if skill in ATTACK_SKILLS and not names else "any"
    return arm_for(turn, who, names, verb, how)


def swing_at_nobody(turn: Turn, who: int, skill: str, names: Candidates, how: Situation) -> bool:
    """Plays a roll of that skill as an attack, if there is a weapon to make it with."""
    is_said = skill in swings.VERBS and bool(names or how.said & _IN_PLACE_OF_A_WEAPON)
    if is_said:
        arm = arm_for(turn, who, names, swings.VERBS[skill], how)
    elif likely := swings.likely_arm(turn.play(), who, skill, how):
        arm = likely
    else:
        return False
    if arm.skill != skill:
        raise Refusal(f"O ataque {means(arm)} se faz com {arm.skill}, e não com {skill}.")
    turn.report.understood(weapon=arm.name if is_said else None)
    swings.swing(play := turn.play(), who, arm, how, is_guessed=not is_said)
    tell(turn, play, f"{play[who].name} rola {skill}{f' {means(arm)}' * is_said}", who)
    return True


def _already_dealt(turn: Turn, who: int, target: int | None, weapon: Candidates) -> bool:
    sheet, deed = turn.savage_sheet(who), turn.table.deeds.get(who)
    if sheet.last_damage is None:
        return False
    if deed and isinstance(deed.purpose, deeds.Attack):
        elsewhere = target is not None and target not in deeds.involved(deed.purpose)
        if elsewhere or (weapon and deed.purpose.weapon not in weapon):
            return False
    if not sheet.last_damage:
        raise Refusal(f"O último ataque de {sheet.name} não acertou, e não há dano para rolar.", "rulebook")
    turn.report.result(damage=sheet.last_damage)
    turn.report.tell(
        f"O ataque de {sheet.name} já rolou e aplicou o dano: {title(sheet.last_damage)}. Nada mudou."
    )
    return True


@handles(Reload, "reload", example="recarrego a Glock", access=PLAY)
def reload(turn: Turn, command: Reload) -> None:
    who = people.present(turn, command.actor)
    sheet = turn.savage_sheet(who)
    guns = [arm for arm in weapons.arms(sheet, turn.catalog) if weapons.capacity(turn.catalog, arm)]
    if command.weapon:
        named = _named_arm(
            turn, who, tuple(arm.name for arm in guns if arm.name in command.weapon) or command.weapon, "any"
        )
        guns = [arm for arm in guns if arm.name == named.name] or [named]
    if not guns:
        raise Refusal(f"{sheet.name} não tem arma para recarregar.")
    arm = next((arm for arm in guns if arm.magazine in sheet.magazines), guns[0])
    turn.report.understood(weapon=arm.name)
    how, play = situation(turn, command.manner), turn.play()
    weapons.reload(play, who, arm, how)
    tell(turn, play, f"{sheet.name} recarrega {arm.name}")
