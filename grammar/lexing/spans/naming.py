"""Which of the words before a sheet's first figure are its name."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from grammar.lexing.spans import glossary
from grammar.lexing.spans.base import reach, terminals_at
from grammar.lexing.spans.pieces import KINDS, Piece
from grammar.lexing.spelling import is_common
from grammar.lexing.tags import Tagged

LONGEST_NAME = 6  # pieces
# What speaks for and against a run of words.
CALLED, COUNTED, TITLED, CUED, RARE = 12, 8, 3, 2, 1
A_TRADE, A_VERB, A_LABEL, OF_THE_GAME = -1, -2, -3, -4
_CUES = ("makes", "brings", "lurks", "plays", "player", "foe", "STANDING", "ALLEGIANCE")
_SEE_THROUGH = ("the", "a", "idle", "new", "is", "for", *KINDS)
_OF_THE_GAME = (
    "GEAR",
    "THING",
    "GOODS",
    "SUPPLY",
    "POTION",
    "EDGE",
    "HINDRANCE",
    "ABILITY",
    "SPELL",
    "FIELD",
)
_GEAR = ("firearm", "weapon", "armor", "claw")


class Name(NamedTuple):
    first: int  # among the pieces
    last: int  # past its end
    run: range  # the words around it, which tell what it is
    how_many: int | None
    score: int


class Naming:
    def __init__(self, said: Tagged, pieces: Sequence[Piece]) -> None:
        self._said, self._pieces = said, pieces

    def kind(self, at: int) -> str:
        return self._pieces[at].kind if 0 <= at < len(self._pieces) else ""

    def text(self, at: int) -> str:
        return self._said.words[self._pieces[at].start].text if self.kind(at) else ""

    def best(self) -> Name | None:
        found = max(self._candidates(), key=lambda name: name.score, default=None)
        return found if found and found.score >= 0 else None

    def _runs(self) -> Iterator[range]:
        start = None
        for at in range(len(self._pieces) + 1):
            if self.kind(at) == "word":
                start = at if start is None else start
            elif start is not None:
                yield range(start, at)
                start = None

    def _candidates(self) -> Iterator[Name]:
        runs = [run for run in map(self._without_owner, self._runs()) if run]
        for run, following in zip(runs, [*runs[1:], None], strict=False):
            if self._is_held(run, runs[0]) or (following and self._is_a_player(run, following)):
                continue
            count = self._count(run)
            first, last = self._extent(run, count)
            score = self._score(run, first, count) + A_LABEL * self._is_a_label(run, following)
            yield Name(
                first, last, run, count, max(score, 0) if len(runs) == 1 and score == A_TRADE else score
            )

    def _without_owner(self, run: range) -> range:
        """ "Do Caio" and "na cripta" name nobody new."""
        if self.kind(run.start - 1) == "for" and self.kind(run.stop) in ("the", "a"):
            return range(0)
        if self.kind(run.start - 1) not in ("of", "at"):
            return run
        return range(next((at for at in run[1:] if not self._pieces[at].is_titled), run.stop), run.stop)

    def _is_held(self, run: range, first: range) -> bool:
        """What somebody "tem" is no name, unless nobody came before: "aí tem a Selene"."""
        at = run.start - 1
        while self.kind(at) not in ("", "sign", "holds", "called", *_CUES):
            at -= 1
        has_a_holder = first.start < at or self.kind(at - 1) in ("foe", "player", "STANDING", "ALLEGIANCE")
        is_a_list = self.kind(at) == "holds" and self._pieces[at].value != "held"
        return is_a_list or (self.kind(at) == "holds" and has_a_holder)

    def _is_a_player(self, run: range, following: range) -> bool:
        """The first of "o Gui faz o Valdir"."""
        between = [self.kind(at) for at in range(run.stop, following.start)]
        hands_over = "sign" not in between and bool(
            {"plays", "makes"} & {*between} or {"brings", "the"} <= {*between}
        )
        # "O Teo é o Faelar".
        hands_over |= between == ["is", "the"] and self.text(run.start) in self._said.given_names
        is_a_name = not all(map(self.is_a_trade, following)) and "a" not in between
        return hands_over and (is_a_name or self._pieces[following[-1]].is_titled)

    def _is_a_label(self, run: range, following: range | None) -> bool:
        """The first of "Rafa: Thorgar" and "Nave: Andorinha"."""
        if not following or self.text(following.start - 1) != ":" or self.is_a_trade(following.start):
            return False
        is_plain = is_common(self.text(run.start)) or self.text(run.start) in self._said.given_names
        return is_plain and self._pieces[following.start].is_titled and not self._is_of_the_game(following)

    def is_a_trade(self, at: int) -> bool:
        is_listed = glossary.noun(self.text(at)) in ("trade", "villain")
        return is_listed or "RACE" in terminals_at(self._said, self._pieces[at].start)

    def _is_of_the_game(self, run: range) -> bool:
        start, end = self._pieces[run.start].start, self._pieces[run[-1]].end
        is_listed = reach(self._said, start, *_OF_THE_GAME) >= end
        return (is_listed and not self.is_a_trade(run.start)) or glossary.noun(self.text(run.start)) in _GEAR

    def _count(self, run: range) -> int | None:
        is_first = run.start == 1 and self.text(0) in ("um", "uma")
        if is_first and self.kind(run.stop) in ("the", "a") and len(run) > 1:
            return 1  # "um ogro bloqueia a ponte"
        if self._count_after(run):
            return self._number(run.stop + 1)
        at = run.start - 1 - (self.kind(run.start - 1) == "times")
        if self.kind(at) != "number" or self.text(run.start) == "anos" or self.kind(at - 1) == "of":
            return None
        word, before = self._said.words[self._pieces[at].start], self._said.typed(0, self._pieces[at].end)
        if word.is_number:  # the 1 of "pj1" counts nothing
            return None if before[: -len(word.text)][-1:].isalpha() else self._number(at)
        is_one = self.kind(at - 1) in ("the", "foe", "player", "STANDING", "ALLEGIANCE")
        return None if is_one and not self.text(at - 1).endswith("s") else self._number(at)

    def _count_after(self, run: range) -> bool:
        """ "Cultistas x5", "capangas (4)", "os capangas são 4"."""
        is_plural = self.text(run.start).endswith("s") and self.text(run.stop) in ("(", "sao")
        is_last = self.kind(run.stop + 1) == "number" and self.kind(run.stop + 2) in ("", "sign")
        return is_last and (is_plural or self.kind(run.stop) == "times")

    def _number(self, at: int) -> int:
        value = self._pieces[at].value
        return value if isinstance(value, int) else 1

    def lead(self, run: range) -> str:
        """The cue that leads straight to the run, past any owner."""
        at = run.start - 1
        while self.kind(at) not in ("", "called", *_CUES):
            is_an_owner = self.kind(at) == "word" and self.kind(at - 1) in ("of", "at", "for")
            if self.kind(at) == "holds":
                return "brings"
            if not (
                is_an_owner
                or self.kind(at) in (*_SEE_THROUGH, "of", "at", "number", "times")
                or self.text(at) == ":"
                or (self.kind(at - 1), self.text(at), self.kind(at + 1)) == ("STANDING", ",", "the")
            ):
                return ""
            at -= 1
        return self.kind(at)

    def _score(self, run: range, first: int, count: int | None) -> int:
        lead, text = self.lead(run), self.text(first)
        if lead == "called":
            return CALLED
        if (self.kind(run.start - 2), self.kind(run.start - 1)) in (("word", "brings"), ("word", "lurks")):
            lead = lead * self._pieces[first].is_titled  # "tobias tá vivo"
        is_made = lead in ("makes", "plays", "player", "foe", "STANDING", "ALLEGIANCE")
        is_cued = is_made or (bool(lead) and self.kind(run.start - 1) == "the")
        is_cued |= count is not None and all(self.kind(at) == "idle" for at in range(run.start - 1))
        if self._is_of_the_game(run) and not is_cued and not (first < 2 and self._pieces[first].is_titled):
            return OF_THE_GAME + TITLED * self._pieces[first].is_titled
        if count is not None:
            return COUNTED
        is_alone = self.kind(run.stop) in ("sign", "is", "holds", "") or len(run) > 1
        opens = self.kind(first - 1) == "" or self.text(first - 1) in (".", "!", "...")
        is_titled = self._pieces[first].is_titled and (is_alone or not (opens and is_common(text)))
        is_a_story = is_common(self.text(run[-1])) or self.kind(run.start - 1) == "the"
        is_a_verb = self.kind(run.stop) in ("the", "a") and is_a_story and not is_titled
        is_a_trade = self.is_a_trade(first)
        is_rare = "is" in (self.kind(run.stop), self.kind(run.start - 2)) and not (
            is_common(text) or is_a_trade
        )
        return (
            TITLED * is_titled
            + CUED * bool(lead)
            + RARE * is_rare
            + A_TRADE * is_a_trade
            + A_VERB * is_a_verb
        )

    def _extent(self, run: range, count: int | None) -> tuple[int, int]:
        if count is not None:
            return run.start, self._end_of_a_kind(run, count)
        first = self._first(run)
        is_a_kind = self.is_a_trade(first) or self.kind(first - 1) == "a" or self._is_a_beast(first)
        is_proper = self._pieces[first].is_titled and not is_a_kind and not is_common(self.text(first))
        last = first + 1
        while last < min(run.stop, first + LONGEST_NAME) and (
            self._pieces[last].is_titled
            or self._is_bound(last)
            or not (
                is_proper or self._is_past_a_surname(last, first) or (self.is_a_trade(last) and not is_a_kind)
            )
        ):
            last += 1
        is_spelt_out = (
            self.kind(first - 1) == "number"
            and self._said.words[self._pieces[first - 1].start].text.isalpha()
        )
        return first - is_spelt_out, self._with_its_tail(last) if last == run.stop else last

    def _first(self, run: range) -> int:
        """Past what only describes the name: "o capataz Aparício", "anão durin"."""
        titled = [at for at in run if self._pieces[at].is_titled]
        opens_the_line = (
            run.start == 0 and self.is_a_trade(0) and titled[:2] == [0, len(run) - 1] and len(run) > 2
        )
        if titled and not (titled == [0] and self.is_a_trade(0)):
            first = titled[opens_the_line]
            return first - (first > run.start and glossary.noun(self.text(first - 1)) == "title")
        others = (at for at in run if not self.is_a_trade(at) and not self._is_bound(at))
        first = next(others, run.start)
        is_a_name = self.text(first) in self._said.given_names or not is_common(self.text(first))
        is_led_in = self.kind(run.start - 1) != "a" and (
            is_a_name or glossary.noun(self.text(first)) == "title"
        )
        return first if is_led_in else run.start

    def _is_bound(self, at: int) -> bool:
        """It belongs to the word before: "Dra. Vera", "frei bento", "lobo-guará"."""
        is_after_a_title = glossary.noun(self.text(at - 1)) == "title" and self.kind(at - 1) == "word"
        is_after_a_mark = self.kind(at - 1) == "word" and not self.text(at - 1).isalnum()
        return not self.text(at).isalnum() or is_after_a_mark or is_after_a_title

    def _is_past_a_surname(self, at: int, first: int) -> bool:
        return at > first + 1 and self._pieces[at - 1].is_titled

    def _is_a_beast(self, at: int) -> bool:
        return not terminals_at(self._said, self._pieces[at].start).isdisjoint(("BEAST", "CREATURE"))

    def _end_of_a_kind(self, run: range, count: int) -> int:
        """An adjective agrees with it, and a verb does not: "3 aranhas gigantes descem"."""
        is_plural = count > 1 and self.text(run.start).endswith("s")
        ends = (
            at
            for at in run[1:]
            if (
                is_plural
                and not (self.text(at).endswith("s") or self._is_bound(at) or self._pieces[at].is_titled)
            )
        )
        has_a_verb = self.kind(run.stop) in ("the", "a") and len(run) > 1
        last = next(ends, run.stop - has_a_verb)
        is_whence = self.text(last) != "de" and any(
            self.kind(at) in ("lurks", "brings") for at in range(run.start)
        )
        return last if last < run.stop or is_whence else self._with_its_tail(last)

    def _with_its_tail(self, last: int) -> int:
        """ "Troll do Brejo", "Guarda 2", 'Zé "Faca"' and "Zé (o Torto)", but not "o Kael do João"."""
        if self.kind(last) == "number" and self.kind(last + 1) != "word":
            return last + 1
        if self.kind(last) == "of" and self.kind(last + 1) in ("word", "number"):
            start = self._pieces[last + 1].start
            is_apart = self.text(last + 1) in self._said.given_names or self.text(last + 2) == "anos"
            if (
                is_apart
                or reach(self._said, start, "PERSON")
                or glossary.noun(self.text(last + 1)) == "firearm"
            ):
                return last
            return last + 2 + (self.kind(last + 2) == "word" and self._pieces[last + 2].is_titled)
        closing = {'"': '"', "(": ")"}.get(self.text(last))
        end = next((at for at in range(last + 2, last + LONGEST_NAME) if self.text(at) == closing), 0)
        if end and (closing == '"' or (self.kind(last + 1) == "the" and self._pieces[end - 1].is_titled)):
            return end + 1 + (self.kind(end + 1) == "word" and self._pieces[end + 1].is_titled)
        return last
