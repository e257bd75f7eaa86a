"""Whether a second chance is worth its price: the choices side by side."""

from collections.abc import Sequence
from functools import partial

from assistant.handlers import handles, who
from assistant.handlers.d100 import checks
from assistant.handlers.odds import cards
from assistant.handlers.odds.forecasts import MOST_RETRIES, forecast
from assistant.handlers.odds.rolls import may_harm
from assistant.handlers.savage_worlds import people
from assistant.turn import NotUnderstood, Turn
from assistant.turn.access import READING
from assistant.wording import odds as wording
from assistant.wording.common import amount_of, listed, refusal_text
from assistant.wording.markup import faint, quoted
from assistant.wording.odds import percent
from grammar.commands.attempts import Odds
from grammar.commands.base import Actor
from grammar.commands.odds import Worth
from rules import house as settings
from rules.d100 import testing
from rules.d100.check import Check
from rules.names import Condition, Resource
from rules.odds import attacks, savage_worlds
from rules.odds import d100 as d100_odds
from rules.odds.savage_worlds import Chances, at_least
from rules.records import replace
from rules.refusal import Refusal
from rules.savage_worlds import benes, contests, rerolls, soaking
from rules.savage_worlds.actions import Situation
from rules.savage_worlds.character import modifiers
from rules.savage_worlds.state.deeds import Attack, Casting, Contest, Damage, Soak
from rules.savage_worlds.state.play import Play
from rules.savage_worlds.state.trait_roll import TraitRoll

KEEP = "guardar o Bene"
Row = Sequence[str | float]


def _tell(turn: Turn, heading: str, header: Sequence[str], rows: Sequence[Row], *advice: str) -> None:
    lines = [heading, *wording.table(["", *header], rows), *(f"  {line}" for line in advice)]
    turn.report.tell(*lines)
    turn.report.explain(*lines, faint("  A conta é exata, e vale para a rolagem que está aberta."))


def _is_about_a_check(turn: Turn, command: Worth) -> bool:
    if command.what in ("push", "inspiration", "luck"):
        return True
    if command.what not in ("", "reroll"):
        return False
    if (named := who.named(turn, command.actor)) is not None:
        return turn.sheet(named).system == "d100"
    return any(turn.table.open_rolls[one].order == turn.table.latest_order for one in turn.table.testers())


@handles(Worth, "odds", example="vale a pena gastar um Bene?", access=READING)
def worth(turn: Turn, command: Worth) -> None:
    if not command.what and (turn.speaker.asides or not turn.table.latest_order):
        example = quoted("qual a chance de passar em Lutar?")
        raise NotUnderstood(f"Não sei de que rolagem você fala. Pergunte assim: {example}")
    if _is_about_a_check(turn, command):
        _of_a_check(turn, command)
        return
    if command.what == "card":
        cards.of_another_card(turn, command.actor)
        return
    play, what = turn.play(), command.what or "bene"
    hurt = {one for one in play.hits if soaking.soakable(play, one)}
    suitable = {
        "soak": hurt,
        "unshake": {one for one in play.sheets if play[one].has(Condition.SHAKEN)},
        "damage": {one for one in play.deeds if rerolls.has_damage(play, one)},
        "reroll": set(play.deeds),
    }
    owner = people.answering(turn, command.actor, suitable.get(what, {*hurt, *play.deeds}).__contains__)
    is_free = what in ("bene", "reroll") and rerolls.free_ones(play, owner)
    if not (benes.within_reach(play, owner) or is_free):
        raise Refusal(f"{play[owner].name} não tem Benes para gastar.")
    deed = play.deeds.get(owner)
    if what == "bene" and benes.within_reach(play, owner):
        if owner in hurt and (not deed or play.hits[owner].order > deed.order):
            what = "soak"
        elif owner in suitable["damage"]:
            what = "damage"
        elif owner in suitable["unshake"] and not deed:
            what = "unshake"
    ways = {"soak": _of_a_soak, "unshake": _of_shaking_off, "damage": _of_damage}
    what = "damage" if what == "reroll" and deed and not deed.roll else what
    ways.get(what, partial(_of_a_reroll, spent=command.spent))(turn, play, owner)


