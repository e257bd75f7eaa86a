"""Discord's events, each turned into something that a person did at a table."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress

import discord
from discord import app_commands

from assistant.conversation.session import Session
from assistant.frontends.discord.buttons import STALE, Press
from assistant.frontends.discord.delivery import PATIENCE, Courier
from assistant.frontends.discord.table import ChannelTable, Outgoing, Said, User, choices, refusal
from assistant.frontends.discord.tables import Tables
from assistant.frontends.throttle import Throttle
from assistant.limits import LARGEST_IMPORT, MEGABYTE
from assistant.storage.errors import UnusableTable
from rules.records import replace
from rules.refusal import Refusal

BURST, LINES_A_SECOND, LONGEST_WAIT = 20, 2, 10
RECENT_EVENTS = 2000
_TOO_FAST = f"Devagar: depois de {BURST} linhas seguidas, leio {LINES_A_SECOND} por segundo. Esta não valeu."
_CANNOT_LISTEN = (
    "Para eu ler as mensagens, quem hospeda o bot precisa ligar “Message Content Intent” no portal do "
    "Discord e rodar “curinga discord --escuta”."
)
Work = Callable[[ChannelTable], Outgoing]


def _user(who: discord.User | discord.Member) -> User:
    return User(who.id, who.display_name)


def _mentioned_in(interaction: discord.Interaction) -> list[User]:
    resolved = dict(interaction.data or {}).get("resolved")
    users = resolved.get("users", {}).values() if isinstance(resolved, dict) else ()
    return [
        User(int(one["id"]), one.get("global_name") or one["username"]) for one in users if not one.get("bot")
    ]


class Bot:
    def __init__(self, client: discord.Client, tables: Tables) -> None:
        self._client, self._tables, self._courier = client, tables, Courier(client, tables)
        self._throttle = Throttle(BURST, LINES_A_SECOND, LONGEST_WAIT)
        self._recent: dict[int, None] = {}  # events, oldest first. Each table keeps its own for longer
        self._empty_table = Session.temporary()
        self.tree = app_commands.CommandTree(client)
        self._declare_commands()
        client.event(self.on_message)
        client.event(self.on_interaction)

    def _is_new(self, event: int) -> bool:
        if event in self._recent:
            return False
        self._recent[event] = None
        if len(self._recent) > RECENT_EVENTS:
            del self._recent[next(iter(self._recent))]
        return True

    async def _at(self, channel: int, user: User, work: Work) -> Outgoing:
        if not await self._throttle.admits(user.id):
            return refusal(_TOO_FAST)
        try:
            return await self._tables.at(channel, work)
        except UnusableTable as fault:
            return refusal(f"{fault.without_the_path} Avise quem hospeda o bot.")
        except Refusal as reason:
            return refusal(str(reason))

    async def _said(self, channel: int, said: Said, attached: Sequence[discord.Attachment]) -> Outgoing:
        if len(attached) > 1:
            return refusal("Mande um arquivo de cada vez.")
        for one in attached:
            if one.size > LARGEST_IMPORT:
                return refusal(f"{one.filename} passa do limite de {LARGEST_IMPORT // MEGABYTE} MB.")
            try:
                said = replace(
                    said, text=said.text or "importa", attachments={one.filename: await one.read()}
                )
            except discord.HTTPException:
                return refusal(f"Não consegui baixar {one.filename}. Mande de novo.")
        return await self._at(channel, said.user, lambda table: table.play(said))

    async def on_message(self, message: discord.Message) -> None:
        me, channel = self._client.user, message.channel.id
        if not me or message.author.bot or message.webhook_id or message.is_system():
            return
        text = message.content.replace(f"<@{me.id}>", "").replace(f"<@!{me.id}>", "")
        is_direct = message.guild is None
        overheard = text == message.content and not is_direct
        if overheard and not (text and await self._tables.is_listening(channel)):
            return
        if not self._is_new(message.id):
            return
        mentioned = [_user(one) for one in message.mentions if not one.bot]
        said = Said(_user(message.author), text.strip().lstrip(",: "), message.id, {}, mentioned, overheard)
        out = await self._said(channel, said, () if overheard else message.attachments)
        # A flood gets no reply of its own, and talk gets none from a table that cannot even read it.
        is_unread = out.private and not out.private.heading
        if out != refusal(_TOO_FAST) and not (overheard and is_unread):
            await self._courier.after_a_message(channel, said.user, out, is_direct)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type != discord.InteractionType.component:
            return
        press, user = Press.read(str(dict(interaction.data or {}).get("custom_id"))), _user(interaction.user)
        if press and self._tables.exists(press.channel):
            await self._answer(
                interaction, lambda table: table.press(user, press, interaction.id), press.channel
            )
        elif self._is_new(interaction.id):
            await interaction.response.send_message(STALE, ephemeral=True)

    async def _answer(self, interaction: discord.Interaction, work: Work, channel: int | None = None) -> None:
        if (channel := channel or interaction.channel_id) and self._is_new(interaction.id):
            working = self._at(channel, _user(interaction.user), work)
            await self._courier.after_an_interaction(interaction, channel, working)

    async def _choices(self, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        channel, user, found = interaction.channel_id, _user(interaction.user), list[str]()
        if channel and self._tables.exists(channel):
            looking = asyncio.ensure_future(
                self._tables.at(channel, lambda table: table.choices(user, typed))
            )
            looking.add_done_callback(asyncio.Future.exception)  # a late fault is nobody's to hear
            with suppress(TimeoutError, UnusableTable):
                found = await asyncio.wait_for(asyncio.shield(looking), PATIENCE)
        else:
            found = choices(self._empty_table, None, typed)
        return [app_commands.Choice(name=one, value=one) for one in found]

    def _declare_commands(self) -> None:
        @self.tree.command(name="c", description="Diga ao Curinga o que você diria em voz alta")
        @app_commands.describe(
            frase="Como “rolo Lutar”, “ajuda” ou “importa”", arquivo="Uma ficha, para “importa”"
        )
        async def say(
            interaction: discord.Interaction, frase: str, arquivo: discord.Attachment | None = None
        ) -> None:
            if (channel := interaction.channel_id) and self._is_new(interaction.id):
                said = Said(_user(interaction.user), frase, interaction.id, {}, _mentioned_in(interaction))
                working = self._said(channel, said, [arquivo] if arquivo else [])
                await self._courier.after_an_interaction(interaction, channel, working)

        @say.autocomplete("frase")
        async def complete(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
            return await self._choices(interaction, typed)

        settings = app_commands.Group(name="mesa", description="Ajustes da mesa deste canal", guild_only=True)
        self.tree.add_command(settings)

        @settings.command(name="mestre", description="Faz de alguém Mestre desta mesa")
        @app_commands.describe(pessoa="Quem", tirar="Para que a pessoa deixe de ser Mestre")
        async def name_master(
            interaction: discord.Interaction, pessoa: discord.User, tirar: bool = False
        ) -> None:
            user, is_admin = _user(interaction.user), interaction.permissions.manage_channels
            if pessoa.bot:
                await interaction.response.send_message("Um bot não pode ser Mestre.", ephemeral=True)
                return
            await self._answer(
                interaction, lambda table: table.name_master(user, is_admin, _user(pessoa), not tirar)
            )

        @settings.command(
            name="escuta", description="Liga ou desliga a leitura das mensagens comuns deste canal"
        )
        @app_commands.describe(ligada="Se devo ler as mensagens que não me chamam")
        async def listen(interaction: discord.Interaction, ligada: bool = True) -> None:
            user, is_admin = _user(interaction.user), interaction.permissions.manage_channels
            if ligada and not self._client.intents.message_content:
                await interaction.response.send_message(_CANNOT_LISTEN, ephemeral=True)
                return
            await self._answer(interaction, lambda table: table.listen(user, is_admin, ligada))
