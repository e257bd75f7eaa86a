"""The whole line or none of it: what keeps a reading from being played unasked, whatever its score.

Each finds a word that could change who, whom, how many, with what or under which rule.
"""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from grammar.commands.base import PLAINLY, UNSAID, Command
from grammar.commands.d100 import Push, SpendLuck
from grammar.commands.parts import PRONOUNS
from grammar.commands.resources import Adjust
from grammar.commands.rolls import MANNERS, RollTrait
from grammar.commands.savage_worlds.attacks import Attack, RollDamage
from grammar.commands.savage_worlds.benes import SpendBene
from grammar.commands.savage_worlds.rolls import Oppose
from grammar.commands.savage_worlds.scenes import (
    EndScene,
    StartChase,
    StartConflict,
    StartEncounter,
    StartTask,
)
from grammar.commands.savage_worlds.turns import EndCombat, NextTurn
from grammar.commands.sheets import ShowSheet
from grammar.commands.talk import Reported
from grammar.engine.beam import Path
from grammar.engine.framing import names_only
from grammar.lexing.inflection import is_past
from grammar.lexing.lexicon import CONTRASTS
from grammar.lexing.tags import Tag
from grammar.ranking.asides import APART, BESIDE, SCENE, Aside
from grammar.ranking.bystanders import doubts_of_somebody_else
from grammar.ranking.discourse import antecedent
from grammar.ranking.utterance import NAMING, PLAIN_WORDS, Utterance

# Where a word of each kind is never mere colour.
_COUNTS = {
    **dict.fromkeys(("trait", "name"), BESIDE),
    **dict.fromkeys(("number", "unplayed"), (*BESIDE, "between", "later")),
    **dict.fromkeys(("resource", "rule", "sign", "person"), (*BESIDE, SCENE)),
    "limit": (*BESIDE, *APART, SCENE),
}
_CHANGEABLE = ("resource", "condition", "thing", "spell", "person")
# What follows these is a place, a cause or an owner: "no esforço", "do veneno", "pelas bolhas".
_SCENERY = ("de", "do", "da", "dos", "das", "no", "na", "ao", "pelo", "pela", "pelos", "pelas")
_ORDERS_BY_THEMSELVES = frozenset(("_UNDO", "_CANCEL", "_REDO", "_NEXT", "_INITIATIVE", "RUN", "RELOAD"))
_GETTING = frozenset(("GAIN", "FIND", "PICK_UP"))
_BLOWS = frozenset(("ATTACK", "STRIKE", "SHOOT"))
_ASKS_A_ROLL = frozenset(
    ("_TEST", "NUMBER", "LEVEL", "_ON_FAILURE", "_FAILED", "OR_INSTEAD", "_FOR", "_RAISE")
)
_HOW_IT_WENT = ("falhou", "errou", "passou", "acertou", "falhei", "errei")
_FUTURES = ("arei", "erei")
_BEFORE_A_MANNER = ("^", "com", "sem", "de", "a", "muita", "muito", "falta")
_ENDINGS = frozenset(("END", "_THE_END", "_ENDED"))
_OPENINGS = (StartChase, StartConflict, StartEncounter, StartTask)
ABSURD = "absurd"  # such a reading is not even offered
_WEIGHING_ON_A_ROLL = frozenset(("BONUS", "EXTRA_DICE"))
_LEAVING = frozenset(("FLEE", "SURRENDER", "DIE"))
LARGEST_MODIFIER = 99
_COLOUR = ("WHITHER", "WHEREABOUTS", "GROUNDS", "REASON", "ERRAND", "PURPOSE", "ODDITY")
_USING_UP, _USED_UP = frozenset(("USE_UP", "GULP")), frozenset(("SUPPLY", "POTION"))


