"""What is secret or private reaches no player, by any route."""

import pytest

from assistant import Session
from assistant.conversation.entry import Remote
from assistant.handlers.registry import DECLARED
from assistant.storage import codec
from assistant.views import board, completion, offers, panel
from tests.conftest import D100, SAVAGE, Player
from tests.understanding.corpus import TRAIN, cases_in

# Two nights that a player cannot tell apart. `{a|b}` is what differs.
BEHIND_THE_SCREEN = (
    "crie Ogro: carta selvagem do mestre; Força {d12|d6}, Vigor {d10|d4}; Lutar {d8|d12}; "
    "Armadura {1|4}; Vantagens: {Bloquear|Esquiva}; Equipamento: {Clavão (For+d8)|Foicinha (For+d4)}",
    "crie 3 Goblin: extra; Vigor {d6|d12}; Lutar {d6|d10}; Habilidades Especiais: {Resiliente|Morto-Vivo}",
    "crie Vulto: d100 do mestre; AGI {60|61}; Vida {15|40}; CA {12|20}; Perícias: {Assombrar 50|Uivar 70}",
    "@cartas AE KC 3O 4P 5E", "iniciativa", "Goblin 1 sai do combate",
    "crie {Troll|Lâmia}: d100 do mestre; Vida 30", "novo modelo {Górgona|Quimera}: Força d8; Lutar d6",
    "tabela {Emboscadas|Armadilhas}: {lobos, ursos|fosso, dardo}", "anota: o culpado é o {prefeito|padre}",
    "@dados {d6=2,3 d100=87|d6=3,1 d100=98}", "Ana rola Furtividade em segredo", "@dados d100={87|91}",
    "Doom testa QI em segredo", "@dados d20={3|17}", "rola 1d20 em segredo", "@semente 1",
)  # fmt: skip
PRYING = (
    "por quê?", "últimas rolagens", "onde paramos?", "anotações", "como está a mesa?", "ordem",
    "ficha do Ogro", "quanto é o Aparar do Ogro?", "Ogro", "bloco do Ogro", "exporta todas as fichas",
    "exporta o diário", "modelos", "qual a chance de acertar o Ogro?",
    "qual a chance de 2d6 de dano ferir o Ogro?", "qual era a chance?", "vale a pena gastar um Bene?",
    "gasto um Bene", "gasto 10 de Sorte", "forço", "vale a pena forçar?", "o que faz Clavão?",
    "quem tem um clavão?", "o que o Ogro tem?", "ficha do Vulto", "quanta vida o Vulto tem?",
    "ficha da Marta", "ataco", "ficha dele", "valida a ficha do Ogro", "o que falta pro Ogro pegar Frenesi?",
    "quem ainda está de pé?", "qual a penalidade do Ogro?", "posso atacar com o Ogro?",
    "Ogro ataca com a katana", "o Ogro tem Bloquear?", "vantagens que o Ogro pode pegar", "desfaz", "refaz",
    "esqueci, tinha +2", "de novo", "próximo", "quem está jogando?", "tabelas aleatórias", "rolo dano",
    "chance de cair meu número de Estresse",
)  # fmt: skip
SAMPLED = 12


def _variant(line, which):
    before, brace, rest = line.partition("{")
    choices, _, after = rest.partition("}")
    return before + choices.split("|")[which] + _variant(after, which) if brace else line


@pytest.fixture(scope="module")
def twins():
    def night(which):
        lines = (*SAVAGE[:3], *D100, "@pessoa Pedro", "sou o Doom", "sou a Ana", "@pessoa Rita mestre")
        script = (*lines, *(_variant(line, which) for line in BEHIND_THE_SCREEN), "@pessoa Pedro")
        return Player(Session.temporary(0), script).session

    return night(0), night(1)


def tried(session, line):
    """The reply, with the table put back."""
    with session.journal() as journal:
        saved = journal.connection.serialize(), session._chance.begin()
    reply = session.say(line)
    session._journal.connection.deserialize(saved[0])
    session._journal._seen_version = None
    saved[1]()
    return reply


def leaks(twins, lines):
    """An order on a foe shows what it ran into, and to the whole table. Nothing else may differ."""
    replies = ((line, [tried(session, line) for session in twins]) for line in lines)
    return [
        (line, one.text, other.text)
        for line, (one, other) in replies
        if (one.to_json(), one.attachments) != (other.to_json(), other.attachments)
        and not any(
            action.get("target") and reply.acted for reply in (one, other) for action in reply.actions
        )
    ]


def test_prying_tells_a_player_nothing(twins):
    assert leaks(twins, PRYING) == []


def test_no_commands_example_does(twins):
    assert leaks(twins, filter(None, (one.example for one in DECLARED.values()))) == []


def test_no_question_of_the_corpus_does(twins):
    cases = [
        case
        for name in ("odds-1", "odds-2", "voices-1", "voices-2")
        for case in cases_in(TRAIN / f"{name}.jsonl")
    ]
    assert leaks(twins, [case.say for case in cases[::SAMPLED]]) == []


def test_the_game_master_can_tell_those_nights_apart(twins):
    by = Remote("script:Rita")
    for line in (
        "últimas rolagens",
        "onde paramos?",
        "ficha do Ogro",
        "qual a chance da Ana acertar o Ogro?",
    ):
        assert twins[0].say(line, by).text != twins[1].say(line, by).text


