"""Progressos."""

from assistant.handlers import handles, who
from assistant.handlers.savage_worlds import people
from assistant.handlers.savage_worlds.situations import know
from assistant.handlers.sheets import editing, fields
from assistant.turn import Turn
from assistant.turn.access import SHEETWORK
from assistant.wording.common import capitalised, cited, listed, mid_sentence
from assistant.wording.markup import faint, quoted, title
from grammar.commands.savage_worlds.creation import Advance, Raised
from rules.catalog.entries import Attribute, Edge, Hindrance
from rules.records import replace
from rules.refusal import Refusal
from rules.savage_worlds import advancement
from rules.savage_worlds.character import burdens, races
from rules.savage_worlds.character.sheet import SavageSheet

_CHOICES = (
    "um atributo (“Vigor”), uma perícia, duas abaixo do atributo (“Atirar e Curar”), "
    "uma Vantagem (“Vantagem Ligeiro”) ou “tira a Complicação Leal”"
)


@handles(Advance, "advance", example="Ana progride: Vigor", access=SHEETWORK)
def advance(turn: Turn, command: Advance) -> None:
    owner = people.present(turn, command.actor)
    before = turn.savage_sheet(owner)
    if before.is_dead:
        raise Refusal(f"{before.name} morreu, e não progride mais.")
    if before.origin == "draft":
        raise Refusal(f"{before.name} ainda está em criação. Termine antes, com {quoted('pronto')}.")
    if not (command.traits or command.pick):
        answer = turn.ask.ending(f"O que {mid_sentence(before.name)} melhora? Diga {_CHOICES}.", "progrido:")
        command = replace(answer, actor=command.actor) if isinstance(answer, Advance) else command
    try:
        sheet, gain = (
            _with_pick(turn, before, command) if command.pick else _with_traits(turn, owner, command)
        )
    except advancement.Limited as limit:
        anyway = f"Se o Mestre permitir, repita a frase com {quoted('mesmo assim')} no fim."
        raise Refusal(f"{cited(limit.reason, limit.source)}\n  {faint(anyway)}") from None
    turn.report.result(rank=sheet.rank, advances=len(sheet.advances))
    editing.announce(turn, owner, sheet, f"{sheet.name} chega ao {len(sheet.advances)}º Progresso: {gain}.")
    if sheet.rank != before.rank:
        turn.report.tell(cited(f"  Novo Estágio: {title(sheet.rank)}.", "rulebook"))


def _with_pick(turn: Turn, sheet: SavageSheet, command: Advance) -> tuple[SavageSheet, str]:
    assert command.pick
    entry = fields.entry_named(turn, command.pick)
    assert isinstance(entry, Edge | Hindrance)
    turn.report.understood(entry=entry.name)
    if isinstance(entry, Hindrance):
        sheet = advancement.buy_off(sheet, entry, command.whole, command.overruled)
        kept = next((pick for pick in sheet.hindrances if pick.name == entry.name), None)
        return sheet, f"{title(entry.name)} {f'passa a ser {kept.severity}' if kept else 'sai da ficha'}"
    sheet = advancement.gain_edge(sheet, turn.catalog, entry, command.overruled)
    sheet = fields.with_savage_pick(turn, sheet, fields.completed(turn, sheet, command.pick, entry), entry)
    return sheet, f"Vantagem {title(sheet.edges[-1])}"


def _with_traits(turn: Turn, owner: int, command: Advance) -> tuple[SavageSheet, str]:
    names = [_trait(turn, owner, raised) for raised in command.traits]
    if not names:
        raise Refusal(f"Falta dizer o que melhora: {_CHOICES}.")
    before = turn.savage_sheet(owner)
    sheet = advancement.raise_traits(before, turn.catalog, names, command.overruled)
    dice = races.with_racial_dice(sheet, turn.catalog).traits
    for name, raised in zip(names, command.traits, strict=True):
        if raised.die and raised.die.sides != dice[name].sides:
            raise Refusal(f"Um Progresso sobe um tipo de dado: {name} iria para {dice[name]}.", "rulebook")
    is_lone_skill = len(names) == 1 and not turn.catalog.get(Attribute, names[0])
    if is_lone_skill and not command.overruled and advancement.is_cheap(before, turn.catalog, names[0]):
        turn.ask.confirm(
            f"{names[0]} está abaixo do atributo, e o Progresso daria para duas perícias assim. Subo só essa?"
        )
    return sheet, listed(title(f"{name} {dice[name]}") for name in dict.fromkeys(names))


def _trait(turn: Turn, owner: int, raised: Raised) -> str:
    if not (names := who.meanings(turn, raised.trait).get("savage_worlds")):
        raise Refusal(f"{raised.trait[0]} não é perícia nem atributo de Savage Worlds.")
    name = (
        f"{names[0]} ({capitalised(raised.speciality)})"
        if raised.speciality
        else who.on_sheet(turn, turn.sheet(owner), names)
    )
    know(turn, owner, name)
    know(turn, owner, burdens.linked_attribute(turn.savage_sheet(owner), turn.catalog, name))
    return name
