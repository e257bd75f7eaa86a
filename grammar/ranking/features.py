"""What there is to say for and against a reading, as names. The weights say how much each counts."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from grammar.commands.base import Actor, Command
from grammar.engine.starts import IN_CONTEXT
from grammar.lexing import spelling
from grammar.lexing.inflection import is_past
from grammar.lexing.lexicon import SKIPPED
from grammar.lexing.scanner import fold
from grammar.lexing.sentence import PEOPLE
from grammar.lexing.spans import FREE_SPANS
from grammar.lexing.tags import Tag
from grammar.ranking.asides import SCENE, Aside
from grammar.ranking.reading import Reading, clauses_of
from grammar.ranking.utterance import NAMING, PLAIN_WORDS, Utterance

_APART = frozenset(("earlier", "later", SCENE, "tail"))
_SIZES = (0, 1, 2, 3, 4, 6, 9, 14, 25)


def size(count: float) -> int:
    """Counts that are alike share a feature."""
    return next((one for one in _SIZES if count <= one), 99)


def of_the_words(said: Utterance, places: Sequence[int]) -> set[str]:
    """What those words are about, whatever the grammar makes of them."""
    words, line = said.words, said.tagger.line
    tokens = [token for token, _ in groupby(map(said.token, (-1, *places, len(words))))]
    found = {*tokens, *map(" ".join, pairwise(tokens)), f"{size(len(places))} words"}
    found.add(f"written {line[:1].isupper()} {line.endswith('.')}")
    for at in places:
        kind = said.kinds[at]
        found.add(f"a {kind}")
        if kind in ("person", "number", "own"):
            continue
        text = words[at].text
        if kind == "resource":  # "levo" adds to a burden, and takes from anything else
            found.update(f"{other} … {text[:4]}" for other in tokens if other != text and len(other) > 2)
        if kind not in PLAIN_WORDS:
            found.update((text, f"{text[:4]}-"), (tag.terminal for tag in said.tagger.tags(at)))
        if kind in ("unknown", "slip", "rare"):
            found.update(f"-{text[start : start + 3]}-" for start in range(len(text) - 2))
    return found


def of_its_standing(reading: Reading, rivals: Sequence[Reading]) -> Iterator[str]:
    """What holds even for a rule that is new. `rivals` are all the readings, cheapest first."""
    yield reading.way
    if path := reading.path:
        earlier = rivals[: rivals.index(reading)]
        alike = [one.path for one in earlier if one.path and one.source == reading.source]
        yield f"{reading.way}, dearer by {size(path.cost - alike[0].cost) if alike else 'none'}"
        yield f"{reading.way}, after {earlier[0].way if earlier else 'none'}"
        yield f"{reading.way}, {len(path.rules)} clauses"
        if reading.asides and _APART.issuperset(place for one in reading.asides for place in one.places):
            is_addressed = any(tag.terminal in PEOPLE for tag in path.taken)
            yield f"{reading.way}, whole parts of {min(len(path.taken), 4)}{' with a name' * is_addressed}"
        if any(path.rules[0] in rules for rules in IN_CONTEXT.values()):
            yield f"{reading.way}, in context"


def of_a_reading(said: Utterance, reading: Reading, rivals: Sequence[Reading]) -> Iterator[str]:
    way = reading.way
    yield from reading.clues
    if said.words[0].is_sign:
        yield f"{reading.mood}, opens with {said.tagger.typed(0, 1)}"
    yield from (f"{reading.source} with {doubt}" for doubt in reading.doubts)
    if not (path := reading.path):
        return
    used = sum(tag.terminal not in FREE_SPANS for tag in path.taken)
    yield f"{way}, uses {size(used)}"
    if rivals[0] is not reading and rivals[0].path:
        yield f"{path.rules[0]} {reading.source} against {rivals[0].path.rules[0]}"
    wholes = (one.path for one in rivals if one.path and one.source == "whole" and one is not reading)
    for rival in dict.fromkeys(one.rules[0] for one in wholes):
        yield from (f"{path.rules[0]} {reading.source} beside {rival}", f"{way} beside {rival}")
    joints = (said.words[tag.start].text for tag in path.tags if tag.terminal == "THEN")
    for joint, rule in zip(joints, path.rules[1:], strict=True):
        yield from (f"{way}, joined by {joint}", f"{joint} then {rule}")
    yield from (f"{one} then {other}" for one, other in pairwise(path.rules))
    for rule, tags in zip(path.rules, clauses_of(path.tags), strict=True):
        yield from _of_a_clause(said, reading, rule, tags)
    if reading.asides:
        left = sum(said.kinds[tag.start] not in PLAIN_WORDS for tag in path.tags if not tag.terminal)
        yield f"{way}, leaves {size(left)}"
        yield f"{way}, uses {size(used)} and leaves {size(left)}"
        yield f"{way}, {len(reading.asides)} asides"
        places = sorted({place for one in reading.asides for place in one.places})
        yield from (f"{way}, asides {places}", f"{way}, uses {size(used)}, asides {places}")
        parts = {said.sentence.part_at[tag.start] for tag in path.taken}
        yield f"{way}, {len(path.rules)} clauses over {size(len(parts))} parts"
        if not any(isinstance(tag.value, bool) for tag in path.taken):
            yield from (f"{way}, no verb and {place}" for place in places)
        yield from _of_the_people(said, reading, path.tags)
        yield from _of_second_thoughts(said, reading, path.tags)


def _of_a_clause(said: Utterance, reading: Reading, rule: str, tags: Sequence[Tag]) -> Iterator[str]:
    way, is_chained = reading.way, len(reading.commands) > 1
    marked = (tag for tag in tags if tag.terminal != "FILLER" or said.words[tag.start].text in ",!")
    shape = [terminal or "…" for terminal, _ in groupby(tag.terminal for tag in marked)]
    taken = [tag for tag in tags if tag.terminal and tag.terminal not in SKIPPED]
    yield from (rule, f"{rule} {way}", f"{rule}: {' '.join(tag.terminal for tag in taken)}")
    yield from (f"{rule} {one} {other}" for one, other in pairwise(("^", *shape, "$")))
    if is_chained:
        yield from (f"chained {rule}", f"chained {way} of {size(len(taken))}")
    for tag in tags:
        if tag.correction:
            yield from _of_a_correction(said, reading, tag, len(taken))
        elif tag.terminal in FREE_SPANS:
            yield f"{rule} {tag.terminal} of {size(tag.end - tag.start)}"
            yield from {f"{rule} {tag.terminal} holds {kind}" for kind in said.kinds[tag.start : tag.end]}
        elif tag.terminal in SKIPPED:
            yield f"{way} skips {said.words[tag.start].text}"
        elif tag.terminal:
            yield f"{rule} says {said.token(tag.start)}"
            if reading.asides:
                yield f"{way} takes a {said.kinds[tag.start]} as {tag.terminal}"
    verb = next((tag for tag in taken if isinstance(tag.value, bool)), None)
    voice = _voice(verb, taken)
    yield from (f"{way}, {voice}", f"{rule} {reading.source}, {voice}")
    if verb:
        yield f"{way}, verb after {said.token(verb.start - 1)}"
        yield f"{way}, verb {said.words[verb.start].text}"
        # A report of play is in the past, and typed with care.
        line, tense = said.tagger.line, "past" if is_past(said.words[verb.start].text) else "present"
        yield f"{reading.mood} in the {tense}, {voice}, written {line[:1].isupper()} {line.endswith('.')}"
    for aside in (one for one in reading.asides if tags[0].start <= one.start < tags[-1].end):
        yield from _of_an_aside(said, reading, rule, voice, aside)


def _voice(verb: Tag | None, taken: Sequence[Tag]) -> str:
    person = next((tag for tag in taken if tag.terminal in (*PEOPLE, "I", "PRONOUN")), None)
    role = "nobody" if not person else "object" if verb and verb.start < person.start else "subject"
    if not verb:
        return f"no verb with {role}"
    return f"{'first' if verb.value else 'infinitive' if verb.is_infinitive else 'third'} with {role}"


def _of_a_correction(said: Utterance, reading: Reading, tag: Tag, taken: int) -> Iterator[str]:
    typed = max((word.text for word in said.words[tag.start : tag.end]), key=len)
    what = "verb" if isinstance(tag.value, bool) else "link" if tag.terminal[0] == "_" else tag.terminal
    how = f"{reading.way} {'strains' if tag.doubtful else 'corrects'}"
    yield from (how, f"{how} {what}", f"{how} one of {size(taken)}", f"{how} {size(len(typed))} letters")
    yield f"{how} a word of frequency {spelling.frequency(typed)}"
    slip = spelling.slip(typed, fold(tag.correction))
    yield from (f"{how} a {slip} slip", f"corrects a {slip} slip to {what}", f"corrects {typed}")
    yield f"corrects to {tag.terminal}"


def _of_an_aside(said: Utterance, reading: Reading, rule: str, voice: str, aside: Aside) -> Iterator[str]:
    mood, first, last = reading.mood, aside.start, aside.end - 1
    opening, closing = aside.places[0], aside.places[-1]
    yield f"{mood} {opening} of {size(aside.end - aside.start)}"
    yield from (f"{rule} has {closing}", f"{mood} {closing}, {voice}")
    yield f"{mood} {opening} opens {said.token(first)}"
    yield f"{rule} {opening} opens {said.token(first)}"
    yield f"{mood} {opening} opens {said.kinds[first]} {said.kind(first + 1)}, {voice}"
    yield f"{mood} {opening} {said.token(first - 1)} | {said.kinds[first]}"
    yield f"{mood} {opening} {said.kind(first - 1)} | {said.token(first)}"
    yield f"{mood} {closing} {said.token(last)} | {said.kind(last + 1)}"
    yield f"{mood} {closing} {said.kinds[last]} | {said.token(last + 1)}"
    found = set()
    for at, place in enumerate(aside.places, first):
        kind, token = said.kinds[at], said.token(at)
        found |= {f"{mood} {place} {kind}", f"{rule} leaves {kind}", f"{mood} leaves {token}"}
        if kind not in PLAIN_WORDS:
            found |= {
                f"{rule} {place} {kind}",
                f"{mood} {place} {kind}, {voice}",
                f"{mood} {place} {kind} after {said.token(at - 1)}",
                f"{rule} leaves {token}",
            }
    yield from found


def _of_the_people(said: Utterance, reading: Reading, tags: Sequence[Tag]) -> Iterator[str]:
    """In "rolo Furtividade perto do Ogro" he is only a landmark."""
    left_out = {tag.start for tag in tags if not tag.terminal}
    for tag in (tag for tag in tags if tag.terminal in PEOPLE):
        role, link = _role(tag, reading.commands), said.token(tag.start - 1)
        if left_out & {tag.start - 1, tag.start - 2}:
            yield f"{role} after {said.kind(tag.start - 2)} {link}"
            yield f"{role} after {said.token(tag.start - 2)} {link}"
            yield f"{role} of {type(reading.commands[0]).__name__} after … {link}"
        if tag.end in left_out:
            yield f"{role} before {said.kind(tag.end)}"
            yield f"{role} before {said.token(tag.end)}"


def _of_second_thoughts(said: Utterance, reading: Reading, tags: Sequence[Tag]) -> Iterator[str]:
    """In "testo QI, aliás, QE" the word that is left out may be the one that counts."""
    taken = {said.kinds[tag.start]: tag for tag in tags if tag.terminal not in ("", *SKIPPED)}
    for at in (tag.start for tag in tags if not tag.terminal and said.kinds[tag.start] in NAMING):
        if twin := taken.get(said.kinds[at]):
            same = "again" if said.words[at].text == said.words[twin.start].text else "another"
            yield f"{reading.mood} {same} {said.kinds[at]} {'after' if twin.start < at else 'before'}"


def _role(tag: Tag, commands: Sequence[Command]) -> str:
    actors: Iterator[Actor] = (getattr(one, "actor", Actor()) for one in commands)
    return "actor" if any(tag.value == one.candidates for one in actors) else "other"
