"""All that tables share, prepared once a process and cached between runs, and each table's view of it."""

from functools import cache, cached_property, lru_cache
from pathlib import Path

import rules.catalog
import rules.house
from assistant.library import vocabulary
from assistant.library.prepared import cached
from assistant.wording.help import HELP_FILES, examples
from grammar import parser
from grammar.directives import DirectiveParser
from grammar.lexing.lexicon import Lexicon
from grammar.lexing.scanner import name_key
from grammar.names.finder import Finder
from grammar.parser import Language, Parser
from rules.catalog.entries import Entry
from rules.catalog.index import Catalog, data_files
from rules.house import House
from rules.savage_worlds.character.printings import revised_edges


def _sources() -> list[Path]:
    catalog_code = sorted(Path(rules.catalog.__file__).parent.glob("*.py"))
    modules = (Path(vocabulary.__file__), Path(rules.house.__file__))
    return [*data_files(), *catalog_code, *parser.source_files(), *modules, *HELP_FILES]


class Library:
    def __init__(self, catalog: Catalog, parser: Parser, printed: "Library | None" = None) -> None:
        self.catalog, self.parser, self._printed = catalog, parser, printed
        self._latest: tuple[object, Library] | None = None

    def under(self, house: House) -> "Library":
        """With the house's own entries and settings."""
        if self._printed:
            return self._printed.under(house)
        if not (house.settings or house.content):
            return self
        key = (house.settings, house.content)
        if not self._latest or self._latest[0] != key:
            catalog = self.catalog.amended(revised_edges(self.catalog, house), *key)
            self._latest = key, Library(catalog, self.parser, self)
        return self._latest[1]

    @property
    def book(self) -> Catalog:
        """With no house rule."""
        return (self._printed or self).catalog

    @cached_property
    def directives(self) -> DirectiveParser:
        return DirectiveParser(self.parser.language)

    @cached_property
    def _finders(self) -> tuple[Finder[int], Finder[str]]:
        def prepare() -> tuple[Finder[int], Finder[str]]:
            entries = ((name, at) for at, entry in enumerate(self.catalog.entries) for name in entry.names)
            fields = (*vocabulary.trait_names(self.catalog), *vocabulary.stat_names())
            return Finder(entries), Finder(fields)

        def prepare_whole() -> tuple[Finder[int], Finder[str]]:
            finders = prepare()
            _ = finders[0].recall  # made now, to be cached with the rest
            return finders

        if self._printed is None:
            return cached("finders", _sources(), prepare_whole)
        return prepare() if self.catalog.own else self._printed._finders

    @property
    def entries(self) -> Finder[int]:
        """Finds places in `catalog.entries`."""
        return self._finders[0]

    @property
    def fields(self) -> Finder[str]:
        """Finds the canonical names of a sheet's traits, resources and figures."""
        return self._finders[1]

    def is_playable(self, example: str, names: Lexicon) -> bool:
        if example in (self._printed or self)._examples_about_nobody:
            return True
        return not names.known.isdisjoint(name_key(example).split()) and _is_playable(
            self.parser, example, names
        )

    @cached_property
    def _examples_about_nobody(self) -> set[str]:
        nobody = Lexicon(())
        return cached(
            "examples",
            _sources(),
            lambda: {one for one in examples() if _is_playable(self.parser, one, nobody)},
        )

    def entry(self, place: int) -> Entry:
        return self.catalog.entries[place]


@lru_cache(maxsize=256)
def _is_playable(parser: Parser, example: str, names: Lexicon) -> bool:
    return bool(parser.read(example, names, strictly=True).readings)


def _prepare() -> tuple[Catalog, Language]:
    catalog = Catalog.load()
    return catalog, Language.compile(vocabulary.catalog_terms(catalog))


@cache
def library() -> Library:
    catalog, language = cached("language", _sources(), _prepare)
    return Library(catalog, Parser(language))
