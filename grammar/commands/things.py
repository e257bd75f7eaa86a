"""Having, getting, handing over, losing and using things, in either game."""

from typing import Any, Literal

from grammar.commands.base import PARTY, Actor, ByActor, Candidates, Command, Inquiry
from grammar.commands.money import Share, doers
from grammar.commands.resources import adjustment
from grammar.commands.savage_worlds.benes import Transfer
from grammar.commands.sheets import SetValue, ShowSheet
from grammar.commands.slots import Misfit, Slot, Slots, flag, passed_on
from grammar.lexing import nouns
from grammar.lexing.inflection import is_past
from grammar.lexing.scanner import fold
from rules.dice.expression import Expression
from rules.names import Resource
from rules.records import Record, replace

_IN_THE_WEAPON = ("bala", "munição", "flecha")
_SPENT_BY_USE = ("granada", "dinamite", "bomba", "flecha", "bala", "mina", "kit", "algema")
_FLARES = ("sinalizador", "rojao")
_WEARING = ("vest", "vist", "calc", "traj", "equip")


class Item(Record):
    names: Candidates = ()  # those of the catalog or of a sheet that it may be
    text: str = ""  # as it was called; with no names either, it is the thing last spoken of
    count: int = 1
    features: tuple[Candidates, ...] = ()
    is_a_guess: bool = False  # free text that only its place in the phrase makes an item
    is_listed: bool = False  # a common object or a real word, and so no slip for a name in the catalog
    is_a_supply: bool = False
    is_plural: bool = False  # with no number: all that there are
    looks: str = ""
    bonus: int | None = None
    used_in: "Item | None" = None
    own_name: str = ""  # of one that is like the catalog's: "cajado de osso"
    is_counted: bool = False
    is_unlisted: bool = False
    is_bare: bool = False  # with no article or number, so that it may be a verb
    joint: Literal["and", "with", "none"] = "and"  # to the one before it


class HandleItem(ByActor):
    item: Item
    how: Literal["get", "own", "drop", "ready", "wear", "stow", "pack", "note", "unnote"]
    overruled: bool = False
    among: Actor | None = None  # those who found it together, of whom one will carry it


class PassItem(ByActor):
    other: Actor | None  # None for the fallen foes
    item: Item | None  # None for all that the other has
    takes: bool
    overruled: bool = False
    among: Actor | None = None
    may_be_a_gift: bool = False  # the game master's, which comes off nobody's sheet
    may_be_new: bool = False  # to the table, even if it is the catalog's or somebody has one


class UseItem(ByActor):
    item: Item
    uses_up: bool
    may_be_story: bool = False  # the line orders more than this, so that it need not be on the sheet


class UsePotion(ByActor):
    item: Item
    target: Actor | None = None
    amount: Expression | None = None
    resource: Resource | None = None


class UseRemedy(UsePotion):
    uses_up: bool = True
    may_be_story: bool = False


class FindItem(Inquiry):
    item: Item
    actor: Actor  # with nobody named, it asks who has it


def with_models_joined(slots: Slots) -> Slots:
    """ "Um fuzil M-16" is one thing."""
    parts: list[Slot] = []
    for part in slots.children:
        follows_an_item = part.type == "item" and parts and parts[-1].type == "item"
        if (
            follows_an_item
            and part.value.joint == "none"
            and set(part.value.names) < set(parts[-1].value.names)
        ):
            parts[-1] = Slot("item", replace(parts[-1].value, names=part.value.names, text=part.value.text))
        else:
            parts.append(part)
    return Slots(parts)


def vouched(slots: Slots, is_sure: bool = False) -> list[Item]:
    """The things of a list, where each that is plainly one speaks for the others."""
    items: list[Item] = with_models_joined(slots).all("item")
    plain = [at for at, one in enumerate(items) if not (one.is_a_guess or one.is_bare)]
    has_company = is_sure or (
        len(items) + len(slots.all("amount")) > 1 and bool(plain or slots.kind("amount"))
    )
    found = []
    for at, item in enumerate(items):
        is_held = at > 0 and nouns.is_a(items[at - 1].text, "containers")
        if item.joint == "with" and not (
            is_held or item.count > 1 or (at and items[at - 1].names and not item.is_unlisted)
        ):
            raise Misfit  # "pega a brasa com uma pinça"
        if item.joint == "none" and (not at or items[at - 1].is_unlisted or items[at - 1].own_name):
            raise Misfit  # "um bendito escudo"
        is_last = at >= max(plain, default=0) and (at > 0 or not is_sure)
        may_be_a_verb = item.is_bare and is_last and nouns.sounds_like_a_verb(item.text)
        if item.is_bare and item.is_a_guess and not has_company:
            raise Misfit  # "ganha terreno"
        found.append(replace(item, is_a_guess=may_be_a_verb or (item.is_a_guess and not has_company)))
    return found


