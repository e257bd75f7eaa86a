"""A table's own words: its characters, their groups and whatever is on their sheets."""

import functools
from collections import Counter
from collections.abc import Container, Iterable, Iterator
from typing import NamedTuple, cast

from assistant.library.creature_words import race_forms
from assistant.library.goods_words import own_goods_terms
from assistant.library.power_words import own_power_terms
from assistant.library.prepared import Prepared
from assistant.library.prop_words import prop_names, prop_terms
from assistant.library.vocabulary import (
    LINKS,
    SHORTEST_PART,
    broad_skills,
    catalog_terms,
    merged,
    own_gear_terms,
    rolled_as,
    trait_names,
)
from assistant.text.names import numbered, speciality
from grammar.lexing.inflection import number_words, plurals
from grammar.lexing.lexicon import Lexicon, Term, word_lists
from grammar.lexing.scanner import fold, name_key
from grammar.lexing.spelling import frequency, is_common
from rules.catalog import entries as e
from rules.catalog.index import Catalog
from rules.d100.damage import NAMELESS
from rules.d100.sheet import D100Sheet
from rules.names import Side
from rules.records import replace
from rules.savage_worlds.character.sheet import SavageSheet
from rules.table import Table

SHORTEST_CLIPPING, LONGEST_CLIPPING = 3, 5  # letters
VIEWS = 4  # the game master's names and the players', each before and after a change
_LETTER_WORDS = frozenset("acdehkmnopqsx")  # before a number, these already say something: "d6", "c 2"
_THOSE_LEFT = ("os que sobraram", "os que restaram", "os que sobreviveram")
_AMONG = {"PERSON": ("um dos", "uma das", "num dos", "numa das"), "GROUP": ("cada um dos", "cada uma das")}
_EVERY = ("todos os", "todas as")
_A_FOE = {"criatura": "a", "bicho": "o"}
_SIDE_NAMES: dict[Side, tuple[str, ...]] = {
    "allies": ("aliados",),
    "foes": ("inimigos", "adversários", "oponentes", "monstros", "criaturas", "bichos", *_THOSE_LEFT),
}
_PLAYERS = ("jogadores", "personagens", "heróis", "investigadores", "pjs")
_HEADCOUNTS = {
    2: ("os dois", "as duas", "ambos", "ambas"),
    3: ("os três", "as três"),
    4: ("os quatro", "as quatro"),
    5: ("os cinco", "as cinco"),
}


class _Names(NamedTuple):
    """All that a table's words depend on."""

    people: tuple[str, ...]
    sides: tuple[Side, ...]
    foes: tuple[str, ...]  # those who stand, if any does
    party: tuple[str, ...]  # that a mere count may name
    concepts: tuple[tuple[str, str], ...]
    traits: frozenset[str]
    gear: frozenset[tuple[str, bool]]  # and whether it has figures of its own
    goods: frozenset[str]
    lasting: frozenset[str]
    powers: frozenset[str]
    templates: tuple[str, ...]
    props: tuple[tuple[str, ...], ...]


def _words_for_a_car(sheet: SavageSheet) -> tuple[str, ...]:
    key = name_key(sheet.name)
    if not sheet.vehicle or sheet.vehicle.skill != "Dirigir" or "moto" in key:
        return ()
    return ("carro", "sedan") if key == "seda" else ("carro",)


