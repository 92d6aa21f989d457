"""Each watcher's own chance against a hider."""

from fractions import Fraction

from msgspec.structs import replace

from gmscreen.engine.request import planning
from gmscreen.features.stealth.sneaking import Hide
from gmscreen.model.campaign import Campaign
from gmscreen.odds import rolls
from gmscreen.odds.spread import chance


def chances_to_notice(campaign: Campaign, hide: Hide) -> dict[int, dict[int, Fraction]]:
    """By hider and then by watcher, the chance that it notices the attempt to hide. One with no senses is left out."""
    return {hider: _notices_one(campaign, hide.rolled_by(hider)) for hider in hide.who}


def _notices_one(campaign: Campaign, hide: Hide) -> dict[int, Fraction]:
    plan = hide.plan(campaign, planning(force=True))
    found = {}
    for watcher in dict.fromkeys(attempt.who.id for attempt in plan.opponents):
        alone = replace(plan, opponents=tuple(attempt for attempt in plan.opponents if attempt.who.id == watcher))
        (outcomes,) = rolls.outcomes(campaign.rules, alone)
        found[watcher] = chance(outcomes, lambda outcome: not outcome.success)
    return found
