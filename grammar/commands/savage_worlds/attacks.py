"""Attacks, damage rolls and reloading."""

from typing import Literal

from grammar.commands.parts import PLAINLY, Actor, ByActor, Candidates, Manner

Verb = Literal["any", "melee", "shot", "thrown", "unarmed"]


class Attack(ByActor):
    target: Actor | None
    verb: Verb = "any"
    weapons: tuple[Candidates, ...] = ()
    manner: Manner = PLAINLY
    times: int = 1
    more_damage: int = 0
    again: bool = False


class RollDamage(ByActor):
    target: Actor | None
    weapon: Candidates
    manner: Manner
    ap: int | None = None


class Reload(ByActor):
    weapon: Candidates
    manner: Manner
