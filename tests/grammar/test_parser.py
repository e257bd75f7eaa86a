from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.conversation.interpreter import decision_on
from grammar.commands.base import Actor, Manner, StatedModifier
from grammar.commands.campaign import SaveTranscript
from grammar.commands.d100 import SpendLuck
from grammar.commands.lookup import LookUp
from grammar.commands.people import SwitchActor
from grammar.commands.resources import Adjust
from grammar.commands.rolls import RollTrait
from grammar.commands.savage_worlds.benes import Reroll
from grammar.commands.sheets import ShowSheet
from grammar.engine.automaton import END, Automaton
from grammar.engine.compiling import Syntax
from grammar.lexing.inflection import Verb
from grammar.lexing.spans import FREE_SPANS
from grammar.parser import OverLimit

NOBODY, BRUNO = Actor(), Actor(("Bruno",))


@pytest.fixture(scope="session")
def read(table):
    def played(line):
        decision = decision_on(table.turn(), line)
        assert decision.verdict == "act", line
        return decision.readings[0]

    return played


@pytest.mark.parametrize(
    ("line", "command"),
    [
        ("ROLO LUTAR COM AMPLIACAO", RollTrait(NOBODY, ("Lutar",), Manner(needs_raise=True))),
        ("faço um teste de Conhecimento Geral", RollTrait(NOBODY, ("Conhecimento Geral",))),
        ("lança Atirar pro Bruno", RollTrait(BRUNO, ("Atirar",))),
        ("joga Jogar pro zé", RollTrait(Actor(("Zé Pequeno",)), ("Jogar",))),
        ("goblin2 lutar", RollTrait(Actor(("Goblin 2",)), ("Lutar",))),
        ("rola percepção", RollTrait(NOBODY, ("Perceber",))),
        ("testo química", RollTrait(NOBODY, ("Ciências (Química)",))),
        ("teste de Sorte", RollTrait(NOBODY, ("Sorte",))),
        ("lutar − 2", RollTrait(NOBODY, ("Lutar",), Manner((StatedModifier(-2),)))),
        ("rolo Lutar com menos dois", RollTrait(NOBODY, ("Lutar",), Manner((StatedModifier(-2),)))),
        ("rolo Lutar com penalidade de 2", RollTrait(NOBODY, ("Lutar",), Manner((StatedModifier(-2),)))),
        (
            "rolo Lutar +1 pela altura e -2 de escuridão",
            RollTrait(
                NOBODY, ("Lutar",), Manner((StatedModifier(1, "altura"), StatedModifier(-2, "escuridão")))
            ),
        ),
        ("rolo Vigor contra dificuldade 6", RollTrait(NOBODY, ("Vigor",), Manner(difficulty=6))),
        ("rolo Vigor com 6 de dificuldade", RollTrait(NOBODY, ("Vigor",), Manner(difficulty=6))),
        ("rolo Perceber pra ver se acho algo", RollTrait(NOBODY, ("Perceber",))),
        ("rola o Vigor do Bruno", RollTrait(BRUNO, ("Vigor",))),
        ("teste extremo de QI", RollTrait(NOBODY, ("QI",), Manner(difficulty="extremo"))),
        ("pode rolar Perceber pra mim?", RollTrait(NOBODY, ("Perceber",))),
        ("gasto 10 de Sorte", SpendLuck(NOBODY, 10)),
        ("vinte e cinco pontos de sorte eu gasto", SpendLuck(NOBODY, 25)),
        ("gasto a sorte que precisar pra passar", SpendLuck(NOBODY, None, True)),
        ("Bruno gasta um benny pra rolar de novo", Reroll(BRUNO)),
        ("rerrolo com um bene", Reroll(NOBODY)),
        ("dá um bene pro Bruno", Adjust(BRUNO, "Benes", 1, 1)),
        ("bruno +2 benes", Adjust(BRUNO, "Benes", 2, 1)),
        ("Bruno perdeu $1.500", Adjust(BRUNO, "Dinheiro", 1500, -1)),
        ("recupero 1 Ferimento", Adjust(NOBODY, "Ferimentos", 1, -1)),
        ("recupero 2 de Vida", Adjust(NOBODY, "Vida", 2, 1)),
        ("doom +5 sorte", Adjust(Actor(("Doom",)), "Sorte", 5, 1)),
        ("agora eu sou o Bruno", SwitchActor(BRUNO)),
        ("quantos benes o Bruno tem?", ShowSheet(BRUNO, ("Benes",))),
        ("Lança", LookUp("Lança")),
        ("Atirar", LookUp("Atirar")),
        ("Pequeno", LookUp("Pequeno")),
        ("o que faz a vantagem Sorte?", LookUp("Sorte", "Edge")),
        ("o que faz Não Sabe Nadar?", LookUp("Não Sabe Nadar")),
        ("salva a transcrição em “Não rola? 1.txt”", SaveTranscript("Não rola? 1.txt")),
    ],
)
def test_reads(read, line, command):
    assert read(line).commands == (command,)


