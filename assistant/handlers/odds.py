"""Odds. Each roll is rehearsed by its real handler, so that they share every modifier and rule."""

import operator
from dataclasses import dataclass, replace

from assistant import memory
from assistant.handlers import recall, rolls
from assistant.handlers.d100 import pools
from assistant.handlers.savage import attacks, people
from assistant.handlers.savage import rolls as savage_rolls
from assistant.handlers.savage.situations import know
from assistant.turn import Turn
from assistant.wording import odds as wording
from assistant.wording.common import columns, indented, number
from assistant.wording.d100.checks import goal
from assistant.wording.markup import faint, quoted, title
from assistant.wording.odds import percent
from grammar import savage_commands as s
from grammar import talk_commands as t
from grammar.commands import Actor, RollTrait, altered
from rules.d100 import testing
from rules.d100.check import HEADS, Check
from rules.dice import rolling
from rules.dice.expression import acing
from rules.odds import attacks as attack_odds
from rules.odds import d100 as d100_odds
from rules.odds import dice, savage_worlds
from rules.odds.savage_worlds import Fates
from rules.refusal import Refusal
from rules.savage_worlds import contests
from rules.savage_worlds.deeds import Attack, Contest

_COMPARISONS = {
    ">=": (operator.ge, "{} ou mais"),
    "<=": (operator.le, "{} ou menos"),
    ">": (operator.gt, "mais de {}"),
    "<": (operator.lt, "menos de {}"),
    "=": (operator.eq, "exatamente {}"),
}
_COLUMNS = {
    "success": "sucesso",
    "raise": "ampliação",
    "shaken": "Abalado+",
    "wound": "fere",
    "out": "derruba",
}
_GOALS = {"shake": ("shaken", "de abalar"), "wound": ("wound", "de ferir"), "drop": ("out", "de derrubar")}


@dataclass(frozen=True)
class Forecast:
    subject: str
    basis: str
    chances: dict[str, float]
    bars: dict[str, float]
    slots: dict[str, object]


def _of_fates(fates: Fates, to_fall: int) -> dict[str, float]:
    def chance_of(least: int) -> float:
        return sum(chance for fate, chance in fates.items() if fate.harmed and fate.wounds >= least)

    return {"shaken": chance_of(0), "wound": chance_of(1), "out": chance_of(to_fall)}


def _rehearse(turn: Turn, command: t.Odds) -> None:
    manner = command.manner
    if command.target and not command.trait and turn.table.first("savage_worlds") is not None:
        verb: s.Verb = "shot" if command.goal == "shot" else "any"
        attacks.attack(
            turn,
            s.Attack(command.actor, command.target, verb, command.weapons, replace(manner, overruled=True)),
        )
    elif command.target and command.target_trait:
        savage_rolls.oppose(
            turn,
            s.Oppose(
                command.actor, command.trait, command.target, command.target_trait, manner, type(manner)()
            ),
        )
    elif command.trait:
        rolls.roll_trait(turn, RollTrait(command.actor, command.trait, manner, command.die, command.target))
    else:
        raise Refusal("Ataques são de Savage Worlds, e a mesa não tem ficha desse sistema.")


def forecast(turn: Turn, command: t.Odds) -> Forecast:
    if command.coins:
        name = turn.sheet(pools.owner_of(turn, command.actor)).name
        return _of_a_check(name, testing.coins(command.coins, HEADS), {"trait": "Sorte"})
    with turn.rehearsal():
        turn.lends = command.lends
        _rehearse(turn, command)
        slots = {key: value for key, value in turn.actions[-1].slots.items() if key != "intent"}
        roller = turn.table.id_of(name := slots["actor"])
        if check := turn.table.open_check(roller):
            return _of_a_check(name, check, slots)
        roll, purpose = turn.table.deeds[roller].roll, turn.table.deeds[roller].purpose
        assert roll
        chances, basis = savage_worlds.of_a_roll(roll), f"{wording.dice_of(roll)}, contra {roll.target}"
        subject = f"{name} em {roll.trait}"
        if isinstance(purpose, Contest):
            defence = purpose.defences[0].roll
            chances = savage_worlds.of_a_contest(contests.attack_on(purpose, 0), defence)
            basis, subject = (
                f"{wording.dice_of(roll)}, contra {wording.dice_of(defence)}",
                f"{subject} contra {slots['target']}",
            )
        results = dict(zip(("success", "raise", "critical_failure"), chances, strict=True))
        bars = {
            "com ampliação": chances.raise_,
            "sucesso simples": chances.success - chances.raise_,
            "falha": 1 - chances.success - chances.critical_failure,
            "Falha Crítica": chances.critical_failure,
        }
        if isinstance(purpose, Attack):
            play, target = turn.play(), purpose.aims[0].target
            play.take_back(roller, same_tables=False)
            fates, to_fall = (
                attack_odds.of_an_attack(play, roller, roll, purpose),
                attack_odds.wounds_to_fall(play, target),
            )
            results |= _of_fates(fates, to_fall)
            subject, bars = (
                f"{name} contra {slots['target']}, com {purpose.weapon}",
                dict(wording.fates(fates, to_fall)),
            )
        return Forecast(subject, basis, results, bars, slots)


def _of_a_check(name: str, check: Check, slots: dict[str, object]) -> Forecast:
    if check.form == "unique" and not check.span:
        raise Refusal(f"Falta a DT ou o intervalo, como em {quoted(f'chance de {check.trait} DT 15')}.")
    levels = d100_odds.levels(check)
    dice_used = (
        f"{len(check.dice)} no cara ou coroa"
        if check.form == "coins"
        else f"{len(check.dice)}d{30 if check.form != 'd100' else 100} contra {goal(check)}"
    )
    spoilt = f", sem {', '.join(map(str, check.spoilt))} (Estresse)" * bool(check.spoilt)
    chances = {"success": d100_odds.success(check), "critical_failure": levels.get("desastre", 0.0)}
    return Forecast(
        f"{name} em {check.trait}",
        dice_used + spoilt,
        chances,
        {level.capitalize(): chance for level, chance in levels.items()},
        slots,
    )


