"""Tables that play turns without calling them, and say less than a sheet would."""

import pytest


@pytest.mark.parametrize(
    ("line", "condition"),
    [("Ana mira", "Mirando"), ("Ana faz um ataque selvagem no Goblin 1", "Vulnerável")],
)
def test_a_turn_played_early_is_not_the_next_one(last_in_order, line, condition):
    last_in_order.do(line)
    last_in_order.do("nova rodada")
    assert last_in_order.has("Ana", condition)
    last_in_order.do("nova rodada")
    assert not last_in_order.has("Ana", condition)


def test_a_defence_made_early_lasts_until_the_next_action(last_in_order):
    last_in_order.do("Ana se defende")
    last_in_order.do("@cartas 6P 7P 8P KE 9P")
    last_in_order.do("nova rodada")
    assert last_in_order.has("Ana", "Defendendo")
    last_in_order.do("Ana provoca o Ogro")
    assert not last_in_order.has("Ana", "Defendendo")


def test_the_turn_passes_over_the_fallen_when_the_rest_give_up(sw):
    sw.do("@cartas KP 3P 4P 5P AE")
    sw.do("iniciativa")
    sw.do("Goblin 1 leva 20 de dano")
    sw.do("os goblins se rendem")
    assert "Vez de Ana" in sw.last.text


def test_a_chase_goes_on_with_the_skill_that_it_was_run_with(sw):
    sw.do("Ana tem Dirigir d8")
    sw.do("Ogro tem Dirigir d6")
    sw.do("começa uma perseguição: Ogro na carta 4, Ana na carta 1, Bruno na carta 1")
    sw.do("Ana manobra com Dirigir")
    traits = [sw.do(f"{name} manobra")["trait"] for name in ("Ana", "Ogro", "Bruno")]
    assert traits == ["Dirigir", "Dirigir", "Atletismo"]


def test_a_foe_made_a_wild_card_is_still_a_foe(sw):
    sw.do("Goblin 1 é carta selvagem")
    sheet = sw.sheet("Goblin 1")
    assert (sheet["side"], sheet["wild_card"]) == ("foes", True)


@pytest.mark.parametrize(
    ("line", "is_enchanted"),
    [
        ("Ana veste colete, armadura +2", False),
        ("Ana veste uma armadura de couro +2", False),
        ("Ana veste uma cota de malha +1", True),
    ],
)
def test_armor_said_with_its_own_figure_is_not_enchanted(sw, line, is_enchanted):
    sw.do(line)
    assert ("Encanto" in sw.last.text) == is_enchanted


def test_power_points_are_asked_of_whoever_has_them(sw):
    sw.do("crie Ilka: carta selvagem; Conjurar d8; Pontos de Poder 15")
    sw.do("Ana rola Perceber")
    assert sw.do("quantos pp sobraram?")["actor"] == "Ilka"


@pytest.mark.parametrize(
    ("line", "entry"),
    [("qual é a penalidade por alcance longo?", "Distância"), ("como funciona manter um poder?", "Duração")],
)
def test_a_rule_is_found_by_the_tables_word_for_it(mixed, line, entry):
    assert mixed.do(line)["entry"] == entry


@pytest.mark.parametrize("weapon", ["faca 1d6", "garras 1d6+1"])
def test_a_rating_does_not_count_what_follows_its_comma(empty, weapon):
    empty.do(f"cria Rita: vida 10, esquiva 25, {weapon}")
    assert "Esquiva 25" in empty.last.text
    assert "25 ×" not in empty.last.text


@pytest.mark.parametrize("skill", ["Esquiva", "Primeiros Socorros"])
def test_a_d100_skill_of_any_name_keeps_its_consequence(d100, skill):
    d100.do(f"Doom ganha a perícia {skill} 30")
    d100.do(f"Doom testa {skill}, senão perde 3 de vida", "d100=80")
    assert d100.resource("Doom", "Vida") == 17


def test_a_bleeding_may_be_ended_twice_in_a_line(d100):
    d100.do("Doom está sangrando")
    d100.do("Luna estanca o Doom, ele para de sangrar")
    assert not d100.has("Doom", "Sangrando")


def test_a_d100_gun_needs_no_reloading(d100):
    assert "ganha 6 balas" in d100.nothing("Doom recarrega o revólver", "refused").text


def test_running_to_do_something_is_no_d100_test(d100):
    d100.do("Luna corre pro Doom e rola QI")
    assert [one["trait"] for one in d100.last.actions] == ["QI"]


def test_an_argument_and_its_roll_are_one(sw):
    sw.do("começa um conflito social da Ana contra o Ogro")
    sw.do("Ana argumenta, persuadir contra o espírito do Ogro")
    assert len(sw.last.actions) == 1


def test_a_conflict_between_two_invents_no_third(empty):
    for name in ("Helena", "Volkov"):
        empty.do(f"crie {name}: carta selvagem; Espírito d8; Persuadir d8")
    empty.do("começa um conflito social entre a Helena e o Volkov")
    assert "Volkov" in empty.nothing("Helena argumenta", "question").options


def test_her_power_points_are_the_casters(sw):
    sw.do("crie Ysolde: carta selvagem; Conjurar d8; Pontos de Poder 15; Poderes: Raio")
    sw.do("entra 1 zumbi")
    sw.do("Ysolde lança raio no zumbi")
    assert sw.do("quantos pp ela tem?")["actor"] == "Ysolde"


def test_money_for_him_does_not_go_to_her(sw):
    sw.do("Bruno rola Perceber")
    sw.do("Ana rola Furtividade")
    sw.nothing("Bruno dá 20 reais pra ele", "question")


def test_a_task_begun_without_cards_starts_no_fight(sw):
    sw.do("tarefa dramática: 20 marcadores em 4 rodadas")
    sw.do("Ana rola Atletismo", "d4=2 d6=2")
    assert sorted(sw.do("próxima rodada")["order"]) == ["Ana", "Bruno", "Zé Pequeno"]


def test_a_dodge_is_no_weapon(empty):
    empty.do("enfermeiro: vida 12, ca 11, luta 45, esquiva 20, dano 1d6")
    assert "Dano: Golpe 1d6" in empty.last.text
    assert "Esquiva 20" in empty.last.text


def test_an_armed_newcomer_with_no_sanity_is_a_foe(d100):
    d100.do("Doom testa QI")
    d100.do("Enfermeiro: Vida 12, CA 10, Luta 45, bisturi 1d6")
    assert d100.sheet("Enfermeiro")["side"] == "foes"
