"""Trait rolls: the verdict, the dice, and the reasons."""

from collections.abc import Iterator

from assistant.wording.common import cited, signed, with_raises
from assistant.wording.dice import faces
from assistant.wording.markup import bad, good, title
from rules.catalog.entries import Source
from rules.savage_worlds import contests
from rules.savage_worlds.character.modifiers import total
from rules.savage_worlds.state.trait_roll import RAISE, Attempt, TraitRoll


def _is_at_somebody(roll: TraitRoll) -> bool:
    return "attack" in roll.tags and "no_target" not in roll.tags


def verdict(roll: TraitRoll) -> str:
    won, lost = ("acerto", "erro") if _is_at_somebody(roll) else ("sucesso", "falha")
    if roll.critical_failure:
        return bad("Falha Crítica")
    if roll.doomed_by:
        return bad(f"falha automática ({roll.doomed_by})")
    if len(totals := _counted(roll, roll.standing)) > 1 and roll.success:
        passed = sum(total >= roll.target for total in totals)
        won = f"{passed} {won}s" if passed > 1 else won
    return f"{title(roll.total)}, {good(with_raises(won, roll.raises)) if roll.success else bad(lost)}"


def winner(attack: TraitRoll, defence: TraitRoll, attacker: str, defender: str) -> str:
    if won := contests.successes(attack, defence):
        return good(with_raises(f"{attacker} vence", won - 1))
    if not attack.success:
        return bad(f"{attacker} falha")
    return (
        f"{bad(f'{defender} resiste')}{', pois o empate é de quem defende' * (attack.total == defence.total)}"
    )


def _counted(roll: TraitRoll, attempt: Attempt) -> list[int]:
    return [
        total for at, total in enumerate(roll.totals_of(attempt)) if not roll.counted or at in roll.counted
    ]


def _thrown(attempt: Attempt) -> list[str]:
    """The Trait dice and then the Wild Die, which takes the place of the lowest if it is higher."""
    dice = [*attempt.trait_dice, *filter(None, [attempt.wild_die])]
    dropped = min(reversed(range(len(dice))), key=lambda at: dice[at].total) if attempt.wild_die else None
    return [faces(die, counts=at != dropped) for at, die in enumerate(dice)]


def working(roll: TraitRoll, attempt: Attempt) -> str:
    shown, name = _thrown(attempt), "melhor dado" if attempt.best_of else f"d{attempt.sides}"
    parts = [f"{name} [{', '.join(shown[: len(attempt.trait_dice)])}]"]
    if attempt.wild_die:
        parts.append(f"Selvagem d6 [{shown[-1]}]")
    if attempt.confirmation:
        parts.append(f"confirmação d6 [{attempt.confirmation}]")
    parts += (f"+ bônus d{die.sides} [{faces(die)}]" for die in attempt.bonus_dice)
    parts += map(signed, (*roll.modifiers, *attempt.bonuses))
    return f"{'  '.join(parts)}  = {', '.join(map(str, _counted(roll, attempt)))}{_against(roll)}"


def dice_in_brief(roll: TraitRoll) -> str:
    attempt, bonus = roll.standing, total(roll.modifiers) + sum(die.total for die in roll.standing.bonus_dice)
    dice = " ".join(f"[{die}]" for die in _thrown(attempt))
    return f"d{attempt.sides} {dice}{f' {bonus:+}' * bool(bonus)}"


def brief(roll: TraitRoll) -> str:
    return f"{dice_in_brief(roll)}{_against(roll)}"


def _against(roll: TraitRoll) -> str:
    if "opposed" in roll.tags:
        return ""
    meets_parry = _is_at_somebody(roll) and ("melee" in roll.tags or "Em Corpo a Corpo" in roll.tags)
    return f" contra {'Aparar ' * meets_parry}{roll.target}"


