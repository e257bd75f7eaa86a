"""The odds of one attempt. Its real handler rehearses it, so that they share every modifier and rule."""

from dataclasses import dataclass, field, replace

from assistant.handlers import rolls, who
from assistant.handlers.d100 import pools
from assistant.handlers.savage import attacks, harm, people
from assistant.handlers.savage import rolls as savage_rolls
from assistant.handlers.savage.situations import know, situation
from assistant.turn import Turn
from assistant.wording import odds as wording
from assistant.wording.markup import quoted
from grammar import savage_commands as s
from grammar import talk_commands as t
from grammar.commands import Actor, RollTrait
from rules.catalog.entries import Edge, Weapon
from rules.d100 import testing
from rules.d100.check import HEADS, Check
from rules.odds import attacks as attack_odds
from rules.odds import d100 as d100_odds
from rules.odds import savage_worlds as odds
from rules.odds.dice import Distribution, mean
from rules.refusal import Refusal
from rules.savage_worlds import actions, conditions, contests, editing, modifiers
from rules.savage_worlds.deeds import Attack, Contest, Damage
from rules.savage_worlds.sheet import Pick
from rules.savage_worlds.trait_roll import TraitRoll

MOST_RETRIES = 10
MOST_COINS = 9  # all the Sorte that a sheet can have
MOST_COUNTED = 10  # raises or Wounds
_VERBS: dict[str, s.Verb] = {"melee": "melee", "shot": "shot", "thrown": "thrown", "unarmed": "unarmed"}
_SHRUGGED_OFF = ("Abalado", "Atordoado", "Enredado")


@dataclass
class Forecast:
    subject: str
    basis: str = ""
    chances: dict[str, float] = field(default_factory=dict)
    bars: dict[str, float] = field(default_factory=dict)
    slots: dict[str, object] = field(default_factory=dict)
    counted: float = 0  # the chance of as many raises or Wounds as were asked about
    notes: list[str] = field(default_factory=list)
    spread: Distribution | None = None  # of damage that has no target

    def harming(self, fates: odds.Fates, to_fall: int | None, count: int = 0) -> "Forecast":
        self.chances |= {"shaken": odds.at_least(fates, 0), "wound": odds.at_least(fates, 1)}
        self.chances |= {"out": odds.at_least(fates, to_fall)} if to_fall else {}
        self.counted = odds.at_least(fates, min(count, to_fall or count))
        self.bars = wording.fates(fates, to_fall, tells_a_miss="success" in self.chances)
        return self


def forecast(turn: Turn, asked: t.Odds) -> Forecast:
    if asked.count > MOST_COUNTED:
        raise Refusal(f"Conto até {MOST_COUNTED} ampliações ou Ferimentos.")
    if asked.retry != "luck" and asked.spent is not None and not 1 <= asked.spent <= MOST_RETRIES:
        raise Refusal(f"Conto de 1 a {MOST_RETRIES} novas tentativas.")
    own, first = turn.actions[-1], len(turn.actions)
    with turn.rehearsal():
        try:
            found = _rehearsed(turn, asked)
        finally:  # a question or a refusal reports its slots too
            slots = {key: value for one in turn.actions[first:] for key, value in one.slots.items()}
            own.slots.update({key: value for key, value in slots.items() if key != "intent"})
        found.slots = dict(own.slots)
    return found


def _rehearsed(turn: Turn, asked: t.Odds) -> Forecast:
    if asked.coins is not None:
        return _of_coins(turn, asked.actor, asked.coins)
    if asked.die and not (asked.trait or asked.target):
        return _of_a_bare_die(turn, asked)
    asked = _spelt_out(asked)
    systems = list(who.rollable(turn, asked.trait)) if asked.trait else people.SYSTEM
    if not asked.trait and not asked.actor.candidates:
        people.present(turn, asked.actor)
    roller, notes = who.existing(turn, asked.actor, systems), []
    if roller is not None and turn.sheet(roller).system == "savage_worlds":
        notes = _suppose(turn, roller, asked)
        # The question is how it would go, and not whether it is this character's moment.
        asked = replace(asked, manner=replace(asked.manner, overruled=True))
    elif roller is not None and (asked.weapon or asked.supposed):
        raise Refusal("Armas, condições e Ferimentos não mudam um teste de d100.", "house")
    first = len(turn.actions)
    _play(turn, asked)
    if len(turn.actions) > first + 1:
        raise Refusal(f"Calculo um ataque de cada vez: diga {quoted('com 2 ações')} ou “com a mão inábil”.")
    roller = turn.table.id_of(turn.actions[-1].slots["actor"])
    check = turn.table.open_check(roller)
    found = _of_a_check(turn, roller, check, asked) if check else _of_a_deed(turn, roller, asked)
    found.notes += notes
    return found


