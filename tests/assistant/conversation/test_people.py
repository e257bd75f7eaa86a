"""Several people at one table: whose characters are whose, and what each may do."""

import pytest

from assistant import Session
from assistant.conversation.entry import Remote
from assistant.frontends.replaying import replay
from assistant.handlers import handles
from assistant.handlers.registry import DECLARED
from assistant.limits import MOST_OWNED
from assistant.text.files import Disk
from assistant.turn.access import BACKSTAGE
from grammar.commands.base import Command
from tests.conftest import SAVAGE, Player

DECLARATIONS = [one for one in DECLARED.values() if one.example]


@pytest.fixture
def group(mixed):
    for line in ("@pessoa Júlia", "sou o Bruno", "sou a Luna", "@pessoa Pedro", "sou o Doom", "sou a Ana"):
        mixed.do(line)
    return mixed


def test_a_command_that_declares_nothing_is_the_game_masters_and_private():
    declared = handles(Command, "new", example="")(lambda turn, command: None)
    assert (declared.access, BACKSTAGE.given_by, BACKSTAGE.heard_by) == (BACKSTAGE, "master", "speaker")


@pytest.mark.parametrize("declared", DECLARATIONS, ids=lambda one: one.kind.__name__)
def test_somebody_with_no_character_changes_nobodys_sheet_by_any_command(mixed, declared):
    for line in (
        "@cartas AE KC 3O 4P 5E",
        "iniciativa",
        "contador Alarme até 4",
        "Ana ataca o Ogro",
        "@pessoa Caio",
    ):
        mixed.do(line)
    turn, before = mixed.session.turn(), mixed.session.table
    reply = mixed.say(declared.example)
    after = mixed.session.table
    assert {who: after.characters.get(who) for who in before.characters} == before.characters
    assert (after.scenes, after.houses, after.counters) == (before.scenes, before.houses, before.counters)
    assert reply.acted or reply.audience == "speaker"
    if declared.access.given_by in ("master", "host"):
        with pytest.raises(Exception, match=r"com o Mestre|quem hospeda"):
            declared(turn, None)


@pytest.mark.parametrize(
    "line",
    [
        "Bruno rola Lutar", "Zé Pequeno rola Lutar", "o Ogro ataca o Bruno", "Ogro leva 12 de dano",
        "Bruno absorve", "todo mundo rola Vigor", "Ana e Bruno rolam Vigor", "rolo Lutar e o Bruno também",
        "Bruno me dá a lança", "pego a lança do Bruno", "Bruno dá 100 dólares pra Ana", "os goblins fogem",
        "Ana comanda os goblins", "Ana é extra", "crie Lobo: extra; Lutar d6", "apaga a Ana da mesa",
        "copia o Bruno", "sou o mestre", "o Bruno fica sem dono", "o Zé Pequeno é do Pedro",
        "Luna perde 3 de Vida", "renomeia Bruno para Bobo", "entram 3 zumbis", "liga Dano de Sanidade",
        "contador Alarme até 4", "nova campanha X", "desfaz 2", "rolo Lutar e iniciativa",
    ],
)  # fmt: skip
def test_a_player_is_refused_what_is_not_theirs(group, line):
    reply = group.nothing(line, "refused")
    assert (reply.audience, reply.acted) == ("speaker", False)


def test_a_player_gives_up_a_character_for_another_to_claim(group):
    for line in ("a Ana fica sem dono", "@pessoa Júlia", "sou a Ana", "@pessoa Pedro"):
        group.do(line)
    assert "Júlia" in group.nothing("Ana rola Lutar", "refused").text


@pytest.mark.parametrize("handle", ["xX_kiko99", "lu.santos_2"])
def test_a_character_is_given_to_a_handle(mixed, handle):
    for line in (f"@pessoa {handle}", "rola 1d6", "@pessoa Rita mestre", f"{handle} joga com Ana"):
        mixed.do(line)
    assert mixed.session.table.owner_of(mixed.session.table.id_of("Ana")) == handle


def test_a_refusal_names_who_may(group):
    assert "Júlia" in group.say("Bruno rola Lutar").text
    assert "sou Zé Pequeno" in group.say("Zé rola Lutar").text
    group.do("@pessoa Rita mestre")
    group.do("@pessoa Pedro")
    assert "Mestre (Rita)" in group.say("iniciativa").text


