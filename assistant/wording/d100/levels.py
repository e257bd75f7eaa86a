"""The names of the six outcomes."""

from assistant.wording.markup import bad, good, title
from rules.d100.check import Check, Level

NAMES: dict[Level, str] = {
    "crítico": good("sucesso Crítico"),
    "extremo": good("sucesso Extremo"),
    "ótimo": good("sucesso Ótimo"),
    "comum": good("sucesso Comum"),
    "falha": bad("Falha"),
    "desastre": bad("Desastre"),
}


def verdict(check: Check) -> str:
    if check.form == "coins":
        return good("sucesso") if check.success else bad("falha")
    return f"{title(check.total)}, {NAMES[check.level]}" if check.is_judged else title(check.total)