def _spelt_out(asked: t.Odds) -> t.Odds:
    """With nobody to hit, "acertar Aparar 7" and "atirar" are plain rolls."""
    is_a_blow = asked.goal in ("hit", "miss") and isinstance(asked.manner.difficulty, int)
    if not (asked.trait or asked.target or asked.weapon) and (is_a_blow or asked.deed == "shot"):
        return replace(asked, trait=("Atirar" if asked.deed == "shot" else "Lutar",))
    return asked


def _suppose(turn: Turn, roller: int, asked: t.Odds) -> list[str]:
    """Writes on the sheets all that the question takes for granted, and says what had to be lent."""
    sheet, lent = turn.savage_sheet(roller), list[str]()
    arms = [name for name in asked.weapon if turn.catalog.get(Weapon, name)]
    if arms and not any(pick.name in arms for pick in sheet.gear):
        lent.append(turn.choose("Qual arma?", arms))
        sheet = replace(sheet, gear=(*sheet.gear, Pick(lent[0])))
    edges = [edge for _, edge in modifiers.current_edges(sheet.edges, turn.catalog)]
    known = {*turn.catalog.circumstances, *(name for edge in edges for name in (edge.name, edge.replaces))}
    for name, *_ in asked.manner.options:
        if turn.catalog.get(Edge, name) and name not in known:
            lent.append(name)
            sheet = replace(sheet, edges=(*sheet.edges, Pick(name)))
    turn.put(roller, replace(sheet, last_damage=None))
    for trait in (asked.trait[:1] or actions.ATTACK_SKILLS) if asked.die else ():
        know(turn, roller, trait, asked.die)
    states = [(_supposed_of(turn, one.who, roller, asked), one.state) for one in asked.supposed]
    states += [(roller, asked.condition)] * (asked.condition in _SHRUGGED_OFF)
    play = turn.play()
    for whose, state in states:
        if isinstance(state, int):
            play.change(whose, "Ferimentos", state - play[whose].amount("Ferimentos"))
        elif state in pools.CONDITIONS:
            raise Refusal(f"{state} é uma condição do d100.")
        else:
            conditions.impose(play, whose, state)
    turn.keep(play)
    return [f"Contei como se {sheet.name} tivesse {name}." for name in lent]


def _supposed_of(turn: Turn, whose: Actor, roller: int, asked: t.Odds) -> int:
    """ "Ele" is the target, and "eu" is whoever rolls, unless the speaker is the target."""
    if whose.candidates:
        return people.other(turn, whose)
    target = people.other(turn, asked.target) if asked.target else roller
    return target if whose.pronoun is not None or (whose.first_person and target == turn.me) else roller


def _play(turn: Turn, asked: t.Odds) -> None:
    actor, target, trait, manner = asked.actor, asked.target, asked.trait, asked.manner
    if asked.deed == "recover":
        harm.recover(turn, s.Recover(actor, asked.condition, trait, manner))
    elif asked.deed == "heal":
        harm.heal(turn, s.Heal(actor, target, manner))
    elif asked.deed == "support":
        savage_rolls.support(turn, s.Support(actor, target, trait, manner))
    elif asked.deed == "test":
        savage_rolls.challenge(turn, s.Challenge(actor, target, trait, manner))
    elif asked.deed == "damage":
        attacks.roll_damage(turn, s.RollDamage(actor, target, asked.weapon, manner))
    elif target and asked.target_trait:
        savage_rolls.oppose(turn, s.Oppose(actor, trait, target, asked.target_trait, manner, asked.defending))
    elif trait and not (target and trait[0] in actions.ATTACK_SKILLS and asked.weapon):
        rolls.roll_trait(turn, RollTrait(actor, trait, manner, asked.die, target))
    else:
        verb = _VERBS.get(asked.deed, "any")
        attacks.attack(turn, s.Attack(actor, target, verb, (asked.weapon,) * bool(asked.weapon), manner))


def _of_a_bare_die(turn: Turn, asked: t.Odds) -> Forecast:
    """A blank sheet stands in, so that circumstances count as they would for anybody."""
    assert asked.die
    is_extra, stand_in = asked.die_kind == "extra", turn.table.next_id
    sheet = editing.new_sheet(
        "Extra" if is_extra else "Carta Selvagem", "extra" if is_extra else "player", turn.catalog
    )
    die = editing.trait_die(asked.die.sides, asked.die.bonus)
    turn.put(stand_in, editing.with_trait(sheet, "Agilidade", die, turn.catalog))
    how, play = situation(turn, asked.manner), turn.play()
    actions.roll_plain(play, stand_in, "Agilidade", how)
    turn.keep(play)
    found = _of_a_deed(turn, stand_in, asked)
    return replace(found, subject=f"{sheet.name} com {die}", basis=found.basis.removeprefix("Agilidade "))


