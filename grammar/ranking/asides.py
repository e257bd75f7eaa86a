"""Whether the words that a reading leaves out could change what it means."""

from collections.abc import Iterator, Sequence
from enum import IntEnum

from grammar.commands.attempts import Odds
from grammar.commands.base import Actor, Command
from grammar.commands.campaign import Redo, SaveTranscript, Undo
from grammar.commands.d100 import Push, Rest
from grammar.commands.dice import RollDice
from grammar.commands.resources import Adjust
from grammar.commands.rolls import RollTrait
from grammar.commands.savage_worlds.attacks import Attack, Reload, RollDamage
from grammar.commands.savage_worlds.benes import Reroll, SpendBene
from grammar.commands.savage_worlds.harm import SetCondition, TakeDamage
from grammar.commands.savage_worlds.movement import Run
from grammar.commands.savage_worlds.rolls import Support
from grammar.commands.savage_worlds.turns import Deal, EndCombat, NewSession, NextTurn
from grammar.commands.sheets import Create, Delete
from grammar.commands.talk import Quit
from grammar.lexing.lexicon import AUXILIARY, SKIPPED
from grammar.lexing.sentence import PEOPLE, VERB, Part, Sentence
from grammar.lexing.tagging import Tag
from grammar.ranking.bystanders import Bystanders


class Trust(IntEnum):
    ACT = 0
    OFFER = 1
    NONE = 2


# These have a verb and something of the game's, so the words around them are only colour.
SELF_EVIDENT = frozenset((
    "trait_roll", "try_roll", "implied_roll", "dice_roll", "reported", "opposed_roll", "support", "challenge",
    "attack", "take_damage", "quick_damage", "roll_damage", "bene", "soak", "spend_luck", "inspire", "adjust",
    "transfer", "heal", "natural_healing", "recover", "buy", "regain", "advance", "sheets", "draw_card",
    "more_amount",
))  # fmt: skip
# These bear only what a preposition adds after them. Any other must stand alone in its part of the line.
TAKE_ADJUNCTS = frozenset((
    "quick_roll", "more_trait", "quick_adjust", "quick_attack", "set_condition", "lift_condition", "run",
    "reload", "deal", "end_combat", "new_session", "push", "push_now", "switch_actor", "repeat", "rest",
    "level_up", "bene_now", "sell", "get_item", "amend",
))  # fmt: skip
_NEVER_COLOUR = ("NUMBER", "RESOURCE", "BURDEN", "LUCK", "_OPPOSED", "_RAISE", "_BACKING", "_A_SOAK", *PEOPLE)
_DEFINING = ("_ALIAS", "_FORMULA", "_HOUSE_RULES", "RENAME")  # what follows these is quoted, not ordered
_TERSE = ("name_value", "overview", "tracker")
LONGEST_LEAD = 4  # words before the verb
_SOMEBODY = PEOPLE | {"I", "ME", "PRONOUN", "OF_PRONOUN", "AT_PRONOUN"}
_MERE_NAMES = _SOMEBODY | {
    "THING", "MY", "_MY", "_OF", "_WHOSE", "_FOR", "_AT", "_BY_WAY_OF", "_GLUE", "_AND",
}  # fmt: skip
_PREPOSITIONS = ("_IN", "_FOR", "_TO", "_WITH", "_OF", "_BECAUSE", "_AGAINST", "TAIL", "ADJUNCT")
_IMPERSONAL = (RollDice, Deal, EndCombat, NextTurn, NewSession, Create, Undo, Redo)


