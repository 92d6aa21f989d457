"""Survival on the road: finding the way, sheltering others and foraging."""

from typing import ClassVar

from msgspec.structs import replace

from gmscreen.engine.clock import Changed
from gmscreen.engine.plan import Plan
from gmscreen.engine.planner import Planner
from gmscreen.engine.request import Context, Done, done
from gmscreen.engine.rolling import Solo
from gmscreen.engine.throwing import Result
from gmscreen.features.travel.ledger import add_supplies, add_task, link_last_hour_to_log, mark
from gmscreen.model.actions import Action, Area
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes import Change
from gmscreen.model.changes.care import AdvantageWaits
from gmscreen.model.changes.common import Notice
from gmscreen.model.changes.travel import Course, Foraged, Lifted, Sheltered
from gmscreen.model.character import Character
from gmscreen.model.draws import Role
from gmscreen.model.named import all_named, named
from gmscreen.rules.travel import FAIR, Shelter, SurvivalTask


def best_at_survival(campaign: Campaign) -> list[Character]:
    """The party, the best first."""
    return sorted(campaign.party, key=lambda who: -campaign.modifier(who, campaign.rules.roles.survival))


def navigators(campaign: Campaign) -> list[Character]:
    """The party, with whoever last set the course first, and then the best."""
    return sorted(best_at_survival(campaign), key=lambda who: who.id != campaign.road.navigator)


class _Survival(Solo, frozen=True):
    area: ClassVar[Area] = Area.TRAVEL

    def _plan(self, campaign: Campaign, context: Context, task: SurvivalTask, *, secret: bool = False) -> Plan:
        rules = campaign.rules
        planner = Planner(campaign, context, self.approach)
        target = planner.target(rules.travel.target(task, campaign.road.terrain))
        from_pace = rules.travel.pace_advantage(campaign.kept_pace, rules.roles.survival)
        attempt = planner.attempt(
            campaign.character(self.who), rules.roles.survival, target, advantage_sources=from_pace
        )
        return planner.plan([attempt], secret=secret)

    def _is_trained(self, campaign: Campaign) -> bool:
        return campaign.rules.trained(campaign.character(self.who).sheet, campaign.rules.roles.survival)


def _slowed(campaign: Campaign, slows: bool) -> Changed:
    if not slows:
        return Changed(campaign, [])
    return Changed(campaign.with_day(slowed=True), [Notice("slowed")])


class Navigate(_Survival, frozen=True):
    def plan(self, campaign: Campaign, context: Context) -> Plan:
        if campaign.day.navigated:
            context.forbid("Today's course is already set. There is one check a day.")
        return self._plan(campaign, context, "navigate", secret=True)

    def settle(self, campaign: Campaign, results: tuple[Result, ...], context: Context) -> Done:
        (result,) = results
        has_map = campaign.road.map
        lost = not result.outcome.success and not has_map
        campaign = campaign.with_road(lost=lost, navigator=self.who).with_day(navigated=not has_map)
        campaign = add_task(campaign, "navigate", result, context)
        return done(campaign, Action.NAVIGATE, [result.who], changes=[Course(lost, has_map)])


