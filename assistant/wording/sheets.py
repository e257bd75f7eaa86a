"""Sheets, whole and in one line."""

from collections.abc import Iterable, Iterator, Sequence

from assistant.wording import gear as gear_wording
from assistant.wording import props, vehicles
from assistant.wording.common import SYSTEMS, amount_of, cited, counted, indented, number, sheet_of, signed
from assistant.wording.d100 import state
from assistant.wording.d100.fights import SIDES
from assistant.wording.markup import bad, faint, quoted, title
from grammar.lexing.scanner import fold, name_key
from rules.catalog.entries import Ability, Attribute, Special
from rules.catalog.index import Catalog
from rules.d100 import sheet as d100
from rules.d100.sheet import D100Sheet
from rules.house import House
from rules.names import Condition, Resource
from rules.records import replace
from rules.savage_worlds import injuries, weapons
from rules.savage_worlds.character import burdens, derived, races
from rules.savage_worlds.character import sheet as savage
from rules.savage_worlds.character.editing import RANKS, STATED
from rules.savage_worlds.character.modifiers import Modifier, amount, specials, total
from rules.savage_worlds.character.sheet import Injury, Lasting, SavageSheet
from rules.table import NO_HOUSE_RULES, Sheet

ROLES = {"player": "Carta Selvagem", "villain": "Carta Selvagem do Mestre", "extra": "Extra"}
_ALLIES = {"villain": "Carta Selvagem aliada", "extra": "Extra aliado"}
_ALWAYS_SHOWN = (
    Resource.BENES,
    Resource.WOUNDS,
    Resource.FATIGUE,
    Resource.MONEY,
    Resource.LUCK,
    Resource.INSPIRATION,
    Resource.STRESS,
    *d100.POOLS,
)


def _section(heading: str, items: Iterable[object]) -> list[str]:
    text = ", ".join(map(str, items))
    return [f"{faint(f'{heading}:')} {text}"] if text else []


def shown_ceiling(sheet: Sheet, resource: str) -> int | None:
    """Sorte's is the same for everybody, so it is left out."""
    return sheet.ceiling(resource) if isinstance(sheet, D100Sheet) and resource != Resource.LUCK else None


def level_of(sheet: Sheet, resource: str) -> str:
    """A resource's value, with its ceiling where it has one."""
    if resource == Resource.MONEY:
        return amount_of(resource, sheet.amount(resource))
    return state.level_of(sheet, resource) if isinstance(sheet, D100Sheet) else str(sheet.amount(resource))


def _resources(sheet: Sheet, names: Sequence[str]) -> list[str]:
    known = (name for name in names if isinstance(sheet, SavageSheet) or name in sheet.resources)
    return [
        f"{name} {level_of(sheet, name)}" for name in known if name in _ALWAYS_SHOWN or sheet.amount(name)
    ]


def figure(sheet: SavageSheet, name: str, catalog: Catalog) -> str:
    armor = total(derived.armor(sheet, catalog)) if name == "Resistência" else 0
    return f"{name} {total(derived.FIGURES[name](sheet, catalog))}{f' ({armor})' if armor else ''}"


def breakdown(parts: Sequence[Modifier]) -> str:
    return "  ".join(str(part.value) if part.label == "base" else signed(part) for part in parts)


def rating(sheet: Sheet, trait: str, catalog: Catalog) -> str:
    """As it is rolled now, and as it usually is if that differs."""
    written = (races.with_racial_dice(sheet, catalog) if isinstance(sheet, SavageSheet) else sheet).traits[
        trait
    ]
    now = burdens.current_die(sheet, catalog, trait) if isinstance(sheet, SavageSheet) else written
    return f"{trait} {now}{'' if now == written else f' (era {written})'}"