class Clause:
    """One clause of a reading, among the words that the reading leaves out."""

    def __init__(
        self, sentence: Sentence, rule: str, tags: Sequence[Tag], command: Command, left_out: Sequence[int]
    ) -> None:
        self.sentence, self.rule, self.command = sentence, rule, command
        self.tags = [tag for tag in tags if tag.terminal and tag.terminal not in SKIPPED]
        anchors = [tag for tag in self.tags if tag.terminal not in _MERE_NAMES] or self.tags
        self.verb = next((tag for tag in anchors if isinstance(tag.value, bool)), None)
        self.head = self.verb or anchors[0]
        self.bystanders = Bystanders(sentence, tags, self.head, isinstance(command, Attack | RollDamage))
        self.home = sentence.part_at[self.head.start]
        self.hosts = {sentence.part_at[tag.start] for tag in anchors}
        self.strays = [at for at in left_out if sentence.part_at[at] in self.hosts]
        self.lead = [at for at in self.strays if self.home.start <= at < self.head.start]
        self.is_mine = any(tag.value is True or tag.terminal == "MY" for tag in self.tags)
        self.is_about_somebody = self.is_mine or any(tag.terminal in _SOMEBODY for tag in self.tags)
        self.drops_a_sign = any(not tag.terminal and _is_a_sign(sentence, tag.start) for tag in tags)
        self.has_auxiliary = any(tag.terminal in (AUXILIARY, "REQUEST", "CAN", "TRY") for tag in tags)

    def trust(self, in_company: bool) -> Trust:
        """Beside another order, one that is in doubt and not plainly the game's is narration."""
        of_strays = (*self._of_the_lead(), *self._of_the_rest(in_company))
        trust = max((*of_strays, *self.of_its_actor(), *self._of_its_kind()), default=Trust.ACT)
        is_plain = self.sentence.is_(self.head.start, "CORE") and not self.head.correction
        if in_company and self.verb and self.tags[0].terminal == "TRAIT" and self.head.terminal == "ATTEMPT":
            return Trust.NONE  # "a poção faz efeito"
        if in_company and self.verb and not is_plain and self._comes_after("DETERMINER"):
            return Trust.NONE  # after an article it is a noun
        is_guessed = any(tag.correction for tag in self.tags)
        return Trust.NONE if in_company and not is_plain and (trust or is_guessed) else trust

    def of_its_actor(self) -> Iterator[Trust]:
        actor: Actor = getattr(self.command, "actor", Actor())
        if not (actor.is_named or actor.pronoun is not None):
            return
        target = getattr(self.command, "target", None)
        is_the_harm = isinstance(self.command, TakeDamage) and self.rule == "quick_damage"
        for tag in (tag for tag in self.tags if tag.terminal in (*PEOPLE, "OF_PRONOUN")):
            if target and tag.value == target.candidates:
                continue
            if self.bystanders.name_at(tag.start) or (is_the_harm and self.bystanders.deals_the_harm(tag)):
                yield Trust.NONE
            elif self.bystanders.stands_in(tag.start):
                yield Trust.OFFER

    def _leaves_out(self, *terminals: str) -> bool:
        return any(self.sentence.is_(at, *terminals) for at in self.strays)

    def _comes_after(self, terminal: str) -> bool:
        return self.sentence.is_(max(self.head.start - 1, 0), terminal)

    def _is_a_bystander(self, at: int) -> bool:
        """Somebody left out, whose absence changes nothing."""
        return self.is_about_somebody and self.sentence.is_(at, *PEOPLE) and self.bystanders.name_at(at)

    def _of_the_lead(self) -> Iterator[Trust]:
        """What comes before the verb may be its real subject, or a verb that governs it."""
        sentence, lead = self.sentence, self.lead
        is_bare_infinitive = self.verb and self.verb.is_infinitive and not self.has_auxiliary
        is_wished = self._comes_after(AUXILIARY)  # "quero ganhar um Bene"
        if is_bare_infinitive and (is_wished or self.head.start > self.home.tail):
            yield Trust.NONE
        if is_bare_infinitive and lead:
            yield Trust.OFFER if len(lead) <= 2 and self.rule in SELF_EVIDENT else Trust.NONE
        # "O vidro rasga o braço do Doom" has a subject, and it is nobody at the table.
        has_subject = self.is_mine or getattr(self.command, "actor", Actor()).is_named
        if lead and not has_subject and isinstance(self.command, Attack) and self._opens_with_a_noun():
            yield Trust.NONE
        first = self.tags[0]
        is_far = first.terminal == "PERSON" and first.start < self.home.start and self.home.opener != "e"
        if (
            is_far
            and not sentence.is_filler(first.end)
            and any("PRONOUN" in tag.terminal for tag in self.tags)
        ):
            yield Trust.NONE  # in "o Zé merece, dá um Bene pra ele" the name is only who "ele" is
        if self._is_only_scenery(lead):
            return
        if lead and sentence.is_(lead[0], "STORY") and sentence.is_(max(lead[0] - 1, 0), "_MASTER"):
            yield Trust.OFFER  # "o Mestre disse que fiquei Abalada"
            return
        if any(sentence.is_(at, "STORY", "TAIL") or sentence.may_be_somebody(at) for at in lead):
            yield Trust.NONE
        if self.is_mine or isinstance(self.command, TakeDamage) or not lead:
            yield Trust.OFFER if len(lead) > 2 * LONGEST_LEAD else Trust.ACT
        elif self.rule not in SELF_EVIDENT or (
            not self.verb and self.rule in ("dice_roll", "adjust", "bene")
        ):
            yield Trust.NONE
        elif self.is_about_somebody:
            yield Trust.OFFER if len(lead) > LONGEST_LEAD else Trust.ACT
        else:
            yield Trust.NONE if self._is_a_noun(lead[0]) else Trust.OFFER if len(lead) > 2 else Trust.ACT
        if not self.is_about_somebody and lead and self.rule == "take_damage":
            yield Trust.NONE
        if self.home.opener == "e" and self.home.start and not self.is_about_somebody and self.verb:
            before = sentence.part_at[self.home.start - 1]
            subject = next((at for at in range(before.start, before.end) if not sentence.is_filler(at)), None)
            if subject is not None and not sentence.is_(subject, *_SOMEBODY) and self._is_a_noun(subject):
                yield Trust.ACT if isinstance(self.command, _IMPERSONAL) else Trust.OFFER

    def _opens_with_a_noun(self) -> bool:
        article = self.lead[0] - 1
        return (
            article >= 0 and self.sentence.is_(article, "DETERMINER") and self.lead[0] == self.head.start - 1
        )

    def _is_only_scenery(self, lead: Sequence[int]) -> bool:
        """As in "com o estrondo o Zé ficou Atordoado"."""
        first = self.tags[0]
        return (
            0 < len(lead) <= LONGEST_LEAD
            and self.verb is not None
            and first.terminal in PEOPLE
            and lead[-1] < first.start
            and self.sentence.is_(lead[0], "_WITH", "_BECAUSE", "_IN")
            and not any(self.sentence.is_(at, "STORY", "TAIL") for at in lead)
        )

    def _is_a_noun(self, at: int) -> bool:
        sentence = self.sentence
        return (
            sentence.may_be_somebody(at)
            or sentence.is_(max(at - 1, 0), "DETERMINER")
            or sentence.is_(at, "DETERMINER")
        )

    def _runs(self) -> Iterator[tuple[int, Part]]:
        """Where each stretch of strays after the verb begins."""
        for at in self.strays:
            part = self.sentence.part_at[at]
            previous = next(
                (one for one in reversed(range(part.start, at)) if not self.sentence.is_filler(one)), None
            )
            if at > self.head.start and at < part.tail and previous not in self.strays:
                yield at, part

    def _of_the_rest(self, in_company: bool) -> Iterator[Trust]:
        sentence = self.sentence
        for at in (one for one in self.strays if one < sentence.part_at[one].tail):
            if sentence.weights[at] and sentence.is_(at, *_NEVER_COLOUR) and not self._is_a_bystander(at):
                yield Trust.OFFER
            if sentence.weights[at] and self._would_change(at):
                yield Trust.NONE
        for at, part in self._runs():
            if self.rule not in SELF_EVIDENT and not (
                self.rule in TAKE_ADJUNCTS and sentence.is_(at, *_PREPOSITIONS)
            ):
                yield Trust.OFFER if self.rule in TAKE_ADJUNCTS else Trust.NONE
            noun = next((one for one in range(at + 1, part.end) if not sentence.is_filler(one)), None)
            if noun is None or isinstance(self.command, _IMPERSONAL):
                continue
            if not self.is_about_somebody and sentence.is_(at, "_FOR", "_TO", "_OF"):  # "pro guarda"
                yield Trust.NONE if sentence.may_be_somebody(noun) else Trust.OFFER
            is_a_means = sentence.is_(at, "_WITH") and self._is_a_noun(noun)  # "com a bazuca"
            if is_a_means and isinstance(self.command, Attack) and not self.command.weapons:
                yield Trust.OFFER
        is_everyday = self.rule not in SELF_EVIDENT and not any(
            tag.terminal in _SOMEBODY | {"THING"} for tag in self.tags
        )
        if (
            self.strays
            and (is_everyday or len(self.strays) > LONGEST_LEAD - 1)
            and not in_company
            and isinstance(self.command, Run | SetCondition | Reload | Rest)
        ):
            yield Trust.OFFER  # "vou correr na padaria"

    def _would_change(self, at: int) -> bool:
        """A stray that another reading needs: a Bene, a trait, or what a number was for."""
        sentence, taken = self.sentence, {tag.terminal for tag in self.tags}
        follows_a_number = at > 1 and sentence.is_(at - 1, "_OF") and sentence.is_(at - 2, "NUMBER")
        is_a_guessed_trait = any(tag.terminal == "TRAIT" and tag.correction for tag in self.tags)
        return (
            (sentence.is_(at, "BENE") and taken.isdisjoint(("BENE", "ONE_OF", "_WITH_A_BENE")))
            or (
                sentence.is_(at, "TRAIT")
                and (is_a_guessed_trait or (self.rule == "dice_roll" and at < self.tags[-1].start))
            )
            or (
                follows_a_number
                and self.rule.endswith("_roll")
                and self.rule != "dice_roll"
                and sentence.is_(at, "_TARGET", "_DAMAGE", "PERK")
            )
        )

    def _of_its_kind(self) -> Iterator[Trust]:
        sentence, after = self.sentence, self.tags[-1].end
        if len(self.tags) == 1 and after < len(sentence.words) and sentence.words[after].text == "que":
            yield Trust.NONE  # "confesso que não quero"
        if self.drops_a_sign and "NUMBER" in (tag.terminal for tag in self.tags):
            yield Trust.NONE
        numbered = {sentence.part_at[tag.start] for tag in self.tags if tag.terminal == "NUMBER"} - {
            self.home
        }
        if any(sentence.is_(at, "CORE") and sentence.part_at[at] in numbered for at in self.strays):
            yield Trust.OFFER  # the number may belong to the verb beside it
        if (
            not self.verb
            and self.rule not in SELF_EVIDENT
            and any(sentence.is_(at, "_FORGOT", "STORY") for at in self.strays if at < self.home.tail)
        ):
            yield Trust.NONE  # "a iniciativa da pizza foi minha" has a verb of its own
        match self.command:
            case RollTrait() if any(
                sentence.is_(at, "_ESCAPE") and sentence.is_(at + 2, "CONDITION") for at in self.strays
            ):
                yield Trust.OFFER
            case SpendBene() | Reroll() if self._leaves_out("FREE"):
                yield Trust.NONE  # "sem gastar Bene"
            case Attack() if not self.verb and self._leaves_out("_FORGOT", "SUFFER"):
                yield Trust.NONE  # "levo um golpe do Ogro"
            case Attack() if self.lead and self.head.terminal == "THROW" and self._comes_after("DETERMINER"):
                yield Trust.NONE  # "me mostra a lança" throws nothing
            case Support() if not self.verb and self._leaves_out("_WITH", "_LACKING", "SUFFER", "GAIN"):
                yield Trust.NONE  # "com a ajuda da Luna" is help received
            case Adjust() if self.lead and any(tag.terminal == "ME" for tag in self.tags):
                yield Trust.OFFER  # "o trânsito me dá um estresse"
            case Push() if len(self.tags) == 1 and sentence.is_(after + 1, *PEOPLE):
                yield Trust.NONE  # "força, Ana!"
            case RollDice() if not sentence.tagger.brackets_pair:
                yield Trust.NONE
            case Attack(target=None) if self.strays or len(self.sentence.parts) > 1:
                yield Trust.OFFER if self.sentence.is_(self.head.start, "CORE") else Trust.NONE
            case Reroll(says_again=False, what="") if self.home.tail in self.strays:
                yield Trust.OFFER  # the purpose left out may be what the Bene is for
            case RollDice() if not self.verb and (self.strays or self.rule != "dice_roll"):
                yield Trust.NONE
            case RollTrait() if self.head.terminal == "ATTEMPT" and self.lead and not self.is_about_somebody:
                yield Trust.NONE
            case TakeDamage() if self.strays and not any(
                tag.terminal.endswith("_DAMAGE") for tag in self.tags
            ):
                yield Trust.NONE if self._leaves_out("BLOW") else Trust.OFFER  # "levo 10 minutos"
            case Quit() | Delete() | SaveTranscript():
                yield Trust.NONE