def test_any_order_of_a_rolls_parts(read):
    wanted = RollTrait(BRUNO, ("Lutar",), Manner((StatedModifier(2),), 6, True))
    for parts in permutations(["Bruno", "rola", "Lutar", "com +2", "dificuldade 6", "com ampliação"]):
        assert read(" ".join(parts)).commands == (wanted,)


def test_a_subject_carries_over_until_someone_speaks_as_me(read):
    commands = read("Luna perde 2 de Vida e gasta 1 PE, depois testo QI").commands
    assert [command.actor.candidates for command in commands] == [("Luna",), ("Luna",), ()]


def slips(word):
    at = len(word) // 2
    return (
        word[:at] + word[at + 1 :],
        word[:at] + "x" + word[at:],
        word[:at] + "x" + word[at + 1 :],
        (word[: at - 1] + word[at] + word[at - 1] + word[at + 1 :]),
    )


@pytest.mark.parametrize(
    "line",
    ["Bruno executa Conhecimento Geral dificuldade 6", "recupero 3 de Sanidade", "queimo 3 pontos de Sorte"],
)
@pytest.mark.parametrize("kind", range(4))
def test_a_typo_in_every_word(read, line, kind):
    typed = " ".join(slips(word)[kind] if len(word) > 3 else word for word in line.split())
    reading = read(typed)
    assert reading.commands == read(line).commands
    assert reading.corrections


@pytest.mark.parametrize(
    ("line", "phrase"),
    [
        ("gasto 10 de morte", "gasto 10 de Sorte"),
        ("Bruna ganha um bene", "Bruno ganha um bene"),
        ("Lina testa QI", "Luna testa QI"),
        ("rolo Lutar?", "rolo Lutar"),
        ("pode gastar um bene?", "pode gastar um bene"),
        ("rolo furtividade 3", "rolo furtividade"),
    ],
)
def test_a_doubt_is_offered_not_taken(table, line, phrase):
    decision = decision_on(table.turn(), line)
    assert (decision.verdict, decision.readings[0].phrase) == ("ask", phrase)


def test_a_typo_between_two_words_is_a_tie(table):
    phrases = {reading.phrase for reading in decision_on(table.turn(), "gasho 10 de Sorte").readings}
    assert phrases == {"gasto 10 de Sorte", "ganho 10 de Sorte"}


@pytest.mark.parametrize("line", ["d6" + " +1" * 700, "()" * 31, "ganho 9999999999 benes"])
def test_limits(parser, names, line):
    with pytest.raises(OverLimit):
        parser.read(line, names)


@pytest.mark.parametrize(
    ("infinitive", "forms"),
    [
        ("jogar", "jogo joga jogam jogue joguei jogou"),
        ("lançar", "lanço lança lançam lance lancei lançou"),
        ("sofrer", "sofro sofre sofrem sofra sofri sofreu"),
    ],
)
def test_conjugation(infinitive, forms):
    assert " ".join(Verb.of(infinitive, {})) == forms


@pytest.fixture(scope="session")
def automaton(parser):
    return Automaton(parser.language.phrases)


@pytest.fixture(scope="session")
def syntax():
    return Syntax()


@given(st.data())
def test_the_fast_stacks_agree_with_larks_interactive_parser(automaton, syntax, data):
    rule = data.draw(st.sampled_from(syntax.starts))
    interactive, stack = syntax.parser(rule).parse_interactive(""), automaton.start(rule)
    for _ in range(8):
        assert automaton.accepted([stack]) == interactive.accepts()
        if not (options := sorted(automaton.accepted([stack]) - {END})):
            break
        terminal = data.draw(st.sampled_from(options))
        interactive.feed_token(interactive.lexer_thread._Token(terminal, ""))
        stack = automaton.step(stack, terminal)


@given(st.data())
def test_a_whole_clause_is_never_thought_impossible(automaton, syntax, data):
    rule = data.draw(st.sampled_from(syntax.starts))
    stack, taken = automaton.start(rule), []
    while len(taken) < 12 and (options := sorted(automaton.accepted([stack]) - {END})):
        taken.append(data.draw(st.sampled_from(options)))
        stack = automaton.step(stack, taken[-1])
        if automaton.step(stack, END):
            assert rule in " ".join(automaton.possible(frozenset(taken)).values()).split()
    assert not automaton.possible(frozenset())


def test_every_terminal_of_the_grammar_has_words(parser, names):
    used = set(parser.language.phrases.terminals) - {END}
    assert used - {*parser.language.lexicon.by_terminal, *names.by_terminal, *FREE_SPANS} <= {
        "LASTING",
        "TEMPLATE",
        "CREATURE",
        "SPELL",
        "OWN_ENTRY",
        "OWN_STATE",
        "OWN_COUNTER",
        "RANDOM_TABLE",
        "BARE_GROUP",
    }  # a table brings these
