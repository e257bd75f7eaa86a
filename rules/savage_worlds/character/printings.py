"""The edges that the fifth printing revised, for the groups that play by it."""

from collections.abc import Iterator

from rules import house
from rules.catalog.effects import Effect, Limit
from rules.catalog.entries import Edge
from rules.catalog.index import Catalog
from rules.records import replace

_SWEEPS = (
    Effect("roll", -2, when=("said", "melee"), unless=("Duas Mãos",)),
    Effect("sweeps", when=("said", "melee")),
)


def revised_edges(catalog: Catalog, rules: house.House) -> Iterator[Edge]:
    def revised(name: str, summary: str, *effects: Effect) -> Edge:
        edge = catalog.get(Edge, name)
        assert edge
        return replace(
            edge, summary=summary, effects=effects, notes=(), source="house", limit=Limit(1, "round")
        )

    if rules.changes(house.FRENZY):
        dice = Effect("trait_dice", 2, traits=("Lutar",), when=("said",))
        yield revised(
            "Frenesi Aprimorado", "Uma vez por turno, um ataque seu rola três dados de Lutar.", dice
        )
    if rules.changes(house.SWEEP):
        summary = "Um só ataque vale contra todos ao seu alcance{}, com -2 se a arma não for de duas mãos."
        yield revised("Varredura", summary.format(""), *_SWEEPS)
        yield revised("Varredura Aprimorada", summary.format(", menos os aliados"), *_SWEEPS)
