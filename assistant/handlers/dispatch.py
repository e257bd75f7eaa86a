"""Which handler each command goes to, and what follows any change."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from assistant.handlers import crossing, recall
from assistant.handlers.savage.telling import tell
from assistant.turn import Handlers, Turn
from grammar import commands as c
from grammar import d100_commands as d
from grammar import savage_commands as s
from grammar import talk_commands as t
from rules.d100.sheet import D100Sheet
from rules.savage_worlds.contests import awaiting_effect
from rules.savage_worlds.sheet import SavageSheet
from rules.savage_worlds.talents import relay_orders
from rules.savage_worlds.turns import drop_lost_holds
from rules.table import Sheet, Table

# By name, so that a line imports only the handlers that it needs.
ROUTES: dict[type[c.Command], str] = {
    c.RollDice: "rolls.roll_dice",
    c.RollTrait: "rolls.roll_trait",
    c.SpendLuck: "d100.checks.spend_luck",
    c.Adjust: "resources.adjust",
    c.Create: "creation.create",
    c.SetValue: "editing.set_value",
    c.NewSkill: "editing.new_skill",
    c.ChangePick: "editing.change_pick",
    c.Rename: "editing.rename",
    c.Copy: "roster.copy",
    c.Delete: "roster.delete",
    c.ShowSheet: "showing.show_sheet",
    c.Overview: "showing.overview",
    c.LookUp: "lookup.look_up",
    c.SwitchActor: "conversation.switch_actor",
    c.Explain: "conversation.explain",
    c.Help: "conversation.show_help",
    c.Quit: "conversation.leave",
    c.Undo: "history.undo",
    c.Redo: "history.redo",
    c.SaveTranscript: "history.save_transcript",
    s.Oppose: "savage.rolls.oppose",
    s.Support: "savage.rolls.support",
    s.Challenge: "savage.rolls.challenge",
    s.ChooseEffect: "savage.rolls.choose_effect",
    s.RollChart: "savage.rolls.roll_chart",
    c.Reroll: "savage.benes.reroll",
    s.FreeReroll: "savage.benes.free_reroll",
    s.SpendBene: "savage.benes.spend",
    s.Amend: "savage.benes.amend",
    s.Transfer: "savage.benes.transfer",
    s.AdjustPool: "savage.benes.adjust_pool",
    s.ShowPool: "savage.benes.show_pool",
    s.UseEdge: "savage.talents.use_edge",
    s.Lead: "savage.talents.lead",
    s.Dismiss: "savage.talents.dismiss",
    s.Attack: "savage.attacks.attack",
    s.RollDamage: "savage.attacks.roll_damage",
    s.Reload: "savage.attacks.reload",
    s.TakeDamage: "savage.harm.take_damage",
    s.SetCondition: "savage.harm.set_condition",
    s.Recover: "savage.harm.recover",
    s.Heal: "savage.harm.heal",
    s.HealNaturally: "savage.harm.heal_naturally",
    s.Run: "savage.movement.run",
    s.Move: "savage.movement.move",
    s.Withdraw: "savage.movement.withdraw",
    s.Manoeuvre: "savage.movement.manoeuvre",
    s.DeclareActions: "savage.movement.declare_actions",
    s.Deal: "savage.turns.deal",
    s.NextTurn: "savage.turns.next_turn",
    s.EndCombat: "savage.turns.end_combat",
    s.Join: "savage.turns.join",
    s.Interrupt: "savage.turns.interrupt",
    s.GiveCard: "savage.turns.give_card",
    s.KeepCard: "savage.turns.keep_card",
    s.ShowTracker: "savage.turns.show_tracker",
    s.NewSession: "savage.turns.new_session",
    s.PassTime: "savage.turns.pass_time",
    s.Trade: "savage.gear.trade",
    s.HandleItem: "savage.gear.handle_item",
    s.PassItem: "savage.gear.pass_item",
    s.StartDraft: "savage.drafts.start",
    s.FillDraft: "savage.drafts.fill",
    s.DropFromDraft: "savage.drafts.drop",
    s.TradeForFunds: "savage.drafts.trade_for_funds",
    s.FinishDraft: "savage.drafts.finish",
    s.Audit: "savage.drafts.audit",
    s.Advance: "savage.advances.advance",
    s.SetKind: "editing.set_kind",
    s.Forget: "editing.forget",
    d.Push: "d100.checks.push",
    d.Rejudge: "d100.checks.amend",
    d.Inspire: "d100.checks.inspire",
    d.ChooseNumbers: "d100.pools.choose_numbers",
    d.Calm: "d100.pools.calm",
    d.Rest: "d100.pools.rest",
    d.Regain: "d100.pools.regain",
    d.ChangeSv: "d100.pools.change_sv",
    d.Improve: "d100.growth.improve",
    d.LevelUp: "d100.growth.level_up",
    d.Fill: "d100.drafts.fill",
    d.Swap: "d100.drafts.swap",
    d.ChooseOrigin: "d100.drafts.choose_origin",
    d.GrantExtra: "d100.drafts.grant_extra",
    d.Finish: "d100.drafts.finish",
    t.DrawCard: "savage.lasting.draw_card",
    t.Lasting: "savage.lasting.impose",
    t.EndLasting: "savage.lasting.lift",
    t.Note: "campaign.note",
    t.DropNote: "campaign.drop_note",
    t.Recap: "campaign.recap",
    t.RecentRolls: "campaign.recent_rolls",
    t.ListCampaigns: "campaign.list_campaigns",
    t.OpenCampaign: "campaign.open_campaign",
    t.SetAlias: "campaign.set_alias",
    t.Odds: "odds.odds",
    t.WhatIf: "odds.what_if",
    t.DamageOdds: "odds.of_damage",
    t.DiceOdds: "odds.of_dice",
    t.CardOdds: "card_odds.of_cards",
    t.PastOdds: "odds.looking_back",
    t.StressOdds: "check_odds.of_stress",
    t.Worth: "worth.worth",
    t.Search: "search.search",
    t.WhatIsMissing: "search.what_is_missing",
    t.Compare: "search.compare",
}
SELF_LISTED = ("house", "exchange")  # modules with a HANDLERS of their own
HANDLERS: Handlers = {}  # those imported so far


def handler_of(kind: type[c.Command]) -> Callable[[Turn, Any], None]:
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


def handle(turn: Turn, command: c.Command) -> None:
    before, command = turn.table, crossing.in_own_system(turn, command)
    first_action = len(turn.actions)
    if isinstance(command, s.Amend) and recall.needs_a_replay(turn, command):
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
