"""Points coming and going: Estresse, empty pools, rest and recovery."""

from assistant.handlers import handles, who
from assistant.turn import Turn
from assistant.turn.access import PLAY
from assistant.wording.common import amount_of, cited, counted, indented, listed
from assistant.wording.d100 import state as wording
from assistant.wording.markup import faint, quoted, title
from grammar.commands.base import Actor
from grammar.commands.d100 import Calm, ChangeSv, ChooseNumbers, Regain, Rest
from grammar.commands.savage_worlds.harm import SetCondition
from rules import house as settings
from rules.catalog.entries import Recovery
from rules.d100 import resources, stress
from rules.d100.sheet import ENERGIES, D100Sheet, with_maximum
from rules.names import Condition, Resource
from rules.records import replace
from rules.refusal import Refusal

CONDITIONS = (Condition.SURTO, Condition.HUNGRY)


def owner_of(turn: Turn, actor: Actor) -> int:
    if (owner := who.existing(turn, actor, ["d100"])) is None:
        raise Refusal("Isso é do d100, e a mesa não tem nenhuma ficha desse sistema.")
    return owner


def tell(turn: Turn, owner: int, sheet: D100Sheet, heading: str, *details: str) -> None:
    lines = [heading, *indented([*details, *wording.changes(turn.d100_sheet(owner), sheet)])]
    turn.put(owner, sheet)
    turn.report.tell(*lines)
    turn.report.explain(*lines)


def changed(
    turn: Turn, owner: int, resource: Resource, delta: int, is_damage: bool
) -> tuple[D100Sheet, list[str]]:
    """The sheet after a gain or a loss, and what else there is to say."""
    house = turn.table.house
    if resource == Resource.STRESS and delta > 0:
        if stress.needs_will(house):
            who.known_value(turn, owner, "VON")
        after, strain = stress.gain(turn.d100_sheet(owner), delta, house, turn.chance)
        return after, wording.strain(after, strain, house)
    before, notes = turn.d100_sheet(owner), []
    if resource == Resource.STRESS and (check := turn.table.open_check(owner)) and check.toll.stresses:
        turn.table = turn.table.without_checks(owner)
    if (
        resource == Resource.SANITY
        and is_damage
        and (damage := stress.sanity_damage(before, -delta, house)) != -delta
    ):
        notes.append(
            cited(f"Com {before.amount(Resource.STRESS)} de Estresse, o dano sobe para {damage}.", "rulebook")
        )
        delta = -damage
    after = resources.change(before, resource, delta)
    if after.amount(resource) != before.amount(resource) + delta:
        notes.append("O que passa do máximo se perde." if delta > 0 else "O valor não desce de 0.")
    if resource in resources.VITAL and delta < 0 and not after.amount(resource):
        notes.append(cited(f"O livro não diz o que acontece com 0 de {resource}: o Mestre decide.", "house"))
    if after.mutation_level != before.mutation_level:
        notes.append(wording.mutation(after, turn.catalog))
    return after, notes


def overdraw(turn: Turn, owner: int, pool: Resource, cost: int, payer: str) -> None:
    sheet, house = turn.d100_sheet(owner), turn.table.house
    shortfall = cost - sheet.amount(pool)
    if not payer:
        ways = {
            f"{name} ({shortfall}{' + 1d6' * (name in ENERGIES)})": name
            for name in resources.ways_to_pay(sheet, pool, shortfall, house)
        }
        lack = (
            f"{sheet.name} tem {amount_of(pool, sheet.amount(pool))}, "
            f"e {'falta' if shortfall == 1 else 'faltam'} {shortfall}."
        )
        if not ways:
            raise Refusal(f"{lack} Não há de onde tirar tanto.", "house")
        payer = ways[turn.ask.choice(f"{lack} Paga com o quê?", list(ways), even_if_alone=True)]
    who.known_value(turn, owner, payer)
    after, surcharge = resources.overdraw(turn.d100_sheet(owner), pool, cost, payer, house, turn.chance)
    turn.report.result(value=after.amount(pool))
    price = f"{shortfall} + d6 [{surcharge}]" if surcharge else shortfall
    ruling = cited(f"O que falta sai de {payer}: {price}.", "rulebook")
    tell(turn, owner, after, f"{sheet.name} gasta {cost} {pool}.", ruling)


@handles(ChooseNumbers, "stress_number", example="meu número de Estresse é 17", access=PLAY)
def choose_numbers(turn: Turn, command: ChooseNumbers) -> None:
    turn.report.understood(numbers=list(command.numbers))
    owner = owner_of(turn, command.actor)
    owing = [one for one, sheet in turn.table if isinstance(sheet, D100Sheet) and sheet.numbers_owed]
    if not command.actor.is_named and owner not in owing and owing:
        name = turn.ask.choice("De quem é o número?", [turn.sheet(one).name for one in owing])
        owner = owner_of(turn, Actor((name,)))
    sheet = stress.choose_numbers(turn.d100_sheet(owner), command.numbers)
    heading = f"No d30, {sheet.name} agora falha com {title(listed(sorted(sheet.stress_numbers), 'ou'))}."
    tell(turn, owner, sheet, heading, *wording.numbers_owed(sheet))


@handles(Calm, "support", example="acalmo o Doom", access=PLAY)
def calm(turn: Turn, command: Calm) -> None:
    patient = owner_of(turn, command.target)
    turn.report.understood(target=turn.report.actions[-1].slots.pop("actor"))
    helper = who.named(turn, command.actor)
    if helper == patient:
        raise Refusal("Um surto só se evita com a ajuda de outro personagem.", "rulebook")
    sheet = stress.calmed(turn.d100_sheet(patient))
    whose = "de um aliado" if helper is None else f"de {turn.sheet(helper).name}"
    turn.table = turn.table.without_checks(patient)
    heading = f"Com a ajuda {whose}, {sheet.name} escapa do surto."
    tell(turn, patient, sheet, heading, cited("O Estresse continua.", "house"))