def _names_on(table: Table, catalog: Catalog, sealed: Container[int]) -> _Names:
    sheets, sides = [sheet for _, sheet in table], tuple(table.side_of(who) for who, _ in table)
    readable = [sheet for who, sheet in table if who not in sealed] if sealed else sheets
    savage = [sheet for sheet in readable if isinstance(sheet, SavageSheet)]
    d100 = [sheet for sheet in readable if isinstance(sheet, D100Sheet)]
    players = tuple(sheet.name for sheet, side in zip(sheets, sides, strict=True) if side == "players")
    group_sizes = Counter(sheet.group for sheet in savage if sheet.group)
    foes = [
        who for who, sheet in table if table.side_of(who) == "foes" and not getattr(sheet, "vehicle", None)
    ]
    foes = [*filter(table.stands, foes)] or foes
    return _Names(
        people=tuple(sheet.name for sheet in sheets),
        sides=sides,
        foes=tuple(table.characters[who].name for who in foes),
        party=() if len(players) in group_sizes.values() else players,  # "os dois" may be two Extras
        concepts=(
            *((sheet.concept, sheet.name) for sheet in readable if sheet.concept),
            *((sheet.race, sheet.name) for sheet in savage if sheet.race),
            *(("veículo", sheet.name) for sheet in savage if sheet.vehicle),
            *((word, sheet.name) for sheet in savage for word in _words_for_a_car(sheet)),
        ),
        traits=frozenset(trait for sheet in readable for trait in sheet.traits).union(
            table.house.skill_bases
        ),
        gear=frozenset(
            (pick.name, pick.profile is not None) for sheet in savage for pick in sheet.gear
        ).union((arm.name, True) for sheet in d100 for arm in sheet.arms if arm.name not in NAMELESS),
        goods=frozenset(name for sheet in d100 for name in sheet.gear),
        lasting=frozenset(one.name for sheet in savage for one in sheet.lasting),
        powers=frozenset(
            name for sheet in savage for pick in sheet.powers for name in (pick.name, pick.note)
        ),
        templates=tuple(sheet.name for sheet in table.templates.values()),
        props=prop_names(table, catalog),
    )


class TableNames:
    """They are worked out again only when a name on the table has changed."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._lexicon = functools.lru_cache(VIEWS)(
            functools.partial(_lexicon, catalog, _house_terms(catalog))
        )

    def __call__(self, table: Table, sealed: Container[int] = ()) -> Lexicon:
        """Of a `sealed` sheet, only the name."""
        return self._lexicon(_names_on(table, self._catalog, sealed))


def _house_terms(catalog: Catalog) -> tuple[Term, ...]:
    """A spelling that the book shares, such as "espada", keeps the book's meanings too."""
    if not catalog.own:
        return ()

    def spellings(entries: Iterable[e.Entry]) -> set[tuple[str, str]]:
        return {(term.terminal, name_key(term.spelling)) for term in catalog_terms(Catalog(entries))}

    new = spellings(catalog.own) - spellings(())
    return (
        *(term for term in catalog_terms(catalog) if (term.terminal, name_key(term.spelling)) in new),
        *(Term("OWN_ENTRY", one.name, one.name, suggested=True) for one in catalog.own),
    )


def _creature_terms(templates: tuple[str, ...], people: tuple[str, ...]) -> Iterator[Term]:
    """What may be brought in: a template, or else more of somebody who is at the table."""
    names = {name_key(name): name for name in (*(numbered(one)[0] for one in people), *templates)}
    for name in templates:
        yield from (Term("TEMPLATE", form, name, form == name) for form in (name, *plurals(name)))
    parts = [(part, name) for name in templates for part in _parts(name) if name_key(part) not in names]
    for named, partial in (([(name, name) for name in names.values()], False), (parts, True)):
        many = [(form, name) for spelling, name in named for form in plurals(spelling) if form != spelling]
        for forms, is_plural in ((named, False), (many, True)):
            for term in merged("CREATURE", forms, partial):
                yield replace(term, value=(cast(tuple[str, ...], term.value), is_plural))