def doubts_about(
    said: Utterance, path: Path, commands: Sequence[Command], asides: Sequence[Aside]
) -> Iterator[str]:
    if not any(command.acts for command in commands):
        is_left_out = any(one.stranger and one.places[-1] in BESIDE for one in asides)
        # "A ficha de um zumbi" is not mine.
        is_anothers = commands[0] == ShowSheet(UNSAID) and any(said.owns(one.start + 1) for one in asides)
        is_bent = any(
            tag.doubtful and tag.terminal != "PERSON" and said.kinds[tag.start] == "name"
            for tag in path.taken
        )
        if (is_left_out or is_anothers or is_bent) and any(hasattr(command, "actor") for command in commands):
            yield "a stranger"  # "o que a Marta tem na mochila?"
        is_about_another = any(
            said.kinds[at] == "person" and place in BESIDE and not _is_idle(said, at, set())
            for one in asides
            for at, place in enumerate(one.places, one.start)
        )
        if is_about_another and isinstance(commands[0], ShowSheet) and not commands[0].actor.is_named:
            yield "a stranger"
        kinds = {tag.end for tag in path.taken if tag.terminal in ("BEAST", "TEMPLATE")}
        if any(one.start in kinds and said.words[one.start].is_number for one in asides):
            yield "a stranger"  # Goblin 2 is not the bestiary's Goblin
        return
    taken = path.taken
    slips = [tag for tag in taken if tag.correction]
    if any(said.may_be_meant(tag, is_alone=len(slips) == 1) for tag in slips):
        yield "a real word for a slip"
    if any(second_thoughts_in(said, taken)):
        yield "second thoughts"
    if (
        asides
        and taken[0].start < said.sentence.hedged_from < len(said.words)
        and not isinstance(commands[-1], Push)
    ):
        yield "a proviso"
    if not _comes_after_the_fact(commands[0]) and _is_a_report(said, taken, bool(asides)):
        yield "a story"
    if asides and isinstance(commands[0], RollTrait) and _is_only_a_manner(said, taken):
        yield "a word in passing"
    if abs(getattr(commands[0], "manner", PLAINLY).typed_modifier) > LARGEST_MODIFIER and asides:
        yield ABSURD  # "Zeca -1200 conserto do carro" is a bill
    for aside in asides:
        yield from _of_its_words(said, aside, taken, commands[0])
        yield from _of_its_edges(said, aside, taken, commands[0])
        yield from doubts_of_somebody_else(said, aside, commands[0])


def _comes_after_the_fact(command: Command) -> bool:
    """Real dice and the end of a turn or a scene are told in the past."""
    return isinstance(command, Reported | NextTurn | EndScene) or bool(
        getattr(command, "manner", PLAINLY).faces
    )


def _is_a_report(said: Utterance, taken: Sequence[Tag], has_asides: bool) -> bool:
    """A line of dialogue, or a written sentence in the past with more in it than the order."""
    line = said.tagger.line
    verb = next((said.words[tag.start].text for tag in taken if isinstance(tag.value, bool)), "")
    has_colour = has_asides or any(tag.terminal in _COLOUR for tag in taken)
    is_told = is_past(verb) and not verb.endswith(_FUTURES)
    return line.startswith("—") or (line[0].isupper() and line.endswith(".") and is_told and has_colour)


def _is_only_a_manner(said: Utterance, taken: Sequence[Tag]) -> bool:
    """As in "bate a porta com força" and "força aí, vai dar certo"."""
    trait, *more = [tag for tag in taken if tag.terminal == "TRAIT"] or taken
    is_asked = any(isinstance(tag.value, bool) or tag.terminal in _ASKS_A_ROLL for tag in taken)
    if is_asked or said.tagger.typed(trait.start, trait.end) not in MANNERS:
        return False
    return bool(more) or said.token(trait.start - 1) in _BEFORE_A_MANNER


def _of_its_edges(said: Utterance, aside: Aside, taken: Sequence[Tag], command: Command) -> Iterator[str]:
    """Words that lean on what the reading takes just before or after them."""
    before = [tag for tag in taken if tag.end <= aside.start]
    following = next((tag for tag in taken if tag.start >= aside.end), None)
    first, last = said.token(aside.start), said.token(aside.end - 1)
    if following and before and following.terminal in ("_ALSO", "_LIST_COMMA") and names_only(before):
        yield "a list across a story"  # "o Zé joga pimenta e o Ogro fica cego"
    if following and following.start == aside.end and (last == "sem" or said.token(aside.end - 2) == "longe"):
        yield "a denial left out"
    is_hearsay = last == "que" and said.token(aside.end - 2) != "," and said.kind(aside.end - 2) != "person"
    if following and is_hearsay and isinstance(following.value, bool) and before and names_only(before):
        yield "a story"  # "o Bruno tá espalhando que ganhou 3 Benes"
    if not following and first == "ou" and isinstance(command, RollTrait):
        yield "a cost left out"  # "rola Vigor ou morre"
    if not following and last in ("contra", "vs", "versus"):
        yield "a contest left out"
    if not before and first == "%":
        yield "a question left out"
    if following and following.terminal == "_ALSO" and said.kind(aside.end - 1) == "person":
        yield "somebody else too"
    is_a_landmark = "landmark" in said.kinds[aside.end - 2 : aside.end] and isinstance(command, RollTrait)
    if following and following.terminal == "PERSON" and is_a_landmark:
        yield "a landmark for the subject"  # "o Doom, perto da Luna, rola JET"
    is_of_a_card = "carta" in map(said.token, range(aside.start, aside.end))
    if is_of_a_card and isinstance(command, SpendBene) and command.use == "story":
        yield "another use"
    is_its_kind = before and before[-1].end == aside.start and before[-1].terminal in ("THING", "_DAMAGE")
    if is_its_kind and first in ("de", "do", "da") and isinstance(command, Attack | RollDamage):
        yield "another weapon"  # "com a pistola de plasma"


