"""Which handler each command goes to, and what follows any change."""

from assistant.handlers import (
    campaign,
    conversation,
    creation,
    crossing,
    editing,
    exchange,
    history,
    house,
    lookup,
    odds,
    recall,
    resources,
    rolls,
    roster,
    search,
    showing,
    worth,
)
from assistant.handlers.d100 import checks, growth, pools
from assistant.handlers.d100 import drafts as d100_drafts
from assistant.handlers.savage import (
    advances,
    attacks,
    benes,
    drafts,
    gear,
    harm,
    lasting,
    movement,
    talents,
    turns,
)
from assistant.handlers.savage import rolls as savage_rolls
from assistant.handlers.savage.telling import tell
from assistant.turn import Handlers, Turn
from grammar import commands as c
from grammar import d100_commands as d
from grammar import savage_commands as s
from grammar import talk_commands as t
from rules.d100.sheet import D100Sheet
from rules.savage_worlds.contests import awaiting_effect
from rules.savage_worlds.talents import relay_orders
from rules.savage_worlds.turns import drop_lost_holds
from rules.table import Table

HANDLERS: Handlers = {
    c.RollDice: rolls.roll_dice,
    c.RollTrait: rolls.roll_trait,
    c.SpendLuck: checks.spend_luck,
    c.Adjust: resources.adjust,
    c.Create: creation.create,
    c.SetValue: editing.set_value,
    c.NewSkill: editing.new_skill,
    c.ChangePick: editing.change_pick,
    c.Rename: editing.rename,
    c.Copy: roster.copy,
    c.Delete: roster.delete,
    c.ShowSheet: showing.show_sheet,
    c.Overview: showing.overview,
    c.LookUp: lookup.look_up,
    c.SwitchActor: conversation.switch_actor,
    c.Explain: conversation.explain,
    c.Help: conversation.show_help,
    c.Quit: conversation.leave,
    c.Undo: history.undo,
    c.Redo: history.redo,
    c.SaveTranscript: history.save_transcript,
    s.Oppose: savage_rolls.oppose,
    s.Support: savage_rolls.support,
    s.Challenge: savage_rolls.challenge,
    s.ChooseEffect: savage_rolls.choose_effect,
    s.RollChart: savage_rolls.roll_chart,
    c.Reroll: benes.reroll,
    s.FreeReroll: benes.free_reroll,
    s.SpendBene: benes.spend,
    s.Amend: benes.amend,
    s.Transfer: benes.transfer,
    s.AdjustPool: benes.adjust_pool,
    s.ShowPool: benes.show_pool,
    s.UseEdge: talents.use_edge,
    s.Lead: talents.lead,
    s.Dismiss: talents.dismiss,
    s.Attack: attacks.attack,
    s.RollDamage: attacks.roll_damage,
    s.Reload: attacks.reload,
    s.TakeDamage: harm.take_damage,
    s.SetCondition: harm.set_condition,
    s.Recover: harm.recover,
    s.Heal: harm.heal,
    s.HealNaturally: harm.heal_naturally,
    s.Run: movement.run,
    s.Move: movement.move,
    s.Withdraw: movement.withdraw,
    s.Manoeuvre: movement.manoeuvre,
    s.DeclareActions: movement.declare_actions,
    s.Deal: turns.deal,
    s.NextTurn: turns.next_turn,
    s.EndCombat: turns.end_combat,
    s.Join: turns.join,
    s.Interrupt: turns.interrupt,
    s.GiveCard: turns.give_card,
    s.KeepCard: turns.keep_card,
    s.ShowTracker: turns.show_tracker,
    s.NewSession: turns.new_session,
    s.PassTime: turns.pass_time,
    s.Trade: gear.trade,
    s.HandleItem: gear.handle_item,
    s.PassItem: gear.pass_item,
    s.StartDraft: drafts.start,
    s.FillDraft: drafts.fill,
    s.DropFromDraft: drafts.drop,
    s.TradeForFunds: drafts.trade_for_funds,
    s.FinishDraft: drafts.finish,
    s.Audit: drafts.audit,
    s.Advance: advances.advance,
    s.SetKind: editing.set_kind,
    s.Forget: editing.forget,
    d.Push: checks.push,
    d.Rejudge: checks.amend,
    d.Inspire: checks.inspire,
    d.ChooseNumbers: pools.choose_numbers,
    d.Calm: pools.calm,
    d.Rest: pools.rest,
    d.Regain: pools.regain,
    d.ChangeSv: pools.change_sv,
    d.Improve: growth.improve,
    d.LevelUp: growth.level_up,
    d.Fill: d100_drafts.fill,
    d.Swap: d100_drafts.swap,
    d.ChooseOrigin: d100_drafts.choose_origin,
    d.GrantExtra: d100_drafts.grant_extra,
    d.Finish: d100_drafts.finish,
    t.DrawCard: lasting.draw_card,
    t.Lasting: lasting.impose,
    t.EndLasting: lasting.lift,
    t.Note: campaign.note,
    t.DropNote: campaign.drop_note,
    t.Recap: campaign.recap,
    t.RecentRolls: campaign.recent_rolls,
    t.ListCampaigns: campaign.list_campaigns,
    t.OpenCampaign: campaign.open_campaign,
    t.SetAlias: campaign.set_alias,
    t.Odds: odds.odds,
    t.WhatIf: odds.what_if,
    t.DamageOdds: odds.of_damage,
    t.DiceOdds: odds.of_dice,
    t.Worth: worth.worth,
    t.Search: search.search,
    t.WhatIsMissing: search.what_is_missing,
    t.Compare: search.compare,
    **house.HANDLERS,
    **exchange.HANDLERS,
}


def context(turn: Turn) -> list[str]:
    """The moments at which a bare name is an order."""
    checks_open = (turn.table.open_check(one) for one in turn.table.testers()[:1])
    holds = {
        "d100_draft": d100_drafts.draft_of(turn) is not None,
        "failed_check": any(check and not check.success for check in checks_open),
        "open_check": bool(turn.table.testers()),
        "open_roll": bool(turn.table.deeds or turn.table.hits),
        "number_owed": any(
            isinstance(one, D100Sheet) and one.numbers_owed for one in turn.table.characters.values()
        ),
        "draft": drafts.draft_of(turn) is not None,
        "won_test": bool(turn.table.deeds and awaiting_effect(turn.play())),
    }
    return [name for name, is_so in holds.items() if is_so]


def handle(turn: Turn, command: c.Command) -> None:
    before, command = turn.table, crossing.in_own_system(turn, command)
    first_action = len(turn.actions)
    if isinstance(command, s.Amend) and recall.needs_a_replay(turn, command):
        recall.amend(turn, command, handle)
        return
    HANDLERS[type(command)](turn, command)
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
    drafts.review(turn, before)
