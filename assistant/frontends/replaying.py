"""Plays a transcript on a fresh table and compares the replies."""

import difflib
from collections.abc import Iterator
from pathlib import Path

from assistant.conversation.session import Session
from assistant.frontends.showing import safely
from assistant.text.cleaning import clean
from assistant.text.decoding import read_lines
from assistant.text.files import Disk
from assistant.transcripts import recording
from assistant.transcripts.format import Exchange, Malformed, Transcript, literal, parse
from rules.records import Record, replace


class Mismatch(Record):
    exchange: Exchange
    reply: str


class Replayed(Record):
    path: Path
    transcript: Transcript
    mismatches: list[Mismatch]

    def diff(self) -> str:
        return "\n".join(line for mismatch in self.mismatches for line in self._diff(mismatch))

    def _diff(self, mismatch: Mismatch) -> Iterator[str]:
        exchange = mismatch.exchange
        yield f"{self.path}:{exchange.line_number}: a resposta mudou (- esperada, + recebida)"
        yield f"  > {clean(exchange.typed[0])}"
        expected = [
            "".join(char if char.isprintable() else "?" for char in line) for line in exchange.expected
        ]
        received = literal(mismatch.reply)
        # Not ndiff, which takes cubic time over a long reply whose lines are all alike.
        for kind, start, end, first, last in difflib.SequenceMatcher(None, expected, received).get_opcodes():
            yield from (f"{' ' if kind == 'equal' else '-'} {line}" for line in expected[start:end])
            yield from (f"+ {line}" for line in received[first:last] if kind != "equal")
        yield ""

    def update(self) -> None:
        """Rewrites the replies that differ. Comments, and wildcards that still match, stay."""
        replies = {mismatch.exchange.line_number: literal(mismatch.reply) for mismatch in self.mismatches}
        exchanges = [
            replace(exchange, expected=replies.get(exchange.line_number, exchange.expected))
            for exchange in self.transcript.exchanges
        ]
        recording.write(replace(self.transcript, exchanges=exchanges), self.path)


def replay(path: Path) -> Replayed:
    transcript = parse(read_lines(path))
    if not transcript.exchanges:
        raise Malformed(1, "não há nenhuma frase, isto é, nenhuma linha que comece com “> ”")
    with Session.temporary(seed=0, disk=Disk(path.parent, writable=False)) as session:
        replies = [
            (exchange, safely(session, "\n".join(exchange.typed)).text) for exchange in transcript.exchanges
        ]
    return Replayed(
        path, transcript, [Mismatch(one, reply) for one, reply in replies if not one.matches(reply)]
    )