def set_condition(turn: Turn, command: SetCondition) -> None:
    name = command.condition
    sheet = turn.d100_sheet(owner := owner_of(turn, command.actor))
    if not command.on and name not in sheet.conditions:
        raise Refusal(f"{sheet.name} não está com {name}.")
    tell(
        turn,
        owner,
        sheet.marked(name) if command.on else sheet.cleared(name),
        f"Anotei na ficha de {sheet.name}.",
    )


@handles(Rest, "recover", example="descanso e como", access=PLAY)
def rest(turn: Turn, command: Rest) -> None:
    turn.report.understood(entry=f"Descanso {command.kind}".strip())
    owner, house = owner_of(turn, command.actor), turn.table.house
    sheet, notes = turn.d100_sheet(owner), []
    eats = command.eats or command.kind == "Completo"
    if command.kind == "Longo" and stress.needs_longest_rest(sheet):
        notes.append(
            cited("Com metade do limite de Estresse ou mais, só um descanso longuíssimo o tira.", "rulebook")
        )
    elif command.kind in ("Longo", "Longuíssimo"):
        sheet = stress.relieved(sheet)
    if eats:
        sheet = resources.rested_and_fed(sheet, house)
    elif command.pastime:
        sheet = resources.refilled(sheet, Resource.PM)
    else:
        notes.append(faint(f"PC e PM só voltam com comida: {quoted(f'{sheet.name} descansa e come')}."))
    if (
        eats
        and not house.changes(settings.HALF_REST)
        and sheet.amount(Resource.PE) < sheet.maxima.get(Resource.PE, 0)
    ):
        notes.append(cited("PE não voltam com descanso, e sim com jejum ou sacrifício.", "rulebook"))
    deed = f"faz um descanso {command.kind.lower()}" if command.kind else "descansa"
    turn.table = turn.table.without_checks(owner)
    tell(turn, owner, sheet, f"{sheet.name} {deed}{' e come' * command.eats}.", *notes)


@handles(Regain, "recover", example="faço jejum de alimento", access=PLAY)
def regain(turn: Turn, command: Regain) -> None:
    owner = who.performer(turn, command.actor, ["d100"])
    turn.report.understood(entry=(name := turn.ask.choice("Qual deles?", command.method)))
    method = turn.catalog.get(Recovery, name, "d100")
    assert method
    who.known_value(turn, owner, Resource.PE)
    if Resource.PE not in (sheet := turn.d100_sheet(owner)).maxima:
        turn.put(
            owner,
            with_maximum(
                sheet, Resource.PE, turn.ask.number(f"Qual é o máximo de PE de {sheet.name}?", Resource.PE)
            ),
        )
    if method.consequence and method.consequence not in CONDITIONS:
        who.known_value(turn, owner, Resource.SANITY)
    notes: list[str] = []
    times = _stolen(turn, owner, command, notes) if method.restores == "stolen" else command.times
    recovered = resources.recover(turn.d100_sheet(owner), method, 1 if times is None else times, turn.chance)
    turn.report.result(value=recovered.sheet.amount(Resource.PE))
    if recovered.dice:
        notes.append(
            f"{len(recovered.dice)}d12 [{', '.join(map(str, recovered.dice))}] = {sum(recovered.dice)}"
        )
    if recovered.sanity_lost:
        notes.append(f"Custa d6 [{recovered.sanity_lost}] de Sanidade.")
    if method.tag != "Amor":
        notes.append(
            cited(f"O Mestre decide quanto o Love cai: {quoted(f'{sheet.name} perde 1 de Love')}.", "house")
        )
    time = f", {counted(method.hours, 'hora')}" if method.hours else ""
    tell(turn, owner, recovered.sheet, f"{sheet.name} faz {title(name)} ({method.tag}{time}).", *notes)


def _stolen(turn: Turn, owner: int, command: Regain, notes: list[str]) -> int:
    points = (
        command.times
        if command.victim and command.times
        else turn.ask.number("Quantos PE o sacrifício toma da vítima?", Resource.PE)
    )
    if command.victim:
        slots = dict(turn.report.actions[-1].slots)
        victim = owner_of(turn, command.victim)
        turn.report.understood(**slots, target=turn.sheet(victim).name)
        if victim == owner:
            raise Refusal("A vítima de um sacrifício é outra pessoa.", "rulebook")
        who.known_value(turn, victim, Resource.PE)
        robbed = resources.change(turn.d100_sheet(victim), Resource.PE, -points)
        notes += wording.changes(turn.d100_sheet(victim), robbed)
        turn.put(victim, robbed)
    return points


@handles(ChangeSv, "adjust", example="ganho 0,1 de SV", access=PLAY)
def change_sv(turn: Turn, command: ChangeSv) -> None:
    turn.report.understood(resource="SV")
    sheet = turn.d100_sheet(owner := owner_of(turn, command.actor))
    if (tenths := command.tenths + sheet.sv_tenths * (not command.is_total)) < 0:
        raise Refusal(f"{sheet.name} só tem {wording.sv(sheet)}.")
    turn.report.understood(delta=(tenths - sheet.sv_tenths) / 10)
    turn.report.result(value=tenths / 10)
    after = replace(sheet, sv_tenths=tenths)
    tell(turn, owner, after, f"{sheet.name} agora tem {title(wording.sv(after))}.")
