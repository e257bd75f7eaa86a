"""Plain dice."""

from collections.abc import Iterator, Sequence

from assistant.wording.common import counted, indented, number, shortened, with_raises
from assistant.wording.markup import bad, faint, good, quoted, thrown, title
from rules.dice.expression import CountedDice, Dice, DiceGroup, Expression, FateDice, Goal, TraitDice, within
from rules.dice.judging import Judged
from rules.dice.rolling import Gathered, Handful, Rolled, Thrown


def faces(die: Thrown, counts: bool = True) -> str:
    return thrown("+".join(map(str, die.faces)), die.sides, counts and die.kept)


def _unless_dropped(text: str, is_kept: bool) -> str:
    return text if is_kept else faint(f"({text})")


def _handful(handful: Handful) -> str:
    term, dice = handful.term, handful.dice
    shown = [_unless_dropped(faces(die), die.kept) for die in dice]
    match term:
        case TraitDice(count=1, wild=int()):
            return f"maior de d{term.sides} [{faces(dice[0])}] e Selvagem d{term.wild} [{faces(dice[1])}]"
        case TraitDice(wild=int()):
            shown[-1] = f"Selvagem {shown[-1]}"
        case FateDice():
            return f"{term.count}dF [{', '.join('-0+'[die.total - 1] for die in dice)}]"
    return f"{term} [{', '.join(shown)}]"


def _part(part: Handful | Gathered | str) -> str:
    if isinstance(part, Gathered):
        members = ", ".join(_unless_dropped(working(one), is_kept) for one, is_kept in part.members)
        return f"{{{members}}}{part.group.keep or ''}"
    return part if isinstance(part, str) else _handful(part)


def working(rolled: Rolled) -> str:
    text = " ".join(map(_part, rolled.parts))
    return text.replace("( ", "(").replace(" )", ")").replace("*", "×").replace("/", "÷")


def _verdict(roll: Judged, result: int) -> str:
    return good(with_raises("sucesso", roll.raises(result))) if roll.passes(result) else bad("falha")


def _line(roll: Judged) -> str:
    results = ", ".join(map(number, roll.results))
    match roll.rolled.parts:
        case (Handful(term=CountedDice()),):
            results = counted(roll.rolled.total, "sucesso")
    line = f"{working(roll.rolled)} = {title(results)}"
    if not (goal := roll.goal):
        return line
    verdicts = (
        [bad("Falha Crítica")] if roll.critical_failure else [_verdict(roll, one) for one in roll.results]
    )
    against = f" contra {goal.bound}" if goal.step else f", alvo {goal.sign} {goal.bound}"
    return f"{line}{against} → {', '.join(verdicts)}"


def _die_by_die(roll: Judged) -> Iterator[str]:
    """Other rollers count the dice of `5d10>7`, where Rollem compares their sum."""
    match roll.rolled.parts, roll.goal:
        case (Handful(Dice(keep=None) as pool),), Goal(bound, sign) if (
            pool.count > 1 and bound <= pool.sides and sign != "="
        ):
            counting = CountedDice(pool, ">>" if ">" in sign else "<<", bound + (sign == ">") - (sign == "<"))
            yield faint(f"Comparei a soma. Para contar os dados que passam, use {quoted(str(counting))}.")


def reply(who: str, notation: str, label: str, rolls: Sequence[Judged]) -> list[str]:
    lines = [_line(one) for one in rolls]
    if len(rolls) > 1:
        lines.insert(0, f"{notation} → {title(', '.join(str(one.rolled.total) for one in rolls))}")
    heading = f"{f'{who} rola ' if who else ''}{lines[0]}{faint(f' · {shortened(label)}') if label else ''}"
    return [heading, *indented([*lines[1:], *_die_by_die(rolls[0])])]


def _notes(part: Expression) -> Iterator[str]:
    match part:
        case Dice(aces_from=int()):
            yield f"Um d{part.sides} que mostra {part.aces_from} ou mais é um Ás: rola de novo e soma."
        case Dice(aces=True) | TraitDice():
            yield "Um dado que mostra o valor máximo é um Ás: rola de novo e soma."
    match part:
        case TraitDice(count=1, wild=int()):
            yield "Entre o dado pedido e o Dado Selvagem, vale só o maior."
        case TraitDice(wild=int()):
            yield "Cada dado é um resultado, e o Dado Selvagem fica no lugar do menor, se for melhor."
        case Dice() if part.keep:
            yield "Os dados entre parênteses foram descartados."
        case DiceGroup() if part.keep:
            yield "No grupo, as rolagens entre parênteses foram descartadas."
        case FateDice():
            yield "Cada dado Fate vale -1, 0 ou +1."
        case CountedDice():
            each = "face" if part.by_face else "dado"
            yield f"Cada {each} com {part.bound} ou {'menos' if part.sign == '<<' else 'mais'} é um sucesso."
            if part.failing:
                yield f"Cada {each} com {part.failing} ou menos tira um sucesso."


def explanation(notation: str, expression: Expression, rolls: Sequence[Judged]) -> list[str]:
    notes = [*map(_line, rolls), *dict.fromkeys(note for part in within(expression) for note in _notes(part))]
    if "/" in notation:
        notes.append("A divisão arredonda para baixo.")
    if (goal := rolls[0].goal) and goal.step:
        notes.append(f"Há uma ampliação a cada {counted(goal.step, 'ponto')} acima de {goal.bound}.")
    if any(one.critical_failure for one in rolls):
        notes.append(
            "Com 1 no Dado Selvagem e em mais da metade dos dados, é Falha Crítica, seja qual for o total."
        )
    return [f"Foi uma rolagem avulsa de {notation}, sem nenhum modificador de ficha.", *indented(notes)]
