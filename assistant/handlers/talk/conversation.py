"""Commands about the conversation itself."""

from assistant.handlers import who
from assistant.turn import Turn
from assistant.wording import help, sheets
from assistant.wording.common import sheet_of, shortened
from assistant.wording.markup import quoted, title
from grammar.commands.talk import Explain, Help, Quit, SwitchActor
from grammar.names.finder import Finder, Match


def switch_actor(turn: Turn, command: SwitchActor) -> None:
    turn.report.begin("switch_actor")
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


def explain(turn: Turn, command: Explain) -> None:
    turn.report.begin("explain")
    turn.report.tell(
        turn.speaker.before.explanation or "Ainda não há nada para explicar: role alguma coisa primeiro."
    )


def show_help(turn: Turn, command: Help) -> None:
    turn.report.begin("help")
    finder = Finder((one, name) for name, topic in help.topics().items() for one in (name, *topic.names))
    found = finder.find(command.topic or help.GENERAL)
    if found and found.match <= Match.CLOSE:
        turn.report.understood(topic=found.items[0])
        turn.report.tell(*help.page(found.items[0]))
        return
    topic = shortened(command.topic)
    turn.report.tell(
        f"Não há ajuda sobre “{topic}”. Se for uma regra, pergunte {quoted(f'o que é {topic}?')}."
    )
    turn.report.tell(help.more_topics())


def leave(turn: Turn, command: Quit) -> None:
    turn.report.begin("quit")
    turn.report.tell("Até a próxima!")
