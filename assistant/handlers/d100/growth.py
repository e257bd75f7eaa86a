"""Improvements and levels."""

from assistant.handlers import handles, who
from assistant.handlers.d100 import pools
from assistant.handlers.house import settings
from assistant.turn import Turn
from assistant.turn.access import PLAY, SHEETWORK
from assistant.wording.common import cited, mid_sentence
from assistant.wording.markup import title
from grammar.commands.d100 import Improve, LevelUp
from rules.d100 import growth
from rules.d100.sheet import ENERGIES, LEVEL, POOLS, with_value
from rules.records import replace
from rules.refusal import Refusal


@handles(Improve, "improve", example="rolo a melhoria de QI", access=PLAY)
def improve(turn: Turn, command: Improve) -> None:
    sheet = turn.d100_sheet(owner := pools.owner_of(turn, command.actor))
    if not (names := who.meanings(turn, command.trait).get("d100") or growth.due(sheet)):
        raise Refusal(f"{sheet.name} não tem melhoria para rolar.")
    turn.report.understood(trait=(trait := who.on_sheet(turn, sheet, names)))
    after, face = growth.improve(sheet, trait, turn.chance)
    turn.report.result(value=after.traits[trait])
    turn.table = turn.table.without_checks(owner)
    heading = (
        f"{sheet.name} melhora {trait}: {sheet.traits[trait]} + d6 [{face}] → {title(after.traits[trait])}"
    )
    pools.tell(turn, owner, after, heading)


def work_out_pools(turn: Turn, owner: int, asked: tuple[str, ...]) -> list[str]:
    """Each maximum from the house's formula. Those in `asked` that have none are asked for."""
    notes = []
    for pool in ("Espírito", *POOLS):
        sheet = turn.d100_sheet(owner)
        bonus = sheet.anomaly.get(pool, 0)
        if formula := turn.table.house.formula(sheet.character_class, pool):
            most, working = settings.worked_out(turn, owner, formula)
            notes.append(cited(f"{pool} = {working}{f' + {bonus} de Anomalia' * bool(bonus)}", "house"))
        elif pool in asked:
            now = f" Hoje é {sheet.maxima[pool]}." if pool in sheet.maxima else ""
            aside = f", sem o +{bonus} de Anomalia" * bool(bonus)
            text = (
                f"Qual é o máximo de {pool} de {mid_sentence(sheet.name)} no nível {sheet.level}{aside}?{now}"
            )
            most = turn.ask.number(text, pool)
        else:
            continue
        turn.put(owner, growth.with_maxima(turn.d100_sheet(owner), {pool: most + bonus}))
    return notes


@handles(LevelUp, "advance", example="subo de nível", access=SHEETWORK)
def level_up(turn: Turn, command: LevelUp) -> None:
    before = turn.d100_sheet(owner := pools.owner_of(turn, command.actor))
    if before.draft:
        raise Refusal(f"{before.name} ainda está em criação. Termine antes, com “pronto”.")
    turn.put(owner, with_value(before, LEVEL, before.level + 1))
    notes = work_out_pools(turn, owner, ENERGIES)
    after = turn.d100_sheet(owner)
    gain = turn.table.house.levels.get(
        after.level, "Se o nível aumenta atributos ou perícias, o Mestre diz quais."
    )
    turn.report.result(level=after.level)
    turn.put(owner, replace(after, resources=before.resources, maxima=before.maxima))
    heading = f"{after.name} sobe para o {title(f'nível {after.level}')}."
    pools.tell(turn, owner, after, heading, *notes, cited(gain, "house"))
