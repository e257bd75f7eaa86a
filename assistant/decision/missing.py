"""An order whose topic is clear, and which lacks something: asks for that, and for nothing else."""

from assistant.decision.frames import Filling, Frame, Piece, explained, fillings, frames, worded
from assistant.decision.mentions import NOWHERE, mentions_in
from assistant.decision.scoring import OTHER
from assistant.decision.verdict import Decision
from assistant.turn import Turn
from assistant.wording.common import shortened
from grammar.commands.base import Command

CLEAR, LEAST_LIKELY = 0.48, 0.2  # how likely the topic must be, among the others and in all
_IN_THE_WAY = ("guard", "unplayed", "limit", "name")


def completed(turn: Turn, decision: Decision, obstacle: str) -> tuple[Command, ...]:
    """Empty where there is nothing to ask. Like a handler, it raises `NeedsAnswer` until it has them all."""
    said, known = decision.said, frames()
    shares = decision.topics
    topic = max(known.names, key=shares.__getitem__)
    # "Other" is the topic of every order that cannot be played, this one included.
    is_clear = shares[topic] >= max(CLEAR * (1 - shares[OTHER]), LEAST_LIKELY)
    if not is_clear or set(said.kinds) & set(_IN_THE_WAY):
        return ()
    mentions = mentions_in(turn, said)
    ways = [
        (frame, one) for frame in known.of_topic[topic] for one in fillings(frame, mentions, with_holes=True)
    ]
    frame, filling = max(ways, key=lambda way: (explained(way[1]), -len(_holes(*way))))
    texts = {slot: one.text for slot, one in filling.items()}
    holes = _holes(frame, filling)
    is_one_answer_each = all(one.kind in ("person", "number") for one in holes[:-1])
    if not holes or not is_one_answer_each or any(one.slot not in known.questions for one in holes):
        return ()
    people = [sheet.name for _, sheet in turn.cast if sheet.name not in texts.values()]
    if not people and any(one.kind == "person" for one in holes):
        return ()
    turn.report.begin(topic.partition(".")[0], actor=texts.get("actor"), target=texts.get("target"))
    whose = f" de {texts['actor']}" if "actor" in texts else ""
    lead = f"Entendi que é {known.names[topic]}{whose}" + (
        f", mas não reconheci “{shortened(obstacle)}”." if obstacle else "."
    )
    mine = {slot: "eu" for slot, one in filling.items() if one.start == NOWHERE}
    commands = _asked(turn, frame, texts | mine, holes, lead, people)
    turn.report.actions.pop()
    return commands


def _holes(frame: Frame, filling: Filling) -> list[Piece]:
    return [one for one in frame if one.slot and not one.is_optional and one.slot not in filling]


def _asked(
    turn: Turn, frame: Frame, texts: dict[str, str], holes: list[Piece], lead: str, people: list[str]
) -> tuple[Command, ...]:
    for hole in holes:
        question = f"{lead} {frames().questions[hole.slot]}"
        if hole.kind == "person":
            texts[hole.slot] = turn.ask.choice(question, people, even_if_alone=True)
        elif hole.kind == "number":
            texts[hole.slot] = str(turn.ask.number(question))
        else:
            return (turn.ask.ending(question, f"{worded(frame, texts)} {hole.text.partition('{')[0]}"),)
    readings = turn.library.parser.read(worded(frame, texts), turn.names).readings
    return readings[0].commands if readings else ()
