import http.client
import json
import os
import shutil
from contextlib import closing
from itertools import count

import pytest


class Served:
    """The real `curinga servir` on loopback, with the host's terminal on a pipe."""

    def __init__(self, curinga, *table, port=0):
        self._curinga, self._table, self.port, self._ids = curinga, table, port, count()
        self.start()

    def start(self):
        self.process = self._curinga.start(
            "servir", *self._table, "--endereco", "127.0.0.1", "--porta", self.port
        )
        vars(self).update(json.loads(self.process.stdout.readline()))
        self.port = self.port or int(self.url.rpartition(":")[2])

    def kill(self):
        self.process.kill()
        assert self.process.communicate()[1] == b""

    def host(self, *lines):
        replies = [self._curinga.tell(self.process, line) for line in lines]
        assert [one["text"] for one in replies if one["status"] != "ok"] == []
        return replies[-1]

    def connection(self):
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=30)

    def ask(self, path, body=None, token=None, **headers):
        headers |= {"Authorization": f"Bearer {token}"} if token else {}
        with closing(self.connection()) as connection:
            data = json.dumps(body) if isinstance(body, dict) else body
            connection.request("GET" if body is None else "POST", path, data, headers)
            response = connection.getresponse()
            content = response.read()
            response.json = json.loads(content) if "json" in response.headers["Content-Type"] else content
            return response

    def join(self, name, is_master=False):
        invite = self.master_invite if is_master else self.invite
        return self.ask("/api/join", {"invite": invite, "name": name}).json["token"]

    def say(self, token, text, **more):
        return self.ask("/api/say", {"id": f"line {next(self._ids)}", "text": text} | more, token).json

    def log(self, token, after=0):
        return self.ask(f"/api/log?after={after}", token=token).json["lines"]


@pytest.fixture
def serve(curinga):
    started = []

    def start(*table, **options):
        started.append(Served(curinga, *table, **options))
        return started[-1]

    yield start
    for one in started:
        one.kill()


@pytest.fixture
def served(serve):
    return serve("--exemplo", "--semente", 1)


@pytest.fixture(scope="module")
def browser():
    """It lasts for one module, since Playwright keeps an event loop running that other tests would meet."""
    names = filter(None, (os.environ.get("CHROMIUM"), "chromium", "chromium-browser", "google-chrome"))
    if not (program := next(filter(None, map(shutil.which, names)), None)):
        pytest.skip("the page's tests need Chromium, on the path or named by CHROMIUM")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
        with closing(playwright.chromium.launch(executable_path=program, args=quiet)) as chromium:
            yield chromium