def as_written(sheet: SavageSheet, trait: str, catalog: Catalog) -> str:
    """A die that was just noted, and what the race makes of it."""
    written, born = sheet.traits[trait], races.with_racial_dice(sheet, catalog).traits[trait]
    return f"{trait} {written}{f' ({born} com a raça)' * (born != written)}"


def below_the_race(sheet: SavageSheet, trait: str, catalog: Catalog) -> str:
    return f"Ficou {rating(sheet, trait, catalog)}, que é o mínimo da raça {sheet.race}."


def role(sheet: SavageSheet) -> str:
    return _ALLIES.get(sheet.role, ROLES[sheet.role]) if sheet.is_ally else ROLES[sheet.role]


def _is_the_masters(sheet: SavageSheet) -> bool:
    """Such a sheet shows what a fight needs, and no accounts."""
    return sheet.role != "player" and sheet.origin != "draft"


def whole(sheet: Sheet, catalog: Catalog, name: str = "", house: House = NO_HOUSE_RULES) -> list[str]:
    if isinstance(sheet, SavageSheet) and sheet.vehicle:
        return vehicles.sheet_lines(sheet, catalog, name or sheet.name)
    if isinstance(sheet, SavageSheet):
        lines, kinds = [*_savage(sheet, catalog)], [sheet.race, role(sheet)]
        kinds += [sheet.rank] * (sheet.rank != RANKS[0] or not _is_the_masters(sheet))
        kinds += [counted(len(sheet.advances), "Progresso")] * bool(sheet.advances)
        kinds += ["em criação"] * (sheet.origin == "draft")
    else:
        lines, kinds = [*_d100(sheet, house)], [SIDES[sheet.side], sheet.character_class, sheet.origin]
        kinds += [f"nível {sheet.level}"] * (sheet.level > 1) + ["em criação"] * bool(sheet.draft)
    concept = _section("Conceito", filter(None, [sheet.concept]))
    heading = " · ".join(filter(None, (title(name or sheet.name), SYSTEMS[sheet.system], *kinds)))
    states = _section("Estado", map(bad, props.states(sheet.conditions, sheet.ongoing)))
    return [heading, *indented([*concept, *lines, *states])]


def _defences(sheet: SavageSheet) -> list[str]:
    """Each is left out until the trait behind it is known."""
    sources = {"Aparar": "Lutar", "Resistência": "Vigor"}
    return [name for name, trait in sources.items() if sheet.knows(trait)]


def _savage(sheet: SavageSheet, catalog: Catalog) -> Iterator[str]:
    attributes = [entry.name for entry in catalog.all(Attribute)]
    skills = sorted(sheet.traits.keys() - set(attributes), key=fold)
    yield from _section(
        "Atributos", (rating(sheet, one, catalog) for one in attributes if one in sheet.traits)
    )
    yield from _section("Perícias", (rating(sheet, one, catalog) for one in skills))
    yield from _section("Sem perícia", sheet.untrained)
    size = ["Tamanho"] if total(derived.size(sheet, catalog)) else []
    yield " · ".join(figure(sheet, name, catalog) for name in ("Movimentação", *_defences(sheet), *size))
    is_brief = _is_the_masters(sheet)
    yield from filter(None, [" · ".join(_resources(sheet, _worth_showing(sheet, catalog)))])
    if not is_brief and (powers := amount(sheet, catalog, "powers")):
        yield f"Poderes conhecidos {powers} · máximo de {derived.most_power_points(sheet, catalog)} PP"
    yield from _section("Vantagens", sheet.edges)
    yield from _section("Complicações", sheet.hindrances)
    yield from _section("Lesões", map(injury, sheet.health.injuries))
    yield from _section("Por ora", (f"{name} {die}" for name, die in sheet.picked_up.items()))
    yield from _section("Modificadores", map(lasting, sheet.lasting))
    yield from _section("Em efeito", in_effect(sheet))
    yield from _section("Sob comando", sheet.orders)
    yield from _section("Poderes", sheet.powers)
    for heading, picks in gear_wording.by_place(sheet).items():
        yield from _section(heading, gear_wording.counted(picks, catalog, always=is_brief))
    yield from _section(
        "Munição",
        (f"{name} {left}/{most}" for name, (left, most) in weapons.ammunition(sheet, catalog).items()),
    )
    weight = burdens.weight(sheet, catalog)
    if weight and sheet.knows("Força") and (not is_brief or burdens.weight_penalty(sheet, catalog)):
        load = f"{number(round(weight, 2))} de {burdens.load_limit(sheet, catalog)} kg"
        yield from _section("Carga", [load, *map(signed, burdens.weight_penalty(sheet, catalog))])
    yield from _bulleted("Habilidades Especiais", abilities(sheet, catalog, explained=is_brief))
    yield from _bulleted("Notas", sheet.notes)
    if sheet.growing:
        yield faint("O que ainda não está aqui, eu pergunto quando você rolar.")