def _of_its_words(said: Utterance, aside: Aside, taken: Sequence[Tag], command: Command) -> Iterator[str]:
    used = _words_used(said, taken)
    has_a_verb = any(isinstance(tag.value, bool) for tag in taken)
    has_a_trait = any(tag.terminal == "TRAIT" for tag in taken)
    for at, place in enumerate(aside.places, aside.start):
        kind, opens_a_tail = said.kinds[at], at == said.sentence.part_at[at].tail  # "sem mostrar o resultado"
        counts = ("trail" if opens_a_tail else place) in _COUNTS.get(kind, ())
        if place == SCENE:
            is_lone = isinstance(command, RollTrait | Push | SpendLuck)
            counts = (counts or said.words[at].is_number) and not (is_lone and _is_scenery(said, at, taken))
        if kind == "rule" and isinstance(command, Oppose) and said.kind(at - 1) == "person":
            counts = False  # "segura a Luna, ESF contra ESF" says how it is settled
        if kind == "trait" and not has_a_trait and hasattr(command, "manner"):
            # "Tenta escapar na Força" and "usa a Inspiração, QE" say what is rolled.
            is_named = said.opens_a_part(at) or (said.token(at - 1) in ("no", "na") and not said.owns(at + 2))
            counts = counts and not _is_idle(said, at, used)
            yield from ["trait left out"] if counts or (is_named and place in ("trail", "later")) else ()
        elif counts and not _is_idle(said, at, used):
            yield f"{kind} left out"
        is_for_the_verb = not has_a_verb and place == "inside" and kind not in PLAIN_WORDS
        if is_for_the_verb and isinstance(command, Adjust):
            yield "a verb left out"  # "Doom expele 1 de Radiação"
        if (
            not has_a_verb
            and place in ("lead", "inside")
            and (kind == "past" or said.token(at) in _HOW_IT_WENT)
        ):
            yield "a story"  # "o Ogro falhou um teste de Perceber"
        is_against = any(tag.terminal == "_VERSUS" for tag in said.exact[at])
        if is_against and "trait" in said.kinds[at + 1 : at + 4] and isinstance(command, RollTrait):
            yield "a contest left out"
        if _begins_an_order(said, at, place, taken):
            yield "another order"
        terminals = {tag.terminal for tag in said.exact[at]}
        if isinstance(command, _OPENINGS) and terminals & _ENDINGS and _is_beside_the_scene(said, at, taken):
            yield ABSURD  # "a perseguição acabou" starts none
        if hasattr(command, "manner") and terminals & _WEIGHING_ON_A_ROLL and place != "earlier":
            yield "a modifier left out"
        is_of_its_sign = kind == "own" and said.kind(at + 1) == "sign" and at + 1 == aside.end
        is_a_departure = isinstance(command, EndCombat) and terminals & _LEAVING and kind != "past"
        is_at_the_wheel = isinstance(command, StartChase) and "DRIVE" in terminals
        if is_of_its_sign or is_a_departure or is_at_the_wheel:
            yield "another order"


def _is_beside_the_scene(said: Utterance, at: int, taken: Sequence[Tag]) -> bool:
    parts = said.sentence.part_at
    return any(tag.terminal == "SCENE" and parts[tag.start] == parts[at] for tag in taken)


def _words_used(said: Utterance, taken: Sequence[Tag]) -> set[str]:
    """With those of whoever a pronoun takes up: "aperta o Zé, Intimidar contra o Espírito dele"."""
    meant = {antecedent(said.tagger, tag, taken) for tag in taken if tag.terminal in PRONOUNS}
    named = (tag for tags in said.exact for tag in tags if tag.terminal == "PERSON" and tag.value in meant)
    return {said.words[at].text for tag in (*taken, *named) for at in range(tag.start, tag.end)}


