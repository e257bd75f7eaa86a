import re
from pathlib import Path

import pytest

from assistant import Session
from assistant.transcripts.format import parse
from tests import reference_table

ROOT = Path(__file__).parents[2]
SEED = 1365


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", (ROOT / page).read_text("utf-8"), re.MULTILINE | re.DOTALL
    )


@pytest.mark.parametrize(
    "page", ["README.md", *(f"docs/{page.name}" for page in sorted(ROOT.glob("docs/guia*.md")))]
)
def test_the_exchanges_shown_are_real(page):
    session = Session.example(SEED)
    exchanges = parse("".join(blocks(page, "text")).splitlines()).exchanges
    assert exchanges
    for exchange in exchanges:
        reply = session.say("\n".join(exchange.typed))
        assert reply.status in ("ok", "question"), reply.text
        assert exchange.matches(reply.text), reply.text


def test_the_python_example_runs(capsys):
    (example,) = blocks("docs/reference.md", "python")
    exec(example)
    assert capsys.readouterr().out.startswith("ok 2d6 [")


def test_the_reference_lists_the_declared_intents():
    page = reference_table.PAGE.read_text("utf-8")
    assert reference_table.updated(page) == page, "run: python -m tests.reference_table"
