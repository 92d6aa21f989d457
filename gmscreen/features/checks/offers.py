"""Next steps that any kind of check can offer."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace

from gmscreen.engine.request import Offer, planning
from gmscreen.engine.rolling import Rolling
from gmscreen.errors import Refusal
from gmscreen.formatting import percent
from gmscreen.model.campaign import Campaign
from gmscreen.odds.question import ask

_MOST_OTHERS = 2


def others_who_may(campaign: Campaign, roll: Rolling) -> Iterator[Offer]:
    """Offer the roll to the PCs who have not tried it and have the best chance."""
    fresh = replace(roll, approach=roll.approach.for_anyone())
    tried = roll.rollers(campaign)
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


def with_odds(campaign: Campaign, text: str, roll: Rolling) -> Iterator[Offer]:
    """Offer a roll with its chance of success, unless the rules forbid it."""
    with suppress(Refusal):
        yield Offer(f"{text} · {percent(ask(campaign, roll).headline)}", roll)
