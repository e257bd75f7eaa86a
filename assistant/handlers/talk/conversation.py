"""Commands about the conversation itself."""

from assistant.handlers import handles, who
from assistant.turn import Turn
from assistant.wording import sheets
from assistant.wording.common import sheet_of
from assistant.wording.markup import title
from grammar.commands.talk import Explain, Quit, SwitchActor


@handles(SwitchActor, "switch_actor", example="sou o Bruno")
def switch_actor(turn: Turn, command: SwitchActor) -> None:
    chosen = who.named(turn, command.person)
    turn.speaker.as_master = chosen is None
    if chosen is None:
        turn.report.tell("Agora você é o Mestre: num combate, “eu” é quem estiver na vez.")
        return
    turn.speaker.me = chosen
    sheet = turn.sheet(chosen)
    turn.report.tell(f"Agora “eu” é {title(sheet.name)}: {' · '.join(sheets.status(sheet, turn.catalog))}")
    turn.report.explain(
        f"Neste terminal, as frases sem nome passam a usar a {sheet_of(sheet.name)}. A mesa não mudou."
    )


@handles(Explain, "explain", example="por quê?")
def explain(turn: Turn, command: Explain) -> None:
    turn.report.tell(
        turn.speaker.before.explanation or "Ainda não há nada para explicar: role alguma coisa primeiro."
    )


@handles(Quit, "quit", example="sair")
def leave(turn: Turn, command: Quit) -> None:
    turn.report.tell("Até a próxima!")
