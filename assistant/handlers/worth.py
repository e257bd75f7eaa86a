"""Whether a second chance is worth its price: the choices side by side."""

from dataclasses import replace

from assistant.handlers.d100 import checks
from assistant.handlers.savage import people
from assistant.turn import Turn
from assistant.wording.common import amount_of, columns, indented
from assistant.wording.markup import faint
from assistant.wording.odds import percent
from grammar.talk_commands import Worth
from rules import house as settings
from rules.d100 import testing
from rules.odds import attacks, savage_worlds
from rules.odds import d100 as d100_odds
from rules.refusal import Refusal
from rules.savage_worlds import benes, harm, modifiers, rerolls
from rules.savage_worlds.actions import Situation
from rules.savage_worlds.deeds import Attack, Contest, Damage
from rules.savage_worlds.play import Play
from rules.savage_worlds.trait_roll import RAISE, STANDARD_TARGET


def _tell(turn: Turn, heading: str, *rows: list[str]) -> None:
    header, *body = columns(rows)
    turn.tell(heading, *indented([faint(header), *body]))


def worth(turn: Turn, command: Worth) -> None:
    turn.begin("odds")
    if command.what == "d100":
        _of_a_check(turn, command)
        return
    play = turn.play()
    hurt = {one for one in play.hits if harm.soakable(play, one)}
    owner = people.answering(
        turn, command.actor, lambda one: one in hurt or (command.what != "soak" and one in play.deeds)
    )
    if not benes.within_reach(play, owner):
        raise Refusal(f"{play[owner].name} não tem Benes para gastar.")
    is_latest = owner in hurt and (
        owner not in play.deeds or play.hits[owner].order > play.deeds[owner].order
    )
    if command.what == "soak" or (command.what == "bene" and is_latest):
        _of_a_soak(turn, owner)
    elif command.what == "damage" or (owner in play.deeds and not play.deeds[owner].roll):
        _of_damage(turn, play, owner)
    else:
        _of_a_reroll(turn, play, owner)


def _of_a_reroll(turn: Turn, play: Play, owner: int) -> None:
    roll, purpose = rerolls.rerollable(play, owner), play.deeds[owner].purpose
    if isinstance(purpose, Contest):
        to_beat = (
            max(purpose.defences[0].roll.total + 1, STANDARD_TARGET)
            if owner == purpose.attacker
            else purpose.attack.total
        )
        roll = replace(roll, target=to_beat)
    new = savage_worlds.of_a_roll(roll, play.amount(owner, "bene_reroll"))
    safe = 1 - new.critical_failure
    success, raised = (
        safe if is_held else fresh
        for is_held, fresh in ((roll.success, new.success), (roll.raises, new.raise_))
    )
    turn.result(success=success, critical_failure=new.critical_failure, **{"raise": raised})
    _tell(
        turn,
        f"{play[owner].name} tem {roll.total} em {roll.trait}, contra {roll.target}, "
        f"e {amount_of('Benes', benes.within_reach(play, owner))}.",
        ["", "sucesso", "ampliação", "Falha Crítica"],
        ["guardar o Bene", percent(roll.success), percent(roll.raises > 0), percent(0)],
        ["rolar de novo", percent(success), percent(raised), percent(new.critical_failure)],
    )


def _of_a_soak(turn: Turn, owner: int) -> None:
    with turn.rehearsal():
        wounds = (harm.soakable(play := turn.play(), owner) or (0, 0))[1]
        harm.soak(play, owner, Situation())
    counts, _ = savage_worlds.successes(rerolls.open_roll(play, owner), wounds)
    turn.result(success=1 - counts[0])
    _tell(
        turn,
        f"O golpe causa {amount_of('Ferimentos', wounds)} em {play[owner].name}.",
        ["fica com", *(amount_of("Ferimentos", wounds - soaked) for soaked in range(wounds + 1))],
        ["guardar o Bene", *(percent(not soaked) for soaked in range(wounds + 1))],
        ["absorver", *map(percent, counts)],
    )


def _of_damage(turn: Turn, play: Play, owner: int) -> None:
    purpose = play.deeds[owner].purpose if owner in play.deeds else None
    strikes = purpose.strikes if isinstance(purpose, Attack | Damage) else ()
    if not strikes or (old := min(strikes, key=lambda one: one.total)).target is None:
        raise Refusal(f"{play[owner].name} não tem dano aberto contra um alvo.")
    play.take_back(owner, same_tables=False)
    excess = harm.measured(play, old, old.target).excess
    now = (
        min(excess // RAISE, attacks.wounds_to_fall(play, old.target))
        if excess >= 0
        else savage_worlds.NO_EFFECT
    )
    fresh = attacks.strike_odds(
        play, replace(old, bonuses=tuple(modifiers.effects(play[owner], play.catalog, "bene_damage")))
    )
    best = {
        blow: sum(chance for one, chance in fresh.items() if max(one, now) == blow) for blow in {now, *fresh}
    }

    def row(blows: savage_worlds.Blows) -> list[float]:
        assert old.target is not None
        fates, out = attacks.fates_of(play, old.target, blows), attacks.wounds_to_fall(play, old.target)
        return [
            sum(p for fate, p in fates.items() if fate.harmed and fate.wounds >= least)
            for least in (0, 1, out)
        ]

    turn.result(shaken=row(best)[0], wound=row(best)[1])
    _tell(
        turn,
        f"{play[owner].name} causou {old.total} de dano em {play[old.target].name}.",
        ["", "Abalado+", "fere", "derruba"],
        ["guardar o Bene", *map(percent, row({now: 1.0}))],
        ["rolar de novo", *map(percent, row(best))],
    )


def _of_a_check(turn: Turn, command: Worth) -> None:
    if not turn.table.testers():
        raise Refusal("Não há teste de d100 aberto para comparar.")
    owner = checks.answering(turn, command.actor)
    sheet, house = turn.d100_sheet(owner), turn.table.house
    if not (check := turn.table.open_check(owner)) or check.form == "coins":
        raise Refusal(f"{sheet.name} não tem teste aberto que ainda possa mudar.")
    again, disaster = (
        d100_odds.success(check),
        d100_odds.levels(check).get("desastre", 0) * (check.form == "d100"),
    )
    turn.result(success=again)
    rows = [["aceitar", percent(check.success), percent(check.toll.stresses), ""]]
    price = next(iter(testing.luck_prices(check, house).values()), None)
    if not check.success and price and price <= sheet.amount("Sorte"):
        rows.append(["Sorte", percent(1), percent(0), f"{price} de Sorte"])
    if not (refusal := testing.push_barred(check, turn.table.in_battle)):
        risk = 1 if house.changes(settings.PUSH_STRESS) else 1 - again
        rows.append(["Forçar", percent(again), percent(risk), "a consequência, se falhar"])
    if check.trait == "Sorte":
        counts = range(1, testing.most_coins(sheet) + 1)
        rows += [
            [
                f"{n} no cara ou coroa",
                percent(1 - 0.5**n),
                percent(0),
                f"{n} de Inspiração, {10 * n} de Sorte",
            ]
            for n in counts
        ]
    elif sheet.amount("Inspiração"):
        rows.append(["Inspiração", percent(again), percent(disaster), "1 de Inspiração"])
    _tell(
        turn, f"{sheet.name} tem {check.total} em {check.trait}.", ["", "sucesso", "Estresse", "custa"], *rows
    )
    turn.tell(*[faint(f"  {refusal.reason}")] if refusal else ())
