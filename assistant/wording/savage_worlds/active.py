"""What stays on a character for a while, and what a turn should not forget."""

from collections.abc import Iterator

from assistant.wording.common import counted, duration, listed, shortened
from assistant.wording.markup import backstage, faint, good, quoted, title
from assistant.wording.sheets import figure
from rules.names import Condition, Resource
from rules.savage_worlds import active, recovery, upkeep
from rules.savage_worlds.character import burdens
from rules.savage_worlds.character.sheet import Active, SavageSheet
from rules.savage_worlds.grappling import HELD
from rules.savage_worlds.state.play import Play

MOST_RECALLED = 5


def described(play: Play, one: Active) -> str:
    time = counted(left, "rodada") if (left := active.rounds_left(play, one)) > 0 else ""
    if one.until is not None:
        time = duration(one.until - play.scene.minutes)
    details = ", ".join(filter(None, (one.note, time * (one.name != Resource.CONVICTION))))
    return f"{one.name} ({details})" if details else one.name


def changes(play: Play, before: SavageSheet, after: SavageSheet) -> list[str]:
    """With the figures and dice that came to differ."""
    if before.active == after.active:
        return []
    staying = {(one.name, one.note) for one in after.in_effect}
    found = [title(described(play, one)) for one in after.in_effect if one not in before.in_effect]
    found += [good(f"fim de {one.name}") for one in before.in_effect if (one.name, one.note) not in staying]
    for name in ("Aparar", "Resistência", "Movimentação"):
        was, now = (figure(sheet, name, play.catalog) for sheet in (before, after))
        found += [f"{was} → {title(now.removeprefix(f'{name} '))}"] * (was != now)
    for trait in dict.fromkeys(one.note for one in (*before.active, *after.active) if one.note):
        old, new = (burdens.current_die(sheet, play.catalog, trait) for sheet in (before, after))
        found += [f"{trait} {old or 'sem treino'} → {title(new or 'sem treino')}"] * (old != new)
    return found


def due(play: Play, who: int) -> Iterator[str]:
    """The rolls that are open to whoever is up."""
    sheet = play[who]
    if upkeep.can_regenerate(play, who):
        line = f"Pode fechar Ferimentos: {quoted(f'{sheet.name} regenera')}."
        yield backstage(line, not play.sides_with_players(who))
    if sheet.is_out:
        return
    for condition in (one for one in (*HELD, Condition.BURNING) if one in sheet.marked_conditions):
        yield f"Com uma ação: {quoted(f'{sheet.name} {recovery.REMEDIES[condition].phrase}')}."
    for one in recovery.fading(play, who):
        when = "Se houver barulho ou sacudida" if one.conditions else "No fim do turno"
        yield f"{when}: {quoted(f'{sheet.name} resiste ao poder {one.name}')}."


def recalled(sheet: SavageSheet) -> list[str]:
    """The abilities that are the game master's to apply."""
    working = {one.name for one in sheet.specials}
    labels = dict.fromkeys(shortened(text.partition(":")[0].rstrip(". ")) for text in sheet.abilities)
    own = [label for label in labels if label not in working]
    more = ["outras"] * (len(own) > MOST_RECALLED)
    if not own:
        return []
    line = faint(f"Na ficha, por conta do Mestre: {listed([*own[:MOST_RECALLED], *more])}.")
    return [backstage(line, sheet.role != "player" and not sheet.is_ally)]


def frights(play: Play, newcomers: list[int]) -> Iterator[str]:
    """For those who have just come into a fight."""
    seen: set[str] = set()
    for who in newcomers:
        sheet = play[who]
        kind = sheet.group or sheet.name
        if play.applying(who, "frightens") and not play.sides_with_players(who) and kind not in seen:
            seen.add(kind)
            yield f"À primeira vista: {quoted(f'todo mundo testa Medo contra {sheet.name}')}."
