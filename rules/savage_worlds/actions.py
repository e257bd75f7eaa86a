"""Making a Trait roll: what was declared, what it costs in the turn, and every modifier that reaches it."""

from collections.abc import Callable, Iterable, Sequence

from rules.catalog.effects import AGAINST, Stat
from rules.catalog.entries import Attribute, Circumstance, Edge, Entry, Hazard, Hindrance, Skill
from rules.names import Condition, Resource
from rules.records import Record, replace
from rules.refusal import Refusal
from rules.savage_worlds import crews
from rules.savage_worlds.character import burdens, modifiers
from rules.savage_worlds.character.modifiers import Held, Modifier, has_uses, total
from rules.savage_worlds.character.sheet import Die, SavageSheet, Stance
from rules.savage_worlds.state import cards
from rules.savage_worlds.state.deeds import Aim, Plain, Rolled
from rules.savage_worlds.state.play import Play
from rules.savage_worlds.state.trait_roll import STANDARD_TARGET, Attempt, TraitRoll

UNSKILLED = Modifier("sem perícia", -2)
PROVOKED = Modifier(Condition.TAUNTED, -2, "general")
CONVICTION = "no d6 de Convicção"  # the label of what it rolled
MOST_ACTIONS = 3
EACH_FURTHER_ACTION = -2
MOST_SUPPORT = 4
MOST_TRAIT_DICE = 6
FAR = 5  # squares
ATTACK_SKILLS = ("Lutar", "Atirar")
TEST_SKILLS = ("Provocar", "Intimidar")  # to resist either is to resist a Desafio
_UNSUPPORTED = frozenset(("soak", "recovery", "knockout", "resists_test", "Medo", "free"))
_PERIODS = {"round": "nesta rodada", "fight": "neste combate", "session": "nesta sessão"}


class Situation(Record):
    """All that a phrase says about how something is done."""

    said: frozenset[str] = frozenset()  # circumstances and edges
    modifiers: tuple[Modifier, ...] = ()
    target: int | None = None
    needs_raise: bool = False
    dice: int | None = None
    actions: int | None = None  # in the whole turn
    distance: int | None = None  # squares
    gang_up: int = 0
    points: int = 0  # Pontos de Poder
    overruled: bool = False  # the game master allows what the rules would not
    reported: Callable[[int, int, bool], Attempt] | None = None  # dice that were rolled on the table
    stated_damage: int | None = None
    bonus_dice: tuple[int, ...] = ()  # the sides of those added to the roll
    damage_dice: tuple[int, ...] = ()  # and to an attack's damage
    damage_modifiers: tuple[Modifier, ...] = ()

    def saying(self, *tags: str) -> "Situation":
        return replace(self, said=self.said.union(tags))


def require_able(play: Play, who: int, overruled: bool = False, *, shaken_too: bool = True) -> None:
    sheet = play[who]
    if sheet.vehicle:
        raise Refusal(f"{sheet.name} é um veículo. Quem age é quem vai a bordo.")
    if sheet.is_dead:
        raise Refusal(f"{sheet.name} morreu, e não age mais.")
    if overruled:
        return
    if sheet.is_out:
        raise Refusal(f"{sheet.name} está fora de ação (Incapacitado) e só pode rolar Vigor.", "rulebook")
    if sheet.has(Condition.ASLEEP):
        raise Refusal(f"Quem está Dormindo não age. Antes: “{sheet.name} acorda”.", "general")
    if sheet.has(Condition.STUNNED):
        raise Refusal(
            f"Quem está Atordoado não age nem se move. Antes: “{sheet.name} tenta sair do Atordoado”.",
            "general",
        )
    if sheet.has(Condition.SHAKEN) and shaken_too:
        raise Refusal(
            "Quem está Abalado só faz ações livres. Antes: "
            f"“{sheet.name} tenta sair do Abalado”, ou um Bene.",
            "rulebook",
        )


def require_unbound(play: Play, who: int, overruled: bool) -> None:
    if play[who].has(Condition.BOUND) and not overruled:
        raise Refusal(
            f"Quem está Preso não faz outra ação física: “{play[who].name} tenta se soltar”.", "general"
        )


def held_entry(play: Play, who: int, name: str) -> Entry:
    """The character's own edge or hindrance of that name, or the upgrade that replaces it."""
    sheet = play[who]
    for _, edge in modifiers.current_edges((*sheet.edges, *sheet.orders), play.catalog):
        if name in (edge.name, edge.replaces):
            return edge
    hindrance = play.catalog.get(Hindrance, name)
    if hindrance and any(pick.name == name for pick in sheet.all_hindrances):
        return hindrance
    raise Refusal(f"{sheet.name} não tem a {'Complicação' if hindrance else 'Vantagem'} {name}.")


