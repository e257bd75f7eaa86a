"""The names that the grammar is handed: the catalog's, and the table's own."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from assistant.wording.help import topics
from grammar.lexicon import Lexicon, Term, word_lists
from grammar.scanner import fold, name_key
from rules.catalog.entries import Attribute, Edge, Gear, Hindrance, Skill, UniqueSkill
from rules.catalog.index import Catalog
from rules.table import Table

SHORTEST_PART = 2
_LISTED = {"EDGE": Edge, "HINDRANCE": Hindrance, "GEAR": Gear, "UNIQUE": UniqueSkill}
_LINKS = frozenset(("a", "o", "as", "os", "um", "uma", "de", "do", "da", "dos", "das", "e", "eu"))


def trait_names(catalog: Catalog) -> list[tuple[str, str]]:
    """Each spelling of something that can be rolled, with its canonical name."""
    traits = (entry for entry in catalog.entries if isinstance(entry, Attribute | Skill | UniqueSkill))
    return [("Sorte", "Sorte"), *((spelling, entry.name) for entry in traits for spelling in entry.names)]


def stat_names() -> list[tuple[str, str]]:
    """The same for the resources and figures of a sheet."""
    values = word_lists()["values"]
    kinds = (values[terminal] for terminal in ("LUCK", "BENE", "RESOURCE", "BURDEN", "FIGURE"))
    return [(spelling, name) for kind in kinds for name, spellings in kind.items() for spelling in spellings]


def catalog_terms(catalog: Catalog) -> Iterator[Term]:
    traits = [(spelling, name) for spelling, name in trait_names(catalog) if name_key(spelling) not in _LINKS]
    featured = {entry.full_name for entry in catalog.entries} | {name for _, name in traits}
    yield from (term._replace(suggested=term.spelling in featured) for term in _merged("TRAIT", traits))
    for spelling, name in (*traits, *stat_names()):
        yield Term("FIELD", spelling, suggested=spelling == name)
    yield from (Term("TOPIC", topic, suggested=True) for topic in topics())
    for entry in catalog.entries:
        terminals = ["ENTRY", *(name for name, kind in _LISTED.items() if isinstance(entry, kind))]
        for terminal in terminals:
            yield from (Term(terminal, name, suggested=name == entry.name) for name in entry.names)


def _merged(terminal: str, named: Iterable[tuple[str, str]], partial: bool = False) -> Iterator[Term]:
    """One term for each spelling, whose value lists all that it may mean."""
    meanings: dict[str, tuple[str, dict[str, None]]] = {}
    for spelling, name in named:
        meanings.setdefault(name_key(spelling), (spelling, {}))[1][name] = None
    for spelling, names in meanings.values():
        yield Term(terminal, spelling, tuple(names), suggested=not partial, partial=partial)


def table_lexicon(table: Table, catalog: Catalog) -> Lexicon:
    people = tuple(sheet.name for _, sheet in table)
    traits = frozenset(trait for sheet in table.characters.values() for trait in sheet.traits)
    return _lexicon(people, traits, catalog)


@lru_cache(maxsize=8)
def _lexicon(people: tuple[str, ...], traits: frozenset[str], catalog: Catalog) -> Lexicon:
    whole = {name_key(name) for name in people}
    parts = [(part, name) for name in people for part in _parts(name) if name_key(part) not in whole]
    known = trait_names(catalog)
    own = [
        (spelling, trait)
        for trait in sorted(traits - {name for _, name in known})
        for spelling in _spellings(trait)
    ]
    # A table's own skill may be spelt like one of the catalog's, and then the word means either.
    own_keys = {name_key(spelling) for spelling, _ in own}
    namesakes = (
        [(spelling, name) for spelling, name in known if name_key(spelling) in own_keys] if own else []
    )
    return Lexicon(
        (
            *_merged("PERSON", ((name, name) for name in people)),
            *_merged("PERSON", parts, partial=True),
            *_merged("TRAIT", (*own, *namesakes)),
        )
    )


def _parts(name: str) -> Iterator[str]:
    """Each run of a name's words that could stand for it: "Zé" and "Pequeno", but not the 2 of "Goblin 2"."""
    words = name.split()
    yield from (name_key(word).replace(" ", "") for word in words if "'" in fold(word))
    for start in range(len(words)):
        for end in range(start + 1, len(words) + 1):
            first, last = name_key(words[start]), name_key(words[end - 1])
            if len(first) >= SHORTEST_PART and not first.isdigit() and last and not {first, last} & _LINKS:
                yield " ".join(words[start:end])


def speciality(trait: str) -> tuple[str, str]:
    """The two halves of "Ciências (Química)". The second is empty for a plain skill."""
    skill, _, rest = trait.partition("(")
    return skill.strip(), rest.rstrip(") ").strip()


def _spellings(trait: str) -> list[str]:
    return [trait, *filter(None, speciality(trait)[1:])]
