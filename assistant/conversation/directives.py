"""Carries out the lines that set a scene for a script or a transcript."""

from assistant.conversation.reply import Reply
from assistant.storage import codec
from assistant.storage.errors import Unreadable
from assistant.storage.journal import Journal
from assistant.storage.roster import Roster
from assistant.storage.seats import HostSeat, ScriptedSeat
from assistant.text.cleaning import uncurled
from assistant.text.files import Disk
from grammar import directives as d
from grammar.parser import OverLimit
from rules.dice.chance import Chance
from rules.refusal import Refusal
from rules.table import Table

MOST_TERMINALS = 1_000_000


def obey(line: str, journal: Journal, seat: HostSeat, chance: Chance, disk: Disk) -> Reply:
    try:
        match directive := d.read(line):
            case d.QueueDice():
                _check_faces(directive)
                chance.queue_faces(directive.faces)
            case d.QueueCards():
                chance.queued_cards = directive.cards
            case d.Reseed():
                chance.reseed(directive.seed)
            case d.SupplyFiles():
                disk.supplied = _files(directive.json)
            case d.UseTerminal():
                if not all(1 <= one <= MOST_TERMINALS for one in (directive.number, *directive.also_open)):
                    raise Refusal("O número de um terminal vai de 1 a um milhão.")
                _unsaved(seat).switch(directive.number, directive.also_open)
            case d.SpeakFor():
                _unsaved(seat).lent_to = _scripted(journal.roster, directive) if directive.name else ""
            case d.StartOver():
                _unsaved(seat).clear()
                journal.start_over()
                chance.queue_faces({})
                chance.queued_cards = ()
            case d.LoadState():
                scripted, table = _unsaved(seat), _snapshot(directive.json)
                scripted.clear()
                journal.start_over(table)
    except d.BadDirective as fault:
        return Reply("unknown", str(fault))
    except (Refusal, OverLimit) as refusal:
        return Reply("refused", str(refusal))
    return Reply("ok")


def _check_faces(directive: d.QueueDice) -> None:
    for sides, faces in directive.faces.items():
        for face in faces:
            if not 1 <= face <= sides:
                raise Refusal(f"Um d{sides} não tem a face {face}.")


def _scripted(roster: Roster, directive: d.SpeakFor) -> str:
    """The key of the person, who is added if new."""
    key, _ = roster.called(directive.name) or (f"script:{directive.name}", None)
    if roster.known_as(key):
        roster.set_role(key, directive.is_master)
    else:
        roster.add(key, directive.name, directive.is_master)
    return key


def _unsaved(seat: HostSeat) -> ScriptedSeat:
    if not isinstance(seat, ScriptedSeat):
        raise Refusal("Essa diretiva não vale numa mesa salva: use --temporaria.")
    return seat


def _snapshot(text: str) -> Table:
    try:
        return codec.load_snapshot(uncurled(text))
    except Unreadable as fault:
        raise Refusal(f"Não dá para carregar esse estado: {fault}.") from None


def _files(text: str) -> dict[str, str]:
    try:
        return codec.validated(dict[str, str], uncurled(text))
    except Unreadable as fault:
        raise Refusal(f"Não dá para usar esse arquivo: {fault}.") from None
