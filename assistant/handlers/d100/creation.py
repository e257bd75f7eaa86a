"""Guided creation."""

from assistant.dialogue.questions import Question
from assistant.handlers import handles, who
from assistant.handlers.d100 import growth
from assistant.handlers.house import settings
from assistant.handlers.sheets import fields
from assistant.text.names import numbered, speciality
from assistant.turn import Turn
from assistant.turn.access import ASKING, SHEETWORK
from assistant.wording import sheets
from assistant.wording.common import capitalised, cited, indented, listed, sheet_of
from assistant.wording.d100 import creation as wording
from assistant.wording.markup import bad, good, quoted, title
from grammar.commands.base import Rating
from grammar.commands.d100 import ChooseOrigin, Fill, Finish, GrantExtra, Swap
from grammar.commands.d100_fights import Tonight
from grammar.commands.house.settings import SetOrigin
from grammar.lexing.scanner import name_key
from rules.catalog.entries import Skill
from rules.d100 import creation as rules
from rules.d100.sheet import ATTRIBUTES, ENERGIES, FREE_FIELDS, POOLS, D100Sheet, Draft, with_value
from rules.house import Origin
from rules.names import Resource
from rules.records import replace
from rules.refusal import Refusal

_METHODS = {
    "Aleatório: ficam na ordem em que saem": Draft("Aleatório"),
    "Uniforme: você escolhe onde vai cada um": Draft("Uniforme"),
    "já tenho os valores": Draft(),
}
_WHICH_METHOD = Question(
    "choice",
    "Como saem os atributos?",
    tuple(_METHODS),
    usual=("rola os atributos", "rolar os atributos", "rolo os atributos", "pode rolar", "sorteia"),
)


def draft_of(turn: Turn) -> int | None:
    sheet = None if turn.me is None else turn.sheet(turn.me)
    return turn.me if isinstance(sheet, D100Sheet) and sheet.draft else None


def _draft(turn: Turn) -> tuple[int, D100Sheet, Draft]:
    if (owner := draft_of(turn)) is None:
        raise Refusal(f"Não há personagem em criação: {quoted('quero criar um personagem de d100')}.")
    sheet = turn.d100_sheet(owner)
    assert sheet.draft
    turn.report.understood(actor=sheet.name)
    return owner, sheet, sheet.draft


def _keep(turn: Turn, owner: int, sheet: D100Sheet, heading: str, *details: str) -> None:
    turn.put(owner, sheet)
    turn.report.tell(heading, *indented([*details, *wording.progress(sheet, turn.table.house)]))


def start(turn: Turn, name: str) -> None:
    turn.speaker.me = owner = who.add(turn, D100Sheet(name=name))
    turn.speaker.as_master = False
    kind = turn.ask.choice(f"Qual é a classe de {name}?", rules.CLASSES)
    draft = _METHODS[list(_METHODS)[turn.ask.index(_WHICH_METHOD)]]
    turn.put(owner, replace(turn.d100_sheet(owner), character_class=kind, draft=draft))
    notes = roll_attributes(turn, owner) if draft.method else []
    heading = f"Vamos criar {title(name)}, do d100. Até você dizer {quoted('pronto')}, “eu” é {name}."
    _keep(turn, owner, turn.d100_sheet(owner), heading, *notes)


def roll_attributes(turn: Turn, owner: int) -> list[str]:
    kind, notes = turn.d100_sheet(owner).character_class, []
    formulas = {name: turn.table.house.formula(kind, name) for name in ATTRIBUTES}
    for name, formula in formulas.items():
        value, working = settings.worked_out(turn, owner, formula or rules.CLASSLESS_FORMULA)
        turn.put(owner, with_value(turn.d100_sheet(owner), name, min(max(value, 1), 99)))
        notes.append(f"{name:3} {title(turn.d100_sheet(owner).traits[name])} = {working}")
    face, luck = rules.roll_luck(turn.chance)
    turn.put(owner, with_value(turn.d100_sheet(owner), Resource.LUCK, luck))
    notes.append(f"Sorte {title(luck)} = d100 [{face}]")
    if kind not in ("", rules.CLASSLESS) and not all(formulas.values()):
        notes.append(
            cited(
                f"O livro perdeu as fórmulas de {kind}: onde a casa não tem uma, "
                "usei a de quem não tem classe.",
                "house",
            )
        )
    return notes


