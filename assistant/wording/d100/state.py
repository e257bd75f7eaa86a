"""What changes on a d100 sheet, and the sheet itself."""

from collections.abc import Iterator

from assistant.wording.common import cited, columns, counted, listed, number
from assistant.wording.d100.levels import verdict
from assistant.wording.markup import bad, faint, good, quoted, title
from rules import house as settings
from rules.catalog.entries import Rule
from rules.catalog.index import Catalog
from rules.d100 import growth
from rules.d100.check import d30_target
from rules.d100.sheet import ATTRIBUTES, D100Sheet, Surto
from rules.d100.stress import NUMBERS, Strain
from rules.house import House
from rules.names import Resource


def level_of(sheet: D100Sheet, resource: str) -> str:
    """Sorte's ceiling is the same for everybody, so it is left out."""
    ceiling = None if resource == Resource.LUCK else sheet.ceiling(resource)
    return f"{sheet.amount(resource)}{'' if ceiling is None else f'/{ceiling}'}"


def sv(sheet: D100Sheet) -> str:
    return f"SV {number(sheet.sv_tenths / 10)}"


def changes(before: D100Sheet, after: D100Sheet) -> list[str]:
    found = [bad(name) for name in after.conditions if name not in before.conditions]
    found += [good(f"fim de {name}") for name in before.conditions if name not in after.conditions]
    found += [
        f"{name} {level_of(before, name)} → {title(level_of(after, name))}"
        for name in after.resources
        if level_of(before, name) != level_of(after, name)
    ]
    return [f"{after.name}: {faint(' · ').join(found)}"] if found else []


def surto(one: Surto, house: House) -> str:
    rows = (
        (sides, face, house.surto_tables.get(sides, {}).get(face))
        for sides, face in ((9, one.d9), (6, one.d6))
    )
    return " · ".join(f"d{sides} [{face}]{f' {text}' if text else ''}" for sides, face, text in rows)


def numbers_owed(sheet: D100Sheet) -> list[str]:
    if (owed := sheet.numbers_owed) < 1:
        return []
    free = next((one for one in (17, *NUMBERS) if one not in sheet.stress_numbers), 17)
    return [
        f"Falta escolher {counted(owed, 'número')} de Estresse, de 2 a 29: "
        f"{quoted(f'{sheet.name} escolhe o {free}')}."
    ]


def strain(sheet: D100Sheet, what: Strain, house: House) -> list[str]:
    lines = [
        cited(
            f"Vontade {test.difficulty}, para evitar: d100 contra {test.target} → {verdict(test)}", "rulebook"
        )
        for test in what.resisted
    ]
    lines += [f"{bad('Surto!')} O Estresse passou do limite: {surto(one, house)}" for one in what.surtos]
    if what.surtos:
        if not house.surto_tables:
            lines.append(
                cited("O Mestre decide o efeito, pois o livro não traz as tabelas de surto.", "house")
            )
        lines.append(faint(f"Se alguém por perto ajudar: {quoted(f'acalmo {sheet.name}')}."))
    elif what.gained and sheet.stress_capacity is None:
        lines.append(faint("Sem a Conexão na ficha, não sei qual é o limite de Estresse."))
    return lines + (numbers_owed(sheet) if what.gained else [])


def mutation(sheet: D100Sheet, catalog: Catalog) -> str:
    rule = catalog.get(Rule, "Níveis de Mutação", "d100")
    assert rule
    assert rule.table
    if not sheet.mutation_level:
        return cited("Não há mais mutação.", "house")
    return cited(
        f"Mutação de {title(f'nível {sheet.mutation_level}')}. "
        f"{rule.table.rows[sheet.mutation_level - 1][-1]}.",
        "rulebook",
    )


def marks(sheet: D100Sheet, trait: str) -> str:
    if trait in growth.due(sheet):
        return f"{good(f'{trait} pode melhorar')}: {quoted(f'{sheet.name} rola a melhoria de {trait}')}."
    return f"Marcas em {trait}: {sheet.marks.get(trait, 0)} de {growth.marks_needed(trait)}."


def thresholds(value: int, house: House) -> str:
    hard, impossible = (value // int(house[one]) for one in (settings.HARD, settings.IMPOSSIBLE))
    return f"{value} {faint(f'{hard}/{impossible}/{d30_target(value)}')}"


def traits(sheet: D100Sheet, house: House) -> Iterator[str]:
    def cells(names: list[str]) -> list[str]:
        return [f"{name} {thresholds(sheet.value(name) or 0, house)}" for name in names]

    attributes = cells([name for name in ATTRIBUTES if name in sheet.traits])
    skills = cells(sorted(sheet.traits.keys() - set(ATTRIBUTES)))
    if attributes or skills:
        yield faint("Cada valor vem com os limites: difícil (Ótimo) / impossível (Extremo) / d30")
    yield from columns([[*attributes, "", ""][at : at + 3] for at in range(0, len(attributes), 3)])
    if skills:
        yield f"{faint('Perícias:')} {', '.join(skills)}"


def burdens(sheet: D100Sheet, house: House) -> Iterator[str]:
    if sheet.stress_numbers:
        yield f"{faint('Números de Estresse:')} {listed(sorted(sheet.stress_numbers))}"
    yield from numbers_owed(sheet)
    yield from (f"{faint('Surto:')} {surto(one, house)}" for one in sheet.surtos)
    yield from (marks(sheet, trait) for trait in sheet.marks)
