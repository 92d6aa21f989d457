"""What follows a plain check, or a try at a challenge."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace

from gmscreen.engine.request import Request, planning
from gmscreen.engine.rolling import Rolling
from gmscreen.errors import Refusal
from gmscreen.formatting import percent
from gmscreen.model.campaign import Campaign
from gmscreen.model.events import Event
from gmscreen.next_steps import hidden
from gmscreen.next_steps.offers import Offer
from gmscreen.odds.advice import for_anyone
from gmscreen.odds.question import ask
from gmscreen.operations.cast import Edit
from gmscreen.operations.challenges import TryChallenge
from gmscreen.operations.checks import RollCheck
from gmscreen.operations.fields import Flag
from gmscreen.operations.hidden import Disarm, Look

_MOST_OTHERS = 2


def offers(campaign: Campaign, event: Event, request: Request) -> Iterator[Offer]:
    yield from hidden.unjudged(event)
    if isinstance(request, RollCheck):
        yield from _suspicion(campaign, event)
        all_failed = not any(roll.succeeded for roll in event.rollers)
        is_a_save = request.skill in campaign.rules.saves  # which nobody makes for another
        if all_failed and not is_a_save and all(roll.pc for roll in event.rollers):
            yield from _others_who_may(campaign, request)
    elif isinstance(request, Look | Disarm):
        yield from hidden.offers(campaign, request)
        if isinstance(request, Look) and not any(roll.succeeded for roll in event.rollers):
            yield from _others_who_may(campaign, request)
    elif isinstance(request, TryChallenge):
        if again := request.next_round(campaign):
            yield Offer("Go on", again)
        else:
            yield from _others_who_may(campaign, request)


def _suspicion(campaign: Campaign, event: Event) -> Iterator[Offer]:
    wary = tuple(
        roll.who.id
        for roll in event.rollers
        if roll.outcome
        and campaign.rules.arouses_suspicion(roll.skill, roll.outcome)
        and not campaign.position(campaign.character(roll.who.id)).suspected
    )
    if wary:
        yield Offer("Mark as suspected", Edit(wary, (Flag("suspected"),)), "Still hidden, but the guards are wary")


def _others_who_may(campaign: Campaign, request: Rolling) -> Iterator[Offer]:
    """The best of those who have not tried, with their chances."""
    fresh = replace(request, approach=for_anyone(request.approach))
    tried = request.rollers(campaign)
    chances = []
    for pc in campaign.party:
        attempt = fresh.rolled_by(pc.id)
        if attempt and pc.id not in tried:
            with suppress(Refusal):
                attempt.plan(campaign, planning())
                chances.append((ask(campaign, attempt).headline, pc, attempt))
    for chance, pc, attempt in sorted(chances, key=lambda each: -each[0])[:_MOST_OTHERS]:
        if chance:
            yield Offer(f"{pc.name} tries · {percent(chance)}", attempt)
