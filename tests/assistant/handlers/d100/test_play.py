import pytest


def fails(player, line="testo QI"):
    assert not player.do(line, "d100=70")["success"]


def test_the_sheet_shows_every_threshold(d100):
    d100.do("ficha")
    assert "QI 56 28/11/16" in d100.last.text


def test_a_failure_offers_only_what_is_open(d100):
    fails(d100)
    assert all(
        part in d100.last.text for part in ("gasto 14 de Sorte", "42, Ótimo", "forço", "uso Inspiração")
    )
    assert "Extremo" not in d100.last.text.splitlines()[2]
    for line in ("começa a batalha", "Doom perde 2 de Inspiração", "Doom perde 40 de Sorte"):
        d100.do(line)
    fails(d100)
    assert len(d100.last.text.splitlines()) == 2


@pytest.mark.parametrize(
    ("line", "dice"), [("testo QI", "d100=20"), ("testo QI", "d100=97"), ("testo Sorte", "d100=70")]
)
def test_only_an_ordinary_failure_is_pushed(d100, line, dice):
    d100.do(line, dice)
    d100.nothing("forço", "refused")


def test_a_battle_bars_pushing_until_it_ends(d100):
    d100.do("começa a batalha")
    fails(d100)
    d100.nothing("forço", "refused")
    d100.do("fim da batalha")
    fails(d100)
    assert d100.do("forço", "d100=10")["success"]


def test_a_pushed_disaster_is_one_point_of_stress(d100):
    fails(d100)
    d100.do("forço", "d100=99")
    assert d100.resource("Doom", "Estresse") == 1


@pytest.mark.parametrize("second_chance", ["uso Inspiração", "gasto 4 de Sorte"])
def test_a_second_chance_takes_back_the_stress_and_its_surto(d100, second_chance):
    d100.do("ganho 6 de Estresse")
    fails(d100)
    d100.do("forço", "d100=60")
    assert d100.has("Doom", "Surto")
    d100.do(second_chance, "d100=10")
    assert (d100.has("Doom", "Surto"), d100.resource("Doom", "Estresse")) == (False, 6)


def test_luck_never_lowers_a_d30(d100):
    d100.do("testo Química no d30", "d30=25")
    d100.nothing("gasto 7 de Sorte", "refused")


@pytest.mark.parametrize(("faces", "passes"), [("1,1", False), ("1,2", True)])
def test_coins_cost_the_same_win_or_lose(d100, faces, passes):
    assert d100.do("uso 2 de Inspiração, coroa", f"d2={faces}")["success"] is passes
    assert (d100.resource("Doom", "Sorte"), d100.resource("Doom", "Inspiração")) == (25, 0)


def test_a_unique_skill_with_no_target_is_judged_once_it_has_one(d100):
    assert "success" not in d100.do("rolo Mira", "d30=9,14")
    assert not d100.do("era DT 15")["success"]


def test_stress_numbers_are_distinct_and_one_a_point(d100):
    d100.do("ganho 2 de Estresse")
    d100.do("escolho o 5")
    for line in ("escolho o 5", "escolho o 1", "escolho 6 e 7"):
        d100.nothing(line, "refused")
    d100.do("9")
    d100.do("perco 1 de Estresse")
    assert d100.sheet("Doom")["stress_numbers"] == [5]


@pytest.mark.parametrize(("stress", "left"), [(2, 0), (3, 3)])
def test_a_long_rest_clears_less_than_half(d100, stress, left):
    d100.do(f"ganho {stress} de Estresse")
    d100.do("faço um descanso longo")
    assert d100.resource("Doom", "Estresse") == left


def test_only_another_can_calm_a_surto(d100):
    d100.do("Luna ganha 4 de Estresse")
    d100.nothing("Luna acalma Luna", "refused")
    d100.do("Doom ajuda a Luna")
    assert (d100.has("Luna", "Surto"), d100.resource("Luna", "Estresse")) == (False, 3)


def test_the_three_optional_stress_rules(d100):
    for line in (
        "Luna ganha 3 de Estresse",
        "liga Dano de Sanidade",
        "liga Evitar Estresse",
        "liga Evitar Surto",
    ):
        d100.do(line)
    assert d100.do("Luna perde 10 de Sanidade")["value"] == 27
    d100.do("Luna ganha 2 de Estresse", "d100=46,47,18")
    assert not d100.has("Luna", "Surto")
    d100.do("Luna ganha 1 de Estresse", "d100=47,19")
    assert d100.has("Luna", "Surto")


def test_a_surcharge_past_the_next_pool_is_overdrawn(d100):
    d100.do("gasto 18 PC pagando com PM", "d6=5")
    resources = d100.sheet("Doom")["resources"]
    assert [resources[name] for name in ("PC", "PM", "Sanidade")] == [0, 0, 27]
    d100.nothing("gasto 11 PE pagando com PM", "refused")


@pytest.mark.parametrize(
    ("line", "points"),
    [
        ("faço jejum de alimento", 10),
        ("faço jejum sensorial", 10),
        ("faço jejum de violência", 3),
        ("me confesso", 10),
        ("faço 2 penitências", 7),
        ("faço um martírio", 3),
        ("passo 2 dias em celibato", 7),
        ("sacrifico a Luna, 5 PE", 5),
        ("sacrifico 2 componentes", 7),
        ("sacrifico uma memória", 10),
        ("descanso e como", 0),
    ],
)
def test_ways_to_regain_spirit(d100, line, points):
    d100.do("gasto 10 PE")
    d100.do(line, "d12=3,4")
    assert d100.resource("Doom", "PE") == points


def test_five_hundreds_improve_an_attribute_and_only_those_that_stand(d100):
    for _ in range(5):
        d100.do("testo QI", "d100=100")
    assert "melhoria de QI" in d100.last.text
    d100.do("uso Inspiração", "d100=50")
    d100.nothing("rolo a melhoria de QI", "refused")
    d100.do("testo QI", "d100=100")
    assert d100.do("rolo a melhoria", "d6=4")["value"] == 60
    assert d100.sheet("Doom")["marks"] == {}


def test_a_level_keeps_what_was_spent(d100):
    for line in ("fórmula de PE: COX / 5 + Nível", "fórmula de PM: QI / 4", "gasto 4 PE"):
        d100.do(line)
    d100.nothing("subo de nível", "question")
    d100.do("12")
    assert [d100.resource("Doom", pool) for pool in ("PE", "PM", "PC")] == [11, 14, 12]


def test_sv_moves_in_tenths(d100):
    d100.do("ganho 0,1 de SV")
    assert d100.do("ganho 0,2 de SV")["value"] == 0.3


def test_no_risk_is_spoken_of_when_pushing_is_not_offered(d100):
    d100.do("começa a batalha")
    d100.do("Doom testa QI", "d100=80")
    assert "“uso Inspiração” rola de novo (tem 2)." in d100.last.text


def test_no_inspiration_at_all_is_no_coin_to_toss(d100):
    assert "não pode gastar 0" in d100.nothing("uso 0 de Inspiração na moeda, coroa", "refused").text
