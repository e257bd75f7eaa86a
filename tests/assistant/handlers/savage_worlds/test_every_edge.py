"""Each edge and hindrance that is not narrative changes a result.

Every die shows 3. A row of `every_edge.txt` is played without the entry and then with it.
"""

import re
from pathlib import Path

import pytest

from assistant.wording.entries import how_it_applies
from rules.catalog.entries import Edge, Hindrance

SKILLS = (
    "Atirar, Atletismo, Conhecimento Batalha, Conhecimento Geral, Conjurar, Consertar, Curar, "
    "Dirigir, Fé, Foco, "
    "Furtividade, Intimidar, Ladinagem, Lutar, Ocultismo, Perceber, Performance, Persuadir, "
    "Pesquisar, Provocar, "
    "Psiônicos, Sobrevivência"
)
HERO = (
    "crie Caio: carta selvagem; Agilidade d8, Astúcia d8, Espírito d8, Força d8, Vigor d8; "
    f"{SKILLS.replace(',', ' d8,')} d8; Equipamento: Espada Longa, Glock, Adaga"
)
OTHERS = (
    "crie Alvo: carta selvagem do mestre; Equipamento: Adaga, Glock",
    "crie Lia: carta selvagem",
    "crie 2 Soldado: extra; Lutar d6",
)
THREES = "@dados " + " ".join(f"d{sides}={','.join('3' * 30)}" for sides in (4, 6, 8, 10, 12, 20))
LINES = (Path(__file__).parent / "every_edge.txt").read_text("utf-8").splitlines()
ROWS = [[cell.strip() for cell in line.split("|")] for line in LINES if line and not line.startswith("#")]


def observed(player, pick, is_edge, script, probe):
    heading = "Vantagens" if is_edge else "Complicações"
    player.do(f"{HERO}; {heading}: {pick}" if pick else HERO)
    for line in (*OTHERS, THREES):
        player.do(line)
    script = re.sub(r"\[(.*?)\]", r"\1" if pick else "", script)
    reply = None
    for line in filter(None, map(str.strip, script.split(";"))):
        assert reply is None or reply.status == "ok", reply.text
        reply = player.say(line)
    if probe == "status":
        return reply.status
    assert reply is None or reply.status == "ok", reply.text
    if probe.startswith("~"):
        return str(reply.text.count(probe[1:]))
    owner, _, field = probe.rpartition(".")
    if not owner:
        return str(reply.actions[0].get(field))
    sheet = player.sheet(owner)
    return str({**sheet, **sheet["resources"], **sheet["ammo"]}.get(field, field in sheet["conditions"]))


@pytest.mark.parametrize(("pick", "script", "probe", "plain", "changed"), ROWS, ids=[row[0] for row in ROWS])
def test_it_changes_a_result(seat, catalog, pick, script, probe, plain, changed):
    is_edge = not catalog.get(Hindrance, pick.partition(" (")[0])
    assert plain != changed
    assert [observed(seat(), one, is_edge, script, probe) for one in ("", pick)] == [plain, changed]


def test_no_entry_with_an_effect_is_missing_from_the_table(catalog):
    entries = [*catalog.all(Edge), *catalog.all(Hindrance)]
    tested = {row[0].split(", ")[-1].partition(" (")[0] for row in ROWS}
    assert (len(catalog.all(Edge)), len(catalog.all(Hindrance))) == (125, 57)
    assert {entry.name for entry in entries if entry.effects} == tested


def test_only_an_entry_with_no_number_or_die_is_narrative(catalog):
    for entry in (*catalog.all(Edge), *catalog.all(Hindrance)):
        if not entry.effects:
            assert not re.search(r"\d", entry.summary), entry.name
            assert "narrativa" in how_it_applies(entry)
