"""Orders whose wording leaves the rule to be inferred."""


def test_a_power_without_a_name_rolls_the_arcane_skill_and_pays(sw):
    sw.do("crie Mia: CS; Fé d8; Pontos de Poder 10")
    sw.do("sou a Mia")
    sw.do("@dados d8=5 d6=2")
    (action,) = sw.say("conjuro um poder de 3 PP").actions
    assert action["trait"] == "Fé"
    assert sw.say("ficha da Mia").actions[0]["sheet"]["resources"]["Pontos de Poder"] == 7


def test_the_verb_of_inspirar_uses_the_edge(sw):
    for line in (
        "crie 3 Guarda: extra; Lutar d6",
        "Ana ganha a Vantagem Comando",
        "Ana ganha a Vantagem Inspirar",
        "Ana comanda os guardas",
    ):
        sw.do(line)
    reply = sw.say("inspira os guardas")
    assert reply.status == "ok"
    assert "Conhecimento Batalha" in reply.text


def test_a_hope_or_a_refusal_spends_and_rolls_nothing(sw):
    sw.do("Bruno está Abalado")
    for line in ("Bruno sai do Abalado sem gastar Bene", "espero que o Bruno role Astúcia"):
        assert not {"benny", "trait_roll"} & {action["intent"] for action in sw.say(line).actions}
