import base64
import json
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from assistant.frontends.web import routes
from tests.conftest import SAVAGE


def stream(served, token, after=0):
    """Each event's kind and data."""
    with closing(served.connection()) as connection:
        connection.request("GET", f"/api/stream?after={after}", headers={"Authorization": f"Bearer {token}"})
        kind = ""
        for line in map(bytes.decode, connection.getresponse()):
            name, _, value = line.strip().partition(": ")
            kind = value if name == "event" else kind
            if name == "data":
                yield kind, json.loads(value)


def next_line(events):
    return next(data for kind, data in events if kind == "line")


def test_joining(served):
    def status(**body):
        return served.ask("/api/join", {"invite": served.invite, "name": "Pedro"} | body).status

    assert [status(invite="x"), status(invite=served.screen), status(), status(name=" PÉDRO ")] == [
        403,
        403,
        200,
        409,
    ]
    assert [status(name=""), status(name="x" * 33), status(name=7), status(name="x" * 5000)] == [
        400,
        400,
        400,
        413,
    ]
    assert served.ask("/api/join", "{").status == 400
    assert len({served.invite, served.master_invite, served.screen}) == 3


def test_nothing_is_read_or_said_without_a_token(served):
    for token in (None, served.invite):
        assert served.ask("/api/say", {"id": "1", "text": "rola 1d6"}, token).status == 401
        assert served.ask("/api/log", token=token).status == 401
    assert served.ask("/api/say", {"id": "1", "text": "rola 1d6"}, served.screen).status == 403
    player = served.join("Pedro")
    assert {served.ask(f"/api/{name}", token=player).status for name in ("links", "qr", "bestiary")} == {403}
    assert {served.ask(f"/api/{name}", {"seat": -1}, player).status for name in ("renew", "remove")} == {403}
    assert served.ask("/api/sheet?id=3", token=player).status == 404


def test_each_reads_only_what_is_theirs_to_read(served):
    pedro, julia, rita = served.join("Pedro"), served.join("Júlia"), served.join("Rita", is_master=True)
    for line in ("sou a Ana", "rolo Lutar em segredo", "o que faz Ligeiro?", "@dados d8=8"):
        served.say(pedro, line)
    served.say(rita, "ficha do Goblin 1")
    served.say(rita, "rola 1d20", secret=True)
    served.say(rita, "contador Alarme até 4", secret=True)
    served.host("@dados d6=4", "rola 1d6")
    public = ["sou a Ana", "contador Alarme até 4", "rola 1d6"]
    assert [[line["said"] for line in served.log(one)] for one in (julia, served.screen)] == [public, public]
    assert [line["said"] for line in served.log(rita)][1:4] == [
        "rolo Lutar em segredo", "ficha do Goblin 1", "rola 1d20 em segredo",
    ]  # fmt: skip
    assert [line["speaker"] for line in served.log(pedro)] == [*["Pedro"] * 3, "Rita", "Terminal"]


def test_the_log_comes_in_pages(served):
    served.host(*["rola 1d6"] * 510)
    first = served.log(token := served.join("Pedro"))
    assert [len(first), len(served.log(token, first[-1]["number"]))] == [500, 10]
    assert {served.ask(f"/api/log?after={bad}", token=token).status for bad in ("x", "-1", "9" * 30)} == {400}
    events = stream(served, token, first[4]["number"])
    assert [next_line(events)["number"] for _ in range(505)] == [
        *range(first[5]["number"], first[0]["number"] + 510)
    ]


def test_after_kill_9_everybody_is_who_they_were_and_no_line_is_played_again(serve):
    served = serve("--mesa", "mesa.sqlite")
    served.host(*SAVAGE)
    token, invite = served.join("Pedro"), served.invite
    served.say(token, "sou o Bruno")
    line = {"id": "once", "text": "compro uma rapieira"}
    with ThreadPoolExecutor(4) as pool:
        first, *twins = pool.map(lambda _: served.ask("/api/say", line, token).json, range(4))
    served.kill()
    served.start()
    assert [*twins, served.ask("/api/say", line, token).json] == [first] * 4
    assert "$350" in served.say(token, "quanto dinheiro eu tenho?")["text"]
    assert served.invite == invite
    assert token.encode() not in (served._curinga.options["cwd"] / "mesa.sqlite").read_bytes()


def test_another_terminals_lines_reach_the_phones(serve, curinga):
    served = serve("--mesa", "mesa.sqlite")
    events = stream(served, served.join("Pedro"))
    next(events)
    curinga("--mesa", "mesa.sqlite", "rola 3d4")
    assert next_line(events)["said"] == "rola 3d4"
    assert curinga.tell(served.process, "nova campanha Outra")["status"] == "refused"
    assert served.host("últimas rolagens")["actions"][0]["rolls"]


