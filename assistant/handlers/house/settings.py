"""The group's own rules, by phrase and by file."""

from collections.abc import Iterable

from assistant.handlers import files, handles, who
from assistant.handlers.house import entries
from assistant.house import house_file
from assistant.text.names import numbered
from assistant.turn import Turn
from assistant.turn.access import ASKING, RULING
from assistant.wording import house as wording
from assistant.wording.common import capitalised, listed, shortened
from assistant.wording.dice import working
from assistant.wording.markup import faint, quoted, title
from grammar.commands.house import settings as commands
from grammar.names.finder import Finder, Match
from rules.d100.sheet import FORMULA_TARGETS, HIGHEST_VALUE
from rules.dice import rolling
from rules.dice.expression import filled, has_dice
from rules.house import EVERY_CLASS, OFF, ON, SETTINGS, SURTO_DICE, SWITCH, House, Origin, Setting
from rules.records import replace
from rules.refusal import Refusal

DEFAULT_FILE = "regras-da-casa.toml"


def worked_out(turn: Turn, owner: int, formula: str) -> tuple[int, str]:
    """A formula's value for a character, and its working."""
    if (expression := turn.library.parser.read_formula(formula)) is None:
        raise Refusal(f"Não entendi a fórmula da casa “{formula}”.")
    numbers = filled(expression, lambda name: who.known_value(turn, owner, name))
    rolled = rolling.roll(numbers, turn.chance)
    shown = str(expression).replace("*", "×").replace("/", "÷")
    return rolled.total, working(rolled) if has_dice(
        numbers
    ) or numbers == expression else f"{shown} = {rolled.total}"


def skill_names(turn: Turn, typed: Iterable[str]) -> tuple[str, ...]:
    names = list(typed)
    if valued := next((name for name in names if numbered(name)[1] is not None), None):
        raise Refusal(f"Aqui vão só os nomes das perícias, e “{shortened(valued)}” traz um valor.")
    return tuple(house_file.skill_name(turn.library, name) for name in names)


def with_base(house: House, skill: str, value: int) -> House:
    if value > HIGHEST_VALUE:
        raise Refusal(f"Um valor base vai de 0 a {HIGHEST_VALUE}.")
    return replace(house, skill_bases={**house.skill_bases, skill: value})


def _keep(turn: Turn, house: House, text: str) -> None:
    turn.table = turn.table.with_house(house)
    turn.report.tell(f"Regra da casa: {text}")


@handles(commands.ShowHouse, "house_rules", example="regras da casa", access=ASKING)
def show(turn: Turn, command: commands.ShowHouse) -> None:
    turn.report.result(settings={name: turn.table.house[one] for name, one in SETTINGS.items()})
    turn.report.tell(*wording.listing(turn.table.house))


def _value(turn: Turn, setting: Setting, typed: str) -> str:
    question = f"{setting.name} ({setting.meaning}): qual vale?"
    if not typed and not setting.options[0].isdigit():
        return turn.ask.choice(question, setting.options)
    switches = [("ligada", ON), ("desligada", OFF)] * (setting.options == SWITCH)
    found = Finder([*((one, one) for one in setting.options), *switches]).find(
        typed or str(turn.ask.number(question))
    )
    if not found or found.match > Match.PARTIAL or len(found.items) > 1:
        raise Refusal(f"{setting.name} pode ser {listed(setting.options, 'ou')}.")
    return found.items[0]


@handles(commands.SetRule, "house_rule", example="liga Dano de Sanidade", access=RULING)
def set_rule(turn: Turn, command: commands.SetRule) -> None:
    value = _value(turn, setting := SETTINGS[command.setting], command.value)
    heading = f"{setting.name} = {title(value)} {faint(f'({setting.meaning})')}."
    _keep(turn, turn.table.house.with_setting(setting, value), heading)
    turn.report.understood(setting=setting.name, value=value)


@handles(commands.SetFormula, "house_rule", example="fórmula de PE: COX / 5 + Nível", access=RULING)
def set_formula(turn: Turn, command: commands.SetFormula) -> None:
    if command.name not in FORMULA_TARGETS:
        raise Refusal(f"Só têm fórmula os atributos e {listed(FORMULA_TARGETS[-6:])}.")
    house = turn.table.house.with_formula(
        command.character_class or EVERY_CLASS, command.name, str(command.expression)
    )
    _keep(
        turn,
        house,
        f"{command.name} = {title(command.expression)}, "
        f"para {command.character_class or 'todas as classes'}.",
    )


@handles(commands.SetOrigin, "house_rule", example="nova origem Médico: QI * 3; Medicina", access=RULING)
def set_origin(turn: Turn, command: commands.SetOrigin) -> None:
    name, house = capitalised(command.name), turn.table.house
    origin = Origin(str(command.points), skill_names(turn, command.skills))
    _keep(turn, replace(house, origins={**house.origins, name: origin}), f"{wording.origin(name, origin)}.")


@handles(commands.SetBase, "house_rule", example="valor base de Medicina é 5", access=RULING)
def set_base(turn: Turn, command: commands.SetBase) -> None:
    (skill,) = skill_names(turn, [command.skill])
    _keep(
        turn, with_base(turn.table.house, skill, command.value), f"{skill} começa em {title(command.value)}."
    )


@handles(commands.SetRow, "house_rule", example="surto d9 4: foge gritando", access=RULING)
def set_row(turn: Turn, command: commands.SetRow) -> None:
    house, sides, number = turn.table.house, command.sides, command.number
    if sides is None:
        _keep(
            turn,
            replace(house, levels={**house.levels, number: command.text}),
            f"no nível {number}, {title(command.text)}",
        )
        return
    if sides not in SURTO_DICE or not 1 <= number <= sides:
        raise Refusal("As tabelas de surto são a do d9 (de 1 a 9) e a do d6 (de 1 a 6).", "rulebook")
    tables = {**house.surto_tables, sides: {**house.surto_tables.get(sides, {}), number: command.text}}
    _keep(
        turn, replace(house, surto_tables=tables), f"no surto, {number} no d{sides} é {title(command.text)}"
    )


@handles(commands.SaveHouse, "export", example="exporta as regras da casa")
def save(turn: Turn, command: commands.SaveHouse) -> None:
    turn.report.understood(path=(name := command.path or DEFAULT_FILE))
    files.write(turn, name, house_file.render(turn.table.house))
    turn.report.tell(f"Escrevi {name}. Preencha o arquivo e depois diga {quoted(f'importa {name}')}.")


def apply_file(turn: Turn, name: str, text: str) -> None:
    try:
        house = house_file.merged(turn.table.house, text, turn.library)
    except house_file.Mistake as mistake:
        raise Refusal(f"{name}, linha {mistake.line}: {mistake}. Nada mudou.") from None
    is_same = house == turn.table.house
    turn.report.tell(f"Li {name}{', e nada mudou' * is_same}. Para conferir: {quoted('regras da casa')}.")
    replacing = [
        one.name
        for one in house.content
        if one not in turn.catalog.own and turn.library.book.get(type(one), one.name)
    ]
    if replacing:
        turn.report.tell(faint(f"A versão da casa vale no lugar da do livro: {listed(replacing)}."))
    entries.adopt(turn, house)
