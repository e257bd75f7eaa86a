"""The real command and the real discord.py, against a fake Discord on loopback."""

import asyncio
import functools
import sqlite3
from contextlib import asynccontextmanager, closing

import pytest

from assistant import Session
from assistant.frontends.discord.bot import BURST
from tests.conftest import D100, SAVAGE
from tests.fake_discord import (
    AUTOCOMPLETE,
    BOT,
    CHANNEL,
    DIRECT,
    MANAGE_CHANNELS,
    MESSAGE_CONTENT,
    TOKEN,
    FakeDiscord,
)

RITA, PEDRO, JULIA, CAIO = 1, 2, 3, 4
NAMES = {RITA: "Rita", PEDRO: "Pedro", JULIA: "Júlia", CAIO: "Caio"}


def in_a_loop(test):
    @functools.wraps(test)
    def run(*fixtures, **named):
        asyncio.run(test(*fixtures, **named))

    return run


class Night:
    def __init__(self, discord, curinga):
        self.discord, self._options, self.folder = discord, curinga.options, curinga.options["cwd"]
        self.printed = ""

    async def start(self, *arguments):
        self.bot = await self.discord.launch(
            "--pasta", self.folder, "--semente", 4, *arguments, **self._options
        )
        while line := (await asyncio.wait_for(self.bot.stdout.readline(), 120)).decode():
            self.printed += line
            if line.startswith("Conectado"):
                return
        raise AssertionError((await self.bot.stderr.read()).decode())

    async def kill(self):
        self.bot.kill()
        out, errors = await self.bot.communicate()
        assert not errors
        assert b"defeito" not in out

    def host(self, channel=CHANNEL):
        return Session.open(self.folder / f"{channel}.sqlite")

    def sheet(self, name):
        with self.host() as session:
            return session.say(f"ficha de {name}").actions[0]["sheet"]

    async def settled(self):
        """The table has dealt with all that came before."""
        await self.discord.c(RITA, "ordem")


@asynccontextmanager
async def night(curinga, *arguments, cast=()):
    async with FakeDiscord() as discord:
        discord.names |= NAMES
        one = Night(discord, curinga)
        if cast:
            with one.host() as session:
                assert all(session.say(line).status == "ok" for line in cast)
        await one.start(*arguments)
        try:
            if cast:
                await discord.c(RITA, "quem está jogando?")
            yield one, discord
        finally:
            await one.kill()
        assert discord.faults == []


