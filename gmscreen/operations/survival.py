"""Survival on the road: finding the way, sheltering others and foraging."""

from gmscreen import names
from gmscreen.formatting import count, signed
from gmscreen.model.campaign import Campaign
from gmscreen.operations.plan import Plan
from gmscreen.operations.planning import Planner
from gmscreen.operations.request import Context, Done, done
from gmscreen.operations.rolling import Result, Rolling
from gmscreen.rules.check import succeeded
from gmscreen.rules.travel import FAIR

SURVIVAL = "Survival"
_SLOWED = "Half pace for the rest of the day"


def _need_training(campaign: Campaign, context: Context, who: int, task: str) -> None:
    character = campaign.character(who)
    if campaign.rules.travel.needs_training and not campaign.rules.trained(character.sheet, SURVIVAL):
        context.forbid(f"{character.name} must be trained in Survival to {task}.")


class Navigate(Rolling, frozen=True):
    who: int

    def plan(self, campaign: Campaign, context: Context) -> Plan:
        if campaign.day.navigated:
            context.forbid("Today's course is already set. There is one check a day.")
        target = campaign.rules.travel.target("navigate")
        return Planner(campaign, context, self.approach).single(self.who, SURVIVAL, target, secret=True)

    def settle(self, campaign: Campaign, results: tuple[Result, ...], context: Context) -> Done:
        has_map = campaign.road.map
        lost = not succeeded(results[0].outcome) and not has_map
        campaign = campaign.with_road(lost=lost).with_day(navigated=not has_map)
        told = "Lost: marching brings the goal no nearer" if lost else "On course" + ", with the map" * has_map
        return done(campaign, "travel", f"{results[0].who.name} navigates", [told])


class GiveShelter(Rolling, frozen=True):
    who: int
    ally: int

    def plan(self, campaign: Campaign, context: Context) -> Plan:
        rules, who, ally = campaign.rules.travel, campaign.character(self.who), campaign.character(self.ally)
        if campaign.road.weather == FAIR:
            context.forbid("Survival help is for bad weather, and the weather is fair.")
        _need_training(campaign, context, self.who, "help an ally")
        if ally.away or not ally.pc:
            context.forbid(f"{ally.name} is not marching with the party.")
        if rules.helps_one_ally and who.id == ally.id:
            context.forbid(f"{who.name} can only help someone else.")
        if rules.helps_one_ally and who.id in campaign.road.helpers:
            context.forbid(f"{who.name} has already helped an ally for this hour.")
        return Planner(campaign, context, self.approach).single(self.who, SURVIVAL, rules.target("shelter"))

    def settle(self, campaign: Campaign, results: tuple[Result, ...], context: Context) -> Done:
        (result,), rules, road = results, campaign.rules.travel, campaign.road
        who, ally = campaign.cast[self.who], campaign.cast[self.ally]
        shelter, told = rules.shelter(result.outcome, result.margin), "No help comes of it"
        campaign = campaign.with_road(helpers=(*road.helpers, who.id)).with_day(
            slowed=campaign.day.slowed or rules.slows
        )
        if shelter.lift:
            campaign = campaign.with_road(lifts={**road.lifts, ally.id: road.lifts.get(ally.id, 0) + shelter.lift})
            told = f"{ally.name}’s Endurance this hour is lifted {count(shelter.lift, 'grade')}"
        if shelter.own_advantage:
            campaign = campaign.with_health(who.id, next_endurance=who.health.next_endurance + shelter.own_advantage)
            told = f"{who.name}’s own Endurance check has disadvantage"
        if shelter.covers:
            covered = list(dict.fromkeys((who.id, ally.id, *(pc.id for pc in campaign.party))))[: shelter.covers]
            campaign = campaign.with_day(sheltered={**campaign.day.sheltered, **dict.fromkeys(covered, shelter.bonus)})
            told = (
                f"{signed(shelter.bonus)} on weather saves for {names.listed(campaign.cast[c].name for c in covered)}"
            )
        title = f"{who.name} shelters {ally.name if rules.helps_one_ally else 'the party'}"
        return done(campaign, "travel", title, [told, _SLOWED * rules.slows])


class Forage(Rolling, frozen=True):
    who: int

    def plan(self, campaign: Campaign, context: Context) -> Plan:
        rules = campaign.rules.travel
        if campaign.road.weather != FAIR and not rules.forage_in_any_weather:
            context.forbid("Foraging needs fair weather.")
        _need_training(campaign, context, self.who, "forage")
        if self.who in campaign.day.foraged:
            context.forbid(f"{campaign.cast[self.who].name} has already foraged today.")
        return Planner(campaign, context, self.approach).single(self.who, SURVIVAL, rules.target("forage"))

    def settle(self, campaign: Campaign, results: tuple[Result, ...], context: Context) -> Done:
        (result,), rules, day, road = results, campaign.rules.travel, campaign.day, campaign.road
        found = rules.foraged(result.outcome, result.margin)
        campaign = campaign.with_road(
            supplies=round(road.supplies + found, 6), shortfall=0 if found else road.shortfall
        )
        campaign = campaign.with_day(foraged=(*day.foraged, self.who), slowed=day.slowed or rules.slows)
        told = f"Finds {count(found, 'day')} of supplies" if found else "Finds nothing"
        return done(campaign, "travel", f"{result.who.name} forages", [told, _SLOWED * rules.slows])
