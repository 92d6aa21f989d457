"""What follows a step of talk."""

from collections.abc import Iterator

from gmscreen.engine.request import Request
from gmscreen.model.campaign import Campaign
from gmscreen.model.events import Event
from gmscreen.next_steps.offers import Offer


def offers(campaign: Campaign, event: Event, request: Request) -> Iterator[Offer]:
    yield from ()
