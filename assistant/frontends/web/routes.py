"""The page's files and its API. docs/reference.md describes the routes that others may rely on."""

import base64
import io
import json
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path
from typing import Annotated, TypeVar

import segno
from aiohttp import web
from pydantic import Base64Bytes, BaseModel, Field, StrictInt, ValidationError

from assistant.conversation.entry import Remote
from assistant.frontends.throttle import Throttle
from assistant.frontends.web import lines
from assistant.frontends.web.gate import Fault, Gate, Invites, key_of
from assistant.frontends.web.hub import Hub, Stream, line_event
from assistant.limits import MEGABYTE
from assistant.storage import codec
from assistant.storage.errors import UnusableTable
from assistant.storage.log import ONLOOKER, Played
from assistant.storage.roster import NameTaken, Person
from assistant.text.cleaning import clean
from assistant.views import completion, panel
from rules.refusal import Refusal

M = TypeVar("M", bound=BaseModel)
PAGE = Path(__file__).with_name("page")
LARGEST_BODY, LARGEST_FORM = 3 * MEGABYTE, 4000  # of a line with its file; and of anything else
MOST_LINES, FIRST_LINES, LINES_SEARCHED = 500, 40, 2000
MOST_STREAMS, MOST_STREAMS_EACH = 300, 60
MOST_SUGGESTED = 12
BURST, A_SECOND, LONGEST_WAIT = 200, 20, 2  # of one person's lines; and, apart, of their other requests
A_YEAR = 365 * 24 * 3600
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
    "Server": "Curinga",
}
_BY_STATUS = {404: "Não há nada nesse endereço.", 405: "Esse endereço não aceita esse método."}


class _Joining(BaseModel):
    invite: str
    name: str = ""


class _File(BaseModel):
    name: Annotated[str, Field(min_length=1, max_length=200)]
    data: Base64Bytes


class _Saying(BaseModel):
    id: Annotated[str, Field(min_length=1, max_length=128)] | StrictInt
    text: str
    secret: bool = False
    file: _File | None = None


class _Removal(BaseModel):
    seat: int


def _json(value: object, status: int = 200) -> web.Response:
    return web.Response(text=codec.dump(value), status=status, content_type="application/json")


async def _body(request: web.Request, kind: type[M], largest: int = LARGEST_FORM) -> M:
    too_large = Fault(413, f"Isso passa do limite de {largest // 1000} kB.")
    if (request.content_length or 0) > largest:
        raise too_large
    try:
        return kind.model_validate_json(await request.clone(client_max_size=largest).read())
    except web.HTTPRequestEntityTooLarge:
        raise too_large from None
    except (ValidationError, web.RequestPayloadError):
        fields = [name for name, field in kind.model_fields.items() if field.is_required()]
        raise Fault(400, f"Eu esperava um JSON com {' e '.join(fields)}.") from None


def _number(request: web.Request, name: str) -> int:
    text = request.query.get(name, "0")
    if not (text.isascii() and text.isdigit() and len(text) < len(str(2**63))):
        raise Fault(400, f"{name} pede um número inteiro, de 0 para cima.")
    return int(text)