def _is_a_sign(sentence: Sentence, at: int) -> bool:
    """A plus, or a minus that touches its number and so is no dash."""
    sign, *after = sentence.words[at : at + 2]
    return sign.text == "+" or (
        sign.text == "-" and any(word.is_number and word.start == sign.end for word in after)
    )


def of_the_whole(sentence: Sentence, clauses: Sequence[Clause], left_out: Sequence[int]) -> Trust:
    acting = [clause for clause in clauses if clause.command.acts]
    for clause in (one for one in clauses if not one.command.acts):
        if isinstance(clause.command, Odds) and Trust.NONE in clause.of_its_actor():
            return Trust.NONE
        if acting and (clause.strays or len(clause.tags) < 2):
            return Trust.NONE
        if not sentence.only_asks and any(
            sentence.is_(at, "CORE") for at in left_out if not sentence.barred[at]
        ):
            return Trust.NONE
        is_anothers = any(sentence.is_(at, "_WHOSE") and at + 1 in left_out for at in clause.strays)
        if clause.rule == "show_sheet" and is_anothers and not clause.is_about_somebody:
            return Trust.NONE  # "a ficha do Fulano" is not mine
        # With no word that asks, these are too easily found inside any sentence.
        if clause.rule in _TERSE and (
            (clause.lead and clause.rule == "name_value")
            or any(sentence.weights[at] > VERB for at in left_out)
        ):
            return Trust.NONE
    if not acting:
        return Trust.ACT
    if sentence.only_asks or any(sentence.is_(at, *_DEFINING) for at in left_out if at < 2):
        return Trust.NONE
    trust = max(clause.trust(len(acting) > 1) for clause in acting)
    hosts = {part for clause in clauses for part in clause.hosts}
    is_hedged = acting[0].head.start < sentence.hedged_from < len(sentence.words)
    in_doubt = is_hedged and not isinstance(acting[-1].command, Push)
    for at in (one for one in left_out if not sentence.barred[one] and one < sentence.part_at[one].tail):
        part = sentence.part_at[at]
        is_signed = (
            sentence.is_(at, "NUMBER")
            and sentence.weights[at]
            and sentence.is_(max(at - 1, 0), "PLUS", "MINUS")
        )
        # "Rolo Lutar e rolo Xablau" asks for something more, which must not be lost in silence.
        has_an_object = any(
            one in left_out and not sentence.is_(one, *_PREPOSITIONS, *_SOMEBODY)
            for one in range(at + 1, part.tail)
        )
        is_an_order = (
            part not in hosts
            and sentence.is_(at, "CORE")
            and has_an_object
            and not sentence.is_infinitive(at)
        )
        is_later = sentence.is_(at, "NUMBER") and sentence.weights[at] and at > acting[0].head.start
        is_one_more = (
            part.opener == "e"
            and part not in hosts
            and sentence.is_(at, *PEOPLE)
            and sentence.is_(at - 1, "_FOR", "_AT", "_TO")
        )
        in_doubt |= bool(is_signed or is_an_order or is_later or (is_one_more and at > acting[0].head.start))
    return max(trust, Trust.OFFER if in_doubt else Trust.ACT)
