"""What a d100 attack is made with: the test, the weapon and its damage."""

from typing import NamedTuple, cast

from assistant.handlers import who
from assistant.handlers.d100 import skills
from assistant.handlers.things import stock
from assistant.library import goods_words
from assistant.turn import Turn
from assistant.wording.common import capitalised, cited, mid_sentence
from assistant.wording.markup import faint, quoted
from grammar.commands.base import Candidates
from grammar.commands.d100_fights import Strike
from grammar.lexing import nouns
from grammar.lexing.inflection import plurals
from grammar.lexing.scanner import name_key
from grammar.lexing.spans import glossary
from rules.catalog.entries import Weapon
from rules.d100 import blows
from rules.d100.damage import NAMELESS, Arm, damage_of
from rules.d100.sheet import D100Sheet
from rules.records import replace
from rules.refusal import Refusal
from rules.savage_worlds.character.sheet import Pick

UNARMED, A_BLOW, A_SHOT = NAMELESS
MOST_ARMS = 50
LONGEST_NAME = 40
_BULLETS = ("bala", "cartucho", "municao")
_ROUNDS = {
    **dict.fromkeys(("espingarda", "escopeta"), ("cartucho", "bala", "municao")),
    **dict.fromkeys(("arco", "besta", "balestra"), ("flecha", "virote")),
    **dict.fromkeys(("funda", "estilingue", "zarabatana", "taser", "laser"), ()),
}
_AT_RANGE = ("shot", "thrown", "spray", "breath")


class Means(NamedTuple):
    trait: str
    weapon: str
    is_ranged: bool


def _bare(name: str) -> str:
    """A sheet may say "Ataque de Bisturi" for the weapon."""
    return name_key(name).removeprefix("ataque ").removeprefix("de ").removeprefix("com ")


def kept(sheet: D100Sheet, name: str) -> Arm | None:
    """By its name, its plural, or its first word if no other shares it."""

    def forms(one: str) -> set[str]:
        return {_bare(form) for form in (one, *plurals(one))}

    whole = [arm for arm in sheet.arms if forms(arm.name) & forms(name)]
    begun = [arm for arm in sheet.arms if name_key(arm.name).split()[:1] == [name_key(name)]]
    return whole[0] if whole else begun[0] if len(begun) == 1 else None


def _usual(turn: Turn, sheet: D100Sheet, command: Strike, skill: str) -> str:
    """With no weapon named: the last one that suits the verb. New dice are not that one's."""
    if command.verb == "unarmed" or skills.is_brawling(skill):
        return UNARMED
    is_ranged = command.verb in _AT_RANGE or skill in skills.SHOOTING or shoots(turn, skill)
    is_any = command.verb == "any" and not skill
    suitable = [
        arm.name for arm in sheet.arms if is_any or (arm.is_ranged == is_ranged and arm.name != UNARMED)
    ]
    if skill and kept(sheet, skill):
        return skill
    if suitable and command.damage is None:
        return suitable[-1]
    return skill if catalog_names(turn, skill) else A_SHOT if is_ranged else A_BLOW


def catalog_names(turn: Turn, word: str) -> Candidates:
    """All that the word may mean among the weapons of Savage Worlds, which know what is a gun."""
    terms = turn.library.parser.language.lexicon.terms(name_key(word))
    names = next((cast(Candidates, term.value) for term in terms if term.terminal == "THING"), ())
    return names if any(turn.catalog.get(Weapon, name) for name in names) else ()


def shoots(turn: Turn, word: str) -> bool:
    rows = list(filter(None, (turn.catalog.get(Weapon, name) for name in catalog_names(turn, word))))
    return bool(rows) and all(row.use == "ranged" for row in rows)


def _known_as(turn: Turn, sheet: D100Sheet, names: Candidates) -> str:
    """The sheet's own word for what the catalog calls by those names."""
    words = (*(arm.name for arm in reversed(sheet.arms)), *sheet.traits)
    return next((word for word in words if catalog_names(turn, word) == names), names[0])


