"""Commands about the conversation itself."""

from assistant.handlers import who
from assistant.turn import Turn
from assistant.wording import help, sheets
from assistant.wording.common import sheet_of, shortened
from assistant.wording.markup import quoted, title
from grammar.commands.talk import Explain, Help, Quit, SwitchActor
from grammar.names.finder import Finder, Match


def switch_actor(turn: Turn, command: SwitchActor) -> None:
    turn.begin("switch_actor")
    chosen = who.named(turn, command.person)
    turn.as_master = chosen is None
    if chosen is None:
        turn.tell("Agora você é o Mestre: num combate, “eu” é quem estiver na vez.")
        return
    turn.chosen_me = chosen
    sheet = turn.sheet(chosen)
    turn.tell(f"Agora “eu” é {title(sheet.name)}: {' · '.join(sheets.status(sheet, turn.catalog))}")
    turn.explain(
        f"Neste terminal, as frases sem nome passam a usar a {sheet_of(sheet.name)}. A mesa não mudou."
    )


def explain(turn: Turn, command: Explain) -> None:
    turn.begin("explain")
    turn.tell(turn.conversation.explanation or "Ainda não há nada para explicar: role alguma coisa primeiro.")


def show_help(turn: Turn, command: Help) -> None:
    turn.begin("help")
    finder = Finder((one, name) for name, topic in help.topics().items() for one in (name, *topic.names))
    found = finder.find(command.topic or help.GENERAL)
    if found and found.match <= Match.CLOSE:
        turn.understood(topic=found.items[0])
        turn.tell(*help.page(found.items[0]))
        return
    topic = shortened(command.topic)
    turn.tell(f"Não há ajuda sobre “{topic}”. Se for uma regra, pergunte {quoted(f'o que é {topic}?')}.")
    turn.tell(help.more_topics())


def leave(turn: Turn, command: Quit) -> None:
    turn.begin("quit")
    turn.tell("Até a próxima!")