def after_a_reroll(roll: TraitRoll) -> Iterator[str]:
    if roll.standing is not roll.attempts[-1]:
        yield f"Não melhorou: continua valendo o {roll.total} de antes."
    elif roll.critical_failure and len(roll.attempts) > 1:
        yield "A Falha Crítica toma o lugar do resultado anterior."


def follow_up(roll: TraitRoll) -> Iterator[str]:
    if roll.needs_raise and roll.raises:
        yield good("A ampliação pedida veio.")
    elif roll.needs_raise:
        needed = "" if roll.critical_failure else f": era preciso chegar a {roll.target + RAISE}"
        yield bad(f"A ampliação pedida não veio{needed}.")
    if roll.critical_failure:
        yield "Falha automática, com uma consequência ruim. Não pode ser rolada de novo."


def steps(roll: TraitRoll) -> Iterator[str]:
    attempt = roll.standing
    if len(roll.attempts) > 1:
        totals = ", ".join(str(roll.total_of(one)) for one in roll.attempts)
        rule = "Uma Falha Crítica anula as outras" if roll.critical_failure else "Vale a melhor"
        source: Source = "general" if roll.critical_failure else "rulebook"
        yield cited(f"Foram {len(roll.attempts)} rolagens: {totals}. {rule}.", source)
    named = [(f"O d{die.sides}", die) for die in attempt.trait_dice]
    for name, die in (*named, ("O Dado Selvagem", attempt.wild_die)):
        if die and len(die.faces) > 1:
            yield cited(
                f"{name} deu Ás, então rolou de novo e somou: {faces(die)} = {die.total}.", "rulebook"
            )
        elif die:
            yield f"{name} deu {die.total}."
    yield _wild_die(roll)
    if attempt.confirmation:
        yield cited(
            f"O 1 de um Extra pede um d6, e só outro 1 é Falha Crítica: saiu {attempt.confirmation}.",
            "rulebook",
        )
    for die in attempt.bonus_dice:
        yield cited(
            f"O d{die.sides} de bônus soma {die.total}. Ele dá Ás, e não conta na Falha Crítica.", "house"
        )
    for modifier in (*roll.modifiers, *attempt.bonuses):
        yield (
            cited(f"{signed(modifier)}.", modifier.source)
            if modifier.source
            else f"{signed(modifier)}, dito na frase."
        )
    yield cited(_conclusion(roll), "rulebook")


def _wild_die(roll: TraitRoll) -> str:
    attempt = roll.standing
    if attempt.best_of:
        return "Esse foi o melhor dos dados rolados na mesa."
    if not attempt.wild_die:
        return cited("Um Extra não rola o Dado Selvagem.", "rulebook")
    if attempt.more_dice:
        return cited(
            "Cada dado conta por si, e o Dado Selvagem só pode tomar o lugar de um deles.", "general"
        )
    if "Em Grupo" in roll.tags:
        return cited(
            f"Um grupo rola com o Dado Selvagem, e fica com o maior: {attempt.results[0]}.", "general"
        )
    return cited(f"Uma Carta Selvagem fica com o maior dos dois dados: {attempt.results[0]}.", "rulebook")


def _conclusion(roll: TraitRoll) -> str:
    if roll.critical_failure:
        ones = "1 em mais da metade dos dados é" if roll.standing.more_dice else "Dois 1 são"
        return f"{ones} Falha Crítica, seja qual for o total."
    if roll.doomed_by:
        return f"Com {roll.doomed_by}, essa rolagem sempre falha."
    if "opposed" in roll.tags:
        return f"O total é {roll.total}."
    if not roll.success:
        return f"O total, {roll.total}, não alcança a dificuldade {roll.target}."
    reached = f"O total, {roll.total}, alcança a dificuldade {roll.target}"
    if not roll.raises:
        return f"{reached}; a ampliação viria com {roll.target + RAISE}."
    margin = roll.total - roll.target
    return f"{reached} com {margin} de sobra. Cada {RAISE} de sobra é uma ampliação, o que dá {roll.raises}."
