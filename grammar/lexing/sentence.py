"""The shape of a line around its orders: where its parts end, and which are denied, supposed or told."""

from collections.abc import Iterator
from typing import NamedTuple

from grammar.lexing.lexicon import ASKING, AUXILIARY, CONTRASTS, GUARDS, SKIPPED
from grammar.lexing.tagging import TYPO, Tagger
from grammar.lexing.tags import Tag

PEOPLE = frozenset({"PERSON", "GROUP", "MEMBERS", "EVERYONE"})
NAMES = PEOPLE | {"TRAIT", "THING", "RESOURCE", "BURDEN", "LUCK", "OPTION", "PERK", "LEVEL", "NUMBER"}
# What it costs to leave a word out, so that the best reading is the one that explains the most.
WEIGHTS = {
    **dict.fromkeys((*PEOPLE, "NUMBER", "ODDS", "WORTH"), 14),
    **dict.fromkeys(("BENE", "LUCK", "RESOURCE", "BURDEN", "CURRENCY", "METHOD", "_D", "MINUS", "PLUS"), 10),
    **dict.fromkeys(
        ("TRAIT", "CONDITION", "_DAMAGE", "_RAISE", "_INITIATIVE", "_SHEET", "FIGURE", "KINDS"), 9
    ),
    **dict.fromkeys(
        ("THING", "LEVEL", "_PIERCING", "_TARGET", "_BACKING", "_A_CHALLENGE", "_A_SOAK", "_OPPOSED"), 8
    ),
    **dict.fromkeys(("GOODS", "SUPPLY", "POTION"), 6),
    **dict.fromkeys(
        ("PRONOUN", "OF_PRONOUN", "AT_PRONOUN", "BLOW", "CARD", "FACE", "_AN_ADVANCE", "SAME"), 6
    ),
    **dict.fromkeys(("OPTION", "PERK", "AGAIN", "TESTED", "HARM", "BENE_USE", "UNSHAKE", "_VERSUS"), 5),
}
VERB = 5
_PUNCTUATION = frozenset((",", ";", ":", ".", "...", "!", "!!", "?", "(", ")"))
_REFLEXIVE_ORDERS = ("SURRENDER", "STAND", "DIVE", "JOIN", "LIE", "WARM_UP", "_ACQUIRES")
_UNTELLING = CONTRASTS | {"ENTRY"}
_NOT_GUARDS = frozenset({AUXILIARY, "REQUEST", "PLEASE", "CAN"})


class Part(NamedTuple):
    start: int
    end: int
    tail: int  # where a purpose or a reason begins, as in "pra ver se acho algo"; else its end
    opener: str  # the sign or conjunction before it