def test_a_phrase_with_no_subject_is_about_ones_own_character_whoever_is_up(group):
    for line in ("@pessoa", "@cartas 2E AC 3O 4P 5E", "iniciativa", "@pessoa Pedro"):
        group.do(line)
    assert [group.do(line)["actor"] for line in ("lutar +2", "testo QI", "ficha")] == ["Ana", "Doom", "Ana"]


def test_a_bene_answers_ones_own_roll(group):
    group.do("rolo Lutar", "d8=2 d6=2")
    group.do("@pessoa Júlia")
    group.do("rolo Lutar", "d6=2,3")
    group.do("@pessoa Pedro")
    assert group.do("gasto um Bene")["actor"] == "Ana"


def test_a_player_acts_on_others_and_loots_the_fallen(group):
    for line in ("dou a Glock pro Bruno", "apoio o Bruno com Lutar", "@pessoa", "Goblin 1 ganha uma adaga"):
        group.do(line)
    group.do("@pessoa Pedro")
    group.nothing("pego a adaga do Goblin 1", "refused")
    group.do("ataco o Goblin 1 com a espada longa", "d8=7,7,7 d6=2")
    group.do("saqueio o Goblin 1")
    assert "Adaga/Faca" in group.sheet("Ana")["gear"]


def test_somebody_new_is_told_whom_to_claim_or_gets_a_sheet_of_their_own(sw, empty):
    for player in (sw, empty):
        player.do("@pessoa Caio")
    assert "sou Ana" in sw.nothing("rolo Lutar", "refused").text
    empty.nothing("rolo Lutar", "question")
    assert empty.do("d8")["actor"] == "Caio"
    empty.do("@pessoa Júlia")
    empty.nothing("sou o Caio", "refused")


def test_guided_creation_is_the_players_own(sw):
    for line in (
        "@pessoa Caio",
        "quero criar um personagem chamado Lia",
        "Agilidade d8, Lutar d8",
        "@pessoa Rui",
    ):
        sw.do(line)
    sw.nothing("sou a Lia", "refused")
    assert sw.sheet("Lia")["traits"]["Lutar"] == "d8"


def test_a_player_has_only_so_many_characters(empty):
    empty.do("@pessoa Caio")
    assert str(MOST_OWNED) in empty.nothing(f"crie {MOST_OWNED + 1} Clone: carta selvagem", "refused").text


def test_a_deleted_characters_owner_does_not_get_the_next_one(empty):
    for line in ("@pessoa Caio", "crie Lia: carta selvagem", "@pessoa"):
        empty.do(line)
    empty.say("apaga a Lia da mesa")
    for line in ("sim", "crie Troll: extra; Força d12", "@pessoa Caio"):
        empty.do(line)
    empty.nothing("Troll rola Força", "refused")


def test_a_line_is_undone_and_redone_past_other_peoples(group):
    for line in (
        "gasto 4 PC",
        "gasto 2 PE",
        "@pessoa Júlia",
        "Luna gasta 3 PE",
        "@pessoa Pedro",
        "desfaz",
        "desfaz",
    ):
        group.do(line)
    assert [group.resource("Doom", "PC"), group.resource("Doom", "PE"), group.resource("Luna", "PE")] == [
        10,
        10,
        9,
    ]
    group.do("refaz")
    assert group.resource("Doom", "PC") == 6
    group.do("desfaz")
    assert [group.resource("Doom", "PC"), group.resource("Luna", "PE")] == [10, 9]


def test_a_character_that_others_point_at_is_not_undone_away(sw):
    for line in ("@pessoa Caio", "crie Lia: carta selvagem", "@pessoa", "iniciativa", "@pessoa Caio"):
        sw.do(line)
    sw.nothing("desfaz", "refused")


def test_who_plays_whom_is_listed(group):
    assert group.do("quem está jogando?")["people"] == {"Júlia": ["Bruno", "Luna"], "Pedro": ["Ana", "Doom"]}


def test_starting_over_forgets_everybody(group):
    group.do("@nova")
    assert group.do("quem está jogando?")["people"] == {}
    group.do("crie Ogro: extra")


