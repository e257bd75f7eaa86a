"""What is left to do in a guided creation."""

from collections.abc import Iterator

from assistant.wording.common import counted, listed
from assistant.wording.markup import faint, quoted, title
from rules.d100 import creation
from rules.d100.sheet import ATTRIBUTES, D100Sheet
from rules.house import House
from rules.names import Resource


def undone(sheet: D100Sheet) -> list[str]:
    assert sheet.draft
    left = creation.points_left(sheet, sheet.draft)
    found = {
        "escolher a origem": not sheet.origin,
        f"gastar {counted(left.origin + left.extra, 'ponto')} de perícia": left.origin + left.extra > 0,
        "escolher as Perícias Únicas": len(sheet.unique_skills) < creation.unique_skills_allowed(sheet),
    }
    return [text for text, is_so in found.items() if is_so]


def _next_step(sheet: D100Sheet, house: House) -> Iterator[str]:
    assert sheet.draft
    left = creation.points_left(sheet, sheet.draft)
    if missing := [name for name in (*ATTRIBUTES, Resource.LUCK) if sheet.value(name) is None]:
        yield f"Diga os valores, como em {quoted(f'{missing[0]} 55')}. Faltam {listed(missing)}."
    elif not sheet.origin:
        if sheet.draft.method == "Uniforme":
            yield f"Para mudar os valores de lugar: {quoted('troca CON com QI')}."
        known = f" A casa tem {listed(house.origins)}." if house.origins else ""
        example = quoted(f"origem {next(iter(house.origins), 'Artista')}")
        yield f"Diga a origem, que dá os pontos de perícia: {example}.{known}"
    elif left.origin + left.extra > 0:
        yield f"Diga o valor final de cada perícia, como em {quoted('Arremessar 45')}."
    elif len(sheet.unique_skills) < creation.unique_skills_allowed(sheet):
        yield f"Escolha duas das 11: {quoted('Perícias Únicas: Mira, Reação')}."
    else:
        yield f"Termine com {quoted('pronto')}."


def progress(sheet: D100Sheet, house: House) -> list[str]:
    assert sheet.draft
    left = creation.points_left(sheet, sheet.draft)
    extra = f" · extras {title(left.extra)}" if sheet.draft.extra else ""
    points = (
        f"Sobram: pontos de perícia {title(left.origin)}{extra} · perícias livres {title(left.free_skills)}"
    )
    return [*[points] * bool(sheet.origin), *map(faint, _next_step(sheet, house))]
