"""Who gets in: the names that the server answers to, invites, tokens, and the price of a wrong guess."""

import hashlib
import secrets
import socket
from ipaddress import ip_address
from typing import NamedTuple

from aiohttp import web

from assistant.frontends.throttle import Throttle
from assistant.storage.roster import Roster

_LETTERS, CODE_LENGTH = "abcdefghjkmnpqrstuvwxyz23456789", 24  # 118 bits, in letters that are not mistaken
FREE_GUESSES, GUESSES_A_SECOND, LONGEST_WAIT = 5, 2, 5
_INVITES, _COOKIE = "web invites", "web cookie"


class Fault(Exception):
    """An answer other than 200. The message is for the player."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


class Invites(NamedTuple):
    player: str
    master: str
    screen: str  # for a shared TV, which only watches

    @classmethod
    def renewed(cls, roster: Roster) -> "Invites":
        codes = ["".join(secrets.choice(_LETTERS) for _ in range(CODE_LENGTH)) for _ in cls._fields]
        roster.keep_setting(_INVITES, " ".join(codes))
        return cls(*codes)

    def links(self, url: str) -> dict[str, str]:
        """A code goes after the "#", which a browser sends to no server and writes in no log."""
        return {
            "player": f"{url}/#{self.player}",
            "master": f"{url}/#{self.master}",
            "screen": f"{url}/tv#{self.screen}",
        }


def _is_same(typed: str, code: str) -> bool:
    return secrets.compare_digest(typed.strip().lower().encode(errors="replace"), code.encode())


def key_of(token: str) -> str:
    """The table keeps only this, so a copy of its file lets nobody speak as somebody else."""
    return f"web:{hashlib.sha256(token.encode(errors='replace')).hexdigest()}"


class Gate:
    def __init__(self, roster: Roster, domain: str) -> None:
        """The invites last across restarts, and each table has a cookie of its own."""
        kept = roster.setting(_INVITES).split()
        self.invites = Invites(*kept) if kept else Invites.renewed(roster)
        self.cookie = roster.setting(_COOKIE) or f"curinga-{secrets.token_hex(4)}"
        roster.keep_setting(_COOKIE, self.cookie)
        machine = socket.gethostname().lower().removesuffix(".local")
        self._domain, self._names = domain, {"localhost", machine, f"{machine}.local", domain} - {""}
        self._guesses = Throttle(FREE_GUESSES, GUESSES_A_SECOND, LONGEST_WAIT)

    def check(self, request: web.Request) -> None:
        """Another site's page can reach a home network by a name of its own, but never by a bare address."""
        host = request.headers.get("Host", "").lower()
        name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
        if name not in self._names and not _is_an_address(name):
            raise Fault(403, "Esta mesa não atende por esse nome. Use o endereço do convite.")
        ours = {f"http://{host}", f"https://{host}", *[f"https://{self._domain}"] * bool(self._domain)}
        if (origin := request.headers.get("Origin")) is not None and origin.lower() not in ours:
            raise Fault(403, "Esse pedido veio de outro site.")

    def is_for_the_screen(self, token: str) -> bool:
        return _is_same(token, self.invites.screen)

    async def role_of(self, request: web.Request, invite: str) -> bool:
        """Whether it is the game master's. Right or wrong, it waits for the wrong ones before it."""
        await self.slow_down(request)
        is_master = _is_same(invite, self.invites.master)
        if not (is_master or _is_same(invite, self.invites.player)):
            raise Fault(403, "Esse convite não vale nesta mesa. Peça o atual ao Mestre.")
        self._guesses.forgive(request.remote)
        return is_master

    async def slow_down(self, request: web.Request) -> None:
        if not await self._guesses.admits(request.remote):
            raise Fault(429, "Foram muitas tentativas erradas. Espere alguns segundos.")


def _is_an_address(name: str) -> bool:
    try:
        ip_address(name)
    except ValueError:
        return False
    return True
