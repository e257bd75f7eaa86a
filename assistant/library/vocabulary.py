"""The catalog's names, as the grammar is handed them."""

from collections.abc import Iterable, Iterator
from typing import cast

from assistant.library.creature_words import creature_terms
from assistant.library.goods_words import goods_terms
from assistant.library.own_gear import short_names
from assistant.library.power_words import power_terms
from assistant.library.prop_words import affliction_terms
from assistant.wording.help import topics
from grammar.lexing.inflection import plurals
from grammar.lexing.lexicon import Term, word_lists
from grammar.lexing.scanner import name_key
from rules.catalog import entries as e
from rules.catalog.index import Catalog
from rules.d100.sheet import FORMULA_TARGETS, LEVEL
from rules.house import SETTINGS
from rules.names import Condition, Resource
from rules.records import replace

SHORTEST_PART = 2
_LISTED = {"EDGE": e.Edge, "HINDRANCE": e.Hindrance, "GEAR": e.Gear, "UNIQUE": e.UniqueSkill}
LINKS = frozenset(("a", "o", "as", "os", "um", "uma", "de", "do", "da", "dos", "das", "e", "eu"))


def trait_names(catalog: Catalog) -> list[tuple[str, str]]:
    """Each spelling of something that can be rolled, with its canonical name."""
    traits = (entry for entry in catalog.entries if isinstance(entry, e.Attribute | e.Skill | e.UniqueSkill))
    named = [(spelling, entry.name) for entry in traits for spelling in entry.names]
    short = [
        (spelling.replace("Conhecimento", "Conhec."), name)
        for spelling, name in named
        if "Conhecimento " in spelling
    ]
    return [(Resource.LUCK, Resource.LUCK), *named, *short]


def stat_names() -> list[tuple[str, str]]:
    """The same for the resources and figures of a sheet."""
    values = word_lists()["values"]
    kinds = (values[terminal] for terminal in ("LUCK", "BENE", "RESOURCE", "BURDEN", "FIGURE"))
    return [(spelling, name) for kind in kinds for name, spellings in kind.items() for spelling in spellings]


def catalog_terms(catalog: Catalog) -> Iterator[Term]:
    traits = [(spelling, name) for spelling, name in trait_names(catalog) if name_key(spelling) not in LINKS]
    featured = {entry.full_name for entry in catalog.entries} | {name for _, name in traits}
    yield from (
        replace(term, suggested=term.spelling in featured)
        for term in merged("TRAIT", (*traits, *rolled_as(catalog)))
    )
    broad = broad_skills(catalog)
    yield from merged("BROAD_SKILL", (pair for pair in traits if name_key(pair[0]) in broad), partial=True)
    yield from _scene_terms(catalog)
    yield from _gear_terms(catalog)
    yield from goods_terms()
    yield from _d100_terms(catalog)
    yield from power_terms(catalog)
    yield from creature_terms(catalog)
    yield from affliction_terms()
    for spelling, name in (*traits, *stat_names()):
        yield Term("FIELD", spelling, suggested=spelling == name)
    for ability in catalog.all(e.Ability):
        yield from (Term("GIFT", name, ability.name) for name in (ability.name, *ability.aliases))
    yield from (Term("EDGE_CHOICE", one, one) for edge in catalog.all(e.Edge) for one in edge.choices)
    yield from (Term("TOPIC", topic, suggested=True) for topic in topics())
    for entry in catalog.entries:
        terminals = ["ENTRY", *(name for name, kind in _LISTED.items() if isinstance(entry, kind))]
        for terminal in terminals:
            yield from (Term(terminal, name, suggested=name == entry.name) for name in entry.names)


def broad_skills(catalog: Catalog) -> set[str]:
    """The spellings of those that ask for an area."""
    skills = (one for one in catalog.entries if isinstance(one, e.Skill) and one.specialised)
    return {name_key(name) for one in skills for name in one.names}


def rolled_as(catalog: Catalog) -> list[tuple[str, str]]:
    """ "Escalar" stands for a trait together with a circumstance."""
    return [
        (spelling, name)
        for one in catalog.circumstances.values()
        for spelling in one.rolled_as
        for name in (one.trait, one.name)
    ]


