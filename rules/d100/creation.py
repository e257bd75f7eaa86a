"""The creation rules: rolled attributes, and skill points from an origin."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.d100.sheet import ATTRIBUTES, NEVER_TRAINED, D100Sheet, Draft, with_value
from rules.dice.chance import Chance
from rules.names import Resource
from rules.records import replace
from rules.refusal import Refusal

CLASSLESS = "Sem Classe"
CLASSES = ("Marcial", "Erudita", "Místico", "Anomalia", CLASSLESS)
CLASSLESS_FORMULA = "(2d6+5)*5"
FREE_SKILLS = 2
UNIQUE_SKILLS = 2
ANOMALY_BONUSES = (5, 3, 1)


def roll_luck(chance: Chance) -> tuple[int, int]:
    """The die, and the Sorte that it gives."""
    face = chance.face(100)
    return face, face % 100


def swapped(sheet: D100Sheet, draft: Draft, one: str, other: str) -> D100Sheet:
    if not {one, other} <= set(ATTRIBUTES) & sheet.traits.keys():
        raise Refusal("Só os nove atributos trocam de lugar entre si.", "house")
    if draft.method == "Aleatório":
        raise Refusal("No método Aleatório, os valores ficam na ordem em que saíram.", "rulebook")
    return replace(sheet, traits={**sheet.traits, one: sheet.traits[other], other: sheet.traits[one]})


def placed(sheet: D100Sheet, draft: Draft, attribute: str, value: int) -> D100Sheet:
    """A rolled value moves there, preferably from an attribute that the player has not settled."""
    if not draft.method or sheet.traits.get(attribute) == value:
        sheet = with_value(sheet, attribute, value)
    elif holders := [name for name in ATTRIBUTES if sheet.traits[name] == value]:
        sheet = swapped(sheet, draft, attribute, min(holders, key=lambda name: name in draft.placed))
    else:
        values = ", ".join(map(str, sorted((sheet.traits[name] for name in ATTRIBUTES), reverse=True)))
        raise Refusal(f"O {value} não está entre os valores rolados: {values}.", "rulebook")
    return replace(sheet, draft=replace(draft, placed=tuple(dict.fromkeys((*draft.placed, attribute)))))


class Points(NamedTuple):
    origin: int  # left
    extra: int
    free_skills: int


def _free_picks(draft: Draft) -> list[str]:
    return [name for name in draft.bases if not draft.is_of_origin(name)][:FREE_SKILLS]


def points_left(sheet: D100Sheet, draft: Draft) -> Points:
    """The extra points pay for whatever the origin's cannot."""
    spent = {name: sheet.traits[name] - base for name, base in draft.bases.items()}
    picks = _free_picks(draft)
    of_origin = min(
        sum(n for name, n in spent.items() if draft.is_of_origin(name) or name in picks), draft.points
    )
    return Points(
        draft.points - of_origin, draft.extra - sum(spent.values()) + of_origin, FREE_SKILLS - len(picks)
    )


def allow_skill(sheet: D100Sheet, skill: str) -> None:
    if skill in NEVER_TRAINED:
        raise Refusal(
            f"{skill} não recebe pontos de perícia.", "rulebook" if skill in (Resource.NEX, "SV") else "house"
        )
    if not sheet.origin:
        raise Refusal(
            "Os pontos de perícia vêm da origem. Diga antes qual é, como em “origem Artista”.", "rulebook"
        )


def trained(sheet: D100Sheet, draft: Draft, skill: str, base: int, value: int) -> D100Sheet:
    allow_skill(sheet, skill)
    if value < base:
        raise Refusal(f"{skill} já começa em {base}, o seu valor base.", "rulebook")
    before = points_left(sheet, draft)
    bases = {name: one for name, one in {**draft.bases, skill: base}.items() if name != skill or value > base}
    draft = replace(draft, bases=bases)
    sheet = replace(with_value(sheet, skill, value), draft=draft)
    is_outside = value > base and not draft.is_of_origin(skill) and skill not in _free_picks(draft)
    if is_outside and not draft.extra:
        raise Refusal(
            f"Fora da origem cabem {FREE_SKILLS} perícias, e já são {' e '.join(_free_picks(draft))}.",
            "rulebook",
        )
    if (left := points_left(sheet, draft)).extra < min(before.extra, 0):
        raise Refusal(f"Faltam {-left.extra} pontos para {skill} {value}.", "rulebook")
    best = max((one for name, one in sheet.traits.items() if draft.is_of_origin(name)), default=0)
    if is_outside and value > best:
        raise Refusal(
            f"Os pontos extras não levam {skill} acima das perícias da origem ({best}).", "rulebook"
        )
    return sheet


def unique_skills_allowed(sheet: D100Sheet) -> int:
    return 0 if sheet.character_class == CLASSLESS else UNIQUE_SKILLS


def breaches(sheet: D100Sheet) -> Iterator[str]:
    if missing := [name for name in (*ATTRIBUTES, Resource.LUCK) if sheet.value(name) is None]:
        yield f"Falta o valor de {', '.join(missing)}."
    if len(sheet.unique_skills) > (allowed := unique_skills_allowed(sheet)):
        yield f"São só {allowed} Perícias Únicas." if allowed else "Sem classe, não há Perícias Únicas."
    if sheet.draft and (left := points_left(sheet, sheet.draft).extra) < 0:
        yield f"As perícias gastam {-left} pontos a mais do que há."
