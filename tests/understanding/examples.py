"""The training lines, as features and right answers."""

import hashlib
import random
import zlib
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from assistant.conversation import dispatch, running
from assistant.decision.scoring import OTHER, TALK, Gist, TopicModel, evidence
from assistant.decision.verdict import candidates
from assistant.dialogue.questions import NeedsAnswer
from assistant.turn import NotUnderstood, Turn
from grammar.lexing.scanner import fold
from grammar.parser import OverLimit
from grammar.ranking import features
from grammar.ranking.reading import Reading
from grammar.ranking.utterance import Utterance
from tests.understanding.corpus import CORPUS, PROMISED, TRAIN, Case, cases_in, is_as_labelled, staged

ROOT = CORPUS.parents[1]
SEED = 13
NO_ORDER = -1
SHOWN = 4  # the weight of a phrase that the manual or a test shows
VARIED = 0.22  # the share of labelled lines that get a variant
# All that the weights depend on. An edit to any of it calls for learning them again.
SOURCES = (
    "assistant/decision/*.py", "assistant/decision/*.toml", "grammar/**/*.py", "grammar/syntax/**/*.lark",
    "grammar/words/*", "tests/corpus/tables.json", "tests/corpus/train/*", "tests/understanding/examples.py",
    "tests/understanding/learn.py",
)  # fmt: skip
_STRANGERS = (
    "carla", "Marta", "pedro", "João", "bia", "Nina", "rocha", "Thorgar", "elara", "Kael", "frei", "vulto",
    "Orlando", "mirela", "Tibério", "juca", "sombra", "Valdir", "guarda", "capanga", "zumbi", "lobo",
    "dragão", "mercador", "xerife", "esqueleto", "cultista", "bandido", "cavalo", "taverneiro", "orc",
    "troll", "aranha", "padre",
)  # fmt: skip
_LANDMARKS = (
    "perto do", "longe do", "atrás do", "ao lado do", "do lado do", "na frente do", "por causa do",
    "com medo do", "antes do", "na direção do", "a pedido do", "por culpa do",
)  # fmt: skip


class Choice(NamedTuple):
    readings: list[dict[str, float]]
    right: list[int]  # places in `readings`, or `NO_ORDER`
    weight: int
    is_promised: bool


def sources() -> list[Path]:
    files = (file for pattern in SOURCES for file in ROOT.glob(pattern))
    return sorted(files, key=Path.as_posix)


def digest() -> str:
    text = "\0".join(file.read_text("utf-8") for file in sources())
    # Gaps are marked after learning.
    return hashlib.sha256(text.replace(',"gap":true', "").encode()).hexdigest()[:16]


def training_cases() -> list[Case]:
    """In order of their tables, so that one table serves many."""
    written = [
        case._replace(
            weight=SHOWN if file.stem in ("manual", "files") else 1,
            is_promised=file.stem in PROMISED,
        )
        for file in sorted(TRAIN.iterdir())
        for case in cases_in(file)
    ]
    varied = [one for case in written if case.expect for one in _variants(case)]
    return sorted((*written, *varied), key=lambda case: (case.table, case.before))


def fold_of(case: Case, folds: int) -> int:
    """A variant goes with the line that it was made from."""
    return zlib.crc32((case.origin or case).say.encode()) % folds


def _variants(case: Case) -> Iterator[Case]:
    """With a stranger in a character's place, nothing may happen; with one as a landmark, nothing changes."""
    chance = random.Random(f"{SEED} {case.say}")
    if chance.random() > VARIED:
        return
    turn = _turn(case.table, ())
    said = _said(turn, case)
    named = [tag for tags in said.exact for tag in tags if tag.terminal == "PERSON"]
    in_a_slot = {label.get(slot) for label in case.expect for slot in ("actor", "target")}
    if meant := [tag for tag in named if in_a_slot.intersection(tag.value)]:
        first = chance.choice(meant)
        last = max(tag.end for tag in named if tag.start <= first.start < tag.end)
        start = min(tag.start for tag in named if tag.end == last)
        line = (
            case.say[: said.words[start].start]
            + chance.choice([one for one in _STRANGERS if fold(one) not in turn.names.known])
            + case.say[said.words[last - 1].end :]
        )
        if sum(tag.value == first.value and tag.end != last for tag in named) == 0:
            yield case._replace(say=line, expect=(), origin=case, weight=1)
    elif case.table == "sw" and case.say[-1].isalnum() and "actor" in case.expect[0]:
        other = chance.choice(("Ogro", "Bruno", "goblin 2", "Zé"))
        yield case._replace(say=f"{case.say} {chance.choice(_LANDMARKS)} {other}", origin=case, weight=1)