def _purse(play: Play, owner: int) -> str:
    return f"Tem {amount_of(Resource.BENES, benes.within_reach(play, owner))}."


def _now_and_fresh(play: Play, owner: int, roll: TraitRoll, bonus: int) -> tuple[int, Chances, int]:
    """The successes that stand, the odds of a new throw by itself, and the number to beat."""
    purpose = play.deeds[owner].purpose
    if not isinstance(purpose, Contest):
        return roll.successes, savage_worlds.of_a_roll(roll, bonus), roll.target
    place = next((at for at, one in enumerate(purpose.defences) if one.aim.target == owner), 0)
    attack, defence = contests.attack_on(purpose, place), purpose.defences[place].roll
    won = contests.successes(attack, defence)
    if owner == purpose.attacker:
        is_lost = defence.critical_failure or bool(defence.doomed_by)
        return won, savage_worlds.against_a_total(attack, defence.total, is_lost, bonus), defence.total
    fresh = savage_worlds.of_a_roll(replace(roll, target=attack.total), bonus)
    return int(not won), fresh._replace(raise_=0), attack.total


def _plans(play: Play, owner: int, spent: int, has_failed: bool) -> dict[str, list[int]]:
    """Ways to go on, each as the bonuses of its throws. Only a failure is rolled more than once."""
    free = list(dict.fromkeys(one.entry.name for one in rerolls.free_ones(play, owner)))
    paid = [play.amount(owner, "bene_reroll")] * min(
        spent if has_failed else 1, benes.within_reach(play, owner)
    )
    label = "rolar de novo" if len(paid) == 1 else f"até {amount_of(Resource.BENES, len(paid))}"
    if not free:
        return {label: paid}
    first = [0] * (len(free) if has_failed else 1)
    plans = {f"{listed(free[: len(first)])}, de graça": first}
    if paid:
        plans[f"e depois {amount_of(Resource.BENES, len(paid))}" if has_failed else "com um Bene"] = (
            first * has_failed + paid
        )
    return plans


def _of_a_reroll(turn: Turn, play: Play, owner: int, spent: int = 1) -> None:
    name = play[owner].name
    if owner not in play.deeds:
        example = quoted("chance de passar em Lutar com um Bene")
        raise Refusal(f"{name} não tem rolagem aberta. Antes de rolar, pergunte {example}.")
    roll, purpose = rerolls.rerollable(play, owner), play.deeds[owner].purpose
    held, _, rival = _now_and_fresh(play, owner, roll, 0)
    volley = attacks.Volley(play, owner, roll, purpose) if not held and may_harm(purpose, play) else None
    plans = _plans(play, owner, min(spent, MOST_RETRIES), has_failed=not held)
    is_free = bool(rerolls.free_ones(play, owner))
    rows: list[Row] = [["aceitar" if is_free else KEEP, held > 0, held > 1, 0, *[0] * bool(volley)]]
    turn.report.understood(trait=roll.trait)
    for label, bonuses in plans.items():
        fresh = savage_worlds.retried(*(_now_and_fresh(play, owner, roll, bonus)[1] for bonus in bonuses))
        risk = fresh.critical_failure
        success, raised = 1 - risk if held else fresh.success, 1 - risk if held > 1 else fresh.raise_
        turn.report.result(success=success, critical_failure=risk, **{"raise": raised})
        harms = [
            at_least(fates, least)
            for fates in ([volley.fates(bonuses)] if volley else ())
            for least in (0, 1)
        ]
        turn.report.result(**dict(zip(("shaken", "wound"), harms, strict=False)))
        rows.append([label, success, raised, risk, *harms[1:]])
    if held > 1:
        advice = f"Já há ampliação, e rolar de novo põe tudo em risco em {percent(risk)} das vezes."
    elif isinstance(purpose, Soak) and held:
        advice = "Cada ampliação absorve mais um Ferimento."
    elif held:
        advice = f"Já passou: são {percent(raised)} de ampliar contra {percent(risk)} de perder tudo."
    elif is_free:
        advice = f"Comece pela que não custa nada: {quoted(f'{name} rerrola de graça')}."
    else:
        verb = "O Bene vira" if len(bonuses) == 1 else "Os Benes viram"
        advice = f"{verb} o resultado em {percent(success)} das vezes."
    limits = (
        faint(f"{one.entry.name} só vale {one.effect.text}.")
        for one in rerolls.free_ones(play, owner)
        if one.effect.text
    )
    heading = f"{name} tirou {roll.total} em {roll.trait}, contra {rival}. {_purse(play, owner)}"
    _tell(
        turn,
        heading,
        ["sucesso", "ampliação", "Falha Crítica", *["fere"] * bool(volley)],
        rows,
        advice,
        *limits,
    )


