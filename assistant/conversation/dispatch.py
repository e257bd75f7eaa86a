"""Which handler each command goes to, and what follows any change."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from assistant.conversation import crossing
from assistant.handlers.savage_worlds.telling import tell
from assistant.handlers.talk import recall
from assistant.turn import Handlers, Turn
from grammar.commands.campaign import (
    DropNote,
    ListCampaigns,
    Note,
    OpenCampaign,
    Recap,
    RecentRolls,
    Redo,
    SaveTranscript,
    SetAlias,
    Undo,
)
from grammar.commands.d100 import (
    Calm,
    ChangeSv,
    ChooseNumbers,
    ChooseOrigin,
    Fill,
    Finish,
    GrantExtra,
    Improve,
    Inspire,
    LevelUp,
    Push,
    Regain,
    Rejudge,
    Rest,
    SpendLuck,
    Swap,
)
from grammar.commands.dice import RollDice
from grammar.commands.lookup import Compare, LookUp, Search, WhatIsMissing
from grammar.commands.odds import CardOdds, DamageOdds, DiceOdds, Odds, PastOdds, StressOdds, WhatIf, Worth
from grammar.commands.parts import Command
from grammar.commands.resources import Adjust
from grammar.commands.rolls import RollTrait
from grammar.commands.savage_worlds.attacks import Attack, Reload, RollDamage
from grammar.commands.savage_worlds.benes import (
    AdjustPool,
    Amend,
    FreeReroll,
    Reroll,
    ShowPool,
    SpendBene,
    Transfer,
)
from grammar.commands.savage_worlds.creation import (
    Advance,
    Audit,
    DropFromDraft,
    FillDraft,
    FinishDraft,
    StartDraft,
    TradeForFunds,
)
from grammar.commands.savage_worlds.gear import HandleItem, PassItem, Trade
from grammar.commands.savage_worlds.harm import Heal, HealNaturally, Recover, SetCondition, TakeDamage
from grammar.commands.savage_worlds.lasting import EndLasting, Lasting
from grammar.commands.savage_worlds.movement import DeclareActions, Manoeuvre, Move, Run, Withdraw
from grammar.commands.savage_worlds.rolls import Challenge, ChooseEffect, Oppose, RollChart, Support
from grammar.commands.savage_worlds.talents import Dismiss, Lead, UseEdge
from grammar.commands.savage_worlds.turns import (
    Deal,
    DrawCard,
    EndCombat,
    GiveCard,
    Interrupt,
    Join,
    KeepCard,
    NewSession,
    NextTurn,
    PassTime,
    ShowTracker,
)
from grammar.commands.sheets import (
    ChangePick,
    Copy,
    Create,
    Delete,
    Forget,
    NewSkill,
    Overview,
    Rename,
    SetKind,
    SetValue,
    ShowSheet,
)
from grammar.commands.talk import Explain, Help, Quit, SwitchActor
from rules.d100.sheet import D100Sheet
from rules.savage_worlds.character.sheet import SavageSheet
from rules.savage_worlds.contests import awaiting_effect
from rules.savage_worlds.talents import relay_orders
from rules.savage_worlds.turns import drop_lost_holds
from rules.table import Sheet, Table

# By name, so that a line imports only the handlers that it needs.
ROUTES: dict[type[Command], str] = {
    RollDice: "dice.roll_dice",
    RollTrait: "rolls.roll_trait",
    SpendLuck: "d100.checks.spend_luck",
    Adjust: "resources.adjust",
    Create: "sheets.creation.create",
    SetValue: "sheets.editing.set_value",
    NewSkill: "sheets.editing.new_skill",
    ChangePick: "sheets.editing.change_pick",
    Rename: "sheets.editing.rename",
    Copy: "sheets.roster.copy",
    Delete: "sheets.roster.delete",
    ShowSheet: "sheets.showing.show_sheet",
    Overview: "sheets.showing.overview",
    LookUp: "lookup.names.look_up",
    SwitchActor: "talk.conversation.switch_actor",
    Explain: "talk.conversation.explain",
    Help: "talk.conversation.show_help",
    Quit: "talk.conversation.leave",
    Undo: "campaign.history.undo",
    Redo: "campaign.history.redo",
    SaveTranscript: "campaign.history.save_transcript",
    Oppose: "savage_worlds.rolls.oppose",
    Support: "savage_worlds.rolls.support",
    Challenge: "savage_worlds.rolls.challenge",
    ChooseEffect: "savage_worlds.rolls.choose_effect",
    RollChart: "savage_worlds.rolls.roll_chart",
    Reroll: "savage_worlds.benes.reroll",
    FreeReroll: "savage_worlds.benes.free_reroll",
    SpendBene: "savage_worlds.benes.spend",
    Amend: "savage_worlds.benes.amend",
    Transfer: "savage_worlds.benes.transfer",
    AdjustPool: "savage_worlds.benes.adjust_pool",
    ShowPool: "savage_worlds.benes.show_pool",
    UseEdge: "savage_worlds.talents.use_edge",
    Lead: "savage_worlds.talents.lead",
    Dismiss: "savage_worlds.talents.dismiss",
    Attack: "savage_worlds.attacks.attack",
    RollDamage: "savage_worlds.attacks.roll_damage",
    Reload: "savage_worlds.attacks.reload",
    TakeDamage: "savage_worlds.harm.take_damage",
    SetCondition: "savage_worlds.harm.set_condition",
    Recover: "savage_worlds.harm.recover",
    Heal: "savage_worlds.harm.heal",
    HealNaturally: "savage_worlds.harm.heal_naturally",
    Run: "savage_worlds.movement.run",
    Move: "savage_worlds.movement.move",
    Withdraw: "savage_worlds.movement.withdraw",
    Manoeuvre: "savage_worlds.movement.manoeuvre",
    DeclareActions: "savage_worlds.movement.declare_actions",
    Deal: "savage_worlds.turns.deal",
    NextTurn: "savage_worlds.turns.next_turn",
    EndCombat: "savage_worlds.turns.end_combat",
    Join: "savage_worlds.turns.join",
    Interrupt: "savage_worlds.turns.interrupt",
    GiveCard: "savage_worlds.turns.give_card",
    KeepCard: "savage_worlds.turns.keep_card",
    ShowTracker: "savage_worlds.turns.show_tracker",
    NewSession: "savage_worlds.turns.new_session",
    PassTime: "savage_worlds.turns.pass_time",
    Trade: "savage_worlds.gear.trade",
    HandleItem: "savage_worlds.gear.handle_item",
    PassItem: "savage_worlds.gear.pass_item",
    StartDraft: "savage_worlds.creation.start",
    FillDraft: "savage_worlds.creation.fill",
    DropFromDraft: "savage_worlds.creation.drop",
    TradeForFunds: "savage_worlds.creation.trade_for_funds",
    FinishDraft: "savage_worlds.creation.finish",
    Audit: "savage_worlds.creation.audit",
    Advance: "savage_worlds.advances.advance",
    SetKind: "sheets.editing.set_kind",
    Forget: "sheets.editing.forget",
    Push: "d100.checks.push",
    Rejudge: "d100.checks.amend",
    Inspire: "d100.checks.inspire",
    ChooseNumbers: "d100.pools.choose_numbers",
    Calm: "d100.pools.calm",
    Rest: "d100.pools.rest",
    Regain: "d100.pools.regain",
    ChangeSv: "d100.pools.change_sv",
    Improve: "d100.growth.improve",
    LevelUp: "d100.growth.level_up",
    Fill: "d100.creation.fill",
    Swap: "d100.creation.swap",
    ChooseOrigin: "d100.creation.choose_origin",
    GrantExtra: "d100.creation.grant_extra",
    Finish: "d100.creation.finish",
    DrawCard: "savage_worlds.turns.draw_card",
    Lasting: "savage_worlds.lasting.impose",
    EndLasting: "savage_worlds.lasting.lift",
    Note: "campaign.notes.note",
    DropNote: "campaign.notes.drop_note",
    Recap: "campaign.notes.recap",
    RecentRolls: "campaign.notes.recent_rolls",
    ListCampaigns: "campaign.tables.list_campaigns",
    OpenCampaign: "campaign.tables.open_campaign",
    SetAlias: "campaign.notes.set_alias",
    Odds: "odds.attempts.odds",
    WhatIf: "odds.attempts.what_if",
    DamageOdds: "odds.attempts.of_damage",
    DiceOdds: "odds.attempts.of_dice",
    CardOdds: "odds.cards.of_cards",
    PastOdds: "odds.attempts.looking_back",
    StressOdds: "odds.checks.of_stress",
    Worth: "odds.worth.worth",
    Search: "lookup.search.search",
    WhatIsMissing: "lookup.search.what_is_missing",
    Compare: "lookup.search.compare",
}
SELF_LISTED = ("house.settings", "exchange.exports")  # modules with a HANDLERS of their own
HANDLERS: Handlers = {}  # those imported so far


def handler_of(kind: type[Command]) -> Callable[[Turn, Any], None]:
    if kind not in HANDLERS:
        if kind in ROUTES:
            module, _, name = ROUTES[kind].rpartition(".")
            HANDLERS[kind] = getattr(import_module(f"assistant.handlers.{module}"), name)
        else:
            _load_self_listed()
    return HANDLERS[kind]


def _load_self_listed() -> None:
    for module in SELF_LISTED:
        HANDLERS.update(import_module(f"assistant.handlers.{module}").HANDLERS)


def load_all() -> None:
    _load_self_listed()
    for kind in ROUTES:
        handler_of(kind)


def context(turn: Turn) -> list[str]:
    """The moments at which a bare name is an order."""
    checks_open = (turn.table.open_check(one) for one in turn.table.testers()[:1])
    me = None if turn.me is None else turn.sheet(turn.me)
    holds = {
        "d100_draft": isinstance(me, D100Sheet) and bool(me.draft),
        "failed_check": any(check and not check.success for check in checks_open),
        "open_check": bool(turn.table.testers()),
        "open_roll": bool(turn.table.deeds or turn.table.hits),
        "number_owed": any(
            isinstance(one, D100Sheet) and one.numbers_owed for one in turn.table.characters.values()
        ),
        "draft": _is_savage_draft(me),
        "won_test": bool(turn.table.deeds and awaiting_effect(turn.play())),
    }
    return [name for name, is_so in holds.items() if is_so]


def handle(turn: Turn, command: Command) -> None:
    before, command = turn.table, crossing.in_own_system(turn, command)
    first_action = len(turn.report.actions)
    if isinstance(command, Amend) and recall.needs_a_replay(turn, command):
        recall.amend(turn, command, handle)
        return
    handler_of(type(command))(turn, command)
    recall.note(turn, command, first_action)
    if turn.outside.is_step and turn.table is not before:
        _settle(turn, before)


def _settle(turn: Turn, before: Table) -> None:
    """In one place, so that no way of changing a sheet can skip it."""
    play = turn.play()
    play.close_outdated(before.characters, before.deeds, before.hits)
    relay_orders(play)
    drop_lost_holds(play)
    tell(turn, play)
    if any(map(_is_savage_draft, turn.table.characters.values())):
        from assistant.handlers.savage_worlds import creation

        creation.review(turn, before)


def _is_savage_draft(sheet: Sheet | None) -> bool:
    return isinstance(sheet, SavageSheet) and sheet.origin == "draft"
