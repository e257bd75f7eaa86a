"""The odds of a d100 test, of coins and of Estresse."""

from assistant.handlers import handles, who
from assistant.handlers.odds.replies import COMPARISONS, Forecast, remember, tell
from assistant.turn import Turn
from assistant.turn.access import READING
from assistant.wording import odds as wording
from assistant.wording.common import counted, listed
from assistant.wording.markup import quoted, title
from assistant.wording.odds import percent
from grammar.commands.attempts import Odds
from grammar.commands.odds import StressOdds
from rules.d100 import testing
from rules.d100.check import HEADS, MASTERY, SIDES, Check, Form
from rules.d100.sheet import D100Sheet
from rules.names import Resource
from rules.odds import d100, dice
from rules.records import replace
from rules.refusal import Refusal

MOST_COINS = 9  # all the Sorte that a sheet can have
MOST_TOSSES = 100


def of_coins(turn: Turn, asked: Odds) -> Forecast:
    count = asked.coins or 0
    if asked.face and not (asked.trait or asked.goal):
        return _of_tosses(asked, count)
    if not 1 <= count <= MOST_COINS:
        raise Refusal(
            f"Cada moeda custa {testing.LUCK_FOR_A_COIN} de Sorte: vão de 1 a {MOST_COINS}.", "rulebook"
        )
    owner = who.existing(turn, asked.actor, ["d100"])
    turn.report.understood(trait=Resource.LUCK)
    levels = d100.levels(testing.coins(count, HEADS))
    found = _of_levels(
        f"Cara ou coroa com {wording.coins(count)}", f"Custa {wording.coin_price(count)}", levels
    )
    if owner is not None and (most := testing.most_coins(turn.d100_sheet(owner))) < count:
        paid = f"só pode pagar {wording.coins(most)}" if most else "não tem como pagar"
        found.notes.append(f"{turn.sheet(owner).name} {paid}.")
    return found


def _of_tosses(asked: Odds, count: int) -> Forecast:
    if not 1 <= count <= MOST_TOSSES:
        raise Refusal(f"Conto de 1 a {MOST_TOSSES} moedas.")
    wanted, spread = asked.count or 1, dice.showing(count, 0.5)
    sign = asked.comparison or (">=" if wanted == 1 else "=")
    test, words = COMPARISONS[sign]
    chance = sum(share for shown, share in spread.items() if test(shown, wanted))
    what = counted(wanted, asked.face)
    what = what if wanted == count and sign in ("=", ">=") else words.format(what)
    basis = f"Quantas dão {asked.face}:"
    return Forecast(
        wording.coins(count), basis, {"success": chance}, spread=spread, headline=(chance, f"dar {what}")
    )


def of_a_check(turn: Turn, roller: int, check: Check, asked: Odds) -> Forecast:
    if check.form == "unique" and not check.span:
        raise Refusal(f"Falta a DT ou o intervalo, como em {quoted(f'chance de {check.trait} DT 15')}.")
    match asked.retry:
        case "":
            levels = d100.levels(check)
        case "push" | "reroll":
            levels = d100.with_a_push(check, turn.table.in_battle)
        case "inspiration":
            levels = d100.with_inspiration(check, asked.spent or 1)
        case "luck":
            most = who.known_value(turn, roller, Resource.LUCK) if asked.spent is None else asked.spent
            levels = d100.with_luck(check, most, turn.table.house)
        case _:
            raise Refusal("Benes são de Savage Worlds. No d100, há Sorte, Forçar e Inspiração.")
    return _of_levels(f"{turn.sheet(roller).name} em {check.trait}", wording.check_of(check), levels)


def of_a_value(turn: Turn, asked: Odds) -> Forecast:
    if asked.retry or isinstance(asked.manner.difficulty, int):
        raise Refusal(f"Para isso, diga de quem é o teste, como em {quoted('chance de QI forçando')}.")
    sheet, difficulty = D100Sheet(name=""), testing.difficulty_named(asked.manner.difficulty or "normal")
    form: Form = "d30" if asked.manner.on_d30 else "d100"
    check = replace(testing.prepared(sheet, turn.table.house, "valor", form, difficulty), value=asked.value)
    check = testing.modified(check, asked.manner.typed_modifier, asked.manner.extra_dice, turn.table.house)
    return _of_levels(f"Teste de {asked.value}", wording.check_of(check), d100.levels(check))


def _of_levels(subject: str, basis: str, levels: d100.Levels) -> Forecast:
    chances = {
        "success": d100.passing(levels),
        "critical": levels.get("crítico", 0.0),
        "critical_failure": levels.get("desastre", 0.0),
    }
    return Forecast(subject, basis, chances, {level.capitalize(): one for level, one in levels.items()})


@handles(StressOdds, "odds", example="chance de cair meu número de Estresse", access=READING)
def of_stress(turn: Turn, command: StressOdds) -> None:
    remember(turn, command)
    if (owner := who.existing(turn, command.actor, ["d100"])) is None:
        raise Refusal("Estresse é do d100, e a mesa não tem nenhuma ficha desse sistema.")
    if command.of_a_surto:
        _of_a_surto(turn, owner)
        return
    sheet = turn.d100_sheet(owner)
    turn.report.result(stress_number=(chance := len(sheet.stress_numbers) / SIDES["d30"]))
    notes = [f"Falta escolher {counted(sheet.numbers_owed, 'número')}."] * bool(sheet.numbers_owed)
    if not chance:
        tell(turn, f"{sheet.name} não tem números de Estresse.", notes=notes)
        return
    numbers = listed([str(one) for one in sheet.stress_numbers], "ou")
    tell(
        turn,
        f"{sheet.name}: {title(percent(chance))} de um d30 dar {numbers}, e falhar pelo Estresse.",
        f"  Com dois dados, em um deles: {percent(1 - (1 - chance) ** 2)}; nos dois: {percent(chance**2)}.",
        notes=notes,
    )


def _of_a_surto(turn: Turn, owner: int) -> None:
    sheet, house = turn.d100_sheet(owner), turn.table.house
    gained, surto = d100.of_a_strain(sheet, house)
    rows: list[list[str | float]] = []
    for label, value in ((f"valor abaixo de {MASTERY}", 1), (f"valor de {MASTERY} ou mais", MASTERY)):
        disaster = d100.levels(replace(testing.prepared(sheet, house, "QI"), value=value))["desastre"]
        rows.append([label, disaster * gained, disaster * surto])
    turn.report.result(stress=rows[0][1], surto=rows[0][2])
    limit = "" if sheet.stress_capacity is None else f", e aguenta {sheet.stress_capacity}"
    tell(
        turn,
        f"{sheet.name} tem {sheet.amount(Resource.STRESS)} de Estresse{limit}. No próximo teste de d100:",
        *wording.table(["", Resource.STRESS, "surto"], rows),
        notes=["Isso é por Desastre. Para o risco de Forçar, pergunte “vale a pena forçar?”."],
    )