def spend_use(play: Play, who: int, entry: Entry) -> None:
    if entry.limit and not has_uses(play[who], entry):
        times = "" if entry.limit.uses == 1 else f" {entry.limit.uses} vezes"
        raise Refusal(
            f"{play[who].name} já usou {entry.name}{times} {_PERIODS[entry.limit.per]}.", entry.source
        )
    play.count_use(who, entry.name)


def scene_tags(play: Play, who: int, situation: Situation, cues: Iterable[str]) -> frozenset[str]:
    """What was said, checked against the sheet, with what the table knows by itself."""
    sheet, card = play[who], play.card_of(who)
    tags = set(cues)
    for name in sorted(situation.said):
        circumstance = play.catalog.circumstances.get(name)
        if circumstance and circumstance.needs and circumstance.on != ("item",):
            held_entry(play, who, circumstance.needs)
        is_perk = not circumstance and (play.catalog.get(Edge, name) or play.catalog.get(Hindrance, name))
        tags.add(held_entry(play, who, name).name if is_perk else name)
    known = {
        "joker": card == cards.JOKER or sheet.has(Condition.ADRENALINE),
        "low_card": bool(card) and cards.face_value(card) <= cards.LOW_CARD,
        "Correndo": sheet.stance.ran is not None,
        "Em Movimento": sheet.stance.moved > 0,
        "De Longe": (situation.distance or 0) >= FAR,
        "resists_power": "Contra Poder" in tags or "vs arcane" in tags,
    }
    return play.catalog.with_followers(tags | {tag for tag, is_so in known.items() if is_so})


def resisting(play: Play, threat: str) -> list[str]:
    """The cues of a roll against a trait, a hazard or a circumstance, however it came to be made."""
    if hazard := play.catalog.get(Hazard, threat):
        return ["free", "resists", *(hazard.impact.tags if hazard.impact else ())]
    if not (skill := play.catalog.get(Skill, burdens.base_skill(threat))):
        is_a_trait = bool(play.catalog.get(Attribute, threat))
        return ["free", AGAINST + threat] if is_a_trait else ["free", "resists", threat]
    cues = ["free", AGAINST + threat, *["resists_test"] * (threat in TEST_SKILLS)]
    return cues + [f"{AGAINST}arcane"] * skill.arcane


def _check_said(play: Play, who: int, situation: Situation, tags: frozenset[str]) -> None:
    """An edge that is named must do something here, and is paid for."""
    for name in sorted(situation.said):
        if circumstance := play.catalog.circumstances.get(name):
            _check_circumstance(circumstance, tags)
        elif play.catalog.get(Edge, name):
            entry = held_entry(play, who, name)
            switched = [effect for effect in entry.effects if "said" in effect.when]
            working = [
                one
                for effect in switched
                for one in play.applying(who, effect.stat, tags)
                if one.effect is effect
            ]
            if switched and not working:
                raise Refusal(f"{entry.name} não vale nesta rolagem. {entry.summary}", entry.source)
            if working:
                spend_use(play, who, entry)
                if cost := working[0].effect.cost:
                    play.change(who, Resource.POWER_POINTS, -cost)


def _check_circumstance(circumstance: Circumstance, tags: frozenset[str]) -> None:
    kinds = {"melee": ("melee", "Lutar"), "ranged": ("ranged", "Atirar", "Atletismo"), "": tuple(tags)}
    kinds["attack"] = (*kinds["melee"], *kinds["ranged"])
    if tags.isdisjoint(kinds[circumstance.only]):
        where = {"melee": "ataques corpo a corpo", "ranged": "ataques à distância"}
        raise Refusal(f"{circumstance.name} só vale em {where.get(circumstance.only, 'ataques')}.")


def take_action(play: Play, who: int, declared: int | None) -> list[Modifier]:
    """Counts one action of the turn, and gives the penalty for all that were declared."""
    if declared is not None and not 1 <= declared <= MOST_ACTIONS:
        raise Refusal(f"Um turno comporta de 1 a {MOST_ACTIONS} ações.", "general")
    stance = play[who].stance
    actions = max(declared or 1, stance.declared)
    if stance.taken >= actions and play.is_up(who):
        play.remark(f"É a {stance.taken + 1}ª ação do turno. Ações Múltiplas se declaram antes.", "general")
    if play.fight and not stance.taken and play[who].has(Condition.DEFENDING):
        play[who] = play[who].cleared(Condition.DEFENDING)  # a turn begins, even if nobody called it
    if play.fight or stance.taken + 1 < actions:
        play.update_stance(who, declared=actions, taken=stance.taken + 1)
    elif stance != Stance():
        play.update(who, stance=Stance())  # with no cards, the last action ends the turn
    penalty = EACH_FURTHER_ACTION * (actions - 1)
    if not penalty:
        return []
    return [
        Modifier("Ações Múltiplas", penalty, "general"),
        *(one.modifier for one in play.applying(who, "haste")[:1]),
    ]


