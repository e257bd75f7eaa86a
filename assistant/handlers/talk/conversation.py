"""Commands about the conversation itself."""

from assistant.handlers import handles
from assistant.turn import Turn
from assistant.turn.access import ASKING
from grammar.commands.talk import Explain, Quit


@handles(Explain, "explain", example="por quê?", access=ASKING)
def explain(turn: Turn, command: Explain) -> None:
    turn.report.tell(
        turn.speaker.before.explanation or "Ainda não há nada para explicar: role alguma coisa primeiro."
    )


@handles(Quit, "quit", example="sair", access=ASKING)
def leave(turn: Turn, command: Quit) -> None:
    turn.report.tell("Até a próxima!")