def _of_a_soak(turn: Turn, play: Play, owner: int) -> None:
    with turn.rehearsal():
        wounds = (soaking.soakable(trial := turn.play(), owner) or (0, 0))[1]
        soaking.soak(trial, owner, Situation())
    roll = rerolls.open_roll(trial, owner)
    counts, risk = savage_worlds.successes(roll, wounds)
    turn.report.understood(trait="Vigor")
    turn.report.result(
        success=1 - counts[0], critical_failure=risk, **{"raise": savage_worlds.of_a_roll(roll).raise_}
    )
    shown = min(wounds, 3)  # a huge blow would not fit the line
    kept = [amount_of(Resource.WOUNDS, wounds - soaked) for soaked in range(shown)]
    _tell(
        turn,
        f"O golpe causa {amount_of(Resource.WOUNDS, wounds)} em {play[owner].name}. {_purse(play, owner)}",
        [*kept, "nenhum" if shown == wounds else "menos"],
        [[KEEP, 1, *[0] * shown], ["absorver", *counts[:shown], sum(counts[shown:])]],
        f"Em {percent(counts[-1])} das vezes absorve tudo, e com isso sai do Abalado.",
    )


def _of_shaking_off(turn: Turn, play: Play, owner: int) -> None:
    name = play[owner].name
    if not play[owner].has(Condition.SHAKEN):
        raise Refusal(f"{name} não está com a condição Abalado.")
    chance = forecast(turn, Odds(Actor((name,)), "recover", condition=Condition.SHAKEN)).chances["success"]
    turn.report.result(success=chance)
    _tell(
        turn,
        f"{name} está com a condição Abalado. {_purse(play, owner)}",
        ["sai", "quando"],
        [["rolar Espírito", chance, "no começo do turno"], ["gastar um Bene", 1, "a qualquer hora"]],
        "Dá para rolar primeiro, e só gastar o Bene se falhar.",
    )


def _of_damage(turn: Turn, play: Play, owner: int) -> None:
    purpose = play.deeds[owner].purpose if owner in play.deeds else None
    strikes = purpose.strikes if isinstance(purpose, Attack | Damage | Casting) else ()
    if not strikes:
        raise Refusal(f"{play[owner].name} não tem rolagem de dano aberta para refazer.")
    old, bonuses = (
        min(strikes, key=lambda one: one.total),
        modifiers.effects(play[owner], play.catalog, "bene_damage"),
    )
    heading = f"{play[owner].name} causou {old.total} de dano"
    if (target := old.target) is None:
        spread = savage_worlds.damage_of(replace(old, bonuses=tuple(bonuses)))
        turn.report.result(
            success=(better := sum(chance for value, chance in spread.items() if value > old.total))
        )
        turn.report.tell(
            f"{heading}. {_purse(play, owner)}", f"  Um novo dano é maior em {percent(better)} das vezes."
        )
        return
    play.take_back(owner, same_tables=False)
    steps = (0, 1, attacks.wounds_to_fall(play, target))
    both = attacks.of_rerolled_damage(play, strikes, bonuses)
    now, again = ([at_least(fates, least) for least in steps] for fates in both)
    turn.report.understood(target=play[target].name)
    turn.report.result(shaken=again[0], wound=again[1], out=again[2])
    _tell(
        turn,
        f"{heading} em {play[target].name}. {_purse(play, owner)}",
        ["abala", "fere", "derruba"],
        [[KEEP, *now], ["rolar o dano de novo", *again]],
        "Não há o que ganhar: o golpe já derruba."
        if now[-1]
        else "Vale o maior dos dois: só se arrisca o Bene.",
    )


