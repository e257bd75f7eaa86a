"""A group's own nicknames and shortcuts, which stand for other words."""

from collections.abc import Callable, Mapping, Sequence

from grammar.commands.lookup import LookUp
from grammar.lexing.scanner import scan
from grammar.ranking.reading import Reading


def expanded(line: str, aliases: Mapping[str, str], as_typed: Callable[[], Sequence[Reading]]) -> str:
    """A line that is understood as it stands, such as a note or a new sheet, is left alone."""
    if not aliases:
        return line
    words, pieces, at, copied = scan(line), [], 0, 0
    keys = sorted(
        ((tuple(word.text for word in scan(name)), text) for name, text in aliases.items()), reverse=True
    )
    while at < len(words):
        key, text = next(
            (one for one in keys if one[0] == tuple(w.text for w in words[at : at + len(one[0])])), ((), "")
        )
        if key:
            pieces += [line[copied : words[at].start], text]
            copied = words[at + len(key) - 1].end
        at += len(key) or 1
    if not pieces or any(
        hasattr(one.commands[0], name) and not isinstance(one.commands[0], LookUp)
        for one in as_typed()
        for name in ("text", "name", "path")
    ):
        return line
    return "".join([*pieces, line[copied:]])