def _worth_showing(sheet: SavageSheet, catalog: Catalog) -> Sequence[str]:
    if not _is_the_masters(sheet):
        return savage.RESOURCES
    is_untouched = sheet.amount(Resource.MONEY) == derived.starting_money(sheet, catalog)
    always = (Resource.BENES, Resource.WOUNDS) if sheet.wild_card else ()
    held = (name for name in savage.RESOURCES if sheet.amount(name) or name in always)
    return [name for name in held if not (name == Resource.MONEY and is_untouched)]


def in_effect(sheet: SavageSheet) -> list[str]:
    return [one.name for one in sheet.in_effect]


def special(one: Special, ability: Ability, explained: bool = True) -> str:
    """An attack is shown with its damage, even where that is the usual one."""
    name, gist = str(replace(one, damage=one.damage or ability.damage)), ability.summary.partition(". ")[0]
    return f"{name}: {gist.rstrip('.')}." if explained and gist else name


def abilities(sheet: SavageSheet, catalog: Catalog, explained: bool = False) -> list[str]:
    """Those that take effect, each in its printed words if it came with any, and then the other texts."""
    held, texts, lines = specials(sheet, catalog), list(sheet.abilities), []
    for one, ability in held:
        names = tuple(f"{name_key(name)} " for name in ability.names)
        own = [text for text in texts if f"{name_key(text.partition(':')[0])} ".startswith(names)]
        if len(own) == 1 == sum(other.name == one.name for other, _ in held) and _is_plain(own[0], ability):
            texts.remove(own[0])
            lines.append(f"{special(one, ability, explained=False)}:{own[0].partition(':')[2]}")
        else:
            lines.append(special(one, ability, explained and not own))
    return [*lines, *texts]


def _is_plain(text: str, ability: Ability) -> bool:
    """Whether all that it adds to the ability's name and figure comes after a colon."""
    label, colon, _ = text.partition(":")
    words = " ".join(word for word in name_key(label).split() if not word.isdigit())
    return bool(colon) and words in map(name_key, ability.names)


def lasting(one: Lasting) -> str:
    where = one.trait or {**{str(stat): name for name, stat in STATED.items()}, "damage": "dano"}.get(
        one.stat, ""
    )
    return (
        f"{one.value:+} {one.name}{f' em {where}' * bool(where)}{f' ({one.rounds} rod.)' * bool(one.rounds)}"
    )


def injury(one: Injury) -> str:
    return injuries.described(one) + ("" if one.lasts == "forever" else " (temporária)")


def _bulleted(heading: str, texts: Sequence[str]) -> list[str]:
    return [faint(f"{heading}:"), *indented(f"• {text}" for text in texts)] if texts else []