def _is_scenery(said: Utterance, at: int, taken: Sequence[Tag]) -> bool:
    """Whoever and whatever is in the deed that a lone roll stands for, the roll is still the subject's."""
    if said.kinds[at] == "person":
        return taken[0].start < at or said.kind(at - 1) == "person"
    if said.kinds[at] == "rule":  # "segura a porta" and "se agarra na beirada" are no grapples
        opens = said.kind(at - 1) in ("person", "filler") or said.token(at - 1) == "se"
        return opens and "person" not in said.kinds[at + 1 : at + 3]
    return len(said.words[at].text) == len("1961") and said.token(at - 1) in ("de", "o", "no", "do", "em")


def _begins_an_order(said: Utterance, at: int, place: str, taken: Sequence[Tag]) -> bool:
    terminals, used = {tag.terminal for tag in said.exact[at]}, {tag.terminal for tag in taken}
    if place in (*APART, "lead") and said.opens_a_part(at) and terminals & _ORDERS_BY_THEMSELVES - used:
        return True
    blows = [tag for tag in said.exact[at] if tag.terminal in _BLOWS]
    if place == "later" and blows and said.opens_a_part(at) and used.isdisjoint(_BLOWS):
        return (
            said.token(blows[-1].end) in ("no", "na", "nele", "nela")
            or said.kind(blows[-1].end + 1) == "person"
        )
    if place in APART and "SCENE" in terminals - used and said.token(at - 1) in ("um", "uma"):
        return True
    if place == SCENE and terminals & _GETTING and "_OF_DAMAGE" in used:
        return "thing" in said.kinds[at + 1 : at + 4]  # "pega um machado, 1d8 de dano"
    if place in (*APART, SCENE) and terminals & _USING_UP:
        things = (tag.terminal for tags in said.exact[at + 1 : at + 3] for tag in tags)
        return not _USED_UP.isdisjoint(things)
    return place in ("earlier", "later") and _orders_something(said, at)


def _orders_something(said: Utterance, at: int) -> bool:
    """Somebody at the table, a verb of the game's, and what it could change: "Ana perde 2 tochas"."""
    rest = range(at + 2, said.sentence.part_at[at].end)
    is_a_subject = said.kinds[at] == "person" and said.kind(at - 1) != "link"
    changes = (said.words[one].is_number or said.kinds[one] in _CHANGEABLE for one in rest)
    return is_a_subject and said.kind(at + 1) in ("order", "verb", "rule") and any(changes)


def second_thoughts_in(said: Utterance, taken: Sequence[Tag] = ()) -> Iterator[Tag]:
    """The "digo" of "ataco a Ana, digo, o Bruno", unless the reading has a place for it: "era 9, não 7"."""
    start = taken[0].start if taken else 0
    denials = (tag for tag in taken if tag.terminal in CONTRASTS)
    used = {at for tag in denials if said.token(tag.end).isalnum() for at in range(tag.start, tag.end)}
    marks = (tag for tags in said.exact[start + 1 :] for tag in tags if tag.terminal == "SECOND_THOUGHT")
    return (
        tag
        for tag in marks
        if said.token(tag.start - 1) in (",", "...")
        and tag.start not in used
        and _named(said, range(start, tag.start)) & _named(said, range(tag.end, len(said.words)))
    )


def _named(said: Utterance, words: range) -> set[str]:
    """The kinds of thing that they name. "Atirar" is a trait, though first of all an order."""
    is_a_trait = any(tag.terminal == "TRAIT" for at in words for tag in said.exact[at])
    return {*NAMING.intersection(said.kinds[words.start : words.stop]), *["trait"] * is_a_trait}


def _is_idle(said: Utterance, at: int, used: set[str]) -> bool:
    """It was said twice, or only sets the scene: "perto do Ogro", "por causa do veneno"."""
    kind = said.kinds[at]
    while said.kind(at - 1) == kind != "number":
        at -= 1
    name = takewhile(lambda one: said.kind(one) == kind, range(at, len(said.words)))
    if kind in ("person", "trait", "resource") and used.issuperset(said.words[one].text for one in name):
        return True
    if kind == "limit" and said.token(at + 1) in ("dos", "das"):  # "abre uma das caixas"
        return said.kind(at + 2) != "person"
    if kind in ("person", "name"):  # "o Atletismo da Nina" says who rolls
        is_whose = said.kind(at - 2) in ("trait", "resource", "rule", "known", "thing", "spell")
        is_whose &= not (kind == "name" and said.token(at - 1) == "de" and said.kind(at - 2) == "known")
        return "landmark" in said.kinds[max(at - 2, 0) : at] or (said.owns(at) and not is_whose)
    is_counted = said.kind(at - 2) == "number"
    return kind in ("trait", "resource", "unplayed") and said.token(at - 1) in _SCENERY and not is_counted
