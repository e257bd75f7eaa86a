"""Cards that start no fight, a group's random tables, and names."""

from assistant.handlers import handles, who
from assistant.handlers.savage_worlds.telling import tell
from assistant.house import table_rows
from assistant.library import people_names
from assistant.library.prop_words import either_number
from assistant.text.names import checked_title
from assistant.turn import Turn
from assistant.turn.access import RULING
from assistant.wording import props as wording
from assistant.wording.common import capitalised, counted, listed, number, shortened
from assistant.wording.dice import working
from assistant.wording.markup import faint, quoted, title
from grammar.commands.props import draws as commands
from grammar.lexing.scanner import name_key
from rules.dice import rolling
from rules.props.random_tables import RandomTable, from_list
from rules.refusal import Refusal
from rules.savage_worlds.scenes import deck
from rules.savage_worlds.state import cards

MOST_AT_ONCE = 20
NAMES = "Nomes"  # a group's table of this name is used instead of the built-in one


def _check_count(count: int) -> None:
    if not 1 <= count <= MOST_AT_ONCE:
        raise Refusal(f"Sorteio de 1 a {MOST_AT_ONCE} de cada vez.")


@handles(commands.DrawLooseCards, "card", example="saca uma carta do baralho", access=RULING)
def draw_cards(turn: Turn, command: commands.DrawLooseCards) -> None:
    _check_count(command.count)
    drawer = who.named(turn, command.actor)
    drawn = deck.draw_loose(play := turn.play(), command.count)
    turn.report.result(card=drawn[0], cards=drawn)
    lead = (
        ("Cartas:" if len(drawn) > 1 else "Carta:") if drawer is None else f"{turn.sheet(drawer).name} saca"
    )
    note = faint(" (avulsa: a ordem do combate não muda)") * bool(play.fight)
    tell(turn, play, f"{lead} {title(' '.join(map(cards.shown, drawn)))}{note}")


def _known(turn: Turn, typed: str) -> str | None:
    names = turn.table.house.random_tables
    exact = (name for name in names if name_key(name) == name_key(typed))
    alike = (name for name in names if name_key(typed) in map(name_key, either_number(name)))
    return next(exact, None) or next(alike, None)


def _how_to_define(name: str) -> str:
    return f"Para criar: {quoted(f'tabela {name}: uma coisa, outra, mais outra')}."


def _table(turn: Turn, typed: str) -> tuple[str, RandomTable]:
    tables, name = turn.table.house.random_tables, _known(turn, typed)
    if not typed:
        if not tables:
            raise Refusal(f"A mesa ainda não tem tabelas aleatórias. {_how_to_define('Tesouro')}")
        name = turn.ask.choice("Qual tabela?", list(tables))
    if name is None:  # "tesouro" for a Tesouro do Dragão
        words = set(map(name_key, either_number(typed)))
        if begun := [one for one in tables if words.intersection(name_key(one).split())]:
            name = turn.ask.choice("Qual tabela?", begun)
    turn.report.understood(name=name or (typed := shortened(capitalised(typed))))
    if name is None:
        raise Refusal(f"A mesa ainda não tem a tabela {typed}. {_how_to_define(typed)}")
    return name, tables[name]


def _keep(turn: Turn, name: str, table: RandomTable | None) -> None:
    turn.table = turn.table.with_house(turn.table.house.with_random_table(name, table))


@handles(commands.DefineTable, "define_table", example="tabela Tesouro: 2d6 moedas, um anel, um mapa")
def define(turn: Turn, command: commands.DefineTable) -> None:
    old = _known(turn, command.name)
    turn.report.understood(name=(name := old or checked_title(command.name)))
    _keep(
        turn, name, table := table_rows.table_of(table_rows.pieces(command.rows, command.dice), command.dice)
    )
    hint = f"  {'Troquei a que havia. ' * bool(old)}Para sortear: {quoted(f'rola na tabela {name}')}."
    turn.report.tell(*wording.random_table(name, table), faint(hint))


