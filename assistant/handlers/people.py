"""Who plays whom."""

from assistant.handlers import handles, who
from assistant.limits import MOST_OWNED
from assistant.storage.roster import person_name
from assistant.turn import Turn
from assistant.turn.access import ASKING, OWN_BUSINESS, PLAY, RULING
from assistant.turn.sight import all_but
from assistant.wording import people as wording
from assistant.wording import sheets
from assistant.wording.common import capitalised, indented, listed, sheet_of
from assistant.wording.markup import faint, quoted, title
from grammar.commands.people import AssignOwner, DropOwner, ShowPlayers, SwitchActor
from grammar.lexing.scanner import fold, name_key
from rules.people import Owner
from rules.records import replace
from rules.refusal import Refusal


def _give(turn: Turn, character: int, name: str) -> None:
    turn.table = replace(turn.table, owners={**turn.table.owners, character: Owner(name)})


def _claim(turn: Turn, chosen: int) -> None:
    if turn.table.side_of(chosen) != "players" or turn.table.owner_of(chosen):
        raise who.not_theirs(turn, chosen)
    if len(turn.speaker.characters(turn.table)) >= MOST_OWNED:
        raise Refusal(f"Cada pessoa joga com até {MOST_OWNED} personagens.")
    _give(turn, chosen, turn.speaker.person.name)


@handles(SwitchActor, "switch_actor", example="sou o Bruno", access=OWN_BUSINESS)
def switch_actor(turn: Turn, command: SwitchActor) -> None:
    chosen = who.named(turn, command.person)
    turn.speaker.as_master = chosen is None
    if chosen is None and turn.speaker.is_player:
        raise Refusal(wording.only_the_master(turn.outside.masters, "Passar a mesa a outro Mestre"))
    if chosen is None:
        turn.report.tell("Agora você é o Mestre: num combate, “eu” é quem estiver na vez.")
        return
    turn.speaker.me, sheet = chosen, turn.sheet(chosen)
    lead = "Agora “eu” é"
    if not turn.may_command(chosen):
        _claim(turn, chosen)
        lead = f"{turn.speaker.person.name} joga com"
    turn.report.tell(f"{lead} {title(sheet.name)}: {' · '.join(sheets.status(sheet, turn.catalog))}")
    where = "Para você" if turn.speaker.seat.person else "Neste terminal"
    turn.report.explain(f"{where}, as frases sem nome passam a usar a {sheet_of(sheet.name)}.")


def _person_meant(turn: Turn, typed: str) -> str:
    """One at the table, by the whole name or by a word of it; else an empty string."""
    names = [one.name for one in turn.outside.journal.roster.everybody().values()]
    found = [name for name in names if fold(name) == fold(typed)]
    found = found or [name for name in names if f" {name_key(typed)} " in f" {name_key(name)} "]
    return turn.ask.choice("De quem você está falando?", found) if found else ""


@handles(AssignOwner, "assign", example="a Ana é do Pedro", access=RULING)
def assign(turn: Turn, command: AssignOwner) -> None:
    character = who.performer(turn, command.actor, who.BOTH)
    name, present = turn.sheet(character).name, _person_meant(turn, command.player)
    player = present or person_name(capitalised(command.player))
    turn.report.understood(person=player)
    if not present and (not command.is_a_given_name or who.is_taken(turn, player)):
        turn.ask.confirm(
            f"Ninguém entrou na mesa como {player}. Reservo {name} para quem entrar com esse nome?"
        )
    if turn.table.side_of(character) == "foes":
        turn.ask.confirm(f"{name} é um inimigo, e {player} passaria a ver a ficha. Entrego mesmo assim?")
    _give(turn, character, player)
    later = "" if present else faint(" Vale para quem entrar na mesa com esse nome.")
    turn.report.tell(f"{player} joga com {title(name)}.{later}")


@handles(DropOwner, "assign", example="a Ana fica sem dono", access=PLAY)
def drop_owner(turn: Turn, command: DropOwner) -> None:
    name = turn.sheet(character := who.performer(turn, command.actor, who.BOTH)).name
    if character not in turn.table.owners:
        raise Refusal(f"{name} já não é de ninguém.")
    turn.table = replace(turn.table, owners=all_but(turn.table.owners, [character]))
    turn.report.tell(f"{title(name)} está livre para quem disser {quoted(f'sou {name}')}.")


@handles(ShowPlayers, "people", example="quem está jogando?", access=ASKING)
def show_players(turn: Turn, command: ShowPlayers) -> None:
    table, people = turn.table, turn.outside.journal.roster.everybody().values()
    cast: dict[str, list[str]] = {one.name: [] for one in people}
    for one, sheet in turn.cast:
        if owner := table.owner_of(one):
            cast.setdefault(next((p.name for p in people if p.is_called(owner)), owner), []).append(
                sheet.name
            )
    turn.report.result(people=cast)
    roles = {one.name: ["Mestre"] * one.is_master for one in people}
    lines = [
        f"{title(name)}: {listed([*roles.get(name, ()), *own] or ['sem personagem'])}"
        for name, own in cast.items()
    ]
    lines += [faint(f"Livres: {listed(free)}.")] if lines and (free := who.free(turn)) else []
    if lines:
        turn.report.tell(title("Quem joga"), *indented(lines))
    else:
        turn.report.tell(f"Por ora, só este terminal. Para chamar o grupo: {quoted('ajuda grupo')}.")