async def failure(discord, user, line):
    """The reply to the first try that fails and may still be changed."""
    for _ in range(BURST // 2):
        if len((reply := await discord.c(user, line)).buttons) > 1:
            return reply
    raise AssertionError("nothing was offered")


@in_a_loop
async def test_a_whole_evening(curinga):
    async with night(curinga) as (one, discord):
        assert "permissions=274877942784" in one.printed
        assert not discord.identified[0]["intents"] & MESSAGE_CONTENT
        opening = await discord.c(RITA, SAVAGE[0])
        assert (opening.to, "Rita**\u200b é o Mestre" in opening.content) == (None, True)
        for line in (SAVAGE[1], D100[0]):
            await discord.c(RITA, line)
        prepared = [await discord.c(RITA, line) for line in (*SAVAGE[3:], "anota: o padre mentiu")]
        assert {reply.to for reply in prepared} == {RITA}

        assert "Pedro joga com" in (await discord.c(PEDRO, "sou a Ana")).content
        assert "Júlia joga com" in (await discord.c(RITA, f"o Bruno é da <@{JULIA}>")).content
        await discord.c(CAIO, "sou o Doom")
        assert (await discord.c(JULIA, "sou a Ana")).to == JULIA
        assert "Rita" in (await discord.c(PEDRO, "iniciativa")).content
        assert "rolo Lutar" in await discord.c(PEDRO, "rolo Lu", kind=AUTOCOMPLETE)
        assert await discord.c(PEDRO, "ataco o Og", kind=AUTOCOMPLETE) == ["ataco o Og"]
        assert "ataco o Ogro" in await discord.c(RITA, "ataco o Og", kind=AUTOCOMPLETE)

        failed = await failure(discord, CAIO, "testo Arremessar")
        assert "quem joga com Doom" in (await discord.press(PEDRO, failed, "Forçar")).content
        pushed = await discord.press(CAIO, failed, "Forçar")
        assert (pushed.to, "Doom força" in pushed.content) == (None, True)
        assert "não vale mais" in (await discord.press(CAIO, failed, "Forçar")).content

        secret = await discord.c(JULIA, "rolo Persuadir em segredo")
        copy = await discord.until(lambda sent: sent.channel == DIRECT + RITA)
        assert (secret.to, "Persuadir" in copy.content) == (JULIA, True)

        await discord.c(RITA, "iniciativa")
        tracker = await discord.until(lambda sent: "⚔️" in sent.content)
        question = await discord.c(PEDRO, "ataco o goblin com a espada longa")
        assert "é de Pedro" in (await discord.press(JULIA, question, "Goblin 2")).content
        attack = await discord.press(PEDRO, question, "Goblin 2")
        assert (question.to, attack.to, "Ana ataca Goblin 2" in attack.content) == (PEDRO, None, True)
        assert "Desfiz" in (await discord.press(PEDRO, attack, "Desfazer")).content

        hit = await discord.c(RITA, "Bruno leva 9 de dano")
        assert "absorve" in (await discord.press(JULIA, hit, "Absorver")).content.lower()
        for _ in range(4):
            await discord.c(RITA, "próximo")
            await one.settled()
        told = await discord.until(lambda sent: f"<@{PEDRO}>" in sent.content)
        assert told.allowed_mentions["users"] == [PEDRO]
        await discord.until(lambda sent: sent is tracker and "Rodada 2" in sent.content)
        await discord.c(RITA, "fim do combate")
        await discord.until(lambda sent: sent is tracker and "acabou" in sent.content)
        assert not [sent for sent in discord.sent if "⚔️" in sent.content]

        for line in ("ficha do Ogro", "anotações", "últimas rolagens", "onde paramos?", "por quê?"):
            assert (await discord.c(CAIO, line)).to == CAIO
        assert not [
            word for word in ("d12", "padre", "Bruno rola Persuadir") if word in discord.seen_by(CAIO)
        ]
        assert TOKEN not in one.printed


@in_a_loop
async def test_a_listening_channel_answers_only_what_is_plainly_for_the_bot(curinga):
    async with night(curinga, "--escuta", cast=SAVAGE) as (_, discord):
        await discord.c(PEDRO, "sou a Ana")
        await discord.post(PEDRO, "rolo Lutar")
        assert "Mestre" in (await discord.mesa(PEDRO, "escuta")).content
        await discord.mesa(RITA, "escuta")
        before = len(discord.sent)
        for talk in (
            "bora pedir pizza?",
            "sorte",
            "ontem eu rolei Lutar",
            "asdfgh",
            "@todos oi",
            "sim",
            "x" * 2001,
        ):
            await discord.post(CAIO, talk)
        await discord.post(JULIA, "rola 1d6", bot=True)
        await discord.post(PEDRO, "rola 1d6", kind="MESSAGE_UPDATE")
        await discord.post(PEDRO, "rolo Perceber")
        await discord.until(lambda sent: "Perceber" in sent.content, before)
        assert [(sent.to, "Ana rola Perceber" in sent.content) for sent in discord.sent[before:]] == [
            (None, True)
        ]
        assert "Caio" not in (await discord.c(RITA, "quem está jogando?")).content


@in_a_loop
async def test_a_private_reply_is_never_posted_when_the_direct_message_fails(curinga):
    async with night(curinga, cast=SAVAGE) as (_, discord):
        await discord.post(RITA, f"<@{BOT}> ficha do Ogro")
        assert (await discord.until(lambda sent: "d12" in sent.content)).channel == DIRECT + RITA
        discord.closed_to, before = {RITA}, len(discord.sent)
        await discord.post(RITA, f"<@{BOT}> Ogro rola Força em segredo")
        assert (await discord.until(lambda sent: "no privado" in sent.content, before)).to is None
        await discord.c(PEDRO, "rola 1d20 em segredo")
        await discord.until(lambda sent: "cópia" in sent.content and sent.to == PEDRO)
        assert not [word for word in ("Ogro", "1d20") if word in discord.seen_by(JULIA)]


@in_a_loop
async def test_a_429_a_reconnection_and_a_double_click_play_each_line_once(curinga):
    async with night(curinga, cast=SAVAGE) as (one, discord):
        discord.too_many = 2
        await discord.post(RITA, f"<@{BOT}> Ana ganha 10 dólares")
        await discord.until(lambda sent: "510" in sent.content)
        await discord.c(RITA, "Ana ganha 100 dólares")
        discord.repeats_on_resuming = 2
        await discord.drop()
        await discord.post(RITA, f"<@{BOT}> Ana ganha 1 dólar")
        gain = await discord.until(lambda sent: "611" in sent.content)
        clicks = [await discord.start_press(RITA, gain, "Desfazer") for _ in range(2)]
        assert sorted("Desfiz" in reply.content for reply in await asyncio.gather(*clicks)) == [False, True]
        assert one.sheet("Ana")["resources"]["Dinheiro"] == 610


@in_a_loop
async def test_after_kill_9_no_line_is_lost_or_played_again_and_buttons_work(curinga):
    async with night(curinga, cast=SAVAGE) as (one, discord):
        await discord.c(PEDRO, "sou a Ana")
        event = await discord.post(PEDRO, f"<@{BOT}> compro uma rapieira")
        await discord.until(lambda sent: "350" in sent.content)
        question = await discord.c(PEDRO, "ataco o goblin com a espada longa")
        await one.kill()
        await one.start()
        await discord.dispatch(event["t"], event["d"])
        assert "Ana ataca Goblin 3" in (await discord.press(PEDRO, question, "Goblin 3")).content
        assert one.sheet("Ana")["resources"]["Dinheiro"] == 350


@in_a_loop
async def test_a_stuck_table_and_a_broken_one_hold_up_no_other(curinga):
    async with night(curinga, cast=SAVAGE) as (one, discord):
        (one.folder / "701.sqlite").write_text("lixo" * 500)
        broken = await discord.c(RITA, "rola 1d6", 701)
        assert ("não é uma mesa" in broken.content, str(one.folder) in broken.content) == (True, False)
        with closing(sqlite3.connect(one.folder / f"{CHANNEL}.sqlite")) as other:
            other.execute("BEGIN IMMEDIATE")
            stuck = await discord.start_command(RITA, "rola 1d8")
            assert "1d4" in (await discord.c(PEDRO, "rola 1d4", 702)).content
            await asyncio.sleep(3)
            assert not stuck.done()
        assert (await discord.until(lambda sent: "1d8" in sent.content)).to is None


@in_a_loop
async def test_sheets_come_and_go_as_attachments_and_the_hosts_files_stay_shut(curinga):
    async with night(curinga, cast=SAVAGE) as (one, discord):
        ((name, data),) = (await discord.c(PEDRO, "exporta a ficha da Ana")).files.items()
        (one.folder / name).write_bytes(data)
        assert "anexo" in (await discord.c(RITA, f"importa {one.folder / name}")).content
        assert "sem pasta" in (await discord.c(RITA, "exporta a ficha da Ana em ../fora.txt")).content
        other = discord.attachment(
            "nova.txt", data.decode().replace("Ana", "Lívia").encode("cp1252", "ignore")
        )
        assert "Lívia" in (await discord.c(JULIA, "importa", attachment=other)).content
        assert "Lívia rola" in (await discord.c(JULIA, "rolo Lutar")).content
        huge = discord.attachment("grande.txt", b"x", size=3_000_000)
        assert "2 MB" in (await discord.c(JULIA, "importa", attachment=huge)).content
        before = len(discord.sent)
        await discord.c(RITA, "rola 100#10d1000000")
        assert "resposta.txt" in (await discord.until(lambda sent: sent.files, before)).files


@in_a_loop
async def test_the_game_master_names_others_and_a_table_keeps_one(curinga):
    async with night(curinga, cast=SAVAGE) as (_, discord):
        assert (await discord.mesa(PEDRO, "mestre", pessoa=PEDRO)).to == PEDRO
        assert "sem Mestre" in (await discord.mesa(RITA, "mestre", pessoa=RITA, tirar=True)).content
        await discord.mesa(RITA, "mestre", pessoa=PEDRO)
        assert "d12" in (await discord.c(PEDRO, "ficha do Ogro")).content
        await discord.mesa(CAIO, "mestre", MANAGE_CHANNELS, pessoa=PEDRO, tirar=True)
        assert "d12" not in (await discord.c(PEDRO, "ficha do Ogro")).content
        assert "escuta" in (await discord.mesa(RITA, "escuta")).content


@in_a_loop
async def test_a_flood_is_slowed_and_then_turned_away(curinga):
    async with night(curinga, cast=SAVAGE) as (_, discord):
        flood = [await discord.start_command(PEDRO, "ajuda") for _ in range(3 * BURST)]
        assert "Devagar" in (await flood[-1]).content
        assert "1d6" in (await discord.c(JULIA, "rola 1d6")).content
        assert not all(one.done() for one in flood)


@in_a_loop
async def test_one_shard_of_several(curinga):
    async with night(curinga, "--fatias", 2, "--fatia", 1) as (_, discord):
        assert ([one["shard"] for one in discord.identified], discord.commands) == ([[1, 2]], [])


@pytest.mark.parametrize(
    ("token", "flags", "advice"),
    [
        ("", (), "DISCORD_TOKEN"),
        ("wrong.token", (), "Reset Token"),
        (TOKEN, ("--escuta",), "Message Content Intent"),
    ],
)
@in_a_loop
async def test_what_keeps_it_from_starting_is_said_with_what_to_do(curinga, token, flags, advice):
    async with FakeDiscord(allows_content=False) as discord:
        bot = await discord.launch("--pasta", "mesas", *flags, token=token, **curinga.options)
        out, errors = (data.decode() for data in await bot.communicate())
    assert (bot.returncode, advice in errors, errors.count("\n")) == (2, True, 1)
    assert ".token" not in out + errors
