"""Phrases in many voices, labelled by a language model that had not seen the grammar.

A line of a `.jsonl` file has the table, the lines said `before`, the phrase, and the slots to `expect` of
each action; none means that nothing may happen. A `gap` is not read at once, and must do no harm.
"""

import json
from pathlib import Path

import pytest

from assistant import Session
from assistant.storage import codec
from grammar.lexing.scanner import fold

BATCHES = sorted((Path(__file__).parents[1] / "corpus").glob("*.jsonl"))
CASTS = {
    "empty": (),
    "sw": (
        "crie Ana: CS; Força d8, Agilidade d8, Vigor d6, Astúcia d6, Espírito d6; Atirar d6, Atletismo d6, "
        "Curar d6, Furtividade d6, Lutar d8, Perceber d6, Provocar d6; Vantagens: Prontidão; "
        "Complicações: Leal; Armas: Espada Longa, Glock",
        "crie Bruno: CS; Força d6, Agilidade d6, Vigor d8, Astúcia d8, Espírito d8; Atirar d8, Consertar d6, "
        "Dirigir d6, Intimidar d6, Lutar d6, Persuadir d8; Vantagens: Sorte; Armas: Lança, Rifle de Caça",
        "crie Zé Pequeno: CS; Força d6, Agilidade d10, Vigor d6, Astúcia d6, Espírito d4; Atirar d8, "
        "Furtividade d8, Jogar d6, Ladinagem d8, Lutar d6; Armas: Canivete, Uzi",
        "crie Ogro: CS do mestre; Força d12, Agilidade d6, Vigor d10, Astúcia d4, Espírito d6; Intimidar d8, "
        "Lutar d8; Armadura 1; Tamanho 3; Armas: Clava Pesada",
        "crie 3 Goblin: extra; Força d6, Agilidade d8, Vigor d6, Astúcia d6, Espírito d6; Atirar d6, "
        "Lutar d6; Tamanho -1; Armas: Espada Curta, Arco",
    ),
    "d100": (
        "crie Doom: d100; AGI 45, CON 60, COX 65, ESF 50, JET 54, PRE 35, QE 40, QI 56, VON 55; Vida 20, "
        "Sanidade 30, PC 10, PE 10, PM 10; Inspiração 2; Sorte 45; "
        "Perícias: Arremessar 20, Ciências (Química) 60; Perícias Únicas: Conjuração, Mira",
        "crie Luna: d100; AGI 70, CON 40, COX 30, ESF 35, JET 60, PRE 80, QE 75, QI 65, VON 92; Vida 14, "
        "Sanidade 40, PC 8, PE 12, PM 14; Inspiração 2; Sorte 24; "
        "Perícias: Arremessar 45, Arte (Música) 70; Perícias Únicas: Correr, Reação",
    ),
}


@pytest.fixture(scope="module")
def states(catalog):
    found = {}
    for name, lines in CASTS.items():
        session = Session.temporary(0)
        assert all(session.say(line).status == "ok" for line in lines)
        found[name] = f"@estado {codec.dump_snapshot(session.table)}"
    return found


def plain(value):
    return fold(value) if isinstance(value, str) else value


def is_as_labelled(reply, labels):
    return len(reply.actions) == len(labels) and all(
        all(plain(action.get(slot, 0)) == plain(value) for slot, value in ({"modifier": 0} | label).items())
        for action, label in zip(reply.actions, labels, strict=True)
    )


def fault_of(case, states):
    with Session.temporary(0) as session:
        for line in (states[case["table"]], *case.get("before", ())):
            assert session.say(line).status != "unknown", line
        before = session.table
        reply = session.say(case["say"])
        is_right = bool(case["expect"]) and is_as_labelled(reply, case["expect"])
        rolled = any("total" in action for action in reply.actions)
        if not is_right and (rolled or session.table != before):
            return "did what nobody asked for"
        is_read = is_right and reply.status != "question"
        return "is not read at once" if case["expect"] and not (is_read or case.get("gap")) else ""


@pytest.mark.parametrize("batch", BATCHES, ids=lambda file: file.stem)
def test_every_phrase_is_read_as_labelled(batch, states):
    cases = [json.loads(line) for line in batch.read_text("utf-8").splitlines()]
    assert cases
    assert {case["say"]: fault for case in cases if (fault := fault_of(case, states))} == {}
