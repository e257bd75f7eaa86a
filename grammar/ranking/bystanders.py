"""Who is named only as a landmark or a cause, as in "rolo Furtividade perto do Ogro"."""

from collections.abc import Sequence

from grammar.lexing.lexicon import SKIPPED
from grammar.lexing.sentence import PEOPLE, Sentence
from grammar.lexing.tagging import Tag

_ELSEWHERE = ("LANDMARK", "ADJUNCT", "TAIL", "_AGAINST")
_IN_A_NAME = (*PEOPLE, "DETERMINER")
_ON = ("_IN", "_AT")
_DEALING = ("ME", "GIVE", "APPLY", "DO", "ATTACK", "STRIKE", "SHOOT")
_TALLYING = ("MARK", "NOTE_DOWN", "PLUS")
# With these, the name says who receives: "aplico 8 de dano no peito do Ogro".
_DONE_TO_SOMEBODY = frozenset(("GIVE", "TAKE", "APPLY", "MARK", "DELETE", "LEAVE", "END", "HAND"))


class Bystanders:
    """A "do Ogro" that follows words left out of a clause belongs to those words."""

    def __init__(self, sentence: Sentence, tags: Sequence[Tag], head: Tag, arms_somebody: bool) -> None:
        self._sentence, self._head, self._arms_somebody = sentence, head, arms_somebody
        self._taken = {
            at
            for tag in tags
            if tag.terminal and tag.terminal not in SKIPPED
            for at in range(tag.start, tag.end)
        }
        numbering = {tag.end for tag in tags if tag.terminal == "MEMBERS"}  # the 2 of "Goblin 2"
        amounts = (tag.start for tag in tags if tag.terminal == "NUMBER" and tag.start not in numbering)
        self._deed = next(amounts, head.start) if head.start in numbering else head.start
        self._after_an_option = {tag.end for tag in tags if tag.terminal == "OPTION"}
        self._left_out = {tag.start for tag in tags if not tag.terminal}

    def name_at(self, at: int) -> bool:
        sentence = self._sentence
        if not (lead := self._lead(at)):
            return self._is_behind(at)
        is_before = lead[-1] < self._deed
        if any(sentence.is_(one, "_SHEET") for one in lead) or sentence.is_(lead[-1], "STAND_IN"):
            return False
        if is_before and self._is_the_subject(at):
            return False
        if any(sentence.is_(one, "LANDMARK") for one in lead):
            return True
        if not self._is_owned(at):
            return False
        if is_before:  # "o machado enferrujado do Ogro acerta" has its subject there
            return self._head.value is True
        if lead[-1] > sentence.part_at[lead[-1]].tail or any(map(self._tells_of_another_thing, lead)):
            return True
        if not isinstance(self._head.value, bool) or self._head.terminal in _DONE_TO_SOMEBODY:
            return False
        links = (*_ON, "_FOR", "_TO", *(() if self._arms_somebody else ("_WITH",)))
        return any(sentence.is_(one, *links) for one in lead)

    def stands_in(self, at: int) -> bool:
        """ "Rolo Perceber no lugar do Bruno" may be either one's roll."""
        if not (lead := self._lead(at)) or not self._sentence.is_(lead[-1], "STAND_IN"):
            return False
        return lead[-1] > self._head.start or self._sentence.words[lead[-1]].text not in ("vez", "turno")

    def deals_the_harm(self, name: Tag) -> bool:
        """As in "o Ogro causa 8 de dano" and "o Ogro me acertou, 8 de dano"."""
        sentence = self._sentence
        end = min(self._deed, sentence.part_at[name.start].end)
        return self._is_a_source(name.start) or any(
            sentence.is_(at, *_DEALING) and not sentence.is_(at, *_TALLYING)
            for at in self._left_out.intersection(range(name.end, end))
        )

    def _is_a_source(self, at: int) -> bool:
        """ "8 de dano da clava do Ogro" is his doing, and "no peito do Ogro" is his to bear."""
        is_borne = self._is_taken_up(at) or any(
            self._sentence.is_(one, *_ON, "_SHEET") for one in self._lead(at)
        )
        return self._is_owned(at) and not is_borne and self._link(at) not in self._after_an_option

    def _is_behind(self, at: int) -> bool:
        """ "Por trás" is an option of the attack, and no word is left out of "por trás do Ogro"."""
        link = self._link(at) or 0
        return link in self._after_an_option and self._sentence.words[link - 1].text == "tras"

    def _is_the_subject(self, at: int) -> bool:
        """As in "depois do chá a Luna recupera"."""
        return self._is_taken_up(at) or (self._head.value is False and not self._is_owned(at))

    def _is_taken_up(self, at: int) -> bool:
        """As in "do lado do Ogro, que leva 10 de dano"."""
        between = self._sentence.words[at : self._deed]
        return self._head.value is not True and any(word.text == "que" for word in between)

    def _tells_of_another_thing(self, at: int) -> bool:
        sentence = self._sentence
        is_a_cause = sentence.is_(at, "_BECAUSE") and not sentence.is_(at, "_OF")
        return is_a_cause or sentence.is_(at, *_ELSEWHERE) or sentence.words[at].text.endswith("ndo")

    def _link(self, at: int) -> int | None:
        """The "do", "pro" or "dele" by which the name at this word hangs on what precedes it."""
        sentence = self._sentence
        if sentence.is_(at, "OF_PRONOUN"):
            return at
        while at and sentence.is_(at - 1, *_IN_A_NAME) and not sentence.is_(at - 1, "_WHOSE", "_TO"):
            at -= 1
        return at - 1 if at and sentence.is_(at - 1, "_WHOSE", "_FOR", "_TO") else None

    def _is_owned(self, at: int) -> bool:
        link = self._link(at)
        return link is not None and self._sentence.is_(link, "_WHOSE", "OF_PRONOUN")

    def _lead(self, at: int) -> range:
        """The stretch left out just before the link."""
        if (link := self._link(at)) is None:
            return range(0)
        start = link
        while start > self._sentence.part_at[link].start and start - 1 not in self._taken:
            start -= 1
        lead = range(start, link)
        return range(0) if self._left_out.isdisjoint(lead) else lead
