"""The order of a battle, blows and contests."""

from assistant.wording.common import cited, columns, indented
from assistant.wording.d100.state import changes
from assistant.wording.dice import working
from assistant.wording.markup import backstage, bad, faint, good, quoted, title
from rules import house as settings
from rules.d100.blows import Blow, Landed
from rules.d100.check import Check
from rules.d100.contests import Winner
from rules.d100.sheet import D100Sheet
from rules.dice.expression import has_dice
from rules.names import Resource
from rules.table import Table
from rules.turn_order import TurnOrder

SIDES = {"players": "", "allies": "aliado", "foes": "do Mestre"}


def order(table: Table, turns: TurnOrder) -> list[str]:
    attribute, rows = table.house[settings.TURN_ORDER], []
    for one in turns.members:
        sheet = table.characters[one]
        assert isinstance(sheet, D100Sheet)
        speed, life = (sheet.value(name) for name in (attribute, Resource.LIFE))
        rows.append((
            f"▶ {title(sheet.name)}" if one == turns.up else f"  {sheet.name}",
            backstage("" if speed is None else f"{attribute} {speed}", sheet.side == "foes"),
            backstage("" if life is None else f"Vida {life}", sheet.side == "foes"),
            ", ".join(map(bad, sheet.conditions)),
        ))  # fmt: skip
    return [title(f"Rodada {turns.round}"), *(line.rstrip() for line in columns(rows))]


def whose_turn(sheet: D100Sheet) -> list[str]:
    lines = [f"Vez de {title(sheet.name)}."]
    if sheet.is_spent:
        lines.append(
            faint(f"  Está com 0 de Vida. Se não age mais: {quoted(f'{sheet.name} sai do combate')}.")
        )
    return lines


def landing(before: D100Sheet, was: Blow, landed: Landed) -> list[str]:
    after, blow, dice = landed
    if not blow.hits:
        lines = [f"{bad('Erra')}, e o dano é desfeito."] * bool(was.taken)
    elif blow.dodged:
        lines = [f"{after.name} {good('se esquiva')}{', e o dano é desfeito' * bool(was.taken)}."]
    elif dice or not was.taken:
        thrown = f"{working(dice)} = " if dice and has_dice(blow.damage.expression) else ""
        lines = [f"{good('Acerta')} {after.name}: {thrown}{title(blow.rolled)} de dano."]
    else:
        lines = [f"O golpe fica: {after.name} já levou {blow.rolled} de dano."]
    lines += changes(before, after)
    if after.is_spent and not before.is_spent:
        lines.append(cited("O livro não diz o que acontece com 0 de Vida: o Mestre decide.", "house"))
    if dice and blow.may_be_dodged and after.side != "foes":
        lines.append(faint(f"{quoted(f'{after.name} tenta esquivar')} desfaz o golpe, se passar."))
    return indented(lines)


def contest(names: tuple[str, str], checks: tuple[Check, Check], winner: Winner, table: Table) -> str:
    if winner == "nobody":
        return cited(f"{names[0]} e {names[1]} falham: ninguém vence.", "house")
    name, other = names if winner == "actor" else names[::-1]
    why = "pelo melhor resultado"
    if checks[0].level == checks[1].level:
        by_value = checks[0].tested != checks[1].tested and not table.house.changes(settings.CONTEST_TIE)
        why = "no empate, pelo maior valor" if by_value else "no empate, por se defender"
    return cited(f"{title(name)} vence {other}, {why}.", "house")
