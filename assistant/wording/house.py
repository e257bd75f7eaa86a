"""The list of house rules."""

from collections.abc import Iterator

from assistant.wording.common import SYSTEMS, indented, listed
from assistant.wording.markup import faint, quoted, title
from rules.house import SETTINGS, House, Origin


def origin(name: str, one: Origin) -> str:
    return f"a origem {title(name)} dá {one.points} pontos, para {listed(one.skills or ['nenhuma perícia'])}"


def _supplied(house: House) -> Iterator[str]:
    for kind, formulas in house.formulas.items():
        yield f"Fórmulas ({kind}): {', '.join(f'{name} = {text}' for name, text in formulas.items())}"
    yield from (f"A{origin(name, one)[1:]}." for name, one in house.origins.items())
    if house.skill_bases:
        yield f"Valores base: {', '.join(f'{name} {base}' for name, base in house.skill_bases.items())}"
    for sides, rows in house.surto_tables.items():
        yield from (f"Surto, {face} no d{sides}: {text}" for face, text in sorted(rows.items()))
    yield from (f"“{name}” quer dizer “{meaning}”." for name, meaning in house.aliases.items())
    yield from (f"Nível {level}: {text}" for level, text in sorted(house.levels.items()))


def listing(house: House) -> list[str]:
    lines = []
    for system, heading in SYSTEMS.items():
        lines.append(title(heading))
        for one in (one for one in SETTINGS.values() if one.system == system):
            value = f"{title(house[one])} (o padrão é {one.options[0]})" if house.changes(one) else house[one]
            lines.append(f"  {one.name}: {value} {faint(f'· {one.meaning}')}")
    if supplied := list(_supplied(house)):
        lines += [title("Do grupo"), *indented(supplied)]
    ways = (
        f"{quoted('liga Evitar Surto')}, "
        f"{quoted('muda PE esgotado')} ou {quoted('exporta as regras da casa')}"
    )
    return [*lines, faint(f"Para mudar: {ways}.")]