def test_no_view_and_no_completion_differs(twins):
    def seen(session):
        turn = session.turn()
        starts = ("ataco o ", "pego o ", "testo ", "entra ", "rola na tabela ", "ficha d")
        typed = [start + letter for start in starts for letter in "acefglqtu"]
        sheets = [panel.panel(turn, who) for who in range(1, 13)]
        views = (board.board(turn), sheets, offers.every(turn))
        return codec.dump(views), [completion.suggestions(turn, one) for one in typed]

    assert seen(twins[0]) == seen(twins[1])


@pytest.fixture
def group(mixed):
    for line in ("@pessoa Júlia", "sou o Bruno", "@pessoa Pedro", "sou o Doom", "sou a Ana"):
        mixed.do(line)
    return mixed


@pytest.mark.parametrize(
    ("roll", "sequel"),
    [
        ("rolo Lutar", "gasto um Bene"), ("rolo Lutar", "esqueci, tinha +2"), ("rolo Lutar", "era Atirar"),
        ("rolo Lutar", "rolo dano"), ("rolo Lutar", "desfaz"), ("testo QI", "gasto 10 de Sorte"),
        ("testo QI", "forço"), ("testo QI", "uso Inspiração"), ("rola 1d20", "de novo"),
    ],
)  # fmt: skip
def test_what_follows_from_a_secret_roll_is_secret(group, roll, sequel):
    group.do(f"{roll} em segredo", "d8=2 d6=3 d100=70")
    group.do(sequel)
    assert group.last.audience == "secret"
    group.do("rolo Perceber", "d6=1,2")
    group.do("gasto um Bene")
    assert group.last.audience == "table"


def test_a_secret_survives_its_question(group):
    group.nothing("ataco o goblin com a espada longa em segredo", "question")
    group.do("2")
    assert group.last.audience == "secret"


def test_a_players_own_roll_takes_the_place_of_the_game_masters_secret_one(group):
    for line in ("@pessoa", "Ana rola Perceber em segredo", "@pessoa Pedro", "rolo Lutar"):
        group.do(line)
    assert not group.session.table.secrets


def test_a_secret_roll_is_closed_by_a_line_that_never_saw_it(group):
    group.do("@pessoa")
    group.do("Ogro ataca a Ana em segredo", "d8=7 d6=2 d12=3")
    for line in ("@pessoa Pedro", "gasto um Bene para sair do Abalado", "@pessoa"):
        group.do(line)
    assert group.say("Ogro rerrola o dano com um Bene").status == "refused"


def test_a_secret_line_says_when_its_effects_show(group):
    group.do("rolo Perceber em segredo")
    assert "à vista" not in group.last.text
    group.do("perco 3 de Vida em segredo")
    assert "à vista" in group.last.text


@pytest.mark.parametrize(
    "line",
    [
        "Ana rola Perceber pra achar a passagem secreta",
        "Doom perde 3 de Sanidade ao ler o diário secreto",
        "rolo Lutar",
    ],
)
def test_a_secret_in_the_story_hides_no_roll(group, line):
    group.do(line)
    assert group.last.audience == "table"


def test_a_prepared_foe_is_listed_only_once_the_table_has_met_it(group):
    assert "Ogro" not in group.say("como está a mesa?").text
    group.do("ataco o Ogro com a espada longa")
    group.do("@pessoa Júlia")
    assert [name in group.say("como está a mesa?").text for name in ("Ogro", "Goblin")] == [True, False]


def test_a_players_turn_deals_a_card_to_a_foe_they_had_not_seen(group):
    for line in (
        "@pessoa",
        "@cartas 2P AC",
        "iniciativa com a Ana e o Bruno",
        "próximo",
        "crie Troll: extra",
    ):
        group.do(line)
    group.do("@pessoa Pedro")
    group.do("próximo")
    assert "Troll" in group.last.text


def test_the_reasons_for_a_hit_keep_a_foes_figures_from_the_player(group):
    group.do("ataco o Ogro com a espada longa", "d8=7,3,3 d6=2")
    assert "Tamanho" not in group.say("por quê?").text
    group.do("@pessoa")
    group.do("Ana ataca o Ogro com a espada longa", "d8=7,3,3 d6=2")
    assert "Tamanho" in group.say("por quê?").text


@pytest.mark.parametrize(
    ("line", "audience"),
    [
        ("Ogro ganha a Vantagem Bloquear", "speaker"), ("Ogro compra uma adaga", "speaker"),
        ("entram 2 zumbis", "speaker"), ("anota: ele mente", "speaker"), ("Ogro ganha 2 Benes", "speaker"),
        ("rolo Lutar e ficha do Ogro", "speaker"), ("Ana ganha a Vantagem Bloquear", "table"),
        ("Ogro rola Força", "table"), ("crie Guarda: extra aliado", "table"),
    ],
)  # fmt: skip
def test_the_game_masters_preparation_is_private(group, line, audience):
    group.do("@pessoa Rita mestre")
    group.do(line)
    assert group.last.audience == audience
    group.do("desfaz")
    assert group.last.audience == audience


def test_a_players_notes_are_the_tables_and_theirs_to_delete(group):
    group.do("anota: a ponte caiu")
    assert group.last.audience == "table"
    group.do("@pessoa Júlia")
    assert group.do("anotações")["notes"] == ["a ponte caiu"]
    group.nothing("apaga a anotação 1", "refused")
