"""Turns a parsed clause into commands. Each method mirrors the grammar rule of its name."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Literal

from lark import Token, Transformer, v_args

from grammar import commands as c
from grammar.commands import Actor, Command, StatedDie, StatedModifier
from grammar.slots import Misfit, Slot, Slots
from rules.dice.expression import Bracket, Chain, Dice, Keep, WildDice, has_dice

# The start symbols. Clauses may follow one another in a line; on a tie, the earlier in these lists wins.
CLAUSES = (
    "trait_roll", "try_roll", "quick_adjust", "quick_roll", "dice_roll", "reroll", "bare_reroll",
    "spend_luck", "adjust", "set_value", "new_skill", "change_pick", "switch_actor", "show_sheet",
    "show_value", "lookup",
)  # fmt: skip
WHOLE_LINES = (
    "how_to_create", "sheets", "rename", "overview", "explain", "undo", "redo", "help", "save_transcript",
    "quit", "person_alone", "entry_alone",
)  # fmt: skip
ANSWERS = ("untrained_answer", "yes", "no", "number_answer", "die_answer")

_RESOURCES = ("RESOURCE", "BURDEN", "LUCK", "BENE", "ONE_OF", "CURRENCY")


def _by_name(method: Callable[[Slots], object], data: str, children: list[Any], meta: object) -> object:
    return method(Slots(children))


def _in_order(method: Callable[[list[Any]], object], data: str, children: list[Any], meta: object) -> object:
    return method(children)


@v_args(wrapper=_by_name)
class _Parts(Transformer[Token, Any]):
    """Rules that many clauses share."""

    def subject(self, slots: Slots) -> Slot:
        return Slot("subject", slots.actor())

    def owner(self, slots: Slots) -> Slot:
        return Slot("owner", slots.actor())

    def for_whom(self, slots: Slots) -> Slot:
        return Slot("for_whom", slots.actor())

    def signed(self, slots: Slots) -> Slot:
        return Slot("signed", slots.one("NUMBER") * (-1 if slots.kind("MINUS") else 1))

    def trait_die(self, slots: Slots) -> Slot:
        return Slot("die", StatedDie(slots.one("NUMBER"), slots.one("signed", default=0)))

    stated_die = trait_die

    def count(self, slots: Slots) -> Slot:
        return Slot("count", slots.one("NUMBER"))

    times = count


@v_args(wrapper=_by_name)
class _DiceNotation(Transformer[Token, Any]):
    @v_args(wrapper=_in_order)
    def sum(self, children: list[Any]) -> Slot:
        first, *rest = (child.value for child in children)
        return Slot(
            "expression", Chain(first, tuple(zip(rest[::2], rest[1::2], strict=True))) if rest else first
        )

    product = sum

    def constant(self, slots: Slots) -> Slot:
        return Slot("expression", slots.one("NUMBER"))

    def bracket(self, slots: Slots) -> Slot:
        return Slot("expression", Bracket(slots.one("expression")))

    def dice(self, slots: Slots) -> Slot:
        count, keep = slots.one("count", default=1), None
        if selection := slots.one("keep"):
            how, many = selection
            kept = many if how.startswith("keep") else count - many
            keep = Keep(kept, highest=how in ("keep_highest", "drop_lowest"))
        return Slot("expression", Dice(count, slots.one("sides"), bool(slots.kind("ACE")), keep))

    def sides(self, slots: Slots) -> Slot:
        return Slot("sides", slots.one("NUMBER", default=100))

    def keep(self, slots: Slots) -> Slot:
        return Slot("keep", (slots.one("KEEP"), slots.one("NUMBER", default=1)))

    def wild_dice(self, slots: Slots) -> Slot:
        return Slot("expression", WildDice(slots.one("NUMBER")))

    def dice_roll(self, slots: Slots) -> Command:
        if not has_dice(expression := slots.one("expression")):
            raise Misfit
        return c.RollDice(slots.actor(), expression, slots.one("count"))


@v_args(wrapper=_by_name)
class _Rolls(Transformer[Token, Any]):
    def trait_roll(self, slots: Slots) -> Command:
        actor = slots.actor()
        return c.RollTrait(
            # "rolo Curar pro Bruno" may roll on his behalf, or for his good.
            replace(actor, or_me=actor.first_person and bool(actor.candidates and slots.kind("for_whom"))),
            slots.one("TRAIT"),
            tuple(slots.all("modifier")),
            slots.one("difficulty", too_many="A frase traz mais de uma dificuldade."),
            bool(slots.kind("goal")),
            slots.one("die", too_many="A frase traz mais de um dado."),
        )

    try_roll = quick_roll = trait_roll

    def modifier(self, slots: Slots) -> Slot:
        value = slots.one("signed", "NUMBER")
        if slots.one("BONUS") == "-":
            value = -abs(value)
        return Slot("modifier", StatedModifier(value, slots.one("REASON", default="")))

    def difficulty(self, slots: Slots) -> Slot:
        return Slot("difficulty", slots.one("NUMBER", "LEVEL"))

    def goal(self, slots: Slots) -> Slot:
        return Slot("goal", True)

    def reroll(self, slots: Slots) -> Command:
        again = slots.one("again")
        trait = again.one("TRAIT", default=()) if again else ()
        return c.Reroll(slots.actor(), slots.one("NUMBER", default=1), trait, says_again=bool(again))

    def again(self, slots: Slots) -> Slot:
        return Slot("again", slots)

    def bare_reroll(self, slots: Slots) -> Command:
        return c.Reroll(slots.actor(), None, says_again=True)


@v_args(wrapper=_by_name)
class _Resources(Transformer[Token, Any]):
    def spend_luck(self, slots: Slots) -> Command:
        enough = bool(slots.kind("enough"))
        return c.SpendLuck(slots.actor(), slots.one("NUMBER"), enough, slots.one("TRAIT", default=()))

    def enough(self, slots: Slots) -> Slot:
        return Slot("enough", True)

    def amount(self, slots: Slots) -> Slot:
        return Slot("amount", slots)

    def adjust(self, slots: Slots) -> list[Command]:
        verb = slots.kind("GAIN", "LOSE", "SUFFER", "REGAIN", "SPEND", "GIVE", "TAKE")
        return [_adjustment(slots.actor(), verb, amount) for amount in slots.all("amount") or [slots]]

    def quick_adjust(self, slots: Slots) -> Command:
        delta = slots.one("signed")
        return c.Adjust(slots.actor(), slots.one(*_RESOURCES), abs(delta), -1 if delta < 0 else 1)


def _adjustment(actor: Actor, verb: str, amount: Slots) -> Command:
    kind, resource = amount.kind(*_RESOURCES), amount.one(*_RESOURCES)
    if verb == "SPEND" and (kind == "BURDEN" or resource in ("Sorte", "Benes")):
        raise Misfit  # Sorte and Benes buy something, and have rules of their own
    if verb == "SUFFER" and resource in ("Vida", "Sanidade"):
        verb = "LOSE"
    if verb == "SUFFER" and kind != "BURDEN":
        raise Misfit(f"Não sei se isso é ganhar ou perder {resource}.")
    lowers = verb in ("LOSE", "SPEND", "TAKE") or (verb == "REGAIN" and kind == "BURDEN")
    if amount.kind("MINUS") and not lowers:
        raise Misfit(f"O verbo soma {resource}, mas o sinal subtrai.")
    sign: Literal[1, -1] = -1 if lowers else 1
    return c.Adjust(actor, resource, amount.one("expression", "NUMBER", default=1), sign, verb == "SPEND")


def _stat(slots: Slots) -> c.Candidates:
    stat = slots.one("TRAIT", "FIGURE", *_RESOURCES, default=())
    return (stat,) if isinstance(stat, str) else tuple(stat)


def _pick(kind: Literal["edge", "hindrance", "gear", "unique"], slots: Slots) -> Slot:
    text = slots.one(kind.upper(), "ITEM", "QUERY")
    return Slot("pick", c.StatedPick(kind, text, slots.one("SEVERITY"), ", ".join(slots.all("NOTE"))))


@v_args(wrapper=_by_name)
class _Sheets(Transformer[Token, Any]):
    @v_args(wrapper=_in_order)
    def sheets(self, children: list[Command]) -> list[Command]:
        return children

    @v_args(wrapper=_in_order)
    def create(self, children: list[Any]) -> Command:
        slots = Slots(children)
        heading = next((at for at, child in enumerate(children) if child.type == "SKILLS"), len(children))
        skills = [replace(rating, listed_as_skill=True) for rating in Slots(children[heading:]).all("rating")]
        return c.Create(
            slots.one("NEW_NAME"),
            slots.one("count", default=1),
            slots.one("ROLE", too_many="A ficha traz mais de um tipo de personagem."),
            (*Slots(children[:heading]).all("rating"), *skills),
            tuple(slots.all("pick")),
            slots.one("RANK", too_many="A ficha traz mais de um Estágio."),
        )

    def rating(self, slots: Slots) -> Slot:
        value = slots.one("die", "signed", "NUMBER")
        label = slots.one("FIELD", "LABEL") or slots.one("CURRENCY")
        return Slot("rating", c.Rating(label, value, slots.one("maximum")))

    def maximum(self, slots: Slots) -> Slot:
        return Slot("maximum", slots.one("NUMBER"))

    def edge(self, slots: Slots) -> Slot:
        return _pick("edge", slots)

    def hindrance(self, slots: Slots) -> Slot:
        return _pick("hindrance", slots)

    def gear(self, slots: Slots) -> Slot:
        return _pick("gear", slots)

    def unique(self, slots: Slots) -> Slot:
        return _pick("unique", slots)

    def how_to_create(self, slots: Slots) -> Command:
        return c.Help("fichas")

    def set_value(self, slots: Slots) -> Command:
        value = slots.one("die", "signed", "NUMBER")
        return c.SetValue(slots.actor(), _stat(slots), value, bool(slots.kind("MAXIMUM")))

    def new_skill(self, slots: Slots) -> Command:
        rating = c.Rating(slots.one("FIELD", "LABEL"), slots.one("die", "NUMBER"), listed_as_skill=True)
        return c.NewSkill(slots.actor(), rating)

    def change_pick(self, slots: Slots) -> Command:
        return c.ChangePick(slots.actor(), slots.one("pick"), gained=not slots.kind("LOSE"))

    def rename(self, slots: Slots) -> Command:
        return c.Rename(slots.actor(), slots.one("NEW_NAME"))

    def show_sheet(self, slots: Slots) -> Command:
        return c.ShowSheet(slots.actor(), _stat(slots))

    show_value = person_alone = show_sheet


@v_args(wrapper=_by_name)
class _Conversation(Transformer[Token, Any]):
    def overview(self, slots: Slots) -> Command:
        return c.Overview()

    def switch_actor(self, slots: Slots) -> Command:
        return c.SwitchActor(Actor(slots.one("PERSON")))

    def lookup(self, slots: Slots) -> Command:
        return c.LookUp(slots.one("ENTRY", "QUERY"), slots.one("KIND", default=""))

    entry_alone = lookup

    def explain(self, slots: Slots) -> Command:
        return c.Explain()

    def undo(self, slots: Slots) -> Command:
        return c.Undo(slots.one("NUMBER", default=1))

    def redo(self, slots: Slots) -> Command:
        return c.Redo(slots.one("NUMBER", default=1))

    def help(self, slots: Slots) -> Command:
        return c.Help(slots.one("TOPIC", "QUERY", default=""))

    def save_transcript(self, slots: Slots) -> Command:
        return c.SaveTranscript(slots.one("PATH", default="").strip("\"'“”‘’"))

    def quit(self, slots: Slots) -> Command:
        return c.Quit()

    def yes(self, slots: Slots) -> Command:
        return c.Answer("yes")

    def no(self, slots: Slots) -> Command:
        return c.Answer("no")

    def number_answer(self, slots: Slots) -> Command:
        return c.Answer(slots.one("NUMBER", "ORDINAL"), _stat(slots))

    def die_answer(self, slots: Slots) -> Command:
        if slots.one("NUMBER", default=1) != 1:
            raise Misfit
        return c.Answer(slots.one("die"), _stat(slots))

    def untrained_answer(self, slots: Slots) -> Command:
        return c.Answer("untrained")


class Builder(_Parts, _DiceNotation, _Rolls, _Resources, _Sheets, _Conversation):
    def __init__(self) -> None:
        super().__init__(visit_tokens=False)