def means(turn: Turn, attacker: int, command: Strike) -> Means:
    sheet = turn.d100_sheet(attacker)
    called = list(command.called or (_known_as(turn, sheet, names) for names in command.weapons))
    skill = skills.meant(turn, sheet, command.skill) if command.skill else ""
    # "Com a pistola" names her skill too, if she has one of that name.
    named = [trait for trait in sheet.traits if _bare(trait) in map(_bare, called)]
    if len(called) > 1:
        called = [name for name in called if name_key(name) not in map(name_key, named)] or called[:1]
    if len(called) > 1:
        raise Refusal("No d100, cada ataque é com uma arma só. Diga um de cada vez.", "house")
    skill = skill or next(iter(named), "")
    name = capitalised(called[0]) if called else _usual(turn, sheet, command, skill)
    if len(name) > LONGEST_NAME:
        raise Refusal(f"O nome de uma arma pode ter até {LONGEST_NAME} caracteres.")
    arm = kept(sheet, name)
    skill = skill or next((trait for trait in sheet.traits if arm and _bare(trait) == _bare(arm.name)), "")
    is_a_gun = arm.is_ranged if arm else name == A_SHOT or shoots(turn, name)
    is_ranged = command.verb in _AT_RANGE or (command.verb == "any" and is_a_gun)
    return Means(skill or (blows.RANGED if is_ranged else blows.MELEE), arm.name if arm else name, is_ranged)


def better_skill(turn: Turn, attacker: int, how: Means) -> list[str]:
    """A hint, since only a skill that is named takes Mira's place."""
    traits = turn.d100_sheet(attacker).traits if how.trait == blows.RANGED and is_fired(how) else ()
    own = [name for name in traits if name in skills.SHOOTING[1:] or shoots(turn, name)]
    return [
        faint(f"  Para testar {name} em vez de Mira, diga {quoted(f'usando {name}')}.") for name in own[:1]
    ]


def is_fired(how: Means) -> bool:
    return how.is_ranged and (how.weapon == A_SHOT or glossary.noun(nouns.head_of(how.weapon)) == "firearm")


def _used_up(sheet: D100Sheet, how: Means) -> str:
    """What the attack takes off the sheet: the thing thrown, or a round that suits the weapon."""
    head = nouns.head_of(how.weapon)
    if goods_words.listed().get(head) == "SUPPLY" or head == "granada":
        return next((one for one in sheet.gear if head in nouns.handles_of(one)), "")
    kinds = _ROUNDS.get(head, _BULLETS) if is_fired(how) else ()
    return next((one for kind in kinds for one in sheet.gear if nouns.head_of(one) == kind), "")


def spend(turn: Turn, attacker: int, how: Means) -> list[str]:
    """Only what a sheet counts is spent, so a table that tracks no ammunition never runs out."""
    if not (name := _used_up(turn.d100_sheet(attacker), how)):
        return []
    stock.remove(turn, attacker, Pick(name))
    left = turn.d100_sheet(attacker).gear.count(name)
    return [cited(f"  Descontei da ficha: {name}, {left + 1} → {left}.", "house")]


def wording_of(weapon: str) -> str:
    return {UNARMED: " sem armas", A_BLOW: "", A_SHOT: ""}.get(weapon, f" com {weapon}")


def wielded(turn: Turn, attacker: int, how: Means, command: Strike) -> Arm:
    """Its damage is the one said, else the one kept, else a twin creature's, else it is asked for."""
    sheet = turn.d100_sheet(attacker)
    old = kept(sheet, how.weapon)
    known = old or next(filter(None, (kept(twin, how.weapon) for twin in who.twins(turn, sheet))), None)
    if command.damage is not None:
        damage = damage_of(command.damage)
    elif known:
        damage = known.damage
    else:
        what = f"{'do tiro' if how.weapon == A_SHOT else 'do ataque'} de {mid_sentence(sheet.name)}"
        damage = damage_of(turn.ask.dice(f"Qual é o dano {what}{wording_of(how.weapon)}? (como 1d6+1)"))
    arm = Arm(how.weapon, damage, known.is_ranged if known else how.is_ranged)
    turn.put(attacker, replace(sheet, arms=(*(one for one in sheet.arms if one != old), arm)[-MOST_ARMS:]))
    if not known or known.damage != damage:
        turn.report.tell(faint(f"Anotei o dano: {arm.name} {damage}."))
    return arm
