"""Pictures of the road ahead."""

from collections.abc import Sequence
from fractions import Fraction

from gmscreen.features.travel.odds import Outlook
from gmscreen.model.campaign import Campaign

from ..widgets.nicknames import nicknames_of
from .figure import Figure, Series, gaps

_HOURS_BACK = 16


def risk(campaign: Campaign, ahead: Sequence[Outlook]) -> Figure:
    """The chance that each traveller, and that anyone, has failed by each hour."""
    names = nicknames_of(campaign.party)
    series = [Series(names[who], [hour.risks[who] for hour in ahead]) for who in ahead[0].risks]
    series.append(Series("Anyone", [hour.anyone for hour in ahead]))
    return Figure("lines", "Hour of the march", "Has failed", [hour.hour for hour in ahead], series)


def supplies(campaign: Campaign, ahead: Sequence[Outlook]) -> Figure:
    """The supplies so far, and what is expected to be left. The two lines meet at the present hour."""
    past = campaign.road.ledger[-_HOURS_BACK:-1]
    now = Fraction(str(campaign.road.supplies))
    so_far = [*(Fraction(str(hour.supplies)) for hour in past), now, *gaps(len(ahead))]
    # Below 0 it is a shortfall to expect. The stock itself stops at 0.
    expected = [*gaps(len(past)), now, *(now - hour.cost for hour in ahead)]
    hours = [*(hour.hour for hour in past), campaign.road.hours, *(hour.hour for hour in ahead)]
    series = [Series("So far", so_far), Series("Less expected use", expected)]
    return Figure("lines", "Hour of the march", "Supplies", hours, series, chances=False)
