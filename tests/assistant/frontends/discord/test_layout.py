import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.frontends.discord import layout
from assistant.text.cleaning import clean
from assistant.wording.markup import faint, phrase, title


def test_a_roll_shows_its_outcome_first_and_the_die_that_did_not_count(sw):
    sw.do("Ana rola Lutar", "d8=8,3 d6=2")
    (message,) = layout.messages(sw.last.marked_text, "Pedro: rolo Lutar")
    assert message.replace("\u200b", "").split("\n") == [
        "-# Pedro: rolo Lutar",
        "🟢 Ana rola Lutar → **11**, **sucesso com ampliação**",
        "> d8 \\[8+3\\]\u2003Selvagem d6 \\[~~2~~\\]\u2003= 11 contra 4",
    ]


@pytest.mark.parametrize("style", [str, title, faint, phrase])
@pytest.mark.parametrize(
    "text",
    [
        "@everyone",
        "<@123>",
        "<#1>",
        "**a**",
        "[a](https://b.example)",
        "https://a.example",
        "discord.gg/abc",
        "`a` ||b||",
    ],
)
def test_a_users_text_cannot_mention_format_or_link(text, style):
    (message,) = layout.messages(style(text), text)
    assert not re.search(r"@\w|://|\.gg/", message)
    outside_code = re.sub(r"`[^`]*`", "", re.sub(r"\\.", "", message))
    assert not re.search(r"[<\[|`*]", outside_code.replace("**", "", 2 * (style is title)))


@given(st.lists(st.text("ab*@😀 ", max_size=40), max_size=20), st.integers(1, 200))
def test_any_reply_is_cut_to_size_and_loses_no_letter(lines, times):
    text = clean("\n".join(line * times for line in lines))
    found = layout.messages(title(text))
    assert all(0 < len(one.encode("utf-16-le")) <= 2 * layout.LONGEST_MESSAGE for one in found)
    assert re.findall("[ab😀]", "".join(found)) == re.findall("[ab😀]", text)
