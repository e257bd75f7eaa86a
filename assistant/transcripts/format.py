"""The transcript file format: `> typed`, `>> more of it`, then the expected reply."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct, field

from assistant.text.cleaning import harmless, straightened

WILDCARD = "..."
ELLIPSIS = "…"  # what a word processor makes of a wildcard; replies use it too, but never to open a line
_BLANKS = str.maketrans("\xa0\t", "  ")
_ANY = "\0"  # stands for a wildcard once literal lines are set apart; no reply can hold it


class Malformed(Exception):
    def __init__(self, line_number: int, fault: str) -> None:
        super().__init__(fault)
        self.line_number = line_number


class Exchange(Struct):
    line_number: int
    typed: list[str]
    expected: list[str] = field(default_factory=list)  # as written, escapes and wildcards included
    notes: list[str] = field(default_factory=list)  # the comments and blank lines that follow

    def matches(self, reply: str) -> bool:
        """Blank lines, the style of quotes and dashes, and signs that Windows-1252 lost do not count."""
        pattern = "\n".join(filter(None, map(_pattern, self.expected)))
        text = "\n".join(filter(None, map(_levelled, reply.splitlines())))
        # A wildcard on a line of its own may also stand for no line at all.
        pattern = f"\n{pattern}\n".replace(f"\n{_ANY}\n", f"\n{_ANY}")
        narrowed = text.encode("cp1252", errors="replace").decode("cp1252")
        return any(_fits(pattern.split(_ANY), f"\n{one}\n") for one in (text, narrowed))


class Transcript(Struct):
    preamble: list[str] = field(default_factory=list)
    exchanges: list[Exchange] = field(default_factory=list)


def _levelled(line: str) -> str:
    return straightened(harmless(line)).rstrip()


def _pattern(expected: str) -> str:
    line = _levelled(expected)
    if line.startswith("\\"):
        return line[1:]
    return (line.replace(ELLIPSIS, _ANY) if line.startswith(ELLIPSIS) else line).replace(WILDCARD, _ANY)


def _fits(pieces: Sequence[str], text: str) -> bool:
    if len(pieces) == 1:
        return text == pieces[0]
    first, *middle, last = pieces
    at, end = len(first), len(text) - len(last)
    if not (text.startswith(first) and text.endswith(last) and at <= end):
        return False
    for piece in middle:
        if (at := text.find(piece, at, end)) < 0:
            return False
        at += len(piece)
    return True


def parse(lines: Iterable[str]) -> Transcript:
    transcript = Transcript()
    for number, line in enumerate(lines, start=1):
        current = transcript.exchanges[-1] if transcript.exchanges else None
        marker, _, rest = line.translate(_BLANKS).partition(" ")
        if marker == ">":
            transcript.exchanges.append(Exchange(number, [rest]))
        elif line.startswith("#") or not line.strip():
            (current.notes if current else transcript.preamble).append(line)
        elif current is None:
            raise Malformed(number, "há texto antes da primeira frase, que começa com “> ”")
        elif marker == ">>":
            if current.expected:
                raise Malformed(number, "“>> ” só pode vir logo depois da frase que ele continua")
            current.typed.append(rest)
        else:
            # Blank lines belong to the reply only when more of it follows.
            blanks = []
            while current.notes and not current.notes[-1].strip():
                blanks.append(current.notes.pop())
            current.expected += [*reversed(blanks), line]
    return transcript


def literal(reply: str) -> list[str]:
    """The reply as expected lines that match it and nothing else."""
    return [
        f"\\{line}" if line.startswith((">", "#", "\\", ELLIPSIS)) or WILDCARD in line else line
        for line in reply.splitlines()
    ]


def render(transcript: Transcript) -> str:
    return "".join(f"{line}\n" for line in _lines(transcript))


def _lines(transcript: Transcript) -> Iterator[str]:
    yield from transcript.preamble
    for exchange in transcript.exchanges:
        first, *more = exchange.typed
        yield from (f"> {first}", *(f">> {line}" for line in more), *exchange.expected, *exchange.notes)
