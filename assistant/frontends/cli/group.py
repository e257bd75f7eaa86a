"""The doors of the two front ends that need an extra."""

import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from typing import TYPE_CHECKING

from assistant.conversation.session import Session
from assistant.frontends.cli.arguments import Bot, Serving
from assistant.frontends.cli.output import show_text
from assistant.storage import campaigns
from rules.refusal import Refusal

if TYPE_CHECKING:
    from assistant.frontends.web.server import Server


@contextmanager
def _needing(extra: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError:
        command = f'{sys.executable} -m pip install ".[{extra}]"'
        raise Refusal(f"Falta instalar o extra “{extra}”. Na pasta do Curinga, rode:\n{command}") from None


def run_the_bot(options: Bot, seed: int | None) -> None:
    with _needing("discord"):
        from assistant.frontends.discord.running import run

    folder = options.folder or campaigns.data_folder() / "discord"
    run(folder, options.listens, options.shard_count, options.shards, seed, show_text)


def server(options: Serving) -> "Callable[[Session, bool], AbstractContextManager[Server]]":
    """Asked for before the table is opened, so that a missing extra creates no file."""
    with _needing("web"):
        from assistant.frontends.web.server import served

    return partial(served, options.address, options.port, options.domain, show_text)