class Sentence:
    def __init__(self, tagger: Tagger, exact: list[list[Tag]]) -> None:
        self.tagger, self.words, self.exact = tagger, tagger.words, exact
        # The tags that reach over each word, but for titles, which almost any word may be part of.
        self._over: list[list[Tag]] = [[] for _ in self.words]
        for tag in (
            tag for at in range(len(self.words)) for tag in tagger.tags(at) if tag.terminal not in _UNTELLING
        ):
            for at in range(tag.start, tag.end):
                self._over[at].append(tag)
        self.parts = list(self._parts())
        self.part_at = [part for part in self.parts for _ in range(part.start, part.end)]
        self.only_asks = any(tag.terminal in ASKING for over in self._over for tag in over)
        self.barred = [""] * len(self.words)  # the guard in whose reach each word is
        self.hedged_from = len(self.words)  # where a later part puts an order in doubt
        for at in () if self.only_asks else range(len(self.words)):
            self._bar(at)
        first_verb = next((at for at in range(len(self.words)) if self.is_(at, "CORE")), len(self.words))
        self.weights = [self._weight(at, at > first_verb) for at in range(len(self.words))]

    def is_(self, at: int, *terminals: str) -> bool:
        return at < len(self.words) and any(
            tag.terminal in terminals and not tag.correction for tag in self._over[at]
        )

    def is_filler(self, at: int) -> bool:
        return self.words[at].is_sign or self.is_(at, *SKIPPED, "THEN")

    def is_infinitive(self, at: int) -> bool:
        return at < len(self.words) and self.words[at].text.endswith(("ar", "er", "ir", "por"))

    def _parts(self) -> Iterator[Part]:
        def breaks(at: int) -> bool:
            is_inside = any(
                tag.start < at and tag.terminal not in ("_ALSO", "THEN") for tag in self._over[at]
            )
            is_sign = self.words[at].text in _PUNCTUATION and not self.is_(at, "_DECIMAL")
            is_sign |= self.is_(at, "_SPACED_DASH") and not self.is_(at + 1, "NUMBER")
            return not is_inside and (
                is_sign or (self.is_(at, "BREAK") and self.tagger.typed(at, at + 1) not in "éÉ")
            )

        starts = [at for at in range(len(self.words)) if not at or breaks(at)]
        for start, end in zip(starts, [*starts[1:], len(self.words)], strict=False):
            begun = next((at for at in range(start, end) if not self.is_filler(at)), end)
            tail = next((at for at in range(begun + 1, end) if self._opens_a_tail(at)), end)
            yield Part(start, end, tail, self.words[start].text if breaks(start) else "")

    def _opens_a_tail(self, at: int) -> bool:
        if any(tag.start < at or tag.terminal in _NOT_GUARDS for tag in self._over[at] if not tag.correction):
            return False
        verb = next(
            (one for one in range(at + 1, at + 4) if not self.is_(one, "NEGATION", "SELF", "PRONOUN", "I")),
            at,
        )
        is_purpose = self.is_(at, "_FOR") and (self.is_infinitive(verb) or self.is_(at + 1, "NEGATION"))
        return is_purpose or self.is_(at, "TAIL")

    def _guard(self, at: int) -> str:
        for guard in (tag for tag in self.exact[at] if tag.terminal in GUARDS):
            if not any(
                tag.end - tag.start > guard.end - guard.start or tag.terminal in _NOT_GUARDS
                for tag in self._over[at]
                if not tag.correction
            ):
                return guard.terminal
        return ""

    def _bar(self, at: int) -> None:
        guard, part, last = self._guard(at), self.part_at[at], len(self.words)
        opens_part = all(self.is_filler(one) or self.is_(one, "BREAK") for one in range(part.start, at))
        if self._is_reflexive(at):
            return
        if self.words[at].text == "se" and not opens_part:
            is_reflexive = not self.is_(
                at + 1, "FILLER", "I", "PRONOUN", "NEGATION", *PEOPLE
            ) and not self.is_infinitive(at + 1)
            if is_reflexive or self.is_(at - 1, "TRY", "CHECKING", AUXILIARY, "_FOR"):
                return
        if self.is_(at, "_CANCEL") and self.is_(at + 1, "DETERMINER") and not at:
            return
        if self.is_(at, "PAUSE") and not any(
            self._is_said(one) and not self.is_(one, "PAUSE") for one in range(at)
        ):
            return  # there is nothing yet to take back
        if (
            guard in ("", "STORY")
            or (guard == "RETRACTION" and not opens_part)
            or (at >= part.tail and guard != "NEGATION")
        ):
            return
        start = at if at >= part.tail else part.start
        # "Não se entrega e força o teste" goes on to an order; "não ganha Bene e Inspiração" does not.
        later = (one for one in self.parts if one.start > at)
        end = next(
            (
                one.start
                for one in later
                if one.opener != "e" or (guard == "NEGATION" and self._goes_on(at, one))
            ),
            last,
        )
        is_bare = opens_part and all(map(self.is_filler, range(at + 1, part.end)))
        if (guard in ("SUPPOSITION", "RETRACTION") or is_bare or part.opener == "mas") and not self.is_(
            at, "WISH"
        ):
            self.hedged_from = (
                min(self.hedged_from, at)
                if any(self._is_said(one) for one in range(part.start))
                else self.hedged_from
            )
        if guard == "SUPPOSITION" and self.is_(at - 1, "NEGATION"):
            return  # "não era pra ter rolado" is a regret, and the negation bars it already
        if (guard == "ELSEWHEN" and not self._opens_a_tail(part.start)) or self._is_or_not(at):
            start, end = 0, last
        self.barred[start:end] = [guard] * (end - start)
        if guard == "SUPPOSITION":
            self.barred[end:] = [one or "CONSEQUENCE" for one in self.barred[end:]]

    def _is_reflexive(self, at: int) -> bool:
        """The "se" of "larga o machado e se rende" supposes nothing, though "e se render?" does."""
        texts = [word.text for word in self.words[max(at - 1, 0) : at + 2]]
        if at and "e se" in (" ".join(texts[:2]), " ".join(texts[1:])):
            verb = at + 1 + (texts[1] == "e")
            if self.is_(verb, *_REFLEXIVE_ORDERS, "REGAIN") and not self.is_infinitive(verb):
                return True
        return self.words[at].text == "se" and self.is_(at + 1, *_REFLEXIVE_ORDERS)

    def _is_or_not(self, at: int) -> bool:
        """A closing "ou não" makes a question of the whole line."""
        around = (*range(self.part_at[at - 1].start, at - 1), *range(at + 1, len(self.words)))
        return (
            at > 0
            and self.words[at - 1].text == "ou"
            and all(self.is_filler(one) or self.words[one].text == "sim" for one in around)
        )

    def _goes_on(self, denial: int, part: Part) -> bool:
        denies_an_order = any(self.is_(at, "CORE", AUXILIARY) for at in range(denial, part.start))
        verbs = (
            tag for tag in self.exact[min(part.start + 1, len(self.words) - 1)] if isinstance(tag.value, bool)
        )
        return not denies_an_order and any(not tag.is_infinitive for tag in verbs)

    def _is_said(self, at: int) -> bool:
        return not self.barred[at] and not self.is_filler(at)

    def _names_a_landmark(self, at: int) -> bool:
        """As in "perto do Goblin 1", unless a "que" goes on to tell what he does."""
        starts = (tag.start for tag in self._over[at] if tag.terminal in PEOPLE and tag.start > 1)
        is_placed = any(self.is_(one - 1, "_WHOSE") and self.is_(one - 2, "LANDMARK") for one in starts)
        return is_placed and not any(word.text == "que" for word in self.words[at:])

    def _weight(self, at: int, follows_a_verb: bool) -> int:
        if self.barred[at] or self.is_(at, "FILLER") or (follows_a_verb and self._names_a_landmark(at)):
            return 0

        def weight(tag: Tag) -> int:
            if tag.terminal in ("OPTION", "PERK") and not follows_a_verb:
                return 0  # "coça a cabeça e testa QI" aims at nothing
            own = WEIGHTS.get(tag.terminal, VERB * isinstance(tag.value, bool))
            own *= not (tag.correction and tag.terminal == "NUMBER")
            return own + TYPO * bool(tag.correction and own) if at == tag.start else own // 3

        heaviest = max(map(weight, self._over[at]), default=0)
        return min(heaviest, VERB) if at > self.part_at[at].tail else heaviest

    def allows(self, tag: Tag, after_a_gap: bool) -> bool:
        """Whether a reading that leaves words out may use this one."""
        if guard := self.barred[tag.start]:
            # "Se eu falhar, pode me ferrar" is how one asks to Forçar.
            return guard == "CONSEQUENCE" and tag.terminal in ("PUSH", "_TEST", AUXILIARY)
        if tag.correction and tag.terminal == "NUMBER":
            return False
        if tag.terminal == "TRAIT" and self.is_(tag.start, "LANDMARK"):
            return False  # "na direção do Ogro" is not Dirigir
        is_in_a_tail = tag.start > self.part_at[tag.start].tail
        return not (after_a_gap and is_in_a_tail and tag.terminal in NAMES and not self.only_asks)
