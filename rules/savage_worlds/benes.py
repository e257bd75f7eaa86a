"""Whose Benes pay, the game master's pool, and the Benes of a Joker or a new game night."""

from collections.abc import Iterator, Sequence

from rules.names import Resource
from rules.records import replace
from rules.refusal import Refusal
from rules.savage_worlds.character import derived
from rules.savage_worlds.state.play import Play

POWER_POINTS = 5


def pool(play: Play) -> int:
    return max(sum(sheet.role == "player" for sheet in play.sheets.values()) + play.scene.pool_change, 0)


def change_pool(play: Play, delta: int) -> None:
    if (held := pool(play)) + delta < 0:
        raise Refusal(f"Não dá para tirar {-delta} da reserva do Mestre: ela tem {held}.")
    players = sum(sheet.role == "player" for sheet in play.sheets.values())
    play.scene = replace(play.scene, pool_change=held + delta - players)


def within_reach(play: Play, who: int) -> int:
    """The game master's characters fall back on the pool."""
    return play[who].amount(Resource.BENES) or (0 if play.sides_with_players(who) else pool(play))


def pay(play: Play, who: int) -> None:
    sheet, held = play[who], within_reach(play, who)
    if play.pool_pays and play.sides_with_players(who):
        raise Refusal(f"A reserva do Mestre não paga por {sheet.name}, que está do lado dos jogadores.")
    if play.pool_pays and not (held := pool(play)):
        raise Refusal("A reserva do Mestre está vazia.")
    if not held:
        also = "" if play.sides_with_players(who) else ", e a reserva do Mestre está vazia"
        raise Refusal(f"{sheet.name} não tem Benes para gastar{also}.")
    if sheet.amount(Resource.BENES) and not play.pool_pays:
        play.change(who, Resource.BENES, -1)
        play.remark(f"Benes de {sheet.name}: {held} → {held - 1}.")
    else:
        change_pool(play, -1)
        play.remark(f"Reserva de Benes do Mestre: {held} → {held - 1}.")


def allow_sharing(play: Play, giver: int, receiver: int, overruled: bool) -> None:
    cues = [] if play[receiver].wild_card else ["to_extra"]
    if not (overruled or play.applying(giver, "shares_benes", cues)):
        raise Refusal(
            f"{play[giver].name} só cede Benes com a Vantagem Elo Comum (ou Elo Animal, para um animal).",
            "rulebook",
        )


def for_power_points(play: Play, who: int) -> None:
    sheet = play[who]
    most = derived.most_power_points(sheet, play.catalog)
    if not most and not any(pick.name == "Antecedente Arcano" for pick in sheet.edges):
        raise Refusal(
            f"{sheet.name} não tem Antecedente Arcano, nem Pontos de Poder a recuperar.", "rulebook"
        )
    if most and sheet.power_points >= most:
        raise Refusal(f"{sheet.name} já tem todos os seus {most} Pontos de Poder.")
    pay(play, who)
    play.change(who, Resource.POWER_POINTS, POWER_POINTS)


def _villains_present(play: Play) -> Iterator[int]:
    absent = set(play.fight.absent if play.fight else ())
    villains = (one for one, sheet in play.sheets.items() if sheet.role == "villain" and one not in absent)
    return (one for one in villains if not play[one].is_dead)


def announce_joker(play: Play, who: int) -> None:
    if play[who].role == "player":
        play.remark("Cada jogador ganha um Bene.", "general")
    elif not play.sides_with_players(who):
        also = ", e cada Carta Selvagem dele também" if any(_villains_present(play)) else ""
        play.remark(f"A reserva do Mestre ganha um Bene{also}.", "rulebook")


def for_jokers(play: Play, holders: Sequence[int]) -> None:
    if ours := sum(play[who].role == "player" for who in holders):
        for player in play.players:
            play.change(player, Resource.BENES, ours)
    if theirs := sum(not play.sides_with_players(who) for who in holders):
        change_pool(play, theirs)
        for villain in list(_villains_present(play)):
            play.change(villain, Resource.BENES, theirs)


def renew(play: Play) -> None:
    for who, sheet in play.sheets.items():
        if sheet.amount(Resource.BENES) != (benes := derived.starting_benes(sheet, play.catalog)):
            play[who] = sheet.with_amount(Resource.BENES, benes)
    play.scene = replace(play.scene, pool_change=0)
