"""Savage Worlds Trait rolls."""

from collections.abc import Iterator

from assistant.wording.common import amount_of, cited, indented, signed
from assistant.wording.dice import faces
from assistant.wording.markup import bad, faint, good, quoted, title
from rules.savage_worlds.sheet import SavageSheet
from rules.savage_worlds.trait_roll import RAISE, Attempt, TraitRoll


def _verdict(roll: TraitRoll) -> str:
    if roll.critical_failure:
        return bad("Falha Crítica")
    if not roll.success:
        return f"{title(roll.total)}, {bad('falha')}"
    raises = "ampliação" if roll.raises == 1 else f"{roll.raises} ampliações"
    return f"{title(roll.total)}, {good(f'sucesso com {raises}' if roll.raises else 'sucesso')}"


def _working(roll: TraitRoll, attempt: Attempt) -> str:
    parts = [f"d{attempt.trait_die.sides} [{faces(attempt.trait_die)}]"]
    if attempt.wild_die:
        parts.append(f"Selvagem d6 [{faces(attempt.wild_die)}]")
    if attempt.confirmation:
        parts.append(f"confirmação d6 [{attempt.confirmation}]")
    parts += map(signed, (*roll.modifiers, *attempt.bonuses))
    return f"{'  '.join(parts)}  = {roll.total_of(attempt)} contra {roll.target}"


def _follow_up(sheet: SavageSheet, roll: TraitRoll) -> Iterator[str]:
    if roll.needs_raise and roll.raises:
        yield good("A ampliação pedida veio.")
    elif roll.needs_raise:
        needed = "" if roll.critical_failure else f": era preciso chegar a {roll.target + RAISE}"
        yield bad(f"A ampliação pedida não veio{needed}.")
    wanting = not roll.success or (roll.needs_raise and not roll.raises)
    if roll.critical_failure:
        yield "Falha automática, com uma consequência ruim. Não pode ser rolada de novo."
    elif wanting and (benes := sheet.amount("Benes")):
        yield faint(f"{sheet.name} tem {amount_of('Benes', benes)}: {quoted('gasto um Bene')} rola de novo.")


def reply(sheet: SavageSheet, roll: TraitRoll) -> list[str]:
    heading = f"{sheet.name} rola {roll.trait} → {_verdict(roll)}"
    return [heading, *indented([_working(roll, roll.standing), *_follow_up(sheet, roll)])]


def reroll_reply(sheet: SavageSheet, roll: TraitRoll) -> list[str]:
    benes, latest = sheet.amount("Benes"), roll.attempts[-1]
    lines = [_working(roll, latest)]
    if roll.standing is not latest:
        lines.append(f"Não melhorou: continua valendo o {roll.total} de antes.")
    elif roll.critical_failure:
        lines.append("A Falha Crítica toma o lugar do resultado anterior.")
    heading = (
        f"{sheet.name} gasta um Bene ({benes + 1} → {benes}) e rola {roll.trait} de novo → {_verdict(roll)}"
    )
    return [heading, *indented([*lines, *_follow_up(sheet, roll)])]


def explanation(sheet: SavageSheet, roll: TraitRoll) -> list[str]:
    return [f"{sheet.name} rolou {roll.trait} → {_verdict(roll)}", *indented(_steps(roll))]


def _steps(roll: TraitRoll) -> Iterator[str]:
    attempt = roll.standing
    if len(roll.attempts) > 1:
        totals = ", ".join(str(roll.total_of(one)) for one in roll.attempts)
        rule = "Uma Falha Crítica anula as outras" if roll.critical_failure else "Vale a melhor"
        yield cited(
            f"Com Benes, foram {len(roll.attempts)} rolagens: {totals}. {rule}.",
            "general" if roll.critical_failure else "rulebook",
        )
    for name, die in (
        (f"O d{attempt.trait_die.sides}", attempt.trait_die),
        ("O Dado Selvagem", attempt.wild_die),
    ):
        if die and len(die.faces) > 1:
            yield cited(
                f"{name} deu Ás, então rolou de novo e somou: {faces(die)} = {die.total}.", "rulebook"
            )
        elif die:
            yield f"{name} deu {die.total}."
    if attempt.wild_die:
        yield cited(f"Uma Carta Selvagem fica com o maior dos dois dados: {attempt.best_die}.", "rulebook")
    else:
        yield cited("Um Extra não rola o Dado Selvagem.", "rulebook")
    if attempt.confirmation:
        yield cited(
            f"O 1 de um Extra pede um d6, e só outro 1 é Falha Crítica: saiu {attempt.confirmation}.",
            "rulebook",
        )
    for modifier in (*roll.modifiers, *attempt.bonuses):
        yield (
            cited(f"{signed(modifier)}.", modifier.source)
            if modifier.source
            else f"{signed(modifier)}, dito na frase."
        )
    yield cited(_conclusion(roll), "rulebook")


def _conclusion(roll: TraitRoll) -> str:
    if roll.critical_failure:
        return "Dois 1 são Falha Crítica, seja qual for o total."
    if not roll.success:
        return f"O total, {roll.total}, não alcança a dificuldade {roll.target}."
    reached = f"O total, {roll.total}, alcança a dificuldade {roll.target}"
    if not roll.raises:
        return f"{reached}; a ampliação viria com {roll.target + RAISE}."
    margin = roll.total - roll.target
    return f"{reached} com {margin} de sobra. Cada {RAISE} de sobra é uma ampliação, o que dá {roll.raises}."