def _acquired(slots: Slots, is_told: bool) -> list[Item]:
    """`is_told` says that the line may be talk of anybody, where a noun alone proves nothing."""
    items = vouched(slots)
    if not items or any(item.is_bare and item.is_a_guess for item in items):
        raise Misfit  # "pega a corda e disfarça"
    if is_told and all(item.is_unlisted for item in items):
        if not items[0].is_counted:
            raise Misfit
        return [replace(item, is_a_guess=True) for item in items]
    return items


def _taken_for_good(slots: Slots) -> Slots:
    """After a verb that only takes things, "o" before an unknown word no longer suggests a person."""

    def sure(item: Item) -> Item:
        return (
            replace(item, is_a_guess=False) if not item.is_bare and nouns.sounds_concrete(item.text) else item
        )

    return Slots(Slot("item", sure(one.value)) if one.type == "item" else one for one in slots.children)


def _gains(slots: Slots, actor: Actor, among: Actor | None, is_told: bool = False) -> list[Command]:
    gains = [adjustment(actor, "GAIN", one) for one in slots.all("amount")]
    if among and any(gain.resource != Resource.MONEY for gain in gains):
        raise Misfit
    overruled, items = bool(slots.kind("ANYWAY")), _acquired(slots, is_told)
    holder = slots.one("holder")
    return [
        *(
            PassItem(actor, holder, item, True, overruled, among, may_be_new=True)
            if holder
            else HandleItem(actor, item, "get", overruled, among)
            for item in items
        ),
        *(Share(among, gain.amount) if among else gain for gain in gains),
    ]


def _purses(slots: Slots, actor: Actor) -> list[Command]:
    """The money in a list of belongings, and any other figure beside it."""
    sums = [adjustment(actor, "GAIN", one) for one in slots.all("amount")]
    stated = {one.resource: one.amount for one in sums if isinstance(one.amount, int)}
    if sums and (len(stated) < len(sums) or Resource.MONEY not in stated):
        raise Misfit
    return [SetValue(actor, (resource,), value) for resource, value in stated.items()]


def _each(slots: Slots, how: Any) -> list[Command]:
    return [HandleItem(slots.actor(), item, how, bool(slots.kind("ANYWAY"))) for item in vouched(slots)]


def _is_a_weapon_of_theirs(item: Item) -> bool:
    return bool(item.names) and item.is_counted and nouns.head_of(item.text) not in _SPENT_BY_USE


def _is_a_remedy(item: Item) -> bool:
    return any(nouns.is_among(word, "remedies") for word in nouns.handles_of(item.text))


def _handed(slots: Slots, handout: Slots, earlier: list[Command]) -> list[Command]:
    actor, receiver, overruled = slots.actor(), handout.one("target", "left_with"), bool(slots.kind("ANYWAY"))
    has_a_giver = actor.is_named or actor.first_person
    items = _acquired(handout, is_told=False)
    if has_a_giver and len(items) == 1 and items[0].is_bare:
        raise Misfit  # "passo pano pra ela"
    if slots.kind("PASS_ALONG") and any(item.names for item in items) and not handout.kind("left_with"):
        raise Misfit  # "joga a granada pro Ogro" is an attack
    if handout.kind("left_with") and not fold(slots.said("PASS_ALONG")).startswith("deix"):
        raise Misfit
    if not items[0].text and earlier and isinstance(last := earlier[-1], PassItem | HandleItem) and last.item:
        items = [replace(last.item, count=items[0].count)]  # "e outra pro Bruno"
    sums = [adjustment(receiver, "GAIN", one) for one in handout.all("amount")]
    if any(one.resource != Resource.MONEY for one in sums):
        raise Misfit
    if outsider := slots.one("OUTSIDER"):
        if not (nouns.is_a_person(outsider) and items[0].text) or slots.kind("PASS_ALONG"):
            raise Misfit
        return [*(HandleItem(receiver, item, "get", overruled) for item in items), *sums]
    is_a_gift = bool(slots.kind("GIVE")) and not has_a_giver
    if is_a_gift and earlier and items[0].text:  # it is not taken back from the one before
        return [*(HandleItem(receiver, item, "get", overruled) for item in items), *sums]
    return [
        *(
            PassItem(actor, receiver, item, False, overruled, None, is_a_gift and bool(item.text))
            for item in items
        ),
        *(one if is_a_gift else Transfer(actor, receiver, one.resource, one.amount) for one in sums),
    ]


