"""The Tabela de Lesões."""

from typing import Literal

from rules.records import replace
from rules.savage_worlds.character.sheet import Injury, Pick, SavageSheet
from rules.savage_worlds.state.play import Play
from rules.savage_worlds.state.scene import DAY

Duration = Literal["forever", "until_healed", "day"]

_GUTS = (("Rompido", "Agilidade"), ("Esmagado", "Vigor"), ("Estourado", "Força"))
FOREVER: Duration = "forever"
DURATIONS: dict[Duration, str] = {
    "forever": "É permanente",
    "until_healed": "Some quando os Ferimentos forem curados",
    "day": "Some em 24 horas, ou quando os Ferimentos forem curados",
}


def suffer(play: Play, who: int, duration: Duration) -> None:
    faces = [play.table_die(6), play.table_die(6)]
    result = sum(faces)
    detail = play.table_die(6) if 5 <= result <= 9 or result == 12 else 0
    injury = _row(play[who], result, detail)
    if duration != "forever":
        injury = replace(
            injury, lasts="until_healed", until=play.scene.minutes + DAY if duration == "day" else None
        )
    add(play, who, injury)
    dice = f"2d6 [{faces[0]}, {faces[1]}]" + (f", d6 [{detail}]" if detail else "")
    play.remark(f"Tabela de Lesões: {dice} → {described(injury)}. {DURATIONS[duration]}.", "rulebook")


def add(play: Play, who: int, injury: Injury) -> None:
    play.update_health(who, injuries=(*play[who].health.injuries, injury))


def described(injury: Injury) -> str:
    effect = f"{injury.lowers} cai um tipo de dado" if injury.lowers else injury.hindrance
    return f"{injury.name}: {effect}" if effect else injury.name


def _row(sheet: SavageSheet, result: int, detail: int) -> Injury:
    has = {pick.name for pick in sheet.all_hindrances}
    if result == 2:
        return Injury("Impronunciáveis", "forever")
    if result <= 4:
        return Injury("Braço", "forever", hindrance=Pick("Um Braço Só", "Maior"))
    if result <= 9:
        name, attribute = _GUTS[(detail - 1) // 2]
        return Injury(f"Vísceras ({name})", "forever", attribute)
    if result <= 11:
        return Injury("Perna", "forever", hindrance=Pick("Lento", "Maior" if "Lento" in has else "Menor"))
    if detail <= 3:
        return Injury("Cicatriz Horrenda", "forever", hindrance=Pick("Feio", "Maior"))
    if detail <= 5:
        return Injury(
            "Olho", "forever", hindrance=Pick("Cego" if "Um Olho Só" in has else "Um Olho Só", "Maior")
        )
    return Injury("Dano Cerebral", "forever", "Astúcia")