def test_a_page_that_stops_reading_delays_nobody(served):
    token = served.join("Pedro")
    with socket.socket() as stalled:
        stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        stalled.connect(("127.0.0.1", served.port))
        stalled.sendall(
            f"GET /api/stream HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {token}\r\n\r\n".encode()
        )
        events = stream(served, served.join("Júlia"))
        next(events)
        for _ in range(90):  # more than every buffer on the way holds
            number = served.say(token, "rola 100#10d6")["number"]
            assert next_line(events)["number"] == number


def test_other_sites_are_turned_away(served):
    token, line = served.join("Pedro"), {"id": "1", "text": "rola 1d6"}
    assert served.ask("/", Host="other.example").status == 403
    assert {
        served.ask("/api/say", line, token, Origin=one).status for one in ("http://other.example", "null")
    } == {403}
    assert served.ask("/api/say", line, token, Origin=served.url).status == 200
    assert "default-src 'none'" in served.ask("/").headers["Content-Security-Policy"]
    assert {served.ask(path).status for path in ("/..%2Froutes.py", "/routes.py", "/api/nada")} == {404}


def test_a_proxys_name_is_accepted_only_when_it_is_given(serve):
    proxied = {"Host": "mesa.example", "Origin": "https://mesa.example"}
    assert serve("--temporaria").ask("/", **proxied).status == 403
    with closing(socket.create_server(("127.0.0.1", 0))) as free:
        port = free.getsockname()[1]
    served = serve("--temporaria", "--dominio", "mesa.example", port=port)
    assert served.url == "https://mesa.example"
    assert served.ask("/", **proxied).status == 200


def test_wrong_guesses_are_slowed_and_then_turned_away(served):
    with ThreadPoolExecutor(24) as pool:
        statuses = [
            *pool.map(lambda n: served.ask("/api/join", {"invite": str(n), "name": "X"}).status, range(24))
        ]
    assert set(statuses) == {403, 429}


def test_a_body_past_the_limit_is_refused(served):
    token = served.join("Pedro")
    assert (
        served.ask("/api/say", "{}", token, **{"Content-Length": str(routes.LARGEST_BODY + 1)}).status == 413
    )
    assert "limite" in served.say(token, "x" * 2001)["text"]


def test_removing_somebody_and_renewing_the_invite(served):
    pedro, rita, old = served.join("Pedro"), served.join("Rita", is_master=True), served.invite
    served.say(pedro, "rola 1d20 em segredo")
    served.ask("/api/remove", {"seat": -1}, rita)
    served.invite = served.ask("/api/renew", {}, rita).json["player"].partition("#")[2]
    assert [served.ask("/api/log", token=one).status for one in (pedro, served.screen, rita)] == [
        401,
        401,
        200,
    ]
    assert served.ask("/api/join", {"invite": old, "name": "Pedro"}).status == 403
    assert served.log(served.join("Pedro")) == []


def test_a_sheet_leaves_and_arrives_as_a_file(served):
    token = served.join("Pedro")
    ((name, data),) = served.say(token, "exporta a ficha da Ana em json")["files"].items()
    other = base64.b64encode(base64.b64decode(data).replace(b'"Ana"', b'"Lia"')).decode()
    assert served.say(token, "importa", file={"name": name, "data": other})["status"] == "ok"
    assert served.say(token, "rolo Lutar")["actions"][0]["actor"] == "Lia"


def test_the_whole_page_is_light():
    assert sum(file.stat().st_size for file in routes.PAGE.iterdir()) < 100_000


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (("servir", "--porta", "x"), "65535"),
        (("--porta", "1"), "curinga servir"),
        (("servir", "--endereco", "casa"), "IP"),
    ],
)
def test_a_bad_call_says_what_was_expected(curinga, arguments, advice):
    done = curinga(*arguments)
    assert (done.returncode, advice in done.stderr) == (2, True)


def test_a_port_in_use_is_said_to_be(served, curinga):
    done = curinga("servir", "--temporaria", "--endereco", "127.0.0.1", "--porta", served.port)
    assert (done.returncode, "em uso" in done.stderr) == (2, True)


@pytest.mark.parametrize(
    ("arguments", "library", "extra"),
    [(["servir", "--temporaria"], "aiohttp", "web"), (["discord"], "discord", "discord")],
)
def test_a_missing_extra_is_named_with_the_command_that_installs_it(curinga, arguments, library, extra):
    without = f"import sys; sys.modules['{library}'] = None; from assistant.__main__ import run; run()"
    ended = subprocess.run(
        [sys.executable, "-c", without, *arguments], capture_output=True, **curinga.options
    )
    assert ended.returncode
    assert f'{sys.executable} -m pip install ".[{extra}]"' in ended.stderr.decode()
