"""The words that a reading left out. An exact answer must not seem to have counted them."""

from assistant.turn import NotUnderstood, Turn
from assistant.wording.common import listed, shortened

_MEANINGFUL = frozenset(
    (
        "NUMBER",
        "PERSON",
        "GROUP",
        "TRAIT",
        "THING",
        "OPTION",
        "CONDITION",
        "GOAL",
        "DAMAGE",
        "NEGATION",
        "BENE",
    )
)


def heed(turn: Turn, lacks_somebody: bool) -> list[str]:
    """A note on those that could have mattered. A stranger's name is an error where somebody is unsaid."""
    ignored = []
    for stretch in turn.passed_over:
        tagger = turn.library.parser.tagger(stretch, turn.names)
        meanings = [{tag.terminal for tag in tagger.tags(at)} for at in range(len(tagger.words))]
        for at, terminals in enumerate(meanings):
            is_unknown = not terminals - {"ENTRY"}
            if lacks_somebody and is_unknown and tagger.looks_like_a_name(at):
                raise NotUnderstood(f"Não há ninguém na mesa com o nome “{tagger.typed(at, at + 1)}”.")
        if any(terminals & _MEANINGFUL for terminals in meanings):
            ignored.append(f"“{shortened(stretch)}”")
    return [f"Não levei em conta: {listed(ignored)}."] if ignored else []
