"""The next steps after any log entry."""

import msgspec

from gmscreen.errors import Refusal
from gmscreen.model.actions import Area
from gmscreen.model.campaign import Campaign
from gmscreen.model.log import Entry
from gmscreen.next_steps import checks, stealth, talk, travel
from gmscreen.next_steps.offers import Offer
from gmscreen.operations import catalogue

_FEATURES = {
    Area.CHECK: checks.offers,
    Area.TASK: checks.offers,
    Area.STEALTH: stealth.offers,
    Area.TALK: talk.offers,
    Area.TRAVEL: travel.offers,
    Area.CARE: travel.offers,
}


def after(campaign: Campaign, entry: Entry) -> list[Offer]:
    """There are none once whoever or whatever it was about has gone."""
    if entry.step is None or entry.step.request is None or entry.event.area not in _FEATURES:
        return []
    try:
        return list(_FEATURES[entry.event.area](campaign, entry.event, catalogue.read(entry.step.request)))
    except (Refusal, msgspec.ValidationError):
        return []
