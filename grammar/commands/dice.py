"""Dice notation, and the same in words."""

from grammar.commands.base import Actor, Command, Repeatable
from grammar.commands.slots import Misfit, Slot, Slots, passed_on
from rules.dice.expression import (
    TRAIT_SIDES,
    USUAL_STEP,
    USUAL_TARGET,
    WILD_DIE,
    Bracket,
    Chain,
    CountedDice,
    Dice,
    DiceGroup,
    Expression,
    FateDice,
    Goal,
    Keep,
    TraitDice,
    has_dice,
    modified,
    within,
)
from rules.records import replace

_OF_A_TEST = (*TRAIT_SIDES, 30, 100)


class RollDice(Repeatable):
    expression: Expression
    times: int | None = None
    goal: Goal | None = None
    label: str = ""
    incidental = ("label",)


def _twice(expression: Expression, kept: str) -> Expression:
    """Another game's advantage: its one die is rolled twice."""
    if isinstance(expression, Chain):
        return replace(expression, first=_twice(expression.first, kept))
    if (
        not isinstance(expression, Dice)
        or expression.keep
        or (expression.count != 1 and expression != Dice(2, 20))
    ):
        raise Misfit("Vantagem e desvantagem valem para um dado só, como em “d20+5 com vantagem”.")
    return replace(expression, count=2, keep=Keep(1, highest=kept == "highest"))


def written(expression: Expression, slots: Slots) -> Expression:
    """With what was written after it: the "+1" of "s8t6+1", and "com vantagem"."""
    if addends := tuple(slots.all("addend")):
        own = expression.rest if isinstance(expression, Chain) and modified(expression) != expression else ()
        expression = Chain(modified(expression), (*own, *addends))
    several = [one for one in within(expression) if isinstance(one, TraitDice) and one.count > 1]
    if several and several != [modified(expression)]:
        raise Misfit(f"“{several[0]}” dá um resultado por dado. Ponha-o no começo, e só some ou subtraia.")
    return _twice(expression, slots.one("TWICE")) if slots.kind("TWICE") else expression


def goal_of(expression: Expression, slots: Slots) -> Goal | None:
    goal: Goal | None = slots.one("dice_goal", "bare_step", too_many="Uma rolagem tem um alvo só.")
    if slots.kind("bare_step") and not isinstance(modified(expression), TraitDice):
        raise Misfit("Não rerrolo dados pela notação. O “r” só dá o passo da ampliação, como em “s8t6r2”.")
    return goal


def _keep(slots: Slots, among: int) -> Keep | None:
    if not (selection := slots.one("keep")):
        return None
    how, many = selection
    return Keep(many if how.startswith("keep") else among - many, how in ("keep_highest", "drop_lowest"))


def _may_say_more(expression: Expression, slots: Slots) -> bool:
    """Whether a caption may be part of another order."""
    term = modified(expression)
    is_a_traits_die = isinstance(term, Dice) and term == Dice(1, term.sides) and term.sides in _OF_A_TEST
    return bool(
        (slots.kind("trait_caption") and is_a_traits_die)  # "d8 Lutar"
        or (slots.actor().is_named and not slots.kind("ROLL", "ATTEMPT"))  # "Ogro 2d6 de dano"
    )


