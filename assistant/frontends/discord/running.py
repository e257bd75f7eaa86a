"""Starts the bot, and says in Portuguese what keeps it from starting."""

import asyncio
import logging
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import aiohttp
import discord

from assistant.conversation.warm_up import warm_up
from assistant.frontends.discord.bot import Bot
from assistant.frontends.discord.tables import Tables
from assistant.storage import campaigns
from rules.refusal import Refusal

TOKEN = "DISCORD_TOKEN"
SWEEP = 60  # seconds between looks for idle tables
PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True
)
_DEFECT = "Encontrei um defeito meu. Antes de repetir, veja com “/c onde paramos?” se a linha valeu."
_PORTAL = "https://discord.com/developers/applications"
_NEW_TOKEN = f"Em {_PORTAL}, abra a sua aplicação, vá em “Bot”, clique em “Reset Token” e copie o token."


def client_for(listens: bool, shard_count: int | None = None, shards: Sequence[int] = ()) -> discord.Client:
    """It keeps no message and no member, so that its memory does not grow with the servers' talk."""
    options: dict[str, Any] = {
        "intents": discord.Intents(
            guilds=True, guild_messages=True, dm_messages=True, message_content=listens
        ),
        "allowed_mentions": discord.AllowedMentions.none(),
        "max_messages": None,
        "guild_ready_timeout": 0.5,
    }
    if not shard_count:
        return discord.Client(**options)
    return discord.AutoShardedClient(
        shard_count=shard_count, shard_ids=list(shards or range(shard_count)), **options
    )


async def serve(client: discord.Client, token: str, tables: Tables, tell: Callable[[str], None]) -> None:
    bot = Bot(client, tables)

    @client.event
    async def on_ready() -> None:
        tell(f"Conectado como {client.user}. No canal, digam /c. Ctrl-C desliga.")

    def report(error: BaseException | None) -> None:
        tell(f"Encontrei um defeito meu ({type(error).__name__}) num evento, e sigo com os outros.")

    @client.event
    async def on_error(event: str, /, *details: object, **more: object) -> None:
        report(sys.exception())

    @bot.tree.error
    async def on_command_error(interaction: discord.Interaction, error: Exception) -> None:
        report(error.__cause__ or error)
        with suppress(discord.DiscordException):
            await interaction.response.send_message(_DEFECT, ephemeral=True)

    async def sweep() -> None:
        while True:
            await asyncio.sleep(SWEEP)
            tables.close_idle()

    async with client:
        await client.login(token)
        if 0 in (getattr(client, "shard_ids", None) or [0]):  # the commands are the same for every shard
            await bot.tree.sync()
        link = discord.utils.oauth_url(client.application_id or 0, permissions=PERMISSIONS)
        tell(f"Para pôr o bot num servidor, abra:\n{link}")
        sweeping = asyncio.create_task(sweep())
        try:
            await client.connect()
        finally:
            sweeping.cancel()


def run(
    folder: Path,
    listens: bool,
    shard_count: int | None,
    shards: Sequence[int],
    seed: int | None,
    tell: Callable[[str], None],
) -> None:
    """Until it is interrupted. Raises `Refusal` if it cannot start."""
    token = os.environ.get(TOKEN, "").strip().strip("\"'")
    if not token:
        raise Refusal(
            f"Falta o token do bot na variável de ambiente {TOKEN}. {_NEW_TOKEN} Veja docs/guia-discord.md."
        )
    wrong = Refusal(f"O Discord não aceitou o token de {TOKEN}. {_NEW_TOKEN}")
    if not (token.isascii() and token.isprintable()):
        raise wrong
    campaigns.with_its_folder(folder / "mesa")
    logging.getLogger("asyncio").addHandler(logging.NullHandler())  # its reports are English tracebacks
    warm_up()
    tables = Tables(folder, seed)
    try:
        asyncio.run(serve(client_for(listens, shard_count, shards), token, tables, tell))
    except discord.LoginFailure:
        raise wrong from None
    except discord.PrivilegedIntentsRequired:
        raise Refusal(
            f"Para --escuta, falta uma permissão. Em {_PORTAL}, abra a sua aplicação, vá em “Bot” e ligue "
            "“Message Content Intent”. Sem --escuta, o bot funciona com /c e com menções."
        ) from None
    except discord.ConnectionClosed as closed:
        raise Refusal(
            f"O Discord encerrou a conexão, com o código {closed.code}. Confira o token e --fatias."
        ) from None
    except (discord.HTTPException, discord.GatewayNotFound, aiohttp.ClientError, TimeoutError):
        raise Refusal("Não consegui falar com o Discord. Confira a internet e tente de novo.") from None
    finally:
        tables.close()
