"""Rewrites the reference's table of intents from the declarations: `python -m tests.reference_table`.

The intents and their examples come from `@handles`. What the page says of slots and results is kept.
"""

import re
from pathlib import Path

from assistant.handlers.registry import DECLARED

PAGE = Path(__file__).parents[1] / "docs" / "reference.md"
HEADING = "| Intent | Example | Slots | Results |\n| --- | --- | --- | --- |\n"


def updated(page):
    before, _, rest = page.partition(HEADING)
    table, _, after = rest.partition("\n\n")
    described = dict(re.findall(r"^\| `(\w+)`[^|]*\|[^|]*\|(.*)$", table, re.MULTILINE))
    by_intent = {}
    for declared in DECLARED.values():
        by_intent.setdefault(declared.intents[0], []).append(declared)
    rows = []
    for intent, commands in by_intent.items():
        variants = (name for one in commands for name in one.intents if name not in by_intent)
        names = ", ".join(f"`{name}`" for name in dict.fromkeys((intent, *variants)))
        example = min(filter(None, (one.example for one in commands)), key=len)
        rows.append(f"| {names} | `{example}` |{described.get(intent, ' | |')}\n")
    return f"{before}{HEADING}{''.join(rows)}\n{after}"


if __name__ == "__main__":
    PAGE.write_text(updated(PAGE.read_text("utf-8")), "utf-8")