def _people_terms(catalog: Catalog, names: _Names) -> Iterator[Term]:
    people, party = names.people, names.party
    whole = {name_key(name) for name in people}
    parts = [(part, name) for name in people for part in _parts(name) if name_key(part) not in whole]
    if names.concepts:
        taken = {*whole, *(name_key(spelling) for spelling, _ in (*parts, *trait_names(catalog)))}
        races = (
            (form, name)
            for concept, name in names.concepts
            if (race := catalog.get(e.Race, concept))
            for form in race_forms(race)
            if not form.endswith("s")
        )
        parts += [pair for pair in _by_concept((*names.concepts, *races)) if name_key(pair[0]) not in taken]
    if names.foes:
        taken = {*whole, *(name_key(spelling) for spelling, _ in parts)}
        words = [word for word in _A_FOE if word not in taken]
        # With no article, "bicho" is also said to a friend.
        words = words if len(names.foes) == 1 else [f"{_A_FOE[word]} {word}" for word in words]
        parts += [(word, foe) for word in words for foe in names.foes]
    yield from merged("PERSON", ((name, name) for name in people))
    yield from merged("PERSON", (*parts, *_clipped(people)), partial=True)
    yield from _group_terms(people)
    yield from _side_terms(people, names.sides)
    players = tuple(name for name, side in zip(people, names.sides, strict=True) if side == "players")
    for count in _HEADCOUNTS.get(len(players), ())[:1]:
        yield from (Term("GROUP", f"{count.split()[-1]} {noun}", players) for noun in _PLAYERS)
    yield from (Term("GROUP", words, party) for words in _HEADCOUNTS.get(len(party), ()))
    yield from (Term("BARE_GROUP", words.split()[-1], party) for words in _HEADCOUNTS.get(len(party), ())[:2])


def _trait_terms(catalog: Catalog, traits: frozenset[str]) -> Iterator[Term]:
    known = trait_names(catalog)
    unlisted = sorted(traits - {name for _, name in known})
    own = [(spelling, trait) for trait in unlisted for spelling in _spellings(trait)]
    # A table's own skill may be spelt like one of the catalog's, and then the word means either.
    own_keys = {name_key(spelling) for spelling, _ in own}
    namesakes = (
        [pair for pair in (*known, *rolled_as(catalog)) if name_key(pair[0]) in own_keys] if own else []
    )
    narrowed = {skill for skill, area in map(speciality, traits) if area}
    broad = [(skill, skill) for skill in sorted(narrowed) if name_key(skill) not in broad_skills(catalog)]
    yield from merged("BROAD_SKILL", broad, partial=True)
    yield from merged("TRAIT", (*own, *namesakes))


def _lexicon(catalog: Catalog, house_terms: tuple[Term, ...], names: _Names) -> Lexicon:
    goods = names.goods.union(name for name, has_figures in names.gear if not has_figures)
    return Lexicon(
        (
            *_people_terms(catalog, names),
            *_creature_terms(names.templates, names.people),
            *house_terms,
            *prop_terms(*names.props),
            *own_power_terms(names.powers, catalog),
            *(Term("LASTING", name, name, suggested=True) for name in sorted(names.lasting)),
            *_trait_terms(catalog, names.traits),
            *own_gear_terms(names.gear, catalog),
            *own_goods_terms(goods, catalog),
        )
    )


@Prepared
def numbers() -> list[tuple[str, int]]:
    """So that a table with a group need not read the word files."""
    return list(number_words(word_lists()["numbers"]))


def _group_terms(people: tuple[str, ...]) -> Iterator[Term]:
    groups: dict[str, list[tuple[int, str]]] = {}
    for name in people:
        stem, number = numbered(name)
        groups.setdefault(stem, []).append((number or 1, name))
    # "Ataca o 2": the tagger takes a bare number for somebody only after an article.
    by_number = ((str(number), name) for name in people if (number := numbered(name)[1]))
    yield from merged("PERSON", by_number, partial=True)
    for stem, members in groups.items():
        if any(name != stem for _, name in members):
            names, many = tuple(name for _, name in members), plurals(stem)
            yield from (Term("MEMBERS", spelling, tuple(members)) for spelling in (stem, *many))
            for short in _short_forms(stem, groups):
                yield Term("MEMBERS", short, tuple(members), partial=True)
            head = stem.partition(" ")[0]  # "aranha 2" is Aranha Gigante 2
            if head != stem and sum(one.partition(" ")[0] == head for one in groups) == 1:
                yield from (
                    Term("MEMBERS", one, tuple(members), partial=True) for one in (head, *plurals(head))
                )
                crowd = (*plurals(head), *(f"{every} {plurals(head)[0]}" for every in _EVERY))
                yield from (Term("GROUP", one, names, partial=True) for one in crowd)
            for number, name in members:
                yield from (Term("PERSON", f"{number}{mark} {stem}", (name,)) for mark in "ºª°")
            yield from (Term("GROUP", spelling, names, spelling == many[0]) for spelling in many)
            for terminal, leads in _AMONG.items():
                yield from (Term(terminal, f"{lead} {many[0]}", names, partial=True) for lead in leads)
            counts = [word for word, value in numbers() if value == len(names)]
            for spelling in (
                f"cada {stem}",
                *(f"{count} {many[0]}" for count in (*_EVERY, len(names), *counts)),
            ):
                yield Term("GROUP", spelling, names)