@lru_cache(maxsize=8)
def _turn(table: str, before: tuple[str, ...]) -> Turn:
    return staged(Case("", table, before)).turn()


def _said(turn: Turn, case: Case) -> Utterance:
    return turn.library.parser.utterance(case.say, turn.names)


def line_features(case: Case) -> dict[str, float]:
    said = _said(_turn(case.table, case.before), case)
    return dict.fromkeys(sorted(features.of_the_words(said, range(len(said.words)))), 1)


def topics_in(case: Case) -> set[str]:
    def topic(label: dict) -> str:
        variants = {
            "benny": label.get("use", "reroll"),
            "adjust": "down" if label.get("delta", 1) < 0 else "up",
            "condition": "on" if label.get("on", True) else "off",
            "damage": "taken" if "amount" in label or case.unfinished else "rolled",
        }
        return ".".join(filter(None, (label["intent"], variants.get(label["intent"]))))

    return set(map(topic, (case.origin or case).expect)) or {TALK if case.is_talk else OTHER}


def readings_in(case: Case, model: TopicModel) -> tuple[Turn, Gist, tuple[Reading, ...]]:
    turn = _turn(case.table, case.before)
    gist = Gist(said := _said(turn, case), model)
    try:
        context = dispatch.context(turn)
        whole = turn.library.parser.whole(said, context)
        return turn, gist, candidates(turn, said, whole, gist.topics, context).readings
    except OverLimit:
        return turn, gist, ()


def choice_in(case: Case, model: TopicModel) -> Choice:
    turn, gist, readings = readings_in(case, model)
    rows = []
    for reading in readings:
        row = Counter[str]()
        for name, value in evidence(gist, reading, readings):
            row[name] += value
        rows.append(dict(row))
    return Choice(rows, _right(turn, case, readings), case.weight, case.is_promised and not case.origin)


def _right(turn: Turn, case: Case, readings: tuple[Reading, ...]) -> list[int]:
    """Empty for a line that would teach only its label's quirks."""
    if case.is_talk:
        return [NO_ORDER]
    tried = {at: (one, running.rehearsed(turn, one)) for at, one in enumerate(readings)}
    if not case.expect:
        # "Posso forçar?" has an answer, any other question may get one, and the rules may refuse an order.
        wondering = [at for at, one in enumerate(readings) if one.way == "whole wonders" and not one.doubts]
        may_look = "?" in case.say and not case.origin
        harmless = (
            at
            for at, (one, trial) in tried.items()
            if (may_look and one.mood != "acts") or (trial.stop and one.source == "whole")
        )
        return wondering[:1] or [NO_ORDER, *harmless]
    right = [
        at
        for at, (one, trial) in tried.items()
        if is_as_labelled(trial.actions, case)
        and not isinstance(trial.stop, NotUnderstood)
        and (not case.unfinished or one.source == "whole" or isinstance(trial.stop, NeedsAnswer))
    ]
    if right:  # the first explains the most, and a label does not name every slot
        first, model = tried[right[0]]
        alike = [
            at for at in right if tried[at][1].effect == model.effect and tried[at][0].mood == first.mood
        ]
        return [at for at in alike if not readings[at].doubts] or alike
    intents = [label["intent"] for label in case.expect]
    is_disputed = any(
        one.is_literal and [action["intent"] for action in trial.actions] == intents
        for one, trial in tried.values()
    )
    return [] if is_disputed else [NO_ORDER]
