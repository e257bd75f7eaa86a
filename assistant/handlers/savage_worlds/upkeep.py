"""Renewing, ending and shaking off what lasts, and Convicção."""

from assistant.handlers import handles
from assistant.handlers.savage_worlds import people, spellbook
from assistant.handlers.savage_worlds.situations import know, situation
from assistant.handlers.savage_worlds.telling import tell
from assistant.turn import Turn
from assistant.turn.access import PLAY
from assistant.wording.common import listed
from grammar.commands.savage_worlds.manoeuvres import UseConviction
from grammar.commands.savage_worlds.powers import KeepPower, ResistPower
from rules.catalog.entries import Power
from rules.refusal import Refusal
from rules.savage_worlds import active, conviction, powers, recovery
from rules.savage_worlds.active import Borne
from rules.savage_worlds.character.sheet import Active

ALL_OF_THEM = "todos"


def _is_called(turn: Turn, one: Active, spelling: str) -> bool:
    if not one.is_power or one.caster is None:
        power = spellbook.named(turn.catalog, spelling)
    else:
        power = spellbook.meant(turn.catalog, turn.savage_sheet(one.caster), spelling)
    return one.name in (spelling, *((power.name, *power.forms) if power else ()))


def _meant(turn: Turn, command: KeepPower) -> list[Borne]:
    def suits(one: Active) -> bool:
        return _is_called(turn, one, command.name) if command.name else one.is_power

    found, what = active.everywhere(turn.play(), suits), command.name or "nenhum poder"
    # In "tiro a Proteção do Bruno", the game master may be speaking.
    if command.actor.is_named or (command.actor.first_person and not command.target):
        doer = people.present(turn, command.actor)
        if not (
            found := [(who, one) for who, one in found if (who if one.caster is None else one.caster) == doer]
        ):
            raise Refusal(f"{turn.sheet(doer).name} não está mantendo {what}.")
    if command.target:
        named = people.others(turn, command.target, fallen_too=True)
        borne = [pair for pair in found if pair[0] in named]
        if not (found := borne or [pair for pair in found if pair[1].caster in named]):
            raise Refusal(f"Não há {what} em efeito sobre {listed([turn.sheet(one).name for one in named])}.")
    if not found:
        raise Refusal(f"Não há {what} em efeito.")
    casters = {turn.sheet(one.caster).name: one.caster for _, one in found if one.caster is not None}
    if len(casters) > 1:
        caster = casters[turn.ask.choice("Lançado por quem?", list(casters))]
        found = [pair for pair in found if pair[1].caster == caster]
    names = list(dict.fromkeys(one.name for _, one in found))
    if not command.name and len(names) > 1:
        name = turn.ask.choice("Qual poder?", [*names, ALL_OF_THEM])
        found = [pair for pair in found if name in (pair[1].name, ALL_OF_THEM)]
    return found


@handles(KeepPower, "end_power", "renew_power", example="Ana renova a Proteção", access=PLAY)
def keep(turn: Turn, command: KeepPower) -> None:
    turn.report.understood(intent="renew_power" if command.renews else "end_power")
    if power := spellbook.named(turn.catalog, command.name):
        turn.report.understood(entry=spellbook.family(power))
    found = _meant(turn, command)
    for place, name in enumerate(dict.fromkeys(one.name for _, one in found)):
        borne, play = [pair for pair in found if pair[1].name == name], turn.play()
        bearer, first = borne[0]
        keeper, power = bearer if first.caster is None else first.caster, turn.catalog.get(Power, name)
        if place:
            turn.report.another()
        turn.report.understood(actor=play[keeper].name, entry=spellbook.family(power) if power else name)
        if command.renews and first.caster is None:
            raise Refusal(f"Só um poder se renova, e {name} não é um.", "general")
        if command.renews:
            powers.renew(play, keeper, borne)
            play.remark("Renovar custa 1 PP por alvo, e não pede rolagem.", "general")
        else:
            active.end(play, borne)
        verb = "renova" if command.renews else "encerra" if first.is_power else "se livra de"
        tell(turn, play, f"{play[keeper].name} {verb} {name}.")


@handles(ResistPower, "recovery_roll", example="Goblin 1 resiste ao poder", access=PLAY)
def resist(turn: Turn, command: ResistPower) -> None:
    victim = people.present(turn, command.actor)
    fading = recovery.fading(turn.play(), victim)
    options = {one.name: one for one in fading if not command.power or _is_called(turn, one, command.power)}
    if not options:
        what = f"o poder {command.power}" if command.power else "nenhum poder a que possa resistir agora"
        raise Refusal(f"{turn.sheet(victim).name} não está sob {what}.")
    power = options[turn.ask.choice("A qual poder?", list(options))]
    turn.report.understood(entry=power.name, trait=power.fades_with, modifier=command.manner.typed_modifier)
    know(turn, victim, power.fades_with)
    how, play = situation(turn, command.manner), turn.play()
    recovery.resist_power(play, victim, power, how)
    tell(turn, play, f"{play[victim].name} resiste a {power.name}", victim)


@handles(UseConviction, "conviction", example="gasto Convicção", access=PLAY)
def use_conviction(turn: Turn, command: UseConviction) -> None:
    owner, play = people.present(turn, command.actor), turn.play()
    (conviction.keep_up if command.keeps else conviction.spend)(play, owner)
    play.remark("+1d6, que dá Ás, nas rolagens e no dano, até começar o seu próximo turno.", "general")
    tell(turn, play, f"{play[owner].name} {'mantém' if command.keeps else 'usa'} a Convicção.")