def _require_time(sheet: SavageSheet) -> None:
    if sheet.stance.taken >= MOST_ACTIONS:
        raise Refusal(
            f"{sheet.name} já fez {MOST_ACTIONS} ações, o máximo de um turno: “próximo”.", "general"
        )
    if sheet.stance.taken and sheet.has(Condition.AIMING, Condition.DEFENDING):
        raise Refusal(f"Mirar ou Defender ocupa o turno inteiro de {sheet.name}: “próximo”.", "general")


def _support(play: Play, who: int, trait: str, tags: frozenset[str]) -> list[Modifier]:
    given = play[who].support
    if not given or not tags.isdisjoint(_UNSUPPORTED):
        return []
    play.update(who, support={})
    found = [Modifier(f"Suporte de {name}", value, "general") for name, value in given.items() if value]
    if trait != "Força" and (excess := total(found) - MOST_SUPPORT) > 0:
        found.append(Modifier("limite do Suporte", -excess, "general"))
    return found


def _ignored(play: Play, who: int, tags: frozenset[str], found: Sequence[Modifier]) -> list[Modifier]:
    reliefs = [one for stat in ("relief", "wounds_ignored", "steady") for one in _names(play, who, stat)]
    left = -total(one for one in found if one.value < 0 or one.label in reliefs)
    ignored = []
    for one in play.applying(who, "penalties_ignored", tags):
        if left > 0 and has_uses(play[who], one.entry):
            ignored.append(replace(one.modifier, value=min(one.effect.value, left)))
            left -= one.effect.value
            play.count_use(who, one.entry.name)
    return ignored


def _names(play: Play, who: int, stat: Stat) -> list[str]:
    return [one.entry.name for one in modifiers.held(play[who], play.catalog, stat)]


def against(play: Play, who: int, target: int, tags: Iterable[str]) -> list[Modifier]:
    """What the target's own edges and conditions do to a roll aimed at them."""
    cues = {tag for tag in tags if tag not in play.catalog.circumstances or tag == "Finalização"}
    found = [one.modifier for one in play.applying(target, "against", cues)]
    for veil in play.applying(target, "veil", cues)[:1] if "area" not in cues else ():
        sight = [
            replace(one.modifier, value=min(one.effect.value, -veil.effect.value))
            for one in play.applying(who, "pierces_veil")
        ]
        found += [veil.modifier, *sight[:1]]
    provoked = "hostile" in cues and play[who].provoked_by not in (None, target)
    return found + [PROVOKED] * provoked


def aimed(roll: TraitRoll, aims: Sequence[Aim], place: int, shared: bool = False) -> TraitRoll:
    """The roll as one of its targets meets it. Unless it is `shared`, the dice are dealt round them."""
    aim, count = aims[place], len(roll.attempts[0].trait_dice)
    return replace(
        roll,
        modifiers=(*aim.modifiers, *roll.modifiers[len(aims[0].modifiers) :]),
        target=aim.number,
        counted=() if shared or len(aims) == 1 else tuple(range(place, count, len(aims))),
    )


def tags_for(play: Play, who: int, trait: str, situation: Situation, *cues: str) -> frozenset[str]:
    tags = scene_tags(play, who, situation, (*cues, *burdens.trait_tags(play[who], play.catalog, trait)))
    return tags - {"action"} if play.applying(who, "free_attack", tags) else tags


def dice_for(play: Play, who: int, situation: Situation, tags: frozenset[str]) -> int:
    count = (1 if situation.dice is None else situation.dice) + play.amount(who, "trait_dice", tags)
    if not 1 <= count <= MOST_TRAIT_DICE:
        raise Refusal(f"Uma rolagem leva de 1 a {MOST_TRAIT_DICE} dados de Característica.")
    return count


