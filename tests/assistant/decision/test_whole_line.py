"""The whole line or none of it."""

import pytest

from assistant.conversation.interpreter import decision_on
from assistant.decision import scoring, verdict
from grammar.lexing.tagging import Tagger

FRAGMENTS = [
    ("carla pega o carro, rola dirigir -2", "carla"),
    ("o taverneiro rola perceber", "taverneiro"),
    ("Ana e Heitor rolam vigor", "Heitor"),
    ("7 de dano na Ana e no barqueiro", "barqueiro"),
    ("a mula do Bruno leva 9 de dano", "mula"),
    ("os goblins exceto o chefe ganham um bene", "exceto"),
    ("rolo furtividade 3", "3"),
    ("Ana ataca o Ogro com um molotov", "explosivos"),
    ("Ana rola agilidade -2 senão perde a vez", "senão"),
    ("desfaz isso e dá um bene pro Bruno", "desfaz"),
]


def test_an_exclamation_after_a_word_makes_no_ace(sw):
    sw.say("@dados d8=8,3")
    assert sw.say("rola 1d8 logo!").text.endswith("= 8")


@pytest.mark.parametrize(("line", "named"), FRAGMENTS)
def test_a_fragment_is_not_played_and_the_rest_is_named(sw, line, named):
    reply = sw.say(line)
    assert not reply.acted
    assert named in reply.text


@pytest.mark.parametrize(
    "line",
    [
        *(line for line, _ in FRAGMENTS),
        "Bruna ganha um bene",
        "ataco a Ana, digo, o Bruno",
        "rolo Lutar com +1, aliás +2",
        "rolo Lutar se o mestre deixar",
        "não rola 2d6",
        "gasto bene nisso não, macho",
        "rolo Lutar?",
    ],
)
def test_no_weight_can_make_it_play(sw, monkeypatch, line):
    """Each reading in turn is made certain."""
    turn = sw.session.turn()
    said = turn.library.parser.utterance(line, turn.names)
    whole = turn.library.parser.whole(said)
    for favourite in range(
        len(verdict.candidates(turn, said, whole, scoring.Gist(said).topics, ()).readings)
    ):

        def certain(gist, readings, favourite=favourite):
            return [float(at == favourite) for at in range(len(readings))]

        monkeypatch.setattr(verdict, "likelihoods", certain)
        decision = decision_on(turn, line)
        assert decision.verdict != "act" or not decision.readings[0].acts, decision.readings[0].phrase


@pytest.mark.parametrize(
    "line",
    [
        "eu tô puta",
        "gastei 300 reais com remédio essa semana",
        "Perigo: zumbis na ponte, volte agora!",
        "Ogro falhou um teste de percepção",
        "Espera aí, espera aí.",
        "Eu estava com medo aqui...",
    ],
)
def test_talk_does_nothing(mixed, line):
    mixed.do("rolo Lutar")
    assert not mixed.say(line).acted


@pytest.mark.parametrize(
    ("line", "intent"),
    [
        ("respiro fundo e rolo perceber, vamooo", "trait_roll"),
        ("Bruno ataca o Ogro aos berros", "attack"),
        ("rola dois dê seis mais um", "dice"),
        ("pode dar um bene pro Bruno?", "adjust"),
        ("ganhei cento e cinquenta de dinheiro", "adjust"),
    ],
)
def test_colour_and_hurry_are_no_obstacle(sw, line, intent):
    assert sw.do(line)["intent"] == intent


@pytest.mark.parametrize(
    "line", ["rolo Lutar", "o bruno, aos berros, rola xablau na porta", "ficha da marta", "bom dia, pessoal"]
)
def test_a_line_is_tagged_once(sw, monkeypatch, line):
    tagged, tag = [], Tagger.__init__
    monkeypatch.setattr(
        Tagger, "__init__", lambda self, text, *rest: (tagged.append(text), tag(self, text, *rest))[1]
    )
    sw.session.library.parser.utterance.cache_clear()
    sw.say(line)
    assert tagged.count(line) == 1


@pytest.mark.parametrize(
    "line",
    [
        "os quatro fazem teste de medo",
        "a Ana se descabela, resistido por Espírito",
        "a Ana fica mirando e atira no carcereiro",
        "o Zé come uma ração e perde 1 de fadiga",
    ],
)
def test_half_of_what_was_told_is_not_played(sw, line):
    reply = sw.say(line)
    assert not reply.acted or len(reply.actions) > 1


def test_a_correction_goes_to_the_last_line_and_not_to_an_older_test(d100):
    d100.do("Doom testa QI")
    d100.do("Doom toma 5 de dano")
    d100.do("minto, foram 3")
    assert d100.resource("Doom", "Vida") == 17


def test_a_pronoun_does_not_reach_back_to_an_older_failure(d100):
    d100.do("crie Rute: d100; QI 50")
    d100.do("Luna testa QI", dice="d100=90")
    d100.do("Rute testa QI", dice="d100=10")
    assert not d100.say("ela força").acted


def test_restoring_a_pool_never_empties_it(sw):
    sw.do("Ana tem 15 Pontos de Poder")
    sw.say("devolve os PP da Ana")
    assert sw.resource("Ana", "Pontos de Poder") == 15


@pytest.mark.parametrize(
    "line",
    [
        "Por ora, não distribua as cartas.",
        "o Zé toca o sino e a bruxa fica distraída",
        "Bruno pega um machado na parede, 1d8+2 de dano",
    ],
)
def test_a_denial_a_stranger_or_a_find_is_not_passed_over(sw, line):
    before = sw.sheet("Zé Pequeno"), sw.resource("Bruno", "Ferimentos"), sw.has("Bruno", "Abalado")
    intents = [one["intent"] for one in reply.actions] if (reply := sw.say(line)).acted else []
    assert not {"deal", "condition", "damage"}.intersection(intents)
    assert before == (sw.sheet("Zé Pequeno"), sw.resource("Bruno", "Ferimentos"), sw.has("Bruno", "Abalado"))
