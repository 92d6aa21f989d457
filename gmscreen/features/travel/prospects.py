"""What lies just ahead of the party: the risk of the coming hour, and the supplies that a journey needs."""

from fractions import Fraction
from math import ceil
from typing import NamedTuple

from gmscreen.engine.request import planning
from gmscreen.features.travel.march import March, hours_without_checks, pace
from gmscreen.features.travel.odds import outlook
from gmscreen.formatting import count
from gmscreen.model.campaign import Campaign
from gmscreen.names import listed

_SPARE_DAYS = 1
_LOW_DAYS = 2


class NextHour(NamedTuple):
    """What the coming hour asks, and the chance that anyone fails, if anyone rolls."""

    words: str
    risk: Fraction | None = None


def next_hour(campaign: Campaign) -> NextHour:
    if safe := hours_without_checks(campaign):
        return NextHour(f"No checks for {count(safe, 'more hour')}")
    attempts = March().plan(campaign, planning(force=True)).rollers
    checks = dict.fromkeys(f"{each.check.skill} DC {each.check.bands[0].lowest}" for each in attempts)
    if not checks:
        return NextHour("Nobody needs a check")
    (coming,) = outlook(campaign, planning(force=True), March())
    return NextHour(f"Someone fails {listed(checks)}", coming.anyone)


def daily_meals(campaign: Campaign) -> float:
    """The supplies that the party eats at a long rest."""
    return campaign.rules.travel.meal * sum(pc.health.life != "dead" for pc in campaign.party_with_fallen)


def is_low_on_supplies(campaign: Campaign) -> bool:
    return campaign.road.supplies < _LOW_DAYS * daily_meals(campaign)


def supplies_for(campaign: Campaign, miles: float) -> float:
    """Enough for the party to march this far at its present pace, with a day to spare."""
    miles_a_day = pace(campaign) * campaign.rules.travel.free_hours
    days = ceil(miles / miles_a_day) if miles_a_day else 0
    return (days + _SPARE_DAYS) * daily_meals(campaign)