class GiveShelter(_Survival, frozen=True):
    ally: int

    def plan(self, campaign: Campaign, context: Context) -> Plan:
        who = campaign.character(self.who)
        ally = campaign.character(self.ally)
        road = campaign.road
        if not campaign.rules.travel.has_shelter:
            raise campaign.rules.lacks("shelter")
        if road.weather == FAIR:
            context.forbid("Survival help is for bad weather, and the weather is fair.")
        for reason in campaign.rules.travel.shelter_objections(
            who.name, self._is_trained(campaign), for_self=who.id == ally.id, again=who.id in road.helpers
        ):
            context.forbid(reason)
        if ally.away or not ally.pc:
            context.forbid(f"{ally.name} is not marching with the party.")
        return self._plan(campaign, context, "shelter")

    def settle(self, campaign: Campaign, results: tuple[Result, ...], context: Context) -> Done:
        (result,) = results
        rules = campaign.rules.travel
        who = campaign.cast[self.who]
        ally = campaign.cast[self.ally]
        shelter = rules.shelter(result.outcome, result.margin)
        campaign = campaign.with_road(helpers=tuple(dict.fromkeys((*campaign.road.helpers, who.id))))
        campaign, help_given = _sheltered(campaign, who, ally, shelter)
        campaign = add_task(campaign, "shelter", result, context, _helped(help_given))
        campaign, slowed = _slowed(campaign, shelter.slows)
        changes = [help_given, *slowed]
        if rules.shelters_one_ally:
            return done(campaign, Action.SHELTER, [who], [ally], changes=changes)
        return done(campaign, Action.SHELTER, [who], detail="the party", changes=changes)


def _helped(help_given: Change) -> tuple[int, ...]:
    if isinstance(help_given, Sheltered):
        return tuple(each.id for each in help_given.travellers)
    return (help_given.who.id,) if isinstance(help_given, Lifted) else ()


def _sheltered(campaign: Campaign, who: Character, ally: Character, shelter: Shelter) -> tuple[Campaign, Change]:
    endurance = campaign.rules.roles.endurance
    if shelter.lift:
        lifts = {**campaign.road.lifts, ally.id: campaign.road.lifts.get(ally.id, 0) + shelter.lift}
        return campaign.with_road(lifts=lifts), Lifted(named(ally), endurance, shelter.lift)
    if shelter.own_advantage:
        campaign = campaign.with_road(hindered={**campaign.road.hindered, who.id: shelter.own_advantage})
        return campaign, AdvantageWaits(named(who), endurance, shelter.own_advantage, own=True)
    if shelter.covers:
        covered = all_named((who, ally, *campaign.party))[: shelter.covers]
        sheltered = {**campaign.day.sheltered, **{each.id: shelter.bonus for each in covered}}
        return campaign.with_day(sheltered=sheltered), Sheltered(covered, shelter.bonus)
    return campaign, Notice("no help")


class Forage(_Survival, frozen=True):
    def plan(self, campaign: Campaign, context: Context) -> Plan:
        who = campaign.character(self.who)
        rules = campaign.rules.travel
        for reason in rules.forage_objections(who.name, self._is_trained(campaign), campaign.road.weather):
            context.forbid(reason)
        if self.who in campaign.day.foraged:
            context.forbid(f"{who.name} has already foraged today.")
        return self._plan(campaign, context, "forage")

    def settle(self, campaign: Campaign, results: tuple[Result, ...], context: Context) -> Done:
        (result,) = results
        found = campaign.rules.travel.foraged(result.outcome, result.margin)
        if found.die:
            (face,) = context.dice.roll(Role.DAMAGE, self.who, "forage", found.die)
            found = replace(found, days=max(0, found.days + face + result.who.sheet.modifier(found.ability)))
        campaign = link_last_hour_to_log(add_supplies(campaign, found.days, mark(result)), context)
        campaign = campaign.with_day(foraged=tuple(dict.fromkeys((*campaign.day.foraged, self.who))))
        campaign, slowed = _slowed(campaign, found.slows)
        return done(campaign, Action.FORAGE, [result.who], changes=[Foraged(found.days), *slowed])


def shelter_pairs(campaign: Campaign) -> list[tuple[Character, Character]]:
    """Who could shelter whom, the best helper first. Where help is for the whole party, each is paired with herself."""
    party = best_at_survival(campaign)
    if not campaign.rules.travel.shelters_one_ally:
        return [(who, who) for who in party]
    trained = [who for who in party if campaign.rules.trained(who.sheet, campaign.rules.roles.survival)]
    return [(who, ally) for who in trained or party[:1] for ally in campaign.party if ally.id != who.id]
