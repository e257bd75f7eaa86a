import asyncio

from assistant.frontends.discord import tables
from assistant.frontends.discord.table import Said, User


def test_the_longest_idle_tables_are_closed_and_open_again_as_they_were(tmp_path, monkeypatch):
    monkeypatch.setattr(tables, "MOST_OPEN", 3)
    every = tables.Tables(tmp_path)

    async def say(channel, text, event):
        return await every.at(channel, lambda table: table.play(Said(User(1, "Rita"), text, event)))

    async def evening():
        for channel in range(8):
            await say(channel, f"anota: pista {channel}", 1)
        assert len(every) == 3
        assert "pista 0" in (await say(0, "anotações", 2)).private.text
        every.close_idle(0)
        assert len(every) == 0

    asyncio.run(evening())
    every.close()
    assert {file.suffix for file in tmp_path.iterdir()} == {".sqlite"}
