"""The charts of a march: its risks by the hour, and the supplies."""

from collections.abc import Sequence
from fractions import Fraction

from gmscreen.features.travel.odds import Outlook
from gmscreen.model.campaign import Campaign

from .figure import Figure, Series

_HOURS_BACK = 8


def risk(ahead: Sequence[Outlook]) -> Figure:
    """The chance that anyone has failed by each hour."""
    series = [Series("Someone has failed", [hour.anyone for hour in ahead])]
    hours = [hour.hour for hour in ahead]
    title = "The chance of a failure by each hour"
    return Figure("bars", title, "Hour", hours, series, ["failure"] * len(hours), values_are="risks")


def risk_of_each(campaign: Campaign, ahead: Sequence[Outlook]) -> Figure:
    series = [Series(campaign.cast[who].name, [hour.risks[who] for hour in ahead]) for who in ahead[0].risks]
    title = "Each one’s chance of failing by each hour"
    return Figure("heat", title, "Hour", [hour.hour for hour in ahead], series, values_are="risks")


def supplies(campaign: Campaign, ahead: Sequence[Outlook]) -> Figure:
    """The supplies so far, and what is expected to be left. A number below 0 is a shortfall."""
    road = campaign.road
    now = Fraction(str(road.supplies))
    earlier = road.ledger[-_HOURS_BACK:] if road.hours else ()
    left = {hour.hour: Fraction(str(hour.supplies)) for hour in earlier if hour.hour < road.hours}
    left[road.hours] = now
    left.update((hour.hour, now - hour.cost) for hour in ahead)
    hours = sorted(left)
    series = [Series("Supplies", [left[hour] for hour in hours])]
    title = "Supplies to expect after each hour"
    return Figure("bars", title, "Hour", hours, series, ["neutral"] * len(hours), (), "amounts", marker=road.hours)
