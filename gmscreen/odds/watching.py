"""Each watcher's own chance against a hider."""

from fractions import Fraction

from msgspec.structs import replace

from gmscreen.engine.request import planning
from gmscreen.model.campaign import Campaign
from gmscreen.odds import rolls
from gmscreen.odds.question import ask
from gmscreen.odds.spread import chance
from gmscreen.operations.stealth import Hide, Search


def notices(campaign: Campaign, hide: Hide) -> dict[int, dict[int, Fraction]]:
    """By hider and then by watcher, the chance that it notices her as she hides. One with no senses is left out."""
    plan = hide.plan(campaign, planning(force=True))
    found: dict[int, dict[int, Fraction]] = {hider: {} for hider in hide.who}
    for watcher in dict.fromkeys(attempt.who.id for attempt in plan.opponents):
        alone = replace(plan, opponents=tuple(attempt for attempt in plan.opponents if attempt.who.id == watcher))
        for attempt, outcomes in zip(plan.rollers, rolls.outcomes(campaign.rules, alone), strict=True):
            found[attempt.who.id][watcher] = chance(outcomes, lambda outcome: not outcome.success)
    return found


def finds(campaign: Campaign, watcher: int, hider: int) -> Fraction:
    """The chance that one search by this watcher finds her."""
    return ask(campaign, Search((watcher,), hider), force=True).headline
