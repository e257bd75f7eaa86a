"""Corrections, questions, and what to say when a line makes no sense."""

from collections.abc import Iterable, Sequence

from assistant.dialogue.questions import Pending, Question
from assistant.wording.common import indented, listed, shortened
from assistant.wording.markup import faint, phrase, quoted, title
from grammar.assist.stumbling import Stumble
from grammar.ranking.reading import Reading

MOST_SUGGESTIONS = 3
MOST_PEOPLE = 8
_GUARDS = {
    "NEGATION": "uma negação",
    "SUPPOSITION": "uma pergunta ou uma hipótese",
    "STORY": "algo que já aconteceu",
    "ELSEWHEN": "ser de outro momento",
    "RETRACTION": "uma desistência",
}


def corrections(pairs: Iterable[tuple[str, str]]) -> list[str]:
    readings = [f"“{typed}” como “{meant}”" for typed, meant in dict.fromkeys(pairs)]
    return [faint(f"Entendi {listed(readings)}.")] if readings else []


def echo(reading: Reading) -> list[str]:
    aside = (
        [faint(f"Deixei de lado {listed(f'“{shortened(words)}”' for words in reading.set_aside)}.")]
        if reading.set_aside
        else []
    )
    return [*corrections(reading.corrections), *aside]


def question_text(question: Question) -> str:
    if question.kind == "confirmation":
        return f"{title(question.text)} {faint('(sim ou não)')}"
    options = [f"{number}. {phrase(option)}" for number, option in enumerate(question.options, start=1)]
    return "\n".join([title(question.text), *indented(options)])


def offer(readings: Sequence[Reading]) -> Question:
    phrases = [reading.phrase for reading in readings]
    options = tuple(
        f"{reading.phrase} (quem age: {listed(reading.people or ['eu'])})"
        if phrases.count(reading.phrase) > 1
        else reading.phrase
        for reading in readings
    )
    if len(readings) > 1:
        return Question("offer", "Qual destas frases você quis dizer?", options)
    if passed_over := readings[0].passed_over:
        lead = f"Não entendi {listed(f'“{shortened(words)}”' for words in passed_over)}. Faço só isto?"
    else:
        lead = "Você quis dizer isto?" if readings[0].strained else "Isso foi uma pergunta. Quer que eu faça?"
    return Question("offer", f"{lead} (sim ou não)", options)


def stray_answer(pending: Pending | None) -> str:
    if pending:
        lead = f"Isso não responde à pergunta. Para desistir dela, diga {quoted('cancela')}."
        return f"{lead}\n{question_text(pending.question)}"
    return f"Não há nenhuma pergunta esperando resposta. {quoted('ajuda')} mostra o que dá para pedir."


def misfit(cause: str, examples: Sequence[str]) -> str:
    return "\n".join([cause, *_suggestions(examples)])


def stumbled(
    stumble: Stumble, line: str, people: Sequence[str], entries: Sequence[str], examples: Sequence[str]
) -> str:
    if stumble.stranger:
        return "\n".join(_stranger(stumble, people))
    look_ups = [f"consulta {entry}" for entry in entries[:1]]
    if stumble.guard and (not stumble.unfinished or line.endswith("?")):
        lead = f"Isso parece {_GUARDS[stumble.guard]}, então não fiz nada."
        return misfit(lead, [*(look_ups or examples[:1]), "ajuda"])
    return misfit(_where(stumble, line), stumble.repairs or [*examples[:1], *look_ups, *examples[1:]])


def _where(stumble: Stumble, line: str) -> str:
    expected = listed(stumble.expected, "ou") if stumble.expected else ""
    understood, word = shortened(stumble.understood), shortened(stumble.word)
    if not understood:
        start = "uma ação que conheço (rolo, gasto, ganho…), um personagem, dados ou uma regra"
        return f"Não entendi “{word or shortened(line)}”. No começo da frase, eu esperava {start}."
    lead = f"Não sei encaixar “{word}” depois de “{understood}”." if word else "A frase parece incompleta."
    return f"{lead} {'Ali' if word else 'No fim,'} eu esperava {expected}." if expected else lead


def _stranger(stumble: Stumble, people: Sequence[str]) -> list[str]:
    name = shortened(stumble.word)
    shown = [*people[:MOST_PEOPLE], *(["outros"] if len(people) > MOST_PEOPLE else [])]
    present = f" A mesa tem {listed(shown)}." if people else ""
    lines = [f"Não há ninguém com o nome “{name}”.{present}"]
    return lines + _suggestions([*stumble.repairs, f"crie {name}: carta selvagem"])


def _suggestions(phrases: Sequence[str]) -> list[str]:
    return ["Talvez uma destas frases sirva:", *indented(map(phrase, phrases[:MOST_SUGGESTIONS]))]
