"""From what a phrase says about a roll to what the rules need to know, asking for the rest."""

from collections.abc import Iterable

from assistant.dialogue.questions import Question
from assistant.handlers.talk import real_dice
from assistant.handlers.who import check_may_fill
from assistant.turn import Turn
from assistant.wording.common import mid_sentence
from assistant.wording.markup import faint
from grammar.commands.base import MANY_ACTIONS, Candidates, Manner, StatedDie, StatedModifier
from rules.catalog.effects import Impact
from rules.catalog.entries import Circumstance, Edge
from rules.refusal import Refusal
from rules.savage_worlds.actions import Situation
from rules.savage_worlds.character import editing
from rules.savage_worlds.character.modifiers import Modifier, points_tag
from rules.savage_worlds.state.trait_roll import named_difficulty


def one_option(turn: Turn, candidates: Candidates) -> str:
    return turn.ask.choice("Qual destas?", candidates)


def situation(turn: Turn, manner: Manner) -> Situation:
    if manner.interval or manner.on_d30:
        raise Refusal("O d30 e os intervalos são do d100.")
    if manner.extra_dice:
        raise Refusal("Dados de bônus e de penalidade são do d100. Aqui, diga quanto somar, como +2 ou +1d6.")
    said = [one_option(turn, candidates) for candidates in manner.options]
    numbers: list[Modifier] = []
    # "-4 de ação múltipla" says that there are three, and must not count beside their own penalty.
    prices = [one for one in manner.modifiers if one.reason == MANY_ACTIONS and one.value in (-2, -4)]
    for stated in (one for one in manner.modifiers if one not in prices):
        cause, number = _explained(turn, stated)
        said += filter(None, [cause])
        numbers += filter(None, [number])
    _check_families(turn, said)
    flat = [Modifier("modificador", die.bonus, None) for die in manner.damage_dice if die.bonus]
    if isinstance(manner.difficulty, str):
        numbers.append(named_difficulty(manner.difficulty))
    gang_up, points = manner.gang_up or 0, manner.points
    if isinstance(gang_up, str):
        gang_up = turn.ask.number("Quanto vale o Agrupar? É +1 por aliado junto do alvo, até +4.")
    if paid := _points_for_an_edge(turn, said, points):
        said, points = [*said, points_tag(paid)], 0
    return Situation(
        said=frozenset(said),
        modifiers=tuple(numbers),
        target=manner.difficulty if isinstance(manner.difficulty, int) else None,
        needs_raise=manner.needs_raise,
        dice=manner.dice,
        actions=manner.actions or next((1 - one.value // 2 for one in prices), None),
        distance=manner.distance,
        gang_up=max(gang_up, 0),
        points=points,
        overruled=manner.overruled,
        reported=real_dice.attempt(turn, manner.faces, manner.keeps_faces) if manner.faces else None,
        stated_damage=sum(manner.faces) if manner.faces else None,
        bonus_dice=tuple(die.sides for die in manner.bonus_dice),
        damage_dice=tuple(die.sides for die in manner.damage_dice),
        damage_modifiers=tuple(flat),
    )


def _worth(circumstance: Circumstance) -> int:
    return next((one.value for one in circumstance.effects if one.stat in ("roll", "aim", "cover")), 0)


def _explained(turn: Turn, stated: StatedModifier) -> tuple[str, Modifier | None]:
    """In "-4 na cabeça" the number only spells the circumstance out, and must not count twice."""
    before = turn.catalog.circumstances.get(stated.follows[0]) if stated.follows else None
    if before and _worth(before) == stated.value:
        return "", None
    if not stated.cause:
        return "", Modifier(stated.reason or "modificador", stated.value, None)
    cause = turn.catalog.circumstances[stated.cause[0]]
    if (own := _worth(cause)) == stated.value:
        return cause.name, None
    if own < 0 and stated.value < 0 and len(cause.effects) == 1:
        return "", Modifier(cause.name, stated.value, None)
    return cause.name, Modifier("modificador", stated.value, None)


def _check_families(turn: Turn, said: list[str]) -> None:
    first: dict[str, str] = {}
    for one in filter(None, map(turn.catalog.circumstances.get, said)):
        if one.family and (other := first.setdefault(one.family, one.name)) != one.name:
            raise Refusal(f"{other} e {one.name} não valem juntas: escolha uma.")


def _points_for_an_edge(turn: Turn, said: list[str], points: int) -> int:
    for edge in filter(None, (turn.catalog.get(Edge, name) for name in said)):
        if costs := [effect.cost for effect in edge.effects if effect.cost]:
            if points in costs:
                return points
            options = [f"{effect.cost} PP, por {effect.value:+}" for effect in edge.effects]
            return costs[options.index(turn.ask.choice(f"Quanto gastar em {edge.name}?", options))]
    return 0


def know(turn: Turn, who: int, trait: str, stated: StatedDie | None = None) -> None:
    """Makes sure that the sheet has the trait's die, or says that it has none."""
    sheet = turn.savage_sheet(who)
    written, unknown = sheet.traits.get(trait), not sheet.knows(trait)
    if stated is None and unknown:
        check_may_fill(turn, who, trait)
        optional = "" if editing.always_trained(trait, turn.catalog) else " ou “sem perícia”"
        text = f"Que dado {mid_sentence(sheet.name)} tem em {trait}? (d4, d6, d8, d10, d12{optional})"
        answer = turn.ask.answer(Question("die", text, about=trait))
        stated = answer.value if isinstance(answer.value, StatedDie) else None
    elif stated is None or (written and written.sides == stated.sides):
        return
    die = editing.trait_die(stated.sides, stated.bonus) if stated else None
    if not unknown:
        turn.ask.confirm(f"{sheet.name} tem {trait} {written or 'sem treino'}. Mudo para {die} e rolo?")
    turn.report.tell(faint(f"Anotei {trait} {die or 'sem treino'}."))
    turn.put(who, editing.with_trait(sheet, trait, die, turn.catalog))


def know_to_resist(turn: Turn, victims: Iterable[int], impact: Impact | None, is_harmful: bool) -> None:
    """Vigor against damage, and whatever the impact is resisted with."""
    named = impact.resisted_with if impact else ""
    trait = one.trait if (one := turn.catalog.circumstances.get(named)) else named
    for victim in victims:
        for needed in ["Vigor"] * is_harmful + [trait] * (trait not in ("", "arcane")):
            know(turn, victim, needed)
