"""All that every table shares, prepared once a process and cached between runs."""

from functools import cache, cached_property
from pathlib import Path

import rules.catalog
from assistant import vocabulary
from assistant.cache import cached
from assistant.wording.help import HELP_FILE
from grammar import parser
from grammar.directives import DirectiveParser
from grammar.finder import Finder
from grammar.parser import Language, Parser
from rules.catalog.entries import Entry
from rules.catalog.index import Catalog, data_files


class Library:
    def __init__(self) -> None:
        catalog_code = sorted(Path(rules.catalog.__file__).parent.glob("*.py"))
        self._sources = [
            *data_files(),
            *catalog_code,
            *parser.source_files(),
            Path(vocabulary.__file__),
            HELP_FILE,
        ]
        self.catalog, language = cached("language", self._sources, _prepare)
        self.parser = Parser(language)

    @cached_property
    def directives(self) -> DirectiveParser:
        return DirectiveParser(self.parser.language)

    @cached_property
    def _finders(self) -> tuple[Finder[int], Finder[str]]:
        def prepare() -> tuple[Finder[int], Finder[str]]:
            entries = ((name, at) for at, entry in enumerate(self.catalog.entries) for name in entry.names)
            return Finder(entries), Finder((*vocabulary.trait_names(self.catalog), *vocabulary.stat_names()))

        return cached("finders", self._sources, prepare)

    @property
    def entries(self) -> Finder[int]:
        """Finds places in `catalog.entries`."""
        return self._finders[0]

    @property
    def fields(self) -> Finder[str]:
        """Finds the canonical names of a sheet's traits, resources and figures."""
        return self._finders[1]

    def entry(self, place: int) -> Entry:
        return self.catalog.entries[place]


def _prepare() -> tuple[Catalog, Language]:
    catalog = Catalog.load()
    return catalog, Language.compile(vocabulary.catalog_terms(catalog))


@cache
def library() -> Library:
    return Library()