@handles(Fill, "edit", example="Arremessar 40", access=SHEETWORK)
def fill(turn: Turn, command: Fill) -> None:
    owner, sheet, _ = _draft(turn)
    noted = []
    for rating in command.ratings:
        name = fields.field_name(turn, sheet, replace(rating, listed_as_skill=True))
        sheet = _with_rating(turn, sheet, name, rating)
        noted.append(f"{name} {rating.value}")
    if command.picks:
        sheet = replace(sheet, unique_skills=())
        for pick in command.picks:
            sheet = fields.with_unique_skill(turn, sheet, pick, fields.entry_named(turn, pick))
        if len(sheet.unique_skills) > (allowed := rules.unique_skills_allowed(sheet)):
            raise Refusal(
                f"São só {allowed} Perícias Únicas." if allowed else "Sem classe, não há Perícias Únicas.",
                "rulebook",
            )
        noted += sheet.unique_skills
    _keep(turn, owner, sheet, f"Anotei {listed(map(title, noted))}.")


def _with_rating(turn: Turn, sheet: D100Sheet, name: str, rating: Rating) -> D100Sheet:
    draft = sheet.draft
    assert draft
    if name in (*POOLS, *FREE_FIELDS) or (name == Resource.LUCK and not draft.method):
        sheet = fields.with_d100_field(turn, sheet, name, rating.value)
        return replace(sheet, maxima={**sheet.maxima, name: sheet.amount(name)}) if name in POOLS else sheet
    if name in ATTRIBUTES and isinstance(rating.value, int):
        return rules.placed(sheet, draft, name, rating.value)
    rules.allow_skill(sheet, name)
    if name not in (written := fields.with_d100_field(turn, sheet, name, rating.value)).traits:
        raise Refusal(f"Na criação, {name} não se escolhe.")
    return rules.trained(sheet, draft, name, _base(turn, name), written.traits[name])


def _base(turn: Turn, name: str) -> int:
    skill, rules_here = speciality(name)[0], turn.table.house
    printed = turn.catalog.get(Skill, skill, "d100")
    base = rules_here.skill_bases.get(
        name, rules_here.skill_bases.get(skill, printed.base if printed else None)
    )
    if base is None:
        base = turn.ask.number(
            f"Qual é o valor base de {skill} na sua mesa? O livro não o traz, e eu vou lembrar."
        )
        turn.table = turn.table.with_house(settings.with_base(rules_here, skill, base))
    return base


@handles(Swap, "edit", example="troca QI com AGI", access=SHEETWORK)
def swap(turn: Turn, command: Swap) -> None:
    owner, sheet, draft = _draft(turn)
    one, other = (
        next((name for name in names if name in ATTRIBUTES), "") for names in (command.one, command.other)
    )
    sheet = rules.swapped(sheet, draft, one, other)
    heading = f"Agora são {title(f'{one} {sheet.traits[one]}')} e {title(f'{other} {sheet.traits[other]}')}."
    _keep(turn, owner, sheet, heading)


