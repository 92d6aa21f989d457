"""The long rest."""

from collections.abc import Iterator
from typing import ClassVar

from msgspec.structs import replace

from gmscreen.engine.clock import HOUR, end_effects, get_up, new_day, pass_time, stop_concentrating
from gmscreen.engine.request import Context, Done, Request, done
from gmscreen.features.care.dying import forbid_resting
from gmscreen.features.travel.ledger import link_last_hour_to_log, use_supplies
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign, placed
from gmscreen.model.changes.travel import CheckDue, ChecksDue, Refreshed, SuppliesUsed
from gmscreen.model.character import Character
from gmscreen.model.named import named
from gmscreen.model.road import Hour
from gmscreen.model.spent import AFTER_A_LONG_REST, refilled
from gmscreen.rules.health import DAMAGE_TAKEN, Ailment


class Rest(Request, frozen=True):
    """A long rest, which begins a new day."""

    is_public: ClassVar[bool] = True

    def play(self, campaign: Campaign, context: Context) -> Done:
        forbid_resting(campaign, context)
        campaign = campaign.off_the_road()
        rules = campaign.rules
        meals = rules.travel.meal * sum(pc.health.life != "dead" for pc in campaign.party_with_fallen)
        campaign, short = use_supplies(campaign, meals, Hour(campaign.day.number, 0, campaign.road.weather))
        campaign = link_last_hour_to_log(campaign, context)
        before = campaign.cast
        campaign, run_out = pass_time(campaign, rules.travel.rest_hours * HOUR, resting=True)
        campaign, ended = end_effects(campaign, lambda effect: effect.until == "rest")
        campaign = new_day(campaign, 1, campaign.clock).with_road(
            hours=0, harsh_hours=0, helpers=(), lifts={}, hindered={}
        )
        campaign = _clear_hiding_and_questions(campaign)
        campaign = refilled(campaign, campaign.cast.values(), AFTER_A_LONG_REST)
        for caster in campaign.cast:
            campaign, lapsed = stop_concentrating(campaign, caster)
            ended += lapsed
        due = []
        refreshed: list[Refreshed] = []
        for who in campaign.cast.values():
            if who.health.dying:
                continue  # a rest gives the dying nothing
            ailments = tuple(replace(each, due=_is_due(campaign, who, each)) for each in who.health.ailments)
            health = replace(rules.health.rested(rules.life.after_long_rest(who.body).health), ailments=ailments)
            if health != who.health:
                campaign = campaign.with_health(who.id, health)
            refreshed += _gains(campaign, before[who.id])
            due += [CheckDue(named(who), ailment.name) for ailment in ailments if ailment.due and not who.away]
        campaign, risen = get_up(campaign)
        left = campaign.road.supplies if campaign.road.counts_supplies else None
        changes = [
            SuppliesUsed(campaign.road.ledger[-1].used, left),
            *short,
            *refreshed,
            *run_out,
            *ended,
            *risen,
        ]
        if due:
            changes.append(ChecksDue(rules.roles.endurance, tuple(due)))
        return done(campaign, Action.REST, changes=changes)


def _gains(rested: Campaign, was: Character) -> Iterator[Refreshed]:
    if not was.pc or was.away:
        return
    rules = rested.rules
    now = rested.cast[was.id]
    healed = max(0, was.health.count(DAMAGE_TAKEN) - now.health.count(DAMAGE_TAKEN))
    was_out = was.fallen or rules.life.knocked_out(was.body)
    woke = was_out and not now.fallen and not rules.life.knocked_out(now.body)
    was_weary = rules.health.weariness(was.health)
    weariness = rules.health.weariness(now.health)
    if healed or woke or weariness != was_weary:
        yield Refreshed(named(was), healed, woke, was_weary, weariness)


def _is_due(campaign: Campaign, who: Character, ailment: Ailment) -> bool:
    care = campaign.rules.care
    return care is not None and care.may_recover(ailment) and not who.vehicle


def _clear_hiding_and_questions(campaign: Campaign) -> Campaign:
    """End the hiding that play has left, and let every question be asked again.

    An NPC whom the GM has hidden by hand, in a scene that holds no PC, is an ambush that is still to come. It stays.
    """
    for scene in campaign.scenes.values():
        ambushers = () if campaign.pcs_in(scene.id) else scene.cast
        hidden = {
            who: replace(place, hiding=None)
            for who, place in scene.positions.items()
            if place.hiding and (place.hiding.sides or who not in ambushers)
        }
        if hidden or scene.asked:
            campaign = campaign.with_scene(placed(replace(scene, asked=()), hidden))
    return campaign
