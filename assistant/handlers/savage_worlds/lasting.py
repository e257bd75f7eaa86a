"""Named modifiers that stay."""

from assistant.handlers import handles, who
from assistant.handlers.savage_worlds import people
from assistant.handlers.savage_worlds.telling import tell
from assistant.library.creature_words import race_named
from assistant.turn import Turn
from assistant.turn.access import RULING
from assistant.wording.common import counted
from assistant.wording.markup import faint, quoted, title
from assistant.wording.savage_worlds.tracker import together
from grammar.commands.base import Actor
from grammar.commands.savage_worlds.lasting import Darkness, EndLasting
from grammar.commands.savage_worlds.lasting import Lasting as LastingCommand
from grammar.lexing.scanner import name_key
from rules.refusal import Refusal
from rules.savage_worlds.character.editing import LARGEST_FIGURE, STATED
from rules.savage_worlds.character.sheet import Lasting

MOST_LASTING = 20
_DARKNESS, _HAZE = ("escuro", "escuridao", "penumbra"), ("neblina", "fumaca")


def _affected(turn: Turn, actor: Actor | None) -> list[int]:
    if actor is None:
        return list(turn.play().sheets) or [people.present(turn, Actor())]
    return people.others(turn, actor, fallen_too=True) if actor.is_named else [people.present(turn, actor)]


@handles(LastingCommand, "lasting_modifier", example="escuro: -2 pra todos", access=RULING)
def impose(turn: Turn, command: LastingCommand) -> None:
    name = command.name or ("bônus" if command.value > 0 else "penalidade")
    turn.report.understood(name=name, value=command.value, rounds=command.rounds)
    traits = who.meanings(turn, command.stat).get("savage_worlds", [""])
    stat = {**STATED, "dano": "damage"}.get(next(iter(command.stat), ""), "roll")
    if command.stat and stat == "roll" and traits[0] in ("", "Armadura", "Tamanho"):
        raise Refusal(
            "Um modificador vale em rolagens, no dano, no Aparar, na Resistência ou na Movimentação."
        )
    if abs(command.value) > LARGEST_FIGURE or command.rounds == 0:
        raise Refusal(f"Um modificador vai até {LARGEST_FIGURE}, e dura pelo menos uma rodada.")
    new = Lasting(
        name,
        command.value,
        stat,
        traits[0] * (stat == "roll"),
        command.rounds,
        name_key(name) in (*_DARKNESS, *_HAZE),
        name_key(name) in _DARKNESS,
    )
    everybody, play = _affected(turn, command.people), turn.play()
    for one in everybody:
        kept = [
            old
            for old in play[one].lasting
            if not command.name
            or (name_key(old.name), old.stat, old.trait) != (name_key(name), stat, new.trait)
        ]
        if len(kept) >= MOST_LASTING:
            raise Refusal(f"{play[one].name} já tem {MOST_LASTING} modificadores.")
        play.update(one, lasting=(*kept, new))
    whom = (
        "todos, inclusive os do Mestre"
        if command.people is None
        else together([play[one].name for one in everybody])
    )
    where = f"em {command.stat[0]}" if command.stat else "nas ações" if new.only_actions else "nas rolagens"
    time = f", por {counted(command.rounds, 'rodada')}" if command.rounds else ""
    play.remark(faint(f"Para encerrar: {quoted(f'tira {name}')}."))
    tell(turn, play, f"{title(f'{command.value:+} {name}')} {where}, para {whom}{time}.")


@handles(Darkness, "lasting_modifier", example="tá escuro, só a Ana enxerga", access=RULING)
def darken(turn: Turn, command: Darkness) -> None:
    penalty = turn.catalog.circumstances["Escuridão"].effects[0].value
    turn.report.understood(name="escuro", value=penalty)
    if not (command.races or command.people):
        turn.ask.confirm(f"Marco {penalty} de escuridão nas ações de todos?")
    play = turn.play()
    seeing = people.others(turn, command.people, fallen_too=True) if command.people else []
    for race in filter(None, (race_named(turn.catalog, one) for one in command.races)):
        if not (members := [one for one, sheet in play.sheets.items() if sheet.race == race.name]):
            raise Refusal(f"Nenhuma ficha tem a raça {race.name}. Diga pelos nomes quem enxerga.")
        seeing += members
    blind = tuple(Actor((sheet.name,)) for one, sheet in play.sheets.items() if one not in seeing)
    if not blind:
        raise Refusal("Não há na mesa ninguém a quem o escuro atrapalhe.")
    impose.instead(turn, LastingCommand("escuro", penalty, (), Actor(each=blind) if seeing else None))


@handles(EndLasting, "lasting_modifier", example="tira escuro", access=RULING)
def lift(turn: Turn, command: EndLasting) -> None:
    turn.report.understood(name=command.name, on=False)
    everybody, play = _affected(turn, command.people), turn.play()
    if not (
        holders := [
            one
            for one in everybody
            if any(name_key(old.name) == name_key(command.name) for old in play[one].lasting)
        ]
    ):
        raise Refusal(
            f"{together([play[one].name for one in everybody])} não tem o modificador “{command.name}”."
        )
    for one in holders:
        play.update(
            one,
            lasting=tuple(old for old in play[one].lasting if name_key(old.name) != name_key(command.name)),
        )
    tell(turn, play, f"Fim de {title(command.name)}, para {together([play[one].name for one in holders])}.")