class Gear:
    on_somebody = passed_on("holder", "people")
    keeper = passed_on("keeper", "people")
    loaded_on = passed_on("loaded_on", "people")
    left_with = passed_on("left_with", "people")
    there_is = flag("there_is")
    searching = flag("searching")

    def party(self, slots: Slots) -> Slot:
        return Slot("subject", PARTY)

    def portion(self, slots: Slots) -> Slot:
        return Slot("portion", slots)

    besides = portion

    def handout(self, slots: Slots) -> Slot:
        return Slot("handout", slots)

    def get_item(self, slots: Slots) -> list[Command]:
        actor, among = doers(
            slots, is_joint=slots.said("FIND", "GAIN").lower().startswith(("ach", "encontr"))
        )
        if keeper := slots.one("keeper", "loaded_on"):
            actor, among = (Actor(), keeper) if keeper.as_one else (keeper, None)
        if slots.kind("loaded_on") and not all(
            one.is_counted or one.text.endswith("s") for one in slots.all("item")
        ):
            raise Misfit  # "bota a faca no Ogro"
        verb, place = slots.said("REGAIN", "GAIN", "FIND", "PICK_UP"), slots.one("WHEREABOUTS", default="")
        if verb.lower().startswith("peg") and any(nouns.is_a(word, "shops") for word in place.split()):
            raise Misfit
        is_told = not (actor.is_named or among) or (is_past(verb) and not actor.candidates)
        commands = _gains(
            _taken_for_good(slots) if slots.kind("PICK_UP", "KEEPS") else slots, actor, among, is_told
        )
        if slots.kind("REGAIN") and any(one.is_a_guess for one in slots.all("item")):
            raise Misfit  # "recupera a compostura"
        return [
            *commands,
            *(one for more in slots.all("portion") for one in _gains(more, more.actor(), None)),
        ]

    def allot(self, slots: Slots) -> list[Command]:
        keeper, items = slots.one("keeper"), _acquired(slots, is_told=False)
        if any(item.is_a_guess for item in items):
            raise Misfit  # "a honraria fica com a Ana"
        if slots.kind("amount") or not keeper.candidates:
            return _gains(slots, keeper, None)
        return [PassItem(Actor(), keeper, item, False, may_be_new=True) for item in items]

    def own_items(self, slots: Slots) -> list[Command]:
        actor, items, verb = slots.actor(), vouched(slots), fold(slots.said("BEARING"))
        if not (actor.is_named or (actor.first_person and len(items) > 1)):
            raise Misfit  # "tem uma faca" may only tell what is in the room
        if slots.kind("ARMED_IN") and not items[0].names:
            raise Misfit  # "tá de chapéu" only paints them
        is_alone = len(slots.all("item", "amount")) == 1
        if slots.kind("WIELDING") and is_alone and not _is_a_weapon_of_theirs(items[0]):
            raise Misfit  # "usa a espada" and "usa uma granada" do something with it
        may_be_suffered = verb in ("leva", "levam", "ta com", "esta com")
        if not items and verb.startswith("lev"):
            raise Misfit  # it may be a gain
        adjunct = fold(slots.one("ERRAND", default=""))  # where they are kept, or where money came from
        if adjunct and (len(items) == 1 or not adjunct.startswith("n" if items else "d")):
            raise Misfit  # "leva uma flecha no joelho"
        if may_be_suffered and len(items) == 1 and items[0].is_unlisted and items[0].count == 1:
            items = [
                replace(items[0], is_a_guess=not nouns.is_a(items[0].text, "portable"))
            ]  # "leva um safanão"
        if items and all(item.is_a_guess for item in items) and not items[0].is_counted:
            raise Misfit
        if slots.kind("OWNS"):  # there, a bare word that nobody knows may be a misspelt Vantagem
            items = [
                replace(one, is_a_guess=True) if one.is_bare and not one.is_listed else one for one in items
            ]
        owner, among = (Actor(), actor) if actor.as_one else (actor, None)
        commands = [HandleItem(owner, item, "own", bool(slots.kind("ANYWAY")), among) for item in items]
        others = (one for more in slots.all("portion") for one in self._also_owned(more))
        return [*commands, *_purses(slots, actor), *others]

    def _also_owned(self, slots: Slots) -> list[Command]:
        items = _acquired(slots, is_told=False)
        return [*(HandleItem(slots.actor(), item, "own") for item in items), *_purses(slots, slots.actor())]

    def stock_list(self, slots: Slots) -> list[Command]:
        first, *more = slots.all("item")
        if (first.count == 1 and not more) or first.is_a_guess or not slots.actor().candidates:
            raise Misfit
        return self._also_owned(slots)

    def more_or_less(self, slots: Slots) -> Slot:
        return Slot("change", (slots.one("item"), "drop" if slots.kind("MINUS") else "get"))

    def tally(self, slots: Slots) -> list[Command]:
        return [HandleItem(slots.actor(), item, how) for item, how in slots.all("change")]

    def pack_item(self, slots: Slots) -> list[Command]:
        items = _acquired(_taken_for_good(slots), is_told=not slots.actor().is_named)
        if slots.kind("amount"):
            raise Misfit  # it may be money that she had
        return [HandleItem(slots.actor(), item, "pack") for item in items]

    def put_by(self, slots: Slots) -> list[Command]:
        if not any(item.is_unlisted or item.own_name for item in slots.all("item")):
            raise Misfit
        return self.pack_item(slots)

    def drop_item(self, slots: Slots) -> list[Command]:
        return _each(slots, "drop")

    def ready_item(self, slots: Slots) -> list[Command]:
        if fold(slots.said("READY")).startswith(_WEARING) and slots.actor().is_named:
            return _each(slots, "wear")
        readies = slots.kind("READY", "DRAW", "PUT", "GAIN") and not slots.kind("IN_ITS_PLACE")
        return _each(slots, "ready" if readies else "stow")

    def item_feature(self, slots: Slots) -> Command:
        features, bonus = tuple(slots.all("OPTION")), slots.one("bonus")
        item = Item(slots.one("THING"), slots.said("THING"), features=features, bonus=bonus)
        return HandleItem(slots.actor(), item, "unnote" if slots.kind("LOSE") else "note")

    def give_item(self, slots: Slots) -> list[Command]:
        commands: list[Command] = []
        for handout in slots.all("handout") or [slots]:
            commands += _handed(slots, handout, commands)
        return commands

    def loot(self, slots: Slots) -> list[Command]:
        actor, among = doers(slots, is_joint=True)
        other, overruled = slots.one("people"), bool(slots.kind("ANYWAY"))
        found = _acquired(_taken_for_good(slots), not (actor.is_named or among)) if slots.kind("item") else []
        taken: list[Item | None] = [*found] or [None]
        more = (one for portion in slots.all("portion") for one in _gains(portion, actor, among))
        sums = [adjustment(actor, "GAIN", one) for one in slots.all("amount")]
        if any(among or one.resource != Resource.MONEY for one in sums):
            raise Misfit
        return [*(PassItem(actor, other, item, True, overruled, among) for item in taken), *sums, *more]

    def hurl(self, slots: Slots) -> list[Command]:
        item = slots.one("item")
        return [UseItem(slots.actor(), item, item.is_a_supply), slots.one("hurled_at")]

    def use_item(self, slots: Slots) -> list[Command]:
        items, uses_up = slots.all("item"), bool(slots.kind("USE_UP", "TAKE_A_DOSE", "WRITE_IT_OFF"))
        if slots.kind("LET_OFF") and not (
            uses_up or all(nouns.head_of(one.text) in _FLARES for one in items)
        ):
            raise Misfit  # "dispara uma flecha" is an attack
        if slots.kind("TAKE_A_DOSE") and not all(map(_is_a_remedy, items)):
            raise Misfit  # "toma uma flecha"
        return [UseItem(slots.actor(), item, uses_up or item.is_a_supply) for item in items]

    def use_remedy(self, slots: Slots) -> Command:
        item, (amount, resource) = slots.one("item"), slots.one("restored", default=(None, None))
        if not (amount or _is_a_remedy(item)):
            raise Misfit  # "usa a tocha no Ogro"
        if any(one.pronoun for one in slots.one("target", default=Actor()).each):
            raise Misfit  # "no Doom e ele recupera 3" begins another clause
        uses_up = item.is_a_supply or item.is_counted or not slots.kind("MAKE_USE")
        return UseRemedy(slots.actor(), item, slots.one("target"), amount, resource, uses_up)

    def restored(self, slots: Slots) -> Slot:
        return Slot("restored", (slots.one("expression"), slots.one("RESOURCE", "BURDEN")))

    def use_potion(self, slots: Slots) -> Command:
        amount, resource = slots.one("restored", default=(None, None))
        return UsePotion(slots.actor(), slots.one("item"), slots.one("target"), amount, resource)

    def find_item(self, slots: Slots) -> Command:
        return FindItem(slots.one("item"), slots.actor())

    def count_items(self, slots: Slots) -> Command:
        if slots.one("item").text in _IN_THE_WEAPON:
            raise Misfit  # the sheet's own listing has both the load and the spares
        return self.find_item(slots)

    def show_bag(self, slots: Slots) -> Command:
        return ShowSheet(slots.actor(), listing="gear")
