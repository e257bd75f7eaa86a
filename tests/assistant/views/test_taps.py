"""Whatever a page or a button offers is a phrase that works."""

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from assistant.conversation import interpreter, running
from assistant.dialogue.questions import NeedsAnswer
from assistant.turn import NotUnderstood
from assistant.views import offers, panel
from tests.end_to_end.test_random_evenings import lines

MAGE = (
    "crie Mia: carta selvagem; Conjurar d8; Vantagens: Antecedente Arcano (Magia), Nervos de Aço; "
    "Complicações: Feio (Maior); Poderes: Raio, Proteção, Explosão, Cura; Equipamento: Arco, Adaga, Uzi"
)
D100_LINES = (
    "Doom testa QI",
    "Luna testa COX",
    "Vulto ataca Doom",
    "Doom força o teste",
    "Doom usa Inspiração",
)


def stop_of(turn, phrase):
    """Why it would not be done at once, or None."""
    decision = interpreter.decision_on(turn, phrase)
    return (
        running.rehearsed(turn, decision.readings[0]).stop if decision.verdict == "act" else NotUnderstood()
    )


@pytest.mark.parametrize("speaker", ["@pessoa", "@pessoa Pedro"])
@pytest.mark.parametrize(("name", "target"), [("Ana", "Goblin 2"), ("Mia", "Ogro"), ("Doom", "Luna")])
def test_every_tap_on_a_sheet_is_understood(mixed, speaker, name, target):
    for line in (
        MAGE,
        "Doom tem um revólver de 1d10 de dano",
        "Mia atira no Ogro com a Uzi",
        "Goblin 2 corre",
    ):
        mixed.do(line)
    mixed.do(speaker)
    mixed.do(f"sou {name}")
    turn = mixed.session.turn()
    items = [item for group in panel.panel(turn, turn.me).groups for item in group.items]
    phrases = [
        one.replace(panel.TARGET, target) for item in items for one in (item.phrase, item.aimless) if one
    ]
    assert len(phrases) > 8
    assert [one for one in phrases if isinstance(stop_of(turn, one), NotUnderstood)] == []


def test_anothers_sheet_is_only_read(sw):
    sw.do("@pessoa Pedro")
    rolls = [group for group in panel.panel(sw.session.turn(), 1).groups if group.kind != "texts"]
    assert rolls
    assert not any(item.phrase for group in rolls for item in group.items)


def test_every_creature_can_be_shown_and_brought(sw):
    turn = sw.session.turn()
    phrases = [phrase for one in panel.creatures(turn) for phrase in (one.showing, *one.bringing.values())]
    assert len(phrases) > 150
    assert [one for one in phrases if stop_of(turn, one)] == []


@settings(max_examples=15, phases=[Phase.generate])
@given(
    evening=st.lists(lines | st.sampled_from(D100_LINES), min_size=25, max_size=30), seed=st.integers(0, 999)
)
def test_every_offer_is_done_at_once(seat, evening, seed):
    player = seat("sw", "d100", seed=seed)
    for line in ("crie Vulto: d100 do mestre; Vida 15; garras 1d4", "Doom tem CA 5", *evening):
        player.say(line)
        turn = player.session.turn()
        stops = ((one.phrase, stop_of(turn, one.phrase)) for _, one in offers.every(turn).values())
        assert [
            (phrase, str(stop)) for phrase, stop in stops if stop and not isinstance(stop, NeedsAnswer)
        ] == []


@pytest.mark.parametrize(
    "line", ["ataco o goblin com a espada longa", "apaga o Bruno da mesa", "rolo Lutar, digo, Atirar"]
)
def test_every_answer_on_a_button_settles_its_question(seat, line):
    (asked := seat("sw")).nothing(line, "question")
    for answer in offers.answers(asked.session.question):
        (player := seat("sw")).say(line)
        player.do(answer.phrase)
