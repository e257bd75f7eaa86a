"""Every command's declaration, which dispatch, help and the reference all read."""

from collections.abc import Sequence
from types import ModuleType
from typing import Any

from assistant.handlers import (
    Declaration,
    creatures,
    dice,
    handles,
    holdings,
    money,
    new_sheets,
    people,
    resources,
    rolls,
    sides,
    trade,
)
from assistant.handlers.campaign import history, notes, tables
from assistant.handlers.d100 import checks, growth, pools
from assistant.handlers.d100 import creation as d100_creation
from assistant.handlers.d100 import sides as d100_sides
from assistant.handlers.d100_fights import battle, clashes
from assistant.handlers.exchange import exports, imports
from assistant.handlers.house import arrivals, definitions, entries, settings, templates
from assistant.handlers.lookup import names, search
from assistant.handlers.odds import attempts, cards, worth
from assistant.handlers.odds import checks as check_odds
from assistant.handlers.odds import dice as dice_odds
from assistant.handlers.odds import tasks as task_odds
from assistant.handlers.props import counters, draws, effects, states
from assistant.handlers.savage_worlds import (
    advances,
    attacks,
    battles,
    benes,
    chases,
    harm,
    hazards,
    interludes,
    lasting,
    manoeuvres,
    movement,
    powers,
    scenes,
    spellbook,
    talents,
    tasks,
    turns,
    upkeep,
    vehicles,
)
from assistant.handlers.savage_worlds import creation as savage_creation
from assistant.handlers.savage_worlds import rolls as contests
from assistant.handlers.sheets import editing, roster, showing
from assistant.handlers.talk import conversation
from assistant.handlers.things import finding, handling, passing, using
from assistant.turn import Turn
from assistant.turn.access import ASKING
from assistant.wording import help
from grammar.commands.base import Command
from grammar.commands.talk import Help
from grammar.names.finder import Finder, Match

# The modules that declare commands, under their headings in `ajuda comandos`.
_MODULES = {
    "Rolagens": (dice, rolls, contests, benes, lasting),
    "Combate": (turns, attacks, harm, movement, manoeuvres, talents, sides),
    "Poderes e perigos": (powers, upkeep, spellbook, hazards),
    "Cenas": (tasks, chases, battles, scenes, interludes, vehicles),
    "Do Mestre": (counters, draws, states, effects),
    "d100": (checks, clashes, battle, d100_sides, pools, growth),
    "Fichas": (new_sheets, holdings, editing, creatures, roster, showing, resources, advances),
    "Itens e dinheiro": (trade, handling, passing, using, finding, money),
    "Criação guiada": (savage_creation, d100_creation),
    "Consultas": (names, search),
    "Chances": (attempts, dice_odds, cards, check_odds, worth, task_odds),
    "Da casa": (settings, definitions, entries, templates, arrivals),
    "Pessoas": (people,),
    "Arquivos": (imports, exports),
    "Campanha": (notes, history, tables, conversation),
}


def _declared_in(modules: Sequence[ModuleType]) -> list[Declaration[Any]]:
    found = (one for module in modules for one in vars(module).values() if isinstance(one, Declaration))
    return list(dict.fromkeys(found))


BY_HEADING = {heading: _declared_in(modules) for heading, modules in _MODULES.items()}


@handles(Help, "help", example="ajuda", access=ASKING)
def show_help(turn: Turn, command: Help) -> None:
    """It is here because it describes all the others."""
    named = ((one, name) for name, topic in help.topics().items() for one in (name, *topic.names))
    found = Finder((*named, (help.EVERY_COMMAND, help.EVERY_COMMAND))).find(command.topic or help.GENERAL)
    if not found or found.match > Match.CLOSE:
        turn.report.tell(*help.no_page(command.topic))
        return
    turn.report.understood(topic=(topic := found.items[0]))
    examples = {heading: [one.example for one in own if one.example] for heading, own in BY_HEADING.items()}
    turn.report.tell(*help.every_command(examples) if topic == help.EVERY_COMMAND else help.page(topic))


DECLARED: dict[type[Command], Declaration[Any]] = {
    one.kind: one for own in (*BY_HEADING.values(), [show_help]) for one in own
}