def _d100(sheet: D100Sheet, house: House) -> Iterator[str]:
    yield from state.traits(sheet, house)
    yield from _section("Perícias Únicas", sheet.unique_skills)
    luck = [f"Sorte {state.thresholds(sheet.amount(Resource.LUCK), house)}"] * (
        Resource.LUCK in sheet.resources
    )
    radiation = [state.sv(sheet)] * bool(sheet.sv_tenths)
    radiation += [f"Mutação de nível {sheet.mutation_level}"] * bool(sheet.mutation_level)
    pools = _resources(sheet, (*d100.POOLS, *d100.FREE_FIELDS, Resource.MONEY))
    yield from filter(None, map(" · ".join, (pools, [*luck, *_resources(sheet, d100.COUNTERS), *radiation])))
    yield from _section("Dano", (f"{arm.name} {arm.damage}" for arm in sheet.arms))
    yield from state.burdens(sheet, house)
    yield from _section("Equipamento", gear_wording.tallied(sheet.gear))


def explanation(sheet: Sheet, catalog: Catalog) -> list[str]:
    if isinstance(sheet, D100Sheet):
        return []  # it has no derived figures
    names = ("Movimentação", "Aparar", "Resistência")
    sums = (
        f"{figure(sheet, name, catalog)} = {breakdown(derived.FIGURES[name](sheet, catalog))}"
        for name in names
    )
    return [f"As contas da {sheet_of(sheet.name)}:", *indented(sums)]


def incapacitation(before: SavageSheet, after: SavageSheet) -> list[str]:
    """A line for a character who has just fallen or got up."""
    was_out, is_out = (Condition.INCAPACITATED in sheet.conditions for sheet in (before, after))
    by_fatigue = before.fatigue != after.fatigue
    if was_out == is_out:
        return []
    if was_out:
        text = f"{after.name} sai da Incapacitação."
    elif after.vehicle:
        return [cited(f"{bad('Perda total')}: {after.name} não anda mais.", "general")]
    elif by_fatigue:
        text = f"{bad(Condition.INCAPACITATED)}: é o terceiro nível de Fadiga."
    elif after.wild_card:
        text = f"{bad(Condition.INCAPACITATED)}: são mais Ferimentos do que aguenta."
    else:
        text = f"{bad(Condition.INCAPACITATED)}: um Extra cai com um Ferimento."
    return [cited(text, "general" if by_fatigue else "rulebook")]


def harm(sheet: SavageSheet) -> list[str]:
    suffered = (name for name in (Resource.WOUNDS, Resource.FATIGUE) if sheet.amount(name))
    return [f"{name} {sheet.amount(name)}" for name in suffered]


def in_plain_sight(sheet: Sheet) -> list[str]:
    """What the replies have told of a foe."""
    if Condition.INCAPACITATED in sheet.conditions:
        return [one for one in sheet.conditions if one != Condition.SHAKEN]
    return [*sheet.conditions, *(harm(sheet) if isinstance(sheet, SavageSheet) else ())]


def status(sheet: Sheet, catalog: Catalog) -> list[str]:
    """What matters in the middle of a scene, most urgent first."""
    if isinstance(sheet, D100Sheet):
        return [
            *props.states(sheet.conditions, sheet.ongoing),
            *_resources(
                sheet,
                (
                    Resource.LUCK,
                    Resource.LIFE,
                    Resource.SANITY,
                    Resource.STRESS,
                    Resource.PE,
                    Resource.PM,
                    Resource.PC,
                ),
            ),
        ]
    benes = _resources(sheet, [Resource.BENES]) if sheet.wild_card or sheet.amount(Resource.BENES) else []
    benes += [f"PP {points}"] if (points := sheet.power_points) else []
    defences = (figure(sheet, name, catalog) for name in _defences(sheet))
    return [*props.states(sheet.conditions, sheet.ongoing), *benes, *harm(sheet), *defences]


def against_the_rules(faults: Iterable[str]) -> str:
    anyway = f"Se o Mestre permitir: {quoted('pronto mesmo assim')}."
    return "\n".join(["A ficha ainda não segue as regras de criação:", *indented([*faults, anyway])])
