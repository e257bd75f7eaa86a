"""Interludes and reactions."""

from assistant.handlers import handles
from assistant.handlers.savage_worlds import people
from assistant.handlers.savage_worlds.telling import tell
from assistant.turn import Turn
from assistant.turn.access import PLAY, RULING
from assistant.wording.common import cited, indented, shortened
from assistant.wording.markup import faint, title
from grammar.commands.savage_worlds.interludes import Interlude, RollReaction
from rules.catalog.entries import Rule
from rules.savage_worlds.scenes import interludes
from rules.savage_worlds.state import cards

_TALES = ("pastime", "past", "journey")  # the columns of the rule's table, after the suit


@handles(Interlude, "interlude", example="interlúdio da Ana", access=PLAY)
def interlude(turn: Turn, command: Interlude) -> None:
    teller = people.present(turn, command.actor)
    card = interludes.interlude(play := turn.play(), teller)
    turn.report.result(card=card)
    themes = []
    if (rule := turn.catalog.get(Rule, "Interlúdios")) and rule.table:
        for row in (row for row in rule.table.rows if row[0].startswith(cards.shown(card)[-1])):
            cells = zip(_TALES, rule.table.columns[1:], row[1:], strict=False)
            themes += [
                f"{faint(f'{name}:')} {text}" for tale, name, text in cells if command.tale in ("", tale)
            ]
    heading = f"Interlúdio de {play[teller].name}: {title(cards.shown(card))}"
    turn.report.tell(heading + ". Escolha um tema:" * (len(themes) > 1), *indented(themes))
    turn.report.explain(heading)
    first = len(turn.report.lines)
    tell(turn, play)
    turn.report.lines[first:] = indented(turn.report.lines[first:])


@handles(RollReaction, "reaction", example="rola a reação do taverneiro", access=RULING)
def reaction(turn: Turn, command: RollReaction) -> None:
    turn.report.understood(modifier=(modifier := command.manner.typed_modifier))
    about = turn.ask.choice("De quem você está falando?", command.person) if command.person else command.about
    dice = [turn.chance.face(6), turn.chance.face(6)]
    attitude = interludes.reaction(total := sum(dice) + modifier)
    turn.report.result(total=total, reaction=attitude)
    lines = [
        f"Reação{f' ({shortened(about)})' * bool(about)} → {title(attitude)}",
        *indented([f"2d6 {dice}{f' {modifier:+}' * bool(modifier)} = {total}"]),
    ]
    rule = cited("Persuadir a melhora em 1 nível, ou em 2 com ampliação.", "general")
    turn.report.tell(*lines, *indented([rule] * (attitude != interludes.REACTIONS[12])))
    turn.report.explain(*lines, *indented([cited("Os dados da tabela de Reações não dão Ás.", "general")]))