def test_people_are_scripted_only_on_an_unsaved_table(seat, tmp_path):
    seat(path=tmp_path / "mesa.sqlite").nothing("@pessoa Pedro", "refused")


@pytest.mark.parametrize("role", ["", " mestre"])
def test_a_person_reaches_no_file_of_the_hosts(tmp_path, role):
    player = Player(Session.temporary(0, disk=Disk(tmp_path)), [*SAVAGE, "exporta a ficha da Ana em ana.txt"])
    player.do(f"@pessoa Pedro{role}")
    for line in ("importa ana.txt", f"importa {tmp_path / 'ana.txt'}", "campanhas", "abre a campanha X"):
        player.nothing(line, "refused")
    for line in (
        "exporta a ficha do Bruno",
        "faz backup da mesa",
        "salva a transcrição em a.txt",
        "exporta o diário",
    ):
        reply = player.say(line)
        assert (bool(reply.attachments), str(tmp_path) in reply.text) == (reply.status == "ok", False)
    assert [file.name for file in tmp_path.iterdir()] == ["ana.txt"]


def test_a_real_person_gives_no_directive_and_a_stranger_no_order(sw):
    assert sw.say("@dados d8=8", Remote("1", "Pedro")).status == "refused"
    assert sw.say("rola 1d6", Remote("never joined")).status == "refused"


BLOCK = "Capitão\nAtributos: Agilidade d8, Astúcia d6, Espírito d6, Força d8, Vigor d6\nPerícias: Lutar d8\n"


@pytest.mark.parametrize(
    ("line", "attached"), [(BLOCK, {}), (f"W {BLOCK}", {}), ("importa", {"ficha.txt": BLOCK.encode()})]
)
def test_the_stat_block_that_a_player_brings_is_their_character(sw, line, attached):
    assert sw.say(line, Remote("1", "Pedro", attachments=attached)).status == "ok"
    table = sw.session.table
    assert (table.side_of(who := table.id_of("Capitão")), table.owner_of(who)) == ("players", "Pedro")
    assert sw.resource("Capitão", "Benes") == 3


def test_a_player_brings_no_bestiary(sw):
    assert sw.say(f"{BLOCK}\n{BLOCK.replace('Capitão', 'Lobo')}", Remote("1", "Pedro")).status == "refused"


def test_namesakes_are_told_apart(sw):
    sw.say("sou a Ana", Remote("1", "Pedro"))
    assert "é Pedro." in sw.say("sou a Ana", Remote("2", "pedro")).text
    assert [*sw.do("quem está jogando?")["people"]] == ["Pedro", "pedro 2"]


def test_an_event_is_played_once_for_each_person(sw):
    first, again, other = (sw.say("rola 5d100", Remote(key, key, "7")) for key in ("Pedro", "Pedro", "Rui"))
    assert (again.is_repeat, again.to_json()) == (True, first.to_json())
    assert (other.is_repeat, other.text == first.text) == (False, False)


def test_an_overheard_yes_answers_only_a_fresh_question(sw, monkeypatch):
    by = Remote("1", "Pedro", overheard=True)
    for line in ("sou a Ana", "ataco o goblin com a espada longa"):
        sw.say(line, by)
    with monkeypatch.context() as patch:
        patch.setattr("assistant.conversation.playing.ATTENTION", -1)
        assert sw.say("2", by).is_silence
    assert sw.say("2", by).actions[0]["target"] == "Goblin 2"


def test_a_groups_evening_replays_from_its_transcript(tmp_path):
    player = Player(Session.temporary(3, disk=Disk(tmp_path)), SAVAGE)
    evening = [
        ("Ana Lu", "sou a Ana"),
        ("<b>mestre", "sou o Bruno"),
        ("Ana Lu", "ataco o Ogro com a espada longa"),
    ]
    for name, line in (*evening, ("Ana Lu", "por quê?"), ("<b>mestre", "rolo Lutar em segredo")):
        assert player.say(line, Remote(name, name)).status == "ok"
    player.do("Ogro rola Força")
    player.do("salva a transcrição em noite.txt")
    assert replay(tmp_path / "noite.txt").mismatches == []