def _scene_terms(catalog: Catalog) -> Iterator[Term]:
    options = [one for one in catalog.circumstances.values() if {"roll", "item"} & set(one.on)]
    spoken = [(spelling, one.name) for one in options for spelling in one.names]
    spoken += [(f"mirando {one.name}", one.name) for one in options if one.family == "local"]
    vague = [(spelling, one.name) for one in options for spelling in one.family_names]
    for term in merged("OPTION", (*spoken, *vague)):
        yield replace(term, suggested=term.spelling in catalog.circumstances)
    motives = {name_key(word) for words in word_lists()["values"]["MOTIVE"].values() for word in words}
    causes = merged("CAUSE", (pair for pair in spoken if name_key(pair[0]) not in motives))
    yield from (replace(term, suggested=False) for term in causes)
    for one in catalog.circumstances.values():
        if "character" in one.on:
            names = (*one.names, *(rule.english if (rule := catalog.get(e.Rule, one.name)) else ()))
            # A d100 character who is "inconsciente" is just that, so the handler maps such a word.
            own = (name for name in names if name.capitalize() not in word_lists()["states"]["adjectives"])
            yield from (Term("CONDITION", name, one.name, name == one.name) for name in own)
            # Said by itself, it is an order only because it means nothing to those who lack its hindrance.
            yield from (
                Term("SCENERY", name, one.name) for name in one.aliases if one.needs and "roll" in one.on
            )
    resources = {name for _, name in stat_names()}
    for entry in (*catalog.all(e.Edge), *catalog.all(e.Hindrance)):
        if entry.effects and entry.name not in resources and name_key(entry.name) not in LINKS:
            yield from (
                Term("PERK", name, (entry.name,), name == entry.name) for name in (entry.name, *entry.aliases)
            )


def _d100_terms(catalog: Catalog) -> Iterator[Term]:
    methods = [(spelling, one.name) for one in catalog.all(e.Recovery, "d100") for spelling in one.names]
    fasts = [("jejum", name) for _, name in methods if name.startswith("Jejum")]
    yield from merged("METHOD", (*methods, *fasts))
    yield from (
        Term("CONDITION", name, Condition.SURTO)
        for name in (Condition.SURTO, "surtado", "surtada", "surtando")
    )
    yield from (Term("CONDITION", name, Condition.HUNGRY) for name in (Condition.HUNGRY, "Fome"))
    yield from (Term("SETTING", name, name, suggested=True) for name in SETTINGS)
    attributes = [(spelling, one.name) for one in catalog.all(e.Attribute, "d100") for spelling in one.names]
    others = [
        (name, name)
        for name in (*FORMULA_TARGETS, LEVEL, Resource.LUCK, Resource.NEX, Resource.LOVE, Resource.RADIATION)
    ]
    yield from (
        Term("VARIABLE", spelling, name, spelling == name) for spelling, name in (*attributes, *others)
    )


def _gear_terms(catalog: Catalog) -> Iterator[Term]:
    """A whole name comes first among its meanings, and then all that it begins: "arco", "espada"."""
    whole, begun = [], []
    kinds = word_lists()["gear_kinds"]
    for item in catalog.all(e.Gear):
        name = item.same_item_as or item.name if isinstance(item, e.Weapon) else item.name
        whole += [(spelling, name) for spelling in item.names]
        starts = [start for spelling in (item.name, *item.aliases) for start in _beginnings(spelling)]
        starts += [word for word, groups in kinds.items() if item.group.startswith(tuple(groups))]
        starts += ["arma"] * isinstance(item, e.Weapon) + ["armadura"] * isinstance(item, e.Armor)
        begun += [(spelling, name) for start in starts for spelling in (start, *plurals(start))]
    attacks = (one for one in catalog.all(e.Ability) if one.skill)
    whole += [(spelling, one.name) for one in attacks for spelling in one.names]
    keys, titles = {name_key(spelling) for spelling, _ in whole}, {name for _, name in whole}
    for term in merged("THING", (*whole, *begun)):
        yield replace(term, suggested=term.spelling in titles, partial=name_key(term.spelling) not in keys)


def own_gear_terms(gear: Iterable[tuple[str, bool]], catalog: Catalog) -> Iterator[Term]:
    """One with figures of its own also answers to its head word, along with the catalog's of that word."""
    own = sorted(one for one in gear if not catalog.get(e.Gear, one[0]))
    whole = [(name, name) for name, _ in own]
    short = [(word, name) for name, has_figures in own if has_figures for word in (name, *short_names(name))]
    keys, titles = {name_key(word) for word, _ in short}, {name for name, _ in own}
    listed = [term for term in _gear_terms(catalog) if name_key(term.spelling) in keys] if short else []
    shared = [(term.spelling, name) for term in listed for name in cast(tuple[str, ...], term.value)]
    for term in merged("THING", (*whole, *shared, *short)):
        yield replace(term, suggested=term.spelling in titles)


def _beginnings(name: str) -> list[str]:
    words = name.split()
    ends = (end for end, word in enumerate(words, 1) if word.isalpha() and name_key(word) not in LINKS)
    return [" ".join(words[:end]) for end in ends if len(words[0]) > SHORTEST_PART]


def merged(terminal: str, named: Iterable[tuple[str, str]], partial: bool = False) -> Iterator[Term]:
    """One term for each spelling, whose value lists all that it may mean."""
    meanings: dict[str, tuple[dict[str, None], dict[str, None]]] = {}
    for spelling, name in named:
        spellings, names = meanings.setdefault(name_key(spelling), ({}, {}))
        spellings[spelling] = names[name] = None
    for (first, *others), names in meanings.values():
        yield Term(terminal, first, tuple(names), suggested=not partial, partial=partial)
        yield from (Term(terminal, one, tuple(names), partial=partial) for one in others if "-" in one)
