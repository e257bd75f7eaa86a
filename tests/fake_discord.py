"""Discord's gateway and REST API on loopback, as far as the bot uses them, with the documented limits."""

import asyncio
import json
import os
import sys
import time
from itertools import count

from aiohttp import web

TOKEN, BOT, GUILD, CHANNEL = "a.test.token", 900, 800, 700
EPHEMERAL, MESSAGE_CONTENT, MANAGE_CHANNELS = 1 << 6, 1 << 15, 1 << 4
COMMAND, COMPONENT, AUTOCOMPLETE = 2, 3, 4
DIRECT = 10**6  # plus a user's id, that of their direct channel
PATIENCE = 30
# The real command, pointed at the fake.
_LAUNCH = """
import sys, discord, yarl
base = sys.argv.pop(1)
discord.http.Route.BASE = f"{base}/api"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"{base}/gateway")
from assistant.__main__ import run
run()
"""


def _json(value, status=200, **headers):
    """With no charset, which discord.py would take for something else."""
    return web.Response(
        body=json.dumps(value), status=status, headers={"Content-Type": "application/json", **headers}
    )


def _size(text):
    return len(text.encode("utf-16-le")) // 2


class Sent(dict):
    """A message from the bot. `to` is the one user who sees it, or None for everybody in the channel."""

    def __getattr__(self, name):
        return self.get(name)

    @property
    def buttons(self):
        return {one["label"]: one["custom_id"] for row in self.components or () for one in row["components"]}