class DiceNotation:
    constant = passed_on("expression", "NUMBER")
    aces_from = passed_on("aces_from", "NUMBER")
    failing = passed_on("failing", "NUMBER")
    wild_sides = passed_on("wild_sides", "NUMBER")
    aimed_at = passed_on("aimed_at", "NUMBER")
    raise_step = passed_on("raise_step", "NUMBER")

    def sum(self, slots: Slots) -> Slot:
        first, *rest = (child.value for child in slots.children)
        return Slot(
            "expression", Chain(first, tuple(zip(rest[::2], rest[1::2], strict=True))) if rest else first
        )

    product = sum

    def addend(self, slots: Slots) -> Slot:
        return Slot("addend", (slots.one("PLUS", "MINUS"), slots.one("expression")))

    def bracket(self, slots: Slots) -> Slot:
        return Slot("expression", Bracket(slots.one("expression")))

    def dice(self, slots: Slots) -> Slot:
        count, aces = slots.one("count", default=1), bool(slots.kind("ACE", "aces_from"))
        return Slot(
            "expression", Dice(count, slots.one("sides"), aces, _keep(slots, count), slots.one("aces_from"))
        )

    def sides(self, slots: Slots) -> Slot:
        return Slot("sides", slots.one("NUMBER", default=100))

    def keep(self, slots: Slots) -> Slot:
        return Slot("keep", (slots.one("KEEP"), slots.one("NUMBER", default=1)))

    def trait_dice(self, slots: Slots) -> Slot:
        if slots.one("NUMBER") == 2:
            raise Misfit  # "s2" is a heart
        wild = None if slots.kind("NO_WILD") else slots.one("wild_sides", default=WILD_DIE)
        return Slot("expression", TraitDice(slots.one("NUMBER"), slots.one("count", default=1), wild))

    def fate_dice(self, slots: Slots) -> Slot:
        return Slot("expression", FateDice(slots.one("count")))

    def counted_dice(self, slots: Slots) -> Slot:
        if (dice := slots.one("expression")).keep:
            raise Misfit("Não conto sucessos e descarto dados na mesma rolagem.")
        failing = slots.one("failing", default=0)
        return Slot("expression", CountedDice(dice, slots.one("TALLY"), slots.one("NUMBER"), failing))

    def dice_group(self, slots: Slots) -> Slot:
        if len(members := tuple(slots.all("expression"))) < 2:
            raise Misfit("Um grupo tem duas rolagens ou mais, entre vírgulas: “{1d6!, 1d8!}kh”.")
        if any(isinstance(one, DiceGroup) for member in members for one in within(member)):
            raise Misfit("Um grupo de dados não pode ter outro dentro.")
        return Slot("expression", DiceGroup(members, _keep(slots, len(members))))

    def target_number(self, slots: Slots) -> Slot:
        if not (step := slots.one("raise_step", "NUMBER", default=USUAL_STEP)):
            raise Misfit("O passo da ampliação é de 1 ou mais.")
        goal = Goal(slots.one("aimed_at", "NUMBER", default=USUAL_TARGET), step=step)
        return Slot("dice_goal" if slots.kind("aimed_at", "NUMBER") else "bare_step", goal)

    def threshold(self, slots: Slots) -> Slot:
        return Slot("dice_goal", Goal(slots.one("NUMBER"), slots.one("RELATION")))

    def caption(self, slots: Slots) -> Slot:
        text = slots.said("CAPTION", "TRAIT_CAPTION", "EFFECT_CAPTION")
        return Slot("trait_caption" if slots.kind("TRAIT_CAPTION") else "caption", text)

    def remark(self, slots: Slots) -> Slot:
        return Slot("remark", slots.said("REMARK").removeprefix("#").strip())

    def dice_roll(self, slots: Slots) -> Command:
        if not has_dice(expression := slots.one("expression")):
            raise Misfit
        if any(one.everyone for one in slots.all("for_whom")):
            raise Misfit  # "pra nós" asks for one roll; a die for each is `for_each`
        if slots.said("ATTEMPT").lower() == "atirar" and slots.actor().is_named:
            raise Misfit  # "Nina: Atirar d8" names the skill
        if slots.kind("caption", "trait_caption") and _may_say_more(expression, slots):
            raise Misfit
        if slots.kind("TWICE") and modified(expression) == Dice(1, 100):
            raise Misfit("No d100, o melhor pode ser o menor. Diga qual fica: “2d100kl” ou “2d100kh”.")
        expression, label = (
            written(expression, slots),
            slots.one("caption", "trait_caption", "remark", default=""),
        )
        return RollDice(slots.actor(), expression, slots.one("count"), goal_of(expression, slots), label)

    more_dice = dice_roll

    def for_each(self, slots: Slots) -> Slot:
        return Slot("subject", Actor(everyone=True, as_a_group=True))
