"""Which power a name means to a character, and putting powers on a sheet."""

from assistant.handlers import handles
from assistant.handlers.savage_worlds import people
from assistant.library.power_words import LONGEST_NICKNAME
from assistant.turn import NotUnderstood, Turn
from assistant.turn.access import SHEETWORK
from assistant.wording.common import capitalised, listed, shortened
from assistant.wording.markup import quoted, title
from grammar.commands.savage_worlds.powers import LearnPower
from grammar.lexing.scanner import name_key
from grammar.names.finder import Finder, Match
from rules.catalog.entries import Power
from rules.catalog.index import Catalog
from rules.records import replace
from rules.refusal import Refusal
from rules.savage_worlds.character.sheet import Pick, SavageSheet

MOST_LISTED = 6


def named(catalog: Catalog, spelling: str) -> Power | None:
    """One of the house's comes first, and a power's own name before another's alias."""
    key = name_key(spelling)
    found = (one for one in catalog.all(Power) if key in map(name_key, one.names))
    return min(found, key=lambda one: (one.source != "house", name_key(one.name) != key), default=None)


def family(power: Power) -> str:
    """The name under which it is learnt."""
    return power.part_of or power.name


def meant(catalog: Catalog, sheet: SavageSheet, spelling: str) -> Power | None:
    """A character's own name for a power comes before any other."""
    own = (pick.name for pick in sheet.powers if pick.note and name_key(pick.note) == name_key(spelling))
    return named(catalog, next(own, spelling))


def picks_of(catalog: Catalog, sheet: SavageSheet, power: Power) -> list[Pick]:
    def is_it(pick: Pick) -> bool:
        held = named(catalog, pick.name)
        return bool(held and (family(held) == family(power) or power.name in held.forms))

    return list(filter(is_it, sheet.powers))


def knows(catalog: Catalog, sheet: SavageSheet, spelling: str) -> bool:
    return bool((power := meant(catalog, sheet, spelling)) and picks_of(catalog, sheet, power))


def require_known(turn: Turn, caster: int, power: Power, spelling: str) -> None:
    """A sheet that lists no power at all may just not have been told."""
    sheet = turn.savage_sheet(caster)
    if picks_of(turn.catalog, sheet, power):
        return
    if not sheet.powers:
        turn.ask.confirm(f"A ficha de {sheet.name} não tem poderes. Anoto {family(power)} e lanço?")
        turn.put(caster, replace(sheet, powers=(Pick(family(power)),)))
        return
    names = [pick.name for pick in sheet.powers]
    advice = f"Para anotar: {quoted(f'{sheet.name} aprende {family(power)}')}."
    if name_key(spelling) != name_key(power.name):
        advice += f" Se é outro nome de um deles: {quoted(f'{sheet.name} chama {names[0]} de {spelling}')}."
    own = f": só {listed(names)}" * (len(names) <= MOST_LISTED)
    raise Refusal(f"{sheet.name} não conhece {power.name}{own}. {advice}")


def _to_learn(turn: Turn, typed: str) -> Power:
    if power := named(turn.catalog, typed):
        return power
    every = turn.catalog.all(Power)
    found = Finder((name, at) for at, one in enumerate(every) for name in one.names).find(typed)
    if not found or found.match > Match.CLOSE:
        example = quoted(f"novo poder {capitalised(shortened(typed))}: 2 PP, 2d6 de dano")
        raise NotUnderstood(
            f"Não conheço o poder “{shortened(typed)}”. Para criar, diga algo como {example}."
        )
    options = {every[at].name: every[at] for at in found.items}
    return options[turn.ask.choice(f"“{shortened(typed)}” é qual poder?", list(options), even_if_alone=True)]


def _nickname(turn: Turn, power: Power, command: LearnPower) -> str:
    """Whoever learns a Bola de Fogo goes on calling it that."""
    is_an_alias = name_key(command.power) in map(name_key, power.aliases) and not power.part_of
    nickname = capitalised(command.nickname or command.power * is_an_alias)
    if len(name_key(nickname).split()) > LONGEST_NICKNAME:
        raise Refusal(f"O nome de um poder tem até {LONGEST_NICKNAME} palavras.")
    if (
        (other := named(turn.catalog, nickname))
        and other != power
        and name_key(other.name) == name_key(nickname)
    ):
        raise Refusal(f"{other.name} já é outro poder. Escolha outro nome.")
    return nickname


@handles(LearnPower, "edit", example="Ana aprende Raio", access=SHEETWORK)
def learn(turn: Turn, command: LearnPower) -> None:
    sheet = turn.savage_sheet(owner := people.doer(turn, command.actor))
    if not command.learns:
        _forget(turn, owner, command.power)
        return
    power = meant(turn.catalog, sheet, command.power) or _to_learn(turn, command.power)
    held, nickname = picks_of(turn.catalog, sheet, power), _nickname(turn, power, command)
    turn.report.understood(entry=family(power))
    if held and not command.nickname:
        raise Refusal(f"{sheet.name} já tem o poder {family(power)}.")
    new = Pick(power.name if nickname else family(power), note=nickname)
    turn.put(owner, replace(sheet, powers=(*(pick for pick in sheet.powers if pick not in held), new)))
    if held:
        turn.report.tell(f"Para {sheet.name}, {power.name} agora se chama {title(nickname)}.")
    else:
        turn.report.tell(f"{sheet.name} aprende o poder {title(new)}.")


def _forget(turn: Turn, owner: int, spelling: str) -> None:
    sheet = turn.savage_sheet(owner)
    power = meant(turn.catalog, sheet, spelling)
    gone = picks_of(turn.catalog, sheet, power) if power else []
    if not (gone := gone or [pick for pick in sheet.powers if name_key(pick.name) == name_key(spelling)]):
        raise Refusal(f"{sheet.name} não tem o poder {shortened(spelling)}.")
    turn.report.understood(entry=gone[0].name)
    turn.put(owner, replace(sheet, powers=tuple(pick for pick in sheet.powers if pick not in gone)))
    turn.report.tell(f"{sheet.name} perde o poder {title(gone[0].name)}.")
