"""The save that one great blow calls for, under rules that have it."""

from collections.abc import Iterator
from typing import ClassVar

from gmscreen import limits
from gmscreen.engine.plan import Plan
from gmscreen.engine.planner import Planner
from gmscreen.engine.request import Context, Done, Offer, characters, done
from gmscreen.engine.rolling import Group
from gmscreen.engine.throwing import Result
from gmscreen.errors import Refusal
from gmscreen.features.care.body import with_body
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes import Change
from gmscreen.model.changes.care import Wounds
from gmscreen.model.events import Event


class MassiveDamageSave(Group, frozen=True):
    """The save that one great blow calls for. Whoever fails it dies."""

    once: ClassVar[bool] = True

    def plan(self, campaign: Campaign, context: Context) -> Plan:
        planner = Planner(campaign, context, self.approach)
        attempts = []
        for who in characters(campaign, self.who):
            save = campaign.rules.life.massive_damage_save(who.body, limits.AMOUNT)
            if save is None:
                raise Refusal(f"{who.name} makes no save against massive damage under this campaign’s rules.")
            skill, target = save
            attempts.append(planner.attempt(who, skill, planner.target(target)))
        return planner.saves(attempts)

    def settle(self, campaign: Campaign, results: tuple[Result, ...], context: Context) -> Done:
        changes: list[Change] = []
        for result in results:
            who = campaign.cast[result.who.id]
            body = who.body if result.outcome.success else who.body.with_life("dead")
            campaign, told = with_body(campaign, who, body)
            changes += told
        savers = [result.who for result in results]
        return done(campaign, Action.SAVE_FOR_HALF, savers, subject="massive damage", changes=changes)

    def title(self, campaign: Campaign, times: int) -> str:
        return "Massive damage"


def massive_damage_due(campaign: Campaign, event: Event) -> MassiveDamageSave | None:
    """The save that the damage of an event calls for, if any."""
    life = campaign.rules.life
    wounded = (each for each in event.all_of(Wounds) if each.who.id in campaign.cast)
    lethal = ((each.who.id, -each.change - each.nonlethal_dealt) for each in wounded)
    who = tuple(victim for victim, amount in lethal if life.massive_damage_save(campaign.cast[victim].body, amount))
    return MassiveDamageSave(who) if who else None


def massive_damage_offers(campaign: Campaign, event: Event) -> Iterator[Offer]:
    if save := massive_damage_due(campaign, event):
        yield Offer("Save against massive damage", save, "A failure kills")