@handles(commands.AddRows, "define_table", example="adiciona na tabela Tesouro: uma gema")
def add_rows(turn: Turn, command: commands.AddRows) -> None:
    name, table = _table(turn, command.name)
    if not table.is_a_list:
        raise Refusal(f"As faixas de {name} já ocupam todo o {table.dice}. Diga a tabela inteira de novo.")
    _keep(
        turn, name, table := from_list([*(row.text for row in table.rows), *table_rows.pieces(command.rows)])
    )
    turn.report.tell(*wording.random_table(name, table))


def _with_dice_rolled(turn: Turn, text: str) -> tuple[str, list[str]]:
    told, workings, reached = "", [], 0
    for start, end in table_rows.dice_in(text):
        if expression := turn.library.parser.read_formula(text[start:end]):
            rolled = rolling.roll(expression, turn.chance)
            told, reached = f"{told}{text[reached:start]}{number(rolled.total)}", end
            workings.append(working(rolled))
    return told + text[reached:], workings


@handles(commands.RollOnTable, "random_table", example="rola um tesouro")
def roll(turn: Turn, command: commands.RollOnTable) -> None:
    _check_count(command.times)
    if name_key(command.name) == name_key(NAMES) and not _known(turn, NAMES):
        draw_names.instead(turn, commands.DrawNames(command.times, ""))
        return
    name, table = _table(turn, command.name)
    if command.dice not in (None, table.dice):
        raise Refusal(f"A tabela {name} é de {table.dice}. Para sortear: {quoted(f'rola na tabela {name}')}.")
    results, lines = [], []
    for _ in range(command.times):
        rolled = rolling.roll(table.dice, turn.chance)
        text, workings = _with_dice_rolled(turn, table.row_at(rolled.total).text)
        results.append(text)
        lines.append(f"{name}: {title(text)} {faint('(' + '; '.join([working(rolled), *workings]) + ')')}")
    turn.report.result(results=results)
    turn.report.tell(*lines)
    turn.report.explain(*lines, "  A tabela é do grupo, e os dados dela não dão Ás.")


@handles(commands.ShowTables, "show_tables", example="tabelas aleatórias")
def show(turn: Turn, command: commands.ShowTables) -> None:
    if command.name:
        turn.report.tell(*wording.random_table(*_table(turn, command.name)))
        return
    tables = turn.table.house.random_tables
    turn.report.result(tables=list(tables))
    rows = [f"{title(name)} ({one.dice}, {counted(len(one.rows), 'linha')})" for name, one in tables.items()]
    turn.report.tell(
        *rows or [f"A mesa ainda não tem tabelas aleatórias. {_how_to_define('Tesouro')}"],
        faint(f"A de nomes já vem pronta: {quoted('me dá um nome de npc')}."),
    )


@handles(commands.DropTable, "define_table", example="apaga a tabela Tesouro")
def drop(turn: Turn, command: commands.DropTable) -> None:
    name, _ = _table(turn, command.name)
    _keep(turn, name, None)
    turn.report.tell(f"Apaguei a tabela {name}.")


@handles(commands.DrawNames, "random_name", example="me dá um nome de npc")
def draw_names(turn: Turn, command: commands.DrawNames) -> None:
    _check_count(command.count)
    if not command.gender and (own := _known(turn, NAMES)):
        roll.instead(turn, commands.RollOnTable(own, command.count))
        return
    lists = (names for gender, names in people_names.GIVEN.items() if command.gender in ("", gender))
    given, family = " ".join(lists).split(), people_names.FAMILY.split()
    names = [
        " ".join(left.pop(turn.chance.face(len(left)) - 1) for left in (given, family))
        for _ in range(command.count)
    ]
    turn.report.result(results=names)
    turn.report.tell(f"{'Nomes' if len(names) > 1 else 'Nome'}: {listed(map(title, names))}")
    turn.report.explain(*names, f"  É da minha lista. Uma tabela {NAMES} do grupo toma o lugar dela.")
