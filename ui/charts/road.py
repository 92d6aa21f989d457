"""Pictures of the road ahead."""

from collections.abc import Sequence
from fractions import Fraction

from gmscreen.model.campaign import Campaign
from gmscreen.odds.march import Outlook

from .figure import Figure, Series

_HOURS_BACK = 16


def risk(campaign: Campaign, ahead: Sequence[Outlook]) -> Figure:
    each = [Series(campaign.cast[who].name, [hour.risks[who] for hour in ahead]) for who in ahead[0].risks]
    anyone = Series("Anyone", [hour.anyone for hour in ahead])
    return Figure("lines", "Hour of the march", "Has failed", [str(hour.hour) for hour in ahead], [*each, anyone])


def supplies(campaign: Campaign, ahead: Sequence[Outlook]) -> Figure:
    past, now = campaign.road.ledger[-_HOURS_BACK:][:-1], Fraction(str(campaign.road.supplies))
    had: list[Fraction | None] = [*(Fraction(str(hour.supplies)) for hour in past), now]
    # Below 0 it is a shortfall to expect. The stock itself stops at 0.
    expected = [*[None] * len(past), now, *(now - hour.cost for hour in ahead)]
    ticks = [str(hour) for hour in (*(h.hour for h in past), campaign.road.hours, *(h.hour for h in ahead))]
    series = [Series("So far", had + [None] * len(ahead)), Series("Less expected use", expected)]
    return Figure("lines", "Hour of the march", "Supplies", ticks, series, chances=False)
