"""Sends what a table has to say. What is private never goes to the channel, whatever fails."""

import asyncio
import io
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from typing import Any

import discord

from assistant.frontends.discord import layout
from assistant.frontends.discord.buttons import LONGEST_LABEL, MOST_BUTTONS
from assistant.frontends.discord.table import Outgoing, Post, User
from assistant.frontends.discord.tables import Tables
from assistant.frontends.discord.tracker import OVER
from assistant.wording.markup import faint, plain, quoted
from rules.records import replace

PATIENCE = 1.5  # seconds, of the 3 within which an interaction must be answered or deferred
_ONLY_SLASH = f"Com {quoted('/c')}, a resposta aparece aqui só para você."
_NO_COPY = "Não consegui mandar a cópia ao Mestre, que pode vê-la com “/c últimas rolagens”."
Send = Callable[..., Awaitable[object]]


def _view(post: Post) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for button in post.buttons[:MOST_BUTTONS]:
        style = discord.ButtonStyle.secondary if button.is_minor else discord.ButtonStyle.primary
        view.add_item(
            discord.ui.Button(style=style, label=button.label[:LONGEST_LABEL], custom_id=str(button.press))
        )
    view.stop()  # so that the library does not keep it: a press is read from its id
    return view


def _parts(post: Post) -> Iterator[dict[str, Any]]:
    """The arguments of each message. The buttons and the files go with the last."""
    texts, files = layout.messages(post.text, post.heading), dict(post.files)
    if len(texts) > layout.MOST_MESSAGES:
        texts = [texts[0], "-# A resposta é longa, e vai inteira no anexo."]
        files["resposta.txt"] = plain(post.text).encode()
    last: dict[str, Any] = {"view": _view(post)} if post.buttons else {}
    last |= {"files": [discord.File(io.BytesIO(data), name) for name, data in files.items()]} if files else {}
    for number, text in enumerate(texts, start=1):
        yield {"content": text, "suppress_embeds": True, **(last if number == len(texts) else {})}


async def _sent(send: Send, post: Post, **options: object) -> bool:
    try:
        for part in _parts(post):
            await send(**part, **options)
    except discord.HTTPException:
        return False
    return True


class Courier:
    def __init__(self, client: discord.Client, tables: Tables) -> None:
        self._client, self._tables = client, tables

    async def _directly(self, user: int, post: Post) -> bool:
        try:
            channel = await self._client.create_dm(discord.Object(user))
        except discord.HTTPException:
            return False
        return await _sent(channel.send, post)

    async def _copies_sent(self, out: Outgoing) -> bool:
        if not (post := out.private) or not out.masters:
            return True
        copy = Post(post.text, f"Em segredo, {post.heading}")
        return all([await self._directly(master, copy) for master in out.masters])

    async def after_a_message(self, channel: int, user: User, out: Outgoing, is_direct: bool) -> None:
        room = self._client.get_partial_messageable(channel)
        if out.public:
            await _sent(room.send, out.public)
        if (post := out.private) and is_direct:
            await _sent(room.send, post)
        elif post:
            notes = [] if await self._copies_sent(out) else [_NO_COPY]
            notes += ["Responda por um botão, ou no canal da mesa."] * (
                bool(post.buttons) and not out.has_changed
            )
            post = replace(post, text="\n".join([post.text, *map(faint, notes)]))
            if not await self._directly(user.id, post) and not out.public:
                await _sent(
                    room.send, Post(f"{user.name}, não consegui mandar a resposta no privado. {_ONLY_SLASH}")
                )
        await self._track(channel, out)

    async def after_an_interaction(
        self, interaction: discord.Interaction, channel: int, work: Awaitable[Outgoing]
    ) -> None:
        """Who may see a reply is known only once its line is played, so a late one is deferred in private."""
        task = asyncio.ensure_future(work)
        if is_late := not (await asyncio.wait([task], timeout=PATIENCE))[0]:
            with suppress(discord.HTTPException):
                await interaction.response.defer(ephemeral=True, thinking=True)
        out = await task

        async def answer(**part: Any) -> None:
            is_open = not interaction.response.is_done()
            await (
                interaction.response.send_message(**part) if is_open else interaction.followup.send(**part)
            )

        is_elsewhere = interaction.channel_id != channel
        if out.public and (is_late or is_elsewhere):
            await _sent(answer, Post("A resposta vai para a mesa."), ephemeral=True)
        if out.public and (is_elsewhere or not await _sent(answer, out.public)):
            await _sent(self._client.get_partial_messageable(channel).send, out.public)
        if out.private and not await _sent(answer, out.private, ephemeral=True):
            await self._directly(interaction.user.id, out.private)
        if not await self._copies_sent(out):
            await _sent(answer, Post(_NO_COPY), ephemeral=True)
        await self._track(channel, out)

    async def _track(self, channel: int, out: Outgoing) -> None:
        if not out.has_changed:
            return
        room = self._client.get_partial_messageable(channel)
        async with self._tables.sending(channel):
            sent, due = await self._tables.at(channel, lambda table: table.tracking())
            if sent == due:
                return
            with suppress(discord.HTTPException):  # a bot that may not write here still answers /c
                if sent.message and sent.text != due.text:
                    try:
                        await room.get_partial_message(sent.message).edit(content=due.text or OVER)
                    except discord.NotFound:
                        due = replace(due, message=0)
                if due.text and not due.message:
                    due = replace(due, message=(await room.send(due.text)).id)
                if due.users and due.turn != sent.turn:
                    only_them = discord.AllowedMentions(users=[*map(discord.Object, due.users)])
                    names = " ".join(f"<@{user}>" for user in due.users)
                    await room.send(
                        f"{names}, é a vez de **{layout.escaped(due.up)}**.", allowed_mentions=only_them
                    )
            await self._tables.at(channel, lambda table: table.keep_tracker(due))