def _of_a_check(turn: Turn, command: Worth) -> None:
    if not turn.table.testers():
        example = quoted("chance de passar em QI forçando")
        raise Refusal(f"Não há teste de d100 aberto. Antes de rolar, pergunte {example}.")
    owner = checks.answering(turn, command.actor)
    sheet = turn.d100_sheet(owner)
    if not (check := turn.table.open_check(owner)) or check.form == "coins":
        raise Refusal(f"{sheet.name} não tem teste aberto que ainda possa mudar.")
    if check.form == "unique" and not check.span:
        raise Refusal(f"Esse teste não teve DT. Diga qual era, como em {quoted('era DT 15')}.")
    turn.report.understood(trait=check.trait)
    levels = d100_odds.levels(check)
    turn.report.result(success=d100_odds.passing(levels), critical_failure=levels.get("desastre", 0.0))
    heading = f"{sheet.name} tirou {check.total} em {check.trait}: {check.level.capitalize()}."
    rows, barred = _ways_out(turn, owner, check, levels)
    advice = ["O teste já passou, e uma nova rolagem vale mesmo se for pior."] * check.success
    _tell(
        turn,
        heading,
        ["sucesso", Resource.STRESS, "custa"],
        rows,
        *advice,
        *map(faint, barred.get(command.what, ())),
    )


def _ways_out(
    turn: Turn, owner: int, check: Check, levels: d100_odds.Levels
) -> tuple[list[Row], dict[str, list[str]]]:
    """A row for each second chance that is open, and why each of the others is not."""
    sheet, house, again = turn.d100_sheet(owner), turn.table.house, d100_odds.passing(levels)
    rows: list[Row] = [["aceitar", check.success, check.toll.stresses, "nada"]]
    barred, luck = dict[str, list[str]](), sheet.amount(Resource.LUCK)
    prices = testing.luck_prices(check, house)
    price = next((cost for level, cost in prices.items() if level not in d100_odds.FAILURES), 0)
    if reason := testing.luck_barred(check, house):
        barred["luck"] = [reason]
    elif price > luck:
        barred["luck"] = [f"Seriam {price} de Sorte, e {sheet.name} tem {luck}."]
    elif price and not check.success:
        stresses = check.is_the_push and house.changes(settings.PUSH_STRESS)
        rows.append([Resource.LUCK, 1, stresses, f"{price} de Sorte (tem {luck})"])
    if refusal := testing.push_barred(check, turn.table.in_battle):
        barred["push"] = [refusal_text(refusal)]
    else:
        risk = 1 if house.changes(settings.PUSH_STRESS) else 1 - again
        rows.append(["Forçar", again, risk, "uma consequência, se falhar"])
    if not (held := sheet.amount(Resource.INSPIRATION)):
        barred["inspiration"] = [f"{sheet.name} não tem Inspiração."]
    elif check.trait == Resource.LUCK:
        counts = range(1, testing.most_coins(sheet) + 1)
        rows += [[wording.coins(count), 1 - 0.5**count, 0, wording.coin_price(count)] for count in counts]
    else:
        disaster = levels.get("desastre", 0) * (check.form == "d100")
        rows.append([Resource.INSPIRATION, again, disaster, f"1 de Inspiração (tem {held})"])
    return rows, barred
