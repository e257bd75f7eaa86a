import pytest

from assistant import Session
from assistant.handlers.registry import DECLARED
from grammar.commands import base, d100, resources, talk
from grammar.commands.house.entries import Detail
from grammar.commands.house.settings import Formula
from grammar.commands.savage_worlds import turns
from grammar.commands.stakes import Provided
from grammar.engine.starts import IN_CONTEXT

SPOKEN = [one for one in DECLARED.values() if one.example]
BASES = {base.Inquiry, base.ByActor, base.Repeatable, d100.D100Command}
# Each is used up before dispatch: by the grammar, by a pending question, or by spelling the line out.
NEVER_DISPATCHED = {
    Detail, Formula, Provided, resources.MoreOfTheSame,
    turns.NumberedRound, talk.Addressee, talk.Answer, talk.Repeat, talk.Reported,
}  # fmt: skip


def descendants(kind):
    return {one for child in kind.__subclasses__() for one in (child, *descendants(child))}


@pytest.fixture(scope="module")
def session():
    session = Session.example(0)
    for line in (
        "novo poder Raio: 1 PP, Conjurar, 2d6",
        "nova arma Peixeira: For+d4",
        "novo modelo Lobo: Lutar d6",
        "escuro: -2 pra todos",
        "contador Alarme até 4",
        "tabela Tesouro: um anel, um mapa",
        "cria um veículo Opala: resistência 11",
    ):
        assert session.say(line).status == "ok"
    return session


def test_every_command_is_declared():
    assert descendants(base.Command) - BASES - NEVER_DISPATCHED == DECLARED.keys()


@pytest.mark.parametrize("declared", SPOKEN, ids=lambda one: one.kind.__name__)
def test_an_example_is_read_at_once_as_its_command(session, declared):
    names = session.library.names(session.table)
    read = [
        [type(command) for reading in readings if not reading.corrections for command in reading.commands]
        for context in ((), *zip(IN_CONTEXT))
        for readings in [session.library.parser.read(declared.example, names, context).readings]
    ]
    assert [declared.kind] in read


def test_help_shows_every_example(session):
    assert "comandos" in session.say("ajuda").text
    page = session.say("ajuda comandos").text
    assert [one.example for one in SPOKEN if one.example not in page] == ["ajuda"]