def roll(
    play: Play, who: int, trait: str, situation: Situation, tags: frozenset[str], aim: Aim | None = None
) -> TraitRoll:
    """The one place where Trait dice are first thrown. `tags` come from `tags_for`."""
    _check_said(play, who, situation, tags)
    sheet, catalog = play[who], play.catalog
    die = burdens.current_die(sheet, catalog, trait, tags)
    if trait == "Lutar" and sheet.mount is not None:
        riding = burdens.current_die(sheet, catalog, "Cavalgar")
        die = min(die, riding, key=lambda one: one.steps) if die and riding else None
    own = [UNSKILLED] if die is None else [Modifier(f"do {die}", die.bonus, "general")] if die.bonus else []
    found = [*(aim.modifiers if aim else ()), *own, *burdens.on_roll(sheet, catalog, tags)]
    found += crews.handling(play, who, trait)
    found += [Modifier("Curinga", 2)] * ("joker" in tags)
    if "action" in tags and play.is_up(who) and not situation.overruled:
        _require_time(sheet)
    found += take_action(play, who, situation.actions) if "action" in tags else []
    found += [*_support(play, who, trait, tags), *situation.modifiers]
    shape = (
        (die or Die(4)).sides,
        dice_for(play, who, situation, tags),
        sheet.wild_card or "Em Grupo" in tags,
    )
    number = aim.number if aim else STANDARD_TARGET if situation.target is None else situation.target
    attempt = situation.reported(*shape) if situation.reported else Attempt.thrown(*shape, play.chance)
    attempt = attempt.plus(situation.bonus_dice, play.chance)
    found += _ignored(play, who, tags, found)
    found += [
        Modifier(CONVICTION, sum(play.chance.acing(6)), "general") for _ in play.applying(who, "conviction")
    ]
    return TraitRoll(
        trait=trait,
        modifiers=tuple(found),
        target=number,
        needs_raise=situation.needs_raise,
        attempts=(attempt,),
        tags=tuple(sorted(tags)),
        doomed_by=next((one.entry.name for one in play.applying(who, "fails", tags)), ""),
    )


def is_an_action(play: Play, trait: str, situation: Situation) -> bool:
    """An attribute is mostly rolled to resist something, which is free."""
    is_a_skill = play.catalog.get(Skill, burdens.base_skill(trait))
    return bool(situation.actions or (is_a_skill and "free" not in situation.said))


def aim_penalties(
    play: Play, who: int, tags: frozenset[str], more: Sequence[Modifier] = (), covers: Sequence[Modifier] = ()
) -> list[Modifier]:
    """Range, called shot and the best cover, then what careful aim makes of them."""
    # Being prone or dodging covers the one who is shot at, not the one who shoots.
    said = [
        one.modifier
        for one in play.applying(who, "cover", tags)
        if one.entry.name in tags and isinstance(one.entry, Circumstance)
    ]
    found = [*modifiers.effects(play[who], play.catalog, "aim", tags), *more]
    found += sorted([*said, *covers], key=lambda cover: cover.value)[:1]
    penalties = -total(one for one in found if one.value < 0)
    for steady in modifiers.effects(play[who], play.catalog, "steady", tags)[:1]:
        found.append(replace(steady, value=max(min(steady.value, penalties), steady.value // 2)))
    return found


def roll_plain(play: Play, who: int, trait: str, situation: Situation) -> None:
    if trait != "Vigor" or play[who].is_dead:
        require_standing(play, who, situation)
    cues = ["action"] * is_an_action(play, trait, situation)
    cues += {"Lutar": ["melee"], "Atirar": ["ranged", "shot"]}.get(trait, [])
    tags = tags_for(play, who, trait, situation, *cues)
    situation = replace(situation, modifiers=(*aim_penalties(play, who, tags), *situation.modifiers))
    play.open(who, roll(play, who, trait, situation, tags), Plain(), settle_plain)


def require_standing(play: Play, who: int, situation: Situation) -> None:
    if play[who].is_out:
        require_able(play, who, situation.overruled)


def settle_plain(play: Play, who: int, roll: TraitRoll, purpose: Plain) -> None:
    play.events.append(Rolled(who, roll))
    if roll.trait in ATTACK_SKILLS:
        play.update(who, raised_with=roll.trait if roll.raises else "")
    say_remarks(play, who, roll)


def say_remarks(play: Play, who: int, roll: TraitRoll) -> None:
    for one in play.applying(who, "remark", roll.outcome_tags):
        play.remark(f"{one.entry.name}: {one.effect.text}", one.entry.source)


def unsaid(play: Play, who: int, roll: TraitRoll) -> list[Held]:
    """The edges and hindrances that would change this roll, if the scene is the one that they ask for."""
    tags = modifiers.own_tags(play[who], play.catalog) | set(roll.tags)
    found = {
        one.entry.name: one
        for stat in ("roll", "fails")
        for one in modifiers.held(play[who], play.catalog, stat)
        if isinstance(one.entry, Edge | Hindrance)
        and (one.effect.traits or (roll.trait == "Perceber" and "Visão" in one.effect.when))
        and not (one.effect.cost or one.entry.limit)
        and not modifiers.holds(one, tags, play.catalog)
        and modifiers.holds(one, tags | {one.entry.name}, play.catalog)
    }
    return [one for name, one in found.items() if all(modifier.label != name for modifier in roll.modifiers)]