class FakeDiscord:
    def __init__(self, allows_content=True):
        self.allows_content, self.names = allows_content, {BOT: "Curinga"}
        self.sent, self.faults, self.commands, self.identified = [], [], [], []
        self.closed_to, self.too_many, self.files = set(), 0, {}
        self.events, self.repeats_on_resuming, self.remembers = [], 0, True
        self._ids, self._sequence = count(10**15), count(1)
        self._interactions, self._socket, self._reads_content = {}, None, False

    async def __aenter__(self):
        app = web.Application(middlewares=[self._checked], client_max_size=10 * 2**20)
        app.add_routes([
            web.get("/gateway", self._gateway),
            web.get("/files/{name}", self._file),
            web.get("/api/users/@me", self._me),
            web.get("/api/gateway/bot", self._address),
            web.get("/api/oauth2/applications/@me", self._application),
            web.put("/api/applications/{id}/commands", self._declare),
            web.post("/api/interactions/{id}/{token}/callback", self._callback),
            web.post("/api/webhooks/{app}/{token}", self._follow_up),
            web.post("/api/channels/{channel}/messages", self._create),
            web.patch("/api/channels/{channel}/messages/{id}", self._edit),
            web.post("/api/users/@me/channels", self._open_direct),
        ])  # fmt: skip
        self._runner = web.AppRunner(app, shutdown_timeout=0.1, access_log=None)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.base = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *error):
        await self._runner.cleanup()

    async def launch(self, *arguments, token=TOKEN, **options):
        environment = options.pop("env", os.environ) | {"DISCORD_TOKEN": token}
        pipes = dict.fromkeys(("stdout", "stderr"), asyncio.subprocess.PIPE)
        return await asyncio.create_subprocess_exec(
            sys.executable,
            "-c",
            _LAUNCH,
            self.base,
            "discord",
            *map(str, arguments),
            env=environment,
            **pipes,
            **options,
        )

    # What people do.

    def user(self, user):
        name = self.names.get(user, f"Pessoa {user}")
        return {"id": str(user), "username": name, "discriminator": "0", "avatar": None, "bot": user == BOT}

    def _member(self, user, permissions=0):
        facts = {"roles": [], "joined_at": None, "flags": 0, "permissions": str(permissions)}
        return {"user": self.user(user), **facts}

    def attachment(self, name, data, size=None):
        self.files[name], url = data, f"{self.base}/files/{name}"
        return {
            "id": str(next(self._ids)),
            "filename": name,
            "size": size or len(data),
            "url": url,
            "proxy_url": url,
        }

    async def dispatch(self, kind, data):
        event = {"op": 0, "s": next(self._sequence), "t": kind, "d": data}
        self.events += [event] * (self.remembers and kind in ("MESSAGE_CREATE", "INTERACTION_CREATE"))
        if self._socket is not None and not self._socket.closed:
            await self._socket.send_json(event)
        return event

    async def post(self, user, text, channel=CHANNEL, attachments=(), kind="MESSAGE_CREATE", **author):
        mentions = [self.user(one) for one in self.names if f"<@{one}>" in text]
        is_direct = channel > DIRECT
        is_readable = self._reads_content or is_direct or f"<@{BOT}>" in text
        data = self._message(channel, text * is_readable, mentions=mentions, attachments=list(attachments))
        where = {} if is_direct else {"guild_id": str(GUILD), "member": self._member(user)}
        return await self.dispatch(kind, data | where | {"author": self.user(user) | author})

    async def interact(self, user, kind, data, channel=CHANNEL, permissions=0, **more):
        """Gives the future of the first thing that the bot answers, a deferral aside."""
        number, answered = next(self._ids), asyncio.get_running_loop().create_future()
        self._interactions[str(number)] = Sent(
            user=user, channel=channel, at=time.monotonic(), answered=answered
        )
        place = {"id": str(channel), "type": 0, "name": "mesa", "position": 0, "permission_overwrites": []}
        where = {"guild_id": str(GUILD), "member": self._member(user, permissions), "channel": place}
        if channel > DIRECT:
            where = {"user": self.user(user), "channel": {"id": str(channel), "type": 1}}
        facts = {
            "id": str(number),
            "token": str(number),
            "application_id": str(BOT),
            "version": 1,
            "type": kind,
        }
        facts |= {"data": data, "channel_id": str(channel), "attachment_size_limit": 10 * 2**20}
        await self.dispatch("INTERACTION_CREATE", facts | where | more)
        return answered

    async def start_command(self, user, text, channel=CHANNEL, attachment=None, kind=COMMAND):
        options = [{"name": "frase", "type": 3, "value": text, "focused": kind == AUTOCOMPLETE}]
        resolved = {"users": {str(one): self.user(one) for one in self.names if f"<@{one}>" in text}}
        if attachment:
            options.append({"name": "arquivo", "type": 11, "value": attachment["id"]})
            resolved["attachments"] = {attachment["id"]: attachment}
        data = {"id": "1", "name": "c", "type": 1, "options": options, "resolved": resolved}
        return await self.interact(user, kind, data, channel)

    async def c(self, *arguments, **options):
        return await asyncio.wait_for(await self.start_command(*arguments, **options), PATIENCE)

    async def mesa(self, user, name, permissions=0, **values):
        kinds = {"pessoa": 6, "tirar": 5, "ligada": 5}
        options = [
            {"name": key, "type": kinds[key], "value": str(value) if key == "pessoa" else value}
            for key, value in values.items()
        ]
        resolved = (
            {"users": {str(values["pessoa"]): self.user(values["pessoa"])}} if "pessoa" in values else {}
        )
        data = {"id": "2", "name": "mesa", "type": 1, "resolved": resolved}
        data["options"] = [{"name": name, "type": 1, "options": options}]
        return await asyncio.wait_for(
            await self.interact(user, COMMAND, data, permissions=permissions), PATIENCE
        )

    async def start_press(self, user, message, label):
        data = {"component_type": 2, "custom_id": message.buttons[label]}
        shown = self._message(message.channel, message.content)
        return await self.interact(user, COMPONENT, data, message.channel, message=shown)

    async def press(self, user, message, label):
        return await asyncio.wait_for(await self.start_press(user, message, label), PATIENCE)

    async def drop(self):
        await self._socket.close(code=4000)

    async def until(self, wanted, since=0):
        """The first of the bot's messages that suits."""
        async with asyncio.timeout(PATIENCE):
            while not (found := [one for one in self.sent[since:] if wanted(one)]):
                await asyncio.sleep(0.01)
        return found[0]

    def seen_by(self, user):
        return "\n".join(one.content for one in self.sent if one.to in (None, user))

    # The gateway.

    async def _gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            operation, data = (message := json.loads(frame.data))["op"], message["d"]
            if operation == 1:
                await socket.send_json({"op": 11})
            elif operation == 2 and data["intents"] & MESSAGE_CONTENT and not self.allows_content:
                await socket.close(code=4014)
            elif operation == 2:
                await self._identify(socket, data)
            elif operation == 6:
                self._socket, earlier = socket, [one for one in self.events if one["s"] <= data["seq"]]
                again = earlier[len(earlier) - self.repeats_on_resuming :]
                for event in (*again, *self.events[len(earlier) :]):
                    await socket.send_json(event)
                await self.dispatch("RESUMED", {})
        return socket

    async def _identify(self, socket, data):
        self._socket, self._reads_content = socket, bool(data["intents"] & MESSAGE_CONTENT)
        self.identified.append(data)
        ready = {"v": 10, "user": self.user(BOT), "session_id": "session", "shard": data.get("shard", [0, 1])}
        ready |= {"resume_gateway_url": f"{self.base}/gateway", "application": {"id": str(BOT), "flags": 0}}
        await self.dispatch("READY", ready | {"guilds": [{"id": str(GUILD), "unavailable": True}]})
        guild = {"id": str(GUILD), "name": "Grupo", "unavailable": False, "member_count": 5}
        await self.dispatch("GUILD_CREATE", guild | {"members": [self._member(BOT)]})

    # REST.

    @web.middleware
    async def _checked(self, request, handler):
        is_by_token = request.path.startswith(("/api/interactions", "/api/webhooks", "/gateway", "/files"))
        if not is_by_token and request.headers.get("Authorization") != f"Bot {TOKEN}":
            return _json({"code": 0, "message": "401: Unauthorized"}, 401)
        if self.too_many and request.path.startswith("/api/channels"):
            self.too_many -= 1
            return _json(
                {"message": "You are being rate limited.", "retry_after": 0.3, "global": False},
                429,
                Via="fake",
            )
        try:
            return await handler(request)
        except (AssertionError, web.HTTPNotFound) as fault:
            self.faults.append(f"{request.method} {request.path}: {fault!r}")
            return _json({"code": 50035, "message": "Invalid Form Body"}, 400)

    async def _file(self, request):
        return web.Response(body=self.files[request.match_info["name"]])

    async def _me(self, request):
        return _json(self.user(BOT))

    async def _address(self, request):
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        return _json({"url": f"{self.base}/gateway", "shards": 1, "session_start_limit": limit})

    async def _application(self, request):
        facts = {"name": "Curinga", "description": "", "icon": None, "verify_key": "", "owner": self.user(1)}
        return _json(
            {"id": str(BOT), "bot_public": True, "bot_require_code_grant": False, "flags": 0, **facts}
        )

    async def _declare(self, request):
        def check(one):
            assert one["name"].islower()
            assert len(one["name"]) <= 32
            assert 0 < len(one["description"]) <= 100
            for option in one.get("options", ()):
                check(option)

        self.commands = await request.json()
        for command in self.commands:
            check(command)
        return _json([one | {"id": "1", "application_id": str(BOT), "version": "1"} for one in self.commands])

    async def _open_direct(self, request):
        user = int((await request.json())["recipient_id"])
        return _json({"id": str(DIRECT + user), "type": 1, "recipients": [self.user(user)]})

    def _message(self, channel, content, **more):
        facts = {
            "type": 0,
            "tts": False,
            "pinned": False,
            "mention_everyone": False,
            "edited_timestamp": None,
        }
        facts |= dict.fromkeys(("mentions", "mention_roles", "attachments", "embeds"), ())
        mine = {
            "id": str(next(self._ids)),
            "channel_id": str(channel),
            "content": content,
            "author": self.user(BOT),
        }
        return facts | mine | more

    @staticmethod
    async def _payload(request):
        if not request.content_type.startswith("multipart"):
            return await request.json(), {}
        form = await request.post()
        files = {one.filename: one.file.read() for key, one in form.items() if key != "payload_json"}
        return json.loads(form["payload_json"]), files

    def _accepted(self, data, files, channel, to):
        sent = Sent(data, files=files, channel=channel, to=to)
        assert 0 < _size(sent.content.strip()) <= 2000
        assert sent.allowed_mentions.get("parse") == [], "it may ping whomever its text names"
        rows = [row["components"] for row in sent.components or ()]
        every = [one for row in rows for one in row]
        assert len(rows) <= 5
        assert all(len(row) <= 5 for row in rows)
        assert all(0 < len(one["label"]) <= 80 and len(one["custom_id"]) <= 100 for one in every)
        assert len({one["custom_id"] for one in every}) == len(every)
        message = self._message(channel, sent.content)
        sent["id"] = message["id"]
        self.sent += [sent] * self.remembers
        return sent, message

    async def _create(self, request):
        channel = int(request.match_info["channel"])
        to = channel - DIRECT if channel > DIRECT else None
        if to in self.closed_to:
            return _json({"code": 50007, "message": "Cannot send messages to this user"}, 403)
        return _json(self._accepted(*await self._payload(request), channel, to)[1])

    async def _edit(self, request):
        data, found = await request.json(), [one for one in self.sent if one.id == request.match_info["id"]]
        if self.remembers and (not found or found[0].is_deleted):
            return _json({"code": 10008, "message": "Unknown Message"}, 404)
        assert 0 < _size(data["content"]) <= 2000
        for one in found:
            one["content"] = data["content"]
        return _json(self._message(request.match_info["channel"], data["content"]))

    def _answer(self, asked, data, files):
        is_private = data.get("flags", 0) & EPHEMERAL or asked.pop("is_thinking_in_private", False)
        to = asked.user if is_private or asked.channel > DIRECT else None
        asked.pop("is_thinking_in_private", None)  # the first follow-up takes the deferral's place
        sent, message = self._accepted(data, files, asked.channel, to)
        if not asked.answered.done():
            asked.answered.set_result(sent)
        return message

    async def _callback(self, request):
        asked = self._interactions[number := request.match_info["id"]]
        if asked.is_acknowledged:
            self.faults.append("an interaction was answered twice")
            return _json({"code": 40060, "message": "Interaction has already been acknowledged."}, 400)
        if time.monotonic() - asked.at > 3:
            self.faults.append("an interaction was answered too late")
            return _json({"code": 10062, "message": "Unknown interaction"}, 404)
        asked["is_acknowledged"] = True
        body, files = await self._payload(request)
        answer, data = {"interaction": {"id": number, "type": COMMAND}}, body.get("data", {})
        if body["type"] == 4:
            answer["resource"] = {"type": 4, "message": self._answer(asked, data, files)}
        elif body["type"] == 5:
            asked["is_thinking_in_private"] = bool(data.get("flags", 0) & EPHEMERAL)
        else:
            assert len(data["choices"]) <= 25
            assert all(0 < len(one["name"]) <= 100 and len(one["value"]) <= 100 for one in data["choices"])
            asked.answered.set_result([one["value"] for one in data["choices"]])
        return _json(answer)

    async def _follow_up(self, request):
        asked = self._interactions[request.match_info["token"]]
        assert asked.is_acknowledged
        return _json(self._answer(asked, *await self._payload(request)))