def _side_terms(people: tuple[str, ...], sides: tuple[Side, ...]) -> Iterator[Term]:
    taken = {name_key(form) for name in people for form in plurals(numbered(name)[0])}
    for side, spellings in _SIDE_NAMES.items():
        if names := tuple(name for name, own in zip(people, sides, strict=True) if own == side):
            free = [one for one in spellings if name_key(one) not in taken]
            counted = [
                f"{count.split()[-1]} {one}" for count in _HEADCOUNTS.get(len(names), ())[:2] for one in free
            ]
            yield from (Term("GROUP", one, names) for one in (*free, *counted))


def _short_forms(stem: str, stems: Iterable[str]) -> Iterator[str]:
    """The "g" of "g1" and the "gob" of "gob 2", unless it is a word or begins another name too."""
    key, others = name_key(stem), [name_key(one) for one in stems if one != stem]
    for short in dict.fromkeys((key[:1], key[:3], key[:4])):
        is_a_word = short in _LETTER_WORDS if len(short) == 1 else is_common(short)
        is_shared = any(one.startswith(short) for one in others)
        if short.isalpha() and short != key and not (is_a_word or is_shared):
            yield short


def _parts(name: str) -> Iterator[str]:
    """Each run of a name's words that could stand for it: "Zé" and "Pequeno", but not the 2 of "Goblin 2"."""
    words = name.replace("-", " ").split()
    yield from (name_key(word).replace(" ", "") for word in words if "'" in fold(word))
    for start in range(len(words)):
        for end in range(start + 1, len(words) + 1):
            first, last = name_key(words[start]), name_key(words[end - 1])
            if len(first) >= SHORTEST_PART and not first.isdigit() and last and not {first, last} & LINKS:
                yield " ".join(words[start:end])


def _clipped(people: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    """The "Bru" and "Brun" of Brunhilda, unless it is a word or begins another name too."""
    keys = [word for name in people for word in name_key(name).split()]
    for name in (one for one in people if not numbered(one)[1]):
        first = name_key(name).partition(" ")[0]
        for short in (
            first[:size] for size in range(SHORTEST_CLIPPING, min(len(first) - 1, LONGEST_CLIPPING + 1))
        ):
            if not frequency(short) and sum(key.startswith(short) for key in keys) == 1:
                yield short, name


def _by_concept(concepts: Iterable[tuple[str, str]]) -> list[tuple[str, str]]:
    """ "A maga" names a character, as long as there is only one."""
    bearers: dict[str, set[str]] = {}
    for concept, name in concepts:
        words = concept.partition(",")[0].split()
        for key in map(name_key, (*words[:1], " ".join(words))):
            bearers.setdefault(key, set()).add(name)
    sole = ((key, *names) for key, names in bearers.items() if len(names) == 1)
    return [(key, name) for key, name in sole if len(key) > SHORTEST_PART and key[0].isalpha()]


def _spellings(trait: str) -> list[str]:
    return [trait, *filter(None, speciality(trait)[1:])]
