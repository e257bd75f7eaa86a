"""Runs the server in a thread, beside the host's terminal, and shows the invitation."""

import asyncio
import errno
import io
import json
import logging
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from ipaddress import IPv4Address, ip_address

import ifaddr
import segno
from aiohttp import web

from assistant.conversation.session import Session
from assistant.conversation.warm_up import warm_up
from assistant.frontends.web.gate import Gate
from assistant.frontends.web.hub import Hub
from assistant.frontends.web.routes import Routes
from assistant.storage.log import HOST, Played, may_read
from assistant.text.files import file_fault
from assistant.wording.common import shortened
from assistant.wording.markup import faint
from rules.refusal import Refusal

MOST_CONNECTIONS = 500
IDLE_CONNECTION = 30  # seconds
_HOME_NETWORKS = ("192.168.", "10.")  # the likeliest first; containers and tunnels mostly use others
_QUIET = logging.Logger("web")  # aiohttp would report a stranger's bad request as a traceback
_QUIET.addHandler(logging.NullHandler())


def _own_addresses() -> list[str]:
    every = (one.ip for adapter in ifaddr.get_adapters() for one in adapter.ips if isinstance(one.ip, str))
    usable = [one for one in every if not (IPv4Address(one).is_loopback or IPv4Address(one).is_link_local)]
    return sorted(usable, key=lambda one: [not one.startswith(start) for start in _HOME_NETWORKS]) or [
        "127.0.0.1"
    ]


def _listening(address: str, port: int) -> socket.socket:
    try:
        return socket.create_server(
            (address, port), family=socket.AF_INET6 if ":" in address else socket.AF_INET
        )
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Refusal(
                f"A porta {port} já está em uso. Escolha outra com --porta, ou use --porta 0."
            ) from None
        if error.errno == errno.EADDRNOTAVAIL:
            raise Refusal(
                f"Esta máquina não tem o endereço {address}. Ela tem: {', '.join(_own_addresses())}."
            ) from None
        raise Refusal(f"Não consegui abrir a porta {port}: {file_fault(error)}.") from None


class _TurnedAway(asyncio.Protocol):
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        transport.close()


class Server:
    def __init__(self, session: Session, listener: socket.socket, domain: str) -> None:
        address, port = listener.getsockname()[:2]
        hosts = (
            _own_addresses()
            if ip_address(address).is_unspecified
            else [f"[{address}]" if ":" in address else address]
        )
        self.url, *self.other_urls = [f"https://{domain}"] * bool(domain) + [
            f"http://{one}:{port}" for one in hosts
        ]
        with session.journal() as journal:
            self.gate = Gate(journal.roster, domain)
        self._listener, self._hub = listener, Hub(session)
        self._loop = asyncio.new_event_loop()
        self._serving = self._loop.create_task(self._serve())
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def _run(self) -> None:
        with closing(self._loop), suppress(asyncio.CancelledError):
            self._loop.run_until_complete(self._serving)

    async def _serve(self) -> None:
        runner = web.AppRunner(
            Routes(self._hub, self.gate, lambda: self.url).application(),
            access_log=None, logger=_QUIET, handler_cancellation=True, keepalive_timeout=IDLE_CONNECTION,
            auto_decompress=False, shutdown_timeout=1,
        )  # fmt: skip
        await runner.setup()
        handlers = runner.server
        assert handlers

        def connection() -> asyncio.BaseProtocol:
            return handlers() if len(handlers.connections) < MOST_CONNECTIONS else _TurnedAway()

        listening = await self._loop.create_server(connection, sock=self._listener)
        try:
            await self._hub.keep_up()
        finally:
            listening.close()
            for stream in self._hub.streams:
                stream.hang_up()
            await runner.cleanup()

    def tell_the_host(self, show: Callable[[str], None]) -> None:
        """Of what the others say."""

        def tell(line: Played) -> None:
            if line.details.speaker and may_read(HOST, line):
                heading = f"{line.details.speaker}: {shortened(line.details.said or line.typed)}"
                show(f"{faint(heading)}\n{line.reply}")

        self._hub.tell_the_host = tell

    def wait(self) -> None:
        while self._thread.is_alive():
            self._thread.join(1)  # on Windows, Ctrl-C does not interrupt a wait with no end

    def close(self) -> None:
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._serving.cancel)
        self._thread.join()
        self._hub.close()

    def invitation(self) -> str:
        """The code comes last, so that a short terminal keeps it in sight."""
        links, picture = self.gate.invites.links(self.url), io.StringIO()
        segno.make(links["player"], error="L", boost_error=False).terminal(picture, compact=True, border=2)
        others = [f"Se não abrir, troque o começo por: {', '.join(self.other_urls)}"] * bool(self.other_urls)
        return "\n".join([
            f"Só para o Mestre: {links['master']}",
            f"Para uma TV:      {links['screen']}",
            f"Para o grupo:     {links['player']}",
            *others,
            "Na mesma rede Wi-Fi, apontem a câmera para o código. Ctrl-D ou “sair” encerra.",
            picture.getvalue().rstrip("\n"),
        ])  # fmt: skip


@contextmanager
def served(
    address: str, port: int, domain: str, tell: Callable[[str], None], session: Session, as_json: bool
) -> Iterator[Server]:
    with _listening(address, port) as listener:
        warm_up()
        session.is_served = True
        with closing(Server(session, listener, domain)) as server:
            invites = server.gate.invites
            first_line = {"url": server.url, "invite": invites.player, "master_invite": invites.master}
            tell(json.dumps(first_line | {"screen": invites.screen}) if as_json else server.invitation())
            yield server
