import pytest

from rules.catalog.entries import Edge
from rules.dice.chance import Chance
from rules.records import replace
from rules.savage_worlds import actions
from rules.savage_worlds.actions import Situation
from rules.savage_worlds.character import burdens, derived, editing, resources
from rules.savage_worlds.character.modifiers import total
from rules.savage_worlds.character.sheet import Die, Pick
from rules.savage_worlds.state.play import Play


def roll_trait(sheet, trait, catalog, chance):
    actions.roll_plain(play := Play(catalog, chance, {1: sheet}), 1, trait, Situation())
    return play.deeds[1].roll


def on_roll(sheet, catalog, trait):
    return burdens.on_roll(sheet, catalog, frozenset(burdens.trait_tags(sheet, catalog, trait)))


@pytest.fixture
def make(catalog):
    def sheet(role="player", edges=(), hindrances=(), gear=(), **traits):
        blank = editing.new_sheet("Caio", role, catalog)
        return replace(
            blank,
            traits={
                **blank.traits,
                **{name: die if isinstance(die, Die) else Die(die) for name, die in traits.items()},
            },
            edges=tuple(map(Pick, edges)),
            hindrances=tuple(Pick(*pair) for pair in hindrances),
            gear=tuple(map(Pick, gear)),
        )

    return sheet


def fixed(**faces):
    chance = Chance(0)
    chance.queue_faces({int(die[1:]): queue for die, queue in faces.items()})
    return chance


@pytest.mark.parametrize(("sides", "rate"), [(4, 0.625), (6, 0.75), (8, 0.8125), (10, 0.85), (12, 0.875)])
def test_a_wild_card_succeeds_at_the_known_rate(make, catalog, sides, rate):
    sheet, chance = make(Lutar=sides), Chance(sides)
    successes = sum(roll_trait(sheet, "Lutar", catalog, chance).success for _ in range(3000))
    assert successes / 3000 == pytest.approx(rate, abs=0.025)


def test_a_one_after_an_ace_is_not_a_natural_one(make, catalog):
    roll = roll_trait(make(Lutar=8), "Lutar", catalog, fixed(d8=[8, 1], d6=[1]))
    assert (roll.total, roll.critical_failure) == (9, False)


def test_a_bonus_above_d12_counts_on_either_die(make, catalog):
    assert roll_trait(make(Força=Die(12, 2)), "Força", catalog, fixed(d12=[2], d6=[5])).total == 7


@pytest.mark.parametrize(
    ("edges", "penalty"),
    [([], -5), (["Nervos de Aço"], -4), (["Nervos de Aço", "Nervos de Aço Aprimorado"], -3)],
)
def test_wounds_are_capped_before_they_are_ignored_and_fatigue_adds(make, catalog, edges, penalty):
    sheet = resources.change(
        resources.change(make(edges=edges), "Ferimentos", 3, catalog), "Fadiga", 2, catalog
    )
    assert total(on_roll(sheet, catalog, "Perceber")) == penalty


@pytest.mark.parametrize(("severity", "penalty"), [("Menor", -1), ("Maior", -2)])
def test_an_effect_follows_severity_and_trait(make, catalog, severity, penalty):
    sheet = make(hindrances=[("Feio", severity)])
    assert [total(on_roll(sheet, catalog, trait)) for trait in ("Persuadir", "Lutar")] == [penalty, 0]


@pytest.mark.parametrize(
    ("figure", "options", "value"),
    [
        ("Aparar", {}, 2),
        ("Aparar", {"Lutar": Die(12, 2)}, 9),
        ("Aparar", {"Lutar": 8, "edges": ["Bloquear", "Bloquear Aprimorado"]}, 8),
        ("Aparar", {"Lutar": 8, "gear": ["Rapieira", "Rapieira"]}, 7),
        ("Aparar", {"Lutar": 8, "gear": ["Rapieira", "Rapieira"], "edges": ["Ambidestro"]}, 8),
        ("Aparar", {"Lutar": 8, "gear": ["Escudo Médio", "Machado Grande"]}, 7),
        ("Resistência", {"Vigor": 8, "edges": ["Brigão", "Pugilista", "Musculoso"]}, 9),
        ("Resistência", {"Vigor": 6, "hindrances": [("Pequeno", "Menor")]}, 4),
        ("Armadura", {"gear": ["Camisa de Cota de Malha", "Jaqueta de Couro Grosso", "Elmo Pesado"]}, 4),
        ("Armadura", {"gear": ["Barda de Placas"]}, 0),
        ("Movimentação", {"gear": ["Corselete de Bronze", "Calças de Couro Grosso"]}, 3),
        ("Movimentação", {"Força": 8, "gear": ["Camisa de Cota de Malha", "Jaqueta de Couro Grosso"]}, 5),
        ("Movimentação", {"Força": 6, "gear": ["Corselete de Bronze"], "edges": ["Soldado"]}, 6),
        ("Movimentação", {"gear": ["Traje Antibombas"]}, 1),
    ],
)
def test_derived_figures(make, catalog, figure, options, value):
    assert total(derived.FIGURES[figure](make(**options), catalog)) == value


def test_heavy_armor_hinders_agility_and_its_skills_only(make, catalog):
    sheet = make(gear=["Corselete de Bronze"])
    assert [total(on_roll(sheet, catalog, trait)) for trait in ("Agilidade", "Lutar", "Perceber")] == [
        -2,
        -2,
        0,
    ]


@pytest.mark.parametrize(
    ("options", "benes"),
    [
        ({"edges": ["Sorte", "Sorte Grande"]}, 5),
        ({"hindrances": [("Má Sorte", "Maior")]}, 2),
        ({"role": "villain"}, 2),
        ({"role": "extra", "edges": ["Sorte"]}, 0),
    ],
)
def test_starting_benes(make, catalog, options, benes):
    assert derived.starting_benes(make(**options), catalog) == benes


@pytest.mark.parametrize(
    ("role", "resource", "bearable"),
    [("player", "Ferimentos", 3), ("extra", "Ferimentos", 0), ("player", "Fadiga", 2)],
)
def test_one_level_too_many_incapacitates_until_one_is_lost(make, catalog, role, resource, bearable):
    standing = resources.change(make(role), resource, bearable, catalog)
    fallen = resources.change(standing, resource, 1, catalog)
    assert (standing.conditions, fallen.conditions) == ((), ("Incapacitado",))
    assert resources.change(fallen, resource, -1, catalog).conditions == ()


def test_unmet_requirements_are_named(make, catalog):
    edge = catalog.get(Edge, "Estrategista")
    assert editing.unmet_requirements(make(Astúcia=8), edge) == [
        "Estágio Experiente",
        "Conhecimento Batalha d6",
        "Comando",
    ]
