"""Which handler each command goes to, and what follows any change."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from assistant.handlers import crossing, recall
from assistant.handlers.savage.telling import tell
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
    RollDice: "rolls.roll_dice",
    RollTrait: "rolls.roll_trait",
    SpendLuck: "d100.checks.spend_luck",
    Adjust: "resources.adjust",
    Create: "creation.create",
    SetValue: "editing.set_value",
    NewSkill: "editing.new_skill",
    ChangePick: "editing.change_pick",
    Rename: "editing.rename",
    Copy: "roster.copy",
    Delete: "roster.delete",
    ShowSheet: "showing.show_sheet",
    Overview: "showing.overview",
    LookUp: "lookup.look_up",
    SwitchActor: "conversation.switch_actor",
    Explain: "conversation.explain",
    Help: "conversation.show_help",
    Quit: "conversation.leave",
    Undo: "history.undo",
    Redo: "history.redo",
    SaveTranscript: "history.save_transcript",
    Oppose: "savage.rolls.oppose",
    Support: "savage.rolls.support",
    Challenge: "savage.rolls.challenge",
    ChooseEffect: "savage.rolls.choose_effect",
    RollChart: "savage.rolls.roll_chart",
    Reroll: "savage.benes.reroll",
    FreeReroll: "savage.benes.free_reroll",
    SpendBene: "savage.benes.spend",
    Amend: "savage.benes.amend",
    Transfer: "savage.benes.transfer",
    AdjustPool: "savage.benes.adjust_pool",
    ShowPool: "savage.benes.show_pool",
    UseEdge: "savage.talents.use_edge",
    Lead: "savage.talents.lead",
    Dismiss: "savage.talents.dismiss",
    Attack: "savage.attacks.attack",
    RollDamage: "savage.attacks.roll_damage",
    Reload: "savage.attacks.reload",
    TakeDamage: "savage.harm.take_damage",
    SetCondition: "savage.harm.set_condition",
    Recover: "savage.harm.recover",
    Heal: "savage.harm.heal",
    HealNaturally: "savage.harm.heal_naturally",
    Run: "savage.movement.run",
    Move: "savage.movement.move",
    Withdraw: "savage.movement.withdraw",
    Manoeuvre: "savage.movement.manoeuvre",
    DeclareActions: "savage.movement.declare_actions",
    Deal: "savage.turns.deal",
    NextTurn: "savage.turns.next_turn",
    EndCombat: "savage.turns.end_combat",
    Join: "savage.turns.join",
    Interrupt: "savage.turns.interrupt",
    GiveCard: "savage.turns.give_card",
    KeepCard: "savage.turns.keep_card",
    ShowTracker: "savage.turns.show_tracker",
    NewSession: "savage.turns.new_session",
    PassTime: "savage.turns.pass_time",
    Trade: "savage.gear.trade",
    HandleItem: "savage.gear.handle_item",
    PassItem: "savage.gear.pass_item",
    StartDraft: "savage.drafts.start",
    FillDraft: "savage.drafts.fill",
    DropFromDraft: "savage.drafts.drop",
    TradeForFunds: "savage.drafts.trade_for_funds",
    FinishDraft: "savage.drafts.finish",
    Audit: "savage.drafts.audit",
    Advance: "savage.advances.advance",
    SetKind: "editing.set_kind",
    Forget: "editing.forget",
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
    Fill: "d100.drafts.fill",
    Swap: "d100.drafts.swap",
    ChooseOrigin: "d100.drafts.choose_origin",
    GrantExtra: "d100.drafts.grant_extra",
    Finish: "d100.drafts.finish",
    DrawCard: "savage.lasting.draw_card",
    Lasting: "savage.lasting.impose",
    EndLasting: "savage.lasting.lift",
    Note: "campaign.note",
    DropNote: "campaign.drop_note",
    Recap: "campaign.recap",
    RecentRolls: "campaign.recent_rolls",
    ListCampaigns: "campaign.list_campaigns",
    OpenCampaign: "campaign.open_campaign",
    SetAlias: "campaign.set_alias",
    Odds: "odds.odds",
    WhatIf: "odds.what_if",
    DamageOdds: "odds.of_damage",
    DiceOdds: "odds.of_dice",
    CardOdds: "card_odds.of_cards",
    PastOdds: "odds.looking_back",
    StressOdds: "check_odds.of_stress",
    Worth: "worth.worth",
    Search: "search.search",
    WhatIsMissing: "search.what_is_missing",
    Compare: "search.compare",
}
SELF_LISTED = ("house", "exchange")  # modules with a HANDLERS of their own
HANDLERS: Handlers = {}  # those imported so far


def handler_of(kind: type[Command]) -> Callable[[Turn, Any], None]:
    if kind not in HANDLERS:
        if kind in ROUTES:
            module, _, name = ROUTES[kind].rpartition(".")
            HANDLERS[kind] = getattr(import_module(f"{__package__}.{module}"), name)
        else:
            _load_self_listed()
    return HANDLERS[kind]


def _load_self_listed() -> None:
    for module in SELF_LISTED:
        HANDLERS.update(import_module(f"{__package__}.{module}").HANDLERS)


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
    first_action = len(turn.actions)
    if isinstance(command, Amend) and recall.needs_a_replay(turn, command):
        recall.amend(turn, command, handle)
        return
    handler_of(type(command))(turn, command)
    recall.note(turn, command, first_action)
    if turn.is_step and turn.table is not before:
        _settle(turn, before)


def _settle(turn: Turn, before: Table) -> None:
    """In one place, so that no way of changing a sheet can skip it."""
    play = turn.play()
    play.close_outdated(before.characters, before.deeds, before.hits)
    relay_orders(play)
    drop_lost_holds(play)
    tell(turn, play)
    if any(map(_is_savage_draft, turn.table.characters.values())):
        from assistant.handlers.savage import drafts

        drafts.review(turn, before)


def _is_savage_draft(sheet: Sheet | None) -> bool:
    return isinstance(sheet, SavageSheet) and sheet.origin == "draft"