class Routes:
    def __init__(self, hub: Hub, gate: Gate, address: Callable[[], str]) -> None:
        self._hub, self._gate, self._address = hub, gate, address
        self._lines, self._looks = (Throttle(BURST, A_SECOND, LONGEST_WAIT) for _ in range(2))
        self._files = {file.name: file.read_bytes() for file in PAGE.iterdir() if file.suffix in _TYPES}

    def application(self) -> web.Application:
        @web.middleware
        async def guarded(
            request: web.Request, handler: Callable[[web.Request], Awaitable[web.StreamResponse]]
        ) -> web.StreamResponse:
            try:
                self._gate.check(request)
                return await handler(request)
            except Fault as fault:
                return _json({"error": str(fault)}, fault.status)
            except Refusal as refusal:
                return _json({"error": str(refusal)}, 409 if isinstance(refusal, NameTaken) else 400)
            except UnusableTable as fault:
                return _json({"error": fault.without_the_path}, 503)
            except web.HTTPException as fault:
                return _json({"error": _BY_STATUS.get(fault.status, "Não entendi o pedido.")}, fault.status)

        async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
            response.headers.update(_HEADERS)

        app = web.Application(middlewares=[guarded])
        app.on_response_prepare.append(add_headers)
        posts = (self.join, self.say, self.invite, self.remove, self.renew)
        gets = (self.log, self.stream, self.complete, self.sheet, self.bestiary, self.links, self.qr)
        app.add_routes(web.post(f"/api/{one.__name__}", one) for one in posts)
        app.add_routes(web.get(f"/api/{one.__name__}", one, allow_head=False) for one in gets)
        app.add_routes([web.get("/", self.file), web.get("/{name}", self.file)])
        return app

    async def file(self, request: web.Request) -> web.Response:
        name = request.match_info.get("name", "tv")
        if (name := "index.html" if name == "tv" else name) not in self._files:
            raise web.HTTPNotFound
        return web.Response(body=self._files[name], content_type=_TYPES[Path(name).suffix], charset="utf-8")

    async def _who(self, request: web.Request, pace: Throttle | None = None) -> tuple[str, Person]:
        scheme, _, token = request.headers.get("Authorization", "").partition(" ")
        token = token.strip() if scheme.lower() == "bearer" else request.cookies.get(self._gate.cookie, "")
        key = key_of(token)
        person = ONLOOKER if self._gate.is_for_the_screen(token) else self._hub.people.get(key)
        if not person:
            if token:
                await self._gate.slow_down(request)
            raise Fault(401, "Entre na mesa com o convite do Mestre.")
        if not await (pace or self._looks).admits(key):
            raise Fault(429, f"Devagar: o limite é de {A_SECOND} pedidos por segundo.")
        return key, person

    async def _player(self, request: web.Request, pace: Throttle | None = None) -> tuple[str, Person]:
        key, person = await self._who(request, pace)
        if person is ONLOOKER:
            raise Fault(403, "A tela compartilhada só assiste.")
        return key, person

    async def _master(self, request: web.Request) -> Person:
        if not (person := (await self._player(request))[1]).is_master:
            raise Fault(403, "Isso é com o Mestre.")
        return person

    async def join(self, request: web.Request) -> web.Response:
        asked, token = await _body(request, _Joining), secrets.token_urlsafe(32)
        is_master = await self._gate.role_of(request, asked.invite)
        await self._hub.with_the_journal(
            lambda journal: journal.roster.add(key_of(token), asked.name, is_master)
        )
        await self._hub.read_the_roster()
        self._hub.touch()
        response, is_secure = _json({"token": token}), request.headers.get("Origin", "").startswith("https:")
        response.set_cookie(
            self._gate.cookie, token, max_age=A_YEAR, httponly=True, samesite="Strict", secure=is_secure
        )
        return response

    async def invite(self, request: web.Request) -> web.Response:
        """Somebody who is already in has opened an invite. The game master's makes them one."""
        (key, _), asked = await self._player(request), await _body(request, _Joining)
        if await self._gate.role_of(request, asked.invite):
            await self._hub.with_the_journal(lambda journal: journal.roster.set_role(key, is_master=True))
            await self._hub.read_the_roster()
        return _json({})

    async def say(self, request: web.Request) -> web.Response:
        key, _ = await self._player(request, self._lines)
        said = await _body(request, _Saying, LARGEST_BODY)
        attached = {clean(said.file.name): said.file.data} if said.file else {}
        reply = await self._hub.say(said.text, Remote(key, "", str(said.id), attached, secretly=said.secret))
        more: dict[str, object] = {"number": reply.number}
        more |= {} if reply.number else {"rich": lines.rich(reply.marked_text)}
        if reply.attachments:
            more["files"] = {
                name: base64.b64encode(data).decode() for name, data in reply.attachments.items()
            }
        return _json(json.loads(reply.to_json()) | more)

    async def log(self, request: web.Request) -> web.Response:
        """With `before`, the lines just earlier than that, or the latest if it is 0."""
        _, person = await self._who(request)
        if "before" not in request.query:
            found = await self._after(_number(request, "after"), person)
            return _json({"lines": [lines.shown(line, person.is_master) for line in found]})
        last = self._hub.last_number
        end = min(_number(request, "before") or last + 1, last + 1)
        among = range(max(end - LINES_SEARCHED, 1), end)
        found = await self._hub.with_the_journal(
            lambda journal: journal.log.latest(person, among, FIRST_LINES)
        )
        first = found[0].number if len(found) == FIRST_LINES else among.start
        shown = [lines.shown(line, person.is_master) for line in found]
        return _json({"lines": shown, "earlier": first if first > 1 else None, "last": last})

    async def _after(self, number: int, person: Person) -> list[Played]:
        return await self._hub.with_the_journal(lambda journal: journal.log.after(number, MOST_LINES, person))

    async def stream(self, request: web.Request) -> web.StreamResponse:
        """Server-sent events: the lines since `after`, and then each new one, and each change of state."""
        (key, person), after, hub = await self._who(request), _number(request, "after"), self._hub
        if not (transport := request.transport) or len(hub.streams) >= MOST_STREAMS:
            raise Fault(429, f"A mesa já tem {MOST_STREAMS} telas abertas.")
        for old in [one for one in hub.streams if one.key == key][: 1 - MOST_STREAMS_EACH]:
            old.hang_up()
        response = web.StreamResponse(
            headers={"Content-Type": "text/event-stream", "X-Accel-Buffering": "no"}
        )
        # From here on new lines wait in the stream, so the log is needed only up to this one.
        stream, last = Stream(key, person, transport.abort), hub.last_number
        hub.streams.append(stream)
        hub.touch()
        try:
            with suppress(ConnectionError, UnusableTable):
                await response.prepare(request)
                while after < last and (missed := await self._after(after, person)):
                    after = missed[-1].number
                    await response.write(
                        b"".join(line_event(one, person.is_master) for one in missed if one.number <= last)
                    )
                while True:
                    await response.write(await stream.take())
        finally:
            hub.streams.remove(stream)
            hub.touch()
        return response

    async def complete(self, request: web.Request) -> web.Response:
        (_, person), text = (
            await self._player(request),
            request.query.get("text", "")[: completion.LONGEST_ASSISTED],
        )
        found = await self._hub.run(lambda: completion.suggestions(self._hub.session.turn(person), text))
        return _json(
            [{"text": one.text, "line": text[: one.start] + one.text} for one in found[:MOST_SUGGESTED]]
        )

    async def sheet(self, request: web.Request) -> web.Response:
        (_, person), who = await self._player(request), _number(request, "id")
        if not (found := await self._hub.run(lambda: panel.panel(self._hub.session.turn(person), who))):
            raise Fault(404, "Essa ficha não está à sua vista.")
        return _json(found)

    async def bestiary(self, request: web.Request) -> web.Response:
        person = await self._master(request)
        return _json(await self._hub.run(lambda: panel.creatures(self._hub.session.turn(person))))

    async def links(self, request: web.Request) -> web.Response:
        await self._master(request)
        return _json(self._gate.invites.links(self._address()))

    async def qr(self, request: web.Request) -> web.Response:
        await self._master(request)
        link, picture = self._gate.invites.links(self._address())["player"], io.BytesIO()
        segno.make(link).save(picture, kind="svg", light="white", omitsize=True)
        return web.Response(body=picture.getvalue(), content_type=_TYPES[".svg"])

    async def renew(self, request: web.Request) -> web.Response:
        """Whoever is in stays in. The shared screen needs its new link."""
        await self._master(request)
        self._gate.invites = await self._hub.with_the_journal(lambda journal: Invites.renewed(journal.roster))
        for stream in (one for one in self._hub.streams if one.person is ONLOOKER):
            stream.hang_up()
        return _json(self._gate.invites.links(self._address()))

    async def remove(self, request: web.Request) -> web.Response:
        master, seat = await self._master(request), (await _body(request, _Removal)).seat
        if seat == master.seat or not (
            keys := [key for key, one in self._hub.people.items() if one.seat == seat]
        ):
            raise Refusal("Escolha outra pessoa que esteja na mesa.")
        await self._hub.with_the_journal(lambda journal: journal.roster.remove(keys[0]))
        await self._hub.read_the_roster()
        self._hub.touch()
        return _json({})