def _of_a_deed(turn: Turn, roller: int, asked: t.Odds) -> Forecast:
    if asked.retry not in ("", "bene", "reroll"):
        raise Refusal(
            "Forçar, Sorte e Inspiração são do d100. Em Savage Worlds, a nova chance custa um Bene."
        )
    play = turn.play()
    name, roll, purpose = play[roller].name, play.deeds[roller].roll, play.deeds[roller].purpose
    if isinstance(purpose, Damage):
        return _of_damage(turn, roller, purpose, asked.count)
    assert roll
    times = (asked.spent or 1) * bool(asked.retry)
    bonuses = modifiers.effects(play[roller], play.catalog, "bene_reroll")
    bonus, found = modifiers.total(bonuses), Forecast(f"{name} em {roll.trait}")
    found.basis = f"{wording.dice_of(roll)}, contra {roll.target}"
    chances = odds.retried(odds.of_a_roll(roll), odds.of_a_roll(roll, bonus), times)
    if isinstance(purpose, Contest):
        attack, defence = contests.attack_on(purpose, 0), purpose.defences[0]
        chances = odds.of_a_contest(attack, defence.roll, times, bonus)
        found.subject += f" contra {defence.roll.trait} de {play[defence.aim.target].name}"
        found.basis = f"{wording.dice_of(attack)}, contra {wording.dice_of(defence.roll)}"
    found.chances = dict(zip(("success", "raise", "critical_failure"), chances, strict=True))
    found.bars = wording.outcomes(chances)
    if isinstance(purpose, Attack):
        target = purpose.aims[0].target
        play.take_back(roller, same_tables=False)
        fates = attack_odds.with_rerolls(play, roller, roll, purpose, times, bonuses)
        found.harming(fates, attack_odds.wounds_to_fall(play, target), asked.count)
        found.subject = f"{name} contra {play[target].name}, {wording.means(purpose.weapon)}"
        found.notes += [f"O Ataque Selvagem deixa {name} Vulnerável."] * ("Ataque Selvagem" in roll.tags)
    if asked.count > 1 and asked.goal != "wound":
        found.counted = _of_raises(roll, asked.count, isinstance(purpose, Contest) or bool(times))
    return found


def _of_raises(roll: TraitRoll, count: int, is_compound: bool) -> float:
    if is_compound:
        raise Refusal("Só conto mais de uma ampliação numa rolagem simples, sem oponente nem Bene.")
    return odds.successes(roll, count + 1)[0][-1]


def _of_damage(turn: Turn, roller: int, purpose: Damage, count: int) -> Forecast:
    play, (strike,) = turn.play(), purpose.strikes
    found = Forecast(
        f"Dano de {play[roller].name}, {wording.means(purpose.weapon)}", wording.damage_of(strike)
    )
    if strike.target is None:
        found.spread = odds.damage_of(strike)
        found.chances["mean"] = mean(found.spread)
        return found
    play.take_back(roller, same_tables=False)
    found.subject += f", em {play[strike.target].name}"
    fates = attack_odds.fates_of(play, strike.target, attack_odds.strike_odds(play, strike))
    return found.harming(fates, attack_odds.wounds_to_fall(play, strike.target), count)


def _of_coins(turn: Turn, actor: Actor, count: int) -> Forecast:
    if not 1 <= count <= MOST_COINS:
        raise Refusal(
            f"Cada moeda custa {testing.LUCK_FOR_A_COIN} de Sorte: vão de 1 a {MOST_COINS}.", "rulebook"
        )
    owner = who.existing(turn, actor, ["d100"])
    turn.understood(trait="Sorte")
    levels = d100_odds.levels(testing.coins(count, HEADS))
    found = _of_levels(
        f"Cara ou coroa com {wording.coins(count)}", f"Custa {wording.coin_price(count)}", levels
    )
    if owner is not None and (most := testing.most_coins(turn.d100_sheet(owner))) < count:
        paid = f"só pode pagar {wording.coins(most)}" if most else "não tem como pagar"
        found.notes.append(f"{turn.sheet(owner).name} {paid}.")
    return found


def _of_a_check(turn: Turn, roller: int, check: Check, asked: t.Odds) -> Forecast:
    if check.form == "unique" and not check.span:
        raise Refusal(f"Falta a DT ou o intervalo, como em {quoted(f'chance de {check.trait} DT 15')}.")
    match asked.retry:
        case "":
            levels = d100_odds.levels(check)
        case "push" | "reroll":
            levels = d100_odds.with_a_push(check, turn.table.in_battle)
        case "inspiration":
            levels = d100_odds.with_inspiration(check, asked.spent or 1)
        case "luck":
            most = who.known_value(turn, roller, "Sorte") if asked.spent is None else asked.spent
            levels = d100_odds.with_luck(check, most, turn.table.house)
        case _:
            raise Refusal("Benes são de Savage Worlds. No d100, há Sorte, Forçar e Inspiração.")
    return _of_levels(f"{turn.sheet(roller).name} em {check.trait}", wording.check_of(check), levels)


def _of_levels(subject: str, basis: str, levels: d100_odds.Levels) -> Forecast:
    chances = {
        "success": d100_odds.passing(levels),
        "critical": levels.get("crítico", 0.0),
        "critical_failure": levels.get("desastre", 0.0),
    }
    return Forecast(subject, basis, chances, {level.capitalize(): one for level, one in levels.items()})