@handles(ChooseOrigin, "edit", example="minha origem é Médico", access=SHEETWORK)
def choose_origin(turn: Turn, command: ChooseOrigin) -> None:
    owner, sheet, draft = _draft(turn)
    known = turn.table.house.origins
    name = next((one for one in known if name_key(one) == name_key(command.name)), capitalised(command.name))
    stated: list[tuple[str, int | None]] = []
    if name not in known:
        points = turn.ask.number(
            f"Quantos pontos de perícia a origem {name} dá? O livro não traz as origens, e eu vou lembrar."
        )
        answer = turn.ask.ending(f"Quais são as perícias de {name}? Separe com vírgulas.", "perícias")
        stated = [numbered(one) for one in (answer.skills if isinstance(answer, SetOrigin) else ())]
        skills = settings.skill_names(turn, tuple(skill for skill, _ in stated))
        turn.table = turn.table.with_house(
            replace(turn.table.house, origins={**known, name: Origin(str(points), skills)})
        )
    origin = turn.table.house.origins[name]
    points, _ = settings.worked_out(turn, owner, origin.points)
    sheet = replace(
        turn.d100_sheet(owner), origin=name, draft=replace(draft, points=points, origin_skills=origin.skills)
    )
    _keep(
        turn,
        owner,
        sheet,
        f"Origem {title(name)}: {points} pontos, para {listed([*origin.skills, 'mais duas à escolha'])}.",
    )
    if ratings := tuple(Rating(skill, value, is_free_text=True) for skill, value in stated if value):
        fill.handler(turn, Fill(ratings, ()))  # they came with their values: "Investigação 60"


@handles(GrantExtra, "edit", example="20 pontos extras", access=SHEETWORK)
def grant_extra(turn: Turn, command: GrantExtra) -> None:
    owner, sheet, draft = _draft(turn)
    sheet = replace(sheet, draft=replace(draft, extra=command.points))
    ruling = cited(f"O Mestre dá {command.points} pontos extras, para qualquer perícia.", "rulebook")
    _keep(turn, owner, sheet, ruling)


@handles(Finish, "create", example="pronto mesmo assim", access=SHEETWORK)
def finish(turn: Turn, command: Finish) -> None:
    owner, sheet, _ = _draft(turn)
    if not command.overruled and (faults := list(rules.breaches(sheet))):
        raise Refusal(sheets.against_the_rules(faults))
    if not command.overruled and (undone := wording.undone(sheet)):
        turn.ask.confirm(f"Ainda falta {listed(undone)}. Termino mesmo assim?")
    bonuses: dict[str, int] = {}
    for bonus in rules.ANOMALY_BONUSES if sheet.character_class == "Anomalia" else ():
        left = [pool for pool in ENERGIES if pool not in bonuses]
        bonuses[turn.ask.choice(f"Onde vai o +{bonus} de Anomalia?", left)] = bonus
    typed = {pool: most + bonuses.get(pool, 0) for pool, most in sheet.maxima.items()}
    turn.put(
        owner,
        replace(sheet, anomaly=bonuses, draft=None, maxima=typed, resources={**sheet.resources, **typed}),
    )
    notes = growth.work_out_pools(turn, owner, tuple(pool for pool in POOLS if pool not in typed))
    turn.report.tell(*sheets.whole(turn.sheet(owner), turn.catalog, house=turn.table.house), *indented(notes))


def audit(turn: Turn, sheet: D100Sheet) -> None:
    faults = list(rules.breaches(sheet))
    turn.report.result(legal=not faults, breaches=faults)
    verdict = bad("não segue") if faults else good("segue")
    more = (
        wording.progress(sheet, turn.table.house)
        if sheet.draft
        else ["Os pontos de perícia só se conferem durante a criação."]
    )
    turn.report.tell(f"A {sheet_of(sheet.name)} {verdict} as regras de criação.", *indented([*faults, *more]))


@handles(Tonight, "help", example="", access=ASKING)
def tonight(turn: Turn, command: Tonight) -> None:
    """A table has no game of its own, so there is nothing to set."""
    is_d100 = command.game == "d100"
    guided, topic = (
        ("quero criar um personagem de d100", "d100")
        if is_d100
        else ("quero criar um personagem", "rolagens")
    )
    turn.report.tell(
        f"Combinado: {title('d100' if is_d100 else 'Savage Worlds')}. Cada ficha segue o seu sistema.",
        f"  Para começar: {quoted(guided)} ou {quoted(f'ajuda {topic}')}.",
    )