def _tell(turn: Turn, *lines: str) -> None:
    turn.tell(*lines)
    turn.explain(
        *lines,
        faint(
            "  A conta é exata, com todos os Ases e os modificadores de uma rolagem real. Nada foi rolado."
        ),
    )


def _report(turn: Turn, one: Forecast) -> None:
    turn.understood(**one.slots)
    turn.result(**{name: round(chance, 14) for name, chance in one.chances.items()})


def odds(turn: Turn, command: t.Odds) -> None:
    turn.begin("odds", modifier=command.manner.typed_modifier, trait=next(iter(command.trait), None))
    if len(command.weapons) > 1:
        options = [
            forecast(turn, replace(command, weapons=(names,), lends=True)) for names in command.weapons
        ]
        _side_by_side(turn, {str(one.slots["weapon"]): one for one in options})
        return
    _report(turn, one := forecast(turn, command))
    pinned = {key: Actor((str(one.slots[key]),)) for key in ("actor", "target") if key in one.slots}
    turn.memory = replace(turn.memory, odds=memory.packed([altered(command, **pinned)]))
    wanted = "raise" if command.manner.needs_raise else "success"
    plain = (
        wanted,
        "de ampliação" if wanted == "raise" else "de acertar" if "wound" in one.chances else "de sucesso",
    )
    field, of_what = _GOALS.get(command.goal, plain) if "wound" in one.chances else plain
    hit = f" Acerta em {percent(one.chances['success'])}." * (field not in ("success", "raise"))
    _tell(
        turn,
        f"{one.subject}: {title(percent(one.chances[field]))} {of_what}.{hit}",
        faint(f"  {one.basis}"),
        *wording.chart(one.bars.items()),
    )


def _side_by_side(turn: Turn, options: dict[str, Forecast]) -> None:
    *_, last = options.values()
    _report(turn, last)
    turn.result(choices={label: one.chances for label, one in options.items()})
    shown = [name for name in _COLUMNS if all(name in one.chances for one in options.values())]
    rows = [[label, *(percent(one.chances[name]) for name in shown)] for label, one in options.items()]
    header, *body = columns([["", *(_COLUMNS[name] for name in shown)], *rows])
    _tell(turn, last.subject.partition(", com")[0], *indented([faint(header), *body]))


def what_if(turn: Turn, command: t.WhatIf) -> None:
    turn.begin("odds", modifier=command.manner.typed_modifier)
    asked = [one for one in memory.unpacked(turn.memory.odds) if isinstance(one, t.Odds)]
    if not asked and (attack := recall.last_attack(turn)):
        asked = [
            t.Odds(
                attack.actor,
                target=attack.target,
                weapons=attack.weapons,
                manner=replace(attack.manner, faces=()),
            )
        ]
    if not asked:
        raise Refusal(f"Pergunte antes uma chance, como em {quoted('qual a chance de passar em Lutar?')}.")
    old = asked[0]
    weapons = (command.weapon,) if command.weapon else old.weapons
    new = replace(
        old,
        manner=recall.added(old.manner, command.manner),
        weapons=weapons,
        target=command.target or old.target,
        lends=True,
    )
    changes = [*(names[0] for names in command.manner.options), *command.weapon[:1]]
    changes += [f"{command.manner.typed_modifier:+}"] * bool(command.manner.modifiers)
    _side_by_side(
        turn, {"como estava": forecast(turn, old), ", ".join(changes) or "assim": forecast(turn, new)}
    )


def of_damage(turn: Turn, command: t.DamageOdds) -> None:
    turn.begin("odds")
    target = people.other(turn, command.target)
    turn.understood(target=(name := turn.sheet(target).name))
    with turn.rehearsal():
        know(turn, target, "Vigor")
        rolling.roll(command.amount, turn.chance)  # for its limits
        play = turn.play()
    fates = attack_odds.of_stated_damage(play, target, dice.distribution(acing(command.amount)), command.ap)
    chances = _of_fates(fates, to_fall := attack_odds.wounds_to_fall(play, target))
    turn.result(**chances)
    heading = (
        f"{command.amount} de dano{f', PA {command.ap},' * bool(command.ap)} em {name}: "
        f"{title(percent(chances['wound']))} de ferir."
    )
    _tell(turn, heading, *wording.chart(wording.fates(fates, to_fall).items()))


def of_dice(turn: Turn, command: t.DiceOdds) -> None:
    turn.begin("odds", expression=str(command.expression))
    with turn.rehearsal():
        rolling.roll(command.expression, turn.chance)  # for its limits
    distribution = dice.distribution(command.expression)
    turn.result(mean=(mean := dice.mean(distribution)))
    heading = f"{command.expression}: média {title(number(round(mean, 2)))}."
    if (bound := command.number) is not None:
        chances = {
            sign: sum(p for value, p in distribution.items() if test(value, bound))
            for sign, (test, _) in _COMPARISONS.items()
        }
        turn.result(success=chances[sign := command.comparison or ">="])
        exact = f" Exatamente {bound}: {percent(chances['='])}." * (not command.comparison)
        heading = (
            f"{command.expression}: "
            f"{title(percent(chances[sign]))} de dar {_COMPARISONS[sign][1].format(bound)}.{exact}"
        )
    _tell(turn, heading, *wording.histogram(distribution))
