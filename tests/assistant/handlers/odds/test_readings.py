"""What a question about odds, or a search, is taken to ask."""

import pytest


def only(player, line):
    (action,) = player.nothing(line, "ok").actions
    return action


@pytest.mark.parametrize(
    "line",
    [
        "gasto um bene pra influenciar a história: qual a chance de dar certo",
        "gasto um bene pra mudar a história: vale a pena?",
        "rolo Atletismo pra pular qual a chnace",
        "rolo Atletismo pra saber a probabilidde",
        "vale apena gasta bene",
        "gasto um bene, será que vale",
        "rola Lutar, mano ou não?",
        "pode passar a vez, mano ou não?",
        "passa a vez, sim ou não?",
    ],
)
def test_a_question_inside_an_order_does_nothing(sw, line):
    sw.do("iniciativa")
    sw.do("rolo Lutar", "d8=2 d6=3")
    before = sw.session.table
    assert not any("total" in action for action in sw.say(line).actions)
    assert sw.session.table == before


def test_a_story_may_speak_of_a_chance(sw):
    (action,) = sw.say("gasto um bene pra influenciar a história: o guarda me dá uma chance").actions
    assert action["use"] == "story"


@pytest.mark.parametrize(
    ("line", "chance"),
    [
        ("qual a chance de tirar 20 natural com vantagem", 1 - 0.95**2),
        ("chance de 20 natural", 0.05),
        ("chance de 1 natural no d20+5 com desvantagem", 1 - 0.95**2),
        ("chance de 15+ no d20 com desvantagem", 0.3**2),
        ("chance de d20+5 com vantagem dar 20 ou mais", 1 - 0.7**2),
        ("chance de 18 em 4d6 descartando o menor", 21 / 1296),
        ("chance de passar em Lutar com 1 de fadiga", 1 - 4 / 8 * 4 / 6),
    ],
)
def test_every_word_counts(sw, line, chance):
    assert only(sw, line)["success"] == pytest.approx(chance)


@pytest.mark.parametrize(
    ("line", "same"),
    [
        ("quem ganha numa disputa de Força, eu ou o Ogro?", "chance de Força contra Força do Ogro"),
        ("chance de pelo menos um tiro pegar no Ogro", "chance de acertar o Ogro com a glock"),
        ("chance do Ogro resistir se eu provocar ele", "chance de provocar o Ogro"),
        ("chance de derrubar o Ogro que tem 2 Ferimentos", "chance de derrubar o Ogro com 2 Ferimentos"),
        ("chance de ferir o Ogro com +2 e +2 de dano", "chance de ferir o Ogro com Ataque Selvagem"),
    ],
)
def test_two_wordings_give_the_same_figures(sw, line, same):
    one, other = only(sw, line), only(sw, same)
    for key in ("actor", "target", "success", "wound", "out"):
        assert one.get(key) == other.get(key), key


def test_a_follow_up_may_suppose_fatigue_or_wounds(sw):
    usual = only(sw, "chance de passar em Lutar com -2")["success"]
    only(sw, "chance de passar em Lutar")
    assert only(sw, "e com 2 de Fadiga?")["success"] == usual == only(sw, "e com 2 Ferimentos?")["success"]


def test_a_reply_says_what_it_assumed(sw):
    assert "Malho pede Força d10" in sw.say("chance de ferir o Ogro com o malho").text
    assert "CdT 3" in sw.say("chance de ferir o Ogro com uma rajada de uzi").text
    assert "normal" not in sw.say("quem tem mais chance em Perceber, eu ou o Bruno?").text
    assert "armadura" in sw.nothing("chance de ferir o Ogro se ele tiver armadura 4", "refused").text


@pytest.mark.parametrize(
    ("line", "present", "absent"),
    [
        ("armas com PA 2 até 300", "Lança de Cavalaria, Besta", "Glock, Machado Grande"),
        ("armas com Alcance", "Baioneta, Pique", "Katana"),
        ("armas sem PA", "Katana", "Glock"),
        ("armas sem PA até 100", "Maça", "Katana, Glock"),
        ("armas que não são de duas mãos", "Maça", "Katana"),
        ("armas de uma mão", "Maça, Glock", "Arco, Barrett"),
        ("quero uma arma leve, até 1 kg", "Rapieira, Canivete", "Katana"),
        ("armaduras de couro", "Jaqueta de Couro Grosso", "Capacete de Bicicleta"),
        ("equipamento entre 100 e 200", "Glock, Escudo Médio", "Katana, Canivete"),
        ("vantagens que a Ana não pode pegar", "Frenesi", "Finta, Prontidão"),
        ("quais vantagens não têm requisito?", "Rico", "Frenesi"),
        ("alguma vantagem pra dar mais dano?", "Golpe Poderoso", "Rico"),
        ("vantagem que dá bene extra", "Sorte", "Esforço Extra"),
        ("complicação que tira bene", "Má Sorte", "Jovem"),
        ("vantagens pra atirar", "Atirador, Rock and Roll!", "Lutador Improvisador"),
        ("vantagens que dão bônus em Vigor", "Cura Rápida", "Corajoso"),
        ("vantagens que dão bônus em Espírito", "Reflexos de Combate, Corajoso", "Cura Rápida"),
        ("complicações que atrapalham Perceber", "Visão Ruim, Cego", "Feio"),
        ("qual perícia serve pra arrombar fechadura?", "Ladinagem", "Lutar"),
    ],
)
def test_a_search_has_neither_misses_nor_false_hits(sw, line, present, absent):
    entries = set(only(sw, line)["entries"])
    assert entries >= set(present.split(", "))
    assert entries.isdisjoint(absent.split(", "))


@pytest.mark.parametrize(
    "line",
    [
        "armaduras pra cabeça",
        "qual a melhor armadura?",
        "armaduras contra bala",
        "armas com PA 2 até 300",
        "qual a arma mais barata?",
    ],
)
def test_a_table_of_gear_fits_the_terminal(sw, line):
    rows = [row for row in sw.say(line).text.splitlines()[1:] if "$" in row]
    assert rows
    assert max(map(len, rows)) <= 80
